"""Steps that change a weapon, or its dice."""

from dataclasses import replace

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
        weapons = _fitting(step, firing, creature)
        if not weapons:
            firing.runtime.bus.record(events.Unaffected(creature, firing.source, "it has no such weapon"))
        with firing.focus(step.who, creature):
            changes = [_change(step, firing, creature, weapon) for weapon in weapons[: None if step.every else 1]]
        for change in changes:
            give(step, firing, creature, change)


def _change(step: words.Enchant, firing: Firing, creature: Creature, weapon: Weapon) -> WeaponChange:
    bonus = 0 if step.bonus is None else number(step.bonus, firing)
    if step.ability:
        gain = firing.profile.spell_modifier - firing.runtime.sheets.modifier_of(creature, weapon)
        bonus += max(gain, 0) if step.ability == "better" else gain
    dice = None if step.dice is None else tidy(str(Dice(formula(step.dice, firing).groups[:9])))
    kind = step.damage_type and firing.damage_type(step.damage_type)
    return WeaponChange(weapon.id, bonus, dice, kind, tuple(step.tags or ()))


def _fitting(step: words.Enchant, firing: Firing, creature: Creature) -> list[Weapon]:
    def fits(weapon: Weapon) -> bool:
        labels = {weapon.id, *weapon.tags}
        is_wanted = not labels.isdisjoint(step.weapons) if step.weapons else "unarmed" not in labels
        return is_wanted and step.unless not in labels

    named = firing.weapons if firing.weapons and creature == firing.owner else ()
    return list(filter(fits, named or firing.runtime.sheets.weapons(creature)))


@BEHAVIORS
def _reroll_damage(step: words.RerollDamage, firing: Firing) -> None:
    if isinstance(attack := firing.verdict, Attack):
        attack._reroll = max(attack._reroll, step.at_most)


@BEHAVIORS
def _replace_damage(step: words.ReplaceDamage, firing: Firing) -> None:
    if isinstance(attack := firing.verdict, Attack):
        attack.weapon = replace(attack.weapon, damage=step.dice)
