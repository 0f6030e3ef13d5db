"""The page that lists the bundled spells, features and stat blocks."""

from collections.abc import Iterable, Iterator, Sequence

from manual import NOTICE
from triggers import Spell, StatBlock, load
from triggers.content import bundled
from triggers.content.spell import Entry

File = Entry | StatBlock

_INTRO = """\
Each entry is one file in [`spells/`](../../spells) or [`creatures/`](../../creatures), and no Python knows its name.
`triggers show ID` says what a file really does. Your own file of the same id shadows a bundled one.

A file is *whole* if it lacks nothing of its rule but what concerns height, light, hiding, objects, mounts, water,
social play, or time beyond the fight. Any other is *partial*, and [what it omits](#what-partial-entries-omit) is below.
"""

_FINDING = """\
## Finding one

`triggers list` shows the bundled files and yours. Its filters can be combined.

| Filter | Keeps |
|---|---|
| `--level 3` | Spells of that level; `0` for cantrips |
| `--edition 2024` | Files that follow that edition, or name none |
| `--class wizard` | Files whose `classes` have it |
| `--trigger on_target_move` | Spells and features with an effect, or a `castOn`, on that trigger |
| `--text "fire wall"` | Files with all those words in their id, name, description or tags |

A spell `x` follows the 2014 rules, unless it has only a 2024 version. There is an `x-2024` only where a fight would go
differently.

The descriptions are this project's own words. The *Source* column says which entries follow a System Reference
Document by Wizards of the Coast, used under CC-BY-4.0 as [NOTICE](../../NOTICE) credits it, and which lie outside.
"""


def page() -> str:
    """docs/reference/library.md."""
    entries = sorted(load().values(), key=lambda entry: entry.id)
    spells = [entry for entry in entries if isinstance(entry, Spell)]
    features = [entry for entry in entries if not isinstance(entry, Spell)]
    blocks = [bundled.creature(name) for name in sorted(bundled.creature_paths())]
    lines = [NOTICE, "# The bundled library", "", _INTRO, *_counts(spells, features, blocks), _FINDING]
    return "\n".join([*lines, *_spells(spells), *_features(features), *_blocks(blocks), *_omissions(entries, blocks)])


def _table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    yield f"| {' | '.join(heads)} |"
    yield "|---" * len(heads) + "|"
    for row in rows:
        yield "| " + " | ".join(str(cell).replace("|", r"\|") for cell in row) + " |"
    yield ""


def _counts(spells: Sequence[File], features: Sequence[File], blocks: Sequence[File]) -> Iterator[str]:
    editions = sorted({spell.edition or "both editions" for spell in spells})
    groups = {f"[Spells](#spells), {e}": [s for s in spells if (s.edition or "both editions") == e] for e in editions}
    groups |= {"[Features](#features)": features, "[Stat blocks](#stat-blocks)": blocks}
    groups["All"] = [*spells, *features, *blocks]
    rows = ((name, len(files), sum(bool(file.omitted) for file in files)) for name, files in groups.items())
    return _table(("Kind", "Files", "Whole", "Partial"), ((name, n, n - partial, partial) for name, n, partial in rows))


def _start(file: File) -> tuple[str, str, str]:
    return f"`{file.id}`{' (partial)' if file.omitted else ''}", file.edition or "both", file.credit or ""


def _described(entries: Iterable[Entry]) -> Iterator[str]:
    return _table(("Id", "Edition", "Source", "What it does"), ((*_start(e), e.description or "") for e in entries))


def _spells(spells: Sequence[Spell]) -> Iterator[str]:
    titles = {level: f"Level {level}" if level else "Cantrips" for level in sorted({spell.level for spell in spells})}
    links = (f"[{title}](#{title.lower().replace(' ', '-')})" for title in titles.values())
    yield from ("## Spells", "", ", ".join(links), "")
    for level, title in titles.items():
        yield from (f"### {title}", "", *_described(spell for spell in spells if spell.level == level))


def _features(features: Sequence[Entry]) -> Iterator[str]:
    """Those of each folder together, the loose ones first."""
    folders = {feature.id: bundled.paths()[feature.id].parent.name for feature in features}
    yield from ("## Features", "")
    for folder in sorted(set(folders.values()), key=lambda name: (name != "features", name)):
        yield from () if folder == "features" else (f"### {folder.replace('-', ' ').capitalize()}", "")
        yield from _described(feature for feature in features if folders[feature.id] == folder)


def _blocks(blocks: Sequence[StatBlock]) -> Iterator[str]:
    yield from ("## Stat blocks", "", "A creature can come `from` one, be summoned as one, or take its form.", "")
    rows = ((*_start(b), f"{b.size or 'medium'} {b.type or 'creature'}", b.challenge or "") for b in blocks)
    yield from _table(("Id", "Edition", "Source", "Is", "Challenge"), rows)


def _omissions(entries: Sequence[File], blocks: Sequence[File]) -> Iterator[str]:
    yield from ("## What partial entries omit", "")
    rows = ((f"`{f.id}`", getattr(f, "kind", ""), " ".join(f.omitted)) for f in (*entries, *blocks) if f.omitted)
    yield from _table(("Id", "Kind", "Omits"), rows)
