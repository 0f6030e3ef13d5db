"""`triggers try`."""

import json
import os
import re
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from triggers.cli.options import Content, Format, load_content, named_content
from triggers.cli.output import fail, say, say_table
from triggers.content.creatures import StatBlock
from triggers.content.errors import printable
from triggers.content.files import compact_json, write_atomically
from triggers.content.library import Library
from triggers.trial import Trial, try_out
from triggers.trial.stage import LEVEL
from triggers.wording import counted


class Preset(StrEnum):
    FIFTH = "5e"
    FIRST_BOOK = "2014"
    SECOND_BOOK = "2024"


def try_entry(
    spell: Annotated[str, typer.Argument(help="The id of a spell or feature, or its file.")],
    output: Annotated[Format, typer.Option("--format", help="json is for tools.")] = Format.TEXT,
    write: Annotated[Path | None, typer.Option(metavar="DIR", help="Write each row as a scenario.")] = None,
    force: Annotated[bool, typer.Option("--force", help="With --write, replace scenarios that differ.")] = False,
    level: Annotated[int, typer.Option(min=1, max=30, help="The owner's level.")] = LEVEL,
    rules: Annotated[Preset, typer.Option(help="The preset to play by.")] = Preset.FIFTH,
    content: Content = None,
) -> None:
    """Try a spell or feature on dummies, and show what comes of each case."""
    own = load_content(content)
    found, library = named_content(spell, own)
    entries, file = [one for one in found if not isinstance(one, StatBlock)], Path(spell) if library else None
    if not entries:
        fail("There is no spell or feature there.")
    trials = [try_out(entry, own | Library(entries), level, rules.value) for entry in entries]
    sources = [*(content or ()), *([file] if file else [])]
    written = _write(trials, write, sources, force) if write else []
    if output is Format.JSON:
        reports = [_as_json(trial) for trial in trials]
        print(json.dumps(reports[0] if len(reports) == 1 else reports, indent=2))
        return
    for trial in trials:
        _show(trial, level)
    if write:
        say(f"Wrote {counted(len(written), 'scenario')} to {printable(str(write))}. Read them against the rule.")


def _show(trial: Trial, level: int) -> None:
    entry = trial.entry
    say(printable(f"{entry.name} ({entry.id})"), "bold")
    say(f"The owner is of level {level}, with +3 in each ability, +7 to hit and DC 15. Every dummy has AC 15.\n", "dim")
    heals = any(row.healing for row in trial.rows)
    table = [["case", "average damage", *["healing"] * heals, "fired", "left on"]]
    for row in trial.rows:
        left = "; ".join(f"{who}: {', '.join(notes)}" for who, notes in row.left.items())
        hurt = ", ".join(f"{amount:g} to {who}" for who, amount in row.hurt.items()) or "-"
        healed = [f"{row.healing:g}" if row.healing else "-"] * heals
        table.append([row.case, hurt, *healed, ",".join(map(str, row.fired)) or "-", left or "-"])
    if trial.rows:
        say_table(table)
    for index, trigger, reason in (vars(one).values() for one in trial.unfired):
        say(printable(f"NOT FIRED effects[{index}] ({trigger}): {reason}"), "red")
    say(f"\n{len(entry.effects) - len(trial.unfired)} of {counted(len(entry.effects), 'effect')} fired.")


def _as_json(trial: Trial) -> dict[str, Any]:
    rows = [row.to_json() for row in trial.rows]
    entry = trial.entry
    return {"id": entry.id, "effects": len(entry.effects), "rows": rows, "unfired": list(map(vars, trial.unfired))}


def _seen_from(folder: Path, source: Path) -> Path:
    try:
        return Path(os.path.relpath(source.resolve(), folder.resolve()))
    except ValueError:  # on Windows, it may be on another drive
        return source.resolve()


def _write(trials: list[Trial], folder: Path, sources: list[Path], force: bool) -> list[Path]:
    named = [_seen_from(folder, source).as_posix() for source in sources]
    files: dict[Path, str] = {}
    for trial in trials:
        for number, row in enumerate(trial.rows, 1):
            scenario = dict(row.scenario)
            if content := [*named, *scenario.pop("content", ())]:
                scenario = {"name": scenario["name"], "content": content} | scenario
            words = re.findall(r"[a-z0-9]+", row.case.lower().replace("'", ""))
            files[folder / f"{trial.entry.id}--{number:02}-{'-'.join(words)[:60].rstrip('-')}.json"] = compact_json(
                scenario
            )
    for path in (path for path in files if not force and os.path.lexists(path)):
        if not path.is_file() or path.read_bytes() != files[path].encode(errors="backslashreplace"):
            fail(f"{printable(str(path))} is there already, and differs. Nothing was written: see --force.")
    folder.mkdir(parents=True, exist_ok=True)
    for path, text in files.items():
        write_atomically(path, text)
    return list(files)


def register(app: typer.Typer) -> None:
    app.command("try")(try_entry)
