"""What the `engine.*` methods take, besides the arguments of an emitter."""

from typing import Any, Literal

from pydantic import ConfigDict, Field

from triggers.content.model import Maybe
from triggers.content.words import Bonus, Count
from triggers.protocol.params import FightParams, Params, Rolls, Seed

Resolves = list[Literal["attack", "weapon_attack", "save", "check", "damage", "move", "summon"]]


class Explaining(Params):
    explain: bool = False
    """Narrate every event under its cause, and say why each trigger that stayed silent did."""


class OpenParams(Explaining):
    """Starts a fight whose state the client keeps."""

    encounter: dict[str, Any]
    """An encounter with no paths: the creatures, the map, the rules and any content. No turn is begun."""
    seed: Maybe[Seed] = None
    """Seeds the dice. Without it they differ from fight to fight."""
    dice: Literal["server", "client"] = "server"
    """Who rolls a die that a call's `rolls` do not list. The `client` is asked a `roll` question."""
    resolves: Resolves = Field([])
    """The acts that the client performs itself when content calls for them. They come as requests."""


class ResumeParams(Explaining):
    """Resumes a save as a new fight."""

    save: dict[str, Any]
    """What `engine.save` gave."""


class Economy(Params):
    """What a creature has left to spend. Beside these, it may have any key of an encounter's creature."""

    model_config = ConfigDict(extra="allow")

    action: Maybe[bool] = None
    """Whether its action is unspent."""
    bonus_action: Maybe[bool] = None
    """Whether its bonus action is unspent."""
    reaction: Maybe[bool] = None
    """Whether its reaction is unspent."""
    attacks_left: Maybe[Count] = None
    """Further attacks that the action already spent still allows."""


class CallParams(FightParams):
    """Names an open fight, and says what the client has changed."""

    serial: Maybe[Count] = None
    """One more than that of the last result. With it, a call that is sent twice is carried out once."""
    creatures: dict[str, Economy] = Field({})
    """By id, the keys that may have changed. Each replaces its old value whole, before the call is carried out."""
    order: Maybe[list[str]] = None
    """Every creature's id, if the turn order has changed."""
    rolls: Rolls = Field({})
    """Faces for this call to roll first, in order, by die size."""


class ReplyParams(CallParams):
    """Answers the open question, or reports that the open request was carried out."""

    pending: str
    """The id of the question or request, so that a late or repeated answer is refused."""
    answer: Maybe[str | bool | Bonus] = None
    """One of a question's `answers`. For a request that no call has settled: a total, a hit or success, or an id."""
    slot: Maybe[Count] = None
    """For a spell, one of the option's `slots`; the lowest if left out."""
