"""The page that lists the bundled spells and features."""

from manual import NOTICE
from triggers import load

_INTRO = """\
Each entry is one file in [`spells/`](../spells), and no Python knows its name. `triggers show ID` says what a file
really does, and which parts of its rule it leaves out. Your own file of the same id shadows a bundled one.

The descriptions are this project's own words. The *Source* column says which entries follow a System Reference
Document by Wizards of the Coast, used under CC-BY-4.0 as [NOTICE](../NOTICE) credits it, and which lie outside.
"""


def page() -> str:
    """docs/library.md."""
    lines = [NOTICE, "# The bundled library", "", _INTRO]
    entries = sorted(load().values(), key=lambda entry: entry.id)
    for kind in "spell", "feature":
        lines += [f"## {kind.capitalize()}s", "", "| Id | Edition | Source | What it does |", "|---|---|---|---|"]
        lines += (f"| `{e.id}` | {e.edition} | {e.credit} | {e.description} |" for e in entries if e.kind == kind)
        lines.append("")
    return "\n".join(lines)
