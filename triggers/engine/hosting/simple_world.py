"""A ready-made world over a game's own objects."""

from collections.abc import Callable, Collection, Mapping, MutableMapping, Sequence
from typing import Any

from triggers.engine.errors import HostError
from triggers.engine.hosting.emitters.base import C
from triggers.world import Creature, Place, Profile, Weapon, World

Reader = str | Callable[[Any], Any]
"""The name of a unit's attribute or key, or a function of the unit."""
Accessor = str | tuple[Callable[[Any], Any], Callable[[Any, Any], object]]
"""The name of a unit's attribute or key, or a function that reads it with one that writes it."""


def _on_squares(one: Sequence[int], other: Sequence[int]) -> float:
    return 5 * max(abs(a - b) for a, b in zip(one, other, strict=True))


class _Base:
    def __init__(self, units: Mapping[Any, Any], ways: Mapping[str, Any]) -> None:
        self._units, self._ways = units, ways
        self._kept: dict[tuple[Creature, str], Any] = {}
        """What the units have no accessor for."""

    def _get(self, creature: Creature, what: str) -> Any:
        unit, way = self._units[creature], self._ways.get(what)
        if way is None:
            return self._kept.get((creature, what))
        if not isinstance(way, str):
            return (way[0] if isinstance(way, tuple) else way)(unit)
        if not (way in unit if isinstance(unit, Mapping) else hasattr(unit, way)):
            raise HostError(f'`{what}` names "{way}", and {creature} has no such attribute or key.')
        return unit[way] if isinstance(unit, Mapping) else getattr(unit, way)

    def _set(self, creature: Creature, what: str, value: object) -> None:
        unit, way = self._units[creature], self._ways.get(what)
        if way is None:
            self._kept[creature, what] = value
        elif isinstance(way, tuple):
            way[1](unit, value)
        elif not isinstance(way, str):
            raise HostError(f"`{what}` must be written too: give a name, or a pair of functions to read and write.")
        elif isinstance(unit, MutableMapping):
            unit[way] = value
        else:
            setattr(unit, way, value)

    def creatures(self) -> Sequence[Creature]:
        return tuple(self._units)

    def is_up(self, creature: Creature) -> bool:
        return self.hit_points(creature) > 0

    def are_enemies(self, one: Creature, other: Creature) -> bool:
        return bool(self._get(one, "team") != self._get(other, "team"))

    def profile(self, creature: Creature) -> Profile:
        return self._get(creature, "profile")  # type: ignore[no-any-return]

    def hit_points(self, creature: Creature) -> int:
        return max(int(self._get(creature, "hit_points")), 0)

    def max_hit_points(self, creature: Creature) -> int:
        most = max(self._get(creature, "max_hit_points") or 0, self.hit_points(creature))
        self._kept[creature, "max_hit_points"] = most
        return most

    def set_hit_points(self, creature: Creature, value: int) -> None:
        self.max_hit_points(creature)
        self._set(creature, "hit_points", value)


class _Armed(_Base):
    def weapons(self, creature: Creature) -> Sequence[Weapon]:
        return self._get(creature, "weapons")  # type: ignore[no-any-return]


class _Placed(_Base):
    def position(self, creature: Creature) -> Place:
        return self._get(creature, "position")

    def measure(self, one: Place, other: Place) -> float:
        return self._ways["measure"](one, other)  # type: ignore[no-any-return]


class _Defended(_Base):
    def armor_class(self, creature: Creature) -> int:
        return int(self._get(creature, "armor_class"))

    def save_bonus(self, creature: Creature, ability: str) -> int:
        bonuses = self._get(creature, "saves") or {}
        return int(bonuses.get(ability, self.profile(creature).modifiers.get(ability, 0)))


class _Afflicted(_Base):
    def conditions(self, creature: Creature) -> Collection[str]:
        return self._get(creature, "conditions")  # type: ignore[no-any-return]

    def set_condition(self, creature: Creature, name: str, present: bool) -> None:
        held: Any = self.conditions(creature)
        self._set(creature, "conditions", type(held)([*(one for one in held if one != name), *[name] * present]))


class _Slotted(_Base):
    def slots(self, creature: Creature) -> Mapping[int, int]:
        return self._get(creature, "slots")  # type: ignore[no-any-return]

    def spend_slot(self, creature: Creature, level: int) -> None:
        self._set(creature, "slots", {**self.slots(creature), level: self.slots(creature)[level] - 1})


class _Thrifty(_Base):
    def can_spend(self, creature: Creature, kind: str) -> bool:
        return kind not in (self._get(creature, "spent") or ())

    def spend(self, creature: Creature, kind: str) -> None:
        self._set(creature, "spent", [*(self._get(creature, "spent") or ()), kind])

    def renew_actions(self, creature: Creature) -> None:
        self._set(creature, "spent", [])


_PARTS = {"weapons": _Armed, "position": _Placed, "armor_class": _Defended, "conditions": _Afflicted, "slots": _Slotted}


def simple_world(
    units: Mapping[C, Any],
    *,
    team: Reader,
    hit_points: Accessor,
    profile: Reader | Profile,
    max_hit_points: Reader | None = None,
    armor_class: Reader | None = None,
    saves: Reader | None = None,
    weapons: Reader | Sequence[Weapon] | None = None,
    position: Reader | None = None,
    measure: Callable[[Any, Any], float] = _on_squares,
    conditions: Accessor | None = None,
    slots: Accessor | None = None,
    spent: Accessor | None = None,
) -> World[C]:
    """A world over your units, by id and in turn order. Each accessor names an attribute or a key, or is a function.

    One that is written to is a name, or a pair of functions. A `Profile`, or a list of weapons, serves everyone.
    Places are squares, as `(x, y)`, unless you `measure` them. Without `max_hit_points`, a unit's maximum is the most
    that it was seen to have. Without `spent`, the world itself keeps which actions each has spent.
    """
    given = {
        "team": team, "hit_points": hit_points, "max_hit_points": max_hit_points, "measure": measure,
        "profile": (lambda _: profile) if isinstance(profile, Profile) else profile,
        "weapons": (lambda _: weapons) if isinstance(weapons, list | tuple) else weapons,
        "armor_class": armor_class, "saves": saves, "position": position, "conditions": conditions, "slots": slots,
        "spent": spent,
    }  # fmt: skip
    ways = {name: way for name, way in given.items() if way is not None}
    if saves is not None and armor_class is None:
        raise HostError("`saves` does nothing without `armor_class`.")
    world = type("SimpleWorld", (*(part for name, part in _PARTS.items() if name in ways), _Thrifty), {})(units, ways)
    for creature in units:
        world.max_hit_points(creature)
    return world  # type: ignore[no-any-return]
