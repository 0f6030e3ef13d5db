"""For `check_sources.py`: comparing the dice of a spell's file with those in the text of its rule."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from triggers import Spell
from triggers.content import bundled

_DICE = re.compile(r"(?<![a-z0-9])([0-9]*)d([0-9]+)(?:\s*\+\s*([0-9]+)(?![0-9]|d[0-9]))?", re.IGNORECASE)
_PROSE = "$schema", "id", "name", "description", "credit", "omitted", "outOfScope"


class Dice(NamedTuple):
    """Like dice and a flat bonus."""

    number: int
    sides: int
    bonus: int

    def plus(self, other: "Dice", times: int) -> "Dice | None":
        """With some lots of other dice, if they are of the same size."""
        more = Dice(self.number + times * other.number, self.sides, self.bonus + times * other.bonus)
        return more if other.sides == self.sides else None

    def __str__(self) -> str:
        return f"{self.number}d{self.sides}{f'+{self.bonus}' if self.bonus else ''}"


def dice_in(text: str) -> list[Dice]:
    """The dice in some text, but for the single d20 that any test rolls."""
    found = (Dice(int(number or 1), int(sides), int(bonus or 0)) for number, sides, bonus in _DICE.findall(text))
    return [dice for dice in found if dice != (1, 20, 0)]


@dataclass
class Written:
    """The dice of a file, by the part that they play."""

    plain: set[Dice] = field(default_factory=set)
    per_slot: set[Dice] = field(default_factory=set)
    tiers: set[Dice] = field(default_factory=set)
    """Those that replace others from some level or slot on."""
    implied: set[Dice] = field(default_factory=set)
    """What scaling comes to, the steps between tiers, and the dice of the files that it brings in."""
    counted: set[int] = field(default_factory=set)
    """The sizes of dice whose number is worked out."""

    def read(self, node: Any) -> None:
        """Take in a part of a file."""
        if isinstance(node, str):
            self.plain.update(dice_in(node))
        elif isinstance(node, list):
            for child in node:
                self.read(child)
        elif isinstance(node, dict):
            amount = self._read_amount(node) if isinstance(node.get("dice"), str) else self._read_word(node)
            self.read([value for key, value in node.items() if key not in (*_PROSE, *amount)])

    def _read_amount(self, node: dict[str, Any]) -> tuple[str, ...]:
        plus = node["plus"] if isinstance(node.get("plus"), list) else [node.get("plus")]
        flat = sum(number for number in plus if isinstance(number, int))
        base = dice_in(f"{node['dice']}+{flat}")
        self.plain.update(base)
        for step in dice_in(node.get("perSlot", "")):
            self.per_slot.add(step)
            self.implied.update(filter(None, (dice.plus(step, times) for dice in base for times in range(1, 9))))
        for table in node.get("atSlot", {}), node.get("atLevel", {}):
            tiers = [dice for key in sorted(table, key=int) for dice in dice_in(f"{table[key]}+{flat}")]
            self.tiers.update(tiers)
            self.implied.update(filter(None, (high.plus(low, -1) for low, high in pairwise([*base, *tiers]))))
        return "dice", "perSlot", "atSlot", "atLevel"

    def _read_word(self, node: dict[str, Any]) -> tuple[str, ...]:
        if node.get("type") == "dice" and isinstance(node["count"], int):
            self.plain.add(Dice(node["count"], node["sides"], 0))
        elif node.get("type") == "dice":
            self.counted.add(node["sides"])
        files: list[Any] = [bundled.creature(n) for n in node.get("creatures", ()) if n in bundled.creature_paths()]
        files += [bundled.entry(node["feature"])] if node.get("feature") in bundled.paths() else []
        for file in files:
            (other := Written()).read(file.to_json())
            self.implied |= other.plain
        return ()


def dice_differences(spell: Spell, rule: str, scaling: str) -> Iterator[tuple[str, str, str]]:
    """What differs, as a field, our value and the source's. `scaling` is the rule's text on higher levels."""
    (ours := Written()).read(spell.to_json())
    left_out = set(dice_in(" ".join([*spell.omitted, *(spell.out_of_scope or ())])))
    steps = set(dice_in(scaling))
    theirs = {*dice_in(rule), *steps}
    grown = {dice.plus(step, times) for dice in theirs for step in steps for times in range(1, 9)}
    # A cantrip's rule gives each tier. That of a leveled spell may give only the step.
    extra = ((ours.plain | left_out) - theirs) | (ours.tiers - theirs - (grown if spell.level else set()))
    yield from (("dice", str(dice), "none") for dice in sorted(extra))
    yield from (("dice", f"a number of d{n}", "none") for n in sorted(ours.counted - {one.sides for one in theirs}))
    yield from (("dice for each slot", str(dice), "none") for dice in sorted(ours.per_slot - steps))
    missing = theirs - ours.plain - ours.per_slot - ours.tiers - ours.implied - left_out
    missing = {dice for dice in missing if dice.sides not in ours.counted}
    yield from (("dice", "none", str(dice)) for dice in sorted(missing))
    # The step of a spell that deals 1d8 and 1d8 more for each slot would pass as its first die.
    if steps and steps <= set(dice_in(rule)) and not (ours.per_slot or ours.tiers or ours.counted):
        yield from (("scaling", "none", str(dice)) for dice in sorted(steps - left_out - missing))
