"""The parts of one engine, and the few services that all of them use: asking, rolling and requesting."""

import zlib
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeVar

from triggers import events
from triggers.content.dice import Dice
from triggers.content.library import Library
from triggers.content.settings import Settings
from triggers.engine.castings import Castings
from triggers.engine.dice import DiceError, DiceSource, SeededDice
from triggers.engine.grants import Grants
from triggers.engine.journal import Journal
from triggers.engine.ledger import Casting, Ledger
from triggers.engine.questions import Option, Question, Reply
from triggers.engine.signals import Bus
from triggers.engine.subscriptions import Subscriptions
from triggers.engine.verdicts import Act, Request
from triggers.engine.view import UnknownDistance, View
from triggers.engine.zones import Zones
from triggers.world import Creature, World

if TYPE_CHECKING:
    from triggers.engine.engine import Engine
    from triggers.engine.firing import Firing
    from triggers.engine.resolution import Resolution

T = TypeVar("T")
R = TypeVar("R", bound=Request)

YES = (Option("yes", "yes"),)
_dice_text = lru_cache(maxsize=4096)(Dice.__str__)


class Runtime:
    """Everything behind an `Engine`. Steps reach the emitters through `engine`, so imports need not circle."""

    def __init__(
        self,
        engine: "Engine",
        world: World,
        capabilities: frozenset[str],
        library: Library,
        settings: Settings,
        dice: DiceSource,
        ledger: Ledger,
    ) -> None:
        self.engine = engine
        self.capabilities = capabilities
        self.library = library
        self.dice = dice
        self.ledger = ledger
        self.host_resolves: frozenset[str] = frozenset()
        self.explain = False
        self.journal = Journal()
        self.bus = Bus()
        self.view = View(world, capabilities, ledger, settings, library.vocabulary)
        self.zones = Zones(self.view, ledger, self.journal)
        self.subscriptions = Subscriptions(self)
        self.grants = Grants(self)
        self.castings = Castings(self)
        # The act in progress. An abandoned resolution cuts these back to what it found.
        self.open: list[Resolution[Any]] = []
        self.chain: list[Firing] = []
        self.unfinished: list[Casting] = []
        self.unclaimed: Request | None = None
        self.steps_run = 0
        self.interrupted = False
        self.moves = 0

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
            text = f"Is {self.view.name(one)} within {feet:g} feet of {self.view.name(other)}?"
            reply = yield from self.ask("distance", None, text, YES, default="yes", about=(one, other, feet))
            self.view.rulings.append(({one, other}, feet, reply.choice is not None))

    def roll(self, dice: Dice, roller: Creature) -> Act[events.Roll]:
        """Roll dice, or have a player roll them."""
        faces = []
        for count, sides in dice.groups:
            for _ in range(count):
                face = self.dice.roll(sides, roller)
                if face is None:
                    face = yield from self._ask_face(sides, roller)
                elif not 1 <= face <= sides:
                    raise DiceError(f"A d{sides} cannot show {face}.")
                faces.append(face)
        return events.Roll(_dice_text(dice), tuple(faces), sum(faces) + dice.bonus)

    def _ask_face(self, sides: int, roller: Creature) -> Act[int]:
        options = [Option(str(face), str(face), value=face) for face in range(1, sides + 1)]
        text = f"Roll a d{sides} for {self.view.name(roller)}."
        # A player who never answers gets a fair roll, which no one could have known in advance.
        reply = yield from self.ask(
            "roll", roller, text, options, can_decline=False, default=str(SeededDice().roll(sides))
        )
        return (reply.choice or 0) + 1

    def request(self, request: Request) -> Act[Any]:
        """Hand an act to the host, and wait for its outcome."""
        self.unclaimed = request
        outcome = yield request
        self.unclaimed = None
        return outcome

    def claim(self, kind: type[R], **facts: object) -> R | None:
        """The open request, if the host is now declaring that very act, which must not be published twice."""
        request = self.unclaimed
        if not isinstance(request, kind) or any(getattr(request, name) != value for name, value in facts.items()):
            return None
        self.unclaimed = None
        return request
