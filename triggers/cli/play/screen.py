"""Showing a game: what happened, how things stand, and why."""

from collections.abc import Iterable, Sequence

from rich.text import Text

from triggers import Narrator, Result, events
from triggers.cli.output import TONES, console, say
from triggers.cli.play import panel
from triggers.cli.play.board import Board
from triggers.cli.play.game import Game
from triggers.cli.play.terminal import paint, write
from triggers.combat.squares import Square
from triggers.narration import Line


class Screen:
    """The view of one game. It scrolls, and draws the board again only when it has changed."""

    def __init__(self, game: Game) -> None:
        self._names = {creature.id: creature.name for creature in game.combat.creatures}
        self._narrator = Narrator(self._names)
        # In the middle of a command, what follows is indented under causes that were told before.
        self._narrator.tell(event for played in game.latest() for event in played.result.events)
        self._board: list[Text] = []

    def tell(self, game: Game, results: Sequence[Result]) -> None:
        """Narrate results. Questions are left out: the player's get a prompt, and the computer's are its own affair."""
        untold = events.Asked | events.Answered | events.CreatureJoined
        happened = [event for result in results for event in result.events]
        # The opening lists everyone as joining, and the roster says that better.
        news = (e for e in happened if not isinstance(e, untold) or self._is_newcomer(e))
        _narrate(self._narrator.tell(news))
        for move in (result.move for result in results if result.move):
            if any(creature.id == move.mover and creature.hp for creature in game.yours):
                write(f"Moved {move.used} ft, with {move.left} ft of movement left.")

    def _is_newcomer(self, event: events.Event) -> bool:
        if not isinstance(event, events.CreatureJoined) or event.actor in self._names:
            return False
        self._names[str(event.actor)] = event.name
        return True

    def show(self, game: Game, *, whole: bool = False, center: Square | None = None) -> None:
        """Show what the player must decide on. With `whole`, the board too, changed or not."""
        combat, you, size = game.combat, game.you, console().size
        question = combat.question
        whole = whole or (question is not None and question.kind == "place")
        if whole or question is None:
            board = Board(combat, you, size, center).lines()
            if whole or board != self._board:
                say()
                paint(line.copy() for line in board)
            self._board = board
        if question:
            paint(panel.status(combat, you, size.width))
            write(question.text, "bold yellow")
            paint(panel.answers(question, size.width))
        elif game.is_over:
            paint(panel.status(combat, you, size.width))
            write(_outcome(game), "bold")
            say('You can still "undo", "save", "load", "log" or "quit".', "dim")
        else:
            paint(panel.turn_panel(combat, you, size.width))

    def explain(self, game: Game) -> None:
        """Tell the player's last command and what followed again, with every cause and every silence."""
        narrator = Narrator(self._names)
        for played in game.latest():
            if played.command:
                write(f"{'You' if played.by_player else 'Computer'}: {played.command}", "bold blue")
            news = (e for e in played.result.events if played.command or not isinstance(e, events.CreatureJoined))
            _narrate(narrator.tell(news, played.result.silences, explain=True), 1)


def _narrate(lines: Iterable[Line], depth: int = 0) -> None:
    for line in lines:
        write(line.text, TONES.get(line.tone), depth + line.depth)


def _outcome(game: Game) -> str:
    # A player whose creatures have all left, or changed sides, has lost too.
    standing, yours = game.combat.teams, {creature.team for creature in game.yours}
    if len(standing) != 1:
        return "The fight has ended." if standing else "Nobody is left standing."
    verdict = "" if len(yours) > 1 else "You win! " if standing[0] in yours else "You lose. "
    return f"{verdict}Only team {standing[0]} is left standing, in round {game.combat.round}."
