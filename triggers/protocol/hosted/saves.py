"""A session as JSON: the fight as it last was at rest, and the calls made since."""

from collections.abc import Callable, Iterator
from typing import Annotated, Any, Literal

from pydantic import Field

from triggers.combat import saved as fights
from triggers.combat.battlefield import Battlefield
from triggers.combat.combat import Combat
from triggers.content.diagnostics import ContentError, Pointer, Problem
from triggers.content.document import Document
from triggers.content.model import Model
from triggers.content.saves import SavedFile, Serial, read_save
from triggers.engine import Engine, HostError, Refusal, SeededDice
from triggers.protocol import params
from triggers.protocol.errors import RpcError
from triggers.protocol.hosted.calls import CALLS
from triggers.protocol.hosted.mirror import Mirror
from triggers.protocol.hosted.params import CallParams, ReplyParams, Resolves
from triggers.protocol.hosted.session import ABANDON, ANSWER, CallDice, Played, Session

_OTHERS: dict[str, type[CallParams]] = {ANSWER: ReplyParams, ABANDON: CallParams}


class SavedCall(Model):
    method: str
    params: dict[str, Any]


class SavedSession(SavedFile):
    """A saved fight of a client that keeps its own state."""

    kind: Literal["saved_session"]
    fight: dict[str, Any]
    dice: Annotated[str, Field(pattern=r"^[0-9a-f]{16}$")]
    asks_for_dice: bool
    resolves: Resolves
    serial: Serial
    calls: list[SavedCall]
    digest: str
    """Of where those calls led."""

    def faults(self) -> Iterator[tuple[Pointer, str]]:
        for index, call in enumerate(self.calls):
            if call.method not in CALLS and call.method not in _OTHERS:
                yield ("calls", index, "method"), "There is no such method."


def dump(session: Session, name: str) -> dict[str, Any]:
    """The session, at any moment."""
    return {
        "kind": "saved_session",
        "formatVersion": 1,
        "fight": session.rest.checkpoint.visit(lambda: fights.dump(session.fight, name, None)),
        "dice": f"{session.rest.dice:016x}",
        "asksForDice": session.dice.asks,
        "resolves": sorted(session.engine.host_resolves),
        "serial": session.rest.serial,
        "calls": [
            {"method": method, "params": given.model_dump(mode="json", by_alias=True, exclude_unset=True)}
            for method, given in session.since_rest
        ],
        "digest": session.engine.digest(),
    }


def resume(data: dict[str, Any], explain: bool, hear: Callable[[Session, Played], object]) -> tuple[Session, str]:
    """A save's session and name, or `ContentError`. `hear` is told of each call that is played again."""
    document = Document.of(data, "<saved>")
    saved = read_save(SavedSession, document, None)
    combat = Combat.load(saved.fight)
    session = _at_rest(saved, combat._fight.field, explain)
    try:
        for call in saved.calls:
            takes = _OTHERS.get(call.method) or CALLS[call.method].takes
            hear(session, session.take(call.method, params.read(takes, call.params)))
        cause = "" if session.engine.digest() == saved.digest else "They come to another point."
    except (Refusal, RpcError, HostError) as error:
        cause = str(error)
    if cause:
        document.report(Problem("damaged-save", ("calls",), f"The save's open calls cannot be played again. {cause}"))
        raise ContentError(document.errors)
    return session, combat.name


def _at_rest(saved: SavedSession, field: Battlefield, explain: bool) -> Session:
    mirror, dice = Mirror(field.plain, field.members.values()), CallDice(SeededDice(), saved.asks_for_dice)
    dice.seeded.state, mirror.is_loading = int(saved.dice, 16), True
    engine = Engine.from_json(
        mirror,
        saved.fight["engine"],
        dice=dice,
        host_resolves=saved.resolves,
        place=field.plain.square,
        explain=explain,
        warn_unrun=False,
    )
    mirror.is_loading = False
    return Session(mirror, engine, dice, saved.serial)
