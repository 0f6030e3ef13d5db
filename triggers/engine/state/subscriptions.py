"""Who listens to what. Subscriptions are plain indexed data behind one long-lived receiver on each signal."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from triggers.content.spell import Effect, Spell
from triggers.content.triggers.base import BaseTrigger, Filter
from triggers.engine.state.casting import AFTERMATH, STANDING, Casting
from triggers.engine.state.journal import Journal
from triggers.engine.state.signals import NAMES, Signals
from triggers.events import Deed
from triggers.world import Creature


class Subscription(NamedTuple):
    """One effect of one casting, waiting. Subscriptions sort in the order in which they fire."""

    rank: tuple[int, bool]
    is_spell: bool
    casting: int
    position: int
    """The effect's place in the file's `effects`, or for the offer of a reaction spell, in its `castOn`."""
    effect: Effect
    is_bystander: bool = False
    """Whether it was found only so that its silence has a reason."""


class Lookup(NamedTuple):
    """A way of finding, from an event, the subscriptions that it may concern."""

    keyed_by: str
    """The `creature` listened to, an owner that it is `near` or whose reach it is `leaving` or `entering`, a `zone`
    that holds it, the event's own `casting`, or nothing, for `all`."""
    role: str
    feet: int = 0


Listeners = dict[Hashable, tuple[Subscription, ...]]
Candidate = tuple[Subscription, Creature, Deed]
"""A subscription, the creature whose part in an event it would answer, and that event."""


class Subscriptions:
    """The index. `find` is what the receiver on each signal answers with."""

    def __init__(self, journal: Journal, signals: Signals, find: Callable[..., Sequence[Candidate]]) -> None:
        self._journal, self._signals, self._find = journal, signals, find
        self.index: dict[tuple[str, str], dict[Lookup, Listeners]] = {}
        """By trigger and timing."""

    def copy_from(self, other: "Subscriptions") -> None:
        """Take over another engine's subscriptions."""
        for (trigger, timing), lookups in other.index.items():
            for lookup, listeners in lookups.items():
                if listeners:
                    self._listeners(trigger, timing, lookup).update(listeners)

    def add(self, casting: Casting) -> None:
        """Subscribe all of a casting's triggers."""
        for listeners, key, subscription in self._entries(casting):
            self._journal.add(listeners, key, subscription)

    def remove(self, casting: Casting) -> None:
        """Unsubscribe them."""
        for listeners, key, _ in self._entries(casting):
            if held := listeners.get(key):
                self._journal.replace(listeners, key, tuple([one for one in held if one.casting != casting.id]))

    def filed_under(self, trigger: str, timing: str, key: Hashable) -> list[Subscription]:
        """The subscriptions to a trigger that are indexed by one key, such as their owner."""
        return [s for listeners in self.index.get((trigger, timing), {}).values() for s in listeners.get(key, ())]

    def _entries(self, casting: Casting) -> Iterator[tuple[Listeners, Hashable, Subscription]]:
        entry = casting.entry
        is_spell = isinstance(entry, Spell)
        effects = entry.effects
        if casting.kind is STANDING:
            effects = entry.offers if isinstance(entry, Spell) else [] if entry.cost else effects
        for position, effect in enumerate(effects):
            trigger = effect.trigger
            if effect.on_cast or trigger.is_last != (casting.kind is AFTERMATH):
                continue
            subscription = Subscription(trigger.rank, is_spell, casting.id, position, effect)
            lookup, keys = _filing(trigger, casting)
            listeners = self._listeners(trigger.type, trigger.stage, lookup)
            for key in keys:
                yield listeners, key, subscription

    def _listeners(self, trigger: str, timing: str, lookup: Lookup) -> Listeners:
        if (trigger, timing) not in self.index and trigger in NAMES and not getattr(self._signals, trigger)._rules:
            # One receiver for good: blinker keeps a little memory for each one that comes and goes.
            signal = getattr(self._signals, trigger)
            signal._rules = signal.connect(partial(self._find, trigger), weak=False)
        return self.index.setdefault((trigger, timing), {}).setdefault(lookup, {})


def in_order(candidates: Sequence[Candidate]) -> Sequence[Candidate]:
    """The candidates in the order in which they fire."""
    return sorted(candidates, key=lambda candidate: candidate[0][:4]) if len(candidates) > 1 else candidates


def _filing(trigger: BaseTrigger, casting: Casting) -> tuple[Lookup, Sequence[Hashable]]:
    role, of = trigger.listens_as, getattr(trigger, "of", "owner")
    if trigger.is_own:
        return Lookup("casting", role), (casting.parent or casting.id,)
    if not isinstance(of, Filter):
        return Lookup("creature", role), casting.targets if of == "target" else (casting.owner,)
    if of.inside:
        return Lookup("zone", role), (casting.id,)
    if of.leaves or of.enters:
        return Lookup("leaving" if of.leaves else "entering", role), (casting.owner,)
    if of.within is not None:
        return Lookup("near", role, of.within), (casting.owner,)
    return Lookup("all", role), (None,)
