import subprocess
import sys

import pytest


@pytest.fixture
def cli(tmp_path):
    """Run the real command line in a scratch folder."""

    def run(*arguments, **options):
        command = [sys.executable, "-m", "triggers", *map(str, arguments)]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", **options)
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run
