import random
import subprocess
import sys

import pytest


def pytest_addoption(parser):
    parser.addoption("--whole-library", action="store_true", help="where tests sample the bundled entries, take all")


@pytest.fixture
def sample(request):
    """Some of a list of bundled entries, always the same ones. With `--whole-library`, all."""
    if request.config.getoption("--whole-library"):
        return lambda names, count: sorted(names)
    return lambda names, count: sorted(random.Random(0).sample(sorted(names), count))


@pytest.fixture
def cli(tmp_path):
    """Run the real command line in a scratch folder."""

    def run(*arguments, **options):
        command = [sys.executable, "-m", "triggers", *map(str, arguments)]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", **options)
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run
