"""What a command comes back with."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from triggers import events
from triggers.combat.combatant import Combatant
from triggers.combat.squares import Square
from triggers.engine import Question, Refusal
from triggers.events import Event, Roll, Silence


@dataclass(frozen=True, slots=True)
class OpportunityAttack:
    """One opportunity attack that a move met."""

    attacker: str
    """The attacker's id."""
    name: str
    """The attacker's name."""
    roll: Roll | None
    """The attack roll, unless the attack was lost before the dice."""
    hit: bool
    """Whether it hit."""
    damage: int
    """The damage that it dealt."""
    message: str
    """All that, in plain words."""


@dataclass(slots=True)
class MoveResult:
    """How a move went, from its start through all its questions."""

    mover: str
    """Who moved."""
    origin: Square
    """The square that it started on."""
    destination: Square
    """The square that it ended on."""
    used: int
    """Feet of movement used."""
    left: int
    """Feet of movement left."""
    stopped: str | None = None
    """`halted` or `entity_died`, if it began and was cut short."""
    refused: str | None = None
    """The refusal's code, if it never began."""
    _events: Sequence[Event] = field(default=(), repr=False)
    _members: Mapping[str, Combatant] = field(default_factory=dict, repr=False, compare=False)

    @property
    def opportunity_attacks(self) -> tuple[OpportunityAttack, ...]:
        """The opportunity attacks made on the mover, in order."""
        return tuple(self._attacks())

    def _attacks(self) -> Iterator[OpportunityAttack]:
        for event in self._events:
            if not (
                isinstance(event, events.AttackDeclared)
                and "opportunity" in event.tags
                and event.recipient == self.mover
            ):
                continue
            parts = [part for part in self._events if part.cause == event.id]
            roll = next((part.roll for part in parts if isinstance(part, events.AttackRolled)), None)
            hit, damage = next(((p.hit, p.damage) for p in parts if isinstance(p, events.AttackFinished)), (False, 0))
            name, mover = (self._members[c].name if c in self._members else c for c in (event.actor, self.mover))
            outcome = f"hits for {damage} damage" if hit else "misses" if roll else "is lost"
            yield OpportunityAttack(
                event.actor, name, roll, hit, damage, f"{name}'s opportunity attack on {mover} {outcome}."
            )


@dataclass(slots=True)
class Result:
    """The outcome of one command or answer. It is true unless it was refused."""

    events: Sequence[Event] = ()
    question: Question | None = None
    """The question that is now open, if any."""
    move: MoveResult | None = None
    """For a move that is over, how it went."""
    silences: Sequence[Silence] = ()
    """With `explain`, why each subscribed trigger that did not fire stayed silent."""
    refusal: Refusal | None = None

    @property
    def refused(self) -> str | None:
        """The refusal's code, if any."""
        return self.refusal.code if self.refusal else None

    @property
    def stopped(self) -> str | None:
        """`halted` or `entity_died`, if a move was cut short, be it a walk, a push or a teleport."""
        if self.move:
            return self.move.stopped
        reasons = [event.reason for event in self.events if isinstance(event, events.MoveStopped)]
        return reasons[-1] if reasons and self.question is None else None

    def __bool__(self) -> bool:
        return self.refusal is None
