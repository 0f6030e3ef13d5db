"""Triggers on movement."""

from collections.abc import Iterator
from typing import ClassVar, Literal

from pydantic import Field

from triggers import events
from triggers.content.diagnostics import Problem
from triggers.content.model import Maybe
from triggers.content.scope import Scope, cannot_fire, no_effect
from triggers.content.triggers.base import BEFORE_OR_AFTER, BaseTrigger, Filter, Listened, Reactive
from triggers.content.words import Names, Timing
from triggers.wording import listing


class Movement(Reactive):
    """A trigger on a step or a teleport."""

    actor = "the mover"
    answers: ClassVar[tuple[str, ...]] = ("move",)
    movement_type: Literal["any", "willing", "forced"] = Field(
        "any", description="`willing`: by its own choice. `forced`: pushed, pulled or teleported by another. "
        "A creature compelled to run is neither.",
    )  # fmt: skip
    modes: Maybe[list[Literal["walk", "teleport", "slide"]]] = Field(
        None, description="Only these ways of moving. `slide` is being pushed or pulled."
    )

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if (self.movement_type, self.modes) in (("willing", ["slide"]), ("forced", ["walk"])):
            yield cannot_fire("modes", f"no {self.modes and self.modes[0]} is {self.movement_type}")

    def manner(self) -> str:
        """The qualifiers as adverbs."""
        ways = {"walk": "on its own legs", "teleport": "by teleport", "slide": "by a push or pull"}
        wills = {"willing": " willingly", "forced": " against its will"}
        way = f" {listing((ways[mode] for mode in self.modes), 'or')}" if self.modes else ""
        return wills.get(self.movement_type, "") + way

    def occasion(self, event: events.Move, names: Names) -> str:
        if isinstance(self.of, Filter) and (self.of.leaves or self.of.enters):
            return f"{names['actor']} is {'leaving' if self.of.leaves else 'entering'} {names['owner']}'s reach"
        return f"{names['actor']} is moving"


class OnTargetMove(Movement):
    """On each 5-foot step, and once for a teleport. The mover is the `actor`."""

    example = '{"type": "on_target_move", "movementType": "willing"}'
    answers = ("move", "step")
    allows = ("cancel",)
    cancelled = "the step is not taken"
    type: Literal["on_target_move"]
    timing: Timing = Field("after", description=BEFORE_OR_AFTER)

    def act_phrase(self) -> str:
        return f"moves{self.manner()}"


class Crossing(Movement):
    """A trigger on a step over the edge of this casting's zone."""

    is_own = True
    of: Listened = Field(default_factory=lambda: Filter.model_construct(), description="Whom it listens to.")

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        yield from scope.need_role("zone", "type")
        if "zone" in scope.roles and not scope.file.has_placed_zone and scope.are_same("actor", "owner"):
            yield cannot_fire("of", "the zone follows its owner, who never crosses its edge")


class OnEnterArea(Crossing):
    """When a creature moves or is moved into this casting's zone."""

    example = '{"type": "on_enter_area", "frequency": "first_per_turn"}'
    voids = (("swept", "modes", "movement_type"),)
    type: Literal["on_enter_area"]
    swept: Maybe[bool] = Field(None, description="True: also when the zone moves onto it.")

    def act_phrase(self) -> str:
        return f"enters the zone{self.manner()}{', or the zone moves onto it' if self.swept else ''}"

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if self.swept and scope.file.has_placed_zone and "move_zone" not in scope.file.words:
            yield no_effect("swept", "the zone never moves")


class OnExitArea(Crossing):
    """When a creature moves or is moved out of this casting's zone."""

    example = '{"type": "on_exit_area", "of": {"side": "enemy"}}'
    type: Literal["on_exit_area"]

    def act_phrase(self) -> str:
        return f"leaves the zone{self.manner()}"

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if isinstance(self.of, Filter) and self.of.inside:
            yield cannot_fire("of", 'one who has left the zone is not in it. Leave "in" out')


class OnOpportunity(BaseTrigger):
    """When the owner is offered an opportunity attack: this effect is offered in its place.

    The creature that provoked is the `actor`.
    """

    example = '{"type": "on_opportunity"}'
    actor = "the mover"
    has_signal = False
    type: Literal["on_opportunity"]

    def phrase(self, names: Names) -> str:
        return f"in place of an opportunity attack by {names['owner']}"

    def occasion(self, event: events.Deed, names: Names) -> str:
        return f"{names['actor']} provokes an opportunity attack from {names['owner']}"
