"""One open fight, and how it is shown to a client."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from triggers.combat.combat import Combat
from triggers.combat.combatant import Combatant
from triggers.combat.results import Result
from triggers.combat.squares import Square
from triggers.commands import Command
from triggers.engine import CastingInfo, ScriptedDice, to_json
from triggers.narration import Narrator
from triggers.protocol import replies
from triggers.protocol.errors import RpcError
from triggers.scenarios.expectations import CREATURE_KEYS
from triggers.world import Creature

Rolls = Mapping[str, Sequence[int]]


def script_of(rolls: Rolls) -> ScriptedDice:
    """Dice that show a message's faces, or `RpcError`."""
    for die, faces in rolls.items():
        if wrong := [face for face in faces if not 1 <= face <= int(die[1:])]:
            raise RpcError("invalid_params", f"A {die} cannot show {wrong[0]}.")
    return ScriptedDice({int(die[1:]): faces for die, faces in rolls.items()})


def unused_rolls(script: ScriptedDice) -> dict[str, list[int]]:
    """The faces that are left, as a message lists them."""
    return {f"d{sides}": faces for sides, faces in script.unused.items()}


class MessageDice:
    """The faces that the current message lists, if the fight is `scripted`."""

    def __init__(self, scripted: bool) -> None:
        self.scripted = scripted
        self.script = ScriptedDice()

    def take(self, rolls: Rolls) -> None:
        """Show these faces in place of any that are left, or raise `RpcError`."""
        if rolls and not self.scripted:
            raise RpcError("invalid_params", '"rolls" needs a fight that was created or loaded with "scripted": true.')
        self.script = script_of(rolls)

    def roll(self, sides: int, roller: Creature, /) -> int:
        return self.script.roll(sides, roller)


class Table:
    """A fight with its id, its dice and its narrator."""

    def __init__(self, fight: str, combat: Combat, dice: MessageDice, narrator: Narrator, explain: bool) -> None:
        self.fight, self.combat = fight, combat
        self._dice, self._narrator, self._explain = dice, narrator, explain

    def do(self, command: Command | str, rolls: Rolls) -> replies.Outcome:
        """Carry out a command or an answer, or raise its `Refusal`."""
        self._dice.take(rolls)
        result = self.combat.do(command)
        if result.refusal:
            raise result.refusal
        return self.outcome(result)

    def status(self) -> dict[str, Any]:
        """The fields of `replies.Status`."""
        combat = self.combat
        question = combat.question and replies.Question.of(combat.question)
        return {
            "fight": self.fight, "round": combat.round, "turn": combat.active.id,
            "question": question, "teams": combat.teams, "over": combat.is_over,
        }  # fmt: skip

    def outcome(self, result: Result) -> replies.Outcome:
        """What a command did, as events and in words."""
        lines = self._narrator.tell(result.events, result.silences, explain=self._explain)
        return replies.Outcome(
            **self.status(),
            events=to_json(result.events),
            lines=[replies.Line.of(line) for line in lines],
            silences=[replies.Silence.of(silence) for silence in result.silences],
            move=replies.MoveResult.of(result.move) if result.move else None,
            stopped=result.stopped,
            unused_rolls=unused_rolls(self._dice.script),
        )

    def state(self) -> replies.State:
        """The whole fight as it stands."""
        return replies.State(**self.status(), name=self.combat.name, **board(self.combat))


def board(combat: Combat) -> dict[str, Any]:
    """The `map`, the `creatures` and the `castings` of a fight."""
    grid = combat.grid
    return {
        "map": replies.Map(
            width=grid.width,
            height=grid.height,
            blocked=row_by_row(grid.blocked),
            difficult=row_by_row(grid.difficult),
            half_cover=row_by_row(p for p, bonus in grid.cover.items() if bonus == 2),
            three_quarters_cover=row_by_row(p for p, bonus in grid.cover.items() if bonus == 5),
        ),
        "creatures": [_creature(combat, creature) for creature in combat.creatures],
        "castings": [_casting(combat, casting) for casting in combat.castings()],
    }


def _casting(combat: Combat, casting: CastingInfo) -> replies.Casting:
    shape, traits, zone = casting.zone, casting.entry.zone, None
    if shape and traits:
        squares = combat.zone_squares(casting)
        zone = replies.Zone(**shape._asdict(), squares=squares, solid=traits.solid, obscured=traits.obscured)
    own = {name: getattr(casting, name) for name in replies.Casting.model_fields}
    return replies.Casting.of(own | {"zone": zone})


def _creature(combat: Combat, creature: Combatant) -> replies.Creature:
    # What a scenario can expect of a creature, a client can read under the same name.
    seen = {key: read(combat, creature.id) for key, read in CREATURE_KEYS.items() if key != "features"}
    own = {name: getattr(creature, name) for name in ("id", "name", "team", "attacks_left", "presence", "initiative")}
    return replies.Creature(
        **seen,
        **own,
        squares=[*creature.squares] if creature.presence == "here" else [],
        size=creature.profile.size,
        disengaging=combat.is_disengaging(creature.id),
        spells=list(creature.profile.spells),
        features=[*creature.profile.features, *(own.id for own in creature.profile.own_features)],
        weapons=[replies.Weapon.of(weapon) for weapon in creature.weapons],
    )


def row_by_row(squares: Iterable[Square]) -> list[str]:
    """Squares in reading order."""
    return [str(square) for square in sorted(squares, key=lambda square: (square.row, square.column))]
