"""Whether a creature may attack, cast or use something as it means to. Each function raises `Refusal` if not.

These are the checks before an act that a player begins. They may raise `UnknownDistance`.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from triggers.content.spell import Entry, Spell
from triggers.content.steps.base import BaseStep
from triggers.content.steps.movement import MoveZone, Teleport
from triggers.engine.effects import spellcasting
from triggers.engine.effects.targeting import is_charmed_by, spell_fault
from triggers.engine.errors import Refusal
from triggers.engine.runtime import Runtime
from triggers.engine.state.casting import Casting
from triggers.wording import counted, listing, spoken
from triggers.world import Creature, Place, Weapon

_LISTED = 12
"""How many creatures a refusal offers in place of none."""


class Aim(NamedTuple):
    """The creatures and the place that something goes at."""

    targets: tuple[Creature, ...]
    at: Place | None
    through: Place | None = None


def afford(runtime: Runtime, creature: Creature, cost: str) -> None:
    """It must be able to spend an action of some kind, or for `free`, to act at all."""
    if not runtime.sheets.can_pay(creature, cost):
        name = runtime.roster.name(creature)
        if not runtime.roster.is_able(creature):
            raise Refusal("incapacitated", f"{name} cannot act.")
        raise Refusal("action_used" if cost == "attack" else f"{cost}_used", f"{name} has no {spoken(cost)} left.")


def pick_slot(runtime: Runtime, caster: Creature, spell: Spell, wanted: int | None) -> int:
    """The slot that is wanted, or else the lowest that serves. It is 0 for a cantrip, and an innate spell's level."""
    if fault := spellcasting.limit_fault(runtime, caster, spell):
        raise fault
    if (level := spellcasting.innate_level(runtime, caster, spell)) is not None:
        if isinstance(lack := spellcasting.slots(runtime, caster, spell), Refusal):
            raise lack
        if wanted not in (None, level):
            raise Refusal(
                "no_slot", f"{runtime.roster.name(caster)} casts {spell.name} with no slot, at level {level}."
            )
        return level
    if not spell.level:
        if wanted:
            raise Refusal("no_slot", f"{spell.name} is a cantrip, and takes no slot.")
        return 0
    if wanted is not None and not spell.level <= wanted <= 9:
        raise Refusal("no_slot", f"{spell.name} needs a slot of level {spell.level} to 9.")
    if runtime.host.slots is None:
        return wanted or spell.level
    slots = runtime.sheets.slots_for(caster, spell.level)
    if not slots or wanted not in (None, *slots):
        which = f"{spell.level} or higher" if wanted is None else wanted
        raise Refusal("no_slot", f"{runtime.roster.name(caster)} has no slot of level {which} left.")
    return wanted or slots[0]


def pick_weapon(
    runtime: Runtime, attacker: Creature, target: Creature, weapons: Sequence[Weapon], using: str
) -> Weapon:
    """The first of some weapons with which a creature could attack another."""
    roster, geometry, name = runtime.roster, runtime.geometry, runtime.roster.name
    if not roster.is_target(target):
        raise Refusal("no_target", f"{name(target)} is {roster.life(target)}.")
    if target == attacker:
        raise Refusal("no_target", f"{name(target)} cannot attack itself.")
    if is_charmed_by(runtime, attacker, target):
        raise Refusal("no_target", f"{name(attacker)} is charmed by {name(target)}.")
    if runtime.terrain.has_total_cover(attacker, target):
        raise Refusal("out_of_range", f"{name(target)} is behind total cover.")
    for weapon in weapons:
        if geometry.within(attacker, target, weapon.feet(using) or 0):
            return weapon
    gap = f"{geometry.gap(attacker, target):g} feet away, " if geometry.has_map else ""
    names = listing((weapon.id for weapon in weapons), "or") or "bare hands"
    raise Refusal("out_of_range", f"{name(target)} is {gap}too far for {name(attacker)}'s {names}.")


def aim(
    runtime: Runtime, owner: Creature, entry: Entry, slot: int, named: Sequence[Creature], at: Place | None,
    weapon: Weapon | None = None, through: Place | None = None,
) -> Aim:  # fmt: skip
    """Where a spell or feature goes. A creature may be named for its place, and a place for whoever is on it."""
    geometry = runtime.geometry
    shape = entry.area or entry.zone
    if through is not None and not (shape and shape.shape == "wall"):
        raise Refusal("no_target", f"{entry.name} makes no wall, and takes no second place.")
    if entry.aim == "place":
        if at is None and not named:
            raise Refusal("no_target", f"{entry.name} needs a place to be aimed at.")
        at = geometry.edge(named[0], geometry.position(owner)) if at is None else at
        check_place(runtime, owner, entry, at)
        if shape and through is not None:
            check_place(runtime, owner, entry, through)
            if geometry.between(at, through) + 5 > shape.size:
                raise Refusal("out_of_range", f"{entry.name} is at most {shape.size} feet long.")
        return Aim((), at, through)
    if entry.aim == "self" and any(creature != owner for creature in named):
        raise Refusal("out_of_range", f"{entry.name} has a range of self, and takes no target.")
    teleport = next((step for step in entry.first_steps if isinstance(step, Teleport)), None)
    if entry.aim == "creatures":
        if not named and at is not None and teleport is None:
            named = geometry.standing_on(at)
        check_targets(runtime, owner, entry, slot, named, weapon)
    if teleport and entry.aim == "self" and len(entry.first_steps) == 1:
        _require_sight(runtime, owner, entry)
    if teleport and at is not None:
        _require_sight(runtime, owner, entry)
        _check_landing(runtime, named[0] if named and teleport.who in (None, "target") else owner, teleport, at)
    return Aim(tuple(named), at if teleport else None)


def check_targets(
    runtime: Runtime,
    owner: Creature,
    entry: Entry,
    slot: int,
    named: Sequence[Creature],
    weapon: Weapon | None = None,
    feet: int | None = None,
) -> None:
    """There must be some, not too many, and each a fit target within the file's range, or else `feet`."""
    if not named:
        near = runtime.geometry.neighbors(owner, entry.range.feet if feet is None else feet, "anyone", fallen=True)[
            :_LISTED
        ]
        legal = [creature for creature in near if not spell_fault(runtime, owner, entry, creature, weapon, feet)]
        raise Refusal("no_target", f"{entry.name} needs a target: {listing(legal, 'or') or 'none is in range'}.")
    most = entry.targets.limit(runtime.sheets.profile(owner).level, slot - entry.level)
    if len(named if entry.targets.split else set(named)) > most:
        raise Refusal("too_many_targets", f"{entry.name} takes at most {counted(most, 'target')} here.")
    for creature in named:
        if fault := spell_fault(runtime, owner, entry, creature, weapon, feet):
            raise fault


def check_place(runtime: Runtime, owner: Creature, entry: Entry, place: Place) -> None:
    """It must give a direction, or be in range and behind no wall."""
    geometry, shape = runtime.geometry, entry.area or entry.zone
    if shape and entry.starts_at_owner(shape):
        if not geometry.gap_to(owner, place):
            whose = runtime.roster.name(owner)
            raise Refusal("no_target", f"{entry.name} needs a direction: name a place other than {whose}'s own.")
    elif geometry.gap_to(owner, place) > entry.range.feet:
        raise Refusal("out_of_range", f"{place} is beyond the {entry.range.feet} feet of {entry.name}.")
    elif not runtime.terrain.has_line_to(owner, place):
        raise Refusal("out_of_range", f"{place} is behind total cover.")
    elif any(one and one.sight for one in (entry.area, entry.zone)):
        _require_sight(runtime, owner, entry)


def _require_sight(runtime: Runtime, owner: Creature, entry: Entry) -> None:
    if not runtime.terrain.has_sight(owner):
        raise Refusal("no_target", f"{runtime.roster.name(owner)} cannot see a place for {entry.name}.")


def check_zone_move(runtime: Runtime, casting: Casting, nested: Iterable[BaseStep], place: Place | None) -> None:
    """Each of some steps that would move a casting's zone must be able to bring it to a place."""
    if place is None or casting.shape is None:
        return
    entry, origin = casting.entry, casting.shape.origin
    for step in (step for step in nested if isinstance(step, MoveZone)):
        if step.feet is None:
            check_place(runtime, casting.owner, entry, place)
        elif runtime.geometry.between(origin, place) > step.feet:
            raise Refusal("out_of_range", f"{entry.name} moves at most {step.feet} feet, and is at {origin}.")
        elif not any(runtime.terrain.has_clear_line(start, place) for start in _starts(runtime, casting, step)):
            raise Refusal("impassable", f"A wall stands between {origin} and {place}.")


def _starts(runtime: Runtime, casting: Casting, step: MoveZone) -> list[Place]:
    """Where a zone's new place may be seen from. One that runs into creatures travels, and any other just appears."""
    assert casting.shape is not None
    return [casting.shape.origin, *(() if step.on_bump else runtime.geometry.body(casting.owner))]


def _check_landing(runtime: Runtime, traveler: Creature, step: Teleport, place: Place) -> None:
    ground, name = runtime.host.relocation, runtime.roster.name
    if ground is None:
        return
    geometry = runtime.geometry
    if there := geometry.in_the_way(traveler, place) or [traveler] * (place == geometry.position(traveler)):
        raise Refusal("occupied", f"{name(there[0])} is on {place}.")
    if not geometry.has_room(traveler, place):
        raise Refusal("impassable", f"{place} is blocked.")
    if place not in ground.landings(traveler, step.feet):
        raise Refusal("out_of_range", f"{place} is out of sight, or over {step.feet} feet from {name(traveler)}.")


def check_approach(runtime: Runtime, mover: Creature, origin: Place, destination: Place) -> None:
    """A step by choice must not bring a creature closer to one that it fears."""
    gap, name = runtime.geometry.gap, runtime.roster.name
    for feared in runtime.roster.imposers(mover, "frightened"):
        if gap(feared, mover, destination) < gap(feared, mover, origin):
            raise Refusal("frightened", f"{name(mover)} dares not move closer to {name(feared)}.")
