"""What is written is what plays: each key of each word, changed where it stands, is either felt or diagnosed.

For a longer look, run `python tests/properties/sweep.py FIRST_SEED LAST_SEED`. It lists the changes that its fights did
not feel. Each is a trap, or else two ways of saying one thing, or something that these fights seldom come to.
"""

import copy
import json
import random
import re
import sys
from itertools import islice
from pathlib import Path

from triggers import Combat, SeededDice, TriggerLoopError, load, validate
from triggers.content import scopes
from triggers.content.loader import load_setup

SCHEMA = json.loads((Path(__file__).parents[2] / "schemas/spell.schema.json").read_text())
HURT = {"type": "damage", "dice": "3", "damageType": "fire"}
MARK = {"type": "damage", "dice": "1d12", "damageType": "force", "who": "owner"}
PRONE = {"type": "has_condition", "condition": "prone", "who": "owner"}
HEALTHY = {"type": "hit_points", "atLeast": 45, "who": "owner"}
MINUTES = {"type": "timed", "value": 3, "unit": "round"}
HEADERS = [
    {},
    {"range": {"type": "self"}},
    {"targets": {"count": 3}},
    {"zone": {"size": 10}},
    {"area": {"size": 10}},
    {"range": {"type": "self"}, "zone": {"size": 10, "follows": "owner"}},
    {"duration": {"type": "instantaneous"}},
    {"duration": MINUTES | {"concentration": True}},
    {"kind": "feature"},
]
FILTERS = [{"side": "enemy"}, {"side": "ally"}, {"within": 5}, {"in": "zone"}]

# Values far enough apart for a short fight to tell, for the keys whose schema lists none.
VALUES = {
    "ac": [4, 13], "add": [3, 7], "subtract": [2, 6], "by": [1, 3], "plus": [2, "level"],
    "dc": [3, 25],
    "atLeast": [35, 45], "atMost": [1, 45], "set": [0, 60], "percent": [50, 150], "amount": [1, 2],
    "value": ["level", "slot"],
    "dice": ["1d20", "2d20"], "perSlot": ["1d4", "2d4"], "atSlot": [{"2": "3d4"}], "atLevel": [{"3": "3d4"}],
    "levels": [1, 3], "weapon": ["sword", "bow"], "skills": [["athletics"], ["insight"]], "or": ["wisdom", "strength"],
    "against": [{"who": "owner", "skills": ["athletics"]}, {"who": "owner", "skills": ["insight"]}],
    "types": [["undead"], ["beast"]], "states": [["dying"], ["dead"]], "feature": ["shove-prone", "help"],
    "setting": ["opportunity_attacks", "one_reaction_per_round", "dying"],
    "feet": [5, 15], "within": [5, 20], "over": [5, 15],
    "maxLevel": [0, 1], "priority": [50, -50],
    "tag": ["opportunity", "keen"], "tags": [["keen"]], "flag": ["no_reactions", "no_healing"],
    "counter": ["uses", "more"], "option": ["one", "two"], "routine": ["mark", "other"], "weaponTag": ["keen"],
    "between": [["owner", "target"], ["owner", "actor"], ["actor", "recipient"]],
    "damageType": ["cold", "acid"], "damageTypes": [["fire"], ["slashing"]], "condition": ["prone", "poisoned"],
    "conditions": [["prone"], ["poisoned"]], "abilities": [["wisdom"], ["strength"]], "ability": ["wisdom", "strength"],
    "halvedBy": ["wisdom", "strength"], "modes": [["walk"], ["slide"], ["teleport"]], "does": [["heal"], ["damage"]],
    "reasons": [["expired"], ["dismissed"], ["concentration"], ["step"]], "when": [PRONE, HEALTHY],
    "until": ["turn_end", "zone_exit", {"type": "turn_start", "of": "owner"}, {"type": "turn_end", "of": "target"}],
    "sustainCost": [{"actionType": "bonus_action", "optional": True}, {"actionType": "action", "optional": False}],
    "options": [[{"id": "one", "do": [MARK]}, {"id": "two"}], [{"id": "one"}, {"id": "two", "do": [MARK]}]],
    "creatures": [["wolf"], ["black-bear"]], "count": [1, 2], "bonus": [4, 12], "damageBonus": [2, 7], "base": [16, 45],
    "maxChallenge": [0, 5], "stats": [{"hp": 3}, {"hp": 30}], "rollIf": [PRONE, HEALTHY], "level": [0, 5],
    "explodes": [1, 9], "leaves": [30, 45], "and": [[{"dice": "2", "damageType": "acid"}]], "attacks": [1, 2],
    "rows": [[{"upTo": 9, "do": [MARK]}], [{"upTo": 16, "do": [MARK]}]], "what": ["cold", "poisoned"],
    "area": [{"size": 5}, {"size": 20}], "direction": ["away", "toward", "north"], "unless": ["keen"],
    "components": [["verbal"], ["material"]], "imposedBy": [["undead"], ["beast"]], "keeps": [["mind"], ["spells"]],
    "from": ["zone"], "leaps": [{"within": 30}], "senses": [["blindsight"], ["truesight"]],
    "stat": ["ac", "speed", "max_hp", "size"], "weapons": [["bow"], ["keen"]],
    **dict.fromkeys(("do", "then", "onHit", "onFail", "onBump"), ([MARK], [MARK] * 2)),
    **dict.fromkeys(("else", "onMiss", "onSuccess", "onBadFail"), ([MARK] * 3, [MARK] * 4)),
}  # fmt: skip
BY_WORD = {
    ("on_use", "range"): [5, 30],
    ("summon", "creatures"): [["wolf"], ["black-bear", "wolf"]],
    ("transform", "creatures"): [["frog", "mammoth"], ["mammoth", "wolf"]],
    ("all", "of"): [[PRONE], [HEALTHY]],
    ("any", "of"): [[PRONE], [HEALTHY]],
    ("not", "of"): [PRONE, HEALTHY],
    ("chance", "atLeast"): [12, 18],
    ("counter", "atLeast"): [4, 8],
    ("counter", "atMost"): [3, 7],
    ("imposes", "atLeast"): [1, 2],
    ("imposes", "condition"): ["poisoned", "poisoned", "poisoned", "prone"],
    ("compare", "atLeast"): [2, 3],
    ("compare", "atMost"): [1, 4],
    ("modify", "atLeast"): [16, 70],
    ("modify", "add"): [1, 15],
    ("dispel", "level"): [0],
    ("cast", "spell"): ["fire-bolt"],
    ("condition", "binds"): [True],
    ("is_type", "byFlag"): [False],
    ("is_size", "atLeast"): ["small", "medium"],
    ("is_size", "atMost"): ["tiny", "small"],
    ("enchant", "dice"): ["1d20", "3d4"],
    ("extra_action", "only"): [["attack"], ["dodge"]],
    ("select", "only"): [PRONE | {"who": "selected"}, HEALTHY | {"who": "selected"}],
    ("has_flag", "flag"): ["undead", "dodging"],
}
# Words that act only on what few files can reach, each with the header of a spell that does as it is cast.
HOMES = {"revive": {"targets": {"states": ["dead", "down"], "count": 3}}}
NEEDS = {"immune": ["conditions"], "enchant": ["bonus"], "imposes": []}
PROSE = {"type", "text"}
# Keys whose values the manual gives as all alike, unless another effect answers the same event.
SYNONYMS = {(word, "timing") for word in ("turn_start", "turn_end", "on_caster_action", "on_attack_miss")}
SYNONYMS |= {("on_caster_action", "of")}
# Keys that need more than one small file to show, each with the scenario that shows it.
SHOWN_ELSEWHERE = {
    "follow.who": "monsters/tow",
    "stabilize.who": "monsters/mercy",
    "revive.rounds": "words/revive-in-time",
    "remove_condition.once": "words/remove-one-cause",
    "teleport.unseen": "words/teleport-unseen",
    "enchant.unless": "words/enchant-unless",
    "revive.who": "words/revive-another",
    "with": "monsters/a-weapon-that-holds",
    "ignoresCover": "monsters/no-cover-for-some-saves",
    "stacks": "words/bonuses-that-stack",
    "own": "words/own-flags",
    "outlasts": "words/outlasts",
    "fallen": "words/select-the-fallen",
    "priority": "words/priority",
    "group": "words/frequency-group",
}


def words(family):
    """The schema of each word of a family."""
    arms = (case["then"]["$ref"].rpartition("/")[2] for case in SCHEMA["$defs"][family]["allOf"])
    return [SCHEMA["$defs"][name] for name in arms]


KEYS = [
    (family, word, key)
    for family in ("Trigger", "Step", "Condition")
    for word in words(family)
    for key in word["properties"]
    for name in [word["properties"]["type"]["const"]]
    if not ({key, f"{name}.{key}"} & {*PROSE, *SHOWN_ELSEWHERE}) and (name, key) not in SYNONYMS
]


def values(word, key):
    name, node = word["properties"]["type"]["const"], word["properties"][key]
    if (name, key) in BY_WORD:
        return BY_WORD[name, key]
    if key == "of" and "if" in node:
        return ["owner", "target", *FILTERS]
    if "enum" in node and len(node["enum"]) < 7 and key not in ("ability", "halvedBy", "or"):
        return node["enum"]
    return [True, False] if node.get("type") == "boolean" else VALUES[key]


def plain(rng, word, *extra):
    """A word with what it must have, and some other keys."""
    keys = [key for key in word["properties"] if key in (*word["required"], *extra) and key not in PROSE]
    part = {"type": word["properties"]["type"]["const"]} | {key: rng.choice(values(word, key)) for key in keys}
    return part | ({"text": "Which?"} if "text" in word["required"] else {})


def _one_of(word):
    """A key without one of whose kind a word means nothing."""
    name = word["properties"]["type"]["const"]
    if name in NEEDS:
        return NEEDS[name]
    kinds = ("add", "atLeast", "half", "over", "ability"), ("onFail", "then", "onHit")
    return [next((key for key in keys if key in word["properties"]), None) for keys in kinds]


def _some_trigger(rng):
    if rng.random() < 0.25:
        return {"type": "immediate"}
    return plain(rng, rng.choice(words("Trigger")), *rng.sample(["of", "timing", "role"], rng.randint(0, 3)))


def _spell(header, effect):
    entry = {"id": "probe", "name": "Probe"}
    if "kind" not in header:
        entry |= {"level": 1, "castingTime": {"unit": "bonus_action"}, "range": {"type": "ranged", "distance": 30}}
        entry |= {"duration": MINUTES}
    text, more = json.dumps(effect), []
    if '"counter"' in text:
        entry["pools"] = {"uses": 4, "more": 8}
        shown = [MARK | {"dice": {"type": "counter", "counter": name}} for name in ("uses", "uses", "more")]
        spent = [] if '"spend"' in text else [{"type": "spend", "counter": name} for name in entry["pools"]]
        more.append({"trigger": {"type": "turn_end", "of": "owner"}, "do": [*shown, *spent]})
    if '"routine"' in text:
        entry["routines"] = {"mark": [HURT], "other": [HURT, HURT]}
        more.append({"trigger": {"type": "on_end"}, "do": [{"type": "run", "routine": r} for r in entry["routines"]]})
    if '"chose"' in text:
        choose = {"type": "choose", "text": "Which?", "options": [{"id": "one"}, {"id": "two"}]}
        more.append({"trigger": {"type": "immediate"}, "do": [choose]})
    if '"remove_flag"' in text:
        flags = [{"type": "flag", "flag": flag, "who": "target"} for flag in VALUES["flag"]]
        more.append({"trigger": {"type": "immediate"}, "do": flags})
    return entry | header | {"effects": [*more, effect]}


def pair(seed, *which):
    """A spell or feature that draws no diagnostic, the same with one key changed, and that key. Or `None`."""
    rng = random.Random(seed)
    family, word, key = which or rng.choice(KEYS)
    keys = [key for _, other, key in KEYS if other is word]
    for _ in range(1000):
        others = [other for other in keys if other in ("who", "timing", "role", "of")]
        part = plain(rng, word, *rng.sample(others, rng.randint(0, min(len(others), 2))), *_one_of(word))
        effect = {"trigger": part if family == "Trigger" else _some_trigger(rng), "do": [MARK]}
        effect |= {"do": [part]} if family == "Step" else {"when": part} if family == "Condition" else {}
        if effect["trigger"]["type"] == "on_opportunity":
            effect["offer"] = "reaction"
        header = rng.choice(HEADERS)
        if part["type"] in HOMES:
            header, effect = HOMES[part["type"]], {"trigger": {"type": "immediate"}, "do": [part]}
        before = copy.deepcopy(_spell(header, effect))
        now = part.get(key, word["properties"][key].get("default"))
        if _diagnosed(before):
            continue
        # Of a switch that the manual explains only for "True:", false is the same as leaving it out.
        told = word["properties"][key]["description"]
        now = False if now is None and "True:" in told and "False:" not in told else now
        if choices := [value for value in values(word, key) if not _says_the_same(before, part, key, now, value)]:
            part[key] = rng.choice(choices)
            return before, _spell(header, effect), key
    return None


def _says_the_same(entry, part, key, one, other):
    """Whether two values are two ways of writing one thing."""
    loaded = load(entry)["probe"]
    scope = scopes.of_effect(scopes.of_file(loaded), loaded, loaded.effects[-1])
    one = "target" if one is None and key == "who" else one
    if key == "between":
        return all(map(scope.are_same, one, other)) or all(map(scope.are_same, one, other[::-1]))
    if isinstance(one, str) and isinstance(other, str) and scope.are_same(one, other):
        return True
    is_once_a_turn = part["type"] in ("turn_start", "turn_end", "on_caster_action")
    return one == other or (
        (is_once_a_turn and {str(one), str(other)} == {"every_time", "first_per_turn"})
        or (key == "whole" and {one, other} == {None, True} and not loaded.has_many_targets)
        or (key == "source" and "ability" in part and {one, other} <= {None, "any", "weapon"})
        or (part["type"] == "nearby" and {str(one), str(other)} == {"anyone", "other"})
        or (key == "movementType" and part.get("modes") == ["slide"] and {one, other} == {"any", "forced"})
    )


def _diagnosed(entry):
    return validate(entry, ignore=["unknown-tag"]).diagnostics


def _helper(name, *steps, **keys):
    head = {"id": name, "name": name, "level": 0, "castingTime": {"unit": "action"}, "tags": ["keen"] * (name == "zap")}
    rest = {"range": {"type": "ranged", "distance": 60}, "duration": {"type": "instantaneous"}}
    return head | rest | keys | {"effects": [{"trigger": {"type": "immediate"}, "do": list(steps)}]}


def _tested(kind, ability):
    kind_of_damage = "fire" if ability == "wisdom" else "slashing"
    return {"type": kind, "ability": ability, "onFail": [HURT | {"dice": "1", "damageType": kind_of_damage}]} | (
        {"halfOnSuccess": True} if kind == "save" else {}
    )


_TESTS = [_tested(kind, ability) for kind in ("save", "check") for ability in ("wisdom", "strength")]
HELPERS = load(
    _helper("zap", {"type": "attack", "using": "ranged_spell", "onHit": [HURT]}, *_TESTS, *_TESTS),
    _helper("jab", {"type": "attack", "using": "melee_spell", "onHit": [HURT]}, _tested("check", "strength"), level=1),
    _helper("dare", _tested("save", "strength"), _tested("check", "wisdom"), area={"size": 5}),
    _helper("swing", {"type": "attack", "using": "weapon"}, level=2),
    _helper("mend", {"type": "heal", "dice": "9"}, {"type": "temp_hp", "dice": "3"}),
    _helper("vex", {"type": "condition", "condition": "poisoned"}, {"type": "modify", "stat": "speed", "add": -5},
            level=1, tags=["keen"], components=["verbal"], duration=MINUTES),
    _helper("mist", {"type": "condition", "condition": "prone", "who": "zone"}, level=2, components=["material"],
            zone={"size": 5, "obscured": "fog"}, duration=MINUTES | {"concentration": True}),
    {"kind": "creature", "id": "shade", "type": "undead", "hp": 9, "ac": 11},
    {"kind": "creature", "id": "stoat", "type": "beast", "hp": 4, "ac": 11},
    {"id": "keen-eye", "name": "Keen eye", "effects": [
        {"trigger": {"type": "on_attack_hit", "tag": "keen"}, "do": [HURT | {"who": "recipient"}]},
        {"trigger": {"type": "on_save", "tag": "keen"}, "do": [{"type": "change_roll", "roll": "advantage"}]},
    ]},
)  # fmt: skip
KNOWN = ["zap", "jab", "dare", "swing", "mend", "vex", "mist"]
NAMES = ("ann", "bob", "cat", "dog", "eel")


def _fight(entry, seed):
    rng = random.Random(seed)
    squares = rng.sample([f"{column}{row}" for column in "BCDEF" for row in (2, 3, 5, 6)], len(NAMES))
    creatures = [
        {
            "id": name, "team": "ab"[index % 2], "at": square, "hp": rng.choice([20, 50, 70]), "maxHp": 70, "ac": 12,
            "level": rng.randint(1, 5), "slots": {"1": 20, "2": 20, "5": 20}, "spellAttack": 4, "spellDc": 12,
            "modifiers": {"strength": 9 - 4 * index, "wisdom": 4 * index - 8},
            "flags": [["undead"], ["beast"], []][index % 3],
            "size": ("medium", "small", "tiny")[(index + seed) % 3], "deathSaves": rng.random() < 0.8,
            **({"type": "beast"} if (index + seed) % 4 == 2 else {}),
            "senses": [{}, {"blindsight": 30}, {}, {"truesight": 30}, {}][(index + seed) % 5],
            **({"immunities": ["cold"]} if (index + seed) % 5 == 1 else {}),
            "attacks": 1 + (seed % 4 == 3), "resistances": ["cold"], "spells": [*KNOWN], "features": ["keen-eye"],
            "weapons": [
                {"id": "sword", "bonus": 4, "damage": "1d6", "damageType": "slashing"},
                {"id": "spear", "bonus": 4, "damage": "1d4", "damageType": "piercing", "reach": 10, "tags": ["keen"]},
                {"id": "bow", "bonus": 4, "damage": "1d8", "damageType": "piercing", "range": 60},
            ],
        }
        for index, (name, square) in enumerate(zip(NAMES, squares, strict=True))
    ]  # fmt: skip
    for creature in creatures[:2]:
        creature["features" if "kind" in entry else "spells"].append("probe")
    switches = {key: rng.random() < 0.7 for key in ("enabled", "requiresMeleeWeapon", "oneReactionPerRound")}
    grid = {"width": 9, "height": 7, "blocked": ["C4", "D4", "E4"]}
    encounter = {"map": grid, "rules": {"opportunityAttacks": switches, "dying": seed % 3 == 2}, "creatures": creatures}
    dice = SeededDice(seed)
    return Combat(load_setup(encounter, HELPERS | load(entry)), dice=dice, history=False), dice


def _command(rng, combat):
    if combat.question:
        return f"answer {rng.choice(combat.question.answers)}"
    if combat.sustains_due(combat.active.id) and rng.random() < 0.5:
        return "sustain"
    one, two, three = rng.sample(NAMES, 3)
    square, kind = f"{rng.choice('ABCDEFGHI')}{rng.randint(1, 7)}", rng.choice(["fire", "slashing"])
    aim = rng.choice(["", f"to: {one}", f"to: {one} and: {two} and: {three}", f"at: {combat[one].at}"])
    way = rng.choice(["north", "south", "east", "west"])
    return rng.choice([
        *[f"cast spell: probe {aim} slot: {rng.choice([1, 2, 5])}"] * 4, *[f"use probe {aim}", f"sustain {aim}"] * 2,
        *[f"attack with: {rng.choice(['sword', 'spear', 'bow'])} to: {one}", f"move {way}", "end-turn"] * 3,
        *[f"cast spell: {rng.choice(KNOWN)} to: {one}"] * 4,
        f"attack by: {one} opportunity to: {two}", f"move to: {square}", f"push by: {one} to: {two} feet: 10",
        f"teleport by: {rng.choice([one, two])} to: {two} at: {square}", f"heal to: {one} amount: 30",
        f"damage by: {one} to: {two} amount: {rng.choice([8, 8, 60])} type: {kind}",
        f"condition to: {one} {rng.choice(['add', 'remove'])}: {rng.choice(['prone', 'poisoned'])}",
        rng.choice(["dodge", "dismiss spell: probe", f"condition to: {one} add: invisible", "end-turn"]),
    ])  # fmt: skip


def _commands(rng, combat):
    """Random play, in which things are often undone and done again, since that is what a frequency counts."""
    opposites = {"add": "remove", "north": "south", "south": "north", "east": "west", "west": "east"}
    while True:
        command = _command(rng, combat)
        run = [command]
        if rng.random() < 0.3:
            hurt = re.search(r"to: (\w+) amount: 60", command)
            back = re.sub(r"[a-z]+", lambda word: opposites.get(word[0], word[0]), command)
            run += [f"heal to: {hurt[1]} amount: 5" if hurt else back, command]
        for command in run:
            yield command
            while combat.question:
                yield f"answer {rng.choice(combat.question.answers)}"


def _after(combat, dice, command):
    """What a player at the table could tell. Events that only announce something do not count."""
    try:
        refused = combat.do(command).refused
    except TriggerLoopError:
        refused = "loop"
    creatures = [
        (
            c.id,
            c.team,
            c.hp,
            c.max_hp,
            c.temp_hp,
            c.at,
            c.conditions,
            c.action,
            c.bonus_action,
            c.reaction,
            c.slots,
            combat.speed(c.id),
            c.state,
            combat.exhaustion(c.id),
        )
        for c in combat.creatures
    ]
    question = combat.question and (combat.question.who, combat.question.answers)
    return refused, dice.state, creatures, question, [(c.targets, c.zone) for c in combat.castings()]


def is_felt(before, after, fights=150):
    """Whether some fight goes differently with the one than with the other."""
    for seed in range(fights):
        one, other = _fight(before, seed), _fight(after, seed)
        for command in islice(_commands(random.Random(seed), one[0]), 200):
            if _after(*one, command) != _after(*other, command):
                return True
    return False


def silent_trap(seed, *which):
    """The two files of a seed, if the change between them is neither felt nor diagnosed."""
    found = pair(seed, *which)
    if found is None or _diagnosed(found[1]) or is_felt(*found[:2]):
        return None
    before, after, key = found
    header = {name: value for name, value in before.items() if name in ("kind", "range", "targets", "area", "zone")}
    return f"{seed} {key}: {json.dumps([header, before.get('duration'), before['effects'][-1], after['effects'][-1]])}"


if __name__ == "__main__":
    traps = 0
    for trap in filter(None, map(silent_trap, range(int(sys.argv[1]), int(sys.argv[2])))):
        traps += 1
        print(trap, flush=True)
    sys.exit(bool(traps))
