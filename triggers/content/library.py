"""A set of loaded spells and features."""

from collections.abc import Iterable, Iterator, Mapping

from triggers.content import bundled
from triggers.content.creatures import StatBlock
from triggers.content.spell import Entry
from triggers.content.vocabulary import Vocabulary


class Library(Mapping[str, Entry]):
    """Spells and features by id. It never changes, so any number of fights can share one."""

    _has_all_bundled = False
    """Whether the bundled library lies behind its own entries, to be read as it is used."""
    _last_widened: "tuple[list[str], Library] | None" = None

    def __init__(
        self, entries: Iterable[Entry] = (), vocabulary: Vocabulary | None = None, creatures: Iterable[StatBlock] = ()
    ) -> None:
        self.creatures: Mapping[str, StatBlock] = {block.id: block for block in creatures}
        """Its own stat blocks, by id. The bundled ones are always at hand besides."""
        self._entries = {entry.id: entry for entry in entries}
        self._picks: dict[object, list[StatBlock]] = {}
        """What each summons or change of form may pick from, which is slow to work out among hundreds."""
        self.vocabulary = vocabulary or Vocabulary()
        self.universal = tuple(name for name, entry in self._entries.items() if getattr(entry, "universal", False))
        """The ids of the features that every creature has."""

    @classmethod
    def _of_all_bundled(cls, vocabulary: Vocabulary | None) -> "Library":
        library = cls(map(bundled.entry, bundled.universal()), vocabulary)
        library._has_all_bundled = True
        return library

    def _asked_for(self) -> Iterable[Entry]:
        """The entries that were named, or that every creature has."""
        return self._entries.values()

    def _is_unasked(self, entry_id: str) -> bool:
        """Whether it is a bundled entry that only came along."""
        return self._has_all_bundled and entry_id not in self._entries and entry_id in bundled.paths()

    def _extended(self, other: "Library") -> "Library":
        """With those of another's entries whose ids it lacks."""
        more = Library(
            (entry for entry in other._asked_for() if entry.id not in self), other.vocabulary, other.creatures.values()
        )
        both = more | self
        both._has_all_bundled |= other._has_all_bundled
        return both

    def _find(self, entry_id: str) -> Entry | None:
        """Its own entry of an id, or else the bundled one."""
        return self._entries.get(entry_id) or (bundled.entry(entry_id) if entry_id in bundled.paths() else None)

    def _stat_block(self, block_id: str) -> StatBlock | None:
        return self.creatures.get(block_id) or (
            bundled.creature(block_id) if block_id in bundled.creature_paths() else None
        )

    def __getitem__(self, entry_id: str) -> Entry:
        return bundled.entry(entry_id) if self._is_unasked(entry_id) else self._entries[entry_id]

    def __contains__(self, entry_id: object) -> bool:
        return entry_id in self._entries or (self._has_all_bundled and entry_id in bundled.paths())

    def __iter__(self) -> Iterator[str]:
        return iter({**bundled.paths(), **self._entries} if self._has_all_bundled else self._entries)

    def __len__(self) -> int:
        return sum(1 for _ in self) if self._has_all_bundled else len(self._entries)

    def __or__(self, other: "Library") -> "Library":
        """Both libraries. Where they share an id, the right one shadows the left, unless it is a newer bundled one."""
        kept = (e for e in self._asked_for() if not (other._is_unasked(e.id) and bundled.is_original(e.id)))
        both = Library(
            [*kept, *other._asked_for()],
            self.vocabulary._merged(other.vocabulary),
            (*self.creatures.values(), *other.creatures.values()),
        )
        both._has_all_bundled = self._has_all_bundled or other._has_all_bundled
        return both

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
    if not missing:
        return library
    # Fights that are started from one library often add the same entries to it.
    if (last := library._last_widened) is None or last[0] != missing:
        last = library._last_widened = missing, Library(map(bundled.entry, missing)) | library
    return last[1]
