"""Every scenario passes as it is, and with the fight saved and loaded after each step."""

import json
from pathlib import Path

import pytest

from triggers import run_scenario

FOLDER = Path(__file__).parent / "scenarios"


@pytest.mark.parametrize("reload", [False, True], ids=["plain", "reloaded"])
@pytest.mark.parametrize("path", sorted(FOLDER.glob("*/*.json")), ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_scenario(path, reload):
    text = path.read_text("utf-8")
    for scenario in json.loads(text) if text.startswith("[") else [path]:
        outcome = run_scenario(scenario, reload=reload)
        assert outcome.passed, f"{outcome.name}\n{outcome.report}"
