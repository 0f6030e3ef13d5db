"""Loading content, settings and encounters."""

import os
from pathlib import Path
from typing import NamedTuple

from triggers.content import bundled
from triggers.content.checks import check_entry
from triggers.content.creature_checks import check_alone, check_under, check_whole
from triggers.content.creatures import StatBlock, Stats
from triggers.content.diagnostics import ContentError, Diagnostic, Pointer, Problem
from triggers.content.document import Document
from triggers.content.encounter import Encounter
from triggers.content.encounter_checks import check_encounter, check_rules
from triggers.content.errors import closest
from triggers.content.library import Library, as_library
from triggers.content.reader import Input, Loaded, Placed, Reader, absolute, library_of
from triggers.content.settings import PRESETS, Settings
from triggers.content.spell import Entry
from triggers.content.versions import S, check_starts, completed
from triggers.content.vocabulary import Vocabulary


class Setup(NamedTuple):
    """An encounter, with the settings and content that it names."""

    encounter: Encounter
    settings: Settings
    library: Library


class Loader(Reader):
    """A reader that also follows what encounters name."""

    def __init__(self, vocabulary: Vocabulary | None = None, *, quiet: bool = False) -> None:
        super().__init__(vocabulary, quiet=quiet)
        self.used: set[str] = set()
        """The settings files that encounters have named."""
        self._libraries: dict[tuple[object, ...], tuple[Library, Library, list[Diagnostic]]] = {}

    def setup(self, loaded: Loaded, content: Library) -> tuple[Setup | None, list[Diagnostic]]:
        """Follow an encounter's references, and check it against them. Its content shadows `content`.

        With it come the errors of the encounter, and of all that it names.
        """
        document, _, encounter, _ = loaded
        if not isinstance(encounter, Encounter):
            return None, list(loaded.errors)
        library, is_complete, errors = self._library(encounter, document, content)
        rules = self._rules(encounter, document, errors)
        settings, creatures = rules or Settings.model_construct(), []
        for index, creature in enumerate(encounter.creatures):
            check_alone(creature, document, ("creatures", index))
            creatures.append(whole := self.complete(creature, document, ("creatures", index), library, is_complete))
            if rules and is_complete:
                stated = (
                    creature.model_copy(update={"spells": whole.spells, "innate": whole.innate})
                    if creature.base
                    else creature
                )
                document.report_all(
                    problem.under("creatures", index) for problem in check_under(stated, rules, library)
                )
        for index, item in enumerate(encounter.content):
            if not isinstance(item, str):
                self.follow((item, document, ("content", index)), library, is_complete)
        setup = Setup(encounter.model_copy(update={"creatures": creatures}), settings, library)
        document.report_all(check_encounter(setup.encounter, settings))
        if rules and is_complete:
            document.report_all(check_rules(rules, library))
        return setup, sorted(document.errors, key=lambda found: (found.line, found.column)) + errors

    def follow(self, placed: Placed, library: Library, is_complete: bool = True) -> None:
        """Check an entry or a stat block against what it names."""
        item, document, at = placed
        if isinstance(item, StatBlock):
            self.complete(item, document, at, library, is_complete)
        elif is_complete:
            document.report_all(problem.under(*at) for problem in check_starts(item, library))

    @staticmethod
    def complete(creature: S, document: Document, at: Pointer, library: Library, is_complete: bool = True) -> S:
        """A creature or a stat block with all that it names filled in, as far as its content could be read."""
        whole, problems = completed(creature, library)
        if is_complete and not whole.base:
            problems += check_whole(whole, library)
        elif not is_complete:
            problems = [] if whole.base else list(check_whole(whole, None))
        for problem in problems:
            key = next((name for name, field in Stats.model_fields.items() if field.alias == problem.pointer[0]), "")
            if creature.base and not creature.says(key):
                problem = problem._replace(
                    pointer=("from",), message=f"In that stat block: {problem.message}", on_key=False
                )
            document.report(problem.under(*at))
        return whole

    def _library(
        self, encounter: Encounter, document: Document, content: Library
    ) -> tuple[Library, bool, list[Diagnostic]]:
        """An encounter's content, whether all of that could be read, and the errors of the files that it is in."""
        inline: list[Placed] = []
        paths: list[Path | None] = []
        for index, item in enumerate(encounter.content):
            if isinstance(item, str):
                paths.append(self._beside(document, item, ("content", index)))
            else:
                document.accept(item.accept or (), ("content", index))
                if isinstance(item, StatBlock):
                    check_alone(item, document, ("content", index))
                else:
                    document.report_all(problem.under("content", index) for problem in check_entry(item))
                inline.append((item, document, ("content", index)))
        parts = [self._content(path) for path in paths if path]
        is_complete = all(path and (path.is_dir() or self._content(path).entries) for path in paths)
        # Many scenarios name the same folders, and share one library.
        key = id(content), *(absolute(path) for path in paths if path)
        if key not in self._libraries:
            errors = [found for part in parts for found in part.errors]
            named = self.pack((entry for part in parts for entry in part.entries), errors)
            self._libraries[key] = named, content | named, errors
        named, library, errors = self._libraries[key]
        if inline:
            clashing = {entry.id for entry, _, _ in inline if entry.id in named or entry.id in named.creatures}
            earlier = [one for part in parts for one in part.entries if one[0].id in clashing] if clashing else []
            library |= self.pack([*earlier, *inline])
        return library, is_complete, list(errors)

    def _rules(self, encounter: Encounter, document: Document, errors: list[Diagnostic]) -> Settings | None:
        rules = encounter.rules
        if not isinstance(rules, str):
            return rules
        source = PRESETS.get(rules.strip().lower()) or self._beside(document, rules, ("rules",))
        if source is None:
            return None
        self.used |= {absolute(source)} if isinstance(source, Path) else set()
        loaded = self.expect_one(source, "combat")
        errors += loaded.errors
        return loaded.model if isinstance(loaded.model, Settings) else None

    def open(self, loaded: Loaded, content: Library) -> Setup:
        """As `setup`, but errors raise `ContentError`."""
        setup, errors = self.setup(loaded, content)
        if errors or setup is None:
            raise ContentError(list(dict.fromkeys(errors)))
        return setup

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
    """Load spells, features and stat blocks from bundled ids, files, folders or dicts. With none, load the bundled.

    A later source shadows an earlier one's ids. A file or folder wins over a bundled id of the same name, unless the
    first release had that id. Raises `ContentError` with every error found.
    """
    if not sources:
        return Library._of_all_bundled(vocabulary)
    loader = Loader(vocabulary)
    entries: list[Entry | StatBlock] = []
    for source in sources:
        if isinstance(source, str) and bundled.is_meant(source):
            entries.append(bundled.entry(source))
        elif isinstance(source, str) and source.replace("-", "").isalnum() and not Path(source).exists():
            message = f'There is no bundled spell or feature "{source}", and no such file.'
            near = closest(source, bundled.paths())
            raise ContentError([Diagnostic(source, 1, 1, "unknown-reference", message, near)])
        else:
            pack = loader.pack(loader.entries(source))
            entries += (*pack.values(), *pack.creatures.values())
    loader.raise_errors()
    return library_of(entries, vocabulary)


def load_settings(source: Input = "") -> Settings:
    """Load settings from a file, a dict or a preset's name. With nothing, they are the defaults."""
    loader = Loader()
    named = PRESETS.get(source, source or {}) if isinstance(source, str) else source
    model = loader.expect_one(named, "combat").model
    loader.raise_errors()
    assert isinstance(model, Settings)
    return model


def load_setup(source: Input, content: Library | None = None, folder: Path | None = Path()) -> Setup:
    """Load an encounter and all that it names. Paths in a dict are relative to `folder`; `None` forbids them."""
    content = Library() if content is None else as_library(content)
    loader = Loader(content.vocabulary)
    return loader.open(loader.expect_one(source, "encounter", folder), content)
