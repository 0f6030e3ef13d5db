"""Weapon attacks: standard, off-hand, and the opportunity attack that is declared outright."""

from collections.abc import Sequence
from dataclasses import replace

from triggers import commands
from triggers.combat.combatant import Combatant
from triggers.combat.fight import Fight, one_of, rule
from triggers.combat.squares import distance
from triggers.content.dice import Dice, parse_dice
from triggers.content.errors import listing
from triggers.engine import targeting
from triggers.engine.errors import Refusal
from triggers.engine.verdicts import Act
from triggers.engine.view import UNARMED
from triggers.world import Weapon


def named_weapon(creature: Combatant, name: str) -> Weapon:
    """One of a creature's weapons, or its fist."""
    for weapon in creature.weapons:
        if weapon.id == name:
            return weapon
    weapons = {UNARMED.id: UNARMED} | {weapon.id: weapon for weapon in creature.weapons}
    return weapons[one_of(name, weapons, "unknown_weapon", f"{creature.name} has no weapon")]


@rule
def _attack(fight: Fight, command: commands.Attack) -> Act[None]:
    attacker = fight.find(command.by) if command.kind == "opportunity" else fight.on_turn(command.by)
    weapons: Sequence[Weapon] = (
        (named_weapon(attacker, command.weapon),) if command.weapon else attacker.weapons or (UNARMED,)
    )
    target = None if command.to is None else fight.find(command.to)
    using = "weapon"
    if command.kind == "standard":
        cost = "free" if attacker.attacks_left else "action"
        fight.afford(attacker, cost)
    elif command.kind == "off_hand":
        cost, weapons = "bonus_action", _off_hand(fight, attacker, weapons)
    elif command.kind == "opportunity":
        cost, weapons = _opportunity(fight, attacker, command.weapon and weapons[0].id)
        using = "melee_weapon"
    else:
        raise Refusal("syntax", f'"{command.kind}" is not a kind of attack: standard, off_hand or opportunity.')
    target = target or _only_enemy(fight, attacker, weapons, using)
    return _strike(fight, attacker, target, _weapon_for(fight, attacker, target, weapons, using), command.kind, cost)


def _off_hand(fight: Fight, attacker: Combatant, weapons: Sequence[Weapon]) -> list[Weapon]:
    fight.afford(attacker, "bonus_action")
    if attacker._last_weapon is None:
        raise Refusal("no_prior_attack", "An off-hand attack needs a standard attack earlier in this turn.")
    others = [weapon for weapon in weapons if weapon.id != attacker._last_weapon]
    if not others:
        raise Refusal("same_weapon", f"An off-hand attack needs a weapon other than the {attacker._last_weapon}.")
    return [replace(weapon, damage=_without_bonus(weapon.damage)) for weapon in others]


def _without_bonus(damage: str) -> str:
    dice = parse_dice(damage)
    return str(Dice(dice.groups)) if dice.groups and dice.bonus > 0 else damage


def _opportunity(fight: Fight, attacker: Combatant, weapon: str | None) -> tuple[str, list[Weapon]]:
    if not fight.view.settings.opportunity_attacks.enabled:
        raise Refusal("disabled", "Opportunity attacks are switched off.")
    cost = fight.view.opportunity_cost(attacker.id)
    fight.afford(attacker, cost or "reaction")
    weapons = [one for one in fight.view.threatening_weapons(attacker.id) if weapon in (None, one.id)]
    if not weapons:
        raise Refusal("no_weapon", "An opportunity attack needs a melee weapon.")
    return cost or "reaction", weapons


def _only_enemy(fight: Fight, attacker: Combatant, weapons: Sequence[Weapon], using: str) -> Combatant:
    """The only enemy in melee reach, or with none there, the only one in range."""
    view, enemies = fight.view, []
    for way in dict.fromkeys(("melee_weapon", using)):
        feet = max(targeting.weapon_range(weapon, way) or 0 for weapon in weapons)
        enemies = [c for c in view.neighbors(attacker.id, feet, "enemy") if not view.covered(attacker.id, c)]
        if enemies:
            break
    if len(enemies) == 1:
        return fight.field.members[enemies[0]]
    if not enemies:
        raise Refusal("no_target", f"No enemy is in {attacker.name}'s reach.")
    raise Refusal("no_target", f'Say whom to attack with "to:": {listing(enemies[:12], "or")}.')


def _weapon_for(fight: Fight, attacker: Combatant, target: Combatant, weapons: Sequence[Weapon], using: str) -> Weapon:
    if target is attacker or not target.hp:
        raise Refusal("no_target", f"{target.name} {'is down' if not target.hp else 'cannot attack itself'}.")
    if targeting.is_charmed_by(fight.view, attacker.id, target.id):
        raise Refusal("no_target", f"{attacker.name} is charmed by {target.name}.")
    if fight.field.has_total_cover(attacker.id, target.id):
        raise Refusal("out_of_range", f"{target.name} is behind total cover.")
    feet = distance(attacker.at, target.at)
    for weapon in weapons:
        if feet <= (targeting.weapon_range(weapon, using) or 0):
            return weapon
    names = listing((weapon.id for weapon in weapons), "or")
    raise Refusal("out_of_range", f"{target.name} is {feet} feet away, too far for {attacker.name}'s {names}.")


def _strike(fight: Fight, attacker: Combatant, target: Combatant, weapon: Weapon, kind: str, cost: str) -> Act[None]:
    if kind == "standard":
        left = (attacker.attacks_left or attacker._spec.attacks) - 1
        if left != attacker.attacks_left:
            fight.journal.set(attacker, "attacks_left", left)
        fight.journal.set(attacker, "_last_weapon", weapon.id)
    fight.pay(attacker, cost)
    yield from fight.engine.attacks.resolve(attacker.id, target.id, weapon, tags=() if kind == "standard" else (kind,))
