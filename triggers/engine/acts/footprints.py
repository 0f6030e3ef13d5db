"""Where a cast or a use would land, worked out by the functions that then land it."""

from collections.abc import Iterable, Iterator, Sequence

from triggers.content.areas import Area
from triggers.content.spell import Entry
from triggers.content.steps.branching import Select
from triggers.content.steps.movement import MoveZone
from triggers.engine.acts import castings, casts
from triggers.engine.effects.aiming import Aim
from triggers.engine.runtime import Runtime
from triggers.engine.state.casting import Casting
from triggers.world import Creature, Place, Shape

Laid = tuple[Area, Shape, Creature | None]
"""An area, where it lies, and the creature that it starts from."""


def of_start(
    runtime: Runtime, entry: Entry, owner: Creature, slot: int, aim: Aim, also: Sequence[Place], among: Iterable[Place]
) -> tuple[list[Place], list[Creature]]:
    """The places and the creatures that a new casting would take in."""
    cast = casts.aimed(runtime, entry, owner, aim.targets, slot, aim.at, aim.through, also)
    zones, upcast, laid = runtime.zones, slot - entry.level, list[Laid]()
    if area := entry.area:
        start = owner if entry.starts_at_owner(area) else None
        laid += ((area, zones.place(area, upcast, start, at, cast.through), start) for at in (cast.at, *also))
    if (zone := entry.zone) and zone.follows:
        laid.append((zone, Shape("radius", zone.size_at(upcast), runtime.geometry.position(owner)), owner))
    elif zone:
        laid.append((zone, castings.zone_shape(runtime, entry, zone, cast), None))
    caught = _caught(runtime, laid, owner) if zone and not area else cast.targets
    return _covered(runtime, laid, among), list(dict.fromkeys(caught))


def of_action(
    runtime: Runtime, casting: Casting, user: Creature, aim: Aim, among: Iterable[Place]
) -> tuple[list[Place], list[Creature]]:
    """The same, for an action that a running casting gives."""
    laid = [] if aim.at is None else list(_aimed_anew(runtime, casting, user, aim.at))
    return _covered(runtime, laid, among), list(dict.fromkeys((*_caught(runtime, laid, user), *aim.targets)))


def _aimed_anew(runtime: Runtime, casting: Casting, user: Creature, at: Place) -> Iterator[Laid]:
    entry = casting.entry
    for step in (*entry.steps_on("on_use"), *entry.steps_on("on_caster_action")):
        if isinstance(step, Select) and step.area:
            start = user if step.area.shape in ("cone", "line") else None
            yield step.area, runtime.zones.place(step.area, casting.slot - entry.level, start, at), start
        elif isinstance(step, MoveZone) and entry.zone and casting.shape and casting.shape.toward is None:
            yield entry.zone, casting.shape if step.away else casting.shape._replace(origin=at), None


def _covered(runtime: Runtime, laid: Sequence[Laid], among: Iterable[Place]) -> list[Place]:
    shapes = [one for _, shape, start in laid for one in runtime.zones.spread(shape, start)]
    return [place for place in among if any(runtime.geometry.covers(shape, place) for shape in shapes)]


def _caught(runtime: Runtime, laid: Sequence[Laid], owner: Creature) -> list[Creature]:
    found = (
        runtime.zones.caught(area, shape, owner, start is not None, start is not None) for area, shape, start in laid
    )
    return [creature for creatures in found for creature in creatures]
