"""Whom a spell goes at: its targets, its area, and the zone that it leaves."""

from triggers.importing.draft import Draft, Prose
from triggers.importing.fields import Fields, Json

_SHAPES = {
    "sphere": "radius", "circle": "radius", "cylinder": "radius", "emanation": "radius", "radius": "radius",
    "cube": "cube", "square": "cube", "cone": "cone", "line": "line",
}  # fmt: skip
_KINDS = "single", "multi", "area", "point", "self", "melee", "ranged", "hybrid"
_UNLIMITED = "creatures", "self", "point", "ground"
_MISSILES = r"\b(dart|ray|beam)s\b"


def rides_on_a_hit(draft: Draft) -> bool:
    """Whether the spell's first effects belong to a hit that the caster makes apart from the cast."""
    cue = r"^(as|after|when) you hit|damage from the attack|you smite"
    return draft.spell["castingTime"]["unit"] != "action" and bool(draft.prose.says(cue))


def aim(draft: Draft) -> None:
    """Give the spell its `targets`, `area` and `zone`, and the range that they need."""
    spell, targeting = draft.spell, draft.targeting
    kind = targeting.word("type", *_KINDS)
    valid = _valid_targets(targeting)
    sight, feet = targeting.switch("lineOfSight"), targeting.number("range")
    targeting.word("rangeUnit", "feet")
    if str(targeting.data.get("maxTargets")) == "1":
        targeting.take("maxTargets")
    first = [e.child("condition").peek("type") for e in draft.effects if _trigger(e) == "immediate"]
    only_riders = not first and any(_trigger(effect) == "on_attack_hit" for effect in draft.effects)
    on_self = spell["range"]["type"] == "self"
    if kind == "self" or rides_on_a_hit(draft) or (on_self and only_riders):
        spell["range"] = {"type": "self"}
        if kind == "self" and ("save" in first or _needs_zone(draft)):
            _place(draft, valid)
    elif (kind in ("area", "point") and "hit" not in first) or (on_self and not kind):
        _place(draft, valid)
    elif not (on_self and not first):
        if on_self:
            _reach_out(draft, feet)
        if not draft.effects and draft.prose.says(r"\ba point\b|unoccupied space"):
            spell["area"] = {"size": 0}
        elif targets := {**_count(draft), **_limits(draft, sight)}:
            spell["targets"] = targets
    if feet and spell["range"].get("distance", feet) != feet:
        draft.assume("targeting.range", f"The range is that of `range`, not {feet} feet.")


def _trigger(effect: Fields) -> str:
    return effect.child("trigger").peek("type")


def _valid_targets(targeting: Fields) -> list[str]:
    """Whom it may be aimed at. A limit to objects or to one side is left, as any creature can be named."""
    valid = targeting.data.get("validTargets")
    valid = valid if isinstance(valid, list) else []
    if any(word in valid for word in _UNLIMITED):
        targeting.words("validTargets", *_UNLIMITED, "allies", "enemies", "objects")
    return valid


def _reach_out(draft: Draft, feet: int | None) -> None:
    """Range `self` here means that the spell starts at the caster. Ours would make the caster its target."""
    if not feet:
        feet = draft.prose.feet(r"within # feet") or 5
        draft.assume("range", f"Its range is `self`, but it is aimed at a creature, within {feet} feet.")
    draft.spell["range"] = {"type": "ranged", "distance": feet}


def _limits(draft: Draft, sight: bool) -> Json:
    # `lineOfSight` is set on nearly every spell with a range, and there it means only a clear path.
    limits = {"sight": True} if sight and draft.prose.says(r"you can see(?! or hear)") else {}
    others = draft.targeting.child("filter").word("selfRelation", "must_be_other")
    return {**limits, "others": True} if others else limits


def _count(draft: Draft) -> Json:
    targeting = draft.targeting
    most, darts = targeting.child("maxTargets"), targeting.child("instanceAllocation")
    count = most.number("base") or targeting.number("maxTargets") or 1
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
        targets |= {"count": darts.number("baseCount") or count, "split": True}
        darts.take("instanceType", "notes")
        darts.word("resolution", "sequential", "simultaneous")
        darts.word("scalingRule", "character_level_tiers" if "atLevel" in targets else "")
        if more := darts.lookup(
            "scalingRule", {"slot_level_plus_one_per_level": 1, "slot_level_plus_two_per_level": 2}
        ):
            targets["perSlot"] = more
    for holder in draft.source, *draft.effects:
        targets |= _more_targets(holder)
    if count > 1 and "split" not in targets and draft.prose.says(_MISSILES):
        draft.assume("targeting.maxTargets", "The count is of missiles, and several may go at one creature.")
        targets["split"] = True
    return targets


def _more_targets(holder: Fields) -> Json:
    """Scaling that adds targets or missiles, rather than dice."""
    scaling = holder.child("scaling")
    bonus, formula = Prose(scaling.peek("bonusPerLevel")), Prose(scaling.peek("customFormula"))
    pattern = r"^\+([1-9]) (target|dart|ray|beam)s?( \(\S+ each\)| per slot level above \w+)?$"
    found = bonus.says(pattern) or formula.says(pattern)
    if not found:
        return {}
    split = {} if found[2] == "target" else {"split": True}
    if scaling.word("type", "slot_level"):
        scaling.take("bonusPerLevel" if bonus.says(pattern) else "customFormula")
        return {"perSlot": int(found[1]), **split}
    tiers = formula.says(r"^1 \w+ at level 1, 2 \w+ at level 5, 3 \w+ at level 11, 4 \w+ at level 17$")
    if not (tiers and scaling.word("type", "character_level")):
        return {}
    scaling.take("bonusPerLevel", "customFormula")
    return {"atLevel": {"5": 2, "11": 3, "17": 4}, **split}


def _needs_zone(draft: Draft) -> bool:
    def needs(effect: Fields) -> bool:
        # An effect that comes once, or only with a status, stays with the creatures first caught.
        follows_up = (
            "requiresStatus" in effect.child("condition") or effect.child("trigger").peek("frequency") == "once"
        )
        on_turns = _trigger(effect) in ("turn_start", "turn_end") and draft.lasts and not follows_up
        ground = effect.peek("terrainType") in ("difficult", "damaging") and "manipulation" not in effect
        return on_turns or ground or _trigger(effect).endswith("_area")

    return any(map(needs, draft.effects))


def _place(draft: Draft, valid: list[str]) -> None:
    spell, given = draft.spell, draft.targeting.child("areaOfEffect")
    on_self = spell["range"]["type"] == "self"
    shape = _shape(draft, given)
    if shape is None:
        if not on_self:
            spell["area"] = {"size": 0}
        if given and not on_self:
            draft.assume(given.path, "The shape is none of ours, so the area is the one square named.")
        return
    if shape["shape"] in ("cone", "line") and not on_self:
        draft.assume(given.path, f"The {shape['shape']} starts at the caster.")
    if draft.prose.says(r"each creature of your choice") or "areaTargetSelection" in draft.targeting:
        draft.assume("targeting", "The caster chooses whom the area affects: its enemies.")
        shape["affects"] = "enemy"
    elif valid in (["enemies"], ["allies"]):
        shape["affects"] = "enemy" if valid == ["enemies"] else "ally"
    elif given.peek("shape") == "emanation" or draft.prose.says(r"creature \(?other than you"):
        shape["affects"] = "other"
    if not _needs_zone(draft):
        spell["area"] = shape
        return
    if any(_trigger(effect) == "immediate" for effect in draft.effects):
        spell["area"] = shape
    spell["zone"] = dict(shape)
    if on_self and shape["shape"] == "radius" and (given.switch("followsCaster") or given.peek("shape") == "emanation"):
        spell["zone"]["follows"] = "owner"
    elif on_self:
        draft.assume(given.path, "The area stays where it was cast.")


def _shape(draft: Draft, given: Fields) -> Json | None:
    if found := Prose(draft.source.peek("range")).says(r"^self \(([0-9]{1,3})-foot[- ](radius|cone|line|cube)\b"):
        draft.source.take("range")
        return {"shape": _SHAPES[found[2]], "size": int(found[1])}
    in_feet = given.peek("sizeUnit") in ("", "feet")
    shape, size = given.lookup("shape", _SHAPES), given.number("size")
    if not (shape and size and in_feet and 0 < size <= 5_280):
        given.put_back()
        return None
    # The map is flat.
    given.take("sizeUnit", "height", "heightUnit")
    if given.word("sizeType", "radius", "edge", "side", "diameter") == "diameter":
        around = draft.prose.feet(r"its turn within # feet") or 0
        size = (size // 2 + around) // 5 * 5
        draft.assume(given.place("sizeType"), f"The diameter becomes a radius of {size} feet.")
    return {"shape": shape, "size": size}
