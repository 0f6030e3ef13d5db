"""Nothing in a folder is skipped in silence, and no input is slow without a stated limit."""

import json
import os
import subprocess
import sys
import unicodedata

import pytest
from builders import BURN, effect, fight, foe, hero, play, spell

from triggers import Combat, simulation, validate
from triggers.content.document import Document

FAILING = {"creatures": [hero(), foe()], "steps": [{"do": "dodge", "expect": {"orc.hp": 1}}]}
PASSING = FAILING | {"steps": [{"do": "dodge"}]}


def write(path, document, encoding="utf-8"):
    path.parent.mkdir(exist_ok=True, parents=True)
    path.write_text(document if isinstance(document, str) else json.dumps(document, ensure_ascii=False), encoding)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("list.json", [FAILING]),
        ("pascal.json", {key.title(): value for key, value in FAILING.items()}),
        ("wrapped.json", {"scenarios": [FAILING]}),
        ("nested.json", [[FAILING]]),
        ("mislabelled.json", FAILING | {"kind": "spell"}),
        ("wrong-link.json", FAILING | {"$schema": "https://json-schema.org/draft/2020-12/schema"}),
        ("a.json.txt", FAILING),
        ("a.yaml", "creatures:\n  - id: orc\nsteps:\n  - do: dodge\n"),
    ],
)
def test_a_scenario_that_fails_or_cannot_be_run_fails_the_folder(cli, tmp_path, name, text):
    write(tmp_path / "ok.json", PASSING)
    write(tmp_path / name, text)
    done = cli("test", ".")
    assert (done.returncode, done.stdout.splitlines()[-1]) == (1, "1 passed, 1 failed")
    assert name in done.stdout


def test_a_linked_folder_is_reported(cli, tmp_path):
    write(tmp_path / "pack/ok.json", PASSING)
    write(tmp_path / "elsewhere/a.json", FAILING)
    (tmp_path / "pack/more").symlink_to(tmp_path / "elsewhere")
    assert "linked folder" in cli("validate", "pack").stdout
    assert cli("test", "pack").returncode == 1


@pytest.mark.parametrize(
    "command", [("list", "own"), ("show", "own"), ("run", "a.json"), ("test", "a.json"), ("try", "own")]
)
def test_every_command_says_what_it_skips_or_guesses(cli, tmp_path, command):
    write(tmp_path / "own/spark.json", spell(name="Étincelle"), "cp1252")
    write(tmp_path / "own/other.yml", "id: other\neffects: []\n")
    write(tmp_path / "a.json", PASSING | {"content": ["own"]})
    done = cli(*command)
    assert done.returncode == 0
    assert (done.stderr.count("other.yml"), done.stderr.count("is a guess")) == (1, 1)


def test_a_list_is_read_as_its_members(cli, tmp_path):
    write(tmp_path / "own/all.json", [spell(id="fire-bolt"), spell(id="second")])
    cast = {"do": "cast spell: fire-bolt to: orc", "expect": {"orc.hp": 29}}
    write(tmp_path / "a.json", {"content": ["own"], "creatures": [hero(spells=["fire-bolt"]), foe()], "steps": [cast]})
    assert cli("test", "a.json").returncode == 0
    write(tmp_path / "own/all.json", [spell(), spell(id="second", level="x"), spell()])
    found = validate(tmp_path / "own").diagnostics
    assert [(one.code, one.pointer) for one in found] == [("wrong-type", "/1/level"), ("duplicate-id", "/2/id")]


def test_other_tools_files_draw_nothing(cli, tmp_path):
    cli("init", ".")
    write(tmp_path / "package.json", {"name": "x", "version": "1.0.0"})
    write(tmp_path / "tsconfig.json", '{// strict\n"compilerOptions": {},}')
    write(tmp_path / "ci.yml", "jobs:\n  a:\n    steps: []\n")
    for command in ("validate", ".", "--strict"), ("test", ".", "--coverage"):
        done = cli(*command)
        assert (done.returncode, done.stderr) == (0, "")


def test_a_spell_that_does_not_load_is_not_covered(cli, tmp_path):
    write(tmp_path / "ok.json", PASSING)
    write(tmp_path / "spark.json", spell(level="x"))
    assert cli("test", ".", "--coverage").returncode == 1


def test_settings_that_no_encounter_uses_are_warned_of(tmp_path):
    write(tmp_path / "combat.json", {"attackDice": "2d10"})
    assert validate(tmp_path).diagnostics == []
    write(tmp_path / "a.json", PASSING)
    assert [found.code for found in validate(tmp_path).diagnostics] == ["unused-settings"]
    write(tmp_path / "b.json", PASSING | {"rules": "combat.json"})
    assert validate(tmp_path).diagnostics == []


def test_names_compare_in_one_unicode_form():
    composed, apart = (unicodedata.normalize(form, "Héros") for form in ("NFC", "NFD"))
    creatures = [hero(team=composed) | {"name": apart}, hero("thorin", "C4", team=apart), foe(at="H8")]
    combat = fight(*creatures)
    assert len(combat.teams) == 2
    play(combat, f"heal to: {composed} amount: 1")
    report = simulation.simulate({"creatures": creatures}, fights=20)
    assert report.wins.keys() == {composed, "foes"}
    assert report.wins[composed].value > 0.5


@pytest.mark.parametrize("name", ["::error file=a::fake", "  ::warning::x", "a ##[error]b"])
def test_no_name_is_a_workflow_annotation(cli, tmp_path, name):
    write(tmp_path / "a.json", FAILING | {"name": name, "creatures": [hero() | {"name": name}, foe()]})
    write(tmp_path / "spark.json", spell(name=name))
    for command in ("run", "a.json"), ("test", "a.json"), ("show", "spark.json"), ("try", "spark.json"):
        shown = cli(*command).stdout
        assert "##[" not in shown
        assert not [line for line in shown.splitlines() if line.strip().startswith("::")]


def test_scenarios_that_share_a_folder_read_it_once(tmp_path, monkeypatch):
    from triggers.scenarios.suite import Suite

    for number in range(20):
        write(tmp_path / f"spells/{number}.json", spell(id=f"s{number}"))
        write(tmp_path / f"tests/{number}.json", PASSING | {"content": ["../spells"]})
    reads, read = [], Document.read.__func__
    monkeypatch.setattr(Document, "read", classmethod(lambda *a, **k: reads.append(a[1]) or read(*a, **k)))
    suite = Suite()
    assert [suite.run(case).passed for case in suite.find([tmp_path])] == [True] * 20
    assert len(reads) == 40


def test_a_long_chain_is_no_loop():
    around = {"type": "select", "around": "owner", "do": [BURN | {"who": "selected"}]}
    burst = {"id": "burst", "name": "Burst", "effects": [effect("on_drop", around)]}
    row = [foe(f"m{n}", f"A{n}", hp=1, features=["burst"]) for n in range(1, 301)]
    combat = fight(*row, content=[burst], map={"width": 1, "height": 300})
    play(combat, "damage to: m1 amount: 1")
    assert combat.teams == []


def test_too_many_dice_are_refused_at_a_stated_limit():
    darts = spell(effect("immediate", BURN | {"dice": "999d6+999d6"}), targets={"count": 100, "split": True})
    combat = fight(hero(spells=["spark"]), foe(immunities=["fire"]), content=[darts])
    before, result = combat.to_json(), combat.do("cast spell: spark to: orc")
    assert (result.refused, combat.to_json()) == ("over_limit", before)
    assert "50,000 dice" in result.refusal.message


def walled(side, speed, gap=1):
    grid = {"width": side, "height": side, "blocked": [f"CV{row}" for row in range(1, side + 1 - gap)]}
    return fight(hero(at="CU1", speed=speed), foe(at="A1"), map=grid)


@pytest.mark.long
def test_a_long_way_round_is_found_and_a_search_limit_is_not_called_no_path():
    assert walled(200, 5000).do("move to: CW1").move.used == 2000
    assert walled(200, 5000, gap=0).do("move to: CW1").refused == "impassable"
    assert walled(900, 30).do("move to: CW1").refused == "insufficient_movement"
    combat = walled(900, 5000)
    assert play(combat, "dash") and combat.do("move to: CW1").refused == "over_limit"


def test_a_move_of_thousands_of_waypoints_is_refused_for_its_length():
    assert walled(200, 30).do("move to: " + "CW1 CU1 " * 2000).refused == "insufficient_movement"


def test_diagnostics_are_capped():
    crowd = [foe(f"m{n}", "A1") for n in range(3000)]
    assert len(validate({"creatures": crowd}).diagnostics) == 1001
    report = validate(spell(effect("immediate", *[BURN | {"perSlot": "1d6"}] * 3000)))
    assert (len(report.diagnostics), report.ok) == (1001, True)


@pytest.mark.skipif(os.name == "nt", reason="no such modes")
def test_saving_keeps_the_mode_and_takes_a_long_name(tmp_path):
    path = tmp_path / f"{'x' * 250}.json"
    path.write_text("")
    path.chmod(0o600)
    fight(hero(), foe()).save(path)
    assert (path.stat().st_mode & 0o777, Combat.load(path).active.id) == (0o600, "elara")


@pytest.mark.skipif(os.name == "nt", reason="it needs a POSIX shell")
@pytest.mark.parametrize(
    "command",
    [
        "demo",
        *(
            pytest.param(one, marks=pytest.mark.long)
            for one in ("list", "schema", "try shield --format json", "--help", "serve")
        ),
    ],
)
@pytest.mark.parametrize("closing", [">&-", "| true"])
def test_a_closed_standard_output_is_no_traceback(command, closing):
    line = f'"{sys.executable}" -m triggers {command} {closing}'
    assert subprocess.run(line, shell=True, capture_output=True, text=True, stdin=subprocess.DEVNULL).stderr == ""
