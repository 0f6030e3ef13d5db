"""Made-up monsters, in the formats of Open5e's API and of 5e-database."""

ABILITIES = "strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"


def blow(rider="", dice="5 (1d6 + 2)", kind="piercing"):
    return f"Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: {dice} {kind} damage{rider}."


def action(name, desc, kind="ACTION", **keys):
    return {"name": name, "desc": desc, "action_type": kind, **keys}


BITE, CLAW = action("Bite", blow()), action("Claw", blow(dice="4 (1d4 + 2)", kind="slashing"))


def reply(*actions, traits=(), **keys):
    return {
        "key": "fen_mudlark",
        "name": "Mudlark",
        "document": {"name": "Fen Folio", "gamesystem": {"key": "5e-2014"}},
        "size": {"key": "medium", "name": "Medium"},
        "type": {"key": "monstrosity", "name": "Monstrosity"},
        "challenge_rating": 2,
        "hit_points": 40,
        "armor_class": 13,
        "speed": {"walk": 30},
        "ability_scores": dict(zip(ABILITIES, (14, 12, 13, 6, 10, 16), strict=True)),
        "saving_throws": {"constitution": 3},
        "actions": list(actions or [BITE]),
        "traits": [{"name": name, "desc": desc} for name, desc in dict(traits).items()],
        **keys,
    }


def entry(**keys):
    return {
        "index": "mudlark",
        "name": "Mudlark",
        "url": "/api/2014/monsters/mudlark",
        "size": "Medium",
        "type": "monstrosity",
        "challenge_rating": 2,
        "hit_points": 40,
        "armor_class": [{"type": "natural", "value": 13}],
        "speed": {"walk": "30 ft."},
        **dict(zip(ABILITIES, (14, 12, 13, 6, 10, 16), strict=True)),
        "proficiencies": [{"value": 3, "proficiency": {"index": "saving-throw-con", "name": "Saving Throw: CON"}}],
        "actions": [{"name": "Bite", "desc": blow(), "attack_bonus": 9}],
        **keys,
    }


def tables():
    """The same monster as Open5e's data files hold it, with a row of attacks that is wrong."""
    scores = {f"ability_score_{name}": score for name, score in reply()["ability_scores"].items()}
    own = {"name": "Mudlark", "document": "fen", "size": "medium", "type": "monstrosity", "challenge_rating": "2.000"}
    own |= {"hit_points": 40, "armor_class": 13, "walk": 30, "saving_throw_constitution": 3, **scores}
    rows = {
        "Document": ("fen", {"name": "Fen Folio", "gamesystem": "5e-2014"}),
        "Creature": ("fen_mudlark", own),
        "CreatureAction": ("fen_mudlark_bite", BITE | {"parent": "fen_mudlark"}),
        "CreatureActionAttack": ("x", {"parent": "fen_mudlark_bite", "to_hit_mod": 9, "damage_type": "thunder"}),
    }
    return {name: [{"model": f"api_v2.{name.lower()}", "pk": pk, "fields": row}] for name, (pk, row) in rows.items()}
