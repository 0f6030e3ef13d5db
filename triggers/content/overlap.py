"""Finding two bonuses of one file that can meet on one roll or one creature, where only the larger would count."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from typing import NamedTuple

from triggers.content.amounts import each
from triggers.content.conditions.base import BaseCondition
from triggers.content.conditions.casting import Chose
from triggers.content.conditions.logic import All, Not
from triggers.content.diagnostics import Pointer, Problem
from triggers.content.effect import Effect
from triggers.content.scope import Scope
from triggers.content.steps.base import BaseStep
from triggers.content.steps.branching import If
from triggers.content.steps.interrupts import ChangeRoll
from triggers.content.steps.lasting import Modify
from triggers.content.triggers.base import Filter

_COMPARED = 40
"""How many of a file's bonuses are compared with each other."""
_NO_FILTERS = ("type", "of", "role", "timing", "frequency", "group", "priority", "tag")


class _Bonus(NamedTuple):
    kind: tuple[str, ...]
    at: Pointer
    effect: Effect
    scope: Scope
    tests: tuple[BaseCondition, ...]
    """What must hold for it to be given."""


def check_bonuses(placed: Sequence[tuple[Effect, Scope]]) -> Iterator[Problem]:
    """A warning at the later of each such pair."""
    if not placed or not {"change_roll", "modify"}.intersection(placed[0][1].file.words):
        return
    found = (
        bonus
        for index, (effect, scope) in enumerate(placed)
        for bonus in _bonuses(effect.do, ("effects", index, "do"), effect, scope, _tests(effect.when))
    )
    message = 'This can meet another bonus of this file, and only the larger counts. Say "stacks": true, or else false.'
    for at in dict.fromkeys(b.at for a, b in combinations(islice(found, _COMPARED), 2) if _can_meet(a, b)):
        yield Problem("bonus-overlap", at, message)


def _tests(condition: BaseCondition | None) -> tuple[BaseCondition, ...]:
    return (condition, *(condition.of if isinstance(condition, All) else ())) if condition else ()


def _bonuses(
    nested: Sequence[BaseStep], at: Pointer, effect: Effect, scope: Scope, tests: tuple[BaseCondition, ...]
) -> Iterator[_Bonus]:
    for index, step in enumerate(nested):
        here = (*at, index)
        if isinstance(step, ChangeRoll) and step.stacks is None:
            for key in (key for key in ("add", "subtract", "ac") if getattr(step, key) is not None):
                yield _Bonus(("roll", key, *sorted(scope.answers - {"hit"})), here, effect, scope, tests)
        elif isinstance(step, Modify) and step.stacks is None and step.add is not None:
            who = step.who or "target"
            who = next((role for role in ("owner", "target") if scope.are_same(who, role)), who)
            yield _Bonus(("stat", step.stat, who), here, effect, scope, tests)
        elif isinstance(step, If):
            negated = step.when.of if isinstance(step.when, Not) else Not.model_construct(type="not", of=step.when)
            yield from _bonuses(step.then, (*here, "then"), effect, scope, (*tests, *_tests(step.when)))
            yield from _bonuses(step.otherwise, (*here, "else"), effect, scope, (*tests, negated))


def _can_meet(one: _Bonus, other: _Bonus) -> bool:
    if one.kind != other.kind or any(_exclude(a, b) or _exclude(b, a) for a in one.tests for b in other.tests):
        return False
    if one.kind[0] == "stat":
        return one.effect is other.effect or one.effect.on_cast or other.effect.on_cast
    # The bonuses of one effect add up.
    return one.effect is not other.effect and _hear_the_same(one, other)


def _exclude(one: BaseCondition, other: BaseCondition) -> bool:
    if isinstance(one, Chose) and isinstance(other, Chose):
        return one.option != other.option
    return isinstance(one, Not) and one.of.to_json() == other.to_json()


def _hear_the_same(one: _Bonus, other: _Bonus) -> bool:
    first, second = one.effect.trigger, other.effect.trigger
    if first.listens_as != second.listens_as:
        return False
    sides = {_side(one), _side(other)}
    if (len(sides) > 1 and sides <= {"owner", "enemy", "ally"}) or sides == {"owner", "other"}:
        return False
    for name in (name for name in type(first).model_fields if name not in _NO_FILTERS):
        mine, theirs = getattr(first, name), getattr(second, name, None)
        if None not in (mine, theirs) and not any(value in each(theirs) for value in each(mine)):
            return False
    return True


def _side(bonus: _Bonus) -> str:
    of = bonus.effect.listens_to
    return of.side if isinstance(of, Filter) else "owner" if bonus.scope.are_same(of or "owner", "owner") else "target"
