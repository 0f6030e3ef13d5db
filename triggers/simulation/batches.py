"""The work that a worker is sent, and what it sends back."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from triggers.combat.combat import Combat
from triggers.content.loader import Setup
from triggers.simulation.fights import Measure, measure, naming_the_fight, play_out
from triggers.simulation.tactics import Tactics

EXAMPLES = 3
"""How many seeds are kept for each outcome."""


@dataclass
class Tally:
    """How many fights gave each value of each measure. Whole numbers add up alike however the fights are shared out."""

    values: defaultdict[Measure, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    """Zeros are left out."""
    seeds: defaultdict[Measure, list[int]] = field(default_factory=lambda: defaultdict(list))

    def count(self, seed: int, fight: Mapping[Measure, int]) -> None:
        """Add one fight."""
        for key, value in fight.items():
            if value:
                self.values[key][value] += 1
                if key.kind in ("win", "draw") and len(self.seeds[key]) < EXAMPLES:
                    self.seeds[key].append(seed)

    def extend(self, later: "Tally") -> None:
        """Add the fights of later seeds."""
        for key, values in later.values.items():
            self.values[key].update(values)
        for key, seeds in later.seeds.items():
            self.seeds[key] = [*self.seeds[key], *seeds][:EXAMPLES]


@dataclass(frozen=True)
class Job:
    """One or two versions of a fight, with all their content, so that a worker reads none of the user's files."""

    versions: tuple[Setup, ...]
    tactics: Tactics
    max_rounds: int

    def run(self, seeds: range) -> tuple[Tally, Tally, Tally]:
        """Tallies of the first version, of the second, and of the second less the first, seed by seed."""
        first, second, difference = Tally(), Tally(), Tally()
        for seed in seeds:
            one = self._fight(self.versions[0], seed)
            first.count(seed, one)
            if len(self.versions) > 1:
                other = self._fight(self.versions[1], seed, " of the compared version")
                second.count(seed, other)
                other.subtract(one)
                difference.count(seed, other)
        return first, second, difference

    def _fight(self, setup: Setup, seed: int, version: str = "") -> Counter[Measure]:
        with naming_the_fight(seed, version):
            combat = Combat(setup, seed=seed)
            teams = {creature.id: creature.team for creature in setup.encounter.creatures}
            for _ in play_out(combat, self.tactics, max_rounds=self.max_rounds):
                pass
            return measure(combat, teams, self.max_rounds)
