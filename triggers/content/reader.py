"""Reading files and folders: parse, normalise, fit the strict model, then check. `validate` takes the same road."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from triggers.content import parameters
from triggers.content.checks import check_entry
from triggers.content.creature_checks import check_alone
from triggers.content.creatures import StatBlock
from triggers.content.diagnostics import ContentError, Diagnostic, Pointer, Problem, notify
from triggers.content.document import Document
from triggers.content.folders import scan
from triggers.content.kinds import MODELS, is_a_list_of_ours, is_another_tools, kind_of, why_not_ours
from triggers.content.library import Library
from triggers.content.shape import conform
from triggers.content.spell import Entry, Feature, File, Spell
from triggers.content.vocabulary import Vocabulary
from triggers.wording import listing

Input = str | os.PathLike[str] | Mapping[str, Any]
"""A path, or the JSON itself."""
Placed = tuple[Entry | StatBlock, Document, Pointer]
"""An entry or a stat block, and where it is written."""

_NOUNS = {
    "saved": "a saved game",
    "spell": "a spell",
    "feature": "a feature",
    "creature": "a stat block",
    "encounter": "an encounter",
    "combat": "a settings file",
}


class Loaded(NamedTuple):
    """A document and what it turned out to be. Without a model, it had errors of shape, or is not ours."""

    document: Document
    kind: str | None = None
    model: File | None = None
    errors: tuple[Diagnostic, ...] = ()
    """Those of the document alone, before any of its references were followed."""


class _Content(NamedTuple):
    """What some items of an encounter's `content` come to."""

    entries: list[Placed]
    errors: list[Diagnostic]


class Reader:
    """Reads any number of files, each once, and gathers all that is wrong with them.

    What it skips or guesses at is logged, unless it is `quiet` because its caller reports all the diagnostics.
    """

    def __init__(self, vocabulary: Vocabulary | None = None, *, quiet: bool = False) -> None:
        self.vocabulary, self._quiet = vocabulary, quiet
        self.documents: list[Document] = []
        self._files: dict[str, list[Loaded]] = {}
        self._folders: dict[str, _Content] = {}

    @property
    def diagnostics(self) -> list[Diagnostic]:
        """Everything found so far that is not accepted, file by file and in the order of the text."""
        return list(dict.fromkeys(found for document in self.documents for found in document.unaccepted()))

    def raise_errors(self) -> None:
        """Raise `ContentError` if anything read so far has an error."""
        if errors := [found for found in self.diagnostics if found.severity == "error"]:
            raise ContentError(errors)

    def read(self, source: Input, folder: Path | None = None) -> list[Loaded]:
        """Read a file or a value, whatever its kind, and a list as its members. Paths in a value start at `folder`."""
        if isinstance(source, Mapping):
            return self._read(dict(source), "<inline>", folder)
        if not isinstance(source, str | os.PathLike):
            raise TypeError(f"Expected a path or a dict, not {source!r:.60}. Give several as separate arguments.")
        if (key := absolute(source)) not in self._files:
            self._files[key] = self._read(Path(source), os.fspath(source), folder)
        return self._files[key]

    def _read(self, source: Any, name: str, folder: Path | None) -> list[Loaded]:
        try:
            is_file = isinstance(source, Path)
            document = Document.read(source, quiet=self._quiet) if is_file else Document.of(source, name, folder)
        except ContentError as error:
            document = Document(name)
            document.diagnostics += error.diagnostics
            self.documents.append(document)
            return [Loaded(document, "broken", None, error.diagnostics)]
        self.documents.append(document)
        if is_a_list_of_ours(document.data):
            return [self._fit(document.member(index)) for index in range(len(document.data))]
        return [self._fit(document)]

    def _fit(self, document: Document) -> Loaded:
        kind, model = kind_of(document.data, document.name), None
        if kind == "aralia":
            message = "This is an Aralia spell file. Convert it with `triggers import aralia PATH --out DIR`."
            document.report(Problem("aralia-format", (), message))
        elif kind in MODELS:
            model, problems = conform(MODELS[kind], document.data, self.vocabulary)
            # What a newer file holds beyond our format is no fault of its author's.
            newer = [problem for problem in problems if problem.code == "newer-format"]
            document.report_all(newer or parameters.without_echoes(problems, document.data))
        if model:
            document.accept(model.accept or ())
        if isinstance(model, Spell | Feature):
            document.report_all(check_entry(model))
        elif isinstance(model, StatBlock):
            check_alone(model, document, ())
        return Loaded(document, kind, model, tuple(document.errors))

    def browse(self, folder: Path) -> list[Loaded]:
        """What is ours below a folder. Whatever else looks meant to be read draws a warning."""
        found = []
        for path, skipped in scan(folder):
            for one in [self._skipped(path)] if skipped else self.read(path):
                if one.kind in (None, "combat", "broken") and self._drop_if_foreign(one):
                    continue
                if one.kind in (None, "saved", "skipped"):
                    self._pass_over(one.document, skipped or why_not_ours(one.document.data))
                found += [one] if one.kind != "schema" else []
        return found

    def _skipped(self, path: Path) -> Loaded:
        self.documents.append(document := Document(str(path), folder=path.parent))
        return Loaded(document, "skipped")

    @staticmethod
    def _drop_if_foreign(one: Loaded) -> bool:
        document = one.document
        is_foreign = not (one.kind == "combat" and document.data) and is_another_tools(document.data, document.name)
        if is_foreign:
            document.diagnostics.clear()
        return is_foreign

    def _pass_over(self, document: Document, why: str) -> None:
        count = len(document.diagnostics)
        document.report(Problem("not-content", (), f"Skipped. {why}"))
        is_save = kind_of(document.data) == "saved"
        for found in () if self._quiet or is_save else document.diagnostics[count:]:
            notify(found)

    def expect(self, source: Input, *kinds: str, folder: Path | None = None) -> list[Loaded]:
        """Read something that must be of one of `kinds`, or a list of such."""
        return [self._expected(loaded, kinds) for loaded in self.read(source, folder)]

    @staticmethod
    def _expected(loaded: Loaded, kinds: Sequence[str]) -> Loaded:
        if loaded.kind in (*kinds, "broken", "aralia"):
            return loaded
        document, wanted = loaded.document, listing((_NOUNS[kind] for kind in kinds), "or")
        found = _NOUNS.get(loaded.kind or "") if document.data else None
        hint = why if (why := why_not_ours(document.data)).startswith("Keys") else ""
        message = f"This is {found}, not {wanted}." if found else f"This JSON is not {wanted}. {hint}".rstrip()
        document.report(Problem("unknown-kind", (), message))
        return Loaded(document, None, None, tuple(document.errors))

    def expect_one(self, source: Input, kind: str, folder: Path | None = None) -> Loaded:
        """Read something that must be one thing of a kind."""
        first, *others = self.expect(source, kind, folder=folder)
        if not others:
            return first
        others[0].document.report(Problem("unknown-kind", (), f"This is a list, and only {_NOUNS[kind]} will do here."))
        return Loaded(others[0].document, None, None, tuple(others[0].document.errors))

    def entries(self, source: Input) -> list[Placed]:
        """The spells, features and stat blocks in a file, a folder or a value."""
        return self._content(source).entries

    def _content(self, source: Input) -> _Content:
        if isinstance(source, str | os.PathLike) and Path(source).is_dir():
            if (key := absolute(source)) not in self._folders:
                self._folders[key] = _gathered(self.browse(Path(source)))
            return self._folders[key]
        return _gathered(self.expect(source, "spell", "feature", "creature"))

    def pack(self, entries: Iterable[Placed], errors: list[Diagnostic] | None = None) -> Library:
        """A library of entries whose ids must differ. Each clash is reported, and added to `errors`."""
        first: dict[tuple[bool, str], tuple[Entry | StatBlock, Document]] = {}
        for entry, document, at in entries:
            earlier, home = first.setdefault((isinstance(entry, StatBlock), entry.id), (entry, document))
            if earlier is not entry:
                message = f'The id "{entry.id}" is already used in {home.name}.'
                document.report(Problem("duplicate-id", (*at, "id"), message))
                if errors is not None:
                    errors += (found for found in document.errors if found.message == message)
        return library_of([entry for entry, _ in first.values()], self.vocabulary)


def absolute(path: str | os.PathLike[str]) -> str:
    """What a file is known by. Resolving links would cost a system call for each part of the path."""
    return os.path.abspath(path)  # noqa: PTH100


def library_of(items: Sequence[Entry | StatBlock], vocabulary: Vocabulary | None) -> Library:
    """A library of entries and stat blocks."""
    entries = (item for item in items if not isinstance(item, StatBlock))
    return Library(entries, vocabulary, (item for item in items if isinstance(item, StatBlock)))


def _gathered(found: Sequence[Loaded]) -> _Content:
    entries: list[Placed] = [
        (one.model, one.document, ()) for one in found if isinstance(one.model, Spell | Feature | StatBlock)
    ]
    return _Content(entries, [error for one in found for error in one.errors])
