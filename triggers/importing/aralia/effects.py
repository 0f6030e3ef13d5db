"""Aralia's flat list of effects as ours, in which siblings share one roll."""

import json
from copy import deepcopy
from dataclasses import replace

from triggers.importing.aralia import defenses, outcomes, recurring, standing, statuses
from triggers.importing.aralia.aim import PER_SLOT
from triggers.importing.aralia.draft import Draft, rounds_of
from triggers.importing.aralia.fields import Fields
from triggers.importing.aralia.kinds import kind_test
from triggers.importing.aralia.moment import Moment
from triggers.importing.aralia.moments import moments_of
from triggers.importing.aralia.part import Part, when
from triggers.importing.aralia.rolls import decide, is_filtered
from triggers.importing.common import Json, slug
from triggers.importing.tree import nodes

_READERS = (
    outcomes.damage, outcomes.healing, outcomes.cure, outcomes.hit_point_state, outcomes.movement, outcomes.terrain,
    statuses.status, recurring.recurring, defenses.defense, defenses.linked_damage, standing.roll_changes,
    standing.damage_changes, standing.taunt, standing.ward,
)  # fmt: skip
_KINDS = (
    "damage", "healing", "status_condition", "attack_roll_modifier", "defensive", "movement", "terrain",
    "summoning", "utility",
)  # fmt: skip
_END = {"type": "end_spell"}
_LASTING = "condition", "flag", "modify", "resist", "temp_hp"


def convert_effects(draft: Draft) -> list[Json]:
    """Our effects. The spell's duration is stretched if they need more time than it gives."""
    modes = _modes(draft)
    _outlast(draft)
    parts = [part for effect in draft.effects for part in _parts(draft, effect, modes)]
    later = [effect for part in parts for effect in part.standing]
    _stretch(draft, parts, later)
    moments = [part.moment for i, part in enumerate(parts) if part.moment not in (p.moment for p in parts[:i])]
    moments.sort(key=lambda moment: not moment.on_cast)
    effects = [effect for moment in moments for effect in _join(draft, moment, parts)]
    if draft.options:
        options = [{"id": option} for option in draft.options]
        choose = {"type": "choose", "text": "Which form does it take?", "options": options}
        effects.insert(0, {"trigger": {"type": "immediate"}, "do": [choose]})
    if draft.lasts and not any(effect["trigger"]["type"] == "on_caster_action" for effect in effects):
        later += standing.zone_moves(draft, effects) or standing.upkeep(draft)
    later += standing.endings(draft)
    _one_sustain(draft, effects)
    return effects + [effect for i, effect in enumerate(later) if effect not in later[:i]]


def _one_sustain(draft: Draft, effects: list[Json]) -> None:
    """A spell has one sustain cost, so an effect at any other cost becomes a use."""
    sustains = [effect for effect in effects if "sustainCost" in effect["trigger"]]
    for effect in sustains[1:]:
        if (cost := effect["trigger"]["sustainCost"]) != sustains[0]["trigger"]["sustainCost"]:
            draft.assume(
                "effects", "Its later actions differ in cost. The first is a sustain, and the others are uses."
            )
            effect["trigger"] = {"type": "on_use", "of": "owner", "cost": cost["actionType"]}


def _modes(draft: Draft) -> dict[str, list[int]] | None:
    """The effects that belong to each of the caster's options. `None` if there are modes that we cannot tell apart."""
    choice = draft.source.child("modeChoice")
    modes = {slug(option.peek("label")): option.data.get("effectIndices") for option in choice.children("options")}
    lists = {label: indices for label, indices in modes.items() if label and isinstance(indices, list)}
    if not choice or (len(lists) == len(modes) and len({str(indices) for indices in lists.values()}) == 1):
        return {}
    if len(lists) < 2 or len(lists) < len(modes) or choice.peek("type") != "choose_one":
        return None
    draft.options = list(lists)
    choice.take("type", "optionCount", "optionsSource")
    choice.word("timing", "on_cast")
    for option in choice.children("options"):
        option.take("label", "effectIndices", "effectTypes")
    return lists


def _parts(draft: Draft, effect: Fields, modes: dict[str, list[int]] | None) -> list[Part]:
    effect.word("type", *_KINDS)
    effect.take("tags", "utilityType")
    parts = [Part(draft, effect, moment) for moment in moments_of(draft, effect)]
    if modes is None or not (parts and all(decide(part) and _require(part) for part in parts)):
        roll = parts[0].roll if parts and parts[0].moment.on_cast and not parts[0].around else None
        return [_reminder(draft, effect, "When this applies is for the referee to judge", roll)]
    kinds = outcomes.damage_choices(draft, effect)
    if kinds and draft.options in ([], kinds):
        draft.options = kinds
        parts = [replace(part, options=[kind], steps=[], standing=[]) for part in parts for kind in kinds]
    for part in parts:
        part.options = part.options or [label for label, held in modes.items() if draft.effects.index(effect) in held]
        for read in _READERS:
            read(part)
        if part.steps and is_filtered(part):
            part.steps = [_if_it_applies(part)]
    slows = "terrainType" in effect and draft.spell.get("zone", {}).get("difficult")
    if not (slows or any(part.steps or part.standing for part in parts)):
        if parts[0].moment.trigger["type"] == "on_target_move":
            return [_reminder(draft, effect, "No step can say this")]
        for part in parts:
            part.steps.append(_manual(part, "No step can say this"))
    return parts


def _reminder(draft: Draft, effect: Fields, reason: str, roll: Json | None = None) -> Part:
    """An effect told once, on the cast. A reminder on each turn or step would drown the fight."""
    part = Part(draft, effect, Moment({"type": "immediate"}), roll)
    part.steps.append(_manual(part, reason))
    return part


def _if_it_applies(part: Part) -> Json:
    """Steps for only some kinds of creature. Where those are not our types or sizes, they wait on a question."""
    if test := kind_test(part.source.child("condition").child("targetFilter"), part.who):
        return {"type": "if", "when": test, "then": part.steps}
    kinds = json.dumps(part.source.child("condition").data["targetFilter"], ensure_ascii=False)
    options = [{"id": "does-not-apply"}, {"id": "applies", "do": part.steps}]
    return {
        "type": "choose",
        "text": f"Does this apply? {part.source.text('description') or kinds}",
        "options": options,
    }


def _require(part: Part) -> bool:
    """Make `requiresStatus` a test. False if it names a status that we cannot see."""
    condition = part.source.child("condition")
    names = condition.data.get("requiresStatus", [])
    if not isinstance(names, list) or (names and part.moment.around):
        return False
    tests = [statuses.status_test(part.draft, str(name).lower(), part.moment.who) for name in names]
    part.moment.when += [test for test in tests if test]
    if all(tests):
        condition.take("requiresStatus")
    return all(tests)


def _manual(part: Part, reason: str) -> Json:
    effect = part.source
    text = effect.text("description") or effect.text("special") or part.text or f"See {effect.path} of the source."
    part.draft.leave(effect.path, f"{reason}: {text}")
    return {"type": "manual", "text": str(text)}


def _outlast(draft: Draft) -> None:
    """An instantaneous spell that gives something for minutes has to last as long, as a casting owns what it gives."""
    holders = [held for e in draft.effects for held in (e.child("statusCondition"), e.child("attackRollModifier"))]
    # A copy is read, so that the times are not yet taken.
    times = [Fields(held.child("duration").data) for held in holders if held.peek("name") != "prone"]
    rounds = max(map(rounds_of, times), default=0)
    if not draft.lasts and rounds > 2:
        draft.assume("duration", f"It is instantaneous, but lasts for the {rounds:,} rounds of what it gives.")
        draft.spell["duration"] = {
            "type": "timed",
            "value": draft.bounded("duration", rounds, 100_000),
            "unit": "round",
        }


def _stretch(draft: Draft, parts: list[Part], later: list[Json]) -> None:
    waits = [part for part in parts if not part.moment.on_cast]
    ends = [node.get("until") for part in parts for node in nodes(part.steps)]
    kept = any(_keeps(step) or step.get("type") == "manual" for part in parts for step in nodes(part.steps))
    if parts and draft.lasts and not (waits or later or kept or "zone" in draft.spell):
        draft.leave("duration", "The spell lasts, but no field says what it does in that time.")
    if not draft.lasts and (waits or later or any(map(_needs_time, nodes([part.steps for part in parts])))):
        if waits or not any(isinstance(end, dict) for end in ends):
            draft.assume("duration", "It is instantaneous but acts later, so it lasts through the caster's next turn.")
        draft.spell["duration"] = {"type": "timed", "value": 1, "unit": "round", "endsAt": "turn_end"}
    elif draft.rounds == 1 and ({"type": "turn_end", "of": "owner"} in ends or any(p.moment.first_hit for p in parts)):
        draft.spell["duration"]["endsAt"] = "turn_end"


def _join(draft: Draft, moment: Moment, everyone: list[Part]) -> list[Json]:
    """The parts of one moment as one effect, or as one for each option."""
    parts = [part for part in everyone if part.moment == moment]
    tests = list(moment.when)
    if moment.who == "target" and not moment.on_cast and any(part.moment.first_hit for part in everyone):
        # Until the hit has landed, the caster is the target.
        tests.append({"type": "not", "of": {"type": "is", "who": "target", "as": "owner"}})
    effects = []
    for option in draft.options if any(part.options for part in parts) else [""]:
        chosen = [part for part in parts if not part.options or option in part.options]
        steps = _steps(draft, chosen, _lets_go(draft, moment, everyone))
        if not steps:
            continue
        steps = _finish(draft, moment, steps, everyone)
        picked = [{"type": "chose", "option": option}] if option else []
        head = {"trigger": moment.trigger, **when(tests + picked), **({"offer": "free"} if moment.optional else {})}
        effects.append({**head, "do": _inside(moment.around, steps)})
    return effects


def _inside(around: Json | None, steps: list[Json]) -> list[Json]:
    return [{key: steps if value is None else value for key, value in around.items()}] if around else steps


def _steps(draft: Draft, parts: list[Part], lets_go: bool) -> list[Json]:
    """Each roll is made once, and holds the steps of all the parts that name it."""
    steps: list[Json] = []
    rolls: list[tuple[Json, Json]] = []
    for part in parts:
        branch = steps
        if part.roll:
            roll = next((made for named, made in rolls if named == part.roll), None)
            if roll is None:
                roll = deepcopy(part.roll)
                _home(draft, part, rolls, steps).extend(_inside(part.around, [roll]))
                rolls.append((part.roll, roll))
            if part.half:
                roll["halfOnMiss" if roll["type"] == "attack" else "halfOnSuccess"] = True
            branch = roll.setdefault("onHit" if roll["type"] == "attack" else "onFail", [])
        for step in part.steps:
            if step not in branch:
                branch.append(step)
            elif step["type"] != "manual":
                draft.assume(part.source.path, "It repeats an earlier effect, and happens once.")
    damaging = [part for part in parts if "damage" in part.source and part.roll and part.roll["type"] == "save"]
    if any(one.half != other.half and one.roll == other.roll for one in damaging for other in damaging):
        draft.assume("effects", "A successful save halves all the damage of that save.")
    if lets_go and rolls and not (parts[0].around or parts[0].moment.around):
        first = rolls[0][1]
        who = {"who": first["who"]} if "who" in first else {}
        first["onMiss" if first["type"] == "attack" else "onSuccess"] = [{"type": "release", **who}]
    return steps


def _home(draft: Draft, part: Part, rolls: list[tuple[Json, Json]], steps: list[Json]) -> list[Json]:
    """Where a new roll goes: a save after an attack is made only on a hit, unless the prose says otherwise."""
    attack = next((made for _, made in rolls if made["type"] == "attack"), None)
    if attack is None or draft.prose.says("hit or miss"):
        return steps
    draft.assume(part.source.place("condition"), "The save is made only if the attack hits.")
    branch: list[Json] = attack["onHit"]
    return branch


def _keeps(step: Json) -> bool:
    return step.get("type") in _LASTING and step.get("until") != "removed"


def _needs_time(step: Json) -> bool:
    return step.get("type") in ("flag", "modify", "resist") and "until" not in step


def _lingers(parts: list[Part]) -> bool:
    """Whether the caster's next hit leaves the spell on the creature hit."""
    kept = any(_keeps(step) for part in parts if part.moment.first_hit for step in nodes(part.steps))
    return kept or any(part.moment.who == "target" and not part.moment.on_cast for part in parts)


def _lets_go(draft: Draft, moment: Moment, parts: list[Part]) -> bool:
    """Whether a creature that escapes the first roll is free of the whole spell."""
    if not draft.lasts or "zone" in draft.spell or not (moment.trigger["type"] == "immediate" or moment.first_hit):
        return False
    if draft.prose.says(r"even if the first attack missed") or (moment.first_hit and not _lingers(parts)):
        return False
    for part in parts:
        kind = part.moment.trigger["type"]
        if kind == "after_primary" or (kind == "on_caster_action" and part.roll):
            return False
        if part.moment == moment and not part.roll and (part.standing or any(map(_keeps, nodes(part.steps)))):
            return False
    rolls = [part.roll for part in parts if part.moment == moment and part.roll and not part.around]
    return all(roll == rolls[0] or rolls[0]["type"] == "attack" for roll in rolls)


def _finish(draft: Draft, moment: Moment, steps: list[Json], parts: list[Part]) -> list[Json]:
    """End the spell once it is spent, or move it to the creature that was hit."""
    if moment.first_hit:
        if _lingers(parts):
            return [{"type": "retarget", "who": "recipient"}, *steps]
        return [*steps, _END]
    # What follows is for a spell with just one effect that comes again.
    repeated = {part.source for part in parts if not part.moment.on_cast}
    if len(repeated) != 1 or not any(part.moment == moment and part.source in repeated for part in parts):
        return steps
    if draft.prose.says(r"damage, and the spell ends|doing so ends the spell"):
        return [*steps, _END]
    stock = draft.targeting.child("instanceAllocation")
    if stock.peek("instanceType") == "projectile" and (uses := stock.number("baseCount")):
        more = stock.lookup("scalingRule", PER_SLOT)
        grown = more and {"base": uses - more * draft.spell["level"], "plus": ["slot"] * more}
        draft.spell["counters"] = {"uses": grown or uses}
        spent = {"type": "counter", "counter": "uses", "atMost": 0}
        return [*steps, {"type": "spend", "counter": "uses"}, {"type": "if", "when": spent, "then": [_END]}]
    return steps
