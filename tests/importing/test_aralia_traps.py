"""Each trap of the format, on a small file of our own that is converted and then played."""

import json

import pytest

from triggers import Combat, ScriptedDice, load, validate
from triggers.importing.aralia.batch import import_aralia

MINUTE = {"type": "timed", "value": 1, "unit": "minute", "concentration": False}
SELF = {"range": {"type": "self"}, "targeting": {"type": "self", "validTargets": ["self"]}}
HIT = {"type": "hit"}
TEMPLATE = {
    "frequency": "every_time",
    "consumption": "unlimited",
    "attackFilter": {"weaponType": "any", "attackType": "any"},
    "movementType": "any",
    "sustainCost": {"actionType": "action", "optional": False},
}


def source(*effects, **keys):
    return {
        "id": "spark",
        "name": "Spark",
        "level": 1,
        "school": "Evocation",
        "castingTime": {"value": 1, "unit": "action"},
        "range": {"type": "ranged", "distance": 60},
        "duration": {"type": "instantaneous", "concentration": False},
        "targeting": {"type": "single", "validTargets": ["creatures"]},
        "effects": list(effects),
        **keys,
    }


def effect(kind, on="immediate", condition=None, trigger=(), **keys):
    return {
        "type": kind,
        "trigger": {"type": on, **dict(trigger)},
        "condition": condition or {"type": "always"},
        **keys,
    }


def burn(on="immediate", condition=None, dice="1d6", **keys):
    return effect("DAMAGE", on, condition, damage={"dice": dice, "type": "Fire"}, **keys)


def save(outcome="none"):
    return {"type": "save", "saveType": "Dexterity", "saveEffect": outcome}


def area(size=5, shape="Sphere"):
    return {"type": "area", "areaOfEffect": {"shape": shape, "size": size}, "maxTargets": 1}


class Imported:
    """A converted spell in a fight: mage on C3, orc on D3, imp on E3, and rat far off on K11."""

    def __init__(self, folder, data, level):
        (folder / "in.json").write_text(json.dumps(data))
        (outcome,) = import_aralia([folder / "in.json"], folder / "out", force=True)
        assert validate(outcome.output).ok
        self.status, self.spell = outcome.status, json.loads(outcome.output.read_text())
        self.left = {note.field for note in outcome.notes if note.kind == "left"}
        self.assumed = {note.field for note in outcome.notes if note.kind == "assumed"}
        knife = {"id": "knife", "bonus": 0, "damage": "1", "damageType": "piercing"}
        anyone = {"team": "foes", "hp": 50, "ac": 10, "weapons": [knife]}
        mage = {"team": "party", "spells": ["spark"], "slots": {"1": 2, "3": 1}, "level": level}
        mage["modifiers"] = {"dexterity": 4}
        creatures = [{**anyone, **mage, "id": "mage", "at": "C3", "spellAttack": 0, "spellDc": 10, "spellModifier": 3}]
        creatures += [{**anyone, "id": name, "at": at} for name, at in (("orc", "D3"), ("imp", "E3"), ("rat", "K11"))]
        self.dice = ScriptedDice()
        encounter = {"creatures": creatures, "rules": {"opportunityAttacks": {"enabled": False}}}
        self.combat = Combat(encounter, content=load(outcome.output), dice=self.dice)

    def do(self, *commands, **rolls):
        """Play commands that roll exactly these dice, and give the hit points that everyone has lost."""
        self.dice.add({int(die[1:]): faces for die, faces in rolls.items()})
        for command in commands:
            assert self.combat.do(command).refusal is None
        assert not self.dice.unused
        return {one.id: 50 - one.hp for one in self.combat.creatures if one.hp != 50}


@pytest.fixture
def imported(tmp_path):
    return lambda data, level=1: Imported(tmp_path, data, level)


CAST, CAST_SELF, ROUND = "cast spell: spark to: orc", "cast spell: spark", ["end-turn"] * 4


def test_text_shape_with_no_effects_is_manual_and_castable(imported):
    old = {"castingTime": "1 Bonus Action", "range": "Self (15-foot cone)", "duration": "Concentration, up to 2 hours"}
    game = imported({"id": "spark", "name": "Spark", "level": 1, "description": "Sparks deal 2d6 damage.", **old})
    assert game.status == "manual"
    assert game.spell["duration"] == {"type": "timed", "value": 2, "unit": "hour", "concentration": True}
    assert game.spell["area"] == {"shape": "cone", "size": 15}
    assert game.do("cast spell: spark at: E3") == {}
    assert not game.combat["mage"].bonus_action
    assert "Sparks deal 2d6 damage." in [getattr(event, "text", "") for event in game.combat.events]


def test_capitalized_shape_keeps_its_special_text(imported):
    keys = {"castingTime": {"value": 1, "unit": "Bonus Action"}, "duration": {"value": 8, "unit": "Hour"}}
    game = imported(source({"type": "Buff", "special": "It hums."}, range={"type": "Touch"}, **keys))
    assert (game.status, game.spell["castingTime"]["unit"]) == ("manual", "bonus_action")
    assert {"type": "manual", "text": "It hums."} in game.spell["effects"][0]["do"]


def test_template_filler_changes_nothing(imported):
    plain = imported(source(burn(condition=save()))).spell
    filler = {
        "scaling": {"type": "slot_level", "bonusPerLevel": "", "customFormula": ""},
        "light": {"brightRadius": 0, "attachedTo": "caster", "emitsHeat": "not_applicable"},
    }
    game = imported(source(burn(condition=save(), trigger=TEMPLATE, **filler)))
    assert (game.status, game.spell) == ("full", plain)


def test_a_real_sustain_takes_its_cost_from_granted_actions(imported):
    granted = effect("UTILITY", grantedActions=[{"type": "bonus_action", "effectIndices": [1]}])
    game = imported(source(burn(), burn("on_caster_action", trigger=TEMPLATE), granted, duration=MINUTE))
    game.do(CAST, *ROUND, *ROUND, d6=[1])
    assert game.do("sustain", d6=[4]) == {"orc": 5}
    assert (game.combat["mage"].action, game.combat["mage"].bonus_action) == (True, False)


def test_a_sustain_cost_is_believed_only_outside_the_template(imported):
    def convert(trigger):
        game = imported(source(burn(), burn("on_caster_action", trigger=trigger), duration=MINUTE))
        return game.status, game.spell["effects"][1]["trigger"]["sustainCost"]["optional"]

    assert convert({"sustainCost": TEMPLATE["sustainCost"]}) == ("full", False)
    assert convert(TEMPLATE) == ("partly", True)


def test_one_max_target_does_not_limit_an_area(imported):
    game = imported(source(burn(), targeting=area()))
    assert game.status == "full"
    assert game.do("cast spell: spark at: E3", d6=[4]) == {"orc": 4, "imp": 4}


def test_a_filler_reaction_trigger_makes_no_reaction(imported):
    armor = effect("DEFENSIVE", defenseType="ac_bonus", acBonus=2, reactionTrigger={"event": "when_hit"})
    game = imported(source(armor, duration=MINUTE))
    game.do(CAST)
    assert (game.status, game.combat.armor_class("orc"), "castOn" in game.spell) == ("full", 12, False)


def test_a_filler_repeat_save_is_rolled_only_if_the_prose_has_it(imported):
    again = {"timing": "turn_end", "saveType": "Wisdom", "successEnds": True, "useOriginalDC": True}
    blind = effect("STATUS_CONDITION", condition=save(), statusCondition={"name": "Blinded", "repeatSave": again})
    game = imported(source(blind, duration=MINUTE))
    game.do(CAST, *ROUND, d20=[1])
    assert "blinded" in game.combat["orc"].conditions
    game = imported(source(blind, duration=MINUTE, description="It repeats the save as each turn ends."))
    game.do(CAST, *ROUND, d20=[1, 19])
    assert not game.combat["orc"].conditions


def test_on_target_attack_as_attacks(imported):
    game = imported(source(burn("on_target_attack", description="It burns as the target attacks."), duration=MINUTE))
    game.do(CAST, "end-turn")
    assert game.do("attack to: mage", d6=[3], d20=[2]) == {"orc": 3}
    assert (game.status, game.assumed) == ("partly", {"effects[0].trigger"})


def test_on_target_attack_as_is_hit(imported):
    coat = burn("on_target_attack", description="A creature that hits you is burned.")
    game = imported(source(coat, duration=MINUTE, **SELF))
    assert game.do(CAST_SELF, "end-turn", "attack to: mage", *ROUND, d20=[2]) == {}
    assert game.do("attack to: mage", d20=[15], d6=[3]) == {"mage": 1, "orc": 3}


def test_on_target_attack_as_both_is_attacked_and_attacks(imported):
    turn = "Whoever targets the bearer and fails has to choose a new target."
    guard = effect("UTILITY", "on_target_attack", save("negates_condition"), description=turn)
    end = effect("UTILITY", "on_target_attack", description="This ends if the bearer makes an attack.")
    game = imported(source(guard, end, duration=MINUTE))
    assert game.do("cast spell: spark to: mage", "end-turn", "attack to: mage", d20=[2]) == {}
    game.do("end-turn", "end-turn", "end-turn")
    assert game.combat.castings("mage")
    assert game.do("attack to: orc", d20=[15]) == {"orc": 1}
    assert not game.combat.castings("mage")


def test_turn_start_of_an_area_is_for_whoever_is_in_it(imported):
    game = imported(source(burn("turn_start"), targeting=area(), duration=MINUTE))
    assert game.do("cast spell: spark at: F3", "teleport by: mage to: rat at: G3") == {}
    assert game.do(*ROUND, d6=[2, 5]) == {"imp": 2, "rat": 5}


def test_hit_as_a_spell_attack(imported):
    game = imported(
        source(burn(condition=HIT), description="Make a melee spell attack. On a hit, it takes 1d6 fire damage.")
    )
    assert game.status == "full"
    assert game.do(CAST, *ROUND, d20=[2]) == {}
    assert game.do(CAST, d20=[15], d6=[4]) == {"orc": 4}


def test_hit_with_nothing_to_tell_its_kind_is_flagged(imported):
    game = imported(source(burn(condition=HIT)))
    assert (game.status, game.assumed) == ("partly", {"effects[0].condition"})


def test_hit_as_a_weapon_attack_from_a_range_of_self(imported):
    keys = {"range": {"type": "self"}, "targeting": {"type": "single", "range": 5}}
    game = imported(source(burn(condition=HIT), description="Make a melee attack with a weapon.", **keys))
    assert game.do(CAST, d20=[15], d6=[4]) == {"orc": 5}


def test_hit_as_an_earlier_hit_makes_no_attack_of_its_own(imported):
    keys = {"castingTime": {"value": 1, "unit": "bonus_action"}, "description": "As you hit it, your blow flares."}
    game = imported(source(burn(condition=HIT), **keys))
    assert game.do(CAST_SELF) == {}
    assert game.do("attack to: orc", d20=[15], d6=[4]) == {"orc": 5}
    assert (game.status, game.combat.castings()) == ("partly", [])


def test_a_mark_adds_to_hits_on_its_target_alone(imported):
    game = imported(source(burn("on_attack_hit", HIT), duration=MINUTE, description="It hurts when you hit it."))
    assert game.do("cast spell: spark to: imp", *ROUND, "attack to: orc", *ROUND, d20=[15]) == {"orc": 1}
    assert game.do("move to: D2", "attack to: imp", d20=[15], d6=[4]) == {"orc": 1, "imp": 5}


def test_siblings_share_one_save(imported):
    shove = effect("MOVEMENT", condition=save(), movementType="push", distance=10)
    game = imported(source(burn(condition=save("half")), shove, targeting=area()))
    assert game.do("cast spell: spark at: E3", d20=[19, 2], d6=[6]) == {"orc": 3, "imp": 6}
    assert [str(game.combat[name].at) for name in ("orc", "imp")] == ["D3", "G3"]


def test_siblings_share_one_attack(imported):
    trip = effect("STATUS_CONDITION", condition=HIT, statusCondition={"name": "Prone"})
    game = imported(source(burn(condition=HIT), trip, attackType="melee"))
    assert game.do(CAST, d20=[15], d6=[2]) == {"orc": 2}
    assert "prone" in game.combat["orc"].conditions


def test_save_effect_none_is_no_damage_on_a_success(imported):
    game = imported(source(burn(condition=save("none"))))
    assert game.do(CAST, *ROUND, d20=[19]) == {}
    assert game.do(CAST, d20=[2], d6=[5]) == {"orc": 5}


def test_always_with_a_gate_in_prose_is_for_the_referee(imported):
    gate = "If the oil has been lit, whoever stands in it burns."
    game = imported(source(burn("turn_start", description=gate), targeting=area(), duration=MINUTE))
    assert game.do("cast spell: spark at: E3", *ROUND) == {}
    assert game.status == "manual"
    assert gate in [getattr(event, "text", "") for event in game.combat.events]


def test_always_with_a_save_in_prose_rolls_it(imported):
    game = imported(source(burn(description="It burns (Dex save for half).")))
    assert game.do(CAST, d20=[19], d6=[6]) == {"orc": 3}
    assert "effects[0].condition" in game.assumed


@pytest.mark.parametrize(
    "scaling",
    [
        {"customFormula": '{"5": "2d6", "11": "3d6", "17": "4d6"}'},
        {"customFormula": "1d6 at level 1, 2d6 at level 5, 3d6 at level 11, 4d6 at level 17"},
        {"scalingTiers": {"5": "2d6", "11": "3d6", "17": "4d6"}},
        {"bonusPerLevel": "+1d6"},
    ],
)
def test_each_form_of_scaling_by_level(imported, scaling):
    game = imported(source(burn(scaling={"type": "character_level", **scaling}), level=0), level=11)
    assert (game.status, game.do(CAST, d6=[1, 2, 3])) == ("full", {"orc": 6})


def test_scaling_by_slot(imported):
    game = imported(source(burn(scaling={"type": "slot_level", "bonusPerLevel": "+1d6"})))
    assert game.do(f"{CAST} slot: 3", d6=[1, 2, 3]) == {"orc": 6}


def test_scaling_in_free_prose_is_left(imported):
    game = imported(source(burn(scaling={"type": "custom", "customFormula": "+1d6 under a full moon"})))
    assert (game.status, game.left) == ("partly", {"effects[0].scaling"})


@pytest.mark.parametrize("dice", ["", "one die for each candle"])
def test_empty_or_prose_dice_are_left(imported, dice):
    game = imported(source(burn(dice=dice)))
    assert (game.status, game.do(CAST)) == ("manual", {})
    assert "effects[0].damage" in game.left


def test_dice_for_each_dart(imported):
    darts = burn(dice="1d4+1", scaling={"type": "slot_level", "bonusPerLevel": "+1 dart (1d4+1 each)"})
    game = imported(source(darts, targeting={"type": "multi", "maxTargets": 2}))
    assert game.do(f"{CAST} and: imp slot: 3", d4=[1, 1, 1, 1]) == {"orc": 4, "imp": 4}


def test_the_spellcasting_modifier_in_dice(imported):
    assert imported(source(burn(dice="1d6+spellcasting_mod"))).do(CAST, d6=[2]) == {"orc": 5}


def test_an_instantaneous_spell_with_a_later_trigger(imported):
    data = source(burn(condition=HIT), burn("turn_end", dice="1d4", trigger={"frequency": "once"}), attackType="melee")
    game = imported(data)
    assert game.do(CAST, *ROUND, d20=[2]) == {}
    assert game.do(CAST, *ROUND, *ROUND, d20=[15], d6=[3], d4=[2]) == {"orc": 5}
    assert (game.status, game.assumed, game.combat.castings()) == ("partly", {"duration"}, [])


def test_a_choice_of_damage_types_is_asked(imported):
    game = imported(source(effect("DAMAGE", damage={"dice": "1d6", "type": "Acid/Cold"})))
    assert game.do(CAST, "answer cold", d6=[4]) == {"orc": 4}
    assert {part.damage_type for event in game.combat.events for part in getattr(event, "parts", ())} == {"cold"}


@pytest.mark.parametrize(("kind", "rolls", "lost"), [("Plant", {}, 1), ("Humanoid", {"d4": [3]}, 4)])
def test_dice_for_a_type_of_ours_fall_only_on_that_type(imported, kind, rolls, lost):
    extra = burn(condition={"type": "always", "targetFilter": {"creatureTypes": [kind]}}, dice="1d4")
    assert imported(source(burn(), extra)).do(CAST, d6=[1], **rolls) == {"orc": lost}


def test_a_filter_on_targets_spares_other_sizes(imported):
    targeting = {"type": "single", "validTargets": ["creatures"], "filter": {"sizes": ["Tiny", "Small"]}}
    game = imported(source(burn(), targeting=targeting))
    assert game.do(CAST) == {}
    assert "targeting.filter" not in game.left


def test_a_type_may_save_with_disadvantage(imported):
    harder = [{"type": "disadvantage", "appliesTo": {"creatureTypes": ["Humanoid"]}}]
    game = imported(source(burn(condition=save() | {"saveModifiers": harder})))
    assert game.do(CAST, d20=[19, 2], d6=[4]) == {"orc": 4}


def test_objects_that_catch_fire_leave_a_spell_full(imported):
    prose = "The target takes 1d6 fire damage. A flammable object hit by this spell starts burning."
    game = imported(source(burn(createdObjects=[{"objectType": "fire_state_change"}]), description=prose))
    assert (game.status, game.spell["outOfScope"]) == ("full", [prose.partition(". ")[2]])


def test_dice_for_other_kinds_of_creature_wait_on_a_question(imported):
    extra = burn(condition={"type": "always", "targetFilter": {"creatureTypes": ["Metal"]}}, dice="1d4")
    game = imported(source(burn(), extra))
    assert game.do(CAST, "answer does-not-apply", *ROUND, d6=[1]) == {"orc": 1}
    assert game.do(CAST, "answer applies", d6=[1], d4=[3]) == {"orc": 5}


def test_a_roll_modifier_is_used_once_and_only_after_a_failed_save(imported):
    change = {"modifier": "disadvantage", "direction": "outgoing", "attackKind": "any", "consumption": "next_attack"}
    jinx = effect("ATTACK_ROLL_MODIFIER", condition=save("negates_condition"), attackRollModifier=change)
    game = imported(source(jinx, duration=MINUTE))
    assert game.do(CAST, "end-turn", "attack to: mage", *ROUND, d20=[2, 19, 2]) == {}
    assert game.do("attack to: mage", d20=[19]) == {"mage": 1}


def test_a_spell_of_range_self_with_an_unknown_shape_spares_its_caster(imported):
    game = imported(source(burn(), range={"type": "self"}, targeting=area(shape="Spiral")))
    assert (game.status, game.do(CAST_SELF)) == ("manual", {})


@pytest.mark.parametrize(
    ("data", "field"),
    [
        (source(burn(), moonPhase="full"), "moonPhase"),
        (source(burn(maxUses=0)), "effects[0].maxUses"),
        (source(burn(trigger={"onlyAtNight": False})), "effects[0].trigger.onlyAtNight"),
        (source(burn(), burn("on_sneeze")), "effects[1].trigger"),
        (source(burn(), burn(condition=save("quarter"))), "effects[1].condition.saveEffect"),
        (source(burn(), targeting={"type": "single", "filter": {"sizes": ["Wee"]}}), "targeting.filter"),
        (source(burn(), description="A spark flies. The target is deafened."), "description"),
        (source(burn(), description="The target takes 1d6 fire damage and forgets its name."), "description"),
        (source(burn(), higherLevels="The damage increases by 1d6 for each slot level."), "higherLevels"),
        (source(burn(description="It also loses 10 feet of speed.")), "effects[0].description"),
        (source(burn(), duration=MINUTE), "duration"),
    ],
)
def test_anything_unrecognized_is_named_and_never_full(imported, data, field):
    game = imported(data)
    assert game.status == "partly"
    assert field in game.left
    assert any(line.startswith(field) for line in game.spell["omitted"])


def test_fields_that_the_prose_contradicts_are_followed_and_flagged(imported):
    prose = "The target must succeed on a Dexterity saving throw or take 1d6 fire damage."
    assert imported(source(burn(condition=save("none")), description=prose)).status == "full"
    game = imported(source(burn(condition=save("half")), description=prose))
    assert (game.status, game.assumed, game.do(CAST, d20=[19], d6=[4])) == ("partly", {"effects"}, {"orc": 2})


@pytest.mark.parametrize("keys", [{"missDamageMultiplier": 0.5}, {"description": "On a miss it takes half."}])
def test_half_damage_on_a_miss(imported, keys):
    game = imported(source(burn(condition=HIT, **keys), attackType="melee"))
    assert game.do(CAST, d20=[2], d6=[6]) == {"orc": 3}


@pytest.mark.parametrize(
    "fire",
    [
        burn("area_entry_or_turn_end"),
        burn("on_enter_area", trigger={"areaTiming": ["ends_turn_in_area"]}),
        burn("on_enter_area", description="It burns whoever enters or ends its turn there."),
        burn("on_enter_area", recurringMechanics=[{"timing": "turn_end", "damage": {"dice": "1d6", "type": "Fire"}}]),
    ],
)
def test_one_effect_of_an_area_at_several_moments(imported, fire):
    game = imported(source(fire, targeting=area(), duration=MINUTE))
    assert game.do("cast spell: spark at: I9", "teleport by: mage to: rat at: I10", d6=[2]) == {"rat": 2}
    assert game.do(*ROUND, d6=[5]) == {"rat": 7}
    assert game.assumed


def test_a_description_that_contradicts_the_trigger_adds_no_moment(imported):
    fire = burn("turn_start", description="It burns whoever ends its turn there.")
    game = imported(source(fire, targeting=area(), duration=MINUTE))
    assert game.do("cast spell: spark at: K10", *ROUND, d6=[2]) == {"rat": 2}


def test_a_wall_is_the_square_named(imported):
    game = imported(source(burn("on_end_turn_in_area"), targeting=area(60, "Wall"), duration=MINUTE))
    assert game.do("cast spell: spark at: E3", *ROUND, d6=[2]) == {"imp": 2}
    assert "targeting.areaOfEffect" in game.assumed


@pytest.mark.parametrize(
    "data",
    [
        source(burn(trigger={"onlyIf": "the_oil_is_lit"})),
        source(burn(), effectSchedule={"entries": [{"turnStart": 3, "effectIndices": [0]}]}),
        source(burn("on_target_attack"), duration=MINUTE, **SELF),
    ],
)
def test_dice_with_no_moment_or_victim_of_ours_are_not_rolled(imported, data):
    game = imported(data)
    assert game.status == "manual"
    assert game.do(CAST if "distance" in data["range"] else CAST_SELF) == {}


def test_dice_that_the_caster_takes(imported):
    game = imported(source(burn(), description="You take 1d6 fire damage."))
    assert (game.do(CAST, d6=[4]), game.status) == ({"mage": 4}, "partly")


def test_damage_that_may_apply_is_offered(imported):
    game = imported(source(burn("turn_start", description="A vision can deal 1d6 damage."), duration=MINUTE))
    assert game.do(CAST, "end-turn", "answer no", *ROUND) == {}
    assert game.do("answer yes", d6=[4]) == {"orc": 4}


def test_a_conjured_weapon_strikes_on_the_turn_of_a_bonus_action_cast(imported):
    quick = {"value": 1, "unit": "bonus_action"}
    game = imported(source(burn("on_caster_action", HIT), castingTime=quick, duration=MINUTE, **SELF))
    assert game.do(CAST_SELF, "use spark", "answer orc", d20=[15], d6=[4]) == {"orc": 4}


def test_a_repeated_attack_can_go_at_another_creature(imported):
    game = imported(source(burn(condition=HIT), burn("on_caster_action", HIT), duration=MINUTE, attackType="melee"))
    game.do(CAST, *ROUND, d20=[2])
    assert game.do("sustain", "answer imp", d20=[15], d6=[4]) == {"imp": 4}


def test_an_instantaneous_spell_lasts_as_long_as_its_condition(imported):
    again = {"timing": "turn_end", "saveType": "Constitution", "successEnds": True}
    status = {"name": "Blinded", "duration": {"type": "minutes", "value": 1}, "repeatSave": again}
    game = imported(source(effect("STATUS_CONDITION", condition=save(), statusCondition=status)))
    game.do(CAST, *ROUND, *ROUND, d20=[1, 1, 1])
    assert "blinded" in game.combat["orc"].conditions
    game.do(*ROUND, d20=[19])
    assert not game.combat["orc"].conditions


def test_a_recurring_save_decides_the_damage_and_the_end(imported):
    again = {"timing": "turn_end", "damage": {"dice": "1d4", "type": "Cold"}, "saveType": "Wisdom"}
    game = imported(source(burn(recurringMechanics=[{**again, "successOutcome": "spell_ends"}]), duration=MINUTE))
    assert game.do(CAST, *ROUND, *ROUND, *ROUND, d6=[1], d20=[2, 19], d4=[3]) == {"orc": 4}


def test_a_base_armor_class_uses_the_dexterity_of_its_wearer(imported):
    game = imported(
        source(effect("DEFENSIVE", defenseType="set_base_ac", baseACFormula="13 + dex_mod"), duration=MINUTE)
    )
    game.do(CAST)
    assert game.combat.armor_class("orc") == 13


def hurt(kind):
    return f"damage by: imp to: orc amount: 6 type: {kind}"


def test_damage_reduction_of_a_chosen_type_once_a_turn(imported):
    less = {"dice": "1d4", "appliesTo": "damage_taken", "frequency": "once_per_turn"}
    keys = {"damageType": ["Fire", "Cold"], "damageTypeSource": "chosen_damage_type", "damageReduction": less}
    game = imported(source(effect("DEFENSIVE", defenseType="damage_reduction", **keys), duration=MINUTE))
    assert game.do(CAST, "answer cold", hurt("fire"), hurt("cold"), hurt("cold"), d4=[4]) == {"orc": 14}


def test_immunity_to_a_damage_type(imported):
    game = imported(source(effect("DEFENSIVE", defenseType="immunity", damageType=["Cold"]), duration=MINUTE))
    assert game.do(CAST, hurt("fire"), hurt("cold")) == {"orc": 6}


def test_linked_damage(imported):
    link = {"trigger": "target_takes_damage", "recipient": "caster", "amount": "same_amount"}
    another = {"type": "single", "filter": {"selfRelation": "must_be_other"}}
    game = imported(source(effect("UTILITY", linkedDamage=link), duration=MINUTE, targeting=another))
    assert game.do(CAST, hurt("fire")) == {"orc": 6, "mage": 6}


def test_augments_and_flat_bonuses_on_the_targets_attacks(imported):
    keys = {
        "attackAugments": [{"attackType": "weapon", "additionalDamage": {"dice": "1d4", "type": "Cold"}}],
        "attackRollModifier": {"modifier": "bonus", "direction": "outgoing", "flat": 1, "slotScaling": {"3+": 2}},
    }
    game = imported(source(effect("UTILITY", **keys), duration=MINUTE))
    assert game.do(f"{CAST} slot: 3", "end-turn", "attack to: mage", d20=[8], d4=[3]) == {"mage": 4}


def test_a_spell_that_must_be_kept_up(imported):
    upkeep = {"actionCost": "action", "failureOutcome": "spell_ends"}
    game = imported(source(effect("UTILITY", sustainRequirement=upkeep), duration=MINUTE))
    game.do(CAST, *ROUND, "sustain", *ROUND)
    assert game.combat.castings()
    game.do("end-turn")
    assert not game.combat.castings()


def test_a_reaction_to_a_cast_is_offered(imported):
    keys = {"castingTime": {"unit": "reaction"}, "castingTrigger": {"type": "when_visible_creature_casts_spell"}}
    (moment,) = imported(source(burn(), **keys)).spell["castOn"]
    assert moment["trigger"] == {"type": "on_target_cast", "of": {"side": "enemy", "within": 60}}


@pytest.mark.parametrize(
    ("keys", "field"),
    [
        ({"range": {"type": "ranged", "distance": 500, "distanceUnit": "miles"}}, "range"),
        ({"range": {"type": "unlimited"}}, "range"),
        ({"duration": {"type": "timed", "value": 9000, "unit": "day"}}, "duration"),
        ({"targeting": {"type": "multi", "maxTargets": 1000}}, "targeting.maxTargets"),
    ],
)
def test_a_number_beyond_our_limits_is_flagged_and_the_dice_still_land(imported, keys, field):
    game = imported(source(burn(), **keys))
    assert (game.do(CAST, d6=[4]), field in game.assumed) == ({"orc": 4}, True)


def test_an_area_of_miles_covers_the_map(imported):
    huge = {"type": "area", "areaOfEffect": {"shape": "Sphere", "size": 5, "sizeUnit": "miles"}}
    game = imported(source(burn(), targeting=huge))
    assert game.do("cast spell: spark at: E3", d6=[1]) == dict.fromkeys(("mage", "orc", "imp", "rat"), 1)


def test_a_teleport_beyond_our_limit_still_moves(imported):
    game = imported(source(effect("MOVEMENT", movementType="teleport", distance=5280), **SELF))
    game.do("cast spell: spark at: A9")
    assert (str(game.combat["mage"].at), game.assumed) == ("A9", {"effects[0].distance"})


def test_an_area_that_is_moved_onto_a_creature(imported):
    move = effect("UTILITY", grantedActions=[{"type": "action", "action": "move", "actor": "caster", "rangeLimit": 30}])
    prose = "It burns a creature when the area moves into its space."
    game = imported(source(burn("on_enter_area"), move, targeting=area(), duration=MINUTE, description=prose))
    assert game.do("cast spell: spark at: H8", *ROUND, "sustain at: K10", d6=[4]) == {"rat": 4}


def test_a_second_action_at_another_cost_is_a_use(imported):
    def later(dice, cost):
        return burn("on_caster_action", dice=dice, trigger={"sustainCost": {"actionType": cost, "optional": True}})

    game = imported(source(burn(), later("1d4", "action"), later("1d8", "bonus_action"), duration=MINUTE))
    assert game.do(CAST, *ROUND, "sustain", "use spark", d6=[1], d4=[2], d8=[8]) == {"orc": 11}
