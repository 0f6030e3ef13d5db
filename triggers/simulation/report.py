"""What a simulation found."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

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
class Figures:
    """The averages of one version, or the differences between two."""

    wins: Mapping[str, Estimate]
    draws: Estimate
    rounds: Estimate
    sources: Sequence[SourceFigures]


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
        )
        for setup, tally in zip(job.versions, tallies, strict=False)
    )
    if not rest:
        return first
    difference = _figures(tallies[2], len(seeds), teams, rows, estimates.rate_difference)
    return replace(first, compared=rest[0], difference=difference)


def _rows(teams: list[str], versions: Sequence[Setup], tallies: Sequence[Tally]) -> list[tuple[str, str | None]]:
    """All that a team knows, used or not, and all else that it used."""
    rows = {(key.team, key.source) for tally in tallies for key in tally.values if key.kind == "damage" or key.source}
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
    return Figures(wins, rate(counts("draw")), estimates.mean(counts("rounds")), sources)
