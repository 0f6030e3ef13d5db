"""The skirmish that both engines are timed on.

Creatures face each other in pairs. On its turn each one steps out of reach and takes the opportunity attack,
steps back, and attacks. That counts as three commands: ending the turn is timed, but not counted, because the
peer's attack ends the turn by itself.
"""

from typing import NamedTuple

HIT_POINTS = 10_000_000
WIDTH = 30


class Post(NamedTuple):
    """Where one creature stands and steps to, in columns and rows from 0."""

    name: str
    team: str
    enemy: str
    column: int
    home: int
    away: int


def posts(creatures: int) -> list[Post]:
    """Ten pairs to a band of five rows."""
    found = []
    for pair in range(creatures // 2):
        band, place = divmod(pair, 10)
        top = 5 * band
        found.append(Post(f"hero{pair}", "party", f"foe{pair}", 3 * place, top + 1, top))
        found.append(Post(f"foe{pair}", "foes", f"hero{pair}", 3 * place, top + 2, top + 3))
    return found


def height(creatures: int) -> int:
    return max(50, 5 * (creatures // 20 + 1))
