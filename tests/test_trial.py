"""`triggers try`."""

import json

import pytest
from builders import BURN, effect, spell

from triggers import load
from triggers.trial import try_out


def rows(cli, *arguments):
    return {row["case"]: row for row in json.loads(cli("try", *arguments, "--format", "json").stdout)["rows"]}


def test_averages_follow_from_the_rule(cli):
    fireball = {case: row["hurt"] for case, row in rows(cli, "fireball").items()}
    assert fireball == {
        "save failed": {"foe": 8 * 3.5},
        "save made": {"foe": 8 * 3.5 / 2},
        "two targets": {"foe": 8 * 3.5, "foe2": 8 * 3.5},
        "slot 4": {"foe": 9 * 3.5},
    }
    blade = rows(cli, "booming-blade", "--level", "1")
    assert [blade[case]["damage"] for case in ("hit", "miss", "critical")] == [4.5 + 3, 0, 2 * 4.5 + 3]
    assert (blade["willing move"]["damage"], blade["willing move"]["left"]) == (4.5, {})
    assert (blade["forced move"]["damage"], blade["forced move"]["left"]) == (0, {"foe": ["booming-blade"]})


def test_an_effect_that_will_not_fire_is_listed_with_the_reason(cli, tmp_path):
    never = {"type": "compare", "value": "level", "atLeast": 99}
    (tmp_path / "spark.json").write_text(json.dumps(spell(effect("turn_end", BURN, when=never))))
    assert "NOT FIRED effects[0] (turn_end): owner's level is not at least 99" in cli("try", "spark.json").stdout


def test_written_scenarios_pass_cover_and_are_not_overwritten(cli, tmp_path):
    ward = spell(effect({"type": "on_target_cast", "does": ["heal"]}, {"type": "cancel"}), effect("on_save", BURN))
    (tmp_path / "spark.json").write_text(json.dumps(ward))
    for _ in range(2):
        assert cli("try", "spark.json", "--write", "out/tried").returncode == 0
    assert "2 of 2 effects fired" in (done := cli("test", "out", "--coverage")).stdout
    assert done.returncode == cli("validate", "out", "--strict").returncode == 0
    kept = next((tmp_path / "out/tried").iterdir())
    kept.write_text("mine")
    assert (cli("try", "spark.json", "--write", "out/tried").returncode, kept.read_text()) == (2, "mine")


@pytest.mark.long  # a sample is too small to tell nine tenths from a little less
def test_it_fires_every_effect_of_nine_tenths_of_the_library():
    library = load()
    partly = [name for name in library if try_out(library[name], load(name)).unfired]
    assert len(partly) <= len(library) / 10, partly


def test_a_chance_die_loads_no_damage_die_of_its_size():
    gamble = {"type": "chance", "dice": "1d6", "atLeast": 5, "onSuccess": [BURN | {"dice": "6d6"}]}
    library = load(spell(effect("immediate", gamble), duration={"type": "instantaneous"}))
    assert [(row.case, row.damage) for row in try_out(library["spark"], library).rows] == [("cast", 21), ("unlucky", 0)]


def test_both_ways_of_an_if_and_a_second_creature_get_a_row():
    hurt = {"type": "hit_points", "pool": "missing", "atLeast": 1}
    toll = {"type": "if", "when": hurt, "then": [BURN | {"dice": "12"}], "else": [BURN | {"dice": "8"}]}
    jump = {
        "type": "select",
        "within": 5,
        "side": "ally",
        "of": "target",
        "do": [BURN | {"dice": "3", "who": "selected"}],
    }
    library = load(spell(effect("immediate", toll, jump | {"around": "target"}), duration={"type": "instantaneous"}))
    assert [row.hurt for row in try_out(library["spark"], library).rows] == [
        {"foe": 12},
        {"foe": 8},
        {"foe": 12, "foe2": 3},
    ]


def test_a_preset_changes_what_comes_of_it(cli):
    assert rows(cli, "shove", "--rules", "2024")["save or check failed"]["left"] == {"foe": ["moved 5 feet"]}
