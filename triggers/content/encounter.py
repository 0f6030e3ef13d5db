"""Encounter files. With `steps`, an encounter is a scenario."""

from typing import Annotated, Any, Literal

from pydantic import Field

from triggers.content import limits
from triggers.content.model import Choice, Maybe, Model, has_key, object_or
from triggers.content.settings import PRESETS, Settings
from triggers.content.spell import Feature, File, Spell
from triggers.content.words import (
    PATTERNS,
    Ability,
    Bonus,
    Count,
    DamageType,
    DiceText,
    Feet,
    Id,
    Label,
    SlotKey,
    SquareText,
    Status,
    Text,
)
from triggers.world import Profile, Sheet, Susceptibility, Weapon

_DIE_PATTERN = r"^d[1-9][0-9]{0,3}$"
PATTERNS[_DIE_PATTERN] = 'a die, such as "d20"'
_Side = Annotated[int, Field(ge=1, le=limits.MAP_SIDE)]
_Preset = Annotated[Text, Field(examples=[*PRESETS, "combat.json"])]
_Reach = Annotated[int, Field(ge=0, le=limits.REACH)]


class WeaponSpec(Model):
    """A weapon."""

    id: Id = Field(description="The name that commands use.")
    bonus: Bonus = Field(description="Added to the attack roll.")
    damage: DiceText = Field(description="Its damage, with any flat bonus.")
    damage_type: DamageType = Field(description="The type of its damage.")
    reach: Maybe[_Reach] = Field(None, description="Its melee reach: 5 feet, unless it has only a `range`.")
    range: Maybe[Feet] = Field(None, description="Alone, it makes the weapon ranged; with `reach`, thrown.")
    tags: list[Label] = Field([], description="Tags for effects to filter on, such as `finesse`.")

    def weapon(self) -> Weapon:
        """It as the engine knows weapons."""
        reach = 5 if self.reach is None and self.range is None else self.reach
        return Weapon(self.id, self.bonus, self.damage, self.damage_type, reach, self.range, tuple(self.tags))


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


class CreatureSpec(Model):
    """A creature as it enters the fight."""

    id: Id = Field(description="The name that commands use.")
    name: Maybe[Text] = Field(None, description="The name that players read; the id if left out.")
    team: Text = Field(description="Creatures of different teams are enemies. Letter case is free.")
    at: SquareText = Field(description="Its square.")
    hp: Count = Field(description="Its hit points.")
    max_hp: Maybe[Count] = Field(None, description="Its most hit points; `hp` if left out.")
    temp_hp: Count = Field(0, description="Its temporary hit points.")
    ac: Bonus = Field(description="Its armor class.")
    speed: Annotated[int, Field(ge=0, le=limits.SPEED)] = Field(30, description="Feet that it can move in a turn.")
    level: Annotated[int, Field(ge=1, le=30)] = Field(1, description="Its level, which scales cantrips.")
    initiative: Maybe[Bonus] = Field(None, description="Higher goes first. Those with none go last.")
    attacks: Annotated[int, Field(ge=1, le=100)] = Field(1, description="Attacks for one action.")
    modifiers: dict[Ability, Bonus] = Field({}, description="Its ability modifiers; 0 if left out.")
    saves: dict[Ability, Bonus] = Field({}, description="Its save bonuses; the modifier if left out.")
    spell_attack: Bonus = Field(0, description="Added to its spell attack rolls.")
    spell_dc: Bonus = Field(10, description="The DC of saves against its spells.")
    spell_modifier: Bonus = Field(0, description="Its spellcasting modifier.")
    slots: dict[SlotKey, Count] = Field({}, description="Its spell slots: level to count.")
    spells: list[Id] = Field([], description="The spells that it can cast.")
    features: list[_Held] = Field(
        [], description="Its features, besides those that every creature has: by id, with parameters, or inline."
    )
    pools: Maybe[dict[Label, Count]] = Field(
        None, description="What some of its shared pools start at, in place of what their files say."
    )
    flags: list[Label] = Field([], description="Flags that it always bears, such as `undead`.")
    conditions: list[Status] = Field([], description="The status conditions that it starts with.")
    resistances: list[DamageType] = Field([], description="Damage types that it takes at half.")
    immunities: list[DamageType] = Field([], description="Damage types that it ignores.")
    vulnerabilities: list[DamageType] = Field([], description="Damage types that it takes twice over.")
    weapons: list[WeaponSpec] = Field([], description="Its weapons, the favorite first.")
    reactions: Literal["ask", "always", "never"] = Field(
        "ask", description="What it does when offered a reaction: ask, take the first option, or decline."
    )

    @property
    def needs(self) -> tuple[str, ...]:
        """The ids of the spells and features that it takes from the library."""
        return (*self.spells, *(held for held in self.features if isinstance(held, str)))

    @property
    def own_features(self) -> tuple[Feature, ...]:
        """Those that it brings with it."""
        return tuple(held for held in self.features if isinstance(held, Feature))

    def sheet(self) -> Sheet:
        """Its numbers, as a world gives them to the engine."""
        profile = Profile(
            self.name or self.id, self.level, self.spell_attack, self.spell_dc, self.spell_modifier,
            dict(self.modifiers.items()), tuple(self.spells), self.needs[len(self.spells) :], tuple(self.flags),
            self.reactions, self.own_features, self.pools or {},
        )  # fmt: skip
        return Sheet(
            profile, self.ac, self.hp if self.max_hp is None else self.max_hp, self.speed, self.attacks,
            dict((self.modifiers | self.saves).items()), tuple(weapon.weapon() for weapon in self.weapons),
            Susceptibility(self.resistances, self.immunities, self.vulnerabilities),
        )  # fmt: skip


class MapSpec(Model):
    """The grid. `A1` is the top left square."""

    width: _Side = Field(12, description="Columns.")
    height: _Side = Field(12, description="Rows.")
    blocked: list[SquareText] = Field([], description="Walls: squares that stop movement and sight.")
    difficult: list[SquareText] = Field([], description="Squares that cost double to step onto.")


class ScenarioStep(Model):
    """One command of a scenario, the dice that it rolls, and what must then be true."""

    do: Text = Field(description="The command.")
    rolls: dict[Annotated[str, Field(pattern=_DIE_PATTERN)], list[Count]] = Field(
        {}, description="The faces rolled during this step, in order, by die size."
    )
    expect: dict[str, Any] = Field({}, description="What must be true after it, such as `orc.hp` or `asks`.")
    note: Maybe[Text] = Field(None, description="A remark for the reader.")


def entry_kind(document: dict[str, Any]) -> Literal["spell", "feature"]:
    """Whether an object with effects is a spell or a feature: by its `kind`, or else by its keys."""
    kind = str(document.get("kind", "")).strip().lower()
    if kind in ("spell", "feature"):
        return "spell" if kind == "spell" else "feature"
    return "spell" if "level" in document or "castingTime" in document else "feature"


def _content_arm(value: Any) -> str:
    if isinstance(value, dict):
        return f"<{entry_kind(value)}>"
    return f"<{value.kind}>" if isinstance(value, Spell | Feature) else "<path>"


_IS_SPELL = {
    "if": has_key("kind"),
    "then": {"type": "object", "properties": {"kind": {"const": "spell"}}},
    "else": {"anyOf": [has_key("level"), has_key("castingTime")]},
}
_ENTRY_ARMS = {"<spell>": Spell, "<feature>": Feature}
InlineEntry = Annotated[Spell | Feature, Choice(_ENTRY_ARMS, _content_arm, {"<spell>": _IS_SPELL}, "spell or feature")]
_Content = Annotated[str | Spell | Feature, object_or(InlineEntry, Text)]


class Encounter(File):
    """A fight, set up. With `steps` it is a scenario, which is a test."""

    kind: Literal["encounter", "scenario"] = Field("encounter", description="What kind of file this is.")
    name: Text = Field("Encounter", description="One line that says what it is, or what it tests.")
    description: Maybe[Text] = Field(None, description="Free text.")
    rules: Maybe[Annotated[Settings | str, object_or(Settings, _Preset)]] = Field(
        None, description='Settings: inline, a path relative to this file, or the preset "5e".'
    )
    content: list[_Content] = Field(
        [], description="More spells and features: files or folders relative to this file, or inline."
    )
    map: MapSpec = Field(default_factory=MapSpec.model_construct, description="The grid.")
    creatures: list[CreatureSpec] = Field(
        min_length=1,
        max_length=limits.CREATURES,
        description="In turn order, unless they give `initiative`. The first one's turn has begun.",
    )
    steps: list[ScenarioStep] = Field([], description="The commands of a scenario.")
