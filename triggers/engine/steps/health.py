"""Steps that change hit points."""

from triggers import events
from triggers.content import limits, steps
from triggers.engine.firing import Firing
from triggers.engine.steps.runner import behavior
from triggers.engine.verdicts import Act, Damage
from triggers.events import DamagePart


@behavior
def _damage(step: steps.Damage, firing: Firing) -> Act[None]:
    runtime, entry = firing.runtime, firing.casting.entry
    dice, kind = firing.dice(step), firing.damage_type(step.damage_type)
    halved, ability = firing.halved, firing.halving_save
    roll = None
    held: list[tuple[Damage, events.DamageTaken]] = []
    for creature in firing.group(step.who):
        if not runtime.view.is_up(creature):
            continue
        if roll is None or entry.targets.split:
            roll = yield from runtime.roll(dice, firing.owner)
        amount = max(roll.total, 0) // (2 if creature in halved else 1)
        damage = Damage(firing.owner, creature, (DamagePart(amount, kind, entry.id, roll),))
        damage._entry, damage._held = entry, held
        damage._save = (ability, creature in halved) if ability else None
        yield from runtime.engine.damage._inflict(damage)
        firing.dealt += damage.amount
    yield from runtime.engine.damage._answer(held)


@behavior
def _heal(step: steps.Heal, firing: Firing) -> Act[None]:
    if creatures := firing.group(step.who):
        roll = yield from firing.runtime.roll(firing.dice(step), firing.owner)
        for creature in creatures:
            firing.runtime.engine.damage._heal(firing.owner, creature, roll.total, roll)


@behavior
def _temp_hp(step: steps.TempHp, firing: Firing) -> Act[None]:
    runtime, casting = firing.runtime, firing.casting
    pools = runtime.view.temp_health
    assert pools is not None
    creatures = firing.living(step.who)
    amount = (yield from runtime.roll(firing.dice(step), firing.owner)).total if creatures else 0
    amount = min(amount, limits.NUMBER)
    for creature in creatures:
        if amount <= 0 or amount < pools.temp_hit_points(creature):
            continue
        runtime.grants.take(creature, lambda grant: grant.kind == "temp_hp", undo=False)
        pools.set_temp_hit_points(creature, amount)
        if casting.entry.duration.type != "instantaneous" and not casting.ended:
            runtime.grants.give(creature, casting, "temp_hp", "temp_hp")
        runtime.bus.record(events.TempHpChanged(creature, amount))
