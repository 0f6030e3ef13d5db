"""Events of turns, actions, the roster and questions."""

from triggers.events._base import Deed, Event, Exchange, Namer, Sentence, event
from triggers.wording import spoken

_ACTIONS = {"dash": "dashes", "dodge": "dodges", "disengage": "disengages", "stand": "stands up"}


@event("action_spent")
class ActionSpent(Deed):
    """The actor spent its `action`, `bonus_action` or `reaction`."""

    kind: str

    def sentence(self, name: Namer) -> Sentence:
        return "detail", f"{name(self.actor)} spends the {spoken(self.kind)}."


@event("reaction_restored")
class ReactionRestored(Deed):
    """The actor has its reaction back."""

    def sentence(self, name: Namer) -> Sentence:
        return "detail", f"{name(self.actor)} has the reaction back."


@event("slot_spent")
class SlotSpent(Deed):
    """The actor spent a spell slot."""

    level: int

    def sentence(self, name: Namer) -> Sentence:
        return "detail", f"{name(self.actor)} spends a level {self.level} slot."


@event("slot_restored")
class SlotRestored(Deed):
    """The actor has a spell slot back."""

    level: int

    def sentence(self, name: Namer) -> Sentence:
        return "plain", f"{name(self.actor)} keeps the level {self.level} slot."


@event("action_taken")
class ActionTaken(Deed):
    """The actor took a plain action: `dash`, `dodge`, `disengage` or `stand`."""

    action: str

    def sentence(self, name: Namer) -> Sentence:
        return "act", f"{name(self.actor)} {_ACTIONS.get(self.action, self.action)}."


@event("turn_started")
class TurnStarted(Deed):
    """The actor's turn began. Sent on `turn_start`."""

    def sentence(self, name: Namer) -> Sentence:
        return "turn", f"{name(self.actor)}'s turn."


@event("turn_ended")
class TurnEnded(Deed):
    """The actor's turn is ending. Sent on `turn_end`."""

    def sentence(self, name: Namer) -> Sentence:
        return "detail", f"{name(self.actor)}'s turn ends."


@event("round_started")
class RoundStarted(Event):
    """A round began."""

    round: int

    def sentence(self, name: Namer) -> Sentence:
        return "turn", f"Round {self.round}."


@event("creature_joined")
class CreatureJoined(Deed):
    """The actor joined the fight."""

    name: str

    def sentence(self, name: Namer) -> Sentence:
        return "plain", f"{self.name} joins the fight."


@event("creature_left")
class CreatureLeft(Deed):
    """The actor left the fight."""

    def sentence(self, name: Namer) -> Sentence:
        return "plain", f"{name(self.actor)} leaves the fight."


@event("presence_changed")
class PresenceChanged(Deed):
    """The actor left the map, or came back to it."""

    presence: str
    """`here`, `away`, or `gone` for good."""

    def sentence(self, name: Namer) -> Sentence:
        return "plain", f"{name(self.actor)} {'is back' if self.presence == 'here' else 'vanishes'}."


@event("form_changed")
class FormChanged(Deed):
    """The actor took another form, or its own again."""

    form: str | None
    """The id of the stat block, if it is not in its own form."""

    def sentence(self, name: Namer) -> Sentence:
        return "spell", f"{name(self.actor)} takes {f'the form of {self.form}' if self.form else 'its own form again'}."


@event("side_changed")
class SideChanged(Exchange):
    """The actor is now on the recipient's side, or with no recipient, on its first side again.

    One who is its own recipient has turned on everyone.
    """

    def sentence(self, name: Namer) -> Sentence:
        how = "is its own master again" if self.recipient is None else f"now fights for {name(self.recipient)}"
        return "spell", f"{name(self.actor)} {'breaks free' if self.recipient == self.actor else how}."


@event("rested")
class Rested(Deed):
    """The actor took a `short` or a `long` rest."""

    kind: str

    def sentence(self, name: Namer) -> Sentence:
        return "act", f"{name(self.actor)} takes a {self.kind} rest."


@event("adjusted")
class Adjusted(Deed):
    """A command or a rest set something of the actor's that has no event of its own, such as its initiative."""

    what: str
    """What was set, in plain words."""
    value: int | str
    """What it now is."""

    def sentence(self, name: Namer) -> Sentence:
        return "plain", f"{name(self.actor)}'s {self.what}: {spoken(str(self.value))}."


@event("fight_ended")
class FightEnded(Event):
    """The fight was ended."""

    def sentence(self, name: Namer) -> Sentence:
        return "turn", "The fight is over."


@event("asked")
class Asked(Deed):
    """The actor, or with `None` the referee, was asked a question."""

    question: str
    text: str
    answers: tuple[str, ...]

    def sentence(self, name: Namer) -> Sentence:
        answers = self.answers if len(self.answers) <= 8 else (*self.answers[:7], "...")
        return "ask", f"{self.text} [{'/'.join(answers)}]"


@event("answered")
class Answered(Deed):
    """A question was answered."""

    question: str
    answer: str

    def sentence(self, name: Namer) -> Sentence:
        return "ask", f"{'The referee' if self.actor is None else name(self.actor)} answers: {self.answer}."
