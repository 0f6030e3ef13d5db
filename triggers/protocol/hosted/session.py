"""One fight whose state a client keeps: its calls, each carried out whole or not at all.

Neither an act that waits nor a verdict between two calls can be copied. So the calls made since the fight was last
at rest are kept, and playing them again from there is how a failed call is taken back, and how a save is resumed.
"""

from collections.abc import Sequence
from types import GeneratorType
from typing import Any, NamedTuple

from triggers.combat.fight import Fight
from triggers.content.shape import shown
from triggers.engine import (
    Checkpoint,
    Engine,
    LimitError,
    Question,
    Refusal,
    Resolution,
    ScriptedDice,
    SeededDice,
    Summon,
    TriggerLoopError,
)
from triggers.engine.verdicts import Journey
from triggers.events import Event, Silence
from triggers.protocol.errors import RpcError
from triggers.protocol.hosted import patches
from triggers.protocol.hosted import verdicts as v
from triggers.protocol.hosted.arguments import Scene
from triggers.protocol.hosted.calls import CALLS, Call
from triggers.protocol.hosted.changes import Change
from triggers.protocol.hosted.mirror import Mirror
from triggers.protocol.hosted.params import CallParams, ReplyParams
from triggers.protocol.sending import Reply, reply_for
from triggers.protocol.table import script_of
from triggers.world import Creature

ANSWER, ABANDON = "engine.answer", "engine.abandon"


class CallDice:
    """The faces that the current call lists, and after them seeded ones, unless the client rolls all."""

    def __init__(self, seeded: SeededDice, asks: bool) -> None:
        self.seeded, self.asks, self.script = seeded, asks, ScriptedDice()

    def roll(self, sides: int, roller: Creature, /) -> int | None:
        if sides in self.script.unused:
            return self.script.roll(sides, roller)
        return None if self.asks else self.seeded.roll(sides)


class Rest(NamedTuple):
    """How the fight stood when nothing was last open."""

    checkpoint: Checkpoint
    dice: int
    serial: int


class Played(NamedTuple):
    """What one call did."""

    changes: Sequence[Change]
    events: Sequence[Event]
    silences: Sequence[Silence]
    verdict: Reply | None
    pending: Reply | None


class Session:
    """The engine, its acts that wait, and the verdicts that a client may still name."""

    def __init__(self, mirror: Mirror, engine: Engine, dice: CallDice, serial: int = 0) -> None:
        self.mirror, self.engine, self.dice, self.serial = mirror, engine, dice, serial
        self.fight = Fight(mirror, engine)
        if engine.settings.reaction_refresh == "turn_start":
            mirror.renews = (*Mirror.renews, "reaction")
        self._acts: list[tuple[Call, Resolution[Any]]] = []
        """The outermost first. Each but the last waits at a request."""
        self._verdicts: dict[str, Any] = {}
        self._come_to_rest()

    @property
    def pending(self) -> Reply | None:
        """What the innermost act waits for."""
        if not self._acts:
            return None
        _, act = self._acts[-1]
        if act.question:
            return v.Asking(type="question", **dict(reply_for(Question).of(act.question)))
        return self._shown(act.request)

    def take(self, method: str, given: CallParams) -> Played:
        """Carry out a call. If it fails, nothing has changed."""
        try:
            played = self._play(method, given)
        except Exception as error:
            self._take_back()
            if isinstance(error, TriggerLoopError):
                raise RpcError("trigger_loop", str(error)) from None
            if isinstance(error, LimitError):
                raise Refusal("over_limit", str(error)) from None
            raise
        self.since_rest.append((method, given))
        if not (self._acts or self._verdicts):
            self._come_to_rest()
        return played

    def _come_to_rest(self) -> None:
        self.rest = Rest(self.engine.checkpoint(), self.dice.seeded.state, self.serial)
        self.since_rest: list[tuple[str, CallParams]] = []

    def _take_back(self) -> None:
        checkpoint, self.dice.seeded.state, self.serial = self.rest
        checkpoint.restore()
        self._acts, self._verdicts = [], {}
        for method, given in self.since_rest:
            self._play(method, given)

    def _play(self, method: str, given: CallParams) -> Played:
        self.serial += 1
        self.mirror.changes, self.dice.script = (), script_of(given.rolls)
        outermost = self._acts[0][1] if self._acts else None
        seen, explained = (len(outermost.events), len(outermost.silences)) if outermost else (0, 0)
        patches.apply(self.fight, self.mirror, given, self._joining(method, given))
        verdict: Reply | None = v.Done(type="done")
        if method == ABANDON:
            if outermost:
                outermost.abandon()
            self._acts, self._verdicts = [], {}
        elif isinstance(given, ReplyParams):
            self._answer(given)
            verdict = self._conclude()
        elif type(made := CALLS[method].run(Scene(self.fight, self._verdicts, given), self.mirror)) is GeneratorType:
            if CALLS[method].role == "clears" and not self._acts:
                self._verdicts = {}
            self._acts.append((CALLS[method], self.engine.start(made)))
            outermost = self._acts[0][1]
            verdict = self._conclude()
        else:
            verdict = self._shown(made)
        events, silences = (outermost.events[seen:], outermost.silences[explained:]) if outermost else ([], [])
        return Played(self.mirror.changes, events, silences, verdict, None if verdict else self.pending)

    def _joining(self, method: str, given: CallParams) -> object:
        if isinstance(given, ReplyParams):
            return given.answer if self._acts and isinstance(self._acts[-1][1].request, Summon) else None
        return getattr(given, "creature", None) if method == "engine.creatures.joined" else None

    def _answer(self, given: ReplyParams) -> None:
        if given.pending != getattr(self.pending, "id", None):
            raise Refusal("invalid_answer", f"{shown(given.pending)} is not open: the answer is late, or repeated.")
        _, act = self._acts[-1]
        if act.question is None:
            del self._verdicts[given.pending]
            act.resume(given.answer)
        elif given.answer is None:
            raise RpcError("invalid_params", 'A question needs an "answer".')
        else:
            act.answer(given.answer, slot=given.slot)

    def _conclude(self) -> Reply | None:
        """The verdict of the innermost act, if it is over. Keep what later calls will name, and no more."""
        call, act = self._acts[-1]
        if not act.done:
            if act.request:
                self._verdicts[self._id(act.request)] = act.request
            return None
        self._acts.pop()
        verdict, name = self._shown(act.verdict), self._id(act.verdict)
        if call.role == "opens" and act.verdict.proceeds:
            self._verdicts[name] = act.verdict
        elif call.role == "closes" and all(act.verdict is not outer.request for _, outer in self._acts):
            self._verdicts.pop(name, None)
        return verdict

    def _id(self, verdict: object) -> str:
        """A verdict is named for the call that it first came from."""
        return next((name for name, kept in self._verdicts.items() if kept is verdict), f"v{self.serial}")

    def _shown(self, verdict: Any) -> Reply:
        if verdict is None:
            return v.Done(type="done")
        if isinstance(verdict, int):
            return (
                v.Truth(type="boolean", value=verdict)
                if type(verdict) is bool
                else v.Amount(type="number", value=verdict)
            )
        if isinstance(verdict, Journey):
            return v.WalkVerdict(type="walk", path=list(verdict.path), used=verdict.used, stopped=verdict.stopped)
        model = v.OF_ACT[verdict.act]
        own = {"type": verdict.act, "id": self._id(verdict)}
        if isinstance(verdict, Summon):
            own["block"] = verdict.block.to_json()
        return model.of({name: getattr(verdict, name) for name in model.model_fields if name not in own} | own)
