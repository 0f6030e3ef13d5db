"""`recurringMechanics`: damage or healing that comes again, on a creature's turns or in an area."""

from triggers.content.words import ABILITIES, DAMAGE_TYPES
from triggers.importing.aralia.amounts import amount
from triggers.importing.aralia.fields import Fields
from triggers.importing.aralia.part import Part
from triggers.importing.aralia.zones import listening, named_moments, recurs_in_area, stated_moments
from triggers.importing.common import Json


def recurring(part: Part) -> None:
    """Each entry becomes an effect of its own."""
    in_area = "zone" in part.draft.spell and recurs_in_area(part.source)
    for given in part.source.children("recurringMechanics"):
        if (_in_area if in_area else _on_turns)(part, given):
            given.take("timing", "notes")
        else:
            given.put_back()


def _step(part: Part, given: Fields, who: str) -> Json | None:
    harm, gain = given.child("damage"), given.child("healing")
    kind = harm.word("type", *DAMAGE_TYPES)
    same = kind and harm.peek("dice") == part.source.child("damage").peek("dice")
    dice = amount(part.draft, harm if kind else gain, part.source.child("scaling") if same else Fields({}))
    if dice is None:
        return None
    if kind:
        return {"type": "damage", "who": who, **dice, "damageType": kind}
    return {"type": "temp_hp" if gain.switch("isTemporaryHp") else "heal", "who": who, **dice}


def _saved(given: Fields, step: Json | None) -> Json | None:
    """The step behind the entry's save, if it has one."""
    if step is None or "saveType" not in given:
        return step
    ability = given.word("saveType", *ABILITIES)
    outcome = given.word("saveEffect", "none", "half", "negates", "negates_condition")
    half = {"halfOnSuccess": True} if outcome == "half" and step["type"] == "damage" else {}
    return {"type": "save", "who": step["who"], "ability": ability, **half, "onFail": [step]} if ability else None


def _in_area(part: Part, given: Fields) -> bool:
    draft = part.draft
    # A moment at which some effect's own trigger deals damage is the same damage, told twice.
    dealt = {"immediate", *(kind for effect in draft.effects if "damage" in effect for kind in stated_moments(effect))}
    kinds = [kind for kind in named_moments(given.peek("timing")) if kind not in dealt]
    if not (kinds and (step := _saved(given, _step(part, given, "actor")))):
        return False
    draft.assume(given.path, f"It falls on anyone in the area, at: {', '.join(kinds)}.")
    once = given.word("frequency", "first_per_turn", "once_per_turn") or draft.prose.says("only once per turn")
    often = {"frequency": "first_per_turn", "group": "zone"} if once else {}
    part.standing += [{"trigger": listening(kind) | often, "do": [step]} for kind in kinds]
    return True


def _on_turns(part: Part, given: Fields) -> bool:
    timing, step = given.peek("timing"), _step(part, given, "target")
    twin = any("damage" in effect and stated_moments(effect) == [timing] for effect in part.draft.effects)
    if timing not in ("turn_start", "turn_end") or step is None or (twin and step["type"] == "damage"):
        return False
    ends = given.word("successOutcome", "spell_ends")
    if (
        ends
        and given.word("failureOutcome", "spell_continues")
        and "repeatSave" in part.source.child("statusCondition")
    ):
        # The save is the status's own, and decides only whether there is a next time.
        given.take("saveType", "saveEffect")
    elif (step := _saved(given, step)) is None:
        return False
    elif ends and step["type"] == "save":
        step["onSuccess"] = [{"type": "release", "who": "target"}]
    part.listen({"type": timing, "priority": 1}, part.mark(), step)
    return True
