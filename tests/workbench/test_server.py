"""The command, and what its server lets in and writes. These need no browser."""

import codecs
import http.client
import json
import os
import socket
import subprocess
import sys

import pytest
from builders import foe, hero, spell

TETHER = "spells/frost-tether.json"


def request(server, method, path, body=None, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
    try:
        connection.request(method, path, body, {"Content-Type": "application/json"} | headers)
        response = connection.getresponse()
        return response.status, response.read().decode(), response.headers
    finally:
        connection.close()


def call(server, name, /, **parameters):
    return json.loads(request(server, "POST", f"/call/{name}", json.dumps(parameters))[1])


def row(server, path):
    return next(one for one in call(server, "files")["files"] if one["path"] == path)


@pytest.fixture
def outside(server):
    """A spell beside the pack."""
    file = server.pack.with_name("outside.json")
    file.write_text(json.dumps(spell(name="Secret")))
    return file


def test_the_page_and_its_libraries_are_served_from_the_first_line_printed(server):
    assert server.address == f"http://127.0.0.1:{server.port}/"
    status, page, headers = request(server, "GET", "/")
    assert (status, "js/boot.js" in page) == (200, True)
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "EditorView" in request(server, "GET", "/vendor/codemirror/index.js")[1]
    assert "echarts" in request(server, "GET", "/vendor/echart/index.js")[1]


def test_it_listens_on_loopback_only():
    from triggers.workbench.server import listen

    with listen(0) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "elsewhere.test"}, 403),
        ({"Host": "elsewhere.test:{port}", "Origin": "http://elsewhere.test:{port}"}, 403),
        ({"Origin": "http://elsewhere.test"}, 403),
        ({"Origin": "http://127.0.0.1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Content-Type": "text/plain"}, 415),
        ({"Host": "localhost:{port}", "Origin": "http://localhost:{port}"}, 200),
    ],
)
def test_only_its_own_page_is_answered(server, headers, status):
    body = json.dumps({"path": "new.json", "text": "{}", "version": None})
    sent = {name: value.format(port=server.port) for name, value in headers.items()}
    assert request(server, "POST", "/call/save", body, **sent)[0] == status
    assert (server.pack / "new.json").exists() == (status == 200)


@pytest.mark.parametrize(
    "path", ["../outside.json", "{outside}", "link.json", "up/outside.json", ".git/a.json", "a.py"]
)
def test_nothing_is_read_or_written_outside_the_pack(server, outside, path):
    (server.pack / "link.json").symlink_to(outside)
    (server.pack / "up").symlink_to(outside.parent)
    path, before = path.format(outside=outside), outside.read_text()
    assert call(server, "text", path=path)["code"] == "outside"
    assert call(server, "save", path=path, text="{}", version=None)["code"] == "outside"
    assert "Secret" not in json.dumps(call(server, "files"))
    assert outside.read_text() == before


@pytest.mark.parametrize("keys", [{"content": ["../outside.json"]}, {"rules": "../outside.json"}])
def test_an_encounter_cannot_name_a_file_outside_the_pack(server, outside, keys):
    encounter = {"creatures": [hero(), foe()], "steps": [{"do": "end-turn"}], **keys}
    server.write("fight.json", encounter)
    replies = [
        call(server, "check", path="fight.json", drafts={}),
        call(server, "encounter", path="fight.json", pointer="", drafts={}),
        call(server, "tests", drafts={}),
        call(server, "start", record={"setup": encounter}),
        call(server, "simulate", setup=encounter, drafts={}, fights=2, seed=0),
    ]
    assert [reply for reply in replies if "is outside the pack" not in json.dumps(reply)] == []


def test_a_save_needs_the_version_on_disk(server):
    seen = row(server, TETHER)
    server.write(TETHER, "{}")
    assert call(server, "save", path=TETHER, text="[]", version=seen["version"])["code"] == "conflict"
    assert call(server, "save", path=TETHER, text="[]", version=None)["code"] == "exists"
    assert server.read(TETHER) == "{}"


def test_a_save_replaces_the_file_whole(server):
    with (server.pack / TETHER).open() as earlier_reader:
        call(server, "save", path=TETHER, text="{}", version=row(server, TETHER)["version"])
        assert json.load(earlier_reader)["id"] == "frost-tether"
    assert server.read(TETHER) == "{}"
    assert sorted(file.name for file in (server.pack / "spells").iterdir()) == [
        "frost-tether.json",
        "glowing-embers.json",
    ]


@pytest.mark.parametrize(("mark", "encoding"), [(codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_LE, "utf-16-le")])
def test_a_file_from_windows_reads_as_a_clean_one_and_keeps_its_line_ends(server, mark, encoding):
    clean = server.read(TETHER)
    (server.pack / TETHER).write_bytes(mark + clean.replace("\n", "\r\n").encode(encoding))
    seen = row(server, TETHER)
    assert (seen["text"], seen["error"]) == (clean, None)
    call(server, "save", path=TETHER, text="{\n}", version=seen["version"])
    assert (server.pack / TETHER).read_bytes() == b"{\r\n}"


@pytest.mark.parametrize(
    "text",
    ["", "{", "[1]", "null", '{"effects": 3, "from": []}', '{"creatures": 1, "content": 2, "steps": 3}', "[" * 5000],
    ids=lambda text: text[:20],
)
def test_a_broken_file_is_listed_and_diagnosed(server, text):
    server.write("odd.json", text)
    assert row(server, "odd.json")["text"] == text
    assert call(server, "check", path="odd.json", drafts={})["sound"] is False
    assert isinstance(call(server, "tests", drafts={}), list)
    assert call(server, "encounter", path="odd.json", pointer="", drafts={})["code"] == "fault"


@pytest.mark.parametrize("body", ["{", "[]", '{"path": 1}', '{"other": 1}'])
def test_a_malformed_call_is_refused(server, body):
    assert request(server, "POST", "/call/text", body)[0] == 400


def test_with_no_folder_it_serves_the_users_own_copy_of_the_sample(tmp_path):
    home = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "APPDATA"), str(tmp_path))
    command = [sys.executable, "-m", "triggers", "workbench", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, env=os.environ | home, stdout=subprocess.PIPE, text=True) as process:
        address = process.stdout.readline()
        process.terminate()
    assert address.startswith("http://127.0.0.1:")
    assert len(list(tmp_path.glob(f"**/sample-pack/{TETHER}"))) == 1


def test_a_wrong_folder_or_a_busy_port_is_told(cli):
    assert "is not a folder" in cli("workbench", "nowhere").stderr
    with socket.create_server(("127.0.0.1", 0)) as busy:
        done = cli("workbench", ".", "--no-browser", "--port", busy.getsockname()[1])
    assert (done.returncode, "cannot be used" in done.stderr) == (2, True)


def test_without_the_extra_it_says_what_to_install():
    program = "import sys; sys.modules['uvicorn'] = None; from triggers.cli import main; main()"
    done = subprocess.run([sys.executable, "-c", program, "workbench"], capture_output=True, text=True)
    assert (done.returncode, 'pip install ".[workbench]"' in " ".join(done.stderr.split())) == (2, True)
