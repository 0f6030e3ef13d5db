"""The pytest plugin, in small projects of its own."""

import json
import os
import subprocess
import sys
from importlib.metadata import distribution

import pytest
from builders import effect, spell

from triggers import pytest_plugin

SCENARIO = {
    "name": "A spark hurts",
    "creatures": [
        {"id": "elara", "team": "party", "at": "A1", "hp": 9, "ac": 10, "spells": ["spark"]},
        {"id": "orc", "team": "foes", "at": "B1", "hp": 9, "ac": 10},
    ],
    "steps": [{"do": "cast spell: spark to: orc", "expect": {"orc.hp": 7}}],
}
SPARK = spell(effect("immediate", {"type": "damage", "dice": "2", "damageType": "acme:arc"}))
CONFTEST = """
from triggers import Vocabulary, load

def pytest_triggers_content(config):
    words = Vocabulary()
    words.damage_type("acme:arc")
    return load(config.rootpath / "fights" / "spark.json", vocabulary=words)
"""


@pytest.fixture
def project(tmp_path):
    def run(files, *arguments):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(content if isinstance(content, str) else json.dumps(content))
        command = [sys.executable, "-m", "pytest", "-p", "triggers.pytest_plugin", *arguments]
        env = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "COLUMNS": "200"}
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
        return done.returncode, done.stdout + done.stderr

    return run


def test_the_entry_point_is_the_plugin():
    (entry,) = distribution("spell-triggers").entry_points.select(group="pytest11")
    assert entry.load() is pytest_plugin


def test_a_project_that_does_not_ask_collects_no_scenario_and_imports_nothing(project):
    test = "import sys\ndef test_it(): assert 'triggers.pytest_plugin' in sys.modules and 'pydantic' not in sys.modules"
    status, output = project({"fight.json": SCENARIO, "test_it.py": test})
    assert (status, "1 passed" in output) == (0, True), output


def test_scenarios_pass_and_fail_with_the_step_and_its_events(project):
    wrong = SCENARIO | {"steps": [{"do": "cast spell: spark to: orc", "expect": {"orc.hp": 1}}]}
    files = {
        "pytest.ini": "[pytest]\ntestpaths = tests\ntriggers_scenarios = fights tests/more",
        "conftest.py": CONFTEST,
        "fights/spark.json": SPARK,
        "fights/good.json": SCENARIO,
        "fights/deep/wrong.json": wrong,
        "fights/torn.json": '{"steps": [',
        "tests/more/good.json": SCENARIO,
        "tests/elsewhere.json": wrong,
    }
    status, output = project(files)
    assert (status, "2 failed, 2 passed" in output) == (1, True), output
    for text in (
        "fights/deep/wrong.json: A spark hurts\nstep 1: cast spell: spark to: orc\n  orc.hp: expected 1, got 7",
        "takes 2 damage",
        "torn.json:1:",
    ):
        assert text in output
    assert "collector.py" not in output
    status, output = project({}, "fights/good.json")
    assert (status, "1 passed" in output) == (0, True), output


@pytest.mark.parametrize(
    ("files", "why"), [({}, "does not exist"), ({"fights/spark.json": SPARK}, "holds no scenario")]
)
def test_a_folder_without_scenarios_is_a_wrong_call(project, files, why):
    status, output = project({"pytest.ini": "[pytest]\ntriggers_scenarios = fights", **files})
    assert (status, f"fights, which {why}" in output) == (pytest.ExitCode.USAGE_ERROR, True), output
