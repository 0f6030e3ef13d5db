"""What decides whether an effect happens: an attack, a save, or something that only the prose tells."""

from triggers.content.words import ABILITIES
from triggers.importing.aralia.actions import granted_action
from triggers.importing.aralia.draft import Prose
from triggers.importing.aralia.fields import Fields
from triggers.importing.aralia.kinds import kind_test, save_modifiers
from triggers.importing.aralia.part import Part
from triggers.importing.common import Json

_SAVE = r"\b(str|dex|con|int|wis|cha)[a-z]* sav(e|ing)"
_RESTATES_TRIGGER = r"\b(moves?|hits?|attacks?|targets|enters?|casts|within range|any$|the first attack missed)"


def decide(part: Part) -> bool:
    """Give a part its roll. False if we cannot tell when it applies, so that the referee must."""
    condition = part.source.child("condition")
    kind = condition.word("type", "always", "hit", "save")
    if kind == "save":
        ability = condition.word("saveType", *ABILITIES)
        outcome = condition.word("saveEffect", "none", "half", "negates", "negates_condition")
        if not ability or (not outcome and "saveEffect" in condition):
            return False
        if not outcome and "damage" in part.source:
            part.draft.assume(condition.path, "A successful save takes no damage.")
        _save(part, ability, outcome == "half")
    elif kind == "hit":
        if not part.moment.on_hit:
            part.roll, part.half = _attack(part), _grazes(part)
    elif kind is None or not _always(part):
        return False
    # With no area, a spell of range `self` would fall on its own caster.
    at_caster = part.draft.spell["range"]["type"] == "self" and "area" not in part.draft.spell
    aimed = part.moment.on_cast or part.moment.trigger["type"] == "on_target_attack"
    if at_caster and aimed and part.who == "target" and (part.roll or "damage" in part.source):
        return False
    return "attackerFilter" not in part.source and (
        not is_filtered(part) or bool(_kind(part)) or ("damage" in part.source and not part.half)
    )


def _save(part: Part, ability: str, half: bool) -> None:
    draft = part.draft
    burst = draft.prose.feet(r"each creature within # feet of (it|the target)\b")
    if burst and not draft.spell.keys() & {"area", "zone"}:
        draft.assume(part.source.path, f"The save is for the target and everyone within {burst} feet of it.")
        part.around = {"type": "select", "around": part.who, "within": burst, "side": "anyone", "do": None}
    # Siblings that name one save share it, though only one of them may say what bears on it.
    conditions = [effect.child("condition") for effect in draft.effects]
    keys: Json = {}
    for condition in (one for one in conditions if one.peek("saveType") == ability):
        keys |= save_modifiers(condition, part.who) if part.moment.on_cast else {}
    part.roll, part.half = part.step("save", ability=ability, **keys), half and "damage" in part.source


def _attack(part: Part) -> Json:
    draft = part.draft
    granted = {"melee_spell_attack": "melee", "ranged_spell_attack": "ranged"}
    given = granted_action(draft, part.source).lookup("attackType", granted) if not part.moment.on_cast else None
    given = given or draft.source.word("attackType", "melee", "ranged")
    named = draft.prose.says(r"\b(melee|ranged) spell attack")
    if not named and draft.prose.says(r"melee (weapon attack|attack with (a weapon|it))"):
        return part.step("attack", using="melee_weapon")
    reach = given or (named[1] if named else None)
    if reach is None:
        reach = "ranged" if draft.spell["range"].get("distance", 5) > 5 else "melee"
        draft.assume(part.source.place("condition"), f"`hit` means a {reach} spell attack.")
    return part.step("attack", using=f"{reach}_spell")


def _grazes(part: Part) -> bool:
    """Whether a miss still deals half the damage."""
    effect = part.source
    if effect.data.get("missDamageMultiplier") == 0.5:
        effect.take("missDamageMultiplier")
        return True
    return "damage" in effect and bool(Prose(f"{part.text} {part.draft.prose}").says(r"on a miss[^.]* half"))


def _always(part: Part) -> bool:
    """`always` can hide a roll, or a proviso, in the prose."""
    draft, effect, text = part.draft, part.source, part.text
    place = effect.place("condition")
    if "statusCondition" in effect and part.moment.on_cast and "damage" not in effect:
        return not draft.prose.says(rf"hit points of|pool of|hit points or fewer|{_SAVE}")
    if "damage" not in effect or "requiresStatus" in effect.child("condition"):
        return True
    second = effect.child("secondaryTargeting")
    if second.word("trigger", "primary_hit") or text.says(r"on a hit, a second creature"):
        part.roll = _attack(part)
        return True
    proviso = text.says(r"\b(?:if|unless|only when|only while) ([^,.;)]*)")
    if proviso and not Prose(proviso[1]).says(_RESTATES_TRIGGER):
        return False
    chosen = part.moment.around or part.moment.trigger["type"] == "on_caster_action"
    if text.says(r"\bcan (deal|take) [0-9]|exposed to") and not chosen:
        if part.moment.on_cast or part.who != "target":
            return False
        draft.assume(place, "The damage may or may not apply, so the caster is asked each time.")
        part.moment.optional = True
    if effect.text("description") and (save := text.says(_SAVE)):
        ability = next(name for name in ABILITIES if name.startswith(save[1]))
        draft.assume(place, f"It says `always`, but the {ability} save in its description applies.")
        _save(part, ability, bool(text.says("half")))
    elif text.says(r"makes a (ranged|melee) spell attack"):
        draft.assume(place, "It says `always`, but the attack in its description applies.")
        part.roll = _attack(part)
    return True


def _kind(part: Part) -> Json | None:
    return kind_test(Fields(part.source.child("condition").child("targetFilter").data))


def is_filtered(part: Part) -> bool:
    """Whether the effect is for only some of the creatures that the spell affects."""
    mine, first = (
        effect.child("condition").data.get("targetFilter") for effect in (part.source, part.draft.effects[0])
    )
    return mine not in (None, first)
