"""Small fights for the tests of what a bot or a web back end needs."""

from triggers import Combat, ScriptedDice

SWORD = {"id": "sword", "bonus": 5, "damage": "4", "damageType": "slashing"}


def one(name, team, at, **keys):
    return {"id": name, "team": team, "at": at, "hp": 30, "ac": 12, "weapons": [SWORD], **keys}


def fight(*creatures, rolls=None, **keys):
    dice = {"seed": 1} if rolls is None else {"dice": ScriptedDice(rolls)}
    return Combat({"creatures": list(creatures), **keys}, **dice)


def play(combat, *lines):
    """The last result. None of the commands may be refused."""
    for line in lines:
        result = combat.do(line)
        assert result, (line, result.refusal)
    return result
