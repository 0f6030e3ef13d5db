"""The small closed sets and scalar types that files are written in."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal, get_args

from pydantic import AfterValidator, Field, GetCoreSchemaHandler, ValidationInfo
from pydantic_core import CoreSchema, PydanticCustomError, core_schema

from triggers.content import dice, limits, parameters

Ability = Literal["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"]
ActionType = Literal["action", "bonus_action", "reaction"]
Cost = Literal[ActionType, "attack", "free"]
Timing = Literal["before", "after"]
Side = Literal["anyone", "other", "enemy", "ally"]
Role = Literal["owner", "target", "actor", "recipient", "selected"]
Who = Literal[Role, "zone"]
Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]
CreatureType = Literal[
    "aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey",
    "fiend", "giant", "humanoid", "monstrosity", "ooze", "plant", "undead",
]  # fmt: skip
Skill = Literal[
    "athletics", "acrobatics", "sleight_of_hand", "stealth", "arcana", "history", "investigation", "nature", "religion",
    "animal_handling", "insight", "medicine", "perception", "survival", "deception", "intimidation", "performance",
    "persuasion",
]  # fmt: skip
Component = Literal["verbal", "somatic", "material"]
Direction = Literal["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"]
State = Literal["up", "down", "dying", "stable", "dead"]
Quantity = Literal[
    "spell_modifier",
    "proficiency",
    "level",
    "size",
    "slot",
    "spell_level",
    "damage",
    "half_damage",
    "prevented",
    "natural",
    "attack_modifier",
    Ability,
]

ABILITIES: tuple[str, ...] = get_args(Ability)
DAMAGE_TYPES = (
    "acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic",
    "piercing", "poison", "psychic", "radiant", "slashing", "thunder",
)  # fmt: skip
STATUSES = (
    "blinded", "charmed", "deafened", "frightened", "grappled", "incapacitated", "invisible",
    "paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned", "unconscious",
)  # fmt: skip
INCAPACITATING = frozenset({"incapacitated", "paralyzed", "petrified", "stunned", "unconscious"})
CREATURE_TYPES: tuple[str, ...] = get_args(CreatureType)
_SKILLS_OF = {"strength": 1, "dexterity": 3, "intelligence": 5, "wisdom": 5, "charisma": 4}
SKILLS: dict[str, str] = dict(zip(get_args(Skill), (a for a, n in _SKILLS_OF.items() for _ in range(n)), strict=True))
"""The ability of each skill."""
WEAPON_TAGS = (
    "ammunition", "finesse", "heavy", "light", "loading", "magical", "polearm", "reach", "silvered", "thrown",
    "two_handed", "unarmed", "versatile", "cleave", "graze", "nick", "push", "sap", "slow", "topple", "vex",
)  # fmt: skip
"""The usual ones. A weapon may have any other."""
FLAGS = {
    "action_or_bonus": "can take an action or a bonus action in a turn, and not both",
    "airborne": "flies",
    "disengaging": "is disengaging",
    "dodging": "is dodging",
    "dragging": "pays double for each step",
    "exposed": "gains nothing by being invisible to whoever flagged it",
    "goes_again": "takes another turn after each of its own",
    "lingers": "is stable at 0 hit points, where no damage kills it",
    "looks_away": "cannot see whoever flagged it",
    "max_healing": "is healed as if every die showed its most",
    "max_hp_kept": "cannot lose any of its hit point maximum",
    "no_actions": "can take no action or bonus action",
    "no_attacks": "can make no weapon attack",
    "no_healing": "cannot regain hit points",
    "no_magic": "cannot cast spells, spend an action on one, or use a feature tagged magical",
    "no_opportunity_attacks": "can make no opportunity attack",
    "no_reactions": "can take no reactions",
    "no_shapeshift": "cannot be given another form",
    "no_spells": "cannot cast spells",
    "no_standing": "cannot stand up",
    "one_attack": "makes only one attack for an action",
    "passes_through": "can move through other creatures",
    "revealed": "gains nothing by being invisible",
    "sealed": "has total cover from all others, and is in no area or zone of theirs",
    "sees_in_darkness": "sees through `darkness` as far as its darkvision goes",
    "sees_invisible": "sees the invisible",
    "sure_footed": "ignores difficult terrain",
    "unburdened": "pays nothing for `dragging`",
    "unslowed": "cannot be slowed by other magic",
    "wades_through": "can move through other creatures, as through difficult terrain",
}
"""The flags that the engine itself obeys, each with what it says of its bearer."""

Names = Mapping[str, str]
"""What to call each role in a sentence."""

ID_PATTERN = r"^[a-z0-9]+(?:-[a-z0-9]+)*$"
HOSTS_ID_PATTERN = r"^[A-Za-z0-9_.:@#$+=/|~-]+$"
LABEL_PATTERN = r"^[a-z0-9]+(?:[-_:][a-z0-9]+)*$"
SQUARE_PATTERN = r"^[A-Z]{1,3}[1-9][0-9]{0,3}$"
HIT_DICE_PATTERN = r"^[1-9][0-9]?d(?:4|6|8|10|12|20)$"
SLOT_PATTERN = r"^[1-9]$"
LEVEL_PATTERN = r"^(?:[1-9]|[12][0-9]|30)$"

CHALLENGE_PATTERN = r"^(?:1/[248]|[0-9]|[12][0-9]|30)$"
PATTERNS = {
    CHALLENGE_PATTERN: 'a challenge rating from "0" to "30", such as "1/4"',
    dice.PATTERN: dice.EXPECTED,
    dice.ROLLED_PATTERN: 'dice such as "2d6" or "1d8+3", with a die first',
    ID_PATTERN: 'an id: lower-case letters and digits, joined by hyphens, such as "ember-brand"',
    HOSTS_ID_PATTERN: 'an id: letters, digits and such marks as "-" and "_", with no space',
    LABEL_PATTERN: 'a label: lower-case letters and digits, joined by "-" or "_"',
    parameters.NAME: "a name: a letter, and then letters or digits",
    SQUARE_PATTERN: 'a square, such as "C3"',
    HIT_DICE_PATTERN: 'hit dice such as "5d10", with no bonus',
    SLOT_PATTERN: "a slot level from 1 to 9",
    LEVEL_PATTERN: "a level from 1 to 30",
}
"""What each pattern asks for, in an author's words."""


def _not_an_answer(value: str) -> str:
    if value.lower() in ("yes", "no"):
        raise PydanticCustomError("reserved_id", "an answer cannot be an id")
    return value


@dataclass(frozen=True)
class OpenSet:
    """A closed set of words that a host's `Vocabulary` may add to."""

    family: str
    words: tuple[str, ...]

    def _check(self, value: str, info: ValidationInfo) -> str:
        known = (*self.words, *getattr(info.context, self.family, ()))
        if value not in known:
            expected = ", ".join(map(repr, known))
            raise PydanticCustomError("literal_error", "not one of {expected}", {"expected": expected})
        return value

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.with_info_after_validator_function(
            self._check,
            handler(source),
            metadata={"pydantic_js_updates": {"enum": list(self.words), "x-open": self.family}},
        )


Id = Annotated[
    str,
    Field(pattern=ID_PATTERN, max_length=80, json_schema_extra={"not": {"enum": ["yes", "no"]}}),
    AfterValidator(_not_an_answer),
]
CreatureId = Annotated[
    str,
    Field(pattern=HOSTS_ID_PATTERN, max_length=80, json_schema_extra={"not": {"pattern": "^([Yy][Ee][Ss]|[Nn][Oo])$"}}),
    AfterValidator(_not_an_answer),
]
Label = Annotated[str, Field(pattern=LABEL_PATTERN, max_length=80)]
Text = Annotated[str, Field(min_length=1, max_length=20_000)]
DiceText = Annotated[str, Field(pattern=dice.PATTERN)]
RolledText = Annotated[str, Field(pattern=dice.ROLLED_PATTERN)]
SquareText = Annotated[str, Field(pattern=SQUARE_PATTERN)]
HitDice = Annotated[str, Field(pattern=HIT_DICE_PATTERN)]
SlotKey = Annotated[str, Field(pattern=SLOT_PATTERN)]
LevelKey = Annotated[str, Field(pattern=LEVEL_PATTERN)]
Feet = Annotated[int, Field(ge=0, le=limits.FEET)]
Count = Annotated[int, Field(ge=0, le=limits.NUMBER)]
Bonus = Annotated[int, Field(ge=-limits.NUMBER, le=limits.NUMBER)]
DamageType = Annotated[str, OpenSet("damage_types", DAMAGE_TYPES)]
DamageTypeOrSame = Annotated[str, OpenSet("damage_types", (*DAMAGE_TYPES, "same"))]
Ailment = Annotated[str, OpenSet("statuses", (*STATUSES, "exhaustion"))]
Harm = Annotated[str, OpenSet("statuses", (*STATUSES, *DAMAGE_TYPES))]
Status = Annotated[str, OpenSet("statuses", STATUSES)]
