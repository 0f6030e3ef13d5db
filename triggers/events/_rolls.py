"""Events of saves and checks, and of changes to any roll."""

from triggers.events._base import Deed, Exchange, Namer, Roll, Sentence, event, working
from triggers.wording import listing, spoken, with_article
from triggers.world import Creature


@event("roll_changed")
class RollChanged(Deed):
    """Something changed the actor's attack roll or save."""

    source: str
    roll_mode: str | None
    bonus: int
    armor_class: int
    roll: Roll | None
    outcome: str | None = None
    """`success` or `failure`, if that is settled whatever the dice show."""

    def sentence(self, name: Namer) -> Sentence:
        if self.outcome:
            return "roll", f"{self.source} makes {name(self.actor)}'s roll a {self.outcome}."
        if self.roll_mode and self.roll:
            outcome = f"changes the total by {self.bonus:+}" if self.bonus else "changes nothing"
            return "roll", f"{self.source} has {name(self.actor)} roll again: {working(self.roll)}, which {outcome}."
        changes = [self.roll_mode] if self.roll_mode else []
        if self.roll or self.bonus:
            changes.append(f"{self.bonus:+}{f' ({working(self.roll)})' if self.roll else ''}")
        if self.armor_class:
            changes.append(f"{self.armor_class:+} to the AC")
        return "roll", f"{self.source} changes {name(self.actor)}'s roll: {listing(changes)}."


@event("save_declared")
class SaveDeclared(Exchange):
    """The actor is about to make a save that the recipient, if any, forces. Sent on `on_save`."""

    timing = "before"
    ability: str
    dc: int
    tags: tuple[str, ...]

    def sentence(self, name: Namer) -> Sentence:
        return "detail", f"{name(self.actor)} must make {with_article(self.ability)} save."


@event("save_rolled")
class SaveRolled(Exchange):
    """The actor rolled a save, or failed it outright. Sent on `on_save`."""

    ability: str
    dc: int
    tags: tuple[str, ...]
    success: bool
    total: int | None = None
    roll: Roll | None = None
    roll_mode: str = "straight"
    again: bool = False
    """Whether it restates an earlier event's roll, which has since been changed."""

    def sentence(self, name: Namer) -> Sentence:
        kind = "concentration" if "concentration" in self.tags else self.ability
        total = working(self.roll, self.roll_mode) if self.roll else self.total
        versus = "" if total is None else f": {total} vs DC {self.dc}"
        return "roll", f"{name(self.actor)} {'makes' if self.success else 'fails'} the {kind} save{versus}."


@event("check_declared")
class CheckDeclared(Exchange):
    """The actor is about to make an ability check that the recipient, if any, calls for. Sent on `on_check`."""

    timing = "before"
    ability: str
    dc: int
    tags: tuple[str, ...]

    def sentence(self, name: Namer) -> Sentence:
        return "detail", f"{name(self.actor)} must make {with_article(self.ability)} check."


@event("check_rolled")
class CheckRolled(Deed):
    """The actor rolled an ability check, which is sent on `on_check`; or with no ability, plain dice."""

    ability: str | None
    dc: int
    success: bool
    roll: Roll | None
    roll_mode: str = "straight"
    total: int | None = None
    recipient: Creature | None = None
    tags: tuple[str, ...] = ()
    again: bool = False
    """Whether it restates an earlier event's roll, which has since been changed."""
    skill: str | None = None
    """The skill that it was of, if any."""
    has_dc: bool = True
    """If not, as for initiative or the first roll of a contest, only its total counts."""

    def sentence(self, name: Namer) -> Sentence:
        kind = spoken(self.skill) if self.skill else self.ability
        what = f"the {kind} check" if kind else "the roll"
        total = working(self.roll, self.roll_mode) if self.roll else self.total
        if not self.has_dc:
            return "roll", f"{name(self.actor)} rolls {'initiative' if 'initiative' in self.tags else kind}: {total}."
        versus = "" if total is None else f": {total} vs {self.dc}"
        return "roll", f"{name(self.actor)} {'makes' if self.success else 'fails'} {what}{versus}."


@event("recharge_rolled")
class RechargeRolled(Deed):
    """The actor rolled to get a spent feature back."""

    source: str
    needed: int
    """The lowest roll that brings it back."""
    success: bool
    roll: Roll

    def sentence(self, name: Namer) -> Sentence:
        verb = "recharges" if self.success else "does not recharge"
        return "roll", f"{name(self.actor)}'s {self.source} {verb}: {working(self.roll)} vs {self.needed}."


@event("dice_rolled")
class DiceRolled(Deed):
    """Plain dice were rolled for the actor: on a table, for a pool, or to pick at random."""

    source: str
    roll: Roll

    def sentence(self, name: Namer) -> Sentence:
        return "roll", f"{self.source} rolls {working(self.roll)} for {name(self.actor)}."
