"""Faults in a scenario's steps that show without playing it."""

import re
from collections.abc import Iterator

from triggers import commands
from triggers.combat.parser import parse
from triggers.content.diagnostics import Problem
from triggers.content.encounter import Encounter
from triggers.content.errors import closest
from triggers.content.library import Library
from triggers.engine import Refusal
from triggers.scenarios.expectations import key_fault
from triggers.wording import folded


def check_steps(encounter: Encounter, library: Library) -> Iterator[Problem]:
    """Commands that cannot be parsed, unknown creatures and `expect` keys, and impossible faces."""
    ids = {creature.id.lower() for creature in encounter.creatures}
    # One who is summoned goes by its stat block's id and a number.
    numbered = re.findall(
        r"([a-z0-9-]+)(-[0-9]+)\b", " ".join(t for step in encounter.steps for t in (step.do, *step.expect))
    )
    ids |= {name + number for name, number in numbered if library._stat_block(name)}
    names = ids | {folded(creature.name) for creature in encounter.creatures if creature.name}
    for index, step in enumerate(encounter.steps):
        at = ("steps", index)
        refused = step.expect.get("refused")
        try:
            command = parse(step.do)
        except Refusal as refusal:
            if not refused:
                yield Problem("bad-step", (*at, "do"), f"Column {refusal.column} of this command: {refusal.message}")
        else:
            if isinstance(command, commands.Join):
                ids.add(str(command.creature.get("id")).casefold())
                names |= {folded(str(command.creature.get(key))) for key in ("id", "name")}
            for name in (name for name in _creatures_in(command) if name not in names and not refused):
                yield Problem(
                    "unknown-reference", (*at, "do"), f'There is no creature "{name}".', closest(name, sorted(ids))
                )
        for key in step.expect:
            if fault := key_fault(key, sorted(ids)):
                yield Problem("bad-step", (*at, "expect", key), *fault, on_key=True)
        for die, faces in step.rolls.items():
            for position in (i for i, face in enumerate(faces) if not 1 <= face <= int(die[1:])):
                yield Problem("invalid-value", (*at, "rolls", die, position), f"A {die} cannot show {faces[position]}.")


def _creatures_in(command: commands.Command) -> list[str]:
    to = () if isinstance(command, commands.Move | commands.Provoke) else getattr(command, "to", None) or ()
    return [*([command.by] if command.by else []), *([to] if isinstance(to, str) else to)]
