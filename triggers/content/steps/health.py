"""Steps that change hit points."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from triggers.content.amounts import Amount, Number, number_phrase
from triggers.content.diagnostics import Problem
from triggers.content.model import Maybe
from triggers.content.scope import Scope, no_effect
from triggers.content.steps.base import OnCreature
from triggers.content.words import DamageTypeOrSame, Label, Names
from triggers.wording import counted

_APART = {
    "timing": 'Leave "timing" out',
    "choose": 'Choose before the hit stands, and put the damage in an "if" that tests "chose"',
    "order": "Put it, or its test, before the step that changes what it reads",
}


class MoreDamage(Amount):
    """Damage of another type, in the same instance."""

    damage_type: DamageTypeOrSame = Field(description="Its type.")

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope._replace(rolls=True))
        yield from scope.need_same_type("damageType") if self.damage_type == "same" else ()


class Damage(Amount, OnCreature):
    """Deals damage, as the owner. Several creatures share one roll.

    In `onHit`, or in an `on_attack_hit` effect, damage to the creature hit joins the hit's own: it is one
    instance, and its dice double on a critical hit. So it does inside an `if`, unless that tests what an earlier
    step changes.
    """

    example = '{"type": "damage", "dice": "1d12", "perSlot": "1d12", "damageType": "lightning"}'
    needs = ("damage",)
    sets_off = "damage"
    writes, needs_it_up, rolled = ("health",), True, ("dice", "plus", "more")
    type: Literal["damage"]
    damage_type: DamageTypeOrSame = Field(
        description="Its type. `same` is the type of the damage that the spell was cast in answer to, or "
        "else of the hit or damage being answered. An amount worked out from that `damage` keeps all its types."
    )
    more: Maybe[Annotated[list[MoreDamage], Field(max_length=10)]] = Field(
        None, alias="and", description="More damage, which lands with it as one instance."
    )
    leaves: Maybe[Annotated[int, Field(ge=1, le=1000)]] = Field(
        None, description="It takes no creature below this many hit points."
    )
    explodes: Maybe[Number] = Field(
        None, description="Each die that shows its highest face adds one more, up to this many."
    )
    joins: Maybe[bool] = Field(
        None, description="True: it becomes a part of the damage being answered, `before` that lands on the creature."
    )

    def phrase(self, names: Names) -> str:
        noun = "damage of the same type" if self.damage_type == "same" else f"{self.damage_type} damage"
        more = (
            ""
            if self.explodes is None
            else f", and up to {number_phrase(self.explodes, names)} dice more for those that show their most"
        )
        more += "".join(f", and {part.amount_phrase(names, f'{part.damage_type} damage')}" for part in self.more or ())
        more += f", but keeps {counted(self.leaves, 'hit point')}" if self.leaves else ""
        more += ", as part of that damage" if self.joins else ""
        return f"{self.subject(names)} takes {self.amount_phrase(names, noun)}{more}"

    def does(self) -> tuple[str, ...]:
        return "harm", "damage"

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if self.damage_type == "same":
            yield from scope.need_same_type("damageType")
        if self.leaves and (self.joins or (self._is_at(scope.hit, scope) and not scope.apart)):
            yield no_effect("leaves", "this joins other damage")
        is_pending = "damage" in scope.answers and scope.stage == "before"
        if self.joins and not (is_pending and scope.are_same(self.who or "target", "recipient")):
            yield no_effect("joins", "it needs damage that is about to land on that same creature")
        if self._is_at(scope.hit, scope) and (cure := _APART.get(scope.apart or "")):
            yield Problem("damage-apart", ("type",), f"This does not join the hit, or double on a critical. {cure}.")

    def remark(self, scope: Scope) -> str:
        if self._is_at(scope.halved, scope):
            half = "half on a miss" if scope.hit else "half on a success"
            return f"{'apart from' if scope.apart else 'joins'} the hit; {half}" if scope.hit else half
        return f"{'apart from' if scope.apart else 'joins'} the hit" if self._is_at(scope.hit, scope) else ""

    def _is_at(self, role: str | None, scope: Scope) -> bool:
        return role is not None and scope.are_same(self.who or "target", role)


class Heal(Amount, OnCreature):
    """Restores hit points, up to the maximum. A creature that is down gets up."""

    example = '{"type": "heal", "dice": "1d8", "perSlot": "1d8", "plus": "spell_modifier"}'
    needs = ("Health",)
    writes = ("health",)
    type: Literal["heal"]
    counter: Maybe[Label] = Field(
        None, description="A counter or pool that pays for each point restored. Several creatures draw on it in turn."
    )

    def phrase(self, names: Names) -> str:
        paid = f', as far as "{self.counter}" pays for them' if self.counter else ""
        return f"{self.subject(names)} regains {self.amount_phrase(names, 'hit points')}{paid}"

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        yield from scope.need_counter(self.counter) if self.counter else ()

    def does(self) -> tuple[str, ...]:
        return ("heal",)


class TempHp(Amount, OnCreature):
    """Gives temporary hit points, unless the creature has more. A lasting spell takes them with it."""

    example = '{"type": "temp_hp", "dice": "5", "perSlot": "5"}'
    needs = ("TemporaryHealth",)
    writes, needs_it_up = ("health",), True
    type: Literal["temp_hp"]
    outlasts: Maybe[bool] = Field(None, description="True: they stay when the spell ends.")

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if scope.ends_next == "now" and scope.file.has_duration and not self.outlasts:
            yield Problem("ends-at-once", (), 'The spell ends next, and takes these with it. Add "outlasts": true.')
        elif self.outlasts and (scope.has_ended or not scope.file.has_duration):
            yield no_effect("outlasts", "they stay in any case")

    def phrase(self, names: Names) -> str:
        stay = ", which outlast it" if self.outlasts else ""
        return f"{self.subject(names)} gains {self.amount_phrase(names, 'temporary hit points')}{stay}"


class Kill(OnCreature):
    """Kills a creature with no damage. One that is up meets `on_drop` first, and a `cancel` there leaves it unhurt.

    Under rules in which nobody dies, it drops.
    """

    example = '{"type": "kill"}'
    needs = ("Health",)
    writes = ("health",)
    type: Literal["kill"]

    def phrase(self, names: Names) -> str:
        return f"{self.subject(names)} dies"

    def does(self) -> tuple[str, ...]:
        return ("harm",)


class Revive(Amount, OnCreature):
    """Brings back a creature that is dead, or under rules in which nobody dies, down. See `targets.states`."""

    example = '{"type": "revive", "dice": "1"}'
    needs = ("Health",)
    writes = ("health",)
    type: Literal["revive"]
    rounds: Maybe[Annotated[int, Field(ge=0, le=100_000)]] = Field(
        None, description="Only if it has been dead for at most this many rounds, counted by the turns that it missed."
    )

    def phrase(self, names: Names) -> str:
        limit = "" if self.rounds is None else f", unless it has been dead for over {counted(self.rounds, 'round')}"
        return f"{self.subject(names)} returns to life with {self.amount_phrase(names, 'hit points')}{limit}"

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        can_slay = any(word in scope.file.words for word in ("attack", "damage", "exhaust", "kill"))
        is_on_target = scope.label == "immediate" and (self.who or "target") == "target"
        if is_on_target and not (scope.file.takes_the_dead or can_slay):
            yield no_effect("type", 'its target is never dead. Give "targets" the "states": ["dead", "down"]')

    def does(self) -> tuple[str, ...]:
        return ("heal",)


class Stabilize(OnCreature):
    """Makes a dying creature stable."""

    example = '{"type": "stabilize"}'
    writes = ("health",)
    type: Literal["stabilize"]

    def phrase(self, names: Names) -> str:
        return f"{self.subject(names)} is stable, if it was dying"


class Exhaust(OnCreature):
    """Changes a creature's level of exhaustion, which stays. At 6 it dies."""

    example = '{"type": "exhaust", "levels": 1}'
    needs = ("Health", "MaximumHealth")
    writes, needs_it_up, idle = ("health", "conditions"), True, (("levels", 0),)
    type: Literal["exhaust"]
    levels: Annotated[int, Field(ge=-6, le=6)] = Field(
        1, description="How many it gains. A negative number takes away."
    )

    def phrase(self, names: Names) -> str:
        verb = "gains" if self.levels > 0 else "loses"
        return f"{self.subject(names)} {verb} {counted(abs(self.levels), 'level')} of exhaustion"

    def does(self) -> tuple[str, ...]:
        return ("harm",) if self.levels > 0 else ()
