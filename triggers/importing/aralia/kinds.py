"""Aralia's filters on the types and sizes of creatures, as tests."""

from triggers.content.words import CREATURE_TYPES
from triggers.importing.aralia.draft import Draft
from triggers.importing.aralia.fields import Fields
from triggers.importing.common import Json, all_of
from triggers.world import SIZES

_TYPES = {"creatureTypes": True, "creatureType": True, "excludeCreatureTypes": False}
_SIZES = "sizes", "size"


def kind_test(given: Fields, who: str = "target") -> Json | None:
    """Take a filter, if all of it is about types and sizes that we have."""
    role = {} if who == "target" else {"who": who}
    tests: list[Json] = []
    probe = Fields(given.data)
    for key, is_wanted in _TYPES.items():
        if types := probe.words(key, *CREATURE_TYPES):
            test = {"type": "is_type", **role, "types": types}
            tests.append(test if is_wanted else {"type": "not", "of": test})
    for key in _SIZES:
        if ranks := sorted({SIZES.index(size) for size in probe.words(key, *SIZES)}):
            if ranks[-1] - ranks[0] >= len(ranks) or len(ranks) == len(SIZES):
                return None
            bounds = {"atLeast": ranks[0], "atMost": ranks[-1]}
            kept = {name: SIZES[rank] for name, rank in bounds.items() if rank != (0, len(SIZES) - 1)[name == "atMost"]}
            tests.append({"type": "is_size", **role, **kept})
    if not tests or any(probe.left()):
        return None
    given.take(*given.data)
    return all_of(tests)


def limit_targets(draft: Draft) -> None:
    """Keep a spell off the kinds of creature that its targeting rules out, or that all its effects do."""
    if (draft.spell["range"]["type"] == "self" and "area" not in draft.spell) or "zone" in draft.spell:
        return
    filters = [effect.child("condition").child("targetFilter") for effect in draft.effects]
    tests = [kind_test(draft.targeting.child("filter"))]
    if filters and all(one.data == filters[0].data for one in filters):
        tests += map(kind_test, filters)
    valid = draft.targeting.data.get("validTargets")
    if valid == ["humanoids"]:
        draft.targeting.take("validTargets")
        tests.append({"type": "is_type", "types": ["humanoid"]})
    if found := [test for index, test in enumerate(tests) if test and test not in tests[:index]]:
        draft.spell.setdefault("targets", {})["only"] = all_of(found)


def save_modifiers(condition: Fields, who: str) -> Json:
    """Take what makes a save harder or easier, as keys of the step."""
    keys: Json = {}
    for given in condition.children("saveModifiers"):
        kind = given.peek("type")
        if kind == "cover_bypass" and condition.peek("saveType") == "dexterity":
            if len(set(given.words("ignoredCover", "half", "three_quarters"))) < 2:
                given.put_back()
                continue
            keys["ignoresCover"] = True
        elif kind in ("advantage", "disadvantage") and "roll" not in keys and "condition" not in given:
            if not (test := kind_test(given.child("appliesTo"), who)):
                continue
            keys |= {"roll": kind, "rollIf": test}
        else:
            continue
        given.take("type", "reason", *(() if given.data.get("advantageOnDamage") else ("advantageOnDamage",)))
    return keys
