"""Every scenario passes. A tenth, or with `--exhaustive` all, pass too when saved and loaded after each step."""

import json
import zlib
from pathlib import Path

import pytest

from triggers import run_scenario

FOLDER = Path(__file__).parent / "scenarios"


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*/*.json")), ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_scenario(path, exhaustive):
    text, is_reloaded = path.read_text("utf-8"), exhaustive or not zlib.crc32(path.name.encode()) % 10
    for scenario in json.loads(text) if text.startswith("[") else [path]:
        for reload in {False, is_reloaded}:
            outcome = run_scenario(scenario, reload=reload)
            assert outcome.passed, f"{outcome.name}{' (reloaded)' * reload}\n{outcome.report}"
