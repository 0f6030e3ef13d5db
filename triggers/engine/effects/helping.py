"""Whether taking an offer could turn the roll that it answers."""

from collections.abc import Iterator
from typing import NamedTuple

from triggers.content.amounts import Expression
from triggers.content.dice import extremes
from triggers.content.steps.base import BaseStep
from triggers.content.steps.casting import EndSpell, Release, Spend
from triggers.content.steps.interrupts import Cancel, ChangeRoll
from triggers.content.steps.lasting import Modify
from triggers.engine.effects.choices import Choice
from triggers.engine.effects.firing import Firing
from triggers.engine.effects.numbers import formula
from triggers.engine.verdicts import AgainstDc, Attack
from triggers.events import AttackRolled, CheckRolled, SaveRolled

_BOOKKEEPING = EndSpell | Release | Spend


class _Roll(NamedTuple):
    """A roll as it could come to stand."""

    natural: int | None
    margin: int
    """By how much it beats its armor class or DC."""
    outcome: bool | None = None


def helps(choice: Choice) -> bool | None:
    """By the best that its dice could show. `None` if it answers no roll, or does what is not a change to one."""
    firing, act = choice.firing, choice.firing.verdict
    if not isinstance(firing.event, AttackRolled | SaveRolled | CheckRolled) or not isinstance(act, Attack | AgainstDc):
        return None
    if act.total is None or getattr(act, "_decoy", None) or not getattr(act, "has_dc", True):
        return None
    wants_pass = not firing.runtime.roster.on_side(firing.actor, "enemy", firing.owner)
    now = _Roll(
        act.natural, act.total - (act._to_hit if isinstance(act, Attack) else act.dc), getattr(act, "settled", None)
    )
    best, does_more = now, False
    for step in _steps(choice):
        after = _changed(best, step, firing, wants_pass)
        best, does_more = after or best, does_more or after is None
    gain = _rank(act, best) - _rank(act, now)
    return True if (gain > 0 if wants_pass else gain < 0) else None if does_more else False


def _steps(choice: Choice) -> Iterator[BaseStep]:
    is_own = choice.spell is not None and choice.spell is choice.firing.casting.entry
    effects = [e for e in choice.firing.casting.entry.effects if e.on_cast] if is_own else []
    steps = (step for effect in effects or [choice.firing.effect] for step in effect.do)
    yield from (step for step in steps if not isinstance(step, _BOOKKEEPING))
    if is_own and not effects:
        yield BaseStep.model_construct()  # all that it does comes later


def _changed(roll: _Roll, step: BaseStep, firing: Firing, wants_pass: bool) -> _Roll | None:
    """The best that a step could make of a roll, or `None` if it is no change to one."""

    def best(amount: Expression | None, sign: int) -> int:
        return (max if wants_pass else min)(sign * total for total in extremes(formula(amount or 0, firing)))

    act = firing.verdict
    if isinstance(step, Cancel) and isinstance(act, Attack):
        return roll._replace(outcome=False)
    if isinstance(step, Modify) and isinstance(act, Attack) and step.stat == "ac" and step.add is not None:
        is_plain = step.set is None and step.at_least is None and step.percent is None and step.base is None
        return roll._replace(margin=roll.margin + best(step.add, -1)) if is_plain else None
    if not isinstance(step, ChangeRoll):
        return None
    if step.outcome:
        return roll._replace(outcome=step.outcome == "success")
    natural, margin = roll.natural, roll.margin + best(step.add, 1) + best(step.subtract, -1) + best(step.ac, -1)
    if step.roll and natural is not None and step.roll != ("disadvantage" if wants_pass else "advantage"):
        face = 20 if wants_pass else 1
        natural, margin = face, margin + face - natural
    return _Roll(natural, margin, roll.outcome)


def _rank(act: Attack | AgainstDc, roll: _Roll) -> int:
    """0 for a failure, 1 for a success, and 2 for a critical hit."""
    if roll.outcome is not None:
        return int(roll.outcome)
    if isinstance(act, Attack) and act._has_naturals and roll.natural in (1, 20):
        return 2 * (roll.natural == 20)
    return int(roll.margin >= 0)
