"""The engine. This is all of it that a host may use, the built-in one included. `docs/design.md` tours the rest."""

from triggers.engine.acts.resting import Pool
from triggers.engine.dice import DiceError, DiceSource, ScriptedDice, SeededDice
from triggers.engine.errors import HostError, LimitError, Refusal, TriggerLoopError
from triggers.engine.hosting.checkpoints import Checkpoint
from triggers.engine.hosting.drivers import AsyncDriver, Driver
from triggers.engine.hosting.engine import Engine
from triggers.engine.hosting.resolution import Resolution
from triggers.engine.hosting.simple_world import simple_world
from triggers.engine.hosting.words import Context
from triggers.engine.questions import Option, Question
from triggers.engine.serialise import to_json
from triggers.engine.state.journal import Journal
from triggers.engine.state.signals import Signals
from triggers.engine.verdicts import Act, Attack, Cast, Check, Damage, Displacement, Request, Save, Step, Summon
from triggers.engine.view.castings import CastingInfo

__all__ = [
    "Act", "AsyncDriver", "Attack", "Cast", "CastingInfo", "Check", "Checkpoint", "Context", "Damage", "DiceError",
    "DiceSource", "Displacement", "Driver", "Engine", "HostError", "Journal", "LimitError", "Option", "Pool",
    "Question", "Refusal", "Request", "Resolution", "Save", "ScriptedDice", "SeededDice", "Signals", "Step", "Summon",
    "TriggerLoopError", "simple_world", "to_json",
]  # fmt: skip
