"""A fight with a player in it: who plays whom, what has been done, and the way back. It prints nothing."""

import warnings
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from triggers import Combat, Combatant, Library, Refusal, Result, TriggersError
from triggers.commands import Command
from triggers.content import limits
from triggers.content.document import Document
from triggers.content.errors import did_you_mean
from triggers.content.kinds import kind_of
from triggers.content.loader import load_setup
from triggers.content.steps.creatures import Control, Summon
from triggers.events import Event
from triggers.simulation import simple_tactics
from triggers.wording import folded, listing

UNDO_DEPTH = 200


class Played(NamedTuple):
    """A command and what came of it. With no command, it is how the fight opened."""

    command: Command | None
    result: Result
    by_player: bool = False


@dataclass
class Game:
    """A fight in which the player has the creatures and teams named in `sides`, and the computer the rest."""

    combat: Combat
    sides: tuple[str, ...]
    record: list[Played]
    resumed: bool
    notices: list[str]
    """What the player should know of the file."""
    _last_line: int = 0
    """Where in the record the player's last line begins."""

    @classmethod
    def open(cls, path: Path, content: Library, seed: int, *, reseed: bool = False) -> "Game":
        """Start an encounter or resume a save, with the first creature's team as the player's.

        A save keeps its own dice, unless `reseed` is set.
        """
        resumed = kind_of(Document.read(path, limits.SAVE_BYTES).data) == "saved"
        if resumed:
            with warnings.catch_warnings(record=True) as caught:
                warnings.simplefilter("always", RuntimeWarning)
                combat = Combat.load(path, explain=True)
            notices = [str(warning.message) for warning in caught]
            combat = combat.copy(seed=seed) if reseed else combat
            team, opening = combat.creatures[0]._own_team, Result(tuple(combat.events), combat.question)
        else:
            setup = load_setup(path, content)
            combat = Combat(setup, seed=seed, explain=True)
            notices = ["The scenario's steps are left to you."] if setup.encounter.steps else []
            team, opening = setup.encounter.creatures[0].team, combat.opening
        return cls(combat, (team,), [Played(None, opening)], resumed, notices)

    def take_sides(self, names: Sequence[str]) -> None:
        """Give the player these creatures and teams, or `all`. Raises `Refusal` for a name that is neither."""
        creatures = self.combat.creatures
        known = ["all", *dict.fromkeys(c.team for c in creatures), *(c.id for c in creatures)]
        plain = {folded(word) for word in (*known, *(c.name for c in creatures))}
        for name in names:
            if folded(name) not in plain:
                hint = did_you_mean(name, known) or f" Try {listing(known[:12], 'or')}."
                raise Refusal("unknown_creature", f'There is no creature or team "{name}".{hint}')
        self.sides = tuple(names)

    def is_players(self, creature: Combatant) -> bool:
        """Whether the player decides for a creature. One that is summoned or controlled goes with its master."""
        chain = [creature]
        while (master := self._master(chain[-1])) and master not in chain:
            chain.append(master)
        names = {"all", creature.team}
        for one in chain:
            if one.team == one._own_team:
                names |= {folded(one.id), folded(one.name)}
        return any(folded(side) in names for side in self.sides)

    def _master(self, creature: Combatant) -> Combatant | None:
        """The owner of the latest casting that controls a creature, or else of the one that summoned it."""
        combat, kind = self.combat, Summon if creature.team == creature._own_team else Control
        for casting in reversed(combat.castings(creature.id) if creature.id in combat else []):
            is_of_kind = any(isinstance(step, kind) for step in casting.entry.steps)
            if is_of_kind and casting.owner in combat and combat[casting.owner].team == creature.team:
                return combat[casting.owner]
        return None

    @property
    def yours(self) -> list[Combatant]:
        """The player's creatures, in turn order."""
        return list(filter(self.is_players, self.combat.creatures))

    @property
    def decider(self) -> Combatant | None:
        """Who must act or answer now. `None` is the referee."""
        if (question := self.combat.question) is None:
            return self.combat.active
        return self.combat[str(question.who)] if question.who in self.combat else None

    @property
    def is_over(self) -> bool:
        """Whether the fight is decided, with no question left open."""
        return self.combat.is_over and self.combat.question is None

    @property
    def you(self) -> Combatant:
        """The creature through whose eyes the fight is shown."""
        decider = self.decider or self.combat.active
        if self.is_over and not (decider.hp and self.is_players(decider)):
            return max(self.yours, key=lambda creature: creature.hp > 0, default=decider)
        return decider

    @property
    def waits_for_computer(self) -> bool:
        """Whether the next decision is the computer's."""
        return not (self.is_over or (decider := self.decider) is None or self.is_players(decider))

    @property
    def events(self) -> Iterator[Event]:
        """All that has happened and was not undone."""
        return (event for played in self.record for event in played.result.events)

    def player_acts(self, plan: Sequence[Command]) -> list[Result]:
        """Carry out what one line asked for. Raises `Refusal`, or the error of content that cannot be run."""
        self._last_line = len(self.record)
        return [self._do(command, by_player=True) for command in plan]

    def computer_acts(self) -> Result:
        """Carry out the computer's next command. Raises as `player_acts` does."""
        return self._do(simple_tactics(self.combat), by_player=False)

    def _do(self, command: Command, *, by_player: bool) -> Result:
        try:
            result = self.combat.do(command)
        except TriggersError:
            del self.record[max(self._start_of(len(self.record)), 1) :]  # the fight took back the earlier answers too
            raise
        if result.refusal:
            raise result.refusal
        self.record.append(Played(command, result, by_player))
        return result

    def latest(self) -> list[Played]:
        """The player's last command and all since. An answer comes with the command that raised its question."""
        return self.record[self._start_of(min(self._last_line, len(self.record) - 1)) :]

    def _start_of(self, index: int) -> int:
        while index and self.record[index - 1].result.question:
            index -= 1
        return index

    def copy(self) -> "Game":
        """An equal game with the same dice to come."""
        return replace(self, combat=self.combat.copy(), record=self.record.copy())


class Past:
    """The game as it stood before each thing that the player did.

    `Combat.undo` takes back a command with all its answers. A copy can also return to a question, and across a `load`.
    """

    def __init__(self) -> None:
        self._moments: deque[tuple[str, Game]] = deque(maxlen=UNDO_DEPTH)

    def keep(self, deed: str, game: Game) -> None:
        """Remember a game that `deed` has just left behind."""
        self._moments.append((deed, game))

    def take(self) -> tuple[str, Game]:
        """The last deed and the game before it, or `Refusal`."""
        if not self._moments:
            raise Refusal("nothing_to_undo", "There is nothing to undo.")
        return self._moments.pop()
