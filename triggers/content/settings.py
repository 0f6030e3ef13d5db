"""`combat.json`: the table's rules."""

from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

from triggers.content.model import Maybe, Model
from triggers.content.spell import File
from triggers.content.words import DiceText, Id


class DisengageSettings(Model):
    """The Disengage action."""

    enabled: bool = Field(True, description="Whether creatures can disengage.")
    consumes_action: bool = Field(True, description="Whether disengaging costs the action.")


class OpportunitySettings(Model):
    """Opportunity attacks."""

    enabled: bool = Field(True, description="Whether there are opportunity attacks.")
    requires_melee_weapon: bool = Field(
        True, description="If false, a creature with no melee weapon threatens 5 feet and strikes unarmed."
    )
    one_reaction_per_round: bool = Field(
        True, description="If false, an opportunity attack neither needs nor spends the reaction."
    )
    disengage_action: DisengageSettings = Field(
        default_factory=DisengageSettings.model_construct,
        description="Whether creatures can disengage, and at what cost.",
    )
    description: Maybe[str] = Field(None, description="Free text.")


class Settings(File):
    """The rules that a table may set. Every key may be left out."""

    kind: Literal["settings"] = Field("settings", description="What kind of file this is.")
    preset: Maybe[Literal["5e", "2014", "2024"]] = Field(None, description="Gives the keys that are left out.")
    opportunity_attacks: OpportunitySettings = Field(
        default_factory=OpportunitySettings.model_construct,
        description="Whether there are opportunity attacks, and their terms.",
    )
    reaction_refresh: Literal["round_start", "turn_start"] = Field(
        "round_start", description="When a spent reaction returns: with the round, or its owner's turn."
    )
    attack_dice: DiceText = Field("1d20", description="What attacks are rolled on. Only `1d20` has natural 1s and 20s.")
    features: list[Id] = Field(
        [], description="Features that every creature has, besides those whose own files say `universal`."
    )
    edition: Maybe[Literal["2014", "2024"]] = Field(
        None, description="The book that is played by, for content to test, and for `validate` to hold spells to."
    )
    dying: bool = Field(False, description="At 0 hit points a creature dies, or with `deathSaves` is dying.")
    wake_prone: bool = Field(False, description="Whoever wakes, from 0 hit points or `unconscious`, is prone.")
    spell_limit: Literal["none", "bonus_action", "one_slot"] = Field(
        "none",
        description="`bonus_action`: in a turn with a bonus-action spell, any other must be a cantrip of one action. "
        "`one_slot`: one slot a turn.",
    )
    allies_are_difficult: bool = Field(False, description="An ally's square is difficult terrain.")
    through_enemies: Literal["never", "by_size", "by_size_or_incapacitated"] = Field(
        "never",
        description="When an enemy's square can be crossed, as difficult terrain. `by_size`: two sizes apart. The last "
        "adds the incapacitated, and the tiny, whose squares cost nothing more.",
    )
    off_hand: Literal["any", "light_melee", "light"] = Field(
        "any", description="What both weapons of an off-hand attack must be."
    )
    unarmed_strike: Literal["last_resort", "everyone"] = Field(
        "last_resort",
        description="`everyone` with no `multiattack` has one, by its Strength and proficiency. A `last_resort` is "
        "+0 for 1 damage.",
    )
    grappling: Literal["contest", "save"] = Field("contest", description="How a grapple or a shove is decided.")
    dismissing: Literal["any_time", "action", "free"] = Field(
        "any_time",
        description="What ending one's own spell costs. Only `any_time` is open to the incapacitated, and a "
        "concentration spell never costs the action.",
    )
    overlapping_zones: Literal["each", "strongest"] = Field(
        "each", description="Which of several zones of one spell act on a creature."
    )
    conditions: Literal["basic", "2014", "2024"] = Field(
        "basic", description="Whose status conditions and exhaustion. `basic` is 2014's, less one immunity."
    )
    concentration_cap: Maybe[Annotated[int, Field(ge=10, le=1000)]] = Field(
        None, description="The highest DC of a concentration save."
    )
    creature_cover: bool = Field(False, description="A creature in the way gives half cover.")
    choose_order: bool = Field(False, description="The active creature orders the effects at its turn's start and end.")
    roll_initiative: bool = Field(False, description="Creatures that state no `initiative` roll for it.")

    @cached_property
    def switches(self) -> dict[str, bool]:
        """What a `setting` condition can test."""
        terms = self.opportunity_attacks
        return {
            "opportunity_attacks": terms.enabled,
            "requires_melee_weapon": terms.requires_melee_weapon,
            "one_reaction_per_round": terms.one_reaction_per_round,
            "dying": self.dying,
            "grapple_by_save": self.grappling == "save",
            "edition": self.edition is not None,
            "edition_2024": self.edition == "2024",
        }

    @model_validator(mode="before")
    @classmethod
    def _from_the_preset(cls, data: Any) -> Any:
        name = data.get("preset") if isinstance(data, dict) else None
        if not isinstance(name, str) or name not in _RULES:
            return data
        base, own = _RULES[name], data.get("opportunityAttacks", {})
        inner = base["opportunityAttacks"] | own if isinstance(own, dict) else own
        return base | data | {"opportunityAttacks": inner}


_FIFTH: dict[str, Any] = {"reactionRefresh": "turn_start", "opportunityAttacks": {"requiresMeleeWeapon": False}}
_BY_THE_BOOK = _FIFTH | {"dying": True, "wakeProne": True, "unarmedStrike": "everyone", "overlappingZones": "strongest"}
_RULES = {
    "5e": _FIFTH,
    "2014": _BY_THE_BOOK | {
        "edition": "2014", "conditions": "2014", "spellLimit": "bonus_action", "alliesAreDifficult": True,
        "throughEnemies": "by_size", "offHand": "light_melee", "dismissing": "action",
    },
    "2024": _BY_THE_BOOK | {
        "edition": "2024", "conditions": "2024", "spellLimit": "one_slot", "throughEnemies": "by_size_or_incapacitated",
        "offHand": "light", "dismissing": "free", "grappling": "save", "concentrationCap": 30,
    },
}  # fmt: skip
PRESETS = {name: {"kind": "settings", **rules} for name, rules in _RULES.items()}
