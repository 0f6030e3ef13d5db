"""The conversation: read a line, do what it says, let the computer play, and show how things stand."""

import os
from contextlib import suppress
from functools import partial

from rich.cells import cell_len

from triggers import ContentError, Library, Refusal, Result, TriggersError, commands, write_log
from triggers.cli.output import console, print_diagnostics, say, shell_line
from triggers.cli.play import manual, panel
from triggers.cli.play.completion import next_words
from triggers.cli.play.files import Outlet
from triggers.cli.play.game import Game, Past
from triggers.cli.play.reading import SQUARE, read_command
from triggers.cli.play.screen import Screen
from triggers.cli.play.terminal import Keyboard, paint, write
from triggers.cli.play.warning import confirm_move
from triggers.commands import Command
from triggers.content.errors import printable
from triggers.wording import listing

ROUNDS_UNATTENDED = 20
"""How long the computer plays on its own before it stops to let the player in."""

_SAME = {"exit": "quit", "q": "quit", "?": "help", "map": "look"}


class Loop:
    """One sitting. `content` and `seed` serve the encounters that are loaded during it."""

    def __init__(self, game: Game, content: Library, seed: int) -> None:
        self._game, self._content, self._seed = game, content, seed
        self._screen, self._keyboard, self._past = Screen(game), Keyboard(), Past()
        self._saves, self._logs = Outlet("saved-fight.json", self._keyboard), Outlet("fight-log.jsonl", self._keyboard)
        self._refused: str | None = None

    def run(self) -> None:
        """Play until the player leaves, or the input ends."""
        try:
            self._begin()
            while True:
                game = self._game
                who = game.decider.name if game.decider else "Referee"
                who = "" if game.is_over else who
                self._obey(self._keyboard.read(f"{who}> ", partial(next_words, combat=game.combat, you=game.you)))
        except (EOFError, KeyboardInterrupt):
            say()

    def _begin(self) -> None:
        game = self._game
        yours = [creature.name for creature in game.yours]
        names = listing(yours) if len(yours) <= 6 else f"{len(yours):,} creatures"
        write(game.combat.name, "bold")
        dice = "" if game.resumed else f" The seed is {self._seed}."
        write(f'You play {names}.{dice} Type "help" for the commands.')
        for notice in game.notices:
            write(notice, "yellow")
        self._screen.tell(game, [game.record[0].result])
        self._go_on(whole=True)

    def _obey(self, line: str) -> None:
        word, rest = [*line.split(maxsplit=1), "", ""][:2]
        word = _SAME.get(word.casefold(), word.casefold())
        question = self._game.combat.question
        is_answer = question is not None and line.casefold() in map(str.casefold, question.answers)
        try:
            is_an_action = word == "help" and (":" in rest or rest.casefold() in self._game.combat)
            if word in manual.OWN and not (is_answer or is_an_action):
                if rest and not manual.OWN[word][0]:
                    raise Refusal("syntax", f'"{word}" takes nothing after it.', len(line) - len(rest) + 1)
                getattr(self, f"_{word}")(rest)
            elif line and not line.startswith("#"):
                self._command(line)
            elif not line and self._game.waits_for_computer:
                self._go_on()
        except ContentError as error:
            print_diagnostics(error.diagnostics)
        except TriggersError as error:
            _complain(error, line)

    def _command(self, line: str) -> None:
        combat = self._game.combat
        try:
            command = read_command(line, combat)
            if refusal := combat.check(command):
                raise refusal
            if self._game.is_over and not self._game.is_players(combat.active) and not command.is_referees:
                raise Refusal("not_in_combat", "The fight is over. You can still undo, load, save or quit.")
        except Refusal as refusal:
            self._refused = f'"{line}" was refused ({refusal.code}), and changed nothing. {refusal.message}'
            raise
        if plan := confirm_move(combat, command, self._keyboard) if isinstance(command, commands.Move) else [command]:
            self._carry_out(plan)

    def _carry_out(self, plan: list[Command]) -> None:
        before = self._game.copy()
        try:
            results = self._game.player_acts(plan)
        except TriggersError:
            self._game = before
            raise
        self._past.keep(", ".join(map(str, plan)), before)
        self._refused = None
        self._screen.tell(self._game, results)
        self._go_on()

    def _go_on(self, *, whole: bool = False) -> None:
        """Let the computer play until the player is needed, and show the state."""
        game = self._game
        last_round = game.combat.round + ROUNDS_UNATTENDED
        try:
            while game.waits_for_computer and game.combat.round < last_round:
                self._computer_turn()
        except TriggersError as error:
            _complain(error, "")
        self._screen.show(game, whole=whole)
        if game.waits_for_computer:
            write(f"The computer has stopped. Play for {game.you.name}, or press Enter to let it go on.")

    def _computer_turn(self) -> None:
        """Told as a whole, so that single steps read as one move."""
        game, results = self._game, list[Result]()
        turn = game.combat.round, game.combat.active
        try:
            while game.waits_for_computer and (game.combat.round, game.combat.active) == turn:
                results.append(game.computer_acts())
        finally:
            self._screen.tell(self._game, results)

    # The commands of `manual.OWN`, each given the rest of its line

    def _help(self, word: str) -> None:
        say(manual.topic(word, self._game.combat.library) if word else manual.overview())

    def _look(self, what: str) -> None:
        combat = self._game.combat
        if not what:
            self._screen.show(self._game, whole=True)
        elif SQUARE.fullmatch(what) and what.casefold() not in combat:
            self._screen.show(self._game, whole=True, center=combat.grid.square(what))
        else:
            paint(panel.sheet(combat, combat[what], console().width))

    def _why(self, _: str) -> None:
        if self._refused:
            write(self._refused)
        else:
            self._screen.explain(self._game)

    def _undo(self, _: str) -> None:
        deed, game = self._past.take()
        write(f"Undone: {deed}", "bold")
        self._switch_to(game)
        self._screen.show(game, whole=True)

    def _save(self, name: str) -> None:
        if path := self._saves.put(name, self._game.combat.save):
            sides = (word for side in self._game.sides for word in ("--as", side))
            say(printable(f"Saved. Resume with: {shell_line('triggers', 'play', path, *sides)}"), "green")

    def _log(self, name: str) -> None:
        if path := self._logs.put(name, partial(write_log, self._game.events)):
            say(printable(f"Written. Read it with: {shell_line('triggers', 'replay', path)}"), "green")

    def _load(self, name: str) -> None:
        path = self._saves.path(name)
        if not os.path.isfile(path):  # noqa: PTH113 (this never raises)
            raise Refusal("no_file", f"There is no file {path}.")
        game = Game.open(path, self._content, self._seed)
        with suppress(Refusal):  # another fight has other sides
            game.take_sides(self._game.sides)
        self._past.keep(f"load {path}", self._game)
        self._switch_to(game)
        self._begin()

    def _quit(self, _: str) -> None:
        raise SystemExit(0)

    def _switch_to(self, game: Game) -> None:
        if game.record[0] is not self._game.record[0]:
            self._saves.disown()
            self._logs.disown()
        self._game, self._screen, self._refused = game, Screen(game), None


def _complain(error: TriggersError, line: str) -> None:
    if line and isinstance(error, Refusal) and error.column:
        say(f"  {printable(line)}")
        say(f"  {' ' * cell_len(printable(line[: error.column - 1]).ljust(error.column - 1))}^", "bold red")
    write(str(error), "red")
