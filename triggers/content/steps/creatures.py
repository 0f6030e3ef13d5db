"""Steps that bring creatures into the fight, take them out of it, or make them something else."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from pydantic import Field

from triggers.content.amounts import Number, number_phrase
from triggers.content.diagnostics import Problem
from triggers.content.model import Maybe, Part
from triggers.content.scope import Scope, no_effect
from triggers.content.steps.base import BaseStep
from triggers.content.steps.lasting import Lasting
from triggers.content.words import CreatureType, Id, Names, Role
from triggers.wording import listing, spoken


class OfStatBlocks(Part):
    """Which stat blocks will do. The owner is asked to pick, if several do."""

    creatures: Annotated[list[Id], Field(min_length=1, max_length=100)] = Field(
        description="Stat blocks, bundled or in the same content. The first is the default."
    )
    types: Maybe[list[CreatureType]] = Field(
        None, description="Also every stat block of these types in the user's own content."
    )
    max_challenge: Maybe[Number] = Field(None, description="Only those of this challenge rating or lower.")

    def blocks_phrase(self, names: Names) -> str:
        """As in "wolf or boar"."""
        text = listing([*self.creatures, *(f"another {kind}" for kind in self.types or ())], "or")
        most = self.max_challenge
        return text if most is None else f"{text}, of challenge {number_phrase(most, names)} at most"


class Scaling(Part):
    """Numbers that replace, or add to, those of a stat block."""

    hp: Maybe[Number] = Field(None, description="Its hit points.")
    ac: Maybe[Number] = Field(None, description="Its armor class.")
    level: Maybe[Number] = Field(None, description="Its level, which its features may go by.")
    attacks: Maybe[Number] = Field(None, description="Its attacks for one action.")
    spell_dc: Maybe[Number] = Field(None, description="The DC of its features.")
    attack_bonus: Maybe[Number] = Field(None, description="The bonus of each of its weapons.")
    damage_bonus: Maybe[Number] = Field(None, description="Added to the damage of each of its weapons.")


class Summon(OfStatBlocks, BaseStep):
    """Brings creatures onto the owner's side, at the place named or else beside the owner. They act directly after it.

    They are the `target` from then on. Each leaves when it drops, is let go, or the spell ends. Those of an
    instantaneous spell, or of `on_end`, stay.
    """

    example = '{"type": "summon", "creatures": ["my-creature"], "count": 2}'
    needs = ("summon", "Presence")
    writes = ("places", "targets")
    idle, of_one = (("count", 0),), ("around",)
    type: Literal["summon"]
    count: Number = Field(1, description="How many, as far as there is room. At most 100.")
    around: Maybe[Role] = Field(None, description="They appear as near as can be to this creature instead.")
    strays: Maybe[bool] = Field(
        None, description="True: if concentration is lost they stay, each on a side of its own."
    )
    stats: Maybe[Scaling] = Field(None, description="Numbers that depend on the casting.")

    def phrase(self, names: Names) -> str:
        numbers = [f"{spoken(key)} {number_phrase(n, names)}" for key, n in self.stats or () if n is not None]
        where = f" by {names[self.around]}" if self.around else ""
        text = f"{names['owner']} summons {number_phrase(self.count, names)} of {self.blocks_phrase(names)}{where}"
        text += f", with {listing(numbers)}" if numbers else ""
        return f"{text}, who turn on everyone if concentration is lost" if self.strays else text

    def world_needs(self) -> Iterable[str]:
        return (*self.needs, "Sides") if self.strays else self.needs

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if self.strays and not scope.file.concentrates:
            yield no_effect("strays", "it takes no concentration")


class Transform(OfStatBlocks, Lasting):
    """Gives a creature the numbers, weapons and features of a stat block, in place of its own and of any other form."""

    example = '{"type": "transform", "creatures": ["my-creature"], "keeps": ["mind"]}'
    needs = ("Forms", "Health", "MaximumHealth", "TemporaryHealth")
    writes, needs_it_up = ("health", "places", "flags"), True
    type: Literal["transform"]
    no_stronger: Maybe[bool] = Field(
        None, description="True: the form's challenge rating is at most the creature's own, or else its level."
    )
    hit_points: Literal["replace", "capped", "temporary", "keep"] = Field(
        "replace",
        description="`replace`: it has the form's, and at 0 it is let go, and the rest of the damage falls on its own. "
        "`capped`: the same, but no more than it had in the form that it leaves. "
        "`temporary`: it gains as many temporary ones.",
    )
    keeps: Maybe[list[Literal["mind", "spells", "features", "traits", "proficiencies", "type", "legendary"]]] = Field(
        None,
        description="What stays its own. `traits` are its features with no cost. "
        "`mind` is its Intelligence, Wisdom and Charisma, with their saves. With "
        "`spells` it has the form's innate ones too, and with `legendary` the form keeps its legendary actions.",
    )

    def phrase(self, names: Names) -> str:
        health = {"replace": "with that form's hit points", "temporary": "with temporary hit points to match"}
        health["capped"] = "with that form's hit points, but no more than it has"
        notes = [health.get(self.hit_points, "keeping its hit points")]
        notes += [f"keeping its {listing(self.keeps)}"] if self.keeps else []
        notes += ["no stronger than itself"] if self.no_stronger else []
        form = self.blocks_phrase(names)
        return f"{self.subject(names)} becomes {form}{self.until_phrase(names)} ({'; '.join(notes)})"


class Banish(Lasting):
    """Takes a creature off the map. Its turns still come, but nothing there reaches it, and it reaches nothing.

    It comes back where it was, or as near as there is room. With `"until": "removed"` it leaves the fight for good.
    """

    example = '{"type": "banish"}'
    needs = ("Presence",)
    writes, needs_it_up = ("places",), True
    type: Literal["banish"]

    def phrase(self, names: Names) -> str:
        is_final = self.until == "removed"
        return f"{self.subject(names)} leaves the {'fight' if is_final else f'map{self.until_phrase(names)}'}"

    def does(self) -> tuple[str, ...]:
        return ("harm",)

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if self.until == "zone_exit":
            yield no_effect("until", "one who is off the map is in no zone")


class Control(Lasting):
    """Puts a creature on the owner's side, so that whoever plays the owner plays it too."""

    example = '{"type": "control"}'
    needs = ("Sides",)
    needs_it_up = True
    type: Literal["control"]
    shares_reaction: Maybe[bool] = Field(None, description="True: each reaction of its takes the owner's too.")

    def phrase(self, names: Names) -> str:
        shared = ", and its reactions take that one's too" if self.shares_reaction else ""
        return f"{self.subject(names)} is on {names['owner']}'s side{self.until_phrase(names)}{shared}"

    def does(self) -> tuple[str, ...]:
        return ("harm",)

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if scope.are_same(self.who or "target", "owner"):
            yield no_effect("type", 'that creature is the owner. Name another with "who"')
