"""Threats, previews, move results and logging."""

import logging

import pytest
from builders import BURN, END, SWORD, effect, fight, foe, hero, play, spell

from triggers import Combat, Refusal, commands, to_json

GLAIVE = SWORD | {"id": "glaive", "reach": 10, "tags": ["polearm"]}
BOW = SWORD | {"id": "bow", "range": 80}


def test_threatened_squares_follow_reach_walls_and_edges():
    combat = fight(
        hero(at="A1"), foe(at="F6", weapons=[GLAIVE]), foe("archer", "L12", weapons=[BOW]), map={"blocked": ["F5"]}
    )
    assert combat.threats.squares("elara") == ["B1", "A2", "B2"]
    assert "H8" in combat.threats.squares("orc")
    assert not {"F6", "F5", "F4", "I6"} & set(combat.threats.squares("orc"))
    assert combat.threats.squares("archer") == []


@pytest.mark.parametrize("command", ["damage to: orc amount: 99", "condition to: orc add: stunned"])
def test_the_helpless_threaten_nothing(command):
    combat = fight(hero(), foe())
    assert combat.threats.is_threatened("C3", "elara")
    play(combat, command)
    assert not combat.threats.is_threatened("C3", "elara")


def test_who_threatens_a_square():
    combat = fight(hero(), foe(), hero("thorin", "C5"))
    assert [threat.creature for threat in combat.threats.on("C4")] == ["elara", "orc", "thorin"]
    assert [(t.creature, t.at, t.can_attack) for t in combat.threats.on("c4", "elara")] == [("orc", "D3", True)]
    with pytest.raises(Refusal, match="off the map"):
        combat.threats.on("Z1")


def test_reactions_and_disengaging_can_be_read_and_set():
    combat = fight(hero(), foe())
    combat.use_reaction("orc")
    assert combat.has_used_reaction("orc")
    assert not combat.preview("move west").provokes
    combat.reset_reaction("orc")
    combat.set_disengaging("elara")
    assert (combat.is_disengaging("elara"), combat["elara"].action) == (True, True)
    assert combat.preview("move west").message == "This provokes no opportunity attack: elara is disengaging."
    combat.set_disengaging("elara", False)
    assert combat.preview("move west").provokes


def test_a_preview_names_each_attacker_once_and_changes_nothing():
    combat = fight(hero(), foe(), foe("goblin", "D4"), faces={})
    before, heard = combat.to_json(), []
    for signal in combat.signals:
        signal.connect(lambda _, event: heard.append(event), weak=False)
    preview = combat.preview("move to: B3 C3 B3")
    assert (preview.path, preview.cost) == (("B3", "C3", "B3"), 15)
    assert preview.message == "This provokes opportunity attacks from orc (D3) and goblin (D4)."
    assert (combat.to_json(), heard) == (before, [])


def test_a_preview_names_the_other_triggers_on_the_path():
    creatures = hero(spells=["booming-blade"]), hero("mira", "A12", spells=["spike-growth"]), foe()
    combat = fight(*creatures, faces={20: [15], 6: [1]})
    play(combat, "cast spell: booming-blade to: orc", "end-turn", "cast spell: spike-growth at: J3", "end-turn")
    preview = combat.preview("move to: G3")
    assert [(h.source, h.squares) for h in preview.hazards] == [
        ("booming-blade", ("E3",)),
        ("spike-growth", ("F3", "G3")),
    ]
    assert "orc takes 1d8 thunder damage" in preview.hazards[0].text
    assert preview.cost == 25


def test_a_preview_of_an_illegal_move_says_why():
    preview = fight(hero(), foe()).preview(commands.Move("D3"))
    assert (preview.refused, preview.message, preview.provokes) == ("occupied", "orc is on D3.", False)


def test_a_move_result_spans_its_questions():
    combat = fight(hero(), foe() | {"name": "Grukk"}, foe("goblin", "D4"), faces={20: [12, 2], 6: [3]})
    assert play(combat, "move to: A3", "answer yes").move is None
    move = play(combat, "answer yes").move
    assert (move.origin, move.destination, move.used, move.left, move.stopped) == ("C3", "A3", 10, 20, None)
    assert [(a.attacker, a.name, a.roll.total, a.hit, a.damage) for a in move.opportunity_attacks] == [
        ("orc", "Grukk", 17, True, 5),
        ("goblin", "goblin", 7, False, 0),
    ]
    assert move.opportunity_attacks[0].message == "Grukk's opportunity attack on elara hits for 5 damage."


def test_a_result_as_json_is_whole():
    combat = fight(hero(), foe(reactions="always"), faces={20: [2]})
    assert to_json(combat.do("move east"))["refusal"] == {
        "code": "occupied",
        "message": "orc is on D3.",
        "column": None,
    }
    assert to_json(combat.do("move west"))["move"]["opportunityAttacks"][0]["roll"]["faces"] == [2]


def test_a_refused_move_has_a_result_too():
    move = fight(hero(), foe()).do("move to: C12").move
    assert (move.refused, move.destination, move.used, move.left) == ("insufficient_movement", "C3", 0, 30)


def test_a_mover_with_no_free_square_behind_it_falls_back_to_where_it_began():
    guard = foe(at="D2", features=["sentinel"], reactions="always")
    combat = fight(
        hero("fallen", "B3", hp=0, maxHp=9), hero(at="B3"), hero("ally", "C3"), guard, faces={20: [15], 6: [1]}
    )
    move = play(combat, "heal to: fallen amount: 1", "move to: C3 C4").move
    assert (move.stopped, move.destination) == ("halted", "B3")


def test_the_attacks_of_a_step_without_the_move():
    combat = fight(hero(), foe(reactions="always"), faces={20: [12], 6: [3]})
    move = play(combat, commands.Provoke("B3")).move
    assert (move.opportunity_attacks[0].damage, combat["elara"].at, move.left) == (5, "C3", 30)
    assert play(combat, commands.Place("elara", "B3")).question is None
    assert combat["elara"].at == "B3"


def test_logging(caplog):
    combat = fight(hero(), foe(reactions="always"))
    with caplog.at_level(logging.DEBUG, "triggers"):
        combat.threats.on("C3", "elara")
        play(combat, "move west", "end-turn", "end-turn")
    assert [(record.levelname, record.getMessage()) for record in caplog.records] == [
        ("DEBUG", "C3 is threatened by ['orc']"),
        ("INFO", "orc used its reaction"),
        ("INFO", "orc makes an opportunity attack on elara"),
        ("INFO", "orc's reaction was reset"),
    ]


@pytest.mark.parametrize(
    "command",
    ["condition to: orc add: blinded", "condition to: elara add: invisible", "disengage", "set to: orc reaction: no"],
)
def test_a_threat_can_attack_only_if_the_rule_would_offer_it(command):
    combat = fight(hero(), foe())
    play(combat, command)
    assert [threat.can_attack for threat in combat.threats.on("C3", "elara")] == [False]
    assert [threat.can_attack for threat in combat.threats.on("E3") if threat.creature == "orc"] == [False]
    assert play(combat, "move west").question is None


def test_a_threat_that_ignores_disengaging_can_attack():
    combat = fight(hero(), foe(features=["sentinel"]))
    play(combat, "disengage")
    assert [threat.can_attack for threat in combat.threats.on("C3", "elara")] == [True]


LOW = {"type": "counter", "counter": "charges", "atMost": 0}
FAR = {"type": "distance", "between": ["owner", "target"], "over": 10}


@pytest.mark.parametrize(
    ("then", "squares"),
    [
        ([{"type": "if", "when": {"type": "is_turn"}, "then": [END]}], ("E3",)),
        ([{"type": "if", "when": FAR, "then": [{"type": "release"}]}], ("E3", "F3")),
        ([{"type": "spend", "counter": "charges"}, {"type": "if", "when": LOW, "then": [END]}], ("E3", "F3")),
        ([{"type": "save", "ability": "wisdom", "onFail": [END], "onSuccess": [END]}], ("E3",)),
        ([{"type": "save", "ability": "wisdom", "onSuccess": [END]}], ("E3", "F3", "G3")),
    ],
)
def test_a_preview_knows_when_a_hazard_will_have_ended(then, squares):
    mark = spell(effect("on_target_move", BURN, *then), counters={"charges": 2})
    combat = fight(hero(spells=["spark"], reactions="never"), foe(), content=[mark], faces={})
    play(combat, "cast spell: spark to: orc", "end-turn")
    before = combat.to_json()
    assert [hazard.squares for hazard in combat.preview("move to: G3").hazards if hazard.source == "spark"] == [squares]
    assert combat.to_json() == before


def test_a_preview_sees_an_aura_sweep_onto_another():
    sweep = effect({"type": "on_enter_area", "swept": True}, BURN | {"who": "actor"})
    aura = spell(sweep, range={"type": "self"}, zone={"size": 5, "follows": "owner"})
    combat = fight(hero(spells=["spark"]), foe(at="G3"), content=[aura], faces={})
    play(combat, "cast spell: spark")
    (hazard,) = combat.preview("move to: F3").hazards
    assert hazard.squares == ("F3",) and "orc" in hazard.text


@pytest.mark.parametrize("size", ["medium", "large"])
def test_a_very_long_reach_threatens_and_strikes_from_afar(size):
    whip = {"id": "whip", "bonus": 0, "damage": "1", "damageType": "slashing", "reach": 30}
    runner = {"id": "runner", "team": "a", "at": "G1", "hp": 9, "ac": 9, "size": size}
    combat = Combat(
        {"creatures": [runner, {"id": "far", "team": "b", "at": "A1", "hp": 9, "ac": 9, "weapons": [whip]}]}
    )
    assert [[threat.creature for threat in combat.threats.on(place, "runner")] for place in ("G5", "H5")] == [
        ["far"],
        [],
    ]
    assert combat.do("move south").question is None
    assert combat.do("move east").question.who == "far"
