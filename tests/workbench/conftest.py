import shutil

import pytest
from driving import SAMPLE, Bench, Server, chromium, expect, find_chromium

expect.set_options(timeout=20_000)


def pytest_collection_modifyitems(config, items):
    if config.option.markexpr == "browser":
        return
    lack = "" if find_chromium() else ", and none is installed"
    skip = pytest.mark.skip(reason=f"The workbench's page is tested in Chromium{lack}. `-m browser` runs these.")
    for item in items:
        if item.get_closest_marker("browser"):
            item.add_marker(skip)


@pytest.fixture(scope="session")
def browser():
    assert find_chromium(), "Install Chromium, or name it in the variable CHROMIUM."
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def running(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("pack")) as server:
        yield server


@pytest.fixture
def server(running):
    """The one server, on a fresh copy of the sample pack."""
    shutil.rmtree(running.pack)
    shutil.copytree(SAMPLE, running.pack)
    return running


@pytest.fixture
def visit(browser, server):
    """Open the page. Whatever a test does there, no script may fail, and nothing is fetched from elsewhere."""
    opened = []

    def open_page(**options):
        opened.append(Bench(browser, server.address, **options))
        return opened[-1]

    yield open_page
    for bench in opened:
        bench.context.close()
        assert bench.errors == []
        assert [url for url in bench.requests if not url.startswith((server.address, "data:"))] == []


@pytest.fixture
def bench(visit):
    return visit()


@pytest.fixture
def stage(server, visit):
    """Open the page on a fight of some creatures, all of them played by hand."""

    def open_fight(*creatures, **keys):
        server.write("encounters/a-fight.json", {"name": "A fight", "creatures": creatures, **keys})
        bench = visit()
        bench.page.get_by_label("The computer plays foes").uncheck()
        return bench

    return open_fight
