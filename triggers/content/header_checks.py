"""Faults in the keys at the top of a spell or feature: what it costs, where it goes and how long it lasts."""

from collections.abc import Iterator

from triggers.content import parameters
from triggers.content.amounts import CounterValue
from triggers.content.areas import Area, Zone
from triggers.content.conditions.casting import Counter
from triggers.content.diagnostics import Problem
from triggers.content.effect import Targets
from triggers.content.extents import Timed
from triggers.content.scope import Scope, no_effect
from triggers.content.scopes import is_always_on
from triggers.content.spell import Entry, Feature, Spell
from triggers.content.steps.branching import Run
from triggers.content.steps.casting import Spend
from triggers.content.steps.health import Heal

_NEED_TIME = [name for name in Zone.model_fields if name not in (*Area.model_fields, "follows", "vacant", "picks_side")]
"""The keys of a zone that mean nothing unless it lasts."""


def check_header(entry: Entry, file: Scope) -> Iterator[Problem]:
    """Every such fault."""
    zone = entry.zone
    if not (entry.effects or getattr(entry, "flags", None) or (zone and zone.is_screen)):
        yield Problem("only-prose", ("effects",), "There are no effects, so it does nothing.")
    yield from _spell(entry) if isinstance(entry, Spell) else _feature(entry, file)
    if entry.says("targets"):
        yield from (problem.under("targets") for problem in _targets(entry))
    if entry.area or entry.zone:
        yield from _shapes(entry, file)
    yield from _lasting(entry, file)
    if entry.counters or entry.pools:
        yield from _counters(entry)
    if entry.rest and not (entry.pools or (isinstance(entry, Feature) and entry.own_counters)):
        yield no_effect("rest", 'it has no "pools", nor a feature\'s "counters" or "uses", to fill')
    for name in (entry.routines or {}).keys() - {step.routine for step in entry.steps if isinstance(step, Run)}:
        yield no_effect(name, 'no effect has a "run" step for it').under("routines")


def _spell(spell: Spell) -> Iterator[Problem]:
    if spell.cast_on and spell.cost == "action":
        yield Problem(
            "misplaced", ("castOn",), '"castOn" needs a casting time of a reaction or a bonus action.', on_key=True
        )
    if spell.cost == "reaction" and not spell.cast_on:
        message = 'This reaction spell has no "castOn", so it can only be cast by command.'
        yield Problem("never-offered", ("castingTime", "unit"), message)
    if spell.casting_time.value > 1 and spell.casting_time.unit == spell.cost:
        yield no_effect("value", "a spell costs one action of a kind, or takes minutes or hours").under("castingTime")
    for index, moment in enumerate(spell.cast_on):
        if spell.aim == "self" and moment.target != "actor":
            yield no_effect("target", 'the range is "self"').under("castOn", index)


def _feature(feature: Feature, file: Scope) -> Iterator[Problem]:
    if feature.cost is None:
        if feature.area or feature.zone or feature.duration.type != "instantaneous":
            key = "area" if feature.area else "zone" if feature.zone else "duration"
            message = f'A feature with no "cost" is always on, and takes no "{key}". (A spell needs a "level".)'
            yield Problem("misplaced", (key,), message, on_key=True)
        for key in (key for key in ("when", "spends", "uses", "recharge") if getattr(feature, key)):
            yield Problem("misplaced", (key,), f'Only a feature with a "cost" takes a "{key}".', on_key=True)
        if feature.range.type != "self" and not _names_a_creature(feature):
            yield no_effect("range", 'it is always on, and aimed at no one. Give a trigger "of": {"within": ...}')
    if feature.legendary_cost and feature.cost != "legendary":
        yield no_effect("legendaryCost", 'its "cost" is not "legendary"')
    if feature.own_counters is not feature.counters and "uses" in feature.counters:
        yield Problem(
            "duplicate-id", ("counters", "uses"), '"uses" or "recharge" already makes this counter.', on_key=True
        )
    yield from file.need_counters(feature.spends or (), "spends")
    if feature.parameters:
        used = {name for _, name in parameters.places(feature.to_json())}
        for name in (name for name in feature.parameters if name not in used):
            yield no_effect(name, f'"${name}" stands nowhere in the file').under("parameters")


def _names_a_creature(entry: Entry) -> bool:
    return any(effect.names_a_creature for effect in entry.effects)


def _targets(entry: Entry) -> Iterator[Problem]:
    targets, fields = entry.targets, Targets.model_fields
    given = {name: str(field.alias) for name, field in fields.items() if getattr(targets, name) != field.default}
    if entry.aim != "creatures" or is_always_on(entry):
        heeded = {"others", "states", "only"} if entry.area else set()
        heeded |= {"others", "sight"} if entry.range.type != "self" and _names_a_creature(entry) else set()
        for name in (name for name in given if name not in heeded):
            why = "no creature is named with it" if entry.aim != "place" else "it is aimed at a place"
            if name == "sight" and entry.aim == "place":
                why += '. Give the area "sight" for that place, or the effect a "when" that "sees" each target'
            yield no_effect(given[name], why)
    elif targets.per_slot and entry.level in (0, 9):
        yield Problem("never-scales", ("perSlot",), "No higher slot can be spent on this.", on_key=True)
    elif not entry.has_many_targets:
        for name in given.keys() & {"split", "within", "chain"}:
            yield no_effect(name, "there is only one target")
    if targets.within_if and targets.within is None:
        yield no_effect("withinIf", 'it needs "within"')


def _shapes(entry: Entry, file: Scope) -> Iterator[Problem]:
    zone = entry.zone
    if zone and zone.follows and zone.shape != "radius":
        yield Problem("misplaced", ("zone", "follows"), "Only a radius can follow its owner.")
    for key, shape in (("area", entry.area), ("zone", zone)):
        if shape is None:
            continue
        if shape.shape == "wall" and entry.range.type == "self":
            yield Problem("misplaced", (key, "shape"), 'A wall needs a range. One from the caster is a "line".')
        elif shape.shape in ("cone", "line") and entry.range.type == "ranged" and shape is (entry.area or zone):
            cure = 'Give it the range "self"'
            cure += ', or for one at a distance, the shape "wall"' if shape.shape == "line" else ""
            yield Problem("no-effect", ("range",), f"A {shape.shape} starts at the caster, whatever the range. {cure}.")
        if shape.ring is not None and shape.shape != "wall":
            yield no_effect("ring", "only a wall can be one").under(key)
        if shape.width and (key == "zone" or shape.shape != "line"):
            yield no_effect("width", "only an area that is a line has one").under(key)
        if shape.per_slot and entry.level in (0, 9):
            yield Problem("never-scales", (key, "perSlot"), "No higher slot can be spent on this.", on_key=True)
        if shape.count and (key == "zone" or entry.kind != "spell" or entry.starts_at_owner(shape)):
            yield no_effect("count", "only a spell's area that lies at the place named can lie at several").under(key)
        if shape.joined and not shape.count:
            yield no_effect("joined", 'it needs a "count"').under(key)
        is_placed = not (entry.starts_at_owner(shape) or getattr(shape, "follows", None))
        if shape.spreads and not (is_placed and shape.shape == "radius"):
            yield no_effect("spreads", "only a radius at the place named does").under(key)
        if getattr(shape, "vacant", None) and (not is_placed or shape.shape == "wall"):
            yield no_effect("vacant", "it lies at no one place that is named").under(key)
        if shape.sight and (entry.starts_at_owner(shape) or entry.aim != "place"):
            yield no_effect("sight", "it lies at no place that the caster names").under(key)
    for name in () if file.lasts else _NEED_TIME:
        if getattr(zone, name, False):
            key = str(Zone.model_fields[name].alias)
            yield no_effect(key, "the zone is gone at once. Give the spell a timed duration").under("zone")
    if zone and zone.picks_side and not (zone.solid and zone.shape in ("wall", "ring")):
        yield no_effect("picksSide", "only a solid wall or ring puts creatures to one side").under("zone")
    if zone and zone.solid and zone.follows:
        yield Problem("misplaced", ("zone", "solid"), "A solid zone stays where it is, and cannot follow its owner.")


def _lasting(entry: Entry, file: Scope) -> Iterator[Problem]:
    duration = entry.duration
    if entry.stacking == "strongest" and not file.file.has_duration:
        yield no_effect("stacking", "it is about castings that last, and this has no duration")
    if getattr(duration, "at_slot", None) and entry.level in (0, 9):
        yield Problem("never-scales", ("duration", "atSlot"), "No higher slot can be spent on this.", on_key=True)
    if getattr(entry.range, "at_level", None) and entry.aim != "creatures":
        yield no_effect("atLevel", "no creature is named with it").under("range")
    if not isinstance(duration, Timed) or duration.counted_on == "owner":
        return
    if not file.has_target or entry.targets_owner:
        yield no_effect("countedOn", "it has no target other than its owner").under("duration")
    elif duration.counted_on == "target" and entry.has_many_targets:
        message = 'It ends for all its targets by the first one\'s turns. For each by its own, write "each_target".'
        yield Problem("first-target-only", ("duration", "countedOn"), message)


def _counters(entry: Entry) -> Iterator[Problem]:
    read = {part.counter for _, part in entry.parts() if isinstance(part, Counter | CounterValue)}
    gated = {name for holder in (entry, *entry.effects) for name in getattr(holder, "spends", None) or ()}
    gated |= {step.counter for step in entry.steps if isinstance(step, Heal) and step.counter}
    for name in entry.counters:
        if name in (entry.pools or ()):
            yield Problem("duplicate-id", ("pools", name), f'"{name}" is already a counter.', on_key=True)
        elif name not in read | gated:
            message = f'No "counter" condition or term reads "{name}", so running out stops nothing.'
            yield Problem("unread-counter", ("counters", name), message, on_key=True)
        elif isinstance(entry, Spell) and entry.duration.type == "instantaneous" and _is_a_limit(entry, name):
            yield no_effect(name, 'a spell\'s counters start afresh with each casting. Use "pools"').under("counters")


def _is_a_limit(spell: Spell, name: str) -> bool:
    """Whether a counter is spent by the spell's only effect, and read by nothing but that effect's own gate."""
    is_spent = any(isinstance(step, Spend) and step.counter == name for step in spell.steps)
    reads = [at for at, part in spell.parts() if isinstance(part, Counter | CounterValue) and part.counter == name]
    if any(isinstance(step, Heal) and step.counter == name for step in spell.steps):
        return False
    return len(spell.effects) == 1 and (is_spent or not reads) and all(at[2:3] == ("when",) for at in reads)
