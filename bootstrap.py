"""Set up `.venv` beside this file, then play the demo, open the workbench or run the tests. It needs Python 3.11+.

python3 bootstrap.py demo [--explain]
python3 bootstrap.py workbench [DIR] [--port N] [--no-browser]
python3 bootstrap.py test [PYTEST ARGUMENTS]
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
TASKS = {
    "demo": (".", ["triggers", "demo"]),
    "workbench": (".[workbench]", ["triggers", "workbench"]),
    "test": (".[dev]", ["pytest", "--numprocesses=auto", "--maxprocesses=4"]),
}


def run(*command, folder=ROOT):
    try:
        status = subprocess.call(command, cwd=folder)
    except KeyboardInterrupt:
        status = 130
    if status:
        sys.exit(status)


def install(target):
    """Install the project, unless the same pyproject.toml has been installed that way before."""
    digest = hashlib.sha256(target.encode() + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = VENV / f"installed-{digest[:16]}"
    if stamp.exists() and PYTHON.exists():
        return
    print(f"Setting up {VENV} ...", file=sys.stderr, flush=True)
    run(sys.executable, "-m", "venv", VENV)
    run(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", target)
    stamp.touch()


def main():
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is what an older Python meets first)
        sys.exit("triggers needs Python 3.11 or later.")
    if len(sys.argv) < 2 or sys.argv[1] not in TASKS:
        print(__doc__, file=sys.stderr)
        sys.exit(2)
    target, command = TASKS[sys.argv[1]]
    install(target)
    run(PYTHON, "-m", "compileall", "-q", "triggers")  # an editable install leaves that to each process
    run(PYTHON, "-m", *command, *sys.argv[2:], folder=Path.cwd() if sys.argv[1] == "workbench" else ROOT)


if __name__ == "__main__":
    main()
