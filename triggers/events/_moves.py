"""Events of movement."""

from dataclasses import dataclass

from triggers.events._base import Deed, Namer, Sentence, event
from triggers.world import Place

_WAYS = {
    ("forced", "slide"): "is moved",
    ("forced", "teleport"): "is teleported",
    ("willing", "teleport"): "teleports",
    ("compelled", "walk"): "runs",
}


@dataclass(slots=True, eq=False, repr=False)
class Move(Deed):
    """One step, or a teleport."""

    origin: Place
    destination: Place
    movement_type: str
    """`willing`, `compelled` or `forced`."""
    mode: str
    """`walk`, `teleport` or `slide`."""

    def _way(self) -> str:
        if self.destination is None:
            return ""
        return f" to {self.destination}" if self.origin is None else f" {self.origin} → {self.destination}"


@event("step_declared")
class StepDeclared(Move):
    """A creature is about to take a step, or to teleport. Sent on `on_target_move`."""

    timing = "before"

    def sentence(self, name: Namer) -> Sentence:
        return "detail", f"{name(self.actor)} is about to move{self._way()}."


@event("moved")
class Moved(Move):
    """A creature took a step, or teleported. Sent on `on_target_move`."""

    def sentence(self, name: Namer) -> Sentence:
        return "plain", f"{name(self.actor)} {_WAYS.get((self.movement_type, self.mode), 'moves')}{self._way()}."


@dataclass(slots=True, eq=False, repr=False)
class Crossing(Move):
    """A step over the edge of a zone."""

    source: str
    casting: int


@event("area_entered")
class AreaEntered(Crossing):
    """A creature moved into a zone. Sent on `on_enter_area`."""

    def sentence(self, name: Namer) -> Sentence:
        return "plain", f"{name(self.actor)} enters the {self.source} zone."


@event("area_left")
class AreaLeft(Crossing):
    """A creature moved out of a zone. Sent on `on_exit_area`."""

    def sentence(self, name: Namer) -> Sentence:
        return "plain", f"{name(self.actor)} leaves the {self.source} zone."


@event("move_stopped")
class MoveStopped(Deed):
    """A move was cut short: `halted` or `entity_died`."""

    reason: str

    def sentence(self, name: Namer) -> Sentence:
        return "bad", f"{name(self.actor)} {'is halted' if self.reason == 'halted' else 'moves no further'}."


@event("placed")
class Placed(Deed):
    """A creature was put somewhere without moving, which sets nothing off."""

    origin: Place
    destination: Place

    def sentence(self, name: Namer) -> Sentence:
        return "plain", f"{name(self.actor)} is put on {self.destination}."
