"""Numbers that depend on the casting: dice that scale, and sums such as 10 + the spell's level."""

from collections.abc import Mapping, Sequence
from typing import Annotated, TypeVar

from pydantic import Field

from triggers.content.dice import Dice, parse_dice
from triggers.content.model import Choice, Maybe, Model, object_or
from triggers.content.words import Bonus, DiceText, LevelKey, Names, Quantity, Role, SlotKey

T = TypeVar("T")

_QUANTITY_HELP = (
    "One of these, or a list. `spell_modifier`, `proficiency`, `level` and an ability's modifier are the "
    "owner's; `slot` is this casting's; "
    "`spell_level` is that of the cast being answered; `damage` and `half_damage` are of the damage "
    "being answered, or else of what this effect has dealt so far."
)


_Several = Annotated[list[Quantity], Field(min_length=1, max_length=10)]
Quantities = Annotated[
    Quantity | list[Quantity],
    Choice({"<list>": _Several, "<other>": Quantity}, lambda value: "<list>" if isinstance(value, list) else "<other>"),
]


def each(quantities: str | Sequence[str] | None) -> Sequence[str]:
    """A `plus` as a list."""
    return (quantities,) if isinstance(quantities, str) else quantities or ()


def by_level(table: Mapping[str, T] | None, level: int, below: T) -> T:
    """What a table gives for the highest of its levels that is reached, or `below` if none is."""
    reached = [int(key) for key in table or () if int(key) <= level]
    return table[str(max(reached))] if table and reached else below


def quantity_phrase(quantities: str | Sequence[str], whose: str) -> str:
    """A `plus` in plain words."""
    phrases = {
        "spell_modifier": f"{whose}'s spellcasting modifier",
        "proficiency": f"{whose}'s proficiency bonus",
        "level": f"{whose}'s level",
        "slot": "the slot's level",
        "spell_level": "the other spell's level",
        "damage": "that damage",
        "half_damage": "half that damage",
    }
    return " + ".join(phrases.get(name, f"{whose}'s {name} modifier") for name in each(quantities))


class Sum(Model):
    """A number that is worked out when it is needed."""

    base: Bonus = Field(0, description="The fixed part.")
    plus: Quantities = Field(description=f"What is added to it. {_QUANTITY_HELP}")
    of: Role = Field("owner", description="Whose numbers they are, in place of the owner's.")


Number = Annotated[int | Sum, object_or(Sum, Bonus)]


def number_phrase(number: int | Sum, names: Names) -> str:
    """A number or a sum in plain words."""
    if isinstance(number, int):
        return str(number)
    return (f"{number.base} + " if number.base else "") + quantity_phrase(number.plus, names[number.of])


class Amount(Model):
    """Dice, and how they grow."""

    dice: DiceText = Field(description='What is rolled: "2d6", a sum such as "2d6+3", or a flat "5".')
    per_slot: Maybe[DiceText] = Field(None, description="Added for each slot level above the spell's own.")
    at_slot: Maybe[dict[SlotKey, DiceText]] = Field(
        None, description="Dice that replace `dice` from a slot level on, for uneven upcasting."
    )
    at_level: Maybe[dict[LevelKey, DiceText]] = Field(
        None, description="Dice that replace `dice` from a level of the owner on, as a cantrip's do."
    )
    plus: Maybe[Quantities] = Field(None, description=f"A number added to the roll. {_QUANTITY_HELP}")

    def scaled(self, level: int, slot: int, base_slot: int) -> Dice:
        """The dice for an owner of `level` who spent `slot` on a spell of level `base_slot`."""
        dice = parse_dice(by_level(self.at_slot, slot, by_level(self.at_level, level, self.dice)))
        return dice.plus(parse_dice(self.per_slot), slot - base_slot) if self.per_slot else dice

    def amount_phrase(self, names: Names, noun: str) -> str:
        """As in "1d8 thunder damage (2d8 from level 5)"."""
        growth = [f"{dice} from level {level}" for level, dice in (self.at_level or {}).items()]
        growth += [f"{dice} from slot {slot}" for slot, dice in (self.at_slot or {}).items()]
        if self.per_slot:
            growth.append(f"+{self.per_slot} for each higher slot")
        grows = f" ({', '.join(growth)})" if growth else ""
        if self.plus:
            dice = "" if self.dice == "0" and not growth else f"{self.dice}{grows} + "
            return f"{noun} equal to {dice}{quantity_phrase(self.plus, names['owner'])}"
        if growth and self.dice == "0":
            return f"{noun} ({', '.join(growth)}; none before)"
        return f"{self.dice} {noun}{grows}"
