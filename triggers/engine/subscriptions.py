"""Who listens to what. Subscriptions are plain indexed data behind one long-lived receiver on each signal."""

from collections.abc import Hashable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from triggers.content.spell import Effect, Spell
from triggers.content.triggers import AnyTrigger, Filter, OnCasterAction, OnEnterArea, OnExitArea
from triggers.engine.ledger import Casting
from triggers.engine.signals import CreatureSignal
from triggers.events import Casts, Deed, Move
from triggers.world import Creature

if TYPE_CHECKING:
    from triggers.engine.runtime import Runtime


class Subscription(NamedTuple):
    """One effect of one casting, waiting. Subscriptions sort in the order in which they fire."""

    rank: tuple[int, bool]
    is_spell: bool
    casting: int
    position: int
    """The effect's place in the file's `effects`, or for the offer of a reaction spell, in its `castOn`."""
    effect: Effect


class Tap(NamedTuple):
    """A way of finding, from an event, the subscriptions that it may concern."""

    scope: str
    """What the table is keyed by: the `creature` listened to, an owner that it is `near` or whose reach
    it is `leaving` or `entering`, a `zone` that holds it, the event's own `casting`, or nothing, for `all`."""
    role: str
    feet: int = 0


_CROSSING = ("leaving", "entering")

Table = dict[Hashable, tuple[Subscription, ...]]
Candidate = tuple[Subscription, Creature, Deed]
"""A subscription, the creature whose part in an event it would answer, and that event."""


class Subscriptions:
    """The index, and the receivers that read it."""

    def __init__(self, runtime: "Runtime") -> None:
        self._runtime = runtime
        self._taps: dict[str, dict[str, dict[Tap, Table]]] = {}
        """By signal, then by timing."""

    def copy_from(self, other: "Subscriptions") -> None:
        """Take over another engine's subscriptions."""
        for name, timings in other._taps.items():
            for timing, taps in timings.items():
                for tap, table in taps.items():
                    if table:
                        self._table(name, timing, tap).update(table)

    def add(self, casting: Casting) -> None:
        """Subscribe all of a casting's triggers."""
        for table, key, subscription in self._slots(casting):
            self._runtime.journal.add(table, key, subscription)

    def remove(self, casting: Casting) -> None:
        """Unsubscribe them."""
        for table, key, _ in self._slots(casting):
            others = tuple(other for other in table.get(key, ()) if other.casting != casting.id)
            self._runtime.journal.replace(table, key, others)

    def send(self, signal: CreatureSignal, sender: Creature, event: Deed) -> Sequence[Candidate]:
        """Publish an event. Hosts' receivers watch it, and ours returns the candidates."""
        ours = signal._engine
        if ours is not None and event.timing not in self._taps[signal.name] and len(signal.receivers) == 1:
            return ()  # only we are connected, and only for the act's other moment
        for receiver, found in signal.send(sender, event=event):
            if receiver is ours:
                return found  # type: ignore[no-any-return]
        return ()

    def find(self, name: str, event: Deed) -> list[Candidate]:
        """The candidates for an event, without telling anyone of it."""
        found: list[Candidate] = []
        timings = self._taps.get(name)
        taps = timings.get(event.timing) if timings else None
        for tap, table in taps.items() if taps else ():
            for subject in () if not table else (event.actor,) if tap.role == "actor" else recipients(event):
                for key in () if subject is None else self._keys(tap, table, subject, event):
                    # No creature crosses its own reach.
                    if key in table and (key != subject or tap.scope not in _CROSSING):
                        found += [(subscription, subject, event) for subscription in table[key]]
        if taps and self._runtime.explain:
            found += self._bystanders(taps, found, event)
        return found

    def of_owner(self, name: str, owner: Creature) -> Sequence[Subscription]:
        """An owner's subscriptions to a trigger that no signal carries."""
        timings = self._taps.get(name)
        return [s for table in timings["after"].values() for s in table.get(owner, ())] if timings else ()

    def _keys(self, tap: Tap, table: Table, subject: Creature, event: Deed) -> Any:
        scope, view = tap.scope, self._runtime.view
        if scope == "creature":
            return (subject,)
        if scope in ("leaving", "entering", "near"):
            near = view.proximity
            if near is None or subject in view.ledger.gone:
                return list(table)
            if scope == "near":
                return near.near(view.position(subject), tap.feet)
            assert isinstance(event, Move)
            return near.near(event.origin if scope == "leaving" else event.destination, near.longest_reach())
        if scope == "zone":
            return [casting.id for casting in self._runtime.zones.at(subject, view.position(subject))]
        return (getattr(event, "casting", None) if scope == "casting" else None,)

    @staticmethod
    def _bystanders(taps: dict[Tap, Table], found: list[Candidate], event: Deed) -> Iterator[Candidate]:
        """The spells' subscriptions that the index skips, so that their silence too gets its reason."""
        seen = {(s.casting, s.position) for s, _, _ in found}
        for tap, table in taps.items():
            subject = event.actor if tap.role == "actor" else next(iter(recipients(event)), None)
            for s in (s for group in table.values() for s in group if s.is_spell and tap.scope != "casting"):
                if (s.casting, s.position) not in seen:
                    seen.add((s.casting, s.position))
                    yield s, subject, event

    def _slots(self, casting: Casting) -> Iterator[tuple[Table, Hashable, Subscription]]:
        entry = casting.entry
        is_spell = isinstance(entry, Spell)
        effects = entry.effects
        if casting.profile is None:
            effects = entry.offers if isinstance(entry, Spell) else [] if entry.cost else effects
        for position, effect in enumerate(effects):
            if effect.on_cast:
                continue
            trigger = effect.trigger
            subscription = Subscription(trigger.rank, is_spell, casting.id, position, effect)
            tap, keys = _placement(trigger, casting)
            table = self._table(trigger.type, trigger.stage, tap)
            for key in keys:
                yield table, key, subscription

    def _table(self, name: str, timing: str, tap: Tap) -> Table:
        if name not in self._taps:
            self._taps[name] = {}
            if signal := getattr(self._runtime.bus.signals, name, None):
                # One receiver for good: blinker keeps a little memory for each one that comes and goes.
                signal._engine = signal.connect(lambda _, event: self.find(name, event), weak=False)
        return self._taps[name].setdefault(timing, {}).setdefault(tap, {})


def in_order(candidates: Sequence[Candidate]) -> Sequence[Candidate]:
    """The candidates in the order in which they fire."""
    return sorted(candidates, key=lambda candidate: candidate[0][:4]) if len(candidates) > 1 else candidates


def recipients(event: Deed) -> Sequence[Creature]:
    """Those on the receiving end of an event."""
    return tuple(dict.fromkeys(event.targets)) if isinstance(event, Casts) else (getattr(event, "recipient", None),)


def _placement(trigger: AnyTrigger, casting: Casting) -> tuple[Tap, Sequence[Hashable]]:
    role, of = trigger.listens_as, getattr(trigger, "of", "owner")
    if isinstance(trigger, OnCasterAction | OnEnterArea | OnExitArea):
        return Tap("casting", role), (casting.id,)
    if not isinstance(of, Filter):
        return Tap("creature", role), casting.targets if of == "target" else (casting.owner,)
    if of.inside:
        return Tap("zone", role), (casting.id,)
    if of.leaves:
        return Tap("leaving", role), (casting.owner,)
    if of.enters:
        return Tap("entering", role), (casting.owner,)
    if of.within is not None:
        return Tap("near", role, of.within), (casting.owner,)
    return Tap("all", role), (None,)
