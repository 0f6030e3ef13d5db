"""Steps that leave something on a creature. The casting owns it, and takes it away when it ends."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from triggers.content.amounts import Number, number_phrase
from triggers.content.diagnostics import Problem
from triggers.content.model import Maybe, Part, object_or
from triggers.content.scope import Scope, no_effect
from triggers.content.steps.base import OnCreature
from triggers.content.words import ABILITIES, FLAGS, Ability, CreatureType, DamageTypeOrSame, Label, Names, Role, Status
from triggers.wording import listing

_HINDRANCES = *(flag for flag in FLAGS if flag.startswith("no_")), "one_attack", "action_or_bonus"


class TurnEdge(Part):
    """The start or the end of a creature's next turn."""

    of_one = ("of",)
    type: Literal["turn_start", "turn_end"] = Field(description="Which end of the turn.")
    of: Role = Field(description="Whose next turn. A turn that has already begun does not count.")


_Short = Literal["turn_end", "zone_exit", "removed"]
Until = Annotated[_Short | TurnEdge, object_or(TurnEdge, _Short)]


class Lasting(OnCreature):
    """A step whose result lasts."""

    can_stay: ClassVar[bool] = False
    """Whether what it gives can stay with no casting behind it."""
    until: Maybe[Until] = Field(
        None,
        description="An earlier end than the spell's: `turn_end` (of this turn), `zone_exit`, or an end of "
        "someone's next turn. `removed` makes it outlast the spell.",
    )
    outlasts: Maybe[bool] = Field(
        None,
        description="True: it stays to the end of a turn that `until` names, though the spell ends sooner. If left "
        "out, it does when this very effect goes on to end the spell.",
    )

    @property
    def is_timed(self) -> bool:
        """Whether it ends at the edge of a turn."""
        return self.until == "turn_end" or isinstance(self.until, TurnEdge)

    def remark(self, scope: Scope) -> str:
        outlasts = scope.ends_next == "now" if self.outlasts is None else self.outlasts
        return "even if the spell ends sooner" if outlasts and self.is_timed and scope.file.has_duration else ""

    def until_phrase(self, names: Names) -> str:
        """As in " until this turn ends"."""
        if isinstance(self.until, TurnEdge):
            return f" until the {self.until.type[5:]} of {names[self.until.of]}'s next turn"
        return {
            "turn_end": " until this turn ends",
            "zone_exit": " while it stays in the zone",
            "removed": " until that is removed",
            None: "",
        }[self.until]

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if self.until == "zone_exit":
            yield from scope.need_role("zone", "until")
            if scope.has_ended:
                yield Problem("misplaced", ("until",), f"The zone is gone after {scope.label}.")
            elif not scope.lasts:
                yield Problem("ends-at-once", ("until",), "The zone is gone at once. Give the spell a timed duration.")
        elif self.until is None and not (scope.lasts or self.can_stay):
            cure = "" if scope.has_ended else ", or a timed duration"
            yield Problem("ends-at-once", (), f'This ends as soon as it starts. Add "until"{cure}.')
        elif (
            self.until == "turn_end" and scope.label == "turn_end" and not (scope.is_shared and isinstance(self, Flag))
        ):
            cure = 'For the next one, write {"type": "turn_end", "of": "actor"}'
            yield Problem("ends-at-once", ("until",), f"This very turn is ending. {cure}.")
        elif scope.file.has_duration and not scope.has_ended and self.until != "removed":
            yield from self._cut_short(scope)
        if self.outlasts and not (self.is_timed and scope.file.has_duration and not scope.has_ended):
            yield no_effect("outlasts", 'it needs an "until" that names a turn, in a spell that lasts')

    def _cut_short(self, scope: Scope) -> Iterator[Problem]:
        edge, whose = scope.file.runs_out or (None, "")
        is_later = (
            isinstance(until := self.until, TurnEdge) and until.type == "turn_end" and scope.are_same(until.of, whose)
        )
        may_end = scope.ends_next == "soon" or (is_later and edge == "turn_start")
        if not self.is_timed and scope.ends_next == "now":
            cure = '"until": "removed", or an "until" that names a turn'
            yield Problem("ends-at-once", (), f"The spell ends next, and takes this with it. Add {cure}.")
        elif self.is_timed and self.outlasts is None and may_end and scope.ends_next != "now":
            message = 'The spell may end before then, and take this with it. Say "outlasts": true, or else false.'
            yield Problem("unclear-default", ("until",), message)

    def too_late(self, scope: Scope, act: str) -> Iterator[Problem]:
        """For a defense that is given to a creature after an act that it could have met."""
        is_past = act in scope.answers and scope.stage == "after" and not scope.says_timing
        if is_past and scope.are_same(self.who or "target", "recipient"):
            message = f'This comes too late for that {act}. Give the trigger "timing": "before", or else "after".'
            yield Problem("wrong-timing", ("type",), message)


class AddCondition(Lasting):
    """Gives a status condition. From an instantaneous spell or a feature, it stays unless it has `until`."""

    example = '{"type": "condition", "condition": "prone", "until": "removed"}'
    needs = ("Conditions",)
    can_stay = needs_it_up = True
    writes = ("conditions",)
    type: Literal["condition"]
    condition: Status = Field(description="The status condition.")
    binds: Maybe[bool] = Field(
        None, description="True: if it is removed, or the creature is immune to it, the casting lets that creature go."
    )

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if self.binds and (not scope.file.has_duration or scope.has_ended or self.until):
            yield no_effect("binds", "the condition does not last just as long as a casting")

    def phrase(self, names: Names) -> str:
        binding = ", and is let go without that" if self.binds else ""
        return f"{self.subject(names)} is {self.condition}{self.until_phrase(names)}{binding}"

    @property
    def inflicts(self) -> str:
        """What a save against it is against."""
        return self.condition

    def does(self) -> tuple[str, ...]:
        return () if self.condition == "invisible" else ("harm",)


class RemoveCondition(OnCreature):
    """Takes a status condition away."""

    example = '{"type": "remove_condition", "condition": "poisoned"}'
    needs = ("Conditions",)
    writes, voids = ("conditions",), (("own", "imposed_by", "once"), ("imposed_by", "once"))
    type: Literal["remove_condition"]
    condition: Status = Field(description="The status condition.")
    own: bool = Field(False, description="Only as far as this casting gave it.")
    mundane: Maybe[bool] = Field(None, description="True: only if no spell, nor a feature tagged `magical`, gives it.")
    imposed_by: Maybe[list[CreatureType]] = Field(
        None, description="Only as far as a lasting spell or feature of a creature of these types gave it."
    )
    once: Maybe[bool] = Field(None, description="True: of several things that give it, only the oldest stops.")

    def phrase(self, names: Names) -> str:
        by = " by it" if self.own else f" by any {listing(self.imposed_by, 'or')}" if self.imposed_by else ""
        by += " by the oldest of its causes" if self.once else ""
        by += ", if no magic is behind it" if self.mundane else ""
        return f"{self.subject(names)} is no longer {self.condition}{by}"

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if self.own and "condition" not in scope.file.words:
            yield no_effect("type", 'this file gives no condition. Leave "own" out')


class Modify(Lasting):
    """Changes one of a creature's numbers. Of one file's like changes to one creature, only the largest counts."""

    example = '{"type": "modify", "stat": "speed", "set": 0, "until": "turn_end"}'
    one_of = ("add", "percent", "at_least", "set", "base")
    voids = (("set", "add", "percent", "at_least", "base"),)
    idle = (("add", 0), ("percent", 100))
    only_with = (("stacks", "add"),)
    type: Literal["modify"]
    stat: Literal["ac", "speed", "max_hp", "size", "blindsight", "truesight", Ability] = Field(
        description="What changes. `max_hp` and `size`, which counts in steps, take only `add`. Hit points rise with "
        "their maximum. An ability is its modifier, which its saves and skills follow."
    )
    base: Maybe[Number] = Field(None, description="Replaces the creature's own number, if that is lower.")
    add: Maybe[Number] = Field(None, description="Then added; it may be negative.")
    percent: Maybe[Annotated[int, Field(ge=0, le=1000)]] = Field(
        None, description="Then scales it: 50 halves, 200 doubles."
    )
    at_least: Maybe[Number] = Field(None, description="Then raises it to this, if it is lower.")
    set: Maybe[Number] = Field(None, description="Replaces it, whatever else applies. The lowest wins.")
    stacks: Maybe[bool] = Field(None, description="True: `add` counts each time, on top of this file's other changes.")

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if self.stat == "ac" and "harm" not in self.does():
            yield from self.too_late(scope, "hit")
        for name in ("base", "percent", "at_least", "set") if self.stat in ("max_hp", "size") else ():
            if getattr(self, name) is not None:
                yield no_effect(name.replace("_l", "L"), f'{self.stat} takes only "add"')

    def world_needs(self) -> Iterable[str]:
        return {"max_hp": ("Health", "MaximumHealth"), **dict.fromkeys(("size", *ABILITIES), ("Forms",))}.get(
            self.stat, ()
        )

    def phrase(self, names: Names) -> str:
        added = ("falls by", -self.add) if isinstance(self.add, int) and self.add < 0 else ("rises by", self.add)
        changes = ("starts from at least", self.base), added, ("is at least", self.at_least), ("is", self.set)
        parts = [f"{verb} {number_phrase(value, names)}" for verb, value in changes if value is not None]
        if self.percent is not None:
            parts.append(f"is scaled to {self.percent}%")
        stat = {"ac": "AC", "max_hp": "hit point maximum"}.get(self.stat, self.stat)
        again = ", each time" if self.stacks else ""
        return f"{self.subject(names)}'s {stat} {listing(parts)}{again}{self.until_phrase(names)}"

    def does(self) -> tuple[str, ...]:
        lowers = (isinstance(self.add, int) and self.add < 0) or getattr(self.add, "minus", None) is not None
        return ("harm",) if lowers or self.set == 0 or (self.percent is not None and self.percent < 100) else ()


class Resist(Lasting):
    """Gives resistance, which halves damage and never counts twice."""

    example = '{"type": "resist", "damageTypes": ["cold"]}'
    type: Literal["resist"]
    damage_types: Maybe[list[DamageTypeOrSame]] = Field(None, description="The types; all, if left out.")
    vulnerable: Maybe[bool] = Field(None, description="True: it gives vulnerability instead, which doubles damage.")

    def phrase(self, names: Names) -> str:
        kinds = ("that type of" if kind == "same" else kind for kind in self.damage_types or ["all"])
        verb = "is vulnerable to" if self.vulnerable else "resists"
        return f"{self.subject(names)} {verb} {listing(kinds)} damage{self.until_phrase(names)}"

    def does(self) -> tuple[str, ...]:
        return ("harm",) if self.vulnerable else ()

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if "same" in (self.damage_types or ()):
            yield from scope.need_same_type("damageTypes")
        yield from self.too_late(scope, "damage")


class Immune(Lasting):
    """Gives immunity. A condition that the creature already has is set aside, and comes back if it outlasts this."""

    example = '{"type": "immune", "conditions": ["frightened"]}'
    one_of = ("conditions", "damage_types")
    writes = ("conditions",)
    type: Literal["immune"]
    conditions: Maybe[list[Status]] = Field(None, description="Status conditions.")
    damage_types: Maybe[list[DamageTypeOrSame]] = Field(None, description="Damage types.")

    def phrase(self, names: Names) -> str:
        kinds = ("that type of" if kind == "same" else kind for kind in self.damage_types or ())
        things = [*(f"being {name}" for name in self.conditions or ()), *(f"{kind} damage" for kind in kinds)]
        return f"{self.subject(names)} is immune to {listing(things)}{self.until_phrase(names)}"

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if "same" in (self.damage_types or ()):
            yield from scope.need_same_type("damageTypes")
        yield from self.too_late(scope, "damage") if self.damage_types else ()

    def world_needs(self) -> Iterable[str]:
        return ("Conditions",) if self.conditions else ()


class Flag(Lasting):
    """Puts a flag on a creature, for `has_flag` to read."""

    example = '{"type": "flag", "flag": "no_reactions", "until": {"type": "turn_start", "of": "target"}}'
    keeps_books = True
    writes = ("flags",)
    type: Literal["flag"]
    flag: Label = Field(
        description=f"Any label. The engine obeys {listing(f'`{flag}` (it {does})' for flag, does in FLAGS.items())}."
    )

    def phrase(self, names: Names) -> str:
        text = FLAGS.get(self.flag, f'is flagged "{self.flag}"')
        return f"{self.subject(names)} {text}{self.until_phrase(names)}"

    def does(self) -> tuple[str, ...]:
        return ("harm",) if self.flag in _HINDRANCES else ()


class RemoveFlag(OnCreature):
    """Takes away a flag that this file put on a creature for this owner."""

    example = '{"type": "remove_flag", "flag": "primed"}'
    keeps_books = True
    writes = ("flags",)
    type: Literal["remove_flag"]
    flag: Label = Field(description="The flag.")
    own: Maybe[bool] = Field(None, description="False: whichever spell or feature put it there with a `flag` step.")

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if self.own is not False and self.flag not in scope.file.flagged:
            yield no_effect("flag", 'this file never sets it. To take away what another set, add "own": false')

    def phrase(self, names: Names) -> str:
        return f'{self.subject(names)} is no longer flagged "{self.flag}"{"" if self.own is False else " by it"}'
