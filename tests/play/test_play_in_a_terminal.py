"""`triggers play`, as a process on a real pseudo-terminal."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

pexpect = pytest.importorskip("pexpect")
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals")

COLOR = re.compile(r"\x1b\[(?:[0-9]+;)*[349][0-9](?:;[0-9]+)*m")
UNSET = "NO_COLOR", "FORCE_COLOR", "COLUMNS", "LINES", "PYTHONIOENCODING"
UP = "\x1b[A"


@pytest.fixture
def start(tmp_path):
    children = []

    def spawn(**settings):
        plain = {k: v for k, v in os.environ.items() if k not in UNSET}
        environment = plain | {"TERM": "xterm", "INPUTRC": os.devnull, "LC_ALL": "C.UTF-8"} | settings
        arguments = ["-m", "triggers", "play", "--seed", "1"]
        # A test run that was started in the background hands down an ignored SIGINT.
        child = pexpect.spawn(
            sys.executable, arguments, cwd=tmp_path, env=environment, encoding="utf-8", timeout=60,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )  # fmt: skip
        children.append(child)
        child.expect_exact("Elara> ")
        return child

    yield spawn
    for child in children:
        child.close(force=True)


def enter(child, keys, prompt="Elara> "):
    child.send(f"{keys}\r")
    child.expect_exact("\n")
    child.expect_exact(prompt)
    return child.before


def leaves_cleanly(child):
    child.expect(pexpect.EOF)
    child.wait()
    return child.exitstatus == 0 and "Traceback" not in child.before


def test_a_turn_with_color_completion_and_history(start):
    pytest.importorskip("readline")
    child = start()
    assert COLOR.search(child.before)
    assert "Orc (D3)" in enter(child, "mo\twe\t", "[yes/no/disengage] ")
    assert "C3 → B3" in enter(child, "d\t")
    assert "B3 → A3" in enter(child, UP + UP)
    enter(child, "sa\tgame.json")
    assert "Guard" in enter(child, "cas\tspe\tcom\tt\tgu\t")
    assert "You play" in enter(child, "loa\tga\t")
    child.sendline("quit")
    assert leaves_cleanly(child)


@pytest.mark.parametrize("lack", [{"PYTHONIOENCODING": "ascii"}, {"LC_ALL": "C"}])
def test_no_color_and_no_unicode(start, lack):
    child = start(NO_COLOR="1", **lack)
    screen = child.before + enter(child, "move north")
    assert "C3 -> C2" in screen
    assert screen.isascii()
    assert not COLOR.search(screen)


@pytest.mark.parametrize(("key", "at_warning"), [("c", False), ("d", False), ("c", True), ("d", True)])
def test_control_keys_leave_cleanly(start, tmp_path, key, at_warning):
    child = start()
    if at_warning:
        enter(child, "move west", "disengage] ")
    child.sendcontrol(key)
    assert leaves_cleanly(child)
    assert not list(tmp_path.iterdir())


def test_bytes_that_are_no_text_are_only_a_bad_command():
    command = [sys.executable, "-m", "triggers", "play"]
    done = subprocess.run(command, input=b"\xff\xfe\r\ndodge\r\n", capture_output=True, check=True)
    assert b"There is no command" in done.stdout
    assert b"Elara dodges" in done.stdout


def test_the_picture_shows_real_output_and_loads_nothing(tmp_path):
    script, target = Path(__file__).parents[2] / "scripts" / "picture.py", tmp_path / "play.svg"
    subprocess.run([sys.executable, script, target], check=True)
    assert "[yes/no/disengage]" in "".join(ElementTree.parse(target).getroot().itertext())
    assert not re.search(r"url\(|href|@import", target.read_text(encoding="utf-8"))
