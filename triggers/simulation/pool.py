"""A pool of processes that stops at once, and quietly, when its owner is interrupted or dies."""

import _thread
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.connection import Connection
from typing import NoReturn, TypeVar

T = TypeVar("T")

_stopped = threading.Event()
"""Only ever set in a worker."""


@contextmanager
def stoppable_pool(workers: int) -> Iterator[Executor]:
    """A pool. On leaving it, tasks that run through `interruptible` are broken off rather than waited for."""
    listen, tell = multiprocessing.Pipe(duplex=False)
    with listen, tell, ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(listen,)) as pool:
        try:
            yield pool
        finally:
            tell.send_bytes(b"stop")


def interruptible(task: Callable[[range], T], seeds: range) -> T:
    """Run a task in a worker. Only meanwhile can it be interrupted: an idle one would print a traceback."""
    try:
        signal.signal(signal.SIGINT, _interrupt)
        if _stopped.is_set():
            raise KeyboardInterrupt
        return task(seeds)
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)


def _interrupt(*_: object) -> NoReturn:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    raise KeyboardInterrupt


def _start_worker(stop: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_stop_when_told, args=(stop,), daemon=True).start()
    threading.Thread(target=_exit_with_owner, daemon=True).start()


def _stop_when_told(stop: Connection) -> None:
    stop.poll(None)  # nobody reads the message, so every worker sees it
    _stopped.set()
    _thread.interrupt_main()


def _exit_with_owner() -> None:
    """If the owner is killed, nobody else will end this process."""
    if owner := multiprocessing.parent_process():
        owner.join()
        os._exit(1)
