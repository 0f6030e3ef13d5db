"""Steps that change a weapon, or its dice."""

from triggers import events
from triggers.content.dice import Dice, tidy
from triggers.content.steps import weapons as words
from triggers.engine.acts.running import BEHAVIORS
from triggers.engine.effects.firing import Firing
from triggers.engine.effects.numbers import formula, number
from triggers.engine.state.grants import WeaponChange
from triggers.engine.steps.lasting import give
from triggers.engine.verdicts import Attack
from triggers.world import Creature, Weapon


@BEHAVIORS
def _enchant(step: words.Enchant, firing: Firing) -> None:
    for creature in firing.group(step.who):
        if (weapon := _weapon(step, firing, creature)) is None:
            firing.runtime.bus.record(events.Unaffected(creature, firing.source, "it has no such weapon"))
            continue
        with firing.focus(step.who, creature):
            bonus = 0 if step.bonus is None else number(step.bonus, firing)
            dice = None if step.dice is None else formula(step.dice, firing)
        if step.ability:
            gain = firing.profile.spell_modifier - firing.runtime.sheets.modifier_of(creature, weapon)
            bonus += max(gain, 0) if step.ability == "better" else gain
        text = tidy(str(Dice(dice.groups[:9]))) if dice is not None else None
        kind = step.damage_type and firing.damage_type(step.damage_type)
        give(step, firing, creature, WeaponChange(weapon.id, bonus, text, kind, tuple(step.tags or ())))


def _weapon(step: words.Enchant, firing: Firing, creature: Creature) -> Weapon | None:
    named = firing.weapons if firing.weapons and creature == firing.owner else ()
    for weapon in named or firing.runtime.sheets.weapons(creature):
        labels = {weapon.id, *weapon.tags}
        is_wanted = not labels.isdisjoint(step.weapons) if step.weapons else "unarmed" not in labels
        if is_wanted and step.unless not in labels:
            return weapon
    return None


@BEHAVIORS
def _reroll_damage(step: words.RerollDamage, firing: Firing) -> None:
    if isinstance(attack := firing.verdict, Attack):
        attack._reroll = max(attack._reroll, step.at_most)
