"""The emitter for status conditions."""

from triggers import events
from triggers.engine.dispatch import dispatch
from triggers.engine.emitters.base import Emitter
from triggers.engine.verdicts import Act
from triggers.world import Creature


class ConditionChanges(Emitter):
    """Publishes `on_condition`."""

    __slots__ = ()

    def changed(self, creature: Creature, name: str, present: bool) -> Act[None]:
        """Report that the host has given a creature a status condition, or taken one away."""
        grants, name = self._runtime.grants, name.casefold()
        if not present:
            self._lost(creature, name)
        elif grants.has(creature, "condition", name):
            grants.keep_condition(creature, name)
        else:
            yield from self._gained(creature, name)

    def _gained(self, creature: Creature, name: str) -> Act[None]:
        runtime = self._runtime
        event = events.ConditionChanged(creature, name, True)
        candidates = self._publish(self._signals.on_condition, event)
        if name in runtime.view.incapacitating:
            outer, runtime.bus.cause = runtime.bus.cause, event.id
            runtime.castings.break_concentration(creature)
            runtime.bus.cause = outer
        yield from dispatch(runtime, candidates)

    def _lost(self, creature: Creature, name: str) -> None:
        self._runtime.grants.take(creature, lambda grant: (grant.kind, grant.name) == ("condition", name), undo=False)
        self._runtime.bus.record(events.ConditionChanged(creature, name, False))
