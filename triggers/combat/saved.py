"""A fight as versioned JSON: the state between commands, and the command that is waiting, if any."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import Field

from triggers.combat.battlefield import Battlefield
from triggers.combat.combatant import Combatant
from triggers.combat.fight import Fight
from triggers.combat.grid import Grid
from triggers.combat.history import UNDO_DEPTH, Replay, TableDice
from triggers.combat.parser import parse
from triggers.content import limits
from triggers.content.creatures import CreatureSpec, side_of
from triggers.content.diagnostics import ContentError, Diagnostic, Pointer, Problem
from triggers.content.document import Document
from triggers.content.encounter import MapSpec
from triggers.content.model import Maybe, Model
from triggers.content.saves import SavedFile, Serial, without_nulls
from triggers.content.vocabulary import Vocabulary
from triggers.content.words import Count
from triggers.engine import Engine, HostError, Refusal, SeededDice
from triggers.world import Fate, Life

_DiceState = Annotated[str, Field(pattern=r"^[0-9a-f]{16}$")]
"""As text, since JSON readers in other languages lose the low bits of large numbers."""


class SavedFate(Model):
    state: Literal["dying", "stable", "dead"]
    successes: Annotated[int, Field(ge=0, le=2)]
    failures: Annotated[int, Field(ge=0, le=3)]


class SavedCombatant(Model):
    creature: CreatureSpec
    action: bool
    bonus_action: bool
    reaction: bool
    attacks_left: Count
    moved: Count
    dashes: Count
    last_weapon: Maybe[str] = None
    struck: list[str] = Field([])
    fate: Maybe[SavedFate] = None
    side: Maybe[Annotated[int, Field(ge=1, le=4)]] = None
    team: Maybe[str] = None
    presence: Literal["here", "away", "gone"] = "here"
    """These three, where a casting has changed them."""


class SavedAnswer(Model):
    answer: str
    slot: Maybe[Count] = None


class SavedFace(Model):
    sides: Count
    face: Maybe[Count] = None


class Waiting(Model):
    """A command that has a question open. With no `command`, it is the opening of the fight."""

    command: Maybe[str] = None
    answers: list[SavedAnswer]
    faces: list[SavedFace]
    dice: Maybe[_DiceState] = None
    question: str
    """Empty for one that is over."""
    digest: Maybe[str] = None

    def to_replay(self) -> Replay:
        return Replay(
            None if self.command is None else parse(self.command),
            [(saved.answer, saved.slot) for saved in self.answers],
            [(saved.sides, saved.face) for saved in self.faces],
            None if self.dice is None else int(self.dice, 16),
            self.question,
            self.digest,
        )


class Past(Model):
    """An earlier save, which may leave its content to the later one, and the commands between the two."""

    start: dict[str, Any]
    commands: list[Waiting] = Field(max_length=UNDO_DEPTH)


class SavedFight(SavedFile):
    """A saved game of the built-in host."""

    kind: Literal["saved_fight"]
    name: str
    map: MapSpec
    combatants: list[SavedCombatant] = Field(min_length=1, max_length=limits.CREATURES)
    turn: Count
    round: Serial
    over: bool
    dice: Maybe[_DiceState] = None
    engine: dict[str, Any]
    waiting: Maybe[Waiting] = None
    undo: Maybe[Past] = None

    def faults(self) -> Iterator[tuple[Pointer, str]]:
        specs, grid = [saved.creature for saved in self.combatants], Grid(self.map)
        if len({spec.id.lower() for spec in specs}) < len(specs) or self.turn >= len(specs):
            yield ("combatants",), "The turn order does not match the creatures."
        for index, saved in enumerate(self.combatants):
            if saved.fate and saved.creature.hp:
                yield ("combatants", index, "fate"), "This creature still has hit points."
        if self.undo and any(one.command is None for one in self.undo.commands):
            yield ("undo", "commands"), "Each needs its command."
        try:
            for saved in self.combatants:
                grid._spot(saved.creature.at, saved.side or side_of(saved.creature.size or "medium"))
            for command in filter(None, (self.waiting, *(self.undo.commands if self.undo else ()))):
                command.to_replay()
        except Refusal as refusal:
            yield (), refusal.message


def dump(fight: Fight, name: str, dice: int | None) -> dict[str, Any]:
    """The fight as it stands, as JSON."""
    field = fight.field
    return without_nulls(
        kind="saved_fight",
        formatVersion=1,
        name=name,
        map=field.grid._spec.to_json(),
        combatants=[_dump_combatant(field.members[creature]) for creature in field.order],
        turn=field.index,
        round=field.round,
        over=field.over,
        dice=_dice_text(dice),
        engine=fight.engine.to_json(),
    )


def _dice_text(state: int | None) -> str | None:
    return None if state is None else f"{state:016x}"


def dump_replay(replay: Replay) -> dict[str, Any]:
    """A waiting command, as JSON."""
    return without_nulls(
        command=replay.command and str(replay.command),
        answers=[without_nulls(answer=answer, slot=slot) for answer, slot in replay.answers],
        faces=[without_nulls(sides=sides, face=face) for sides, face in replay.faces],
        dice=_dice_text(replay.dice_state),
        question=replay.question,
        digest=replay.digest,
    )


def _dump_combatant(member: Combatant) -> dict[str, Any]:
    state, successes, failures = member._fate
    fate = None if state is Life.UP else {"state": str(state), "successes": successes, "failures": failures}
    return {
        "creature": member._written(),
        "action": member.action,
        "bonusAction": member.bonus_action,
        "reaction": member.reaction,
        "attacksLeft": member.attacks_left,
        "moved": member._moved,
        "dashes": member._dashes,
        **without_nulls(lastWeapon=member._last_weapon, struck=list(member._struck) or None, fate=fate),
        **without_nulls(
            side=None if member.side == side_of(member._spec.size or "medium") else member.side,
            team=None if member.team == member._own_team else member.team,
            presence=None if member.presence == "here" else member.presence,
        ),
    }


def build(
    saved: SavedFight, document: Document, vocabulary: Vocabulary | None, explain: bool
) -> tuple[Fight, TableDice]:
    """The fight that a save describes, before any waiting command, or `ContentError`."""
    field = Battlefield(Grid(saved.map), map(_build_combatant, saved.combatants))
    field.index, field.round, field.over = saved.turn, saved.round, saved.over
    field.leaving, field.is_loading = tuple(c.id for c in field.members.values() if c.presence == "gone"), True
    dice = TableDice(SeededDice()) if saved.dice is None else TableDice.seeded(int(saved.dice, 16))
    try:
        engine = Engine.from_json(
            field,
            saved.engine,
            dice=dice,
            vocabulary=vocabulary,
            place=lambda name: field.grid.square(str(name)),
            explain=explain,
            warn_unrun=False,
        )
        document.report(*(_damaged(("combatants", index), text) for index, text in _strays(field, engine)))
    except ContentError as error:
        document.report(*(_inner(found) for found in error.diagnostics))
    except (HostError, Refusal) as error:
        document.report(_damaged(("engine",), str(error)))
    if document.errors:
        raise ContentError(document.errors)
    field.is_loading = False
    field.spelled |= {str(name).lower(): name for name in saved.engine.get("gone", ()) if isinstance(name, str)}
    return Fight(field, engine), dice


def _strays(field: Battlefield, engine: Engine) -> Iterator[tuple[int, str]]:
    """The creatures that the engine's part of the save does not agree with."""
    for index, member in enumerate(field.members.values()):
        wanted = ("spell", member.profile.spells), ("feature", member.profile.features)
        if any(getattr(engine.library.get(name), "kind", None) != kind for kind, names in wanted for name in names):
            yield index, f"{member.id} has a spell or feature that is not in the save."
        if engine.creatures.has_left(member.id):
            yield index, f"{member.id} is in the fight, and has also left it."


def _damaged(at: Pointer, text: str) -> Problem:
    return Problem("damaged-save", at, f"The save is damaged. {text}")


def _inner(found: Diagnostic) -> Problem:
    """A fault of the engine's part, placed in the whole save."""
    parts = (part.replace("~1", "/").replace("~0", "~") for part in found.pointer.split("/")[1:])
    at = ("engine", *(int(part) if part.isdecimal() else part for part in parts))
    return _damaged(at, found.message) if found.code == "unknown-kind" else Problem(found.code, at, found.message)


def _build_combatant(saved: SavedCombatant) -> Combatant:
    member = Combatant._of(saved.creature)
    member.conditions = frozenset(saved.creature.conditions)  # in another form, its own immunities do not count
    member.action, member.bonus_action, member.reaction = saved.action, saved.bonus_action, saved.reaction
    member.attacks_left, member._last_weapon = saved.attacks_left, saved.last_weapon
    member._moved, member._dashes = saved.moved, saved.dashes
    member._struck, member.presence = tuple(saved.struck), saved.presence
    member.side, member.team = saved.side or member.side, saved.team or member.team
    if saved.fate:
        member._fate = Fate(Life(saved.fate.state), saved.fate.successes, saved.fate.failures)
    return member
