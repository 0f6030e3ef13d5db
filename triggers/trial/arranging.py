"""For each condition, the plans that may make it come out a given way, the likeliest first."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import islice, product

from triggers.combat.squares import square_at
from triggers.content.conditions import casting, creatures, logic, places
from triggers.content.conditions.base import BaseCondition
from triggers.engine.tables import Table
from triggers.trial.plans import DUMMIES, OWNER, SECOND_FOE, Plan, beat, having
from triggers.trial.stage import WALL, Stage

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
    yield from (_hurt_to(roles[condition.who], 0), having(roles[condition.who], "hp", 1)) if true else (Plan(),)


@ARRANGEMENTS
def _hit_points(condition: creatures.HitPoints, roles: Roles, true: bool) -> Iterator[Plan]:
    who = roles[condition.who]
    yield Plan()
    if condition.pool == "temporary":
        yield having(who, "tempHp", 50)
        yield beat(lambda stage: stage.do(f"damage to: {who} amount: {max(stage.combat[who].temp_hp - 1, 0)}"))
    else:
        bounds = [bound for bound in (condition.at_most, condition.at_least) if isinstance(bound, int) and bound > 0]
        yield from (having(who, "hp", min(left, 400)) for left in (*bounds, 30, 400, 1))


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
    yield beat(lambda stage: stage.into_zone(roles[condition.who])) if true else Plan()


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
    key = {"opportunity_attacks": "enabled", "requires_melee_weapon": "requiresMeleeWeapon"}.get(condition.setting)
    yield Plan()
    yield Plan(rules={"opportunityAttacks": {key or "oneReactionPerRound": true}})
