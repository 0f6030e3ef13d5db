"""The one test behind attacks, saves and checks: roll, let effects change the roll, and judge it again."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from triggers import events
from triggers.content.dice import Dice
from triggers.engine.acts.dispatch import dispatch
from triggers.engine.runtime import Runtime
from triggers.engine.verdicts import Act, Rolled
from triggers.events import Deed, Roll
from triggers.world import Creature

D20 = Dice(((1, 20),))


class Test(NamedTuple):
    """What sets one kind of roll apart."""

    judge: Callable[[Runtime, Any], None]
    """Sets its outcome from its total, as things now stand."""
    passed: Callable[[Any], bool]
    announce: Callable[[Runtime, Any, bool], tuple[str, Deed]]
    """The trigger and the event of its result, for the first time or again."""


@lru_cache(maxsize=256)
def _with_bonus(dice: Dice, bonus: int) -> Dice:
    return Dice(dice.groups, dice.bonus + bonus)


def roll(runtime: Runtime, act: Rolled, roller: Creature, bonus: int, dice: Dice = D20) -> Act[None]:
    """Roll for an act: once, or twice and keep one."""
    dice = _with_bonus(dice, bonus + act.bonus)
    made = yield from runtime.roll(dice, roller)
    if act.advantage != act.disadvantage:
        second = yield from runtime.roll(dice, roller)
        total = (max if act.advantage else min)(made.total, second.total)
        made = Roll(made.dice, made.faces + second.faces, total)
    act.roll, act.total, act.natural = made, made.total, made.total - dice.bonus


def decide(runtime: Runtime, act: Rolled, test: Test) -> Act[None]:
    """Publish a roll's result, and let effects change it. If that flips the outcome, the new one is published too.

    Each effect has its say once, so the flipping ends.
    """
    act._rolled, cause, again = True, act.event, False
    test.judge(runtime, act)
    while True:
        trigger, event = test.announce(runtime, act, again)
        if not (candidates := runtime.bus.publish(trigger, event, cause)):
            return
        passed, total = test.passed(act), act.total
        yield from dispatch(runtime, candidates, act, test.judge)
        cause, again = event.id, True
        if act.stopped:
            return
        if test.passed(act) == passed:
            if act.total != total:
                runtime.bus.record(test.announce(runtime, act, again)[1], cause)
            return


def apply_changes(runtime: Runtime, act: Rolled, dice: Dice = D20) -> Act[None]:
    """Apply the changes that effects have queued, to a roll to come or to one already made with `dice`."""
    changes, act._changes = act._changes, ()
    for change in changes:
        key = change.source, change.mode, change.sign
        if key in act._counted or change.about not in (None, getattr(act, "target", None)):
            continue
        act._counted |= {key}
        made, bonus = None, 0
        if change.dice is not None:
            made = yield from runtime.roll(change.dice, change.roller)
            bonus = change.sign * made.total
        elif change.mode and act.natural is not None:
            made = yield from runtime.roll(Dice(dice.groups), change.roller)
            pair = act.natural, made.total
            kept = {"advantage": max(pair), "disadvantage": min(pair)}.get(change.mode, made.total)
            bonus, act.natural = kept - act.natural, kept
        elif change.mode in ("advantage", "disadvantage") and act.total is None:
            setattr(act, change.mode, True)
        act.bonus += bonus
        act._armor_bonus += change.armor_class
        if act.total is not None:
            act.total += bonus
        changed = events.RollChanged(change.roller, change.source, change.mode, bonus, change.armor_class, made)
        runtime.bus.record(changed, act.event)
