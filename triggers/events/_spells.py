"""Events of spells and features."""

from dataclasses import dataclass

from triggers.events._base import Deed, Exchange, Namer, Sentence, event
from triggers.wording import listing, spoken
from triggers.world import Creature, Place

_ENDINGS = {
    "expired": "runs out",
    "concentration": "ends: concentration is lost",
    "unsustained": "ends: it was not sustained",
    "replaced": "gives way to another casting",
    "no_target": "ends: it has no target left",
    "dismissed": "is dismissed",
    "dispelled": "is dispelled",
}


@dataclass(slots=True, eq=False, repr=False)
class Casts(Deed):
    """A stage of a cast."""

    spell: str
    slot: int
    targets: tuple[Creature, ...]
    at: Place | None
    through: Place | None = None
    """For a wall, its other end."""
    also: tuple[Place, ...] = ()
    """For an area that lies at several places, the others."""


@event("cast_declared")
class CastDeclared(Casts):
    """A spell is about to take effect. Sent on `on_target_cast`, and again for a new target."""

    timing = "before"

    def sentence(self, name: Namer) -> Sentence:
        others = {str(t): name(t) for t in self.targets if self.targets != (self.actor,)}.values()
        aim = "" if self.at is None else f" at {listing(map(str, (self.at, *self.also)))}"
        aim += ("" if self.through is None else f" through {self.through}") + (
            f" on {listing(others)}" if others else ""
        )
        return "act", f"{name(self.actor)} casts {self.spell}{aim}{f' (slot {self.slot})' if self.slot else ''}."


@event("cast_finished")
class CastFinished(Casts):
    """A spell took effect. Sent on `on_target_cast`."""

    def sentence(self, name: Namer) -> Sentence:
        return "detail", f"{name(self.actor)}'s {self.spell} has taken effect."


@event("casting_started")
class CastingStarted(Deed):
    """A lasting spell or feature of the actor's took hold, and its triggers are subscribed."""

    source: str
    casting: int
    targets: tuple[Creature, ...]

    def sentence(self, name: Namer) -> Sentence:
        return "spell", f"{self.source} takes hold{f' on {listing(map(name, self.targets))}' if self.targets else ''}."


@event("casting_ended")
class CastingEnded(Deed):
    """A lasting spell or feature of the actor's ended, or failed to take hold. If it had, sent on `on_end`."""

    source: str
    casting: int
    reason: str
    """`step`, `expired`, `concentration`, `unsustained`, `replaced`, `no_target`, `dismissed`, `dispelled` or
    `abandoned`."""

    def sentence(self, name: Namer) -> Sentence:
        return "spell", f"{name(self.actor)}'s {self.source} {_ENDINGS.get(self.reason, 'ends')}."


@event("target_changed")
class TargetChanged(Deed):
    """The actor became a target of a running casting, or ceased to be one, which is sent on `on_end`."""

    source: str
    casting: int
    targeted: bool
    reason: str | None = None
    """Why it was let go: `released`, `replaced`, `dispelled` or `expired`."""

    def sentence(self, name: Namer) -> Sentence:
        return "spell", f"{self.source} {'moves to' if self.targeted else 'lets go of'} {name(self.actor)}."


@event("zone_placed")
class ZonePlaced(Deed):
    """A zone of the actor's appeared or moved."""

    source: str
    casting: int
    at: Place

    def sentence(self, name: Namer) -> Sentence:
        return "spell", f"The {self.source} zone is at {self.at}."


@event("counter_changed")
class CounterChanged(Deed):
    """A counter of one of the actor's castings changed."""

    source: str
    counter: str
    value: int

    def sentence(self, name: Namer) -> Sentence:
        return "spell", f"{name(self.actor)}'s {self.source} has {self.value} {spoken(self.counter)} left."


@event("sustain_due")
class SustainDue(Deed):
    """The actor may pay for a spell this turn."""

    source: str
    cost: str
    optional: bool

    def sentence(self, name: Namer) -> Sentence:
        terms = "" if self.optional else ", or lose it"
        return "spell", f"{name(self.actor)} may sustain {self.source} ({spoken(self.cost)}){terms}."


@event("sustained")
class Sustained(Deed):
    """The actor paid for a spell. Sent on `on_caster_action`."""

    source: str
    casting: int
    at: Place | None

    def sentence(self, name: Namer) -> Sentence:
        return "act", f"{name(self.actor)} sustains {self.source}."


@event("used")
class Used(Exchange):
    """The actor used a feature, or an action that a spell gives it. Sent on `on_use`."""

    source: str
    at: Place | None

    def sentence(self, name: Namer) -> Sentence:
        return "act", f"{name(self.actor)} uses {self.source}."


@event("trigger_fired")
class TriggerFired(Deed):
    """An effect of the actor's spell or feature fired. `effect` is its index in the file."""

    source: str
    effect: int
    trigger: str

    def sentence(self, name: Namer) -> Sentence:
        quiet = self.trigger in ("immediate", "after_primary", "on_caster_action", "on_use")
        return "detail" if quiet else "spell", f"{name(self.actor)}'s {self.source} fires ({self.trigger})."


@event("referee_note")
class RefereeNote(Deed):
    """Something of the actor's spell or feature that the referee must judge."""

    source: str
    text: str

    def sentence(self, name: Namer) -> Sentence:
        return "ask", f"Referee ({self.source}): {self.text}"
