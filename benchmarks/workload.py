"""The two fights that both engines are timed on.

In the skirmish, creatures face each other in pairs. On its turn each one steps out of reach and takes the opportunity
attack, steps back, and attacks. That counts as three commands: ending the turn is timed, but not counted, because the
peer's attack ends the turn by itself.

In the battle, four wizards of level 5 cast some spells in turn at four monsters from the engine's own library. The
monsters stand round the first wizard, who has the fewest hit points, and make all their attacks on it. It is counted
in turns, since the peer plays a monster's in one call.
"""

from typing import NamedTuple

HIT_POINTS = 10_000_000
WIDTH = 30
MONSTERS = {"ogre": 1, "owlbear": 2, "troll": 3, "zombie": 1}
"""Each with its attacks in a turn."""
CORNERS = (3, 3), (5, 3), (3, 5), (5, 5)
"""The square of each that is beside the first wizard."""
WIZARDS = (4, 4), (9, 0), (0, 9), (9, 9)
SPELLS = {"fire-bolt": 1, "magic-missile": 0, "guiding-bolt": 1, "sacred-flame": 0}
"""Each with its attack rolls."""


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


def attack_rolls(rounds: int) -> int:
    """How many the battle has, in a multiple of four rounds."""
    return rounds * (sum(MONSTERS.values()) + sum(SPELLS.values()))
