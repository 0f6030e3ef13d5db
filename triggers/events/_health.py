"""Events of hit points, and of what a creature bears."""

from triggers.events._base import DamagePart, Deed, Exchange, Namer, Roll, Sentence, event, working
from triggers.wording import counted, listing, spoken
from triggers.world import Creature

_STATS = {"ac": "AC", "max_hp": "maximum hit points"}
_DEATHS = {"massive_damage": " outright", "exhaustion": " of exhaustion", "death_saves": " of its wounds"}


def _part(part: DamagePart) -> str:
    if part.roll is None or not part.roll.faces:
        return f"{part.amount} {part.damage_type}"
    changed = "" if part.amount == part.roll.total else f" → {part.amount}"
    return f"{working(part.roll)}{changed} {part.damage_type}"


@event("damage_declared")
class DamageDeclared(Exchange):
    """The recipient is about to take damage. Sent on `on_damage_dealt` and `on_damage_taken`."""

    timing = "before"
    parts: tuple[DamagePart, ...]

    def sentence(self, name: Namer) -> Sentence:
        return "detail", f"{name(self.recipient)} is about to take damage."


@event("damage_reduced")
class DamageReduced(Deed):
    """Something lessens the damage that the actor is about to take."""

    source: str
    points: int
    """How much is taken off."""
    halved: bool
    """Whether the rest is halved or resisted."""
    roll: Roll | None

    def sentence(self, name: Namer) -> Sentence:
        ways = [f"takes {working(self.roll)} off"] if self.roll else []
        ways += ["halves"] if self.halved else []
        return "good", f"{self.source} {listing(ways)} the damage to {name(self.actor)}."


@event("damage_taken")
class DamageTaken(Exchange):
    """The recipient took damage. Sent on `on_damage_dealt` and `on_damage_taken`, unless it came to 0."""

    amount: int
    parts: tuple[DamagePart, ...]
    """The parts after reductions and resistance."""
    hp_before: int | None
    hp: int | None
    max_hp: int | None

    def sentence(self, name: Namer) -> Sentence:
        health = "" if self.hp is None else f" HP {self.hp_before}/{self.max_hp} → {self.hp}/{self.max_hp}."
        parts = "; ".join(map(_part, self.parts))
        return "bad", f"{name(self.recipient)} takes {self.amount} damage ({parts}).{health}"


@event("dropping")
class Dropping(Exchange):
    """The recipient's damage is about to drop the actor. Sent on `on_drop`, where the world has `Health`."""

    timing = "before"

    def sentence(self, name: Namer) -> Sentence:
        return "detail", f"{name(self.actor)} is about to drop."


@event("dropped")
class Dropped(Exchange):
    """The recipient's damage dropped the actor to 0 hit points. Sent on `on_drop`."""

    def sentence(self, name: Namer) -> Sentence:
        return "bad", f"{name(self.actor)} drops."


@event("died")
class Died(Exchange):
    """The actor died, at the hand of the recipient if there is one. Sent on `on_death`."""

    reason: str
    """`damage`, `massive_damage`, `death_saves`, `exhaustion` or `slain`."""

    def sentence(self, name: Namer) -> Sentence:
        return "bad", f"{name(self.actor)} dies{_DEATHS.get(self.reason, '')}."


@event("fate_changed")
class FateChanged(Deed):
    """The actor is now `dying`, `stable` or `up` again, or its count of death saves has changed."""

    state: str
    """`dying`, `stable` or `up`."""
    successes: int
    """The death saves that it has made."""
    failures: int
    """Those that it has failed."""

    def sentence(self, name: Namer) -> Sentence:
        if self.state != "dying":
            return "good", f"{name(self.actor)} {'comes to' if self.state == 'up' else 'is stable'}."
        count = f": {self.successes} made and {self.failures} failed" if self.successes or self.failures else ""
        return "bad", f"{name(self.actor)} is dying{count}."


@event("exhaustion_changed")
class ExhaustionChanged(Deed):
    """The actor's level of exhaustion changed."""

    level: int

    def sentence(self, name: Namer) -> Sentence:
        return "plain", f"{name(self.actor)} has {counted(self.level, 'level')} of exhaustion."


@event("unaffected")
class Unaffected(Deed):
    """Something that reached the actor did nothing to it."""

    source: str | None
    reason: str

    def sentence(self, name: Namer) -> Sentence:
        return "plain", f"{name(self.actor)} is unaffected{f' by {self.source}' if self.source else ''}: {self.reason}."


@event("healed")
class Healed(Exchange):
    """The recipient regained hit points."""

    amount: int
    hp: int | None
    max_hp: int | None
    """These two are `None` only in another team's view."""
    roll: Roll | None = None

    def sentence(self, name: Namer) -> Sentence:
        dice = f" ({working(self.roll)})" if self.roll else ""
        health = "" if self.hp is None else f" HP {self.hp - self.amount}/{self.max_hp} → {self.hp}/{self.max_hp}."
        return "good", f"{name(self.recipient)} regains {self.amount} hit points{dice}.{health}"


@event("max_hp_changed")
class MaxHpChanged(Deed):
    """The actor's hit point maximum changed, and perhaps its hit points with it."""

    hp: int
    max_hp: int

    def sentence(self, name: Namer) -> Sentence:
        return "detail", f"{name(self.actor)} now has HP {self.hp}/{self.max_hp}."


@event("temp_hp_changed")
class TempHpChanged(Deed):
    """The actor's temporary hit points were set, or used up by damage."""

    value: int

    def sentence(self, name: Namer) -> Sentence:
        return "plain", f"{name(self.actor)} has {self.value or 'no'} temporary hit points."


@event("condition_declared")
class ConditionDeclared(Exchange):
    """The actor is about to gain a status condition. Sent on `on_condition`, but only if an effect may stop that."""

    timing = "before"
    condition: str
    source: str | None

    def sentence(self, name: Namer) -> Sentence:
        return "detail", f"{name(self.actor)} is about to be {self.condition}."


@event("condition_changed")
class ConditionChanged(Deed):
    """The actor gained or lost a status condition. A gain is sent on `on_condition`."""

    condition: str
    present: bool
    recipient: Creature | None = None
    """Whoever imposed it, if anyone."""
    source: str | None = None
    """The id of the spell or feature that imposed it, if any."""

    def sentence(self, name: Namer) -> Sentence:
        return "plain", f"{name(self.actor)} is {'' if self.present else 'no longer '}{self.condition}."


@event("modifier_changed")
class ModifierChanged(Deed):
    """The actor gained or lost a `flag`, a `resistance`, an `immunity`, an `extra_action`, or a change to a `stat`.

    A `vulnerability`, and a change to a `weapon`, are such too.
    """

    source: str
    kind: str
    name: str
    present: bool
    detail: str = ""

    def sentence(self, name: Namer) -> Sentence:
        what = {
            "stat": f"{_STATS.get(self.name, self.name)} {self.detail}",
            "resistance": f"resistance to {self.name} damage",
            "vulnerability": f"vulnerability to {self.name} damage",
            "immunity": f"immunity: {self.name}",
            "extra_action": f"an extra {spoken(self.name)}",
            "weapon": f"a change to the {self.name}",
        }.get(self.kind, f'"{spoken(self.name)}"')
        tone, verb = ("plain", "gains") if self.present else ("detail", "loses")
        return tone, f"{name(self.actor)} {verb} {what} ({self.source})."
