"""How long a spell takes to cast, how far it reaches, and how long it lasts."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field
from typing_extensions import TypeAliasType

from triggers.content.model import Family, Maybe, Model, Word
from triggers.content.words import Feet, LevelKey, SlotKey

_ROUNDS = {"round": 1, "minute": 10, "hour": 600}


class CastingTime(Model):
    """How long the spell takes to cast."""

    value: Annotated[int, Field(ge=1, le=10_000)] = Field(1, description="How many of the unit.")
    unit: Literal["action", "bonus_action", "reaction", "minute", "hour"] = Field(
        description="What is spent. In a fight, a spell of minutes or hours costs an action, and the referee is told."
    )


class SelfRange(Word):
    """The caster is the target, or the origin of the area."""

    type: Literal["self"]
    feet: ClassVar[int] = 0


class TouchRange(Word):
    """Within 5 feet."""

    type: Literal["touch"]
    feet: ClassVar[int] = 5


class Ranged(Word):
    """Within some distance."""

    type: Literal["ranged"]
    feet: Feet = Field(alias="distance", description="How far, in feet.")
    at_level: Maybe[dict[LevelKey, Feet]] = Field(
        None, description="For creatures that are named: what replaces `distance` from a level of the caster on."
    )


_AnyRange = SelfRange | TouchRange | Ranged
Range = TypeAliasType("Range", Annotated[_AnyRange, Family("range", SelfRange, TouchRange, Ranged).choice])


class Instantaneous(Word):
    """Over once its first effects are done."""

    type: Literal["instantaneous"]
    concentration: Literal[False] = Field(False, description="Never, as nothing lasts.")


class Span(Model):
    """How long a spell lasts with a higher slot."""

    value: Annotated[int, Field(ge=1, le=100_000)] = Field(description="How many of the unit.")
    unit: Literal["round", "minute", "hour"] = Field(description="A minute is 10 rounds.")
    concentration: bool = Field(False, description="Whether the caster must concentrate on it.")


class Timed(Word):
    """Lasts for a time."""

    type: Literal["timed"]
    value: Annotated[int, Field(ge=1, le=100_000)] = Field(description="How many of the unit.")
    unit: Literal["round", "minute", "hour"] = Field(description="A minute is 10 rounds.")
    concentration: bool = Field(False, description="Whether the caster must concentrate on it.")
    ends_at: Literal["turn_start", "turn_end"] = Field(
        "turn_start", description="At which end of the last turn counted it runs out."
    )
    counted_on: Literal["owner", "target", "each_target"] = Field(
        "owner", description="Whose turns are counted: the caster's, its first target's, or for each target its own."
    )
    at_slot: Maybe[dict[SlotKey, Span]] = Field(None, description="What replaces its length from a slot level on.")

    @property
    def rounds(self) -> int:
        """The duration in rounds."""
        return self.value * _ROUNDS[self.unit]


class Permanent(Word):
    """Lasts until a step ends it."""

    type: Literal["permanent"]
    concentration: bool = Field(False, description="Whether the caster must concentrate on it.")


_AnyDuration = Instantaneous | Timed | Permanent
Duration = TypeAliasType(
    "Duration", Annotated[_AnyDuration, Family("duration", Instantaneous, Timed, Permanent).choice]
)
