"""Who listens to what. Subscriptions are plain indexed data behind one long-lived receiver on each signal."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from triggers.content.effect import Effect
from triggers.content.spell import Entry, Spell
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
Find = Callable[[dict[Lookup, Listeners], Deed], Sequence[Candidate]]
_Keys = Callable[[Casting], Sequence[Hashable]]
_Plan = tuple[Entry, list[tuple[int, Effect, tuple[int, bool], Listeners, _Keys]]]
"""An entry, and where each of its triggers is filed."""

_PLANS = 1_000


class Subscriptions:
    """The index. `find` is what the receiver on each signal answers with."""

    def __init__(self, journal: Journal, signals: Signals, find: Find) -> None:
        self._journal, self._signals, self._find = journal, signals, find
        self.index: dict[tuple[str, str], dict[Lookup, Listeners]] = {}
        """By trigger and timing."""
        self._plans: dict[tuple[int, bool, bool], _Plan] = {}

    def copy_from(self, other: "Subscriptions") -> None:
        """Take over another engine's subscriptions."""
        for (trigger, timing), lookups in other.index.items():
            for lookup, listeners in lookups.items():
                if listeners:
                    self._listeners(trigger, timing, lookup).update(listeners)

    def add(self, casting: Casting) -> None:
        """Subscribe all of a casting's triggers."""
        entry, filed = self._plan(casting)
        for position, effect, rank, listeners, keys_of in filed:
            subscription = Subscription(rank, entry.kind == "spell", casting.id, position, effect)
            for key in keys_of(casting):
                self._journal.add(listeners, key, subscription)

    def remove(self, casting: Casting) -> None:
        """Unsubscribe them."""
        for _, _, _, listeners, keys_of in self._plan(casting)[1]:
            for key in keys_of(casting):
                if held := listeners.get(key):
                    self._journal.replace(listeners, key, tuple([one for one in held if one.casting != casting.id]))

    def concerned(self, trigger: str, _sender: Creature, event: Deed) -> Sequence[Candidate]:
        """The subscriptions to a trigger that an event may concern."""
        lookups = self.index.get((trigger, event.timing))
        return self._find(lookups, event) if lookups else ()

    def filed_under(self, trigger: str, timing: str, key: Hashable) -> list[Subscription]:
        """The subscriptions to a trigger that are indexed by one key, such as their owner."""
        return [s for listeners in self.index.get((trigger, timing), {}).values() for s in listeners.get(key, ())]

    def _plan(self, casting: Casting) -> _Plan:
        entry, is_standing, is_last = casting.entry, casting.kind is STANDING, casting.kind is AFTERMATH
        if plan := self._plans.get((id(entry), is_standing, is_last)):
            return plan
        effects, filed = entry.effects, []
        if is_standing:
            effects = entry.offers if isinstance(entry, Spell) else [] if entry.cost else effects
        for position, effect in enumerate(effects):
            if not effect.on_cast and (trigger := effect.trigger).is_last == is_last:
                lookup, keys_of = _filing(trigger)
                listeners = self._listeners(trigger.type, trigger.stage, lookup)
                filed.append((position, effect, trigger.rank, listeners, keys_of))
        if len(self._plans) > _PLANS:
            self._plans.clear()
        plan = self._plans[id(entry), is_standing, is_last] = entry, filed
        return plan

    def _listeners(self, trigger: str, timing: str, lookup: Lookup) -> Listeners:
        if (trigger, timing) not in self.index and trigger in NAMES:
            signal = getattr(self._signals, trigger)
            # One receiver for good: blinker keeps a little memory for each one that comes and goes.
            signal._rules = signal._rules or signal.connect(partial(self.concerned, trigger), weak=False)
            signal._lookups[timing] = self.index[trigger, timing] = {}
        return self.index.setdefault((trigger, timing), {}).setdefault(lookup, {})


def in_order(candidates: Sequence[Candidate]) -> Sequence[Candidate]:
    """The candidates in the order in which they fire."""
    return sorted(candidates, key=lambda candidate: candidate[0][:4]) if len(candidates) > 1 else candidates


def _filing(trigger: BaseTrigger) -> tuple[Lookup, _Keys]:
    """How it is found, and what of a casting's it is filed under."""
    role, of = trigger.listens_as, getattr(trigger, "of", "owner")
    if trigger.is_own:
        return Lookup("casting", role), lambda casting: (casting.parent or casting.id,)
    if not isinstance(of, Filter):
        return Lookup("creature", role), attrgetter("targets") if of == "target" else _its_owner
    if of.inside:
        return Lookup("zone", role), lambda casting: (casting.id,)
    if of.leaves or of.enters:
        return Lookup("leaving" if of.leaves else "entering", role), _its_owner
    if of.within is not None:
        return Lookup("near", role, of.within), _its_owner
    return Lookup("all", role), lambda casting: (None,)


def _its_owner(casting: Casting) -> Sequence[Hashable]:
    return (casting.owner,)
