"""The content that a server has, as a client is shown it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from triggers.content import bundled
from triggers.content.creatures import StatBlock
from triggers.content.diagnostics import ContentError
from triggers.content.errors import did_you_mean
from triggers.content.library import Library
from triggers.content.loader import load
from triggers.content.portrait import describe
from triggers.content.shape import shown
from triggers.content.spell import Entry
from triggers.content.versions import completed
from triggers.protocol import replies
from triggers.protocol.errors import RpcError


def listed(own: Library, kind: str | None) -> list[replies.Listed]:
    """All that is bundled or in `own`, or all of one kind, by id."""
    return [_listed(file, own) for name in _ids(own) for file in _files(name, own, kind)]


def described(name: str, own: Library, kind: str | None) -> replies.Description:
    """What an id stands for. A spell or feature comes before a stat block of the same id."""
    file = next(_files(name, own, kind), None)
    if file is None:
        what = kind or "spell, feature or stat block"
        raise RpcError("unknown_content", f"There is no {what} {shown(name)}.{did_you_mean(name, _ids(own))}")
    return replies.Description(**dict(_listed(file, own)), text=describe(file, own), document=file.to_json())


def inline(content: list[dict[str, Any]]) -> Library:
    """The library that a message's `content` holds, or `ContentError`."""
    library = Library()
    for index, document in enumerate(content):
        try:
            library |= load(document)
        except ContentError as error:
            placed = [replace(found, pointer=f"/content/{index}{found.pointer}") for found in error.diagnostics]
            raise ContentError(placed) from None
    return library


def _ids(own: Library) -> list[str]:
    return sorted({*own, *own.creatures, *bundled.paths(), *bundled.creature_paths()})


def _files(name: str, own: Library, kind: str | None) -> Iterator[Entry | StatBlock]:
    entry = own.get(name) or (bundled.entry(name) if name in bundled.paths() else None)
    if entry and kind in (None, entry.kind):
        yield entry
    if kind in (None, "creature") and (block := own._stat_block(name)):
        yield completed(block, own)[0]


def _listed(file: Entry | StatBlock, own: Library) -> replies.Listed:
    effects = () if isinstance(file, StatBlock) else (*getattr(file, "offers", ()), *file.effects)
    return replies.Listed(
        id=file.id,
        name=file.name or file.id,
        kind=file.kind,
        bundled=file.id not in (own.creatures if isinstance(file, StatBlock) else own),
        edition=file.edition,
        whole=not file.omitted if isinstance(file, StatBlock) else file.is_whole,
        level=file.level if file.kind == "spell" else None,
        challenge=file.challenge if isinstance(file, StatBlock) else None,
        classes=list(getattr(file, "classes", None) or ()),
        triggers=list(dict.fromkeys(effect.trigger.type for effect in effects if not effect.on_cast)),
    )
