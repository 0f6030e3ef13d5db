"""What triggers have in common."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field
from typing_extensions import TypeAliasType

from triggers.content.diagnostics import Problem
from triggers.content.model import Family, Maybe, Part, Word, object_or
from triggers.content.scope import Scope, cannot_fire, no_effect
from triggers.content.words import Bonus, Feet, Label, Names, Side, Timing
from triggers.wording import with_article

TRIGGERS: Family["BaseTrigger"] = Family("trigger")

BEFORE_OR_AFTER = "`before` the act, when it can still be changed, or `after` it."
WHICH_SIDE = "Whether the creature listened to is the one who acts (`actor`) or is acted on (`recipient`)."


class Filter(Part):
    """Creatures picked by how they stand to the owner. Every key given must hold."""

    voids = (("leaves", "enters"),)
    side: Side = Field("anyone", description="Their side. Only `anyone` includes the owner.")
    within: Maybe[Feet] = Field(None, description="At most this far from the owner.")
    inside: Maybe[Literal["zone"]] = Field(None, alias="in", description="Standing in this casting's zone.")
    leaves: Maybe[Literal["reach"]] = Field(
        None, description="The step takes it out of the reach of one of the owner's melee weapons."
    )
    enters: Maybe[Literal["reach"]] = Field(
        None, description="The step takes it into the reach of one of the owner's melee weapons."
    )
    weapon_tag: Maybe[Label] = Field(None, description="For `leaves` and `enters`: only weapons so tagged.")

    def phrase(self, names: Names) -> str:
        """As in "an enemy within 30 feet"."""
        text = {"anyone": "a creature", "other": "another creature"}.get(self.side) or with_article(self.side)
        if self.within is not None:
            text += f" within {self.within} feet{'' if names['target'] == names['owner'] else ' of ' + names['owner']}"
        if self.inside:
            text += " in the zone"
        return text

    def crossing_phrase(self, names: Names) -> str:
        """As in " out of the owner's reach"."""
        weapon = f" with a {self.weapon_tag}" if self.weapon_tag else ""
        way = "out of" if self.leaves else "into"
        return f" {way} {names['owner']}'s reach{weapon}" if self.leaves or self.enters else ""

    def world_needs(self) -> Iterable[str]:
        return ("Weapons",) if self.leaves or self.enters else ()

    def problems(self, scope: Scope) -> Iterator[Problem]:
        if self.inside:
            yield from scope.need_role("zone", "in")
        if (self.leaves or self.enters) and "step" not in scope.answers:
            key = "leaves" if self.leaves else "enters"
            yield Problem("misplaced", (key,), f'"{key}" needs on_target_move.', on_key=True)
        if self.weapon_tag and not (self.leaves or self.enters):
            yield no_effect("weaponTag", 'it goes with "leaves" or "enters". For attacks, give the trigger a "tag"')


Listened = Annotated[Literal["target", "owner"] | Filter, object_or(Filter, Literal["target", "owner"])]


class BaseTrigger(Word):
    """What every trigger declares about itself. The checks, `show` and the engine's signals follow from this."""

    family = TRIGGERS

    actor: ClassVar[str | None] = None
    """What to call the event's `actor`, if it has one."""
    recipient: ClassVar[str | None] = None
    answers: ClassVar[tuple[str, ...]] = ()
    """The acts that its steps and conditions can read: `move`, `step`, `attack`, `hit`, `cast`, `damage`, `save`..."""
    allows: ClassVar[tuple[str, ...]] = ()
    """The changes that steps can make `before` the act: `cancel`, `redirect`, `decoy`, `roll` and `damage`."""
    allows_after: ClassVar[tuple[str, ...]] = ()
    sides: ClassVar[bool] = False
    """Whether its `actor` and its `recipient` are most likely each other's enemies."""
    names_place: ClassVar[bool] = False
    """Whether a player can name a place with it."""
    cancelled: ClassVar[str] = "the act is stopped"
    """What a `cancel` comes to."""
    has_signal: ClassVar[bool] = True
    is_own: ClassVar[bool] = False
    """Whether it hears only of its own casting, rather than of creatures."""
    is_chosen: ClassVar[bool] = False
    """Whether it is already somebody's choice, so that it cannot be offered."""
    needs_use: ClassVar[bool] = False
    """Whether it can only come of a cast or a use, which a feature that is always on has none of."""
    is_last: ClassVar[bool] = False
    """Whether its steps run once the casting is over."""

    @cached_property
    def stage(self) -> str:
        """Whether it listens to the event `before` an act, or the one `after`."""
        return getattr(self, "timing", None) or "after"

    @cached_property
    def rank(self) -> tuple[int, bool]:
        """Among triggers on one event, the lower goes first."""
        return -getattr(self, "priority", 0), getattr(self, "timing", None) != "before"

    @cached_property
    def listens_as(self) -> str:
        """The role, in the event, of the creature listened to."""
        return str(getattr(self, "role", "actor"))

    def phrase(self, names: Names) -> str:
        """The moment in plain words."""
        raise NotImplementedError

    def occasion(self, event: Any, names: Names) -> str:
        """What is happening, as the opening of a question. Only a trigger that can be offered has one."""
        raise NotImplementedError


Trigger = TypeAliasType("Trigger", Annotated[BaseTrigger, TRIGGERS.choice])


class Instant(BaseTrigger):
    """A trigger on something that has one event and cannot be changed, so that `timing` only orders effects."""

    timing: Maybe[Timing] = Field(None, description="With `before`, it goes ahead of others of its `priority`.")

    @cached_property
    def stage(self) -> str:
        return "after"


class Reactive(BaseTrigger):
    """A trigger that listens to some creature's acts."""

    actor = "that creature"
    only_with = (("group", "frequency"),)
    of: Listened = Field(
        "target", description="Whose acts it listens to: `target`, `owner`, or a filter. A feature's "
        "target is its owner.",
    )  # fmt: skip
    frequency: Literal["every_time", "first_per_turn", "once"] = Field(
        "every_time",
        description="How often it fires, counted for each casting and creature, and only when it fired.",
    )
    group: Maybe[Label] = Field(None, description="Triggers of one group share their `frequency` count.")
    priority: Bonus = Field(0, description="Among effects on one event, higher goes first.")

    def problems(self, scope: Scope) -> Iterator[Problem]:
        if self.of == "target" and not scope.has_target and "retarget" not in scope.file.words:
            cure = 'Add "of": {"in": "zone"}, or "of": "owner"'
            yield cannot_fire("type", f"it listens to the target, and a spell with only a zone has none. {cure}")

    def after_concentration(self, scope: Scope, what: str) -> Iterator[Problem]:
        """For a trigger on something that breaks the concentration of the creature listened to."""
        if scope.file.concentrates and scope.listened == "actor" and scope.are_same("actor", "owner"):
            yield cannot_fire("type", f"concentration, and the spell with it, is lost first when {what}. Use on_end")

    def act_phrase(self) -> str:
        """What the creature listened to does, as in "moves"."""
        raise NotImplementedError

    def phrase(self, names: Names) -> str:
        who = self.of.phrase(names) if isinstance(self.of, Filter) else names[self.of]
        crossing = self.of.crossing_phrase(names) if isinstance(self.of, Filter) else ""
        often = {"first_per_turn": ", once a turn", "once": ", the first time only"}.get(self.frequency, "")
        moment = getattr(self, "timing", None) or "when"
        return f"{moment} {who.replace('each ', 'a ')} {self.act_phrase()}{crossing}{often}"
