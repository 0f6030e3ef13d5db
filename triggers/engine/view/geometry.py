"""Where bodies are: the gap between two, the places that one fills, and whether it is in a shape.

Nothing else in the engine measures, so nothing else knows that a creature may fill several places.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import product
from typing import Any, TypeVar

from triggers.engine.state.ledger import Ledger
from triggers.engine.view.host import Host
from triggers.engine.view.roster import Roster
from triggers.world import Creature, Place, Shape

T = TypeVar("T")

FAR = float("inf")


class UnknownDistance(Exception):
    """Raised through a test that needs a distance, so that the referee is asked and the test run again."""

    def __init__(self, one: Creature, other: Creature, feet: float) -> None:
        self.one, self.other, self.feet = one, other, feet


class Geometry:
    """Methods that take or give places need a map."""

    def __init__(self, host: Host, ledger: Ledger, roster: Roster) -> None:
        self._host, self._roster, self._off_map = host, roster, ledger.off_map
        self._map: Any = host.map
        self._bodies: Any = host.bodies
        self._bulky = ledger.bulky
        self.has_map = host.map is not None
        self.rulings: list[tuple[set[Creature], float, bool]] = []
        """What the referee has said about distances since the last move of this act."""

    def position(self, creature: Creature) -> Place | None:
        """Where it stands, if there is a map and it is on it."""
        return None if self._map is None or creature in self._off_map else self._map.position(creature)

    def body(self, creature: Creature, at: Place | None = None) -> Sequence[Place]:
        """The places that it fills, standing where it does or `at` a place."""
        at = self.position(creature) if at is None else at
        if at is None:
            return ()
        return self._bodies.footprint(creature, at) if creature in self._bulky else (at,)

    def edge(self, creature: Creature, toward: Place | None) -> Place | None:
        """The one of its places that faces another."""
        if toward is None or creature not in self._bulky or creature in self._off_map:
            return self.position(creature)
        return self._bodies.nearest(creature, toward)

    def between(self, one: Place, other: Place) -> float:
        """The distance between two places."""
        return self._map.measure(one, other)  # type: ignore[no-any-return]

    def gap(self, one: Creature, other: Creature, at: Place | None = None) -> float:
        """The distance between two creatures, with the other standing where it does or `at` a place."""
        if one in self._off_map or (at is None and other in self._off_map):
            return FAR
        if self._bulky and (one in self._bulky or other in self._bulky):
            return min(map(partial(self.gap_to, one), self.body(other, at)))
        where = self._map.position
        return self._map.measure(where(one), where(other) if at is None else at)  # type: ignore[no-any-return]

    def gap_to(self, creature: Creature, place: Place) -> float:
        """The distance from a creature to a place."""
        return FAR if creature in self._off_map else self.between(self.edge(creature, place), place)

    def within(self, one: Creature, other: Creature, feet: float) -> bool:
        """Whether two creatures are at most `feet` apart, map or no map. May raise `UnknownDistance`."""
        if one in self._off_map or other in self._off_map:
            return bool(one == other) and self._roster.is_present(one)
        if self._map is not None:
            return self.gap(one, other) <= feet
        distances = self._host.distances
        known = 0 if one == other else distances.distance(one, other) if distances is not None else None
        if known is not None:
            return known <= feet
        for pair, asked, was_within in self.rulings:
            if pair == {one, other} and (asked <= feet if was_within else asked >= feet):
                return was_within
        raise UnknownDistance(one, other, feet)

    def hopefully(self, test: Callable[..., T], *arguments: Any) -> T:
        """Run a test where nobody can be asked. A distance that the world does not know counts as near enough."""
        if self._map is not None:
            return test(*arguments)
        ruled = len(self.rulings)
        try:
            while True:
                try:
                    return test(*arguments)
                except UnknownDistance as unknown:
                    self.rulings.append(({unknown.one, unknown.other}, unknown.feet, True))
        finally:
            del self.rulings[ruled:]

    def covers(self, shape: Shape, place: Place) -> bool:
        """Whether a place is inside a shape."""
        if shape.kind == "ring":
            return shape.size - 5 < self.between(shape.origin, place) <= shape.size
        if self._host.shapes is not None:
            if shape.kind == "wall":
                end = shape.origin if shape.toward is None else shape.toward
                return place == shape.origin or place in self._host.shapes.line(shape.origin, end)
            return self._host.shapes.covers(shape, place)
        return self._map is not None and self.between(shape.origin, place) <= shape.size

    def way(self, one: Place, other: Place) -> Sequence[Place]:
        """The places from one to another, with both. A world with no `Shapes` knows only those two."""
        return (one, other) if self._host.shapes is None else (one, *self._host.shapes.line(one, other))

    def meet(self, one: Shape, other: Shape) -> bool:
        """Whether two shapes share a place, among those between the places that they run from and to."""
        ends = ([place for place in (shape.origin, shape.toward) if place is not None] for shape in (one, other))
        places = (place for start, end in product(*ends) for place in self.way(start, end))
        return any(self.covers(one, place) and self.covers(other, place) for place in places)

    def is_in(self, shape: Shape, creature: Creature, at: Place) -> bool:
        """Whether a creature that stood at a place would be in a shape."""
        if at is None:
            return False
        if creature in self._bulky:
            return any(self.covers(shape, place) for place in self.body(creature, at))
        return self.covers(shape, at)

    def around(self, place: Place, feet: float) -> Iterable[Creature]:
        """At least everyone within `feet` of a place."""
        near = self._host.proximity
        if near is None:
            return self._host.world.creatures()
        return dict.fromkeys(near.near(place, feet)) if self._bulky else near.near(place, feet)

    def about(self, creature: Creature, feet: float, at: Place | None = None) -> Iterable[Creature]:
        """At least everyone within `feet` of a creature, standing where it does or `at` a place."""
        near = self._host.proximity
        if near is None:
            return self._host.world.creatures()
        at = self._map.position(creature) if at is None else at
        if not self._bulky:
            return near.near(at, feet)
        return self.around(at, feet + max(map(partial(self.between, at), self.body(creature, at))))

    def standing_on(self, place: Place) -> list[Creature]:
        """Those who fill a place."""
        there = (c for c in self.around(place, 0) if c not in self._off_map)
        return [c for c in there if self._roster.life(c).fills_space and place in self.body(c)]

    def in_the_way(self, mover: Creature, at: Place) -> list[Creature]:
        """The others who fill any place that a creature would, standing at one."""
        return [other for place in self.body(mover, at) for other in self.standing_on(place) if other != mover]

    def has_room(self, mover: Creature, at: Place) -> bool:
        """Whether a creature could stop at a place now. The world needs `Relocation`."""
        ground: Any = self._host.relocation
        if mover not in self._bulky:
            return ground.is_free(at)  # type: ignore[no-any-return]
        own = self.body(mover)
        return all(p in own or ground.is_free(p) for p in self.body(mover, at)) and not self.in_the_way(mover, at)

    def entered(self, mover: Creature, origin: Place | None, destination: Place) -> Sequence[Place]:
        """The places that a step newly fills."""
        if mover not in self._bulky:
            return (destination,)
        before = self.body(mover, origin)
        return [place for place in self.body(mover, destination) if place not in before]

    def neighbors(
        self, center: Creature, feet: float, side: str, *, fallen: bool = False, of: Creature | None = None
    ) -> list[Creature]:
        """Those near a creature and on a side of it, or else `of` another, in turn order. May raise `UnknownDistance`.

        They are those that harm can reach, or with `fallen`, all of them.
        """
        roster = self._roster
        if not roster.is_present(center):
            return []
        counts, near = roster.is_present if fallen else roster.is_target, self.about(center, feet)
        if of is not None and side in ("enemy", "ally"):
            near, side = [c for c in near if roster.on_side(c, side, of)], "other"
        return roster.in_turn_order(
            [c for c in near if counts(c) and roster.on_side(c, side, center) and self.within(c, center, feet)]
        )
