"""The built-in host's state, which is also its `World`."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence

from triggers.combat import squares
from triggers.combat.combatant import Combatant
from triggers.combat.grid import Grid
from triggers.combat.squares import Square
from triggers.engine import Journal
from triggers.wording import folded
from triggers.world import Profile, Shape, Susceptibility, Weapon

_REGION = 8
"""The side, in squares, of the cells by which zones are indexed."""


class Battlefield:
    """Who is where, and whose turn it is. Every write goes through `journal`."""

    def __init__(self, grid: Grid, combatants: Iterable[Combatant]) -> None:
        self.grid = grid
        self.journal = Journal()
        self.members = {combatant.id: combatant for combatant in combatants}
        self.order = tuple(self.members)
        self.index = 0
        self.round = 1
        self.over = False
        self.occupants: dict[Square, tuple[str, ...]] = {}
        self.named: dict[str, tuple[str, ...]] = {}
        """Ids by folded name."""
        self.reach = 5
        for combatant in self.members.values():
            self.admit(combatant)

    def copy(self) -> "Battlefield":
        """An equal battlefield that changes on its own."""
        other = Battlefield(self.grid, ())
        other.members = {name: combatant._copy() for name, combatant in self.members.items()}
        other.order, other.index, other.round, other.over = self.order, self.index, self.round, self.over
        other.occupants, other.named, other.reach = self.occupants.copy(), self.named.copy(), self.reach
        return other

    def admit(self, combatant: Combatant) -> None:
        """Put a member on the map."""
        self.journal.add(self.occupants, combatant.at, combatant.id)
        self.journal.add(self.named, folded(combatant.name), combatant.id)
        self.reach = max([self.reach, *(weapon.reach or 0 for weapon in combatant.weapons)])

    def standing_on(self, place: Square) -> list[Combatant]:
        """Those who fill a square."""
        return [member for name in self.occupants.get(place, ()) if (member := self.members[name]).state.fills_space]

    # The rest implements the protocols in `triggers.world`, where each method is described.

    def creatures(self) -> Sequence[str]:
        return self.order

    def is_up(self, creature: str) -> bool:
        return self.members[creature].hp > 0

    def are_enemies(self, one: str, other: str) -> bool:
        return self.members[one].team != self.members[other].team

    def profile(self, creature: str) -> Profile:
        return self.members[creature]._sheet.profile

    def weapons(self, creature: str) -> Sequence[Weapon]:
        return self.members[creature]._sheet.weapons

    def can_spend(self, creature: str, kind: str) -> bool:
        return bool(getattr(self.members[creature], kind))

    def spend(self, creature: str, kind: str) -> None:
        self.journal.set(self.members[creature], kind, False)

    def slots(self, creature: str) -> Mapping[int, int]:
        return self.members[creature].slots

    def spend_slot(self, creature: str, level: int) -> None:
        member = self.members[creature]
        self.journal.set(member, "slots", {**member.slots, level: member.slots[level] - 1})

    def hit_points(self, creature: str) -> int:
        return self.members[creature].hp

    def max_hit_points(self, creature: str) -> int:
        return self.members[creature]._sheet.max_hp

    def set_hit_points(self, creature: str, value: int) -> None:
        self.journal.set(self.members[creature], "hp", value)

    def temp_hit_points(self, creature: str) -> int:
        return self.members[creature].temp_hp

    def set_temp_hit_points(self, creature: str, value: int) -> None:
        self.journal.set(self.members[creature], "temp_hp", value)

    def armor_class(self, creature: str) -> int:
        return self.members[creature]._sheet.armor_class

    def save_bonus(self, creature: str, ability: str) -> int:
        return self.members[creature]._sheet.saves.get(ability, 0)

    def susceptibility(self, creature: str) -> Susceptibility:
        return self.members[creature]._sheet.susceptibility

    def conditions(self, creature: str) -> Collection[str]:
        return self.members[creature].conditions

    def set_condition(self, creature: str, name: str, present: bool) -> None:
        member = self.members[creature]
        self.journal.set(member, "conditions", member.conditions | {name} if present else member.conditions - {name})

    def position(self, creature: str) -> Square:
        return self.members[creature].at

    measure = staticmethod(squares.distance)
    line = staticmethod(squares.line)

    def near(self, place: Square, feet: float) -> Iterable[str]:
        if feet > 5 and (feet * 0.4 + 1) ** 2 > 4 * len(self.order):
            return [name for name in self.order if squares.distance(self.members[name].at, place) <= feet]
        occupants = self.occupants
        return [name for there in self.grid.around(place, feet) if there in occupants for name in occupants[there]]

    def longest_reach(self) -> int:
        return self.reach

    def regions(self, place: Square, feet: float) -> Iterable[Hashable]:
        if not feet:
            return ((place.column // _REGION, place.row // _REGION),)
        steps = int(feet) // 5
        columns, rows = (
            range(max(center - steps, 1) // _REGION, min(center + steps, size) // _REGION + 1)
            for center, size in ((place.column, self.grid.width), (place.row, self.grid.height))
        )
        return [(column, row) for column in columns for row in rows]

    def can_see(self, one: str, other: str) -> bool:
        return not self.grid.blocked or self.grid.is_clear(self.members[one].at, self.members[other].at)

    def has_total_cover(self, one: str, other: str) -> bool:
        return bool(self.grid.blocked) and not self.can_see(one, other)

    def has_clear_line(self, one: Square, other: Square) -> bool:
        return self.grid.is_clear(one, other)

    def covers(self, shape: Shape, place: Square) -> bool:
        return self.grid.covers(shape, place)

    def heading(self, creature: str, anchor: Square, away: bool) -> Iterator[Square]:
        here = self.members[creature].at
        if here == anchor:
            return
        offset = squares.direction(anchor, here) if away else squares.direction(here, anchor)
        while (there := self.grid.beside(here, *offset)) is not None and self.grid.can_step(here, there):
            if not away and squares.distance(there, anchor) >= squares.distance(here, anchor):
                return
            yield (here := there)

    def landings(self, creature: str, feet: int) -> Sequence[Square]:
        here = self.members[creature].at
        return [
            there for there in self.grid.around(here, feet) if self.is_free(there) and self.grid.is_clear(here, there)
        ]

    def is_free(self, place: Square) -> bool:
        return place not in self.grid.blocked and not self.standing_on(place)

    def is_difficult(self, place: Square) -> bool:
        return place in self.grid.difficult

    def speed(self, creature: str) -> int:
        return self.members[creature]._sheet.speed

    def relocate(self, creature: str, place: Square) -> None:
        member, journal = self.members[creature], self.journal
        journal.remove(self.occupants, member.at, creature)
        journal.add(self.occupants, place, creature)
        journal.set(member, "at", place)
