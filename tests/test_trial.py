"""`triggers try`."""

import json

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


def test_it_fires_every_effect_of_nine_tenths_of_the_library():
    library = load()
    partly = [name for name, entry in library.items() if try_out(entry, load(name)).unfired]
    assert len(partly) <= len(library) / 10, partly
