"""`triggers import open5e` and `triggers import 5e-database` on files and folders."""

import json

import pytest
from bestiary import BITE, action, entry, reply, tables

from triggers import validate
from triggers.importing.monsters.batch import import_database, import_open5e


@pytest.fixture
def write(tmp_path):
    def write(data, name="in.json", encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(data if isinstance(data, str) else json.dumps(data), encoding=encoding)
        return path

    return write


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def assert_is_the_mudlark(outcomes, out):
    assert [outcome.status for outcome in outcomes] == ["whole"]
    assert validate(out).diagnostics == []
    block = json.loads((out / "mudlark.json").read_text())
    assert (block["name"], block["hp"], block["ac"], block["size"]) == ("Mudlark", 40, 13, "medium")
    assert (block["saves"], block["modifiers"]["intelligence"], block["edition"]) == ({"constitution": 3}, -2, "2014")
    assert block["weapons"] == [{"id": "bite", "bonus": 4, "reach": 5, "damage": "1d6+2", "damageType": "piercing"}]
    return block


@pytest.mark.parametrize("data", [reply(), [reply()], {"count": 1, "results": [reply()]}], ids=["one", "list", "page"])
def test_replies_of_the_api(write, out, data):
    assert "Fen Folio" in assert_is_the_mudlark(import_open5e([write(data)], out), out)["credit"]


def test_data_files_are_joined_and_the_prose_rules(write, out, tmp_path):
    for name, rows in tables().items():
        write(rows, f"fen/{name}.json")
    assert "Fen Folio" in assert_is_the_mudlark(import_open5e([tmp_path / "fen"], out), out)["credit"]
    (alone,) = import_open5e([tmp_path / "fen/Creature.json"], tmp_path / "other")
    assert "Give the whole folder" in alone.error


@pytest.mark.parametrize("data", [entry(), [entry()]], ids=["one", "list"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_database(write, out, data, encoding):
    block = assert_is_the_mudlark(import_database([write(data, encoding=encoding)], out), out)
    assert "5e-database" in block["credit"]


def test_a_whole_number_may_have_a_point(write, out):
    breath = {"name": "Spit", "desc": BITE["desc"], "usage": {"type": "recharge on roll", "min_value": 5.0}}
    import_database([write(entry(actions=[breath]))], out)
    assert json.loads((out / "mudlark.json").read_text())["features"][0]["recharge"] == 5


def test_each_importer_refuses_the_others_format(write, out):
    outcomes = *import_open5e([write(entry())], out), *import_database([write(reply())], out)
    assert [(one.status, "holds no monster" in one.error) for one in outcomes] == [("failed", True)] * 2


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (reply(hit_points=None), "no hit points"),
        (reply(armor_class="thick"), 'not "thick"'),
        (reply(hit_points=-5), "valid stat block"),
        (reply(actions="bite"), '"actions" should be a list'),
        (reply(name=""), 'no "name"'),
        (7, "should be an object"),
    ],
)
def test_a_bad_monster_is_named_and_the_rest_convert(write, out, bad, cause):
    outcomes = import_open5e([write([reply(key="a"), bad, reply(key="b")])], out)
    assert [one.status for one in outcomes] == ["whole", "failed", "whole"]
    assert outcomes[1].error.startswith("Entry 2")
    assert cause in outcomes[1].error
    assert sorted(path.name for path in out.iterdir()) == ["a.json", "b.json"]


@pytest.mark.parametrize("odd", [None, True, -1.5, "x", [[]], [{"name": {}}], {"name": []}])
def test_no_value_in_any_key_raises(write, out, odd):
    for run, sound in (import_open5e, reply()), (import_database, entry()):
        monsters = [sound | {key: odd} for key in sound]
        monsters += (sound | {"actions": [BITE | {key: odd}]} for key in (*BITE, "usage", "usage_limits"))
        assert len(run([write(monsters)], out, force=True)) == len(monsters)
        assert validate(out).diagnostics == []


def test_broken_json_has_its_place(write, out):
    (outcome,) = import_open5e([write('{"results": [\n{"name": }]}')], out)
    assert (outcome.status, outcome.error[:7]) == ("failed", "Line 2,")


def test_no_id_leaves_the_folder_or_takes_anothers_file(write, out, tmp_path):
    keys = "../../up", "/up", "UP", "con", "Émeu"
    outcomes = import_open5e([write([reply(key=key) for key in keys])], out)
    assert [one.output for one in outcomes] == [out / f"{n}.json" for n in ("up", "up-2", "up-3", "con-2", "emeu")]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.json", "out"]


def test_overwriting_takes_force_and_spares_inputs_and_what_links_lead_to(write, out, tmp_path):
    source, mine = write(reply()), write("mine", "out/mudlark.json")
    assert "--force" in import_open5e([source], out)[0].error
    assert mine.read_text() == "mine"
    assert import_open5e([source], out, force=True)[0].status == "whole"
    assert "one of the inputs" in import_open5e([write(reply(), "out/mudlark.json")], out, force=True)[0].error
    mine.unlink()
    mine.symlink_to(outside := write("outside", "elsewhere.json"))
    assert import_open5e([source], out, force=True)[0].status == "failed"
    assert outside.read_text() == "outside"


def test_the_report_counts_and_gives_the_commonest_reasons(write, cli):
    gulp = action("Gulp \x1b[31m", "The mudlark swallows a creature.")
    write([reply(key="a"), reply(BITE, gulp, key="b"), reply(BITE, gulp, key="c"), reply(hit_points=None)])
    done = cli("import", "open5e", "in.json", "--out", "out")
    assert done.returncode == 1
    assert "     2  not read (swallowing or engulfing)\n1 whole, 2 partial, 1 failed" in done.stdout
    assert "\x1b" not in done.stdout
