"""Steps that leave something on a creature."""

import operator
from functools import partial

from triggers import events
from triggers.content.steps import lasting as words
from triggers.content.words import ABILITIES
from triggers.engine.acts import conditions, damage, ending, forms, grants, maximum, register
from triggers.engine.acts.running import BEHAVIORS
from triggers.engine.effects.firing import Firing
from triggers.engine.effects.numbers import number
from triggers.engine.state.casting import LASTING, STANDING
from triggers.engine.state.grants import Flag, Gift, Grant, Immunity, Resistance, StatChange, Status, Vulnerability
from triggers.engine.verdicts import Act
from triggers.world import Creature, Life


def give(step: words.Lasting, firing: Firing, creature: Creature, gift: Gift) -> bool:
    """Grant something for as long as the step says. False if that is no time at all."""
    casting, until = firing.casting, step.until
    expiry: grants.Expiry | None = None
    if isinstance(until, words.TurnEdge):
        # With several targets, each one's own turn ends what it was given.
        clock = creature if until.of == (step.who or "target") else firing.one(until.of)
        expiry = (clock, until.type) if firing.runtime.roster.is_present(clock) else (None, "turn_end")
    elif until == "turn_end":
        expiry = None, "turn_end"
    stays, lasts = until == "removed", casting.kind in (STANDING, LASTING)
    if casting.ended or not (expiry or stays or lasts):
        return False
    if lasts and (stays or (expiry and _outlasts(step, firing))):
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
        if not (yield from conditions.may_gain(runtime, creature, name, firing.owner, firing.source)):
            if step.binds:
                yield from ending.release(runtime, firing.casting, creature)
            continue
        had, granted = name in world.conditions(creature), runtime.roster.borne(creature, gift)
        if not (stays or give(step, firing, creature, gift)):
            continue
        if granted if stays else had and not granted:
            conditions.keep(runtime, creature, name)
        if had:
            continue
        if conditions.put_on(runtime, creature, name, firing.source):
            yield from conditions.gained(runtime, creature, name, firing.owner, firing.source)
            continue
        grants.take(runtime, creature, lambda grant: grant.gift == gift, undo=False)
        if step.binds:
            yield from ending.release(runtime, firing.casting, creature)


@BEHAVIORS
def _remove_condition(step: words.RemoveCondition, firing: Firing) -> Act[None]:
    for creature in firing.group(step.who):
        borne = firing.runtime.roster.borne(creature, Status(step.condition))
        givers = [firing.runtime.ledger.castings.get(grant.casting or 0) for grant in borne]
        if step.mundane and any(giver and giver.entry.is_magic for giver in givers):
            continue
        if step.own:
            _take_own(firing, creature, Status(step.condition))
        elif step.imposed_by:
            roster = firing.runtime.roster
            for grant, giver in zip(borne, givers, strict=True):
                if giver and roster.is_present(giver.owner) and roster.creature_type(giver.owner) in step.imposed_by:
                    yield from _lift(firing, creature, grant)
        elif step.once and len(borne) > 1:
            yield from _lift(firing, creature, borne[0])
        else:
            yield from conditions.remove(firing.runtime, creature, step.condition)


def _lift(firing: Firing, creature: Creature, grant: Grant) -> Act[None]:
    """Take away one giver's share of a condition."""
    giver = firing.runtime.ledger.castings.get(grant.casting or 0)
    grants.take(firing.runtime, creature, partial(operator.eq, grant))
    if giver and grant.gift.name in giver.entry.binding:
        yield from ending.release(firing.runtime, giver, creature)


@BEHAVIORS
def _modify(step: words.Modify, firing: Firing) -> None:
    for creature in firing.group(step.who):
        with firing.focus(step.who, creature):
            written = step.add, step.percent, step.at_least, step.set, step.base
            add, percent, at_least, fixed, base = [None if n is None else number(n, firing) for n in written]
        if step.stat in ("max_hp", "size"):
            _change_body(step, firing, creature, add or 0)
            continue
        change = StatChange(step.stat, add, percent, at_least, fixed, step.stacks or None, base)
        if give(step, firing, creature, change) and step.stat in ABILITIES:
            forms.reshape(firing.runtime, creature)


def _change_body(step: words.Modify, firing: Firing, creature: Creature, add: int) -> None:
    runtime = firing.runtime
    if step.stat == "max_hp" and add < 0 and runtime.roster.has_flag(creature, "max_hp_kept"):
        runtime.bus.record(events.Unaffected(creature, firing.source, "its hit point maximum cannot fall"))
    elif add and give(step, firing, creature, StatChange(step.stat, add, stacks=step.stacks or None)):
        if step.stat == "size":
            forms.reshape(runtime, creature)
        elif (gain := maximum.settle(runtime, creature)) > 0 and runtime.roster.life(creature) is not Life.DEAD:
            damage.heal(runtime, firing.owner, creature, gain, raises=True)


@BEHAVIORS
def _immune(step: words.Immune, firing: Firing) -> None:
    for creature in firing.group(step.who):
        for kind in step.damage_types or ():
            give(step, firing, creature, Immunity(firing.damage_type(kind)))
        for name in step.conditions or ():
            if give(step, firing, creature, Immunity(name)):
                conditions.set_aside(firing.runtime, creature, name)


@BEHAVIORS
def _resist(step: words.Resist, firing: Firing) -> None:
    for creature in firing.group(step.who):
        for kind in step.damage_types or ["all"]:
            give(step, firing, creature, (Vulnerability if step.vulnerable else Resistance)(firing.damage_type(kind)))


@BEHAVIORS
def _flag(step: words.Flag, firing: Firing) -> None:
    for creature in firing.group(step.who):
        give(step, firing, creature, Flag(step.flag))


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
