"""Typed dicts for encounters, so that a type checker finds a wrong key. The keys are those of the files."""

# Made by scripts/generate.py from the schema. Do not edit.
# ruff: noqa: E501, UP013
# fmt: off

from collections.abc import Mapping, Sequence
from typing import Any, Literal, Required, TypedDict

DisengageAction = TypedDict("DisengageAction", {
    "enabled": bool,
    "consumesAction": bool,
}, total=False)

Map = TypedDict("Map", {
    "width": int,
    "height": int,
    "blocked": Sequence[str],
    "difficult": Sequence[str],
    "halfCover": Sequence[str],
    "threeQuartersCover": Sequence[str],
}, total=False)

ExtraDamage = TypedDict("ExtraDamage", {
    "damage": Required[str],
    "damageType": Required[Literal["acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic", "piercing", "poison", "psychic", "radiant", "slashing", "thunder"]],
}, total=False)

InnateSpell = TypedDict("InnateSpell", {
    "uses": int,
    "level": int,
    "silent": bool,
    "selfOnly": bool,
    "pool": str,
    "cued": bool,
}, total=False)

AgainstPlainWeapons = TypedDict("AgainstPlainWeapons", {
    "types": Required[Sequence[Literal["acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic", "piercing", "poison", "psychic", "radiant", "slashing", "thunder"]]],
    "unless": Sequence[str],
}, total=False)

Step = TypedDict("Step", {
    "do": Required[str],
    "rolls": Mapping[str, Sequence[int]],
    "expect": Mapping[str, Any],
    "note": str,
}, total=False)

OpportunityAttacks = TypedDict("OpportunityAttacks", {
    "enabled": bool,
    "requiresMeleeWeapon": bool,
    "oneReactionPerRound": bool,
    "disengageAction": DisengageAction,
    "description": str,
}, total=False)

Weapon = TypedDict("Weapon", {
    "id": Required[str],
    "bonus": Required[int],
    "damage": Required[str],
    "damageType": Required[Literal["acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic", "piercing", "poison", "psychic", "radiant", "slashing", "thunder"]],
    "reach": int,
    "range": int,
    "longRange": int,
    "tags": Sequence[str],
    "extraDamage": Sequence[ExtraDamage],
    "onHit": Sequence[Mapping[str, Any]],
}, total=False)

Settings = TypedDict("Settings", {
    "$schema": str,
    "formatVersion": int,
    "accept": Sequence[Literal["not-canonical", "not-content", "unused-settings", "other-edition", "no-effect", "cannot-fire", "constant-test", "wrong-timing", "damage-apart", "ends-for-all", "shared-counter", "first-target-only", "still-targeted", "tests-owner", "unclear-default", "bonus-overlap", "no-reach", "unreachable-step", "self-trigger", "only-prose", "never-offered", "ends-at-once", "unclear-who", "harms-owner", "never-scales", "unread-counter", "unknown-flag", "unread-flag", "unknown-tag", "not-fired"]],
    "kind": Literal["settings"],
    "preset": Literal["5e", "2014", "2024"],
    "opportunityAttacks": OpportunityAttacks,
    "reactionRefresh": Literal["round_start", "turn_start"],
    "attackDice": str,
    "features": Sequence[str],
    "edition": Literal["2014", "2024"],
    "dying": bool,
    "wakeProne": bool,
    "spellLimit": Literal["none", "bonus_action", "one_slot"],
    "alliesAreDifficult": bool,
    "throughEnemies": Literal["never", "by_size", "by_size_or_incapacitated"],
    "offHand": Literal["any", "light_melee", "light"],
    "unarmedStrike": Literal["last_resort", "everyone"],
    "grappling": Literal["contest", "save"],
    "dismissing": Literal["any_time", "action", "free"],
    "overlappingZones": Literal["each", "strongest"],
    "conditions": Literal["basic", "2014", "2024"],
    "concentrationCap": int,
    "creatureCover": bool,
    "chooseOrder": bool,
    "rollInitiative": bool,
}, total=False)

Creature = TypedDict("Creature", {
    "id": Required[str],
    "name": str,
    "from": str,
    "hp": int,
    "maxHp": int,
    "tempHp": int,
    "ac": int,
    "size": Literal["tiny", "small", "medium", "large", "huge", "gargantuan"],
    "type": Literal["aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey", "fiend", "giant", "humanoid", "monstrosity", "ooze", "plant", "undead"],
    "speed": int,
    "speeds": Mapping[Literal["fly", "swim", "climb"], int],
    "senses": Mapping[Literal["blindsight", "truesight", "darkvision"], int],
    "level": int,
    "challenge": str,
    "proficiency": int,
    "initiative": int,
    "initiativeBonus": int,
    "attacks": int,
    "multiattack": Sequence[Sequence[str] | str],
    "legendaryActions": int,
    "modifiers": Mapping[Literal["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"], int],
    "saves": Mapping[Literal["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"], int],
    "skills": Mapping[Literal["athletics", "acrobatics", "sleight_of_hand", "stealth", "arcana", "history", "investigation", "nature", "religion", "animal_handling", "insight", "medicine", "perception", "survival", "deception", "intimidation", "performance", "persuasion"], int],
    "spellAttack": int,
    "spellDc": int,
    "spellModifier": int,
    "slots": Mapping[str, int],
    "spells": Sequence[str],
    "innate": Mapping[str, InnateSpell],
    "features": Sequence[Mapping[str, Any] | str],
    "pools": Mapping[str, int],
    "flags": Sequence[str],
    "conditions": Sequence[Literal["blinded", "charmed", "deafened", "frightened", "grappled", "incapacitated", "invisible", "paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned", "unconscious"]],
    "exhaustion": int,
    "deathSaves": bool,
    "resistances": Sequence[AgainstPlainWeapons | Literal["acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic", "piercing", "poison", "psychic", "radiant", "slashing", "thunder"]],
    "immunities": Sequence[AgainstPlainWeapons | Literal["acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic", "piercing", "poison", "psychic", "radiant", "slashing", "thunder"]],
    "vulnerabilities": Sequence[Literal["acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic", "piercing", "poison", "psychic", "radiant", "slashing", "thunder"]],
    "conditionImmunities": Sequence[Literal["blinded", "charmed", "deafened", "frightened", "grappled", "incapacitated", "invisible", "paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned", "unconscious", "exhaustion"]],
    "weapons": Sequence[Weapon],
    "reactions": Literal["ask", "ask_if_useful", "always", "always_if_useful", "never"],
    "policies": Mapping[str, Literal["ask", "ask_if_useful", "always", "always_if_useful", "never"]],
    "hitDice": str,
    "slotRest": Literal["short", "long"],
    "team": Required[str],
    "at": Required[str],
    "maxSlots": Mapping[str, int],
    "left": Mapping[str, int],
    "state": Literal["stable", "dead"],
    "data": Any,
}, total=False)

Encounter = TypedDict("Encounter", {
    "$schema": str,
    "formatVersion": int,
    "accept": Sequence[Literal["not-canonical", "not-content", "unused-settings", "other-edition", "no-effect", "cannot-fire", "constant-test", "wrong-timing", "damage-apart", "ends-for-all", "shared-counter", "first-target-only", "still-targeted", "tests-owner", "unclear-default", "bonus-overlap", "no-reach", "unreachable-step", "self-trigger", "only-prose", "never-offered", "ends-at-once", "unclear-who", "harms-owner", "never-scales", "unread-counter", "unknown-flag", "unread-flag", "unknown-tag", "not-fired"]],
    "kind": Literal["encounter", "scenario"],
    "name": str,
    "description": str,
    "rules": Settings | str,
    "content": Sequence[Mapping[str, Any] | str],
    "map": Map,
    "creatures": Required[Sequence[Creature]],
    "rolls": Mapping[str, Sequence[int]],
    "steps": Sequence[Step],
}, total=False)
