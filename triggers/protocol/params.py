"""What each method takes. Content and saves are objects here, never strings, so no message can name a path."""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import ConfigDict, Field

from triggers.content import limits
from triggers.content.diagnostics import WARNINGS
from triggers.content.errors import suggesting
from triggers.content.model import Maybe, Model, object_or
from triggers.content.shape import conform
from triggers.content.words import Count
from triggers.protocol.errors import RpcError

_EXACT = 2**53 - 1
"""The largest integer that JavaScript holds exactly."""

Seed = Annotated[int, Field(ge=-_EXACT, le=_EXACT)]
Rolls = Annotated[
    dict[Annotated[str, Field(pattern=r"^d[1-9][0-9]{0,3}$")], list[Count]],
    Field(json_schema_extra={"additionalProperties": False}),
]


class Params(Model):
    model_config = ConfigDict(use_attribute_docstrings=True)


class FightParams(Params):
    """Names an open fight."""

    fight: str
    """The id that came back as the fight was started or loaded."""


class TeamParams(FightParams):
    """Names an open fight, and who is asking."""

    team: Maybe[str] = None
    """The team of the player who asks. It is held to its own creatures and to what it sees. Without it, the referee."""


class ViewParams(FightParams):
    """Asks what a team may know."""

    team: str
    """The team."""
    history: bool = False
    """Give all that it has seen happen, too."""


class Rolling(Params):
    rolls: Rolls = Field({})
    """In a scripted fight, the faces that this message rolls, in order, by die size."""


class Starting(Params):
    scripted: bool = False
    """Roll no dice, and take every face from the `rolls` of the message that needs it. For tests."""
    explain: bool = False
    """Narrate every event under its cause, and say why each trigger that stayed silent did."""
    views: Annotated[list[str], Field(max_length=limits.CREATURES)] = Field([])
    """The teams that witness the fight from here on. Each outcome has their parts."""


class CreateParams(Rolling, Starting):
    """Starts a fight."""

    encounter: dict[str, Any]
    """An encounter, as `encounter.schema.json` describes it, with no paths. Its `steps` are not played."""
    seed: Maybe[Seed] = None
    """Seeds the dice. Without it they differ from fight to fight."""


class CommandParts(Params):
    """A command as `options` lists it."""

    command: Maybe[str] = None
    """Its text, which must agree with its parts."""
    verb: str
    """Its first word."""
    arguments: dict[str, str | int | bool | list[str] | dict[str, Any]] = Field({})
    """Its parts."""


_Command = Annotated[str | CommandParts, object_or(CommandParts, str)]


class CheckParams(FightParams):
    """Names a command."""

    command: _Command
    """A line of the command language, such as `attack to: orc`, or one of the `options`."""


class CommandParams(Rolling, TeamParams, CheckParams):
    """Gives a command."""


class AnswerParams(Rolling, TeamParams):
    """Answers the open question."""

    question: str
    """The id of the question, so that a late or repeated answer is refused."""
    answer: str
    """One of the question's `answers`."""
    slot: Maybe[Count] = None
    """For a spell, one of the option's `slots`; the lowest if left out."""


class PreviewParams(FightParams):
    """Plans a move without making it."""

    command: _Command
    """A `move` command."""


class ThreatsParams(FightParams):
    """Asks who threatens a square."""

    square: str
    """The square, such as `C3`."""
    mover: Maybe[str] = None
    """Count only this creature's enemies."""


class CreatureParams(FightParams):
    """Names a creature."""

    creature: str
    """Its id or name."""


class SaveParams(FightParams):
    """Asks for a save."""

    undo: Count = 0
    """How many of the last commands can still be undone once it is loaded."""


Content = Annotated[list[dict[str, Any]], Field(min_length=1, description="Edited spells, features and stat blocks.")]


class ReloadParams(FightParams):
    """Brings edited content into a fight."""

    content: Content


class LoadParams(Starting):
    """Resumes a save as a new fight."""

    save: dict[str, Any]
    """The `save` that the method of that name gave, or the JSON of a saved file."""


class ValidateParams(Params):
    """Checks content without using it."""

    document: dict[str, Any]
    """A spell, a feature, an encounter or settings, with no paths."""


class NoParams(Params):
    """Nothing."""


class ListParams(Params):
    """Asks what content there is."""

    kind: Maybe[Literal["spell", "feature", "creature"]] = None
    """Only content of this kind. A `creature` is a stat block."""


class DescribeParams(ListParams):
    """Asks what a spell, a feature or a stat block does."""

    id: str
    """Its id."""
    fight: Maybe[str] = None
    """Look first in this fight's own content."""


P = TypeVar("P", bound=Params)


def read(model: type[P], given: Any) -> P:
    """A request's params as their model, or `RpcError`."""
    if not isinstance(given, dict):
        raise RpcError("invalid_params", 'Params go by name: "params" must be an object.')
    params, problems = conform(model, given)
    if params is None:
        faults = [problem for problem in problems if problem.code not in WARNINGS]
        texts = (p.message + suggesting(p.suggestion) for p in faults[:5])
        raise RpcError("invalid_params", " ".join(texts))
    return params
