"""Rough figures that a creature's sheet gives: its odds, and how much of a danger it is."""

from functools import lru_cache

from triggers.content.dice import mean, parse_dice
from triggers.world import Sheet, Weapon

USUAL_ODDS = 0.65
"""Of a hit, where the target is not known."""


def chance(bonus: int, needed: int) -> float:
    """That a d20 with a bonus comes to a number. It is never taken to be sure, or hopeless."""
    return min(max(21 + bonus - needed, 1), 19) / 20


@lru_cache(maxsize=1024)
def average(dice: str) -> float:
    """What some dice come to."""
    return mean(parse_dice(dice))


def share_taken(sheet: Sheet, kind: str, weapon: Weapon | None = None) -> float:
    """The part of some damage that a creature takes."""
    resistant, immune, vulnerable = sheet.susceptibility
    share = 0 if kind in immune else 0.5 if kind in resistant else 1
    for types, unless, is_immunity in sheet.profile.qualified if weapon else ():
        if weapon and kind in types and not any(tag in unless for tag in weapon.tags):
            share = min(share, 0 if is_immunity else 0.5)
    return share * (2 if kind in vulnerable else 1)


def weapon_damage(weapon: Weapon, victim: Sheet | None = None) -> float:
    """The mean damage of a hit, to a certain creature or to any."""
    parts = (weapon.damage, weapon.damage_type), *weapon.extra_damage
    return sum(average(dice) * (share_taken(victim, kind, weapon) if victim else 1) for dice, kind in parts)


def menace(sheet: Sheet) -> float:
    """About the damage that a creature deals in a round."""
    profile, blows = sheet.profile, {weapon.id: weapon_damage(weapon) for weapon in sheet.weapons}
    runs = (sum(blows.get(name, 0) for name in run) for run in profile.multiattack)
    armed = max([1, *runs, *(blow * sheet.attacks for blow in blows.values())]) * USUAL_ODDS
    return max(armed, 4 + 2 * profile.level if profile.spells else 0)
