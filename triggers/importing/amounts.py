"""Dice and their scaling, which Aralia writes as notation, as JSON in a string, as tiers or as prose."""

import re

from triggers.content.dice import PATTERN, parse_dice, tidy
from triggers.importing.draft import Draft, Prose
from triggers.importing.fields import Fields, Json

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
    bonus = Prose(scaling.peek("bonusPerLevel")).says(rf"^\+?({_DICE}|[0-9]{{1,3}})( temp hp| \w+ damage)?$")
    growth: Json = {}
    if kind == "character_level":
        growth = _by_level(draft, dice, scaling, bonus and bonus[1])
    elif kind == "slot_level" and bonus:
        scaling.take("bonusPerLevel")
        growth = {"perSlot": bonus[1]}
    elif kind == "slot_level" and (tiers := _tiers(scaling)):
        growth = {"atSlot": tiers}
    if growth:
        scaling.take("type")
    return {"dice": dice, **growth}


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
