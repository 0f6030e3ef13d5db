"""The parts of one engine, and the few services that every act uses: asking, rolling and requesting."""

import copy
import zlib
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, TypeVar

from triggers import events
from triggers.content import bundled, limits
from triggers.content.dice import D20, Dice, Exploding, Formula, die_sizes, parse_dice
from triggers.content.library import Library
from triggers.content.settings import Settings
from triggers.content.spell import Entry, Feature
from triggers.engine.dice import DiceError, DiceSource, SeededDice
from triggers.engine.errors import HostError, LimitError
from triggers.engine.needs import require
from triggers.engine.questions import Option, Question, Reply
from triggers.engine.state.bus import Bus
from triggers.engine.state.casting import Casting
from triggers.engine.state.journal import Journal
from triggers.engine.state.ledger import Ledger
from triggers.engine.state.signals import Signals
from triggers.engine.state.subscriptions import Candidate, Subscriptions
from triggers.engine.verdicts import Act, Request
from triggers.engine.view.castings import Castings
from triggers.engine.view.geometry import Geometry, UnknownDistance
from triggers.engine.view.host import Host
from triggers.engine.view.listeners import Finder
from triggers.engine.view.roster import Roster
from triggers.engine.view.sheets import Sheets
from triggers.engine.view.terrain import Terrain
from triggers.engine.view.zones import Zones
from triggers.world import Creature

T = TypeVar("T")
R = TypeVar("R", bound=Request)

YES = (Option("yes", "yes"),)
dice_text = lru_cache(maxsize=4096)(str)


class Progress:
    """The act in progress. Nothing here outlives it, so nothing here is journaled or saved."""

    __slots__ = ("chain", "dice", "firings", "is_rehearsal", "moves", "steps_run", "unclaimed", "unfinished", "upset")

    def __init__(self, *, is_rehearsal: bool = False) -> None:
        self.is_rehearsal = is_rehearsal
        self.chain: list[Any] = []
        """The firings that are running, the outermost first."""
        self.unfinished: list[Casting] = []
        """Castings whose first or last steps are running. If the act is given up, they end."""
        self.unclaimed: Request | None = None
        """A request that the host has been handed, and has not yet declared."""
        self.steps_run = self.firings = self.dice = 0
        self.moves = 0
        """How often anything has happened that may put a target out of reach."""
        self.upset = False
        """Whether a casting's last steps have run, so that an act which was checked before it began must be again."""


class Runtime:
    """Everything behind an `Engine`."""

    def __init__(
        self, host: Host, library: Library, settings: Settings, dice: DiceSource, ledger: Ledger,
        host_resolves: frozenset[str], explain: bool,
    ) -> None:  # fmt: skip
        self.host, self.library, self.settings, self.dice, self.ledger = host, library, settings, dice, ledger
        self.host_resolves, self.explain = host_resolves, explain
        self.attack_dice = D20 if (own := parse_dice(settings.attack_dice)) == D20 else own
        self.engine: Any = None
        """The `Engine`, which is only ever handed on, to a host's own words."""
        self.journal = Journal()
        self.signals = Signals()
        self.roster = roster = Roster(host, ledger, library.vocabulary, settings)
        self.sheets = Sheets(host, ledger, roster, settings)
        self.geometry = geometry = Geometry(host, ledger, roster)
        self.zones = zones = Zones(host, ledger, roster, geometry, settings)
        self.terrain = Terrain(host, ledger, roster, self.sheets, geometry, zones)
        self.castings = Castings(ledger, zones)
        self._find = Finder(host, ledger, geometry, zones, explain).find
        self.subscriptions = Subscriptions(self.journal, self.signals, self._find)
        self.bus = Bus(self.signals, self._find)
        self.now = Progress()
        self._checked: set[str] = set()
        """The bundled entries that the world has been found able to run."""

    def entry(self, name: str) -> Entry | None:
        """A spell or feature that is about to be used. Raises `HostError` if the world cannot run it."""
        library = self.library
        return library._entries.get(name) or (self._runnable(name) if library._is_unasked(name) else None)

    def _runnable(self, name: str) -> Entry:
        entry = bundled.entry(name)
        if name not in self._checked:
            require(self.host, [entry], self.host_resolves)
            self._checked.add(name)
        return entry

    def entry_of(self, creature: Creature, name: str) -> Entry | None:
        """As `entry`, but a creature's own version of a feature comes first."""
        for own in self.sheets.profile(creature).own_features if self.roster.is_present(creature) else ():
            if not isinstance(own, Feature):
                raise HostError(f"{creature}'s `own_features` must be Features, not {own!r:.60}.")
            if own.id == name:
                return own
        return self.entry(name)

    def feature(self, creature: Creature, name: str) -> Feature:
        """A feature that a creature may use without having it: as `entry_of`, or else the bundled one."""
        found = self.entry_of(creature, name)
        if (found is None or not (isinstance(found, Feature) and found.cost)) and name in bundled.paths():
            found = self._runnable(name)
        if not (isinstance(found, Feature) and found.cost):
            raise HostError(f'There is no feature "{name}" with a cost among the loaded content.')
        return found

    def listeners(self, trigger: str, event: events.Deed) -> Sequence[Candidate]:
        """The subscriptions that an event may concern, without telling anyone of it."""
        found = self.subscriptions.concerned(trigger, None, event)
        return found if self.explain else [one for one in found if not one[0].is_bystander]

    def aside(self, *, explain: bool = False) -> "Runtime":
        """The same fight, for looking ahead: its events reach nobody, and it only rehearses steps."""
        other = copy.copy(self)
        other.bus, other.now, other.explain = Bus(Signals(), self._find), Progress(is_rehearsal=True), explain
        return other

    def new_id(self) -> int:
        """An id for a casting or a grant. Older ones are lower."""
        self.journal.set(self.ledger, "last_id", self.ledger.last_id + 1)
        return self.ledger.last_id

    def ask(
        self, kind: str, who: Creature | None, text: str, options: Sequence[Option], *,
        can_decline: bool = True, default: str = "no", about: tuple[Any, ...] = (), occasion: object = None,
    ) -> Act[Reply]:  # fmt: skip
        """Put a question, and wait for its answer."""
        self.journal.set(self.ledger, "questions", self.ledger.questions + 1)
        # After an undo the count repeats, so the id also says what is asked: a stale answer cannot land.
        gist = ascii([str(part) for part in (kind, who, occasion, *about, *(option.id for option in options))])
        question_id = f"q{self.ledger.questions}-{zlib.crc32(gist.encode()):08x}"
        question = Question(question_id, kind, who, text, tuple(options), can_decline, default, about)
        asked = self.bus.record(events.Asked(who, question_id, text, question.answers))
        reply: Reply = yield question
        answer = "no" if reply.choice is None else options[reply.choice].id
        self.bus.record(events.Answered(who, question_id, answer), asked)
        return reply

    def measured(self, test: Callable[..., T], *arguments: Any) -> Act[T]:
        """Run a test, asking the referee for each distance that the world does not know."""
        while True:
            try:
                return test(*arguments)
            except UnknownDistance as unknown:
                one, other, feet = unknown.one, unknown.other, unknown.feet
            text = f"Is {self.roster.name(one)} within {feet:g} feet of {self.roster.name(other)}?"
            reply = yield from self.ask("distance", None, text, YES, default="yes", about=(one, other, feet))
            self.geometry.rulings.append(({one, other}, feet, reply.choice is not None))

    def roll(self, dice: Formula, roller: Creature) -> Act[events.Roll]:
        """Roll dice, or have a player roll them."""
        faces, roll = [], self.dice.roll
        for count, sides in dice.groups:
            self.now.dice += count
            if self.now.dice > limits.DICE:
                raise LimitError(f"That would roll more than the limit of {limits.DICE:,} dice for one act.")
            for _ in range(count):
                face = roll(sides, roller)
                if face is None or not 0 < face <= sides:
                    face = yield from self.checked_face(face, sides, roller)
                faces.append(face)
        if type(dice) is Exploding:
            yield from self._explode(dice, faces, roller)
        return events.Roll(dice_text(dice), tuple(faces), dice.total(faces))

    def _explode(self, dice: Exploding, faces: list[int], roller: Creature) -> Act[None]:
        sizes = die_sizes(dice)
        most = len(sizes) + dice.most
        for index, sides in enumerate(sizes):
            if faces[index] == sides and len(sizes) < most:
                faces.append((yield from self.roll(Dice(((1, sides),)), roller)).total)
                sizes.append(sides)

    def checked_face(self, face: int | None, sides: int, roller: Creature) -> Act[int]:
        """Ask a player for a die that the dice would not roll. One that they rolled wrongly is a `DiceError`."""
        if face is not None:
            raise DiceError(f"A d{sides} cannot show {face}.")
        options = [Option(str(face), str(face), value=face) for face in range(1, sides + 1)]
        text = f"Roll a d{sides} for {self.roster.name(roller)}."
        # A player who never answers gets a fair roll, which no one could have known in advance.
        reply = yield from self.ask(
            "roll", roller, text, options, can_decline=False, default=str(SeededDice().roll(sides))
        )
        return (reply.choice or 0) + 1

    def request(self, request: Request) -> Act[Any]:
        """Hand an act to the host, and wait for its outcome."""
        self.now.unclaimed = request
        outcome = yield request
        self.now.unclaimed = None
        return outcome

    def claim(self, kind: type[R], **facts: object) -> R | None:
        """The open request, if the host is now declaring that very act, which must not be published twice."""
        request = self.now.unclaimed
        if not isinstance(request, kind) or any(getattr(request, name) != value for name, value in facts.items()):
            return None
        self.now.unclaimed = None
        return request
