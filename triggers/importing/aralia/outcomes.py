"""What an effect does at once: damage, healing, cures and movement."""

import re

from triggers.content import limits
from triggers.content.words import DAMAGE_TYPES, STATUSES
from triggers.importing.aralia.amounts import amount
from triggers.importing.aralia.draft import Draft, Prose
from triggers.importing.aralia.fields import Fields
from triggers.importing.aralia.part import Part
from triggers.importing.common import Json


def _damage_types(text: str) -> list[str]:
    """The types in "Acid/Cold" or "acid_or_cold", or none if any is unknown."""
    kinds = [word for word in dict.fromkeys(re.findall(r"[a-z]+", text)) if word != "or"]
    return kinds if set(kinds) <= set(DAMAGE_TYPES) else []


def answers_damage(draft: Draft) -> bool:
    """Whether the spell is a reaction to damage of certain types."""
    return any("damageTypes" in moment["trigger"] for moment in draft.spell.get("castOn", ()))


def damage_choices(draft: Draft, effect: Fields) -> list[str]:
    """The damage types that the caster chooses between for an effect, if there are several."""
    kinds = _damage_types(effect.child("damage").peek("type"))
    if effect.peek("damageTypeSource") == "chosen_damage_type":
        kinds = _damage_types(str(effect.data.get("damageType")).lower())
    return kinds if len(kinds) > 1 and not answers_damage(draft) else []


def _on_caster(part: Part, verbs: str) -> Json:
    """The `who` of a step that the prose turns on the caster, in a spell that is aimed at others."""
    spell = part.draft.spell
    at_others = part.who != "target" or "area" in spell or spell["range"]["type"] != "self"
    if not (at_others and part.text.says(rf"\b(you|caster) ({verbs})s? [0-9]+d[0-9]")):
        return {}
    part.draft.assume(part.source.path, "The dice fall on the caster.")
    return {"who": "owner"}


def damage(part: Part) -> None:
    """Damage. Of several types to choose from, the part has one as its option."""
    given, draft = part.source.child("damage"), part.draft
    kinds = _damage_types(given.peek("type"))
    if answers_damage(draft) and (len(kinds) > 1 or given.peek("type") == "triggering_damage_type"):
        kinds = ["same"]
    elif len(kinds) > 1:
        if not (chosen := [kind for kind in kinds if [kind] == part.options]):
            draft.assume(given.place("type"), f"Of the types listed, the damage is {kinds[0]}.")
        kinds = chosen or kinds
        given.word("damageTypeSource", "chosen_damage_type")
    elif not kinds and given and (named := part.text.says("|".join(DAMAGE_TYPES))):
        draft.assume(given.place("type"), f'"{given.peek("type")}" is no damage type, so it is {named[0]}.')
        kinds = [named[0]]
    dice = amount(draft, given, part.source.child("scaling")) if kinds else None
    if dice is None:
        return
    given.take("type")
    step = part.step("damage", **dice, damageType=kinds[0]) | _on_caster(part, "take|suffer")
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
        kind = "temp_hp" if given.switch("isTemporaryHp") else "heal"
        part.steps.append(part.step(kind, **dice) | _on_caster(part, "gain|regain"))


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


def hit_point_state(part: Part) -> None:
    """What befalls hit points besides damage and healing."""
    state = part.source.child("hitPointState")
    if state.word("mode", "zero_hit_point_stabilization"):
        state.take("targetRequirement", "result", "notes")
        part.add("stabilize")
    elif state.peek("mode") == "increase_current_and_maximum_hit_points" and (base := state.number("baseIncrease")):
        state.take("mode")
        state.switch("isTemporaryHp")
        more = Prose(state.peek("scaling")).feet(r"^\+# current and maximum hit points per spell slot level")
        state.take(*["scaling"] * bool(more))
        part.add("modify", stat="max_hp", add={"dice": str(base), "perSlot": str(more)} if more else base)


def movement(part: Part) -> None:
    """Pushes, pulls, flight, teleports and changes of speed."""
    effect = part.source
    kind, forced, change = effect.peek("movementType"), effect.child("forcedMovement"), effect.child("speedChange")
    feet = effect.data.get("distance") or Prose(forced.peek("maxDistance")).feet(r"^# (ft|feet)$")
    way = {"push": "away_from_caster", "pull": "toward_caster", "teleport": "caster_choice"}.get(kind)
    if kind == "speed_change" and change.word("stat", "speed") and (more := change.number("value")):
        change.word("unit", "feet")
        part.add("modify", stat="speed", add=more, until=part.until(effect))
    elif kind == "stop" and part.text.says(r"speed (\w+ ){1,3}(0|zero)\b"):
        part.add("modify", stat="speed", set=0, until=part.until(effect))
    elif not kind:
        _described_push(part)
        return
    elif not way or forced.peek("direction") not in ("", way):
        return
    elif kind != "teleport" and forced.peek("maxDistance") == "target_speed" and forced.switch("usesReaction"):
        run = part.step("compel", direction="away" if kind == "push" else "toward")
        part.add("pay", cost="reaction", then=[run])
    elif isinstance(feet, int) and "usesReaction" not in forced:
        most = limits.TELEPORT_FEET if kind == "teleport" else limits.FEET
        part.add(kind, feet=part.draft.bounded(effect.place("distance"), feet, most))
    else:
        return
    # A move is over at once, whatever time the file gives it.
    effect.take("movementType", "distance", *(("duration",) if way else ()))
    effect.child("trigger").word("movementType", "forced")
    forced.take("direction", "maxDistance")


def _described_push(part: Part) -> None:
    """The older files state a push only in the description of an effect that has nothing but its roll."""
    effect, draft = part.source, part.draft
    feet = Prose(effect.peek("description")).feet(r"is pushed # feet away")
    if feet and part.roll and not any("movementType" in other for other in draft.effects):
        draft.assume(effect.place("description"), f"It pushes {feet} feet, which no field states.")
        part.add("push", feet=feet)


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
