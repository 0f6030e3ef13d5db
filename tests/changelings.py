"""Made-up spells that summon, banish, transform, control and wall in. None allows a save."""

from builders import BURN, effect, spell

BITE = {"id": "bite", "bonus": 30, "damage": "4", "damageType": "piercing"}
HOUND = {"kind": "creature", "id": "hound", "name": "Hound", "hp": 6, "ac": 11, "speed": 40, "weapons": [BITE]}


def made_up(name, *steps, rounds=2, **keys):
    lasts = {"type": "timed", "value": rounds, "unit": "round"}
    first = [effect("immediate", *steps)] if steps else []
    return spell(id=name, name=name.title(), duration=lasts) | {"effects": first} | keys


WHISTLE = made_up("whistle", {"type": "summon", "creatures": ["hound"]})
EXILE = made_up("exile", {"type": "banish"})
OBLIVION = made_up("oblivion", {"type": "banish", "until": "removed"}, duration={"type": "instantaneous"})
HOUNDIFY = made_up("houndify", {"type": "transform", "creatures": ["hound"]})
THRALL = made_up("thrall", {"type": "control"})
RAMPART = made_up("rampart", zone={"shape": "wall", "size": 30, "ring": 5, "solid": "wall"})
MIST = made_up("mist", zone={"size": 5, "obscured": "fog"})
HAIL = made_up("hail", BURN, area={"size": 0, "count": 3}, duration={"type": "instantaneous"})
CONTENT = [HOUND, WHISTLE, EXILE, OBLIVION, HOUNDIFY, THRALL, RAMPART, MIST, HAIL]
SPELLS = [one["id"] for one in CONTENT[1:]]
