"""The conformance checks of creatures that fill several places, and of cover."""

from itertools import pairwise, product

from triggers.testing.probe import BOOL, PLACE, SEQUENCE, Kind, Probe, needs
from triggers.world import Creature, Place

_COVER = Kind("0, 2 or 5", lambda value: value in (0, 2, 5) and not isinstance(value, bool))


def _body(probe: Probe, creature: Creature) -> list[Place]:
    return list(probe.read(SEQUENCE, "footprint", creature, probe.place(creature)))


@needs("position", "footprint")
def _footprint(probe: Probe) -> None:
    for one, other in probe.pairs:
        there, count = probe.place(other), len(_body(probe, one))
        places = probe.read(SEQUENCE, "footprint", one, there)
        probe.expect(all(map(PLACE.fits, places)) and len(set(places)) == len(places), "it must hold each place once")
        probe.expect(there in places, "it must hold the place that it was asked about")
        probe.expect(len(places) == count, f"where it stands it fills {count}")


@needs("position", "measure", "footprint", "nearest")
def _nearest(probe: Probe) -> None:
    for one, other in probe.pairs:
        there = probe.place(other)
        feet = {place: probe.feet(place, there) for place in _body(probe, one)}
        found = probe.read(PLACE, "nearest", one, there)
        probe.expect(found in feet, "it must be one of the places that the creature fills")
        probe.expect(feet[found] == min(feet.values()), "another of its places is nearer")


@needs("position", "measure", "footprint", "course")
def _course(probe: Probe) -> None:
    for (one, other), away in product(probe.pairs, (True, False)):
        anchor = _body(probe, other)
        way = [probe.place(one), *probe.items("course", one, anchor, away)[:12]]
        strides = [probe.feet(here, there) for here, there in pairwise(way)]
        bodies = (probe.read(SEQUENCE, "footprint", one, at) for at in way[:2])
        gaps = [sum(probe.feet(a, b) for a in body for b in anchor) for body in bodies]
        probe.items("course", one, anchor, away)
        probe.expect(all(round(feet) == 5 for feet in strides), "each place must be 5 feet on from the one before")
        probe.expect(gaps == sorted(gaps, reverse=not away), f"it must lead {'away from' if away else 'to'} the anchor")


@needs("position", "footprint", "near")
def _near(probe: Probe) -> None:
    for creature in probe.creatures:
        for place in _body(probe, creature):
            probe.expect(creature in probe.items("near", place, 0), f"{creature!r} fills that place")


@needs("position", "footprint", "is_up", "is_free")
def _filled(probe: Probe) -> None:
    for creature in (one for one in probe.creatures if probe.read(BOOL, "is_up", one)):
        for place in _body(probe, creature):
            probe.expect(not probe.read(BOOL, "is_free", place), f"{creature!r} fills that place")


@needs("cover")
def _cover(probe: Probe) -> None:
    for one, other in probe.pairs:
        probe.read(_COVER, "cover", one, other, None)
        if probe.has("position"):
            probe.expect(not probe.read(_COVER, "cover", one, other, probe.place(one)), "it stands at that origin")


CHECKS = (_footprint, _nearest, _course, _near, _filled, _cover)
