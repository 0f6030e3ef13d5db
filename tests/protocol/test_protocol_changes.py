"""What a client learns of walls, of several areas, and of creatures that come and go."""

import pytest
from builders import foe, hero
from changelings import CONTENT, SPELLS


@pytest.fixture
def after(client):
    """The outcome of a command in a new fight, and the state that it leaves."""

    def run(command):
        encounter = {"content": CONTENT, "creatures": [hero(spells=SPELLS), foe(), foe("imp", "F5")]}
        fight = client("create", encounter=encounter)["fight"]
        outcome, state = client("command", fight=fight, command=command), client("state", fight=fight)
        return outcome, state | {"creatures": {one["id"]: one for one in state["creatures"]}}

    return run


def test_one_who_is_away_fills_no_square(after):
    creatures = after("cast spell: exile to: orc")[1]["creatures"]
    assert [creatures["orc"][key] for key in ("presence", "at", "squares")] == ["away", "D3", []]
    assert [creatures["imp"][key] for key in ("presence", "at", "squares")] == ["here", "F5", ["F5"]]


def test_a_summoned_creature_is_listed_and_one_that_has_left_is_not(after):
    assert list(after("cast spell: whistle at: A1")[1]["creatures"]) == ["elara", "hound-1", "orc", "imp"]
    assert list(after("cast spell: oblivion to: orc")[1]["creatures"]) == ["elara", "imp"]


def test_an_area_lies_also_at_other_squares(after):
    outcome, state = after("cast spell: hail at: D3 also: F5 A1")
    cast = next(event for event in outcome["events"] if event["type"] == "cast_declared")
    assert (cast["at"], cast["also"]) == ("D3", ["F5", "A1"])
    assert [one["hp"] for one in state["creatures"].values()] == [30, 29, 29]


def test_a_zone_gives_its_squares_and_what_it_bars(after):
    _, state = after("cast spell: rampart at: A1 through: C1")
    zone = state["castings"][0]["zone"]
    assert (zone["squares"], zone["solid"], zone["obscured"]) == (["A1", "B1", "C1"], "wall", None)
    assert state["map"]["blocked"] == ["A1", "B1", "C1"]
    zone = after("cast spell: mist at: A1")[1]["castings"][0]["zone"]
    assert (zone["squares"], zone["solid"], zone["obscured"]) == (["A1", "B1", "A2", "B2"], None, "fog")
