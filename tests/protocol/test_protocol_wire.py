"""JSON-RPC itself, lines that are wrong in every way, and the life of the process."""

import json
import signal
import sys

import pytest

CHECK = {"jsonrpc": "2.0", "method": "validate", "params": {"document": {}}}
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX pipes and signals")


def holding(value):
    return b'{"jsonrpc":"2.0","id":1,"method":"validate","params":{"document":{"x":%b}}}' % value


def codes(response):
    return response["id"], response["error"]["code"], response["error"]["data"]["code"]


UNREADABLE = {
    "prose": (b"hello", "column 1"),
    "cut short": (holding(b"1")[:-1], "column"),
    "two on a line": (holding(b"1") * 2, "extra data"),
    "bad UTF-8": (holding(b'"\xff"'), "not UTF-8"),
    "UTF-16": (json.dumps(CHECK).encode("utf-16"), "not UTF-8"),
    "null byte": (b"\0", "column 1"),
    "NaN": (holding(b"NaN"), "finite"),
    "infinity": (holding(b"-Infinity"), "finite"),
    "huge exponent": (holding(b"1e999"), "finite"),
    "huge integer": (holding(b"9" * 100_000), "100 digits"),
    "lone surrogate": (holding(rb'"\ud800"'), "surrogate"),
    "lone surrogate in a key": (holding(rb'{"\udc00": 1}'), "surrogate"),
    "encoded surrogate": (holding(b'"\xed\xa0\x80"'), "not UTF-8"),
    "one level too deep": (holding(b"[" * 62 + b"]" * 62), "64 levels"),
    "far too deep": (b"[" * 200_000, "64 levels"),
    "repeated key": (holding(b'{"a": 1, "a": 2}'), '"a" is given twice'),
}


@pytest.mark.parametrize(("line", "cause"), UNREADABLE.values(), ids=UNREADABLE)
def test_an_unreadable_line_is_a_parse_error(client, line, cause):
    response = client.send(line)
    assert codes(response) == (1 if b'"id":1' in line else None, -32700, "parse_error")
    assert cause in response["error"]["message"]
    client.assert_in_step()


@pytest.mark.parametrize(
    "line",
    [
        b"\xef\xbb\xbf" + holding(b"1"),
        holding(b"1") + b"\r",
        b"\n \t\r\n" + holding(b"1"),
        holding(rb'"\ud83d\udc09"'),
        holding('"\u2028é"'.encode()),
        holding(b"[" * 61 + b"]" * 61),
    ],
    ids=["byte-order mark", "CRLF", "blank lines", "surrogate pair", "line separator", "deepest"],
)
def test_harmless_oddities_are_read(client, line):
    assert "result" in client.send(line)
    client.assert_in_step()


@pytest.mark.parametrize(
    ("message", "echoed"),
    [
        (1, None),
        (None, None),
        ([], None),
        ({}, None),
        ({"jsonrpc": "2.0", "method": 1}, None),
        (CHECK | {"id": True}, None),
        (CHECK | {"id": [1]}, None),
        (CHECK | {"id": 7, "jsonrpc": "1.0"}, 7),
        (CHECK | {"id": 7, "jsonrpc": 2.0}, 7),
        (CHECK | {"id": 7, "params": "x"}, 7),
        (CHECK | {"id": 7, "params": None}, 7),
        ({"jsonrpc": "2.0", "id": 7, "result": 1}, 7),
    ],
)
def test_an_invalid_request_keeps_its_id_if_it_can(client, message, echoed):
    assert codes(client.send(message)) == (echoed, -32600, "invalid_request")


@pytest.mark.parametrize("request_id", [0, -1, 1.5, 2**70, "", "é\n\u2028", None])
def test_ids_come_back_as_they_went(client, request_id):
    response = client.send(CHECK | {"id": request_id})
    assert repr(response["id"]) == repr(request_id)
    assert response["result"]["ok"]


@pytest.mark.parametrize("name", ["craete", "call", "_open", "__init__", "rpc.discover", ""])
def test_only_the_listed_methods_exist(client, name):
    assert client.codes(name) == (-32601, "unknown_method")


@pytest.mark.parametrize(
    ("method", "params", "message"),
    [
        ("state", {}, '"fight" is missing'),
        ("state", {"figth": "f1"}, 'Did you mean "fight"?'),
        ("state", ["f1"], "by name"),
        ("command", {"fight": "f1", "command": {}}, '"verb" is missing'),
        ("answer", {"fight": "f1", "answer": "yes"}, '"question" is missing'),
        ("create", {"encounter": {}, "seed": 2**53}, '"seed" can be at most'),
        ("create", {"encounter": {}, "seed": 1, "scripted": True}, 'no "seed"'),
        ("create", {"encounter": {}, "rolls": {"d6": [1]}}, '"scripted": true'),
        ("create", {"encounter": {}, "scripted": True, "rolls": {"d6": [7]}}, "A d6 cannot show 7"),
        ("create", {"encounter": {}, "scripted": True, "rolls": {"six": [1]}}, '"six" is not a die'),
    ],
)
def test_bad_params_are_named(client, method, params, message):
    response = client.send({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
    assert codes(response) == (1, -32602, "invalid_params")
    assert message in response["error"]["message"]


def test_a_notification_is_carried_out_and_never_answered(client, duel):
    fight = client("create", encounter=duel)["fight"]
    for method, command in ("command", "end-turn"), ("command", "nonsense"), ("nonsense", ""):
        message = {"jsonrpc": "2.0", "method": method, "params": {"fight": fight, "command": command}}
        client.write(json.dumps(message).encode() + b"\n")
    client.write(json.dumps([CHECK, CHECK]).encode() + b"\n")
    assert client("state", fight=fight)["turn"] == "orc"


def test_a_batch_runs_in_order_and_each_request_fails_alone(client, duel):
    fight = client("create", encounter=duel)["fight"]
    end, state = client.request("command", fight=fight, command="end-turn"), client.request("state", fight=fight)
    ended, nested, unknown, read = client.send([end, CHECK, [end], CHECK | {"id": "x", "method": "y"}, state])
    assert (ended["id"], read["id"], read["result"]["turn"]) == (end["id"], state["id"], "orc")
    assert codes(nested) == (None, -32600, "invalid_request")
    assert codes(unknown) == ("x", -32601, "unknown_method")


def test_too_long_a_batch_does_nothing(client, duel):
    fight = client("create", encounter=duel)["fight"]
    close = client.request("close", fight=fight)
    assert [*map(codes, client.send([close] + [CHECK] * 1000))] == [(close["id"], -32600, "too_large")]
    assert client.send([close] + [CHECK] * 999)[0]["result"] == {"fight": fight}


def test_the_limits_are_exact_and_a_last_line_needs_no_ending(start_server, duel):
    server = start_server("--max-bytes", 20_000, "--max-fights", 1)
    for ending in b"", b"\r":
        assert "result" in server.send(holding(b"1").ljust(20_000) + ending)
        for size in 20_001, 20_002, 20_003, 200_000:
            assert codes(server.send(holding(b"1").ljust(size) + ending)) == (1, -32600, "too_large")
            server.assert_in_step()

    assert server.codes("create", encounter={"creatures": []}) == (-32602, "invalid_content")
    save = server("save", fight=server("create", encounter=duel)["fight"])["save"]
    assert server.codes("create", encounter=duel) == server.codes("load", save=save) == (-32002, "too_many_fights")
    server("close", fight="f1")
    assert server("load", save=save)["fight"] == "f2"

    status, out, errors = server.finish(holding(b"1"))
    assert (status, json.loads(out)["id"], errors) == (0, 1, "")


def test_an_oversized_line_is_never_held_whole(start_server):
    prelude = """
import atexit, sys, tracemalloc
import triggers.cli, triggers.protocol.methods
tracemalloc.start()
atexit.register(lambda: print(tracemalloc.get_traced_memory()[1], file=sys.stderr))
"""
    server = start_server("--max-bytes", 1000, prelude=prelude)
    status, out, peak = server.finish(b"x" * 40_000_000)
    assert (status, codes(json.loads(out))) == (0, (None, -32600, "too_large"))
    assert int(peak) < 4_000_000


def test_a_fault_of_ours_is_an_internal_error_and_stray_output_goes_to_standard_error(start_server, duel):
    prelude = """
import os, triggers
def broken(self):
    print("stray print")
    os.write(1, b"stray bytes")
    raise KeyError("the cause")
triggers.Combat.options = broken
"""
    server = start_server(prelude=prelude)
    fight = server("create", encounter=duel)["fight"]
    assert server.codes("options", fight=fight) == (-32603, "internal_error")
    assert server("command", fight=fight, command="end-turn")["turn"] == "orc"
    status, out, errors = server.finish()
    assert (status, out) == (0, b"")
    assert all(text in errors for text in ("stray print", "stray bytes", "KeyError: 'the cause'"))


@posix
def test_a_client_that_stops_reading_ends_it_quietly(start_server):
    server = start_server()
    server.process.stdout.close()
    server.write(holding(b"1") + b"\n")
    assert (server.process.wait(120), server.process.stderr.read()) == (0, b"")


@posix
def test_ctrl_c_ends_it_quietly(start_server):
    # A test run that was started in the background hands down an ignored SIGINT.
    server = start_server(prelude="import signal; signal.signal(signal.SIGINT, signal.default_int_handler)")
    server.assert_in_step()
    server.process.send_signal(signal.SIGINT)
    assert server.process.wait(120) == 0
    assert server.finish() == (0, b"", "")


def test_broken_content_stops_it_before_any_output(start_server, tmp_path, zap):
    (tmp_path / "zap.json").write_text(json.dumps(zap | {"level": "high"}))
    status, out, errors = start_server("--content", tmp_path).finish()
    assert (status, out) == (1, b"")
    assert "zap.json:1:" in errors


def test_a_client_that_sends_headers_is_told_what_is_wrong(start_server):
    body = holding(b"1")
    status, out, errors = start_server().finish(b"Content-Length: %d\r\n\r\n%b" % (len(body), body) * 2)
    first, second, _ = map(json.loads, out.splitlines())
    assert (status, codes(first), codes(second)) == (0, (None, -32700, "parse_error"), (1, -32700, "parse_error"))
    assert all("no Content-Length" in text for text in (first["error"]["message"], errors))


@pytest.mark.parametrize(
    ("line", "ids"),
    [
        (rb'{"jsonrpc":"2.0","method":"describe","params":{"id":"Zo\ud83d"},"id":"last"}', ["last"]),
        (rb'{"params":{"x":"\"id\":5,","id":6,"y":NaN},"id":7}', [7]),
        (rb'[{"id":1,"params":{"id":9}},{"id":2,"params":"\ud83d"}]', [1, 2]),
        (rb'{"id":"\ud83d","params":{"id":9}}', ["\ud83d"]),
        (rb'{"params":{"id":9},"id":12', [None]),
    ],
)
def test_an_unreadable_request_is_answered_under_its_own_id_and_no_other(client, line, ids):
    answer = client.send(line)
    assert [response["id"] for response in (answer if isinstance(answer, list) else [answer])] == ids


def test_a_pipe_that_windows_has_closed_ends_it_quietly(start_server):
    prelude = """
import errno, io, triggers.protocol.streams as streams
class Closed(io.BytesIO):
    def write(self, data):
        raise OSError(errno.EINVAL, "Invalid argument")
streams.claim_stdout = Closed
"""
    assert start_server(prelude=prelude).finish(holding(b"1")) == (0, b"", "")
