"""What there is to play with: the bundled files and a user's own, with the facts that they are listed by."""

from collections.abc import Iterator
from typing import NamedTuple

from triggers.content import bundled
from triggers.content.creatures import StatBlock
from triggers.content.effect import Effect
from triggers.content.library import Library
from triggers.content.spell import Entry
from triggers.content.versions import completed


class Listed(NamedTuple):
    """A spell, a feature or a stat block."""

    file: Entry | StatBlock
    is_bundled: bool

    @property
    def is_whole(self) -> bool:
        """Whether it omits nothing of its rule."""
        return not self.file.omitted if isinstance(self.file, StatBlock) else self.file.is_whole

    @property
    def classes(self) -> list[str]:
        """The classes that have it."""
        return list(getattr(self.file, "classes", None) or ())

    @property
    def effects(self) -> list[Effect]:
        """Its effects, after the moments at which it is offered as a reaction."""
        return [] if isinstance(self.file, StatBlock) else [*getattr(self.file, "offers", ()), *self.file.effects]

    @property
    def listens_to(self) -> list[str]:
        """Its triggers, but for those of the cast itself."""
        return list(dict.fromkeys(effect.trigger.type for effect in self.effects if not effect.on_cast))


def ids(own: Library) -> list[str]:
    """Every id, sorted."""
    return sorted({*own, *own.creatures, *bundled.paths(), *bundled.creature_paths()})


def called(name: str, own: Library, kind: str | None = None) -> Iterator[Listed]:
    """What an id stands for: a spell or feature first, and then a stat block. The user's shadow the bundled."""
    entry = own._find(name)
    if entry and kind in (None, entry.kind):
        yield Listed(entry, name not in own)
    if kind in (None, "creature") and (block := own._stat_block(name)):
        yield Listed(completed(block, own)[0], name not in own.creatures)


def everything(own: Library, kind: str | None = None) -> list[Listed]:
    """All that there is, or all of one kind, by id."""
    return [one for name in ids(own) for one in called(name, own, kind)]
