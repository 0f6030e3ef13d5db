"""Time `simulate`: walls against open ground, and a party against a dragon. Times are CPU times, in one process."""

import time
from statistics import median
from typing import Any

from triggers.simulation import simulate

REPEATS = 5
SWORD = {"id": "sword", "bonus": 5, "damage": "1d6+2", "damageType": "slashing"}
PARTY = {"fighter-5": "C8", "rogue-5": "C10", "cleric-5": "B9", "wizard-5": "A8"}
LAIR = {
    "name": "A dragon's lair",
    "rules": "2014",
    "map": {
        "width": 20,
        "height": 16,
        "blocked": [*(f"G{row}" for row in (*range(1, 7), *range(12, 17))), "L4", "L5", "L12", "L13", "P3", "P14"],
    },
    "creatures": [
        *({"id": name.partition("-")[0], "from": name, "team": "party", "at": at} for name, at in PARTY.items()),
        {"id": "dragon", "from": "young-red-dragon", "team": "dragon", "at": "Q8"},
    ],
}


def ranks(side: int, columns: str, wall: int) -> dict[str, Any]:
    """Four against four on a square map, with a wall of some length down the middle one of three columns."""
    creatures = [
        {"id": f"{team[0]}{row}", "team": team, "at": f"{column}{row + 1}", "hp": 30, "ac": 12, "weapons": [SWORD]}
        for team, column in (("party", columns[0]), ("foes", columns[2]))
        for row in range(4)
    ]
    blocked = [f"{columns[1]}{row + 1}" for row in range(wall)]
    return {"map": {"width": side, "height": side, "blocked": blocked}, "creatures": creatures}


def seconds(encounter: dict[str, Any], fights: int) -> float:
    start = time.process_time()
    simulate(encounter, fights=fights, workers=1)
    return time.process_time() - start


def main() -> None:
    ground = ranks(30, "NOP", 0)
    for name, walled in ("One far door", ranks(30, "NOP", 29)), ("A sealed wall", ranks(20, "IJK", 20)):
        ratio = median(seconds(walled, 30) / seconds(ground, 30) for _ in range(REPEATS))
        print(f"{name}: {ratio:.2f} times as slow a fight as open ground (target: at most 3)")
    spent = seconds(LAIR, 1_000)
    print(f"A party against a dragon, 1,000 fights: {spent:.1f} s, or {spent / 2:.1f} s on two cores (target: 30)")


if __name__ == "__main__":
    main()
