"""Random play that starts where a scenario ends, since chance alone seldom reaches a spell's rarer effects."""

import json
from pathlib import Path

from invariants import Table

from triggers import Refusal, commands
from triggers.combat.parser import parse

ROOT = Path(__file__).parents[2]


def scenarios():
    """Those that need no other file, and raise nothing."""
    found = []
    for path in sorted((ROOT / "tests" / "scenarios").rglob("*.json")):
        data = json.loads(path.read_text("utf-8"))
        found += (one for one in (data if isinstance(data, list) else [data]) if _stands_alone(one))
    return found


def _stands_alone(one):
    content = one.get("content", [])
    is_inline = all(isinstance(entry, dict) for entry in content) and not str(one.get("rules")).endswith(".json")
    return is_inline and one.get("steps") and not any("error" in step.get("expect", ()) for step in one["steps"])


def played(scenario):
    """A table at which the players have rolled a scenario's faces, and given its commands."""
    table = Table({key: value for key, value in scenario.items() if key not in ("steps", "rolls")}, None)
    table.dice.asks_all = True
    _roll(table, scenario.get("rolls", {}))
    for step in scenario["steps"]:
        try:
            table.play(parse(step["do"]), thorough=False)
        except Refusal:
            continue  # it is there to show a fault of syntax
        _roll(table, step.get("rolls", {}))
    table.dice.asks_all = False
    return table


def _roll(table, rolls):
    faces = {int(die[1:]): iter(listed) for die, listed in rolls.items()}
    while (question := table.combat.question) and question.kind == "roll":
        face = next(faces.get(len(question.options), iter(())), 1)
        table.play(commands.Answer(str(face)), thorough=False)
