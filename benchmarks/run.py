"""Time triggers against dnd5e-engine 0.7.0, in one run on one interpreter (Python 3.12 or later).

The two sides of each ratio take turns, so that a slow spell of the machine hits both, and the ratio is the median
over those pairs. Times are CPU times.
"""

import compileall
import gc
import os
import platform
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import ours
import peer

import triggers
from triggers import Combat, commands

REPEATS = 11
_BURN = [{"type": "damage", "who": "actor", "dice": "1", "damageType": "fire"}]
_LASTING = {
    "level": 0,
    "castingTime": {"unit": "action"},
    "range": {"type": "ranged", "distance": 10_000},
    "duration": {"type": "timed", "value": 8, "unit": "hour"},
}
_ACTS = ("on_target_move", "on_target_attack", "on_target_cast")
MARK = {"id": "mark", "name": "Mark", **_LASTING, "effects": [{"trigger": {"type": t}, "do": _BURN} for t in _ACTS]}
PATCH = {"id": "patch", "name": "Patch", **_LASTING, "zone": {"size": 5, "difficult": True}}
PATCH["effects"] = [{"trigger": {"type": "on_target_move", "of": {"in": "zone"}}, "do": _BURN}]


def in_turns(one: Callable[[], float], other: Callable[[], float]) -> tuple[float, float, float]:
    """The median of each measure, and of the first over the second, after a pair of runs to warm up."""
    pairs = [(one(), other()) for _ in range(REPEATS + 1)][1:]
    return median(a for a, _ in pairs), median(b for _, b in pairs), median(a / b for a, b in pairs)


def crowd(creatures: int) -> Combat:
    """The skirmish, after each creature has cast a spell that listens to moves elsewhere.

    Half are on one idle creature, and half are zones down the far side of the map.
    """
    fight = ours.encounter(creatures, content=[MARK, PATCH])
    fight["map"]["width"] = 50
    for creature in fight["creatures"]:
        creature["spells"] = ["mark", "patch"]
    fight["creatures"].append({"id": "idler", "team": "none", "at": ours.square(40, 0), "hp": 1, "ac": 1})
    combat = Combat(fight, seed=1)
    for pair in range(creatures // 2):
        for cast in commands.Cast("mark", "idler"), commands.Cast("patch", at=ours.square(48, pair // 2)):
            assert combat.do(cast)
            assert combat.do(commands.EndTurn())
    assert combat.do(commands.EndTurn())
    assert len(combat.castings()) == creatures
    return combat


def scaling() -> tuple[float, float, float]:
    big = crowd(2000)
    return in_turns(lambda: ours.seconds_a_command(big.copy(), 1), partial(ours.skirmish, 8, 250))


def copying() -> float:
    combat = Combat(ours.encounter(8), seed=1)
    ours.seconds_a_command(combat, 2)
    start = time.process_time()
    for _ in range(1000):
        combat.copy()
    return (time.process_time() - start) / 1000


def memory_growth() -> float:
    """Megabytes more after 100,000 cast-and-end cycles than after 1,000."""
    fight = ours.encounter(2)
    fight["creatures"][0] |= {"spells": ["hold-person"], "spellDc": 99, "slots": {"2": 100_000}}
    combat = Combat(fight, seed=1, history=False)
    cycle = commands.Cast("hold-person", "foe0"), commands.Dismiss("hold-person"), *[commands.EndTurn()] * 2
    tracemalloc.start()
    sizes = []
    for cycles in 1_000, 99_000:
        for command in cycle * cycles:
            assert combat.do(command)
        gc.collect()
        sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    return (sizes[1] - sizes[0]) / 1e6


def machine() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    model = next((line.partition(":")[2].strip() for line in lines if line.startswith("model name")), None)
    return f"{model or platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}"


def report(figures: str, ratio: float, target: str) -> None:
    print(f"{figures}: {ratio:.2f}x (target: {target})", flush=True)


def main() -> None:
    # pip compiled the peer when it installed it, and an editable install of ours may not be.
    compileall.compile_dir(Path(triggers.__file__).parent, quiet=1)
    print(machine())
    for creatures, rounds, target in (8, 50, "at least 12"), (40, 10, "none"), (200, 2, "none"):
        they, we, ratio = in_turns(
            partial(peer.skirmish, creatures, rounds), partial(ours.skirmish, creatures, 5 * rounds)
        )
        report(f"{creatures} creatures: {1 / we:,.0f} commands/s, peer {1 / they:,.0f}", ratio, target)
    they, we, ratio = in_turns(partial(peer.battle, 20), partial(ours.battle, 100))
    report(f"monsters and spells: {1 / we:,.0f} turns/s, peer {1 / they:,.0f}", ratio, "none")
    large, small, ratio = scaling()
    report(f"2,000 creatures and castings: {large * 1e6:.0f} us, 8: {small * 1e6:.0f} us", ratio, "at most 1.5")
    copy, command, ratio = in_turns(copying, partial(ours.skirmish, 8, 100))
    report(f"copy: {copy * 1e6:.0f} us, command: {command * 1e6:.0f} us", ratio, "at most 5")
    listing, command, ratio = in_turns(partial(ours.options, 8, 50), partial(ours.skirmish, 8, 100))
    report(f"options: {listing * 1e6:.0f} us, command: {command * 1e6:.0f} us", ratio, "at most 3")
    we, they, ratio = in_turns(ours.start_up, partial(ours.process, "import dnd5e_engine"))
    report(f"start-up: {we * 1e3:.0f} ms, peer's import: {they * 1e3:.0f} ms", ratio, "below 1")
    print(f"memory growth: {memory_growth():.3f} MB (target: at most 1)")


if __name__ == "__main__":
    main()
