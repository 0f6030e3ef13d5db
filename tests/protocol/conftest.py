"""Real `triggers serve` processes, with a client that holds their traffic to the published schema."""

import json
import subprocess
import sys
import threading
from functools import cache
from itertools import count
from pathlib import Path

import pytest
from builders import BURN, effect, spell
from jsonschema import Draft202012Validator, validators

SCHEMAS = Path(__file__).parents[2] / "schemas"
PATIENCE = 120


@cache
def validator(name):
    definitions = json.loads((SCHEMAS / "protocol.schema.json").read_text("utf-8"))["$defs"]
    # Trying each arm of the union of events would take most of these tests' time.
    arms = {
        definitions[arm["$ref"].split("/")[-1]]["properties"]["type"]["const"]: arm
        for arm in definitions["Event"]["oneOf"]
    }
    by_type = {"byType": lambda self, arms, event, _: self.descend(event, arms[event["type"]])}
    schema = {"$ref": f"#/$defs/{name}", "$defs": definitions | {"Event": {"byType": arms}}}
    return validators.extend(Draft202012Validator, by_type)(schema)


class Client:
    def __init__(self, *options, cwd=None, prelude=""):
        start = ["-c", f"{prelude}\nfrom triggers.cli import main\nmain()"] if prelude else ["-m", "triggers"]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self.process = subprocess.Popen([sys.executable, *start, "serve", *map(str, options)], cwd=cwd, **pipes)
        self.ids = count(1)

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def read(self):
        # A server that fails to answer must fail the test, not hang it.
        watchdog = threading.Timer(PATIENCE, self.process.kill)
        watchdog.start()
        line = self.process.stdout.readline()
        watchdog.cancel()
        return json.loads(line.decode("ascii"))

    def send(self, message):
        """The response to any line or value, right or wrong."""
        self.write((message if isinstance(message, bytes) else json.dumps(message).encode()) + b"\n")
        answer = self.read()
        for response in answer if isinstance(answer, list) else [answer]:
            validator("Response").validate(response)
        return answer

    def request(self, method, **params):
        return {"jsonrpc": "2.0", "id": next(self.ids), "method": method, "params": params}

    def unchecked(self, method, **params):
        request = self.request(method, **params)
        self.write(json.dumps(request).encode() + b"\n")
        response = self.read()
        assert response["id"] == request["id"]
        return response

    def __call__(self, method, **params):
        """The result of a call that must succeed."""
        validator("Request").validate(self.request(method, **params))
        response = self.unchecked(method, **params)
        assert "error" not in response
        validator(f"{method}.result").validate(response["result"])
        return response["result"]

    def error(self, method, **params):
        """The error of a call that must fail."""
        return self.send(self.request(method, **params))["error"]

    def codes(self, method, **params):
        error = self.error(method, **params)
        return error["code"], error["data"]["code"]

    def assert_in_step(self):
        """The server is alive, and has written nothing that was not read."""
        assert self.unchecked("validate", document={})["result"]["ok"]

    def finish(self, last=b""):
        """End the input, and give the exit status, the unread output and standard error."""
        out, errors = self.process.communicate(last, timeout=PATIENCE)
        return self.process.returncode, out, errors.decode()

    def stop(self):
        with self.process:
            self.process.kill()


@pytest.fixture(scope="session")
def client():
    shared = Client()
    yield shared
    shared.stop()


@pytest.fixture
def start_server():
    started = []

    def start(*options, **settings):
        started.append(Client(*options, **settings))
        return started[-1]

    yield start
    for one in started:
        one.stop()


@pytest.fixture
def duel():
    sword = {"id": "sword", "bonus": 5, "damage": "1d8+3", "damageType": "slashing"}
    both = {"hp": 30, "ac": 13, "weapons": [sword], "slots": {"1": 2, "2": 1}, "spellAttack": 5}
    return {
        "creatures": [
            {"id": "mage", "name": "Zoë", "team": "a", "at": "C3", **both, "spells": ["shield", "spike-growth"]},
            {"id": "orc", "name": "Orc", "team": "b", "at": "D3", **both},
        ]
    }


@pytest.fixture
def zap():
    reach, duration = {"type": "ranged", "distance": 30}, {"type": "instantaneous"}
    return spell(effect("immediate", BURN | {"dice": "3"}), id="zap", name="Zap", range=reach, duration=duration)
