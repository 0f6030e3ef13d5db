"""Steps that move a creature or a zone."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Literal

from pydantic import Field

from triggers.content import limits
from triggers.content.diagnostics import Problem
from triggers.content.model import Maybe
from triggers.content.scope import Scope, no_effect
from triggers.content.steps.base import BaseStep, Branch, OnCreature, Step
from triggers.content.words import Direction, Feet, Names, Role, Who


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
    direction: Literal["away", "toward", "random", Direction] = Field(
        "away", description="Which way: as seen from the anchor, or one of the eight, or that of a d8 from north on."
    )

    safely: Maybe[bool] = Field(
        None,
        description="True: it enters no zone that deals damage. Away from or toward an anchor, it also goes round "
        "what is in its way, in a world that has a `Compass`.",
    )

    @property
    def has_anchor(self) -> bool:
        """Whether it goes by its anchor, rather than by the compass."""
        return self.direction in ("away", "toward")

    def world_needs(self) -> Iterable[str]:
        return self.needs if self.has_anchor else (*self.needs, "Compass")

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if self.says("anchor") and not self.has_anchor:
            yield no_effect("anchor", "this direction goes by the compass")

    def phrase(self, names: Names) -> str:
        verb = "safely runs" if self.safely else "runs"
        if not self.has_anchor:
            return f"{self.subject(names)} {verb} its speed {self.direction.replace('random', 'in a random direction')}"
        way = "away from" if self.direction == "away" else "toward"
        return f"{self.subject(names)} {verb} its speed {way} {self.anchor_phrase(names)}"


class Walk(OnCreature):
    """Lets a creature walk to a place that it picks, or stay. It costs none of its movement, and is willing.

    The way enters no zone that deals damage.
    """

    example = '{"type": "walk", "percent": 50}'
    needs = ("move", "Compass")
    sets_off = "step"
    writes, needs_it_up = ("places",), True
    of_one = ("near",)
    type: Literal["walk"]
    percent: Annotated[int, Field(ge=1, le=400)] = Field(100, description="How far at most, as a part of its speed.")
    near: Maybe[Role] = Field(None, description="Only to a place from which its longest reach takes in this creature.")

    def phrase(self, names: Names) -> str:
        way = "its speed" if self.percent == 100 else f"{self.percent}% of its speed"
        return f"{self.subject(names)} may walk {way}{f', to within reach of {names[self.near]}' if self.near else ''}"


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
    voids, of_one = (("to", "unseen"),), ("to",)
    type: Literal["teleport"]
    feet: Annotated[int, Field(ge=0, le=limits.TELEPORT_FEET)] = Field(description="How far at most.")
    unseen: Maybe[bool] = Field(None, description="True: a place that is named need not be in sight.")
    slides: Maybe[bool] = Field(
        None, description="True: it is carried there within the file's range, which counts as a `slide`."
    )
    to: Maybe[Role] = Field(None, description="It goes to the free place nearest to this creature instead.")

    def phrase(self, names: Names) -> str:
        place = f"beside {names[self.to]}" if self.to else f"a free place{', seen or not' if self.unseen else ''}"
        return f"{self.subject(names)} {'is carried' if self.slides else 'teleports'} up to {self.feet} feet to {place}"


class MoveZone(BaseStep):
    """Moves this casting's zone to the place named with the sustain or use. With none named, it stays.

    A cone or a line starts afresh from where the owner stands.
    The place must be in a clear line from the zone, or unless there is `onBump`, from the owner.
    """

    example = '{"type": "move_zone", "feet": 60}'
    needs_casting = True
    writes, idle, only_with = ("places",), (("feet", 0),), (("away", "feet"),)
    voids = (("away", "sight"),)
    type: Literal["move_zone"]
    feet: Maybe[Feet] = Field(None, description="How far at most; anywhere in the spell's range if left out.")
    away: Maybe[bool] = Field(None, description="True: it goes its `feet` straight away from the owner instead.")
    sight: Maybe[bool] = Field(None, description="True: the owner must see the place.")
    on_bump: list[Step] = Field(
        [], description="If given, the zone stops short of the first creature in its way, which is "
        "`selected` in these steps.",
    )  # fmt: skip

    def phrase(self, names: Names) -> str:
        if self.away:
            return f"the zone moves {self.feet} feet away from {names['owner']}"
        far = "anywhere in range" if self.feet is None else f"up to {self.feet} feet"
        return f"the zone moves {far}{', to a place in sight' if self.sight else ''}"

    def branches(self) -> Sequence[Branch]:
        return (Branch(("onBump",), "if it runs into a creature", self.on_bump),)

    def inside(self, scope: Scope, branch: Branch) -> Scope:
        return scope._replace(roles=scope.roles | {"selected"}, focus="selected")

    def world_needs(self) -> Iterable[str]:
        return ("Shapes",) * bool(self.on_bump) + ("Compass",) * bool(self.away)

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        yield from scope.need_role("zone", "type")
        if "zone" not in scope.roles or scope.has_ended:
            return
        if not scope.file.has_placed_zone:
            yield no_effect("type", "the zone follows its owner")
        elif scope.file.has_wall and not self.away:
            yield no_effect("type", 'a wall can only move "away"')
        elif not (scope.has_place or self.away):
            yield no_effect("type", f'no place is named on {scope.label}. Use on_use, whose "cost" may be "free"')
