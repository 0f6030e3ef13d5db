"""The life of a casting: it opens, takes hold, changes targets, and ends leaving nothing."""

from typing import TYPE_CHECKING

from triggers import events
from triggers.content.amounts import Amount, Sum, each
from triggers.content.spell import Entry, Timed, walk
from triggers.engine.ledger import Casting, Timer, own_number
from triggers.world import Creature, Place, Shape

if TYPE_CHECKING:
    from triggers.engine.runtime import Runtime


class Castings:
    """The writes to `Ledger.castings` and its indexes."""

    def __init__(self, runtime: "Runtime") -> None:
        self._runtime = runtime

    def stand(self, entry: Entry, owner: Creature) -> None:
        """Give a creature a feature that is always on, or have it listen for a reaction spell's moment."""
        runtime = self._runtime
        casting = Casting(
            runtime.new_id(), entry, owner, (owner,), entry.level, None, self._start_counters(entry, owner, 0), {}
        )
        casting.established = True
        self.register(casting)
        for flag in getattr(entry, "flags", ()):
            runtime.grants.give(owner, casting, "flag", flag, quiet=True)

    def open(self, entry: Entry, owner: Creature, targets: tuple[Creature, ...], slot: int, at: Place) -> Casting:
        """Start a casting. It hears nothing until it is established, so its own first effects never set it off."""
        runtime = self._runtime
        profile = runtime.view.world.profile(owner)
        counters = self._start_counters(entry, owner, slot) if entry.kind == "spell" else {}
        casting = Casting(runtime.new_id(), entry, owner, targets, slot, profile, counters, {})
        if entry.zone and not entry.zone.follows:
            casting.shape = runtime.zones.place(entry, entry.zone, owner, at)
        if entry.duration.concentration:
            self.break_concentration(owner)
        self.register(casting)
        runtime.unfinished.append(casting)
        if casting.shape:
            runtime.bus.record(events.ZonePlaced(owner, entry.id, casting.id, casting.shape.origin))
        return casting

    def register(self, casting: Casting) -> None:
        """Enter a casting, new or restored, in the ledger and the indexes."""
        runtime = self._runtime
        runtime.journal.put(runtime.ledger.castings, casting.id, casting)
        if casting.profile is None:
            runtime.journal.add(runtime.ledger.standing, casting.owner, casting.id)
        else:
            runtime.zones.add(casting)
            if casting.entry.duration.concentration:
                runtime.journal.put(runtime.ledger.concentration, casting.owner, casting.id)
        if casting.established:
            self._listen(casting)

    def establish(self, casting: Casting) -> None:
        """Finish opening a casting. A lasting one takes hold; any other stays only for its timed grants."""
        runtime, entry = self._runtime, casting.entry
        runtime.unfinished.remove(casting)
        if casting.ended:
            return
        if entry.duration.type == "instantaneous":
            self.end_if_spent(casting)
            return
        runtime.journal.set(casting, "targets", tuple(dict.fromkeys(casting.targets)))
        for target in casting.targets:
            self._settle_rivals(casting, target)
        if not (casting.ended or casting.targets or entry.zone):
            self.end(casting, "no_target")
        if casting.ended:
            return
        runtime.journal.set(casting, "established", True)
        self._listen(casting)
        if isinstance(duration := entry.duration, Timed):
            clock = casting.targets[0] if duration.counted_on == "target" and casting.targets else casting.owner
            runtime.journal.set(casting, "clock", clock)
            runtime.journal.add(
                runtime.ledger.timers, clock, Timer(casting.id, None, 0, duration.ends_at, duration.rounds)
            )
        runtime.bus.record(events.CastingStarted(casting.owner, entry.id, casting.id, casting.targets))

    def end(self, casting: Casting, reason: str) -> None:
        """End a casting, and take away all that it made."""
        if casting.ended:
            return
        runtime = self._runtime
        ledger, journal, bus = runtime.ledger, runtime.journal, runtime.bus
        journal.set(casting, "ended", True)
        journal.drop(ledger.castings, casting.id)
        if casting.established:
            self._stop_listening(casting)
        if casting.profile is None:
            journal.remove(ledger.standing, casting.owner, casting.id)
        else:
            runtime.zones.remove(casting)
        if ledger.concentration.get(casting.owner) == casting.id:
            journal.drop(ledger.concentration, casting.owner)
        if casting.clock is not None:
            timers = ledger.timers.get(casting.clock, ())
            journal.replace(
                ledger.timers, casting.clock, tuple(t for t in timers if t.grant or t.casting != casting.id)
            )
        outer = bus.cause
        try:
            if casting.entry.duration.type != "instantaneous" or (casting.profile is None and reason == "step"):
                bus.cause = bus.record(events.CastingEnded(casting.owner, casting.entry.id, casting.id, reason))
        finally:
            # Even if a receiver raises, no grant may outlive its casting.
            self._take_grants(casting, casting.holders)
            bus.cause = outer

    def _take_grants(self, casting: Casting, holders: tuple[Creature, ...]) -> None:
        for index, holder in enumerate(holders):
            try:
                self._runtime.grants.take(holder, lambda grant: grant.casting == casting.id)
            except BaseException:
                for other in holders[index + 1 :]:
                    self._runtime.grants.take(other, lambda grant: grant.casting == casting.id, undo=False)
                raise

    def end_if_spent(self, casting: Casting) -> None:
        """End an instantaneous casting once no creature bears anything of it."""
        if not (casting.established or casting.holders or casting in self._runtime.unfinished):
            self.end(casting, "expired")

    def break_concentration(self, creature: Creature) -> None:
        """End what a creature is concentrating on, if anything."""
        ledger = self._runtime.ledger
        if creature in ledger.concentration:
            self.end(ledger.castings[ledger.concentration[creature]], "concentration")

    def retarget(self, casting: Casting, targets: tuple[Creature, ...], reason: str = "no_target") -> None:
        """Change a casting's targets. Those let go lose what it gave them."""
        if casting.ended:
            return
        if not (targets or casting.entry.zone):
            self.end(casting, reason)
            return
        runtime, before = self._runtime, casting.targets
        if casting.established:
            self._stop_listening(casting)
        runtime.journal.set(casting, "targets", targets)
        if casting.established:
            self._listen(casting)
        for creature in dict.fromkeys((*before, *targets)):
            if (creature in before) != (creature in targets):
                runtime.bus.record(events.TargetChanged(creature, casting.entry.id, casting.id, creature in targets))
                if creature in before and casting.profile is not None:
                    self._take_grants(casting, (creature,))

    def release(self, casting: Casting, creature: Creature, reason: str = "no_target") -> None:
        """Let one creature go."""
        if creature in casting.targets:
            self.retarget(casting, tuple(target for target in casting.targets if target != creature), reason)
        else:
            self._take_grants(casting, (creature,))

    def move_zone(self, casting: Casting, shape: Shape) -> None:
        """Put a casting's zone somewhere else."""
        runtime = self._runtime
        runtime.zones.remove(casting)
        runtime.journal.set(casting, "shape", shape)
        runtime.zones.add(casting)
        runtime.bus.record(events.ZonePlaced(casting.owner, casting.entry.id, casting.id, shape.origin))
        runtime.grants.take_zone_bound(casting)

    def on(self, creature: Creature) -> list[Casting]:
        """The lasting castings that target a creature, the oldest first."""
        ledger = self._runtime.ledger
        return [ledger.castings[key] for key in sorted(ledger.by_target.get(creature, ()))]

    def of(self, owner: Creature, source: str) -> list[Casting]:
        """A creature's lasting castings of one spell or feature, the oldest first."""
        ledger = self._runtime.ledger
        castings = (ledger.castings[key] for key in sorted(ledger.by_owner.get(owner, ())))
        return [casting for casting in castings if casting.entry.id == source]

    def keeper(self, casting: Casting) -> Casting:
        """The casting that holds this one's counters. A feature's outlast each use of it."""
        ledger = self._runtime.ledger
        standing = (ledger.castings[key] for key in ledger.standing.get(casting.owner, ()))
        mine = (other for other in standing if other.entry is casting.entry and other.entry.kind == "feature")
        return next(mine, casting)

    def _start_counters(self, entry: Entry, owner: Creature, slot: int) -> dict[str, int]:
        def start(number: int | Sum) -> int:
            if isinstance(number, int):
                return number
            profile = self._runtime.view.world.profile(owner)
            return number.base + sum(
                slot if name == "slot" else own_number(profile, name) for name in each(number.plus)
            )

        return {name: max(start(number), 0) for name, number in entry.counters.items()}

    def _settle_rivals(self, casting: Casting, target: Creature) -> None:
        for rival in self.on(target):
            if rival.entry.id != casting.entry.id or casting.ended:
                continue
            if casting.entry.stacking == "strongest":
                self.release(rival if _strength(casting) >= _strength(rival) else casting, target, "replaced")
            elif rival.owner == casting.owner:
                self.release(rival, target, "replaced")

    def _listen(self, casting: Casting) -> None:
        runtime = self._runtime
        runtime.subscriptions.add(casting)
        if casting.profile is not None:
            runtime.journal.add(runtime.ledger.by_owner, casting.owner, casting.id)
            for target in casting.targets:
                runtime.journal.add(runtime.ledger.by_target, target, casting.id)
            if casting.entry.sustain_cost:
                runtime.journal.add(runtime.ledger.sustained, casting.owner, casting.id)

    def _stop_listening(self, casting: Casting) -> None:
        runtime = self._runtime
        runtime.subscriptions.remove(casting)
        if casting.profile is not None:
            runtime.journal.remove(runtime.ledger.by_owner, casting.owner, casting.id)
            for target in casting.targets:
                runtime.journal.remove(runtime.ledger.by_target, target, casting.id)
            runtime.journal.remove(runtime.ledger.sustained, casting.owner, casting.id)


def _strength(casting: Casting) -> tuple[int, int]:
    """The slot, then how many of the file's level thresholds the caster has reached."""
    level = casting.profile.level if casting.profile else 0
    steps = (step for effect in casting.entry.effects for step in walk(effect.do))
    thresholds = {int(key) for step in steps if isinstance(step, Amount) for key in step.at_level or ()}
    return casting.slot, sum(threshold <= level for threshold in thresholds)
