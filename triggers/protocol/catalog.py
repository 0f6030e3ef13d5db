"""The content that a server has, as a client is shown it."""

from dataclasses import replace
from typing import Any

from triggers.content import catalog
from triggers.content.creatures import StatBlock
from triggers.content.diagnostics import ContentError
from triggers.content.errors import did_you_mean
from triggers.content.library import Library
from triggers.content.loader import load
from triggers.content.portrait import describe
from triggers.content.shape import shown
from triggers.protocol import replies
from triggers.protocol.errors import RpcError


def listed(own: Library, kind: str | None) -> list[replies.Listed]:
    """All that is bundled or in `own`, or all of one kind, by id."""
    return [*map(_listed, catalog.everything(own, kind))]


def described(name: str, own: Library, kind: str | None) -> replies.Description:
    """What an id stands for. A spell or feature comes before a stat block of the same id."""
    one = next(catalog.called(name, own, kind), None)
    if one is None:
        what = kind or "spell, feature or stat block"
        raise RpcError("unknown_content", f"There is no {what} {shown(name)}.{did_you_mean(name, catalog.ids(own))}")
    return replies.Description(**dict(_listed(one)), text=describe(one.file, own), document=one.file.to_json())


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


def _listed(one: catalog.Listed) -> replies.Listed:
    file = one.file
    return replies.Listed(
        id=file.id,
        name=file.name or file.id,
        kind=file.kind,
        bundled=one.is_bundled,
        edition=file.edition,
        whole=one.is_whole,
        level=file.level if file.kind == "spell" else None,
        challenge=file.challenge if isinstance(file, StatBlock) else None,
        classes=one.classes,
        triggers=one.listens_to,
    )
