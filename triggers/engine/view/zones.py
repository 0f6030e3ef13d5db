"""Areas on the map: who is in a shape, and which zones lie on a place."""

from collections.abc import Hashable, Iterable

from triggers.content.spell import Area, Entry
from triggers.engine.state.casting import LASTING, Casting
from triggers.engine.state.ledger import Ledger
from triggers.engine.view.geometry import Geometry
from triggers.engine.view.host import Host
from triggers.engine.view.roster import Roster
from triggers.world import Creature, Place, Shape


class Zones:
    """The zones of running castings, read from an index so that a far zone costs nothing."""

    def __init__(self, host: Host, ledger: Ledger, roster: Roster, geometry: Geometry) -> None:
        self._near, self._ledger, self._roster, self._geometry = host.proximity, ledger, roster, geometry

    def place(self, entry: Entry, area: Area, owner: Creature, at: Place | None, through: Place | None = None) -> Shape:
        """Where an area lies when its owner aims at a place."""
        if entry.starts_at_owner(area) or at is None:
            return Shape(area.shape, area.size, self._geometry.position(owner), None if area.shape == "radius" else at)
        return Shape(area.shape, area.size, at, through if area.shape == "wall" else None)

    def shape(self, casting: Casting) -> Shape | None:
        """Where a casting's zone lies now."""
        zone = casting.entry.zone
        if casting.shape is not None or zone is None or not zone.follows:
            return casting.shape
        center = self._geometry.position(casting.owner)
        return None if center is None else Shape("radius", zone.size, center)

    def holds(self, casting: Casting, creature: Creature, at: Place | None = None) -> bool:
        """Whether a casting's zone affects a creature, standing where it does or `at` a place."""
        at = self._geometry.position(creature) if at is None else at
        if casting.entry.stacking == "strongest" and casting.kind is LASTING and not casting.ended:
            return casting in self.on(creature, at)
        return self._reaches(casting, creature, at)

    def _reaches(self, casting: Casting, creature: Creature, at: Place | None) -> bool:
        zone, shape = casting.entry.zone, self.shape(casting)
        if zone is None or shape is None or at is None:
            return False
        if creature == casting.owner and casting.shape is None:
            return zone.affects == "anyone"
        return self._roster.on_side(creature, zone.affects, casting.owner) and self._geometry.is_in(shape, creature, at)

    def on(self, creature: Creature, at: Place | None) -> list[Casting]:
        """The castings whose zones would affect a creature at a place, the oldest first."""
        ledger, near = self._ledger, self._near
        if not (ledger.placed_zones or ledger.auras) or at is None:
            return []
        ids: tuple[int, ...] = ()
        for region in (None,) if near is None else near.regions(at, 0):
            ids += ledger.placed_zones.get(region, ())
        if ledger.auras:
            owners = (
                ledger.auras if near is None else (creature, *self._geometry.about(creature, ledger.widest_aura, at))
            )
            for owner in owners:
                ids += ledger.auras.get(owner, ())
        if not ids:
            return []
        castings = (ledger.castings[key] for key in sorted(set(ids)))
        found = [casting for casting in castings if self._reaches(casting, creature, at)]
        return found if len(found) < 2 else [casting for casting in found if not _is_outranked(casting, found)]

    def occupants(self, casting: Casting) -> tuple[Creature, ...]:
        """Those whom a casting's zone affects, in turn order. An aura leaves its owner out."""
        zone = casting.entry.zone
        inside = self.caught(zone, self.shape(casting), casting.owner, casting.shape is None) if zone else ()
        return tuple(c for c in inside if casting.entry.stacking != "strongest" or self.holds(casting, c))

    def caught(self, area: Area, shape: Shape | None, owner: Creature, spare_owner: bool) -> tuple[Creature, ...]:
        """The creatures in a shape that an area affects, in turn order."""
        roster, geometry = self._roster, self._geometry
        if shape is None or shape.origin is None:
            return ()
        inside = [
            creature
            for creature in geometry.around(shape.origin, _extent(shape))
            if roster.is_present(creature)
            and roster.on_side(creature, area.affects, owner)
            and not (spare_owner and creature == owner)
            and geometry.is_in(shape, creature, geometry.position(creature))
        ]
        return tuple(roster.in_turn_order(inside))

    def regions(self, shape: Shape) -> Iterable[Hashable]:
        """The keys under which a shape is indexed."""
        return (None,) if self._near is None else self._near.regions(shape.origin, _extent(shape))


def _is_outranked(casting: Casting, others: Iterable[Casting]) -> bool:
    rivals = (other for other in others if other.entry.id == casting.entry.id and casting.entry.stacking == "strongest")
    return any((other.strength, other.id) > (casting.strength, casting.id) for other in rivals)


def _extent(shape: Shape) -> int:
    """How far a shape can reach from its origin on any map. A cube's far corner is beyond its side."""
    return 2 * shape.size if shape.kind == "cube" else shape.size
