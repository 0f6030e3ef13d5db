"""Whom a spell goes at: its targets, its area, and the zone that it leaves."""

from math import isqrt

from triggers.content import limits
from triggers.importing.aralia.draft import FEET, MILE, Draft, Prose, trigger_type
from triggers.importing.aralia.fields import Fields
from triggers.importing.aralia.zones import needs_zone, stated_moments
from triggers.importing.common import Json

_SHAPES = {
    "sphere": "radius", "circle": "radius", "cylinder": "radius", "emanation": "radius", "radius": "radius",
    "hemisphere": "radius", "cube": "cube", "square": "cube", "cone": "cone", "line": "line",
}  # fmt: skip
_KINDS = "single", "multi", "area", "point", "self", "melee", "ranged", "hybrid"
_UNLIMITED = "creatures", "self", "point", "ground"
PER_SLOT = {"slot_level_plus_one_per_level": 1, "slot_level_plus_two_per_level": 2}
_MISSILES = r"\b(dart|ray|beam)s\b"


def rides_on_a_hit(draft: Draft) -> bool:
    """Whether the spell's first effects belong to a hit that the caster makes apart from the cast."""
    stated = draft.source.child("castingTrigger").peek("type") == "after_attack_hit"
    told = draft.prose.says(r"^(as|after|when) you hit|damage from the attack|you smite")
    return (
        stated
        or "pendingAttackTrigger" in draft.source
        or (draft.spell["castingTime"]["unit"] != "action" and bool(told))
    )


def aim(draft: Draft) -> None:
    """Give the spell its `targets`, `area` and `zone`, and the range that they need."""
    spell, targeting = draft.spell, draft.targeting
    kind = targeting.word("type", *_KINDS)
    valid = _valid_targets(targeting)
    sight, feet = targeting.switch("lineOfSight"), targeting.number("range")
    feet = (feet or 0) * (targeting.lookup("rangeUnit", FEET) or 1)
    if str(targeting.data.get("maxTargets")) == "1":
        targeting.take("maxTargets")
    first = [e.child("condition").peek("type") for e in draft.effects if trigger_type(e) == "immediate"]
    only_riders = not first and any(trigger_type(effect) == "on_attack_hit" for effect in draft.effects)
    on_self = spell["range"]["type"] == "self"
    # Whatever `type` says, a save for "each creature in" a given shape is an area.
    sweeps = (
        "save" in first and "areaOfEffect" in targeting and draft.prose.says(r"each creature (of your choice )?in ")
    )
    if rides_on_a_hit(draft) or (on_self and only_riders):
        spell["range"] = {"type": "self"}
    elif kind == "self" and "hit" not in first:
        spell["range"] = {"type": "self"}
        if "save" in first or needs_zone(draft):
            _place(draft, valid)
    elif ((kind in ("area", "point") or sweeps) and "hit" not in first) or (on_self and not kind):
        _place(draft, valid)
    elif first or not on_self:
        if on_self:
            _reach_out(draft, feet)
        if not draft.effects and draft.prose.says(r"\ba point\b|unoccupied space"):
            spell["area"] = {"size": 0}
        elif targets := {**_count(draft), **_limits(draft, sight)}:
            spell["targets"] = targets
    _restated_filters(draft)
    if feet and spell["range"].get("distance", feet) != feet:
        draft.assume("targeting.range", f"The range is that of `range`, not {feet} feet.")


def _restated_filters(draft: Draft) -> None:
    """Take the filters that only say what a reaction or a teleport demands anyway."""
    teleports = any(effect.peek("movementType") == "teleport" for effect in draft.effects)
    for given in draft.targeting.child("filter"), *(e.child("condition").child("targetFilter") for e in draft.effects):
        if "castOn" in draft.spell:
            given.child("specialIdentity").word("reactionTriggeringCreature", "required")
        if teleports:
            given.child("placementEligibility").word("unoccupied", "required")
            given.child("placementEligibility").word("destination", "caster_choice")


def _valid_targets(targeting: Fields) -> list[str]:
    """Whom it may be aimed at. A limit to objects or to one side is left, as any creature can be named."""
    valid = targeting.data.get("validTargets")
    valid = valid if isinstance(valid, list) else []
    if any(word in valid for word in _UNLIMITED):
        targeting.words("validTargets", *_UNLIMITED, "allies", "enemies", "objects")
    return valid


def _reach_out(draft: Draft, feet: int) -> None:
    """Range `self` here means that the spell starts at the caster. Ours would make the caster its target."""
    if not feet:
        feet = draft.prose.feet(r"within # feet") or 5
        draft.assume("range", f"Its range is `self`, but it is aimed at a creature, within {feet} feet.")
    draft.spell["range"] = {"type": "ranged", "distance": draft.bounded("targeting.range", feet, limits.FEET, 5)}


def _limits(draft: Draft, sight: bool) -> Json:
    # `lineOfSight` is set on nearly every spell with a range, and there it means only a clear path.
    seen = {"sight": True} if sight and draft.prose.says(r"you can see(?! or hear)") else {}
    others = draft.targeting.child("filter").word("selfRelation", "must_be_other")
    return {**seen, "others": True} if others else seen


def _count(draft: Draft) -> Json:
    targeting = draft.targeting
    most, darts = targeting.child("maxTargets"), targeting.child("instanceAllocation")
    count = most.number("base") or targeting.number("maxTargets") or 1
    if targeting.word("maxTargets", "unlimited", "any_number"):
        count = limits.TARGETS
    count = draft.bounded("targeting.maxTargets", count, limits.TARGETS)
    targets: Json = {"count": count} if count > 1 else {}
    growth = most.child("scaling")
    table = growth.child("thresholds")
    steps = {int(key): table.number(key) or 0 for key in table.data if key.isdecimal() and len(key) < 3}
    if growth.word("type", "character_level"):
        targets["atLevel"] = {str(level): value for level, value in steps.items() if level > 1}
    elif steps and all(value == count + slot - draft.spell["level"] for slot, value in steps.items()):
        targets["perSlot"] = 1
        growth.word("type", "slot_level")
    else:
        growth.put_back()
    if darts.word("assignment", "same_or_different_targets"):
        count = draft.bounded(darts.path, darts.number("baseCount") or count, limits.TARGETS)
        targets |= {"count": count, "split": True}
        darts.take("instanceType", "notes")
        darts.word("resolution", "sequential", "simultaneous")
        darts.word("scalingRule", "character_level_tiers" if "atLevel" in targets else "")
        if more := darts.lookup("scalingRule", PER_SLOT):
            targets["perSlot"] = more
    for holder in draft.source, *draft.effects:
        targets |= _more_targets(holder)
    told = Prose(draft.source.peek("higherLevels")).says(r"target one additional \w+ for (each|every) (spell )?slot")
    if told and "perSlot" not in targets:
        draft.assume("higherLevels", "Each higher slot adds a target, which no field states.")
        targets["perSlot"] = 1
    if count > 1 and "split" not in targets and draft.prose.says(_MISSILES):
        draft.assume("targeting.maxTargets", "The count is of missiles, and several may go at one creature.")
        targets["split"] = True
    return targets


def _more_targets(holder: Fields) -> Json:
    """Scaling that adds targets or missiles, rather than dice."""
    scaling = holder.child("scaling")
    bonus, formula = Prose(scaling.peek("bonusPerLevel")), Prose(scaling.peek("customFormula"))
    pattern = (
        r"^\+([1-9]) (?:additional )?(target|creature|dart|ray|beam)s?( \(\S+ each\)| per slot level( above \w+)?)?$"
    )
    found = bonus.says(pattern) or formula.says(pattern)
    if not found:
        return {}
    split = {} if found[2] in ("target", "creature") else {"split": True}
    if scaling.word("type", "slot_level"):
        scaling.take("bonusPerLevel" if bonus.says(pattern) else "customFormula")
        return {"perSlot": int(found[1]), **split}
    tiers = formula.says(r"^1 \w+ at level 1, 2 \w+ at level 5, 3 \w+ at level 11, 4 \w+ at level 17$")
    if not (tiers and scaling.word("type", "character_level")):
        return {}
    scaling.take("bonusPerLevel", "customFormula")
    return {"atLevel": {"5": 2, "11": 3, "17": 4}, **split}


def _place(draft: Draft, valid: list[str]) -> None:
    spell, given = draft.spell, draft.targeting.child("areaOfEffect")
    on_self = spell["range"]["type"] == "self"
    shape = _shape(draft, given)
    if shape is None:
        if on_self:
            return
        if given:
            draft.assume(given.path, "The shape is none of ours, so the area is the one square named.")
        shape = {"shape": "radius", "size": 0}
    if shape["shape"] in ("cone", "line") and not on_self:
        draft.assume(given.path, f"The {shape['shape']} starts at the caster.")
    if draft.prose.says(r"each creature of your choice") or "areaTargetSelection" in draft.targeting:
        helps = any("healing" in effect for effect in draft.effects) and not any("damage" in e for e in draft.effects)
        draft.assume("targeting", f"The caster chooses whom the area affects: its {'allies' if helps else 'enemies'}.")
        shape["affects"] = "ally" if helps else "enemy"
    elif valid in (["enemies"], ["allies"]):
        draft.assume("targeting.validTargets", f"The area catches only {valid[0]}.")
        shape["affects"] = "enemy" if valid == ["enemies"] else "ally"
    elif given.peek("shape") == "emanation" or draft.prose.says(r"creature \(?other than you"):
        shape["affects"] = "other"
    if not needs_zone(draft):
        spell["area"] = shape
        return
    if any("immediate" in (trigger_type(effect), *stated_moments(effect)) for effect in draft.effects):
        spell["area"] = shape
    spell["zone"] = dict(shape)
    if on_self and shape["shape"] == "radius":
        stated = given.switch("followsCaster") or given.peek("shape") == "emanation"
        if stated or draft.prose.says(r"emanation|\baura\b|around you|moves with you"):
            spell["zone"]["follows"] = "owner"
        if not stated:
            draft.assume(given.path, f"The area {'follows the caster' if 'follows' in spell['zone'] else 'stays put'}.")
    elif on_self:
        draft.assume(given.path, "The area stays put.")


def _shape(draft: Draft, given: Fields) -> Json | None:
    if found := Prose(draft.source.peek("range")).says(r"^self \(([0-9]{1,3})-foot[- ](radius|cone|line|cube)\b"):
        draft.source.take("range")
        return {"shape": _SHAPES[found[2]], "size": int(found[1])}
    shape, size = given.lookup("shape", _SHAPES), given.number("size") or 0
    scale = given.lookup("sizeUnit", {**FEET, "": 1})
    if not (shape and scale and size > 0):
        given.put_back()
        return None
    size *= scale
    given.take("height", "heightUnit")  # The map is flat.
    width, widths = given.data.get("width"), (5,) if needs_zone(draft) else (5, 10, 15, 20, 25, 30)
    if has_width := shape == "line" and width in widths and given.peek("widthUnit") in ("", "feet"):
        given.take("width", "widthUnit")
    measure = given.word("sizeType", "radius", "length", "edge", "side", "diameter", "square")
    if measure == "diameter":
        size = (size // 2 + (draft.prose.feet(r"its turn within # feet") or 0)) // 5 * 5
        draft.assume(given.place("sizeType"), f"The diameter becomes a radius of {size} feet.")
    elif measure == "square":
        shape, size = "cube", isqrt(size * scale)
        draft.assume(given.place("sizeType"), f"The floor area becomes a square of {size} feet a side.")
    wide = {"width": given.number("width")} if has_width and width != 5 else {}
    return {"shape": shape, "size": draft.bounded(given.place("size"), size, MILE, 0), **wide}
