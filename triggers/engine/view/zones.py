"""Areas on the map: who is in a shape, and which zones lie on a place."""

from collections.abc import Callable, Hashable, Iterable
from itertools import chain, cycle, islice, pairwise, product
from typing import get_args

from triggers.content import limits
from triggers.content.areas import Area, Zone
from triggers.content.settings import Settings
from triggers.content.words import Direction
from triggers.engine.state.casting import LASTING, Casting
from triggers.engine.state.ledger import Ledger
from triggers.engine.view.geometry import Geometry
from triggers.engine.view.host import Host
from triggers.engine.view.roster import Roster
from triggers.world import Creature, Life, Place, Shape

_PAST_REACH = Life.DEAD, Life.GONE
_FEW = 2
"""So many zones are quicker tried one by one than looked up."""


class Zones:
    """The zones of running castings, read from an index so that a far zone costs nothing."""

    def __init__(self, host: Host, ledger: Ledger, roster: Roster, geometry: Geometry, settings: Settings) -> None:
        self._compass, self._edition = host.compass, settings.edition
        self._never_overlap = settings.overlapping_zones == "strongest"
        self._near, self._ledger, self._roster, self._geometry = host.proximity, ledger, roster, geometry

    def place(
        self, area: Area, upcast: int, start: Creature | None, at: Place | None, through: Place | None = None
    ) -> Shape:
        """Where an area lies: at a place, or if it has a creature to `start` from, toward that place."""
        size = area.size_at(upcast)
        if start is not None:
            toward = None if area.shape in ("radius", "ring") else at
            return Shape(area.shape, size, self._geometry.edge(start, toward), toward)
        if area.shape == "wall" and area.ring is not None and through is None:
            return Shape("ring", area.ring, at)
        if area.shape == "radius" and self.applies(area.spreads) and self._compass is not None:
            return Shape("burst", size, at)
        return Shape(area.shape, size, at, through if area.shape == "wall" else None)

    def lanes(self, area: Area, shape: Shape) -> list[Shape]:
        """A wide line as lines side by side, and any other shape as itself."""
        found, compass = [shape], self._compass
        if not area.width or compass is None or shape.toward is None:
            return found
        is_level = compass.direction(shape.origin, shape.toward) in ("east", "west")
        for side in islice(cycle(("south", "north") if is_level else ("east", "west")), area.width // 5 - 1):
            outer = found[-2] if len(found) > 1 else shape
            origin, toward = compass.beside(outer.origin, side), compass.beside(outer.toward, side)
            found.append(outer if origin is None or toward is None else Shape(shape.kind, shape.size, origin, toward))
        return found

    def applies(self, when: str | None) -> bool:
        """Whether a trait that holds `always`, under any `edition`, or under one, does in this fight."""
        return when == "always" or (self._edition is not None and when in ("edition", self._edition))

    def shape(self, casting: Casting) -> Shape | None:
        """Where a casting's zone lies now."""
        zone = casting.entry.zone
        if casting.shape is not None or zone is None or not zone.follows:
            return casting.shape
        center = self._geometry.position(casting.owner)
        return None if center is None else Shape("radius", zone.size_at(casting.slot - casting.entry.level), center)

    def holds(self, casting: Casting, creature: Creature, at: Place | None = None) -> bool:
        """Whether a casting's zone affects a creature, standing where it does or `at` a place."""
        at = self._geometry.position(creature) if at is None else at
        if self._is_exclusive(casting) and casting.kind is LASTING and not casting.ended:
            return casting in self.on(creature, at)
        return self._reaches(casting, creature, at)

    def _reaches(self, casting: Casting, creature: Creature, at: Place | None) -> bool:
        return self._lies_on(casting, creature, at) and not (
            self._ledger.screens and self.shield(casting, creature, at)
        )

    def screens(self, *places: Place) -> list[tuple[Casting, Zone]]:
        """The zones that stand in the way of something, the oldest first: all, or those near the span of `places`."""
        ledger = self._ledger
        keys: Iterable[int] = ledger.screens
        if places and self._near is not None and len(ledger.screens) > _FEW:
            feet = 5 + max(self._geometry.between(places[0], place) for place in places)
            groups = (ledger.placed_zones.get(region, ()) for region in self._near.regions(places[0], feet))
            keys = ledger.screens.keys() & chain(*groups, *ledger.auras.values())
        castings = map(ledger.castings.__getitem__, sorted(keys))
        return [(casting, zone) for casting in castings if (zone := casting.entry.zone)]

    def screening(self, creature: Creature) -> list[Zone]:
        """Those of them that a creature is in."""
        at = self._geometry.position(creature)
        near = self.screens(*self._geometry.body(creature))
        return [zone for casting, zone in near if self._reaches(casting, creature, at)]

    def shield(self, casting: Casting, creature: Creature, at: Place | None = None) -> Casting | None:
        """The casting whose zone keeps a spell from a creature, if any does."""
        entry, where = casting.entry, self._geometry.position
        if entry.kind != "spell" or (entry.zone and entry.zone.antimagic):
            return None
        for other, zone in self.screens(*self._geometry.body(creature, at)):
            if other is casting or not (zone.wards or zone.antimagic):
                continue
            most = zone.wards.level + zone.wards.per_slot * (other.slot - other.entry.level) if zone.wards else -1
            level = casting.slot if zone.wards and zone.wards.by_slot else entry.level
            is_warded = level <= most and not self._lies_on(other, casting.owner, where(casting.owner))
            if (zone.antimagic or is_warded) and self._lies_on(other, creature, where(creature) if at is None else at):
                return other
        return None

    def is_between(self, casting: Casting, one: Place, other: Place, *, ends: bool = True) -> bool:
        """Whether a casting's zone lies on the way between two places, or with `ends` on either."""
        shape, way = self.shape(casting), self._geometry.way(one, other)
        if shape is None:
            return False
        shapes, covers = self.spread(shape, None if casting.shape else casting.owner), self._geometry.covers
        if any(covers(part, place) for place in (way if ends else way[1:-1]) for part in shapes):
            return True
        # A diagonal way can slip between two places of a diagonal wall.
        return shape.kind == "wall" and self._cuts(shape, one, other)

    def _cuts(self, wall: Shape, one: Place, other: Place) -> bool:
        if self._compass is None or wall.toward is None:
            return False
        side, way = self._compass.side, self._geometry.way(one, other)
        return any(side(wall.origin, wall.toward, a) * side(wall.origin, wall.toward, b) < 0 for a, b in pairwise(way))

    def is_near(self, casting: Casting, creature: Creature, feet: int, *, behind: bool) -> bool:
        """Whether a creature is within some feet of a casting's zone, and if asked, `behind` it."""
        shape, geometry = self.shape(casting), self._geometry
        if shape is None:
            return False
        for place in geometry.body(creature):
            if self._comes_within(shape, place, feet) and (not behind or self._is_behind(casting, shape, place)):
                return not (self._ledger.screens and self.shield(casting, creature))
        return False

    def _comes_within(self, shape: Shape, place: Place, feet: int) -> bool:
        geometry = self._geometry
        if shape.kind == "ring":
            return abs(geometry.between(shape.origin, place) - shape.size) <= feet
        ends = [shape.origin, *([] if shape.toward is None else [shape.toward])]
        ways = [geometry.way(place, end) for end in (geometry.way(ends[0], ends[-1]) if shape.kind == "wall" else ends)]
        if shape.kind == "cube":
            ways += (geometry.way(near, shape.origin) for near in self._block(place, feet))
        return any(geometry.covers(shape, one) for way in ways for one in way if geometry.between(place, one) <= feet)

    def _block(self, center: Place, feet: int) -> set[Place]:
        """The places a few steps from one, as far as the world has a compass."""
        found, compass = {center}, self._compass
        for _ in range(min(feet, limits.REACH) // 5 if compass else 0):
            found |= {compass.beside(place, way) or center for place in found for way in get_args(Direction) if compass}
        return found

    def _is_behind(self, casting: Casting, shape: Shape, place: Place) -> bool:
        def side(of: Place) -> int:
            if shape.kind == "ring":
                return 1 if self._geometry.between(shape.origin, of) < shape.size else -1
            assert self._compass is not None
            return self._compass.side(shape.origin, shape.origin if shape.toward is None else shape.toward, of)

        front = 1 if casting.front is None else side(casting.front) or 1
        return side(place) == (front if casting.is_front_behind else -front)

    def _lies_on(self, casting: Casting, creature: Creature, at: Place | None) -> bool:
        zone, shape = casting.entry.zone, self.shape(casting)
        if zone is None or shape is None or at is None:
            return False
        if (zone.grounded and self._roster.flies(creature)) or self._is_sealed(creature, casting.owner):
            return False
        if zone.unless and self._roster.has_flag(creature, zone.unless):
            return False
        if creature == casting.owner and casting.shape is None:
            return zone.affects == "anyone"
        if not self._roster.on_side(creature, zone.affects, casting.owner):
            return False
        if casting.shape is None and casting.owner in self._ledger.bulky:
            return any(self._geometry.is_in(one, creature, at) for one in self.spread(shape, casting.owner))
        return self._geometry.is_in(shape, creature, at)

    def spread(self, shape: Shape, center: Creature | None) -> list[Shape]:
        """A radius around a creature runs from each of its places."""
        if center not in self._ledger.bulky or shape.kind != "radius":
            return [shape]
        return [shape._replace(origin=place) for place in self._geometry.body(center)]

    def step_cost(self, mover: Creature, origin: Place | None, destination: Place) -> int:
        """The feet of a step, by the worst zone that it takes some part of a creature onto."""
        feet = 5
        for casting in self.on(mover, destination, _is_rough):
            zone, shape = casting.entry.zone, self.shape(casting)
            if zone and shape and (cost := zone.step_cost or 10 * zone.difficult) > feet:
                shapes = self.spread(shape, None if casting.shape else casting.owner)
                entered = product(shapes, self._geometry.entered(mover, origin, destination))
                if mover not in self._ledger.bulky or any(self._geometry.covers(*pair) for pair in entered):
                    feet = cost
        return feet

    def on(self, creature: Creature, at: Place | None, only: Callable[[Zone], object] = bool) -> list[Casting]:
        """The castings whose zones, or `only` some, would affect a creature at a place, the oldest first."""
        ledger, near = self._ledger, self._near
        if not (ledger.placed_zones or ledger.auras) or at is None:
            return []
        ids: tuple[int, ...] = ()
        for place in self._geometry.body(creature, at) if creature in ledger.bulky else (at,):
            for region in (None,) if near is None else near.regions(place, 0):
                ids += ledger.placed_zones.get(region, ())
        if ledger.auras:
            are_few = near is None or len(ledger.auras) <= _FEW
            owners = ledger.auras if are_few else (creature, *self._geometry.about(creature, ledger.widest_aura, at))
            for owner in owners:
                ids += ledger.auras.get(owner, ())
        if not ids:
            return []
        castings = (ledger.castings[key] for key in sorted(set(ids)))
        found = [c for c in castings if (zone := c.entry.zone) and only(zone) and self._reaches(c, creature, at)]
        return found if len(found) < 2 else [casting for casting in found if not self._is_outranked(casting, found)]

    def occupants(self, casting: Casting) -> tuple[Creature, ...]:
        """Those whom a casting's zone affects, in turn order. An aura leaves its owner out."""
        zone = casting.entry.zone
        is_aura = casting.shape is None
        inside = self.caught(zone, self.shape(casting), casting.owner, is_aura, is_aura) if zone else ()
        is_plain = not (self._is_exclusive(casting) or self._ledger.screens)
        return tuple(c for c in inside if is_plain or self.holds(casting, c))

    def caught(
        self, area: Area, shape: Shape | None, owner: Creature, spare_owner: bool, around_owner: bool
    ) -> tuple[Creature, ...]:
        """The creatures in a shape that an area affects, in turn order."""
        roster, geometry = self._roster, self._geometry
        if shape is None or shape.origin is None:
            return ()
        shapes = self.spread(shape, owner if around_owner else None)
        near = geometry.about(owner, shape.size) if len(shapes) > 1 else geometry.around(shape.origin, _extent(shape))
        inside = [
            creature
            for creature in near
            if roster.life(creature) not in _PAST_REACH
            and roster.on_side(creature, area.affects, owner)
            and not (spare_owner and creature == owner)
            and not (area.grounded and roster.flies(creature))
            and not self._is_sealed(creature, owner)
            and any(geometry.is_in(one, creature, geometry.position(creature)) for one in shapes)
        ]
        return tuple(roster.in_turn_order(inside))

    def regions(self, shape: Shape) -> Iterable[Hashable]:
        """The keys under which a shape is indexed."""
        return (None,) if self._near is None else self._near.regions(shape.origin, _extent(shape))

    def _is_sealed(self, creature: Creature, owner: Creature) -> bool:
        has_flag = self._roster.has_flag
        return creature != owner and (has_flag(creature, "sealed") or has_flag(owner, "sealed"))

    def _is_exclusive(self, casting: Casting) -> bool:
        return self._never_overlap or casting.entry.stacking == "strongest"

    def _is_outranked(self, casting: Casting, others: Iterable[Casting]) -> bool:
        rivals = (other for other in others if other is not casting and other.entry.id == casting.entry.id)
        return any(self._is_exclusive(casting) and (o.strength, o.id) > (casting.strength, casting.id) for o in rivals)


def _is_rough(zone: Zone) -> bool:
    return bool(zone.step_cost or zone.difficult)


def _extent(shape: Shape) -> int:
    """How far a shape can reach from its origin on any map. A cube's far corner is beyond its side."""
    return 2 * shape.size if shape.kind == "cube" else shape.size
