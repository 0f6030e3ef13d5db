"""One open fight whose state a client keeps, and how it is shown to that client."""

from typing import Any

from triggers.combat.combat import Combat
from triggers.combat.combatant import Combatant
from triggers.combat.grid import Grid
from triggers.combat.history import TableDice
from triggers.combat.rules.turns import initiative_rank
from triggers.combat.session import Session as CombatSession
from triggers.content import bundled
from triggers.content.library import Library, with_bundled
from triggers.content.loader import load_setup
from triggers.engine import Engine, SeededDice, to_json
from triggers.narration import Narrator
from triggers.protocol.board import board
from triggers.protocol.errors import RpcError
from triggers.protocol.hosted import patches, saves
from triggers.protocol.hosted.mirror import Mirror
from triggers.protocol.hosted.params import CallParams, OpenParams, ResumeParams
from triggers.protocol.hosted.session import CallDice, Played, Session
from triggers.protocol.hosted.verdicts import Mirrored, Progress
from triggers.protocol.table import unused_rolls


class HostedTable:
    """A session with its id, its narrator and its last result."""

    def __init__(self, fight: str, given: OpenParams | ResumeParams, content: Library) -> None:
        self.fight, self._explain = fight, given.explain
        self._narrator: Narrator | None = None
        self._last: Progress | None = None
        self._last_call: tuple[str, CallParams] | None = None
        if isinstance(given, OpenParams):
            self.session, self.name = _opened(given, content)
        else:
            self.session, self.name = saves.resume(given.save, given.explain, self._tell)

    @property
    def combat(self) -> Combat:
        """The mirror behind the built-in host's readers. It must be given no command."""
        reader = Combat.__new__(Combat)
        reader._attach(CombatSession(self.session.fight, TableDice(self.session.dice), False), self.name)
        return reader

    def take(self, method: str, given: CallParams) -> Progress:
        """Carry out a call, unless it is the last one, sent again."""
        due = self.session.serial + 1
        if given.serial not in (None, due):
            if self._last and self._last_call == (method, given):
                return self._last
            raise RpcError("host_error", f'"serial" is {given.serial}, but call {due} is next. Read engine.state.')
        progress = self._tell(self.session, self.session.take(method, given))
        self._last_call = method, given
        return progress

    def state(self) -> Mirrored:
        """The whole fight as the server knows it."""
        own: dict[str, Any] = {"serial": self.session.serial, "last": self._last, "pending": self.session.pending}
        return Mirrored.of(own | {"fight": self.fight} | board(self.combat))

    def _tell(self, session: Session, played: Played) -> Progress:
        self._narrator = self._narrator or Narrator({one.id: one.name for one in session.mirror.members.values()})
        lines = self._narrator.tell(played.events, played.silences, explain=self._explain)
        told = {"events": to_json(played.events), "lines": lines}
        own = {"fight": self.fight, "serial": session.serial, "unused_rolls": unused_rolls(session.dice.script)}
        self._last = Progress.of(played._asdict() | told | own)
        return self._last


def _opened(given: OpenParams, content: Library) -> tuple[Session, str]:
    plan, settings, own = load_setup(given.encounter, content, folder=None)
    for spec in plan.creatures:
        patches.require_fresh(spec)
    library = with_bundled(own, [*bundled.universal(), *(name for spec in plan.creatures for name in spec.needs)])
    mirror = Mirror(Grid(plan.map), map(Combatant._of, sorted(plan.creatures, key=initiative_rank)))
    dice = CallDice(SeededDice(given.seed), asks=given.dice == "client")
    engine = Engine(
        mirror, library, dice=dice, settings=settings, host_resolves=given.resolves, explain=given.explain,
        warn_unrun=False,
    )  # fmt: skip
    return Session(mirror, engine, dice), plan.name
