"""Dice notation (`2d6`, a sum such as `2d6+3`, or a flat `1`), and formulas made of dice."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from math import prod
from typing import NamedTuple

from triggers.content import limits

_DICE = r"[1-9][0-9]{0,2}d(?:[1-9][0-9]{0,2}|1000)"
_TERM = rf"(?:{_DICE}|[0-9]{{1,6}})"
_MORE = rf"(?:\+{_TERM}|-[0-9]{{1,6}}){{0,9}}"
PATTERN = rf"^{_TERM}{_MORE}$"
ROLLED_PATTERN = rf"^{_DICE}{_MORE}$"
"""Notation that starts with a die, for where a flat number is written as a number."""
EXPECTED = 'dice such as "2d6", "1d8+3" or "5" (at most 10 terms, 999 dice a term and 1000 sides a die)'


class Dice(NamedTuple):
    """Groups of like dice, as (count, sides), and a flat bonus."""

    groups: tuple[tuple[int, int], ...] = ()
    bonus: int = 0

    def plus(self, other: "Dice", times: int = 1) -> "Dice":
        """These dice and `times` lots of the others, like dice together."""
        if times <= 0:
            return self
        counts: dict[int, int] = {}
        for count, sides in (*self.groups, *((n * times, s) for n, s in other.groups)):
            counts[sides] = counts.get(sides, 0) + count
        return Dice(tuple((n, s) for s, n in counts.items()), self.bonus + other.bonus * times)

    def doubled(self) -> "Dice":
        """Twice the dice and the same bonus, as on a critical hit."""
        return Dice(tuple((2 * count, sides) for count, sides in self.groups), self.bonus)

    def total(self, faces: Sequence[int]) -> int:
        """What it comes to, given what its dice show."""
        return sum(faces) + self.bonus

    def __str__(self) -> str:
        text = " + ".join(f"{count}d{sides}" for count, sides in self.groups)
        if not text or not self.bonus:
            return text or str(self.bonus)
        return f"{text} {'+' if self.bonus > 0 else '-'} {abs(self.bonus)}"


D20 = Dice(((1, 20),))
_OPERATORS: dict[str, tuple[Callable[[list[int]], int], str, str]] = {
    "sum": (sum, "{}", " + "),
    "product": (prod, "{}", " x "),
    "least": (min, "least of ({})", ", "),
    "most": (max, "most of ({})", ", "),
    "half": (lambda values: values[0] // 2, "half of {}", ""),
    "half_up": (lambda values: -(-values[0] // 2), "half of {}, rounded up", ""),
}


class Compound(NamedTuple):
    """Dice under an operator other than plain addition. It is used just as `Dice` are."""

    operator: str
    parts: tuple["Formula", ...]

    @property
    def groups(self) -> tuple[tuple[int, int], ...]:
        """All its dice, in the order in which they are rolled."""
        return tuple(group for part in self.parts for group in part.groups)

    def doubled(self) -> "Compound":
        """With twice the dice, as on a critical hit."""
        return Compound(self.operator, tuple(part.doubled() for part in self.parts))

    def total(self, faces: Sequence[int]) -> int:
        """What it comes to, given what its dice show."""
        values, start = [], 0
        for part in self.parts:
            end = start + sum(count for count, _ in part.groups)
            values.append(part.total(faces[start:end]))
            start = end
        return max(min(_OPERATORS[self.operator][0](values), limits.NUMBER), -limits.NUMBER)

    def __str__(self) -> str:
        _, form, joint = _OPERATORS[self.operator]
        bare = self.operator in ("least", "most")
        return form.format(
            joint.join(text if bare or " " not in text else f"({text})" for text in map(str, self.parts))
        )


class Exploding(NamedTuple):
    """Dice of which each that shows its highest face adds one more, up to `most`. It is used just as `Dice` are."""

    dice: Dice
    most: int

    @property
    def groups(self) -> tuple[tuple[int, int], ...]:
        """The dice that are sure to be rolled."""
        return self.dice.groups

    def doubled(self) -> "Exploding":
        """With twice those dice, as on a critical hit."""
        return Exploding(self.dice.doubled(), self.most)

    def total(self, faces: Sequence[int]) -> int:
        """What it comes to, given what all its dice show."""
        return self.dice.total(faces)

    def __str__(self) -> str:
        return str(self.dice)


Formula = Dice | Compound | Exploding
"""An amount with all but its dice worked out."""


def combine(operator: str, *parts: Formula) -> Formula:
    """Formulas under an operator, as plain `Dice` wherever that says the same."""
    if operator == "sum" and len(plain := [part for part in parts if isinstance(part, Dice)]) == len(parts):
        return Dice(tuple(group for part in plain for group in part.groups), sum(part.bonus for part in plain))
    whole = Compound(operator, parts)
    return whole if whole.groups else Dice((), whole.total(()))


def die_sizes(formula: Formula) -> list[int]:
    """The sides of each of its dice, in the order in which they are rolled."""
    return [sides for count, sides in formula.groups for _ in range(count)]


def extremes(formula: Formula) -> tuple[int, int]:
    """What it comes to when every die shows 1, and when every die shows its highest face."""
    sizes = die_sizes(formula)
    return formula.total([1] * len(sizes)), formula.total(sizes)


def mean(formula: Formula) -> float:
    """About what a formula comes to on average. For plain dice it is exact."""
    sides = die_sizes(formula)
    return (formula.total([(n + 1) // 2 for n in sides]) + formula.total([n // 2 + 1 for n in sides])) / 2


def tidy(text: str) -> str:
    """The canonical spelling of dice as people type them: `1D8 + 2`, `d6`, `+1d4`."""
    text = re.sub(r"\s*([-+d])\s*", r"\1", text[:200].strip().lower().replace("\N{MINUS SIGN}", "-"))
    return re.sub(r"(?<![0-9])d(?=[0-9])", "1d", text.removeprefix("+"))


@lru_cache(maxsize=4096)
def parse_dice(text: str) -> Dice:
    """Read dice notation, or raise `ValueError`."""
    canonical = tidy(text)
    if not re.fullmatch(PATTERN, canonical):
        raise ValueError(f"{text[:40]!r} is not {EXPECTED}")
    groups = []
    bonus = 0
    for term in re.findall(r"-?[0-9d]+", canonical):
        count, is_dice, sides = term.partition("d")
        if is_dice:
            groups.append((int(count), int(sides)))
        else:
            bonus += int(count)
    return Dice(tuple(groups), bonus)


def adding(text: str, bonus: int) -> str:
    """Notation for the same dice with a bonus. A flat number goes no lower than 0."""
    dice = parse_dice(text)
    total = max(min(dice.bonus + bonus, 999), -999 if dice.groups else 0)
    return tidy(str(Dice(dice.groups, total)))
