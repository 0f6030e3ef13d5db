"""Triggers: the moments at which an effect can fire."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field
from typing_extensions import TypeAliasType

from triggers.content.errors import listing
from triggers.content.model import Maybe, Model, Word, by_type, object_or
from triggers.content.words import (
    Ability,
    ActionType,
    Bonus,
    DamageType,
    Feet,
    Label,
    Names,
    Side,
    Status,
    Timing,
    spoken,
    with_article,
)

_BEFORE_OR_AFTER = "`before` the act, when it can still be changed, or `after` it."
_ROLE = "Whether the creature listened to is the one who acts (`actor`) or is acted on (`recipient`)."


class Filter(Model):
    """Creatures picked by how they stand to the owner. Every key given must hold."""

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
            text += f" within {self.within} feet"
        if self.inside:
            text += " in the zone"
        return text

    def crossing_phrase(self, names: Names) -> str:
        """As in " out of the owner's reach"."""
        weapon = f" with a {self.weapon_tag}" if self.weapon_tag else ""
        way = "out of" if self.leaves else "into"
        return f" {way} {names['owner']}'s reach{weapon}" if self.leaves or self.enters else ""


Listened = Annotated[Literal["target", "owner"] | Filter, object_or(Filter, Literal["target", "owner"])]


class BaseTrigger(Word):
    """What every trigger can tell about itself."""

    has_actor: ClassVar[bool] = False
    has_recipient: ClassVar[bool] = False

    @property
    def stage(self) -> str:
        """Whether it listens to the event `before` an act, or the one `after`."""
        return str(getattr(self, "timing", "after"))

    @property
    def moment(self) -> str:
        """The signal and the stage that it listens to, as in `on_target_move:after`."""
        return f"{self.word()}:{self.stage}"

    @property
    def rank(self) -> tuple[int, bool]:
        """Among triggers on one event, the lower goes first."""
        return -getattr(self, "priority", 0), getattr(self, "timing", None) != "before"

    @property
    def listens_as(self) -> str:
        """The role, in the event, of the creature listened to."""
        return str(getattr(self, "role", "actor"))

    def phrase(self, names: Names) -> str:
        """The moment in plain words."""
        raise NotImplementedError


class Instant(BaseTrigger):
    """A trigger on something that has one event and cannot be changed, so that `timing` only orders effects."""

    timing: Maybe[Timing] = Field(None, description="With `before`, it goes ahead of others of its `priority`.")

    @property
    def stage(self) -> str:
        return "after"


class Immediate(BaseTrigger):
    """As the spell is cast, or the feature is used."""

    example = '{"type": "immediate"}'
    type: Literal["immediate"]

    def phrase(self, names: Names) -> str:
        return "at once"


class AfterPrimary(BaseTrigger):
    """After all the immediate effects, unless they ended the spell."""

    example = '{"type": "after_primary"}'
    type: Literal["after_primary"]

    def phrase(self, names: Names) -> str:
        return "after the first effects"


class SustainCost(Model):
    """What the caster pays on each later turn."""

    action_type: ActionType = Field(description="The kind of action that pays.")
    optional: bool = Field(description="True: the caster may skip a turn. False: pay, or lose the spell.")


class OnCasterAction(Instant):
    """When the caster pays to sustain the spell: once a turn, from its next turn on."""

    example = '{"type": "on_caster_action", "sustainCost": {"actionType": "action", "optional": false}}'
    has_actor = True
    type: Literal["on_caster_action"]
    of: Literal["owner", "target"] = Field(
        "owner", description="Either way it listens to the caster, who alone can pay."
    )
    sustain_cost: SustainCost = Field(description="What sustaining costs.")
    frequency: Literal["every_time", "first_per_turn", "once"] = Field(
        "every_time", description="With `once`, only the first payment fires this effect."
    )
    priority: Bonus = Field(0, description="Among effects on one event, higher goes first.")

    def phrase(self, names: Names) -> str:
        cost = self.sustain_cost
        terms = "optional" if cost.optional else "the spell ends if a turn goes unpaid"
        once = ", the first time only" if self.frequency == "once" else ""
        return f"when {names['owner']} sustains it with {with_article(cost.action_type)} ({terms}){once}"


class Reactive(BaseTrigger):
    """A trigger that listens to some creature's acts."""

    has_actor = True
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

    def act_phrase(self) -> str:
        """What the creature listened to does, as in "moves"."""
        raise NotImplementedError

    def phrase(self, names: Names) -> str:
        who = self.of.phrase(names) if isinstance(self.of, Filter) else names[self.of]
        crossing = self.of.crossing_phrase(names) if isinstance(self.of, Filter) else ""
        often = {"first_per_turn": ", once a turn", "once": ", the first time only"}.get(self.frequency, "")
        moment = getattr(self, "timing", None) or "when"
        return f"{moment} {who.replace('each ', 'a ')} {self.act_phrase()}{crossing}{often}"


class TurnStart(Instant, Reactive):
    """At the start of a creature's turn. That creature is the `actor`."""

    example = '{"type": "turn_start", "of": {"side": "enemy", "in": "zone"}}'
    type: Literal["turn_start"]

    def act_phrase(self) -> str:
        return "starts its turn"


class TurnEnd(Instant, Reactive):
    """At the end of a creature's turn. That creature is the `actor`."""

    example = '{"type": "turn_end", "of": "owner"}'
    type: Literal["turn_end"]

    def act_phrase(self) -> str:
        return "ends its turn"


class Movement(Reactive):
    """A trigger on a step or a teleport."""

    movement_type: Literal["any", "willing", "forced"] = Field(
        "any", description="`willing`: by its own choice. `forced`: pushed, pulled or teleported by another. "
        "A creature compelled to run is neither.",
    )  # fmt: skip
    modes: Maybe[list[Literal["walk", "teleport", "slide"]]] = Field(
        None, description="Only these ways of moving. `slide` is being pushed or pulled."
    )

    def manner(self) -> str:
        """The qualifiers as adverbs."""
        ways = {"walk": "on its own legs", "teleport": "by teleport", "slide": "by a push or pull"}
        wills = {"willing": " willingly", "forced": " against its will"}
        way = f" {listing((ways[mode] for mode in self.modes), 'or')}" if self.modes else ""
        return wills.get(self.movement_type, "") + way


class OnTargetMove(Movement):
    """On each 5-foot step, and once for a teleport. The mover is the `actor`."""

    example = '{"type": "on_target_move", "movementType": "willing"}'
    type: Literal["on_target_move"]
    timing: Timing = Field("after", description=_BEFORE_OR_AFTER)

    def act_phrase(self) -> str:
        return f"moves{self.manner()}"


class OnEnterArea(Movement):
    """When a creature moves or is moved into this casting's zone. A zone that moves onto it does not count."""

    example = '{"type": "on_enter_area", "frequency": "first_per_turn"}'
    type: Literal["on_enter_area"]
    of: Listened = Field(default_factory=lambda: Filter.model_construct(), description="Whom it listens to.")

    def act_phrase(self) -> str:
        return f"enters the zone{self.manner()}"


class OnExitArea(Movement):
    """When a creature moves or is moved out of this casting's zone."""

    example = '{"type": "on_exit_area", "of": {"side": "enemy"}}'
    type: Literal["on_exit_area"]
    of: Listened = Field(default_factory=lambda: Filter.model_construct(), description="Whom it listens to.")

    def act_phrase(self) -> str:
        return f"leaves the zone{self.manner()}"


class AttackKind(Model):
    """Which attacks count. Every key given must hold."""

    range: Maybe[Literal["melee", "ranged"]] = Field(None, description="Only melee, or only ranged, attacks.")
    source: Maybe[Literal["weapon", "spell"]] = Field(None, description="Only weapon, or spell, attacks.")
    tag: Maybe[Label] = Field(
        None, description="A tag of the attack (`opportunity`, `off_hand`), of its weapon, or of its spell."
    )
    during_cast: Maybe[bool] = Field(None, description="Whether the attack is part of casting a spell.")

    def attack_phrase(self) -> str:
        """As in "a melee weapon attack"."""
        text = with_article(" ".join(word for word in (self.range, self.source, self.tag, "attack") if word))
        if self.during_cast is not None:
            text += f" that is {'' if self.during_cast else 'not '}part of a cast"
        return text


class Attacking(AttackKind, Reactive):
    """A trigger on some stage of an attack."""

    has_recipient = True
    role: Literal["actor", "recipient"] = Field("actor", description=_ROLE)


class OnTargetAttack(Attacking):
    """Before an attack is rolled, or after it is wholly resolved."""

    example = '{"type": "on_target_attack", "role": "recipient"}'
    type: Literal["on_target_attack"]
    timing: Timing = Field("before", description=_BEFORE_OR_AFTER)

    def act_phrase(self) -> str:
        return f"{'makes' if self.role == 'actor' else 'faces'} {self.attack_phrase()}"


class OnAttackHit(Attacking):
    """When an attack hits.

    `before`, the roll can still be changed. `after`, the hit stands: `damage` steps on the creature hit
    join the hit's damage, and the other steps follow once that damage has landed.
    """

    example = '{"type": "on_attack_hit", "of": "owner", "range": "melee", "source": "weapon"}'
    type: Literal["on_attack_hit"]
    timing: Timing = Field("after", description=_BEFORE_OR_AFTER)
    critical: Maybe[bool] = Field(None, description="Only critical hits, or only other hits.")

    def act_phrase(self) -> str:
        how = {True: " critically", False: " (not critically)", None: ""}[self.critical]
        verb = f"hits{how} with" if self.role == "actor" else f"is hit{how} by"
        return f"{verb} {self.attack_phrase()}"


class OnAttackMiss(Attacking):
    """When an attack misses. `before`, the roll can still be changed."""

    example = '{"type": "on_attack_miss", "role": "recipient", "range": "melee"}'
    type: Literal["on_attack_miss"]
    timing: Timing = Field("after", description=_BEFORE_OR_AFTER)

    def act_phrase(self) -> str:
        return f"{'misses with' if self.role == 'actor' else 'is missed by'} {self.attack_phrase()}"


class OnOpportunity(BaseTrigger):
    """When the owner is offered an opportunity attack: this effect is offered in its place.

    The creature that provoked is the `actor`.
    """

    example = '{"type": "on_opportunity"}'
    has_actor = True
    type: Literal["on_opportunity"]

    def phrase(self, names: Names) -> str:
        return f"in place of an opportunity attack by {names['owner']}"


class OnTargetCast(Reactive):
    """Before a spell takes effect, or after. Its targets, and all in its area, are `recipient`s."""

    example = '{"type": "on_target_cast", "role": "recipient", "does": ["harm"], "area": false}'
    has_recipient = True
    type: Literal["on_target_cast"]
    timing: Timing = Field("before", description=_BEFORE_OR_AFTER)
    role: Literal["actor", "recipient"] = Field("actor", description=_ROLE)
    does: Maybe[list[Literal["harm", "attack", "damage", "heal"]]] = Field(
        None, description="Only spells that do one of these to their target, as worked out from their "
        "steps. `harm` is any attack, damage, hindrance or forced save.",
    )  # fmt: skip
    area: Maybe[bool] = Field(None, description="Only spells with an area, or only those without.")
    tag: Maybe[Label] = Field(None, description="A tag of the spell.")

    def act_phrase(self) -> str:
        text = "casts a spell" if self.role == "actor" else "faces a spell"
        if self.tag:
            text += f" tagged {self.tag}"
        if self.does:
            text += f" that can {listing(self.does, 'or')}"
        return text + {True: " over an area", False: " (not an area)", None: ""}[self.area]


class Damaging(Reactive):
    """A trigger on one instance of damage. The dealer is the `actor`, the creature hurt the `recipient`."""

    has_recipient = True
    timing: Timing = Field("after", description=_BEFORE_OR_AFTER)
    damage_types: Maybe[list[DamageType]] = Field(None, description="Only damage with one of these types.")
    source: Maybe[Literal["attack", "spell"]] = Field(None, description="Only damage of attacks, or spells.")
    tag: Maybe[Label] = Field(None, description="A tag of the attack, weapon or spell that deals it.")
    halved_by: Maybe[Ability] = Field(None, description="Only damage that a save of this ability would halve.")
    saved: Maybe[bool] = Field(None, description="Only damage that a save would halve, and was or was not made.")

    def damage_phrase(self) -> str:
        """As in "fire or cold damage from an attack"."""
        text = f"{listing(self.damage_types, 'or')} damage" if self.damage_types else "damage"
        if self.source:
            text += f" from {with_article(self.source)}"
        if self.halved_by or self.saved is not None:
            result = {True: " (made)", False: " (failed)", None: ""}[self.saved]
            text += f" that {with_article(f'{self.halved_by} save' if self.halved_by else 'save')} halves{result}"
        return f"{text} tagged {self.tag}" if self.tag else text


class OnDamageDealt(Damaging):
    """When a creature deals damage. It is the `actor`, and the creature hurt is the `recipient`."""

    example = '{"type": "on_damage_dealt", "of": "owner"}'
    type: Literal["on_damage_dealt"]

    def act_phrase(self) -> str:
        return f"deals {self.damage_phrase()}"


class OnDamageTaken(Damaging):
    """When a creature takes damage. It is the `recipient`, and the dealer, if any, is the `actor`."""

    example = '{"type": "on_damage_taken", "timing": "before", "damageTypes": ["fire", "cold"]}'
    type: Literal["on_damage_taken"]

    @property
    def listens_as(self) -> str:
        return "recipient"

    def act_phrase(self) -> str:
        return f"takes {self.damage_phrase()}"


class OnDrop(Reactive):
    """When a creature (the `actor`) drops to 0 hit points. Whoever dropped it is the `recipient`.

    A `cancel` before it leaves the creature at 1 hit point.
    """

    example = '{"type": "on_drop"}'
    has_recipient = True
    type: Literal["on_drop"]
    timing: Timing = Field("after", description=_BEFORE_OR_AFTER)
    role: Literal["actor", "recipient"] = Field(
        "actor", description="`actor`: the creature listened to drops. `recipient`: it drops another."
    )

    def act_phrase(self) -> str:
        return f"drops{'' if self.role == 'actor' else ' a creature'} to 0 hit points"


class OnSave(Reactive):
    """When a creature (the `actor`) makes a saving throw. Whoever forced it is the `recipient`.

    `after` comes once the die is rolled and before the result is acted on, so the roll can still be changed.
    """

    example = '{"type": "on_save", "abilities": ["constitution"], "tag": "concentration"}'
    has_recipient = True
    type: Literal["on_save"]
    timing: Timing = Field("before", description="`before` the die is rolled, or `after`.")
    role: Literal["actor", "recipient"] = Field(
        "actor", description="`actor`: the creature listened to saves. `recipient`: it forces the save."
    )
    abilities: Maybe[list[Ability]] = Field(None, description="Only saves of these abilities.")
    tag: Maybe[Label] = Field(None, description="`concentration`, `spell`, or a tag of the spell behind it.")
    outcome: Maybe[Literal["success", "failure"]] = Field(None, description="With `after`: only this result.")

    def act_phrase(self) -> str:
        does, do = {"success": ("passes", "pass"), "failure": ("fails", "fail"), None: ("rolls", "roll")}[self.outcome]
        kind = " ".join(word for word in (listing(self.abilities or (), "or"), self.tag, "save") if word)
        return f"{does if self.role == 'actor' else f'has another creature {do}'} {with_article(kind)}"


class OnCondition(Reactive):
    """When a creature (the `actor`) gains a status condition."""

    example = '{"type": "on_condition", "conditions": ["prone"]}'
    type: Literal["on_condition"]
    conditions: Maybe[list[Status]] = Field(None, description="Only these status conditions.")

    def act_phrase(self) -> str:
        return f"becomes {listing(self.conditions, 'or')}" if self.conditions else "gains a condition"


class OnUse(Reactive):
    """When a creature (the `actor`) takes an action that this effect gives it, on its own turn.

    The creature that it names, if any, is the `recipient`. That one must be within the file's `range`, unless
    that is `self`.
    """

    example = '{"type": "on_use", "of": "owner", "cost": "bonus_action"}'
    has_recipient = True
    type: Literal["on_use"]
    cost: Literal["action", "bonus_action", "free"] = Field(description="What the creature pays.")

    def act_phrase(self) -> str:
        return f"uses it ({spoken(self.cost)})"


AnyTrigger = (
    Immediate | AfterPrimary | TurnStart | TurnEnd | OnTargetMove | OnTargetAttack | OnTargetCast
    | OnCasterAction | OnAttackHit | OnAttackMiss | OnOpportunity | OnDamageDealt | OnDamageTaken | OnDrop
    | OnSave | OnCondition | OnEnterArea | OnExitArea | OnUse
)  # fmt: skip
Trigger = TypeAliasType("Trigger", Annotated[AnyTrigger, by_type("trigger", AnyTrigger)])
