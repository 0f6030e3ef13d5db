"""Running a host's own steps and conditions."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import Any

from triggers.content.conditions.base import HostCondition
from triggers.content.steps.base import HostStep
from triggers.engine.acts.running import BEHAVIORS
from triggers.engine.effects.conditions import TESTS
from triggers.engine.effects.firing import Firing
from triggers.engine.hosting.engine import Engine
from triggers.engine.verdicts import Act
from triggers.events import Event
from triggers.world import Creature


@dataclass(frozen=True, slots=True)
class Context:
    """The effect in which a host's word runs."""

    engine: Engine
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
            runtime.engine, runtime.host.world, firing.source, firing.casting.slot, firing.owner,
            firing.group(role), firing.actor, firing.recipient, firing.event,
        )  # fmt: skip


@BEHAVIORS
def _step(step: HostStep, firing: Firing) -> Act[None]:
    vocabulary = firing.runtime.library.vocabulary
    outcome = vocabulary.steps[step.type].function(Context.of(firing, step.who), step.arguments(vocabulary))
    if isinstance(outcome, Generator):
        yield from outcome


@TESTS
def _condition(condition: HostCondition, firing: Firing) -> bool:
    vocabulary = firing.runtime.library.vocabulary
    test = vocabulary.conditions[condition.type].function
    return bool(test(Context.of(firing, "target"), condition.arguments(vocabulary)))
