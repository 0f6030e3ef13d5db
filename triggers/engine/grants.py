"""Giving creatures conditions, flags and modifiers, and taking them away again."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from triggers import events
from triggers.engine.ledger import OWN, Casting, Grant, StatChange, Timer
from triggers.world import Creature

if TYPE_CHECKING:
    from triggers.engine.runtime import Runtime

Expiry = tuple[Creature | None, str]
"""Whose next turn, and which edge of it. With no creature, the end of the current turn."""


class Grants:
    """The writes to `Ledger.grants`, with their timers and events."""

    def __init__(self, runtime: "Runtime") -> None:
        self._runtime = runtime

    def give(
        self, creature: Creature, casting: Casting | None, kind: str, name: str, *,
        change: StatChange | None = None, expiry: Expiry | None = None, zone_bound: bool = False,
        quiet: bool = False,
    ) -> None:  # fmt: skip
        """Add a grant. The same one from the same casting is renewed. A condition is the caller's to set."""
        runtime = self._runtime
        ledger, journal = runtime.ledger, runtime.journal
        key = casting.id if casting else None
        source = casting.entry.id if casting else OWN
        grant = Grant(runtime.new_id(), key, source, kind, name, change, expiry[0] if expiry else None, zone_bound)
        same = [old for old in ledger.grants.get(creature, ()) if old[1:6] == grant[1:6]]
        for old in same:
            self._forget(creature, old)
        journal.add(ledger.grants, creature, grant)
        if expiry:
            clock, edge = expiry
            journal.add(ledger.timers, clock, Timer(key, creature, grant.id, edge, 0 if clock is None else 1))
        if casting and creature not in casting.holders:
            journal.set(casting, "holders", (*casting.holders, creature))
        if not (quiet or same):
            self._announce(creature, grant, True)

    def keep_condition(self, creature: Creature, name: str) -> None:
        """Note that a creature has a condition of its own, which must outlast any casting's."""
        self.give(creature, None, "condition", name, quiet=True)

    def has(self, creature: Creature, kind: str, name: str) -> bool:
        """Whether a creature bears such a grant."""
        return any(g.kind == kind and g.name == name for g in self._runtime.ledger.grants.get(creature, ()))

    def take(self, creature: Creature, which: Callable[[Grant], object], *, undo: bool = True) -> None:
        """Remove the grants that `which` picks. With `undo`, what they did to the world goes too."""
        runtime = self._runtime
        taken = [grant for grant in runtime.ledger.grants.get(creature, ()) if which(grant)]
        for grant in taken:
            self._forget(creature, grant)
        for grant in taken if undo and runtime.view.present(creature) else ():
            self._undo(creature, grant)
        for key in dict.fromkeys(grant.casting for grant in taken):
            if casting := runtime.ledger.castings.get(key or 0):
                if all(grant.casting != key for grant in runtime.ledger.grants.get(creature, ())):
                    runtime.journal.set(casting, "holders", tuple(c for c in casting.holders if c != creature))
                runtime.castings.end_if_spent(casting)

    def check_zones(self, creature: Creature) -> None:
        """After a creature's move, remove what lasts only in a zone that it has left, or that it took away."""
        runtime = self._runtime
        keys = [grant.casting for grant in runtime.ledger.grants.get(creature, ()) if grant.zone_bound]
        for key in (*keys, *runtime.zones.auras.get(creature, ())):
            if casting := runtime.ledger.castings.get(key or 0):
                self.take_zone_bound(casting)

    def take_zone_bound(self, casting: Casting) -> None:
        """Remove what lasts only inside a casting's zone from those who are no longer in it."""
        runtime = self._runtime
        for holder in casting.holders:
            if not runtime.zones.holds(casting, holder, runtime.view.position(holder)):
                self.take(holder, lambda grant: grant.casting == casting.id and grant.zone_bound)

    def _forget(self, creature: Creature, grant: Grant) -> None:
        ledger, journal = self._runtime.ledger, self._runtime.journal
        journal.remove(ledger.grants, creature, grant)
        timers = ledger.timers.get(grant.clock, ())
        if any(timer.grant == grant.id for timer in timers):
            journal.replace(ledger.timers, grant.clock, tuple(t for t in timers if t.grant != grant.id))

    def _undo(self, creature: Creature, grant: Grant) -> None:
        runtime = self._runtime
        view = runtime.view
        if grant.kind == "condition":
            grants = runtime.ledger.grants.get(creature, ())
            rest = [other for other in grants if other.kind == "condition" and other.name == grant.name]
            if len(rest) == 1 and rest[0].casting is None:
                self._forget(creature, rest[0])
            elif not rest and view.statuses is not None and grant.name in view.conditions(creature):
                view.statuses.set_condition(creature, grant.name, False)
                runtime.bus.record(events.ConditionChanged(creature, grant.name, False))
        elif grant.kind == "temp_hp" and view.temp_health is not None and view.temp_health.temp_hit_points(creature):
            view.temp_health.set_temp_hit_points(creature, 0)
            runtime.bus.record(events.TempHpChanged(creature, 0))
        self._announce(creature, grant, False)

    def _announce(self, creature: Creature, grant: Grant, present: bool) -> None:
        if grant.kind in ("condition", "temp_hp"):
            return
        forms = zip(("{:+}", "x{}%", "at least {}", "set to {}"), grant.change or (), strict=False)
        detail = ", ".join(form.format(value) for form, value in forms if value is not None)
        self._runtime.bus.record(
            events.ModifierChanged(creature, grant.source, grant.kind, grant.name, present, detail)
        )
