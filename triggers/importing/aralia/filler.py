"""Filler: the defaults that Aralia's template writes into every file, whether they apply or not."""

from typing import Any

from triggers.importing.common import Json

_BLANK: tuple[Any, ...] = (None, "", "None", "not_applicable", [], {})

# A zero or a false can be a rule, so it is filler only in or under these keys.
_PADDED_WITH_ZEROS = {
    "acBonus", "acMinimum", "appliesTo", "areaOfEffect", "attackerFilter", "dispersedByStrongWind", "distance",
    "duration", "escapeCheck", "filter", "forcedMovement", "light", "manipulation", "restrictions", "savePenalty",
    "speedChange", "statusCondition", "targetFilter", "taunt", "value", "wallProperties",
}  # fmt: skip

# What is left of each default once its blanks and zeros are gone.
_DEFAULTS: Json = {
    "arbitrationType": "mechanical",
    "consumption": "unlimited",
    "escapeCheck": {"actionCost": "action"},
    "frequency": "every_time",
    "light": {"attachedTo": "caster"},
    "manipulation": {"type": "cosmetic", "volume": {"shape": "Cube"}, "duration": {"type": "rounds"}},
    "movementType": "any",
    "reactionTrigger": {"event": "when_hit"},
    "savePenalty": {"applies": "next_save", "duration": {"type": "rounds"}},
    "scaling": {"type": "slot_level"},
    "speedChange": {"stat": "speed", "unit": "feet"},
}


def without_filler(data: Json, zeros: bool = False) -> Json:
    """A copy that holds only what the file means."""
    kept = {}
    for key, value in data.items():
        padded = zeros or key in _PADDED_WITH_ZEROS
        if key == "sustainCost" and "movementType" in data and isinstance(value, dict):
            # Only the template gives a sustain a `movementType`. Elsewhere "action, not optional" is meant.
            value = {k: v for k, v in value.items() if (k, v) not in (("actionType", "action"), ("optional", False))}
        if isinstance(value, dict):
            value = without_filler(value, padded)
        elif isinstance(value, list):
            value = [without_filler(item, padded) if isinstance(item, dict) else item for item in value]
        if not (value in _BLANK or (padded and value == 0) or value == _DEFAULTS.get(key)):
            kept[key] = value
    return kept
