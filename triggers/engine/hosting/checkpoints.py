"""Going back to how a fight stood."""

from collections.abc import Callable
from typing import Any, TypeVar

from triggers.engine.errors import HostError
from triggers.engine.hosting.resolution import Resolution, close_all, require_waiting
from triggers.engine.runtime import Progress, Runtime
from triggers.engine.state.journal import Writes, and_then, as_it_stands, revert

T = TypeVar("T")


class Checkpoint:
    """How a fight stood between two acts. Made by `Engine.checkpoint`.

    It covers the engine's state, and whatever the host writes through `Engine.journal`, but not the dice. For as long
    as it is held, every later write is kept.
    """

    __slots__ = ("_last_event", "_later", "_timeline", "_writes")

    def __init__(self, timeline: "Timeline", last_event: int) -> None:
        self._timeline, self._last_event = timeline, last_event
        self._writes: Writes = []
        self._later: Checkpoint | None = None

    def restore(self) -> None:
        """Drop any act in progress, and take back all that has happened since. Later checkpoints are then void."""
        timeline, runtime, since = self._timeline, self._timeline.runtime, self._since("go back")
        close_all(timeline.started)
        for checkpoint in since:
            revert(checkpoint._writes)
            checkpoint._writes.clear()
        runtime.bus.last_id, runtime.bus.cause = self._last_event, None
        runtime.journal._writes, runtime.now = self._writes, Progress()
        timeline.latest, self._later = self, None

    def visit(self, look: Callable[[], T]) -> T:
        """Call a function that sees the fight as it was, and so can copy or save it. An open question stays open."""
        timeline, bus = self._timeline, self._timeline.runtime.bus
        writes = [item for checkpoint in reversed(self._since("look back")) for item in checkpoint._writes]
        present, last_event, started = as_it_stands(writes), bus.last_id, timeline.started[:]

        def go() -> T:
            revert(writes)
            bus.last_id, timeline.started[:] = self._last_event, ()
            return look()

        def come_back() -> None:
            revert(present)
            bus.last_id, timeline.started[:] = last_event, started

        return and_then(go, come_back)

    def _since(self, verb: str) -> "list[Checkpoint]":
        """The checkpoints from the latest back to this one."""
        require_waiting(self._timeline.started, verb)
        chain = [self]
        while chain[-1] is not self._timeline.latest:
            if chain[-1]._later is None:
                raise HostError("This checkpoint is void: an earlier one has been restored.")
            chain.append(chain[-1]._later)
        return chain[::-1]


class Timeline:
    """An engine's acts in progress, the outermost first, and its latest checkpoint."""

    def __init__(self, runtime: Runtime) -> None:
        self.runtime = runtime
        self.started: list[Resolution[Any]] = []
        self.latest: Checkpoint | None = None

    def checkpoint(self) -> Checkpoint:
        """Start keeping writes afresh, unless there has been none since the last time."""
        if self.started:
            raise HostError("A checkpoint can only be made between acts. Finish or abandon the one in progress.")
        latest, last_event = self.latest, self.runtime.bus.last_id
        if latest is None or latest._writes or latest._last_event != last_event:
            fresh = Checkpoint(self, last_event)
            if latest is not None:
                latest._later = fresh
            self.latest = latest = fresh
        self.runtime.journal._writes = latest._writes
        return latest
