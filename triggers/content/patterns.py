"""Patterns that are legal and most likely not meant, and that no one word can see for itself."""

import collections
from collections.abc import Iterator, Sequence

from triggers.content.conditions.base import BaseCondition
from triggers.content.conditions.casting import Chose, Counter
from triggers.content.conditions.creatures import HasFlag, Is, IsDown
from triggers.content.conditions.logic import All
from triggers.content.diagnostics import Problem
from triggers.content.effect import Effect
from triggers.content.overlap import check_bonuses
from triggers.content.parts import all_parts
from triggers.content.scope import Scope, cannot_fire, no_effect
from triggers.content.steps.base import BaseStep, OnCreature, walk
from triggers.content.steps.branching import If
from triggers.content.steps.casting import Release, Spend
from triggers.content.steps.health import Damage
from triggers.content.steps.lasting import Flag, TurnEdge
from triggers.content.triggers.base import Reactive
from triggers.content.triggers.casting import OnUse
from triggers.content.triggers.health import Damaging

_SUFFERED = ("save", "check", "step")
"""The acts whose `actor` is the creature that a step acts on, rather than the step's owner."""


def check_sequence(nested: Sequence[BaseStep], scope: Scope) -> Iterator[Problem]:
    """The faults of steps that follow each other."""
    may_release = False
    for index, step in enumerate(nested):
        if index and nested[index - 1].always_ends():
            yield Problem("unreachable-step", (index,), "This step never runs: the spell has ended by now.")
        if may_release and isinstance(step, OnCreature) and step.who is None and "harm" in step.does():
            message = 'This acts on one that was just released too. Move it into the other branch, or say "who".'
            yield Problem("still-targeted", (index,), message)
        if "release" in scope.file.words and not isinstance(step, Release):
            may_release |= any(isinstance(inner, Release) and inner.who in (None, "target") for inner in walk([step]))


def check_effect(effect: Effect, scope: Scope) -> Iterator[Problem]:
    """The faults of an effect's parts together."""
    if _sets_itself_off(effect, scope):
        message = (
            f'This effect\'s own steps can set off {effect.trigger.type} again. Limit it with "frequency" or "when".'
        )
        yield Problem("self-trigger", ("trigger", "type"), message)
    if effect.on_cast:
        return
    trigger = effect.trigger
    if isinstance(trigger, OnUse) and trigger.range is not None and not effect.names_a_creature:
        yield no_effect("range", 'no step acts on the creature named. Give one "who": "recipient"').under("trigger")
    is_down = scope.answers & {"drop", "death"} and scope.stage == "after" and scope.are_same("actor", "owner")
    if is_down and (effect.offer == "reaction" or effect.has_owner_act) and not scope.file.concentrates:
        yield cannot_fire("type", 'its owner is down by then, and cannot act. Add "timing": "before"').under("trigger")
    yield from _shared_counters(effect, scope)
    is_kill = any(isinstance(test, IsDown) and scope.are_same(test.who, "recipient") for test in _required(effect.when))
    if is_kill and (scope.hit or ("damage" in scope.answers and scope.stage == "before")):
        message = 'The damage has not landed when this is tested. Use on_drop, with "role": "recipient".'
        yield Problem("wrong-timing", ("when",), message)


def _shared_counters(effect: Effect, scope: Scope) -> Iterator[Problem]:
    """A count that each target's own act spends, and that then decides for that target."""
    spent = {step.counter for step in walk(effect.do) if isinstance(step, Spend)}
    for index, step in enumerate(effect.do if scope.file.has_many_targets and effect.listens_to == "target" else ()):
        tested = (
            {p.counter for _, p in all_parts(step.when) if isinstance(p, Counter)} if isinstance(step, If) else set()
        )
        if tested & spent and any(isinstance(s, OnCreature) and s.who in (None, "target") for s in walk([step])):
            message = "All the targets count this down together. To count for each, give and test flags on it."
            yield Problem("shared-counter", ("do", index, "when"), message)


def _lapsed_flags(placed: Sequence[tuple[Effect, Scope]]) -> Iterator[Problem]:
    """A flag that always ends as the very turn starts at which it is looked for."""
    flags = [step for effect, _ in placed for step in walk(effect.do) if isinstance(step, Flag)]
    for index, (effect, scope) in enumerate(placed if flags else ()):
        for at, part in all_parts(effect.when) if effect.when and effect.trigger.type == "turn_start" else ():
            ends = [step.until for step in flags if isinstance(part, HasFlag) and step.flag == part.flag]
            if ends and all(
                isinstance(end, TurnEdge) and end.type == "turn_start" and scope.are_same(end.of, "actor")
                for end in ends
            ):
                message = 'That flag ends first, as this turn starts. Have it last until that creature\'s "turn_end".'
                yield Problem("wrong-timing", ("effects", index, "when", *at), message)


def _required(condition: BaseCondition | None) -> Sequence[BaseCondition]:
    return condition.of if isinstance(condition, All) else (condition,) if condition else ()


def check_together(placed: Sequence[tuple[Effect, Scope]]) -> Iterator[Problem]:
    """The faults of a file's effects together."""
    groups = collections.Counter(getattr(effect.trigger, "group", None) for effect, _ in placed)
    first_use = None
    for index, (effect, _) in enumerate(placed):
        trigger, at = effect.trigger, ("effects", index, "trigger")
        if isinstance(trigger, Reactive) and trigger.group and groups[trigger.group] == 1 and effect.is_limited:
            yield no_effect("group", "no other trigger of this file is in that group").under(*at)
        if isinstance(trigger, OnUse) and effect.when is None:
            first_use = first_use or trigger
            if trigger.of == first_use.of and trigger.cost != first_use.cost:
                why = 'one use fires both effects, at the first one\'s cost. Tell them apart with "when" or "choose"'
                yield no_effect("cost", why).under(*at)
    yield from _lapsed_flags(placed)
    yield from check_bonuses(placed)


def _sets_itself_off(effect: Effect, scope: Scope) -> bool:
    """Whether an unlimited effect does, to or as the creature that it listens to, the act that it listens for."""
    trigger = effect.trigger
    if not isinstance(trigger, Reactive) or trigger.frequency != "every_time":
        return False
    # A test of who is on the receiving end limits nothing, if the step goes at that very creature.
    tests = [test for test in _required(effect.when) if not isinstance(test, Chose)]
    roles = [{test.who, test.other} for test in tests if isinstance(test, Is) and "recipient" in (test.who, test.other)]
    if len(roles) < len(tests) or effect.offer == "reaction" or getattr(trigger, "tag", None):
        return False
    if getattr(trigger, "movement_type", None) == "willing":
        return False
    listened = {trigger.listens_as, trigger.of if isinstance(trigger.of, str) else "zone"}
    for step in walk(effect.do):
        if step.sets_off not in trigger.answers:
            continue
        if isinstance(step, Damage) and isinstance(trigger, Damaging):
            other_type = trigger.damage_types and step.damage_type not in (*trigger.damage_types, "same")
            if other_type or trigger.source == "attack":
                continue
        doer, done_to = getattr(step, "by", "owner"), getattr(step, "who", None) or "target"
        if step.sets_off in _SUFFERED:
            doer, done_to = done_to, doer
        if any(done_to not in pair for pair in roles):
            continue
        if any(scope.are_same(doer if trigger.listens_as == "actor" else done_to, role) for role in listened):
            return True
    return False
