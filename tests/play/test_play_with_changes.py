"""`triggers play` with walls, and with creatures that come, go and change sides."""

import re

import pytest
from changelings import CONTENT, SPELLS
from test_play_from_a_pipe import creature, duel, folder, grid, play  # noqa: F401


def fight(*others, orc=None):
    return duel({"spells": SPELLS}, {"at": "F3"} | (orc or {}), others, content=CONTENT)


def prompts(text):
    return re.findall(r"^Status +(.+?) (?:at|off) ", text, re.MULTILINE)


def test_each_kind_of_zone_has_its_mark():
    _, wall, _, mist = play(fight(orc={"weapons": [], "speed": 0}), "cast rampart D1 D4", "end", "cast mist A1")[:4]
    assert [grid(wall)[f"D{row}"] for row in range(1, 6)] == ["|", "|", "|", "|", "."]
    assert "| solid zone (rampart)" in wall
    assert [grid(mist)[square] for square in ("A1", "B2", "C1")] == [":", ":", "."]
    assert ": obscured (mist)" in mist


def test_more_squares_need_no_key():
    opening, after = play(fight(creature("imp", "foes", "A1"), creature("bat", "foes", "A5")), "cast hail F3 A1 A5")[:2]
    assert "cast spell: hail at: SQUARE [also: SQUARE]" in opening
    assert after.count("takes 1 damage") == 3


def test_one_who_is_away_is_in_the_roster_and_not_on_the_board():
    after = play(fight(), "cast exile orc")[1]
    assert grid(after)["F3"] == "."
    assert re.search(r"orc +away +30/30", after)


def test_a_player_who_is_away_still_has_turns():
    _, away, refused, _, back = play(fight(), "cast exile elara", "move west", "end", "end")[:5]
    assert "Elara off the map" in away
    assert "@" not in grid(away).values()
    assert "not on the map" in refused
    assert "Elara is back" in back


@pytest.mark.parametrize("side", ["party", "elara"])
def test_a_summoned_creature_is_played_by_whoever_plays_its_caster_until_it_leaves(side):
    lines = "cast whistle B1", "end", "end", "end", "end", "look hound-1", "why", "undo", "look"
    output = play(fight(), *lines, options=("--as", side, "--seed", "1"))
    text = "".join(output)
    assert prompts(text)[:6] == ["Elara", "Elara", "Hound 1", "Elara", "Hound 1", "Elara"]
    assert "Hound 1 vanishes" in text
    assert "hound-1 has left the fight" in text


def test_the_computer_plays_what_its_own_creatures_summon():
    text = "".join(play(fight(orc={"spells": ["whistle"]}), "end", "end"))
    assert "Hound 1 attacks Elara" in text
    assert set(prompts(text)) == {"Elara"}


@pytest.mark.parametrize("side", ["party", "elara"])
def test_the_controlled_are_played_by_their_master(side):
    two = fight(creature("imp", "foes", "A1", speed=0))
    text = "".join(play(two, "cast thrall orc", *["end"] * 5, options=("--as", side, "--seed", "1")))
    assert prompts(text) == ["Elara", "Elara", "Orc", "Elara", "Orc", "Elara", "Elara"]


def test_a_player_loses_a_creature_that_falls_under_control():
    two = fight(creature("tam", "party", "A1", speed=0), orc={"spells": ["thrall"], "at": "D3"})
    two["content"] = [one | {"level": 1} if one["id"] == "thrall" else one for one in CONTENT]
    two["creatures"][1]["slots"] = {"1": 1}
    two["creatures"][0]["spells"] = []
    after = play(two, "end", options=("--as", "elara", "--seed", "1"))[1]
    assert "Elara now fights for Orc" in after
    assert "Elara attacks Tam" in after


@pytest.mark.parametrize(("who", "verdict"), [("orc", "You win!"), ("elara", "You lose.")])
def test_one_who_has_left_for_good_is_out(who, verdict):
    assert verdict in play(fight(), f"cast oblivion {who}", "look", "why", "undo")[1]
