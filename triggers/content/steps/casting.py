"""Steps that change the casting itself, or hand over to someone else."""

import json
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Literal

from pydantic import Field

from triggers.content.amounts import Number, number_phrase
from triggers.content.diagnostics import Problem
from triggers.content.model import Maybe
from triggers.content.parts import has_dice
from triggers.content.scope import Scope, no_effect
from triggers.content.steps.base import BaseStep, OnCreature
from triggers.content.words import Id, Label, Names, Text


class EndSpell(BaseStep):
    """Ends the whole casting, and with it this effect: no later step runs."""

    example = '{"type": "end_spell"}'
    keeps_books = needs_casting = True
    writes = ("casting",)
    type: Literal["end_spell"]

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if scope.is_for_some:
            message = 'This ends the spell for all its targets. To free just this one, use "release".'
            yield Problem("ends-for-all", ("type",), message)

    def phrase(self, names: Names) -> str:
        return f"{names['source']} ends"

    def always_ends(self) -> bool:
        return True


class Release(OnCreature):
    """Lets one target go, with all that the casting put on it. With no target or zone left, the spell ends."""

    example = '{"type": "release"}'
    keeps_books = needs_casting = True
    writes = ("conditions", "flags")
    type: Literal["release"]

    def phrase(self, names: Names) -> str:
        return f"{names['source']} ends for {self.subject(names).replace('each ', 'that ')}"

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if not (scope.has_target or scope.file.gives or "retarget" in scope.file.words):
            yield no_effect("type", 'the spell has no target, and leaves nothing on anyone. To end it, use "end_spell"')


class Retarget(OnCreature):
    """Moves the casting to another creature, which is its `target` from then on.

    Those let go lose what it gave them. Its owner keeps what was given to it as `owner`.
    """

    example = '{"type": "retarget", "who": "recipient"}'
    keeps_books = needs_casting = True
    writes = ("conditions", "flags", "targets")
    type: Literal["retarget"]
    keep: bool = Field(False, description="Keep the present targets too.")

    def phrase(self, names: Names) -> str:
        return f"{self.subject(names)} becomes {'one more' if self.keep else 'the'} target"

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if (
            scope.are_same(self.who or "target", "target")
            and not scope.is_recast
            and (self.keep or not scope.is_for_some)
        ):
            yield no_effect("type", 'that creature is the target already. Name another with "who"')


class Spend(BaseStep):
    """Takes from a counter or a pool, down to 0."""

    example = '{"type": "spend", "counter": "charges"}'
    keeps_books = True
    writes, idle, rolled = ("counters",), (("amount", 0),), ("amount",)
    type: Literal["spend"]
    counter: Label = Field(description="A key of the file's `counters` or `pools`.")
    amount: Number = Field(1, description="How much. A negative amount adds.")

    def phrase(self, names: Names) -> str:
        rises = isinstance(self.amount, int) and self.amount < 0
        change = (
            f"rises by {self.amount}".replace("-", "") if rises else f"falls by {number_phrase(self.amount, names)}"
        )
        return f'the count of "{self.counter}" {change}'

    def is_certain(self) -> bool:
        return not has_dice(self)

    def problems(self, scope: Scope) -> Iterator[Problem]:
        return scope.need_counter(self.counter)


class Dispel(OnCreature):
    """Ends other spells on a creature, the oldest first. One that has other targets, or a zone, only lets it go."""

    example = '{"type": "dispel", "level": "slot", "check": true}'
    writes = ("conditions", "flags", "places", "health")
    only_with = (("check", "level"),)
    type: Literal["dispel"]
    level: Maybe[Number] = Field(None, description="Only those that were cast at this level or lower.")
    check: Maybe[bool] = Field(
        None, description="True: a higher one ends too if the owner passes a spellcasting check of 10 plus its level."
    )
    tag: Maybe[Label] = Field(
        None, description="Only those with this tag. Then features count too, and what a spell has left for good."
    )
    count: Maybe[Annotated[int, Field(ge=1, le=100)]] = Field(None, description="How many at most.")
    unless: Maybe[Label] = Field(None, description="Not those with this tag.")
    zones: Maybe[Literal["named", "overlapping"]] = Field(
        None,
        description="`named`: a place may be named in place of a creature, to end the zones on it. `overlapping`: it "
        "ends those that meet this file's area or zone, and nothing on any creature.",
    )

    def phrase(self, names: Names) -> str:
        what = f"each {'spell' if self.tag is None else f'effect tagged {self.tag}'}"
        what += "" if self.level is None else f" of a level up to {number_phrase(self.level, names)}"
        what += f", unless tagged {self.unless}," if self.unless else ""
        where = "whose zone meets this one" if self.zones == "overlapping" else f"on {self.subject(names)}"
        where += ", or on the place named," if self.zones == "named" else ""
        where += f", {self.count} at most," if self.count else ""
        return f"{what} {where} ends{', and a higher one on a spellcasting check' if self.check else ''}"

    def problems(self, scope: Scope) -> Iterator[Problem]:
        if self.zones != "overlapping":
            yield from super().problems(scope)
        elif not (scope.file.has_area or "zone" in scope.roles):
            yield no_effect("zones", "this file has no area or zone")
        elif self.who:
            yield no_effect("who", "it ends zones, and nothing on any creature")
        if self.zones == "named" and not (scope.label == "immediate" or scope.has_place):
            yield no_effect("zones", f"no place is named on {scope.label}")


class BreakConcentration(OnCreature):
    """Ends whatever a creature is concentrating on."""

    example = '{"type": "break_concentration"}'
    writes = ("conditions", "flags")
    type: Literal["break_concentration"]

    def phrase(self, names: Names) -> str:
        return f"{self.subject(names)} loses its concentration"

    def does(self) -> tuple[str, ...]:
        return () if self.who == "owner" else ("harm",)


class Cast(OnCreature):
    """The owner casts a one-action spell that it knows, at this creature alone. It pays only the slot."""

    example = '{"type": "cast", "who": "actor", "maxLevel": 0}'
    sets_off = "cast"
    writes, needs_it_up = ("health", "conditions", "flags", "places"), True
    voids = (("spell", "max_level"),)
    type: Literal["cast"]
    max_level: Maybe[Annotated[int, Field(ge=0, le=9)]] = Field(
        None, description="The highest level of spell; 0 allows only cantrips."
    )

    spell: Maybe[Id] = Field(
        None,
        description="Only this one, with no question. It may have any casting time, or an area, which is put there.",
    )

    level: Maybe[Annotated[int, Field(ge=1, le=9)]] = Field(None, description="With `spell`: the level to cast it at.")

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if self.level and not self.spell:
            yield no_effect("level", 'it needs a "spell"')

    def does(self) -> tuple[str, ...]:
        return ("harm",) if self.spell and self.who != "owner" else ()

    def phrase(self, names: Names) -> str:
        if self.spell:
            return f"{names['owner']} casts {self.spell} at {self.subject(names)}"
        kind = {None: "spell", 0: "cantrip"}.get(self.max_level, f"spell of level {self.max_level} or lower")
        return f"{names['owner']} casts a one-action {kind} at {self.subject(names)}"

    def world_needs(self) -> Iterable[str]:
        return () if self.max_level == 0 else ("Slots",)


class Start(OnCreature):
    """The owner uses a feature on the creature, at no cost and whether it has it or not. That use stands by itself."""

    example = '{"type": "start", "feature": "my-feature", "with": {"dc": 13}}'
    writes, needs_it_up = ("health", "conditions", "flags", "places"), True
    type: Literal["start"]
    feature: Id = Field(description="A feature with a `cost`, bundled or in the same content.")
    values: Maybe[dict[str, Any]] = Field(None, alias="with", description="Values for its `parameters`.")

    def phrase(self, names: Names) -> str:
        values = ", ".join(f"{key} {json.dumps(value)}" for key, value in (self.values or {}).items())
        return f"{names['owner']} starts {self.feature}{f' ({values})' if values else ''} on {self.subject(names)}"

    def does(self) -> tuple[str, ...]:
        return ("harm",) if self.who != "owner" else ()


class Manual(BaseStep):
    """Publishes its text as an event, for what only a referee can judge."""

    example = '{"type": "manual", "text": "Loose objects in the area catch fire."}'
    type: Literal["manual"]
    text: Text = Field(description="What the referee is told.")

    def phrase(self, names: Names) -> str:
        return f"the referee is told: {self.text}"
