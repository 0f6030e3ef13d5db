"""What a file will do, in plain English, made from its effects and never from its description."""

import re
from collections.abc import Iterator, Mapping, Sequence

from triggers.content import scopes
from triggers.content.amounts import number_phrase, rising
from triggers.content.areas import Area, Zone
from triggers.content.effect import Effect
from triggers.content.errors import printable
from triggers.content.extents import Timed
from triggers.content.parts import mentions
from triggers.content.scope import Scope
from triggers.content.spell import Entry, Feature, Spell
from triggers.content.steps.base import BaseStep, OnCreature
from triggers.content.steps.branching import Run
from triggers.content.triggers.base import BaseTrigger, Reactive
from triggers.content.words import Names
from triggers.wording import counted, listing, spoken, with_article


def describe_entry(entry: Entry) -> str:
    """Several lines that say what a spell or feature does."""
    lines = [f"{entry.name} ({entry.id})", _summary(entry), ""]
    file = scopes.of_file(entry)
    if isinstance(entry, Feature) and entry.when:
        lines.append(f"It can be used only if {entry.when.phrase(_names(entry, None))}.")
    if entry.targets.only:
        lines.append(
            f"It affects a creature only if {entry.targets.only.phrase(_names(entry, None) | {'target': 'it'})}."
        )
    for moment in getattr(entry, "cast_on", ()):
        names = _names(entry, moment.trigger) | {"target": "the caster"}
        test = f", if {moment.when.phrase(names)}" if moment.when else ""
        lines.append(f"Offered as {with_article(str(entry.cost))} {moment.trigger.phrase(names)}{test}.")
    for effect in entry.effects:
        reacts_to = entry.cast_on[0].trigger if effect.on_cast and isinstance(entry, Spell) and entry.cast_on else None
        names = _names(entry, reacts_to or effect.trigger)
        head = effect.trigger.phrase(names)
        is_one = isinstance(effect.trigger, Reactive) and effect.trigger.of == "target"
        if effect.when and not is_one and entry.has_many_targets and mentions(effect.when, "target"):
            names["target"] = "that target"
            head += ", for each target"
        elif is_one:
            names["target"] = names["target"].replace("each ", "that ")
        if effect.when:
            head += f", if {effect.when.phrase(names)}"
        if effect.offer:
            head += f", {names['owner']} may choose this{' as a reaction' if effect.offer == 'reaction' else ''}"
        if effect.slot:
            head += f", for a slot of level {effect.slot} or higher"
        if effect.spends:
            head += f", spending {_spent(effect.spends)}"
        steps = list(_steps(effect.do, names, "  ", scopes.of_effect(file, entry, effect)))
        lines += [f"{head[0].upper()}{head[1:]}:", *(steps or ["  - nothing more"])]
    if entry.omitted:
        lines += ["", "Not carried out:", *(f"  - {text}" for text in entry.omitted)]
    if entry.out_of_scope:
        lines += ["", "Beyond a fight here:", *(f"  - {text}" for text in entry.out_of_scope)]
    return "\n".join(map(printable, lines))


def rider_summary(rider: Feature) -> str:
    """A weapon's `onHit` on one line."""
    return effect_summary(rider, rider.effects[0], {"owner": "its wielder"})


def moment_phrase(entry: Entry, effect: Effect) -> str:
    """When an effect fires, in a few words."""
    text = effect.trigger.phrase(_names(entry, effect.trigger))
    return re.sub(r" \(.*?\)|, (once a turn|the first time only)|\bthe ", "", text)


def effect_summary(entry: Entry, effect: Effect, names: Names) -> str:
    """An effect's steps on one line, with the creatures in `names` called by name."""
    known = _names(entry, effect.trigger) | dict(names)
    if getattr(effect.trigger, "of", None) == "target":
        known["target"] = known[effect.trigger.listens_as]
    lines = (line.strip().removeprefix("- ") for line in _steps(effect.do, known, "", Scope()))
    return "; ".join(lines).replace(":; ", ": ")


def _names(entry: Entry, trigger: BaseTrigger | None) -> dict[str, str]:
    owner = "the caster" if isinstance(entry, Spell) else "the owner"
    kinds = listing(getattr(trigger, "damage_types", None) or (), "and")
    names = {
        "owner": owner,
        "target": "each target" if entry.has_many_targets else "the target",
        "actor": (trigger and trigger.actor) or "that creature",
        "recipient": (trigger and trigger.recipient) or "the defender",
        "selected": "the selected creature",
        "zone": "each creature in the zone",
        "destination": "the step's end",
        "source": f"the {entry.kind}",
        "damage": f"the {kinds} damage" if kinds else "the damage",
        "cancelled": f"the {kinds} damage is prevented" if kinds else trigger.cancelled if trigger else "",
    }
    if entry.targets_owner:
        names["target"] = owner
    return names


def _steps(nested: Sequence[BaseStep], names: Names, indent: str, outer: Scope) -> Iterator[str]:
    for step, scope in scopes.in_turn(nested, outer):
        within = dict(names)
        if isinstance(step, Run):
            within["target"] = step.subject(names)
        else:
            remark = step.remark(scope)
            yield f"{indent}- {step.phrase(names)}{f' ({remark})' if remark else ''}"
            if isinstance(step, OnCreature):
                within["target"] = "that creature" if step.who == "zone" else names["target"].replace("each ", "that ")
        for branch in (branch for branch in step.branches() if branch.steps):
            deeper = indent if branch.is_shared else indent + ("  " if branch.label == "then" else "    ")
            if branch.label != "then":
                yield f"{indent}  {branch.label}:"
            yield from _steps(branch.steps, within, deeper, scopes.of_branch(step, scope, branch))


def _spent(spends: Mapping[str, int]) -> str:
    return listing(f'{amount} of "{name}"' for name, amount in spends.items())


def _summary(entry: Entry) -> str:
    if isinstance(entry, Spell):
        time = entry.casting_time
        cost = spoken(time.unit) if time.unit == entry.cost else counted(time.value, time.unit)
        parts = [f"Level {entry.level} spell" if entry.level else "Cantrip", cost]
        parts += [] if entry.components is None else [listing(entry.components) or "no components"]
    else:
        parts = ["Feature of every creature" if entry.universal else "Feature", spoken(entry.cost or "always on")]
        parts += [f'flags its owner "{flag}"' for flag in entry.flags]
        parts += [f"costs {entry.legendary_cost}"] if entry.legendary_cost else []
        parts += [f"{number_phrase(entry.uses, _names(entry, None))} a day"] if entry.uses is not None else []
        parts += [f"recharges on {entry.recharge} or more"] if entry.recharge else []
        parts += [f"spends {_spent(entry.spends)}"] if entry.spends else []
        parts += [f"parameters: {listing(entry.parameters)}"] if entry.parameters else []
    if isinstance(entry, Spell) or entry.cost:
        duration = entry.duration
        parts.append(f"{entry.range.feet} feet" if entry.range.type == "ranged" else entry.range.type)
        parts.append(_timed(duration, entry.has_many_targets) if isinstance(duration, Timed) else duration.type)
        parts += ["concentration"] if duration.concentration else []
        parts += [f"{feet} feet from level {n}" for n, feet in rising(getattr(entry.range, "at_level", None))]
        for slot, span in rising(getattr(duration, "at_slot", None)):
            held = "with" if span.concentration else "without"
            parts.append(f"{counted(span.value, span.unit)} {held} concentration from slot {slot}")
    parts += _aim(entry)
    parts += [
        f'"{name}" starts at {number_phrase(count, _names(entry, None))}' for name, count in entry.counters.items()
    ]
    parts += [
        f'the shared "{name}" starts at {number_phrase(count, _names(entry, None))}'
        for name, count in (entry.pools or {}).items()
    ]
    if entry.stacking == "strongest" and entry.duration.type != "instantaneous":
        parts.append("a creature bears only the strongest")
    if entry.edition:
        parts.append(f"edition: {entry.edition}")
    return "; ".join(parts) + "."


def _timed(duration: Timed, many: bool) -> str:
    text = counted(duration.value, duration.unit)
    if (duration.ends_at, duration.counted_on) == ("turn_start", "owner"):
        return text
    whose = {"target": "the first target" if many else "the target", "each_target": "each target"}.get(
        duration.counted_on, "its owner"
    )
    if duration.rounds == 1:
        return f"until the {duration.ends_at[5:]} of {whose}'s next turn"
    return f"{text}, to the {duration.ends_at[5:]} of {whose}'s turn"


def _aim(entry: Entry) -> Iterator[str]:
    targets = entry.targets
    if entry.aim == "creatures" and (targets.count > 1 or targets.per_slot or targets.at_level):
        text = (
            f"{counted(targets.count, 'shot')} to share out"
            if targets.split
            else f"up to {counted(targets.count, 'target')}"
        )
        text += f", {targets.per_slot} more for each higher slot" if targets.per_slot else ""
        yield text + "".join(f", {count} from level {level}" for level, count in rising(targets.at_level))
    if (targets.sight and entry.aim == "creatures") or any(shape and shape.sight for shape in (entry.area, entry.zone)):
        yield "needs sight"
    if targets.within is not None:
        test = f", if {targets.within_if.phrase(_names(entry, None))}" if targets.within_if else ""
        yield f"within {targets.within} feet of each other{test}"
    if targets.chain is not None:
        yield f"the others within {targets.chain} feet of the first"
    if targets.states:
        yield f"only those who are {listing(targets.states, 'or')}"
    if targets.larger_by is not None:
        yield f"on none more than {counted(targets.larger_by, 'size')} larger"
    if entry.area:
        yield f"targets everyone {'else ' if targets.others else ''}in {_shape(entry, entry.area)}"
    if entry.zone:
        yield f"leaves a zone, {_shape(entry, entry.zone)}"


def _shape(entry: Entry, area: Area) -> str:
    text = with_article(f"{area.shape} of {area.size} feet")
    text += " from its owner" if entry.starts_at_owner(area) and entry.range.type != "self" else ""
    notes = (
        []
        if area.affects == "anyone"
        else [{"other": "others", "enemy": "enemies", "ally": "allies"}[area.affects] + " only"]
    )
    notes += ["on the ground"] if area.grounded else []
    notes += [f"{area.per_slot} more for each higher slot"] if area.per_slot else []
    notes += [f"or a ring of {area.ring} feet"] if area.ring is not None else []
    notes += [f"at up to {area.count} places{' that touch' if area.joined else ''}"] if area.count else []
    for how, note in (
        (area.spreads, "spreads round corners"),
        (getattr(area, "vacant", None), "on a free place"),
        (getattr(area, "picks_side", None), "the caster picks the side for those in its way"),
    ):
        notes += [note + {"always": "", "edition": " under an edition"}.get(how, f" under {how}")] if how else []
    if isinstance(area, Zone):
        traits = (
            (area.follows, "follows its owner"),
            (area.difficult, "difficult terrain"),
            (area.step_cost, f"a step costs {area.step_cost} feet"),
            (area.halves_speed, "halves speed"),
            (area.obscured, f"obscured as by {area.obscured}"),
            (area.solid, "solid" if area.solid == "wall" else "barred"),
            (area.cover, f"{spoken(area.cover or '')} cover"),
            (area.silent, "silent"),
            (area.wards, f"keeps out spells up to level {area.wards and area.wards.level}"),
            (area.wards and area.wards.per_slot, "and higher ones with a higher slot"),
            (area.antimagic, "no spell works in it"),
        )
        notes += [note for present, note in traits if present]
    return f"{text} ({', '.join(notes)})" if notes else text
