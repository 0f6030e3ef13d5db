"""Drivers run an act to its end, putting its questions and requests to a host's functions."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

from triggers.engine.errors import HostError, Refusal
from triggers.engine.hosting.engine import Engine
from triggers.engine.hosting.resolution import Resolution
from triggers.engine.questions import Question
from triggers.engine.verdicts import Act, Attack, Check, Damage, Displacement, Save, Summon
from triggers.events import Event

T = TypeVar("T")

_TRIES = 20


class _Driver:
    def __init__(
        self,
        engine: Engine,
        *,
        ask: Callable[[Question], Any] = lambda question: question.default,
        attack: Callable[[Attack], Any] | None = None,
        save: Callable[[Save], Any] | None = None,
        check: Callable[[Check], Any] | None = None,
        damage: Callable[[Damage], Any] | None = None,
        move: Callable[[Displacement], Any] | None = None,
        summon: Callable[[Summon], Any] | None = None,
        weapon_attack: Callable[[Attack], Any] | None = None,
    ) -> None:
        """`ask` returns an answer, or an answer and a slot. The others perform the requests of their names."""
        self._engine = engine
        self._ask = ask
        self._performers: dict[str, Any] = {
            "attack": attack,
            "save": save,
            "check": check,
            "damage": damage,
            "move": move,
            "summon": summon,
            "weapon_attack": weapon_attack,
        }
        self.events: list[Event] = []
        """All that has happened since the last outermost act began."""
        given = {kind for kind, performer in self._performers.items() if performer}
        if given != engine.host_resolves:
            raise HostError(
                f"The driver performs {sorted(given)}, but the engine has host_resolves={sorted(engine.host_resolves)}."
            )
        self._performers["attack"] = attack or weapon_attack

    def _call(self, resolution: Resolution[Any]) -> Any:
        request = resolution.request
        return self._performers[request.act](request) if request else self._ask(resolution.question)  # type: ignore[arg-type]

    @staticmethod
    def _reply(resolution: Resolution[Any], value: Any, tries: int) -> int:
        """Go on with what the host returned. A bad answer is asked for again, though not for ever."""
        if inspect.iscoroutine(value) or inspect.isgenerator(value):
            value.close()
            raise HostError("A driver's function returned work that was never run. Run acts, or use AsyncDriver.")
        question = resolution.question
        if question is None:
            resolution.resume(value)
            return 0
        has_slot = isinstance(value, tuple) and len(value) == 2 and any(option.slots for option in question.options)
        answer, slot = value if has_slot else (value, None)
        try:
            question.check(answer, slot)
        except Refusal:
            if tries >= _TRIES:
                raise
            return tries + 1
        resolution.answer(answer, slot=slot)
        return 0


class Driver(_Driver):
    """Call it with an act, and get its verdict. A function that performs a request may call it again."""

    def __call__(self, act: Act[T]) -> T:
        resolution, tries = self._engine.start(act), 0
        self.events = resolution.events
        try:
            while not resolution.done:
                tries = self._reply(resolution, self._call(resolution), tries)
        finally:
            resolution.abandon()
        return resolution.verdict


class AsyncDriver(_Driver):
    """Await it with an act. Its functions may be coroutines. Cancelling it abandons the act."""

    async def __call__(self, act: Act[T]) -> T:
        resolution, tries = self._engine.start(act), 0
        self.events = resolution.events
        try:
            while not resolution.done:
                value = self._call(resolution)
                tries = self._reply(resolution, await value if inspect.isawaitable(value) else value, tries)
        finally:
            resolution.abandon()
        return resolution.verdict
