"""Conditions: the tests in an effect's `when`."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypeAliasType

from triggers.content.amounts import Number, Sum, number_phrase
from triggers.content.model import Maybe, Model, Word, by_type
from triggers.content.triggers import AttackKind
from triggers.content.vocabulary import Extension, HostWord, Vocabulary
from triggers.content.words import (
    ActionType,
    Feet,
    Id,
    Label,
    Names,
    Role,
    Side,
    Status,
    spoken,
    with_article,
)


def _is(true: bool) -> str:
    return "is" if true else "is not"


class BaseCondition(Word):
    """What every condition can tell about itself."""

    def phrase(self, names: Names, true: bool = True) -> str:
        """A clause that says that the condition holds, or that it does not."""
        raise NotImplementedError

    def parts(self) -> Iterator[tuple[tuple[str | int, ...], "AnyCondition"]]:
        """The conditions inside this one, each with its path."""
        return iter(())

    def mentions(self, role: str) -> bool:
        """Whether the condition is about a role."""
        roles = [getattr(self, name, None) for name in ("who", "whom", "other", "of")]
        return role in (*roles, *getattr(self, "between", ())) or any(p.mentions(role) for _, p in self.parts())


class AboutOne(BaseCondition):
    """A condition about one creature."""

    who: Role = Field("target", description="The creature tested.")


class Bounds(Model):
    """Limits on a number. Give one or both."""

    at_least: Maybe[Number] = Field(None, description="The lowest value that passes.")
    at_most: Maybe[Number] = Field(None, description="The highest value that passes.")

    def bounds_phrase(self, names: Names) -> str:
        """As in "at least 3"."""
        if self.at_least is not None and self.at_least == self.at_most:
            return f"exactly {number_phrase(self.at_least, names)}"
        ends = ("at least", self.at_least), ("at most", self.at_most)
        return " and ".join(f"{word} {number_phrase(end, names)}" for word, end in ends if end is not None)


class All(BaseCondition):
    """Every one of the conditions holds."""

    example = '{"type": "all", "of": [{"type": "sees", "whom": "actor"}, {"type": "is_turn", "who": "actor"}]}'
    type: Literal["all"]
    of: list["Condition"] = Field(min_length=1, description="The conditions.")

    def phrase(self, names: Names, true: bool = True) -> str:
        return (" and " if true else " or ").join(_nested(part, names, true) for part in self.of)

    def parts(self) -> Iterator[tuple[tuple[str | int, ...], "AnyCondition"]]:
        return ((("of", index), part) for index, part in enumerate(self.of))


class AnyOf(BaseCondition):
    """At least one of the conditions holds."""

    example = '{"type": "any", "of": [{"type": "in_zone"}, {"type": "has_condition", "condition": "prone"}]}'
    type: Literal["any"]
    of: list["Condition"] = Field(min_length=1, description="The conditions.")

    def phrase(self, names: Names, true: bool = True) -> str:
        return (" or " if true else " and ").join(_nested(part, names, true) for part in self.of)

    def parts(self) -> Iterator[tuple[tuple[str | int, ...], "AnyCondition"]]:
        return ((("of", index), part) for index, part in enumerate(self.of))


def _nested(part: "AnyCondition", names: Names, true: bool) -> str:
    text = part.phrase(names, true)
    return f"({text})" if isinstance(part, All | AnyOf) else text


class Not(BaseCondition):
    """The condition does not hold."""

    example = '{"type": "not", "of": {"type": "is", "who": "recipient", "as": "owner"}}'
    type: Literal["not"]
    of: "Condition" = Field(description="The condition.")

    def phrase(self, names: Names, true: bool = True) -> str:
        return _nested(self.of, names, not true)

    def parts(self) -> Iterator[tuple[tuple[str | int, ...], "AnyCondition"]]:
        yield ("of",), self.of


class Is(AboutOne):
    """Two roles are the same creature."""

    example = '{"type": "is", "who": "actor", "as": "owner"}'
    type: Literal["is"]
    other: Role = Field(alias="as", description="The role that it must also have.")

    def phrase(self, names: Names, true: bool = True) -> str:
        return f"{names[self.who]} {_is(true)} {names[self.other]}"


class OnSide(AboutOne):
    """A creature is another's enemy, or its ally. No creature is its own ally."""

    example = '{"type": "side", "who": "recipient", "is": "enemy", "of": "target"}'
    type: Literal["side"]
    side: Literal["enemy", "ally"] = Field(alias="is", description="The side that it must be on.")
    of: Role = Field("owner", description="Whose enemy or ally.")

    def phrase(self, names: Names, true: bool = True) -> str:
        return f"{names[self.who]} {_is(true)} {with_article(self.side)} of {names[self.of]}"


class Distance(BaseCondition):
    """Two creatures are over, or within, some distance of each other."""

    example = '{"type": "distance", "between": ["owner", "target"], "over": 30}'
    type: Literal["distance"]
    between: list[Literal[Role, "destination"]] = Field(
        min_length=2, max_length=2, description="The two. On a move, `destination` is where the step ends."
    )
    over: Maybe[Feet] = Field(None, description="They must be further apart than this.")
    within: Maybe[Feet] = Field(None, description="They must be at most this far apart.")

    def phrase(self, names: Names, true: bool = True) -> str:
        one, other = (names[role] for role in self.between)
        ends = ("over", self.over), ("at most", self.within)
        span = " and ".join(f"{word} {feet}" for word, feet in ends if feet is not None)
        return f"{one} {_is(true)} {span} feet from {other}"


class Sees(BaseCondition):
    """One creature can see another."""

    example = '{"type": "sees", "who": "owner", "whom": "actor"}'
    type: Literal["sees"]
    who: Role = Field("owner", description="The creature that looks.")
    whom: Role = Field(description="The creature that it must see.")

    def phrase(self, names: Names, true: bool = True) -> str:
        return f"{names[self.who]} {'can' if true else 'cannot'} see {names[self.whom]}"


class TotalCover(BaseCondition):
    """Total cover stands between two creatures."""

    example = '{"type": "total_cover", "between": ["owner", "target"]}'
    type: Literal["total_cover"]
    between: list[Role] = Field(min_length=2, max_length=2, description="The two creatures.")

    def phrase(self, names: Names, true: bool = True) -> str:
        one, other = (names[role] for role in self.between)
        return f"{'' if true else 'no '}total cover parts {one} and {other}"


class Nearby(AboutOne):
    """Some creature that can act, other than the owner, stands near this one."""

    example = '{"type": "nearby", "who": "recipient", "side": "enemy", "within": 5}'
    type: Literal["nearby"]
    side: Side = Field("other", description="Its side, as seen from `who`.")
    within: Feet = Field(description="How near.")

    def phrase(self, names: Names, true: bool = True) -> str:
        kind = self.side if self.side in ("enemy", "ally") else "creature"
        return f"{names[self.who]} has {'another' if true else 'no other'} able {kind} within {self.within} feet"


class InZone(AboutOne):
    """A creature stands in this casting's zone."""

    example = '{"type": "in_zone", "who": "recipient"}'
    type: Literal["in_zone"]

    def phrase(self, names: Names, true: bool = True) -> str:
        return f"{names[self.who]} {_is(true)} in the zone"


class IsTurn(AboutOne):
    """It is this creature's turn."""

    example = '{"type": "is_turn", "who": "actor"}'
    type: Literal["is_turn"]

    def phrase(self, names: Names, true: bool = True) -> str:
        return f"it {_is(true)} {names[self.who]}'s turn"


class HasCondition(AboutOne):
    """A creature has a status condition."""

    example = '{"type": "has_condition", "who": "actor", "condition": "restrained"}'
    type: Literal["has_condition"]
    condition: Status = Field(description="The status condition.")

    def phrase(self, names: Names, true: bool = True) -> str:
        return f"{names[self.who]} {_is(true)} {self.condition}"


class HasFlag(AboutOne):
    """A creature bears a flag: from a `flag` step, a feature's `flags`, or its own."""

    example = '{"type": "has_flag", "who": "actor", "flag": "disengaging"}'
    type: Literal["has_flag"]
    flag: Label = Field(description="The flag. The engine sets `disengaging` and `dodging`.")

    def phrase(self, names: Names, true: bool = True) -> str:
        state = self.flag if self.flag in ("disengaging", "dodging") else f'flagged "{self.flag}"'
        return f"{names[self.who]} {_is(true)} {state}"


class CanPay(AboutOne):
    """A creature still has an action of some kind, and is able to use it."""

    example = '{"type": "can_pay", "cost": "reaction"}'
    type: Literal["can_pay"]
    cost: ActionType = Field(description="The kind of action.")

    def phrase(self, names: Names, true: bool = True) -> str:
        return f"{names[self.who]} {'can' if true else 'cannot'} use its {spoken(self.cost)}"


class IsDown(AboutOne):
    """A creature is at 0 hit points, or has left the fight."""

    example = '{"type": "is_down"}'
    type: Literal["is_down"]

    def phrase(self, names: Names, true: bool = True) -> str:
        return f"{names[self.who]} {_is(true)} down"


class HitPoints(Bounds, AboutOne):
    """A creature's hit points are within bounds."""

    example = '{"type": "hit_points", "pool": "temporary", "atLeast": 1}'
    type: Literal["hit_points"]
    pool: Literal["current", "temporary", "missing", "percent"] = Field(
        "current", description="Which number: `missing` and `percent` are measured against its maximum."
    )

    def phrase(self, names: Names, true: bool = True) -> str:
        pool = {"current": "hit points", "percent": "percent of its hit points"}.get(
            self.pool, f"{self.pool} hit points"
        )
        if (self.at_least, self.at_most) in ((1, None), (None, 0)):
            return f"{names[self.who]} has {'some' if true == (self.at_least == 1) else 'no'} {pool}"
        return f"{names[self.who]} {'has' if true else 'does not have'} {self.bounds_phrase(names)} {pool}"


class Counter(Bounds, BaseCondition):
    """One of this casting's counters is within bounds."""

    example = '{"type": "counter", "counter": "charges", "atLeast": 1}'
    type: Literal["counter"]
    counter: Label = Field(description="A key of the file's `counters`.")

    def phrase(self, names: Names, true: bool = True) -> str:
        return f'the count of "{self.counter}" {_is(true)} {self.bounds_phrase(names)}'


class Compare(Bounds, BaseCondition):
    """A worked-out number is within bounds."""

    example = '{"type": "compare", "value": {"plus": "slot"}, "atLeast": {"plus": "spell_level"}}'
    type: Literal["compare"]
    value: Sum = Field(description="The number tested.")

    def phrase(self, names: Names, true: bool = True) -> str:
        return f"{number_phrase(self.value, names)} {_is(true)} {self.bounds_phrase(names)}"


class AttackIs(AttackKind, BaseCondition):
    """The attack being answered is of some kind."""

    example = '{"type": "attack", "roll": "advantage"}'
    type: Literal["attack"]
    roll: Maybe[Literal["advantage", "disadvantage", "straight"]] = Field(
        None, description="How it was rolled, once advantage and disadvantage have cancelled."
    )

    def phrase(self, names: Names, true: bool = True) -> str:
        rolled = {"straight": " rolled straight", None: ""}.get(self.roll, f" with {self.roll}")
        return f"it {_is(true)} {self.attack_phrase()}{rolled}"


class Chose(BaseCondition):
    """An option was picked in a `choose` step of this casting."""

    example = '{"type": "chose", "option": "warm"}'
    type: Literal["chose"]
    option: Id = Field(description="The option's id.")

    def phrase(self, names: Names, true: bool = True) -> str:
        return f'"{self.option}" was{"" if true else " not"} chosen'


class Setting(BaseCondition):
    """A switch of `combat.json` is on."""

    example = '{"type": "setting", "setting": "opportunity_attacks"}'
    type: Literal["setting"]
    setting: Literal["opportunity_attacks", "requires_melee_weapon", "one_reaction_per_round"] = Field(
        description="The switch. `opportunity_attacks` is `opportunityAttacks.enabled`."
    )

    def phrase(self, names: Names, true: bool = True) -> str:
        return f'the setting "{spoken(self.setting)}" is {"on" if true else "off"}'


class HostCondition(HostWord, BaseCondition):
    """A condition that a host registered."""

    model_config = HostWord.model_config

    @classmethod
    def table(cls, vocabulary: Vocabulary) -> dict[str, Extension]:
        return vocabulary.conditions

    def phrase(self, names: Names, true: bool = True) -> str:
        return f"{self.type} {'holds' if true else 'does not hold'}"


AnyCondition = (
    All | AnyOf | Not | Is | OnSide | Distance | Sees | TotalCover | Nearby | InZone | IsTurn | HasCondition
    | HasFlag | CanPay | IsDown | HitPoints | Counter | Compare | AttackIs | Chose | Setting | HostCondition
)  # fmt: skip
Condition = TypeAliasType("Condition", Annotated[AnyCondition, by_type("condition", AnyCondition)])
