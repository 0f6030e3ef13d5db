"""A report as plain text."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rich.cells import cell_len

from triggers.content.errors import printable
from triggers.simulation.estimates import Estimate
from triggers.simulation.report import Figures, Report, SourceFigures
from triggers.wording import counted

BAR, SPARK, ROWS = 20, 10, 12
"""The width of a full bar, the width of a histogram in a cell, and the most rows that the rounds take."""


class Glyphs(NamedTuple):
    """What histograms are drawn with, each from empty to full."""

    widths: str
    heights: str


BLOCKS, ASCII = Glyphs(" ▏▎▍▌▋▊▉█", " ▁▂▃▄▅▆▇█"), Glyphs(" #", " .:-=+*#")


def render(report: Report, glyphs: Glyphs) -> str:
    """The tables of a report."""
    seeds = f"seeds {report.seed} to {report.seed + report.fights - 1}"
    limit = counted(report.max_rounds, "round")
    heading = f"{printable(report.name)}\n{report.fights:,} fights, {seeds}; a draw after {limit}."
    if report.compared and report.difference:
        tables = _comparison(report, report.compared, report.difference, glyphs)
    else:
        tables = _single(report, glyphs)
    return "\n\n".join([heading, *tables])


def _single(report: Report, glyphs: Glyphs) -> Iterator[str]:
    seeds = [*report.win_seeds.values(), report.draw_seeds]
    yield _table(
        "<>><<",
        ("Outcome", "Rate", "95% interval", "", "Seeds"),
        [
            (name, f"{rate.value:.1%}", _interval(rate, ".1%"), _bar(rate.value, glyphs), " ".join(map(str, some)))
            for (name, rate), some in zip(_outcomes(report).items(), seeds, strict=True)
        ],
    )
    mean = f"Mean rounds: {report.rounds.value:.2f} ({_interval(report.rounds, '.2f')})"
    yield f"{mean}\n{_rounds({'Fights': report}, glyphs)}"
    rows = [
        (
            *_names(row),
            *(f"{figure.value:.2f}" if row.source else "" for figure in (row.cast, row.fired)),
            f"{row.damage.value:.1f}",
            _interval(row.damage, "z.1f"),
            _spark(row.damage.counts, glyphs),
        )
        for row in report.sources
    ]
    if rows:
        yield _table("<<>>>><", ("Team", "In a fight", "Cast", "Fired", "Damage", "95% interval", "Spread"), rows)
    losses = [
        (team, *(cell for one in (report.drops[team], died) for cell in (f"{one.value:.2f}", _interval(one, "z.2f"))))
        for team, died in report.deaths.items()
    ]
    yield _table("<>>>>", ("Team", "Drops", "95% interval", "Deaths", "95% interval"), losses)
    yield from _unused(report, "Never used")


def _unused(report: Report, title: str) -> Iterator[str]:
    rows = [
        (row.creature, kind, ", ".join(getattr(row, kind)))
        for row in report.unused
        for kind in ("weapons", "spells", "features")
        if getattr(row, kind)
    ]
    if rows:
        yield f"{title}, which says nothing of their strength:\n{_table('<<<', ('Creature', 'Kind', 'Names'), rows)}"


def _comparison(first: Report, second: Report, difference: Figures, glyphs: Glyphs) -> Iterator[str]:
    columns = "First", "Compared", "Change", "95% interval", ""
    outcomes = [_outcomes(figures) for figures in (first, second, difference)]
    rows = [(name, *_change([one[name] for one in outcomes], ".1%")) for name in outcomes[0]]
    rows.append(("mean rounds", *_change([first.rounds, second.rounds, difference.rounds], ".2f")))
    yield _table("<>>>><", ("Outcome", *columns), rows)
    yield _rounds({"First": first, "Compared": second}, glyphs)
    rows = []
    for versions in zip(first.sources, second.sources, difference.sources, strict=True):
        kinds = [kind for kind in ("cast", "fired", "damage") if any(getattr(row, kind).value for row in versions)]
        for index, kind in enumerate(kinds or ["fired"]):
            names = ("", "") if index else _names(versions[0])
            rows.append((*names, kind, *_change([getattr(row, kind) for row in versions], ".2f")))
    if rows:
        yield _table("<<<>>>><", ("Team", "In a fight", "", *columns), rows)
    rows = [
        (team, kind, *_change([getattr(one, kind)[team] for one in (first, second, difference)], ".2f"))
        for team in first.deaths
        for kind in ("drops", "deaths")
    ]
    yield _table("<<>>>><", ("Team", "In a fight", *columns), rows)
    yield from _unused(first, "Never used in the first version")
    yield from _unused(second, "Never used in the compared version")
    yield "* The interval leaves out zero."


def _outcomes(figures: Figures) -> dict[str, Estimate]:
    return {**{f"won by {team}": rate for team, rate in figures.wins.items()}, "drawn": figures.draws}


def _names(row: SourceFigures) -> tuple[str, str]:
    return row.team, row.source or "(weapons)"


def _change(figures: Sequence[Estimate], form: str) -> tuple[str, ...]:
    first, second, change = figures
    mark = "" if change.low <= 0 <= change.high else "*"
    return (
        f"{first.value:{form}}",
        f"{second.value:{form}}",
        f"{change.value:+z{form}}",
        _interval(change, f"+z{form}"),
        mark,
    )


def _interval(estimate: Estimate, form: str) -> str:
    return f"{estimate.low:{form}} to {estimate.high:{form}}"


def _rounds(reports: Mapping[str, Report], glyphs: Glyphs) -> str:
    lengths = [length for report in reports.values() for length in report.rounds.counts]
    least, most = min(lengths), max(lengths)
    width = (most - least) // ROWS + 1
    columns = [_binned(report.rounds.counts, least, width) for report in reports.values()]
    tallest = max(max(column.values()) for column in columns)
    rows = []
    for index, start in enumerate(range(least, most + 1, width)):
        end = min(start + width - 1, most)
        cells = (cell for bins in columns for cell in (f"{bins[index]:,}", _bar(bins[index] / tallest, glyphs)))
        rows.append((f"{start}-{end}" if end > start else str(start), *cells))
    return _table(">" + "><" * len(reports), ("Rounds", *(cell for name in reports for cell in (name, ""))), rows)


def _binned(counts: Mapping[int, int], least: int, width: int) -> Counter[int]:
    bins = Counter[int]()
    for value, fights in counts.items():
        bins[(value - least) // width] += fights
    return bins


def _bar(share: float, glyphs: Glyphs) -> str:
    steps = len(glyphs.widths) - 1
    full, rest = divmod(max(round(share * BAR * steps), share > 0), steps)
    return (glyphs.widths[-1] * full + glyphs.widths[rest]).rstrip()


def _spark(counts: Mapping[int, int], glyphs: Glyphs) -> str:
    """A histogram in one cell, between 0 and the highest value."""
    if not (most := max(counts)):
        return ""
    bins = _binned(counts, 0, most // SPARK + 1)
    steps, tallest = len(glyphs.heights) - 1, max(bins.values())
    return f"0 {''.join(glyphs.heights[-(-bins[at] * steps // tallest)] for at in range(max(bins) + 1))} {most}"


def _table(sides: str, header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """Columns that are never cut or wrapped. `sides` has `<` or `>` for each."""
    cells = [[printable(cell) for cell in row] for row in (header, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]

    def padded(cell: str, side: str, width: int) -> str:
        room = " " * (width - cell_len(cell))
        return cell + room if side == "<" else room + cell

    return "\n".join("  ".join(map(padded, row, sides, widths)).rstrip() for row in cells)
