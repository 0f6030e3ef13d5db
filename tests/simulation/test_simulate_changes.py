"""Simulations in which creatures come, go, change their form or their side, and meet walls."""

from itertools import combinations

import pytest
from builders import BURN, effect, fight, foe, hero, play
from changelings import BITE, CONTENT, HOUND, made_up

from triggers.simulation import play_out, simple_tactics, simulate

SURE = {"attackDice": "2d10"}
DUMMY = foe(at="F3", hp=8, speed=0, weapons=[], ac=0)
SLAY = {"type": "select", "within": 60, "side": "enemy", "do": [BURN | {"who": "selected"}]}
MORE = [
    made_up("pack", {"type": "summon", "creatures": ["hound"], "count": 3}, rounds=1),
    made_up("blink", effects=[effect("turn_end", {"type": "banish", "until": {"type": "turn_start", "of": "target"}})]),
    made_up("hulk", {"type": "transform", "creatures": ["brute"]}),
    made_up("curse", BURN, {"type": "transform", "creatures": ["hound"]}),
    made_up("cage", BURN | {"who": "zone"}, zone={"shape": "ring", "size": 5, "solid": "bars"}),
    made_up("slab", BURN | {"who": "zone"}, zone={"shape": "wall", "size": 30, "solid": "wall"}),
    made_up("hurry", {"type": "extra_action", "only": ["attack"]}),
    HOUND | {"id": "brute", "size": "huge", "hp": 20},
]
LEVELED = [one if one.get("kind") else one | {"level": 1} for one in (*CONTENT, *MORE)]
SPELLS = [one["id"] for one in LEVELED if "kind" not in one]


def encounter(*creatures, **keys):
    return {"content": LEVELED, "rules": SURE, "creatures": list(creatures)} | keys


def caster(*spells, **keys):
    return hero(**{"spells": list(spells), "slots": {"1": 1}, "weapons": []} | keys)


def figures(report, team, source):
    return next(row for row in report.sources if (row.team, row.source) == (team, source))


@pytest.mark.parametrize("preset", ["5e", "2024"])
def test_any_two_of_them_play_out(preset):
    for seed, (one, other) in enumerate(combinations(SPELLS, 2)):
        if seed % 2 == (preset == "5e"):
            party = hero(spells=[one, other], hp=12, deathSaves=True), hero("tam", "A1", hp=9, spells=[other])
            foes = foe(at="G3", spells=[other, one], hp=12), foe("imp", "H5", hp=9)
            simulate(encounter(*party, *foes, rules=preset), fights=2, seed=seed, max_rounds=12, workers=1)


def test_one_who_has_left_is_out():
    report = simulate(encounter(caster("oblivion"), foe()), fights=2, workers=1)
    assert (report.wins["party"].value, report.rounds.value) == (1, 1)


def test_one_who_is_away_is_waited_for():
    lone = caster("exile", weapons=[BITE])
    report = simulate(encounter(lone, foe(hp=4, weapons=[])), fights=2, workers=1)
    assert (report.wins["party"].value, report.rounds.value) == (1, 3)


def test_the_tactics_go_for_an_enemy_that_is_on_the_map():
    combat = fight(hero(spells=["exile"], slots={"1": 1}), foe(), foe("imp", "C6"), content=LEVELED)
    play(combat, "cast spell: exile to: orc", "end-turn")
    assert str(simple_tactics(combat)) == "end-turn"
    play(combat, "end-turn", "end-turn")
    assert any(str(command).startswith("attack to: imp") for command, _ in play_out(combat, max_rounds=2))


def test_a_fight_that_control_decides_lasts_until_then():
    far = foe(at="T3", speed=0, weapons=[])
    report = simulate(
        encounter(caster("thrall", at="A3", speed=10), far, map={"width": 20, "height": 5}), fights=2, workers=1
    )
    # 95 feet apart: 20 a round with a dash, and in round 3 it is within 60 feet.
    assert (report.wins["party"].value, report.rounds.value) == (1, 3)


def test_what_a_summoned_creature_deals_counts_for_its_side():
    report = simulate(encounter(caster("whistle", speed=0), DUMMY), fights=2, workers=1)
    assert (report.wins["party"].value, figures(report, "party", None).damage.value) == (1, 8)


def test_a_summoned_stat_block_can_be_compared_and_reaches_the_workers():
    fiercer = HOUND | {"weapons": [BITE | {"damage": "8"}]}
    report = simulate(encounter(caster("whistle", speed=0), DUMMY), compare=fiercer, fights=4, workers=2)
    assert (report.rounds.value, report.compared.rounds.value) == (2, 1)


def test_what_a_controlled_creature_deals_counts_for_its_master():
    orc, imp = foe(at="F3", weapons=[BITE]), foe("imp", "G3", hp=4, speed=0)
    report = simulate(encounter(caster("thrall", speed=0), orc, imp), fights=2, workers=1)
    assert figures(report, "party", None).damage.value == 4


def test_a_fight_that_only_a_stray_survives_is_a_draw():
    held = {"type": "timed", "value": 1, "unit": "hour", "concentration": True}
    wild = made_up("wild", {"type": "summon", "creatures": ["hound"], "strays": True, "stats": {"hp": 99}}, level=1)
    archer = foe(at="H3", hp=12, weapons=[BITE], features=["sting"])
    sting = {"kind": "feature", "id": "sting", "name": "Sting", "effects": [effect("turn_start", SLAY)]}
    content = [HOUND, wild | {"duration": held}, sting]
    report = simulate(encounter(caster("wild", hp=1, speed=0), archer, content=content), fights=2, workers=1)
    assert (report.draws.value, figures(report, "party", None).damage.value) == (1, 4)


def test_an_extra_action_goes_on_an_attack():
    combat = fight(caster("hurry", weapons=[BITE]), foe(weapons=[], hp=99), content=LEVELED, rules=SURE)
    attacks = [combat.round for command, _ in play_out(combat, max_rounds=2) if str(command).startswith("attack to: o")]
    assert attacks == [1, 2, 2]


def test_the_tactics_build_no_wall_that_only_parts_the_sides():
    report = simulate(encounter(caster("rampart", weapons=[BITE]), foe(hp=4)), fights=2, workers=1)
    assert figures(report, "party", "rampart").cast.value == 0
