"""The emitter for creatures that join and leave."""

from collections.abc import Collection

from triggers import events
from triggers.content.errors import did_you_mean
from triggers.content.spell import Entry, Spell
from triggers.engine.emitters.base import Emitter
from triggers.engine.errors import HostError
from triggers.engine.verdicts import Act
from triggers.world import Creature


class Creatures(Emitter):
    """Keeps the engine's roster in step with the host's. Those in the world at the start are already in it."""

    __slots__ = ()

    def joined(self, creature: Creature) -> Act[None]:
        """Report a creature that is now in the world, or one whose spells, features or flags have changed.

        What it already had keeps its state.
        """
        yield from ()
        runtime = self._runtime
        ledger = runtime.ledger
        self._check(creature)
        runtime.journal.drop(ledger.gone, creature)
        for host in [host for host, ghosts in ledger.ghosts.items() if creature in ghosts]:
            runtime.journal.remove(ledger.ghosts, host, creature)
        self._equip(creature)
        runtime.bus.record(events.CreatureJoined(creature, runtime.view.name(creature)))

    def removed(self, creature: Creature) -> Act[None]:
        """Report a creature that leaves, while the world still has it. The engine never asks about it again.

        It loses its concentration. Other spells by it or on it run their time.
        """
        yield from ()
        runtime = self._runtime
        ledger, journal, bus = runtime.ledger, runtime.journal, runtime.bus
        order = list(runtime.view.world.creatures())
        if creature not in order:
            raise HostError(f"Report that {creature} was removed before taking it out of the world.")
        outer, bus.cause = bus.cause, bus.record(events.CreatureLeft(creature))
        runtime.castings.break_concentration(creature)
        self._unequip(creature)
        bus.cause = outer
        ghosts = (*ledger.ghosts.get(creature, ()), creature)
        journal.drop(ledger.ghosts, creature)
        journal.drop(ledger.members, creature)
        for ghost in ghosts:
            journal.put(ledger.gone, ghost, ledger.active == creature or ledger.gone.get(ghost, False))
        later = order[order.index(creature) + 1 :] + order
        if (heir := next((other for other in later if other not in ledger.gone), None)) is not None:
            journal.put(ledger.ghosts, heir, (*ghosts, *ledger.ghosts.get(heir, ())))

    def _features(self, creature: Creature) -> list[str]:
        runtime = self._runtime
        return list(dict.fromkeys((*runtime.library.universal, *runtime.view.world.profile(creature).features)))

    def _check(self, creature: Creature) -> None:
        library, profile = self._runtime.library, self._runtime.view.world.profile(creature)
        for kind, names in ("spell", profile.spells), ("feature", profile.features):
            for name in names:
                if name not in library or library[name].kind != kind:
                    raise HostError(
                        f'{creature} has the {kind} "{name}", which is not loaded.{did_you_mean(name, library)}'
                    )

    def _equip(self, creature: Creature) -> None:
        """Bring what the engine holds for a creature in line with its profile."""
        runtime = self._runtime
        profile = runtime.view.world.profile(creature)
        entries = map(runtime.library.__getitem__, (*self._features(creature), *dict.fromkeys(profile.spells)))
        standing = {entry.id: entry for entry in entries if _stands(entry)}
        kept = self._unequip(creature, standing, (*profile.flags, "disengaging", "dodging"))
        runtime.journal.put(runtime.ledger.members, creature, True)
        for flag in profile.flags:
            runtime.grants.give(creature, None, "flag", flag, quiet=True)
        for entry in (entry for name, entry in standing.items() if name not in kept):
            runtime.castings.stand(entry, creature)

    def _unequip(self, creature: Creature, keep: Collection[str] = (), flags: Collection[str] = ()) -> list[str]:
        """Take away a creature's standing castings and own flags, but for those named. Returns the ids kept."""
        runtime = self._runtime
        castings = [runtime.ledger.castings[key] for key in runtime.ledger.standing.get(creature, ())]
        for casting in (casting for casting in castings if casting.entry.id not in keep):
            runtime.castings.end(casting, "dismissed")
        runtime.grants.take(
            creature, lambda g: g.casting is None and g.kind == "flag" and g.name not in flags, undo=False
        )
        return [casting.entry.id for casting in castings if not casting.ended]


def _stands(entry: Entry) -> bool:
    """Whether having it takes a standing casting. A feature that is used needs one only for counters and flags."""
    return bool(entry.cast_on if isinstance(entry, Spell) else not entry.cost or entry.counters or entry.flags)
