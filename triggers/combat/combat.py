"""A fight in the built-in host, as a program sees it."""

import json
import os
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, Self

from triggers import commands
from triggers.combat.battlefield import Battlefield
from triggers.combat.combatant import Combatant
from triggers.combat.fight import Fight, one_of
from triggers.combat.grid import Grid
from triggers.combat.history import TableDice
from triggers.combat.options import answers_to, legal_commands
from triggers.combat.parser import parse
from triggers.combat.previews import Footprint, Preview, footprint, preview
from triggers.combat.results import Result
from triggers.combat.rules.attacks import weapons_of
from triggers.combat.rules.campaign import exported, pools_of
from triggers.combat.rules.moves import movement_left
from triggers.combat.rules.turns import initiative_rank
from triggers.combat.session import Session
from triggers.combat.threats import Threats
from triggers.combat.views.view import View
from triggers.commands import Command
from triggers.content import bundled
from triggers.content.files import write_atomically
from triggers.content.library import Library, with_bundled
from triggers.content.loader import Setup, load_setup
from triggers.content.reader import Input
from triggers.content.settings import Settings
from triggers.content.spell import Entry
from triggers.content.vocabulary import Vocabulary
from triggers.engine import CastingInfo, DiceSource, Driver, Engine, Pool, Question, Refusal, SeededDice, Signals
from triggers.events import Event
from triggers.wording import folded
from triggers.world import Weapon


class Combat:
    """A fight on a grid, started from an encounter: a path, or the JSON itself.

    `content` adds to the bundled spells and features. Dice are seeded unless `dice` is given. With `explain`,
    results say why triggers stayed silent. Without `history`, no event log is kept and nothing can be undone.
    """

    def __init__(
        self,
        encounter: Input | Setup,
        *,
        content: Library | None = None,
        seed: int | str | None = None,
        dice: DiceSource | None = None,
        explain: bool = False,
        history: bool = True,
    ) -> None:
        plan, settings, own = encounter if isinstance(encounter, Setup) else load_setup(encounter, content)
        known = [name for creature in plan.creatures for name in creature.needs]
        library = with_bundled(own, [*bundled.universal(), *known])
        field = Battlefield(Grid._of(plan.map), map(Combatant._of, sorted(plan.creatures, key=initiative_rank)))
        rolled = TableDice(dice or SeededDice(seed))
        engine = Engine(field, library, dice=rolled, settings=settings, explain=explain, warn_unrun=False)
        self._attach(Session(Fight(field, engine), rolled, history), plan.name)
        self.opening = self._session.open()
        """What happened as the first turn began."""

    def _attach(self, session: Session, name: str) -> None:
        self.name = name
        self.opening = Result()
        self.threats = Threats(session.fight)
        self._fight: Fight = session.fight
        self._session: Session = session
        self._views: dict[str, View] = {}

    # Acting

    def do(self, command: Command | str) -> Result:
        """Carry out a command, or answer the open question. A refusal is in the result, and changes nothing.

        If anything raises, the whole command is taken back first, its answers included.
        """
        return self._session.do(command)

    def undo(self) -> Command | None:
        """Take back the last command with all that it set off, and return it. `None` if there is none."""
        return self._session.undo()

    def reload(self, content: Library) -> Result:
        """Take in edited spells and features, for new castings. Those that are running end as they began.

        It is refused while a question is open, and nothing before it can be undone.
        """
        self._session.check_idle()
        if self.question:
            return Result((), self.question, refusal=Refusal("question_pending", "A question must be answered first."))
        return self._session.outright(self._fight.engine.replace_content(content))

    # Looking ahead

    def check(self, command: Command | str) -> Refusal | None:
        """Why a command would be refused, if it would be."""
        try:
            self._session.check(parse(command) if isinstance(command, str) else command)
        except Refusal as refusal:
            return refusal
        return None

    def options(self) -> list[Command]:
        """The answers to the open question, or else what the active creature can do.

        Moves are listed as single steps, and a spell once for each creature that it could be aimed at.
        """
        return answers_to(question) if (question := self.question) else legal_commands(self._fight)

    def preview(self, move: commands.Move | str) -> Preview:
        """What a move would provoke and set off. Raises `Refusal` if it is no move, or of no known creature."""
        command = parse(move) if isinstance(move, str) else move
        if not isinstance(command, commands.Move):
            raise Refusal("syntax", "Only a move can be previewed.", 1)
        return preview(self._fight, command)

    def footprint(self, aimed: Command | str) -> Footprint:
        """The squares that a `cast`, `use` or `sustain` would cover, and whom it would catch. Raises its `Refusal`."""
        command = parse(aimed) if isinstance(aimed, str) else aimed
        if not isinstance(command, commands.Cast | commands.Use | commands.Sustain):
            raise Refusal("syntax", 'Only "cast", "use" and "sustain" have a footprint.', 1)
        return footprint(self._fight, command)

    # The state

    def __getitem__(self, creature: str) -> Combatant:
        """A creature by id or name. Raises `Refusal` if there is none."""
        return self._fight.find(creature)

    def __iter__(self) -> Iterator[str]:
        return iter(self._fight.field.order)

    def __contains__(self, creature: object) -> bool:
        field = self._fight.field
        return isinstance(creature, str) and field.spelled.get(creature.lower()) in field.members

    @property
    def creatures(self) -> list[Combatant]:
        """Everyone in the fight, in turn order."""
        return [self._fight.field.members[name] for name in self._fight.field.order]

    @property
    def active(self) -> Combatant:
        """The creature whose turn it is."""
        return self._fight.active

    @property
    def round(self) -> int:
        """The round, from 1."""
        return self._fight.field.round

    @property
    def question(self) -> Question | None:
        """The open question."""
        return self._session.question

    @property
    def teams(self) -> list[str]:
        """The teams that still have a creature up, in turn order."""
        return list(dict.fromkeys(creature.team for creature in self.creatures if creature.hp))

    @property
    def is_over(self) -> bool:
        """Whether the fight was ended, or at most one team is left. Only an ended fight refuses commands."""
        field = self._fight.field
        # From both ends at once, so that a second team turns up early even when the order is grouped by team.
        members = map(
            field.members.__getitem__, chain.from_iterable(zip(field.order, reversed(field.order), strict=True))
        )
        teams = (member.team for member in members if member.hp)
        first = next(teams, None)
        return field.over or all(team == first for team in teams)

    @property
    def events(self) -> Sequence[Event]:
        """The event log: all that has happened since the fight was started, loaded or copied."""
        return self._session.log

    @property
    def grid(self) -> Grid:
        """The map: `width`, `height`, the sets `blocked` and `difficult`, and `cover`."""
        return self._fight.field.grid

    @property
    def library(self) -> Library:
        """The spells and features in this fight."""
        return self._fight.engine.library

    @property
    def settings(self) -> Settings:
        """The table's rules."""
        return self._fight.settings

    @property
    def signals(self) -> Signals:
        """The signals, to `connect` receivers to."""
        return self._fight.engine.signals

    def movement_left(self, creature: str) -> int:
        """The feet that a creature may still move this turn."""
        return movement_left(self._fight, self[creature])

    def armor_class(self, creature: str) -> int:
        """A creature's armor class, with what spells add."""
        return self._fight.engine.armor_class(self[creature].id, self[creature]._sheet.armor_class)

    def speed(self, creature: str) -> int:
        """A creature's speed, with what conditions, spells and zones change."""
        return self._fight.engine.speed(self[creature].id, self[creature]._sheet.speed)

    def exhaustion(self, creature: str) -> int:
        """A creature's level of exhaustion."""
        return self._fight.engine.conditions.exhaustion(self[creature].id)

    def weapons(self, creature: str) -> Sequence[Weapon]:
        """What a creature attacks with when it names nothing, its fist included."""
        return weapons_of(self._fight, self[creature])

    def flags(self, creature: str) -> list[str]:
        """The flags that a creature bears, sorted."""
        return self._fight.engine.flags(self[creature].id)

    def counters(self, creature: str) -> dict[str, dict[str, int]]:
        """The counters and pools of a creature's features, spells and running castings, by source."""
        return self._fight.engine.counters(self[creature].id)

    def pools(self, creature: str) -> dict[str, Pool]:
        """A creature's limited uses and hit dice, by the names that `set` and an encounter's `left` take."""
        return pools_of(self._fight, self[creature])

    def entry(self, creature: str, source: str) -> Entry | None:
        """A spell or feature as a creature has it, which may be its own version."""
        return self._fight.engine.entry(self[creature].id, source)

    def castings(self, on: str | None = None) -> list[CastingInfo]:
        """The lasting castings, all of them or those that target one creature, the oldest first."""
        return self._fight.engine.castings(None if on is None else self[on].id)

    def zone_squares(self, casting: CastingInfo) -> list[str]:
        """The squares that a casting's zone covers, if it has one."""
        zone, field, owner = casting.zone, self._fight.field, self._fight.field.members.get(casting.owner)
        if zone is None:
            return []
        origins = owner.squares if owner and getattr(casting.entry.zone, "follows", None) else (zone.origin,)
        near = self.grid.around(zone.origin, zone.size + (15 if len(origins) > 1 else 0))
        shapes = [zone._replace(origin=one) for one in origins]
        covered = {place for shape in shapes for place in near if field.covers(shape, place)}
        return [place for place in near if place in covered]

    def concentration(self, creature: str) -> CastingInfo | None:
        """What a creature is concentrating on."""
        return self._fight.engine.concentration(self[creature].id)

    def sustains_due(self, creature: str) -> list[CastingInfo]:
        """The castings that a creature may pay for now."""
        return self._fight.engine.sustains_due(self[creature].id)

    def has_used_reaction(self, creature: str) -> bool:
        """Whether a creature has spent its reaction."""
        return not self[creature].reaction

    def use_reaction(self, creature: str) -> Result:
        """Spend a creature's reaction, as the referee."""
        return self.do(commands.Set(creature, reaction=False))

    def reset_reaction(self, creature: str) -> Result:
        """Give a creature its reaction back, as the referee."""
        return self.do(commands.Set(creature, reaction=True))

    def is_disengaging(self, creature: str) -> bool:
        """Whether a creature is disengaging."""
        return self._fight.engine.has_flag(self[creature].id, "disengaging")

    def set_disengaging(self, creature: str, disengaging: bool = True) -> Result:
        """Have a creature disengage until this turn ends, at no cost, or with `False` stop it."""
        return self.do(commands.Set(creature, disengaging=disengaging))

    def view(self, team: str) -> View:
        """The fight as one team may see it, from the first such call on. Raises `Refusal` if there is no such team."""
        teams = dict.fromkeys((*self._views, *(creature._own_team for creature in self.creatures)))
        team = one_of(folded(team.strip()), teams, "unknown_word", "There is no team")
        if team not in self._views:
            has_only_opened = len(self.events) == len(self.opening.events) and not self._session.past
            self._views[team] = View(self._session, team, self.opening.events if has_only_opened else ())
        return self._views[team]

    # Copies and saves

    def export(self, creature: str) -> dict[str, Any]:
        """A creature as the next encounter would hold it, were the fight to end now, with all that it has spent.

        Raises `Refusal` for one that would not outlast the fight, such as a summons.
        """
        ended = self.copy(seed=0)
        ended.do(commands.EndFight())
        keys: dict[str, Any] = Driver(ended._fight.engine)(exported(ended._fight, ended[self[creature].id]))
        return keys

    def copy(self, *, seed: int | str | None = None, dice: DiceSource | None = None) -> Self:
        """An equal fight that goes its own way, with no receivers and nothing to undo.

        Seeded dice are copied, so it has the same future unless it is given another `seed` or other `dice`.
        It never rolls a host's own dice, and takes seeded ones in their place.
        """
        other = type(self).__new__(type(self))

        def fill(dice_state: int | None) -> None:
            field, rolled = self._fight.field.copy(), TableDice.seeded(dice_state or 0)
            fight = Fight(field, self._fight.engine.copy(field, dice=rolled))
            other._attach(Session(fight, rolled, self._session.history), self.name)

        _, replay = self._session.rewound(fill, sealed=False)
        if replay:
            other._session.replay(replay)
        if dice is not None or seed is not None:
            other._session.switch_dice(dice or SeededDice(seed))
        return other

    def to_json(self, *, undo: int = 0) -> dict[str, Any]:
        """The fight as a save, at any moment, with the content that it needs, and its last `undo` commands."""
        from triggers.combat import saving  # most runs never save, and its models take time to build

        return saving.dump(self._session, self.name, undo)

    def save(self, path: str | os.PathLike[str], *, undo: int = 0) -> None:
        """Write the save to a file, atomically."""
        write_atomically(Path(path), json.dumps(self.to_json(undo=undo), indent=1) + "\n")

    @classmethod
    def load(
        cls,
        source: Input,
        *,
        dice: DiceSource | None = None,
        vocabulary: Vocabulary | None = None,
        explain: bool = False,
        history: bool = True,
    ) -> Self:
        """Resume a save, from a path or the JSON itself. Raises `ContentError` if it is damaged or newer.

        A command that was waiting on a question is played again. Should a corrected rule bring it to another question
        or another state, the fight resumes before that command, with a `RuntimeWarning`. The first release stored no
        digest of the state, so its saves take a corrected result if they come to the same question.
        """
        from triggers.combat import saving

        combat = cls.__new__(cls)
        combat._attach(*saving.resume(source, vocabulary, explain, history))
        if dice is not None:
            combat._session.switch_dice(dice)
        return combat

    def __repr__(self) -> str:
        return f"<Combat {self.name!r}: round {self.round}, {self.active.id}'s turn>"
