"""What a back end needs: policies, views by team, exports, undo in saves, edited content, and the catalog."""

import json

import pytest
from wire_host import Failed, Wire

SWORD = {"id": "sword", "bonus": 5, "damage": "6", "damageType": "slashing"}
ELARA = {
    "id": "User_42", "name": "Elara", "data": {"channel": 7}, "team": "party", "at": "B1", "hp": 30, "ac": 12,
    "level": 3, "hitDice": "3d6", "spells": ["shield"], "slots": {"1": 2}, "reactions": "ask_if_useful",
}  # fmt: skip
IMP = {"id": "imp", "team": "foes", "at": "A1", "hp": 23, "ac": 13, "attacks": 2, "weapons": [SWORD]}
AMBUSH = {"rules": "2014", "creatures": [IMP | {"conditions": ["invisible"]}, ELARA]}


def test_each_team_gets_its_own_part_and_answers_its_own_question(client):
    fight = client("create", encounter=AMBUSH, scripted=True, views=["party", "foes"])["fight"]
    swing = {"fight": fight, "team": "foes", "command": "attack"}
    assert client("command", **swing, rolls={"d20": [2, 18]})["question"] is None  # 23 beats even a shield
    views = client("command", **swing, rolls={"d20": [2, 9]})["views"]
    question = views["party"]["question"]
    assert (views["foes"]["question"], views["foes"]["turn"], views["party"]["turn"]) == (None, "imp", None)
    assert [question["options"][0][key] for key in ("id", "cost", "helps", "spends")] == [
        "shield",
        "reaction",
        True,
        {},
    ]
    assert client("options", fight=fight, team="foes")["options"] == []

    answer = {"fight": fight, "question": question["id"], "answer": "yes"}
    assert client.codes("answer", **answer, team="foes") == (-32000, "question_pending")
    assert client("answer", **answer, team="party")["views"]["party"]["lines"][0]["text"].startswith("Elara casts")

    party, foes = (client("view", fight=fight, team=team, history=True) for team in ("party", "foes"))
    assert [(one["id"], one["hp"], one["data"]) for one in party["creatures"]] == [("User_42", 24, {"channel": 7})]
    assert [(one["hp"], one["slots"], one["data"]) for one in foes["creatures"]][1] == (None, None, None)
    assert "someone unseen" in json.dumps(party["events"])
    assert "imp" not in json.dumps([party, views["party"]])
    assert client("view", fight=fight, team="party")["events"] == []


@pytest.mark.parametrize(
    ("team", "command", "code"),
    [("party", "end-turn", "not_your_turn"), ("foes", "end-fight", "referee_only"), ("x", "dash", "unknown_word")],
)
def test_a_team_gives_only_its_own_commands(team, command, code):
    wire = Wire()
    with pytest.raises(Failed) as caught:
        wire("command", fight=wire("create", encounter=AMBUSH)["fight"], team=team, command=command)
    assert caught.value.code == code


def test_a_view_of_an_unknown_team_opens_no_fight():
    wire = Wire()
    with pytest.raises(Failed, match='Did you mean "party"'):
        wire("create", encounter=AMBUSH, views=["partty"])
    assert wire("fights")["fights"] == []


def test_a_creature_goes_on_to_the_next_fight_with_what_it_has_spent(client):
    fight = client("create", encounter=AMBUSH, scripted=True)["fight"]
    for command in (
        "policy by: user_42 never for: shield",
        "set to: user_42 slot: 1 left: 1",
        "damage to: Elara amount: 9",
    ):
        client("command", fight=fight, command=command)
    rest = {"verb": "rest", "arguments": {"length": "short", "to": ["User_42"], "dice": 1}}
    client("command", fight=fight, command=rest, rolls={"d6": [4]})
    rested = client("export", fight=fight, creature="User_42")["creature"]
    [elara] = client("state", fight=client("create", encounter={"creatures": [rested]})["fight"])["creatures"]
    assert [elara[key] for key in ("id", "hp", "slots", "maxSlots")] == ["User_42", 30 - 9 + 4, {"1": 1}, {"1": 2}]
    assert (elara["policies"], elara["data"]) == ({"shield": "never"}, {"channel": 7})
    assert elara["pools"] == {"hit-dice": {"left": 2, "most": 3, "rest": "long"}}


@pytest.mark.parametrize(("depth", "undone"), [(0, None), (1, "dodge")])
def test_undo_survives_a_save_to_the_depth_that_is_asked(duel, depth, undone):
    wire = Wire()
    fight = wire("create", encounter=duel, seed=1)["fight"]
    wire("command", fight=fight, command="dodge")
    resumed = wire("load", save=wire("save", fight=fight, undo=depth)["save"])["fight"]
    assert wire("undo", fight=resumed)["undone"] == undone


def test_edited_content_plays_and_faulty_content_is_placed(duel, zap):
    duel["creatures"][0]["spells"] = ["zap"]
    wire = Wire()
    fight = wire("create", encounter=duel | {"content": [zap]})["fight"]
    with pytest.raises(Failed, match="At /content/1/level"):
        wire("reload", fight=fight, content=[zap, zap | {"level": "high"}])
    with pytest.raises(Failed, match="content"):
        wire("reload", fight=fight, content=["spells"])
    wire("reload", fight=fight, content=[json.loads(json.dumps(zap).replace('"dice": "3"', '"dice": "7"'))])
    wire("command", fight=fight, command="cast spell: zap to: orc")
    assert wire("state", fight=fight)["creatures"][1]["hp"] == 30 - 7
    assert "7" in wire("describe", id="zap", fight=fight)["text"]


def test_command_accepts_every_option_whole_or_in_parts(duel):
    wire = Wire()
    fight = wire("create", encounter=duel, seed=1)["fight"]
    verbs = set()
    for opening in None, "move to: A3":
        for index in range(len(wire("options", fight=fight)["options"]) if opening is None else 2):
            results = []
            for form in "whole", "parts", "text":
                if opening:
                    wire("command", fight=fight, command=opening)
                option = wire("options", fight=fight)["options"][index]
                parts = {"verb": option["verb"], "arguments": option["arguments"]}
                command = {"whole": option, "parts": parts, "text": option["command"]}[form]
                results.append(wire("command", fight=fight, command=command))
                wire("undo", fight=fight)
            assert results[0] == results[1] == results[2]
            verbs.add(option["verb"])
    assert verbs >= {"move", "attack", "cast", "end-turn", "answer"}


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ({"verb": "atack"}, 'Did you mean "attack"'),
        ({"verb": "attack", "arguments": {"wepon": "sword"}}, 'Did you mean "weapon"'),
        ({"verb": "cast"}, "lacks an argument"),
        ({"verb": "dash", "command": "dodge"}, "differs"),
    ],
)
def test_faulty_parts_of_a_command_are_named(duel, command, cause):
    wire = Wire()
    with pytest.raises(Failed, match=cause):
        wire("command", fight=wire("create", encounter=duel)["fight"], command=command)


def test_content_is_listed_and_described(client):
    assert client("describe", id="ogre")["kind"] == "creature"
    assert client.codes("describe", id="shield", kind="creature") == (-32602, "unknown_content")
    features = Wire()("list", kind="feature")["entries"]
    assert {entry["kind"] for entry in features} == {"feature"}
    assert next(e for e in features if e["id"] == "opportunity-attack")["triggers"] == ["on_target_move"]
