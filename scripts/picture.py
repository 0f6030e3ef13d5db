"""Make docs/play.svg from the real output of `triggers play`: `python scripts/picture.py [FILE]`."""

import io
import os
import re
import subprocess
import sys
from pathlib import Path

from rich.console import Console
from rich.terminal_theme import MONOKAI
from rich.text import Text

SEED, WIDTH = 7, 80
LINES = ("move B2", "no", "cast booming-blade orc")

# Rich's own template fetches a font from the web.
TEMPLATE = """\
<svg viewBox="0 0 {width} {height}" xmlns="http://www.w3.org/2000/svg" xml:space="preserve">
<style>
.{unique_id}-matrix {{
  font-family: "DejaVu Sans Mono", Menlo, Consolas, monospace;
  font-size: {char_height}px;
  font-variant-ligatures: none;
}}
.{unique_id}-title {{ font-family: "DejaVu Sans", sans-serif; font-size: 18px; }}
{styles}
</style>
{chrome}
<g transform="translate({terminal_x}, {terminal_y})">
{backgrounds}
<g class="{unique_id}-matrix">
{matrix}
</g>
</g>
</svg>
"""


def transcript() -> list[Text]:
    """What `play` prints for `LINES`, in color."""
    settings = {"FORCE_COLOR": "1", "TERM": "xterm", "COLUMNS": str(WIDTH), "LINES": "24", "PYTHONIOENCODING": "utf-8"}
    inherited = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    command = [sys.executable, "-m", "triggers", "play", "--seed", str(SEED)]
    typed = "".join(f"{line}\n" for line in LINES)
    output = subprocess.check_output(command, input=typed, encoding="utf-8", env=inherited | settings)
    return list(Text.from_ansi(output.rstrip()).split())


def picture() -> str:
    """The stretch from the first board up to the second, as SVG."""
    lines = transcript()
    boards = [index for index, line in enumerate(lines) if line.plain.startswith("   A  B")]
    console = Console(record=True, width=WIDTH, file=io.StringIO())
    console.print(*lines[boards[0] : boards[1] - 1], sep="\n")
    svg = console.export_svg(title="triggers play", theme=MONOKAI, code_format=TEMPLATE, unique_id="play")
    return re.sub(r' clip-path="[^"]*"', "", svg)  # nothing overflows, and Rich defines no clip for the last line


if __name__ == "__main__":
    target = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).resolve().parent.parent / "docs" / "play.svg"
    target.write_text(picture(), encoding="utf-8", newline="\n")
