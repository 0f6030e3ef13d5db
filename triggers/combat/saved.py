"""A fight as versioned JSON: the state between commands, and the command that is waiting, if any."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import Field

from triggers.combat.battlefield import Battlefield
from triggers.combat.combatant import Combatant
from triggers.combat.fight import Fight
from triggers.combat.grid import Grid
from triggers.combat.history import Replay, TableDice
from triggers.combat.parser import parse
from triggers.combat.squares import square
from triggers.content import limits
from triggers.content.diagnostics import Pointer
from triggers.content.encounter import CreatureSpec, MapSpec
from triggers.content.model import Maybe, Model
from triggers.content.vocabulary import Vocabulary
from triggers.content.words import Count
from triggers.engine import snapshot
from triggers.engine.dice import SeededDice
from triggers.engine.engine import Engine
from triggers.engine.errors import Refusal
from triggers.engine.snapshot import SavedEngine, SavedFile, Serial, without_nulls

_DiceState = Annotated[str, Field(pattern=r"^[0-9a-f]{16}$")]
"""As text, since JSON readers in other languages lose the low bits of large numbers."""


class SavedCombatant(Model):
    creature: CreatureSpec
    action: bool
    bonus_action: bool
    reaction: bool
    attacks_left: Count
    moved: Count
    dashes: Count
    last_weapon: Maybe[str] = None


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

    def to_replay(self) -> Replay:
        return Replay(
            None if self.command is None else parse(self.command),
            [(saved.answer, saved.slot) for saved in self.answers],
            [(saved.sides, saved.face) for saved in self.faces],
            None if self.dice is None else int(self.dice, 16),
            self.question,
        )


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
    engine: SavedEngine
    waiting: Maybe[Waiting] = None

    def faults(self) -> Iterator[tuple[Pointer, str]]:
        engine, grid = self.engine, Grid(self.map)
        yield from ((("engine", *at), text) for at, text in engine.faults())
        specs = [saved.creature for saved in self.combatants]
        ids, kinds = {spec.id for spec in specs}, {entry.id: entry.kind for entry in engine.content}
        if len(ids) < len(specs) or self.turn >= len(specs):
            yield ("combatants",), "The turn order does not match the creatures."
        for index, spec in enumerate(specs):
            wanted = (*((name, "spell") for name in spec.spells), *((name, "feature") for name in spec.features))
            if any(kinds.get(name) != kind for name, kind in wanted):
                yield ("combatants", index), f"{spec.id} has a spell or feature that is not in the save."
        if any(not isinstance(c, str) or (c in ids) == (c in engine.gone) for c in engine.creatures()):
            yield ("engine",), "It speaks of a creature that is not in the save."
        try:
            for place in (*(spec.at for spec in specs), *engine.places()):
                grid.square(str(place))
            if self.waiting:
                self.waiting.to_replay()
        except Refusal as refusal:
            yield (), refusal.message


def dump(fight: Fight, name: str, dice: int | None, replay: Replay | None) -> dict[str, Any]:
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
        engine=snapshot.dump(fight.runtime),
        waiting=replay and _dump_replay(replay),
    )


def _dice_text(state: int | None) -> str | None:
    return None if state is None else f"{state:016x}"


def _dump_replay(replay: Replay) -> dict[str, Any]:
    return without_nulls(
        command=replay.command and str(replay.command),
        answers=[without_nulls(answer=answer, slot=slot) for answer, slot in replay.answers],
        faces=[without_nulls(sides=sides, face=face) for sides, face in replay.faces],
        dice=_dice_text(replay.dice_state),
        question=replay.question,
    )


def _dump_combatant(member: Combatant) -> dict[str, Any]:
    now = {
        "at": str(member.at), "hp": member.hp, "maxHp": member.max_hp, "tempHp": member.temp_hp,
        "conditions": sorted(member.conditions), "slots": {str(level): n for level, n in member.slots.items()},
    }  # fmt: skip
    return {
        "creature": dict(sorted((member._spec.to_json() | now).items())),
        "action": member.action,
        "bonusAction": member.bonus_action,
        "reaction": member.reaction,
        "attacksLeft": member.attacks_left,
        "moved": member._moved,
        "dashes": member._dashes,
        **without_nulls(lastWeapon=member._last_weapon),
    }


def build(saved: SavedFight, vocabulary: Vocabulary | None) -> Fight:
    """The fight that a save describes, before any waiting command."""
    field = Battlefield(Grid(saved.map), map(_build_combatant, saved.combatants))
    field.index, field.round, field.over = saved.turn, saved.round, saved.over
    dice = TableDice(SeededDice())
    dice.state = None if saved.dice is None else int(saved.dice, 16)
    return Fight(field, Engine._restore(field, saved.engine, dice, (), vocabulary, square))


def _build_combatant(saved: SavedCombatant) -> Combatant:
    member = Combatant._of(saved.creature)
    member.action, member.bonus_action, member.reaction = saved.action, saved.bonus_action, saved.reaction
    member.attacks_left, member._last_weapon = saved.attacks_left, saved.last_weapon
    member._moved, member._dashes = saved.moved, saved.dashes
    return member
