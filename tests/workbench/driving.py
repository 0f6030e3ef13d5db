"""Working the workbench as a user does: the real command, and a real Chromium. Scripts and benchmarks share it."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

SAMPLE = Path(__file__).parents[2] / "triggers/workbench/sample"
OFF_THE_NETWORK = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def find_chromium():
    """The browser that `CHROMIUM` names, or else one on the path."""
    names = [os.environ["CHROMIUM"]] if "CHROMIUM" in os.environ else ["chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=OFF_THE_NETWORK)


class Server:
    """`triggers workbench` on a pack."""

    def __init__(self, pack):
        self.pack, self.port = pack, 0

    def start(self):
        """Start it, on the port that it had before if it had one."""
        command = [sys.executable, "-m", "triggers", "workbench", self.pack, "--no-browser", "--port", str(self.port)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        self.address = self.process.stdout.readline().strip()
        assert self.address, self.process.stderr.read()
        self.port = int(self.address.rstrip("/").rpartition(":")[2])
        return self

    def stop(self):
        if self.process.returncode is None:
            self.process.send_signal(signal.SIGINT if os.name == "posix" else signal.SIGTERM)
            errors = self.process.communicate(timeout=30)[1]
            assert "Traceback" not in errors, errors

    def write(self, path, content):
        """Write a file of the pack, as another editor would."""
        file = self.pack / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(content if isinstance(content, str) else json.dumps(content, indent=2), "utf-8")

    def read(self, path):
        return (self.pack / path).read_text("utf-8")

    __enter__ = start

    def __exit__(self, *_):
        self.stop()


class Bench:
    """One page of the workbench."""

    def __init__(self, browser, address, theme="light"):
        self.context = browser.new_context(viewport={"width": 1280, "height": 720}, color_scheme=theme)
        self.page = page = self.context.new_page()
        self.errors, self.requests = [], []
        page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        page.on("request", lambda request: self.requests.append(request.url))
        self.editor, self.timeline = page.locator(".cm-content"), page.get_by_role("tree")
        self.board, self.forecast = page.locator(".board:visible"), page.locator(".forecast:visible")
        self.dialog, self.toast = page.get_by_role("dialog"), page.locator(".toast")
        page.goto(address)
        self.timeline.get_by_text("The fight begins").wait_for(timeout=60_000)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()

    def token(self, creature):
        return self.board.locator(f'[data-creature="{creature}"]')

    def spot(self, square):
        """Where the middle of a square is on the screen."""
        letters, row = re.fullmatch(r"([A-Z]+)(\d+)", square).groups()
        column = sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(letters)))
        script = "(board, [x, y]) => (at => [at.x, at.y])(new DOMPoint(x, y).matrixTransform(board.getScreenCTM()))"
        return self.board.evaluate(script, [40 * column - 20, 40 * int(row) - 20])

    def hover(self, square):
        self.page.mouse.move(*self.spot(square))

    def click(self, square):
        self.page.mouse.click(*self.spot(square))

    def drag(self, first, *rest):
        self.hover(first)
        self.page.mouse.down()
        for square in rest:
            self.hover(square)
        self.page.mouse.up()

    def command(self, *lines):
        for line in lines:
            box = self.page.get_by_label("Command", exact=True)
            box.fill(line)
            box.press("Enter")
            expect(box).to_have_value("")

    def pick(self, words):
        """Take the best match in the dialog that is open."""
        self.dialog.get_by_label("Search").fill(words)
        self.page.keyboard.press("Enter")

    def open(self, name):
        self.button("Browse").click()
        self.pick(name)
        expect(self.editor).to_contain_text(name)

    def name_it(self, name):
        self.dialog.get_by_label("Name").fill(name)
        self.page.keyboard.press("Enter")

    def _editor(self, script, argument=None):
        find = "(await import('/vendor/codemirror/index.js')).EditorView.findFromDOM(content)"
        return self.editor.evaluate(f"async (content, argument) => {{ const view = {find}; {script} }}", argument)

    @property
    def text(self):
        return self._editor("return view.state.doc.toString()")

    def select(self, text):
        """Select the first place in the editor that has some text."""
        start = self.text.index(text)
        self._editor("view.focus(); view.dispatch({selection: argument})", {"anchor": start, "head": start + len(text)})

    def replace(self, old, new):
        self.select(old)
        self.page.keyboard.insert_text(new)
