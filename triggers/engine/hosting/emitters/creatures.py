"""The emitters for creatures: their coming and going, their turns, and their status conditions."""

from triggers.engine.acts import conditions, exhaustion, mortality, resting, roster, turns
from triggers.engine.acts.resting import Pool, Rest
from triggers.engine.errors import HostError
from triggers.engine.hosting.emitters.base import C, Emitter, P, word
from triggers.engine.verdicts import Act
from triggers.world import Life


class Creatures(Emitter[C, P]):
    """Keeps the engine's roster in step with the host's. Those in the world at the start are already in it."""

    __slots__ = ()

    def joined(self, creature: C) -> Act[None]:
        """Report a creature that is now in the world, or one whose spells, features, flags or size have changed.

        What it already had keeps its state. Report one too that you have raised from 0 hit points yourself.
        """
        yield from ()
        roster.join(self._runtime, creature)

    def removed(self, creature: C) -> Act[None]:
        """Report a creature that leaves, while the world still has it. The engine never asks about it again.

        It loses its concentration. Other spells by it or on it run their time.
        """
        return roster.leave(self._runtime, creature)

    def stabilize(self, creature: C) -> Act[None]:
        """Make a creature stable, if it is dying."""
        yield from ()
        mortality.stabilize(self._runtime, creature)

    def pools(self, creature: C) -> dict[str, Pool]:
        """A creature's limited uses, by name: a shared pool's own, such as `ki`, or else as in `rage/uses`."""
        return resting.pools(self._runtime, creature)

    def set_pool(self, creature: C, pool: str, left: int) -> Act[None]:
        """Set what a creature has left of one of its `pools`."""
        yield from ()
        resting.set_left(self._runtime, creature, word(pool, self.pools(creature), "pool"), max(left, 0))

    def rest(self, creature: C, kind: Rest) -> Act[None]:
        """Report a `short` or `long` rest. Castings that do not outlast it end, and `pools` fill. The rest is yours."""
        return resting.rest(self._runtime, creature, word(kind, ("short", "long"), "kind"))

    def state(self, creature: C) -> Life:
        """How a creature stands."""
        return self._runtime.roster.life(creature)

    def has_left(self, creature: C) -> bool:
        """Whether a creature was reported as removed, and has not joined again."""
        return creature in self._runtime.ledger.gone

    def near(self, creature: C, feet: float) -> list[C]:
        """Everyone within some feet of a creature, itself included, in turn order."""
        geometry = self._runtime.geometry
        return geometry.hopefully(lambda: geometry.neighbors(creature, feet, "anyone", fallen=True))


class Turns(Emitter[C, P]):
    """Publishes `turn_start` and `turn_end`."""

    __slots__ = ()

    def start(self, creature: C) -> Act[None]:
        """Announce a turn, after giving the creature its actions back. What has run out ends first."""
        return turns.start(self._runtime, creature)

    def end(self, creature: C) -> Act[None]:
        """Announce the end of a turn. Its triggers fire, and then unpaid and expired spells end."""
        return turns.end(self._runtime, creature)

    def skip(self, creature: C) -> Act[None]:
        """Pass the turn of a creature that takes none. Nothing fires, but its spells' time goes by."""
        return turns.skip(self._runtime, creature)


class ConditionChanges(Emitter[C, P]):
    """Publishes `on_condition`."""

    __slots__ = ()

    def changed(self, creature: C, name: str, present: bool) -> Act[None]:
        """Report that the host has given a creature a status condition, or taken one away."""
        return conditions.reported(self._runtime, creature, name.casefold(), present)

    def set(self, creature: C, name: str, present: bool) -> Act[None]:
        """Give or take a condition through the world, and report it if that changes anything. It needs `Conditions`.

        One that a creature has both of its own and from a casting loses only the first of those causes.
        """
        runtime, name = self._runtime, name.casefold()
        if runtime.host.conditions is None:
            raise HostError("Setting a condition needs a world with `conditions` and `set_condition` (Conditions).")
        if present and (yield from conditions.may_gain(runtime, creature, name, None, None)):
            yield from conditions.add(runtime, creature, name)
        elif not (present or conditions.shed(runtime, creature, name)):
            yield from conditions.remove(runtime, creature, name)

    def exhaust(self, creature: C, levels: int = 1) -> Act[None]:
        """Add levels of exhaustion, or with a negative number take some away. The world needs `MaximumHealth`."""
        return exhaustion.change(self._runtime, creature, levels, None, None)

    def exhaustion(self, creature: C) -> int:
        """A creature's level of exhaustion."""
        return self._runtime.roster.exhaustion(creature)
