"""The command line, as real processes."""

import json
import os
import subprocess
import sys

import pytest
from builders import BURN, effect, foe, hero, spell

TYPO = spell(effect({"type": "on_target_move", "movementType": "wiling"}, BURN))


def write(path, document):
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(document, indent=2))
    return path.name


def scenario(*steps, **keys):
    return {"name": "A swing", "creatures": [hero(), foe()], "steps": list(steps)} | keys


def test_the_demo_shows_four_spells_and_an_opportunity_attack(cli):
    done = cli("demo")
    assert done.returncode == 0
    for line in (
        "booming-blade fires",
        "compelled-duel fires",
        "sanctuary fires",
        "sustains witch-bolt",
        "an opportunity attack",
    ):
        assert line in done.stdout


def test_explain_gives_reasons_in_a_terminal_that_lacks_unicode(cli):
    shown = cli("demo", "--explain", env=os.environ | {"PYTHONIOENCODING": "ascii"}).stdout
    assert "booming-blade did not fire: the move was forced, and it needs willing" in shown
    assert "HP 40/40 -> " in shown


def test_a_log_is_replayed_in_the_same_words(cli, tmp_path):
    name = write(tmp_path / "s.json", scenario({"do": "attack"}, {"do": "move west"}, {"do": "answer yes"}))
    told = [line.strip() for line in cli("run", name, "--log", "log.jsonl").stdout.splitlines() if line.startswith(" ")]
    assert [line.strip() for line in cli("replay", "log.jsonl").stdout.splitlines()] == told
    (tmp_path / "log.jsonl").write_text('{"type": "moved"}\n')
    assert "log.jsonl:1:1: error" in cli("replay", "log.jsonl").stderr


def test_a_log_replaces_only_a_log(cli, tmp_path):
    name = write(tmp_path / "s.json", scenario({"do": "dodge"}))
    before = (tmp_path / name).read_text()
    assert [cli("run", name, "--log", log).returncode for log in ("log.jsonl", "log.jsonl", name)] == [0, 0, 2]
    assert (tmp_path / name).read_text() == before


def test_failures_show_the_step_the_values_and_the_events(cli, tmp_path):
    hit = {"do": "attack", "rolls": {"d20": [15], "d6": [3]}}
    write(tmp_path / "passes.json", scenario(hit))
    write(tmp_path / "value.json", scenario(hit | {"expect": {"orc.hp": 1}}))
    write(tmp_path / "missing.json", scenario({"do": "attack", "rolls": {"d20": [15]}}))
    write(tmp_path / "left-over.json", scenario({"do": "dodge", "rolls": {"d4": [1]}}))
    write(tmp_path / "face.json", scenario({"do": "attack", "rolls": {"d20": [21]}}))
    write(tmp_path / "refused.json", scenario({"do": "move east"}))
    write(tmp_path / "accepted.json", scenario({"do": "dodge", "expect": {"refused": "syntax"}}))
    write(tmp_path / "key.json", scenario({"do": "dodge", "expect": {"orc.hps": 30}}))
    write(tmp_path / "typo.json", {"creatures": [hero()], "stpes": []})
    write(tmp_path / "spell.json", spell())
    (tmp_path / "broken.json").write_text("{")
    done = cli("test", ".")
    assert (done.returncode, done.stdout.splitlines()[-1]) == (1, "1 passed, 9 failed")
    for text in (
        "step 1: attack\n    orc.hp: expected 1, got 25\n    events:",
        "1d20 + 5 = 20 vs AC 14: hit.",
        "elara rolled a d6, and no face was scripted for it",
        "rolls left over: d4 [1]",
        "A d20 cannot show 21",
        "refused (occupied)",
        'refused: expected "syntax", got null',
        'Did you mean "orc.hp"?',
        'Did you mean "steps"?',
    ):
        assert text in done.stdout


def test_coverage_names_the_effect_that_never_fired(cli, tmp_path):
    write(tmp_path / "spark.json", spell(effect("immediate", BURN), effect("turn_end", BURN)))
    cast = {"do": "cast spell: spark to: orc"}
    write(tmp_path / "s.json", scenario(cast, creatures=[hero(spells=["spark"]), foe()], content=["spark.json"]))
    done = cli("test", ".", "--coverage")
    assert (done.returncode, done.stdout.splitlines()[0]) == (1, "NOT FIRED spark: effects[1] (turn_end)")


def test_validate_in_each_format(cli, tmp_path):
    name = write(tmp_path / "a,b.json", TYPO)
    (found,) = json.loads(cli("validate", name, "--format", "json").stdout)
    line, column = found["line"], found["column"]
    text = cli("validate", name)
    head, source, marker, _ = text.stdout.splitlines()
    assert (text.returncode, found["code"], found["suggestion"]) == (1, "invalid-value", "willing")
    assert head.startswith(f"{name}:{line}:{column}: error[invalid-value]")
    assert source[marker.index("^") :] == '"wiling"'
    assert cli("validate", name, "--format", "github").stdout.startswith(
        f"::error file=a%2Cb.json,line={line},col={column},"
    )
    assert "error[schema] 'wiling' is not one of" in cli("validate", name, "--schema-only").stdout


def test_warnings_fail_only_when_strict_and_can_be_switched_off(cli, tmp_path):
    name = write(tmp_path / "spark.json", spell(level="1"))
    calls = [], ["--strict"], ["--strict", "--ignore", "not-canonical"], ["--ignore", "wrong-type"], ["--schema-only"]
    assert [cli("validate", name, *flags).returncode for flags in calls] == [0, 1, 0, 2, 1]


def test_users_text_stays_text(cli, tmp_path):
    nasty = "[bold]\x1b[2J\n::error::x"
    write(tmp_path / "spark.json", spell(name=nasty) | {nasty: 1})
    write(tmp_path / "fine.json", spell(name=nasty))
    write(tmp_path / "s.json", scenario({"do": "dodge"}, name=nasty, creatures=[hero() | {"name": nasty}]))
    for call in ["validate", "spark.json", "--format", "github"], ["show", "fine.json"], ["run", "s.json"]:
        shown = cli(*call).stdout
        assert "[bold]" in shown
        assert "\x1b" not in shown
        assert "\n::error::x" not in shown


@pytest.mark.parametrize(
    "call",
    [
        ["validate", "."],
        ["test", "."],
        ["validate", "nowhere"],
        ["run", "nowhere.json"],
        ["run", "."],
        ["show", "sanctary"],
    ],
)
def test_a_wrong_call_exits_with_2(cli, call):
    done = cli(*call)
    assert (done.returncode, done.stderr[:7]) == (2, "error: ")


def test_init_makes_a_pack_that_passes_and_overwrites_nothing(cli, tmp_path):
    assert cli("init", "pack").returncode == 0
    assert cli("validate", "pack", "--strict").stdout == "Checked 2 files: 0 errors, 0 warnings.\n"
    assert cli("test", "pack", "--coverage").returncode == 0
    starter = tmp_path / "pack/spells/frost-tether.json"
    assert (starter.parent / json.loads(starter.read_text())["$schema"]).read_text() == cli("schema", "spell").stdout
    assert "frost-tether" in cli("list", "pack").stdout
    starter.write_text("mine")
    assert (cli("init", "pack").returncode, starter.read_text()) == (2, "mine")


def test_the_library_imports_nothing_that_only_the_command_line_needs():
    code = "import sys, triggers; triggers.load(); print({'rich', 'typer', 'jsonschema', 'pytest'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
