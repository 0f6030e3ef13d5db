"""Running an act: it goes on until it is done, or needs an answer or a request performed."""

from types import GeneratorType
from typing import Any, Generic, TypeVar

from triggers.engine.errors import HostError, Refusal
from triggers.engine.questions import Question
from triggers.engine.runtime import Runtime
from triggers.engine.steps.runner import loop_error
from triggers.engine.verdicts import Act, Request
from triggers.events import Event, Silence

T = TypeVar("T")


class Resolution(Generic[T]):
    """An act that has been started. Made by `Engine.start`.

    If anything raises, the act is abandoned: what it has already done stands, a spell that had not yet taken
    hold ends, and the engine takes the next act.
    """

    __slots__ = ("_act", "_found", "_runtime", "_verdict", "done", "events", "question", "request", "silences")

    def __init__(self, runtime: Runtime, act: Act[T]) -> None:
        bus = runtime.bus
        if type(act) is not GeneratorType or act.gi_frame is None or act.gi_suspended:
            raise HostError(f"Expected an act that an emitter has just returned, not {act!r:.80}.")
        if not runtime.open:
            bus.log, bus.silences, runtime.steps_run, runtime.interrupted = [], [], 0, False
            runtime.view.rulings.clear()
        elif (question := runtime.open[-1].question) is not None:
            raise Refusal("question_pending", f"A question is open: {question.text}")
        elif runtime.open[-1].request is None:
            raise HostError("An emitter cannot be run from inside a receiver or a world's method.")
        self._runtime = runtime
        self._act = act
        self._found = len(runtime.open), len(runtime.chain), len(runtime.unfinished), bus.cause
        self.done = False
        self.question: Question | None = None
        """The question that must be answered before it goes on, if any."""
        self.request: Request | None = None
        """The request that must be performed before it goes on, if any."""
        self.events: list[Event] = bus.log
        """All that has happened since the outermost act began."""
        self.silences: list[Silence] = bus.silences
        """With `explain`, why each subscribed trigger that did not fire stayed silent."""
        runtime.open.append(self)
        self._advance(None)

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
        if self.request is None or self._runtime.open[-1] is not self:
            raise HostError("No request is open, or an act that was started for it is not done.")
        self._advance(outcome)

    def abandon(self) -> None:
        """Give the act up where it stands, with any that were started inside it."""
        if self.done:
            return
        runtime = self._runtime
        depth, chain, unfinished, runtime.bus.cause = self._found
        for resolution in reversed(runtime.open[depth:]):
            resolution.done, resolution.question, resolution.request = True, None, None
            resolution._act.close()
        del runtime.open[depth:], runtime.chain[chain:]
        runtime.unclaimed = None
        while len(runtime.unfinished) > unfinished:
            try:
                runtime.castings.end(runtime.unfinished.pop(), "abandoned")
            except Exception:  # the host's first exception is the one that it needs to see
                runtime.bus.cause = self._found[3]

    def _advance(self, value: Any) -> None:
        self.question = self.request = None
        try:
            prompt = self._act.send(value)
        except StopIteration as stop:
            self._verdict: T = stop.value
            self.done = True
            self._runtime.open.pop()
        except BaseException as error:
            chain = list(self._runtime.chain)
            self.abandon()
            if isinstance(error, RecursionError) and len(chain) > 1:
                raise loop_error(chain, "Python's stack") from None
            raise
        else:
            if isinstance(prompt, Question):
                self.question = prompt
            else:
                self.request = prompt
