"""Compare the bundled SRD spells with Open5e's data: `python scripts/check_sources.py PATH`.

PATH holds `srd-2014/Spell.json` and `srd-2024/Spell.json`. A difference fails the check unless
`source_differences.json` lists it with a reason, and so does a listed one that is no longer there.
A spell is not compared if no SRD has it in the edition that its file follows.
"""

import argparse
import json
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from source_dice import dice_differences

from triggers import Spell, load
from triggers.content.extents import Timed
from triggers.content.steps.lasting import Lasting

ALLOWED = Path(__file__).with_name("source_differences.json")
GROUPS = "sourceErrors", "deliberate"
DOCUMENTS = {"2014": "5.1", "2024": "5.2"}
SPELLED = {"blindness-deafness": "blindnessdeafness", "enlarge-reduce": "enlargereduce"}
COMPONENTS = "verbal", "somatic", "material"
ROUNDS = {"round": 1, "minute": 10, "hour": 600, "day": 14_400}
SHORT = 10
"""The most rounds that an instantaneous spell may run here for the sake of what it leaves."""

Record = Mapping[str, Any]


class Difference(NamedTuple):
    """One figure on which a spell and its source disagree."""

    spell: str
    edition: str
    field: str
    ours: str
    source: str

    def __str__(self) -> str:
        return f"{self.spell} ({self.edition}): {self.field}: {self.ours} here, {self.source} in the source"


def read_source(folder: Path, edition: str) -> dict[str, Record]:
    """An edition's spells, by id."""
    rows = json.loads((folder / f"srd-{edition}" / "Spell.json").read_bytes())
    return {row["pk"].partition("_")[2]: row["fields"] for row in rows}


def editions_of(spell: Spell) -> list[str]:
    """The editions that a spell follows, of those whose document it credits."""
    credit = spell.credit or ""
    credited = (edition for edition, number in DOCUMENTS.items() if credit.startswith("SRD") and number in credit)
    return [edition for edition in credited if spell.edition in (None, edition)]


def differences(spells: Iterable[Spell], source: Mapping[str, Record], edition: str) -> Iterator[Difference]:
    """All that differs between some spells and one edition's records."""
    # The data for 2014 gives the paladin no spells at all, and so says nothing of that class.
    known_classes = {name for record in source.values() for name in _classes(record)}
    for spell in spells:
        name = spell.id.removesuffix(f"-{edition}")
        record = source.get(name) or source.get(SPELLED.get(name, ""))
        figures = _figures(spell, record, known_classes) if record else [("id", name, "none")]
        yield from (Difference(spell.id, edition, *figure) for figure in figures if figure[1] != figure[2])


def _figures(spell: Spell, record: Record, known_classes: set[str]) -> Iterator[tuple[str, str, str]]:
    """Each field, with our value and the source's. They are the same text if they agree."""
    yield "level", str(spell.level), str(record["level"])
    time = spell.casting_time
    ours = f"{time.value}{time.unit}" if time.unit in ROUNDS else time.unit.replace("_", "-")
    yield "casting time", ours, record["casting_time"].removesuffix("s")
    if not _states_its_reach(spell, record):
        ours = f"{spell.range.feet} feet" if spell.range.type == "ranged" else spell.range.type
        yield "range", ours, _range(record["range_text"])
    if not _lasts_as_long(spell, record["duration"].lower()):
        span = spell.duration
        yield "duration", f"{span.value} {span.unit}" if isinstance(span, Timed) else span.type, record["duration"]
    yield "concentration", _yes(spell.duration.concentration), _yes(record["concentration"])
    yield "components", _words(filter(spell.takes, COMPONENTS)), _words(filter(record.get, COMPONENTS))
    if spell.classes is not None:
        yield "classes", _words(known_classes.intersection(spell.classes)), _words(_classes(record))
    yield from dice_differences(spell, record["desc"], record.get("higher_level") or "")


def _range(text: str) -> str:
    miles = re.fullmatch(r"([0-9]+) miles?", text)
    return f"{5280 * int(miles[1])} feet" if miles else text.lower()


def _states_its_reach(spell: Spell, record: Record) -> bool:
    """Whether a spell of range self has as its range here how far its area or its attack goes from the caster."""
    if record["range_text"].lower() != "self":
        return False
    has_ray = any(shape and shape.shape in ("cone", "line") for shape in (spell.area, spell.zone))
    attacks = any(step.type == "attack" for step in spell.steps)
    stated = {int(feet) for feet in re.findall(r"([0-9]+)[- ]f(?:ee|oo)t", record["desc"])}
    return (has_ray or attacks) and spell.range.feet in {*stated, record.get("shape_size"), *([5] if attacks else [])}


def _lasts_as_long(spell: Spell, stated: str) -> bool:
    span = spell.duration
    if timed := re.fullmatch(rf"([0-9]+) ({'|'.join(ROUNDS)})s?", stated):
        return isinstance(span, Timed) and span.rounds == int(timed[1]) * ROUNDS[timed[2]]
    if stated != "instantaneous":
        return stated.startswith("until dispelled") and span.type == "permanent"
    leaves_something = (
        spell.zone is not None
        or not all(effect.on_cast for effect in spell.effects)
        or any(isinstance(step, Lasting) or step.type == "summon" for step in spell.steps)
    )
    return span.type == "instantaneous" or (leaves_something and not (isinstance(span, Timed) and span.rounds > SHORT))


def _classes(record: Record) -> list[str]:
    return [name.partition("_")[2] for name in record["classes"]]


def _words(words: Iterable[str]) -> str:
    return " ".join(sorted(words)) or "none"


def _yes(flag: bool) -> str:
    return "yes" if flag else "no"


def read_allowed(path: Path) -> dict[Difference, tuple[str, str]]:
    """Each allowed difference, with its group and its reason. Raises `ValueError` for a faulty file."""
    allowed, data = {}, json.loads(path.read_bytes())
    if not isinstance(data, dict) or set(data) != set(GROUPS):
        raise ValueError(f"{path} must hold the lists {' and '.join(GROUPS)}.")
    for group in GROUPS:
        for row in data[group]:
            if set(row) != {*Difference._fields, "reason"} or not row["reason"].strip():
                raise ValueError(f"An allowance needs {', '.join(Difference._fields)} and a reason: {json.dumps(row)}")
            difference = Difference(*(row[key] for key in Difference._fields))
            if difference in allowed:
                raise ValueError(f"This is allowed twice: {difference}")
            allowed[difference] = group, row["reason"]
    return allowed


def main() -> int:
    """Print the findings, and return the exit status."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path, help="a copy of Open5e's data")
    parser.add_argument("--content", type=Path, help="check these spells in place of the bundled ones")
    parser.add_argument("--allowed", type=Path, default=ALLOWED, help="the file of allowed differences")
    given = parser.parse_args()
    try:
        sources = {edition: read_source(given.path, edition) for edition in DOCUMENTS}
        allowed = read_allowed(given.allowed)
    except (OSError, ValueError) as error:
        parser.error(str(error))
    library = load(given.content) if given.content else load()
    spells = sorted((entry for entry in library.values() if isinstance(entry, Spell)), key=lambda spell: spell.id)
    found = [
        difference
        for edition, source in sources.items()
        for difference in differences((spell for spell in spells if edition in editions_of(spell)), source, edition)
    ]
    errors = [one for one in found if one in allowed and allowed[one][0] == "sourceErrors"]
    for difference in errors:
        print(f"source error: {difference}. {allowed[difference][1]}")
    new, stale = [one for one in found if one not in allowed], [one for one in allowed if one not in found]
    for difference in new:
        print(f"DIFFERS {difference}\n  {json.dumps(difference._asdict() | {'reason': ''})}")
    for difference in stale:
        print(f"STALE {difference}: it is allowed, and no longer so")
    compared = sum(bool(editions_of(spell)) for spell in spells)
    print(
        f"Compared {compared} of {len(spells)} spells: {len(new)} differences and {len(stale)} stale allowances. "
        f"Allowed: {len(errors)} errors of the source, {len(found) - len(new) - len(errors)} deliberate differences."
    )
    return 1 if new or stale or not compared else 0


if __name__ == "__main__":
    sys.exit(main())
