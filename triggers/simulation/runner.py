"""Running many fights."""

from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import closing

from triggers.content.library import Library
from triggers.content.reader import Input
from triggers.simulation.batches import Job, Tally
from triggers.simulation.fights import MAX_ROUNDS
from triggers.simulation.report import Report, build_report
from triggers.simulation.tactics import Tactics, simple_tactics
from triggers.simulation.versions import load_versions

MOST_BATCHES = 500
SMALLEST_BATCH = 10


def simulate(
    encounter: Input,
    *,
    fights: int = 1_000,
    seed: int = 0,
    content: Library | None = None,
    compare: Input | Library | None = None,
    tactics: Tactics = simple_tactics,
    max_rounds: int = MAX_ROUNDS,
    workers: int | None = None,
    executor: Executor | str | None = None,
    progress: Callable[[int], object] | None = None,
) -> Report:
    """Play an encounter once for each seed from `seed` up, and report how it went.

    `compare` is other content, or another encounter, to play on the same seeds. The fights run in `workers`
    processes, one for each core by default, or on an `executor`: your own, or the address of a Dask scheduler.
    The report is the same wherever they run. `progress` is told how many seeds are done.

    Raises `ContentError` for faulty files, and `SimulationError` for the first fight that cannot be finished.
    """
    from triggers.simulation.workers import run_batches  # those who want only the tactics need no multiprocessing

    for name, value, least in ("fights", fights, 2), ("max_rounds", max_rounds, 1), ("workers", workers, 1):
        if value is not None and (type(value) is not int or value < least):
            raise ValueError(f"{name} must be a whole number from {least} up, not {value!r}.")
    if workers is not None and executor is not None:
        raise ValueError("Give workers or an executor, not both.")
    job = Job(load_versions(encounter, content, compare), tactics, max_rounds)
    seeds, size = range(seed, seed + fights), max(SMALLEST_BATCH, -(-fights // MOST_BATCHES))
    batches = [seeds[start : start + size] for start in range(0, fights, size)]
    totals = Tally(), Tally(), Tally()
    with closing(run_batches(job, batches, workers, executor)) as results:
        for batch, tallies in zip(batches, results, strict=True):
            for total, tally in zip(totals, tallies, strict=True):
                total.extend(tally)
            if progress:
                progress(batch.stop - seed)
    return build_report(job, seeds, totals)
