"""A battlefield with its engine: what every command's rule is given, and the checks that they share."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from triggers.combat.battlefield import Battlefield
from triggers.combat.combatant import Combatant
from triggers.combat.squares import Square, body
from triggers.commands import Command, Policy, Rest
from triggers.content import limits
from triggers.content.errors import did_you_mean
from triggers.engine import Act, Engine, Refusal
from triggers.wording import folded, listing

F = TypeVar("F", bound=Callable[["Fight", Any], Act[Any]])

_RULES: dict[type, Callable[["Fight", Any], Act[Any]]] = {}


def rule(function: F) -> F:
    """Register the rule of the command that the function's `command` parameter is annotated with.

    A rule makes every check first, raising `Refusal`, and then returns the act without starting it. So a
    refusal changes nothing, and a command can be tried out for free.
    """
    _RULES[function.__annotations__["command"]] = function
    return function


class Fight:
    """The state of one fight."""

    __slots__ = ("engine", "field", "journal", "settings")

    def __init__(self, field: Battlefield, engine: Engine) -> None:
        self.field = field
        self.engine = engine
        self.settings = engine.settings
        self.journal = field.journal = engine.journal
        field.creatures_give_cover, field.has_dying = self.settings.creature_cover, self.settings.dying

    def prepare(self, command: Command) -> Act[Any]:
        """The act that carries out a command, or `Refusal`."""
        if self.field.over and not isinstance(command, Rest | Policy):
            raise ended()
        return _RULES[type(command)](self, command)

    @property
    def active(self) -> Combatant:
        """The creature whose turn it is."""
        return self.field.members[self.field.order[self.field.index]]

    def find(self, name: str | None) -> Combatant:
        """A creature in the fight, by id or name in any letter case. With `None`, the active one."""
        members = self.field.members
        if name is None:
            return self.active
        if name in members:
            return members[name]
        plain = folded(str(name))
        given = self.field.spelled.get(plain, plain)
        ids = (given,) if given in members else self.field.named.get(plain, ())
        if len(ids) == 1:
            return members[ids[0]]
        if ids:
            raise Refusal("ambiguous", f'"{name}" could be {listing(sorted(ids), "or")}.')
        if self.engine.creatures.has_left(given):
            raise Refusal("not_in_combat", f"{name} has left the fight.")
        raise Refusal("unknown_creature", f'There is no creature "{name}".{did_you_mean(plain, self.field.order)}')

    def on_turn(self, name: str | None) -> Combatant:
        """The creature that gives a command that needs its turn."""
        field = self.field
        active = field.members[field.order[field.index]]
        if name is not None and name != active.id and (other := self.find(name)) is not active:
            raise Refusal("not_your_turn", f"It is {active.name}'s turn, not {other.name}'s.")
        return active

    def name(self, creature: str | None) -> str:
        """What to call a creature, also one that has left. With `None`, the referee."""
        member = self.field.members.get(creature or "")
        return member.name if member else creature or "The referee"

    def landing(self, name: str, side: int, creature: Combatant | None = None) -> Square:
        """A square on which a body of some side could be put, if it is not that of `creature` itself."""
        place = self.field.grid._spot(name, side)
        if others := self.field.others_on(body(place, side), creature):
            raise occupied(others[0], place)
        return place


def occupied(by: Combatant, place: Square) -> Refusal:
    """The refusal of a square at which another is in the way."""
    return Refusal("occupied", f"{by.name} is {'on' if place in by.squares else 'in the way at'} {place}.")


def ended() -> Refusal:
    """The refusal of anything in a fight that was ended."""
    return Refusal("not_in_combat", "The fight has ended.")


def require_up(creature: Combatant) -> None:
    """Refuse a creature that is at 0 hit points."""
    if not creature.hp:
        raise Refusal("incapacitated", f"{creature.name} is {creature.state}.")


def require_here(creature: Combatant) -> None:
    """Refuse a creature that is off the map."""
    if creature.presence != "here":
        raise Refusal("out_of_bounds", f"{creature.name} is not on the map.")


def one_of(word: str, known: Iterable[str], code: str, message: str) -> str:
    """The known id that a word means, or a refusal with a suggestion."""
    known = list(known)
    wanted = str(word).casefold()
    for candidate in wanted, wanted.replace(" ", "-"):
        if candidate in known:
            return candidate
    hint = did_you_mean(wanted, known) or (f" There is {listing(known[:12])}." if known else "")
    raise Refusal(code, f'{message} "{word}".{hint}')


def several(names: str | Sequence[str]) -> Sequence[str]:
    """One name or many, as many."""
    return (names,) if isinstance(names, str) else names


def whole_number(value: int, key: str) -> int:
    """A command's number, if it is one that the language could have said."""
    if type(value) is not int or not 0 <= value < limits.NUMBER:
        raise Refusal("syntax", f'"{key}" needs a whole number from 0 up, not {value!r:.40}.')
    return value
