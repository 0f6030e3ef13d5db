"""What a simulation found."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from triggers.content.library import with_bundled
from triggers.content.loader import Setup
from triggers.simulation import estimates
from triggers.simulation.batches import Job, Tally
from triggers.simulation.estimates import Estimate
from triggers.simulation.fights import Measure


@dataclass(frozen=True)
class SourceFigures:
    """What one spell or feature did for one team, in an average fight. Plain weapon attacks have no `source`."""

    team: str
    source: str | None
    cast: Estimate
    fired: Estimate
    damage: Estimate


@dataclass(frozen=True)
class Unused:
    """What one creature had, and used in none of the fights. A feature that is always on counts once it fires."""

    creature: str
    team: str
    weapons: Sequence[str]
    spells: Sequence[str]
    features: Sequence[str]


@dataclass(frozen=True)
class Figures:
    """The averages of one version, or the differences between two."""

    wins: Mapping[str, Estimate]
    draws: Estimate
    rounds: Estimate
    sources: Sequence[SourceFigures]
    deaths: Mapping[str, Estimate] = field(default_factory=dict, kw_only=True)
    drops: Mapping[str, Estimate] = field(default_factory=dict, kw_only=True)
    """By team: how often in a fight one of those who began it died, and fell to 0 hit points."""


@dataclass(frozen=True, repr=False)
class Report(Figures):
    """The outcome of `simulate`. `triggers.to_json` makes it plain JSON."""

    name: str
    fights: int
    seed: int
    """The first fight's seed. The others count up from it."""
    max_rounds: int
    win_seeds: Mapping[str, Sequence[int]]
    draw_seeds: Sequence[int]
    """The first few seeds with each outcome, to replay."""
    compared: "Report | None" = None
    difference: Figures | None = None
    """The compared version less this one, seed by seed."""
    unused: Sequence[Unused] = field(default=(), kw_only=True)

    def __repr__(self) -> str:
        wins = ", ".join(f"{team} {rate.value:.1%}" for team, rate in self.wins.items())
        return f"<Report of {self.fights} fights: {wins}, draws {self.draws.value:.1%}>"


def build_report(job: Job, seeds: range, tallies: Sequence[Tally]) -> Report:
    """The report for a job's tallies. Both versions and their difference have the same rows."""
    teams = list(dict.fromkeys(creature.team for creature in job.versions[0].encounter.creatures))
    rows = _rows(teams, job.versions, tallies)
    first, *rest = (
        Report(
            **vars(_figures(tally, len(seeds), teams, rows, estimates.rate)),
            name=setup.encounter.name,
            fights=len(seeds),
            seed=seeds.start,
            max_rounds=job.max_rounds,
            win_seeds={team: tally.seeds[Measure("win", team)] for team in teams},
            draw_seeds=tally.seeds[Measure("draw")],
            unused=list(_unused(setup, tally)),
        )
        for setup, tally in zip(job.versions, tallies, strict=False)
    )
    if not rest:
        return first
    difference = _figures(tallies[2], len(seeds), teams, rows, estimates.rate_difference)
    return replace(first, compared=rest[0], difference=difference)


def _unused(setup: Setup, tally: Tally) -> Iterator[Unused]:
    """A feature with no effects, which only bears a flag, could never be seen in use, and is left out."""
    for creature in setup.encounter.creatures:
        library = with_bundled(setup.library, creature.needs)
        features = (library[held] for held in creature.features if isinstance(held, str))
        had = (
            ("wielded", [weapon.id for weapon in creature.weapons]),
            ("used", creature.known_spells),
            ("used", [one.id for one in (*features, *creature.own_features) if one.effects]),
        )
        idle = [[name for name in names if Measure(kind, creature.id, name) not in tally.values] for kind, names in had]
        if any(idle):
            yield Unused(creature.id, creature.team, *idle)


def _rows(teams: list[str], versions: Sequence[Setup], tallies: Sequence[Tally]) -> list[tuple[str, str | None]]:
    """All that a team knows, used or not, and all else that it used."""
    keys = (key for tally in tallies for key in tally.values)
    rows = {(key.team, key.source) for key in keys if key.kind in ("cast", "fired", "damage")}
    for creature in (creature for setup in versions for creature in setup.encounter.creatures):
        rows.update((creature.team, source) for source in (*creature.needs, *(own.id for own in creature.own_features)))
    known = (row for row in rows if row[0] in teams)
    return sorted(known, key=lambda row: (teams.index(row[0]), row[1] is None, row[1]))


def _figures(
    tally: Tally,
    fights: int,
    teams: list[str],
    rows: list[tuple[str, str | None]],
    rate: Callable[[Mapping[int, int]], Estimate],
) -> Figures:
    def counts(kind: str, team: str = "", source: str | None = None) -> dict[int, int]:
        found = tally.values.get(Measure(kind, team, source), dict[int, int]())
        return {value: n for value, n in sorted([*found.items(), (0, fights - sum(found.values()))]) if n}

    sources = [
        SourceFigures(*row, *(estimates.mean(counts(kind, *row)) for kind in ("cast", "fired", "damage")))
        for row in rows
    ]
    wins = {team: rate(counts("win", team)) for team in teams}
    deaths, drops = ({team: estimates.mean(counts(kind, team)) for team in teams} for kind in ("deaths", "drops"))
    return Figures(wins, rate(counts("draw")), estimates.mean(counts("rounds")), sources, deaths=deaths, drops=drops)
