"""The keys of a scenario step's `expect`, and what each reads from the fight."""

from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from triggers.combat.combat import Combat
from triggers.combat.results import Result
from triggers.content.errors import closest
from triggers.events import TriggerFired
from triggers.wording import folded


class Seen(NamedTuple):
    """How things stand after a step."""

    combat: Combat
    result: Result
    error: str | None = None


FIGHT_KEYS: dict[str, Callable[[Seen], Any]] = {
    "turn": lambda seen: seen.combat.active.id,
    "round": lambda seen: seen.combat.round,
    "asks": lambda seen: seen.combat.question.who if seen.combat.question else None,
    "answers": lambda seen: list(seen.combat.question.answers) if seen.combat.question else [],
    "refused": lambda seen: seen.result.refused,
    "stopped": lambda seen: seen.result.stopped,
    "order": lambda seen: tuple(seen.combat),
    "fired": lambda seen: sorted({e.source for e in seen.result.events if isinstance(e, TriggerFired)}),
    "silent": lambda seen: FIGHT_KEYS["fired"](seen),
    "error": lambda seen: seen.error,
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
    "effects": lambda combat, who: sorted(c.source for c in combat.castings(who) if c.entry.kind == "spell"),
    "conditions": lambda combat, who: sorted(combat[who].conditions),
    "concentrating": lambda combat, who: held.source if (held := combat.concentration(who)) else None,
    "sustainDue": lambda combat, who: sorted(casting.source for casting in combat.sustains_due(who)),
    "slots": lambda combat, who: {str(level): left for level, left in combat[who].slots.items()},
    "maxHp": lambda combat, who: combat[who].max_hp,
    "speed": lambda combat, who: combat.speed(who),
    "state": lambda combat, who: str(combat[who].state),
    "deathSaves": lambda combat, who: combat[who].death_saves,
    "exhaustion": lambda combat, who: combat.exhaustion(who),
    "flags": lambda combat, who: combat.flags(who),
    "features": lambda combat, who: sorted(
        {c.source for c in combat.castings() if c.owner == who and c.entry.kind == "feature"}
    ),
    "counters": lambda combat, who: combat.counters(who),
    "left": lambda combat, who: {name: pool.left for name, pool in combat.pools(who).items()},
}


def key_fault(key: str, creatures: Collection[str]) -> tuple[str, str | None] | None:
    """Why an `expect` key means nothing, and the key that was likely meant."""
    who, _, name = key.rpartition(".")
    creatures = [creature.casefold() for creature in creatures]
    if key in FIGHT_KEYS or (who.casefold() in creatures and name in CREATURE_KEYS):
        return None
    if who and who.casefold() not in creatures:
        near = closest(who, creatures)
        return f'The expect key "{key}" names no creature in the fight.', near and f"{near}.{name}"
    near = closest(name, CREATURE_KEYS if who else FIGHT_KEYS)
    return f'The expect key "{key}" means nothing.', near and (f"{who}.{near}" if who else near)


def observe(key: str, seen: Seen, expected: Any) -> Any:
    """The value of a key that has no fault. For one that speaks only of the sources that it names, just of those."""
    who, _, name = key.rpartition(".")
    actual = CREATURE_KEYS[name](seen.combat, seen.combat[who].id) if who else FIGHT_KEYS[key](seen)
    named = [_plain(source) for source in expected] if isinstance(expected, list | dict) else []
    if name in ("counters", "left"):
        return {source: counts for source, counts in actual.items() if source in named}
    if key in ("fired", "silent"):
        return [source for source in named if (source in actual) == (key == "fired")]
    return actual


def agrees(expected: Any, actual: Any) -> bool:
    """Whether a value as a person wrote it is the actual one: letter case, quotes and a list's order are free."""
    if isinstance(actual, list):
        return isinstance(expected, list) and sorted(map(_plain, expected)) == sorted(map(_plain, actual))
    if isinstance(actual, tuple):
        return isinstance(expected, list) and list(map(_plain, expected)) == list(map(_plain, actual))
    if isinstance(actual, dict):
        wanted = {_plain(key): value for key, value in expected.items()} if isinstance(expected, dict) else None
        return (
            wanted is not None and wanted.keys() == actual.keys() and all(agrees(wanted[k], actual[k]) for k in wanted)
        )
    return (expected is None) == (actual is None) and _plain(expected) == _plain(actual)


def _plain(value: Any) -> str:
    return folded(str(int(value) if isinstance(value, float) and value.is_integer() else value).strip())
