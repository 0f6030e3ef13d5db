"""Running an act: it goes on until it is done, or needs an answer or a request performed."""

from contextlib import suppress
from types import GeneratorType
from typing import Any, Generic, TypeVar

from triggers.engine.acts import ending
from triggers.engine.acts.running import past_limit
from triggers.engine.errors import HostError, Refusal
from triggers.engine.questions import Question
from triggers.engine.runtime import Runtime
from triggers.engine.verdicts import Act, Nested, Request
from triggers.events import Event, Silence

T = TypeVar("T")


class Resolution(Generic[T]):
    """An act that has been started. Made by `Engine.start`.

    If anything raises, the act is abandoned: what it has already done stands, a spell that had not yet taken
    hold ends, and the engine takes the next act.
    """

    done = False
    question: Question | None = None
    """The question that must be answered before it goes on, if any."""
    request: Request | None = None
    """The request that must be performed before it goes on, if any."""
    _callers: tuple[Act[Any], ...] = ()
    """The acts that wait for a nested one, the outermost first."""
    _found: tuple[int, int, int, int | None] = 0, 0, 0, None
    """How deep the acts, the chain and the unfinished castings were when it began, and the cause."""

    def __init__(self, runtime: Runtime, started: "list[Resolution[Any]]", act: Act[T]) -> None:
        bus, now = runtime.bus, runtime.now
        if type(act) is not GeneratorType or act.gi_frame is None or act.gi_suspended:
            raise HostError(f"Expected an act that an emitter has just returned, not {act!r:.80}.")
        if not started:
            bus.log = []
            bus.silences = []
            now.steps_run = now.dice = 0
            now.upset = False
            if runtime.geometry.rulings:
                runtime.geometry.rulings.clear()
        elif (question := started[-1].question) is not None:
            raise Refusal("question_pending", f"A question is open: {question.text}")
        elif started[-1].request is None:
            raise HostError("An emitter cannot be run from inside a receiver or a world's method.")
        else:
            self._found = len(started), len(now.chain), len(now.unfinished), bus.cause
        self._runtime, self._open = runtime, started
        self._act: Act[Any] = act
        self.events: list[Event] = bus.log
        """All that has happened since the outermost act began."""
        self.silences: list[Silence] = bus.silences
        """With `explain`, why each subscribed trigger that did not fire stayed silent."""
        self._advance(None, True)

    @property
    def verdict(self) -> T:
        """What the emitter returned."""
        try:
            return self._verdict
        except AttributeError:
            raise HostError("The act was abandoned." if self.done else "The act is still waiting.") from None

    def answer(self, answer: object, *, question: str | None = None, slot: int | None = None) -> None:
        """Answer the open question. Give its id as `question` to have a late or repeated answer refused.

        Raises `Refusal`, and changes nothing, if the answer will not do.
        """
        if question is not None and (self.question is None or self.question.id != question):
            raise Refusal("invalid_answer", f"Question {question} is not open: the answer is late, or repeated.")
        if self.question is None:
            raise Refusal("invalid_answer", "No question is open.")
        self._advance(self.question.check(answer, slot))

    def resume(self, outcome: object = None) -> None:
        """Go on after performing the open request."""
        if self.request is None or self._open[-1] is not self:
            raise HostError("No request is open, or an act that was started for it is not done.")
        self._advance(outcome)

    def abandon(self) -> None:
        """Give the act up where it stands, with any that were started inside it."""
        if self.done:
            return
        runtime, now = self._runtime, self._runtime.now
        depth, chain, unfinished, cause = self._found
        close_all(self._open, depth)
        del now.chain[chain:]
        self.done, now.unclaimed = True, None
        while len(now.unfinished) > unfinished:
            runtime.bus.cause = cause
            with suppress(Exception):  # the host's first exception is the one that it needs to see
                ending.discard(runtime, now.unfinished.pop(), "abandoned")
        runtime.bus.cause = cause

    def _advance(self, value: Any, is_new: bool = False) -> None:
        try:
            if is_new:
                self._open.append(self)
            else:
                self.question = self.request = None
            while True:
                try:
                    prompt: Any = self._act.send(value)
                except StopIteration as stop:
                    if not self._callers:
                        self._verdict: T = stop.value
                        self._open.pop()
                        self.done = True
                        return
                    self._act, self._callers, value = self._callers[-1], self._callers[:-1], None
                    continue
                if type(prompt) is not Nested:
                    break
                self._act, self._callers, value = prompt.act, (*self._callers, self._act), None
            if isinstance(prompt, Question):
                self.question = prompt
            else:
                self.request = prompt
        except BaseException as error:
            chain = list(self._runtime.now.chain)
            self.abandon()
            if isinstance(error, RecursionError) and len(chain) > 1:
                raise past_limit(chain, "Python's stack") from None
            raise


def close_all(started: list[Resolution[Any]], depth: int = 0) -> None:
    """Stop the acts from some depth on, where they stand."""
    for resolution in reversed(started[depth:]):
        resolution.done, resolution.question, resolution.request = True, None, None
        for act in (resolution._act, *reversed(resolution._callers)):
            act.close()
    del started[depth:]


def require_waiting(started: list[Resolution[Any]], verb: str) -> None:
    """Raise `HostError` if an act is running, rather than waiting, which means that a receiver is calling."""
    if started and getattr(started[-1]._act, "gi_running", False):
        raise HostError(f"A receiver only watches: it cannot {verb}.")
