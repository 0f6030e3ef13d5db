"""Status conditions, and the ways out of them."""

import re

from triggers.content.words import ABILITIES, SKILLS, STATUSES
from triggers.importing.aralia.draft import Draft
from triggers.importing.aralia.fields import Fields
from triggers.importing.aralia.part import Part
from triggers.importing.common import Json, slug

_FLAGS = {"reactions suppressed": "no_reactions", "no healing": "no_healing"}
_TEMPLATE_SAVE = {"timing": "turn_end", "saveType": "Wisdom", "successEnds": True, "useOriginalDC": True}
_REPEATS = r"repeats? the sav|another \w+ saving throw|end of each of its turns"


def status_test(draft: Draft, name: str, who: str) -> Json | None:
    """The test for a status that is one of ours, or that this spell gives."""
    if name in STATUSES:
        return {"type": "has_condition", "who": who, "condition": name}
    if slug(name) and any(effect.child("statusCondition").peek("name") == name for effect in draft.effects):
        return {"type": "has_flag", "who": who, "flag": _FLAGS.get(name, slug(name))}
    return None


def status(part: Part) -> None:
    """A condition of ours. Any other becomes a flag, and what it means is left to the referee."""
    given, draft = part.source.child("statusCondition"), part.draft
    name = given.peek("name")
    if not slug(name):
        return
    given.take("name")
    if given.data.get("level") == 1:
        given.take("level")
    if given.data.get("repeatSave") == _TEMPLATE_SAVE and not draft.prose.says(_REPEATS):
        given.take("repeatSave")
        given.data = {key: value for key, value in given.data.items() if key != "repeatSave"}
    names = re.split(r"\s*[,/]\s*", name)
    if set(names) <= set(STATUSES):
        steps = [part.step("condition", condition=one, until=_until(part, given, one)) for one in names]
        if "/" in name:
            options = [{"id": one, "do": [step]} for one, step in zip(names, steps, strict=True)]
            steps = [{"type": "choose", "text": "Which condition?", "options": options}]
        part.steps += steps
        tests = [{"type": "has_condition", "who": "target", "condition": one} for one in names]
        test = tests[0] if len(tests) == 1 else {"type": "any", "of": tests}
    else:
        test = {"type": "has_flag", "who": "target", "flag": _FLAGS.get(name, slug(name))}
        part.add("flag", flag=test["flag"], until=part.until(given))
        if name not in _FLAGS and not part.source.data.keys() & {"attackRollModifier", "savingThrowModifier"}:
            draft.leave(given.place("name"), f'"{given.data["name"]}" is no condition of ours, and is only a flag.')
    if "zone" not in draft.spell and (part.who == "target" or part.moment.first_hit):
        _ways_out(part, given, test, [{"type": "release", "who": "target"}])
    elif cures := [
        {"type": "remove_condition", "who": "target", "condition": n, "own": True} for n in names if n in STATUSES
    ]:
        _ways_out(part, given, test, cures)


def _until(part: Part, given: Fields, name: str) -> Json | str | None:
    draft = part.draft
    if name == "prone" and not ("repeatSave" in given or "selfEndingBlocked" in given):
        # Whatever time the file gives, a creature is prone until it stands up.
        given.take("duration")
        return "removed"
    until = part.until(given)
    if "zone" in draft.spell and draft.prose.says(r"as long as it remains in|while in the"):
        return "zone_exit"
    return until or (None if draft.lasts else "removed")


def _ways_out(part: Part, given: Fields, test: Json, free: list[Json]) -> None:
    def roll(kind: str, ability: str) -> Json:
        return {"type": kind, "who": "target", "ability": ability, "onSuccess": free}

    escape, repeat = given.child("escapeCheck"), given.child("repeatSave")
    if (ability := escape.word("ability", *ABILITIES)) and escape.word("dc", "spell_save_dc"):
        if cost := escape.word("actionCost", "action", "bonus_action"):
            escape.words("eligibleActors", "affected_creature")
            check = roll("check", ability)
            if skill := escape.word("skill", *(name for name, of in SKILLS.items() if of == ability)):
                check["skills"] = [skill]
                del check["ability"]
            part.listen({"type": "on_use", "cost": cost}, [test], check)
            if repeat.peek("saveType") == f"{ability}_check" and repeat.word("timing", "on_action"):
                repeat.take("saveType", "successEnds", "useOriginalDC")
    else:
        escape.put_back()
    ability, timing = repeat.peek("saveType"), repeat.peek("timing")
    # A sibling that saves at the same moment is this very save, with what a failure does.
    twin = any(
        (other.child("trigger").peek("type"), other.child("condition").peek("saveType")) == (timing, ability)
        and "requiresStatus" in other.child("condition")
        for other in part.draft.effects
    )
    if ability in ABILITIES and timing in ("turn_start", "turn_end") and not twin and repeat.switch("successEnds"):
        repeat.take("saveType", "timing")
        repeat.switch("useOriginalDC")
        part.listen({"type": timing}, [test], roll("save", ability))
        if repeat.words("additionalTimings", "on_damage"):
            edge = {"roll": "advantage"} if repeat.child("modifiers").switch("advantageOnDamage") else {}
            part.listen({"type": "on_damage_taken"}, [test], roll("save", ability) | edge)
    breaks = given.data.get("breakTriggers")
    if isinstance(breaks, list) and "target_takes_damage" in breaks:
        given.words("breakTriggers", "target_takes_damage")
        part.listen({"type": "on_damage_taken"}, [test], *free)
