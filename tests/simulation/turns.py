"""What the tests of the tactics share."""

from builders import play

from triggers import commands
from triggers.simulation import simple_tactics

BOW = {"id": "bow", "bonus": 5, "damage": "1d6", "damageType": "piercing", "range": 80}
INSTANT = {"type": "instantaneous"}


def turn(combat):
    """Play the active creature's turn, and return its commands as text, without the last."""
    given = []
    while not isinstance(command := simple_tactics(combat), commands.EndTurn):
        play(combat, command)
        given.append(str(command))
        assert len(given) < 30, given
    play(combat, command)
    return given
