"""Holding the converted spell against its prose, which often has rules that no field states.

Each thing that the spell does accounts for some words. A sentence with any other word is left to the referee.
That errs on the safe side: it can hold back a spell that is complete, but a rule has to hide in words that are
all accounted for to slip through.
"""

import re
from collections.abc import Iterator

from triggers.content.words import ABILITIES, CREATURE_TYPES, DAMAGE_TYPES, STATUSES
from triggers.importing.aralia.draft import Draft, Prose
from triggers.importing.tree import nodes

_GLUE = """a an and or the of to on in at it its is that this you your one must make makes can see within range for by
with from target creature object spell choose choice touch has have be as s then cast against"""

_ACCOUNTS_FOR = {
    "damage": "take takes taking damage deal deals",
    "heal": "regain regains number hit points equal healing",
    "temp_hp": "gain gains temporary hit points",
    "attack": "attack roll hit hits",
    "melee_spell": "melee reach",
    "ranged_spell": "ranged",
    "melee_weapon": "melee weapon attack normal effects suffers",
    "save": "saving throw save saves succeed fails failed failure",
    "halfOnSuccess": "half much successful success only",
    "halfOnMiss": "miss half much initial only",
    "condition": "condition",
    "remove_condition": "end ends condition",
    "compel": "immediately use reaction available move far away",
    "line": "long wide 5 direction",
    "prone": "fall falls knocked",
    "push": "pushed away feet",
    "pull": "pulled feet toward closer",
    "teleport": "teleport up feet unoccupied space",
    "speed": "speed reduced feet",
    "ac": "ac bonus armor class granting",
    "resist": "resistance damage",
    "no_reactions": "can't take reactions",
    "no_healing": "can't regain hit points",
    "change_roll": "roll rolls whenever",
    "add": "adds",
    "subtract": "subtract subtracts",
    "once": "next first time",
    "until": "until before start end next turn",
    "timed": "duration until before ends",
    "on_target_attack": "attack attacks attacker made",
    "on_attack_hit": "attack attacks hit extra",
    "on_save": "saving throw save",
    "on_enter_area": "enters moves into area also",
    "first_per_turn": "first time turn",
    "turn_start": "start starts turn turns each there",
    "turn_end": "end ends turn turns each there",
    "on_damage_taken": "damaged",
    "weapon": "weapons",
    "area": "each creatures all area foot feet centered point originating",
    "zone": "each creatures area foot feet centered point standing when appears",
    "radius": "sphere emanation",
    "self": "other",
    "difficult": "terrain",
    "ranged": "feet",
    "count": "up creatures targets each",
    "split": "dart darts ray rays beam beams each all them several direct create hurl hit hits strike strikes "
    "simultaneously",
    "spell_modifier": "plus spellcasting ability modifier equal",
    "is_type": "no effect",
    "ignoresCover": "gains no benefit half cover three quarters",
    "stabilize": "becomes stable 0 hit points isn't dead",
    "max_hp": "hit point points maximum current increase",
    "perSlot": "using higher level slot above each per when increases increase additional more creates create",
    "atLevel": "cantrip upgrade increases when reach level levels character scaling tier",
}
_LITERAL = {
    *ABILITIES, *DAMAGE_TYPES, *STATUSES, "advantage", "disadvantage", "cone", "cube", "line", "radius", "melee",
    "ranged", "weapon", "difficult",
}  # fmt: skip
"""Values that account for themselves."""

_RULES = """if unless until while when whenever each every can't cannot not no only instead also again but except damage
save saves saving advantage disadvantage speed feet foot hit miss attack attacks turn turns round action reaction bonus
check checks ends half twice double extra additional ac resistance immune immunity pushed pulled knocked moves move
regain regains gains loses becomes dies drops teleport second other another willing undead construct humanoid beast
fiend plant large larger smaller cover sheds ignites temporary reduced maximum may gain fly flying swim climb hover
summon transform transforms obscured darkness darkvision stable stabilize dead"""
_RULE_WORDS = {*_RULES.split(), *ABILITIES, *STATUSES}
_RESTATING = "each every when while hit gain gains bonus action no not cannot feet"
_NUMBERS = {"two": "2", "three": "3", "four": "4", "five": "5", "six": "6"}

# What the prose must mention if the fields state it.
_EXPECTED = {
    "halfOnSuccess": ("half", "half damage on a successful save"),
    "temp_hp": ("temporary", "temporary hit points"),
    "on_enter_area": (r"enters|moves into|comes within", "an effect on entering the area"),
    "turn_start": (r"starts? (of )?(each|its|their|the|your)", "an effect at the start of a turn"),
    "turn_end": (r"ends? (of )?(each|its|their|the|your)", "an effect at the end of a turn"),
    "halfOnMiss": ("half", "half damage on a miss"),
    "attack": ("attack|on a hit", "an attack"),
    **{ability: (ability, f"a roll of {ability}") for ability in ABILITIES},
    **{word: (word, word) for word in (*DAMAGE_TYPES, *STATUSES)},
}


def _words(text: str) -> set[str]:
    plain = re.sub(r"(?<=[0-9])(st|nd|rd|th)\b", "", text.replace("\u2019", "'").lower())
    return {_NUMBERS.get(word, word) for word in re.findall(r"[0-9]*d[0-9]+|[0-9]+|[^\W\d_]+(?:'t)?", plain)}


def _facts(played: object) -> set[str]:
    """Every key and plain value in some part of a spell, but for what is only told to the referee."""
    found: set[str] = set()
    for node in nodes(played):
        if node.get("type") != "manual":
            found.update(node)
            for value in node.values():
                items = value if isinstance(value, list) else [value]
                found.update(str(item) for item in items if isinstance(item, str | int) and item is not True)
    return found


def unaccounted(draft: Draft) -> Iterator[tuple[str, Prose]]:
    """Each sentence that the spell does not wholly carry out, with its field."""
    facts = _facts(draft.spell)
    known = {word for fact in facts for word in _ACCOUNTS_FOR.get(fact, "").split()} | set(_GLUE.split())
    known |= {word for fact in facts if fact in _LITERAL or re.fullmatch(r"[-+0-9d]+", fact) for word in _words(fact)}
    known |= {word for fact in facts if fact in CREATURE_TYPES for word in (fact, f"{fact}s")}
    for index, sentence in enumerate(draft.prose.sentences()):
        # A spell opens with how it looks, which no list of words can cover. There, only rules are looked for.
        flavor = index == 0 and not sentence.says(r"[0-9]d[0-9]|\bdamage\b|saving throw|the target|condition")
        if (words := _words(sentence) - known) and (not flavor or _has_rule(words)):
            yield "description", sentence
    scales = facts & {"perSlot", "atSlot", "atLevel"}
    for key in "higherLevels", "higherLevelsDescription":
        for sentence in Prose(draft.source.text(key)).sentences():
            if _words(sentence) - known - {str(draft.spell["level"] + 1)} or not scales:
                yield key, sentence
    # An effect's description mostly restates the spell's, so only what it adds is looked at.
    known |= _words(draft.prose) | set(_RESTATING.split())
    told = {node.get("text") for node in nodes(draft.spell)}
    for effect in draft.effects:
        text = Prose(effect.text("description"))
        # The spell's own time is restated in many ways, and is no rule of the effect.
        rest = re.sub(r"(?i)for (up to )?[0-9]+ (minute|hour)s? with concentration", "", text)
        if text not in told and _has_rule(_words(rest) - known):
            yield effect.place("description"), text


def _has_rule(words: set[str]) -> bool:
    return any(word in _RULE_WORDS or word[-1].isdigit() for word in words)


def check_agreement(draft: Draft) -> None:
    """Flag what the fields state and the prose does not. The fields are followed."""
    prose, effects = draft.prose, draft.spell["effects"]
    if not prose.says(r"damage|sav(e|ing)|hit point"):
        return
    facts = _facts([effect["do"] for effect in effects]) - {"turn_start", "turn_end"}
    facts |= {effect["trigger"]["type"] for effect in effects}
    missing = [meaning for fact, (pattern, meaning) in _EXPECTED.items() if fact in facts and not prose.says(pattern)]
    if prose.says(r"[0-9]d[0-9]"):
        rolled = (found[0] for node in nodes(effects) if (found := re.match(r"[0-9]+d[0-9]+", node.get("dice", ""))))
        missing += [dice for dice in rolled if dice not in _words(prose)]
    sentences = prose.sentences()
    dealt = next((i for i, s in enumerate(sentences) if s.says(r"[0-9]d[0-9]+ \w+ damage")), None)
    first = next((effect for effect in draft.effects if "damage" in effect), None)
    saved = first is not None and first.child("condition").peek("type") == "save"
    if saved and dealt is not None and not any(s.says("sav(e|ing)") for s in sentences[: dealt + 1]):
        missing.append("a save against the first damage")
    for meaning in missing:
        draft.assume("effects", f"The fields give {meaning}, and the description does not. The fields are followed.")
