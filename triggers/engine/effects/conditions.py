"""Testing conditions. One about a creature that is not there fails."""

from itertools import pairwise, product

from triggers.content.conditions import casting, creatures, logic, places
from triggers.content.conditions.base import BaseCondition, Bounds
from triggers.content.steps.branching import Choose
from triggers.content.triggers.attacks import AttackKind
from triggers.content.words import CREATURE_TYPES
from triggers.engine.effects.firing import Firing
from triggers.engine.effects.numbers import number
from triggers.engine.state.grants import Flag, Status, TempHp
from triggers.engine.tables import Table
from triggers.engine.verdicts import Attack, Damage, Drop
from triggers.world import SIZES, Creature

TESTS: Table[bool] = Table()
_TYPES = frozenset(CREATURE_TYPES)


def holds(condition: BaseCondition, firing: Firing) -> bool:
    """Whether a condition holds. May raise `UnknownDistance`."""
    return TESTS[type(condition)](condition, firing)


def partition(condition: BaseCondition, firing: Firing, role: str) -> tuple[tuple[Creature, ...], tuple[Creature, ...]]:
    """Those in a role for whom a condition holds, and the rest. May raise `UnknownDistance`."""
    everyone, passed = getattr(firing, role), list[Creature]()
    for creature in everyone:
        with firing.focus(role, creature):
            passed += [creature] if holds(condition, firing) else ()
    return tuple(passed), tuple(creature for creature in everyone if creature not in passed)


def why_not(condition: BaseCondition, firing: Firing) -> str:
    """The part of a failed condition that failed, as a true statement."""
    while isinstance(condition, logic.All):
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


def _in_bounds(value: int, bounds: Bounds, firing: Firing) -> bool:
    low, high = bounds.at_least, bounds.at_most
    return (low is None or value >= number(low, firing)) and (high is None or value <= number(high, firing))


@TESTS
def _all(condition: logic.All, firing: Firing) -> bool:
    for part, is_negated in condition.plainly:  # noqa: SIM110 (a generator costs as much as the tests)
        if (not TESTS[type(part)](part, firing)) != is_negated:
            return False
    return True


@TESTS
def _any(condition: logic.AnyOf, firing: Firing) -> bool:
    for part, is_negated in condition.plainly:  # noqa: SIM110
        if (not TESTS[type(part)](part, firing)) == is_negated:
            return True
    return False


@TESTS
def _not(condition: logic.Not, firing: Firing) -> bool:
    return not TESTS[type(condition.of)](condition.of, firing)


@TESTS
def _is(condition: creatures.Is, firing: Firing) -> bool:
    who = firing.one(condition.who)
    return who is not None and bool(who == firing.one(condition.other))


@TESTS
def _side(condition: creatures.OnSide, firing: Firing) -> bool:
    who, of = firing.one(condition.who), firing.one(condition.of)
    return who is not None and of is not None and firing.runtime.roster.on_side(who, condition.side, of)


@TESTS
def _distance(condition: places.Distance, firing: Firing) -> bool:
    geometry = firing.runtime.geometry
    # A step's end is the mover as it would stand there. With no map, it is the mover.
    destination = getattr(firing.event, "destination", None) if "destination" in condition.between else None
    roles = sorted(condition.between, key=lambda role: role == "destination")
    one, other = (firing.one("actor" if role == "destination" else role) for role in roles)
    if one is None or other is None:
        return False

    def within(feet: int) -> bool:
        if destination is None or not geometry.has_map:
            return geometry.within(one, other, feet)
        return roles[0] == "destination" or geometry.gap(one, other, destination) <= feet

    return (condition.over is None or not within(condition.over)) and (
        condition.within is None or within(condition.within)
    )


@TESTS
def _sees(condition: places.Sees, firing: Firing) -> bool:
    who, whom = firing.one(condition.who), firing.one(condition.whom)
    terrain = firing.runtime.terrain
    is_seen = who is not None and whom is not None and terrain.sees(who, whom)
    return is_seen and (not condition.senses or terrain.senses(who, whom, *condition.senses))


@TESTS
def _total_cover(condition: places.TotalCover, firing: Firing) -> bool:
    one, other = map(firing.one, condition.between)
    return one is not None and other is not None and firing.runtime.terrain.has_total_cover(one, other)


@TESTS
def _nearby(condition: places.Nearby, firing: Firing) -> bool:
    runtime, who = firing.runtime, firing.one(condition.who)
    near = runtime.geometry.neighbors(
        who, condition.within, condition.side, of=condition.of and firing.one(condition.of)
    )
    return any(creature not in (firing.owner, who) and runtime.roster.is_able(creature) for creature in near)


@TESTS
def _in_zone(condition: places.InZone, firing: Firing) -> bool:
    who = firing.one(condition.who)
    zones, casting = firing.runtime.zones, firing.casting
    if who is not None and condition.center:
        shape = zones.shape(casting)
        return shape is not None and firing.runtime.geometry.gap_to(who, shape.origin) <= (condition.within or 0)
    if who is None or zones.holds(casting, who):
        return who is not None
    return bool(condition.within) and zones.is_near(casting, who, condition.within or 0, behind=bool(condition.behind))


@TESTS
def _zone_between(condition: places.ZoneBetween, firing: Firing) -> bool:
    runtime, pair = firing.runtime, [firing.one(role) for role in condition.between]
    lines = list(product(*map(runtime.geometry.body, pair))) if all(map(runtime.roster.is_present, pair)) else []
    return bool(lines) and all(runtime.zones.is_between(firing.casting, *line) for line in lines)


@TESTS
def _is_obscured(condition: places.IsObscured, firing: Firing) -> bool:
    runtime, who = firing.runtime, firing.one(condition.who)
    body = runtime.geometry.body(who) if runtime.ledger.screens and who not in runtime.ledger.off_map else ()
    return bool(body) and all(runtime.terrain.is_veiled(who, place) for place in body)


@TESTS
def _in_antimagic(condition: places.InAntimagic, firing: Firing) -> bool:
    runtime, who = firing.runtime, firing.one(condition.who)
    is_there = runtime.ledger.screens and runtime.roster.is_present(who)
    return bool(is_there) and any(zone.antimagic for zone in runtime.zones.screening(who))


@TESTS
def _charged(condition: places.Charged, firing: Firing) -> bool:
    geometry, owner, other = firing.runtime.geometry, firing.owner, firing.one(condition.whom)
    count = -(-condition.feet // 5)
    trail = firing.runtime.ledger.trails.get(owner, ())[-count:]
    if other is None or len(trail) < count:
        return False
    gaps = [*(geometry.gap(other, owner, place) for place in trail), geometry.gap(other, owner)]
    return all(later < earlier for earlier, later in pairwise(gaps))


@TESTS
def _is_immune(condition: creatures.IsImmune, firing: Firing) -> bool:
    roster, who, world = firing.runtime.roster, firing.one(condition.who), firing.runtime.host.resistances
    if not roster.is_present(who):
        return False
    return roster.is_immune(who, condition.what) or (
        world is not None and condition.what in world.susceptibility(who).immune
    )


@TESTS
def _is_concentrating(condition: creatures.IsConcentrating, firing: Firing) -> bool:
    return firing.one(condition.who) in firing.runtime.ledger.concentration


@TESTS
def _damage_type(condition: casting.DamageIs, firing: Firing) -> bool:
    damage = firing.verdict.damage if isinstance(firing.verdict, Drop) else firing.verdict
    kinds = [firing.damage_type(kind) for kind in condition.damage_types]
    return isinstance(damage, Damage) and any(part.amount and part.damage_type in kinds for part in damage.parts)


@TESTS
def _is_turn(condition: creatures.IsTurn, firing: Firing) -> bool:
    who = firing.one(condition.who)
    return who is not None and bool(who == firing.runtime.ledger.active)


@TESTS
def _has_condition(condition: creatures.HasCondition, firing: Firing) -> bool:
    who = firing.one(condition.who)
    if condition.own:
        return firing.has_given(who, Status(condition.condition))
    return firing.runtime.roster.counts_as(who, condition.condition)


@TESTS
def _imposes(condition: creatures.Imposes, firing: Firing) -> bool:
    grants, gift = firing.runtime.ledger.grants, Status(condition.condition)
    held = {
        target
        for casting in firing.runtime.castings.by(firing.one(condition.by))
        for target in casting.targets
        if any(grant.casting == casting.id and grant.gift == gift for grant in grants.get(target, ()))
    }
    return firing.one(condition.on) in held if condition.on else len(held) >= condition.at_least


@TESTS
def _has_flag(condition: creatures.HasFlag, firing: Firing) -> bool:
    if not (firing.runtime.ledger.flags or condition.flag in _TYPES):
        return False
    roster, who = firing.runtime.roster, firing.one(condition.who)
    if condition.own:
        return firing.has_given(who, Flag(condition.flag))
    if condition.flag in _TYPES and roster.is_present(who):
        return (
            roster.has_flag(who, condition.flag) or firing.runtime.sheets.profile(who).creature_type == condition.flag
        )
    return roster.has_flag(who, condition.flag)


@TESTS
def _is_type(condition: creatures.IsType, firing: Firing) -> bool:
    roster, who = firing.runtime.roster, firing.one(condition.who)
    if not roster.is_present(who):
        return False
    # A flag that a casting has set is a second type.
    is_also = condition.by_flag is not False and any(roster.givers(who, Flag(kind)) for kind in condition.types)
    return is_also or roster.creature_type(who, by_flag=condition.by_flag is not False) in condition.types


@TESTS
def _is_size(condition: creatures.IsSize, firing: Firing) -> bool:
    roster, who = firing.runtime.roster, firing.one(condition.who)
    least, most = SIZES.index(condition.at_least or SIZES[0]), SIZES.index(condition.at_most or SIZES[-1])
    return roster.is_present(who) and least <= roster.size(who) <= most


@TESTS
def _can_pay(condition: creatures.CanPay, firing: Firing) -> bool:
    return firing.runtime.sheets.can_pay(firing.one(condition.who), condition.cost)


@TESTS
def _is_down(condition: creatures.IsDown, firing: Firing) -> bool:
    who = firing.one(condition.who)
    if condition.states is not None:
        return firing.runtime.roster.life(who) in condition.states
    return who is not None and not firing.runtime.roster.is_up(who)


@TESTS
def _hit_points(condition: creatures.HitPoints, firing: Firing) -> bool:
    host, who = firing.runtime.host, firing.one(condition.who)
    if not firing.runtime.roster.is_present(who):
        return False
    if condition.pool == "temporary":
        counts = not condition.own or firing.has_given(who, TempHp("temp_hp"))
        return host.temp_health is not None and _in_bounds(
            counts * host.temp_health.temp_hit_points(who), condition, firing
        )
    assert host.health is not None
    now, most = host.health.hit_points(who), host.health.max_hit_points(who)
    pools = {"current": now, "missing": most - now, "percent": -(-100 * now // max(most, 1))}
    return _in_bounds(pools[condition.pool], condition, firing)


@TESTS
def _counter(condition: casting.Counter, firing: Firing) -> bool:
    return _in_bounds(firing.runtime.castings.counters(firing.casting).get(condition.counter, 0), condition, firing)


@TESTS
def _compare(condition: casting.Compare, firing: Firing) -> bool:
    return _in_bounds(number(condition.value, firing), condition, firing)


@TESTS
def _attack(condition: casting.AttackIs, firing: Firing) -> bool:
    attack = firing.attack
    if attack is None or not is_kind(attack, condition):
        return False
    if condition.weapon not in (None, attack.weapon.id):
        return False
    if condition.ability and (
        attack.is_spell
        or not firing.runtime.roster.is_present(attack.attacker)
        or firing.runtime.sheets.ability_of(attack.attacker, attack.weapon) != condition.ability
    ):
        return False
    return condition.roll in (None, attack.roll_mode) and condition.critical in (None, attack.critical)


@TESTS
def _chose(condition: casting.Chose, firing: Firing) -> bool:
    held = firing.casting
    steps = (step for step in held.entry.steps if isinstance(step, Choose))
    rivals = (
        {o.id for step in steps if any(o.id == condition.option for o in step.options) for o in step.options}
        if held.picks
        else ()
    )
    own = [option for option, who in held.picks if option in rivals and who == firing.one("target")]
    return condition.option in (own or held.choices)


@TESTS
def _setting(condition: casting.Setting, firing: Firing) -> bool:
    return firing.runtime.settings.switches[condition.setting]
