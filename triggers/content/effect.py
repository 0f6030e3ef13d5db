"""An effect, and the other parts of a file that hold a trigger or a condition."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import Field, GetCoreSchemaHandler
from pydantic_core import CoreSchema

from triggers.content import limits
from triggers.content.amounts import by_level
from triggers.content.conditions.base import Condition
from triggers.content.model import Maybe, Model
from triggers.content.parts import values
from triggers.content.steps.base import BaseStep, Step, before_the_end, walk
from triggers.content.steps.casting import Cast
from triggers.content.steps.interrupts import Cancel
from triggers.content.steps.rolls import Attack
from triggers.content.triggers.base import Filter, Reactive, Trigger
from triggers.content.triggers.casting import AfterPrimary, Immediate
from triggers.content.words import Feet, Label, LevelKey, State

_TargetCount = Annotated[int, Field(ge=1, le=limits.TARGETS)]
Spends = Maybe[dict[Label, Annotated[int, Field(ge=1, le=limits.NUMBER)]]]


class Effect(Model):
    """A trigger, an optional test, and what then happens."""

    trigger: Trigger = Field(description="When it fires.")
    when: Maybe[Condition] = Field(None, description="It fires only if this holds.")
    offer: Maybe[Literal["reaction", "free"]] = Field(
        None, description="Makes it the owner's choice, paid with a reaction or with nothing. A free one "
        "reaches an owner who cannot act, unless it would attack or cast.",
    )  # fmt: skip
    slot: Maybe[Annotated[int, Field(ge=1, le=9)]] = Field(
        None,
        description="With `offer`: it also costs a spell slot of at least this level, from which `perSlot` counts.",
    )
    spends: Spends = Field(
        None, description='Counters or pools that it takes from, as in `{"ki": 1}`. It fires only if they hold enough.'
    )
    do: list[Step] = Field(description="The steps, in order.")

    @cached_property
    def before_its_end(self) -> list[BaseStep]:
        """The steps after which it is sure to end the spell."""
        return list(before_the_end(self.do))

    @cached_property
    def names_a_creature(self) -> bool:
        """Whether it is an action whose steps need a creature to be named with it."""
        roles = (value.held for step in walk(self.do) for value in values(step) if value.kind == "role")
        return self.trigger.type == "on_use" and "recipient" in roles

    @cached_property
    def cancels(self) -> bool:
        """Whether it is sure to stop the act that it answers."""
        return any(isinstance(step, Cancel) for step in self.do)

    @cached_property
    def has_owner_act(self) -> bool:
        """Whether it has its owner attack or cast."""
        return any(isinstance(s, Cast) or (isinstance(s, Attack) and s.by == "owner") for s in walk(self.do))

    @cached_property
    def on_cast(self) -> bool:
        """Whether it is part of the cast, rather than a subscription."""
        return isinstance(self.trigger, Immediate | AfterPrimary)

    @cached_property
    def listens_to(self) -> Filter | str | None:
        """Its trigger's `of`, if that listens to creatures."""
        return self.trigger.of if isinstance(self.trigger, Reactive) else None

    @cached_property
    def lead(self) -> Attack | Cast | None:
        """The step that gives an offer its options: one for each weapon or spell."""
        for step in self.do:
            if step.type == "walk":
                return None  # What is in reach is known only after it.
            if (isinstance(step, Cast) and not step.spell) or (isinstance(step, Attack) and "weapon" in step.using):
                return step
        return None

    @cached_property
    def is_opportunity(self) -> bool:
        """Whether it makes an opportunity attack."""
        return isinstance(self.lead, Attack) and "opportunity" in self.lead.tags

    @cached_property
    def is_limited(self) -> bool:
        """Whether its trigger has a frequency to count."""
        return getattr(self.trigger, "frequency", "every_time") != "every_time"


# Built once here, the vocabulary's validator is shared by every kind of file, rather than built for each.
Effect.model_rebuild()


@dataclass(frozen=True)
class _AsInAnEffect:
    """Takes a field's schema from `Effect`, where it is already built. Building it again would slow every start."""

    field: str

    def __get_pydantic_core_schema__(self, _source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        effect: Any = handler.resolve_ref_schema(handler.generate_schema(Effect))
        schema = effect["schema"]["fields"][self.field]["schema"]
        return dict(schema["schema"] if schema["type"] == "default" else schema)


Steps = Annotated[list[Step], _AsInAnEffect("do")]
Test = Annotated[Condition, _AsInAnEffect("when")]


class Targets(Model):
    """Whom the caster may name."""

    count: _TargetCount = Field(1, description="How many at most.")
    per_slot: Annotated[int, Field(ge=0, le=10)] = Field(0, description="More for each higher slot level.")
    at_level: Maybe[dict[LevelKey, _TargetCount]] = Field(
        None, description="Counts that replace `count` from a level of the caster on."
    )
    split: bool = Field(
        False, description="The count is of darts or beams: all are used, shared out among the creatures "
        "named, and each rolls its own dice.",
    )  # fmt: skip
    sight: bool = Field(False, description="The caster must see those that it names.")
    others: bool = Field(False, description="The caster cannot be one of them, even in an area.")

    states: Maybe[list[State]] = Field(
        None, description="The states that they may be in. If left out: any but `dead`, and for what harms, not `down`."
    )
    larger_by: Maybe[Annotated[int, Field(ge=-5, le=5)]] = Field(
        None, description="They may be at most this many sizes larger than the caster."
    )
    only: Maybe[Test] = Field(
        None, description="Those of whom this does not hold can be named or caught, and are unaffected."
    )

    within: Maybe[Feet] = Field(None, description="They must all be at most this far from each other.")
    within_if: Maybe[Test] = Field(None, description="`within` counts only if this holds, as of the owner.")
    chain: Maybe[Feet] = Field(
        None, description="The others must be at most this far from the first, and only that one in range and sight."
    )

    def limit(self, level: int, upcast: int) -> int:
        """The count for a caster of `level`, with a slot `upcast` levels above the spell's."""
        return by_level(self.at_level, level, self.count) + self.per_slot * upcast


class CastOn(Model):
    """A moment at which a reaction spell is offered. Here `target` and `owner` are both the caster."""

    trigger: Trigger = Field(description="The moment.")
    when: Maybe[Test] = Field(None, description="It is offered only if this holds.")
    target: Literal["actor", "recipient"] = Field(
        "actor", description="Who becomes the spell's target, unless its range is `self`."
    )
