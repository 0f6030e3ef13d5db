"""A creature in the built-in host."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from operator import attrgetter

from triggers.combat.squares import Square, square
from triggers.content.encounter import CreatureSpec, WeaponSpec
from triggers.world import Profile, Susceptibility, Weapon


@dataclass(slots=True, eq=False, repr=False)
class Combatant:
    """A creature as it stands. Read it freely; change it only through commands, which can be undone."""

    id: str
    name: str
    team: str
    at: Square
    hp: int
    max_hp: int
    temp_hp: int
    conditions: frozenset[str]
    slots: Mapping[int, int]
    weapons: tuple[Weapon, ...]
    profile: Profile
    _spec: CreatureSpec
    _susceptibility: Susceptibility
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
        name, team = spec.name or spec.id, spec.team.strip().casefold()
        profile = Profile(
            name, spec.level, spec.spell_attack, spec.spell_dc, spec.spell_modifier, dict(spec.modifiers.items()),
            tuple(spec.spells), tuple(spec.features), tuple(spec.flags), spec.reactions,
        )  # fmt: skip
        return cls(
            spec.id, name, team, square(spec.at), spec.hp, spec.hp if spec.max_hp is None else spec.max_hp,
            spec.temp_hp, frozenset(spec.conditions), {int(level): n for level, n in sorted(spec.slots.items())},
            tuple(map(_weapon, spec.weapons)), profile, spec,
            Susceptibility(spec.resistances, spec.immunities, spec.vulnerabilities),
        )  # fmt: skip

    def _copy(self) -> "Combatant":
        return Combatant(*_all_fields(self))

    def __repr__(self) -> str:
        return f"<{self.id} of {self.team} at {self.at}, {self.hp}/{self.max_hp} hp>"


_all_fields = attrgetter(*(field.name for field in fields(Combatant)))


def _weapon(spec: WeaponSpec) -> Weapon:
    reach = 5 if spec.reach is None and spec.range is None else spec.reach
    return Weapon(spec.id, spec.bonus, spec.damage, spec.damage_type, reach, spec.range, tuple(spec.tags))
