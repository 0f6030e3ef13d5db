"""The methods, as a client uses them."""

import json

import pytest

LEAVE = "move to: A3"


@pytest.fixture
def asked(client, duel):
    """A scripted fight in which the orc is offered an opportunity attack."""
    fight = client("create", encounter=duel, scripted=True)["fight"]
    return fight, client("command", fight=fight, command=LEAVE)["question"]


def creature(client, fight, name):
    return next(one for one in client("state", fight=fight)["creatures"] if one["id"] == name)


def test_a_move_is_followed_through_nested_questions(client, asked):
    fight, first = asked
    assert (first["who"], first["answers"]) == ("orc", ["yes", "sword", "no"])
    second = client("answer", fight=fight, question=first["id"], answer="yes", rolls={"d20": [19]})["question"]
    assert (second["who"], second["options"][0]["slots"]) == ("mage", [1, 2])
    end = client("answer", fight=fight, question=second["id"], answer="shield", slot=2, rolls={"d8": [4], "d4": [1]})
    [attack] = end["move"]["opportunityAttacks"]
    assert (attack["attacker"], attack["damage"], attack["roll"]["total"]) == ("orc", 7, 24)
    assert (end["question"], end["move"]["destination"], end["unusedRolls"]) == (None, "A3", {"d4": [1]})
    assert "Zoë moves C3 → B3 → A3." in [line["text"] for line in end["lines"]]
    mage = creature(client, fight, "mage")
    assert (mage["hp"], mage["ac"], mage["slots"], mage["effects"]) == (23, 18, {"1": 2, "2": 0}, ["shield"])


def test_out_of_turn_messages_are_refused_and_change_nothing(client, asked):
    fight, question = asked
    before = client("save", fight=fight)
    answer = {"fight": fight, "question": question["id"], "answer": "no"}
    assert client.codes("command", fight=fight, command="end-turn") == (-32000, "question_pending")
    assert client.codes("answer", **answer | {"answer": "maybe"}) == (-32000, "invalid_answer")
    assert client.codes("answer", **answer | {"question": "q0"}) == (-32000, "invalid_answer")
    assert client("save", fight=fight) == before
    client("answer", **answer)
    assert client.codes("answer", **answer) == (-32000, "invalid_answer")
    assert client.codes("command", fight=fight, command="dash by: orc") == (-32000, "not_your_turn")
    assert client.error("command", fight=fight, command="move to: 9")["data"] == {"code": "syntax", "column": 10}


def test_a_refusal_never_carries_half_a_surrogate_pair_back(client, asked):
    assert client.error("command", fight=asked[0], command=r'"\ud800"')["message"].isprintable()


def test_a_missing_face_takes_the_whole_command_back(client, asked):
    fight, question = asked
    assert client.codes("answer", fight=fight, question=question["id"], answer="yes") == (-32001, "missing_roll")
    assert client("state", fight=fight)["question"] is None
    assert creature(client, fight, "orc")["reaction"]
    assert client("command", fight=fight, command=LEAVE)["question"] == question


def test_faces_do_not_outlive_their_message(client, duel):
    fight = client("create", encounter=duel, scripted=True, rolls={"d20": [1]})["fight"]
    assert client.codes("command", fight=fight, command="attack") == (-32001, "missing_roll")


def test_a_trigger_loop_is_reported_and_taken_back(client, duel):
    hurt = {"type": "damage", "who": "owner", "dice": "1", "damageType": "fire"}
    effects = [{"trigger": {"type": "on_damage_taken", "of": "owner"}, "do": [hurt]}]
    duel["content"] = [{"kind": "feature", "id": "echo", "name": "Echo", "effects": effects}]
    duel["creatures"][1] |= {"features": ["echo"], "hp": 500}
    fight = client("create", encounter=duel)["fight"]
    assert client.codes("command", fight=fight, command="damage to: orc amount: 1") == (-32001, "trigger_loop")
    assert creature(client, fight, "orc")["hp"] == 500


def test_looking_ahead_changes_nothing(client, duel):
    fight = client("create", encounter=duel | {"map": {"blocked": ["A10", "B2", "A2"]}}, seed=1)["fight"]
    client("command", fight=fight, command="cast spell: spike-growth at: C8")
    before = client("save", fight=fight)
    plan = client("preview", fight=fight, command="move to: C5")
    assert (plan["provokes"], plan["path"], plan["cost"]) == (True, ["C4", "C5"], 20)
    assert ([a["creature"] for a in plan["attackers"]], plan["hazards"][0]["source"]) == (["orc"], "spike-growth")
    assert client("preview", fight=fight, command="move to: D3")["refused"] == "occupied"
    assert client.codes("preview", fight=fight, command="dash") == (-32000, "syntax")
    assert [t["creature"] for t in client("threats", fight=fight, square="C4")["threats"]] == ["mage", "orc"]
    assert [t["creature"] for t in client("threats", fight=fight, square="C4", mover="mage")["threats"]] == ["orc"]
    assert client.codes("threats", fight=fight, square="Z99") == (-32000, "out_of_bounds")
    assert " ".join(client("reach", fight=fight, creature="orc")["squares"]) == "C2 D2 E2 C3 E3 C4 D4 E4"
    state = client("state", fight=fight)
    assert (state["map"]["blocked"], state["castings"][0]["zone"]["origin"]) == (["A2", "B2", "A10"], "C8")
    assert client("save", fight=fight) == before


def test_every_option_can_be_sent_as_it_is_and_undone(client, duel):
    fight = client("create", encounter=duel, seed=1)["fight"]
    before = client("save", fight=fight)
    options = client("options", fight=fight)["options"]
    assert {"attack", "cast", "move", "end-turn"} <= {option["verb"] for option in options}
    for option in options:
        client("command", fight=fight, command=option["command"])
        assert client("undo", fight=fight)["undone"] == option["command"]
        assert client("save", fight=fight) == before
    assert client("undo", fight=fight)["undone"] is None


def test_the_options_at_a_question_are_its_answers(client, asked):
    fight, _ = asked
    options = client("options", fight=fight)["options"]
    assert [option["arguments"]["option"] for option in options] == ["sword", "no"]
    assert client("command", fight=fight, command=options[1]["command"])["move"]["opportunityAttacks"] == []


def test_fights_never_meet(client, duel):
    fights = [client("create", encounter=duel, seed=seed)["fight"] for seed in (5, 5, 6)]
    first, twin, other = (client("command", fight=fight, command="attack")["events"] for fight in fights)
    assert first == twin != other
    client("close", fight=fights[0])
    assert client.codes("state", fight=fights[0]) == client.codes("close", fight=fights[0]) == (-32602, "unknown_fight")
    assert client("state", fight=fights[1])["fight"] == fights[1]


def test_explain_gives_the_reason_for_a_silence(client, duel):
    fight = client("create", encounter=duel, explain=True)["fight"]
    client("command", fight=fight, command="disengage")
    outcome = client("command", fight=fight, command=LEAVE)
    assert "opportunity-attack" in [silence["source"] for silence in outcome["silences"]]
    assert "silence" in [line["tone"] for line in outcome["lines"]]


def test_a_save_made_in_a_nested_question_has_the_same_future_in_another_process(
    client, start_server, tmp_path, duel, zap
):
    (tmp_path / "zap.json").write_text(json.dumps(zap))
    duel["creatures"][0]["spells"].append("zap")
    duel["creatures"][1]["weapons"] = [{"id": "axe", "bonus": 30, "damage": "4d4", "damageType": "slashing"}]
    assert client.codes("create", encounter=duel) == (-32602, "invalid_content")

    def future(server, fight, question):
        outcomes = [server("answer", fight=fight, question=question["id"], answer="no")]
        outcomes += [server("command", fight=fight, command=text) for text in ("cast spell: zap to: orc", "end-turn")]
        return [found | {"fight": None} for found in (*outcomes, server("state", fight=fight))]

    first = start_server("--content", tmp_path)
    assert first("validate", document=duel)["ok"]
    fight = first("create", encounter=duel, seed=3)["fight"]
    offer = first("command", fight=fight, command=LEAVE)["question"]
    question = first("answer", fight=fight, question=offer["id"], answer="yes")["question"]
    loaded = client("load", save=first("save", fight=fight)["save"])
    assert (loaded["question"], loaded["warnings"], question["who"]) == (question, [], "mage")

    there, here = future(first, fight, question), future(client, loaded["fight"], question)
    assert here == there
    assert here[-1]["creatures"][1]["hp"] == 27


def test_a_scripted_fight_resumes_with_scripted_dice(client, asked):
    fight, question = asked
    copy = client("load", save=client("save", fight=fight)["save"], scripted=True)["fight"]
    outcome = client("answer", fight=copy, question=question["id"], answer="yes", rolls={"d20": [2]})
    assert outcome["move"]["opportunityAttacks"][0]["roll"]["faces"] == [2]


def test_a_save_that_is_damaged_newer_or_leads_elsewhere_says_so(client, asked):
    save = client("save", fight=asked[0])["save"]
    for change, code in ({"turn": 9}, "damaged-save"), ({"formatVersion": 2}, "newer-format"):
        assert client.error("load", save=save | change)["data"]["diagnostics"][0]["code"] == code
    save["waiting"]["command"] = "dash"
    for _ in range(2):
        loaded = client("load", save=save)
        assert loaded["question"] is None
        assert "no longer leads to its question" in loaded["warnings"][0]


def test_validate_places_each_problem(client, zap):
    assert client("validate", document=zap) == {"ok": True, "diagnostics": []}
    zap["effects"][0]["do"][0]["damageType"] = "fier"
    report = client("validate", document=zap)
    [found] = report["diagnostics"]
    assert (report["ok"], found["pointer"], found["suggestion"]) == (False, "/effects/0/do/0/damageType", "fire")


def test_no_message_can_name_a_path(start_server, tmp_path, duel, zap):
    prelude = """
import sys
def watch(event, arguments):
    if event in ("open", "os.scandir", "os.listdir") and "bait" in str(arguments[0]):
        print(event, arguments[0], file=sys.stderr)
sys.addaudithook(watch)
"""
    server = start_server(cwd=tmp_path, prelude=prelude)
    save = server("save", fight=server("create", encounter=duel)["fight"])["save"]
    files = {"spell": zap, "rules": {"attackDice": "2d6"}, "fight": duel, "save": save}
    names = ["bait", *(f"bait/{name}.json" for name in files)]
    paths = [*names, *(str(tmp_path / name) for name in names)]

    def attempts():
        for path in paths:
            for method, key in ("create", "encounter"), ("validate", "document"), ("load", "save"):
                yield server.error(method, **{key: path})
            for change in {"content": [path]}, {"rules": path}:
                yield server.error("create", encounter=duel | change)
                [found] = server("validate", document=duel | change)["diagnostics"]
                assert "A path cannot be used here" in found["message"]
            for change in {"content": [path]}, {"settings": path}:
                yield server.error("load", save=save | {"engine": save["engine"] | change})
            joiner = {"id": "imp", "team": "b", "at": "A1", "hp": 1, "ac": 1, "spells": [path]}
            yield server.error("command", fight="f1", command=f"join {json.dumps(joiner)}")

    without_files = list(attempts())
    (tmp_path / "bait").mkdir()
    for name, value in files.items():
        (tmp_path / "bait" / f"{name}.json").write_text(json.dumps(value))
    assert list(attempts()) == without_files
    assert server.finish() == (0, b"", "")
