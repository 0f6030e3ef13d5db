"""Typed commands. `str(command)` is the same command in the command language.

`by` may be left out for the creature whose turn, or question, it is. Creatures go by id or by name.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, Literal

__all__ = [
    "Answer", "Attack", "Cast", "Command", "Condition", "Damage", "Dash", "Disengage", "Dismiss", "Dodge",
    "EndFight", "EndTurn", "Escape", "Grapple", "Heal", "Help", "Join", "Leave", "LetGo", "Move", "Place", "Provoke",
    "Pull", "Push", "Set", "Shove", "Stabilize", "Stand", "Sustain", "Teleport", "Use",
]  # fmt: skip

KEYS = {"weapon": "with", "damage_type": "type"}
"""The key of each field whose name the language cannot use."""


@dataclass(frozen=True, slots=True)
class Command:
    """Something that a creature or the referee does."""

    verb: ClassVar[str]
    bare: ClassVar[str | None] = None
    """The field that the language takes with no key."""

    by: str | None = field(default=None, kw_only=True)

    def __str__(self) -> str:
        words = [self.verb]
        for name in sorted((f.name for f in fields(self)), key=lambda name: (name != "by", name != self.bare)):
            value = getattr(self, name)
            if isinstance(value, list | tuple):
                text = (" " if self.verb == "move" or name == "also" else " and: ").join(map(_word, value))
            else:
                text = "" if value is None else _word(value)
            if name == "kind":
                text = "" if value == "standard" else text.replace("_", "-")
            if text:
                words.append(text if name == self.bare else f"{KEYS.get(name, name)}: {text}")
        return " ".join(words)


def _word(value: object) -> str:
    text = ("yes" if value else "no") if isinstance(value, bool) else str(value)
    return text if text.replace("-", "").replace("_", "").isalnum() else json.dumps(text, ensure_ascii=False)


@dataclass(frozen=True, slots=True)
class Move(Command):
    """Walk through waypoints, or one square in a direction such as `north`."""

    verb, bare = "move", "direction"
    to: str | Sequence[str] = ()
    direction: str | None = None


@dataclass(frozen=True, slots=True)
class Attack(Command):
    """Attack with a weapon. With no target, the only enemy in reach."""

    verb, bare = "attack", "kind"
    to: str | None = None
    weapon: str | None = None
    kind: Literal["standard", "off_hand", "opportunity"] = "standard"


@dataclass(frozen=True, slots=True)
class Cast(Command):
    """Cast a spell at creatures, or at a square. A wall runs from `at` `through` another.

    An area that can lie at several squares lies `also` at those.
    """

    verb = "cast"
    spell: str
    to: str | Sequence[str] = ()
    at: str | None = None
    slot: int | None = None
    weapon: str | None = None
    through: str | None = None
    also: str | Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class Sustain(Command):
    """Pay for a spell that is due. `at` or `to` is where its zone moves."""

    verb = "sustain"
    spell: str | None = None
    to: str | None = None
    at: str | None = None


@dataclass(frozen=True, slots=True)
class Use(Command):
    """Use a feature, or an action that a running spell gives, by the feature's or spell's id."""

    verb, bare = "use", "source"
    source: str
    to: str | Sequence[str] = ()
    at: str | None = None
    through: str | None = None


@dataclass(frozen=True, slots=True)
class Dismiss(Command):
    """End one's own spell. Unless the setting `dismissing` says otherwise, at no cost and on anyone's turn."""

    verb = "dismiss"
    spell: str


@dataclass(frozen=True, slots=True)
class Disengage(Command):
    """Provoke no opportunity attacks for the rest of the turn."""

    verb = "disengage"


@dataclass(frozen=True, slots=True)
class Dash(Command):
    """Add one's speed to this turn's movement."""

    verb = "dash"


@dataclass(frozen=True, slots=True)
class Dodge(Command):
    """Be harder to hit until one's next turn."""

    verb = "dodge"


@dataclass(frozen=True, slots=True)
class Stand(Command):
    """Stand up, for half one's speed."""

    verb = "stand"


@dataclass(frozen=True, slots=True)
class Grapple(Command):
    """Seize a creature, in place of one attack."""

    verb = "grapple"
    to: str


@dataclass(frozen=True, slots=True)
class Escape(Command):
    """Try to break free of a grapple: the oldest, or that of the creature named."""

    verb = "escape"
    to: str | None = None


@dataclass(frozen=True, slots=True)
class LetGo(Command):
    """End one's grapple on a creature, or with none named all of them, at no cost and on anyone's turn."""

    verb = "let-go"
    to: str | None = None


@dataclass(frozen=True, slots=True)
class Shove(Command):
    """Push a creature 5 feet, or knock it `prone`, in place of one attack."""

    verb, bare = "shove", "way"
    to: str
    way: Literal["prone"] | None = None


@dataclass(frozen=True, slots=True)
class Help(Command):
    """Distract a creature within 5 feet, so that an ally's next attack on it has advantage."""

    verb = "help"
    to: str


@dataclass(frozen=True, slots=True)
class Stabilize(Command):
    """Try to keep a creature within 5 feet from dying."""

    verb = "stabilize"
    to: str


@dataclass(frozen=True, slots=True)
class EndTurn(Command):
    """End the turn."""

    verb = "end-turn"


@dataclass(frozen=True, slots=True)
class Answer(Command):
    """Answer the open question: `yes`, `no` or an option's id. With `question`, a stale answer is refused."""

    verb, bare = "answer", "option"
    option: str
    slot: int | None = None
    question: str | None = None


@dataclass(frozen=True, slots=True)
class Push(Command):
    """Referee: push a creature straight away from `by`."""

    verb = "push"
    to: str
    feet: int


@dataclass(frozen=True, slots=True)
class Pull(Command):
    """Referee: pull a creature straight toward `by`."""

    verb = "pull"
    to: str
    feet: int


@dataclass(frozen=True, slots=True)
class Teleport(Command):
    """Referee: teleport a creature. It is forced, unless `by` is that creature."""

    verb = "teleport"
    to: str
    at: str


@dataclass(frozen=True, slots=True)
class Damage(Command):
    """Referee: deal damage, as `by`."""

    verb = "damage"
    to: str
    amount: int
    damage_type: str = "bludgeoning"


@dataclass(frozen=True, slots=True)
class Heal(Command):
    """Referee: restore hit points."""

    verb = "heal"
    to: str
    amount: int


@dataclass(frozen=True, slots=True)
class Condition(Command):
    """Referee: add or remove a status condition, or a level of `exhaustion`."""

    verb = "condition"
    to: str
    add: str | None = None
    remove: str | None = None


@dataclass(frozen=True, slots=True)
class Set(Command):
    """Referee: give back or use up a creature's reaction, or set or clear its disengaging."""

    verb = "set"
    to: str
    reaction: bool | None = None
    disengaging: bool | None = None


@dataclass(frozen=True, slots=True)
class Provoke(Command):
    """Referee: resolve what one step by `by` to a neighboring square provokes, without the move."""

    verb = "provoke"
    to: str


@dataclass(frozen=True, slots=True)
class Place(Command):
    """Referee: put a creature on a square. It is not a move, and sets nothing off."""

    verb = "place"
    to: str
    at: str


@dataclass(frozen=True, slots=True)
class Join(Command):
    """Referee: add a creature, given as in an encounter file."""

    verb = "join"
    creature: Mapping[str, Any]

    def __str__(self) -> str:
        return f"join {json.dumps(dict(self.creature), default=str)}"


@dataclass(frozen=True, slots=True)
class Leave(Command):
    """Referee: take `by` out of the fight."""

    verb = "leave"


@dataclass(frozen=True, slots=True)
class EndFight(Command):
    """Referee: end the fight, and every spell with it."""

    verb = "end-fight"


VERBS: dict[str, type[Command]] = {globals()[name].verb: globals()[name] for name in __all__ if name != "Command"}
