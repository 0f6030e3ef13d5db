"""Steps that move a creature or a zone."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Literal

from pydantic import Field

from triggers.content import limits
from triggers.content.diagnostics import Problem
from triggers.content.model import Maybe
from triggers.content.scope import Scope, no_effect
from triggers.content.steps.base import BaseStep, Branch, OnCreature, Step
from triggers.content.words import (
    Feet,
    Names,
    Who,
)


class Displacing(OnCreature):
    """A step that moves a creature along a straight line."""

    needs = ("move",)
    sets_off = "step"
    writes, needs_it_up = ("places",), True
    distinct, of_one = ("who", "anchor"), ("anchor",)
    anchor: Who = Field("owner", description="What the line runs from or to. `zone` is the zone's center.")

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if getattr(self, "feet", 5) < 5:
            yield no_effect("feet", "a creature moves in steps of 5 feet")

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


class Follow(OnCreature):
    """Drags a creature one step after the mover, into the place that it has just left. The move is forced."""

    example = '{"type": "follow"}'
    needs = ("move",)
    sets_off = "step"
    writes, needs_it_up, keeps_books = ("places",), True, True
    type: Literal["follow"]

    def phrase(self, names: Names) -> str:
        return f"{self.subject(names)} is dragged after {names['actor']}"

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if "move" not in scope.answers or scope.stage != "after":
            yield Problem("misplaced", ("type",), '"follow" needs a step that has been taken: on_target_move, after.')
        elif scope.are_same(self.who or "target", "actor"):
            yield no_effect("type", 'that is the mover itself. Name another with "who"')


class Teleport(OnCreature):
    """Teleports a creature to the place named with the cast, or else to one that the owner is asked for.

    An owner that cannot see can pick no place.
    """

    example = '{"type": "teleport", "feet": 30}'
    needs = ("move",)
    sets_off = "step"
    writes, needs_it_up, idle = ("places",), True, (("feet", 0),)
    type: Literal["teleport"]
    feet: Annotated[int, Field(ge=0, le=limits.TELEPORT_FEET)] = Field(description="How far at most.")

    def phrase(self, names: Names) -> str:
        return f"{self.subject(names)} teleports up to {self.feet} feet to a free place"


class MoveZone(BaseStep):
    """Moves this casting's zone to the place named with the sustain or use. With none named, it stays.

    The place must be in a clear line from the zone, or unless there is `onBump`, from the owner.
    """

    example = '{"type": "move_zone", "feet": 60}'
    needs_casting = True
    writes, idle = ("places",), (("feet", 0),)
    type: Literal["move_zone"]
    feet: Maybe[Feet] = Field(None, description="How far at most; anywhere in the spell's range if left out.")
    on_bump: list[Step] = Field(
        [], description="If given, the zone stops short of the first creature in its way, which is "
        "`selected` in these steps.",
    )  # fmt: skip

    def phrase(self, names: Names) -> str:
        return f"the zone moves {'anywhere in range' if self.feet is None else f'up to {self.feet} feet'}"

    def branches(self) -> Sequence[Branch]:
        return (Branch(("onBump",), "if it runs into a creature", self.on_bump),)

    def inside(self, scope: Scope, branch: Branch) -> Scope:
        return scope._replace(roles=scope.roles | {"selected"}, focus="selected")

    def world_needs(self) -> Iterable[str]:
        return ("Shapes",) if self.on_bump else ()

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        yield from scope.need_role("zone", "type")
        if "zone" not in scope.roles or scope.has_ended:
            return
        if scope.file.has_wall or not scope.file.has_placed_zone:
            yield no_effect("type", "a wall stays where it is" if scope.file.has_wall else "the zone follows its owner")
        elif not scope.has_place:
            yield no_effect("type", f'no place is named on {scope.label}. Use on_use, whose "cost" may be "free"')
