"""Loading: parse, normalise, fit the strict model, then check. `validate` takes the same road."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from triggers.content import bundled
from triggers.content.checks import check_entry
from triggers.content.diagnostics import ContentError, Diagnostic, Pointer, Problem
from triggers.content.document import Document
from triggers.content.encounter import Encounter
from triggers.content.encounter_checks import check_encounter, check_rules
from triggers.content.errors import closest
from triggers.content.kinds import MODELS, json_files, kind_of
from triggers.content.library import Library, as_library
from triggers.content.settings import PRESETS, Settings
from triggers.content.shape import conform
from triggers.content.spell import Entry, Feature, File, Spell
from triggers.content.vocabulary import Vocabulary
from triggers.wording import listing

Input = str | os.PathLike[str] | Mapping[str, Any]
"""A path, or the JSON itself."""

_NOUNS = {
    "saved": "a saved game",
    "spell": "a spell",
    "feature": "a feature",
    "encounter": "an encounter",
    "combat": "a settings file",
}


class Setup(NamedTuple):
    """An encounter, with the settings and content that it names."""

    encounter: Encounter
    settings: Settings
    library: Library


class Loaded(NamedTuple):
    """A document and what it turned out to be. Without a model, it had errors of shape, or is not ours."""

    document: Document
    kind: str | None = None
    model: File | None = None


class Loader:
    """Reads any number of files, each once, and gathers all that is wrong with them."""

    def __init__(self, vocabulary: Vocabulary | None = None) -> None:
        self.vocabulary = vocabulary
        self._files: dict[str, Loaded] = {}
        self._documents: list[Document] = []

    @property
    def diagnostics(self) -> list[Diagnostic]:
        """Everything found so far, file by file and in the order of the text."""
        ordered = (sorted(d.diagnostics, key=lambda found: (found.line, found.column)) for d in self._documents)
        return list(dict.fromkeys(found for diagnostics in ordered for found in diagnostics))

    def raise_errors(self) -> None:
        """Raise `ContentError` if anything read so far has an error."""
        if errors := [found for found in self.diagnostics if found.severity == "error"]:
            raise ContentError(errors)

    def read(self, source: Input, folder: Path | None = None) -> Loaded:
        """Read a file or a value, whatever its kind. Paths in a value are relative to `folder`."""
        if isinstance(source, Mapping):
            return self._read(dict(source), "<inline>", folder)
        if not isinstance(source, str | os.PathLike):
            raise TypeError(f"Expected a path or a dict, not {source!r:.60}. Give several as separate arguments.")
        key = os.path.abspath(source)  # noqa: PTH100 (resolving links would cost a system call a part)
        if key not in self._files:
            self._files[key] = self._read(Path(source), os.fspath(source), folder)
        return self._files[key]

    def _read(self, source: Any, name: str, folder: Path | None) -> Loaded:
        try:
            document = Document.read(source) if isinstance(source, Path) else Document.of(source, name, folder)
        except ContentError as error:
            document = Document(name)
            document.diagnostics += error.diagnostics
            self._documents.append(document)
            return Loaded(document, "broken")
        self._documents.append(document)
        kind = kind_of(document.data, name)
        if kind == "aralia":
            message = "This is an Aralia spell file. Convert it with `triggers import aralia PATH --out DIR`."
            document.report(Problem("aralia-format", (), message))
        if kind not in MODELS:
            return Loaded(document, kind)
        model, problems = conform(MODELS[kind], document.data, self.vocabulary)
        # What a newer file holds beyond our format is no fault of its author's.
        document.report(*([p for p in problems if p.code == "newer-format"] or problems))
        if isinstance(model, Spell | Feature):
            document.report(*check_entry(model))
        return Loaded(document, kind, model)

    def expect(self, source: Input, *kinds: str, folder: Path | None = None) -> Loaded:
        """Read something that must be of one of `kinds`."""
        loaded = self.read(source, folder)
        if loaded.kind in (*kinds, "broken", "aralia"):
            return loaded
        wanted = listing((_NOUNS[kind] for kind in kinds), "or")
        found = _NOUNS.get(loaded.kind or "") if loaded.document.data else None
        message = f"This is {found}, not {wanted}." if found else f"This JSON is not {wanted}."
        loaded.document.report(Problem("unknown-kind", (), message))
        return Loaded(loaded.document)

    def entries(self, source: Input) -> list[tuple[Entry, Document, Pointer]]:
        """The spells and features in a file, a folder or a value."""
        if isinstance(source, str | os.PathLike) and Path(source).is_dir():
            found = [self.read(path) for path in json_files(Path(source))]
        else:
            found = [self.expect(source, "spell", "feature")]
        return [(one.model, one.document, ()) for one in found if isinstance(one.model, Spell | Feature)]

    def pack(self, entries: Iterable[tuple[Entry, Document, Pointer]]) -> Library:
        """A library of entries whose ids must differ."""
        first: dict[str, tuple[Entry, Document]] = {}
        for entry, document, at in entries:
            earlier, home = first.setdefault(entry.id, (entry, document))
            if earlier is not entry:
                message = f'The id "{entry.id}" is already used in {home.name}.'
                document.report(Problem("duplicate-id", (*at, "id"), message))
        return Library((entry for entry, _ in first.values()), self.vocabulary)

    def setup(self, encounter: Encounter, document: Document, content: Library) -> Setup:
        """Follow an encounter's references, and check it against them. Its content shadows `content`."""
        entries: list[tuple[Entry, Document, Pointer]] = []
        complete = True
        for index, item in enumerate(encounter.content):
            if not isinstance(item, str):
                document.report(*(problem.under("content", index) for problem in check_entry(item)))
                entries.append((item, document, ("content", index)))
            elif (path := self._beside(document, item, ("content", index))) and (found := self.entries(path)):
                entries += found
            else:
                complete = complete and bool(path and path.is_dir())
        library = content | self.pack(entries)
        document.report(*check_encounter(encounter, library if complete else None))
        rules = encounter.rules
        if isinstance(rules, str):
            preset = PRESETS.get(rules.strip().lower())
            source = preset or self._beside(document, rules, ("rules",))
            model = self.expect(source, "combat").model if source else None
            rules = model if isinstance(model, Settings) else None
        if rules and complete:
            document.report(*check_rules(rules, library))
        return Setup(encounter, rules or Settings.model_construct(), library)

    @staticmethod
    def _beside(document: Document, name: str, at: Pointer) -> Path | None:
        if document.folder is None:
            document.report(Problem("unknown-reference", at, "A path cannot be used here. Give the JSON inline."))
            return None
        path = document.folder / name.replace("\\", "/")
        if os.path.isfile(path) or os.path.isdir(path):  # noqa: PTH112, PTH113 (these never raise)
            return path
        near = closest(name, [*(other.name for other in document.folder.glob("*.json")), *PRESETS])
        document.report(Problem("unknown-reference", at, f'There is no file "{name}" beside this one.', near))
        return None


def load(*sources: Input, vocabulary: Vocabulary | None = None) -> Library:
    """Load spells and features from bundled ids, files, folders or dicts. With none, load all the bundled ones.

    A later source shadows an earlier one's ids. A file or folder wins over a bundled id of the same name, unless the
    first release had that id. Raises `ContentError` with every error found.
    """
    if not sources:
        return Library._of_all_bundled(vocabulary)
    loader = Loader(vocabulary)
    entries: list[Entry] = []
    for source in sources:
        if isinstance(source, str) and bundled.is_meant(source):
            entries.append(bundled.entry(source))
        elif isinstance(source, str) and source.replace("-", "").isalnum() and not Path(source).exists():
            message = f'There is no bundled spell or feature "{source}", and no such file.'
            near = closest(source, bundled.paths())
            raise ContentError([Diagnostic(source, 1, 1, "unknown-reference", message, near)])
        else:
            entries += loader.pack(loader.entries(source)).values()
    loader.raise_errors()
    return Library(entries, vocabulary)


def load_settings(source: Input = "") -> Settings:
    """Load settings from a file, a dict or the preset `5e`. With nothing, they are the defaults."""
    loader = Loader()
    named = PRESETS.get(source, source or {}) if isinstance(source, str) else source
    model = loader.expect(named, "combat").model
    loader.raise_errors()
    assert isinstance(model, Settings)
    return model


def load_setup(source: Input, content: Library | None = None, folder: Path | None = Path()) -> Setup:
    """Load an encounter and all that it names. Paths in a dict are relative to `folder`; `None` forbids them."""
    content = Library() if content is None else as_library(content)
    loader = Loader(content.vocabulary)
    document, _, model = loader.expect(source, "encounter", folder=folder)
    setup = loader.setup(model, document, content) if isinstance(model, Encounter) else None
    loader.raise_errors()
    assert setup is not None
    return setup
