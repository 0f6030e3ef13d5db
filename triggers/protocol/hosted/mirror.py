"""The server's copy of a client's creatures. It notes each write that the engine makes."""

from collections.abc import Sequence
from typing import Literal

from triggers.combat.battlefield import Battlefield
from triggers.combat.combatant import Combatant
from triggers.combat.squares import Square
from triggers.engine import Summon
from triggers.protocol.board import row_by_row
from triggers.protocol.hosted import changes as c
from triggers.world import Fate, Shape, Sheet


class Mirror(Battlefield):
    """The built-in host's grid and geometry, with none of its turns or commands."""

    changes: tuple[c.Change, ...] = ()
    renews: tuple[str, ...] = "action", "bonus_action"
    """What comes back with a turn. A reaction that comes back with the round is the client's, as rounds are."""

    def _note(self, change: c.Change) -> None:
        # Through the journal, so that what is only tried out leaves no note.
        self.journal.set(self, "changes", (*self.changes, change))

    def put(self, member: Combatant, place: Square) -> None:
        """Move a creature as the client already has."""
        super().relocate(member.id, place)

    def enter(self, combatant: Combatant, index: int) -> None:
        super().enter(combatant, index)
        self.journal.set(self, "index", 0)

    def forget(self, creature: str) -> None:
        """Take a creature out of the fight."""
        self.dismiss(self.members[creature])
        self.journal.drop(self.members, creature)
        for names in "order", "leaving":
            self.journal.set(self, names, tuple(name for name in getattr(self, names) if name != creature))

    def spend(self, creature: str, kind: str) -> None:
        super().spend(creature, kind)
        self._note(c.SpentChange.of({"type": "spent", "creature": creature, "kind": kind}))

    def renew_actions(self, creature: str) -> None:
        member = self.members[creature]
        for kind in (kind for kind in self.renews if not getattr(member, kind)):
            self.journal.set(member, kind, True)
            self._note(c.SpentChange.of({"type": "renewed", "creature": creature, "kind": kind}))
        if member.attacks_left:
            self.journal.set(member, "attacks_left", 0)
            self._note(c.AttacksChange(type="attacks_left", creature=creature, value=0))

    def spend_attack(self, creature: str) -> None:
        super().spend_attack(creature)
        self._note(c.AttacksChange(type="attacks_left", creature=creature, value=self.members[creature].attacks_left))

    def spend_slot(self, creature: str, level: int) -> None:
        super().spend_slot(creature, level)
        self._note_slots(creature, level)

    def restore_slot(self, creature: str, level: int) -> None:
        super().restore_slot(creature, level)
        self._note_slots(creature, level)

    def _note_slots(self, creature: str, level: int) -> None:
        self._note(c.SlotsChange(type="slots", creature=creature, level=level, value=self.slots(creature)[level]))

    def set_hit_points(self, creature: str, value: int) -> None:
        super().set_hit_points(creature, value)
        self._note(c.PointsChange(type="hp", creature=creature, value=value))

    def set_temp_hit_points(self, creature: str, value: int) -> None:
        super().set_temp_hit_points(creature, value)
        self._note(c.PointsChange(type="temp_hp", creature=creature, value=value))

    def set_max_hit_points(self, creature: str, value: int) -> None:
        super().set_max_hit_points(creature, value)
        self._note(c.PointsChange(type="max_hp", creature=creature, value=value))

    def set_fate(self, creature: str, fate: Fate) -> None:
        super().set_fate(creature, fate)
        self._note(c.FateChange.of(fate._asdict() | {"type": "fate", "creature": creature, "state": str(fate.state)}))

    def set_condition(self, creature: str, name: str, present: bool) -> None:
        super().set_condition(creature, name, present)
        self._note(c.ConditionChange(type="condition", creature=creature, name=name, present=present))

    def relocate(self, creature: str, place: Square) -> None:
        super().relocate(creature, place)
        self._note(c.PlaceChange(type="at", creature=creature, value=place))

    def _refit(self, member: Combatant, side: int, *, may_move: bool) -> None:
        origin = member.at
        super()._refit(member, side, may_move=may_move)
        if member.at != origin:
            self._note(c.PlaceChange(type="at", creature=member.id, value=member.at))

    def set_presence(self, creature: str, presence: Literal["here", "away", "gone"]) -> None:
        super().set_presence(creature, presence)
        self._note(c.PresenceChange(type="presence", creature=creature, value=presence))

    def summon(self, request: Summon) -> str | None:
        if (new := super().summon(request)) is not None:
            record = self.members[new]._spec.to_json()
            self._note(c.SummonedChange(type="summoned", creature=new, after=request.after, record=record))
        return new

    def set_sheet(self, creature: str, sheet: Sheet | None) -> None:
        super().set_sheet(creature, sheet)
        now = self.members[creature]._sheet
        self._note(
            c.SheetChange(
                type="sheet", creature=creature, own=sheet is None, size=now.profile.size, ac=now.armor_class,
                speed=now.speed, attacks=now.attacks, saves=dict(now.saves),
                weapons=list(now.weapons),
            )
        )  # fmt: skip

    def set_side(self, creature: str, leader: str | None) -> None:
        super().set_side(creature, leader)
        self._note(c.TeamChange(type="team", creature=creature, value=self.members[creature].team))

    def set_barriers(self, walls: Sequence[Shape], bars: Sequence[Shape]) -> None:
        super().set_barriers(walls, bars)
        solid, barred = self.solid.blocked - self.plain.blocked, self.grid.blocked - self.solid.blocked
        self._note(c.BarriersChange(type="barriers", walls=row_by_row(solid), bars=row_by_row(barred)))

    def dash(self, creature: str) -> None:
        self._note(c.DashChange(type="dash", creature=creature))
