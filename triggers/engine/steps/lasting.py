"""Steps that leave something on a creature."""

from triggers.content import steps
from triggers.engine.firing import Firing
from triggers.engine.grants import Expiry
from triggers.engine.ledger import StatChange
from triggers.engine.steps.runner import behavior
from triggers.engine.verdicts import Act
from triggers.world import Creature


def _give(
    step: steps.Lasting, firing: Firing, creature: Creature, kind: str, name: str, change: StatChange | None = None
) -> bool:
    """Grant something for as long as the step says. False if that is no time at all."""
    casting, until = firing.casting, step.until
    expiry: Expiry | None = None
    if isinstance(until, steps.TurnEdge):
        # With several targets, each one's own turn ends what it was given.
        clock = creature if until.of == (step.who or "target") else firing.one(until.of)
        expiry = (clock, until.type) if firing.runtime.view.present(clock) else (None, "turn_end")
    elif until == "turn_end":
        expiry = None, "turn_end"
    lasts = casting.profile is None or casting.entry.duration.type != "instantaneous"
    if casting.ended or not (expiry or lasts):
        return False
    firing.runtime.grants.give(
        creature, casting, kind, name, change=change, expiry=expiry, zone_bound=until == "zone_exit"
    )
    return True


@behavior
def _condition(step: steps.AddCondition, firing: Firing) -> Act[None]:
    runtime, name = firing.runtime, step.condition
    statuses = runtime.view.statuses
    assert statuses is not None
    stays = step.until == "removed" or (step.until is None and firing.casting.entry.duration.type == "instantaneous")
    for creature in firing.living(step.who):
        had, granted = name in statuses.conditions(creature), runtime.grants.has(creature, "condition", name)
        if not (stays or _give(step, firing, creature, "condition", name)):
            continue
        if granted if stays else had and not granted:
            runtime.grants.keep_condition(creature, name)
        if not had:
            statuses.set_condition(creature, name, True)
            yield from runtime.engine.conditions._gained(creature, name)


@behavior
def _remove_condition(step: steps.RemoveCondition, firing: Firing) -> None:
    runtime, mine = firing.runtime, (firing.casting.id, "condition", step.condition)
    for creature in firing.group(step.who):
        if step.own:
            runtime.grants.take(creature, lambda grant: (grant.casting, grant.kind, grant.name) == mine)
        elif runtime.view.statuses is not None and step.condition in runtime.view.conditions(creature):
            runtime.view.statuses.set_condition(creature, step.condition, False)
            runtime.engine.conditions._lost(creature, step.condition)


@behavior
def _modify(step: steps.Modify, firing: Firing) -> None:
    numbers = step.add, step.percent, step.at_least, step.set
    targets = firing.target
    for creature in firing.group(step.who):
        # A sum of the target's numbers is each target's own.
        firing.target = (creature,) if creature in targets else targets
        change = StatChange(*(None if number is None else firing.number(number) for number in numbers))
        _give(step, firing, creature, "stat", step.stat, change)
    firing.target = targets


@behavior
def _resist(step: steps.Resist, firing: Firing) -> None:
    for creature in firing.group(step.who):
        for kind in step.damage_types or ["all"]:
            _give(step, firing, creature, "resistance", firing.damage_type(kind))


@behavior
def _flag(step: steps.Flag, firing: Firing) -> None:
    for creature in firing.group(step.who):
        _give(step, firing, creature, "flag", step.flag)


@behavior
def _remove_flag(step: steps.RemoveFlag, firing: Firing) -> None:
    mine = firing.casting.id, "flag", step.flag
    for creature in firing.group(step.who):
        firing.runtime.grants.take(creature, lambda grant: (grant.casting, grant.kind, grant.name) == mine)
