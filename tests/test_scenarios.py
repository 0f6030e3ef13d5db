"""Every scenario passes as it is, and with the fight saved and loaded after each step."""

from pathlib import Path

import pytest

from triggers import run_scenario

FOLDER = Path(__file__).parent / "scenarios"


@pytest.mark.parametrize("reload", [False, True], ids=["plain", "reloaded"])
@pytest.mark.parametrize("path", sorted(FOLDER.glob("*/*.json")), ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_scenario(path, reload):
    outcome = run_scenario(path, reload=reload)
    assert outcome.passed, outcome.report
