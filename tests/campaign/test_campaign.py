"""From one fight to the next: exports, rests, undo in saves, edited content, and a host's own ids."""

import json

import pytest
from table import fight, one, play

from triggers import Combat, ContentError, HostError, Refusal, load, run_scenario, validate

HERO = one(
    "hero", "party", "A1", hp=10, maxHp=40, level=5, hitDice="5d10", modifiers={"constitution": 2},
    features=["second-wind", "rage", "patient-defense"], spells=["aid", "bless", "mage-armor"], slots={"1": 2, "2": 1},
    innate={"misty-step": {"uses": 1}},
)  # fmt: skip
SPENT = {"second-wind/uses": 0, "rage/uses": 1, "ki": 2, "misty-step/innate": 0, "hit-dice": 1}
ORC = one("orc", "foes", "F6")


def left(combat):
    return {name: pool.left for name, pool in combat.pools("hero").items()}


def test_an_export_is_a_clean_creature_with_what_it_has_spent_and_no_spell_on_it():
    combat = fight(HERO | {"initiative": 12}, ORC, rules="2014")
    play(combat, "cast spell: aid to: hero", "use patient-defense", "condition to: hero add: poisoned")
    assert (combat["hero"].hp, combat["hero"].max_hp) == (15, 45)
    before, hero = combat.to_json(), combat.export("hero")
    assert combat.to_json() == before
    encounter = json.loads(json.dumps({"rules": "2014", "creatures": [hero, ORC]}))
    assert not validate(encounter).diagnostics
    later = Combat(encounter)
    assert (later["hero"].max_hp, later["hero"].conditions, later["hero"].initiative) == (40, {"poisoned"}, None)
    assert (later["hero"].slots, later["hero"].max_slots, left(later)["ki"]) == ({1: 2, 2: 0}, {1: 2, 2: 1}, 4)
    assert later.export("hero") == hero


def test_exhaustion_halves_the_maximum_only_once():
    hero = fight(HERO | {"exhaustion": 4}, ORC, rules="2014").export("hero")
    assert (hero["maxHp"], fight(hero, ORC, rules="2014")["hero"].max_hp) == (40, 20)


@pytest.mark.parametrize(
    ("damage", "then", "state"), [(10, "", "dying"), (10, "stabilize", "stable"), (99, "", "dead")]
)
def test_the_fallen_stay_as_they_fell(damage, then, state):
    friend = one("friend", "party", "B1")
    combat = fight(friend, HERO | {"deathSaves": True}, rules="2014", rolls={20: [15]})
    play(combat, f"damage to: hero amount: {damage}", *([f"{then} to: hero"] if then else []))
    later = fight(friend, combat.export("hero"), rules="2014")
    assert (later["hero"].state, later["hero"].conditions) == (state, combat["hero"].conditions)
    if state != "dead":
        play(later, "heal to: hero amount: 1")
        assert "unconscious" not in Combat.load(later.to_json())["hero"].conditions


def test_one_in_another_form_exports_as_itself_and_a_summons_does_not():
    druid = one("druid", "party", "A1", level=9, spells=["polymorph", "conjure-animals"], slots={"4": 2})
    for spell, aim in ("polymorph", "to: druid"), ("conjure-animals", "at: D1"):
        combat = fight(druid, ORC, rules="2014")
        play(combat, f"cast spell: {spell} {aim}")
        while combat.question:
            play(combat, "take-default")
        assert combat.castings()
        assert (combat.export("druid")["hp"], combat.export("druid")["ac"]) == (30, 12)
    with pytest.raises(Refusal, match="left the fight"):
        combat.export(list(combat)[1])


def test_a_short_rest_spends_hit_dice_and_fills_what_it_should():
    combat = fight(HERO | {"left": SPENT | {"hit-dice": 4}}, ORC, rolls={10: [3, 6]})
    play(combat, "cast spell: bless to: hero", "set to: hero action: yes", "cast spell: mage-armor to: hero")
    play(combat, "rest short to: hero dice: 2")
    assert left(combat) == SPENT | {"second-wind/uses": 1, "ki": 5, "hit-dice": 2}
    assert (combat["hero"].hp, combat["hero"].slots[1]) == (10 + 3 + 6 + 2 * 2, 0)
    assert [casting.source for casting in combat.castings()] == ["mage-armor"]


def test_no_hit_die_is_spent_at_full_health_and_some_slots_come_back_on_a_short_rest():
    combat = fight(HERO | {"hp": 39, "slotRest": "short", "maxSlots": {"1": 3}}, ORC, rolls={10: [1]})
    play(combat, "rest short dice: 5")
    assert (left(combat)["hit-dice"], combat["hero"].slots[1]) == (4, 3)


@pytest.mark.parametrize(("rules", "dice"), [("2014", 3), ("2024", 5)])
def test_a_long_rest_after_the_fight_and_a_save(rules, dice):
    combat = fight(HERO | {"left": SPENT, "exhaustion": 2, "tempHp": 3}, ORC, rules=rules)
    play(combat, "cast spell: mage-armor to: hero", "end-fight")
    combat = Combat.load(combat.to_json())
    play(combat, "rest long")
    hero = combat["hero"]
    assert (hero.hp, hero.temp_hp, hero.slots, combat.exhaustion("hero")) == (40, 0, {1: 2, 2: 1}, 1)
    assert left(combat) == {"second-wind/uses": 1, "rage/uses": 3, "ki": 5, "misty-step/innate": 1, "hit-dice": dice}


def test_the_dead_do_not_rest():
    combat = fight(HERO, ORC, rules="2014")
    play(combat, "damage to: orc amount: 30", "rest long")
    assert (combat["orc"].hp, combat.do("rest long to: orc").refused) == (0, "no_target")


@pytest.mark.parametrize("keys", [{"left": {"kii": 1}}, {"state": "dead"}, {"slots": {}, "slotRest": "short"}])
def test_keys_that_would_do_nothing_are_diagnosed(keys):
    assert {d.code for d in validate({"creatures": [HERO | keys]}).diagnostics} == {"no-effect"}


LINES = "attack", "move to: A4", "answer yes", "end-turn", "dodge", "end-turn", "move to: B2"


@pytest.mark.parametrize("depth", [0, 1, 3, 99])
def test_undo_survives_a_save_to_the_depth_asked_for(depth):
    combat = fight(one("a", "a", "A1"), one("b", "b", "B1"))
    play(combat, *LINES)
    loaded = Combat.load(json.loads(json.dumps(combat.to_json(undo=depth))))
    assert (loaded.to_json(undo=depth), list(loaded.events)) == (combat.to_json(undo=depth), [])
    for _ in range(min(depth, 6)):
        assert str(loaded.undo()) == str(combat.undo())
        assert loaded.to_json() == combat.to_json()
    assert loaded.undo() is None


def test_undo_survives_with_a_hosts_dice_and_at_a_question():
    combat = fight(one("a", "a", "A1"), one("b", "b", "B1"), rolls={20: [15]})
    play(combat, "attack", "move to: A4")
    loaded = Combat.load(combat.to_json(undo=5))
    assert (loaded.question, loaded["b"].hp) == (combat.question, 26)
    assert (loaded.undo().verb, loaded.undo().verb, loaded["b"].hp) == ("move", "attack", 30)


@pytest.mark.parametrize("harm", [lambda undo: undo["commands"].pop(), lambda undo: undo["start"].clear()])
def test_a_past_that_leads_elsewhere_costs_only_the_undo(harm):
    combat = fight(one("a", "a", "A1"), one("b", "b", "B1"))
    play(combat, *LINES)
    save = combat.to_json(undo=3)
    harm(save["undo"])
    with pytest.warns(RuntimeWarning, match="nothing to undo"):
        loaded = Combat.load(save)
    assert (loaded.to_json(), loaded.undo()) == (combat.to_json(), None)


def sting(points):
    return {
        "id": "sting", "name": "Sting", "level": 0, "castingTime": {"value": 1, "unit": "action"},
        "range": {"type": "ranged", "distance": 60}, "duration": {"type": "timed", "value": 1, "unit": "minute"},
        "effects": [{"trigger": {"type": "turn_start"},
                     "do": [{"type": "damage", "dice": str(points), "damageType": "fire"}]}],
    }  # fmt: skip


def test_edited_content_is_for_new_castings_and_both_versions_survive_a_save():
    foes = one("old", "foes", "F1"), one("new", "foes", "F3")
    combat = fight(one("mage", "party", "A1", spells=["sting"]), *foes, content=[sting(1)])
    play(combat, "cast spell: sting to: old")
    assert combat.reload(load(sting(5)))
    assert combat.undo() is None
    play(combat, "set to: mage action: yes", "cast spell: sting to: new")
    combat = Combat.load(combat.to_json())
    play(combat, "end-turn", "end-turn")
    assert (combat["old"].hp, combat["new"].hp) == (29, 25)


def test_an_edited_feature_takes_hold_at_once_and_keeps_what_was_spent():
    def knack(points):
        heal = {"trigger": {"type": "turn_end"}, "spends": {"uses": 1}, "do": [{"type": "heal", "dice": str(points)}]}
        return {"id": "knack", "name": "Knack", "counters": {"uses": 2}, "effects": [heal]}

    combat = fight(one("hero", "party", "A1", hp=1, maxHp=30, features=["knack"]), content=[knack(1)])
    play(combat, "end-turn")
    combat.reload(load(knack(10)))
    play(combat, "end-turn", "end-turn")
    assert combat["hero"].hp == 12


def test_a_reload_that_cannot_be_changes_nothing():
    combat = fight(one("a", "a", "A1", spells=["sting"]), one("b", "b", "B1"), content=[sting(1)])
    with pytest.raises(HostError, match="cannot become a feature"):
        combat.reload(load({"id": "sting", "name": "Sting", "flags": ["dodging"], "effects": []}))
    play(combat, "move to: A4")
    assert combat.reload(load(sting(2))).refused == "question_pending"


@pytest.mark.parametrize("name", ["User_42", "kX3fP9aQ", "Actor.x9", "U024BE7LH", "@a:b"])
def test_a_hosts_id_and_data_come_back_as_given(name):
    data = {"avatar": None, "Tags": ["A", 1.5]}
    encounter = {"creatures": [one("orc", "foes", "A1"), one(name, "party", "B1", data=data)]}
    assert not validate(encounter).diagnostics
    combat = Combat.load(Combat(encounter, seed=1).to_json())
    assert play(combat, "move to: A4").question.who == name
    assert play(combat, f'answer by: "{name.swapcase()}" yes').events[0].actor == name
    assert (combat[name.lower()].id, combat[name].data, name.upper() in combat) == (name, data, True)
    assert (combat.export(name)["id"], combat.export(name)["data"]) == (name, data)
    play(combat, f'leave by: "{name}"')
    assert Combat.load(combat.to_json()).do(f'attack to: "{name}"').refused == "not_in_combat"
    step = {"do": f'damage to: "{name}" amount: 1', "expect": {f"{name}.hp": 29, f"{name.lower()}.at": "B1"}}
    assert run_scenario(encounter | {"steps": [step]}).passed


def test_ids_that_differ_only_in_case_are_one():
    with pytest.raises(ContentError, match="already a creature"):
        fight(one("Orc", "a", "A1"), one("orc", "a", "B1"))
    assert fight(one("Orc", "a", "A1")).do(f"join {json.dumps(one('ORC', 'a', 'B1'))}").refused == "invalid_creature"


@pytest.mark.parametrize("level", [1, 5, 11])
@pytest.mark.parametrize(("role", "die"), [("cleric", 8), ("fighter", 10), ("rogue", 8), ("wizard", 6)])
def test_a_starter_adventurer_spends_a_hit_die_and_goes_on(role, die, level):
    hero = {"id": "hero", "from": f"{role}-{level}", "team": "party", "at": "A1"}
    combat = fight(hero, ORC, rolls={die: [1]})
    whole, constitution = combat["hero"].hp, combat["hero"].profile.modifiers["constitution"]
    play(combat, "damage to: hero amount: 7", "rest short to: hero dice: 1")
    later = fight(combat.export("hero"), ORC)
    assert (later["hero"].hp, left(later)["hit-dice"]) == (whole - 7 + 1 + constitution, level - 1)


def test_one_who_died_exhausted_is_exported_with_its_whole_maximum():
    combat = fight(ORC, one("hero", "party", "A1", exhaustion=4), rules="2014")
    play(combat, "damage to: hero amount: 99")
    exported = combat.export("hero")
    assert (exported["state"], exported["maxHp"], "exhaustion" in exported) == ("dead", 30, False)
