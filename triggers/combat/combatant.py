"""A creature in the built-in host."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from operator import attrgetter

from triggers.combat.squares import Square, square
from triggers.content.encounter import CreatureSpec
from triggers.wording import folded
from triggers.world import Life, Profile, Sheet, Weapon

_UP, _DOWN = Life.UP, Life.DOWN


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

    @classmethod
    def _of(cls, spec: CreatureSpec) -> "Combatant":
        return cls(
            spec.id, spec.name or spec.id, folded(spec.team.strip()), square(spec.at), spec.hp, spec.temp_hp,
            frozenset(spec.conditions), {int(level): n for level, n in sorted(spec.slots.items())}, spec.sheet(), spec,
        )  # fmt: skip

    @property
    def state(self) -> Life:
        """How it stands."""
        return _UP if self.hp else _DOWN

    @property
    def max_hp(self) -> int:
        return self._sheet.max_hp

    @property
    def weapons(self) -> tuple[Weapon, ...]:
        return self._sheet.weapons

    @property
    def profile(self) -> Profile:
        return self._sheet.profile

    def _copy(self) -> "Combatant":
        return Combatant(*_all_fields(self))

    def __repr__(self) -> str:
        return f"<{self.id} of {self.team} at {self.at}, {self.hp}/{self.max_hp} hp>"


_all_fields = attrgetter(*(field.name for field in fields(Combatant)))
