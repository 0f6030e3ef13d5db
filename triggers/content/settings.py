"""`combat.json`: the table's rules."""

from typing import Literal

from pydantic import Field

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


PRESETS = {"5e": {"reactionRefresh": "turn_start", "opportunityAttacks": {"requiresMeleeWeapon": False}}}
