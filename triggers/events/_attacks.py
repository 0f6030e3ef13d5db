"""Events of attacks, and of acts that are stopped or turned aside."""

from triggers.events._base import Deed, Exchange, Namer, Roll, Sentence, event, working
from triggers.world import Creature

_SPECIAL = {"opportunity": "makes an opportunity attack on", "off_hand": "makes an off-hand attack on"}
_CANCELLED = {
    "attack": "{} loses the attack.",
    "cast": "{}'s spell fails.",
    "hit": "{}'s hit is turned into a miss.",
    "damage": "The damage is prevented.",
    "drop": "{} stays up, at 1 hit point.",
    "step": "{} cannot take the step.",
}


@event("attack_declared")
class AttackDeclared(Exchange):
    """An attack is about to be rolled. Sent on `on_target_attack`, and again for a new target."""

    timing = "before"
    weapon: str
    """The weapon's id, or for a spell attack the spell's."""
    ranged: bool
    tags: tuple[str, ...]

    def sentence(self, name: Namer) -> Sentence:
        kinds = (
            f"makes an {tag.replace('_', '-')} attack on" for tag in self.tags if tag in ("opportunity", "off_hand")
        )
        return "act", f"{name(self.actor)} {next(kinds, 'attacks')} {name(self.recipient)} with {self.weapon}."


@event("attack_rolled")
class AttackRolled(Exchange):
    """An attack was rolled, and can still be changed. Sent on `on_attack_hit` or `on_attack_miss`."""

    timing = "before"
    total: int | None
    armor_class: int | None
    hit: bool
    critical: bool
    roll: Roll | None = None
    """The dice with their bonus. With advantage or disadvantage, `faces` holds both rolls."""
    roll_mode: str = "straight"
    decoy: bool = False
    again: bool = False
    """Whether it restates an earlier event's roll, which has since been changed."""

    def sentence(self, name: Namer) -> Sentence:
        result = "critical hit" if self.critical else "hit" if self.hit else "miss"
        if self.again:
            return "detail", f"It is now {self.total} vs AC {self.armor_class}: {result}."
        total = working(self.roll, self.roll_mode) if self.roll else self.total
        return "roll", f"{total} vs AC {self.armor_class}{', against a decoy' if self.decoy else ''}: {result}."


@event("attack_hit")
class AttackHit(Exchange):
    """The hit stands. Sent on `on_attack_hit`."""

    critical: bool

    def sentence(self, name: Namer) -> Sentence:
        return "detail", f"{name(self.actor)} hits {name(self.recipient)}."


@event("attack_missed")
class AttackMissed(Exchange):
    """The miss stands. Sent on `on_attack_miss`."""

    def sentence(self, name: Namer) -> Sentence:
        return "detail", f"{name(self.actor)} misses {name(self.recipient)}."


@event("attack_finished")
class AttackFinished(Exchange):
    """An attack and its damage are over. Sent on `on_target_attack`."""

    hit: bool
    damage: int

    def sentence(self, name: Namer) -> Sentence:
        return "detail", f"{name(self.actor)}'s attack is over."


@event("cancelled")
class Cancelled(Deed):
    """The actor's `act` was stopped: its `attack`, `cast`, `hit`, `damage`, `drop` or `step`."""

    act: str

    def sentence(self, name: Namer) -> Sentence:
        return "bad", _CANCELLED.get(self.act, "{} is stopped.").format(name(self.actor))


@event("redirected")
class Redirected(Exchange):
    """The actor's attack or spell now goes at the recipient."""

    away_from: Creature

    def sentence(self, name: Namer) -> Sentence:
        return "act", f"{name(self.actor)} turns from {name(self.away_from)} to {name(self.recipient)}."
