"""Playing a scenario, and judging it."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial

from triggers.combat.combat import Combat
from triggers.combat.results import Result
from triggers.content.diagnostics import ContentError
from triggers.content.encounter import ScenarioStep
from triggers.content.errors import TriggersError, printable, suggesting
from triggers.content.library import Library
from triggers.content.loader import Setup, load_setup
from triggers.content.reader import Input
from triggers.content.spell import Feature
from triggers.engine import ScriptedDice, SeededDice, TriggerLoopError
from triggers.events import Event
from triggers.narration import Narrator
from triggers.scenarios.expectations import Seen, agrees, key_fault, observe
from triggers.wording import listing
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
    _own: tuple[Feature, ...] = ()
    """The features that its creatures bring with them."""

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

    def load(self, rolls: Mapping[str, list[int]]) -> None:
        self.script = ScriptedDice({int(die[1:]): faces for die, faces in rolls.items()})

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
    return judge(setup, reload=reload, seed=seed)


def judge(setup: Setup, *, reload: bool = False, seed: int | str | None = None) -> Outcome:
    """As `play`, but an encounter with no steps fails."""
    if not setup.encounter.steps:
        return Outcome(setup.encounter.name, error='This encounter has no "steps", so it tests nothing.')
    return play(setup, reload=reload, seed=seed)


def play(setup: Setup, *, reload: bool = False, seed: int | str | None = None) -> Outcome:
    """Play a scenario that is already loaded."""
    known = tuple(name for creature in setup.encounter.creatures for name in creature.needs)
    own = tuple(feature for creature in setup.encounter.creatures for feature in creature.own_features)
    outcome = Outcome(setup.encounter.name, library=setup.library, _known=known, _own=own)
    dice = _StepDice(seed)
    dice.load(setup.encounter.rolls or {})
    try:
        combat = Combat(setup, dice=dice, explain=True, history=False)
    except TriggersError as error:
        outcome.error = printable(f"Before the first step: {error}")
        return outcome
    outcome.steps.append(Played(0, "", combat.opening, tuple(_left_over(dice.script))))
    for number, step in enumerate(setup.encounter.steps if outcome.passed else (), 1):
        dice.load(step.rolls)
        # A command that raises is taken back, so what led up to the error is gathered as it happens.
        seen: list[Event] = []
        combat.signals.on_event.connect(watcher := partial(_gather, seen))
        try:
            result = combat.do(step.do)
            if reload:
                saved = json.loads(json.dumps(combat.to_json()))
                combat = Combat.load(saved, dice=dice, vocabulary=setup.library.vocabulary, explain=True, history=False)
            faults = tuple(_faults(step, Seen(combat, result), dice.script))
        except TriggerLoopError as error:
            result = Result(seen[:_SHOWN])
            # The command was taken back, so whatever dice it was given do not count.
            is_expected = step.expect.get("error")
            faults = (
                tuple(_faults(step, Seen(combat, result, "trigger_loop"), ScriptedDice()))
                if is_expected
                else (str(error),)
            )
        except TriggersError as error:
            result, faults = Result(seen[:_SHOWN]), (str(error),)
        combat.signals.on_event.disconnect(watcher)
        outcome.steps.append(Played(number, step.do, result, faults))
        if faults:
            break
    return outcome


def _gather(seen: list[Event], _: Creature, event: Event) -> None:
    seen.append(event)


def _faults(step: ScenarioStep, seen: Seen, dice: ScriptedDice) -> Iterator[str]:
    combat, result, _ = seen
    if result.refusal and not step.expect.get("refused"):
        yield f"refused ({result.refusal.code}): {result.refusal.message}"
        return
    creatures = [creature.id for creature in combat.creatures]
    for key, expected in step.expect.items():
        if fault := key_fault(key, creatures):
            yield fault[0] + suggesting(fault[1])
        elif unknown := _unknown_sources(key, expected, combat):
            yield f"{key}: nobody in this fight has {listing(unknown, 'or')}"
        elif not agrees(expected, actual := observe(key, seen, expected)):
            because = f" ({result.refusal.message})" if key == "refused" and result.refusal else ""
            because = because or _why_silent(result, key, expected)
            yield f"{key}: expected {json.dumps(expected, default=str)}, got {json.dumps(actual)}{because}"
    yield from _left_over(dice)


def _left_over(dice: ScriptedDice) -> Iterator[str]:
    return (f"rolls left over: d{sides} {faces}" for sides, faces in dice.unused.items())


def _why_silent(result: Result, key: str, expected: object) -> str:
    wanted = expected if key == "fired" and isinstance(expected, list) else ()
    reasons = dict.fromkeys(f"{s.source}: {s.reason}" for s in result.silences if s.source in wanted)
    return f" ({'; '.join(reasons)})" if reasons else ""


def _unknown_sources(key: str, expected: object, combat: Combat) -> list[str]:
    """The ids in `silent` that could never fire, such as a misspelt one."""
    named = [str(name).casefold() for name in expected] if key == "silent" and isinstance(expected, list) else []
    running = {casting.source for casting in combat.castings()}
    return [name for name in named if name not in running and not any(combat.entry(who, name) for who in combat)]
