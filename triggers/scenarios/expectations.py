"""The keys of a scenario step's `expect`, and what each reads from the fight."""

from collections.abc import Callable, Collection
from typing import Any

from triggers.combat.combat import Combat
from triggers.combat.results import Result
from triggers.content.errors import closest

FIGHT_KEYS: dict[str, Callable[[Combat, Result], Any]] = {
    "turn": lambda combat, _: combat.active.id,
    "round": lambda combat, _: combat.round,
    "asks": lambda combat, _: combat.question.who if combat.question else None,
    "answers": lambda combat, _: list(combat.question.answers) if combat.question else [],
    "refused": lambda _, result: result.refused,
    "stopped": lambda _, result: result.stopped,
}

CREATURE_KEYS: dict[str, Callable[[Combat, str], Any]] = {
    "hp": lambda combat, who: combat[who].hp,
    "tempHp": lambda combat, who: combat[who].temp_hp,
    "ac": lambda combat, who: combat.armor_class(who),
    "at": lambda combat, who: str(combat[who].at),
    "movement": lambda combat, who: combat.movement_left(who),
    "action": lambda combat, who: combat[who].action,
    "bonusAction": lambda combat, who: combat[who].bonus_action,
    "reaction": lambda combat, who: combat[who].reaction,
    "effects": lambda combat, who: sorted(
        c.source for c in combat.castings(who) if combat.library[c.source].kind == "spell"
    ),
    "conditions": lambda combat, who: sorted(combat[who].conditions),
    "concentrating": lambda combat, who: held.source if (held := combat.concentration(who)) else None,
    "sustainDue": lambda combat, who: sorted(casting.source for casting in combat.sustains_due(who)),
    "slots": lambda combat, who: {str(level): left for level, left in combat[who].slots.items()},
}


def key_fault(key: str, creatures: Collection[str]) -> tuple[str, str | None] | None:
    """Why an `expect` key means nothing, and the key that was likely meant."""
    who, _, name = key.rpartition(".")
    if key in FIGHT_KEYS or (who.casefold() in creatures and name in CREATURE_KEYS):
        return None
    if who and who.casefold() not in creatures:
        near = closest(who, creatures)
        return f'The expect key "{key}" names no creature in the fight.', near and f"{near}.{name}"
    near = closest(name, CREATURE_KEYS if who else FIGHT_KEYS)
    return f'The expect key "{key}" means nothing.', near and (f"{who}.{near}" if who else near)


def observe(key: str, combat: Combat, result: Result) -> Any:
    """The value of a key that has no fault."""
    who, _, name = key.rpartition(".")
    return CREATURE_KEYS[name](combat, who) if who else FIGHT_KEYS[key](combat, result)


def agrees(expected: Any, actual: Any) -> bool:
    """Whether a value as a person wrote it is the actual one: letter case, quotes and list order are free."""
    if isinstance(actual, list):
        return isinstance(expected, list) and sorted(map(_plain, expected)) == sorted(map(_plain, actual))
    if isinstance(actual, dict):
        return isinstance(expected, dict) and {_plain(k): _plain(v) for k, v in expected.items()} == {
            k: _plain(v) for k, v in actual.items()
        }
    return (expected is None) == (actual is None) and _plain(expected) == _plain(actual)


def _plain(value: Any) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).strip().casefold()
