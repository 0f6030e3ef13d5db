"""`triggers list` and its filters."""

import json

import pytest
from builders import BURN, effect, spell
from changelings import HOUND
from typer.testing import CliRunner

from triggers.cli import build_app

FILES = [
    spell(id="ember", edition="2014", classes=["wizard"], description="A Glowing coal.", omitted=["Its smoke."]),
    spell(effect("turn_end", BURN), id="rime", level=2, edition="2024", classes=["wizard", "witch"]),
    spell(id="retort", level=2, castingTime={"unit": "reaction"}, castOn=[{"trigger": {"type": "on_damage_taken"}}]),
    {"kind": "feature", "id": "knack", "name": "Knack", "tags": ["coal"], "effects": [effect("turn_end", BURN)]},
    HOUND | {"edition": "2024", "omitted": ["Its nose."]},
]


@pytest.fixture
def listed(tmp_path):
    (tmp_path / "own.json").write_text(json.dumps(FILES))

    def run(*options, status=0):
        done = CliRunner().invoke(build_app("list"), ["list", str(tmp_path), *options], catch_exceptions=False)
        assert done.exit_code == status, done.output
        return done.output

    return run


def yours(output):
    return {line.split()[0]: line for line in output.splitlines() if " yours " in line}


@pytest.mark.parametrize(
    ("options", "ids"),
    [
        ((), "ember retort rime knack hound"),
        (("--level", "0"), "ember"),
        (("--level", "2"), "retort rime"),
        (("--edition", "2024"), "retort rime knack hound"),
        (("--class", "Wizard"), "ember rime"),
        (("--class", "witch"), "rime"),
        (("--trigger", "turn-end"), "rime knack"),
        (("--trigger", "on_damage_taken"), "retort"),
        (("--text", "COAL"), "ember knack"),
        (("--text", "coal glow"), "ember"),
        (("--text", "hound"), "hound"),
        (("--level", "2", "--class", "wizard", "--edition", "2024", "--trigger", "turn_end", "--text", "ri"), "rime"),
    ],
)
def test_filters(listed, options, ids):
    assert list(yours(listed(*options))) == ids.split()


def test_bundled_entries_are_filtered_too(listed):
    output = listed("--level", "3")
    assert "\nfireball " in output
    assert "\nfire-bolt " not in output


def test_it_says_what_is_whole(listed):
    rows = yours(listed())
    assert [name for name, row in rows.items() if " partial " in row] == ["ember", "hound"]
    assert [name for name, row in rows.items() if " whole " in row] == ["retort", "rime", "knack"]


def test_an_empty_result_says_so(listed):
    assert listed("--class", "witch", "--level", "9") == "No spell, feature or stat block matches.\n"


@pytest.mark.parametrize(
    ("option", "word", "hint"),
    [
        ("--trigger", "turn_ends", 'Did you mean "turn_end"?'),
        ("--trigger", "on_move", 'Did you mean "on_target_move"?'),
        ("--class", "wizzard", 'Did you mean "wizard"?'),
        ("--edition", "5e", "Try 2014 or 2024."),
        ("--level", "10", "--level"),
    ],
)
def test_a_wrong_word_gets_a_suggestion(listed, option, word, hint):
    assert hint in listed(option, word, status=2)
