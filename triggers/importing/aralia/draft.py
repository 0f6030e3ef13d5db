"""A spell while it is being converted, and the notes on what could not be."""

import re

from triggers.importing.aralia.fields import Fields
from triggers.importing.common import Json, Note


class Prose(str):
    """Text that is searched without regard to letter case."""

    def says(self, pattern: str) -> re.Match[str] | None:
        """The first match of a pattern."""
        return re.search(pattern, self.replace("\u2019", "'").lower())

    def feet(self, pattern: str) -> int | None:
        """The number that stands for `#` in a pattern."""
        found = self.says(pattern.replace("#", r"(?P<feet>[0-9]{1,4})"))
        return int(found["feet"]) if found else None

    def sentences(self) -> list["Prose"]:
        """Its sentences."""
        return [Prose(sentence) for sentence in re.split(r"(?<=[.!?]) (?=[A-Z])", self) if sentence]


class Draft:
    """The source, and what has been made of it so far."""

    def __init__(self, source: Fields) -> None:
        self.source = source
        self.prose = Prose(source.text("description"))
        self.effects = source.children("effects")
        self.targeting = source.child("targeting")
        self.spell: Json = {}
        self.notes: list[Note] = []
        self.options: list[str] = []
        """What the caster chooses between as it casts."""

    def leave(self, field: str, text: str) -> None:
        """Note something that the output does not carry out."""
        self.notes.append(Note("left", field, text))

    def assume(self, field: str, text: str) -> None:
        """Note a decision that the file does not settle."""
        self.notes.append(Note("assumed", field, text))

    def bounded(self, field: str, value: int, most: int, least: int = 1) -> int:
        """The nearest number that our format holds."""
        kept = max(least, min(value, most))
        if kept != value:
            self.assume(field, f"{value:,} is beyond what a spell file holds, so it is {kept:,}.")
        return kept

    def entries(self, key: str) -> list[Fields]:
        """The objects that all the effects list under a key."""
        return [entry for effect in self.effects for entry in effect.children(key)]

    def about(self, effect: Fields) -> Prose:
        """An effect's own description, or else the spell's sentence that has its dice, or else all the prose."""
        dice = effect.child("damage").peek("dice")
        with_dice = (s for s in self.prose.sentences() if dice and s.says(rf"\b{re.escape(dice)} (\w+ )?damage"))
        return Prose(effect.text("description") or next(with_dice, self.prose))

    @property
    def rounds(self) -> int | None:
        """How long a timed spell lasts."""
        duration = self.spell["duration"]
        return duration["value"] * ROUNDS[duration["unit"]] if duration["type"] == "timed" else None

    @property
    def lasts(self) -> bool:
        """Whether the spell outlives its cast."""
        return bool(self.spell["duration"]["type"] != "instantaneous")


ROUNDS = {"round": 1, "minute": 10, "hour": 600, "day": 14_400}
MILE = 5_280
FEET = {"feet": 1, "miles": MILE}


def rounds_of(time: Fields) -> int:
    """Take an effect's `duration`, if it is a length of time."""
    unit = time.lookup("type", {f"{unit}s": rounds for unit, rounds in ROUNDS.items()})
    return (unit or 0) * (time.number("value") or 0)


def trigger_type(effect: Fields) -> str:
    """The name of an effect's trigger. It is not taken."""
    return effect.child("trigger").peek("type")
