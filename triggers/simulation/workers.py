"""Where the fights run: here, in processes of our own, on a host's executor, or on a Dask cluster."""

import os
import pickle
import sys
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

from triggers.simulation.batches import Job, Tally
from triggers.simulation.errors import SimulationError
from triggers.simulation.pool import interruptible, stoppable_pool

CONNECT_SECONDS = 10

_Tallies = tuple[Tally, Tally, Tally]


def run_batches(
    job: Job, batches: Sequence[range], workers: int | None, executor: Executor | str | None
) -> Generator[_Tallies, None, None]:
    """Each batch's tallies, in order, so that the fault raised is always that of the lowest seed."""
    run: Callable[[range], _Tallies] = job.run
    with ExitStack() as stack:
        if isinstance(executor, str):
            executor = stack.enter_context(_dask(executor))
        elif executor is None:
            if (count := min(workers or _cores(), len(batches), _most_workers())) == 1:
                yield from map(run, batches)
                return
            executor, run = stack.enter_context(stoppable_pool(count)), partial(interruptible, run)
        if isinstance(executor, ProcessPoolExecutor):
            _check_portable(job)
        try:
            futures = []
            for batch in batches:
                futures.append(executor.submit(run, batch))
                stack.callback(futures[-1].cancel)
            yield from (future.result() for future in futures)
        except BrokenExecutor as error:
            raise SimulationError(
                "A worker died. It may have run out of memory, or failed to import the tactics. A script must call "
                'simulate() under `if __name__ == "__main__":`.'
            ) from error


def _cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def _most_workers() -> int:
    return 61 if sys.platform == "win32" else sys.maxsize  # Windows can wait on no more processes at once


def _check_portable(job: Job) -> None:
    try:
        pickle.dumps(job)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise SimulationError(
            f"The tactics and the vocabulary cannot be sent to other processes: {error}. Define their functions at "
            "the top level of a module, or use one worker."
        ) from error


@contextmanager
def _dask(address: str) -> Iterator[Executor]:
    try:
        from distributed import Client, KilledWorker
        from distributed.client import FutureCancelledError
    except ImportError as error:
        if isinstance(error, ModuleNotFoundError) and error.name == "distributed":
            raise SimulationError(
                'A Dask cluster needs the extra "dask". In a clone: pip install ".[dask]".'
            ) from error
        raise SimulationError(
            f"Dask is installed, but is too old or is broken: {error}\n"
            'Bring it up to date: pip install --upgrade "distributed>=2024.7"'
        ) from error
    connect: Any = Client
    try:
        if not address.strip():
            raise ValueError("the address is empty")  # Dask would look for a scheduler in its own settings
        client = connect(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise SimulationError(f'No Dask scheduler answers at "{address}": {error}') from error
    with client:
        try:
            yield client.get_executor(pure=False)
        except (ImportError, RuntimeError, KilledWorker, FutureCancelledError) as error:
            raise SimulationError(
                f"The cluster could not run the fights: {type(error).__name__}: {error}\nIts scheduler and workers "
                "need this version of spell-triggers, and the module of the tactics."
            ) from error
