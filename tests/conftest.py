import gc
import random

import command_line
import pytest


def pytest_addoption(parser):
    parser.addoption(
        "--exhaustive", action="store_true", help="run the long tests, sample nothing, and fork no command"
    )


def pytest_configure(config):
    config.addinivalue_line("markers", "long: runs only with --exhaustive")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--exhaustive"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("long")])
        items[:] = [item for item in items if not item.get_closest_marker("long")]


def pytest_collection_finish():
    gc.freeze()  # or each full collection goes through thousands of tests


@pytest.fixture
def exhaustive(request):
    return request.config.getoption("--exhaustive")


@pytest.fixture
def sample(exhaustive):
    """Some of a long list of names, always the same ones. With `--exhaustive`, all."""
    return lambda names, count: sorted(names if exhaustive else random.Random(0).sample(sorted(names), count))


@pytest.fixture
def run_triggers(exhaustive):
    return command_line.start_afresh if exhaustive else command_line.fork


@pytest.fixture
def cli(run_triggers, tmp_path):
    """Run the real command line in a scratch folder."""

    def run(*arguments, **options):
        done = run_triggers(*arguments, cwd=tmp_path, **options)
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run
