"""A duel whose odds are worked out here, with none of the library's code. It checks the seeded dice too."""

from collections import Counter
from itertools import product
from math import sqrt

import pytest
from builders import foe, hero

from triggers.simulation import simulate

LIMIT, FIGHTS = 5, 3_000
AXE = {"id": "axe", "bonus": 5, "damage": "1d8+2", "damageType": "slashing"}
FLAIL = {"id": "flail", "bonus": 4, "damage": "2d4+1", "damageType": "bludgeoning"}
DUEL = {"creatures": [hero(hp=12, ac=14, weapons=[AXE]), foe(hp=15, ac=13, weapons=[FLAIL])]}


def swing(bonus, armor, count, sides, flat):
    """The chance of each amount of damage from one attack."""
    chances = Counter()
    for face in range(1, 21):
        if face == 1 or (face < 20 and face + bonus < armor):
            chances[0] += 1 / 20
            continue
        rolls = list(product(range(1, sides + 1), repeat=count * 2 if face == 20 else count))
        for roll in rolls:
            chances[sum(roll) + flat] += 1 / 20 / len(rolls)
    return chances


def exact():
    """The chance of each outcome, the chance of each length, and each side's mean damage."""
    swings = {"party": swing(5, 13, 1, 8, 2), "foes": swing(4, 14, 2, 4, 1)}
    alive, outcomes, lengths, dealt = {(12, 15): 1.0}, Counter(), Counter(), Counter()
    for number, team in product(range(1, LIMIT + 1), swings):
        after = Counter()
        for ((own, other), chance), (damage, odds) in product(alive.items(), swings[team].items()):
            dealt[team] += chance * odds * damage
            if damage >= other:
                outcomes[team] += chance * odds
                lengths[number] += chance * odds
            else:
                after[other - damage, own] += chance * odds
        alive = after
    outcomes[None] = sum(alive.values())
    lengths[LIMIT] += outcomes[None]
    return outcomes, lengths, dealt


@pytest.fixture(scope="module")
def report():
    return simulate(DUEL, fights=FIGHTS, max_rounds=LIMIT, workers=1)


def test_the_exact_odds_are_whole():
    outcomes, lengths, _ = exact()
    assert sum(outcomes.values()) == pytest.approx(1) == sum(lengths.values())


def test_wins_and_draws_match(report):
    for team, chance in exact()[0].items():
        found = report.wins[team] if team else report.draws
        assert found.value == pytest.approx(chance, abs=3.3 * sqrt(chance * (1 - chance) / FIGHTS))


def test_the_lengths_match(report):
    expected = {length: chance * FIGHTS for length, chance in exact()[1].items()}
    assert report.rounds.counts.keys() == expected.keys()
    chi_squared = sum((report.rounds.counts[length] - n) ** 2 / n for length, n in expected.items())
    assert chi_squared < 18.47  # exceeded once in a thousand, with 4 degrees of freedom


def test_the_damage_matches(report):
    dealt = exact()[2]
    assert [row.team for row in report.sources] == ["party", "foes"]
    for row in report.sources:
        assert row.damage.value == pytest.approx(dealt[row.team], abs=row.damage.high - row.damage.low)
        assert row.damage.high - row.damage.low < 0.6
