"""Areas that last: whether a spell leaves one, and at which moments an effect meets those in it."""

from triggers.importing.aralia.draft import Draft, Prose, trigger_type
from triggers.importing.aralia.fields import Fields
from triggers.importing.common import Json

# Labels are free text, such as `area_entry_or_turn_start`. With spaces for underscores they read as prose does.
_CUES = {
    "immediate": r"^immediate|\bon cast\b|initial|appears|creation",
    "on_enter_area": r"\bent(ers?|ering|ry)\b|moves? into",
    "on_exit_area": r"\bexits?\b",
    "on_target_move": r"\bmoves? (in|within) area",
    "turn_start": r"turn start|start(s|ing)? (its |their |of )?turn",
    "turn_end": r"turn end|end(s|ing)? (its |their |of )?turn",
}
_TURNS = "turn_start", "turn_end"


def named_moments(text: str) -> list[str]:
    """Our triggers for the moments that a label or a sentence names."""
    return [kind for kind, cue in _CUES.items() if Prose(text.replace("_", " ")).says(cue)]


def stated_moments(effect: Fields) -> list[str]:
    """Our triggers for the moments of an area that an effect's trigger names, in its `type` and its `areaTiming`."""
    trigger = effect.child("trigger")
    timings = trigger.data.get("areaTiming")
    labels = [trigger.peek("type"), *map(str, timings if isinstance(timings, list) else ())]
    found = dict.fromkeys(kind for label in labels if "caster" not in label for kind in named_moments(label))
    return list(found) if found.keys() - {"immediate"} else []


def described_moments(draft: Draft, effect: Fields) -> list[str]:
    """The moments that an effect's description adds to those of its trigger, unless a sibling has the same payload."""
    if sum(_payload(other) == _payload(effect) for other in draft.effects) > 1:
        return []
    stated = stated_moments(effect)
    named = [kind for kind in named_moments(effect.peek("description")) if kind in ("on_enter_area", *_TURNS)]
    # A description that omits the trigger's own moment contradicts it, and then the trigger is followed.
    return [kind for kind in named if kind not in stated] if set(stated) & set(named) else []


def _payload(effect: Fields) -> tuple[object, str]:
    return effect.data.get("damage") or effect.data.get("healing"), effect.child("statusCondition").peek("name")


def recurs_in_area(effect: Fields) -> bool:
    """Whether an effect of an area has recurring damage that is not tied to a status."""
    tied = "statusCondition" in effect or "requiresStatus" in effect.child("condition")
    return not tied and any("damage" in given for given in effect.children("recurringMechanics"))


def listening(kind: str) -> Json:
    """A trigger that listens to whoever is in the zone, enters it or leaves it."""
    return {"type": kind} if kind.endswith("_area") else {"type": kind, "of": {"in": "zone"}}


def needs_zone(draft: Draft) -> bool:
    """Whether the area itself goes on doing something."""

    def needs(effect: Fields) -> bool:
        if trigger_type(effect) in _TURNS and "areaTiming" not in effect.child("trigger"):
            # An effect that comes once, or only with a status, stays with the creatures first caught.
            once = effect.child("trigger").peek("frequency") == "once"
            return draft.lasts and not once and "requiresStatus" not in effect.child("condition")
        ground = effect.peek("terrainType") in ("difficult", "damaging") and "manipulation" not in effect
        return ground or bool(stated_moments(effect)) or (draft.lasts and recurs_in_area(effect))

    return any(map(needs, draft.effects))
