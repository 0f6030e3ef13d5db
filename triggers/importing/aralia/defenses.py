"""Defenses: armor class, temporary hit points, resistance, immunity, and damage that is lessened or shared."""

from triggers.content.words import DAMAGE_TYPES, STATUSES
from triggers.importing.aralia.amounts import amount, scaled
from triggers.importing.aralia.draft import Prose
from triggers.importing.aralia.fields import Fields
from triggers.importing.aralia.outcomes import answers_damage
from triggers.importing.aralia.part import Part


def defense(part: Part) -> None:
    """Whichever defense `defenseType` names."""
    effect, before = part.source, (len(part.steps), len(part.standing))
    if read := _DEFENSES.get(effect.peek("defenseType")):
        read(part, effect)
    if (len(part.steps), len(part.standing)) != before:
        effect.take("defenseType")


def _ac_bonus(part: Part, effect: Fields) -> None:
    if bonus := effect.number("acBonus") or effect.number("value"):
        part.add("modify", stat="ac", add=bonus, until=part.until(effect))


def _ac_minimum(part: Part, effect: Fields) -> None:
    if least := effect.number("acMinimum") or effect.number("value"):
        part.add("modify", stat="ac", atLeast=least, until=part.until(effect))


def _base_ac(part: Part, effect: Fields) -> None:
    if base := Prose(effect.peek("baseACFormula")).feet(r"^# \+ dex_mod$"):
        part.draft.assume(effect.place("baseACFormula"), f"A base AC is a floor: at least {base} + Dexterity.")
        effect.take("baseACFormula", "value")
        least = {"base": base, "plus": "dexterity", "of": part.who}
        part.add("modify", stat="ac", atLeast=least, until=part.until(effect))


def _temporary_hp(part: Part, effect: Fields) -> None:
    if points := effect.number("value"):
        part.until(effect)
        part.add("temp_hp", **scaled(part.draft, str(points), effect.child("scaling")))


def _types(part: Part, effect: Fields) -> list[str]:
    """The damage types that a defense is against: the one that was chosen, or all that are listed."""
    if "damageTypeSource" not in effect:
        return effect.words("damageType", "all", *DAMAGE_TYPES)
    chosen = [option for option in part.options if option in DAMAGE_TYPES]
    if chosen and effect.word("damageTypeSource", "chosen_damage_type"):
        effect.take("damageType")
        return chosen
    return []


def _resistance(part: Part, effect: Fields) -> None:
    if answers_damage(part.draft):
        effect.word("damageTypeSource", "triggering_damage_type")
        effect.take("damageType")
        part.add("resist", damageTypes=["same"], until=part.until(effect))
    elif kinds := _types(part, effect):
        part.add("resist", damageTypes=None if "all" in kinds else kinds, until=part.until(effect))


def _damage_taken(kinds: list[str]) -> dict[str, object]:
    return {"type": "on_damage_taken", "timing": "before", **({} if "all" in kinds else {"damageTypes": kinds})}


def _reduction(part: Part, effect: Fields) -> None:
    given = effect.child("damageReduction")
    often = given.lookup("frequency", {"": {}, "once_per_turn": {"frequency": "first_per_turn"}})
    dice = amount(part.draft, given, effect.child("scaling"))
    if dice and often is not None and given.word("appliesTo", "damage_taken") and (kinds := _types(part, effect)):
        step = {"type": "reduce_damage", "by": dice}
        part.listen(_damage_taken(kinds) | often, part.mark(part.until(effect)), step)
    else:
        given.put_back()


def _immunity(part: Part, effect: Fields) -> None:
    """A condition is taken away as it comes, and damage is stopped."""
    for name in effect.words("conditionImmunity", *STATUSES):
        cure = {"type": "remove_condition", "who": "target", "condition": name}
        part.listen({"type": "on_condition", "conditions": [name]}, part.mark(part.until(effect)), cure)
    # Immunity to one spell, or only inside an area, is narrower than this would be.
    narrow = "reactionTrigger" in effect or part.draft.spell.keys() & {"area", "zone"}
    if not narrow and (kinds := _types(part, effect)):
        if "all" not in kinds:
            part.draft.assume(effect.place("damageType"), "Damage of mixed types is stopped whole if one is listed.")
        step = {"type": "reduce_damage", "by": {"dice": "0", "plus": "damage"}}
        part.listen(_damage_taken(kinds), part.mark(part.until(effect)), step)


_DEFENSES = {
    "ac_bonus": _ac_bonus,
    "ac_minimum": _ac_minimum,
    "set_base_ac": _base_ac,
    "temporary_hp": _temporary_hp,
    "resistance": _resistance,
    "damage_reduction": _reduction,
    "immunity": _immunity,
}


def linked_damage(part: Part) -> None:
    """The caster takes as much damage as the creature does."""
    given = part.source.child("linkedDamage")
    shape = [given.peek(key) for key in ("trigger", "recipient", "amount")]
    if shape == ["target_takes_damage", "caster", "same_amount"] and part.draft.spell.get("targets", {}).get("others"):
        given.take("trigger", "recipient", "amount")
        given.word("amountBasis", "post_target_mitigation")
        given.word("damageTypeSource", "triggering_damage_type")
        step = {"type": "damage", "who": "owner", "dice": "0", "plus": "damage", "damageType": "same"}
        part.listen({"type": "on_damage_taken"}, part.mark(), step)
