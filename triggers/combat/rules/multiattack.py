"""What is left of the lists of weapons, features and spells that one action pays for."""

from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

from triggers.combat.combatant import Combatant
from triggers.combat.fight import Fight
from triggers.engine import Act

T = TypeVar("T")


def left_after(attacker: Combatant, struck: Sequence[str]) -> int:
    """How many more parts a multiattack allows after some, or -1 if none of its lists has them all."""
    runs = attacker.profile.multiattack
    return max((len(run) - len(struck) for run in runs if Counter(struck) <= Counter(run)), default=-1)


def is_going_on(fight: Fight, attacker: Combatant) -> bool:
    """Whether an action that it has spent pays for more."""
    return bool(attacker.attacks_left) and not fight.engine.has_flag(attacker.id, "one_attack")


def is_paid(fight: Fight, user: Combatant, source: str) -> bool:
    """Whether a feature or spell is among what is left of a multiattack that has begun."""
    return is_going_on(fight, user) and left_after(user, (*user._struck, source)) >= 0


def as_part(fight: Fight, user: Combatant, source: str, cost: str | None, act: Act[T]) -> Act[T]:
    """The act of a feature or spell. If a multiattack has it, it begins that, or goes on with it."""
    if not user.profile.multiattack or cost != "action" or left_after(user, (source,)) < 0:
        return act

    def counted() -> "Act[T]":
        fight.journal.set(user, "_struck", (*(user._struck if is_paid(fight, user, source) else ()), source))
        is_held_to_one = fight.engine.has_flag(user.id, "one_attack")
        fight.journal.set(user, "attacks_left", 0 if is_held_to_one else left_after(user, user._struck))
        return (yield from act)

    return counted()
