"""Numbers that depend on the casting. All are one kind of expression, which has several short forms."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar, Literal, TypeVar

from pydantic import Field
from typing_extensions import TypeAliasType

from triggers.content.diagnostics import Problem
from triggers.content.errors import closest
from triggers.content.model import Choice, Family, Maybe, Part, Word, has_key, list_or, object_or
from triggers.content.scope import Scope, no_effect
from triggers.content.words import Bonus, DiceText, Label, LevelKey, Names, Quantity, Role, RolledText, SlotKey
from triggers.wording import listing

T = TypeVar("T")

TERMS: Family["BaseTerm"] = Family("term")

_OWN = {
    "spell_modifier": "spellcasting modifier",
    "spell_dc": "spell DC",
    "spell_attack": "spell attack bonus",
    "proficiency": "proficiency bonus",
    "level": "level",
    "size": "size",
    "hit_points": "hit points",
    "max_hit_points": "hit point maximum",
}
_OF_THE_ACT = {
    "slot": "the slot's level",
    "spell_level": "the other spell's level",
    "damage": "that damage",
    "half_damage": "half that damage",
    "prevented": "the damage prevented",
    "natural": "the face of the d20",
    "attack_modifier": "the ability modifier of that attack",
}


class BaseTerm(Word):
    """An expression that is written as an object with a `type`."""

    family = TERMS

    def phrase(self, names: Names) -> str:
        """The number in plain words."""
        raise NotImplementedError


Term = TypeAliasType("Term", Annotated[BaseTerm, TERMS.choice])


_KEYS = {"type": "<term>", "dice": "<amount>", "plus": "<object>"}


def _form(value: Any) -> str:
    if isinstance(value, dict):
        # A misspelt key still says which form was meant.
        meant = (key for key in _KEYS if closest(key, map(str, value)))
        return _KEYS[next((key for key in _KEYS if key in value), None) or next(meant, "plus")]
    if isinstance(value, Part):
        return "<term>" if isinstance(value, BaseTerm) else "<amount>" if isinstance(value, Amount) else "<object>"
    if isinstance(value, str) and re.search(r"(^|[0-9])\s*d\s*[0-9]", value, re.IGNORECASE):
        return "<dice>"
    return "<name>" if isinstance(value, str) and value.strip()[:1].isalpha() else "<other>"


_FORMS: dict[str, Any] = {}
"""Filled below, since some of the forms hold expressions themselves."""
_TESTS = {
    "<term>": has_key("type"),
    "<amount>": has_key("dice"),
    "<object>": {"type": "object"},
    "<dice>": {"type": "string", "pattern": "[0-9]d[0-9]"},
    "<name>": {"type": "string"},
}
Number = TypeAliasType("Number", Annotated[int | str | Part, Choice(_FORMS, _form, _TESTS)])
Expression = int | str | Part
"""What a `Number` is in Python."""

_Numbers = Annotated[list[Number], Field(min_length=1, max_length=10)]
_Quantities = Annotated[list[Quantity], Field(min_length=1, max_length=10)]


def each(one_or_many: Any) -> Sequence[Any]:
    """A `plus` as a list."""
    return one_or_many if isinstance(one_or_many, list) else () if one_or_many is None else (one_or_many,)


def by_level(table: Mapping[str, T] | None, level: int, below: T) -> T:
    """What a table gives for the highest of its levels that is reached, or `below` if none is."""
    found, highest = below, -1
    for key, value in table.items() if table else ():
        if highest < (start := int(key)) <= level:
            found, highest = value, start
    return found


def rising(table: Mapping[str, T] | None) -> list[tuple[str, T]]:
    """The rows of such a table, from its lowest level up."""
    return sorted((table or {}).items(), key=lambda row: int(row[0]))


def is_dice(text: str) -> bool:
    """Whether a short form is dice, rather than the name of a number."""
    return text[0].isdigit()


def number_phrase(number: Expression, names: Names) -> str:
    """Any expression in plain words."""
    if isinstance(number, int | str):
        return _stat_phrase(number, names["owner"]) if isinstance(number, str) and not is_dice(number) else str(number)
    assert isinstance(number, BaseTerm | BasePlus | Amount)
    return number.phrase(names) if not isinstance(number, Amount) else number.amount_phrase(names)


def _stat_phrase(stat: str, whose: str) -> str:
    return _OF_THE_ACT.get(stat) or f"{whose}'s {_OWN.get(stat, f'{stat} modifier')}"


def _nested(number: Expression, names: Names) -> str:
    text = number_phrase(number, names)
    return f"({text})" if "+" in text or " - " in text or " times " in text else text


def short_form_problems(text: str, scope: Scope, *at: str | int) -> Iterator[Problem]:
    """The faults of dice, or of the name of a number, where it stands."""
    if is_dice(text) and not scope.rolls:
        message = "No dice are rolled for this number. They can be in damage, healing, and changes to a roll."
        yield Problem("misplaced", at, message)
    elif text == "spell_level" and "cast" not in scope.answers:
        yield Problem("misplaced", at, f"There is no other spell on {scope.label}.")
    elif text == "slot" and not scope.has_slot:
        yield Problem("never-scales", at, 'No slot is spent on this, so "slot" is always 0.')
    elif text == "natural" and not scope.has_rolled:
        yield Problem("misplaced", at, f"No d20 has been rolled on {scope.label}.")
    elif text == "attack_modifier" and "attack" not in scope.answers:
        yield Problem("misplaced", at, f"There is no attack on {scope.label}.")
    elif text == "prevented" and not ("damage" in scope.answers and "damage" in scope.written):
        yield Problem("misplaced", at, 'This needs a "reduce_damage" before it, on a trigger of damage.')
    elif text in ("damage", "half_damage"):
        is_dropping = "drop" in scope.answers and scope.stage == "before"
        if not (scope.has_dealt or "damage" in scope.answers or is_dropping):
            yield Problem("misplaced", at, "No damage has been dealt or is being answered here.")
        elif "damage" in scope.answers and "damage" in scope.written and not scope.is_test:
            message = 'By now this is only what "reduce_damage" has left. For what it took off, write "prevented".'
            yield Problem("wrong-timing", at, message)


class BasePlus(Part):
    """A fixed part and some of one creature's numbers, added up."""

    of_one = ("of",)

    base: Bonus = Field(0, description="The fixed part.")
    plus: Annotated[Quantity | list[Quantity], list_or(_Quantities, Quantity)] = Field(
        description="The name of a number to add to it, or a list of them."
    )
    of: Role = Field("owner", description="Whose numbers they are.")

    def phrase(self, names: Names) -> str:
        """The sum in plain words."""
        terms = [_stat_phrase(stat, names[self.of]) for stat in each(self.plus)]
        return " + ".join([str(self.base), *terms] if self.base else terms)

    def problems(self, scope: Scope) -> Iterator[Problem]:
        for stat in each(self.plus):
            yield from short_form_problems(stat, scope, "plus")
        if self.of != "owner" and all(stat in _OF_THE_ACT for stat in each(self.plus)):
            yield no_effect("of", "that number belongs to no creature")


class Amount(Part):
    """Dice, and how they grow."""

    rolled: ClassVar[tuple[str, ...]] = ("dice", "plus")
    dice: Annotated[str | BaseTerm, object_or(Term, DiceText)] = Field(
        description='What is rolled: "2d6", a sum such as "2d6+3", a flat "5", or a term.'
    )
    per_slot: Maybe[DiceText] = Field(None, description="Added for each slot level above the spell's own.")
    at_slot: Maybe[dict[SlotKey, DiceText]] = Field(
        None, description="Dice that replace `dice` from a slot level on, for uneven upcasting."
    )
    at_level: Maybe[dict[LevelKey, DiceText]] = Field(
        None, description="Dice that replace `dice` from a level of the owner on, as a cantrip's do."
    )
    plus: Maybe[Annotated[Number | list[Number], list_or(_Numbers, Number)]] = Field(
        None, description="A number to add to the roll, or a list of them."
    )

    def amount_phrase(self, names: Names, noun: str = "") -> str:
        """As in "1d8 thunder damage (2d8 from level 5)"."""
        growth = [f"{dice} from level {level}" for level, dice in rising(self.at_level)]
        growth += [f"{dice} from slot {slot}" for slot, dice in rising(self.at_slot)]
        if self.per_slot:
            growth.append(f"+{self.per_slot} for each higher slot")
        grows = f" ({', '.join(growth)})" if growth else ""
        if self.plus is not None or not isinstance(self.dice, str):
            terms = [] if self.dice == "0" and not growth else [number_phrase(self.dice, names) + grows]
            total = " + ".join([*terms, *(number_phrase(number, names) for number in each(self.plus))])
            return f"{noun} equal to {total}" if noun else total
        if growth and self.dice == "0":
            return f"{noun or 'dice'} ({', '.join(growth)}; none before)"
        return f"{self.dice}{f' {noun}' if noun else ''}{grows}"

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if (self.per_slot or self.at_slot) and not scope.has_slot:
            message = 'No slot is spent on this, so it never grows. See "atLevel".'
            yield Problem("never-scales", ("perSlot" if self.per_slot else "atSlot",), message, on_key=True)
        elif self.per_slot and scope.file.level == 9:
            yield Problem("never-scales", ("perSlot",), "There is no slot above level 9.", on_key=True)
        if self.dice == "0" and not (self.per_slot or self.at_slot or self.at_level or self.plus is not None):
            yield no_effect("dice", "it comes to 0, and nothing is added")
        written = (self.dice, self.per_slot, *(self.at_slot or {}).values(), *(self.at_level or {}).values())
        if dice := next((text for text in written if isinstance(text, str) and "d" in text), None):
            yield from short_form_problems(dice, scope._replace(rolls=scope.rolls or isinstance(self, Word)), "dice")


_FORMS.update(
    {
        "<term>": Term,
        "<amount>": Amount,
        "<object>": BasePlus,
        "<dice>": RolledText,
        "<name>": Quantity,
        "<other>": Bonus,
    }
)


class Sum(BaseTerm):
    """Numbers added up, less another."""

    example = '{"type": "sum", "of": ["1d8", "level"], "minus": 2}'
    type: Literal["sum"]
    of: _Numbers = Field(description="What is added.")
    minus: Maybe[Number] = Field(None, description="What is taken off.")

    def phrase(self, names: Names) -> str:
        less = "" if self.minus is None else f" - {_nested(self.minus, names)}"
        return " + ".join(number_phrase(number, names) for number in self.of) + less


class Product(BaseTerm):
    """Numbers multiplied. Dice are rolled once, and their total is multiplied."""

    example = '{"type": "product", "of": [5, "level"]}'
    type: Literal["product"]
    of: _Numbers = Field(description="What is multiplied.")

    def phrase(self, names: Names) -> str:
        return " times ".join(_nested(number, names) for number in self.of)


class Half(BaseTerm):
    """Half of a number."""

    example = '{"type": "half", "of": "level", "round": "up"}'
    type: Literal["half"]
    of: Number = Field(description="What is halved.")
    round: Literal["down", "up"] = Field("down", description="Which way a half goes.")

    def phrase(self, names: Names) -> str:
        return f"half of {_nested(self.of, names)}{' (rounded up)' if self.round == 'up' else ''}"


class Least(BaseTerm):
    """The lowest of some numbers, which is how to cap one."""

    example = '{"type": "least", "of": ["damage", 10]}'
    type: Literal["least"]
    of: _Numbers = Field(description="The numbers.")

    def phrase(self, names: Names) -> str:
        return f"the least of {listing(_nested(number, names) for number in self.of)}"


class Most(BaseTerm):
    """The highest of some numbers, which is how to give one a minimum."""

    example = '{"type": "most", "of": ["charisma", 1]}'
    type: Literal["most"]
    of: _Numbers = Field(description="The numbers.")

    def phrase(self, names: Names) -> str:
        return f"the most of {listing(_nested(number, names) for number in self.of)}"


class SomeDice(BaseTerm):
    """A number of dice that is itself worked out."""

    example = '{"type": "dice", "count": {"type": "half", "of": "level", "round": "up"}, "sides": 6}'
    type: Literal["dice"]
    count: Number = Field(description="How many: at most 999, and none if it is below 1.")
    sides: Annotated[int, Field(ge=1, le=1000)] = Field(description="Their size.")

    def phrase(self, names: Names) -> str:
        return f"a d{self.sides} for each point of {_nested(self.count, names)}"

    def problems(self, scope: Scope) -> Iterator[Problem]:
        return short_form_problems("1d6", scope, "type")


class Stat(BaseTerm):
    """One of a creature's numbers. Of several creatures that a step acts on, each has its own."""

    example = '{"type": "stat", "stat": "hit_points", "of": "target"}'
    of_one = ("of",)
    type: Literal["stat"]
    stat: Literal[Quantity, "spell_dc", "spell_attack", "hit_points", "max_hit_points"] = Field(
        description="Which number."
    )
    of: Role = Field("owner", description="Whose.")

    def phrase(self, names: Names) -> str:
        return _stat_phrase(self.stat, names[self.of])

    def world_needs(self) -> Iterable[str]:
        return ("Health",) if self.stat.endswith("hit_points") else ()

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from short_form_problems(self.stat, scope, "stat")
        if self.of != "owner" and self.stat in _OF_THE_ACT:
            yield no_effect("of", "that number belongs to no creature")


class CounterValue(BaseTerm):
    """What one of this file's counters stands at."""

    example = '{"type": "counter", "counter": "charges"}'
    reads = ("counters",)
    type: Literal["counter"]
    counter: Label = Field(description="A key of the file's `counters` or `pools`.")

    def phrase(self, names: Names) -> str:
        return f'the count of "{self.counter}"'

    def problems(self, scope: Scope) -> Iterator[Problem]:
        return scope.need_counter(self.counter)
