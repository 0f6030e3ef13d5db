"""The conformance checks that only read a world."""

from collections.abc import Iterable, Mapping
from itertools import pairwise, product
from uuid import UUID

from triggers.content.dice import parse_dice
from triggers.content.words import ABILITIES, CREATURE_TYPES, DAMAGE_TYPES, SKILLS, STATUSES
from triggers.testing.probe import (
    BOOL,
    COUNT,
    FEET,
    INT,
    NAMES,
    SEQUENCE,
    Check,
    Kind,
    Probe,
    instance_of,
    needs,
)  # fmt: skip
from triggers.world import SIZES, Fate, Life, Profile, Shape, Susceptibility, Weapon

ACTIONS = ("action", "bonus_action", "reaction")
SLOTS = Kind(
    "a mapping from integer levels, 1 to 9, to counts",
    lambda slots: (
        isinstance(slots, Mapping) and all(level in range(1, 10) and COUNT.fits(n) for level, n in slots.items())
    ),
)
_FEET_OR_NONE = Kind(f"{FEET.name}, or None", lambda value: value is None or FEET.fits(value))
_RANGES = (0, 5, 10, 30, 120)


@needs("creatures")
def roster(probe: Probe) -> None:
    ids = probe.read(SEQUENCE, "creatures")
    plain = all(isinstance(one, str | UUID) or INT.fits(one) for one in ids)
    probe.expect(plain, "an id must be a string, an integer or a UUID")
    probe.expect(len(set(map(str, ids))) == len(ids), "ids must differ, also when written as text")
    probe.expect(len(ids) >= 2, "the check needs a world with at least two creatures")


def _each(kind: Kind, method: str, *choices: Iterable[str]) -> Check:
    """The check that a method gives one kind of value for every creature, with every choice of further arguments."""

    def check(probe: Probe) -> None:
        for arguments in product(probe.creatures, *choices):
            probe.read(kind, method, *arguments)

    return Check((method,), check)


def _mutual(kind: Kind, method: str) -> Check:
    """The check that a method of two creatures does not depend on their order."""

    def check(probe: Probe) -> None:
        for one, other in probe.pairs:
            back = probe.read(kind, method, other, one)
            probe.expect(probe.read(kind, method, one, other) == back, f"the other way round it returned {back!r}")

    return Check((method,), check)


def _spelled(probe: Probe, names: Iterable[str], standard: Iterable[str]) -> None:
    """A host may have words of its own, but a standard one in its own spelling would never match."""
    for name in names:
        for word in standard:
            probe.expect(name == word or name.strip().lower() not in (word, word[:3]), f'content spells it "{word}"')


@needs("are_enemies")
def _own_side(probe: Probe) -> None:
    for creature in probe.creatures:
        probe.expect(not probe.read(BOOL, "are_enemies", creature, creature), "no creature is its own enemy")


@needs("profile")
def _profiles(probe: Probe) -> None:
    for creature in probe.creatures:
        profile = probe.read(instance_of(Profile), "profile", creature)
        kinds = {
            "name": Kind("a string or None", lambda name: isinstance(name, str | None)),
            **dict.fromkeys(("level", "spell_attack", "spell_dc", "spell_modifier"), INT),
            **dict.fromkeys(("spells", "features", "flags"), NAMES),
            "modifiers": Kind(
                'a mapping from abilities, such as "wisdom", to integers',
                lambda table: isinstance(table, Mapping) and NAMES.fits(table) and all(map(INT.fits, table.values())),
            ),
            "size": Kind('one from "tiny" to "gargantuan"', lambda word: word in SIZES),
            "creature_type": Kind('one such as "undead", or None', lambda word: word in (None, *CREATURE_TYPES)),
            "condition_immunities": NAMES,
            "reactions": Kind('"ask", "always" or "never"', lambda word: word in ("ask", "always", "never")),
        }
        for field, kind in kinds.items():
            value = getattr(profile, field)
            probe.expect(kind.fits(value), f"its {field} must be {kind.name}, not {value!r:.60}")
        _spelled(probe, profile.modifiers, ABILITIES)
        _spelled(probe, (*profile.skills, *profile.condition_immunities), (*SKILLS, *STATUSES))


@needs("weapons")
def _weapons(probe: Probe) -> None:
    for creature in probe.creatures:
        for weapon in probe.read(SEQUENCE, "weapons", creature):
            probe.expect(isinstance(weapon, Weapon) and isinstance(weapon.id, str), "each must be a Weapon with an id")
            given = [feet for feet in (weapon.reach, weapon.range) if feet is not None]
            probe.expect(given, f"{weapon.id} has neither reach nor range")
            probe.expect(all(FEET.fits(f) and f >= 5 for f in given), "reach and range are in feet, 5 or more")
            probe.expect(NAMES.fits(weapon.tags), f"the tags of {weapon.id} must be {NAMES.name}")
            probe.expect(_is_dice(weapon.damage), f'the damage of {weapon.id} must be dice, such as "1d6+2"')
            _spelled(probe, [str(weapon.damage_type)], DAMAGE_TYPES)


def _is_dice(text: object) -> bool:
    try:
        return isinstance(text, str) and parse_dice(text) is not None
    except ValueError:
        return False


@needs("hit_points", "is_up")
def _up(probe: Probe) -> None:
    for creature in probe.creatures:
        points = probe.read(INT, "hit_points", creature)
        probe.expect(probe.read(BOOL, "is_up", creature) == (points > 0), f"it has {points} hit points")


@needs("hit_points", "max_hit_points")
def _most(probe: Probe) -> None:
    for creature in probe.creatures:
        points = probe.read(INT, "hit_points", creature)
        probe.expect(probe.read(COUNT, "max_hit_points", creature) >= points, f"it has {points} hit points")


@needs("fate", "is_up")
def _fate(probe: Probe) -> None:
    for creature in probe.creatures:
        is_up, fate = probe.read(BOOL, "is_up", creature), probe.read(instance_of(Fate), "fate", creature)
        probe.expect(isinstance(fate.state, Life), "its state must be a Life")
        probe.expect(not is_up or fate == Fate(), "that of a creature that is up is Fate()")


@needs("has_attack", "can_spend")
def _has_attack(probe: Probe) -> None:
    for creature in probe.creatures:
        has_action = probe.read(BOOL, "can_spend", creature, "action")
        probe.expect(probe.read(BOOL, "has_attack", creature) or not has_action, "it still has its action")


@needs("susceptibility")
def _susceptibility(probe: Probe) -> None:
    for creature in probe.creatures:
        for names in probe.read(instance_of(Susceptibility), "susceptibility", creature):
            probe.expect(NAMES.fits(names), f"each of its parts must be {NAMES.name}")
            _spelled(probe, names, DAMAGE_TYPES)


@needs("conditions")
def _conditions(probe: Probe) -> None:
    for creature in probe.creatures:
        _spelled(probe, probe.read(NAMES, "conditions", creature), STATUSES)


@needs("position")
def _places(probe: Probe) -> None:
    for creature in probe.creatures:
        probe.place(creature)


@needs("position", "measure")
def _measure(probe: Probe) -> None:
    for one, other in probe.pairs:
        here, there = probe.place(one), probe.place(other)
        probe.expect(probe.feet(here, here) == 0, "a place is 0 feet from itself")
        back, feet = probe.feet(there, here), probe.read(FEET, "measure", here, there)
        probe.expect(feet == back, f"the other way round it returned {back:g}")
        in_squares = INT.fits(feet) and 0 < feet < 5
        probe.expect(not in_squares, "distances are in feet, 5 to a square (if these are feet, return a float)")


@needs("can_see")
def _sight(probe: Probe) -> None:
    for one, other in probe.pairs:
        probe.read(BOOL, "can_see", one, other)


@needs("position", "measure", "near")
def near(probe: Probe) -> None:
    places = {creature: probe.place(creature) for creature in probe.everyone}
    for creature in probe.creatures:
        away = {other: probe.feet(places[creature], place) for other, place in places.items()}
        for feet in (*_RANGES, *(away[other] for other in probe.creatures)):
            found = probe.items("near", places[creature], feet)
            missed = [other for other in away.keys() - found if away[other] <= feet]
            probe.expect(not missed, f"it must hold {sorted(missed, key=str)!r:.80} too")
            count = len(set(found) if probe.has("footprint") else found)
            probe.expect(count == len(away.keys() & found), "it must hold only creatures of the fight, each once")


@needs("longest_reach")
def _longest_reach(probe: Probe) -> None:
    armed = probe.everyone if probe.has("weapons") and not probe.has("reaching") else ()
    reaches = [getattr(w, "reach", None) for one in armed for w in probe.read(SEQUENCE, "weapons", one)]
    longest = max([5, *(reach for reach in reaches if isinstance(reach, int))])
    probe.expect(probe.read(FEET, "longest_reach") >= longest, f"a creature can reach {longest} feet")


@needs("position", "measure", "longest_reach", "reaching")
def _reaching(probe: Probe) -> None:
    usual = probe.read(FEET, "longest_reach")
    for one, other in probe.pairs:
        weapons = probe.read(SEQUENCE, "weapons", one) if probe.has("weapons") else ()
        reach, there = max([0, *(getattr(weapon, "reach", 0) or 0 for weapon in weapons)]), probe.place(other)
        is_wanted = reach > usual and probe.feet(probe.place(one), there) <= reach
        probe.expect(one in probe.items("reaching", there, 0) or not is_wanted, f"{one!r} reaches {reach} feet")


@needs("position", "measure", "regions")
def _regions(probe: Probe) -> None:
    for one, other in probe.pairs:
        here, there = probe.place(one), probe.place(other)
        cells = set(probe.items("regions", there, 0))
        probe.expect(cells, "every place lies in some region")
        around = probe.items("regions", here, probe.feet(here, there))
        probe.expect(cells.intersection(around), f"it must hold the region of {there!r}, which is that near")


@needs("position", "measure", "covers")
def _covers(probe: Probe) -> None:
    for (one, other), kind, size in product(probe.pairs, ("radius", "cone", "line", "cube"), (5, 30)):
        here, there = probe.place(one), probe.place(other)
        if here != there:
            # The engine looks for creatures only this far from a shape's origin.
            beyond = probe.feet(here, there) > size * (2 if kind == "cube" else 1)
            inside = probe.read(BOOL, "covers", Shape(kind, size, here, None if kind == "radius" else there), there)
            probe.expect(not (inside and beyond), "that place is beyond the shape's size")
        probe.expect(probe.read(BOOL, "covers", Shape("radius", size, here), here), "a radius holds its own center")


@needs("position", "has_clear_line")
def _clear_line(probe: Probe) -> None:
    for one, other in probe.pairs:
        here, there = probe.place(one), probe.place(other)
        probe.expect(probe.read(BOOL, "has_clear_line", here, here), "nothing lies between a place and itself")
        back = probe.read(BOOL, "has_clear_line", there, here)
        probe.expect(probe.read(BOOL, "has_clear_line", here, there) == back, "it must be the same both ways")


@needs("position", "line")
def _line(probe: Probe) -> None:
    for one, other in probe.pairs:
        here, there = probe.place(one), probe.place(other)
        way = probe.read(SEQUENCE, "line", here, there)
        probe.expect(here not in way, "it must leave out the first place")
        probe.expect(here == there or (way and way[-1] == there), "it must end at the second place")


@needs("position", "measure", "heading")
def _heading(probe: Probe) -> None:
    for (one, other), away in product(probe.pairs, (True, False)):
        start, anchor = probe.place(one), probe.place(other)
        way = [start, *probe.items("heading", one, anchor, away)[:12]]
        strides = [probe.feet(here, there) for here, there in pairwise(way)]
        gaps = [probe.feet(anchor, place) for place in way]
        probe.items("heading", one, anchor, away)
        probe.expect(all(round(feet) == 5 for feet in strides), "each place must be 5 feet on from the one before")
        probe.expect(gaps == sorted(gaps, reverse=not away), f"it must lead {'away from' if away else 'to'} the anchor")


@needs("position", "measure", "landings", "is_free")
def _landings(probe: Probe) -> None:
    for creature in probe.creatures:
        home, places = probe.place(creature), probe.read(SEQUENCE, "landings", creature, 10)
        probe.expect(len(set(map(str, places))) == len(places), "places must differ when written as text")
        for place in places:
            probe.expect(probe.feet(home, place) <= 10, f"landings({creature!r}, 10) holds that place")
            is_own = probe.has("footprint") and place != home and place in probe.call("footprint", creature, home)
            probe.expect(is_own or probe.read(BOOL, "is_free", place), f"landings({creature!r}, 10) holds that place")


@needs("position", "is_up", "is_free")
def _taken(probe: Probe) -> None:
    for creature in probe.creatures:
        if probe.read(BOOL, "is_up", creature):
            probe.expect(not probe.read(BOOL, "is_free", probe.place(creature)), f"{creature!r} stands there")


@needs("position", "is_difficult")
def _ground(probe: Probe) -> None:
    for creature in probe.creatures:
        probe.read(BOOL, "is_difficult", probe.place(creature))


CHECKS = (
    _each(BOOL, "is_up"), _mutual(BOOL, "are_enemies"), _own_side, _profiles, _weapons,
    _each(BOOL, "can_spend", ACTIONS), _each(SLOTS, "slots"),
    _each(INT, "hit_points"), _each(COUNT, "max_hit_points"), _up, _most, _each(COUNT, "temp_hit_points"),
    _each(INT, "armor_class"), _each(INT, "save_bonus", ABILITIES), _susceptibility, _conditions,
    _fate, _has_attack,
    _places, _measure, _mutual(_FEET_OR_NONE, "distance"), near, _longest_reach, _reaching, _regions,
    _sight, _mutual(BOOL, "has_total_cover"), _clear_line, _covers, _line,
    _heading, _landings, _taken, _ground, _each(COUNT, "speed"),
)  # fmt: skip
