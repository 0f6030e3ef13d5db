"""Reactive spells as data that is checked, runs, and explains itself.

What this package exports, with the modules `commands`, `events`, `world` and `testing`, is the public API.
"""

import logging

from triggers import commands, events, world
from triggers.combat.combat import Combat
from triggers.combat.combatant import Combatant
from triggers.combat.results import MoveResult, OpportunityAttack, Result
from triggers.combat.threats import Hazard, Preview, Threat
from triggers.content.diagnostics import ContentError, Diagnostic
from triggers.content.english import describe
from triggers.content.errors import TriggersError
from triggers.content.library import Library
from triggers.content.loader import load, load_settings
from triggers.content.schema import schema
from triggers.content.vocabulary import Vocabulary
from triggers.engine.context import Context
from triggers.engine.dice import DiceError, ScriptedDice, SeededDice
from triggers.engine.drivers import AsyncDriver, Driver
from triggers.engine.engine import CastingInfo, Engine
from triggers.engine.errors import HostError, Refusal, TriggerLoopError
from triggers.engine.questions import Option, Question
from triggers.engine.resolution import Resolution
from triggers.engine.serialise import to_json
from triggers.engine.verdicts import Act, Attack, Cast, Damage, Displacement, Save, Step
from triggers.narration import Narrator, read_log, write_log
from triggers.scenarios import run_scenario, validate
from triggers.world import Profile, Weapon

__all__ = [
    "Act", "AsyncDriver", "Attack", "Cast", "CastingInfo", "Combat", "Combatant", "ContentError", "Context",
    "Damage", "Diagnostic", "DiceError", "Displacement", "Driver", "Engine", "Hazard", "HostError", "Library",
    "MoveResult", "Narrator", "OpportunityAttack", "Option", "Preview", "Profile", "Question", "Refusal",
    "Resolution", "Result", "Save", "ScriptedDice", "SeededDice", "Step", "Threat", "TriggerLoopError",
    "TriggersError", "Vocabulary", "Weapon", "commands", "describe", "events", "load", "load_settings",
    "read_log", "run_scenario", "schema", "to_json", "validate", "world", "write_log",
]  # fmt: skip

logging.getLogger(__name__).addHandler(logging.NullHandler())
