"""What an `engine.*` call gives: a verdict, or what it is waiting for."""

from functools import cache
from typing import Annotated, Any, Literal

from pydantic import Field, create_model
from typing_extensions import TypeAliasType

from triggers.engine import Question
from triggers.events import DamagePart, Roll, Silence
from triggers.narration import Line
from triggers.protocol import replies
from triggers.protocol.hosted.changes import Change
from triggers.protocol.sending import Reply, Sent, reply_for, tag
from triggers.world import Weapon


class Done(Reply):
    """The act is over, and has nothing to decide."""

    type: Literal["done"] = tag()


class Amount(Reply):
    """The call came to a number."""

    type: Literal["number"] = tag()
    value: int
    """The number."""


class Truth(Reply):
    """The call came to yes or no."""

    type: Literal["boolean"] = tag()
    value: bool
    """Which."""


class Judged(Reply):
    id: str
    """What later calls know it by."""
    proceeds: bool
    """Whether the client should carry the act out."""
    stopped: str | None
    """If not, why: `cancelled`, `halted` or `entity_died`."""


class StepVerdict(Judged):
    """One step of a move, or a teleport."""

    type: Literal["step"] = tag()
    mover: str
    """Who moves."""
    origin: str | None
    """From where."""
    destination: str
    """To where."""
    eventful: bool
    """Whether anything fired, or a zone's edge was crossed, so that costs planned earlier may not hold."""


class WalkVerdict(Reply):
    """How a whole move went."""

    type: Literal["walk"] = tag()
    path: list[str]
    """The squares that were stepped on."""
    used: int
    """The feet that they cost."""
    stopped: str | None
    """`halted` or `entity_died`, if it was cut short."""


class Rolled(Judged):
    bonus: int
    """What the client adds to its roll."""
    roll_mode: Literal["straight", "advantage", "disadvantage"]
    """How the client rolls."""
    roll: Roll | None
    """The dice, if the server rolled them."""
    total: int | None
    """What the roll came to, once it is made."""
    tags: list[str]
    """The tags that triggers can filter on."""


class AttackVerdict(Rolled):
    """An attack."""

    type: Literal["attack"] = tag()
    attacker: str
    """Who makes it."""
    target: str
    """Whom it finally goes at."""
    weapon: Sent[Weapon]
    """For a spell attack, it stands in for the spell."""
    ranged: bool
    """Whether it is a ranged attack."""
    is_spell: bool
    """Whether it is a spell attack, whose dice ride on the hit."""
    source: str | None
    """The spell or feature that makes it, if any."""
    hit: bool
    """Whether it hits, once it is rolled."""
    critical: bool
    """Whether that is a critical hit."""
    damage: int
    """How much it has dealt in all."""


class AgainstDc(Rolled):
    creature: str
    """Who rolls."""
    ability: str
    """The ability, or `death` or `spellcasting`."""
    dc: int
    """The number to meet."""
    forced_by: str | None
    """Who calls for it."""
    success: bool
    """Whether it succeeds, once it is rolled."""
    settled: bool | None
    """Whether it succeeds, if that stands whatever is rolled."""


class SaveVerdict(AgainstDc):
    """A saving throw."""

    type: Literal["save"] = tag()


class CheckVerdict(AgainstDc):
    """An ability check."""

    type: Literal["check"] = tag()
    skill: str | None
    """The skill, if any."""
    has_dc: bool
    """If not, only its total counts."""


class DamageVerdict(Judged):
    """One instance of damage."""

    type: Literal["damage"] = tag()
    dealer: str | None
    """Who deals it."""
    target: str
    """Who takes it."""
    amount: int
    """What comes off, temporary hit points first. Reductions and resistance are already in it."""
    parts: list[DamagePart]
    """The damage, by type and source."""


class CastVerdict(Judged):
    """A cast."""

    type: Literal["cast"] = tag()
    caster: str
    """Who casts."""
    spell: str
    """The spell."""
    slot: int
    """The level of the slot, or 0."""
    targets: list[str]
    """Whom it finally goes at."""
    casting: int | None
    """The id of the casting that it started, if any."""


class MoveRequest(Judged):
    """A move that content imposes. Make it through `engine.movement`, with its `movementType` and `mode`."""

    type: Literal["move"] = tag()
    creature: str
    """Who is moved."""
    kind: Literal["push", "pull", "flee", "approach", "teleport"]
    """How."""
    feet: int | None
    """How far. Null stands for the creature's speed."""
    anchor: str | None
    """The creature that the line runs from."""
    place: str | None
    """The anchor's square, or the teleport's."""
    direction: str | None
    """For a `flee` that goes by the compass, which way."""
    safely: bool
    """Whether a run keeps out of zones that deal damage."""
    mode: Literal["walk", "teleport", "slide"]
    """The way of moving."""
    movement_type: Literal["willing", "compelled", "forced"]
    """Whose choice it is."""


class SummonRequest(Judged):
    """A creature to add. Send it in `creatures`, and answer with its id; or give no answer if there is no room."""

    type: Literal["summon"] = tag()
    name: str
    """An id that no creature has had."""
    block: dict[str, Any]
    """Its stat block."""
    owner: str
    """It is on this creature's side."""
    after: str
    """It acts directly after this creature."""
    place: str | None
    """Put it as near to this square as there is room."""


class Asking(reply_for(Question)):  # type: ignore[misc]
    """A choice that a player, or the referee, must make."""

    type: Literal["question"] = tag()


_Requests = AttackVerdict | SaveVerdict | CheckVerdict | DamageVerdict | MoveRequest | SummonRequest
Pending = TypeAliasType(
    "Pending",
    Annotated[Asking | _Requests, Field(description="A question, or a request for the client to carry out.")],
)
Verdict = TypeAliasType(
    "Verdict",
    Annotated[
        Done | Amount | Truth | StepVerdict | WalkVerdict | AttackVerdict | SaveVerdict | CheckVerdict | DamageVerdict
        | CastVerdict,
        Field(description="What a call came to."),
    ],
)  # fmt: skip

OF_ACT: dict[str, type[Judged]] = {
    "step": StepVerdict, "attack": AttackVerdict, "save": SaveVerdict, "check": CheckVerdict,
    "damage": DamageVerdict, "cast": CastVerdict, "move": MoveRequest, "summon": SummonRequest,
}  # fmt: skip


class Progress(Reply):
    """What one call did. It has a `verdict` or is `pending`, and the other is null."""

    fight: str
    """The fight's id."""
    serial: int
    """How many calls the fight has carried out, this one included."""
    changes: list[Change]
    """What the client must write to its own state, in order."""
    events: list[Any]
    """What happened, in order."""
    lines: list[Sent[Line]]
    """The same in plain words."""
    silences: list[Sent[Silence]]
    """With `explain`, why each subscribed trigger that did not fire stayed silent."""
    unused_rolls: dict[str, list[int]]
    """The faces in the call's `rolls` that were not rolled. They are dropped."""
    verdict: Verdict | None
    """What the act came to, if it is over."""
    pending: Pending | None
    """What it waits for, if it is not. `engine.answer` goes on with it."""


@cache
def progress_of(verdict: type[Reply]) -> type[Progress]:
    """`Progress`, for a call whose verdict is of one kind."""
    field: Any = verdict | None, Field(description="What the act came to, if it is over.")
    name = f"{verdict.__name__.removesuffix('Verdict')}Progress"
    return create_model(name, __base__=Progress, __doc__=Progress.__doc__, verdict=field)


class Mirrored(Reply):
    """A client's fight, as the server knows it."""

    fight: str
    """The fight's id."""
    serial: int
    """How many calls it has carried out."""
    last: Progress | None
    """The result of the last of them, for a client that lost it. After loading, it may be null."""
    pending: Pending | None
    """What it is waiting for."""
    map: replies.Map
    """The grid."""
    creatures: list[replies.Body]
    """Everyone in the fight, in turn order, with what castings do to them."""
    castings: list[replies.Casting]
    """The lasting castings, the oldest first."""
