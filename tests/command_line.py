"""Running the command line in a process of its own, without paying each time to import it."""

import gc
import multiprocessing
import os
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from triggers import run_scenario, validate
from triggers.cli import build_app, main

SCENARIO = Path(__file__).parent / "scenarios/spells/revivify.json"


def start_afresh(*arguments, **options):
    """Run `python -m triggers`."""
    command = [sys.executable, "-m", "triggers", *map(str, arguments)]
    options |= {} if "input" in options else {"stdin": subprocess.DEVNULL}
    return subprocess.run(command, capture_output=True, encoding="utf-8", **options)


def fork(*arguments, cwd=".", **options):
    """The same, in a fork of this process, if the system and the options allow it."""
    if options or sys.platform != "linux":
        return start_afresh(*arguments, cwd=cwd, **options)
    _warm_up()
    with tempfile.TemporaryDirectory() as folder:
        outputs = Path(folder, "stdout"), Path(folder, "stderr")
        child = multiprocessing.get_context("fork").Process(target=_run, args=(arguments, cwd, outputs))
        child.start()
        child.join()
        return subprocess.CompletedProcess(arguments, child.exitcode, *(path.read_text("utf-8") for path in outputs))


@cache
def _warm_up():
    build_app("")
    validate(SCENARIO)
    run_scenario(SCENARIO)


def _run(arguments, cwd, outputs):
    gc.freeze()  # collecting would copy each page of the parent's
    os.chdir(cwd)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    for descriptor, path in enumerate(outputs, 1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT), descriptor)
    sys.stdin, sys.stdout, sys.stderr = (
        os.fdopen(descriptor, mode, encoding="utf-8", closefd=False) for descriptor, mode in enumerate("rww")
    )
    sys.argv, sys.path = ["triggers", *map(str, arguments)], [str(Path.cwd()), *sys.path]
    main()
