"""Spell and feature files."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import ConfigDict, Field, PrivateAttr, ValidatorFunctionWrapHandler, field_validator, model_validator

from triggers.content import limits, parameters, routines, shelf
from triggers.content.amounts import Expression, Number, by_level
from triggers.content.areas import Area, Zone
from triggers.content.conditions.creatures import HasFlag
from triggers.content.diagnostics import Pointer, Problem, WarningCode
from triggers.content.effect import CastOn, Effect, Spends, Steps, Targets, Test
from triggers.content.errors import did_you_mean
from triggers.content.extents import CastingTime, Duration, Instantaneous, Permanent, Range, Ranged, SelfRange, Timed
from triggers.content.model import Maybe, Model, Part, has_key
from triggers.content.parts import all_parts
from triggers.content.steps.base import BaseStep, OnCreature, walk
from triggers.content.steps.branching import Select
from triggers.content.steps.casting import Dispel, Retarget
from triggers.content.steps.creatures import Summon
from triggers.content.steps.lasting import AddCondition
from triggers.content.steps.movement import Teleport
from triggers.content.steps.rolls import Attack
from triggers.content.triggers.casting import AfterPrimary, OnCasterAction, SustainCost
from triggers.content.words import Component, Cost, Id, Label, Text

_ParameterName = Annotated[str, Field(pattern=parameters.NAME)]


OUT_OF_SCOPE = (
    "Parts of the rule that no fight here has: height, light, hiding, objects, mounts, water, social play, or time "
    "beyond the fight. A file with these and nothing `omitted` is whole."
)


class File(Model):
    """The keys that every kind of file may carry."""

    schema_link: Maybe[str] = Field(None, alias="$schema", description="Where editors find the schema.")
    format_version: Annotated[int, Field(ge=1, le=limits.FORMAT_VERSION)] = Field(
        1, description="The version of the file format."
    )
    accept: Maybe[list[WarningCode]] = Field(
        None, description="The codes of warnings that this file draws on purpose. They are not reported for it."
    )


def _placed(nested: Sequence[BaseStep], at: Pointer) -> Iterator[tuple[Pointer, BaseStep]]:
    for index, step in enumerate(nested):
        yield (*at, index), step
        for branch in step.branches():
            yield from () if branch.is_shared else _placed(branch.steps, (*at, index, *branch.path))


def _unless_inherited(schema: dict[str, Any]) -> None:
    needed = [key for key in schema["required"] if key not in ("id", "name")]
    schema["required"] = ["id", "name"]
    schema["if"] = has_key("from")
    schema["else"] = {"type": "object", "required": needed, "properties": dict.fromkeys(needed, True)}


class Source(File):
    """What spells and features have in common."""

    model_config = ConfigDict(json_schema_extra=_unless_inherited)

    id: Id = Field(description="The name that commands and other files use.")
    name: Text = Field(description="The name that players read.")
    base: Maybe[Id] = Field(
        None, alias="from", description="A bundled file of the same kind, whose keys it has unless it gives its own. "
        "With that one's `effects`, it may replace some of its `routines` and keep the rest.",
    )  # fmt: skip
    description: Maybe[Text] = Field(None, description="What it does, in prose. The engine never reads it.")
    edition: Maybe[Text] = Field(None, description='The edition that it follows, such as "2014".')
    credit: Maybe[Text] = Field(None, description="Where the rule comes from.")
    omitted: list[Text] = Field([], description="Parts of the rule that this file does not carry out.")
    out_of_scope: Maybe[list[Text]] = Field(None, description=OUT_OF_SCOPE)
    classes: Maybe[list[Label]] = Field(None, description="The classes that have it, for `triggers list`.")
    tags: list[Label] = Field([], description="Tags for other effects to filter on.")
    counters: dict[Label, Number] = Field(
        {},
        description="Limited uses: each counter and its starting value. A spell's start afresh with each "
        "casting, and a feature's last the whole fight.",
    )
    pools: Maybe[dict[Label, Number]] = Field(
        None,
        description="Counters that belong to the owner, and are shared by all its files that name them. Each starts "
        "at the largest value that any of those gives.",
    )
    rest: Maybe[Literal["short", "long"]] = Field(
        None, description="The rest that fills its `pools`, and a feature's counters and `uses`; `long` if left out."
    )
    targets: Targets = Field(default_factory=Targets.model_construct, description="Whom it may be aimed at.")
    area: Maybe[Area] = Field(None, description="If given, the targets are the creatures in this area.")
    zone: Maybe[Zone] = Field(None, description="An area that lasts, for triggers and steps to refer to.")
    stacking: Literal["side_by_side", "strongest"] = Field(
        "side_by_side",
        description="With `strongest`, a creature bears one casting of it, and is in one of its zones: the "
        "strongest, or the latest of equals. A caster's new casting always replaces its own older one on the same "
        "creature.",
    )
    routines: Maybe[Annotated[dict[Label, Steps], Field(max_length=limits.ROUTINES)]] = Field(
        None, description="Lists of steps, by name, for `run` steps to share."
    )
    effects: list[Effect] = Field(description="What it does.")

    @model_validator(mode="before")
    @classmethod
    def _inherit(cls, data: Any) -> Any:
        return shelf.written_out(data) if isinstance(data, dict) and cls._can_come_from(data.get("from")) else data

    @classmethod
    def _can_come_from(cls, name: object) -> bool:
        return isinstance(name, str) and name in shelf.paths() and shelf.kind_of(name) == cls.__name__.lower()

    @field_validator("base")
    @classmethod
    def _is_bundled(cls, name: str) -> str:
        """One that could be followed is gone by now."""
        known = filter(cls._can_come_from, shelf.paths())
        raise ValueError(f'There is no bundled {cls.__name__.lower()} "{name}".{did_you_mean(name, known)}')

    @field_validator("routines")
    @classmethod
    def _routines_end(cls, named: dict[str, list[BaseStep]]) -> dict[str, list[BaseStep]]:
        routines.bind(named, *named.values())
        return named

    @model_validator(mode="after")
    def _bind_routines(self) -> Self:
        if self.routines:
            routines.bind(self.routines, *(effect.do for effect in self.effects))
        return self

    @cached_property
    def own_counters(self) -> Mapping[str, Expression]:
        """Its `counters`, and the one that `uses` or `recharge` stands for."""
        uses = getattr(self, "uses", None)
        is_charged = getattr(self, "recharge", None) and not getattr(self, "spends", None)
        return (
            self.counters if uses is None and not is_charged else {**self.counters, "uses": 1 if uses is None else uses}
        )

    @cached_property
    def binding(self) -> frozenset[str]:
        """The conditions without which it lets a creature go."""
        return frozenset(step.condition for step in self.steps if isinstance(step, AddCondition) and step.binds)

    @cached_property
    def can_be_offered(self) -> bool:
        """Whether its owner may be asked to take it. Any spell may be, by a feature that casts one."""
        return (
            isinstance(self, Spell) or getattr(self, "cost", None) == "legendary" or any(e.offer for e in self.effects)
        )

    @cached_property
    def grows_with_level(self) -> bool:
        """Whether any part of it goes by its owner's level."""
        parts = (getattr(self, "range", None), self.targets, *(part for _, part in self.parts()))
        return any(getattr(part, "at_level", None) for part in parts)

    @cached_property
    def offers_escape(self) -> bool:
        """Whether an action that it gives can free a creature that it has grappled or restrained."""
        held = {"grappled", "restrained"} & {step.condition for step in self.steps if isinstance(step, AddCondition)}
        ways = ("remove_condition", "release", "end_spell")
        return bool(held) and any(getattr(step, "type", None) in ways for step in self.steps_on("on_use"))

    @cached_property
    def sustain_cost(self) -> SustainCost | None:
        """What it costs to sustain, if it can be."""
        costs = (e.trigger.sustain_cost for e in self.effects if isinstance(e.trigger, OnCasterAction))
        return next(costs, None)

    @cached_property
    def aim(self) -> Literal["self", "creatures", "place"]:
        """What must be named to cast it: nothing, creatures, or a place or direction."""
        assert isinstance(self, Spell | Feature)
        shape = self.area or self.zone
        if self.range.type == "self":
            return "place" if shape and shape.shape not in ("radius", "ring") else "self"
        is_placed = shape and (self.area or not getattr(shape, "follows", None))
        return "place" if is_placed or self.summons_there else "creatures"

    @cached_property
    def summons_there(self) -> bool:
        """Whether its first effects bring creatures to the place that is named, or else to its owner."""
        return any(isinstance(step, Summon) and step.around is None for step in self.first_steps)

    @cached_property
    def first_teleport(self) -> Teleport | None:
        """The step for which a place may be named with it, if it has one."""
        return next((step for step in self.first_steps if isinstance(step, Teleport)), None)

    @cached_property
    def first_strikes(self) -> list[Attack]:
        """The attacks with a weapon that its owner makes on its target, as part of the cast."""
        leads = (effect.lead for effect in self.effects if effect.on_cast)
        return [one for one in leads if isinstance(one, Attack) and one.by == "owner" and one.who in (None, "target")]

    @cached_property
    def takes_a_place(self) -> bool:
        """Whether a place will do for it in place of a creature."""
        return any(isinstance(step, Dispel) and step.zones == "named" for step in self.first_steps)

    @cached_property
    def picks_at_once(self) -> bool:
        """Whether its first effects have the owner pick a creature, which may be named with it."""
        return any(isinstance(step, Select) and step.named for step in self.first_steps)

    @cached_property
    def sweeps(self) -> bool:
        """Whether anything comes of its zone's moving onto a creature."""
        return any(getattr(effect.trigger, "swept", None) for effect in self.effects)

    @cached_property
    def tracks_steps(self) -> bool:
        """Whether it asks how a creature has come."""
        return any(getattr(part, "type", None) == "charged" for _, part in self.parts())

    @cached_property
    def inflicts(self) -> frozenset[str]:
        """The conditions and damage types that its steps bring, which a save against it is against."""
        names = (getattr(step, "damage_type", None) or getattr(step, "inflicts", None) for step in self.steps)
        more = (part.damage_type for step in self.steps for part in getattr(step, "more", None) or ())
        return frozenset(filter(None, (*names, *more)))

    @property
    def is_magic(self) -> bool:
        """Whether it is a spell, or a feature tagged `magical`."""
        return isinstance(self, Spell) or "magical" in self.tags

    @property
    def is_whole(self) -> bool:
        """Whether it carries out all of its rule that a fight has."""
        return not self.omitted

    def duration_at(self, slot: int) -> Instantaneous | Timed | Permanent:
        """Its duration with some slot."""
        return self._durations[slot]

    @cached_property
    def _durations(self) -> list[Instantaneous | Timed | Permanent]:
        assert isinstance(self, Spell | Feature)
        spans = (by_level(getattr(self.duration, "at_slot", None), slot, None) for slot in range(10))
        return [self.duration if span is None else self.duration.model_copy(update=dict(span)) for span in spans]

    def feet_at(self, level: int) -> int:
        """Its range for an owner of some level."""
        assert isinstance(self, Spell | Feature)
        reach = self.range
        return by_level(reach.at_level, level, reach.feet) if type(reach) is Ranged and reach.at_level else reach.feet

    def starts_at_owner(self, area: Area) -> bool:
        """Whether one of its shapes spreads from its owner, rather than lying at the place named."""
        assert isinstance(self, Spell | Feature)
        return self.range.type == "self" or area.shape in ("cone", "line")

    @cached_property
    def targets_owner(self) -> bool:
        """Whether its target is its owner, and no step ever makes it another."""
        assert isinstance(self, Spell | Feature)
        return self.range.type == "self" and not (self.area or any("targets" in s.writes for s in self.steps))

    @cached_property
    def has_many_targets(self) -> bool:
        """Whether one casting can have several targets."""
        targets = self.targets
        named = self.aim == "creatures" and (targets.count > 1 or targets.per_slot or targets.at_level)
        # Those whom its last steps summon come too late to be the casting's targets.
        running = (step for effect in self.effects if not effect.trigger.is_last for step in walk(effect.do))
        adds = (isinstance(step, Summon) or (isinstance(step, Retarget) and step.keep) for step in running)
        return bool(self.area or named or any(adds))

    @cached_property
    def steps(self) -> list[BaseStep]:
        """Every step, however deep."""
        return [step for effect in self.effects for step in walk(effect.do)]

    @cached_property
    def flags_tested(self) -> list[str]:
        """The flags that its conditions ask after."""
        return [part.flag for _, part in self.parts() if isinstance(part, HasFlag)]

    def parts(self) -> Iterator[tuple[Pointer, Part]]:
        """Every trigger, condition, step and term, each with its place."""
        roots: list[tuple[Pointer, object]] = [((key,), getattr(self, key, None)) for key in ("when", "uses")]
        roots += (("targets", "only"), self.targets.only), (("targets", "withinIf"), self.targets.within_if)
        roots += (
            ((key, name), start) for key in ("counters", "pools") for name, start in (getattr(self, key) or {}).items()
        )
        roots += (
            found for name, nested in (self.routines or {}).items() for found in _placed(nested, ("routines", name))
        )
        for key, effects in ("castOn", getattr(self, "offers", ())), ("effects", self.effects):
            for index, effect in enumerate(effects):
                roots += ((key, index, "trigger"), effect.trigger), ((key, index, "when"), effect.when)
                roots += _placed(effect.do, (key, index, "do"))
        return (found for at, root in roots if isinstance(root, Part) for found in all_parts(root, at))

    @cached_property
    def first_effects(self) -> list[tuple[int, Effect]]:
        """The effects that are part of the cast, each with its index, in the order in which they run."""
        first = [(index, effect) for index, effect in enumerate(self.effects) if effect.on_cast]
        return sorted(first, key=lambda pair: isinstance(pair[1].trigger, AfterPrimary))

    @cached_property
    def has_last_steps(self) -> bool:
        """Whether anything happens when it ends."""
        return any(effect.trigger.is_last for effect in self.effects)

    def steps_on(self, trigger: str) -> list[BaseStep]:
        """Every step that a type of trigger can run."""
        return [step for effect in self.effects if effect.trigger.type == trigger for step in walk(effect.do)]

    @cached_property
    def first_steps(self) -> list[BaseStep]:
        """Every step that can run as part of the cast."""
        return [step for effect in self.effects if effect.on_cast for step in walk(effect.do)]

    @cached_property
    def does(self) -> tuple[str, ...]:
        """What its steps can do to its target: any of `attack`, `damage`, `harm` and `heal`."""
        return tuple(sorted({word for effect in self.effects for word in _done_to_target(self, effect)}))

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.id}>"


def _done_to_target(source: Source, effect: Effect) -> Iterator[str]:
    targets = {"target", "zone"}
    if getattr(effect.trigger, "of", None) == "target" and not isinstance(effect.trigger, OnCasterAction):
        targets.add(effect.trigger.listens_as)
    elif effect.on_cast and isinstance(source, Spell) and source.range.type != "self":
        targets.update(moment.target for moment in source.cast_on)
    # Stopping the damage that the target deals hinders it; stopping its fall does not.
    acts = "actor" in targets and effect.trigger.type != "on_drop"
    for step in walk(effect.do):
        if (step.who or "target") in targets if isinstance(step, OnCreature) else acts:
            yield from step.does()


class Spell(Source):
    """A spell."""

    kind: Literal["spell"] = Field("spell", description="What kind of file this is.")
    level: Annotated[int, Field(ge=0, le=9)] = Field(description="Its level; 0 for a cantrip.")
    casting_time: CastingTime = Field(description="What casting it costs.")
    components: Maybe[list[Component]] = Field(None, description="What casting it takes; all three if left out.")
    cast_on: list[CastOn] = Field(
        [],
        description="The moments at which it is offered. A spell of a bonus action is offered only "
        "on its caster's turn, and damage in its first effects joins a hit that it answers.",
    )
    range: Range = Field(description="How far it reaches.")
    duration: Duration = Field(description="How long it lasts.")

    @cached_property
    def offers(self) -> list[Effect]:
        """`castOn` as effects with no steps, which is how a creature that knows the spell listens."""
        return [Effect.model_construct(trigger=m.trigger, when=m.when, offer="reaction", do=[]) for m in self.cast_on]

    @cached_property
    def joins_hits(self) -> bool:
        """Whether it is cast as part of a hit of its caster's."""
        return self.cost == "bonus_action" and bool(self.cast_on)

    @cached_property
    def only_answers(self) -> bool:
        """Whether it is no reaction, and yet means nothing without the act that it is offered on."""
        names = (getattr(step, "who", None) for step in walk(self.first_steps))
        return self.cost != "reaction" and bool(self.cast_on) and "recipient" in names

    def takes(self, component: str) -> bool:
        """Whether it has a component."""
        return self.components is None or component in self.components

    @cached_property
    def cost(self) -> Cost:
        """The kind of action that casting it takes in a fight."""
        unit = self.casting_time.unit
        return "action" if unit == "minute" or unit == "hour" else unit


class Feature(Source):
    """A feat, a class feature or a rule. It is always on, unless it has a `cost`."""

    level: ClassVar[int] = 0
    joins_hits: ClassVar[bool] = False
    kind: Literal["feature"] = Field("feature", description="What kind of file this is.")
    universal: bool = Field(False, description="Every creature has it.")
    flags: list[Label] = Field([], description="Flags that its owner always bears, for other files to read.")
    cost: Maybe[Literal["action", "bonus_action", "attack", "legendary", "free"]] = Field(
        None,
        description="Makes it something that its owner uses. It then runs as a spell does, but is none. `attack` "
        "takes the place of one attack. `legendary` is offered as each other creature's turn ends.",
    )
    legendary_cost: Maybe[Annotated[int, Field(ge=1, le=100)]] = Field(
        None, description="How many legendary actions it takes; 1 if left out."
    )
    uses: Maybe[Number] = Field(None, description="With `cost`: how often a day. Its counter is called `uses`.")
    recharge: Maybe[Annotated[int, Field(ge=1, le=6)]] = Field(
        None,
        description="With `cost`: once it is used, or what it `spends` is gone, a d6 of at least this brings it back, "
        "as its owner's turn starts.",
    )
    when: Maybe[Test] = Field(None, description="With `cost`: it can be used only if this holds of its owner.")
    spends: Spends = Field(
        None,
        description='With `cost`: counters or pools that a use takes from, as in `{"ki": 1}`. They must hold enough.',
    )
    parameters: Maybe[dict[_ParameterName, Any]] = Field(
        None,
        description='Values that each creature may set for itself, with their defaults. `"$dice"`, in place of any '
        "value in the file, stands for the parameter `dice`.",
    )
    range: Range = Field(
        default_factory=lambda: SelfRange.model_construct(type="self"),
        description="How far it reaches when it is used. The default is `self`.",
    )
    duration: Duration = Field(
        default_factory=lambda: Instantaneous.model_construct(type="instantaneous"),
        description="With `cost`: how long one use lasts. The default is `instantaneous`.",
    )
    _template: dict[str, Any] | None = PrivateAttr(None)
    _base: "Feature | None" = PrivateAttr(None)
    """The feature that it is a creature's version of."""

    @cached_property
    def price(self) -> Mapping[str, int]:
        """The counters and pools that a use takes from."""
        return {**(self.spends or {}), **({"uses": 1} if self.own_counters is not self.counters else {})}

    @cached_property
    def versions(self) -> dict[str, tuple["Feature | None", list[Problem]]]:
        """Those that have been made of it, each with its faults. Checking one is too slow to do for each hit."""
        return {}

    @model_validator(mode="wrap")
    @classmethod
    def _with_defaults(cls, data: Any, validate: ValidatorFunctionWrapHandler) -> Any:
        data = cls._inherit(data)  # type: ignore[operator]
        if not (isinstance(data, dict) and isinstance(defaults := data.get("parameters"), dict)):
            return validate(data)
        feature = validate(parameters.filled(data, defaults) | {"parameters": defaults})
        feature._template = parameters.filled(data, {})
        return feature

    def to_json(self) -> dict[str, Any]:
        return (
            super().to_json() if self._template is None else parameters.filled(self._template, {}) | {"kind": "feature"}
        )


Entry = Spell | Feature
