"""The built-in host's state, which is also its `World`."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any, Literal

from triggers.combat import squares
from triggers.combat.combatant import Combatant
from triggers.combat.grid import Grid
from triggers.combat.squares import Square
from triggers.content import limits
from triggers.content.creatures import CreatureSpec, Stats, side_of
from triggers.engine import Journal, Summon
from triggers.wording import folded
from triggers.world import SIZES, Fate, Life, Profile, Shape, Sheet, Susceptibility, Weapon

_USUAL_REACH = 10
_REGION = 8
"""The side, in squares, of the cells by which zones are indexed."""


def _rank(grid: Grid, wanted: Square, there: Square, side: int) -> tuple[bool, int, int]:
    offset = (there.column - wanted.column) ** 2 + (there.row - wanted.row) ** 2
    return not grid.is_clear(wanted, there), squares.gap(wanted, 1, there, side), offset


class Battlefield:
    """Who is where, and whose turn it is. Every write goes through `journal`."""

    def __init__(self, grid: Grid, combatants: Iterable[Combatant]) -> None:
        self.grid = self.solid = self.plain = grid
        """The map as it is for movement, for lines of effect, and for sight. They differ by solid zones."""
        self.barriers: tuple[Shape, ...] = ()
        self.leaving: tuple[str, ...] = ()
        """Those who are gone for good, and leave the fight once the command is over."""
        self.is_loading = False
        self.journal = Journal()
        self.members = {combatant.id: combatant for combatant in combatants}
        self.order = tuple(self.members)
        self.index = 0
        self.round = 1
        self.over = False
        self.occupants: dict[Square, tuple[str, ...]] = {}
        self.named: dict[str, tuple[str, ...]] = {}
        """Ids by folded name."""
        self.spelled: dict[str, str] = {}
        """Ids as they were given, by their lower case. Those who have left stay in it."""
        self.reach = 5
        self.far_reaching: dict[str, int] = {}
        """Those whose reach is or was too long to count in `reach`. Both are only bounds, so never taken back."""
        self.creatures_give_cover = False
        self.has_dying = False
        """If so, a creature is `down` only from its drop until its fate is settled, and keeps its squares meanwhile."""
        for combatant in self.members.values():
            self.admit(combatant)

    def copy(self) -> "Battlefield":
        """An equal battlefield that changes on its own."""
        other = Battlefield(self.plain, ())
        other.grid, other.solid, other.barriers = self.grid, self.solid, self.barriers
        other.far_reaching = self.far_reaching.copy()
        other.leaving, other.spelled = self.leaving, self.spelled.copy()
        other.members = {name: combatant._copy() for name, combatant in self.members.items()}
        other.order, other.index, other.round, other.over = self.order, self.index, self.round, self.over
        other.occupants, other.named, other.reach = self.occupants.copy(), self.named.copy(), self.reach
        return other

    def admit(self, combatant: Combatant) -> None:
        """Put a member on the map."""
        for place in combatant.squares:
            self.journal.add(self.occupants, place, combatant.id)
        self.journal.add(self.named, folded(combatant.name), combatant.id)
        self.journal.put(self.spelled, combatant.id.lower(), combatant.id)
        self._note_reach(combatant)

    def _note_reach(self, member: Combatant) -> None:
        reach = max([weapon.reach or 0 for weapon in member.weapons], default=0)
        if reach > _USUAL_REACH:
            self.far_reaching[member.id] = max(reach, self.far_reaching.get(member.id, 0))
        else:
            self.reach = max(self.reach, reach)

    def dismiss(self, combatant: Combatant) -> None:
        """Take a member off the map."""
        for place in combatant.squares:
            self.journal.remove(self.occupants, place, combatant.id)
        self.journal.remove(self.named, folded(combatant.name), combatant.id)

    def enter(self, combatant: Combatant, index: int) -> None:
        """Add a member, at a place in the order."""
        self.journal.put(self.members, combatant.id, combatant)
        self.journal.set(self, "order", (*self.order[:index], combatant.id, *self.order[index:]))
        self.journal.set(self, "index", self.index + (index <= self.index))
        self.admit(combatant)

    def room_near(self, place: Square, side: int, member: Combatant | None) -> Square | None:
        """The nearest square at which a body fits, for a member or a newcomer. One in a clear line comes first."""
        for feet in 0, 15, 60, 300:
            found = [there for there in self.grid.around(place, feet) if self._fits(there, side, member)]
            if found:
                return min(found, key=lambda there: _rank(self.solid, place, there, side))
        return None

    def _fits(self, at: Square, side: int, member: Combatant | None) -> bool:
        return all(map(self._is_open, body := squares.body(at, side))) and not self.others_on(body, member)

    def _room_over(self, member: Combatant, side: int) -> Square | None:
        """The nearest square at which a body fits that still covers the one that a member is on."""
        corners = (self.grid.beside(member.at, -across, -down) for across in range(side) for down in range(side))
        found = (there for there in corners if there and self._fits(there, side, member))
        return min(found, key=lambda there: -there.column - there.row, default=None)

    def _refit(self, member: Combatant, side: int, *, may_move: bool) -> None:
        """Give a member a body of some side about where it is, or else the largest that there is room for."""
        spots = (
            (one, self._room_over(member, one) or (self.room_near(member.at, one, member) if may_move else None))
            for one in range(side, 0, -1)
        )
        side, place = next(((smaller, spot) for smaller, spot in spots if spot), (1, member.at))
        self.dismiss(member)
        self.journal.set(member, "side", side)
        self.journal.set(member, "at", place)
        self.admit(member)

    def others_on(self, places: Iterable[Square], member: Combatant | None) -> list[Combatant]:
        """Those, apart from one, who fill any of some squares."""
        taken = (place for place in places if place in self.occupants)
        return [other for place in taken for other in self.standing_on(place) if other is not member]

    def standing_on(self, place: Square) -> list[Combatant]:
        """Those who fill a square."""
        return [
            member
            for name in self.occupants.get(place, ())
            if (member := self.members[name]).fills_space
            or (self.has_dying and member.presence == "here" and member.state is Life.DOWN)
        ]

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

    def has_attack(self, creature: str) -> bool:
        member = self.members[creature]
        return member.action or (member.attacks_left > 0 and not member.profile.multiattack)

    def spend_attack(self, creature: str) -> None:
        member = self.members[creature]
        left = 0 if member.profile.multiattack else member.attacks_left
        if not left:
            self.spend(creature, "action")
        self.journal.set(
            member, "attacks_left", 0 if member.profile.multiattack else (left or member._sheet.attacks) - 1
        )

    def slots(self, creature: str) -> Mapping[int, int]:
        return self.members[creature].slots

    def spend_slot(self, creature: str, level: int) -> None:
        member = self.members[creature]
        self.journal.set(member, "slots", {**member.slots, level: member.slots[level] - 1})

    def hit_points(self, creature: str) -> int:
        return self.members[creature].hp

    def max_hit_points(self, creature: str) -> int:
        return self.members[creature].max_hp

    def set_max_hit_points(self, creature: str, value: int) -> None:
        self.journal.set(self.members[creature], "max_hp", value)

    def fate(self, creature: str) -> Fate:
        return self.members[creature]._fate

    def set_fate(self, creature: str, fate: Fate) -> None:
        self.journal.set(self.members[creature], "_fate", fate)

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
            return self._members_near(place, feet)
        return [*chain.from_iterable(filter(None, map(self.occupants.get, self.grid.around(place, feet))))]

    def _members_near(self, place: Square, feet: float) -> list[str]:
        members = map(self.members.__getitem__, self.order)
        return [one.id for one in members if squares.distance(one.at, place) <= feet + 5 * (one.side - 1)]

    def longest_reach(self) -> int:
        return self.reach

    def reaching(self, place: Square, feet: float) -> Iterable[str]:
        if not self.far_reaching:
            return ()
        members = ((self.members.get(name), reach) for name, reach in self.far_reaching.items())
        return [one.id for one, reach in members if one and squares.gap(one.at, one.side, place, 1) <= reach + feet]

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
        return not self.plain.blocked or self._has_line(self.plain, one, other)

    def _has_line(self, grid: Grid, one: str, other: str) -> bool:
        first, second = self.members[one], self.members[other]
        return grid._joins(first.at, first.side, second.at, second.side)

    def has_total_cover(self, one: str, other: str) -> bool:
        return not self._has_line(self.solid, one, other) if self.solid.blocked else False

    def cover(self, creature: str, attacker: str, origin: Square | None) -> int:
        return self._least_cover(creature, attacker, origin) if self.grid.cover or self.creatures_give_cover else 0

    def _least_cover(self, creature: str, attacker: str, origin: Square | None) -> int:
        ends, starts = self.members[creature].squares, self.members[attacker].squares if origin is None else (origin,)
        lines = (self.solid._crossed(start, end) for start in starts for end in ends)
        between = ([p for p in line if p not in ends and p not in starts] for line in lines if line is not None)
        return min((max(map(self._cover_on, places), default=0) for places in between), default=0)

    def _cover_on(self, place: Square) -> int:
        return self.grid.cover.get(place) or (2 if self.creatures_give_cover and self.standing_on(place) else 0)

    def footprint(self, creature: str, at: Square) -> Sequence[Square]:
        return squares.body(at, self.members[creature].side)

    def nearest(self, creature: str, place: Square) -> Square:
        return squares.nearest(self.members[creature].at, self.members[creature].side, place)

    def has_clear_line(self, one: Square, other: Square) -> bool:
        return self.solid.is_clear(one, other)

    def covers(self, shape: Shape, place: Square) -> bool:
        return (self.plain if shape in self.barriers else self.solid).covers(shape, place)

    def heading(self, creature: str, anchor: Square, away: bool) -> Iterator[Square]:
        return self.course(creature, (anchor,), away)

    def course(self, creature: str, anchor: Sequence[Square], away: bool) -> Iterator[Square]:
        member = self.members[creature]
        here, grid, sign = member.at, self.grid._for_side(member.side), 1 if away else -1
        (x, y), (anchor_x, anchor_y) = squares.center(member.squares), squares.center(anchor)
        across, down = x - anchor_x, y - anchor_y
        if not (across or down):
            return
        right, lower = squares.bearing(sign * across, sign * down)
        while (there := grid.beside(here, right, lower)) is not None and grid.can_step(here, there):
            if not away and max(abs(across + right), abs(down + lower)) >= max(abs(across), abs(down)):
                return
            across, down = across + right, down + lower
            yield (here := there)

    def landings(self, creature: str, feet: int) -> Sequence[Square]:
        member = self.members[creature]
        return [
            there
            for there in self.grid.around(member.at, feet)
            if self.has_room(member, there) and any(self.plain.is_clear(own, there) for own in member.squares)
        ]

    def has_room(self, member: Combatant, at: Square) -> bool:
        """Whether a creature could be put on a square other than the one that it is on."""
        if member.side == 1:
            return self.is_free(at)
        places = squares.body(at, member.side)
        return at != member.at and all(map(self._is_open, places)) and not self.others_on(places, member)

    def is_free(self, place: Square) -> bool:
        return self._is_open(place) and not self.standing_on(place)

    def _is_open(self, place: Square) -> bool:
        return place not in self.grid.blocked and place.column <= self.grid.width and place.row <= self.grid.height

    def is_difficult(self, place: Square) -> bool:
        return place in self.grid.difficult

    def speed(self, creature: str) -> int:
        return self.members[creature]._sheet.speed

    def relocate(self, creature: str, place: Square) -> None:
        member, journal = self.members[creature], self.journal
        if member.side == 1:
            journal.remove(self.occupants, member.at, creature)
            journal.add(self.occupants, place, creature)
        else:
            for left in member.squares:
                journal.remove(self.occupants, left, creature)
            for entered in squares.body(place, member.side):
                journal.add(self.occupants, entered, creature)
        journal.set(member, "at", place)

    def set_presence(self, creature: str, presence: Literal["here", "away", "gone"]) -> None:
        member = self.members[creature]
        self.journal.set(member, "presence", presence)
        if presence == "gone":
            self.journal.set(self, "leaving", (*self.leaving, creature))
        elif presence == "here":
            self._refit(member, side_of(member.profile.size), may_move=True)

    def summon(self, request: Summon) -> str | None:
        block, owner = request.block, self.members[request.owner]
        place = self.room_near(request.place or owner.at, side_of(block.size or "medium"), None)
        if place is None or len(self.order) >= limits.CREATURES:
            return None
        keys: dict[str, Any] = {name: getattr(block, name) for name in Stats.model_fields}
        keys |= {"id": request.name, "name": f"{block.name or block.id} {request.name.rpartition('-')[2]}"}
        keys |= {"team": owner.team, "at": str(place), "initiative": owner.initiative}
        self.enter(Combatant._of(CreatureSpec.model_construct(**keys)), self.order.index(request.after) + 1)
        return request.name

    def own_sheet(self, creature: str) -> Sheet:
        return self.members[creature]._spec.sheet()

    def set_sheet(self, creature: str, sheet: Sheet | None) -> None:
        member = self.members[creature]
        self.journal.set(member, "_sheet", sheet or self.own_sheet(creature))
        self._note_reach(member)
        if (side := side_of(member.profile.size)) != member.side and member.presence == "here" and not self.is_loading:
            self._refit(member, side, may_move=sheet is None)
        if sheet and member.side < side:
            size = SIZES[member.side + 1]
            self.journal.set(member, "_sheet", replace(sheet, profile=replace(sheet.profile, size=size)))

    def set_side(self, creature: str, leader: str | None) -> None:
        member = self.members[creature]
        team = member._own_team if leader is None else self.members[leader].team
        self.journal.set(member, "team", f"{creature} alone" if leader == creature else team)

    def set_barriers(self, walls: Sequence[Shape], bars: Sequence[Shape]) -> None:
        self.journal.set(self, "barriers", (*walls, *bars))
        self.journal.set(self, "solid", self.plain._with(walls))
        self.journal.set(self, "grid", self.plain._with((*walls, *bars)) if bars else self.solid)

    def beside(self, place: Square, direction: str) -> Square | None:
        there = self.grid.beside(place, *squares.DIRECTIONS[direction])
        return there if there is not None and self.grid.can_step(place, there) else None

    def direction(self, one: Square, other: Square) -> str:
        return next(name for name, offset in squares.DIRECTIONS.items() if offset == squares.direction(one, other))

    def side(self, start: Square, end: Square, place: Square) -> int:
        across, down = end.column - start.column, end.row - start.row
        x, y = place.column - start.column, place.row - start.row
        aside = across * y - down * x if 0 <= across * x + down * y <= across**2 + down**2 else 0
        return (aside > 0) - (aside < 0)

    def dash(self, creature: str) -> None:
        self.journal.set(self.members[creature], "_dashes", self.members[creature]._dashes + 1)

    def restore_slot(self, creature: str, level: int) -> None:
        member = self.members[creature]
        self.journal.set(member, "slots", {**member.slots, level: member.slots.get(level, 0) + 1})
