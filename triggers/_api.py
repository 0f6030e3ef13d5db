"""The names that `triggers` exports."""

from triggers import commands, events, world
from triggers.combat.combat import Combat
from triggers.combat.combatant import Combatant
from triggers.combat.previews import Footprint, Hazard, Preview
from triggers.combat.results import MoveResult, OpportunityAttack, Result
from triggers.combat.squares import Square
from triggers.combat.threats import Threat
from triggers.content.creatures import StatBlock
from triggers.content.diagnostics import ContentError, Diagnostic
from triggers.content.errors import TriggersError
from triggers.content.library import Library
from triggers.content.loader import load, load_settings
from triggers.content.portrait import describe
from triggers.content.schema import schema
from triggers.content.settings import Settings
from triggers.content.spell import Feature, Spell
from triggers.content.validation import ValidationReport
from triggers.content.versions import with_parameters
from triggers.content.vocabulary import Vocabulary
from triggers.engine import (
    Act,
    AsyncDriver,
    Attack,
    Cast,
    CastingInfo,
    Check,
    Checkpoint,
    Context,
    Damage,
    DiceError,
    DiceSource,
    Displacement,
    Driver,
    Engine,
    HostError,
    Journal,
    LimitError,
    Option,
    Question,
    Refusal,
    Request,
    Resolution,
    Save,
    ScriptedDice,
    SeededDice,
    Step,
    Summon,
    TriggerLoopError,
    simple_world,
    to_json,
)
from triggers.narration import Narrator, read_log, write_log
from triggers.scenarios.runner import Outcome, run_scenario
from triggers.scenarios.validation import validate
from triggers.world import Profile, Weapon

__all__ = [
    "Act", "AsyncDriver", "Attack", "Cast", "CastingInfo", "Check", "Checkpoint", "Combat", "Combatant", "ContentError",
    "Context", "Damage", "Diagnostic", "DiceError", "DiceSource", "Displacement", "Driver", "Engine", "Feature",
    "Footprint", "Hazard", "HostError", "Journal", "Library", "LimitError", "MoveResult", "Narrator",
    "OpportunityAttack", "Option", "Outcome", "Preview", "Profile", "Question", "Refusal", "Request", "Resolution",
    "Result", "Save", "ScriptedDice", "SeededDice", "Settings", "Spell", "Square", "StatBlock", "Step", "Summon",
    "Threat", "TriggerLoopError", "TriggersError", "ValidationReport", "Vocabulary", "Weapon", "commands", "describe",
    "events", "load", "load_settings", "read_log", "run_scenario", "schema", "simple_world", "to_json", "validate",
    "with_parameters", "world", "write_log",
]  # fmt: skip
