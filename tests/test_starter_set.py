"""The ready-made adventurers, and the encounters that are played by name."""

import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from triggers import validate
from triggers.cli import build_app
from triggers.cli.options import ENCOUNTERS

CREATURES = Path(__file__).resolve().parent.parent / "creatures"
NAMES = sorted({path.stem for path in ENCOUNTERS.glob("*.json")} - {"demo"})
CLASSES = {
    "fighter": (10, ("strength", "constitution")),
    "cleric": (8, ("wisdom", "charisma")),
    "rogue": (8, ("dexterity", "intelligence")),
    "wizard": (6, ("intelligence", "wisdom")),
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def triggers(*arguments, status=0):
    done = CliRunner().invoke(build_app(arguments[0]), arguments, "", catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done.output


@pytest.mark.parametrize(
    ("level", "proficiency", "slots"), [(1, 2, [2]), (5, 3, [4, 3, 2]), (11, 4, [4, 3, 3, 3, 2, 1])]
)
@pytest.mark.parametrize("name", CLASSES)
def test_an_adventurer_follows_its_class_table(name, level, proficiency, slots):
    block = json.loads((CREATURES / f"{name}-{level}.json").read_bytes())
    (die, saves), modifiers = CLASSES[name], block["modifiers"]
    assert block["hp"] == die + (level - 1) * (die // 2 + 1) + level * modifiers["constitution"]
    assert block["saves"] == {ability: modifiers[ability] + proficiency for ability in saves}
    assert (block["level"], block["deathSaves"]) == (level, True)
    if name in ("cleric", "wizard"):
        assert list(block["slots"].values()) == slots
        assert block["spellDc"] == 8 + block["spellAttack"] == 8 + proficiency + modifiers[saves[0]]


def test_the_bundled_encounters_are_clean():
    assert validate(ENCOUNTERS).diagnostics == []


def test_the_list_names_each_fight_with_its_level():
    levels = dict(line.split()[:2] for line in triggers("play", "--list").splitlines()[1:])
    assert sorted(levels) == NAMES
    assert (levels["goblin-ambush"], levels["dragon-lair"], levels["dragon-queen"]) == ("1", "5", "11")


@pytest.mark.parametrize("name", NAMES)
def test_a_fight_is_played_and_simulated_by_name(name):
    title = json.loads((ENCOUNTERS / f"{name}.json").read_bytes())["name"]
    assert title in triggers("play", name, "--seed", "1")
    assert triggers("simulate", name, "--replay", "1").splitlines()[-1].startswith("Won by")


def test_a_file_comes_before_a_bundled_name():
    creatures = [{"id": name, "from": name, "team": name, "at": at} for name, at in (("orc", "A1"), ("guard", "B1"))]
    Path("dragon-lair").write_text(json.dumps({"name": "My own lair", "rules": "2014", "creatures": creatures}))
    assert "My own lair" in triggers("play", "dragon-lair")


@pytest.mark.parametrize("command", ["play", "simulate"])
def test_a_misspelt_name_gets_a_suggestion(command):
    assert 'Did you mean "dragon-lair"?' in triggers(command, "dragon-liar", status=2)
