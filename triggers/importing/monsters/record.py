"""A monster as any source states it, and the reading of a source's loosely typed values."""

import html
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

from triggers.importing.common import Json, Note
from triggers.importing.files import NotConvertible

Kind = Literal["trait", "action", "bonus_action", "reaction", "legendary", "other"]

DEFENSES = {
    "resistances": "damage_resistances",
    "immunities": "damage_immunities",
    "vulnerabilities": "damage_vulnerabilities",
    "conditionImmunities": "condition_immunities",
}
"""What both sources call each list of a stat block."""
_BREAK = re.compile(r"<br ?/?>|</(?:p|li)>|\r\n?", re.IGNORECASE)
_TAG = re.compile(r"</?(?:p|li|ul|b|i|em|strong)>", re.IGNORECASE)


@dataclass
class Paragraph:
    """A trait or an action. `aside` is what limits it, in the words that a book puts in brackets after its name."""

    kind: Kind
    name: str
    text: str
    aside: str = ""

    def __post_init__(self) -> None:
        self.text = html.unescape(_TAG.sub("", _BREAK.sub("\n", self.text)))


@dataclass
class Record:
    """The figures at the head of a stat block, as the source has them, and its paragraphs."""

    name: str
    key: str
    credit: str
    edition: str | None
    figures: Json
    """`hp`, `ac`, `size`, `type`, `challenge`, `proficiency` and `initiativeBonus`."""
    scores: Json
    saves: Json
    skills: Json
    speeds: Json
    senses: Json
    defenses: dict[str, str]
    """Each of a stat block's lists, as text in which a semicolon parts the entries."""
    paragraphs: list[Paragraph] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    """Where the source contradicts itself."""


class Found(NamedTuple):
    """A monster in a file, not yet read. `read` may raise `NotConvertible`."""

    source: Path
    place: str
    read: Callable[[], Record]


def members(data: Any) -> list[Any]:
    """The items of a list or of a page of results, or else the one thing that a file holds."""
    if isinstance(data, dict) and isinstance(data.get("results"), list):
        data = data["results"]
    return data if isinstance(data, list) else [data]


def place(index: int, item: Any) -> str:
    """Where an item stands in its file, for an error."""
    name = text(item.get("name")) if isinstance(item, dict) else ""
    return f"Entry {index + 1}" + (f" ({name[:60]})" if name else "")


def text(value: Any) -> str:
    """A value as text. An object goes by its name, and a list is parted by semicolons."""
    if isinstance(value, dict):
        return text(value.get("name") or value.get("key") or value.get("index"))
    if isinstance(value, list):
        return "; ".join(map(text, value))
    return "" if value is None else str(value).strip()


def number(value: Any, key: str) -> int | None:
    """The whole number that a value is or starts with, as in "30 ft.", or `None` if it is blank."""
    if not text(value):
        return None
    if found := re.match(r"[+-]?\d{1,9}(?=\.0*$|\.0* |[^\d.,]|, |$)", text(value).replace("\u2212", "-")):
        return int(found[0])
    raise NotConvertible(f'"{key}" should be a whole number, not "{text(value)[:40]}".')


def table(data: Json, key: str) -> Json:
    """The object at a key, which may be missing or blank."""
    value = data.get(key) or {}
    if not isinstance(value, dict):
        raise NotConvertible(f'"{key}" should be an object.')
    return value


def rows(data: Json, key: str) -> list[Json]:
    """The list of objects at a key, which may be missing or blank."""
    value = data.get(key) or []
    if not isinstance(value, list) or not all(isinstance(row, dict) for row in value):
        raise NotConvertible(f'"{key}" should be a list of objects.')
    return value
