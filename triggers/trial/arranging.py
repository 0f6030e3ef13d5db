"""For each condition, the plans that may make it come out a given way, the likeliest first."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import islice, product
from typing import get_args

from triggers.combat.squares import square_at
from triggers.content.conditions import casting, creatures, logic, places
from triggers.content.conditions.base import BaseCondition
from triggers.content.words import CREATURE_TYPES, DAMAGE_TYPES, State
from triggers.engine.tables import Table
from triggers.trial.plans import DUMMIES, FOE, OWNER, SECOND_FOE, Plan, beat, having
from triggers.trial.stage import HIT_POINTS, WALL, Stage
from triggers.world import SIZES

Roles = Mapping[str, str]
"""The dummy in each role."""
ARRANGEMENTS: Table[Iterator[Plan]] = Table()
_COMBINED = 6


def arrange(condition: BaseCondition | None, roles: Roles, true: bool = True) -> Iterator[Plan]:
    """Ways to have a condition hold, or fail."""
    return iter([Plan()]) if condition is None else ARRANGEMENTS[type(condition)](condition, roles, true)


@ARRANGEMENTS
def _as_it_is(condition: BaseCondition, roles: Roles, true: bool) -> Iterator[Plan]:
    """Most come right by the choice of dummies, or by what the entry itself has done before."""
    yield Plan()


@ARRANGEMENTS
def _not(condition: logic.Not, roles: Roles, true: bool) -> Iterator[Plan]:
    return arrange(condition.of, roles, not true)


def _joined(parts: list[BaseCondition], roles: Roles, true: bool, *, every: bool) -> Iterator[Plan]:
    ways = [list(islice(arrange(part, roles, true), _COMBINED)) for part in parts]
    if every:
        return islice((Plan().then(*plans) for plans in product(*ways)), _COMBINED)
    return (plan for plans in ways for plan in plans)


@ARRANGEMENTS
def _all(condition: logic.All, roles: Roles, true: bool) -> Iterator[Plan]:
    return _joined(condition.of, roles, true, every=true)


@ARRANGEMENTS
def _any(condition: logic.AnyOf, roles: Roles, true: bool) -> Iterator[Plan]:
    return _joined(condition.of, roles, true, every=not true)


def _bringing(who: str, other: str, feet: int = 5) -> Plan:
    return beat(lambda stage: stage.bring(who, other, feet))


def _giving(who: str, condition: str) -> Plan:
    return beat(lambda stage: stage.do(f"condition to: {who} add: {condition}"))


@ARRANGEMENTS
def _has_condition(condition: creatures.HasCondition, roles: Roles, true: bool) -> Iterator[Plan]:
    yield _giving(roles[condition.who], condition.condition) if true and not condition.own else Plan()


@ARRANGEMENTS
def _has_flag(condition: creatures.HasFlag, roles: Roles, true: bool) -> Iterator[Plan]:
    yield Plan()
    if true and not condition.own:
        yield having(roles[condition.who], "flags", [condition.flag])


def _hurt_to(who: str, left: int) -> Plan:
    def play(stage: Stage) -> None:
        creature = stage.combat[who]
        if (more := left - creature.hp) > 0:
            stage.do(f"heal to: {who} amount: {more}")
        elif more:
            stage.do(f"damage by: {SECOND_FOE} to: {who} amount: {creature.temp_hp - more} type: force")

    return beat(play)


@ARRANGEMENTS
def _is_down(condition: creatures.IsDown, roles: Roles, true: bool) -> Iterator[Plan]:
    who = roles[condition.who]
    if condition.states:
        yield from (in_state(who, state) for state in get_args(State) if (state in condition.states) == true)
    else:
        yield from (_hurt_to(who, 0), having(who, "hp", 1)) if true else (Plan(),)


def in_state(who: str, state: str) -> Plan:
    """Have a dummy be up, down, dying, stable or dead."""
    if state == "up":
        return Plan()
    rules = Plan(rules={"dying": state != "down"})
    fallen = rules.then(
        having(who, "deathSaves", True) if state in ("dying", "stable") else Plan(), having(who, "hp", 0)
    )
    aid = beat(lambda stage: stage.do(f"stabilize to: {who}"), save=19)
    return (
        fallen.then(_bringing(who, OWNER), aid, beat(lambda stage: stage.turn_of(OWNER, fresh=True)))
        if state == "stable"
        else fallen
    )


@ARRANGEMENTS
def _is_type(condition: creatures.IsType, roles: Roles, true: bool) -> Iterator[Plan]:
    kind = next((kind for kind in ("humanoid", *CREATURE_TYPES) if (kind in condition.types) == true), "humanoid")
    yield Plan() if kind == "humanoid" else having(roles[condition.who], "type", kind)


@ARRANGEMENTS
def _is_size(condition: creatures.IsSize, roles: Roles, true: bool) -> Iterator[Plan]:
    inside = SIZES[SIZES.index(condition.at_least or SIZES[0]) : SIZES.index(condition.at_most or SIZES[-1]) + 1]
    size = next((size for size in (*SIZES[2::-1], *SIZES[3:]) if (size in inside) == true), "medium")
    # The dummies stand close together, and only the foe has room to grow.
    has_room = size in SIZES[:3] or roles[condition.who] == FOE
    yield having(roles[condition.who], "size", size) if size != "medium" and has_room else Plan()


@ARRANGEMENTS
def _hit_points(condition: creatures.HitPoints, roles: Roles, true: bool) -> Iterator[Plan]:
    who, most = roles[condition.who], 2 * HIT_POINTS
    if condition.pool == "temporary":
        yield from (Plan(), having(who, "tempHp", 50))
        yield beat(lambda stage: stage.do(f"damage to: {who} amount: {max(stage.combat[who].temp_hp - 1, 0)}"))
        return
    low, high = (bound if isinstance(bound, int) else None for bound in (condition.at_least, condition.at_most))
    is_known = (low, high) == (condition.at_least, condition.at_most)

    def fits(left: int) -> bool:
        value = {"current": left, "missing": most - left, "percent": -(-100 * left // most)}[condition.pool]
        return not is_known or ((low or 0) <= value <= (most if high is None else high)) == true

    if fits(HIT_POINTS):
        yield Plan()
    else:
        yield from islice((having(who, "hp", left) for left in range(most, 0, -1) if fits(left)), 1)
    yield from (having(who, "hp", left) for left in (() if is_known else (30, most, 1)))


@ARRANGEMENTS
def _is_turn(condition: creatures.IsTurn, roles: Roles, true: bool) -> Iterator[Plan]:
    yield Plan()
    for who in (who for who in DUMMIES if (who == roles[condition.who]) == true):
        yield beat(partial(Stage.turn_of, who=who))


@ARRANGEMENTS
def _distance(condition: places.Distance, roles: Roles, true: bool) -> Iterator[Plan]:
    one, other = sorted((roles[role] for role in condition.between), key=lambda who: who == OWNER)
    far, near = (condition.over, condition.within) if true else (condition.within, condition.over)
    if far is None:
        yield _bringing(one, other, near or 5)
    for feet in () if far is None else (far, far + 5):
        yield beat(partial(_put_at, one, other, feet))


def _put_at(who: str, other: str, feet: int, stage: Stage) -> None:
    stage.put(who, stage.ring(stage.combat[other].at, feet))


@ARRANGEMENTS
def _sees(condition: places.Sees, roles: Roles, true: bool) -> Iterator[Plan]:
    yield Plan() if true else _giving(roles[condition.whom], "invisible")


@ARRANGEMENTS
def _total_cover(condition: places.TotalCover, roles: Roles, true: bool) -> Iterator[Plan]:
    one, other = (roles[role] for role in condition.between)
    middle = WALL[len(WALL) // 2]

    def play(stage: Stage) -> None:
        stage.put(one, [square_at(middle.column, middle.row + 2)])
        stage.put(other, [square_at(middle.column, middle.row - 1)])

    yield beat(play) if true else Plan()


@ARRANGEMENTS
def _nearby(condition: places.Nearby, roles: Roles, true: bool) -> Iterator[Plan]:
    center = roles[condition.who]
    for who in (who for who in DUMMIES if true and who not in (center, OWNER)):
        yield _bringing(center, OWNER).then(_bringing(who, center))
    yield Plan()


@ARRANGEMENTS
def _in_zone(condition: places.InZone, roles: Roles, true: bool) -> Iterator[Plan]:
    who = roles[condition.who]
    yield beat(lambda stage: stage.into_zone(who)) if true else Plan()
    if not true and condition.within:
        yield beat(
            lambda stage: stage.put(
                who, stage.ring(min(stage.zone(), default=stage.combat[who].at), (condition.within or 0) + 15)
            )
        )


@ARRANGEMENTS
def _charged(condition: places.Charged, roles: Roles, true: bool) -> Iterator[Plan]:
    def play(stage: Stage) -> None:
        stage.turn_of(OWNER, fresh=True)
        here = stage.combat[OWNER].at
        stage.put(roles[condition.whom], [square_at(here.column + condition.feet // 5 + 1, here.row)])
        stage.do(f"move to: {square_at(here.column + condition.feet // 5, here.row)}")

    yield having(OWNER, "speed", condition.feet + 30).then(beat(play)) if true else Plan()


@ARRANGEMENTS
def _is_immune(condition: creatures.IsImmune, roles: Roles, true: bool) -> Iterator[Plan]:
    key = "immunities" if condition.what in DAMAGE_TYPES else "conditionImmunities"
    yield having(roles[condition.who], key, [condition.what]) if true else Plan()


@ARRANGEMENTS
def _attack(condition: casting.AttackIs, roles: Roles, true: bool) -> Iterator[Plan]:
    tagged = having(roles["actor"], "weapons.tags", [condition.tag]) if true and condition.tag else Plan()
    cause = {"advantage": ("recipient", "restrained"), "disadvantage": ("actor", "poisoned")}.get(condition.roll or "")
    yield tagged.then(_giving(roles[cause[0]], cause[1])) if true and cause else tagged


@ARRANGEMENTS
def _compare(condition: casting.Compare, roles: Roles, true: bool) -> Iterator[Plan]:
    return iter((Plan(), having(OWNER, "level", 20), having(OWNER, "level", 1)))


@ARRANGEMENTS
def _setting(condition: casting.Setting, roles: Roles, true: bool) -> Iterator[Plan]:
    rules: dict[str, dict[str, object]] = {
        "opportunity_attacks": {"opportunityAttacks": {"enabled": true}},
        "requires_melee_weapon": {"opportunityAttacks": {"requiresMeleeWeapon": true}},
        "one_reaction_per_round": {"opportunityAttacks": {"oneReactionPerRound": true}},
        "dying": {"dying": true},
        "grapple_by_save": {"grappling": "save" if true else "contest"},
        "edition": {"preset": "2014" if true else "5e"},
        "edition_2024": {"preset": "2024" if true else "2014"},
    }
    yield Plan()
    yield Plan(rules=rules[condition.setting])
