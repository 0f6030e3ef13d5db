"""Converting monsters into a folder, each as `ID.json` and none over an existing file."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any
from unicodedata import normalize

from triggers.content.files import compact_json
from triggers.importing.common import Note, slug
from triggers.importing.files import NotConvertible, Outcome, free_id, inputs, read, write
from triggers.importing.monsters import database, open5e
from triggers.importing.monsters.block import convert
from triggers.importing.monsters.record import Found, Record

_Find = Callable[[dict[Path, Any]], Iterable[Found]]
_DEVICES = {"con", "prn", "aux", "nul", *(f"{port}{n}" for port in ("com", "lpt") for n in range(10))}
"""Names that no file can have on Windows."""


def import_open5e(paths: Iterable[Path], out: Path, *, force: bool = False) -> list[Outcome]:
    """Convert Open5e's data files and replies into `out`. A monster that fails does not stop the others."""
    return _import(paths, out, force, open5e.find, open5e.is_part, "Open5e")


def import_database(paths: Iterable[Path], out: Path, *, force: bool = False) -> list[Outcome]:
    """Convert 5e-database's files into `out`. A monster that fails does not stop the others."""
    return _import(paths, out, force, database.find, lambda _: False, "5e-database")


def _import(
    paths: Iterable[Path], out: Path, force: bool, find: _Find, is_part: Callable[[Any], bool], name: str
) -> list[Outcome]:
    paths = list(paths)
    files, outcomes = {}, []
    for source in {os.path.realpath(source): source for path in paths for source in inputs(path)}.values():
        try:
            files[source] = read(source)
        except NotConvertible as error:
            outcomes.append(Outcome(source, "failed", error=str(error)))
    monsters = list(find(files))
    used = {found.source for found in monsters} | {source for source, data in files.items() if is_part(data)}
    for source in (source for source in files if source not in used):
        status = "failed" if source in paths else "skipped"
        outcomes.append(Outcome(source, status, error=f"This JSON holds no monster in the format of {name}."))
    sources = {os.path.realpath(source) for source in used} | {
        os.path.realpath(one.source) for one in outcomes if one.status == "failed"
    }
    taken = set(_DEVICES)
    for found in monsters:
        try:
            outcomes.append(_one(found, out, taken, sources, force))
        except NotConvertible as error:
            outcomes.append(Outcome(found.source, "failed", error=f"{found.place}: {error}"))
    return outcomes


def _one(found: Found, out: Path, taken: set[str], sources: set[str], force: bool) -> Outcome:
    record = found.read()
    wanted = _id(record)
    block, notes = convert(record, free_id(wanted, taken))
    if block["id"] != wanted:
        notes.insert(0, Note("assumed", "id", f'"{wanted}" is taken, so this one is "{block["id"]}"'))
    taken.add(block["id"])
    target = out / f"{block['id']}.json"
    if error := write(target, compact_json(block), out, sources, force):
        return Outcome(found.source, "failed", id=block["id"], error=f"{found.place}: {error}")
    return Outcome(found.source, "partial" if "omitted" in block else "whole", target, block["id"], notes)


def _id(record: Record) -> str:
    """The source's own id, without the book's prefix, or else the name."""
    if not record.name:
        raise NotConvertible('It has no "name".')
    for text in record.key.split("_", 1)[-1], record.name:
        if found := slug("".join(c for c in normalize("NFKD", text) if not "\u0300" <= c <= "\u036f")):
            return found
    return "monster"
