"""Short ways to write creatures, spells and fights."""

from triggers import Combat, ScriptedDice

SWORD = {"id": "sword", "bonus": 5, "damage": "1d6+2", "damageType": "slashing"}
BURN = {"type": "damage", "dice": "1", "damageType": "fire"}
END = {"type": "end_spell"}


def hero(name="elara", at="C3", **keys):
    sheet = {"id": name, "team": "party", "at": at, "hp": 30, "ac": 14, "weapons": [SWORD]}
    return sheet | {"spellAttack": 5, "spellDc": 13, "slots": {"1": 2, "2": 2, "3": 2}} | keys


def foe(name="orc", at="D3", **keys):
    return hero(name, at, **{"team": "foes"} | keys)


def effect(trigger, *do, **keys):
    return {"trigger": {"type": trigger} if isinstance(trigger, str) else trigger, "do": list(do)} | keys


def spell(*effects, **keys):
    return {
        "id": "spark",
        "name": "Spark",
        "level": 0,
        "castingTime": {"value": 1, "unit": "action"},
        "range": {"type": "ranged", "distance": 60},
        "duration": {"type": "timed", "value": 1, "unit": "minute"},
        "effects": list(effects) or [effect("immediate", BURN)],
    } | keys


def fight(*creatures, faces=None, explain=False, **keys):
    """A fight with scripted faces, or else seeded dice."""
    dice = None if faces is None else ScriptedDice(faces)
    return Combat({"creatures": list(creatures), **keys}, dice=dice, seed=1, explain=explain)


def play(combat, *commands):
    """Give commands that must all be accepted, and return the last result."""
    for command in commands:
        result = combat.do(command)
        assert result, f"{command}: {result.refusal}"
    return result


def of_type(events, kind):
    return [event for event in events if isinstance(event, kind)]
