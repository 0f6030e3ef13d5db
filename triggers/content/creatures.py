"""Creatures as files hold them: in an encounter, or as a stat block."""

from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, JsonValue

from triggers.content import limits
from triggers.content.effect import Effect, Steps
from triggers.content.extents import Ranged
from triggers.content.model import Choice, Maybe, Model, has_key, list_or, object_or
from triggers.content.spell import OUT_OF_SCOPE, Feature, File
from triggers.content.triggers.casting import Immediate
from triggers.content.words import (
    CHALLENGE_PATTERN,
    Ability,
    Ailment,
    Bonus,
    Count,
    CreatureId,
    CreatureType,
    DamageType,
    DiceText,
    Feet,
    HitDice,
    Id,
    Label,
    Size,
    Skill,
    SlotKey,
    SquareText,
    Status,
    Text,
)
from triggers.world import SIZES, Innate, Policy, Profile, Qualified, Sheet, Susceptibility, Weapon

_Reach = Annotated[int, Field(ge=0, le=limits.REACH)]
_Speed = Annotated[int, Field(ge=0, le=limits.SPEED)]
_Run = Annotated[list[Id], Field(min_length=1, max_length=100)]


_AT_ONCE = Immediate.model_construct(type="immediate")
_RIDER = Feature.model_construct(
    id="", name="", effects=[], cost="free", range=Ranged.model_construct(type="ranged", feet=limits.FEET)
)
HIT_DICE = "hit-dice"
"""What `left` calls them."""


def side_of(size: str) -> int:
    """How many squares a side a creature of some size fills."""
    return max(SIZES.index(size) - 1, 1)


class ExtraDamage(Model):
    """More damage that a weapon deals."""

    damage: DiceText = Field(description="The dice.")
    damage_type: DamageType = Field(description="Their type.")


class WeaponSpec(Model):
    """A weapon."""

    id: Id = Field(description="The name that commands use.")
    bonus: Bonus = Field(description="Added to the attack roll.")
    damage: DiceText = Field(description="Its damage, with any flat bonus.")
    damage_type: DamageType = Field(description="The type of its damage.")
    reach: Maybe[_Reach] = Field(None, description="Its melee reach: 5 feet, unless it has only a `range`.")
    range: Maybe[Feet] = Field(None, description="Alone, it makes the weapon ranged; with `reach`, thrown.")
    long_range: Maybe[Feet] = Field(None, description="Beyond `range`, it goes this far at a disadvantage.")
    tags: list[Label] = Field([], description="Tags, such as `finesse`, `light` or `magical`.")
    extra_damage: Maybe[list[ExtraDamage]] = Field(None, description="Rolled after its own, as part of the same hit.")
    on_hit: Maybe[Steps] = Field(
        None, description="Steps on a hit. Their `target` is the creature hit, and the conditions that they give stay."
    )

    @cached_property
    def rider(self) -> Feature | None:
        """Its `onHit` as a feature."""
        if not self.on_hit:
            return None
        effect = Effect.model_construct(trigger=_AT_ONCE, do=self.on_hit)
        return _RIDER.model_copy(update={"id": self.id, "name": self.id, "effects": [effect]})

    def weapon(self) -> Weapon:
        """It as the engine knows weapons."""
        reach = 5 if self.reach is None and self.range is None else self.reach
        extra = tuple((more.damage, more.damage_type) for more in self.extra_damage or ())
        return Weapon(
            self.id, self.bonus, self.damage, self.damage_type, reach, self.range, tuple(self.tags),
            self.long_range if self.range else None, extra, self.rider,
        )  # fmt: skip


class AgainstPlainWeapons(Model):
    """A resistance or immunity that covers only the own and extra damage of weapons."""

    types: list[DamageType] = Field(min_length=1, description="The damage types.")
    unless: list[Label] = Field([], description="Tags that take a weapon out of it, such as `magical`.")


class InnateSpell(Model):
    """A spell that is cast with no slot."""

    uses: Maybe[Annotated[int, Field(ge=1, le=100)]] = Field(None, description="How often a day; at will if left out.")
    level: Maybe[Annotated[int, Field(ge=1, le=9)]] = Field(None, description="The level that it is cast at.")
    silent: Maybe[bool] = Field(None, description="True: it takes no components, so silence does not stop it.")
    self_only: Maybe[bool] = Field(None, description="True: it can name only its caster.")
    pool: Maybe[Id] = Field(None, description="Spells that give the same name here share their `uses`.")
    cued: Maybe[bool] = Field(None, description="True: only a `cast` step that names it casts it.")

    def innate(self) -> Innate:
        """It as the engine knows it."""
        return Innate(self.uses, self.level, bool(self.silent), bool(self.self_only), self.pool, bool(self.cued))


class FeatureVersion(Model):
    """A feature with parameters, as one creature has it."""

    base: Id = Field(alias="from", description="The id of the feature.")
    id: Maybe[Id] = Field(None, description="The id that it goes by; that feature's if left out.")
    name: Maybe[Text] = Field(None, description="The name that players read; that feature's if left out.")
    values: dict[str, Any] = Field({}, alias="with", description="Its parameters, where they differ from the defaults.")


def _feature_arm(value: Any) -> str:
    if isinstance(value, FeatureVersion) or (isinstance(value, dict) and ("from" in value or "with" in value)):
        return "<version>"
    return "<feature>" if isinstance(value, dict | Feature) else "<id>"


_Held = Annotated[
    str | FeatureVersion | Feature,
    Choice(
        {"<version>": FeatureVersion, "<feature>": Feature, "<id>": Id},
        _feature_arm,
        {"<version>": has_key("from"), "<feature>": {"type": "object"}},
    ),
]


_Defense = Annotated[str | AgainstPlainWeapons, object_or(AgainstPlainWeapons, DamageType)]
_Multiattack = Annotated[list[Annotated[str | list[str], list_or(_Run, Id)]], Field(min_length=1, max_length=100)]


class Stats(Model):
    """What a creature and a stat block have in common."""

    model_config = ConfigDict(
        json_schema_extra={
            "if": has_key("from"),
            "else": {"type": "object", "required": ["hp", "ac"], "properties": {"hp": True, "ac": True}},
        }
    )

    id: Id = Field(description="The name that commands and other files use.")
    name: Maybe[Text] = Field(None, description="The name that players read; the id if left out.")
    base: Maybe[Id] = Field(
        None, alias="from", description="A stat block, whose keys it has unless it gives its own. A lower `hp` leaves "
        "that one's `maxHp`.",
    )  # fmt: skip
    hp: Count = Field(0, description="Its hit points. Required, unless it comes `from` a stat block.")
    max_hp: Maybe[Count] = Field(None, description="Its most hit points; `hp` if left out.")
    temp_hp: Count = Field(0, description="Its temporary hit points.")
    ac: Bonus = Field(0, description="Its armor class. Required, unless it comes `from` a stat block.")
    size: Maybe[Size] = Field(None, description="`medium` if left out. The last three fill 2, 3 and 4 squares a side.")
    type: Maybe[CreatureType] = Field(
        None, description="If left out, that of a flag of the same name, or else `humanoid`."
    )
    speed: _Speed = Field(30, description="Feet that it can move in a turn.")
    speeds: Maybe[dict[Literal["fly", "swim", "climb"], _Speed]] = Field(
        None, description="A flier goes at the better of `fly` and `speed`, above difficult ground and `grounded` "
        "zones. The map has nothing to swim or climb.",
    )  # fmt: skip
    senses: Maybe[dict[Literal["blindsight", "truesight", "darkvision"], Feet]] = Field(
        None, description="In feet. Within the first two, it sees the invisible."
    )
    level: Annotated[int, Field(ge=1, le=30)] = Field(1, description="Its level, which scales cantrips.")
    challenge: Maybe[Annotated[str, Field(pattern=CHALLENGE_PATTERN)]] = Field(
        None, description='Its challenge rating, such as "1/4", which limits summons and changes of form.'
    )
    proficiency: Maybe[Bonus] = Field(None, description="Its proficiency bonus; by `level` if left out.")
    initiative: Maybe[Bonus] = Field(None, description="Higher goes first. Those with none go last, or roll for it.")
    initiative_bonus: Maybe[Bonus] = Field(None, description="For a roll of initiative; its Dexterity if left out.")
    attacks: Annotated[int, Field(ge=1, le=100)] = Field(1, description="Attacks for one action.")
    multiattack: Maybe[_Multiattack] = Field(
        None,
        description="In place of `attacks`: the weapons that one action pays for, or a list of such lists. "
        "Features and spells of one action may be among them.",
    )
    legendary_actions: Maybe[Annotated[int, Field(ge=0, le=100)]] = Field(
        None, description="How many it has each round, for features whose `cost` is `legendary`."
    )
    modifiers: dict[Ability, Bonus] = Field({}, description="Its ability modifiers; 0 if left out.")
    saves: dict[Ability, Bonus] = Field({}, description="Its save bonuses; the modifier if left out.")
    skills: Maybe[dict[Skill, Bonus]] = Field(None, description="Its total bonuses; the modifier if left out.")
    spell_attack: Bonus = Field(0, description="Added to its spell attack rolls.")
    spell_dc: Bonus = Field(10, description="The DC of saves against its spells.")
    spell_modifier: Bonus = Field(0, description="Its spellcasting modifier.")
    slots: dict[SlotKey, Count] = Field({}, description="Its spell slots: level to count.")
    spells: list[Id] = Field([], description="The spells that it can cast.")
    innate: Maybe[dict[Id, InnateSpell]] = Field(None, description="More spells, which it casts with no slot.")
    features: list[_Held] = Field(
        [], description="Its features, besides those that every creature has: by id, with parameters, or inline."
    )
    pools: Maybe[dict[Label, Count]] = Field(
        None, description="What some of its shared pools start at, in place of what their files say."
    )
    flags: list[Label] = Field([], description="Flags that it always bears.")
    conditions: list[Status] = Field([], description="The status conditions that it starts with.")
    exhaustion: Maybe[Annotated[int, Field(ge=0, le=5)]] = Field(None, description="The level that it starts with.")
    death_saves: Maybe[bool] = Field(None, description="With the setting `dying`: it does not die at 0 hit points.")
    resistances: list[_Defense] = Field([], description="Damage types that it takes at half.")
    immunities: list[_Defense] = Field([], description="Damage types that it ignores.")
    vulnerabilities: list[DamageType] = Field([], description="Damage types that it takes twice over.")
    condition_immunities: Maybe[list[Ailment]] = Field(None, description="Conditions that it never has.")
    weapons: list[WeaponSpec] = Field([], description="Its weapons, the favorite first.")
    reactions: Policy = Field(
        "ask", description="What it does when offered a reaction or a legendary action: ask, take the first, or "
        "decline. Those `if_useful` pass over an offer that cannot turn the roll at hand.",
    )  # fmt: skip
    policies: Maybe[dict[Id, Policy]] = Field(
        None, description="The same for single spells and features, by id. These cover free offers too."
    )
    hit_dice: Maybe[HitDice] = Field(None, description="What it can spend on a short rest, each with its Constitution.")
    slot_rest: Maybe[Literal["short", "long"]] = Field(
        None, description="The rest that brings its slots back; `long` if left out."
    )

    @property
    def rating(self) -> float | None:
        """Its `challenge` as a number."""
        top, _, bottom = (self.challenge or "").partition("/")
        return int(top) / int(bottom or 1) if top else None

    @property
    def known_spells(self) -> tuple[str, ...]:
        """All that it can cast."""
        return (*self.spells, *(name for name in self.innate or () if name not in self.spells))

    @property
    def needs(self) -> tuple[str, ...]:
        """The ids of the spells and features that it takes from the library."""
        return (*self.known_spells, *(held for held in self.features if isinstance(held, str)))

    @property
    def own_features(self) -> tuple[Feature, ...]:
        """Those that it brings with it."""
        return tuple(held for held in self.features if isinstance(held, Feature))

    @property
    def runs(self) -> tuple[tuple[str, ...], ...]:
        """Its `multiattack`, as a list of lists."""
        lists = tuple(tuple(run) for run in self.multiattack or () if isinstance(run, list))
        loose = tuple(name for name in self.multiattack or () if isinstance(name, str))
        return (loose, *lists) if loose else lists

    def sheet(self) -> Sheet:
        """Its numbers, as a world gives them to the engine."""
        fly, spells = (self.speeds or {}).get("fly", 0), self.known_spells
        defenses = ((held, False) for held in self.resistances), ((held, True) for held in self.immunities)
        qualified = (
            Qualified(d.types, d.unless, is_immunity)
            for kind in defenses
            for d, is_immunity in kind
            if not isinstance(d, str)
        )
        profile = Profile(
            self.name or self.id, self.level, self.spell_attack, self.spell_dc, self.spell_modifier,
            dict(self.modifiers.items()), spells, self.needs[len(spells) :], tuple(self.flags), self.reactions,
            self.own_features, self.pools or {}, self.size or "medium", self.type, self.proficiency,
            dict((self.skills or {}).items()), bool(self.death_saves), tuple(self.condition_immunities or ()),
            tuple(qualified), fly > 0, dict((self.senses or {}).items()), self.runs, self.legendary_actions or 0,
            {name: how.innate() for name, how in (self.innate or {}).items()}, self.rating,
            self.policies or {},
        )  # fmt: skip
        resistant, immune = (
            [kind for kind in kinds if isinstance(kind, str)] for kinds in (self.resistances, self.immunities)
        )
        return Sheet(
            profile, self.ac, self.hp if self.max_hp is None else self.max_hp, max(self.speed, fly), self.attacks,
            dict((self.modifiers | self.saves).items()), tuple(weapon.weapon() for weapon in self.weapons),
            Susceptibility(resistant, immune, self.vulnerabilities),
        )  # fmt: skip


class CreatureSpec(Stats):
    """A creature as it enters the fight."""

    id: CreatureId = Field(description="The name that commands use, in any letter case. It comes back as it is given.")
    team: Text = Field(description="Creatures of different teams are enemies. Letter case is free.")
    at: SquareText = Field(description="Its square: the top left one, if it fills several.")
    max_slots: Maybe[dict[SlotKey, Count]] = Field(None, description="Its slots when rested; `slots` if left out.")
    left: Maybe[dict[Text, Count]] = Field(
        None, description='What it has left of some limited uses, as in `{"ki": 2, "rage/uses": 0, "hit-dice": 3}`.'
    )
    state: Maybe[Literal["stable", "dead"]] = Field(
        None, description="With the setting `dying` and no hit points: how it stands, if it is not dying."
    )
    data: Maybe[JsonValue] = Field(None, description="Any JSON of the host's own. It is kept, and never read.")


class StatBlock(Stats, File):
    """A kind of creature, for those of an encounter to come `from`."""

    kind: Literal["creature"] = Field("creature", description="What kind of file this is.")
    description: Maybe[Text] = Field(None, description="Free text.")
    edition: Maybe[Text] = Field(None, description='The edition that it follows, such as "2014".')
    credit: Maybe[Text] = Field(None, description="Where it comes from.")
    omitted: list[Text] = Field([], description="What it has by the book that this file does not carry out.")
    out_of_scope: Maybe[list[Text]] = Field(None, description=OUT_OF_SCOPE)

    def __repr__(self) -> str:
        return f"<StatBlock {self.id}>"
