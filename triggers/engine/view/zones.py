"""Areas on the map: who is in a shape, and which zones lie on a place."""

from collections.abc import Hashable, Iterable

from triggers.content.settings import Settings
from triggers.content.spell import Area, Entry
from triggers.engine.state.casting import LASTING, Casting
from triggers.engine.state.ledger import Ledger
from triggers.engine.view.geometry import Geometry
from triggers.engine.view.host import Host
from triggers.engine.view.roster import Roster
from triggers.world import Creature, Life, Place, Shape

_PAST_REACH = Life.DEAD, Life.GONE


class Zones:
    """The zones of running castings, read from an index so that a far zone costs nothing."""

    def __init__(self, host: Host, ledger: Ledger, roster: Roster, geometry: Geometry, settings: Settings) -> None:
        self._never_overlap = settings.overlapping_zones == "strongest"
        self._near, self._ledger, self._roster, self._geometry = host.proximity, ledger, roster, geometry

    def place(self, entry: Entry, area: Area, owner: Creature, at: Place | None, through: Place | None = None) -> Shape:
        """Where an area lies when its owner aims at a place."""
        if entry.starts_at_owner(area) or at is None:
            toward = None if area.shape == "radius" else at
            return Shape(area.shape, area.size, self._geometry.edge(owner, toward), toward)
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
        if self._is_exclusive(casting) and casting.kind is LASTING and not casting.ended:
            return casting in self.on(creature, at)
        return self._reaches(casting, creature, at)

    def _reaches(self, casting: Casting, creature: Creature, at: Place | None) -> bool:
        zone, shape = casting.entry.zone, self.shape(casting)
        if zone is None or shape is None or at is None:
            return False
        if zone.grounded and self._roster.flies(creature):
            return False
        if creature == casting.owner and casting.shape is None:
            return zone.affects == "anyone"
        if not self._roster.on_side(creature, zone.affects, casting.owner):
            return False
        if casting.shape is None and casting.owner in self._ledger.bulky:
            return any(self._geometry.is_in(one, creature, at) for one in self._spread(shape, casting.owner))
        return self._geometry.is_in(shape, creature, at)

    def _spread(self, shape: Shape, center: Creature | None) -> list[Shape]:
        """A radius around a creature runs from each of its places."""
        if center not in self._ledger.bulky or shape.kind != "radius":
            return [shape]
        return [shape._replace(origin=place) for place in self._geometry.body(center)]

    def slows(self, mover: Creature, origin: Place | None, destination: Place) -> bool:
        """Whether a step takes some part of a creature onto a zone's difficult terrain."""
        rough = [c for c in self.on(mover, destination) if c.entry.zone and c.entry.zone.difficult]
        if not rough or mover not in self._ledger.bulky:
            return bool(rough)
        shapes = (one for c in rough if (s := self.shape(c)) for one in self._spread(s, None if c.shape else c.owner))
        entered = self._geometry.entered(mover, origin, destination)
        return any(self._geometry.covers(shape, place) for shape in shapes for place in entered)

    def on(self, creature: Creature, at: Place | None) -> list[Casting]:
        """The castings whose zones would affect a creature at a place, the oldest first."""
        ledger, near = self._ledger, self._near
        if not (ledger.placed_zones or ledger.auras) or at is None:
            return []
        ids: tuple[int, ...] = ()
        for place in self._geometry.body(creature, at) if creature in ledger.bulky else (at,):
            for region in (None,) if near is None else near.regions(place, 0):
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
        return found if len(found) < 2 else [casting for casting in found if not self._is_outranked(casting, found)]

    def occupants(self, casting: Casting) -> tuple[Creature, ...]:
        """Those whom a casting's zone affects, in turn order. An aura leaves its owner out."""
        zone = casting.entry.zone
        is_aura = casting.shape is None
        inside = self.caught(zone, self.shape(casting), casting.owner, is_aura, is_aura) if zone else ()
        return tuple(c for c in inside if not self._is_exclusive(casting) or self.holds(casting, c))

    def caught(
        self, area: Area, shape: Shape | None, owner: Creature, spare_owner: bool, around_owner: bool
    ) -> tuple[Creature, ...]:
        """The creatures in a shape that an area affects, in turn order."""
        roster, geometry = self._roster, self._geometry
        if shape is None or shape.origin is None:
            return ()
        shapes = self._spread(shape, owner if around_owner else None)
        near = geometry.about(owner, shape.size) if len(shapes) > 1 else geometry.around(shape.origin, _extent(shape))
        inside = [
            creature
            for creature in near
            if roster.life(creature) not in _PAST_REACH
            and roster.on_side(creature, area.affects, owner)
            and not (spare_owner and creature == owner)
            and not (area.grounded and roster.flies(creature))
            and any(geometry.is_in(one, creature, geometry.position(creature)) for one in shapes)
        ]
        return tuple(roster.in_turn_order(inside))

    def regions(self, shape: Shape) -> Iterable[Hashable]:
        """The keys under which a shape is indexed."""
        return (None,) if self._near is None else self._near.regions(shape.origin, _extent(shape))

    def _is_exclusive(self, casting: Casting) -> bool:
        return self._never_overlap or casting.entry.stacking == "strongest"

    def _is_outranked(self, casting: Casting, others: Iterable[Casting]) -> bool:
        rivals = (other for other in others if other.entry.id == casting.entry.id and self._is_exclusive(casting))
        return any((other.strength, other.id) > (casting.strength, casting.id) for other in rivals)


def _extent(shape: Shape) -> int:
    """How far a shape can reach from its origin on any map. A cube's far corner is beyond its side."""
    return 2 * shape.size if shape.kind == "cube" else shape.size
