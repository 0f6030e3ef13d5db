"""Reading foreign JSON so that nothing is lost: a value is taken when it is understood, and the rest is left."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

from triggers.importing.common import Json

T = TypeVar("T")


class Fields:
    """An object of the source file. A value of an unexpected type, or an unknown word, is never taken."""

    def __init__(self, data: Json, path: str = "") -> None:
        self.data = data
        self.path = path
        self._taken: set[str] = set()
        self._opened: dict[str, list[Fields]] = {}

    def __bool__(self) -> bool:
        return bool(self.data)

    def __contains__(self, key: str) -> bool:
        return key in self.data

    def place(self, key: str) -> str:
        """The path of a key, as in `effects[0].damage`."""
        return f"{self.path}.{key}" if self.path else key

    def take(self, *keys: str) -> None:
        """Count keys as dealt with, whatever they hold."""
        self._taken.update(keys)

    def peek(self, key: str) -> str:
        """A text in lower case, or nothing. It is not taken."""
        value = self.data.get(key)
        return value.strip().lower() if isinstance(value, str) else ""

    def text(self, key: str) -> str:
        """Take a text."""
        value = self.data.get(key)
        if not isinstance(value, str):
            return ""
        self.take(key)
        return " ".join(value.split())

    def number(self, key: str) -> int | None:
        """Take a whole number, in quotes or not."""
        digits = str(self.data.get(key)).strip().removesuffix(".0")
        if not (digits.isascii() and digits.removeprefix("-").isdigit() and len(digits) < 10):
            return None
        self.take(key)
        return int(digits)

    def switch(self, key: str) -> bool:
        """Take a true or a false."""
        if isinstance(self.data.get(key), bool):
            self.take(key)
        return self.data.get(key) is True

    def word(self, key: str, *known: str) -> str | None:
        """Take a word, if it is one of those known."""
        return self.lookup(key, {word: word for word in known})

    def lookup(self, key: str, table: Mapping[str, T]) -> T | None:
        """Take a word that is in a table, and give what it stands for."""
        if self.peek(key) in table:
            self.take(key)
        return table.get(self.peek(key))

    def words(self, key: str, *known: str) -> list[str]:
        """Take a list of words, if all of them are known."""
        value = self.data.get(key)
        found = [str(word).lower() for word in value] if isinstance(value, list) else []
        if not found or not set(found) <= set(known):
            return []
        self.take(key)
        return found

    def child(self, key: str) -> "Fields":
        """An object inside this one, which is empty if there is none."""
        if not isinstance(value := self.data.get(key), dict):
            return Fields({}, self.place(key))
        return self._opened.setdefault(key, [Fields(value, self.place(key))])[0]

    def children(self, key: str) -> list["Fields"]:
        """The objects of a list."""
        value = self.data.get(key)
        if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
            return []
        return self._opened.setdefault(key, [Fields(item, f"{self.place(key)}[{i}]") for i, item in enumerate(value)])

    def put_back(self) -> None:
        """Undo every taking, here and below."""
        self._taken.clear()
        self._opened.clear()

    def left(self) -> Iterator[tuple[str, Any]]:
        """The path and value of all that was not taken."""
        for key, value in self.data.items():
            if key in self._taken:
                continue
            if key not in self._opened:
                yield self.place(key), value
            for inner in self._opened.get(key, ()):
                found = list(inner.left())
                untouched = found == [(inner.place(name), held) for name, held in inner.data.items()]
                yield from [(inner.path, inner.data)] if found and untouched else found
