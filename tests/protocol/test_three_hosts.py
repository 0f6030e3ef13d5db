"""The core scenarios give the same results in the built-in host, a Python host, and a client that owns its state."""

import json
from pathlib import Path

import pytest
from hosts.second_host import SecondHost, square_of
from wire_host import WireHost

from triggers import Combat, ScriptedDice, to_json

CORE = sorted((Path(__file__).parents[1] / "scenarios" / "core").glob("*.json"))
BOOKKEEPING = "creature_joined", "round_started", "reaction_restored", "slot_spent"
"""What a host does for itself, and the built-in one announces."""


def plain(events, without=()):
    """Events numbered afresh, less some keys."""
    kept = [event for event in events if event["type"] not in BOOKKEEPING]
    numbers = {None: None} | {event["id"]: number for number, event in enumerate(kept)}

    def convert(value, key=None):
        if isinstance(value, list):
            return [convert(part, key) for part in value]
        if isinstance(value, dict):
            return {name: convert(part, name) for name, part in value.items() if name not in without}
        if key in ("origin", "destination") and not value[0].isupper():
            return square_of(complex(value))
        if key == "question":
            return value.partition("-")[0]  # the rest is a checksum of the host's ids and places
        return numbers[value] if key in ("id", "cause") else value

    return convert(kept)


def played(scenario):
    dice = ScriptedDice()
    combat = Combat(scenario, dice=dice)
    for step in scenario["steps"]:
        dice.add({int(die[1:]): faces for die, faces in step.get("rolls", {}).items()})
        combat.do(step["do"])
    return combat


@pytest.mark.parametrize("resolves", [(), ("attack", "save", "damage")], ids=["standard rules", "own rules"])
@pytest.mark.parametrize("path", CORE, ids=lambda path: path.stem)
def test_events_and_creatures_are_the_same(path, resolves):
    scenario = json.loads(path.read_text())
    built_in = played(scenario)
    python, client = SecondHost(scenario, lambda index, name: name, resolves), WireHost(scenario, resolves)
    python.play()
    client.play()

    own_dice = ("roll", "rollMode") if resolves else ()
    expected = plain(to_json(built_in.events), own_dice)
    assert plain(to_json(python.events), own_dice) == expected
    assert plain(client.events, own_dice) == expected
    assert not any(client.faces.values())
    for one in built_in.creatures:
        theirs, ours = python.board.sheets[one.id], client.creatures[one.id]
        assert (one.hp, one.at) == (theirs["hp"], square_of(theirs["at"])) == (ours["hp"], ours["at"])
        assert (one.reaction, sorted(one.conditions)) == (ours["reaction"], ours["conditions"])
