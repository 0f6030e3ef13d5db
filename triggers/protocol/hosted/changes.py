"""What the engine wrote to the mirror, for the client to write to its own state."""

from typing import Annotated, Any, Literal

from pydantic import Field
from typing_extensions import TypeAliasType

from triggers.protocol.sending import Reply, Sent, tag
from triggers.world import Weapon


class CreatureChange(Reply):
    creature: str
    """Whom it is about."""


class PointsChange(CreatureChange):
    """A creature's hit points, temporary hit points or maximum changed."""

    type: Literal["hp", "temp_hp", "max_hp"] = tag()
    value: int
    """The new number."""


class PlaceChange(CreatureChange):
    """A creature is on another square."""

    type: Literal["at"] = tag()
    value: str
    """The square."""


class ConditionChange(CreatureChange):
    """A creature gained or lost a status condition."""

    type: Literal["condition"] = tag()
    name: str
    """The condition."""
    present: bool
    """Whether it has it now."""


class SpentChange(CreatureChange):
    """A creature spent an action, or got it back as its turn began."""

    type: Literal["spent", "renewed"] = tag()
    kind: Literal["action", "bonus_action", "reaction"]
    """Which."""


class AttacksChange(CreatureChange):
    """A creature gave up one attack, as for a shove, or its turn began."""

    type: Literal["attacks_left"] = tag()
    value: int
    """Further attacks that its action still allows."""


class SlotsChange(CreatureChange):
    """A creature spent a slot, or got one back."""

    type: Literal["slots"] = tag()
    level: int
    """The slot's level."""
    value: int
    """How many of that level it has now."""


class FateChange(CreatureChange):
    """How a creature at 0 hit points stands has changed."""

    type: Literal["fate"] = tag()
    state: Literal["up", "dying", "stable", "dead"]
    """`up` once it has hit points again."""
    successes: int
    """Its death saves made."""
    failures: int
    """Its death saves failed."""


class PresenceChange(CreatureChange):
    """A creature left the map, or came back."""

    type: Literal["presence"] = tag()
    value: Literal["here", "away", "gone"]
    """Once the act is over, call `engine.creatures.removed` for one who is `gone`."""


class TeamChange(CreatureChange):
    """A creature changed sides."""

    type: Literal["team"] = tag()
    value: str
    """The side that it is on now."""


class DashChange(CreatureChange):
    """A creature may move its speed again on this turn."""

    type: Literal["dash"] = tag()


class SheetChange(CreatureChange):
    """A creature changed form or size, or changed back. Go by these numbers, and keep sending its own."""

    type: Literal["sheet"] = tag()
    own: bool
    """Whether they are its own again."""
    size: str
    """From `tiny` to `gargantuan`."""
    ac: int
    """Its armor class, without what spells add."""
    speed: int
    """Its speed, without what spells change."""
    attacks: int
    """Attacks for one action."""
    saves: dict[str, int]
    """Its save bonuses."""
    weapons: list[Sent[Weapon]]
    """Its weapons."""


class SummonedChange(CreatureChange):
    """A creature was summoned. The engine knows of it already."""

    type: Literal["summoned"] = tag()
    after: str
    """It acts directly after this creature."""
    record: dict[str, Any]
    """It, as a creature of an encounter."""


class BarriersChange(Reply):
    """The solid zones changed. These replace the last."""

    type: Literal["barriers"] = tag()
    walls: list[str]
    """Squares that bar movement, and are total cover."""
    bars: list[str]
    """Squares that only bar movement."""


Change = TypeAliasType(
    "Change",
    Annotated[
        PointsChange | PlaceChange | ConditionChange | SpentChange | AttacksChange | SlotsChange | FateChange
        | PresenceChange | TeamChange | DashChange | SheetChange | SummonedChange | BarriersChange,
        Field(description="One write to the client's state."),
    ],
)  # fmt: skip
