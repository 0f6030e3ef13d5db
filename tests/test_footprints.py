"""Where an aim would land."""

import pytest
from builders import BURN, effect, fight, foe, hero, of_type, play, spell

from triggers import Refusal, events

AT_ONCE = {"duration": {"type": "instantaneous"}}
BLOCK = ("F5", "G5", "H5", "F6", "G6", "H6", "F7", "G7", "H7")


def caster_of(entry, *others, **keys):
    own = hero(**{"features" if entry.get("kind") == "feature" else "spells": ["spark"]})
    return fight(own, *(others or (foe(at="G6"), foe("imp", "H7"), foe("far", "L12"))), content=[entry], **keys)


def test_an_area_catches_those_that_the_cast_then_hurts_and_looking_changes_nothing():
    combat = caster_of(spell(area={"shape": "radius", "size": 5}, **AT_ONCE))
    before = combat.to_json()
    found = combat.footprint("cast spell: spark at: G6")
    assert (found.squares, found.caught) == (BLOCK, ("orc", "imp"))
    assert combat.to_json() == before
    play(combat, "cast spell: spark at: G6")
    assert [one.id for one in combat.creatures if one.hp < 30] == ["orc", "imp"]


def test_a_line_starts_at_the_caster_and_stops_at_a_wall():
    line = spell(area={"shape": "line", "size": 30}, range={"type": "self"}, **AT_ONCE)
    combat = caster_of(line, foe(at="E3"), foe("imp", "H3"), map={"blocked": ["G3"]})
    found = combat.footprint("cast spell: spark at: D3")
    assert (found.squares, found.caught) == (("D3", "E3", "F3"), ("orc",))


def test_a_zone_grows_with_its_slot_and_lies_where_it_was_shown():
    combat = caster_of(spell(effect("on_enter_area", BURN | {"who": "actor"}), level=1, zone={"size": 5, "perSlot": 5}))
    assert combat.footprint("cast spell: spark at: G6").squares == BLOCK
    larger = combat.footprint("cast spell: spark at: G6 slot: 2")
    play(combat, "cast spell: spark at: G6 slot: 2")
    assert len(larger.squares) == 25
    assert list(larger.squares) == combat.zone_squares(combat.castings()[0])


def test_a_feature_and_an_action_that_a_spell_gives():
    blast = {
        "kind": "feature",
        "id": "spark",
        "name": "Spark",
        "cost": "action",
        "effects": [effect("immediate", BURN)],
    }
    blast |= {"range": {"type": "ranged", "distance": 60}, "area": {"shape": "radius", "size": 5}}
    assert caster_of(blast).footprint("use spark at: G6").squares == BLOCK

    burst = {"type": "select", "area": {"shape": "radius", "size": 5}, "do": [BURN | {"who": "selected"}]}
    giver = spell(effect({"type": "on_use", "cost": "bonus_action"}, burst), range={"type": "self"})
    combat = caster_of(giver)
    play(combat, "cast spell: spark")
    found = combat.footprint("use spark at: G6")
    assert (found.squares, found.caught) == (BLOCK, ("orc", "imp"))


def test_a_spell_at_a_creature_covers_no_squares():
    combat = caster_of(spell(**AT_ONCE))
    found = combat.footprint("cast spell: spark to: imp")
    assert (found.squares, found.caught) == ((), ("imp",))
    assert of_type(combat.events, events.TriggerFired) == []


@pytest.mark.parametrize(("command", "code"), [("cast spell: spark at: Z9", "out_of_bounds"), ("dash", "syntax")])
def test_what_would_be_refused_has_no_footprint(command, code):
    with pytest.raises(Refusal) as refusal:
        caster_of(spell(area={"shape": "radius", "size": 5}, **AT_ONCE)).footprint(command)
    assert refusal.value.code == code
