"""Shapes on the map: the areas that a file strikes, and the zones that it leaves."""

from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from triggers.content import limits
from triggers.content.model import Maybe, Model
from triggers.content.words import Label

_Size = Annotated[int, Field(ge=0, le=limits.AREA)]


class Area(Model):
    """A shape on the map.

    A cone, a line, and any shape of range `self` start at the caster. Others lie at the place named. A wall
    runs from there `through` a second place. It and a ring, the rim of a radius, are one square thick.
    """

    shape: Literal["radius", "cone", "line", "cube", "wall", "ring"] = Field("radius", description="Its shape.")
    size: _Size = Field(description="The radius, length or side, in feet.")
    per_slot: Maybe[Annotated[int, Field(ge=1, le=100)]] = Field(
        None, description="Feet added to `size` for each slot level above the spell's own."
    )
    ring: Maybe[_Size] = Field(
        None, description="For a wall: with no second place, it is a ring of this radius around the first."
    )
    count: Maybe[Annotated[int, Field(ge=2, le=limits.TARGETS)]] = Field(
        None, description="For a spell's `area`: it may lie at this many places at once. No creature is caught twice."
    )
    joined: Maybe[bool] = Field(
        None, description="With `count`. True: each place is at most `size` from an earlier one."
    )
    spreads: Maybe[Literal["always", "2014"]] = Field(
        None, description="Whether a radius at a place goes round corners: `always`, or only under the edition `2014`."
    )
    affects: Literal["anyone", "other", "enemy", "ally"] = Field(
        "anyone", description="Whom it catches. A shape that starts at the caster never catches the caster."
    )
    sight: Maybe[bool] = Field(None, description="True: the caster must be able to see the place that it names.")
    grounded: Maybe[bool] = Field(None, description="True: it lies on the ground, and does not reach a flier.")

    width: Maybe[Annotated[int, Field(ge=10, le=30, multiple_of=5)]] = Field(
        None,
        description="For an `area` that is a line: its width, if over 5 feet. It grows to the south or east first.",
    )

    def size_at(self, upcast: int) -> int:
        """Its size with a slot some levels above the spell's."""
        return min(self.size + (self.per_slot or 0) * max(upcast, 0), limits.AREA)


class Ward(Model):
    """Which spells a zone keeps out."""

    level: Annotated[int, Field(ge=0, le=9)] = Field(description="Those of this level or lower.")
    per_slot: Annotated[int, Field(ge=0, le=9)] = Field(0, description="Added for each higher slot level.")
    by_slot: Maybe[bool] = Field(None, description="True: a spell goes by the slot that was spent, not its own level.")


class Zone(Area):
    """An area that lasts as long as the spell."""

    unless: Maybe[Label] = Field(None, description="It does not affect those who bear this flag.")
    follows: Maybe[Literal["owner"]] = Field(None, description="Makes it an aura that moves with the caster.")
    difficult: bool = Field(False, description="It is difficult terrain for those that it affects.")
    step_cost: Maybe[Annotated[int, Field(ge=15, le=100)]] = Field(
        None, description="The feet that a step in it costs, for ground that is worse than difficult."
    )
    vacant: Maybe[Literal["always", "edition"]] = Field(
        None, description="Whether it is put beside a creature, not on it: `always`, or only under an `edition`."
    )
    halves_speed: bool = Field(False, description="Those that it affects have half their speed inside it.")
    obscured: Maybe[Literal["fog", "darkness"]] = Field(
        None,
        description="It blocks sight into, out of and through it. Blindsight sees through both kinds, and truesight "
        "through `darkness`.",
    )
    solid: Maybe[Literal["wall", "bars"]] = Field(
        None,
        description="Nobody can move into it, and whoever is there is put beside it. A `wall` is total cover too. "
        "Neither blocks sight, unless it is `obscured`.",
    )
    picks_side: Maybe[Literal["always", "2024"]] = Field(
        None,
        description="With `solid`: whether the caster picks the side for each creature in its way, `always`, or only "
        "under the edition `2024`. Otherwise it is the far one.",
    )
    cover: Maybe[Literal["half", "three_quarters"]] = Field(None, description="The cover of those behind it.")
    silent: Maybe[bool] = Field(None, description="True: no spell with a verbal component can be cast in it.")
    wards: Maybe[Ward] = Field(None, description="Some spells that are cast from outside do not affect those in it.")
    antimagic: Maybe[bool] = Field(
        None,
        description="True: no spell can be cast in it, and no other spell reaches or hears of those in it. What "
        "they already bear stays.",
    )

    @cached_property
    def is_screen(self) -> bool:
        """Whether it stands in the way of something: of movement, sight, words or spells."""
        return bool(self.obscured or self.solid or self.cover or self.silent or self.wards or self.antimagic)
