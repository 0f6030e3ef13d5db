"""The smallest case of each kind of fault that the property tests have found."""

import json

import pytest
from invariants import Table, replay

from triggers import Combat, Narrator, events, read_log, validate


def creature(name, team, at, **more):
    return {"id": name, "team": team, "at": at, "hp": 10, "ac": 10, **more}


def cantrip(*steps, **more):
    return {
        "id": "trial",
        "name": "Trial",
        "level": 0,
        "castingTime": {"unit": "action"},
        "range": {"type": "ranged", "distance": 60},
        "duration": {"type": "permanent"},
        "effects": [{"trigger": {"type": "immediate"}, "do": list(steps)}],
        **more,
    }


@pytest.mark.parametrize("explain", [False, True])
@pytest.mark.parametrize("bonded", ["body", "far"])
def test_a_body_is_pushed_as_far_whoever_listens(bonded, explain):
    mage = creature("mage", "red", "A1", spells=["warding-bond"], slots={"2": 1})
    others = [creature("body", "red", "B1", hp=0, maxHp=5), creature("far", "red", "A2")]
    combat = Combat({"creatures": [mage, *others]}, seed=1, explain=explain)
    assert combat.do(f"cast spell: warding-bond to: {bonded}")
    result = combat.do("push by: mage to: body feet: 20")
    assert (combat["body"].at, result.stopped) == ("F1", None)


def test_a_fight_at_the_limit_of_numbers_can_be_reloaded():
    spell = cantrip({"type": "temp_hp", "dice": "5", "plus": "spell_modifier"})
    mage = creature("mage", "red", "A1", spells=["trial"], spellModifier=10**9)
    combat = Combat({"content": [spell], "creatures": [mage]}, seed=1)
    assert combat.do("cast spell: trial to: mage")
    assert Combat.load(combat.to_json())["mage"].temp_hp == combat["mage"].temp_hp >= 10**9


def test_a_log_whose_creatures_are_objects_is_told(tmp_path):
    event = {"type": "cast_declared", "actor": "a", "spell": "x", "slot": 1, "targets": [{}], "at": None}
    (tmp_path / "log.jsonl").write_text(json.dumps(event))
    (line,) = Narrator().tell(read_log(tmp_path / "log.jsonl"))
    assert "casts" in line.text


def test_an_encounter_is_known_by_its_map_when_creatures_is_misspelt():
    (found,) = validate({"map": {}, "creaturs": []}).diagnostics
    assert (found.code, found.suggestion) == ("unknown-key", "creatures")


@pytest.mark.parametrize(("step", "after_it"), [({"type": "damage", "damageType": "fire"}, 7), ({"type": "heal"}, 13)])
def test_damage_starts_from_what_an_interruption_of_the_drop_left(step, after_it):
    trigger = {"type": "on_drop", "timing": "before", "frequency": "once"}
    spell = cantrip(effects=[{"trigger": trigger, "do": [step | {"dice": "3"}]}])
    mage = creature("mage", "red", "A1", spells=["trial"], maxHp=20)
    combat = Combat({"content": [spell], "creatures": [mage]}, seed=1)
    assert combat.do("cast spell: trial to: mage")
    *_, last = (e for e in combat.do("damage to: mage amount: 11").events if isinstance(e, events.DamageTaken))
    assert (last.hp_before, last.hp) == (after_it, max(after_it - 11, 0))
    assert combat["mage"].hp == last.hp


@pytest.mark.parametrize(
    ("condition", "command"),
    [("poisoned", "condition to: orc add: poisoned"), ("unconscious", "damage to: orc amount: 10")],
)
def test_one_who_comes_back_without_a_spells_condition_gains_it_anew(condition, command):
    orc = creature("orc", "blue", "B1", deathSaves=True)
    others = creature("mage", "red", "A1", spells=["trial"]), creature("imp", "blue", "C1")
    spell = cantrip({"type": "condition", "condition": condition})
    combat = Combat({"rules": {"dying": True}, "content": [spell], "creatures": [*others, orc]}, seed=1)
    for step in "cast spell: trial to: orc", "leave by: orc", f"join {json.dumps(orc)}":
        assert combat.do(step)
    assert not combat["orc"].conditions
    gained = [e.condition for e in combat.do(command).events if isinstance(e, events.ConditionChanged) and e.present]
    assert condition in gained
    assert combat.do("dismiss spell: trial")
    assert condition in combat["orc"].conditions


def test_a_solid_zone_puts_nobody_through_a_wall_of_the_map():
    spell = cantrip({"type": "manual", "text": "It rises."}, zone={"shape": "wall", "size": 30, "solid": "bars"})
    creatures = [creature("mage", "red", "D1", spells=["trial"]), creature("orc", "blue", "A1")]
    grid = {"width": 6, "height": 6, "blocked": ["A2", "B2", "C2", "D2", "E2", "E1"]}
    combat = Combat({"map": grid, "content": [spell], "creatures": creatures}, seed=1)
    assert combat.do("cast spell: trial at: A1 through: C1")
    assert combat["orc"].at == "A1"


def test_one_who_is_dying_is_not_made_to_run_though_it_cannot_fall_unconscious():
    orc = creature("orc", "blue", "E1", deathSaves=True, conditionImmunities=["unconscious"])
    spell = cantrip({"type": "compel", "direction": "away"})
    creatures = [creature("mage", "red", "A1", spells=["trial"]), orc, creature("imp", "blue", "A3")]
    combat = Combat({"rules": "2014", "content": [spell], "creatures": creatures}, seed=1)
    assert combat.do("damage to: orc amount: 10")
    assert combat.do("cast spell: trial to: orc")
    assert (combat["orc"].state, combat["orc"].at) == ("dying", "E1")


def test_what_replaces_an_opportunity_attack_is_asked_when_the_attack_itself_is_never_taken():
    mage = creature("mage", "red", "A1", spells=["fire-bolt"], features=["war-caster"])
    mage["policies"] = {"opportunity-attack": "never"}
    combat = Combat({"rules": "2014", "creatures": [creature("orc", "blue", "B1"), mage]}, seed=1)
    question = combat.do("move to: C1").question
    assert (question.who, [option.id for option in question.options]) == ("mage", ["fire-bolt"])


@pytest.mark.parametrize("order", [("grow", "trial"), ("trial", "grow")])
@pytest.mark.parametrize(("width", "size"), [(2, "large"), (3, "huge")])
def test_a_form_off_the_map_is_saved_as_it_is_and_comes_back_as_large_as_there_is_room_for(order, width, size):
    own = {"range": {"type": "self"}}
    grow = cantrip({"type": "modify", "stat": "size", "add": 2}, id="grow", castingTime={"unit": "bonus_action"}, **own)
    creatures = [creature("mage", "red", "A1", spells=list(order)), creature("orc", "blue", "A6")]
    content = [grow, cantrip({"type": "banish"}, **own)]
    combat = Combat({"map": {"width": width, "height": 6}, "content": content, "creatures": creatures}, seed=1)
    for spell in order:
        assert combat.do(f"cast spell: {spell}")
    twin = Combat.load(combat.to_json())
    assert twin["mage"].profile.size == combat["mage"].profile.size
    for fight in combat, twin:
        assert fight.do("dismiss spell: trial")
        for mage in fight["mage"], Combat.load(fight.to_json())["mage"]:
            assert (mage.profile.size, mage.side) == (size, width)


def test_one_who_comes_back_to_a_full_map_shares_a_square_though_another_leaves_next():
    stun, banish = {"type": "condition", "condition": "stunned"}, {"type": "banish"}
    spell = cantrip(stun, banish, duration={"type": "permanent", "concentration": True})
    call = cantrip({"type": "summon", "creatures": ["wolf"]}, id="call", castingTime={"unit": "bonus_action"})
    mage = creature("mage", "red", "A1", spells=["trial"])
    orc = creature("orc", "blue", "C1", spells=["trial", "call"])
    encounter = {"map": {"width": 3, "height": 1}, "content": [spell, call]}
    table = Table(encounter | {"creatures": [mage, orc, creature("imp", "blue", "B1")]}, 1)
    replay(table, ["cast spell: trial to: imp", "end-turn", "cast spell: call at: B1", "cast spell: trial to: mage"])
    places = [(table.combat[name].presence, table.combat[name].at) for name in ("mage", "wolf-1", "imp")]
    assert places == [("away", "A1"), ("here", "B1"), ("here", "B1")]


def test_a_preview_names_one_who_could_attack_though_its_policy_is_not_to():
    sword = {"id": "sword", "bonus": 5, "damage": "1d8", "damageType": "slashing"}
    orc = creature("orc", "blue", "A1", weapons=[sword], policies={"opportunity-attack": "never"})
    table = Table({"creatures": [creature("mage", "red", "B1"), orc]}, 1)
    assert [threat.creature for threat in table.combat.preview("move to: C1").attackers] == ["orc"]
    replay(table, ["move to: C1"])
    assert (table.combat["mage"].at, table.combat["orc"].reaction) == ("C1", True)


def test_one_who_is_stopped_with_no_room_anywhere_shares_its_start():
    drag = {"trigger": {"type": "on_target_move", "of": "owner"}, "do": [{"type": "follow"}]}
    ogre = creature("ogre", "red", "B1", size="large", spells=["trial"])
    creatures = [ogre, creature("orc", "blue", "A1"), creature("imp", "red", "D1")]
    table = Table({"map": {"width": 4, "height": 2}, "content": [cantrip(effects=[drag])], "creatures": creatures}, 1)
    replay(table, ["cast spell: trial to: orc", "move to: C1 B1"])
    assert [table.combat[name].at for name in ("ogre", "orc", "imp")] == ["B1", "B1", "D1"]


def test_a_team_can_watch_the_end_of_what_showed_it_an_invisible_creature():
    mage, orc = creature("mage", "red", "A1", spells=["trial"]), creature("orc", "blue", "B1", conditions=["invisible"])
    combat = Combat({"content": [cantrip({"type": "flag", "flag": "exposed"})], "creatures": [mage, orc]}, seed=1)
    assert combat.do("cast spell: trial to: orc")
    view = combat.view("red")
    assert [seen.id for seen in view.creatures] == ["mage", "orc"]
    result = view.of(combat.do("dismiss spell: trial"))
    assert any(isinstance(event, events.CastingEnded) for event in result.events)
    assert [seen.id for seen in view.creatures] == ["mage"]


def test_a_sleeper_whom_the_waking_blow_drops_is_unconscious_until_it_is_healed():
    spell = cantrip({"type": "condition", "condition": "unconscious"})
    spell["effects"].append({"trigger": {"type": "on_damage_taken"}, "do": [{"type": "end_spell"}]})
    creatures = [creature("mage", "red", "A1", spells=["trial"]), creature("orc", "blue", "B1", deathSaves=True)]
    table = Table({"rules": "2014", "content": [spell], "creatures": creatures}, 1)
    replay(table, ["cast spell: trial to: orc", "damage to: orc amount: 10"])
    assert (table.combat.castings(), "unconscious" in table.combat["orc"].conditions) == ([], True)
    replay(table, ["heal to: orc amount: 1"])
    assert "unconscious" not in table.combat["orc"].conditions
