"""Turning a paragraph that has been read into weapons and features."""

from typing import Any

from triggers.importing.common import Json, all_of
from triggers.importing.monsters.act import Act, Lasting, merge
from triggers.importing.monsters.phrases import filled
from triggers.importing.tree import nodes

_RELEASE = {"type": "release"}


def weapons(act: Act) -> list[Json]:
    """Its weapon, and the same in two hands or thrown if the paragraph has that."""
    assert act.weapon is not None
    _settle(act, None)
    kind = next((node["damageType"] for node in nodes(act.steps) if "damageType" in node), "bludgeoning")
    weapon = {"id": act.values["id"], **act.weapon}
    weapon = weapon if "damage" in weapon else weapon | {"damage": "0", "damageType": kind}
    if any(node.get("type") == "charged" for node in nodes(act.steps)):
        # Only a feature, which is always running, can know how its owner has walked.
        act.routines = {"befall": _tidy(act.steps)}
        act.effects.append(filled("$on_hit", act.values))
    elif act.steps:
        weapon["onHit"] = _tidy(act.steps)
    if act.only:
        barred = {"type": "not", "of": all_of(act.only)}
        act.effects.append(filled("$barred", act.values | {"test": _as_recipient(barred)}))
    if not act.variant:
        return [weapon]
    held = {key: value for key, value in weapon.items() if key not in ("range", "longRange")}
    if act.is_thrown:
        hurled = {key: value for key, value in weapon.items() if key != "reach"}
        return [held, hurled | act.variant | {"id": f"{weapon['id']}-thrown"}]
    return [weapon, held | act.variant | {"id": f"{weapon['id']}-two-handed"}]


def used(act: Act) -> Json:
    """The keys of a feature that its owner uses."""
    feature, is_plain = act.feature, act.weapon is None
    effects = _settle(act, feature if is_plain else None)
    steps = act.steps
    if act.weapon is not None:
        steps = [_as_step(act.weapon, steps)]
        feature["range"] = {"type": "ranged", "distance": act.weapon.get("range") or max(act.weapon["reach"], 5)}
    if act.only:
        merge(feature, {"targets": {"only": all_of(act.only)}})
    return dict(_tidy(feature)) | {
        "effects": _tidy([{"trigger": {"type": "immediate"}, "do": steps}, *effects, *act.later])
    }


def passive(act: Act) -> Json:
    """The keys of a feature that runs by itself."""
    assert act.passive
    _settle(act, None)
    steps = [{"type": "if", "when": all_of(act.only), "then": act.steps}] if act.only else act.steps
    return act.feature | {"routines": {"befall": _tidy(steps)}, "effects": [act.passive, *act.effects]}


def _as_step(weapon: Json, steps: list[Json]) -> Json:
    dealt = [{"type": "damage", "dice": one["damage"], "damageType": one["damageType"]}
             for one in (weapon, *weapon.get("extraDamage", ())) if "damage" in one]  # fmt: skip
    using = "ranged_spell" if "range" in weapon else "melee_spell"
    return {"type": "attack", "using": using, "bonus": weapon["bonus"], "onHit": dealt + steps}


def _settle(act: Act, host: Json | None) -> list[Json]:
    """Put what lasts among the steps. It is the `host` feature that lasts if there is one, and gains these effects."""
    if (mild := act.mild) and mild.save and act.save:
        act.mild = None
        for version in act, mild:
            _settle(version, None)
        act.save |= {"onFail": mild.save["onFail"], "onBadFail": act.save["onFail"]}
        return []
    lasting = act.lasting
    if not lasting or not (lasting.gives or lasting.listens):
        return []
    if act.broken and not (lasting.until or lasting.duration or lasting.has_way_out):
        act.omits.append("what it leaves on the target is not given, as its end was not read")
        return []
    at = slice(lasting.index, lasting.index)
    listens = [*lasting.listens, *_saves(act, lasting)]
    if not (listens or lasting.duration or lasting.tags):
        for step in nodes(lasting.gives):
            if lasting.until and step.get("type") in ("condition", "flag", "modify", "resist"):
                step["until"] = lasting.until
            elif step.get("type") in ("flag", "modify", "resist"):
                step["until"] = "removed"
        lasting.place[at] = lasting.gives
        return []
    if len(conditions := [step for step in lasting.gives if step["type"] == "condition"]) == 1:
        conditions[0]["binds"] = lasting.worsens is None
    duration = lasting.duration or _rounds(lasting.until)
    if host is not None and (not act.save or lasting.place is act.save["onFail"]) and _is_simple(act, lasting):
        for step in nodes(act.steps):
            if step.get("type") in ("condition", "flag", "modify"):
                step.setdefault("until", "removed")
        lasting.place[at] = lasting.gives
        if act.save:
            act.save["onSuccess"].append(_RELEASE)
        merge(host, {"duration": duration, "tags": lasting.tags})
        return listens
    first = [{"trigger": {"type": "immediate"}, "do": lasting.gives}] if lasting.gives else []
    keys = {"duration": duration, "effects": _tidy(first + listens), "tags": lasting.tags or None}
    lasting.place[at] = [filled("$lingering", act.values | keys)]
    return []


def _is_simple(act: Act, lasting: Lasting) -> bool:
    """Whether all whom the feature is aimed at bear what lasts, unless they save."""
    return any(step is act.save for step in act.steps) if act.save else lasting.place is act.steps


def _rounds(until: Json | None) -> Json:
    if not until:
        return {"type": "permanent"}
    counted = "each_target" if until["of"] == "target" else "owner"
    return {"type": "timed", "value": 1, "unit": "round", "endsAt": until["type"], "countedOn": counted}


def _saves(act: Act, lasting: Lasting) -> list[Json]:
    """The saves that the target makes as its turns end."""
    if not act.save or not (lasting.repeats or lasting.worsens):
        return []
    again = {"type": "save", "ability": act.save["ability"], "dc": act.save["dc"], "onSuccess": [_RELEASE]}
    if not lasting.worsens:
        return [{"trigger": {"type": "turn_end"}, "do": [again]}]
    worse = {"type": "has_flag", "who": "target", "flag": "failed_twice", "own": True}
    lifted = [
        {"type": "remove_condition", "condition": step["condition"], "own": True}
        for step in lasting.gives
        if step["type"] == "condition"
    ]
    second = again | {"onFail": [*lifted, *lasting.worsens, {"type": "flag", "flag": "failed_twice"}]}
    for effect in lasting.listens:
        effect["when"] = all_of([worse, effect["when"]] if "when" in effect else [worse])
    step = {"type": "if", "when": {"type": "not", "of": worse}, "then": [second], "else": [again] * lasting.repeats}
    return [{"trigger": {"type": "turn_end"}, "do": [step]}]


def _as_recipient(test: Json) -> Json:
    """A test of the target, as one of the creature that is being attacked."""
    for node in nodes(test):
        if node["type"] not in ("not", "all", "any") and node.get(key := _subject(node), "target") == "target":
            node[key] = "recipient"
    return test


def _subject(test: Json) -> str:
    return "on" if test["type"] == "imposes" else "who"


def _tidy(value: Any) -> Any:
    """A copy without the branches that stayed empty."""
    if isinstance(value, list):
        return [one for one in map(_tidy, value) if not (isinstance(one, dict) and _is_idle(one))]
    if isinstance(value, dict):
        return {key: one for key, item in value.items() if (one := _tidy(item)) != []}
    return value


def _is_idle(step: Json) -> bool:
    return step.get("type") in ("if", "save") and not step.keys() & {"then", "else", "onFail", "onBadFail", "onSuccess"}
