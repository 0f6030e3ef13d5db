"""Casting time, range and duration. The oldest files write them as text, the others as objects."""

from triggers.content import limits
from triggers.content.words import DAMAGE_TYPES
from triggers.importing.aralia.draft import FEET, MILE, Draft, Prose
from triggers.importing.aralia.fields import Fields
from triggers.importing.common import Json

_CASTING_UNITS = {
    **{unit: unit for unit in ("action", "bonus_action", "reaction", "minute", "hour")},
    "bonus action": "bonus_action",
}
_LONGEST = 100_000
ATTACK_KINDS: dict[str, Json] = {
    "any": {},
    **{source: {"source": source} for source in ("weapon", "spell")},
    **{reach: {"range": reach} for reach in ("melee", "ranged")},
    **{f"{reach}_weapon": {"range": reach, "source": "weapon"} for reach in ("melee", "ranged")},
}
_TYPES = "|".join(DAMAGE_TYPES)


def casting_time(draft: Draft) -> Json:
    """What casting costs."""
    time = draft.source.child("castingTime")
    if time:
        unit, value = time.lookup("unit", _CASTING_UNITS), time.number("value") or 1
        # Both restate the casting time, for Aralia's two modes of play.
        time.take("explorationCost")
        time.child("combatCost").word("type", unit or "", "action" if unit in ("minute", "hour") else "")
    else:
        text = Prose(draft.source.peek("castingTime"))
        found = text.says(rf"^([0-9]{{1,4}}) ({'|'.join(_CASTING_UNITS)})s?")
        unit, value = (_CASTING_UNITS[found[2]], int(found[1])) if found else (None, 1)
        if found and found[0] == text:
            draft.source.take("castingTime")
    if unit is None:
        draft.assume("castingTime", "It is cast with one action.")
    elif unit in ("minute", "hour"):
        draft.leave("castingTime", f"Casting takes {value} {unit}(s), and a fight charges one action.")
    return {"value": draft.bounded("castingTime", value, 10_000), "unit": unit or "action"}


def spell_range(draft: Draft) -> Json:
    """How far it reaches."""
    reach = draft.source.child("range")
    if reach:
        kind = reach.word("type", "self", "touch", "ranged")
        feet = reach.number("distance") if kind == "ranged" else None
        scale = reach.lookup("distanceUnit", FEET) or 1
    else:
        text = Prose(draft.source.peek("range"))
        named, measured = text.says(r"^(self|touch)\b"), text.says(r"^([0-9]{1,6}) (feet|miles?)$")
        kind = named[1] if named else None
        feet, scale = (int(measured[1]), 1 if measured[2] == "feet" else MILE) if measured else (None, 1)
        if measured or text == kind:
            draft.source.take("range")
    if kind in ("self", "touch"):
        return {"type": kind}
    if not feet:
        draft.assume("range", "The range is one mile.")
    return {"type": "ranged", "distance": draft.bounded("range", feet * scale if feet else MILE, limits.FEET, 5)}


def duration(draft: Draft) -> Json:
    """How long it lasts."""
    time = draft.source.child("duration")
    if time:
        kind, focus = time.word("type", "instantaneous", "timed", "until_dispelled"), time.switch("concentration")
        unit = time.word("unit", "round", "minute", "hour", "day")
        value = None if kind in ("instantaneous", "until_dispelled") else time.number("value")
    else:
        text = Prose(draft.source.peek("duration"))
        kind = draft.source.lookup("duration", {"instantaneous": "instantaneous", "until dispelled": "until_dispelled"})
        found = text.says(r"^(?:concentration, )?(?:up to )?([0-9]{1,4}) (round|minute|hour|day)s?$")
        value, unit, focus = int(found[1]) if found else None, found and found[2], bool(text.says("concentration"))
        if found:
            draft.source.take("duration")
    held = {"concentration": True} if focus else {}
    if kind == "instantaneous":
        if focus:
            draft.leave("duration.concentration", "An instantaneous spell cannot need concentration.")
        return {"type": "instantaneous"}
    if value and unit:
        value, unit = (value * 24, "hour") if unit == "day" else (value, unit)
        return {"type": "timed", "value": draft.bounded("duration", value, _LONGEST), "unit": unit, **held}
    if kind != "until_dispelled":
        draft.assume("duration", "It lasts until it is dismissed.")
    return {"type": "permanent", **held}


def cast_on(draft: Draft) -> list[Json]:
    """The moments at which a reaction spell is offered."""
    if draft.spell["castingTime"]["unit"] != "reaction":
        return []
    trigger = draft.source.child("castingTrigger")
    if trigger.word("type", "after_attack_hit"):
        trigger.take("notes")
        trigger.word("timing", "immediate_after_event")
        trigger.word("requiredCost", "reaction")
        trigger.word("targetBinding", "triggering_attack_target")
        # Cast before the hit stands, the spell is in place for that same hit.
        return [{"trigger": {"type": "on_attack_hit", "of": "owner", "timing": "before", **attack_kind(trigger)}}]
    if trigger.word("type", "when_visible_creature_casts_spell"):
        trigger.word("requiredCost", "reaction")
        feet = trigger.number("maxRangeFeet") or draft.spell["range"].get("distance", 5)
        near = {"side": "enemy", "within": draft.bounded(trigger.path, feet, limits.FEET)}
        return [{"trigger": {"type": "on_target_cast", "of": near}, "when": {"type": "sees", "whom": "actor"}}]
    time = draft.source.child("castingTime")
    texts = [time.child("combatCost").text("condition"), time.text("reactionCondition")]
    text = Prose(max(texts, key=len))
    moment: Json
    if found := text.says(rf"when you take ((?:(?:{_TYPES}),? (?:or )?)+)damage"):
        kinds = [kind for kind in DAMAGE_TYPES if kind in found[1]]
        moment = {"trigger": {"type": "on_damage_taken", "timing": "before", "damageTypes": kinds}}
    elif found := text.says(r"when a creature (you can see )?(?:within [0-9]+ feet )?damages you"):
        sight = {"when": {"type": "sees", "whom": "actor"}} if found[1] else {}
        moment = {"trigger": {"type": "on_damage_taken"}, **sight}
    elif found := text.says(r"when you are hit by an attack( roll)?"):
        moment = {"trigger": {"type": "on_attack_hit", "timing": "before", "role": "recipient"}}
    else:
        draft.leave("castingTime", f"It is never offered, and is cast by command {text or 'when it applies'}.")
        return []
    if found[0] != text.lower():
        draft.leave("castingTime", f'It is offered only "{found[0]}". The file says "{text}".')
    return [moment]


def attack_kind(trigger: Fields) -> Json:
    """An `attackFilter`, as the qualifiers of one of our triggers."""
    kinds = trigger.child("attackFilter")
    weapon, source = (kinds.lookup(key, ATTACK_KINDS) or {} for key in ("weaponType", "attackType"))
    return weapon | source
