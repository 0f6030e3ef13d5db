"""`serve --websocket`: who is let in, its limits, and connections that drop. Each server is the test's own."""

import json
import subprocess
import sys
from socket import create_connection
from urllib.parse import urlsplit

import pytest
from typer.testing import CliRunner
from websockets.exceptions import ConnectionClosedError, InvalidStatus
from websockets.sync import client

from triggers.cli import build_app

PAGE = "http://localhost:5173"


@pytest.fixture(scope="module")
def address():
    options = ["--websocket", "0", "--origin", PAGE, "--max-bytes", "20000", "--max-fights", "2"]
    with subprocess.Popen([sys.executable, "-m", "triggers", "serve", *options], stdout=subprocess.PIPE) as server:
        yield server.stdout.readline().decode().strip()
        server.kill()


def connect(address, origin=None):
    """Straight to the server, whatever proxy the environment names."""
    parts = urlsplit(address)
    return client.connect(address, origin=origin, sock=create_connection((parts.hostname, parts.port)))


def request(method, **params):
    return json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})


def call(socket, method, **params):
    socket.send(request(method, **params))
    return json.loads(socket.recv(120))


def test_it_listens_on_loopback_with_a_token_of_its_own(address):
    parts = urlsplit(address)
    assert parts.hostname == "127.0.0.1"
    assert len(parts.query.removeprefix("token=")) >= 32


@pytest.mark.parametrize(
    ("query", "origin", "status"),
    [("", None, 401), ("?token=wrong", PAGE, 401), ("?token=%C3%A9", None, 401), (None, "http://localhost:1", 403)],
)
def test_a_wrong_token_or_origin_is_turned_away(address, query, origin, status):
    with pytest.raises(InvalidStatus) as caught:
        connect(address if query is None else address.partition("?")[0] + query, origin=origin)
    assert caught.value.response.status_code == status
    with connect(address, origin=PAGE) as socket:
        assert "result" in call(socket, "version")


def test_bad_messages_and_dropped_connections_lose_no_fight(address, duel):
    with connect(address) as socket:
        fight = call(socket, "create", encounter=duel)["result"]["fight"]
        asked = call(socket, "command", fight=fight, command="move to: A3")["result"]["question"]
        for message, echoed in ("hello", None), (b"\xff", None), (request("describe", id="\ud83d"), 1):
            socket.send(message)
            response = json.loads(socket.recv(120))
            assert (response["id"], response["error"]["data"]["code"]) == (echoed, "parse_error")
        socket.send(" " * 20_001)
        with pytest.raises(ConnectionClosedError, match="1009"):
            socket.recv(120)
    with connect(address) as socket:
        assert "result" in call(socket, "version")
        socket.close_socket()  # with no farewell, as when a tab is killed
    with connect(address) as socket:
        assert [one["fight"] for one in call(socket, "fights")["result"]["fights"]] == [fight]
        assert call(socket, "answer", fight=fight, question=asked["id"], answer="no")["result"]["move"]["used"] == 10
        assert "result" in call(socket, "engine.open", encounter=duel)
        assert call(socket, "create", encounter=duel)["error"]["data"]["code"] == "too_many_fights"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--origin", PAGE], "need --websocket"),
        (["--websocket", "0", "--token", "short"], "at least 16"),
        (["--websocket", "0", "--origin", "localhost"], "is not an origin"),
        (["--websocket", "TAKEN"], "Cannot listen on port"),
    ],
)
def test_bad_options_are_named(address, options, cause):
    taken = str(urlsplit(address).port)
    done = CliRunner().invoke(build_app("serve"), ["serve", *(word.replace("TAKEN", taken) for word in options)])
    assert (done.exit_code, done.stdout) == (2, "")
    assert cause in done.stderr
