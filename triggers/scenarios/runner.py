"""Playing a scenario, and judging it."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from triggers.combat.combat import Combat
from triggers.combat.results import Result
from triggers.content.diagnostics import ContentError
from triggers.content.document import Document
from triggers.content.encounter import Encounter, ScenarioStep
from triggers.content.errors import TriggersError, printable, suggesting
from triggers.content.kinds import json_files, kind_of
from triggers.content.library import Library
from triggers.content.loader import Input, Setup, load_setup
from triggers.engine import ScriptedDice, SeededDice
from triggers.events import Event
from triggers.narration import Narrator
from triggers.scenarios.expectations import agrees, key_fault, observe
from triggers.world import Creature

_SHOWN = 40
"""How many events of a step that raised are kept. A trigger loop has hundreds."""


@dataclass(frozen=True, slots=True)
class Played:
    """One step as it went. The opening of the fight is step 0, with no command."""

    number: int
    command: str
    result: Result
    faults: tuple[str, ...] = ()


@dataclass(slots=True)
class Outcome:
    """How a scenario went. A test stops at its first step with a fault."""

    name: str
    steps: list[Played] = field(default_factory=list)
    error: str | None = None
    """Why it could not be played at all."""
    library: Library = field(default_factory=Library)
    """The content that the scenario was given or names, apart from the bundled."""
    _known: tuple[str, ...] = ()
    """The ids of its creatures' spells and features."""

    @property
    def passed(self) -> bool:
        """Whether every step went as expected."""
        return self.error is None and not any(step.faults for step in self.steps)

    @property
    def events(self) -> list[Event]:
        """All that happened."""
        return [event for step in self.steps for event in step.result.events]

    @property
    def report(self) -> str:
        """For a failure: the step, what was expected, what happened, and the step's events."""
        narrator = Narrator()
        for step in self.steps:
            story = narrator.tell(step.result.events, step.result.silences, explain=True)
            if step.faults:
                lines = [f"step {step.number}: {step.command}", *(f"  {fault}" for fault in step.faults)]
                lines += ["  events:", *(f"    {line}" for line in story)] if story else ["  events: none"]
                return "\n".join(map(printable, lines))
        return self.error or ""


class _StepDice:
    """The faces that the current step lists. Where a seed is given, it supplies those that are not listed."""

    def __init__(self, seed: int | str | None) -> None:
        self.script = ScriptedDice()
        self._strict = seed is None
        self._spare = SeededDice(seed or 0)

    def load(self, step: ScenarioStep) -> None:
        self.script = ScriptedDice({int(die[1:]): faces for die, faces in step.rolls.items()})

    def roll(self, sides: int, roller: Creature, /) -> int:
        if self._strict or sides in self.script.unused:
            return self.script.roll(sides, roller)
        return self._spare.roll(sides)


def run_scenario(
    scenario: Input, *, content: Library | None = None, reload: bool = False, seed: int | str | None = None
) -> Outcome:
    """Play a scenario, from a path or the JSON itself, as a test.

    With `reload`, the fight is saved and loaded after each step. With a `seed`, dice that a step does not list
    are rolled, rather than failing it.
    """
    try:
        setup = load_setup(scenario, content)
    except ContentError as error:
        return Outcome("", error=str(error))
    if not setup.encounter.steps:
        return Outcome(setup.encounter.name, error='This encounter has no "steps", so it tests nothing.')
    return play(setup, reload=reload, seed=seed)


def play(setup: Setup, *, reload: bool = False, seed: int | str | None = None) -> Outcome:
    """Play a scenario that is already loaded."""
    known = tuple(name for creature in setup.encounter.creatures for name in (*creature.spells, *creature.features))
    outcome = Outcome(setup.encounter.name, library=setup.library, _known=known)
    dice = _StepDice(seed)
    try:
        combat = Combat(setup, dice=dice, explain=True, history=False)
    except TriggersError as error:
        outcome.error = printable(f"Before the first step: {error}")
        return outcome
    outcome.steps.append(Played(0, "", combat.opening))
    for number, step in enumerate(setup.encounter.steps, 1):
        dice.load(step)
        # A command that raises is taken back, so what led up to the error is gathered as it happens.
        seen: list[Event] = []
        combat.signals.on_event.connect(watcher := partial(_gather, seen))
        try:
            result = combat.do(step.do)
            if reload:
                saved = json.loads(json.dumps(combat.to_json()))
                combat = Combat.load(saved, dice=dice, vocabulary=setup.library.vocabulary, explain=True, history=False)
            faults = tuple(_faults(step, combat, result, dice.script))
        except TriggersError as error:
            result, faults = Result(seen[:_SHOWN]), (str(error),)
        combat.signals.on_event.disconnect(watcher)
        outcome.steps.append(Played(number, step.do, result, faults))
        if faults:
            break
    return outcome


def _gather(seen: list[Event], _: Creature, event: Event) -> None:
    seen.append(event)


def _faults(step: ScenarioStep, combat: Combat, result: Result, dice: ScriptedDice) -> Iterator[str]:
    if result.refusal and not step.expect.get("refused"):
        yield f"refused ({result.refusal.code}): {result.refusal.message}"
        return
    creatures = [creature.id for creature in combat.creatures]
    for key, expected in step.expect.items():
        if fault := key_fault(key, creatures):
            yield fault[0] + suggesting(fault[1])
        elif not agrees(expected, actual := observe(key, combat, result)):
            because = f" ({result.refusal.message})" if key == "refused" and result.refusal else ""
            yield f"{key}: expected {json.dumps(expected, default=str)}, got {json.dumps(actual)}{because}"
    for sides, faces in dice.unused.items():
        yield f"rolls left over: d{sides} {faces}"


def find_scenarios(paths: Iterable[Path]) -> Iterator[Path]:
    """The files named, and the scenarios below the folders named. A file too broken to tell counts as one."""
    for root in paths:
        yield from (path for path in json_files(root) if path == root or _may_be_scenario(path))


def _may_be_scenario(path: Path) -> bool:
    try:
        data = Document.read(path).data
    except ContentError:
        return True
    kind = kind_of(data, path.name)
    if kind is None:
        return isinstance(data, dict) and "steps" in data
    # An encounter with no steps is no test, but one with a misspelt "steps" must not be passed over.
    known = {key.alias for key in Encounter.model_fields.values()} - {"steps"}
    return kind == "encounter" and not data.keys() <= known
