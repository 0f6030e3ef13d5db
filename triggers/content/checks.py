"""Faults in a spell or feature that has the right shape, but would misbehave.

Each word says what is wrong with itself in a `Scope`. This works out the scopes, and checks the file as a whole.
"""

from collections.abc import Iterator, Sequence

from triggers.content.amounts import BaseTerm, CounterValue, Expression, SomeDice, short_form_problems
from triggers.content.conditions.casting import Counter
from triggers.content.conditions.creatures import HasFlag
from triggers.content.diagnostics import Pointer, Problem
from triggers.content.model import Part, Word
from triggers.content.parts import values
from triggers.content.patterns import sets_itself_off
from triggers.content.scope import Scope
from triggers.content.spell import Effect, Entry, Feature, Spell
from triggers.content.steps.base import BaseStep, walk
from triggers.content.steps.branching import Choose
from triggers.content.steps.casting import Cast, Manual
from triggers.content.steps.lasting import Flag
from triggers.content.triggers.base import BaseTrigger, Filter, Reactive
from triggers.content.triggers.casting import OnCasterAction
from triggers.content.triggers.movement import OnOpportunity
from triggers.content.words import FLAGS
from triggers.wording import listing


def check_entry(entry: Entry) -> Iterator[Problem]:
    """Every fault that shows in the file alone."""
    return _Checker(entry).check()


def flags_set(entry: Entry) -> set[str]:
    """The flags that a file can put on a creature."""
    return {step.flag for step in entry.steps if isinstance(step, Flag)}.union(getattr(entry, "flags", ()))


def flags_read(entry: Entry) -> list[tuple[Pointer, str]]:
    """The flags that a file tests for but neither it nor the engine sets, each with its place."""
    known = flags_set(entry).union(FLAGS)
    tests = ((at, part) for at, part in entry.parts() if isinstance(part, HasFlag))
    return [((*at, "flag"), part.flag) for at, part in tests if part.flag not in known]


class _Checker:
    def __init__(self, entry: Entry) -> None:
        self.entry = entry
        self.always_on = isinstance(entry, Feature) and entry.cost is None
        self.file = Scope(
            counters=entry.counters,
            options=[option.id for step in entry.steps if isinstance(step, Choose) for option in step.options],
            lasts=self.always_on or entry.duration.type != "instantaneous",
            targets_owner=entry.targets_owner,
            has_kept_type=any("damage" in moment.trigger.answers for moment in getattr(entry, "cast_on", ())),
            has_target=entry.aim != "place" or entry.area is not None,
        )

    def check(self) -> Iterator[Problem]:
        yield from self._header()
        yield from self._counters()
        if isinstance(self.entry, Spell):
            yield from self._cast_on(self.entry)
        for index, effect in enumerate(self.entry.effects):
            yield from self._effect(effect, ("effects", index))

    def _header(self) -> Iterator[Problem]:
        entry = self.entry
        if not entry.effects:
            yield Problem("only-prose", ("effects",), "There are no effects, so it does nothing.")
        if self.always_on and (entry.area or entry.zone or entry.duration.type != "instantaneous"):
            key = "area" if entry.area else "zone" if entry.zone else "duration"
            message = f'A feature with no "cost" is always on, and takes no "{key}". (A spell needs a "level".)'
            yield Problem("misplaced", (key,), message, on_key=True)
        if entry.zone and entry.zone.follows and entry.zone.shape != "radius":
            yield Problem("misplaced", ("zone", "follows"), "Only a radius can follow its owner.")
        if isinstance(entry, Feature) and entry.when and not entry.cost:
            yield Problem("misplaced", ("when",), 'Only a feature with a "cost" takes a "when".', on_key=True)
        elif isinstance(entry, Feature) and entry.when:
            yield from _part(entry.when, self._scope((), zone=False), ("when",))

    def _counters(self) -> Iterator[Problem]:
        counters = self.entry.counters
        read = {p.counter for _, p in self.entry.parts() if isinstance(p, Counter | CounterValue)} if counters else ()
        for name, start in counters.items():
            yield from _number(start, Scope(label="the start"), ("counters", name))
            if name not in read:
                message = f'No "counter" condition or term reads "{name}", so running out stops nothing.'
                yield Problem("unread-counter", ("counters", name), message, on_key=True)

    def _cast_on(self, spell: Spell) -> Iterator[Problem]:
        if spell.cast_on and spell.cost != "reaction":
            yield Problem("misplaced", ("castOn",), '"castOn" needs a casting time of one reaction.', on_key=True)
        if spell.cost == "reaction" and not spell.cast_on:
            message = 'This reaction spell has no "castOn", so it can only be cast by command.'
            yield Problem("never-offered", ("castingTime", "unit"), message)
        for index, moment in enumerate(spell.cast_on):
            at: Pointer = ("castOn", index)
            trigger = moment.trigger
            if not isinstance(trigger, Reactive) or trigger.is_own or trigger.is_chosen:
                yield Problem("never-fires", (*at, "trigger", "type"), f"No spell can be cast on {trigger.type}.")
                continue
            scope = self._scope([trigger], zone=False)
            yield from _part(trigger, scope, (*at, "trigger"))
            yield from scope.need_role(moment.target, *at, "target")
            if moment.when:
                yield from _part(moment.when, scope, (*at, "when"))

    def _scope(self, answered: Sequence[BaseTrigger], zone: bool = True) -> Scope:
        """What holds in an effect that answers any one of some triggers."""
        roles = {"owner", "target", *(["zone"] if zone and self.entry.zone else [])}
        if not answered:
            return self.file._replace(roles=frozenset(roles))
        roles.update(role for role in ("actor", "recipient") if all(getattr(t, role) for t in answered))
        if all("move" in trigger.answers for trigger in answered):
            roles.add("destination")
        return self.file._replace(
            label=listing((trigger.type for trigger in answered), "or"),
            roles=frozenset(roles),
            answers=frozenset(act for trigger in answered for act in trigger.answers),
            allows=frozenset(
                change for t in answered for change in (t.allows if t.stage == "before" else t.allows_after)
            ),
            allowed_earlier=frozenset(change for t in answered for change in t.allows),
        )

    def _effect(self, effect: Effect, at: Pointer) -> Iterator[Problem]:
        trigger = effect.trigger
        if effect.on_cast:
            scope = self._scope([moment.trigger for moment in getattr(self.entry, "cast_on", ())])
        else:
            scope = self._scope([trigger])._replace(
                must_say_who=getattr(trigger, "role", None) == "recipient",
                under_filter=isinstance(getattr(trigger, "of", None), Filter),
                has_ended=trigger.is_last,
                lasts=self.file.lasts and not trigger.is_last,
            )
        scope = scope._replace(has_slot=bool(self.entry.level or effect.slot))
        yield from (problem.under(*at) for problem in self._placing(effect))
        yield from _part(trigger, scope, (*at, "trigger"))
        if effect.when:
            yield from _part(effect.when, scope, (*at, "when"))
        yield from _steps(effect.do, scope, (*at, "do"))

    def _placing(self, effect: Effect) -> Iterator[Problem]:
        """The faults of an effect as a whole."""
        trigger, kind = effect.trigger, ("trigger", "type")
        if not effect.on_cast and not self.file.lasts:
            message = f"{trigger.type} can never fire, because the duration is instantaneous. Give it a timed one."
            yield Problem("never-fires", kind, message)
        elif self.always_on and trigger.needs_use:
            yield Problem("never-fires", kind, f'{trigger.type} can never fire on a feature that has no "cost".')
        if isinstance(trigger, OnCasterAction) and trigger.sustain_cost != self.entry.sustain_cost:
            message = "This sustain cost differs from an earlier effect's, and a spell has only one."
            yield Problem("sustain-conflict", ("trigger", "sustainCost"), message)
        if effect.offer and trigger.is_chosen:
            message = f'{trigger.type} is already the owner\'s choice. Use a "choose" step to ask more.'
            yield Problem("misplaced", ("offer",), message)
        if effect.slot and (not effect.offer or isinstance(effect.lead, Cast)):
            yield Problem("misplaced", ("slot",), '"slot" needs an "offer", and one that casts no spell.', on_key=True)
        if isinstance(trigger, OnOpportunity) and effect.offer != "reaction":
            yield Problem("incomplete", kind, 'on_opportunity needs "offer": "reaction".')
        # A sustain with no steps still does something: it keeps the spell going.
        if all(isinstance(step, Manual) for step in effect.do) and (
            effect.do or not isinstance(trigger, OnCasterAction)
        ):
            what = "is only prose: the referee must carry it out" if effect.do else "has no steps"
            yield Problem("only-prose", ("do",), f"This effect {what}.", on_key=True)
        if sets_itself_off(effect):
            message = f'This effect\'s own steps can set off {trigger.type} again. Limit it with "frequency" or "when".'
            yield Problem("self-trigger", kind, message)


def _steps(nested: Sequence[BaseStep], scope: Scope, at: Pointer) -> Iterator[Problem]:
    for index, step in enumerate(nested):
        if index and nested[index - 1].always_ends():
            yield Problem("unreachable-step", (*at, index), "This step never runs: the spell has ended by now.")
        yield from _part(step, scope, (*at, index))
        for path, _, inner in step.branches():
            yield from _steps(inner, step.inside(scope), (*at, index, *path)) if inner else ()
        if not scope.has_dealt and any("damage" in inner.does() for inner in walk([step])):
            scope = scope._replace(has_dealt=True)


def _part(part: Part, scope: Scope, at: Pointer) -> Iterator[Problem]:
    """A part's own faults, and those of the roles, numbers and parts in its fields."""
    for problem in part.problems(scope):
        yield problem.under(*at)
    if part.one_of and all(part.__dict__[name] is None or part.__dict__[name] is False for name in part.one_of):
        assert isinstance(part, Word)
        keys = listing((f'"{type(part).model_fields[name].alias}"' for name in part.one_of), "or")
        yield Problem("incomplete", at, f'"{part.type}" needs {keys}.')
    for kind, field, path, held in values(part):
        if kind == "role":
            yield from scope.need_role(str(held), *at, *path)
            continue
        if isinstance(part, BaseStep):
            rolls = field in part.rolled
        else:
            rolls = scope.rolls and (
                field in part.rolled or (isinstance(part, BaseTerm) and type(part) is not SomeDice)
            )
        yield from _number(held, scope if rolls == scope.rolls else scope._replace(rolls=rolls), (*at, *path))


def _number(held: Expression, scope: Scope, at: Pointer) -> Iterator[Problem]:
    if isinstance(held, Part):
        yield from _part(held, scope, at)
    elif isinstance(held, str):
        yield from short_form_problems(held, scope, *at)
