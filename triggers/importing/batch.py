"""Converting many files into a folder, each at its own path and none over an existing one."""

import json
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from triggers.content.diagnostics import ContentError, Diagnostic, notify
from triggers.content.document import Document
from triggers.content.files import write_atomically
from triggers.content.folders import scan
from triggers.content.validation import PACK_MARKER
from triggers.importing.aralia import Conversion, NotConvertible, convert, is_aralia
from triggers.importing.draft import Note


@dataclass
class Outcome:
    """What became of one file. Its status is `full`, `partly`, `manual`, `skipped` or `failed`."""

    source: Path
    status: str
    output: Path | None = None
    id: str | None = None
    notes: list[Note] = field(default_factory=list)
    error: str | None = None


def _inputs(path: Path) -> Iterator[Path]:
    for found, skipped in scan(path):
        if skipped:
            notify(Diagnostic(str(found), 1, 1, "not-content", f"Skipped. {skipped}"))
        else:
            yield found


def import_aralia(paths: Iterable[Path], out: Path, *, force: bool = False) -> list[Outcome]:
    """Convert files and folders into `out`. A file that fails does not stop the others."""
    found = {
        (source, out / (source.relative_to(path) if source != path else source.name)): source == path
        for path in paths
        for source in _inputs(path)
    }
    # Our own output may lie among the inputs, from an earlier run. Only the rest is protected.
    read = {source: _read(source, named) for (source, _), named in found.items()}
    inputs = {os.path.realpath(source) for source, got in read.items() if getattr(got, "status", "") != "skipped"}
    written: dict[Path, Outcome] = {}
    ids: dict[Path, set[str]] = defaultdict(set)
    outcomes = []
    for source, target in found:
        got = read[source]
        if isinstance(got, Outcome):
            outcomes.append(got)
            continue
        got = _renamed(got, ids[target.parent])
        error = _obstacle(target, inputs, written, force) or _write(target, got)
        if error:
            outcomes.append(Outcome(source, "failed", id=got.spell["id"], error=error))
            continue
        ids[target.parent].add(got.spell["id"])
        written[target] = Outcome(source, got.status, target, got.spell["id"], got.notes)
        outcomes.append(written[target])
    for folder in _packs(out, list(written.values())):
        if not os.path.lexists(folder / PACK_MARKER):
            (folder / PACK_MARKER).touch()
    return outcomes


def _read(source: Path, named: bool) -> Conversion | Outcome:
    try:
        document = Document.read(source)
        if document.errors:
            raise ContentError(document.errors)
        if not is_aralia(document.data):
            return Outcome(source, "failed" if named else "skipped", error="This JSON is not an Aralia spell.")
        return convert(document.data)
    except ContentError as error:
        first = error.diagnostics[0]
        place = f"Line {first.line}, column {first.column}: " if first.line else ""
        return Outcome(source, "failed", error=place + first.message)
    except NotConvertible as error:
        return Outcome(source, "failed", error=str(error))


def _renamed(conversion: Conversion, taken: set[str]) -> Conversion:
    """Files in one folder are in one pack, where ids must differ."""
    old = conversion.spell["id"]
    if old not in taken:
        return conversion
    new = next(name for number in range(2, len(taken) + 2) if (name := f"{old}-{number}") not in taken)
    note = Note("assumed", "id", f'Another file in this folder has the id "{old}", so this one is "{new}".')
    return Conversion({**conversion.spell, "id": new}, [note, *conversion.notes])


def _obstacle(target: Path, inputs: set[str], written: dict[Path, Outcome], force: bool) -> str | None:
    if os.path.realpath(target) in inputs:
        return f"{target} is one of the inputs, and is never overwritten."
    if target in written:
        return f"{target} was just written from {written[target].source}. Give the folder above both."
    if os.path.lexists(target) and not force:
        return f"{target} exists. Use --force to overwrite it."
    return None


def _write(target: Path, conversion: Conversion) -> str | None:
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(target, json.dumps(conversion.spell, indent=2, ensure_ascii=False) + "\n")
    except OSError as error:
        return f"Cannot write {target}: {error.strerror}."
    return None


def _packs(folder: Path, outcomes: list[Outcome]) -> Iterator[Path]:
    """The folders below this one that must be packs of their own, because ids repeat."""
    if len({outcome.id for outcome in outcomes}) == len(outcomes):
        return
    inner = defaultdict(list)
    for outcome in outcomes:
        if outcome.output and outcome.output.parent != folder:
            inner[folder / outcome.output.relative_to(folder).parts[0]].append(outcome)
    for child, held in inner.items():
        yield child
        yield from _packs(child, held)
