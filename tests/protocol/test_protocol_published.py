"""What is published about the protocol is true: the schemas, the manual's examples and the Node.js script."""

import doctest
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from triggers import run_scenario, to_json

ROOT = Path(__file__).parents[2]
SCHEMAS = {n: json.loads((ROOT / f"schemas/{n}.schema.json").read_text("utf-8")) for n in ("protocol", "event")}
METHODS = SCHEMAS["protocol"]["$defs"]["Request"]["properties"]["method"]["enum"]
MANUAL = (ROOT / "docs/protocol.md").read_text("utf-8")


@pytest.mark.parametrize("name", SCHEMAS)
def test_a_schema_is_valid_and_describes_every_key(name):
    schema = SCHEMAS[name]
    Draft202012Validator.check_schema(schema)
    for title, definition in schema["$defs"].items():
        assert definition["description"], title
        for key, value in definition.get("properties", {}).items():
            assert "description" in value or "$ref" in value, f"{title}.{key}"


def test_the_schemas_reject_what_is_wrong():
    event, message = (Draft202012Validator(SCHEMAS[name]).is_valid for name in ("event", "protocol"))
    good = {"type": "round_started", "id": 1, "cause": None, "round": 1}
    assert event(good)
    assert not any(event(good | change) for change in ({"round": "1"}, {"type": "moved"}, {"type": "x"}, {"x": 1}))
    good = {"jsonrpc": "2.0", "method": "close", "params": {"fight": "f1"}}
    assert message(good) and message([good])
    assert not any(message(good | change) for change in ({"method": "command"}, {"params": {}}, {"jsonrpc": "1.0"}))
    assert not any(map(message, ([], {"jsonrpc": "2.0", "id": 1}, {"jsonrpc": "2.0", "id": 1, "result": {}})))


def test_scenarios_give_the_same_events_over_the_wire_and_they_fit_the_schema(client):
    shapes = {}
    for path in sorted(
        p for f in ("core", "library", "tactics") for p in (ROOT / "tests/scenarios" / f).glob("*.json")
    ):
        scenario = json.loads(path.read_text("utf-8"))
        if ".json" in json.dumps([scenario.get("content"), scenario.get("rules")]):
            continue
        opening = client.unchecked("create", encounter=scenario, scripted=True)["result"]
        fight, events = opening["fight"], opening["events"]
        for step in scenario["steps"]:
            response = client.unchecked("command", fight=fight, command=step["do"], rolls=step.get("rolls", {}))
            if refused := step.get("expect", {}).get("refused"):
                assert response["error"]["data"]["code"] == refused, path.name
            else:
                events += response["result"]["events"]
            assert "result" in client.unchecked("state", fight=fight), path.name
        assert events == to_json(run_scenario(path).events), path.name
        client.unchecked("close", fight=fight)
        # jsonschema is slow, so one event stands for all those with the same types of values.
        shapes |= {re.sub(r': ("[^"]*"|-?\d+)', "", json.dumps(event)) + event["type"]: event for event in events}
    assert len({event["type"] for event in shapes.values()}) >= 30
    validator = Draft202012Validator(SCHEMAS["event"])
    for event in shapes.values():
        validator.validate(event)


def test_the_examples_in_the_manual_are_real_traffic(start_server):
    server, message, save, shown = start_server(), Draft202012Validator(SCHEMAS["protocol"]), None, set()
    exchanges = re.findall(r"^--> (.*(?:\n +.*)*)(?:\n<-- (.*(?:\n +.*)*))?", MANUAL, re.MULTILINE)
    for sent, expected in ([re.sub(r"\n +", "", text) for text in pair] for pair in exchanges):
        server.write(sent.replace("SAVE", json.dumps(save)).encode() + b"\n")
        shown |= set(re.findall(r'"method":"([\w.]+)"', sent))
        if expected:
            response = server.read()
            message.validate(response)
            got = json.dumps(response, separators=(",", ":"), ensure_ascii=False)
            assert doctest.OutputChecker().check_output(expected, got, doctest.ELLIPSIS), got
            save = response["result"]["save"] if '"save":' in expected else save
    assert server.finish() == (0, b"", "")
    assert shown >= {"create", "answer", "load", "view", "engine.open", "engine.answer"}


def test_the_manual_lists_every_method_and_error():
    error = SCHEMAS["protocol"]["$defs"]["Error"]["properties"]["data"]["properties"]["code"]
    for word in (*(name for name in METHODS if "." not in name), *error["examples"]):
        assert f"| `{word}` |" in MANUAL
    for name in (name for name in METHODS if "." in name):
        group, _, last = name.rpartition(".")
        assert re.search(rf"^\| `{group}\.` \|.*`{last}`", MANUAL, re.MULTILINE), name


@pytest.mark.skipif(shutil.which("node") is None, reason="Node.js is not installed")
def test_the_node_script_plays_a_whole_fight_with_questions():
    command = [shutil.which("node"), ROOT / "examples/node/fight.mjs", sys.executable, "-m", "triggers"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    assert "Elara answers: sword." in done.stdout
    assert "Elara answers: shield." in done.stdout
    assert done.stdout.endswith("Winner: party. Elara has 24 hp. Orc has 0 hp.\n")
