"""`triggers import aralia` on files and folders, and the check of a whole corpus."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from triggers import validate
from triggers.importing.aralia.batch import import_aralia

SPELL = {
    "id": "spark",
    "name": "Spark",
    "level": 0,
    "school": "Evocation",
    "description": "",
    "castingTime": {"value": 1, "unit": "action"},
    "range": {"type": "ranged", "distance": 30},
    "duration": {"type": "instantaneous"},
    "targeting": {"type": "single"},
    "effects": [
        {
            "type": "DAMAGE",
            "trigger": {"type": "immediate"},
            "condition": {"type": "always"},
            "damage": {"dice": "1d6", "type": "Fire"},
        }
    ],
}


@pytest.fixture
def write(tmp_path):
    def write(name, data=SPELL, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(data if isinstance(data, str) else json.dumps(data), encoding=encoding)
        return path

    return write


def statuses(outcomes):
    return {outcome.source.name: outcome.status for outcome in outcomes}


def test_paths_are_kept_and_repeated_ids_validate(write, tmp_path):
    names = ["a.json", "new/a.json", "new/deep/a.json", "old/a.json", "old/twin.json"]
    for name in names:
        write(f"in/{name}")
    out = tmp_path / "out"
    outcomes = import_aralia([tmp_path / "in"], out)
    assert sorted(path.relative_to(out).as_posix() for path in out.rglob("*.json")) == names
    assert validate(out) == (5, [])
    assert [(one.id, one.status) for one in outcomes[-2:]] == [("spark", "full"), ("spark-2", "partly")]


def test_files_as_people_save_them(write, tmp_path):
    write("in/bom.json", {**SPELL, "id": "a"}, "utf-8-sig")
    write("in/wide.json", {**SPELL, "id": "b", "level": "0"}, "utf-16")
    write("in/notes.json", f"// mine\r\n{json.dumps(SPELL)[:-1]},}}")
    assert set(statuses(import_aralia([tmp_path / "in"], tmp_path / "out")).values()) == {"full"}


def test_a_bad_file_does_not_stop_the_others(write, tmp_path):
    write("in/a-broken.json", '{"id": ')
    write("in/b-level.json", {**SPELL, "level": "high"})
    write("in/c-other.json", [1, 2])
    write("in/d-odd.json", {**SPELL, "id": "odd", "effects": [3], "range": [], "targeting": "x"})
    write("in/e-good.json")
    outcomes = import_aralia([tmp_path / "in"], tmp_path / "out")
    assert list(statuses(outcomes).values()) == ["failed", "failed", "skipped", "manual", "full"]
    assert "Line 1, column 8" in outcomes[0].error
    assert '"level"' in outcomes[1].error


def test_nothing_is_overwritten_unless_forced(write, tmp_path):
    given, mine = write("in/a.json"), write("out/a.json", "my edits")
    assert "--force" in import_aralia([given], mine.parent)[0].error
    assert mine.read_text() == "my edits"
    assert import_aralia([given], mine.parent, force=True)[0].status == "full"
    assert validate(mine).ok


def test_an_input_is_never_overwritten(write, tmp_path):
    given = write("in/a.json")
    (tmp_path / "link").symlink_to(given.parent)
    for out in given.parent, tmp_path / "link":
        assert "one of the inputs" in import_aralia([given.parent], out, force=True)[0].error
    assert json.loads(given.read_text()) == SPELL


def test_two_inputs_never_share_an_output(write, tmp_path):
    first, second = import_aralia([write("x/a.json"), write("y/a.json")], tmp_path / "out", force=True)
    assert (first.status, second.status) == ("full", "failed")


def test_the_report(write, cli):
    write("in/a.json", {**SPELL, "omen\x1b[2J": "red"})
    done = cli("import", "aralia", "in", "--out", "out")
    assert done.returncode == 0
    assert 'left omen\\x1b[2J: "red"' in done.stdout
    assert done.stdout.endswith("0 full, 1 partly, 0 manual, 0 failed; 0 with assumptions.\n")
    done = cli("import", "aralia", "in", "--out", "out", "--format", "json")
    assert (done.returncode, json.loads(done.stdout)[0]["status"]) == (1, "failed")


def test_no_spell_to_convert_is_a_wrong_call(write, cli):
    write("in/package.json", {"private": True})
    assert cli("import", "aralia", "in", "--out", "out").returncode == 2


@pytest.mark.parametrize(("description", "status"), [("It burns.", 0), ("If the moon is up, it burns.", 1)])
def test_the_corpus_check_fails_when_dice_do_not_land(write, description, status):
    corpus = write("in/a.json", {**SPELL, "effects": [{**SPELL["effects"][0], "description": description}]}).parent
    script = Path(__file__).parents[2] / "scripts" / "check_aralia.py"
    done = subprocess.run([sys.executable, script, corpus], capture_output=True, text=True, check=False)
    assert (done.returncode, f"{1 - status} of 1 with dice" in done.stdout) == (status, True), done.stderr
