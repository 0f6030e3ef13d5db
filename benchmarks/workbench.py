"""How soon the workbench answers a keystroke and a move, timed inside Chromium from the input to the next frame.

The pack is a copy of the whole library, and the fight has 20 of its creatures on a map of 30 by 30.
"""

import os
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests" / "workbench"))

import psutil  # noqa: E402
from driving import Bench, Server, chromium  # noqa: E402

SAMPLES = 40
BLOCKS = "wizard-11", "ogre", "cleric-11", "orc", "fighter-11", "troll", "rogue-11", "goblin", "knight", "mage"
STOPWATCH = """([input, selector, isThere]) => {
  window.taken = new Promise((resolve) => {
    addEventListener(input, ({ timeStamp }) => {
      const observer = new MutationObserver(() => {
        if (Boolean(document.querySelector(selector)) !== isThere) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
      });
      observer.observe(document.body, { childList: true, subtree: true, attributes: true });
    }, { once: true, capture: true });
  });
}"""


def encounter():
    """Two ranks of ten, with walls between them. The first creature has the speed for all the moves."""
    creatures = [
        {"id": f"c{n}", "from": BLOCKS[n % 10], "team": "ab"[n % 2], "at": f"{'FO'[n % 2]}{2 + n // 2 * 3}"}
        for n in range(20)
    ]
    creatures[0]["speed"] = 30 * SAMPLES
    walls = [f"{column}{row}" for column in "KT" for row in range(1, 31) if row % 5]
    return {"rules": "2014", "map": {"width": 30, "height": 30, "blocked": walls}, "creatures": creatures}


def cpu_time():
    """The milliseconds that the server and the browser have worked. Unlike the clock, a busy machine adds little."""
    processes = (one for one in psutil.Process().children(recursive=True) if one.name() != "node")
    return 1000 * sum(sum(one.cpu_times()[:2]) for one in processes)


def timed(bench, act, *until):
    bench.page.evaluate(STOPWATCH, until)
    before = cpu_time()
    act()
    return bench.page.evaluate("window.taken"), cpu_time() - before


def keystrokes(bench):
    """Break a word and mend it, in turns."""
    bench.open("Wall of Fire")
    bench.select("immediate")
    bench.page.keyboard.press("ArrowRight")
    for number in range(SAMPLES):
        key = "Backspace" if number % 2 else "x"
        yield timed(bench, lambda key=key: bench.page.keyboard.press(key), "keydown", ".diagnostic.error", key == "x")


def moves(bench):
    """Walk 25 feet and back, with a zone on the map. The click does not wait for its preview."""
    bench.command("cast spell: web at: H12")
    for number in range(SAMPLES):
        square = "F2" if number % 2 else "A2"
        yield timed(bench, lambda to=square: bench.click(to), "pointerup", f'.token[data-at="{square}"]', True)


def main():
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder))
        for name in "spells", "creatures":
            shutil.copytree(ROOT / name, server.pack / name)
        server.write("fight.json", encounter())
        print(f"{len(list(server.pack.rglob('*.json')))} files, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
        with server, chromium() as browser:
            bench = Bench(browser, server.address)
            for name, samples, target in ("move", moves, 100), ("keystroke", keystrokes, 300):
                times, work = zip(*samples(bench), strict=True)
                median, high = statistics.median(times), statistics.quantiles(times, n=20)[-1]
                print(f"A {name}: median {median:.0f} ms, 95th percentile {high:.0f} ms; the target is {target} ms")
                print(f"  CPU time in all processes: median {statistics.median(work):.0f} ms")


if __name__ == "__main__":
    main()
