"""Fields that become effects of their own: changes to later rolls, taunts, wards and early endings."""

from triggers.content.words import ABILITIES, STATUSES
from triggers.importing.amounts import dice_text
from triggers.importing.draft import Draft
from triggers.importing.fields import Fields, Json
from triggers.importing.part import Part, when

_END = {"type": "end_spell"}
_NOT_AT_TARGET = {"type": "not", "of": {"type": "is", "who": "recipient", "as": "target"}}
_AT_ENEMY = {"type": "side", "who": "recipient", "is": "enemy"}
_BY_ALLY = {"type": "side", "who": "actor", "is": "ally"}
_BY_OWNER = {"type": "is", "who": "actor", "as": "owner"}
_USES = {
    "while_active": {}, "until_start_of_caster_next_turn": {}, "next_attack": {"frequency": "once"},
    "next_attack_roll": {"frequency": "once"}, "next_save": {"frequency": "once"},
}  # fmt: skip
_ANY_MOVE = {"type": "on_target_move", "of": {"side": "anyone"}}

_ENDINGS: dict[str, tuple[Json, list[Json]]] = {
    "target_makes_attack_roll": ({"type": "on_target_attack", "timing": "after"}, []),
    "target_casts_spell": ({"type": "on_target_cast"}, []),
    "target_deals_damage": ({"type": "on_damage_dealt"}, []),
    "target_takes_damage": ({"type": "on_damage_taken"}, []),
    "target_drops_to_0_hp": ({"type": "on_drop"}, []),
    "caster_drops_to_0_hp": ({"type": "on_drop", "of": "owner"}, []),
    "caster_or_ally_damages_target": ({"type": "on_damage_taken"}, [{"type": "any", "of": [_BY_OWNER, _BY_ALLY]}]),
    "temporary_hit_points_depleted": (
        {"type": "on_damage_taken"}, [{"type": "hit_points", "pool": "temporary", "atMost": 0}],
    ),
    "target_has_total_cover_from_caster": (_ANY_MOVE, [{"type": "total_cover", "between": ["owner", "target"]}]),
    "caster_attacks_other": ({"type": "on_target_attack", "of": "owner"}, [_NOT_AT_TARGET]),
    "caster_ally_damages_target": ({"type": "on_damage_taken"}, [_BY_ALLY]),
    "caster_casts_spell_on_other_enemy": (
        {"type": "on_target_cast", "of": "owner"}, [_AT_ENEMY, _NOT_AT_TARGET],
    ),
}  # fmt: skip


def _apart(feet: int, other: str = "target") -> Json:
    return {"type": "distance", "between": ["owner", other], "over": feet}


def _ending(trigger: Json, tests: list[Json]) -> Json:
    return {"trigger": trigger, **when(tests), "do": [_END]}


def roll_changes(part: Part) -> None:
    """Advantage, disadvantage or dice on the creature's later attacks and saves, or on attacks against it."""
    attack, save, penalty = map(part.source.child, ("attackRollModifier", "savingThrowModifier", "savePenalty"))
    role = attack.lookup("direction", {"outgoing": {}, "incoming": {"role": "recipient"}})
    kind = attack.lookup("attackKind", {"any": {}, "weapon": {"source": "weapon"}, "spell": {"source": "spell"}})
    known = role is not None and kind is not None
    _change(part, attack, {"type": "on_target_attack", **(role or {}), **(kind or {})} if known else None)
    ability = save.word("ability", *ABILITIES)
    _change(part, save, {"type": "on_save", **({"abilities": [ability]} if ability else {})})
    if (dice := dice_text(penalty.peek("dice"))) and penalty.word("applies", "next_save"):
        penalty.take("dice")
        step = {"type": "change_roll", "subtract": {"dice": dice}}
        part.listen({"type": "on_save", "frequency": "once"}, part.mark(part.until(penalty)), step)


def _change(part: Part, given: Fields, trigger: Json | None) -> None:
    mode = given.word("modifier", "advantage", "disadvantage", "bonus", "penalty")
    uses, dice = given.lookup("consumption", _USES), dice_text(given.text("dice"))
    given.take("notes", "duration")
    by_dice = mode in ("bonus", "penalty")
    # Anything more, in the field or as an "if" in its notes, narrows it in a way that we cannot test.
    narrowed = any(given.left()) or given.peek("notes").startswith("if ")
    given.put_back()
    if trigger is None or mode is None or uses is None or narrowed or by_dice != bool(dice):
        return
    given.take(*(key for key in given.data if key != "duration"))
    change = {"add" if mode == "bonus" else "subtract": {"dice": dice}} if by_dice else {"roll": mode}
    part.listen(trigger | uses, part.mark(part.until(given)), {"type": "change_roll", **change})


def immunity(part: Part) -> None:
    """Immunity to conditions: each is taken away as it comes."""
    if part.source.peek("defenseType") != "immunity":
        return
    for name in part.source.words("conditionImmunity", *STATUSES):
        part.source.take("defenseType")
        cure = {"type": "remove_condition", "who": "target", "condition": name}
        part.listen({"type": "on_condition", "conditions": [name]}, part.mark(part.until(part.source)), cure)


def taunt(part: Part) -> None:
    """Disadvantage against others, a leash, and what breaks them."""
    given = part.source.child("taunt")
    if given.switch("disadvantageAgainstOthers"):
        others = {"type": "not", "of": {"type": "is", "who": "recipient", "as": "owner"}}
        part.listen(
            {"type": "on_target_attack"}, [*part.mark(), others], {"type": "change_roll", "roll": "disadvantage"}
        )
    endings = dict(_ENDINGS)
    if feet := given.number("leashRangeFeet"):
        step = {"type": "on_target_move", "timing": "before", "movementType": "willing"}
        part.listen(step, [*part.mark(), _apart(feet, "destination")], {"type": "cancel"})
        endings["caster_ends_turn_outside_leash"] = {"type": "turn_end", "of": "owner"}, [_apart(feet)]
    for name in given.words("breakEvents", *endings):
        given.take("breakConditions")
        part.standing.append(_ending(*endings[name]))


def ward(part: Part) -> None:
    """On an attack, only the description tells what follows: the attacker turns away, or the spell ends."""
    trigger, text = part.moment.trigger, part.text
    if trigger["type"] != "on_target_attack" or part.steps or "description" not in part.source:
        return
    if trigger.get("role") and part.roll and text.says(r"choose a new target"):
        part.steps.append({"type": "redirect"})
        if spells := part.draft.prose.says(r"or a (harmful|damaging) spell"):
            trigger["duringCast"] = False
            does = ["harm"] if spells[1] == "harmful" else ["attack", "damage"]
            cast = {"type": "on_target_cast", "role": "recipient", "does": does, "area": False}
            part.standing.append({"trigger": cast, "do": [{**part.roll, "onFail": [{"type": "redirect"}]}]})
    elif not (trigger.get("role") or part.roll) and text.says(r"\bends (early )?if .{0,40}makes an attack"):
        part.steps.append(_END)


def endings(draft: Draft) -> list[Json]:
    """The effects for every `conditionalEndings` that ends the whole spell in a way that we can see."""
    spell, known = draft.spell, dict(_ENDINGS)
    if "area" in spell or "zone" in spell or not draft.lasts:
        return []
    known["target_outside_spell_range"] = _ANY_MOVE, [_apart(spell["range"].get("distance", 5))]
    several = spell.get("targets", {}).keys() & {"count", "perSlot"}
    found = []
    for given in (given for effect in draft.effects for given in effect.children("conditionalEndings")):
        if given.peek("scope") == "spell" and (ending := given.lookup("trigger", known)):
            given.take("scope", "description")
            found.append(_ending(*ending))
            if several:
                draft.assume(given.path, "What ends the spell for one target ends it for all.")
    return found


def zone_moves(draft: Draft) -> list[Json]:
    """A granted action that only moves the zone."""
    for granted in (granted for effect in draft.effects for granted in effect.children("grantedActions")):
        moves = "zone" in draft.spell and granted.peek("action").startswith("move") and "rangeLimit" in granted
        if moves and granted.word("actor", "caster") and (cost := granted.word("type", "action", "bonus_action")):
            granted.take("action", "actionKind", "frequency")
            trigger = {"type": "on_caster_action", "sustainCost": {"actionType": cost, "optional": True}}
            return [{"trigger": trigger, "do": [{"type": "move_zone", "feet": granted.number("rangeLimit")}]}]
    return []
