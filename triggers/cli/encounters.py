"""The fights that ship with the library, by name."""

import os
from pathlib import Path

from triggers.cli.options import ENCOUNTERS
from triggers.cli.output import fail, require_file, say_table
from triggers.content import bundled
from triggers.content.encounter import Encounter
from triggers.content.errors import did_you_mean, printable


def encounter_file(given: Path) -> Path:
    """The file at a path, or else the bundled fight of that name."""
    name, fights = str(given).casefold(), _fights()
    if name in fights and not given.is_file():
        return ENCOUNTERS / f"{name}.json"
    if not os.path.lexists(given):
        fail(f"There is no file or folder {printable(str(given))}.{did_you_mean(name, fights)}")
    require_file(given)
    return given


def list_encounters() -> None:
    """Print each bundled fight, with the level of the side that is played."""
    rows = [(name, str(_level(fight)), fight.description or fight.name) for name, fight in _fights().items()]
    say_table([("name", "level", "what"), *sorted(rows, key=lambda row: int(row[1]))])


def _fights() -> dict[str, Encounter]:
    files = {path.stem: Encounter.model_validate_json(path.read_bytes()) for path in sorted(ENCOUNTERS.glob("*.json"))}
    return {name: fight for name, fight in files.items() if not fight.steps}


def _level(fight: Encounter) -> int:
    first = fight.creatures[0]
    return (bundled.creature(first.base) if first.base else first).level
