"""The fights in triggers, through the public API, with events and history on."""

import gc
import resource
import string
import subprocess
import sys
import time
from itertools import cycle, islice
from typing import Any

from workload import CORNERS, HIT_POINTS, MONSTERS, SPELLS, WIDTH, WIZARDS, attack_rolls, height, posts

from triggers import Combat, commands, events

COLUMNS = [*string.ascii_uppercase, *(f"A{letter}" for letter in string.ascii_uppercase)]
SWORD = {"id": "longsword", "bonus": 5, "damage": "1d8", "damageType": "slashing"}
FIRST_COMMAND = """
import triggers
hero = {"id": "hero", "team": "party", "at": "A1", "hp": 9, "ac": 9}
assert triggers.Combat({"creatures": [hero]}, content=triggers.load()).do("move east")
"""


def square(column: int, row: int) -> str:
    return f"{COLUMNS[column]}{row + 1}"


def encounter(creatures: int, **more: Any) -> dict[str, Any]:
    sheet = {"hp": HIT_POINTS, "ac": 14, "weapons": [SWORD], "reactions": "always"}
    roster = [{"id": p.name, "team": p.team, "at": square(p.column, p.home), **sheet} for p in posts(creatures)]
    return {"map": {"width": WIDTH, "height": height(creatures)}, "creatures": roster, **more}


def turns(creatures: int) -> list[tuple[commands.Command, ...]]:
    """Each creature's commands."""
    return [
        (
            commands.Move(square(p.column, p.away)),
            commands.Move(square(p.column, p.home)),
            commands.Attack(p.enemy, "longsword"),
            commands.EndTurn(),
        )
        for p in posts(creatures)
    ]


def seconds_a_command(combat: Combat, rounds: int) -> float:
    fighters = len(combat.creatures) // 2 * 2
    plan = [command for turn in turns(fighters) for command in turn] * rounds
    logged, do = len(combat.events), combat.do
    gc.collect()
    start = time.process_time()
    for command in plan:
        do(command)
    seconds = time.process_time() - start
    told = combat.events[logged:]
    steps = sum(isinstance(event, events.Moved) for event in told)
    swings = sum(isinstance(event, events.AttackRolled) for event in told)
    assert steps == swings == len(plan) // 2, "every turn has two steps, an opportunity attack and an attack"
    return seconds / (len(plan) * 3 // 4)


def skirmish(creatures: int, rounds: int) -> float:
    """Seconds a command."""
    return seconds_a_command(Combat(encounter(creatures), seed=1), rounds)


def with_spells(creatures: int) -> tuple[Combat, list[commands.Command]]:
    """The skirmish with booming-blade for each attack and shield in answer to hits, and the commands of one round."""
    fight = encounter(creatures)
    for creature in fight["creatures"]:
        creature |= {"spells": ["booming-blade", "shield"], "slots": {"1": 1_000_000}, "level": 5}
        creature["weapons"] = [SWORD | {"bonus": 9}]
    plan = [
        commands.Cast("booming-blade", one.to) if isinstance(one, commands.Attack) else one
        for turn in turns(creatures)
        for one in turn
    ]
    return Combat(fight | {"rules": {"opportunityAttacks": {"oneReactionPerRound": False}}}, seed=1), plan


def spells(creatures: int, rounds: int) -> float:
    """Seconds a command."""
    combat, plan = with_spells(creatures)
    gc.collect()
    start = time.process_time()
    for command in plan * rounds:
        combat.do(command)
    seconds = time.process_time() - start
    casts = [event.spell for event in combat.events if isinstance(event, events.CastFinished)]
    assert casts.count("booming-blade") == creatures * rounds and casts.count("shield") > creatures * rounds // 2
    return seconds / (len(plan) * rounds * 3 // 4)


def battle(rounds: int) -> float:
    """Seconds a turn."""
    sturdy, roster = {"hp": HIT_POINTS, "reactions": "always"}, []
    mage = {"team": "party", "ac": 14, "level": 5, "spells": [*SPELLS], "slots": {"1": rounds}, **sturdy}
    for n, (monster, (column, row)) in enumerate(zip(MONSTERS, CORNERS, strict=True)):
        at = square(column - (column < 4), row - (row < 4))  # a large body reaches down and to the right
        roster.append({"id": f"mage{n}", "at": square(*WIZARDS[n]), "spellAttack": 5, **mage})
        roster.append({"id": monster, "from": monster, "team": "foes", "at": at, **sturdy})
    combat = Combat({"rules": "2024", "creatures": roster}, seed=1)
    plan: list[commands.Command] = []
    for spell in islice(cycle(SPELLS), rounds):
        for monster, attacks in MONSTERS.items():
            plan += commands.Cast(spell, monster), commands.EndTurn(), *[commands.Attack("mage0")] * attacks
            plan.append(commands.EndTurn())
    gc.collect()
    start = time.process_time()
    for command in plan:
        combat.do(command)
    seconds = time.process_time() - start
    assert sum(isinstance(event, events.AttackRolled) for event in combat.events) == attack_rolls(rounds)
    assert sum(isinstance(event, events.CastFinished) for event in combat.events) == rounds * len(MONSTERS)
    return seconds / (rounds * len(roster))


def options(creatures: int, rounds: int) -> float:
    """Seconds for one `options()`, as each creature's turn starts."""
    combat, seconds = Combat(encounter(creatures), seed=1), 0.0
    for _ in range(creatures):
        start = time.process_time()
        for _ in range(rounds):
            combat.options()
        seconds += time.process_time() - start
        combat.do(commands.EndTurn())
    return seconds / (creatures * rounds)


def start_up() -> float:
    """The CPU seconds of a whole process that loads the library and gives one command."""
    return process(FIRST_COMMAND)


def process(code: str) -> float:
    """The CPU time of a whole Python process."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, "-P", "-c", code], check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
