"""Steps: what an effect does. Each has its model here, and its behaviour in `engine.steps`."""

from triggers.content.steps.base import BaseStep, HostStep, OnCreature
from triggers.content.steps.branching import (
    AnyStep,
    Attack,
    Chance,
    Check,
    Choose,
    Decoy,
    If,
    MoveZone,
    Pay,
    Save,
    Select,
    Step,
)
from triggers.content.steps.casting import Cast, EndSpell, Manual, Release, Retarget, Spend
from triggers.content.steps.health import Damage, Heal, TempHp
from triggers.content.steps.interrupts import Cancel, ChangeRoll, Redirect, ReduceDamage
from triggers.content.steps.lasting import AddCondition, Flag, Lasting, Modify, RemoveCondition, Resist, TurnEdge
from triggers.content.steps.movement import Compel, Displacing, Pull, Push, Teleport

__all__ = [
    "AddCondition",
    "AnyStep",
    "Attack",
    "BaseStep",
    "Cancel",
    "Cast",
    "Chance",
    "ChangeRoll",
    "Check",
    "Choose",
    "Compel",
    "Damage",
    "Decoy",
    "Displacing",
    "EndSpell",
    "Flag",
    "Heal",
    "HostStep",
    "If",
    "Lasting",
    "Manual",
    "Modify",
    "MoveZone",
    "OnCreature",
    "Pay",
    "Pull",
    "Push",
    "Redirect",
    "ReduceDamage",
    "Release",
    "RemoveCondition",
    "Resist",
    "Retarget",
    "Save",
    "Select",
    "Spend",
    "Step",
    "Teleport",
    "TempHp",
    "TurnEdge",
]
