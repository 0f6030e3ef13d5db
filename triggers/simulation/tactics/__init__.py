"""A computer player that knows no spell by name, and judges each by its data."""

from collections.abc import Callable

from triggers.combat.combat import Combat
from triggers.commands import Command
from triggers.simulation.tactics.answers import answer
from triggers.simulation.tactics.turn import next_command

Tactics = Callable[[Combat], Command | str]
"""Gives the next command for whoever must act or answer."""


def simple_tactics(combat: Combat) -> Command:
    """The next command for whoever must act or answer now. It changes nothing, and rolls no dice.

    In a fight that has not been ended, the command is never refused, and a turn always comes to `end-turn`.
    """
    if question := combat.question:
        return answer(combat, question)
    return next_command(combat)
