"""Time this checkout against an earlier commit, in one run.

python benchmarks/release.py [COMMIT]

Each side is a process of its own that stays warm. The two take turns, and a ratio is the median over those pairs.
"""

import compileall
import io
import os
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from statistics import median

HERE = Path(__file__).resolve().parent
PAIRS = 21
WORKLOADS = {
    "8 creatures": "ours.skirmish(8, 100)",
    "200 creatures": "ours.skirmish(200, 4)",
    "with spells": "ours.spells(8, 30)",
    "options": "ours.options(8, 30)",
    "start-up": "ours.start_up()",
}
SIDE = "import sys, ours\nfor line in sys.stdin: print(eval(line), flush=True)"


def side(root: Path) -> subprocess.Popen[str]:
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (root, HERE)))}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-P", "-c", SIDE], env=environment, text=True, **pipes)


def seconds(process: subprocess.Popen[str], workload: str) -> float:
    print(workload, file=process.stdin, flush=True)
    return float(process.stdout.readline())


def main(commit: str = "4eece7b") -> None:
    archive = subprocess.check_output(["git", "archive", commit, "triggers", "spells"], cwd=HERE.parent)
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(folder, filter="data")
        for root in Path(folder), HERE.parent:
            compileall.compile_dir(root / "triggers", quiet=1)
        with side(Path(folder)) as then, side(HERE.parent) as now:
            for name, workload in WORKLOADS.items():
                pairs = [(seconds(then, workload), seconds(now, workload)) for _ in range(PAIRS + 1)][1:]
                old, new = (median(times) * 1e6 for times in zip(*pairs, strict=True))
                ratio = median(a / b for a, b in pairs)
                print(f"{name}: {new:,.0f} us, against {old:,.0f} at {commit}: {ratio:.2f}x as fast")


if __name__ == "__main__":
    main(*sys.argv[1:])
