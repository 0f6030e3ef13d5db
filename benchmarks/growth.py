"""What a command of the skirmish costs with ten times as much of something that it does not concern.

python benchmarks/growth.py
"""

import json
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any

import ours

from triggers import Combat, commands, load

PAIRS = 7
_LASTING = {
    "level": 0,
    "castingTime": {"unit": "action"},
    "range": {"type": "ranged", "distance": 10_000},
    "duration": {"type": "timed", "value": 8, "unit": "hour"},
}
_BURN = [{"type": "damage", "who": "actor", "dice": "1", "damageType": "fire"}]
_ON_MOVE = [{"trigger": {"type": "on_target_move", "of": {"in": "zone"}}, "do": _BURN}]
_SUMMON = [{"trigger": {"type": "immediate"}, "do": [{"type": "summon", "creatures": ["wolf"]}]}]
MAKERS = {
    "zones": {"zone": {"size": 5, "difficult": True}, "effects": _ON_MOVE},
    "walls": {"zone": {"shape": "wall", "size": 5, "solid": "wall"}, "effects": []},
    "summons": {"effects": _SUMMON},
}


def timed(combat: Combat, fighters: int = 8, rounds: int = 30) -> float:
    """Seconds a command for the first creatures. The others pass their turns, off the clock."""
    seconds, plan = 0.0, [command for turn in ours.turns(fighters) for command in turn][:-1]
    for _ in range(rounds):
        start = time.process_time()
        for command in plan:
            assert combat.do(command)
        seconds += time.process_time() - start
        while combat.do(commands.EndTurn()) and combat.active.id != "hero0":
            pass
    return seconds / (rounds * fighters * 3)


def beside(kind: str, count: int) -> Combat:
    """The skirmish, after an onlooker has cast something so many times down the far side of the map."""
    fight = ours.encounter(8, content=[{"id": "thing", "name": "Thing", **_LASTING, **MAKERS[kind]}])
    fight["map"] = {"width": 50, "height": 120}
    fight["creatures"].append(
        {"id": "mage", "team": "c", "at": ours.square(44, 0), "hp": 1, "ac": 1, "spells": ["thing"]}
    )
    combat = Combat(fight, seed=1)
    while combat.active.id != "mage":
        combat.do(commands.EndTurn())
    for index in range(count):
        assert combat.do(commands.Cast("thing", at=ours.square(48, 2 * index)))
        combat.do(commands.Set("mage", action=True))
        combat.do(commands.Place("mage", ours.square(44, 2 * index + 2)))
    assert len(combat.castings()) == count
    while combat.active.id != "hero0":
        combat.do(commands.EndTurn())
    return combat


def with_reach(feet: int) -> Combat:
    """200 creatures, and an onlooker far from the first of them, whose weapon has some reach."""
    fight = ours.encounter(200)
    fight["map"]["height"] = 120
    weapons = [ours.SWORD | {"reach": feet}]
    fight["creatures"].append({"id": "far", "team": "c", "at": "A120", "hp": 1, "ac": 1, "weapons": weapons})
    return Combat(fight, seed=1)


def loading(files: int) -> Callable[[], float]:
    """Seconds a file, for a folder of so many."""

    def seconds() -> float:
        with tempfile.TemporaryDirectory() as folder:
            for number in range(files):
                spell: dict[str, Any] = {"id": f"s{number}", "name": "S", **_LASTING, **MAKERS["zones"]}
                Path(folder, f"s{number}.json").write_text(json.dumps(spell))
            start = time.process_time()
            assert len(load(folder)) == files
            return (time.process_time() - start) / files

    return seconds


def compare(name: str, few: Callable[[], float], many: Callable[[], float]) -> None:
    pairs = [(few(), many()) for _ in range(PAIRS + 1)][1:]
    small, large = (median(times) * 1e6 for times in zip(*pairs, strict=True))
    print(f"{name}: {large:.0f} us against {small:.0f}: {median(b / a for a, b in pairs):.2f}x", flush=True)


def playing(few: Combat, many: Combat) -> tuple[Callable[[], float], Callable[[], float]]:
    return lambda: timed(few.copy()), lambda: timed(many.copy())


def main() -> None:
    compare("80 creatures, 8", *playing(*(Combat(ours.encounter(count), seed=1) for count in (8, 80))))
    for kind in MAKERS:
        compare(f"50 {kind}, 5", *playing(beside(kind, 5), beside(kind, 50)))
    compare("a reach of 100 feet, 5", *playing(with_reach(5), with_reach(100)))
    compare("a file among 1,000, among 100", loading(100), loading(1000))


if __name__ == "__main__":
    main()
