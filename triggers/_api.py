"""The names that `triggers` exports."""

from triggers import commands, events, world
from triggers.combat.combat import Combat
from triggers.combat.combatant import Combatant
from triggers.combat.previews import Hazard, Preview
from triggers.combat.results import MoveResult, OpportunityAttack, Result
from triggers.combat.squares import Square
from triggers.combat.threats import Threat
from triggers.content.diagnostics import ContentError, Diagnostic
from triggers.content.english import describe
from triggers.content.errors import TriggersError
from triggers.content.library import Library
from triggers.content.loader import load, load_settings
from triggers.content.schema import schema
from triggers.content.settings import Settings
from triggers.content.spell import Feature, Spell
from triggers.content.validation import ValidationReport
from triggers.content.vocabulary import Vocabulary
from triggers.engine.context import Context
from triggers.engine.dice import DiceError, DiceSource, ScriptedDice, SeededDice
from triggers.engine.drivers import AsyncDriver, Driver
from triggers.engine.engine import CastingInfo, Engine
from triggers.engine.errors import HostError, Refusal, TriggerLoopError
from triggers.engine.questions import Option, Question
from triggers.engine.resolution import Resolution
from triggers.engine.serialise import to_json
from triggers.engine.verdicts import Act, Attack, Cast, Damage, Displacement, Request, Save, Step
from triggers.narration import Narrator, read_log, write_log
from triggers.scenarios.runner import Outcome, run_scenario
from triggers.scenarios.validation import validate
from triggers.world import Profile, Weapon

__all__ = [
    "Act", "AsyncDriver", "Attack", "Cast", "CastingInfo", "Combat", "Combatant", "ContentError", "Context", "Damage",
    "Diagnostic", "DiceError", "DiceSource", "Displacement", "Driver", "Engine", "Feature", "Hazard", "HostError",
    "Library", "MoveResult", "Narrator", "OpportunityAttack", "Option", "Outcome", "Preview", "Profile", "Question",
    "Refusal", "Request", "Resolution", "Result", "Save", "ScriptedDice", "SeededDice", "Settings", "Spell", "Square",
    "Step", "Threat", "TriggerLoopError", "TriggersError", "ValidationReport", "Vocabulary", "Weapon", "commands",
    "describe", "events", "load", "load_settings", "read_log", "run_scenario", "schema", "to_json", "validate",
    "world", "write_log",
]  # fmt: skip
