"""The conformance checks of directions, and of solid zones."""

from itertools import product
from typing import get_args

from triggers.content.words import Direction
from triggers.testing.probe import BOOL, INT, PLACE, SEQUENCE, Kind, Probe, needs
from triggers.testing.writes import first
from triggers.world import Place, Shape

_DIRECTIONS = get_args(Direction)
_DIRECTION = Kind('one of the eight directions, such as "northeast"', lambda value: value in _DIRECTIONS)
_PLACE_OR_NONE = Kind(f"{PLACE.name}, or None", lambda value: value is None or PLACE.fits(value))
_SIDE = Kind("1, -1 or 0", lambda value: INT.fits(value) and value in (1, -1, 0))


def _beside(probe: Probe, place: Place, direction: str) -> Place | None:
    return probe.read(_PLACE_OR_NONE, "beside", place, direction)


@needs("position", "measure", "beside")
def _neighbors(probe: Probe) -> None:
    for here in map(probe.place, probe.creatures):
        for direction in _DIRECTIONS:
            if (there := _beside(probe, here, direction)) is not None:
                feet = probe.feet(here, there)
                _beside(probe, here, direction)
                probe.expect(round(feet) == 5, "that place must be 5 feet away")


@needs("position", "measure", "beside", "direction")
def _direction(probe: Probe) -> None:
    for here, there in ((probe.place(one), probe.place(other)) for one, other in probe.pairs):
        if here != there:
            step = _beside(probe, here, probe.read(_DIRECTION, "direction", here, there))
            leads_there = step is None or probe.feet(step, there) <= probe.feet(here, there)
            probe.call("direction", here, there)
            probe.expect(leads_there, "a step that way leads away from the second place")


@needs("position", "beside", "side")
def _side(probe: Probe) -> None:
    for here, there in ((probe.place(one), probe.place(other)) for one, other in probe.pairs):
        probe.expect(not probe.read(_SIDE, "side", here, there, here), "that place is on the line")
    for here in map(probe.place, probe.creatures):
        west, east, north, south = (_beside(probe, here, way) for way in ("west", "east", "north", "south"))
        if None not in (west, east, north, south):
            above, below = (probe.read(_SIDE, "side", west, east, place) for place in (north, south))
            probe.expect(above * below == -1, f"it must be the opposite of the {above} for {north!r}, and not 0")


@needs("position", "measure", "covers", "beside")
def _burst(probe: Probe) -> None:
    for (one, other), size in product(probe.pairs, (5, 30)):
        here, there = probe.place(one), probe.place(other)
        is_near = probe.feet(here, there) <= size
        in_radius = probe.read(BOOL, "covers", Shape("radius", size, here), there)
        in_burst = probe.read(BOOL, "covers", Shape("burst", size, here), there)
        probe.expect(in_burst or not in_radius, "a burst holds all that a radius does")
        probe.expect(is_near or not in_burst, "that place is beyond the shape's size")


def _raise(probe: Probe, kind: str, *places: Place) -> None:
    """Have solid zones of one kind on some places, and no others."""
    shapes = [Shape("wall", 5, place, place) for place in places]
    probe.call("set_barriers", *((shapes, []) if kind == "walls" else ([], shapes)))


@needs("set_barriers", "landings", "is_free")
def _barred(probe: Probe) -> None:
    def room(creature: object) -> list[Place]:
        return [place for place in probe.read(SEQUENCE, "landings", creature, 30) if probe.call("is_free", place)]

    place = room(first(probe, room, "has a free place within 30 feet"))[0]
    for kind in "walls", "bars":
        _raise(probe, kind, place)
        probe.expect(not probe.read(BOOL, "is_free", place), f"set_barriers() has put {kind} there")
        _raise(probe, kind)
        probe.expect(probe.read(BOOL, "is_free", place), f"set_barriers() has taken the {kind} away")


@needs("set_barriers", "position", "line", "landings", "has_clear_line")
def _parted(probe: Probe) -> None:
    for creature in probe.creatures:
        here = probe.place(creature)
        for there in probe.read(SEQUENCE, "landings", creature, 10):
            between = probe.read(SEQUENCE, "line", here, there)[:-1]
            if between and probe.read(BOOL, "has_clear_line", here, there):
                _raise(probe, "bars", *between)
                probe.expect(probe.read(BOOL, "has_clear_line", here, there), "only bars lie between them")
                _raise(probe, "walls", *between)
                probe.expect(not probe.read(BOOL, "has_clear_line", here, there), "a wall lies between them")
                return


@needs("set_barriers", "position", "line", "can_see", "has_total_cover")
def _seen_through(probe: Probe) -> None:
    for one, other in probe.pairs:
        _raise(probe, "walls")
        between = probe.read(SEQUENCE, "line", probe.place(one), probe.place(other))[:-1]
        sees, is_covered = (probe.read(BOOL, method, one, other) for method in ("can_see", "has_total_cover"))
        _raise(probe, "bars", *between)
        probe.expect(probe.read(BOOL, "has_total_cover", one, other) == is_covered, "bars are no cover")
        _raise(probe, "walls", *between)
        probe.expect(probe.read(BOOL, "can_see", one, other) == sees, "a solid zone does not block sight")
        # A wider body could look past the ends of so short a wall.
        bodies = (probe.call("footprint", who, probe.place(who)) for who in (one, other) if probe.has("footprint"))
        if len(between) == 1 and all(len(body) == 1 for body in bodies):
            probe.expect(probe.read(BOOL, "has_total_cover", one, other), "a wall lies between them")


@needs("set_barriers")
def _none(probe: Probe) -> None:
    _raise(probe, "walls")


READS = (_neighbors, _direction, _side, _burst)
WRITES = (_none, _barred, _parted, _seen_through)
