"""Steps that decide, with no roll, which other steps run and for whom."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Literal

from pydantic import Field, PrivateAttr

from triggers.content.amounts import Amount
from triggers.content.areas import Area
from triggers.content.conditions.base import Condition
from triggers.content.diagnostics import Problem
from triggers.content.errors import closest
from triggers.content.model import Maybe, Model
from triggers.content.scope import Scope, need_known, no_effect
from triggers.content.steps.base import BaseStep, Branch, OnCreature, Step, walk
from triggers.content.words import DAMAGE_TYPES, ActionType, Feet, Id, Label, Names, Role, Side, Text, Who
from triggers.wording import listing, spoken


class If(BaseStep):
    """Runs steps only where a condition holds. With several targets, it is tested for each."""

    example = '{"type": "if", "when": {"type": "is_down"}, "then": [{"type": "end_spell"}]}'
    keeps_books = is_exhaustive = is_transparent = only_branches = True
    type: Literal["if"]
    when: Condition = Field(description="The test.")
    then: list[Step] = Field([], description="Steps where it holds.")
    otherwise: list[Step] = Field([], alias="else", description="Steps where it does not.")

    def phrase(self, names: Names) -> str:
        return f"if {self.when.phrase(names)}"

    def branches(self) -> Sequence[Branch]:
        return Branch(("then",), "then", self.then), Branch(("else",), "otherwise", self.otherwise)


class Run(OnCreature):
    """Runs one of the file's `routines`, as if its steps stood here. Those that it acts on are their `target`."""

    example = '{"type": "run", "routine": "burn", "who": "actor"}'
    keeps_books = is_exhaustive = is_transparent = True
    type: Literal["run"]
    routine: Label = Field(description="A key of the file's `routines`.")
    _steps: Sequence[BaseStep] = PrivateAttr(())

    def bind(self, steps: Sequence[BaseStep]) -> "Run":
        """Give it its steps, which only the whole file can."""
        self._steps = steps
        return self

    @property
    def steps(self) -> Sequence[BaseStep]:
        """The routine's."""
        return self._steps

    def phrase(self, names: Names) -> str:
        return f'the routine "{self.routine}" runs for {self.subject(names)}'

    def branches(self) -> Sequence[Branch]:
        return (Branch(("routines", self.routine), "then", self._steps, True),)

    def inside(self, scope: Scope, branch: Branch) -> Scope:
        if self.who is None:
            return scope
        hit, halved = (
            "target" if one and scope.are_same(one, self.who) else None if one == "target" else one
            for one in (scope.hit, scope.halved)
        )
        return scope.with_target(self.who)._replace(hit=hit, halved=halved)

    def problems(self, scope: Scope) -> Iterator[Problem]:
        # With no "who", its steps are checked where it stands, and each says whether it needs one.
        return need_known(self.routine, scope.file.routines, "routine")


class ChoiceOption(Model):
    """One answer to a `choose` step."""

    id: Id = Field(description="What the player answers, and what `chose` tests for later.")
    text: Maybe[Text] = Field(None, description="What the option means, for the player.")
    do: list[Step] = Field([], description="Steps if it is picked.")


class Choose(BaseStep):
    """Asks a creature to pick an option. The casting remembers the answer."""

    example = '{"type": "choose", "text": "Which ward?", "options": [{"id": "warm"}, {"id": "chill"}]}'
    writes = ("choices",)
    type: Literal["choose"]
    by: Role = Field("owner", description="Who picks. Each of several picks for itself.")
    each: Maybe[bool] = Field(
        None, description="True: it is asked once for each target, and counts for that one alone."
    )
    text: Text = Field(description="The question.")
    is_damage_type: Maybe[bool] = Field(
        None, alias="damageType", description="True: the options are damage types, and `same` is then the one picked."
    )
    options: list[ChoiceOption] = Field(min_length=1, description="The answers. The first is the default.")

    def phrase(self, names: Names) -> str:
        whom = f" for {names['target']}" if self.each else ""
        return f"{names[self.by]} chooses {listing((option.id for option in self.options), 'or')}{whom}"

    def branches(self) -> Sequence[Branch]:
        return [Branch(("options", i, "do"), f"for {o.id}", o.do) for i, o in enumerate(self.options)]

    def problems(self, scope: Scope) -> Iterator[Problem]:
        ids = [option.id for option in self.options]
        for index in (i for i, name in enumerate(ids) if name in ids[:i]):
            yield Problem("duplicate-id", ("options", index, "id"), f'"{ids[index]}" is already an option.')
        if self.each and (self.by == "target" or not scope.file.has_many_targets):
            yield no_effect(
                "each", "each target picks for itself" if self.by == "target" else "there is only one target"
            )
        for index, name in enumerate(ids) if self.is_damage_type else ():
            if name not in DAMAGE_TYPES:
                message = f'"{name}" is no damage type.'
                yield Problem("invalid-value", ("options", index, "id"), message, closest(name, DAMAGE_TYPES))
        if not (self.is_damage_type or any(o.do or o.id in scope.file.tested_options for o in self.options)):
            yield no_effect("options", 'none has steps in "do", and no "chose" condition tests for any')


class Select(BaseStep):
    """Finds the creatures around another, and runs steps in which they are `selected`."""

    example = (
        '{"type": "select", "around": "target", "within": 5, '
        '"do": [{"type": "damage", "who": "selected", "dice": "1d6", "damageType": "cold"}]}'
    )
    only_branches = True
    only_with = ("of", "side"), ("named", "pick"), ("required", "pick")
    voids = ("random", "pick"), ("area", "reach"), ("reach", "within")
    type: Literal["select"]
    around: Who = Field(
        "target", description="The creature at the center. `zone` takes those in the zone, with sides as the owner's."
    )
    within: Feet = Field(5, description="How far from it.")
    reach: Maybe[bool] = Field(None, description="True: in place of `within`, the center's longest melee reach.")
    only: Maybe[Condition] = Field(None, description="Only those of whom this holds, as the `selected`.")
    area: Maybe[Area] = Field(
        None, description="In place of `within`: a shape at the place named, or from the center toward it."
    )
    side: Side = Field("other", description="Their side. Only `anyone` includes the center.")
    of: Maybe[Role] = Field(None, description="Whose enemies or allies they are: the center's, if left out.")
    fallen: Maybe[bool] = Field(
        None, description="Whether those who are down count. If left out, they do when a step heals the selected."
    )
    pick: bool = Field(False, description="The owner picks one of them, or none, rather than taking all.")
    named: Maybe[bool] = Field(
        None, description="With `pick`. True: one of them who was named with the command is picked with no question."
    )
    required: Maybe[bool] = Field(
        None, description="With `pick`. True: one must be picked, so there is no question if there is only one."
    )
    random: Maybe[bool] = Field(None, description="True: a die picks one of them.")
    do: list[Step] = Field(description="Steps to run if anyone is selected.")

    def phrase(self, names: Names) -> str:
        kind = {"anyone": "creature", "other": "other creature"}.get(self.side, self.side)
        lead = f"{names['owner']} {'selects' if self.required else 'may select'} one" if self.pick else "select every"
        lead = "select one random" if self.random else lead
        where = "in the zone" if self.around == "zone" else f"within {self.within} feet of {names[self.around]}"
        where = (
            f"in a {self.area.shape} of {self.area.size} feet that {names[self.around]} aims" if self.area else where
        )
        where = f"within {names[self.around]}'s reach" if self.reach else where
        where += f", if {self.only.phrase({**names, 'selected': 'it'})}" if self.only else ""
        whose = self.of or ("owner" if self.around == "zone" else self.around)
        kind += f" of {names[whose]}" if self.side in ("enemy", "ally") else ""
        return f"{lead} {kind} {where}{', also one that is down' if self.finds_fallen else ''}"

    @cached_property
    def does_to_selected(self) -> frozenset[str]:
        """What its steps do to those that it finds."""
        aimed = [step for step in walk(self.do) if getattr(step, "who", None) == "selected"]
        return frozenset(word for step in walk(aimed) for word in step.does())

    @property
    def finds_fallen(self) -> bool:
        """Whether it finds creatures that are down."""
        return "heal" in self.does_to_selected if self.fallen is None else self.fallen

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if self.around == "zone" and self.says("within"):
            yield no_effect("within", "the zone's own size says how far")
        elif self.around == "zone" and self.reach:
            yield no_effect("reach", "a zone has none")
        elif self.area and self.says("within"):
            yield no_effect("within", '"area" says how far')
        if self.area and (self.around == "zone" or not scope.is_aimed):
            yield no_effect("area", "it needs a creature at its center, and a place that is named, as on on_use")
        for key in self.area.model_fields_set - {"shape", "size", "grounded", "per_slot", "sight"} if self.area else ():
            yield no_effect(key, "only a shape and its size count here").under("area")
        if self.named and not (scope.has_place or scope.label == "immediate"):
            yield no_effect("named", f"nobody is named on {scope.label}")
        odd = {"enemy": "harm", "ally": "heal"}.get(self.side)
        if self.of is None and self.around in scope.foes and odd in self.does_to_selected:
            message = f'This finds each {self.side} of the {self.around}. For the owner\'s, add "of": "owner".'
            yield Problem("unclear-default", ("side",), message)

    def branches(self) -> Sequence[Branch]:
        return (Branch(("do",), "then", self.do),)

    def is_certain(self) -> bool:
        return not (self.pick or self.random)

    def inside(self, scope: Scope, branch: Branch) -> Scope:
        many = scope.many - {"selected"} if self.pick or self.random else scope.many | {"selected"}
        return scope._replace(roles=scope.roles | {"selected"}, many=many, focus="selected", hit=None)


class ByHitPoints(Amount, OnCreature):
    """Rolls a pool, and goes through creatures from the fewest hit points up, taking each one's off while it lasts.

    The unconscious, and those at 0, are passed over. To pass over others, use `targets.only`.
    """

    example = '{"type": "by_hit_points", "dice": "5d8", "else": [{"type": "release"}]}'
    needs = ("Health",)
    only_branches, reads = True, ("health",)
    type: Literal["by_hit_points"]
    then: list[Step] = Field([], description="Steps for those whom it covers.")
    otherwise: list[Step] = Field([], alias="else", description="Steps for the rest.")

    def phrase(self, names: Names) -> str:
        return f"a pool of {self.amount_phrase(names, 'hit points')} goes to {self.subject(names)}, the weakest first"

    def branches(self) -> Sequence[Branch]:
        return Branch(("then",), "if it is covered", self.then), Branch(("else",), "otherwise", self.otherwise)


class Pay(OnCreature):
    """Makes a creature spend an action of some kind, if it has it, and runs steps if it did."""

    example = '{"type": "pay", "cost": "reaction", "then": [{"type": "compel"}]}'
    needs = ("Economy",)
    writes, needs_it_up = ("economy",), True
    type: Literal["pay"]
    cost: ActionType = Field(description="The kind of action.")
    then: list[Step] = Field([], description="Steps if it paid.")

    def phrase(self, names: Names) -> str:
        return f"{self.subject(names)} spends its {spoken(self.cost)}, if it can"

    def branches(self) -> Sequence[Branch]:
        return (Branch(("then",), "then", self.then),)

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if self.cost != "reaction" and scope.label == "immediate" and not scope.are_same(self.who or "target", "owner"):
            message = f"Its {spoken(self.cost)} comes back as its turn starts. Take it on turn_start instead."
            yield Problem("wrong-timing", ("cost",), message)

    def does(self) -> tuple[str, ...]:
        return ("harm",)
