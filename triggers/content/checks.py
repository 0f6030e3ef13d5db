"""Faults in a spell or feature that has the right shape, but would misbehave."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from triggers.content import conditions, steps, triggers
from triggers.content.amounts import Amount, Sum, each
from triggers.content.conditions import AnyCondition
from triggers.content.diagnostics import Pointer, Problem
from triggers.content.errors import closest, listing
from triggers.content.model import Model
from triggers.content.patterns import always_ends, sets_itself_off
from triggers.content.spell import Effect, Entry, Feature, Spell, walk
from triggers.content.steps import AnyStep
from triggers.content.triggers import AnyTrigger, Filter
from triggers.content.words import FLAGS

_ROLE_FIELDS = ("who", "whom", "other", "of", "by", "around", "anchor", "to", "between")
_ONE_OF: dict[type[Model], tuple[str, ...]] = {
    conditions.Distance: ("over", "within"),
    conditions.Bounds: ("at_least", "at_most"),
    steps.Modify: ("add", "percent", "at_least", "set"),
    steps.ChangeRoll: ("roll", "add", "subtract", "ac"),
    steps.ReduceDamage: ("by", "half", "resist"),
}


class _Scope(NamedTuple):
    """What a step or condition can count on."""

    triggers: Sequence[AnyTrigger]
    roles: frozenset[str]
    has_target: bool
    must_say_who: bool = False
    on_cast: bool = False
    has_slot: bool = True
    in_hit: bool = False
    has_dealt: bool = False

    def about(self, *prefixes: str) -> bool:
        return any(trigger.type.startswith(prefixes) for trigger in self.triggers)

    @property
    def label(self) -> str:
        return listing((t.type for t in self.triggers), "or") or "immediate"


def check_entry(entry: Entry) -> Iterator[Problem]:
    """Every fault that shows in the file alone."""
    return _Checker(entry).check()


def flags_set(entry: Entry) -> set[str]:
    """The flags that a file can put on a creature."""
    found = {step.flag for effect in entry.effects for step in walk(effect.do) if isinstance(step, steps.Flag)}
    return found.union(getattr(entry, "flags", ()))


def flags_read(entry: Entry) -> list[tuple[Pointer, str]]:
    """The flags that a file tests for but neither it nor the engine sets, each with its place."""
    checker = _Checker(entry)
    list(checker.check())
    known = flags_set(entry).union(FLAGS) if checker.flags else ()
    return [(pointer, flag) for pointer, flag in checker.flags if flag not in known]


class _Checker:
    def __init__(self, entry: Entry) -> None:
        self.entry = entry
        self.always_on = isinstance(entry, Feature) and entry.cost is None
        self.lasts = self.always_on or entry.duration.type != "instantaneous"
        self.counters_read: set[str] = set()
        self.flags: list[tuple[Pointer, str]] = []

    def check(self) -> Iterator[Problem]:
        yield from self._header()
        for index, effect in enumerate(self.entry.effects):
            yield from self._effect(effect, ("effects", index))
        for name in (name for name in self.entry.counters if name not in self.counters_read):
            message = f'No "counter" condition reads "{name}", so running out stops nothing.'
            yield Problem("unread-counter", ("counters", name), message, on_key=True)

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
        for name, number in entry.counters.items():
            if isinstance(number, Sum):
                yield from self._number(number, _Scope((), frozenset({"owner"}), True), ("counters", name))
        if not isinstance(entry, Spell):
            if entry.when and not entry.cost:
                yield Problem("misplaced", ("when",), 'Only a feature with a "cost" takes a "when".', on_key=True)
            elif entry.when:
                yield from self._condition(entry.when, self._scope((), zone=False), ("when",))
            return
        if entry.cast_on and entry.cost != "reaction":
            yield Problem("misplaced", ("castOn",), '"castOn" needs a casting time of one reaction.', on_key=True)
        if entry.cost == "reaction" and not entry.cast_on:
            message = 'This reaction spell has no "castOn", so it can only be cast by command.'
            yield Problem("never-offered", ("castingTime", "unit"), message)
        for index, moment in enumerate(entry.cast_on):
            at: Pointer = ("castOn", index)
            trigger = moment.trigger
            if not isinstance(trigger, triggers.Reactive) or trigger.type.endswith(("_area", "_use")):
                yield Problem("never-fires", (*at, "trigger", "type"), f"No spell can be cast on {trigger.type}.")
                continue
            scope = self._scope([trigger], zone=False)
            yield from self._trigger(trigger, scope, (*at, "trigger"))
            yield from self._role(moment.target, scope, (*at, "target"))
            if moment.when:
                yield from self._condition(moment.when, scope, (*at, "when"))

    def _scope(self, answered: Sequence[AnyTrigger], zone: bool = True) -> _Scope:
        roles = {"owner", "target"}
        if answered and all(trigger.has_actor for trigger in answered):
            roles.add("actor")
        if answered and all(trigger.has_recipient for trigger in answered):
            roles.add("recipient")
        if answered and all(isinstance(trigger, triggers.Movement) for trigger in answered):
            roles.add("destination")
        if zone and self.entry.zone:
            roles.add("zone")
        return _Scope(answered, frozenset(roles), self.entry.aim != "place" or self.entry.area is not None)

    def _effect(self, effect: Effect, at: Pointer) -> Iterator[Problem]:
        trigger = effect.trigger
        kind = (*at, "trigger", "type")
        if effect.on_cast:
            scope = self._scope([moment.trigger for moment in getattr(self.entry, "cast_on", ())])
        else:
            scope = self._scope([trigger])._replace(must_say_who=getattr(trigger, "role", None) == "recipient")
        if not effect.on_cast and not self.lasts:
            message = f"{trigger.type} can never fire, because the duration is instantaneous. Give it a timed one."
            yield Problem("never-fires", kind, message)
        elif self.always_on and (effect.on_cast or isinstance(trigger, triggers.OnCasterAction)):
            yield Problem("never-fires", kind, f'{trigger.type} can never fire on a feature that has no "cost".')
        if isinstance(trigger, triggers.OnCasterAction) and trigger.sustain_cost != self.entry.sustain_cost:
            message = "This sustain cost differs from an earlier effect's, and a spell has only one."
            yield Problem("sustain-conflict", (*at, "trigger", "sustainCost"), message)
        if effect.offer and (effect.on_cast or trigger.type in ("on_caster_action", "on_use")):
            message = f'{trigger.type} is already the owner\'s choice. Use a "choose" step to ask more.'
            yield Problem("misplaced", (*at, "offer"), message)
        if effect.slot and (not effect.offer or isinstance(effect.lead, steps.Cast)):
            yield Problem(
                "misplaced", (*at, "slot"), '"slot" needs an "offer", and one that casts no spell.', on_key=True
            )
        scope = scope._replace(on_cast=effect.on_cast, has_slot=bool(self.entry.level or effect.slot))
        if trigger.type == "on_opportunity" and effect.offer != "reaction":
            yield Problem("incomplete", kind, 'on_opportunity needs "offer": "reaction".')
        yield from self._trigger(trigger, scope, (*at, "trigger"))
        if effect.when:
            yield from self._condition(effect.when, scope, (*at, "when"))
        yield from self._steps(effect.do, scope, (*at, "do"))
        # A sustain with no steps still does something: it keeps the spell going.
        if all(isinstance(step, steps.Manual) for step in effect.do) and (
            effect.do or trigger.type != "on_caster_action"
        ):
            what = "is only prose: the referee must carry it out" if effect.do else "has no steps"
            yield Problem("only-prose", (*at, "do"), f"This effect {what}.", on_key=True)
        if sets_itself_off(effect):
            message = f'This effect\'s own steps can set off {trigger.type} again. Limit it with "frequency" or "when".'
            yield Problem("self-trigger", kind, message)

    def _trigger(self, trigger: AnyTrigger, scope: _Scope, at: Pointer) -> Iterator[Problem]:
        if trigger.type.endswith("_area"):
            yield from self._role("zone", scope, (*at, "type"))
        if isinstance(trigger, triggers.OnSave) and trigger.outcome and trigger.timing == "before":
            yield Problem("never-fires", (*at, "outcome"), 'A save has no outcome yet. Add "timing": "after".')
        if isinstance(of := getattr(trigger, "of", None), Filter):
            if of.inside:
                yield from self._role("zone", scope, (*at, "of", "in"))
            if (of.leaves or of.enters) and trigger.type != "on_target_move":
                key = "leaves" if of.leaves else "enters"
                yield Problem("misplaced", (*at, "of", key), f'"{key}" needs on_target_move.', on_key=True)

    def _steps(self, nested: Sequence[AnyStep], scope: _Scope, at: Pointer) -> Iterator[Problem]:
        for index, step in enumerate(nested):
            if index and always_ends(nested[index - 1]):
                yield Problem("unreachable-step", (*at, index), "This step never runs: the spell has ended by now.")
            yield from self._step(step, scope, (*at, index))
            if any("damage" in inner.does() for inner in walk([step])):
                scope = scope._replace(has_dealt=True)

    def _step(self, step: AnyStep, scope: _Scope, at: Pointer) -> Iterator[Problem]:
        yield from self._common(step, scope, at)
        if step.moments and not any(trigger.moment in step.moments for trigger in scope.triggers):
            fits = [moment.removesuffix(":before").removesuffix(":after") for moment in step.moments]
            late = scope.about(*fits)
            cause = (
                'the act is over by then. Add "timing": "before"'
                if late
                else f"it needs {listing(dict.fromkeys(fits), 'or')}"
            )
            yield Problem("misplaced", (*at, "type"), f'"{step.type}" cannot work on {scope.label}: {cause}.')
        if isinstance(step, steps.OnCreature) and step.who is None:
            if scope.must_say_who:
                message = f'Say "who" this {step.type} acts on, such as "actor": on this trigger it is not obvious.'
                yield Problem("missing-who", at, message)
            elif not scope.has_target:
                yield Problem("missing-who", at, 'A spell with only a zone has no target. Say "who", such as "zone".')
            elif (
                any(isinstance(getattr(trigger, "of", None), Filter) for trigger in scope.triggers)
                and not scope.on_cast
            ):
                message = (
                    f'This {step.type} acts on the target, not on the creature that the filter matched. Say "who".'
                )
                yield Problem("unclear-who", at, message)
            elif "harm" in step.does() and scope.about("on_attack", "on_target_attack") and self.entry.targets_owner:
                message = f'This {step.type} acts on the owner, who is the target here. Say "who", such as "recipient".'
                yield Problem("harms-owner", at, message)
        if isinstance(step, Amount) and (step.per_slot or step.at_slot) and not scope.has_slot:
            key = "perSlot" if step.per_slot else "atSlot"
            yield Problem(
                "never-scales", (*at, key), 'No slot is spent on this, so it never grows. See "atLevel".', on_key=True
            )
        if isinstance(step, steps.Lasting):
            yield from self._until(step, scope, at)
        if isinstance(step, steps.MoveZone):
            yield from self._role("zone", scope, (*at, "type"))
        if isinstance(step, steps.If):
            yield from self._condition(step.when, scope, (*at, "when"))
        if isinstance(step, steps.Choose):
            ids = [option.id for option in step.options]
            for index in (i for i, name in enumerate(ids) if name in ids[:i]):
                yield Problem("duplicate-id", (*at, "options", index, "id"), f'"{ids[index]}" is already an option.')
        same = "same" in (getattr(step, "damage_type", None), *(getattr(step, "damage_types", None) or ()))
        if same and not (scope.in_hit or scope.about("on_attack_hit", "on_damage") or self._cast_on("on_damage")):
            yield Problem("misplaced", (*at, "damageType"), 'There is no hit or damage here for "same" to mean.')
        for path, _, inner in step.branches():
            inner_scope = scope
            if isinstance(step, steps.Select | steps.MoveZone):
                inner_scope = scope._replace(roles=scope.roles | {"selected"})
            elif isinstance(step, steps.Attack):
                inner_scope = scope._replace(in_hit=True, has_dealt=True)
            if getattr(step, "who", None) == "zone":
                inner_scope = inner_scope._replace(has_target=True)
            yield from self._steps(inner, inner_scope, (*at, *path))

    def _until(self, step: steps.Lasting, scope: _Scope, at: Pointer) -> Iterator[Problem]:
        is_condition = isinstance(step, steps.AddCondition)
        if isinstance(step.until, steps.TurnEdge):
            yield from self._role(step.until.of, scope, (*at, "until", "of"))
        elif step.until == "zone_exit":
            yield from self._role("zone", scope, (*at, "until"))
        elif step.until == "removed" and not is_condition:
            yield Problem("misplaced", (*at, "until"), 'Only a condition can last until "removed".')
        elif step.until is None and not self.lasts and not is_condition:
            yield Problem("ends-at-once", at, 'This ends as soon as it starts. Add "until", or a timed duration.')

    def _condition(self, condition: AnyCondition, scope: _Scope, at: Pointer) -> Iterator[Problem]:
        yield from self._common(condition, scope, at)
        if isinstance(condition, conditions.InZone):
            yield from self._role("zone", scope, (*at, "type"))
        elif isinstance(condition, conditions.Counter):
            self.counters_read.add(condition.counter)
        elif isinstance(condition, conditions.HasFlag):
            self.flags.append(((*at, "flag"), condition.flag))
        elif isinstance(condition, conditions.Chose):
            asked = (step for effect in self.entry.effects for step in walk(effect.do))
            options = [option.id for step in asked if isinstance(step, steps.Choose) for option in step.options]
            yield from _known(condition.option, options, "option", (*at, "option"))
        elif isinstance(condition, conditions.AttackIs) and not scope.about(
            "on_target_attack", "on_attack", "on_damage"
        ):
            yield Problem("misplaced", (*at, "type"), f"There is no attack to test on {scope.label}.")
        for path, part in condition.parts():
            yield from self._condition(part, scope, (*at, *path))

    def _common(self, word: AnyStep | AnyCondition, scope: _Scope, at: Pointer) -> Iterator[Problem]:
        """The checks that go by a field's name or type, whichever word it is on."""
        fields = type(word).model_fields
        for name, value in word.__dict__.items():
            if value is None or name not in fields:
                continue
            key = fields[name].alias or name
            if name == "between":
                for index, role in enumerate(value):
                    yield from self._role(role, scope, (*at, key, index))
            elif name in _ROLE_FIELDS and isinstance(value, str):
                yield from self._role(value, scope, (*at, key))
            elif name == "counter":
                yield from _known(value, self.entry.counters, "counter", (*at, key))
            elif name == "plus":
                yield from self._quantity(value, scope, (*at, key))
            elif isinstance(value, Sum | Amount):
                yield from self._number(value, scope, (*at, key))
        needed = _one_of(type(word))
        if needed and all(word.__dict__[name] is None or word.__dict__[name] is False for name in needed):
            keys = listing((f'"{fields[name].alias}"' for name in needed), "or")
            yield Problem("incomplete", at, f'"{word.type}" needs {keys}.')

    def _number(self, number: Sum | Amount, scope: _Scope, at: Pointer) -> Iterator[Problem]:
        yield from self._quantity(number.plus, scope, (*at, "plus"))
        if isinstance(number, Sum):
            yield from self._role(number.of, scope, (*at, "of"))

    def _quantity(self, plus: str | Sequence[str] | None, scope: _Scope, at: Pointer) -> Iterator[Problem]:
        if "spell_level" in each(plus) and not scope.about("on_target_cast"):
            yield Problem("misplaced", at, f"There is no other spell on {scope.label}.")
        if {"damage", "half_damage"}.intersection(each(plus)) and not (scope.has_dealt or scope.about("on_damage")):
            yield Problem("misplaced", at, "No damage has been dealt or is being answered here.")

    def _role(self, role: str, scope: _Scope, at: Pointer) -> Iterator[Problem]:
        if role in scope.roles:
            return
        if role == "zone":
            yield Problem("unknown-reference", at, 'This needs a "zone", and there is none here.')
        elif role == "selected":
            yield Problem("no-such-role", at, 'No one is "selected" outside a "select" step or "onBump".')
        else:
            known = listing(sorted(scope.roles - {"destination"}))
            yield Problem("no-such-role", at, f'There is no "{role}" on {scope.label}, only {known}.')

    def _cast_on(self, prefix: str) -> bool:
        return any(moment.trigger.type.startswith(prefix) for moment in getattr(self.entry, "cast_on", ()))


@cache
def _one_of(word: type[Model]) -> tuple[str, ...]:
    """The keys of which a word needs at least one."""
    return next((names for kind, names in _ONE_OF.items() if issubclass(word, kind)), ())


def _known(name: str, known: Collection[str], noun: str, at: Pointer) -> Iterator[Problem]:
    if name not in known:
        yield Problem("unknown-reference", at, f'This file has no {noun} "{name}".', closest(name, known))
