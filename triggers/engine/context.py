"""What a host's own step or condition is told."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from triggers.engine.firing import Firing
from triggers.events import Event
from triggers.world import Creature

if TYPE_CHECKING:
    from triggers.engine.engine import Engine


@dataclass(frozen=True, slots=True)
class Context:
    """The effect in which a host's word runs."""

    engine: "Engine"
    world: Any
    source: str
    """The id of the spell or feature."""
    slot: int
    owner: Creature
    creatures: tuple[Creature, ...]
    """Those that a step acts on, as its `who` says. For a condition, the target."""
    actor: Creature | None
    recipient: Creature | None
    event: Event | None

    @classmethod
    def of(cls, firing: Firing, role: str | None) -> "Context":
        runtime = firing.runtime
        return cls(
            runtime.engine, runtime.view.world, firing.source, firing.casting.slot, firing.owner,
            firing.group(role), firing.actor, firing.recipient, firing.event,
        )  # fmt: skip
