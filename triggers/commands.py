"""Typed commands. `str(command)` is the same command in the command language.

`by` may be left out for the creature whose turn, or question, it is. Creatures go by id or by name.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, Literal

__all__ = [
    "Answer", "Attack", "Call", "Cast", "Command", "Condition", "Damage", "Dash", "Disengage", "Dismiss", "Dodge",
    "EndCasting", "EndFight", "EndTurn", "Escape", "Grapple", "Heal", "Help", "Join", "Leave", "LetGo", "Move", "Place",
    "Policy", "Provoke", "Pull", "Push", "Rest", "Set", "Shove", "Stabilize", "Stand", "Sustain", "TakeDefault",
    "Teleport", "Use",
]  # fmt: skip

KEYS = {"weapon": "with", "damage_type": "type", "entry": "for", "bonus_action": "bonus"}
"""The key of each field whose name the language cannot use."""


@dataclass(frozen=True, slots=True)
class Command:
    """Something that a creature or the referee does."""

    verb: ClassVar[str]
    bare: ClassVar[str | None] = None
    """The field that the language takes with no key."""

    is_referees: ClassVar[bool] = False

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
class Policy(Command):
    """Say what to do with offers: all reactions, or those of one spell or feature. `default` undoes the latter."""

    verb, bare = "policy", "policy"
    policy: Literal["ask", "ask_if_useful", "always", "always_if_useful", "never", "default"]
    entry: str | None = None


@dataclass(frozen=True, slots=True)
class _Referees(Command):
    is_referees = True


@dataclass(frozen=True, slots=True)
class TakeDefault(_Referees):
    """Referee: give the open question its default answer. With `question`, only if it is still that one."""

    verb = "take-default"
    question: str | None = None


@dataclass(frozen=True, slots=True)
class Call(_Referees):
    """Referee: have creatures make a `save` of an ability, or a `check` of an ability or a skill."""

    verb = "call"
    to: str | Sequence[str]
    dc: int
    save: str | None = None
    check: str | None = None


@dataclass(frozen=True, slots=True)
class EndCasting(_Referees):
    """Referee: end a `casting` by its number, or the one of a `spell` or feature, which `by` and `to` narrow down."""

    verb = "end-casting"
    spell: str | None = None
    to: str | None = None
    casting: int | None = None


@dataclass(frozen=True, slots=True)
class Rest(_Referees):
    """Referee: have some creatures, or everyone, rest. On a short rest each spends up to `dice` hit dice."""

    verb, bare = "rest", "length"
    length: Literal["short", "long"]
    to: str | Sequence[str] = ()
    dice: int | None = None


@dataclass(frozen=True, slots=True)
class Push(_Referees):
    """Referee: push a creature straight away from `by`."""

    verb = "push"
    to: str
    feet: int


@dataclass(frozen=True, slots=True)
class Pull(_Referees):
    """Referee: pull a creature straight toward `by`."""

    verb = "pull"
    to: str
    feet: int


@dataclass(frozen=True, slots=True)
class Teleport(_Referees):
    """Referee: teleport a creature. It is forced, unless `by` is that creature."""

    verb = "teleport"
    to: str
    at: str


@dataclass(frozen=True, slots=True)
class Damage(_Referees):
    """Referee: deal damage, as `by`."""

    verb = "damage"
    to: str
    amount: int
    damage_type: str = "bludgeoning"


@dataclass(frozen=True, slots=True)
class Heal(_Referees):
    """Referee: restore hit points."""

    verb = "heal"
    to: str
    amount: int


@dataclass(frozen=True, slots=True)
class Condition(_Referees):
    """Referee: add or remove a status condition, or a level of `exhaustion`."""

    verb = "condition"
    to: str
    add: str | None = None
    remove: str | None = None


@dataclass(frozen=True, slots=True)
class Set(_Referees):
    """Referee: set a creature's actions, disengaging or initiative, or what is `left` of a `slot` level or a `pool`."""

    verb = "set"
    to: str
    reaction: bool | None = None
    disengaging: bool | None = None
    action: bool | None = None
    bonus_action: bool | None = None
    initiative: int | None = None
    slot: int | None = None
    pool: str | None = None
    left: int | None = None


@dataclass(frozen=True, slots=True)
class Provoke(_Referees):
    """Referee: resolve what one step by `by` to a neighboring square provokes, without the move."""

    verb = "provoke"
    to: str


@dataclass(frozen=True, slots=True)
class Place(_Referees):
    """Referee: put a creature on a square. It is not a move, and sets nothing off."""

    verb = "place"
    to: str
    at: str


@dataclass(frozen=True, slots=True)
class Join(_Referees):
    """Referee: add a creature, given as in an encounter file."""

    verb = "join"
    creature: Mapping[str, Any]

    def __str__(self) -> str:
        return f"join {json.dumps(dict(self.creature), default=str)}"


@dataclass(frozen=True, slots=True)
class Leave(_Referees):
    """Referee: take `by` out of the fight."""

    verb = "leave"


@dataclass(frozen=True, slots=True)
class EndFight(_Referees):
    """Referee: end the fight, and every spell with it. Any open question takes its default first."""

    verb = "end-fight"


VERBS: dict[str, type[Command]] = {globals()[name].verb: globals()[name] for name in __all__ if name != "Command"}
