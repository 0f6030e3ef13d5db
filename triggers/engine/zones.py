"""Areas on the map: who is in a shape, and which zones lie on a place."""

from collections.abc import Hashable, Iterable

from triggers.content.spell import Area, Entry
from triggers.engine.journal import Journal
from triggers.engine.ledger import Casting, Ledger
from triggers.engine.view import View
from triggers.world import Creature, Place, Shape


class Zones:
    """The zones of running castings, indexed so that a far zone costs nothing."""

    def __init__(self, view: View, ledger: Ledger, journal: Journal) -> None:
        self._view = view
        self._ledger = ledger
        self._journal = journal
        self.fixed: dict[Hashable, tuple[int, ...]] = {}
        self.auras: dict[Creature, tuple[int, ...]] = {}
        self._widest_aura = 0

    def copy_from(self, other: "Zones") -> None:
        """Take over another engine's index."""
        self.fixed, self.auras, self._widest_aura = other.fixed.copy(), other.auras.copy(), other._widest_aura

    def place(self, entry: Entry, area: Area, owner: Creature, at: Place | None) -> Shape:
        """Where an area lies when its owner aims at a place."""
        home = self._view.position(owner)
        if entry.range.type == "self" or area.shape in ("cone", "line") or at is None:
            return Shape(area.shape, area.size, home, None if area.shape == "radius" else at)
        return Shape(area.shape, area.size, at)

    def add(self, casting: Casting) -> None:
        """Index a casting's zone."""
        if casting.shape is not None:
            for region in self._regions(casting.shape):
                self._journal.add(self.fixed, region, casting.id)
        elif casting.entry.zone:
            self._journal.add(self.auras, casting.owner, casting.id)
            self._widest_aura = max(self._widest_aura, casting.entry.zone.size)

    def remove(self, casting: Casting) -> None:
        """Take a casting's zone out of the index."""
        if casting.shape is not None:
            for region in self._regions(casting.shape):
                self._journal.remove(self.fixed, region, casting.id)
        elif casting.entry.zone:
            self._journal.remove(self.auras, casting.owner, casting.id)

    def shape(self, casting: Casting) -> Shape | None:
        """Where a casting's zone lies now."""
        zone = casting.entry.zone
        if casting.shape is not None or zone is None:
            return casting.shape
        center = self._view.position(casting.owner)
        return None if center is None else Shape("radius", zone.size, center)

    def holds(self, casting: Casting, creature: Creature, place: Place | None) -> bool:
        """Whether a casting's zone would affect a creature that stood on a place."""
        zone, shape = casting.entry.zone, self.shape(casting)
        if zone is None or shape is None or place is None:
            return False
        if creature == casting.owner and casting.shape is None:
            return zone.affects == "anyone"
        return self._view.on_side(creature, zone.affects, casting.owner) and self.covers(shape, place)

    def at(self, creature: Creature, place: Place | None) -> list[Casting]:
        """The castings whose zones would affect a creature on a place, the oldest first."""
        if not (self.fixed or self.auras) or place is None:
            return []
        near = self._view.proximity
        ids: tuple[int, ...] = ()
        for region in (None,) if near is None else near.regions(place, 0):
            ids += self.fixed.get(region, ())
        if self.auras:
            for owner in self.auras if near is None else (creature, *near.near(place, self._widest_aura)):
                ids += self.auras.get(owner, ())
        if not ids:
            return []
        castings = (self._ledger.castings[key] for key in sorted(set(ids)))
        return [casting for casting in castings if self.holds(casting, creature, place)]

    def caught(self, area: Area, shape: Shape | None, owner: Creature, spare_owner: bool) -> tuple[Creature, ...]:
        """The creatures in a shape that an area affects, in turn order."""
        view = self._view
        if shape is None or shape.origin is None:
            return ()
        inside = [
            creature
            for creature in view.around(shape.origin, _extent(shape))
            if view.present(creature)
            and view.on_side(creature, area.affects, owner)
            and not (spare_owner and creature == owner)
            and self.covers(shape, view.position(creature))
        ]
        return tuple(view.in_turn_order(inside))

    def covers(self, shape: Shape, place: Place) -> bool:
        """Whether a place is inside a shape."""
        view = self._view
        if view.shapes is not None:
            return view.shapes.covers(shape, place)
        return view.map is not None and view.map.measure(shape.origin, place) <= shape.size

    def _regions(self, shape: Shape) -> Iterable[Hashable]:
        near = self._view.proximity
        return (None,) if near is None else near.regions(shape.origin, _extent(shape))


def _extent(shape: Shape) -> int:
    """How far a shape can reach from its origin on any map. A cube's far corner is beyond its side."""
    return 2 * shape.size if shape.kind == "cube" else shape.size
