"""The page that lists the bundled spells and features."""

from manual import NOTICE
from triggers import load
from triggers.content import bundled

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
        lines += (
            f"| `{e.id}` | {e.edition or 'both'} | {e.credit} | {e.description} |" for e in entries if e.kind == kind
        )
        lines.append("")
    lines += ["## Stat blocks", "", "They are in [`creatures/`](../creatures), for a creature to come `from`.", ""]
    lines += ["| Id | Edition | Source | Is | Challenge |", "|---|---|---|---|---|"]
    blocks = map(bundled.creature, bundled.creature_paths())
    lines += (
        f"| `{b.id}` | {b.edition} | {b.credit} | {b.size or 'medium'} {b.type} | {b.challenge or ''} |" for b in blocks
    )
    return "\n".join([*lines, ""])
