"""Files that are written in the natural way and would play wrongly draw a warning that gives the cure."""

import json
from pathlib import Path

import pytest
from builders import BURN, END, effect, foe, hero, spell

from triggers import ContentError, describe, load, run_scenario, validate, with_parameters

TRAPS = Path(__file__).parent / "traps"
# The warning that each draws, and the cure that it names, as an edit of the file.
CURES = {
    "counted-on": ("first-target-only", '"countedOn":"target"', '"countedOn":"each_target"'),
    "end-spell-multi": ("ends-for-all", '"end_spell"', '"release"'),
    "parry-ac-after-hit": ("wrong-timing", '"range":"melee"', '"range":"melee","timing":"before"'),
    "remove-flag-of-another-file": ("no-effect", '"remove_flag"', '"remove_flag","own":false'),
    "reroll-before-roll": ("wrong-timing", '"on_save"', '"on_save","timing":"after"'),
    "second-bonus-dropped": ("bonus-overlap", '"add":{"dice":"2"}', '"add":2,"stacks":true'),
    "select-enemy-is-targets-enemy": ("unclear-default", '"side":"enemy"', '"side":"enemy","of":"owner"'),
    "select-no-who": ("unclear-who", '"type":"damage"', '"type":"damage","who":"selected"'),
    "shared-flag": ("unclear-default", '"has_flag"', '"has_flag","own":true'),
    "weapon-tag-without-reach": ("no-effect", ',"weaponTag":"heavy"}', '},"tag":"heavy"'),
    "when-tests-the-attacker": ("tests-owner", '"pool":"missing"', '"pool":"missing","who":"recipient"'),
    "zone-trigger-hears-nobody": ("cannot-fire", '"turn_start"', '"turn_start","of":{"in":"zone"}'),
    "melee-at-50ft": ("no-reach", None, None),
    "move-zone-on-turn-start": ("no-effect", None, None),
    "ranged-line": ("no-effect", None, None),
    "tag-typos": ("unknown-tag", None, None),
}
SELF, NOW = {"type": "self"}, {"type": "instantaneous"}
AT_FOE = BURN | {"who": "recipient"}
STUN = {"type": "condition", "condition": "stunned"}
HURT_BEFORE, HALVE = {"type": "on_damage_taken", "timing": "before"}, {"type": "reduce_damage", "half": True}
SAVE = {"type": "save", "ability": "wisdom"}


def codes(*documents):
    return [found.code for found in validate(*documents).diagnostics]


def feature(*effects, **keys):
    return {"kind": "feature", "id": "knack", "name": "Knack", "effects": list(effects)} | keys


@pytest.mark.parametrize("path", sorted(TRAPS.iterdir()), ids=lambda path: path.stem)
def test_a_trap_is_warned_of_and_its_cure_plays(path):
    code, old, new = CURES[path.stem]
    assert code in codes(path)
    assert validate(path).ok, "a file that was released still loads"
    if old:
        cured = json.loads(json.dumps(json.loads(path.read_text()), separators=(",", ":")).replace(old, new))
        assert codes(cured) == []
        assert run_scenario(cured).passed, run_scenario(cured).report


@pytest.mark.parametrize(
    ("code", "entry"),
    [
        ("no-effect", spell(stacking="strongest", duration=NOW)),
        ("no-effect", spell(area={"size": 10}, targets={"count": 3})),
        ("no-effect", spell(area={"size": 10}, targets={"sight": True})),
        ("no-effect", spell(castingTime={"value": 2, "unit": "action"})),
        (
            "no-effect",
            spell(effect("immediate", BURN | {"who": "zone"}), zone={"size": 5, "difficult": True}, duration=NOW),
        ),
        ("no-effect", spell(effect("immediate", SAVE | {"halfOnSuccess": True, "onFail": [STUN]}))),
        ("no-effect", spell(effect("immediate", SAVE))),
        ("no-effect", spell(effect("immediate", {"type": "push", "feet": 10}), range=SELF)),
        ("no-effect", spell(effect("on_save", {"type": "change_roll", "ac": 2}))),
        ("no-effect", spell(effect({"type": "on_damage_taken", "damageTypes": []}, STUN))),
        ("no-effect", spell(effect({"type": "turn_end", "group": "alone", "frequency": "once"}, BURN))),
        ("no-effect", spell(effect("on_drop", STUN))),
        ("no-effect", spell(routines={"unused": [BURN]})),
        ("no-effect", spell(effect("immediate", BURN, spends={"uses": 1}), counters={"uses": 3}, duration=NOW)),
        ("no-effect", spell(accept=["only-prose"])),
        ("no-effect", feature(effect("turn_end", BURN), range={"type": "touch"})),
        ("no-effect", feature(effect("turn_end", BURN), parameters={"dice": "1d6"})),
        ("no-effect", feature(*(effect({"type": "on_use", "cost": cost}, BURN) for cost in ("action", "free")))),
        (
            "cannot-fire",
            spell(
                effect({"type": "turn_start", "of": "owner"}, BURN),
                duration={"type": "timed", "value": 1, "unit": "round"},
            ),
        ),
        (
            "cannot-fire",
            spell(
                effect({"type": "on_drop", "of": "owner"}, BURN), duration={"type": "permanent", "concentration": True}
            ),
        ),
        ("cannot-fire", spell(effect({"type": "on_end", "reasons": ["concentration"]}, BURN))),
        ("cannot-fire", feature(effect("on_drop", AT_FOE, offer="reaction"))),
        (
            "constant-test",
            feature(effect("turn_end", BURN, when={"type": "distance", "between": ["owner", "target"], "over": 5})),
        ),
        ("wrong-timing", feature(effect("on_attack_hit", AT_FOE, when={"type": "is_down", "who": "recipient"}))),
        ("wrong-timing", feature(effect("on_target_attack", AT_FOE, when={"type": "attack", "roll": "advantage"}))),
        ("wrong-timing", feature(effect("on_damage_taken", {"type": "resist", "until": "turn_end"}))),
        ("wrong-timing", spell(effect("immediate", {"type": "pay", "cost": "action"}))),
        (
            "damage-apart",
            feature(effect("on_attack_hit", {"type": "choose", "text": "?", "options": [{"id": "a", "do": [AT_FOE]}]})),
        ),
        ("harms-owner", feature(effect("on_attack_hit", BURN | {"who": "target"}))),
        (
            "unclear-who",
            feature(
                effect({"type": "turn_start", "of": {"within": 5}}, BURN | {"who": "actor"}, when={"type": "is_down"})
            ),
        ),
        ("unclear-who", spell(effect("on_attack_hit", SAVE | {"who": "recipient", "onFail": [STUN]}))),
        ("ends-at-once", spell(effect("on_attack_hit", STUN | {"who": "recipient"}, END))),
        ("ends-at-once", spell(effect("turn_end", STUN | {"until": "turn_end"}))),
        ("unclear-default", spell(effect("on_save", STUN | {"until": "turn_end"}), effect("on_save", END))),
        ("wrong-timing", feature(effect(HURT_BEFORE, HALVE, {"type": "heal", "dice": "1", "plus": "damage"}))),
        ("misplaced", feature(effect(HURT_BEFORE, {"type": "heal", "dice": "1", "plus": "prevented"}))),
        (
            "wrong-timing",
            feature(
                effect(
                    "on_save", {"type": "flag", "flag": "no_healing", "until": {"type": "turn_start", "of": "owner"}}
                ),
                effect("turn_start", STUN, when={"type": "has_flag", "flag": "no_healing"}),
            ),
        ),
        (
            "self-trigger",
            spell(
                effect(
                    {"type": "on_damage_dealt", "of": "owner"},
                    BURN,
                    when={"type": "is", "who": "recipient", "as": "target"},
                )
            ),
        ),
        (
            "unclear-default",
            spell(
                effect("on_attack_hit", {"type": "retarget", "who": "recipient"}), effect("on_end", BURN), range=SELF
            ),
        ),
        ("never-scales", spell(effect("immediate", BURN | {"plus": "slot"}))),
        ("unknown-tag", feature(effect({"type": "on_damage_taken", "tag": "fire"}, STUN))),
        ("unread-flag", spell(effect("immediate", {"type": "flag", "flag": "blinded"}))),
    ],
)
def test_other_traps_of_these_kinds(code, entry):
    assert codes(entry) == [code]


def test_creature_types_and_a_hosts_weapon_tags_are_no_false_alarm():
    undead = {"type": "has_flag", "flag": "undead", "who": "recipient"}
    assert codes(feature(effect({"type": "on_attack_hit", "tag": "cleave"}, AT_FOE, when=undead))) == []


def test_a_pull_to_the_center_of_a_zone_is_no_false_alarm():
    pull = SAVE | {"who": "zone", "onFail": [{"type": "pull", "anchor": "zone", "feet": 10}]}
    assert codes(spell(effect("immediate", pull), zone={"size": 20})) == []


def test_a_warning_is_accepted_for_one_file_only():
    trap = spell(effect("immediate", SAVE | {"onSuccess": [END]}), targets={"count": 2})
    meant = trap | {"id": "meant", "accept": ["ends-for-all"]}
    assert codes(meant) == []
    (found,) = validate({"content": [meant, trap], "creatures": [hero()]}).diagnostics
    assert (found.code, found.pointer[:10]) == ("ends-for-all", "/content/1")
    assert codes(trap | {"accept": ["misplaced"]}) == ["invalid-value"]


def test_show_says_whether_damage_joins_the_hit():
    undead, weak = ({"type": "has_flag", "flag": "undead"}, {"type": "hit_points", "atMost": 9})
    steps = [{"type": "if", "when": test | {"who": "recipient"}, "then": [AT_FOE]} for test in (undead, weak)]
    lines = describe(load(feature(effect("on_attack_hit", *steps)))["knack"]).splitlines()
    assert [line.rpartition("(")[2] for line in lines if "fire" in line] == ["joins the hit)", "apart from the hit)"]


def test_routines_cannot_run_for_ever():
    again = {"a": [{"type": "run", "routine": "b"}], "b": [{"type": "run", "routine": "a"}]}
    doubling = {f"r{n}": [{"type": "run", "routine": f"r{n + 1}"}] * 2 for n in range(30)} | {"r30": [BURN]}
    for routines, said in (again, "b -> a -> b"), (doubling, "limit of 20,000 steps"):
        (found,) = validate(spell(routines=routines)).diagnostics
        assert (found.pointer, said in found.message) == ("/routines", True)
    assert codes(spell(effect("immediate", {"type": "run", "routine": "lost"}))) == ["unknown-reference"]


def test_a_wrong_parameter_is_placed_where_it_is_given():
    spit = feature(effect("turn_end", BURN | {"dice": "$dice"}), parameters={"dice": "1d4"})
    for values, place in ({"dice": "lots"}, "dice"), ({"dise": "1d6"}, "dise"):
        toad = foe(features=[{"from": "knack", "with": values}])
        (found,) = validate({"content": [spit], "creatures": [toad]}).diagnostics
        assert (found.severity, found.pointer) == ("error", f"/creatures/0/features/0/with/{place}")
        with pytest.raises(ContentError):
            with_parameters(load(spit)["knack"], values)
    assert "3d6 fire" in describe(with_parameters(load(spit)["knack"], {"dice": "3d6"}))


def test_raising_a_target_that_is_never_dead_is_warned_of():
    raising = spell(effect("immediate", {"type": "revive", "dice": "1"}), duration=NOW)
    assert codes(raising) == ["no-effect"]
    assert codes(raising | {"targets": {"states": ["dead", "down"]}}) == []


def test_picking_the_side_of_what_is_no_solid_wall_is_warned_of():
    wall = {"shape": "wall", "size": 30, "picksSide": "always", "obscured": "fog"}
    assert codes(spell(zone=wall, effects=[])) == ["no-effect"]
    assert codes(spell(zone=wall | {"solid": "wall"}, effects=[])) == []


@pytest.mark.parametrize(("least", "most", "expected"), [
    ("huge", "large", ["constant-test"]), ("large", "large", []), ("large", "huge", []),
])  # fmt: skip
def test_bounds_that_no_size_can_meet_are_warned_of(least, most, expected):
    when = {"type": "is_size", "atLeast": least, "atMost": most}
    assert codes(spell(effect("immediate", BURN, when=when))) == expected
