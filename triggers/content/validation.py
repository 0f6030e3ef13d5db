"""Checking many files at once, as packs."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from triggers.content import bundled
from triggers.content.checks import flags_read, flags_set
from triggers.content.diagnostics import WARNINGS, ContentError, Diagnostic, Problem
from triggers.content.document import Document
from triggers.content.encounter import Encounter
from triggers.content.errors import closest, did_you_mean
from triggers.content.kinds import MODELS, json_files, kind_of
from triggers.content.library import Library
from triggers.content.loader import Input, Loaded, Loader
from triggers.content.spell import Feature, Spell
from triggers.content.vocabulary import Vocabulary

PACK_MARKER = ".triggers-pack"
"""A folder that holds a file of this name is a pack of its own, apart from the folders around it."""

_NOT_OURS = "This JSON is not a spell, a feature, an encounter or a settings file."


class ValidationReport(NamedTuple):
    """The outcome of validation."""

    files: int
    diagnostics: list[Diagnostic]

    @property
    def ok(self) -> bool:
        """Whether there are no errors. There may be warnings."""
        return all(found.severity != "error" for found in self.diagnostics)


def validate_files(
    sources: Iterable[Input],
    *,
    ignore: Collection[str] = (),
    content: Library | None = None,
    vocabulary: Vocabulary | None = None,
    check_steps: Callable[[Encounter], Iterable[Problem]] = lambda _: (),
) -> ValidationReport:
    """Check files, folders and dicts. `check_steps` judges a scenario's steps, which this layer cannot."""
    for code in ignore:
        if code not in WARNINGS:
            raise ValueError(f'"{code}" is not the code of a warning.{did_you_mean(code, WARNINGS)}')
    content = Library() if content is None else content
    loader = Loader(vocabulary or content.vocabulary)
    packs: dict[Path | None, dict[int, Loaded]] = defaultdict(dict)
    for pack, source, named in _find(sources):
        loaded = loader.read(source)
        data = loaded.document.data
        if isinstance(data, list) and any(kind_of(item) in ("spell", "feature") for item in data):
            loaded.document.report(
                Problem("unknown-kind", (), "This is a list. Each spell or feature is a file of its own.")
            )
        elif loaded.kind in (None, "saved") or (named and loaded.kind == "schema"):
            loaded.document.report(Problem("unknown-kind" if named else "not-content", (), _NOT_OURS))
        elif loaded.kind == "schema":
            continue
        packs[pack][id(loaded)] = loaded
    files = {key: loaded for pack_files in packs.values() for key, loaded in pack_files.items()}
    for pack_files in packs.values():
        loader.pack((m, d, ()) for d, _, m in pack_files.values() if isinstance(m, Spell | Feature))
    for document, _, model in files.values():
        if isinstance(model, Encounter):
            loader.setup(model, document, content)
            document.report(*check_steps(model))
    _check_flags(files.values())
    return ValidationReport(len(files), [found for found in loader.diagnostics if found.code not in ignore])


def _find(sources: Iterable[Input]) -> Iterator[tuple[Path | None, Input, bool]]:
    """Each file with its pack, and whether it was named outright rather than found in a folder."""

    @cache
    def pack_of(folder: Path, root: Path) -> Path:
        return folder if folder == root or (folder / PACK_MARKER).exists() else pack_of(folder.parent, root)

    for source in sources:
        if not isinstance(source, str | PathLike):
            yield None, source, True
        elif (root := Path(source)).is_dir():
            yield from ((pack_of(path.parent, root), path, False) for path in json_files(root))
        else:
            yield root.parent, root, True


def _check_flags(files: Collection[Loaded]) -> None:
    entries = [(document, model) for document, _, model in files if isinstance(model, Spell | Feature)]
    reads = [
        (document, at, flag)
        for document, entry in entries
        if "has_flag" in (document.text or str(document.data))
        for at, flag in flags_read(entry)
    ]
    if not reads:
        return
    known = {flag for _, _, m in files if isinstance(m, Encounter) for c in m.creatures for flag in c.flags}
    for entry in (*(entry for _, entry in entries), *map(bundled.entry, bundled.paths())):
        known |= flags_set(entry)
    for document, at, flag in reads:
        if flag not in known:
            message = f'No spell, feature or creature here sets the flag "{flag}".'
            document.report(Problem("unknown-flag", at, message, closest(flag, sorted(known))))


def validate_schemas(sources: Iterable[Input]) -> ValidationReport:
    """Run jsonschema, with the published schemas, on files as they are: no normalising and no deeper checks."""
    count, diagnostics = 0, list[Diagnostic]()
    for _, source, named in _find(sources):
        try:
            document = Document.of(dict(source)) if isinstance(source, Mapping) else Document.read(Path(source))
        except ContentError as error:
            count, diagnostics = count + 1, [*diagnostics, *error.diagnostics]
            continue
        kind = kind_of(document.data, document.name)
        if kind == "schema" and not named:
            continue
        if kind in MODELS or kind == "aralia":
            errors = _validator(kind if kind in MODELS else "spell").iter_errors(document.data)
            document.report(*(Problem("schema", tuple(e.absolute_path), f"{e.message[:300]}.") for e in errors))
        else:
            document.report(Problem("unknown-kind" if named else "not-content", (), _NOT_OURS))
        count += 1
        diagnostics += sorted(document.diagnostics, key=lambda found: (found.line, found.column))
    return ValidationReport(count, diagnostics)


@cache
def _validator(kind: str) -> Any:
    # Importing jsonschema takes longer than checking a hundred files with the models.
    from jsonschema import Draft202012Validator

    return Draft202012Validator(Document.read(bundled.data_folder("schemas") / f"{kind}.schema.json").data)
