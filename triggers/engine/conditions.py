"""Testing conditions. A test changes nothing, and one about a creature that is not there fails."""

from collections.abc import Callable
from typing import Any, TypeVar, get_type_hints

from triggers.content import conditions as words
from triggers.content.conditions import AnyCondition
from triggers.content.triggers import AttackKind
from triggers.engine.context import Context
from triggers.engine.firing import Firing
from triggers.engine.verdicts import Attack
from triggers.world import Creature

F = TypeVar("F", bound=Callable[[Any, Firing], bool])

_TESTS: dict[type, Callable[[Any, Firing], bool]] = {}


def _test(function: F) -> F:
    """Register the test of the condition that the function's first parameter is annotated with."""
    _TESTS[get_type_hints(function)["condition"]] = function
    return function


def holds(condition: AnyCondition, firing: Firing) -> bool:
    """Whether a condition holds. May raise `UnknownDistance`."""
    return _TESTS[type(condition)](condition, firing)


def partition(condition: AnyCondition, firing: Firing, role: str) -> tuple[tuple[Creature, ...], tuple[Creature, ...]]:
    """Those in a role for whom a condition holds, and the rest. May raise `UnknownDistance`."""
    everyone = getattr(firing, role)
    passed = []
    try:
        for creature in everyone:
            setattr(firing, role, (creature,))
            if holds(condition, firing):
                passed.append(creature)
    finally:
        setattr(firing, role, everyone)
    return tuple(passed), tuple(creature for creature in everyone if creature not in passed)


def why_not(condition: AnyCondition, firing: Firing) -> str:
    """The part of a failed condition that failed, as a true statement."""
    while isinstance(condition, words.All):
        condition = next(part for part in condition.of if not holds(part, firing))
    return condition.phrase(firing.names(), False).removeprefix("(").removesuffix(")")


def is_kind(attack: Attack, kind: AttackKind) -> bool:
    """Whether an attack passes a trigger's or condition's filters."""
    return (
        (kind.range is None or attack.ranged == (kind.range == "ranged"))
        and (kind.source is None or attack.is_spell == (kind.source == "spell"))
        and (kind.during_cast is None or attack._during_cast == kind.during_cast)
        and (kind.tag is None or has_tag(attack, kind.tag))
    )


def has_tag(attack: Attack, tag: str) -> bool:
    """Whether an attack, its weapon or its spell has a tag."""
    return tag in attack.tags or tag in attack.weapon.tags or (attack._entry is not None and tag in attack._entry.tags)


def _in_bounds(value: int, bounds: words.Bounds, firing: Firing) -> bool:
    low, high = bounds.at_least, bounds.at_most
    return (low is None or value >= firing.number(low)) and (high is None or value <= firing.number(high))


@_test
def _all(condition: words.All, firing: Firing) -> bool:
    for part in condition.of:  # noqa: SIM110 (a generator costs as much as the tests)
        if not _TESTS[type(part)](part, firing):
            return False
    return True


@_test
def _any(condition: words.AnyOf, firing: Firing) -> bool:
    for part in condition.of:  # noqa: SIM110
        if _TESTS[type(part)](part, firing):
            return True
    return False


@_test
def _not(condition: words.Not, firing: Firing) -> bool:
    return not _TESTS[type(condition.of)](condition.of, firing)


@_test
def _is(condition: words.Is, firing: Firing) -> bool:
    who = firing.one(condition.who)
    return who is not None and bool(who == firing.one(condition.other))


@_test
def _side(condition: words.OnSide, firing: Firing) -> bool:
    who, of = firing.one(condition.who), firing.one(condition.of)
    return who is not None and of is not None and firing.runtime.view.on_side(who, condition.side, of)


@_test
def _distance(condition: words.Distance, firing: Firing) -> bool:
    view = firing.runtime.view
    destination = getattr(firing.event, "destination", None)
    # With no map there is no destination, and the mover stands in for it.
    one, other = (firing.one("actor" if role == "destination" else role) for role in condition.between)
    if one is None or other is None:
        return False

    def within(feet: int) -> bool:
        if "destination" not in condition.between or view.map is None or destination is None:
            return view.within(one, other, feet)
        ends = zip(condition.between, (one, other), strict=True)
        here, there = (destination if role == "destination" else view.position(who) for role, who in ends)
        return here is not None and there is not None and view.map.measure(here, there) <= feet

    return (condition.over is None or not within(condition.over)) and (
        condition.within is None or within(condition.within)
    )


@_test
def _sees(condition: words.Sees, firing: Firing) -> bool:
    who, whom = firing.one(condition.who), firing.one(condition.whom)
    return who is not None and whom is not None and firing.runtime.view.sees(who, whom)


@_test
def _total_cover(condition: words.TotalCover, firing: Firing) -> bool:
    one, other = map(firing.one, condition.between)
    return one is not None and other is not None and firing.runtime.view.covered(one, other)


@_test
def _nearby(condition: words.Nearby, firing: Firing) -> bool:
    view, who = firing.runtime.view, firing.one(condition.who)
    near = view.neighbors(who, condition.within, condition.side)
    return any(creature not in (firing.owner, who) and view.is_able(creature) for creature in near)


@_test
def _in_zone(condition: words.InZone, firing: Firing) -> bool:
    runtime, who = firing.runtime, firing.one(condition.who)
    return who is not None and runtime.zones.holds(firing.casting, who, runtime.view.position(who))


@_test
def _is_turn(condition: words.IsTurn, firing: Firing) -> bool:
    who = firing.one(condition.who)
    return who is not None and bool(who == firing.runtime.ledger.active)


@_test
def _has_condition(condition: words.HasCondition, firing: Firing) -> bool:
    who = firing.one(condition.who)
    return who is not None and condition.condition in firing.runtime.view.conditions(who)


@_test
def _has_flag(condition: words.HasFlag, firing: Firing) -> bool:
    return firing.runtime.view.has_flag(firing.one(condition.who), condition.flag)


@_test
def _can_pay(condition: words.CanPay, firing: Firing) -> bool:
    return firing.runtime.view.can_pay(firing.one(condition.who), condition.cost)


@_test
def _is_down(condition: words.IsDown, firing: Firing) -> bool:
    who = firing.one(condition.who)
    return who is not None and not firing.runtime.view.is_up(who)


@_test
def _hit_points(condition: words.HitPoints, firing: Firing) -> bool:
    view, who = firing.runtime.view, firing.one(condition.who)
    if not view.present(who):
        return False
    if condition.pool == "temporary":
        return view.temp_health is not None and _in_bounds(view.temp_health.temp_hit_points(who), condition, firing)
    assert view.health is not None
    now, most = view.health.hit_points(who), view.health.max_hit_points(who)
    pools = {"current": now, "missing": most - now, "percent": -(-100 * now // max(most, 1))}
    return _in_bounds(pools[condition.pool], condition, firing)


@_test
def _counter(condition: words.Counter, firing: Firing) -> bool:
    return _in_bounds(
        firing.runtime.castings.keeper(firing.casting).counters.get(condition.counter, 0), condition, firing
    )


@_test
def _compare(condition: words.Compare, firing: Firing) -> bool:
    return _in_bounds(firing.number(condition.value), condition, firing)


@_test
def _attack(condition: words.AttackIs, firing: Firing) -> bool:
    attack = firing.attack
    return attack is not None and is_kind(attack, condition) and condition.roll in (None, attack.roll_mode)


@_test
def _chose(condition: words.Chose, firing: Firing) -> bool:
    return condition.option in firing.casting.choices


@_test
def _setting(condition: words.Setting, firing: Firing) -> bool:
    name = "enabled" if condition.setting == "opportunity_attacks" else condition.setting
    return bool(getattr(firing.runtime.view.settings.opportunity_attacks, name))


@_test
def _host(condition: words.HostCondition, firing: Firing) -> bool:
    vocabulary = firing.runtime.library.vocabulary
    test = vocabulary.conditions[condition.type].function
    return bool(test(Context.of(firing, "target"), condition.arguments(vocabulary)))
