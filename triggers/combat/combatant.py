"""A creature in the built-in host."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, fields
from operator import attrgetter
from typing import Any, Literal

from triggers.combat.squares import Square, body, square
from triggers.content.creatures import CreatureSpec, side_of
from triggers.engine import Journal
from triggers.memo import once_each
from triggers.wording import folded
from triggers.world import Fate, Life, Profile, Sheet, Weapon

_UP, _DOWN, _UNHARMED = Life.UP, Life.DOWN, Fate()
_sheet_of = once_each(CreatureSpec.sheet)


@dataclass(slots=True, eq=False, repr=False)
class Combatant:
    """A creature as it stands. Read it freely; change it only through commands, which can be undone."""

    id: str
    name: str
    team: str
    at: Square
    hp: int
    temp_hp: int
    conditions: frozenset[str]
    slots: Mapping[int, int]
    max_hp: int
    side: int
    """How many squares a side it fills. `at` is the top left one."""
    _sheet: Sheet
    _spec: CreatureSpec
    action: bool = True
    bonus_action: bool = True
    reaction: bool = True
    attacks_left: int = 0
    """Further attacks that the action already spent still allows."""
    _moved: int = 0
    _dashes: int = 0
    _last_weapon: str | None = None
    _struck: tuple[str, ...] = ()
    """The weapons that its multiattack has used so far."""
    _fate: Fate = _UNHARMED
    presence: Literal["here", "away", "gone"] = "here"
    """One who is `away` is off the map, and `at` is where it left from."""

    @classmethod
    def _of(cls, spec: CreatureSpec) -> "Combatant":
        sheet = _sheet_of(spec)
        fate = Fate(Life(spec.state)) if spec.state and not spec.hp else _UNHARMED
        return cls(
            spec.id, spec.name or spec.id, folded(spec.team.strip()), square(spec.at), spec.hp, spec.temp_hp,
            frozenset(spec.conditions).difference(spec.condition_immunities or ()),
            {int(level): n for level, n in sorted(spec.slots.items())}, sheet.max_hp, side_of(sheet.profile.size),
            sheet, spec, _fate=fate,
        )  # fmt: skip

    @property
    def state(self) -> Life:
        """How it stands."""
        return _UP if self.hp else _DOWN if self._fate.state is _UP else self._fate.state

    @property
    def fills_space(self) -> bool:
        """Whether others must go round it."""
        return self.presence == "here" and (self.hp > 0 or self.state.fills_space)

    @property
    def death_saves(self) -> tuple[int, int]:
        """Its successes and failures."""
        return self._fate.successes, self._fate.failures

    @property
    def squares(self) -> tuple[Square, ...]:
        """All that it fills, row by row."""
        return body(self.at, self.side)

    @property
    def initiative(self) -> int | None:
        """As stated or as rolled."""
        return self._spec.initiative

    @property
    def max_slots(self) -> Mapping[int, int]:
        """Its slots when it is rested."""
        most = self._spec.slots if self._spec.max_slots is None else self._spec.max_slots
        return {int(level): count for level, count in sorted(most.items())}

    @property
    def data(self) -> Any:
        """A copy of the host's own JSON, as the encounter gave it."""
        return deepcopy(self._spec.data)

    @property
    def weapons(self) -> tuple[Weapon, ...]:
        return self._sheet.weapons

    @property
    def profile(self) -> Profile:
        return self._sheet.profile

    @property
    def _own_team(self) -> str:
        return folded(self._spec.team.strip())

    def _restate(self, journal: Journal, **keys: Any) -> None:
        journal.set(self, "_spec", self._spec.model_copy(update=keys))

    def _written(self) -> dict[str, Any]:
        """As a file holds a creature, with its place, hit points, conditions and slots as they are now."""
        slots, most = ({str(level): n for level, n in held.items()} for held in (self.slots, self.max_slots))
        keys = self._spec.to_json() | {
            "at": str(self.at), "hp": self.hp, "maxHp": self.max_hp, "tempHp": self.temp_hp,
            "conditions": sorted(self.conditions), "slots": slots, "maxSlots": None if most == slots else most,
            "state": None,
        }  # fmt: skip
        return {key: value for key, value in sorted(keys.items()) if value is not None}

    def _copy(self) -> "Combatant":
        return Combatant(*_all_fields(self))

    def __repr__(self) -> str:
        return f"<{self.id} of {self.team} at {self.at}, {self.hp}/{self.max_hp} hp>"


_all_fields = attrgetter(*(field.name for field in fields(Combatant)))
