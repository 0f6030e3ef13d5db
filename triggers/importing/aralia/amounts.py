"""Dice and their scaling, which Aralia writes as notation, as JSON in a string, as tiers or as prose."""

import re

from triggers.content.dice import PATTERN, parse_dice, tidy
from triggers.importing.aralia.draft import Draft, Prose
from triggers.importing.aralia.fields import Fields
from triggers.importing.common import Json

_DICE = r"[1-9][0-9]?d[1-9][0-9]{0,2}"
_MODIFIER = r"\+?spellcasting_(mod|ability_modifier)$"
_TIERS = 5, 11, 17
_TIER_WORDS = {"at", "level", "st", "th", "damage", "increases", "to", "and"}


def dice_text(text: str) -> str | None:
    """Dice in our notation, unless the text is something else."""
    dice = tidy(text)
    return dice if re.fullmatch(PATTERN, dice) else None


def amount(draft: Draft, holder: Fields, scaling: Fields) -> Json | None:
    """Take the `dice` of `holder`, with their scaling. Dice that are empty or prose are left."""
    text, modified = re.subn(_MODIFIER, "", str(holder.data.get("dice", "")).lower().replace(" ", ""))
    dice = dice_text(text or ("0" if modified else ""))
    if dice is None:
        return None
    holder.take("dice")
    modifier = draft.prose.says(rf"\b{re.escape(dice)} (\+|plus) your spellcasting ability modifier")
    return scaled(draft, dice, scaling) | ({"plus": "spell_modifier"} if modified or modifier else {})


def scaled(draft: Draft, dice: str, scaling: Fields) -> Json:
    """Dice with as much of their scaling as is understood."""
    kind = scaling.peek("type")
    key = "customFormula" if kind == "slot_level" and "bonusPerLevel" not in scaling else "bonusPerLevel"
    each = rf"( (per|for each) (spell )?slot level( above {draft.spell['level']}(st|nd|rd|th)?)?)?"
    bonus = Prose(scaling.peek(key)).says(rf"^\+?({_DICE}|[0-9]{{1,3}})( temp hp| healing|( \w+)? damage)?{each}\.?$")
    growth: Json = {}
    if kind == "character_level":
        growth = _by_level(draft, dice, scaling, bonus and bonus[1])
    elif kind == "slot_level" and bonus and draft.spell["level"]:
        scaling.take(key)
        growth = {"perSlot": bonus[1]}
    elif kind == "slot_level" and (tiers := _tiers(scaling)):
        growth = {"atSlot": tiers}
    if growth:
        scaling.take("type")
    return {"dice": dice, **(growth or _from_prose(draft, dice))}


def _from_prose(draft: Draft, dice: str) -> Json:
    """Upcasting that only `higherLevels` states, where there is no doubt which dice it means."""
    rolled = {effect.child(key).peek("dice") for effect in draft.effects for key in ("damage", "healing")} - {""}
    stated = any("bonusPerLevel" in effect.child("scaling") for effect in draft.effects)
    pattern = rf"the (damage|healing) increases by ({_DICE}) for (each|every) (spell )?slot level above"
    found = Prose(draft.source.peek("higherLevels")).says(pattern)
    if not found or stated or len(rolled) != 1 or "d" not in dice or not draft.spell["level"]:
        return {}
    draft.assume("higherLevels", f"Each higher slot adds {found[2]}, which no field states.")
    return {"perSlot": found[2]}


def _tiers(scaling: Fields) -> Json:
    given = scaling.child("scalingTiers")
    tiers = {level: dice_text(given.peek(level)) for level in given.data if level.isdecimal()}
    given.take(*(level for level, dice in tiers.items() if dice))
    return {level: dice for level, dice in tiers.items() if dice}


def _by_level(draft: Draft, dice: str, scaling: Fields, bonus: str | None) -> Json:
    if scaling.peek("bonusPerLevel").startswith("+1 die") and "d" in dice:
        bonus = f"1d{parse_dice(dice).groups[0][1]}"
    even = {}
    if bonus:
        grown = (parse_dice(dice).plus(parse_dice(bonus), times) for times in (1, 2, 3))
        even = {str(level): tidy(str(more)) for level, more in zip(_TIERS, grown, strict=True)}
    tiers = _tiers(scaling) or _formula(draft, dice, scaling) or even
    if tiers == even and bonus:
        scaling.take("bonusPerLevel")
    if tiers and tiers.get("5") == dice:
        draft.assume(scaling.path, f"The {dice} is what level 5 adds, so there is none before that level.")
        return {"dice": "0", "atLevel": tiers}
    return {"atLevel": tiers} if tiers else {}


def _formula(draft: Draft, dice: str, scaling: Fields) -> Json:
    """Pair the dice in a formula with its levels. That reads JSON in a string as well as a sentence."""
    formula = scaling.peek("customFormula")
    rolls, rest = re.findall(_DICE, formula), re.sub(_DICE, " ", formula)
    levels = re.findall(r"[0-9]+", rest)
    if levels[:1] == ["1"] and rolls[:1] == [dice]:
        levels, rolls = levels[1:], rolls[1:]
    if levels != list(map(str, _TIERS)) or len(rolls) != len(levels):
        return {}
    scaling.take("customFormula")
    if "+" in rest or set(re.findall(r"[a-z]+", rest)) - _TIER_WORDS:
        draft.assume(scaling.place("customFormula"), f'"{formula}" gives the whole dice for each level.')
    return dict(zip(levels, rolls, strict=True))
