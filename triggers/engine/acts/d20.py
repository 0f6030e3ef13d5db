"""The one test behind attacks, saves and checks: roll, let effects change the roll, and judge it again."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from math import inf
from typing import Any, NamedTuple

from triggers import events
from triggers.content.dice import D20, Dice, mean
from triggers.engine.acts.dispatch import dispatch
from triggers.engine.runtime import Runtime
from triggers.engine.verdicts import Act, Change, Rolled
from triggers.events import Deed, Roll
from triggers.world import Creature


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


@lru_cache(maxsize=256)
def _d20_text(bonus: int) -> str:
    return str(_with_bonus(D20, bonus))


def roll(runtime: Runtime, act: Rolled, roller: Creature, bonus: int, dice: Dice = D20) -> Act[None]:
    """Roll for an act: once, or twice and keep one."""
    if roller in runtime.ledger.gifts:
        tire(runtime, act, roller)
    if dice is D20 and act.advantage == act.disadvantage:
        # The commonest roll of all, written out.
        face, bonus = runtime.dice.roll(20, roller), bonus + act.bonus
        if face is None or not 0 < face <= 20:
            face = yield from runtime.checked_face(face, 20, roller)
        act.roll, act.total, act.natural = Roll(_d20_text(bonus), (face,), face + bonus), face + bonus, face
        return
    dice = _with_bonus(dice, bonus + act.bonus)
    made = yield from runtime.roll(dice, roller)
    if act.advantage != act.disadvantage:
        second = yield from runtime.roll(dice, roller)
        total = (max if act.advantage else min)(made.total, second.total)
        made = Roll(made.dice, made.faces + second.faces, total)
    act.roll, act.total, act.natural = made, made.total, made.total - dice.bonus


def tire(runtime: Runtime, act: Rolled, roller: Creature) -> None:
    """Count the roller's exhaustion against a roll to come, once."""
    if act._is_tired or not (level := runtime.roster.exhaustion(roller)):
        return
    act._is_tired = True
    if runtime.settings.conditions == "2024":
        act.bonus -= 2 * level
        runtime.bus.record(events.RollChanged(roller, "exhaustion", None, -2 * level, 0, None), act.event)
    elif level >= (1 if act.act == "check" else 3):
        act.disadvantage = True
        runtime.bus.record(events.RollChanged(roller, "exhaustion", "disadvantage", 0, 0, None), act.event)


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
    for key, strength, alike in _strongest([c for c in changes if c.about in (None, getattr(act, "target", None))]):
        weaker, came_to = act._counted.get(key, (-inf, 0))
        if strength <= weaker:
            continue
        total = 0
        for change in alike:
            total += yield from _apply(runtime, act, change, dice, came_to if change is alike[0] else 0)
        act._counted = {**act._counted, key: (strength, total)}


def _strongest(changes: list[Change]) -> Iterable[tuple[object, float, list[Change]]]:
    """For each source and kind of change, the changes of its strongest effect."""
    by_effect: dict[tuple[object, object], list[Change]] = {}
    for change in changes:
        key = change.source, change.mode, change.sign, change.effect if change.stacks else None
        by_effect.setdefault((key, change.effect), []).append(change)
    best: dict[object, tuple[object, float, list[Change]]] = {}
    for (kind, _), alike in by_effect.items():
        strength = sum(abs(change.armor_class + (mean(change.dice) if change.dice else 0)) for change in alike)
        if kind not in best or strength > best[kind][1]:
            best[kind] = kind, strength, alike
    return best.values()


def _apply(runtime: Runtime, act: Rolled, change: Change, dice: Dice, replaced: int) -> Act[int]:
    """Apply one change, in place of a weaker one that came to `replaced`. Returns what this one comes to."""
    made, bonus, armor = None, 0, 0
    if change.dice is not None:
        made = yield from runtime.roll(change.dice, change.roller)
        bonus = change.sign * made.total - replaced
    else:
        armor = change.armor_class - replaced
    if change.mode and act.natural is not None:
        made = yield from runtime.roll(Dice(dice.groups), change.roller)
        pair = act.natural, made.total
        kept = {"advantage": max(pair), "disadvantage": min(pair)}.get(change.mode, made.total)
        if change.mode == "reroll_lowest" and act.roll and len(act.roll.faces) == 2 and act.roll_mode != "straight":
            kept = (max if act.advantage else min)(made.total, max(act.roll.faces))
        bonus, act.natural = kept - act.natural, kept
    elif change.mode in ("advantage", "disadvantage") and act.total is None:
        setattr(act, change.mode, True)
    mode = change.mode and change.mode.removesuffix("_lowest")
    act.bonus += bonus
    act._armor_bonus += armor
    if act.total is not None:
        act.total += bonus
    runtime.bus.record(events.RollChanged(change.roller, change.source, mode, bonus, armor, made), act.event)
    return replaced + (armor if change.dice is None else bonus)
