"""What an effect does at once: damage, healing, movement and defenses."""

import re

from triggers.content.words import DAMAGE_TYPES, STATUSES
from triggers.importing.amounts import amount, scaled
from triggers.importing.draft import Prose
from triggers.importing.fields import Fields, Json
from triggers.importing.part import Part


def damage_types(text: str) -> list[str]:
    """The types in "Acid/Cold", or none if any is unknown."""
    kinds = re.split(r"\s*/\s*", text)
    return kinds if set(kinds) <= set(DAMAGE_TYPES) else []


def _answers_damage(part: Part) -> bool:
    return any("damageTypes" in moment["trigger"] for moment in part.draft.spell.get("castOn", ()))


def damage(part: Part) -> None:
    """Damage. Of several types to choose from, the part has one as its option."""
    given, draft = part.source.child("damage"), part.draft
    kinds = damage_types(given.peek("type"))
    if _answers_damage(part) and (len(kinds) > 1 or given.peek("type") == "triggering_damage_type"):
        kinds = ["same"]
    elif len(kinds) > 1:
        kinds = [kind for kind in kinds if [kind] == part.options]
        given.word("damageTypeSource", "chosen_damage_type")
    dice = amount(draft, given, part.source.child("scaling")) if kinds else None
    if dice is None:
        return
    given.take("type")
    step = part.step("damage", **dice, damageType=kinds[0])
    second = part.source.child("secondaryTargeting")
    if second.peek("trigger") == "primary_hit" or part.text.says(r"on a hit, a second creature"):
        feet = second.number("range") or part.text.feet(r"within # feet") or 5
        draft.assume(part.source.path, f"This damage goes to a second creature within {feet} feet of the one hit.")
        step = {"type": "select", "within": feet, "pick": True, "do": [{**step, "who": "selected"}]}
    elif reach := part.text.feet(r"\bif (?:it|the target) (?:ends|is) within # feet of (you|the caster)"):
        near = {"type": "distance", "between": ["owner", part.who], "within": reach}
        step = {"type": "if", "when": near, "then": [step]}
    elif not part.half and (wounded := draft.prose.says(r"missing any of its hit points, it instead takes 1(d\d+)")):
        step = _by_wounds(part, step, wounded[1])
    part.steps.append(step)


def _by_wounds(part: Part, step: Json, die: str) -> Json:
    part.draft.assume(part.source.path, f"A wounded target takes as many {die} in place of these dice.")
    larger = {**step, "dice": re.sub(r"d\d+", die, step["dice"])}
    if "atLevel" in step:
        larger["atLevel"] = {level: re.sub(r"d\d+", die, dice) for level, dice in step["atLevel"].items()}
    hurt = {"type": "hit_points", "who": part.who, "pool": "missing", "atLeast": 1}
    return {"type": "if", "when": hurt, "then": [larger], "else": [step]}


def healing(part: Part) -> None:
    """Healing, and temporary hit points."""
    given = part.source.child("healing")
    if dice := amount(part.draft, given, part.source.child("scaling")):
        part.add("temp_hp" if given.switch("isTemporaryHp") else "heal", **dice)


def cure(part: Part) -> None:
    """The removal of conditions: all of those listed, or one."""
    names = part.source.words("conditionRemoval", *STATUSES)
    cures = [part.step("remove_condition", condition=name) for name in names]
    choice = part.source.child("conditionRemovalChoice")
    if cures and choice.switch("chooseOne"):
        choice.words("eligibleConditions", *names)
        choice.word("target", "touched_creature")
        options = [{"id": name, "do": [step]} for name, step in zip(names, cures, strict=True)]
        cures = [{"type": "choose", "text": "Which condition ends?", "options": options}]
    part.steps += cures


def movement(part: Part) -> None:
    """Pushes, pulls, flight, teleports and changes of speed."""
    effect = part.source
    kind, forced, change = effect.peek("movementType"), effect.child("forcedMovement"), effect.child("speedChange")
    feet = effect.data.get("distance") or Prose(forced.peek("maxDistance")).feet(r"^# (ft|feet)$")
    way = {"push": "away_from_caster", "pull": "toward_caster", "teleport": "caster_choice"}.get(kind)
    if kind == "speed_change" and change.word("stat", "speed") and (more := change.number("value")):
        change.word("unit", "feet")
        part.add("modify", stat="speed", add=more, until=part.until(effect))
    elif not way or forced.peek("direction") not in ("", way):
        return
    elif kind != "teleport" and forced.peek("maxDistance") == "target_speed" and forced.switch("usesReaction"):
        run = part.step("compel", direction="away" if kind == "push" else "toward")
        part.add("pay", cost="reaction", then=[run])
    elif isinstance(feet, int) and "usesReaction" not in forced:
        part.add(kind, feet=feet)
    else:
        return
    effect.take("movementType", "distance", "duration")
    effect.child("trigger").word("movementType", "forced")
    forced.take("direction", "maxDistance")


def defense(part: Part) -> None:
    """Armor class, resistance and temporary hit points."""
    effect, count = part.source, len(part.steps)
    kind = effect.peek("defenseType")
    if kind == "ac_bonus" and (bonus := effect.number("acBonus") or effect.number("value")):
        part.add("modify", stat="ac", add=bonus, until=part.until(effect))
    elif kind == "ac_minimum" and (least := effect.number("acMinimum") or effect.number("value")):
        part.add("modify", stat="ac", atLeast=least, until=part.until(effect))
    elif kind == "set_base_ac" and (base := Prose(effect.peek("baseACFormula")).feet(r"^# \+ dex_mod$")):
        part.draft.assume(effect.place("baseACFormula"), f"The AC is at least {base} + the caster's dexterity.")
        effect.take("baseACFormula", "value")
        part.add("modify", stat="ac", atLeast={"base": base, "plus": "dexterity"}, until=part.until(effect))
    elif kind == "temporary_hp" and (points := effect.number("value")):
        part.until(effect)
        part.add("temp_hp", **scaled(part.draft, str(points), effect.child("scaling")))
    elif kind == "resistance":
        _resistance(part, effect)
    if len(part.steps) > count:
        effect.take("defenseType")


def _resistance(part: Part, effect: Fields) -> None:
    if _answers_damage(part):
        effect.word("damageTypeSource", "triggering_damage_type")
        effect.take("damageType")
        part.add("resist", damageTypes=["same"], until=part.until(effect))
    elif "damageTypeSource" not in effect and (kinds := effect.words("damageType", "all", *DAMAGE_TYPES)):
        part.add("resist", damageTypes=None if "all" in kinds else kinds, until=part.until(effect))


def terrain(part: Part) -> None:
    """Difficult ground, which is a property of the zone rather than a step."""
    effect, zone = part.source, part.draft.spell.get("zone")
    if zone is None or "manipulation" in effect or not (kind := effect.word("terrainType", "difficult", "damaging")):
        return
    if kind == "difficult" or part.draft.prose.says("difficult terrain"):
        zone["difficult"] = True
    part.until(effect)
    mine, whole = effect.child("areaOfEffect"), part.draft.targeting.child("areaOfEffect")
    if all(mine.data.get(key) == whole.data.get(key) for key in ("shape", "size")):
        mine.take("shape", "size")
