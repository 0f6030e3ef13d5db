"""The events that a team has seen. Each is judged as it happens, and numbered so that no gap tells of another."""

from collections.abc import Iterable, Mapping
from dataclasses import fields, replace
from typing import Any

from triggers import events as e
from triggers.combat.views.sight import UNSEEN, Sight
from triggers.events import Event

_KEPT = 5_000
"""How many events it remembers in a fight with no history."""

_BLANKED: Mapping[type, Mapping[str, Any]] = {
    e.CastDeclared: {"slot": 0},
    e.CastFinished: {"slot": 0},
    e.DamageTaken: {"hp_before": None, "hp": None, "max_hp": None},
    e.Healed: {"hp": None, "max_hp": None},
    e.Placed: {"origin": None},
    e.Unaffected: {"reason": "nothing shows"},
}
_OPEN = {
    e.AttackDeclared, e.AttackRolled, e.AttackHit, e.AttackMissed, e.AttackFinished, e.Cancelled, e.Redirected,
    e.DamageReduced, e.Dropped, e.Died, e.ConditionChanged, e.ModifierChanged, e.Moved, e.MoveStopped, e.RollChanged,
    e.SaveRolled, e.CheckRolled, e.CastingStarted, e.CastingEnded, e.TargetChanged, e.ZonePlaced, e.Sustained, e.Used,
    e.TriggerFired, e.ActionTaken, e.TurnStarted, e.TurnEnded, e.CreatureJoined, e.CreatureLeft, e.PresenceChanged,
    e.FormChanged, e.SideChanged, e.Rested, e.FateChanged, *_BLANKED,
}  # fmt: skip
"""What may be seen of others. Any other kind of event, a new one included, is its own team's secret."""

_OF_THE_RECIPIENT = e.DamageDeclared, e.DamageTaken, e.Healed
_VANISHINGS = e.ConditionChanged, e.PresenceChanged
_CREATURES = "actor", "recipient", "away_from"


class Witness:
    """It writes through the fight's journal, so what is undone is forgotten."""

    def __init__(self, sight: Sight, *, keeps_all: bool) -> None:
        self.sight, self._journal, self._keeps_all = sight, sight.fight.journal, keeps_all
        self.seen: dict[int, Event] = {}
        """By the ids of the true events."""
        self.names: dict[str, str] = {}
        self._count = 0
        self._causes: dict[int, int | None] = {}
        """For each true event, the nearest one at or above it that was seen."""
        self._castings: dict[int, int] = {}
        self._in_sight: dict[str, bool] = {}
        """How each creature stood at the last event that spoke of it."""

    def watch(self, _sender: object = None, *, event: Event) -> None:
        """Take note of an event."""
        journal, named = self._journal, self._named(event)
        visible = {name: self.sight.sees(name) for name in named}
        changes, cause = self._changes(event, visible), self._causes.get(event.cause or 0)
        if changes is not None:
            journal.set(self, "_count", self._count + 1)
            journal.put(self.seen, event.id, replace(event, id=self._count, cause=cause, **changes))
        journal.put(self._causes, event.id, cause if changes is None else self._count)
        for name, is_seen in visible.items():
            journal.put(self._in_sight, name, is_seen)
            if is_seen and changes is not None:
                journal.put(self.names, name, self.sight.fight.name(name))
        if not self._keeps_all and len(self._causes) > 2 * _KEPT:
            for old in sorted(self._causes)[:-_KEPT]:
                self.seen.pop(old, None)
                del self._causes[old]

    def among(self, told: Iterable[Event]) -> list[Event]:
        """Those of some true events that were seen, as they were seen."""
        return [self.seen[event.id] for event in told if event.id in self.seen]

    def number(self, casting: int) -> int:
        """What the team calls a casting."""
        if casting not in self._castings:
            self._journal.put(self._castings, casting, len(self._castings) + 1)
        return self._castings[casting]

    @staticmethod
    def _named(event: Event) -> list[str]:
        named = (*(getattr(event, name, None) for name in _CREATURES), *getattr(event, "targets", ()))
        return [name for name in named if name is not None]

    def _changes(self, event: Event, visible: dict[str, bool]) -> dict[str, Any] | None:
        """The fields that the team sees otherwise, or `None` if it sees nothing."""
        if not isinstance(event, e.Deed):
            return {}
        subject = event.recipient if isinstance(event, _OF_THE_RECIPIENT) else event.actor
        is_own, kind = self.sight.owns(subject), type(event)
        if isinstance(event, _VANISHINGS) and self._in_sight.get(subject):
            visible = visible | {subject: True}
        if not ((is_own or kind in _OPEN) and self._shows(event, subject, visible)):
            return None
        changes: dict[str, Any] = {} if is_own else dict(_BLANKED.get(kind, {}))
        for name in (field.name for field in fields(event)):
            value = getattr(event, name)
            if name in _CREATURES and value is not None and not visible[value]:
                changes[name] = UNSEEN
            elif name == "targets":
                changes[name] = tuple(target for target in value if visible[target])
            elif name == "casting":
                changes[name] = self.number(value)
            elif name in ("text", "reason") and name not in changes and value:
                changes[name] = self.sight.without_names(value)
        if isinstance(event, e.Moved) and not (is_own or self._in_sight.get(subject)):
            changes["origin"] = None
        elif isinstance(event, e.AttackFinished) and not visible[event.recipient]:
            changes["damage"] = 0
        elif isinstance(event, e.Casts) and not visible[subject]:
            changes |= {"at": None, "through": None, "also": ()}
        return changes

    def _shows(self, event: e.Deed, subject: str | None, visible: dict[str, bool]) -> bool:
        if isinstance(event, e.Asked | e.Answered):
            return False  # `View.question` tells of these, with ids that count nothing
        if isinstance(event, e.ModifierChanged) and event.name == "max_hp":
            return self.sight.owns(subject)
        if isinstance(event, e.TriggerFired | e.DiceRolled) and event.cause and event.cause not in self.seen:
            return False  # it would tell of whatever set it off
        if subject is not None and visible[subject]:
            return True
        if isinstance(event, e.ZonePlaced):
            return self.sight.sees_square(event.at)
        if isinstance(event, e.CastingEnded):
            return event.casting in self._castings
        # What is done to those in sight is seen, though not by whom.
        reaches = e.AttackDeclared | e.AttackRolled | e.AttackHit | e.AttackMissed | e.AttackFinished | e.Used
        return isinstance(event, reaches | e.Casts | e.CastingStarted) and any(visible.values())
