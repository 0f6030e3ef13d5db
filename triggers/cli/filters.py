"""Which spells, features and stat blocks `triggers list` shows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from triggers.cli.output import fail
from triggers.content.catalog import Listed
from triggers.content.errors import did_you_mean, printable
from triggers.content.spell import Spell
from triggers.content.triggers.base import TRIGGERS
from triggers.wording import folded, listing

_EDITIONS = "2014", "2024"
_CLASSES = (
    "barbarian", "bard", "cleric", "druid", "fighter", "monk", "paladin", "ranger", "rogue", "sorcerer", "warlock",
    "wizard",
)  # fmt: skip


@dataclass(frozen=True)
class Filters:
    """What a file must match. Each that is `None` lets everything through."""

    level: int | None
    edition: str | None
    class_name: str | None
    trigger: str | None
    text: str | None

    def checked(self, listed: Sequence[Listed]) -> Self:
        """With each word as files spell it. Exits, as for a wrong call, on one that is neither standard nor in use."""
        editions = (name for one in listed if (name := one.file.edition) and not any(map(name.count, _EDITIONS)))
        classes = (name for one in listed for name in one.classes)
        return replace(
            self,
            edition=_known("edition", self.edition, (*_EDITIONS, *editions)),
            class_name=_known("class", self.class_name, (*_CLASSES, *classes)),
            trigger=_known("trigger", self.trigger, (model.word() for model in TRIGGERS)),
        )

    def match(self, one: Listed) -> bool:
        """Whether a file passes them all. One that names no edition is of every edition."""
        file = one.file
        if self.edition is not None and self.edition not in _plain(file.edition or self.edition):
            return False
        words = folded(" ".join([file.id, file.name or "", file.description or "", *getattr(file, "tags", ())]))
        if not all(word in words for word in folded(self.text or "").split()):
            return False
        return (
            (self.level is None or (isinstance(file, Spell) and file.level == self.level))
            and (self.class_name is None or self.class_name in map(_plain, one.classes))
            and (self.trigger is None or any(effect.trigger.type == self.trigger for effect in one.effects))
        )


def _plain(word: str) -> str:
    return folded(word.strip()).replace("-", "_")


def _known(what: str, word: str | None, words: Iterable[str]) -> str | None:
    known = sorted(set(words))
    if word is not None and _plain(word) not in map(_plain, known):
        longer = [name for name in known if set(_plain(word).split("_")) < set(name.split("_"))]
        hint = did_you_mean(word, longer) or did_you_mean(word, known) or f" Try {listing(known, 'or')}."
        fail(printable(f'There is no {what} "{word}".{hint}'))
    return word and _plain(word)
