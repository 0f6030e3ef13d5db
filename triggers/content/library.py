"""A set of loaded spells and features."""

from collections.abc import Iterable, Iterator, Mapping

from triggers.content import bundled
from triggers.content.spell import Entry
from triggers.content.vocabulary import Vocabulary


class Library(Mapping[str, Entry]):
    """Spells and features by id. It never changes, so any number of fights can share one."""

    def __init__(self, entries: Iterable[Entry] = (), vocabulary: Vocabulary | None = None) -> None:
        self._entries = {entry.id: entry for entry in entries}
        self.vocabulary = vocabulary or Vocabulary()
        self.universal = tuple(name for name, entry in self.items() if getattr(entry, "universal", False))
        """The ids of the features that every creature has."""

    def __getitem__(self, entry_id: str) -> Entry:
        return self._entries[entry_id]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __or__(self, other: "Library") -> "Library":
        """Both libraries. Where they share an id, the right one shadows the left."""
        return Library([*self.values(), *other.values()], self.vocabulary._merged(other.vocabulary))

    def __repr__(self) -> str:
        return f"<Library {', '.join(self) or 'of nothing'}>"


def as_library(content: object) -> Library:
    """The argument, if it is a library. A path or a list of ids is a likely slip, so it gets a clear error."""
    if not isinstance(content, Library):
        raise TypeError(f"Expected the Library that `load(...)` returns, not {content!r:.60}.")
    return content


def with_bundled(library: Library, ids: Iterable[str]) -> Library:
    """The library, with the bundled entries for those of `ids` that it lacks."""
    missing = [name for name in dict.fromkeys(ids) if name not in library and name in bundled.paths()]
    return Library(map(bundled.entry, missing)) | library if missing else library
