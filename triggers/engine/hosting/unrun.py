"""Warning of an act that was made and never run, as Python does of a coroutine that is never awaited."""

import inspect
import sys
import warnings
import weakref
from collections.abc import Callable
from functools import cache, wraps
from typing import Any, get_origin

from triggers.engine.verdicts import Act


class _Alarm:
    """It lives in an act's frame, and so goes when the act is dropped. One that is closed on purpose outlives it."""

    __slots__ = ("act", "name", "where")

    def __init__(self, name: str, where: tuple[str, int]) -> None:
        self.name, self.where = name, where
        self.act: Callable[[], object] | None = None

    def __del__(self) -> None:
        if self.act is not None and self.act() is None:
            message = f"The act of {self.name}(...) was never run, so nothing happened. Pass it to a Driver."
            warnings.warn_explicit(message, RuntimeWarning, *self.where)


def _run(act: Act[Any], alarm: _Alarm) -> Act[Any]:
    alarm.act = None
    return (yield from act)


def _watched(method: Callable[..., Act[Any]]) -> Callable[..., Act[Any]]:
    @wraps(method)
    def emit(*arguments: Any, **keywords: Any) -> "Act[Any]":
        inner, caller = method(*arguments, **keywords), sys._getframe(1)
        if caller.f_globals.get("__name__", "").startswith("triggers."):
            return inner
        act = _run(inner, alarm := _Alarm(method.__name__, (caller.f_code.co_filename, caller.f_lineno)))
        alarm.act = weakref.ref(act)
        return act

    return emit


def excuse(act: object) -> None:
    """Say nothing of an act that the engine itself would not start."""
    frame = getattr(act, "gi_frame", None)
    if frame is not None and frame.f_code is _run.__code__:
        frame.f_locals["alarm"].act = None


@cache
def watching(emitter: Any) -> Any:
    """The same class, but for acts that warn if they are dropped."""
    methods = inspect.getmembers(emitter, inspect.isfunction)
    emits = {name: _watched(one) for name, one in methods if name[0] != "_" and _returns_an_act(one)}
    return type(emitter.__name__, (emitter,), {"__slots__": (), "__doc__": emitter.__doc__, **emits})


def _returns_an_act(method: Callable[..., Any]) -> bool:
    return get_origin(method.__annotations__.get("return")) is get_origin(Act[None])
