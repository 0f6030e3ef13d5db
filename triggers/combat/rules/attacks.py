"""Weapon attacks: standard, off-hand, and the opportunity attack that is declared outright."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from triggers import commands
from triggers.combat.combatant import Combatant
from triggers.combat.fight import Fight, one_of, rule
from triggers.combat.rules.multiattack import is_going_on, left_after
from triggers.content.dice import Dice, parse_dice
from triggers.engine import Act, Refusal
from triggers.wording import listing
from triggers.world import Weapon


def weapons_of(fight: Fight, creature: Combatant) -> Sequence[Weapon]:
    """What a creature attacks with when it names nothing."""
    return fight.engine.attacks.weapons(creature.id) or (fight.engine.attacks.unarmed(creature.id),)


def named_weapon(fight: Fight, creature: Combatant, name: str) -> Weapon:
    """One of a creature's weapons, or its fist."""
    for weapon in creature.weapons:
        if weapon.id == name:
            return weapon
    has_no_fist = creature.profile.multiattack and fight.settings.unarmed_strike == "everyone"
    fists = () if has_no_fist else (fight.engine.attacks.unarmed(creature.id),)
    weapons = {weapon.id: weapon for weapon in (*fists, *creature.weapons)}
    if str(name).casefold() == "unarmed" and "unarmed" not in weapons:
        name = "unarmed-strike"
    return weapons[one_of(name, weapons, "unknown_weapon", f"{creature.name} has no weapon")]


@rule
def _attack(fight: Fight, command: commands.Attack) -> Act[None]:
    attacker = fight.find(command.by) if command.kind == "opportunity" else fight.on_turn(command.by)
    weapons = (named_weapon(fight, attacker, command.weapon),) if command.weapon else weapons_of(fight, attacker)
    target = None if command.to is None else fight.find(command.to)
    melee, actions = command.kind == "opportunity", fight.engine.actions
    if command.kind == "standard":
        is_paid = is_going_on(fight, attacker)
        runs = attacker._sheet.profile.multiattack
        most = attacker.attacks_left if is_paid else max(map(len, runs)) if runs else attacker._sheet.attacks
        payment = actions.prepare_pay(attacker.id, "free" if is_paid else "action", purpose="attack", attacks=most)
        if is_paid and runs:
            weapons = _still_in_the_run(attacker, weapons)
    elif command.kind == "off_hand":
        payment = actions.prepare_pay(attacker.id, "bonus_action", purpose="off_hand")
        weapons = _off_hand(fight, attacker, (not command.weapon and attacker.weapons) or weapons)
    elif command.kind == "opportunity":
        payment, weapons = _opportunity(fight, attacker, command.weapon and weapons[0].id)
    else:
        raise Refusal("syntax", f'"{command.kind}" is not a kind of attack: standard, off_hand or opportunity.')
    target = target or _only_enemy(fight, attacker, weapons, melee)
    weapon = fight.engine.attacks.pick_weapon(attacker.id, target.id, weapons, melee=melee)
    return _strike(fight, attacker, target, weapon, command.kind, payment)


def _still_in_the_run(attacker: Combatant, weapons: Sequence[Weapon]) -> list[Weapon]:
    def is_left(weapon: Weapon) -> bool:
        return left_after(attacker, (*attacker._struck, weapon.id)) >= 0

    if not (allowed := list(filter(is_left, weapons))):
        named = dict.fromkeys((*(weapon.id for weapon in attacker.weapons), *chain(*attacker.profile.multiattack)))
        left = listing((name for name in named if left_after(attacker, (*attacker._struck, name)) >= 0), "or")
        raise Refusal("action_used", f"{attacker.name}'s multiattack has only {left} left.")
    return allowed


def _off_hand(fight: Fight, attacker: Combatant, weapons: Sequence[Weapon]) -> list[Weapon]:
    if attacker._last_weapon is None:
        raise Refusal("no_prior_attack", "An off-hand attack needs a standard attack earlier in this turn.")
    others = [weapon for weapon in weapons if weapon.id != attacker._last_weapon]
    if not others:
        raise Refusal("same_weapon", f"An off-hand attack needs a weapon other than the {attacker._last_weapon}.")
    if (rule := fight.settings.off_hand) != "any":
        light = [w for w in attacker.weapons if "light" in w.tags and (rule == "light" or w.reach is not None)]
        others = [weapon for weapon in others if weapon in light]
        if not others or all(weapon.id != attacker._last_weapon for weapon in light):
            kind = 'weapons tagged "light"' if rule == "light" else 'melee weapons tagged "light"'
            raise Refusal("not_light", f"An off-hand attack needs two {kind}: the one just used, and another.")
    return [replace(weapon, damage=_without_bonus(weapon.damage)) for weapon in others]


def _without_bonus(damage: str) -> str:
    dice = parse_dice(damage)
    return str(Dice(dice.groups)) if dice.groups and dice.bonus > 0 else damage


def _opportunity(fight: Fight, attacker: Combatant, weapon: str | None) -> tuple[Act[int], list[Weapon]]:
    if not fight.settings.opportunity_attacks.enabled:
        raise Refusal("disabled", "Opportunity attacks are switched off.")
    cost = fight.engine.attacks.opportunity_cost(attacker.id)
    payment = fight.engine.actions.prepare_pay(attacker.id, cost or "reaction")
    weapons = [one for one in fight.engine.attacks.opportunity_weapons(attacker.id) if weapon in (None, one.id)]
    if not weapons:
        raise Refusal("no_weapon", "An opportunity attack needs a melee weapon.")
    return payment, weapons


def _only_enemy(fight: Fight, attacker: Combatant, weapons: Sequence[Weapon], melee: bool) -> Combatant:
    """The only enemy in melee reach, or with none there, the only one in range."""
    in_range = fight.engine.attacks.enemies_in_range
    enemies = in_range(attacker.id, weapons, melee=True) or in_range(attacker.id, weapons, melee=melee)
    if len(enemies) == 1:
        return fight.field.members[enemies[0]]
    if not enemies:
        raise Refusal("no_target", f"No enemy is in {attacker.name}'s reach.")
    raise Refusal("no_target", f'Say whom to attack with "to:": {listing(enemies[:12], "or")}.')


def _strike(
    fight: Fight, attacker: Combatant, target: Combatant, weapon: Weapon, kind: str, payment: Act[int]
) -> Act[None]:
    left = (yield from payment) - 1
    if kind == "standard":
        if attacker._sheet.profile.multiattack:
            earlier = attacker._struck if is_going_on(fight, attacker) else ()
            fight.journal.set(attacker, "_struck", (*earlier, weapon.id))
            left = min(left, max(left_after(attacker, attacker._struck), 0))
        if left != attacker.attacks_left:
            fight.journal.set(attacker, "attacks_left", left)
        fight.journal.set(attacker, "_last_weapon", weapon.id)
    yield from fight.engine.attacks.resolve(attacker.id, target.id, weapon, tags=() if kind == "standard" else (kind,))
