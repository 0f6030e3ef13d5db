"""Converting Aralia's files into a folder, each at its own path and none over an existing one."""

import json
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from triggers.content.validation import PACK_MARKER
from triggers.importing.aralia.spell import Conversion, convert, is_aralia
from triggers.importing.common import Note
from triggers.importing.files import NotConvertible, Outcome, free_id, inputs, read, write


def import_aralia(paths: Iterable[Path], out: Path, *, force: bool = False) -> list[Outcome]:
    """Convert files and folders into `out`. A file that fails does not stop the others."""
    found = {
        (source, out / (source.relative_to(path) if source != path else source.name)): source == path
        for path in paths
        for source in inputs(path)
    }
    # Our own output may lie among the inputs, from an earlier run. Only the rest is protected.
    results = {source: _read(source, named) for (source, _), named in found.items()}
    sources = {os.path.realpath(source) for source, got in results.items() if getattr(got, "status", "") != "skipped"}
    written: dict[Path, Outcome] = {}
    ids: dict[Path, set[str]] = defaultdict(set)
    outcomes = []
    for source, target in found:
        got = results[source]
        if isinstance(got, Outcome):
            outcomes.append(got)
            continue
        got = _renamed(got, ids[target.parent])
        text = json.dumps(got.spell, indent=2, ensure_ascii=False) + "\n"
        error = _clash(target, written) or write(target, text, out, sources, force)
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
        data = read(source)
        if not is_aralia(data):
            return Outcome(source, "failed" if named else "skipped", error="This JSON is not an Aralia spell.")
        return convert(data)
    except NotConvertible as error:
        return Outcome(source, "failed", error=str(error))


def _renamed(conversion: Conversion, taken: set[str]) -> Conversion:
    """Files in one folder are in one pack, where ids must differ."""
    old = conversion.spell["id"]
    if old not in taken:
        return conversion
    new = free_id(old, taken)
    note = Note("assumed", "id", f'Another file in this folder has the id "{old}", so this one is "{new}".')
    return Conversion({**conversion.spell, "id": new}, [note, *conversion.notes])


def _clash(target: Path, written: dict[Path, Outcome]) -> str | None:
    if target in written:
        return f"{target} was just written from {written[target].source}. Give the folder above both."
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
