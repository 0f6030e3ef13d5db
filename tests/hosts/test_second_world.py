"""The core scenarios give the same events on an independently written host as on the built-in one."""

import json
from dataclasses import fields, is_dataclass
from functools import cache
from pathlib import Path
from uuid import UUID

import pytest
from second_host import BASE, SecondHost, square_of

from triggers import events, run_scenario
from triggers.testing import check_world

SCENARIOS = sorted(
    path
    for path in (Path(__file__).parents[1] / "scenarios" / "core").glob("*.json")
    if path.name.startswith((*BASE, "homebrew"))
)

BUILT_IN_ONLY = (events.CreatureJoined, events.RoundStarted, events.ReactionRestored, events.SlotSpent)
"""The built-in host's bookkeeping: its opening roster, its rounds, and what it refreshes and charges itself."""

IDS = {"str": lambda index, name: name, "int": lambda index, name: index, "uuid": lambda index, _: UUID(int=index)}
CREATURE_FIELDS = ("actor", "recipient", "targets", "away_from")
ALL = ("attack", "save", "damage")


def plain(told, names, square, unseen):
    """Events as dicts, numbered afresh, with creatures and places by name."""
    numbers = {None: None} | {event.id: number for number, event in enumerate(told)}
    words = {str(key): name for key, name in names.items()}

    def convert(value, field):
        if field in ("origin", "destination"):
            return square(value)
        if isinstance(value, tuple):
            return [convert(part, field) for part in value]
        if is_dataclass(value):
            kept = (f.name for f in fields(value) if not unseen(value, f.name))
            return {"type": type(value).__name__} | {name: convert(getattr(value, name), name) for name in kept}
        if field == "question":
            return value.partition("-")[0]  # the rest is a checksum of the host's ids and places
        if field in ("answer", "answers"):
            return words.get(value, value)
        return (numbers if field in ("id", "cause") else names if field in CREATURE_FIELDS else {value: value})[value]

    return [convert(event, None) for event in told]


@cache
def built_in(path):
    outcome = run_scenario(path)
    assert outcome.passed, outcome.report
    return [event for event in outcome.events if not isinstance(event, BUILT_IN_ONLY)]


def compare(path, ids, resolves, unseen=lambda value, field: False):
    host = SecondHost(json.loads(path.read_text()), IDS[ids], resolves)
    host.play()
    ours = plain(host.events, {key: name for name, key in host.ids.items()}, square_of, unseen)
    assert ours == plain(built_in(path), {name: name for name in host.ids}, str, unseen)
    assert not host.dice.unused


def test_every_base_spell_has_scenarios():
    assert all(any(path.name.startswith(name) for path in SCENARIOS) for name in BASE)


@pytest.mark.parametrize("ids", IDS)
@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: path.stem)
def test_with_the_standard_rules_every_field_is_the_same(path, ids):
    compare(path, ids, ())


@pytest.mark.parametrize("resolves", [("damage",), ("attack",), ("save",), ALL], ids="+".join)
@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: path.stem)
def test_with_its_own_rules_only_the_hosts_dice_are_missing(path, resolves):
    def unseen(value, field):
        if isinstance(value, events.SaveRolled):
            return field == "roll" and "save" in resolves
        if isinstance(value, events.DamagePart):
            return field == "roll" and "attack" in resolves and value.damage_type in ("slashing", "bludgeoning")
        return isinstance(value, events.AttackRolled) and field in ("roll", "roll_mode") and "attack" in resolves

    compare(path, "int", resolves, unseen)


def test_the_second_world_conforms():
    scenario = json.loads(SCENARIOS[0].read_text())
    assert "Relocation" in check_world(lambda: SecondHost(scenario, IDS["int"], ()).board)
