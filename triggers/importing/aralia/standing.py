"""Fields that become effects of their own: changes to later rolls, taunts, wards and early endings."""

from triggers.content import limits
from triggers.content.words import ABILITIES, DAMAGE_TYPES
from triggers.importing.aralia.amounts import dice_text
from triggers.importing.aralia.draft import Draft, Prose
from triggers.importing.aralia.fields import Fields
from triggers.importing.aralia.header import ATTACK_KINDS
from triggers.importing.aralia.moment import NOT_AT_OWNER
from triggers.importing.aralia.part import Part, when
from triggers.importing.common import Json
from triggers.importing.tree import renamed

_END = {"type": "end_spell"}
_NOT_AT_TARGET = {"type": "not", "of": {"type": "is", "who": "recipient", "as": "target"}}
_AT_ENEMY = {"type": "side", "who": "recipient", "is": "enemy"}
_BY_ALLY = {"type": "side", "who": "actor", "is": "ally"}
_BY_OWNER = {"type": "is", "who": "actor", "as": "owner"}
_USES = {
    "while_active": {}, "until_start_of_caster_next_turn": {}, "next_attack": {"frequency": "once"},
    "next_attack_roll": {"frequency": "once"}, "next_save": {"frequency": "once"},
    "first_attack": {"frequency": "once"},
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
    kind = attack.lookup("attackKind", {"": {}, **ATTACK_KINDS})
    known = role is not None and kind is not None
    _change(part, attack, {"type": "on_target_attack", **(role or {}), **(kind or {})} if known else None)
    ability = save.word("ability", *ABILITIES)
    _change(part, save, {"type": "on_save", **({"abilities": [ability]} if ability else {})})
    for entry in part.source.children("savingThrow"):
        if entry.word("appliesTo", "all_saving_throws"):
            _change(part, entry, {"type": "on_save"})
    if (dice := dice_text(penalty.peek("dice"))) and penalty.word("applies", "next_save"):
        penalty.take("dice")
        step = {"type": "change_roll", "subtract": {"dice": dice}}
        part.listen({"type": "on_save", "frequency": "once"}, part.mark(part.until(penalty)), step)


def _change(part: Part, given: Fields, trigger: Json | None) -> None:
    mode = given.word("modifier", "advantage", "disadvantage", "bonus", "penalty")
    uses, size = given.lookup("consumption", {"": {}, **_USES}), _size(given)
    given.take("notes", "duration")
    given.word("appliesTo", "all_saving_throws")
    by_dice = mode in ("bonus", "penalty")
    # Anything more, in the field or as an "if" in its notes, narrows it in a way that we cannot test.
    narrowed = any(given.left()) or given.peek("notes").startswith("if ")
    given.put_back()
    if trigger is None or mode is None or uses is None or narrowed or by_dice != bool(size):
        return
    given.take(*(key for key in given.data if key != "duration"))
    change = {"add" if mode == "bonus" else "subtract": size} if by_dice else {"roll": mode}
    part.listen(trigger | uses, part.mark(part.until(given)), {"type": "change_roll", **change})


def _size(given: Fields) -> Json | None:
    """Take the dice or the flat number of a modifier. `slotScaling` has keys such as "3-5" and "6+"."""
    dice = dice_text(given.text("dice") or str(given.number("flat") or given.number("value")))
    if not dice or dice.startswith("0"):
        return None
    table = given.child("slotScaling")
    tiers = {key[0]: str(value) for key in table.data if key[:1].isdecimal() and (value := table.number(key))}
    return {"dice": dice, **({"atSlot": tiers} if tiers else {})}


def damage_changes(part: Part) -> None:
    """More or less damage from the creature's own attacks."""
    effect = part.source
    for given in effect.children("attackAugments"):
        if "grantedAttack" in given:
            continue
        weapons = given.words("attackKinds", "weapon", "unarmed_strike")
        kind = ATTACK_KINDS["weapon"] if weapons else given.lookup("attackType", ATTACK_KINDS)
        more, less = given.child("damageBonus") or given.child("additionalDamage"), given.child("damagePenalty")
        harm = more.lookup("type", {"same_as_attack": "same", **{word: word for word in DAMAGE_TYPES}})
        if kind is not None and harm and (size := _size(more)):
            _deal_more(part, kind, size, harm)
        elif kind is not None and (size := _size(less)):
            _deal_less(part, {"source": "attack"}, size)
        else:
            given.put_back()
            continue
        given.word("trigger", "on_attack_hit")
        given.word("appliesOn", "hit")
    given = effect.child("damageRollModifier")
    mode, size = (given.text("modifier"), given.text("appliesTo")), _size(given)
    if size and mode == ("bonus", "weapon_damage_rolls"):
        _deal_more(part, ATTACK_KINDS["weapon"], size, "same")
    elif size and mode == ("penalty", "all_damage_rolls"):
        _deal_less(part, {}, size)
    else:
        given.put_back()


def _deal_more(part: Part, kind: Json, size: Json, harm: str) -> None:
    step = {"type": "damage", "who": "recipient", **size, "damageType": harm}
    part.listen({"type": "on_attack_hit", **kind}, part.mark(), step)


def _deal_less(part: Part, source: Json, size: Json) -> None:
    trigger = {"type": "on_damage_dealt", "timing": "before", **source}
    part.listen(trigger, part.mark(), {"type": "reduce_damage", "by": size})


def taunt(part: Part) -> None:
    """Disadvantage against others, a leash, and what breaks them."""
    given = part.source.child("taunt")
    if given.switch("disadvantageAgainstOthers"):
        step = {"type": "change_roll", "roll": "disadvantage"}
        part.listen({"type": "on_target_attack"}, [*part.mark(), NOT_AT_OWNER], step)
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
    elif not trigger.get("role") and part.roll and text.says(r"loses (its|the) attack"):
        part.steps.append({"type": "cancel"})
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
    for given in draft.entries("conditionalEndings"):
        if feet := Prose(given.peek("description")).feet(r"more than # feet"):
            known["linked_creatures_separated_beyond_distance"] = _ANY_MOVE, [_apart(feet)]
        if given.peek("scope") == "spell" and (ending := given.lookup("trigger", known)):
            given.take("scope", "description")
            found.append(_ending(*ending))
            if several:
                draft.assume(given.path, "What ends the spell for one target ends it for all.")
    return found


def upkeep(draft: Draft) -> list[Json]:
    """A sustain that does nothing but keep the spell going."""
    for given in (effect.child("sustainRequirement") for effect in draft.effects):
        if given.peek("failureOutcome") == "spell_ends" and (
            cost := given.word("actionCost", "action", "bonus_action")
        ):
            given.take("failureOutcome", "actionKind", "notes")
            given.word("timing", "later_turns")
            given.word("actor", "caster")
            trigger = {"type": "on_caster_action", "sustainCost": {"actionType": cost, "optional": False}}
            return [{"trigger": trigger, "do": [{"type": "manual", "text": "The spell is kept up."}]}]
    return []


def zone_moves(draft: Draft, effects: list[Json]) -> list[Json]:
    """An action that moves the zone. If the prose says so, those that it lands on fare as if they had entered it."""
    if "zone" not in draft.spell or not (move := _zone_move(draft)):
        return []
    cost, feet = move
    steps: list[Json] = [{"type": "move_zone", "feet": draft.bounded("effects", feet, limits.FEET)}]
    entering = [effect for effect in effects if effect["trigger"]["type"] == "on_enter_area" and "when" not in effect]
    if entering and draft.prose.says(r"moves into (its|a creature's) space"):
        draft.assume("effects", "Moving the area affects everyone who is then in it.")
        caught = renamed(entering[0]["do"], "actor", "selected")
        steps.append({"type": "select", "around": "zone", "side": "anyone", "do": caught})
    return [
        {"trigger": {"type": "on_caster_action", "sustainCost": {"actionType": cost, "optional": True}}, "do": steps}
    ]


def _zone_move(draft: Draft) -> tuple[str, int] | None:
    """What moving the zone costs, and how far it goes."""
    for given in draft.entries("grantedActions"):
        moves = given.peek("action").startswith("move") and given.word("actor", "caster")
        if moves and (cost := given.word("type", "action", "bonus_action")) and (feet := given.number("rangeLimit")):
            given.take("action", "actionKind", "frequency")
            return cost, feet
    for given in (effect.child("travelDetails") for effect in draft.effects):
        if given.word("mode", "teleport_spell_area") and (feet := given.number("maxDistanceFeet")):
            return "bonus_action" if "bonus" in given.text("action").lower() else "action", feet
    return None
