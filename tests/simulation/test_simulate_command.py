import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from builders import foe, hero

from triggers import to_json
from triggers.simulation import simulate

BALANCE = Path(__file__).parents[2] / "examples" / "balance"
FORD, REVISED = BALANCE / "ford.json", BALANCE / "cinder-lash-once-a-turn.json"
TACTICS = """
import os, time

def idle(combat):
    return "end-turn"

def wrong(combat):
    return "fly"

def die(combat):
    os._exit(1)

def hang(combat):
    os.write(1, b"hanging\\n")
    while True:
        time.sleep(0.01)

def slow(combat):
    time.sleep(0.02)
    return "end-turn"
"""
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and a terminal")


@pytest.fixture(autouse=True)
def tactics(tmp_path):
    (tmp_path / "mine.py").write_text(TACTICS)


def test_json_is_the_report(cli):
    done = cli("simulate", FORD, "-n", 20, "--seed", 3, "--compare", REVISED, "--format", "json")
    assert json.loads(done.stdout) == to_json(simulate(FORD, fights=20, seed=3, compare=REVISED, workers=1))


def test_histograms_fall_back_to_ascii_and_names_stay_text(cli, tmp_path):
    (tmp_path / "e.json").write_text(json.dumps({"creatures": [hero(team="[red]\x1b[2J"), foe()]}))
    blocks = cli("simulate", "e.json", "-n", 10).stdout
    plain = cli("simulate", "e.json", "-n", 10, env=os.environ | {"PYTHONIOENCODING": "ascii"}).stdout
    assert "█" in blocks and "#" in plain and "\\u" not in plain
    assert "won by [red]\\x1b[2J" in blocks and "a draw after 50 rounds" in blocks


def test_a_replay_tells_the_fight_that_was_counted(cli):
    for team, seeds in simulate(FORD, fights=10).win_seeds.items():
        told = cli("simulate", FORD, "--replay", seeds[0]).stdout
        assert "casts cinder-lash" in told and told.splitlines()[-1].startswith(f"Won by {team} in round")


def test_a_replay_of_a_comparison_tells_both(cli):
    told = cli("simulate", FORD, "--replay", 0, "--compare", REVISED, "--explain", "--max-rounds", 1).stdout
    assert told.count("Drawn in round 1.") == 2 and "did not fire" in told


def test_tactics_from_a_module_reach_the_workers(cli):
    done = cli("simulate", FORD, "-n", 20, "--workers", 2, "--tactics", "mine:idle", "--format", "json")
    assert json.loads(done.stdout)["draws"]["value"] == 1


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["--tactics", "mine"], 2, "a module and a function"),
        (["--tactics", "mine:absent"], 2, "cannot be loaded"),
        (["--compare", "absent.json"], 2, "no file"),
        (["--explain"], 2, "--replay"),
        (["--tactics", "mine:wrong", "--seed", 8], 1, "--replay 8"),
        (["--tactics", "mine:die", "--workers", 2], 1, "A worker died"),
    ],
)
def test_errors(cli, arguments, status, message):
    done = cli("simulate", FORD, *arguments)
    assert (done.returncode, done.stdout) == (status, "") and message in done.stderr


@posix
@pytest.mark.parametrize(
    ("send", "number", "status", "message"),
    [
        ("killpg", "SIGINT", 130, "Interrupted.\n"),
        ("kill", "SIGINT", 130, "Interrupted.\n"),
        ("kill", "SIGTERM", -15, ""),
    ],
)
def test_stopping_leaves_no_worker_and_no_traceback(tmp_path, send, number, status, message):
    command = [sys.executable, "-m", "triggers", "simulate", FORD, "--workers", "2", "--tactics", "mine:hang"]
    run = subprocess.Popen(
        command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )  # fmt: skip
    try:
        assert [run.stdout.readline(), run.stdout.readline()] == ["hanging\n"] * 2
        getattr(os, send)(run.pid, getattr(signal, number))
        _, errors = run.communicate(timeout=60)  # the pipes close only when every worker has gone
    except BaseException:
        os.killpg(run.pid, signal.SIGKILL)
        raise
    assert run.returncode == status and errors.startswith(message) and "Traceback" not in errors


@posix
def test_a_long_run_shows_progress(tmp_path):
    pexpect = pytest.importorskip("pexpect")
    options = ["--workers", "1", "--tactics", "mine:slow", "--max-rounds", "1"]
    with pexpect.spawn(sys.executable, ["-m", "triggers", "simulate", str(FORD), *options], cwd=tmp_path) as run:
        assert run.expect([r"\d+ of 1,000 fights \(\d+%\), about \d+ s left", pexpect.EOF], timeout=60) == 0
