"""Time `triggers validate` against check-jsonschema on the same 500 files and schema, whole process each.

The files are the bundled spells, over and over, each under an id of its own.
"""

import compileall
import json
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import triggers

ROOT = Path(__file__).resolve().parent.parent
FILES = 500
REPEATS = 5


def seconds(*command: object) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", *map(str, command)], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def main() -> None:
    compileall.compile_dir(Path(triggers.__file__).parent, quiet=1)
    spells = [json.loads(path.read_text("utf-8")) for path in sorted((ROOT / "spells").glob("*.json"))]
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"spell-{number}.json") for number in range(FILES)]
        for path, spell in zip(files, islice(cycle(spells), FILES), strict=True):
            path.write_text(json.dumps(spell | {"id": path.stem}, indent=2))
        ours = "triggers", "validate", *files
        theirs = "check_jsonschema", "--schemafile", ROOT / "schemas/spell.schema.json", *files
        we, they = map(median, zip(*((seconds(*ours), seconds(*theirs)) for _ in range(REPEATS)), strict=True))
    print(f"{FILES} files: {we:.2f} s, check-jsonschema {they:.2f} s: {they / we:.1f}x (target: at least 5)")


if __name__ == "__main__":
    main()
