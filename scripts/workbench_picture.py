"""Make docs/workbench.png, by playing the sample pack in Chromium."""

import shutil
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests" / "workbench"))

from driving import SAMPLE, Bench, Server, chromium  # noqa: E402


def play(bench):
    bench.page.get_by_label("The computer plays foes").uncheck()
    bench.command("cast spell: frost-tether to: ogre", "end-turn", "move to: D6", "end-turn")
    bench.select("movementType")
    bench.hover("D3")
    bench.forecast.get_by_text("This provokes an opportunity attack").wait_for()
    bench.page.screenshot(path=ROOT / "docs/workbench.png", animations="disabled")


def main():
    with tempfile.TemporaryDirectory() as folder:
        pack = shutil.copytree(SAMPLE, Path(folder) / "sample-pack")
        with Server(pack) as server, chromium() as browser:
            play(Bench(browser, server.address))


if __name__ == "__main__":
    main()
