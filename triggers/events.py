"""What happened. Every event has an `id`, and the id of the event that caused it, if any.

Receivers get the engine's own objects, and must not change them. Those that triggers listen to have a `timing`.
"""

from dataclasses import dataclass, field
from typing import ClassVar

from triggers.world import Creature, Place


@dataclass(slots=True)
class Roll:
    """Dice that were rolled."""

    dice: str
    faces: tuple[int, ...]
    total: int


@dataclass(slots=True)
class DamagePart:
    """One type of damage from one source: a spell's or feature's id, or `None` for a plain attack."""

    amount: int
    damage_type: str
    source: str | None = None
    roll: Roll | None = None


@dataclass(slots=True)
class Silence:
    """Why a subscribed trigger did not fire on an event. It is not an event, and has no id."""

    event: int
    source: str
    owner: Creature
    trigger: str
    reason: str


@dataclass(slots=True)
class Event:
    """Something that happened."""

    timing: ClassVar[str] = "after"
    id: int = field(default=0, kw_only=True)
    cause: int | None = field(default=None, kw_only=True)


@dataclass(slots=True)
class Deed(Event):
    """An event that is about one creature, its `actor`."""

    actor: Creature


@dataclass(slots=True)
class Exchange(Deed):
    """An event between two creatures."""

    recipient: Creature


@dataclass(slots=True)
class Move(Deed):
    """One step, or a teleport."""

    origin: Place
    destination: Place
    movement_type: str
    """`willing`, `compelled` or `forced`."""
    mode: str
    """`walk`, `teleport` or `slide`."""


@dataclass(slots=True)
class StepDeclared(Move):
    """A creature is about to take a step, or to teleport. Sent on `on_target_move`."""

    timing = "before"


@dataclass(slots=True)
class Moved(Move):
    """A creature took a step, or teleported. Sent on `on_target_move`."""


@dataclass(slots=True)
class Crossing(Move):
    """A step over the edge of a zone."""

    source: str
    casting: int


@dataclass(slots=True)
class AreaEntered(Crossing):
    """A creature moved into a zone. Sent on `on_enter_area`."""


@dataclass(slots=True)
class AreaLeft(Crossing):
    """A creature moved out of a zone. Sent on `on_exit_area`."""


@dataclass(slots=True)
class MoveStopped(Deed):
    """A move was cut short: `halted` or `entity_died`."""

    reason: str


@dataclass(slots=True)
class Placed(Deed):
    """A creature was put somewhere without moving, which sets nothing off."""

    origin: Place
    destination: Place


@dataclass(slots=True)
class AttackDeclared(Exchange):
    """An attack is about to be rolled. Sent on `on_target_attack`, and again for a new target."""

    timing = "before"
    weapon: str
    """The weapon's id, or for a spell attack the spell's."""
    ranged: bool
    tags: tuple[str, ...]


@dataclass(slots=True)
class AttackRolled(Exchange):
    """An attack was rolled, and can still be changed. Sent on `on_attack_hit` or `on_attack_miss`."""

    timing = "before"
    total: int | None
    armor_class: int | None
    hit: bool
    critical: bool
    roll: Roll | None = None
    """The dice with their bonus. With advantage or disadvantage, `faces` holds both rolls."""
    roll_mode: str = "straight"
    decoy: bool = False


@dataclass(slots=True)
class AttackHit(Exchange):
    """The hit stands. Sent on `on_attack_hit`."""

    critical: bool


@dataclass(slots=True)
class AttackMissed(Exchange):
    """The miss stands. Sent on `on_attack_miss`."""


@dataclass(slots=True)
class AttackFinished(Exchange):
    """An attack and its damage are over. Sent on `on_target_attack`."""

    hit: bool
    damage: int


@dataclass(slots=True)
class Casts(Deed):
    """A stage of a cast."""

    spell: str
    slot: int
    targets: tuple[Creature, ...]
    at: Place | None


@dataclass(slots=True)
class CastDeclared(Casts):
    """A spell is about to take effect. Sent on `on_target_cast`, and again for a new target."""

    timing = "before"


@dataclass(slots=True)
class CastFinished(Casts):
    """A spell took effect. Sent on `on_target_cast`."""


@dataclass(slots=True)
class CastingStarted(Deed):
    """A lasting spell or feature of the actor's took hold, and its triggers are subscribed."""

    source: str
    casting: int
    targets: tuple[Creature, ...]


@dataclass(slots=True)
class CastingEnded(Deed):
    """A lasting spell or feature of the actor's ended, or failed to take hold."""

    source: str
    casting: int
    reason: str
    """`step`, `expired`, `concentration`, `unsustained`, `replaced`, `no_target`, `dismissed` or `abandoned`."""


@dataclass(slots=True)
class TargetChanged(Deed):
    """The actor became a target of a running casting, or ceased to be one."""

    source: str
    casting: int
    targeted: bool


@dataclass(slots=True)
class ZonePlaced(Deed):
    """A zone of the actor's appeared or moved."""

    source: str
    casting: int
    at: Place


@dataclass(slots=True)
class CounterChanged(Deed):
    """A counter of one of the actor's castings changed."""

    source: str
    counter: str
    value: int


@dataclass(slots=True)
class SustainDue(Deed):
    """The actor may pay for a spell this turn."""

    source: str
    cost: str
    optional: bool


@dataclass(slots=True)
class Sustained(Deed):
    """The actor paid for a spell. Sent on `on_caster_action`."""

    source: str
    casting: int
    at: Place | None


@dataclass(slots=True)
class Used(Exchange):
    """The actor used a feature, or an action that a spell gives it. Sent on `on_use`."""

    source: str
    at: Place | None


@dataclass(slots=True)
class TriggerFired(Deed):
    """An effect of the actor's spell or feature fired. `effect` is its index in the file."""

    source: str
    effect: int
    trigger: str


@dataclass(slots=True)
class Cancelled(Deed):
    """The actor's `act` was stopped: its `attack`, `cast`, `hit`, `damage`, `drop` or `step`."""

    act: str


@dataclass(slots=True)
class Redirected(Exchange):
    """The actor's attack or spell now goes at the recipient."""

    away_from: Creature


@dataclass(slots=True)
class RollChanged(Deed):
    """Something changed the actor's attack roll or save."""

    source: str
    roll_mode: str | None
    bonus: int
    armor_class: int
    roll: Roll | None


@dataclass(slots=True)
class SaveDeclared(Exchange):
    """The actor is about to make a save that the recipient, if any, forces. Sent on `on_save`."""

    timing = "before"
    ability: str
    dc: int
    tags: tuple[str, ...]


@dataclass(slots=True)
class SaveRolled(Exchange):
    """The actor rolled a save, or failed it outright. Sent on `on_save`."""

    ability: str
    dc: int
    tags: tuple[str, ...]
    success: bool
    total: int | None = None
    roll: Roll | None = None
    roll_mode: str = "straight"


@dataclass(slots=True)
class CheckRolled(Deed):
    """The actor rolled an ability check, or with no ability, plain dice against a number."""

    ability: str | None
    dc: int
    success: bool
    roll: Roll
    roll_mode: str = "straight"


@dataclass(slots=True)
class DamageDeclared(Exchange):
    """The recipient is about to take damage. Sent on `on_damage_dealt` and `on_damage_taken`."""

    timing = "before"
    parts: tuple[DamagePart, ...]


@dataclass(slots=True)
class DamageReduced(Deed):
    """Something lessens the damage that the actor is about to take."""

    source: str
    points: int
    """How much is taken off."""
    halved: bool
    """Whether the rest is halved or resisted."""
    roll: Roll | None


@dataclass(slots=True)
class DamageTaken(Exchange):
    """The recipient took damage. Sent on `on_damage_dealt` and `on_damage_taken`, unless it came to 0."""

    amount: int
    parts: tuple[DamagePart, ...]
    """The parts after reductions and resistance."""
    hp_before: int | None
    hp: int | None
    max_hp: int | None


@dataclass(slots=True)
class Dropping(Exchange):
    """The recipient's damage is about to drop the actor. Sent on `on_drop`, where the world has `Health`."""

    timing = "before"


@dataclass(slots=True)
class Dropped(Exchange):
    """The recipient's damage dropped the actor to 0 hit points. Sent on `on_drop`."""


@dataclass(slots=True)
class Healed(Exchange):
    """The recipient regained hit points."""

    amount: int
    hp: int
    max_hp: int
    roll: Roll | None = None


@dataclass(slots=True)
class TempHpChanged(Deed):
    """The actor's temporary hit points were set, or used up by damage."""

    value: int


@dataclass(slots=True)
class ConditionChanged(Deed):
    """The actor gained or lost a status condition. A gain is sent on `on_condition`."""

    condition: str
    present: bool


@dataclass(slots=True)
class ModifierChanged(Deed):
    """The actor gained or lost a `flag`, a `resistance`, or a change to a `stat`."""

    source: str
    kind: str
    name: str
    present: bool
    detail: str = ""


@dataclass(slots=True)
class ActionSpent(Deed):
    """The actor spent its `action`, `bonus_action` or `reaction`."""

    kind: str


@dataclass(slots=True)
class ReactionRestored(Deed):
    """The actor has its reaction back."""


@dataclass(slots=True)
class SlotSpent(Deed):
    """The actor spent a spell slot."""

    level: int


@dataclass(slots=True)
class ActionTaken(Deed):
    """The actor took a plain action: `dash`, `dodge`, `disengage` or `stand`."""

    action: str


@dataclass(slots=True)
class TurnStarted(Deed):
    """The actor's turn began. Sent on `turn_start`."""


@dataclass(slots=True)
class TurnEnded(Deed):
    """The actor's turn is ending. Sent on `turn_end`."""


@dataclass(slots=True)
class RoundStarted(Event):
    """A round began."""

    round: int


@dataclass(slots=True)
class CreatureJoined(Deed):
    """The actor joined the fight."""

    name: str


@dataclass(slots=True)
class CreatureLeft(Deed):
    """The actor left the fight."""


@dataclass(slots=True)
class FightEnded(Event):
    """The fight was ended."""


@dataclass(slots=True)
class Asked(Deed):
    """The actor, or with `None` the referee, was asked a question."""

    question: str
    text: str
    answers: tuple[str, ...]


@dataclass(slots=True)
class Answered(Deed):
    """A question was answered."""

    question: str
    answer: str


@dataclass(slots=True)
class RefereeNote(Deed):
    """Something of the actor's spell or feature that the referee must judge."""

    source: str
    text: str
