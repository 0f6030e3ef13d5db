"""Checking many files at once, as packs."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from triggers.content import bundled
from triggers.content.creatures import StatBlock, Stats
from triggers.content.diagnostics import WARNINGS, Diagnostic, Pointer, Problem
from triggers.content.document import Document
from triggers.content.encounter import Encounter
from triggers.content.errors import did_you_mean
from triggers.content.kinds import MODELS, kind_of, why_not_ours
from triggers.content.library import Library
from triggers.content.loader import Loader
from triggers.content.names import check_labels
from triggers.content.reader import Input, Loaded, Placed, absolute, library_of
from triggers.content.spell import Feature, Spell
from triggers.content.vocabulary import Vocabulary

PACK_MARKER = ".triggers-pack"
"""A folder that holds a file of this name is a pack of its own, apart from the folders around it."""

_OF_THE_PACK = ("unknown-flag", "unread-flag", "unknown-tag", "unused-settings", "not-fired")
"""The warnings that depend on what else is checked with a file."""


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
    check_steps: Callable[[Encounter, Library], Iterable[Problem]] = lambda *_: (),
) -> ValidationReport:
    """Check files, folders and dicts. `check_steps` judges a scenario's steps, which this layer cannot."""
    for code in ignore:
        if code not in WARNINGS:
            raise ValueError(f'"{code}" is not the code of a warning.{did_you_mean(code, WARNINGS)}')
    content = Library() if content is None else content
    loader = Loader(vocabulary or content.vocabulary, quiet=True)
    packs: dict[Path | None, dict[int, Loaded]] = defaultdict(dict)
    for pack, loaded in _find(loader, sources):
        packs[pack][id(loaded.document)] = loaded
    files = list({key: loaded for pack_files in packs.values() for key, loaded in pack_files.items()}.values())
    everything = content | library_of([item for item, _, _ in _entries(files)], loader.vocabulary)
    for pack_files in packs.values():
        loader.pack(placed := _entries(pack_files.values()))
        for one in placed:
            loader.follow(one, everything)
    libraries = {}
    for loaded in (loaded for loaded in files if isinstance(loaded.model, Encounter)):
        if setup := loader.setup(loaded, content)[0]:
            loaded.document.report_all(check_steps(setup.encounter, setup.library))
            libraries[id(setup.library)] = setup.library
    _check_together(loader, files, [content, *libraries.values()])
    count = len({id(loaded.document.diagnostics) for loaded in files})
    return ValidationReport(count, [found for found in loader.diagnostics if found.code not in ignore])


def _find(loader: Loader, sources: Iterable[Input]) -> Iterator[tuple[Path | None, Loaded]]:
    """What each source holds, with its pack."""

    @cache
    def pack_of(folder: Path, root: Path) -> Path:
        return folder if folder == root or (folder / PACK_MARKER).exists() else pack_of(folder.parent, root)

    for source in sources:
        if isinstance(source, str | PathLike) and (root := Path(source)).is_dir():
            yield from ((pack_of(Path(one.document.name).parent, root), one) for one in loader.browse(root))
            continue
        for loaded in loader.read(source):
            if loaded.kind in (None, "saved", "schema"):
                loaded.document.report(Problem("unknown-kind", (), why_not_ours(loaded.document.data)))
            yield None if isinstance(source, Mapping) else Path(source).parent, loaded


def _entries(files: Iterable[Loaded]) -> list[Placed]:
    return [(one.model, one.document, ()) for one in files if isinstance(one.model, Spell | Feature | StatBlock)]


def _check_together(loader: Loader, files: Sequence[Loaded], libraries: Iterable[Library]) -> None:
    """What shows only with all the files in sight."""
    placed, encounters = (
        _entries(files),
        [(one.model, one.document) for one in files if isinstance(one.model, Encounter)],
    )
    holders: list[tuple[Stats, Document, Pointer]] = []
    for plan, document in encounters:
        placed += ((item, document, ("content", i)) for i, item in enumerate(plan.content) if not isinstance(item, str))
        holders += ((creature, document, ("creatures", i)) for i, creature in enumerate(plan.creatures))
    holders += ((item, document, at) for item, document, at in placed if isinstance(item, StatBlock))
    entries = [(item, document, at) for item, document, at in placed if not isinstance(item, StatBlock)]
    for holder, document, at in holders:
        own = enumerate(holder.features)
        entries += ((one, document, (*at, "features", i)) for i, one in own if isinstance(one, Feature))
    others = {id(entry): entry for library in libraries for entry in library._asked_for()}
    creatures = [holder for holder, _, _ in holders]
    check_labels(entries, creatures, [plan for plan, _ in encounters], list(others.values()))
    homes = {
        absolute(folder) for _, d in encounters if d.folder for folder in (d.folder, *Path(absolute(d.folder)).parents)
    }
    for document, kind, _, _ in files:
        is_beside = document.folder is not None and absolute(document.folder) in homes
        if kind == "combat" and document.data and is_beside and absolute(document.name) not in loader.used:
            message = f'No encounter here plays by these settings. Give each "rules": "{Path(document.name).name}".'
            document.report(Problem("unused-settings", (), message))
    for document in loader.documents:
        for code, place in document.needless() if not document.errors else ():
            if code not in _OF_THE_PACK:
                document.report(
                    Problem("no-effect", place, f'Nothing here draws "{code}", so it need not be accepted.')
                )


def validate_schemas(sources: Iterable[Input]) -> ValidationReport:
    """Run jsonschema, with the published schemas, on files as they are: no normalising and no deeper checks."""
    loader = _RawLoader(quiet=True)
    count = len({id(loaded.document.diagnostics) for _, loaded in _find(loader, sources)})
    return ValidationReport(count, loader.diagnostics)


class _RawLoader(Loader):
    def _fit(self, document: Document) -> Loaded:
        kind = kind_of(document.data, document.name)
        if kind in MODELS or kind == "aralia":
            errors = _validator(kind if kind in MODELS else "spell").iter_errors(document.data)
            document.report_all(Problem("schema", tuple(e.absolute_path), f"{e.message[:300]}.") for e in errors)
        return Loaded(document, kind)


@cache
def _validator(kind: str) -> Any:
    # Importing jsonschema takes longer than checking a hundred files with the models.
    from jsonschema import Draft202012Validator

    return Draft202012Validator(Document.read(bundled.data_folder("schemas") / f"{kind}.schema.json").data)
