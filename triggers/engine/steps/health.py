"""Steps that change hit points."""

from triggers import events
from triggers.content import limits
from triggers.content.steps import health as words
from triggers.engine.acts import damage, grants
from triggers.engine.acts.running import BEHAVIORS
from triggers.engine.effects.firing import Firing
from triggers.engine.effects.numbers import formula
from triggers.engine.runtime import Runtime, dice_text
from triggers.engine.state.casting import LASTING
from triggers.engine.state.grants import TempHp
from triggers.engine.verdicts import Act, Damage
from triggers.events import DamagePart, Roll
from triggers.world import Creature


class _SharedRoll:
    """One step's dice. Several creatures share the faces, though each has its own numbers in the amount."""

    def __init__(self, step: words.Damage | words.Heal | words.TempHp, firing: Firing, creatures: tuple[Creature, ...]):
        self._firing, self._faces = firing, dict[object, tuple[int, ...]]()
        # All are worked out first, so that what befalls one creature changes nothing for the next.
        self._amounts = {}
        for creature in creatures:
            with firing.focus(step.who, creature):
                self._amounts[creature] = formula(step, firing)

    def of(self, creature: Creature, *, afresh: bool = False) -> Act[Roll]:
        dice = self._amounts[creature]
        if afresh or dice.groups not in self._faces:
            self._faces[dice.groups] = (yield from self._firing.runtime.roll(dice, self._firing.owner)).faces
        return Roll(dice_text(dice), self._faces[dice.groups], dice.total(self._faces[dice.groups]))


@BEHAVIORS
def _damage(step: words.Damage, firing: Firing) -> Act[None]:
    runtime, entry, creatures = firing.runtime, firing.casting.entry, firing.group(step.who)
    shared, kind = _SharedRoll(step, firing, creatures), firing.damage_type(step.damage_type)
    halved, ability = firing.halved, firing.halving_save
    landed: list[tuple[Damage, events.DamageTaken]] = []
    for creature in filter(runtime.roster.is_target, creatures):
        roll = yield from shared.of(creature, afresh=entry.targets.split)
        amount = max(roll.total, 0) // (2 if creature in halved else 1)
        dealt = Damage(firing.owner, creature, (DamagePart(amount, kind, entry.id, roll),))
        dealt._entry, dealt._landed_together = entry, landed
        dealt._save = (ability, creature in halved) if ability else None
        yield from damage.inflict(runtime, dealt)
        firing.dealt += dealt.amount
    yield from damage.answer_together(runtime, landed)


@BEHAVIORS
def _heal(step: words.Heal, firing: Firing) -> Act[None]:
    creatures = firing.group(step.who)
    shared = _SharedRoll(step, firing, creatures)
    for creature in creatures:
        roll = yield from shared.of(creature)
        damage.heal(firing.runtime, firing.owner, creature, roll.total, roll)


@BEHAVIORS
def _temp_hp(step: words.TempHp, firing: Firing) -> Act[None]:
    runtime, casting, creatures = firing.runtime, firing.casting, firing.reachable(step.who)
    pools, shared = runtime.host.temp_health, _SharedRoll(step, firing, creatures)
    assert pools is not None
    for creature in creatures:
        amount = min((yield from shared.of(creature)).total, limits.NUMBER)
        if amount <= 0 or amount < pools.temp_hit_points(creature):
            continue
        grants.take(runtime, creature, lambda grant: type(grant.gift) is TempHp, undo=False)
        pools.set_temp_hit_points(creature, amount)
        if casting.kind is LASTING and not casting.ended:
            grants.give(runtime, creature, casting, TempHp("temp_hp"))
        runtime.bus.record(events.TempHpChanged(creature, amount))


@grants.UNDO
def _lose_temp_hp(gift: TempHp, runtime: Runtime, creature: Creature) -> None:
    pools = runtime.host.temp_health
    if pools is not None and pools.temp_hit_points(creature):
        pools.set_temp_hit_points(creature, 0)
        runtime.bus.record(events.TempHpChanged(creature, 0))
