"""One open fight, and how it is shown to a client."""

from collections.abc import Mapping, Sequence
from typing import Any

from triggers.combat.combat import Combat
from triggers.combat.results import Result
from triggers.combat.views.view import View
from triggers.commands import Command
from triggers.engine import ScriptedDice, to_json
from triggers.narration import Narrator
from triggers.protocol import replies, views
from triggers.protocol.board import board
from triggers.protocol.errors import RpcError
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
        self.fight, self.combat, self.name = fight, combat, combat.name
        self._dice, self._narrator, self._explain = dice, narrator, explain
        self._views: dict[str, View] = {}

    def view(self, team: str) -> View:
        """A team's view, which has its part in every outcome from now on."""
        view = self.combat.view(team)
        return self._views.setdefault(view.team, view)

    def do(self, command: Command | str, rolls: Rolls, team: str | None) -> replies.Outcome:
        """Carry out a command or an answer, the referee's or a team's, or raise its `Refusal`."""
        self._dice.take(rolls)
        return self.outcome(self.combat.do(command) if team is None else self.view(team)._play(command))

    def status(self) -> dict[str, Any]:
        """The fields of `replies.Status`."""
        combat = self.combat
        return {
            "fight": self.fight, "round": combat.round, "turn": combat.active.id,
            "question": combat.question, "teams": combat.teams, "over": combat.is_over,
        }  # fmt: skip

    def outcome(self, result: Result) -> replies.Outcome:
        """What a command did, as events and in words, or else raise its `Refusal`."""
        if result.refusal:
            raise result.refusal
        return replies.Outcome(
            **self.status(),
            events=to_json(result.events),
            lines=self._narrator.tell(result.events, result.silences, explain=self._explain),
            silences=list(result.silences),
            move=result.move,
            stopped=result.stopped,
            unused_rolls=unused_rolls(self._dice.script),
            views={team: views.part_of(view, result) for team, view in self._views.items()},
        )

    def state(self) -> replies.State:
        """The whole fight as it stands."""
        return replies.State(**self.status(), name=self.combat.name, **board(self.combat))
