"""A file's text, and the content that it holds."""

from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from typing import Any

from triggers import ContentError, Diagnostic, Feature, Library, Spell, StatBlock, authoring, load
from triggers.workbench.errors import Fault, Json

ENTRY_KINDS = "spell", "feature", "creature"
BUNDLED = "bundled:"
"""What the name of a bundled file starts with. The pack's go by their paths."""

Entry = Spell | Feature | StatBlock


class Source:
    """One version of a file. Made by `source`, so that a text is read once."""

    def __init__(self, path: str, text: str) -> None:
        self.path, self.text = path, text
        self.data: Any = None
        self.is_json = True
        try:
            self.data, self.spelling = authoring.parse(text)
        except ContentError as error:
            self.is_json, self.spelling = False, list(error.diagnostics)

    @cached_property
    def members(self) -> dict[str, Json]:
        """Its object, or each of a list of them, by JSON Pointer."""
        items = {f"/{i}": item for i, item in enumerate(self.data)} if isinstance(self.data, list) else {"": self.data}
        return {pointer: item for pointer, item in items.items() if isinstance(item, dict)}

    def kind_of(self, member: Json) -> str | None:
        """What kind of content one of its members is."""
        return authoring.kind_of(member, self.path)

    @cached_property
    def kind(self) -> str | None:
        """That of its first member."""
        return next(map(self.kind_of, self.members.values()), None)

    @cached_property
    def _loaded(self) -> tuple[list[Entry], list[Diagnostic]]:
        try:
            parts = [load(member) for member in self.members.values() if self.kind_of(member) in ENTRY_KINDS]
        except ContentError as error:
            return [], list(error.diagnostics)
        return [entry for part in parts for entry in (*part.values(), *part.creatures.values())], []

    @property
    def entries(self) -> list[Entry]:
        """Its spells, features and stat blocks, or none if it has an error."""
        return self._loaded[0]

    @property
    def error(self) -> str | None:
        """The first reason why its entries cannot be loaded."""
        return next((found.text for found in (*self.spelling, *self._loaded[1]) if found.severity == "error"), None)

    def require_sound(self) -> None:
        """Raise `Fault` if it has an error."""
        if self.error:
            raise Fault(f"{self.path} has an error: {self.error}")


source = lru_cache(maxsize=4096)(Source)


@cache
def bundled() -> dict[str, Source]:
    """The bundled files, by name."""
    texts = {
        f"{BUNDLED}{path.parent.name}/{path.name}": authoring.read_text(path) for path in authoring.bundled_files()
    }
    return {name: Source(name, text) for name, text in texts.items()}


def library_of(sources: Iterable[Source]) -> Library:
    """All that can be loaded of some files."""
    entries = [entry for one in sources for entry in one.entries]
    blocks = [entry for entry in entries if isinstance(entry, StatBlock)]
    return Library((entry for entry in entries if not isinstance(entry, StatBlock)), creatures=blocks)
