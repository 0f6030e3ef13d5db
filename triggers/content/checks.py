"""Faults in a spell or feature that has the right shape, but would misbehave.

Each word says where it has meaning: in its declarations, which `meaning` holds it to, and in its own `problems`.
This takes each of them to its scope.
"""

from collections.abc import Iterator, Sequence

from triggers.content import scopes
from triggers.content.amounts import BaseTerm, Expression, SomeDice, short_form_problems
from triggers.content.conditions.base import BaseCondition
from triggers.content.diagnostics import Pointer, Problem
from triggers.content.effect import Effect
from triggers.content.header_checks import check_header
from triggers.content.meaning import check_declared
from triggers.content.model import Part
from triggers.content.parts import values
from triggers.content.patterns import check_effect, check_sequence, check_together
from triggers.content.scope import Scope
from triggers.content.spell import Entry, Feature, Spell
from triggers.content.steps.base import BaseStep
from triggers.content.steps.casting import Cast, Manual
from triggers.content.triggers.base import BaseTrigger, Reactive
from triggers.content.triggers.casting import OnCasterAction
from triggers.content.triggers.movement import OnOpportunity


def check_entry(entry: Entry) -> Iterator[Problem]:
    """Every fault that shows in the file alone."""
    file = scopes.of_file(entry)
    yield from check_header(entry, file)
    for key in "counters", "pools":
        for name, start in (getattr(entry, key) or {}).items():
            yield from _number(
                start, Scope(label="the start", has_slot=file.has_slot and key == "counters"), (key, name)
            )
    if entry.targets.only:
        yield from _part(entry.targets.only, file._replace(many=frozenset()), ("targets", "only"))
    if entry.targets.within_if:
        yield from _part(entry.targets.within_if, file._replace(many=frozenset()), ("targets", "withinIf"))
    if isinstance(entry, Feature) and entry.uses is not None:
        yield from _number(entry.uses, Scope(label="the start", has_slot=False), ("uses",))
    if isinstance(entry, Spell):
        yield from _cast_on(entry, file)
    elif entry.when and entry.cost:
        yield from _part(entry.when, file._replace(has_target=True), ("when",))
    placed = [(effect, scopes.of_effect(file, entry, effect)) for effect in entry.effects]
    for index, (effect, scope) in enumerate(placed):
        at: Pointer = ("effects", index)
        for problem in (*_placing(entry, effect, file), *check_effect(effect, scope)):
            yield problem.under(*at)
        yield from _part(effect.trigger, scope, (*at, "trigger"))
        if effect.when:
            yield from _part(effect.when, scope, (*at, "when"))
        yield from _steps(effect.do, scope, (*at, "do"))
    yield from check_together(placed)


def check_rider(rider: Feature) -> Iterator[Problem]:
    """The faults of a weapon's `onHit`, placed from that list."""
    scope = scopes.of_file(rider)._replace(label="a weapon's hit", in_hit=True, has_dealt=True, hit="target")
    return _steps(rider.effects[0].do, scope, ())


def _cast_on(spell: Spell, file: Scope) -> Iterator[Problem]:
    for index, moment in enumerate(spell.cast_on):
        at: Pointer = ("castOn", index)
        trigger = moment.trigger
        if not isinstance(trigger, Reactive) or trigger.is_own or trigger.is_chosen:
            yield Problem("never-fires", (*at, "trigger", "type"), f"No spell can be cast on {trigger.type}.")
            continue
        scope = scopes.of_moment(file, moment)
        # Until it is cast, it has no duration to run out, and no concentration to lose.
        scope = scope._replace(file=scope.file._replace(runs_out=None, concentrates=False))
        yield from _part(trigger, scope, (*at, "trigger"))
        yield from scope.need_role(moment.target, *at, "target")
        if (
            spell.range.type != "self"
            and not moment.says("target")
            and scope.are_same("actor", "owner")
            and trigger.sides
        ):
            message = 'The spell\'s target would be its caster. Say "target": "recipient", or else "actor".'
            yield Problem("unclear-default", at, message)
        if moment.when:
            yield from _part(moment.when, scope, (*at, "when"))


def _placing(entry: Entry, effect: Effect, file: Scope) -> Iterator[Problem]:
    """The faults of an effect as a whole."""
    trigger, kind = effect.trigger, ("trigger", "type")
    if not effect.on_cast and not file.lasts:
        message = f"{trigger.type} can never fire, because the duration is instantaneous. Give it a timed one."
        if isinstance(entry, Feature):
            message += ' What is to work between uses goes in a second feature, with no "cost"; or see "recharge".'
        yield Problem("never-fires", kind, message)
    elif isinstance(entry, Feature) and not entry.cost and trigger.needs_use:
        yield Problem("never-fires", kind, f'{trigger.type} can never fire on a feature that has no "cost".')
    if isinstance(trigger, OnCasterAction) and trigger.sustain_cost != entry.sustain_cost:
        message = "This sustain cost differs from an earlier effect's, and a spell has only one."
        yield Problem("sustain-conflict", ("trigger", "sustainCost"), message)
    if effect.offer and trigger.is_chosen:
        message = f'{trigger.type} is already the owner\'s choice. Use a "choose" step to ask more.'
        yield Problem("misplaced", ("offer",), message)
    if effect.slot and (not effect.offer or isinstance(effect.lead, Cast)):
        yield Problem("misplaced", ("slot",), '"slot" needs an "offer", and one that casts no spell.', on_key=True)
    if isinstance(trigger, OnOpportunity) and effect.offer != "reaction":
        yield Problem("incomplete", kind, 'on_opportunity needs "offer": "reaction".')
    yield from file.need_counters(effect.spends or (), "spends")
    # A sustain with no steps still does something: it keeps the spell going.
    if all(isinstance(step, Manual) for step in effect.do) and (effect.do or not isinstance(trigger, OnCasterAction)):
        what = "is only prose: the referee must carry it out" if effect.do else "has no steps"
        yield Problem("only-prose", ("do",), f"This effect {what}.", on_key=True)


def _steps(nested: Sequence[BaseStep], outer: Scope, at: Pointer) -> Iterator[Problem]:
    if len(nested) > 1:
        yield from (problem.under(*at) for problem in check_sequence(nested, outer))
    for index, (step, scope) in enumerate(scopes.in_turn(nested, outer)):
        yield from _part(step, scope, (*at, index))
        for branch in step.branches():
            if branch.steps:
                path = branch.path if branch.is_shared else (*at, index, *branch.path)
                yield from _steps(branch.steps, scopes.of_branch(step, scope, branch), path)


def _part(part: Part, scope: Scope, at: Pointer) -> Iterator[Problem]:
    """A part's own faults, and those of the roles, numbers and parts in its fields."""
    for problem in part.problems(scope):
        yield problem.under(*at)
    for problem in check_declared(part, scope):
        yield problem.under(*at)
    for kind, field, path, held in values(part):
        if kind == "role":
            yield from () if isinstance(part, BaseTrigger) else scope.need_role(str(held), *at, *path)
            continue
        inner = scope
        if isinstance(part, BaseStep):
            rolls = field in part.rolled
            if field == "only":
                inner = scope._replace(roles=scope.roles | {"selected"}, focus="selected")
            elif len(scope.many) > 1:
                # Each creature that a step acts on has its own numbers.
                inner = scope._replace(many=scope.many - {getattr(part, "who", "") or "target"})
        else:
            rolls = scope.rolls and (
                field in part.rolled or (isinstance(part, BaseTerm) and type(part) is not SomeDice)
            )
        if isinstance(part, BaseCondition) and (len(scope.many) > 1 or "damage" in scope.written):
            inner = scope._replace(many=frozenset(), is_test=True)
        yield from _number(held, inner if rolls == inner.rolls else inner._replace(rolls=rolls), (*at, *path))


def _number(held: Expression, scope: Scope, at: Pointer) -> Iterator[Problem]:
    if isinstance(held, Part):
        yield from _part(held, scope, at)
    elif isinstance(held, str):
        yield from short_form_problems(held, scope, *at)
