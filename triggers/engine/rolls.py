"""Attack rolls, saves and checks: rolling them, and applying what triggers and conditions change."""

from functools import lru_cache

from triggers import events
from triggers.content.dice import Dice
from triggers.engine import statuses
from triggers.engine.runtime import Runtime
from triggers.engine.verdicts import Act, Attack, Rolled, Save
from triggers.engine.view import View
from triggers.events import Roll
from triggers.world import Creature

D20 = Dice(((1, 20),))


@lru_cache(maxsize=256)
def _with_bonus(dice: Dice, bonus: int) -> Dice:
    return Dice(dice.groups, dice.bonus + bonus)


def roll_test(runtime: Runtime, dice: Dice, bonus: int, mode: str, roller: Creature) -> Act[tuple[Roll, int]]:
    """Roll once, or twice and keep one. Returns the roll, and what the dice that were kept came to."""
    dice = _with_bonus(dice, bonus)
    roll = yield from runtime.roll(dice, roller)
    if mode != "straight":
        second = yield from runtime.roll(dice, roller)
        total = (max if mode == "advantage" else min)(roll.total, second.total)
        roll = Roll(roll.dice, roll.faces + second.faces, total)
    return roll, roll.total - dice.bonus


def apply_changes(runtime: Runtime, act: Rolled, dice: Dice) -> Act[None]:
    """Apply the changes that triggers have queued, to a roll to come or to one already made with `dice`."""
    changes, act._changes = act._changes, ()
    for change in changes:
        key = change.source, change.mode, change.sign
        if key in act._counted or change.about not in (None, getattr(act, "target", None)):
            continue
        act._counted |= {key}
        roll, bonus = None, 0
        if change.dice is not None:
            roll = yield from runtime.roll(change.dice, change.roller)
            bonus = change.sign * roll.total
        elif change.mode and act.natural is not None:
            roll = yield from runtime.roll(Dice(dice.groups), change.roller)
            pair = act.natural, roll.total
            kept = {"advantage": max(pair), "disadvantage": min(pair)}.get(change.mode, roll.total)
            bonus, act.natural = kept - act.natural, kept
        elif change.mode in ("advantage", "disadvantage") and act.total is None:
            setattr(act, change.mode, True)
        act.bonus += bonus
        act._armor_bonus += change.armor_class
        if act.total is not None:
            act.total += bonus
        changed = events.RollChanged(change.roller, change.source, change.mode, bonus, change.armor_class, roll)
        runtime.bus.record(changed, act.event)


def is_cowed(view: View, creature: Creature) -> bool:
    """Whether it is frightened and can see what it fears. A fear with no known source always counts."""
    if "frightened" not in view.conditions(creature):
        return False
    feared = view.imposers(creature, "frightened")
    return not feared or any(view.sees(creature, other) for other in feared)


def _is_dodging(view: View, creature: Creature) -> bool:
    return view.has_flag(creature, "dodging") and view.is_able(creature) and not view.is_held(creature)


def weigh_attack(view: View, attack: Attack) -> bool:
    """Apply conditions, sight and position to an attack. Returns whether any hit will be critical.

    May raise `UnknownDistance`.
    """
    attacker, target = attack.attacker, attack.target
    mine, theirs = view.conditions(attacker), view.conditions(target)
    if not (mine or theirs or attack.ranged or target in view.ledger.grants):
        return False
    seen = view.sees(target, attacker)
    lying = not statuses.LYING.isdisjoint(theirs)
    close = (lying or "paralyzed" in theirs) and view.within(attacker, target, 5)
    if not seen or not statuses.EASY_TO_HIT.isdisjoint(theirs) or (lying and close):
        attack.advantage = True
    if (
        not statuses.ATTACKS_BADLY.isdisjoint(mine)
        or not view.sees(attacker, target)
        or (lying and not close)
        or is_cowed(view, attacker)
        or (seen and _is_dodging(view, target))
        or (attack.ranged and _is_crowded(view, attacker))
    ):
        attack.disadvantage = True
    return close and not statuses.CRITICAL_UP_CLOSE.isdisjoint(theirs)


def _is_crowded(view: View, archer: Creature) -> bool:
    return any(view.is_able(enemy) and view.sees(enemy, archer) for enemy in view.neighbors(archer, 5, "enemy"))


def is_rolled(view: View, save: Save) -> bool:
    """Whether a save is rolled at all, rather than failed outright."""
    body = save.ability in ("strength", "dexterity")
    return not body or statuses.FAILS_BODY_SAVES.isdisjoint(view.conditions(save.creature))


def weigh_save(view: View, save: Save) -> None:
    """Apply conditions to a save."""
    if save.ability == "dexterity":
        save.disadvantage |= "restrained" in view.conditions(save.creature)
        save.advantage |= _is_dodging(view, save.creature)
