"""Steps that leave something on a creature."""

from triggers.content.steps import lasting as words
from triggers.engine.acts import conditions, ending, grants, register
from triggers.engine.acts.running import BEHAVIORS
from triggers.engine.effects.firing import Firing
from triggers.engine.effects.numbers import number
from triggers.engine.state.casting import LASTING, STANDING
from triggers.engine.state.grants import Flag, Gift, Grant, Resistance, StatChange, Status
from triggers.engine.verdicts import Act
from triggers.world import Creature


def _give(step: words.Lasting, firing: Firing, creature: Creature, gift: Gift) -> bool:
    """Grant something for as long as the step says. False if that is no time at all."""
    casting, until = firing.casting, step.until
    expiry: grants.Expiry | None = None
    if isinstance(until, words.TurnEdge):
        # With several targets, each one's own turn ends what it was given.
        clock = creature if until.of == (step.who or "target") else firing.one(until.of)
        expiry = (clock, until.type) if firing.runtime.roster.is_present(clock) else (None, "turn_end")
    elif until == "turn_end":
        expiry = None, "turn_end"
    if casting.ended or not (expiry or casting.kind in (STANDING, LASTING)):
        return False
    if expiry and casting.kind in (STANDING, LASTING) and _outlasts(step, firing):
        casting = ending.aftermath(firing.runtime, casting, ())
        register.enter(firing.runtime, casting)
    bound, own = until == "zone_exit", step.who == "owner"
    grants.give(firing.runtime, creature, casting, gift, expiry=expiry, zone_bound=bound, as_owner=own)
    return True


def _outlasts(step: words.Lasting, firing: Firing) -> bool:
    return any(step is other for other in firing.effect.before_its_end) if step.outlasts is None else step.outlasts


def _take_own(firing: Firing, creature: Creature, gift: Gift) -> None:
    grants.take(firing.runtime, creature, lambda grant: grant.casting == firing.casting.id and grant.gift == gift)


@BEHAVIORS
def _condition(step: words.AddCondition, firing: Firing) -> Act[None]:
    runtime, name, gift = firing.runtime, step.condition, Status(step.condition)
    world = runtime.host.conditions
    assert world is not None
    stays = step.until == "removed" or (step.until is None and firing.casting.kind is not LASTING)
    for creature in firing.reachable(step.who):
        if not conditions.can_gain(runtime, creature, name, firing.source):
            if step.binds:
                yield from ending.release(runtime, firing.casting, creature)
            continue
        had, granted = name in world.conditions(creature), grants.borne(runtime, creature, gift)
        if not (stays or _give(step, firing, creature, gift)):
            continue
        if granted if stays else had and not granted:
            conditions.keep(runtime, creature, name)
        if not had:
            world.set_condition(creature, name, True)
            yield from conditions.gained(runtime, creature, name)


@BEHAVIORS
def _remove_condition(step: words.RemoveCondition, firing: Firing) -> Act[None]:
    for creature in firing.group(step.who):
        if step.own:
            _take_own(firing, creature, Status(step.condition))
        else:
            yield from conditions.remove(firing.runtime, creature, step.condition)


@BEHAVIORS
def _modify(step: words.Modify, firing: Firing) -> None:
    for creature in firing.group(step.who):
        with firing.focus(step.who, creature):
            add, percent, at_least, fixed = [
                None if n is None else number(n, firing) for n in (step.add, step.percent, step.at_least, step.set)
            ]
            _give(step, firing, creature, StatChange(step.stat, add, percent, at_least, fixed, step.stacks or None))


@BEHAVIORS
def _resist(step: words.Resist, firing: Firing) -> None:
    for creature in firing.group(step.who):
        for kind in step.damage_types or ["all"]:
            _give(step, firing, creature, Resistance(firing.damage_type(kind)))


@BEHAVIORS
def _flag(step: words.Flag, firing: Firing) -> None:
    for creature in firing.group(step.who):
        _give(step, firing, creature, Flag(step.flag))


@BEHAVIORS
def _remove_flag(step: words.RemoveFlag, firing: Firing) -> None:
    castings, gift = firing.runtime.ledger.castings, Flag(step.flag)

    def is_taken(grant: Grant) -> bool:
        if grant.gift != gift or grant.casting is None:
            return False
        giver = castings[grant.casting]
        if step.own is False:
            return gift.name not in getattr(giver.entry, "flags", ())
        return giver is firing.casting or (giver.kind is not LASTING and firing.is_kin(grant))

    for creature in firing.group(step.who):
        grants.take(firing.runtime, creature, is_taken)
