"""Dice notation: `2d6`, a sum such as `2d6+3`, or a flat `1`."""

import re
from functools import lru_cache
from typing import NamedTuple

_TERM = r"(?:[1-9][0-9]{0,2}d(?:[1-9][0-9]{0,2}|1000)|[0-9]{1,6})"
PATTERN = rf"^{_TERM}(?:\+{_TERM}|-[0-9]{{1,6}}){{0,9}}$"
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

    def __str__(self) -> str:
        text = " + ".join(f"{count}d{sides}" for count, sides in self.groups)
        if not text or not self.bonus:
            return text or str(self.bonus)
        return f"{text} {'+' if self.bonus > 0 else '-'} {abs(self.bonus)}"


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
