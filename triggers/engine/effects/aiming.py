"""Whether a creature may attack, cast or use something as it means to. Each function raises `Refusal` if not.

These are the checks before an act that a player begins. They may raise `UnknownDistance`.
"""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

from triggers.content.spell import Entry, Spell
from triggers.content.steps.base import BaseStep
from triggers.content.steps.branching import Select
from triggers.content.steps.movement import MoveZone, Teleport
from triggers.engine.effects import spellcasting
from triggers.engine.effects.conditions import holds
from triggers.engine.effects.firing import Firing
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


def afford(runtime: Runtime, creature: Creature, cost: str, purpose: str | None = None) -> None:
    """It must be able to spend an action of some kind, or for `free`, to act at all."""
    if not runtime.sheets.can_pay(creature, cost, purpose):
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
    if attacker in runtime.ledger.flags and roster.has_flag(attacker, "no_attacks"):
        raise Refusal("no_weapon", f"{name(attacker)} can make no attack.")
    if target in runtime.ledger.off_map:
        raise Refusal("no_target", f"{name(target)} is not on the map.")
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
    if isinstance(entry, Spell) and entry.only_answers:
        raise Refusal("no_target", f"{entry.name} is cast only when it is offered, in answer to something.")
    if through is not None and not (shape and shape.shape == "wall"):
        raise Refusal("no_target", f"{entry.name} makes no wall, and takes no second place.")
    if shape and owner in runtime.ledger.off_map:
        raise Refusal("out_of_range", f"{runtime.roster.name(owner)} is not on the map.")
    if entry.aim == "place":
        if at is None and not named and not shape:
            return Aim((), None)
        if at is None and not named:
            raise Refusal("no_target", f"{entry.name} needs a place to be aimed at.")
        at = place_of(runtime, owner, named[0]) if at is None else at
        check_place(runtime, owner, entry, at)
        if shape and through is not None:
            check_place(runtime, owner, entry, through)
            if geometry.between(at, through) + 5 > shape.size:
                raise Refusal("out_of_range", f"{entry.name} is at most {shape.size} feet long.")
        return Aim(tuple(named), at, through)
    if entry.aim == "self" and not entry.picks_at_once and any(creature != owner for creature in named):
        raise Refusal("out_of_range", f"{entry.name} has a range of self, and takes no target.")
    teleport = entry.first_teleport
    if at is not None and not named and entry.takes_a_place:
        check_place(runtime, owner, entry, at)
        return Aim((), at)
    if entry.aim == "creatures":
        if not named and at is not None and teleport is None:
            named = geometry.standing_on(at)
        check_targets(runtime, owner, entry, slot, named, weapon)
    is_blind_leap = teleport and teleport.unseen and at is not None
    if teleport and not is_blind_leap and (at is not None or (entry.aim == "self" and len(entry.first_steps) == 1)):
        _require_sight(runtime, owner, entry)
    if teleport and at is not None:
        is_another = entry.aim == "creatures" and teleport.who in (None, "target")
        _check_landing(runtime, named[0] if is_another else owner, teleport, at)
        if teleport.slides and is_another and geometry.gap(owner, named[0], at) > entry.range.feet:
            raise Refusal("out_of_range", f"{at} is beyond the {entry.range.feet} feet of {entry.name}.")
    return Aim(tuple(named), at if teleport else None)


def place_of(runtime: Runtime, owner: Creature, named: Creature) -> Place | None:
    """The place that a creature stands for, when it is named in place of one."""
    if named in runtime.ledger.off_map and runtime.roster.is_present(named):
        raise Refusal("out_of_range", f"{runtime.roster.name(named)} is not on the map.")
    return runtime.geometry.edge(named, runtime.geometry.position(owner))


def check_more_places(
    runtime: Runtime, owner: Creature, entry: Entry, first: Place | None, places: Sequence[Place]
) -> None:
    """An area must be one that can lie at so many places besides the first."""
    most = (entry.area and entry.area.count) or 1
    if len(places) >= most:
        raise Refusal("too_many_targets", f"{entry.name} lies at {counted(most, 'place')} at most.")
    if first is None:
        raise Refusal("no_target", f"{entry.name} needs its first place too.")
    for index, place in enumerate(places):
        check_place(runtime, owner, entry, place)
        nearest = min(runtime.geometry.between(place, other) for other in (first, *places[:index]))
        if entry.area and entry.area.joined and nearest > entry.area.size:
            raise Refusal("out_of_range", f"Each part of {entry.name} must touch an earlier one, and {place} does not.")


def zone_goal(runtime: Runtime, casting: Casting, nested: Sequence[BaseStep], named: Creature) -> Place | None:
    """Where a zone is sent when only a creature is named: onto it, or if it attacks from there, just short of it."""
    if casting.shape is None or not any(getattr(step, "origin", None) for step in nested):
        return place_of(runtime, casting.owner, named)
    place_of(runtime, casting.owner, named)
    way = runtime.geometry.way(casting.shape.origin, runtime.geometry.edge(named, casting.shape.origin))
    return next(place for place in way if runtime.geometry.gap_to(named, place) <= 5)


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
        near = runtime.geometry.neighbors(owner, entry.range.feet if feet is None else feet, "anyone", fallen=True)
        legal = [one for one in near[:_LISTED] if not spell_fault(runtime, owner, entry, one, weapon, feet)]
        raise Refusal("no_target", f"{entry.name} needs a target: {listing(legal, 'or') or 'none is in range'}.")
    profile = runtime.sheets.profile(owner)
    if len(named) > 1:
        most = entry.targets.limit(profile.level, slot - entry.level)
        if len(named if entry.targets.split else set(named)) > most:
            raise Refusal("too_many_targets", f"{entry.name} takes at most {counted(most, 'target')} here.")
    innate = profile.innate and profile.innate.get(entry.id)
    if innate and innate.self_only and set(named) != {owner}:
        raise Refusal("no_target", f"{runtime.roster.name(owner)} casts {entry.name} only on itself.")
    for creature in named:
        first = named[0] if creature != named[0] and entry.targets.chain is not None else None
        if fault := spell_fault(runtime, owner, entry, creature, weapon, feet, first):
            raise fault
    apart, test = (entry.targets.within, entry.targets.within_if) if len(named) > 1 else (None, None)
    if apart is not None and (test is None or holds(test, Firing.before_use(runtime, entry, owner, slot))):
        for one, other in combinations(dict.fromkeys(named), 2):
            if not runtime.geometry.within(one, other, apart):
                pair = f"{runtime.roster.name(one)} and {runtime.roster.name(other)}"
                raise Refusal("out_of_range", f"{pair} are over {apart} feet apart, too far for {entry.name}.")


def check_place(runtime: Runtime, owner: Creature, entry: Entry, place: Place) -> None:
    """It must give a direction, or be in range and behind no wall."""
    geometry, shape = runtime.geometry, entry.area or entry.zone
    if shape and entry.starts_at_owner(shape):
        if not geometry.gap_to(owner, place):
            whose = runtime.roster.name(owner)
            raise Refusal("no_target", f"{entry.name} needs a direction: name a place other than {whose}'s own.")
    elif geometry.gap_to(owner, place) > entry.range.feet:
        raise Refusal("out_of_range", f"{place} is beyond the {entry.range.feet} feet of {entry.name}.")
    elif not runtime.terrain.has_line_to(owner, _short_of(runtime, owner, place) if entry.takes_a_place else place):
        raise Refusal("out_of_range", f"{place} is behind total cover.")
    elif any(one and one.sight for one in (entry.area, entry.zone)) or (entry.summons_there and not shape):
        _require_sight(runtime, owner, entry, place)


def _short_of(runtime: Runtime, owner: Creature, place: Place) -> Place:
    """A place itself, or if a solid zone stands on it, the last before it."""
    geometry = runtime.geometry
    is_wall = any(
        zone.solid and c.shape and geometry.covers(c.shape, place) for c, zone in runtime.zones.screens(place)
    )
    return geometry.way(geometry.edge(owner, place), place)[-2:][0] if is_wall else place


def _require_sight(runtime: Runtime, owner: Creature, entry: Entry, place: Place | None = None) -> None:
    if not runtime.terrain.has_sight(owner) or (place is not None and runtime.terrain.is_veiled(owner, place)):
        raise Refusal("no_target", f"{runtime.roster.name(owner)} cannot see a place for {entry.name}.")


def check_fresh_aim(
    runtime: Runtime, user: Creature, entry: Entry, nested: Iterable[BaseStep], place: Place | None
) -> None:
    """Each of some steps that aims an area anew must have a place for it."""
    for area in (step.area for step in nested if isinstance(step, Select) and step.area):
        if place is None or (area.shape in ("cone", "line") and not runtime.geometry.gap_to(user, place)):
            whose = runtime.roster.name(user)
            raise Refusal("no_target", f"{entry.name} needs a place to be aimed at, other than {whose}'s.")
        if area.sight:
            _require_sight(runtime, user, entry, place)


def check_zone_move(runtime: Runtime, casting: Casting, nested: Iterable[BaseStep], place: Place | None) -> None:
    """Each of some steps that would move a casting's zone must be able to bring it to a place."""
    if place is None or casting.shape is None:
        return
    entry, origin = casting.entry, casting.shape.origin
    for step in (step for step in nested if isinstance(step, MoveZone) and not step.away):
        if step.sight and place != origin:
            _require_sight(runtime, casting.owner, entry, place)
        if step.feet is None or (
            casting.shape.toward is not None and not runtime.geometry.gap_to(casting.owner, place)
        ):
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
    if not can_land(runtime, traveler, place, step.feet, unseen=bool(step.unseen)):
        raise Refusal("out_of_range", f"{place} is out of sight, or over {step.feet} feet from {name(traveler)}.")


def can_land(runtime: Runtime, traveler: Creature, place: Place, feet: int, *, unseen: bool) -> bool:
    """Whether a creature could teleport to a place."""
    ground, geometry = runtime.host.relocation, runtime.geometry
    if ground is None or traveler in runtime.ledger.off_map:
        return False
    if unseen:
        return geometry.between(geometry.position(traveler), place) <= feet and geometry.has_room(traveler, place)
    return place in ground.landings(traveler, feet) and not runtime.terrain.is_veiled(traveler, place)


def check_approach(runtime: Runtime, mover: Creature, origin: Place, destination: Place) -> None:
    """A step by choice must not bring a creature closer to one that it fears."""
    gap, name = runtime.geometry.gap, runtime.roster.name
    for feared in runtime.roster.imposers(mover, "frightened"):
        if gap(feared, mover, destination) < gap(feared, mover, origin):
            raise Refusal("frightened", f"{name(mover)} dares not move closer to {name(feared)}.")
