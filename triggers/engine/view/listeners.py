"""Finding, in the index of subscriptions, those that an event may concern."""

from collections.abc import Hashable, Iterable, Iterator, Sequence

from triggers.engine.state.ledger import Ledger
from triggers.engine.state.subscriptions import Candidate, Listeners, Lookup
from triggers.engine.view.geometry import Geometry
from triggers.engine.view.host import Host
from triggers.engine.view.zones import Zones
from triggers.events import Casts, Deed
from triggers.world import Creature, Place

_CROSSING = ("leaving", "entering")


def recipients(event: Deed) -> Sequence[Creature]:
    """Those on the receiving end of an event."""
    if not isinstance(event, Casts):
        return (getattr(event, "recipient", None),)
    return event.targets if len(event.targets) < 2 else tuple(dict.fromkeys(event.targets))


class Finder:
    """An event costs nothing for the subscriptions that it cannot concern."""

    def __init__(self, host: Host, ledger: Ledger, geometry: Geometry, zones: Zones, explain: bool) -> None:
        self._near, self._ledger, self._geometry, self._zones = host.proximity, ledger, geometry, zones
        self._far, self._explain = host.long_reach, explain

    def find(self, lookups: dict[Lookup, Listeners], event: Deed) -> list[Candidate]:
        """The candidates. With `explain`, also the spells' that the index skips, so that their silence has a reason."""
        found: list[Candidate] = []
        for lookup, listeners in lookups.items():
            if not listeners:
                continue
            keyed_by, role, _ = lookup
            for subject in (event.actor,) if role == "actor" else recipients(event):
                if keyed_by == "creature":
                    for subscription in listeners.get(subject, ()):
                        found.append((subscription, subject, event))
                    continue
                for key in () if subject is None else self._keys(lookup, listeners, subject, event):
                    # No creature crosses its own reach.
                    if (key != subject or keyed_by not in _CROSSING) and key in listeners:
                        for subscription in listeners[key]:
                            found.append((subscription, subject, event))
        if self._explain:
            found += _bystanders(lookups, found, event)
        return found

    def _keys(self, lookup: Lookup, listeners: Listeners, subject: Creature, event: Deed) -> Iterable[Hashable]:
        keyed_by = lookup.keyed_by
        if keyed_by in ("leaving", "entering", "near"):
            if self._near is None or subject in self._ledger.gone:
                return list(listeners)
            if keyed_by == "near":
                return self._geometry.about(subject, lookup.feet)
            at = event.origin if keyed_by == "leaving" else event.destination  # type: ignore[attr-defined]
            if at is None or self._ledger.bulky:
                return self._about_a_body(subject, at)
            near = self._near.near(at, self._near.longest_reach())
            return {*near, *far} if self._far is not None and (far := [*self._far.reaching(at, 0)]) else near
        if keyed_by == "zone":
            return [casting.id for casting in self._zones.on(subject, self._geometry.position(subject))]
        return (getattr(event, "casting", None) if keyed_by == "casting" else None,)

    def _about_a_body(self, subject: Creature, at: Place | None) -> Iterable[Creature]:
        assert self._near is not None
        if not (places := self._geometry.body(subject, at)):
            return ()  # it is off the map
        near, far = self._geometry.about(subject, self._near.longest_reach(), at), self._far
        if far is None:
            return near
        return {*near, *far.reaching(places[0], max(self._geometry.between(places[0], one) for one in places))}


def _bystanders(lookups: dict[Lookup, Listeners], found: list[Candidate], event: Deed) -> Iterator[Candidate]:
    seen = {(s.casting, s.position) for s, _, _ in found}
    for lookup, listeners in lookups.items():
        subject = event.actor if lookup.role == "actor" else next(iter(recipients(event)), None)
        for s in (s for group in listeners.values() for s in group if s.is_spell and lookup.keyed_by != "casting"):
            if (s.casting, s.position) not in seen:
                seen.add((s.casting, s.position))
                yield s._replace(is_bystander=True), subject, event
