"""Steps that move a creature."""

from typing import Annotated, Literal

from pydantic import Field

from triggers.content import limits
from triggers.content.steps.base import OnCreature
from triggers.content.words import Feet, Names, Who


class Displacing(OnCreature):
    """A step that moves a creature along a straight line."""

    anchor: Who = Field("owner", description="What the line runs from or to. `zone` is the zone's center.")

    def anchor_phrase(self, names: Names) -> str:
        """The anchor in plain words."""
        return "the zone's center" if self.anchor == "zone" else names[self.anchor]

    def does(self) -> tuple[str, ...]:
        return ("harm",)


class Push(Displacing):
    """Pushes a creature straight away, up to the first obstacle. The move is forced."""

    example = '{"type": "push", "feet": 10}'
    type: Literal["push"]
    feet: Feet = Field(description="How far.")

    def phrase(self, names: Names) -> str:
        return f"{self.subject(names)} is pushed {self.feet} feet away from {self.anchor_phrase(names)}"


class Pull(Displacing):
    """Pulls a creature straight closer, up to the first obstacle. The move is forced."""

    example = '{"type": "pull", "feet": 10}'
    type: Literal["pull"]
    feet: Feet = Field(description="How far.")

    def phrase(self, names: Names) -> str:
        return f"{self.subject(names)} is pulled {self.feet} feet toward {self.anchor_phrase(names)}"


class Compel(Displacing):
    """Makes a creature run its speed on its own legs. The move provokes, and is neither willing nor forced."""

    example = '{"type": "compel", "direction": "away"}'
    type: Literal["compel"]
    direction: Literal["away", "toward"] = Field("away", description="Which way, as seen from the anchor.")

    def phrase(self, names: Names) -> str:
        way = "away from" if self.direction == "away" else "toward"
        return f"{self.subject(names)} runs its speed {way} {self.anchor_phrase(names)}"


class Teleport(OnCreature):
    """Teleports a creature to the place named with the cast, or else to one that the owner is asked for."""

    example = '{"type": "teleport", "feet": 30}'
    type: Literal["teleport"]
    feet: Annotated[int, Field(ge=0, le=limits.TELEPORT_FEET)] = Field(description="How far at most.")

    def phrase(self, names: Names) -> str:
        return f"{self.subject(names)} teleports up to {self.feet} feet to a free place"
