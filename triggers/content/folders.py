"""Finding the files in folders, and what else there looks meant to be read."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

_JSON = (".json", ".jsonc")
_OTHER_FORMATS = (".txt", ".yaml", ".yml", ".toml", ".json5", ".hjson", ".jsn", ".jason", ".josn", "")
_OUR_KEY = re.compile(
    rb"""(?:^|[{,])[\s\[-]*+["']?(effects|castingTime|creatures|steps|opportunityAttacks)["']?\s*+(?:[:=]|]])""",
    re.IGNORECASE | re.MULTILINE,
)


class Found(NamedTuple):
    """A file to read, or with `skipped`, something that cannot be read and why."""

    path: Path
    skipped: str | None = None


def scan(path: Path) -> Iterator[Found]:
    """The path itself, or what is below a folder in a fixed order. Hidden files and installed packages are not."""
    if not path.is_dir():
        yield Found(path)
        return
    failures: list[OSError] = []
    for folder, inner, names in os.walk(path, onerror=failures.append):
        inner[:] = sorted(name for name in inner if not _is_private(Path(folder, name)))
        for name in sorted(name for name in names if not name.startswith(".")):
            file = Path(folder, name)
            if name.lower().endswith(_JSON):
                yield Found(file)
            elif file.suffix.lower() in _OTHER_FORMATS and (".json." in name.lower() or our_keys(file) - {"steps"}):
                yield Found(file, 'Only JSON is read, from files whose names end in ".json".')
        for link in (Path(folder, name) for name in inner):
            if link.is_symlink() and not link.resolve().is_relative_to(path.resolve()) and any(json_files(link)):
                yield Found(link, "A linked folder is not followed. Name it too.")
    yield from (Found(Path(error.filename), f"The folder cannot be read: {error.strerror}.") for error in failures)


def json_files(path: Path) -> Iterator[Path]:
    """The path itself, or the JSON files below a folder."""
    if not path.is_dir():
        yield path
        return
    for folder, inner, names in os.walk(path):
        inner[:] = sorted(name for name in inner if not _is_private(Path(folder, name)))
        yield from (Path(folder, n) for n in sorted(names) if n.lower().endswith(_JSON) and not n.startswith("."))


def our_keys(file: Path) -> set[str]:
    """The telling keys, in lower case, that a text file has near its top, in any format like JSON or YAML."""
    try:
        if not file.is_file():
            return set()
        with file.open("rb") as stream:
            return {key.decode().lower() for key in _OUR_KEY.findall(stream.read(1 << 16).replace(b"\0", b""))}
    except OSError:
        return set()


def _is_private(folder: Path) -> bool:
    return folder.name.startswith(".") or folder.name == "node_modules" or os.path.exists(folder / "pyvenv.cfg")  # noqa: PTH110
