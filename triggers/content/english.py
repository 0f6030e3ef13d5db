"""What a file will do, in plain English, made from its effects and never from its description."""

from collections.abc import Iterator, Sequence

from triggers.content.amounts import number_phrase
from triggers.content.errors import printable
from triggers.content.spell import Area, Effect, Entry, Feature, Spell, Timed, Zone
from triggers.content.steps.base import BaseStep, OnCreature
from triggers.content.triggers.base import BaseTrigger, Reactive
from triggers.content.words import Names
from triggers.wording import counted, spoken, with_article


def describe(entry: Entry) -> str:
    """Several lines that say what a spell or feature does."""
    lines = [f"{entry.name} ({entry.id})", _summary(entry), ""]
    if isinstance(entry, Feature) and entry.when:
        lines.append(f"It can be used only if {entry.when.phrase(_names(entry, None))}.")
    for moment in getattr(entry, "cast_on", ()):
        names = _names(entry, moment.trigger) | {"target": "the caster"}
        test = f", if {moment.when.phrase(names)}" if moment.when else ""
        lines.append(f"Offered as a reaction {moment.trigger.phrase(names)}{test}.")
    for effect in entry.effects:
        reacts_to = entry.cast_on[0].trigger if effect.on_cast and isinstance(entry, Spell) and entry.cast_on else None
        names = _names(entry, reacts_to or effect.trigger)
        head = effect.trigger.phrase(names)
        if isinstance(effect.trigger, Reactive) and effect.trigger.of == "target":
            names["target"] = names["target"].replace("each ", "that ")
        if effect.when:
            head += f", if {effect.when.phrase(names)}"
        if effect.offer:
            head += f", {names['owner']} may choose this{' as a reaction' if effect.offer == 'reaction' else ''}"
        if effect.slot:
            head += f", for a slot of level {effect.slot} or higher"
        lines += [f"{head[0].upper()}{head[1:]}:", *(list(_steps(effect.do, names, "  ")) or ["  - nothing more"])]
    if entry.omitted:
        lines += ["", "Not carried out:", *(f"  - {text}" for text in entry.omitted)]
    return "\n".join(map(printable, lines))


def effect_summary(entry: Entry, effect: Effect, names: Names) -> str:
    """An effect's steps on one line, with the creatures in `names` called by name."""
    known = _names(entry, effect.trigger) | dict(names)
    if getattr(effect.trigger, "of", None) == "target":
        known["target"] = known[effect.trigger.listens_as]
    lines = (line.strip().removeprefix("- ") for line in _steps(effect.do, known, ""))
    return "; ".join(lines).replace(":; ", ": ")


def _names(entry: Entry, trigger: BaseTrigger | None) -> dict[str, str]:
    owner = "the caster" if isinstance(entry, Spell) else "the owner"
    many = entry.area or entry.targets.count > 1 or entry.targets.per_slot
    names = {
        "owner": owner,
        "target": "each target" if many else "the target",
        "actor": (trigger and trigger.actor) or "that creature",
        "recipient": (trigger and trigger.recipient) or "the defender",
        "selected": "the selected creature",
        "zone": "each creature in the zone",
        "destination": "the step's end",
        "source": f"the {entry.kind}",
        "cancelled": trigger.cancelled if trigger else "",
    }
    if entry.targets_owner:
        names["target"] = owner
    return names


def _steps(nested: Sequence[BaseStep], names: Names, indent: str) -> Iterator[str]:
    for step in nested:
        yield f"{indent}- {step.phrase(names)}"
        within = dict(names)
        if isinstance(step, OnCreature):
            within["target"] = "that creature" if step.who == "zone" else names["target"].replace("each ", "that ")
        for _, label, inner in step.branches():
            if inner and label == "then":
                yield from _steps(inner, within, indent + "  ")
            elif inner:
                yield f"{indent}  {label}:"
                yield from _steps(inner, within, indent + "    ")


def _summary(entry: Entry) -> str:
    if isinstance(entry, Spell):
        time = entry.casting_time
        cost = spoken(time.unit) if time.unit == entry.cost else counted(time.value, time.unit)
        parts = [f"Level {entry.level} spell" if entry.level else "Cantrip", cost]
    else:
        parts = ["Feature of every creature" if entry.universal else "Feature", spoken(entry.cost or "always on")]
        parts += [f'flags its owner "{flag}"' for flag in entry.flags]
    if isinstance(entry, Spell) or entry.cost:
        duration = entry.duration
        parts.append(f"{entry.range.feet} feet" if entry.range.type == "ranged" else entry.range.type)
        parts.append(_timed(duration) if isinstance(duration, Timed) else duration.type)
        parts += ["concentration"] if duration.concentration else []
    parts += _aim(entry)
    parts += [
        f'"{name}" starts at {number_phrase(count, _names(entry, None))}' for name, count in entry.counters.items()
    ]
    if entry.stacking == "strongest":
        parts.append("a creature bears only the strongest")
    if entry.edition:
        parts.append(f"edition: {entry.edition}")
    return "; ".join(parts) + "."


def _timed(duration: Timed) -> str:
    text = counted(duration.value, duration.unit)
    if (duration.ends_at, duration.counted_on) == ("turn_start", "owner"):
        return text
    whose = "the target" if duration.counted_on == "target" else "its owner"
    if duration.rounds == 1:
        return f"until the {duration.ends_at[5:]} of {whose}'s next turn"
    return f"{text}, to the {duration.ends_at[5:]} of {whose}'s turn"


def _aim(entry: Entry) -> Iterator[str]:
    targets = entry.targets
    if targets.count > 1 or targets.per_slot or targets.at_level:
        text = (
            f"{counted(targets.count, 'shot')} to share out"
            if targets.split
            else f"up to {counted(targets.count, 'target')}"
        )
        text += f", {targets.per_slot} more for each higher slot" if targets.per_slot else ""
        yield text + "".join(f", {count} from level {level}" for level, count in (targets.at_level or {}).items())
    if targets.sight:
        yield "needs sight"
    if entry.area:
        yield f"targets everyone in {_shape(entry.area)}"
    if entry.zone:
        yield f"leaves a zone, {_shape(entry.zone)}"


def _shape(area: Area) -> str:
    text = with_article(f"{area.shape} of {area.size} feet")
    notes = (
        []
        if area.affects == "anyone"
        else [{"other": "others", "enemy": "enemies", "ally": "allies"}[area.affects] + " only"]
    )
    if isinstance(area, Zone):
        traits = (
            (area.follows, "follows its owner"),
            (area.difficult, "difficult terrain"),
            (area.halves_speed, "halves speed"),
        )
        notes += [note for present, note in traits if present]
    return f"{text} ({', '.join(notes)})" if notes else text
