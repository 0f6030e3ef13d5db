"""Steps that roll, and run other steps by the result."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from triggers.content.amounts import Number, number_phrase
from triggers.content.conditions.base import Condition
from triggers.content.diagnostics import Problem
from triggers.content.dice import extremes, parse_dice
from triggers.content.model import Maybe, Model, Part
from triggers.content.scope import Scope, no_effect
from triggers.content.steps.base import BaseStep, Branch, OnCreature, Step, at_top
from triggers.content.words import Ability, Bonus, DiceText, Feet, Id, Label, Names, Role, Skill
from triggers.wording import listing, spoken, with_article

_Skills = Annotated[list[Skill], Field(min_length=1, max_length=18)]


class Edge(Part):
    """Advantage or disadvantage on a step's roll."""

    only_with: ClassVar[tuple[tuple[str, ...], ...]] = (("roll_if", "roll"),)
    roll: Maybe[Literal["advantage", "disadvantage"]] = Field(None, description="The roll is made with this.")
    roll_if: Maybe[Condition] = Field(
        None, description="`roll` counts only where this holds, as tested for each creature."
    )

    def edge_phrase(self, names: Names) -> str:
        """As in " with advantage"."""
        test = f" (if {self.roll_if.phrase(names)})" if self.roll_if else ""
        return f" with {self.roll}{test}" if self.roll else ""


class Leap(Part):
    """How an attack goes on to another creature, when two of its damage dice show the same face."""

    within: Feet = Field(
        description="How far from the creature last hit. The owner picks one not yet attacked, or none."
    )
    times: Number = Field(1, description="How often at most.")


class Attack(Edge, OnCreature):
    """Makes an attack against each creature in turn."""

    example = (
        '{"type": "attack", "using": "ranged_spell", '
        '"onHit": [{"type": "damage", "dice": "1d10", "damageType": "fire"}]}'
    )
    sets_off = "attack"
    is_exhaustive = needs_it_up = True
    writes, distinct = ("health",), ("by", "who")
    only_with = (*Edge.only_with, ("alone", "origin"))
    type: Literal["attack"]
    using: Literal["melee_weapon", "ranged_weapon", "weapon", "melee_spell", "ranged_spell"] = Field(
        "melee_weapon", description="What attacks. A weapon deals its own damage too."
    )
    weapon: Maybe[Id] = Field(
        None, description="Only the weapon of this id, or with `same`, that of the attack being answered."
    )
    origin: Maybe[Literal["zone"]] = Field(
        None, alias="from", description="For a spell attack: it comes from the zone, wherever the owner stands."
    )
    alone: Maybe[bool] = Field(
        None, description="With `from`. True: neither the owner's state nor what listens to the owner bears on it."
    )
    bonus: Maybe[Number] = Field(None, description="For a spell attack: in place of the owner's spell attack bonus.")
    damage_bonus: Maybe[Number] = Field(None, description="For a weapon attack: added to the weapon's own damage.")
    by: Role = Field("owner", description="Who attacks. Each of several does, in turn.")
    tags: list[Label] = Field([], description="Tags for other effects to filter on, such as `opportunity`.")
    leaps: Maybe[Leap] = Field(
        None, description="For a spell attack: on a hit, it may be made again at another creature."
    )
    on_hit: list[Step] = Field([], description="Steps on a hit.")
    on_miss: list[Step] = Field([], description="Steps on a miss, or if the attack is lost or impossible.")
    half_on_miss: bool = Field(
        False, description="On a miss, the `damage` steps of `onHit`, also inside an `if`, are dealt at half."
    )

    def phrase(self, names: Names) -> str:
        kind = with_article(" ".join([self.using, *self.tags, "attack"]))
        weapon = {None: "", "same": " with the same weapon"}.get(self.weapon, f" with its {self.weapon}")
        weapon += f" from the zone{', by itself,' if self.alone else ''}" if self.origin else ""
        for number, text in (self.bonus, "with a bonus of"), (self.damage_bonus, "its damage changed by"):
            weapon += "" if number is None else f", {text} {number_phrase(number, names)},"
        text = f"{names[self.by]} makes {kind}{weapon} against {self.subject(names)}{self.edge_phrase(names)}"
        if self.leaps:
            times = number_phrase(self.leaps.times, names)
            text += f", which on doubles leaps {self.leaps.within} feet, as often as {times}"
        return text

    @cached_property
    def is_plain(self) -> bool:
        """Whether it is no more than a swing of a melee weapon."""
        extras = self.on_hit, self.on_miss, self.roll, self.damage_bonus is not None
        return self.using == "melee_weapon" and not any(extras)

    def branches(self) -> Sequence[Branch]:
        return Branch(("onHit",), "on a hit", self.on_hit), Branch(("onMiss",), "on a miss", self.on_miss)

    def does(self) -> tuple[str, ...]:
        return ("harm", "attack") if self.using.endswith("spell") else ("harm", "attack", "damage")

    def inside(self, scope: Scope, branch: Branch) -> Scope:
        role = self.who or "target"
        hit = role if branch.steps is self.on_hit else None
        scope = super().inside(scope, branch)
        return scope._replace(
            in_hit=True, has_dealt=True, hit=hit, apart=None, written=frozenset(),
            halved=hit if self.half_on_miss else None,
            many=scope.many - {role, self.by, "target" if role == "zone" else role},
        )  # fmt: skip

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if self.half_on_miss:
            yield from _need_damage("halfOnMiss", self.on_hit, self.who)
        is_spell = self.using.endswith("spell")
        others = {"weapon": self.weapon, "damageBonus": self.damage_bonus}
        for key, value in (
            others if is_spell else {"from": self.origin, "bonus": self.bonus, "leaps": self.leaps}
        ).items():
            if value is not None:
                yield no_effect(key, f"it is for a {'weapon' if is_spell else 'spell'} attack")
        if self.origin:
            yield from scope.need_role("zone", "from")
        if self.weapon == "same" and "attack" not in scope.answers:
            yield Problem("misplaced", ("weapon",), f"There is no attack on {scope.label} to take the weapon of.")
        if self.using.endswith("spell") and not (self.on_hit or self.on_miss):
            yield Problem("no-effect", ("using",), 'A spell attack deals no damage of its own. Give it "onHit".')
        if not self.says("using") and self.by == "owner" and scope.label == "immediate" and scope.file.feet > 10:
            message = 'This attacks with a melee weapon, whatever the range. Say "using", such as "ranged_spell".'
            yield Problem("unclear-default", (), message)
        if self.using == "melee_spell" and self.who in ("actor", "recipient") and not (scope.is_bounded or self.origin):
            cure = 'Give the trigger "range": 5' if scope.label == "on_use" else 'Test the "distance" in "when"'
            yield Problem("no-reach", ("using",), f"This melee attack is made at any distance. {cure}.")

    def world_needs(self) -> Iterable[str]:
        return ("attack", "Weapons") if "weapon" in self.using else ("attack",)


def _need_damage(key: str, nested: Sequence[BaseStep], who: str | None) -> Iterator[Problem]:
    if not any(step.type in ("damage", "run") and is_aimed_at(step, who) for step in at_top(nested)):
        yield no_effect(key, 'it halves only "damage" steps on that same creature, which may be inside an "if"')


def is_aimed_at(step: BaseStep, role: str | None) -> bool:
    """Whether a nested step acts on the same creatures as the step around it, which acts on a role."""
    who = getattr(step, "who", None) or "target"
    return who == (role or "target") or (who, role) == ("target", "zone")


class Test(BaseStep):
    """A step that succeeds or fails."""

    is_exhaustive = only_branches = True
    on_fail: list[Step] = Field([], description="Steps on a failure.")
    on_success: list[Step] = Field([], description="Steps on a success.")

    def branches(self) -> Sequence[Branch]:
        return (
            Branch(("onFail",), "on a failure", self.on_fail),
            Branch(("onSuccess",), "on a success", self.on_success),
        )


class Save(Edge, Test, OnCreature):
    """Forces a saving throw. Several creatures all save first; each branch then runs for its own."""

    example = (
        '{"type": "save", "ability": "dexterity", "halfOnSuccess": true, '
        '"onFail": [{"type": "damage", "dice": "8d6", "damageType": "fire"}]}'
    )
    needs = ("save",)
    sets_off = "save"
    needs_it_up = True
    type: Literal["save"]
    ability: Ability = Field(description="The ability saved with.")
    second: Maybe[Ability] = Field(None, alias="or", description="A second ability, which is used if it is the better.")
    tags: Maybe[list[Label]] = Field(None, description="Tags besides the file's, such as `concentration`.")
    ignores_cover: Maybe[bool] = Field(None, description="True: cover does not help this Dexterity save.")
    dc: Maybe[Number] = Field(None, description="The DC; the owner's spell DC if left out.")
    half_on_success: bool = Field(
        False, description="On a success, the `damage` steps of `onFail`, also inside an `if`, are dealt at half."
    )
    on_bad_fail: Maybe[list[Step]] = Field(None, description="In place of `onFail`, if it is failed by 5 or more.")
    voids = (("half_on_success", "on_bad_fail"),)

    def branches(self) -> Sequence[Branch]:
        worse = [Branch(("onBadFail",), "on a failure by 5 or more", self.on_bad_fail)] if self.on_bad_fail else []
        return (*super().branches(), *worse)

    def phrase(self, names: Names) -> str:
        dc = "" if self.dc is None else f", DC {number_phrase(self.dc, names)}"
        kind = f"{self.ability} or {self.second}" if self.second else self.ability
        return f"{self.subject(names)} makes {with_article(kind)} save{self.edge_phrase(names)}{dc}"

    def inside(self, scope: Scope, branch: Branch) -> Scope:
        halves = self.half_on_success and branch.steps is self.on_fail
        return super().inside(scope, branch)._replace(halved=(self.who or "target") if halves else None)

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if self.ignores_cover and "dexterity" not in (self.ability, self.second):
            yield no_effect("ignoresCover", "cover helps only a Dexterity save")
        if self.second == self.ability:
            yield no_effect("or", "it is the same ability")
        if self.half_on_success:
            yield from _need_damage("halfOnSuccess", self.on_fail, self.who)

    def does(self) -> tuple[str, ...]:
        return ("harm",)


class Rival(Part):
    """The other side of a contest. It rolls second, and a tie is its win."""

    of_one, voids = ("who",), (("skills", "ability"),)
    who: Role = Field(description="The creature.")
    skills: Maybe[_Skills] = Field(None, description="It uses the best of these.")
    ability: Ability = Field("strength", description="What it uses, if no `skills` are given.")


class Check(Test, OnCreature):
    """Has a creature make an ability check: against a DC, or in a contest."""

    example = '{"type": "check", "ability": "strength", "onSuccess": [{"type": "release"}]}'
    sets_off = "check"
    needs_it_up = True
    one_of, voids = ("ability", "skills"), (("skills", "ability"), ("against", "dc"))
    type: Literal["check"]
    ability: Maybe[Literal[Ability, "spellcasting"]] = Field(None, description="The ability checked.")
    skills: Maybe[_Skills] = Field(None, description="In place of `ability`: the best of these skills.")
    against: Maybe[Rival] = Field(None, description="In place of `dc`: another creature's check.")
    dc: Maybe[Number] = Field(None, description="The DC; the owner's spell DC if left out.")

    def phrase(self, names: Names) -> str:
        dc = "" if self.dc is None else f", DC {number_phrase(self.dc, names)}"
        if self.against:
            means = listing(self.against.skills or [self.against.ability], "or")
            dc = f", against {names[self.against.who]}'s {spoken(means)}"
        kind = listing(self.skills, "or") if self.skills else self.ability or "ability"
        return f"{self.subject(names)} makes {with_article(kind)} check{dc}"

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if self.against and scope.are_same(self.against.who, self.who or "target"):
            yield no_effect("against", "that is the very creature that makes the check")


class Chance(Test):
    """Rolls plain dice against a number."""

    example = '{"type": "chance", "dice": "1d20", "atLeast": 11, "onSuccess": [{"type": "end_spell"}]}'
    type: Literal["chance"]
    dice: DiceText = Field(description="What the owner rolls.")
    at_least: Number = Field(description="The lowest roll that succeeds.")

    def phrase(self, names: Names) -> str:
        return f"{names['owner']} rolls {self.dice}, needing {number_phrase(self.at_least, names)}"

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        low, high = extremes(parse_dice(self.dice))
        if isinstance(self.at_least, int) and not low < self.at_least <= high:
            message = f"This always comes out the same way: {self.dice} gives from {low} to {high}."
            yield Problem("constant-test", ("atLeast",), message)


class Row(Model):
    """One row of a table."""

    up_to: Bonus = Field(description="The highest roll that it is for. It starts above the row before it.")
    do: list[Step] = Field([], description="Its steps.")


class Table(OnCreature):
    """Rolls plain dice for each creature in turn, and runs the steps of that row for it."""

    example = '{"type": "table", "dice": "1d4", "rows": [{"upTo": 1, "do": [{"type": "release"}]}, {"upTo": 4}]}'
    only_branches = needs_it_up = True
    type: Literal["table"]
    dice: DiceText = Field(description="What is rolled.")
    rows: list[Row] = Field(min_length=1, max_length=100, description="From the lowest to the highest.")

    def phrase(self, names: Names) -> str:
        return f"{self.dice} is rolled for {self.subject(names)}"

    def branches(self) -> Sequence[Branch]:
        return [Branch(("rows", i, "do"), f"up to {row.up_to}", row.do) for i, row in enumerate(self.rows)]

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        low, high = extremes(parse_dice(self.dice))
        for index, row in enumerate(self.rows):
            if row.up_to < low or low > high:
                yield Problem("constant-test", ("rows", index, "upTo"), f"No roll of {self.dice} comes to this row.")
            low = max(low, row.up_to + 1)
