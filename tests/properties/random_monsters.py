"""Random fights between the bundled stat blocks."""

from random_player import random_rules, square

from triggers.content import bundled

BLOCKS = sorted(bundled.creature_paths())
CORNERS = [(column, row) for column in (1, 5, 9) for row in (1, 5)]


def monster_encounter(rng):
    """Each starts in a cell of its own, which the largest fills."""
    cells = rng.sample(CORNERS, rng.choice([2, 4, 6]))
    creatures = [
        {"id": f"c{n}", "from": rng.choice(BLOCKS), "team": ("red", "blue")[n % 2], "at": square(*cell)}
        for n, cell in enumerate(cells)
    ]
    return {"rules": random_rules(rng), "map": {"width": 12, "height": 8}, "creatures": creatures}
