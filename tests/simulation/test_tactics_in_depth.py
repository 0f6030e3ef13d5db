"""The tactics use what a creature has. Most of it is homebrew here, of which they can know nothing by name."""

import pytest
from builders import BURN, SWORD, effect, fight, foe, hero, of_type, play, spell
from turns import BOW, INSTANT, turn

from triggers import Combat, events
from triggers.simulation import play_out, simple_tactics, simulate

BITE = {"id": "bite", "bonus": 5, "damage": "2d6", "damageType": "piercing"}
CLAW = {"id": "claw", "bonus": 5, "damage": "1d4", "damageType": "slashing"}
DYING = {"hp": 0, "maxHp": 30, "deathSaves": True}
RULES = {"rules": "2014"}


def feature(name, *do, **keys):
    return {"id": name, "name": name.title(), "effects": [effect("immediate", *do)]} | keys


def breath(dice="6d6", **keys):
    cone = {"range": {"type": "self"}, "area": {"shape": "cone", "size": 15}}
    return feature("gust", BURN | {"dice": dice}, cost="action", recharge=5, **cone) | keys


def legendary(name, dice, cost=1, feet=30):
    keys = {"cost": "legendary", "legendaryCost": cost, "range": {"type": "ranged", "distance": feet}}
    return feature(name, BURN | {"dice": dice}, **keys)


def answers(combat):
    """Answer until no question is open, and return the events."""
    told = []
    while combat.question:
        told += play(combat, simple_tactics(combat)).events
    return told


def test_it_makes_the_whole_of_a_multiattack():
    combat = fight(hero(weapons=[CLAW, BITE], multiattack=["claw", "claw", "bite"]), foe(hp=99))
    assert sorted(turn(combat)) == ["attack to: orc with: bite", *["attack to: orc with: claw"] * 2]


@pytest.mark.parametrize(("at", "weapon", "count"), [("D3", "bite", 3), ("L12", "bow", 2)])
def test_it_picks_the_list_of_attacks_that_does_most_from_where_it_can_get(at, weapon, count):
    combat = fight(hero(weapons=[BOW, BITE], multiattack=[["bow"] * 2, ["bite"] * 3]), foe(at=at, hp=99))
    assert [given for given in turn(combat) if "move" not in given] == [f"attack to: orc with: {weapon}"] * count


def test_the_rest_of_a_multiattack_goes_to_another_once_one_falls():
    beast = hero(weapons=[CLAW], multiattack=["claw", "claw"])
    combat = fight(beast, foe(hp=1), foe("imp", "B3"), faces={20: [15, 15], 4: [1, 1]})
    assert turn(combat) == ["attack to: orc with: claw", "attack to: imp with: claw"]


def test_a_weapon_is_judged_with_what_a_feature_adds_to_its_hits():
    numb = {"type": "condition", "who": "recipient", "condition": "paralyzed", "until": "turn_end"}
    venom = {"id": "venom", "name": "Venom"}
    venom["effects"] = [effect("on_attack_hit", numb, when={"type": "attack", "weapon": "claw"})]
    orc = foe(weapons=[BITE | {"damage": "4d6"}])
    assert turn(fight(hero(weapons=[BITE, CLAW]), orc))[0] == "attack to: orc with: bite"
    assert turn(fight(hero(weapons=[BITE, CLAW], features=[venom]), orc))[0] == "attack to: orc with: claw"


def test_it_rushes_at_an_enemy_that_it_could_not_walk_to():
    run = {"type": "compel", "who": "owner", "anchor": "target", "direction": "toward"}
    keys = {"range": {"type": "ranged", "distance": 100}, "targets": {"others": True}}
    combat = fight(hero(at="A3", features=[feature("rush", run, cost="bonus_action", **keys)]), foe(at="L3"))
    assert turn(combat)[1:] == ["use rush to: orc", "attack to: orc with: sword"]


@pytest.mark.parametrize(("hp", "word"), [(30, "healing-word"), (5, "mass-healing-word")])
def test_what_heals_many_is_kept_for_many(hp, word):
    friends = hero("mira", "C4", hp=2, maxHp=30), hero("thorin", "C5", hp=hp, maxHp=30)
    combat = fight(hero(spells=["mass-healing-word", "healing-word"]), *friends, foe())
    assert simple_tactics(combat).spell == word


def test_it_breathes_on_the_most_enemies_and_no_friend():
    enemies = foe(at="E6"), foe("imp", "D3"), foe("rat", "F6"), foe("bat", "F7")
    combat = fight(hero(at="C6", features=[breath()]), hero("thorin", "C4"), *enemies)
    turn(combat)
    assert {event.recipient for event in of_type(combat.events, events.DamageTaken)} == {"orc", "rat", "bat"}


@pytest.mark.parametrize(("face", "then"), [(4, "attack"), (5, "use gust")])
def test_it_breathes_again_only_once_it_has_recharged(face, then):
    combat = fight(hero(features=[breath("20")]), foe(hp=99), faces={6: [face, 1], 20: [15]})
    assert turn(combat)[0].startswith("use gust")
    play(combat, "end-turn")
    assert turn(combat)[0].startswith(then)


@pytest.mark.parametrize(("dice", "victim"), [("1", {}), ("6d6", {"immunities": ["fire"]})])
def test_it_keeps_a_breath_that_would_do_less_than_its_sword(dice, victim):
    assert turn(fight(hero(features=[breath(dice)]), foe(**victim))) == ["attack to: orc with: sword"]


def test_it_spends_legendary_actions_on_what_does_most():
    actions = [legendary("flick", "2"), legendary("blast", "9")]
    combat = fight(hero(), foe(at="H3", legendaryActions=1, features=actions))
    play(combat, "end-turn")
    answers(combat)
    assert combat["elara"].hp == 30 - 9


@pytest.mark.parametrize(("friends", "damage"), [(0, 8), (2, 3 * 5)])
def test_it_takes_a_dear_legendary_action_only_if_there_is_no_time_for_the_cheap_ones(friends, damage):
    party = [hero(name, at) for name, at in [("elara", "C3"), ("thorin", "C4"), ("mira", "C5")][: friends + 1]]
    actions = [legendary("flick", "5"), legendary("blast", "8", cost=3)]
    combat = fight(*party, foe(at="H3", legendaryActions=3, features=actions))
    for _ in party:
        play(combat, "end-turn")
        answers(combat)
    assert sum(30 - combat[one["id"]].hp for one in party) == damage


@pytest.mark.parametrize(("dice", "lost"), [("1", 1), ("50", 0)])
def test_a_legendary_resistance_is_kept_for_what_matters(dice, lost):
    save = {"type": "save", "ability": "wisdom", "dc": 30, "onFail": [BURN | {"dice": dice}]}
    content = [spell(effect("immediate", save), duration=INSTANT)]
    combat = fight(hero(spells=["spark"]), foe(hp=99, features=["legendary-resistance"]), content=content)
    play(combat, "cast spell: spark to: orc")
    answers(combat)
    assert combat["orc"].hp == 99 - lost


def test_a_burning_wall_runs_through_the_enemies_and_past_no_friend():
    enemies = foe(at="J2", hp=99), foe("imp", "J6", hp=99), foe("rat", "J10", hp=99)
    combat = fight(hero(spells=["wall-of-fire"], slots={"4": 1}), hero("thorin", "C4"), *enemies)
    turn(combat)
    assert {event.recipient for event in of_type(combat.events, events.DamageTaken)} == {"orc", "imp", "rat"}


def test_a_solid_wall_parts_the_enemies_and_comes_down_when_the_near_one_has_fallen():
    mage = hero(at="A2", spells=["wall-of-force"], slots={"5": 1})
    combat = fight(mage, foe(at="F2"), foe("imp", "L2"), map={"width": 14, "height": 3})
    turn(combat)
    (column,) = {place.column for place in combat.grid.blocked}
    assert combat["orc"].at.column < column < combat["imp"].at.column
    assert len(combat.grid.blocked) == 3
    play(combat, "end-turn", "end-turn")
    turn(combat)
    assert combat.grid.blocked
    play(combat, "damage to: orc amount: 99")
    while combat.active.id != "elara":
        play(combat, "end-turn")
    turn(combat)
    assert not combat.grid.blocked


def test_no_solid_wall_is_raised_against_a_lone_enemy():
    combat = fight(hero(spells=["wall-of-force"], slots={"5": 1}), foe(at="H2"), map={"height": 3})
    assert not any("cast" in given for given in turn(combat))


def test_it_summons_the_strongest_beside_the_enemy_and_the_summons_fights():
    call = {"type": "summon", "creatures": ["frog", "ogre", "wolf"]}
    content = [spell(effect("immediate", call), level=1)]
    combat = fight(hero(spells=["spark"], weapons=[]), foe(at="K3", hp=99, speed=0), content=content)
    for _ in play_out(combat, max_rounds=1):
        pass
    (helper,) = (one for one in combat.creatures if one.id not in ("elara", "orc"))
    assert helper.id.startswith("ogre")
    assert (helper.id, "orc") in [(e.actor, e.recipient) for e in of_type(combat.events, events.AttackDeclared)]


def test_it_heals_the_dying_before_the_hurt_and_still_attacks():
    friends = hero("mira", "C4", hp=2, maxHp=30), hero("thorin", "C9", **DYING)
    combat = fight(hero(spells=["healing-word"]), *friends, foe(), **RULES)
    assert turn(combat) == ["cast spell: healing-word to: thorin", "attack to: orc with: sword"]
    assert combat["thorin"].hp > 0


def test_with_no_spell_it_gives_first_aid_once_a_death_save_has_failed():
    combat = fight(hero(), hero("thorin", "C4", **DYING), foe(hp=99), **RULES)
    assert str(simple_tactics(combat)) == "attack to: orc with: sword"
    play(combat, "damage to: thorin amount: 1")
    assert turn(combat) == ["stabilize to: thorin"]


def test_it_leaves_the_dying_to_a_healer_who_acts_in_time():
    healer, fallen = hero("mira", "C9", spells=["healing-word"]), hero("thorin", "C4", **DYING)
    for order, first in ((healer, fallen), "attack"), ((fallen, healer), "stabilize"):
        combat = fight(hero(), *order, foe(hp=99), **RULES)
        play(combat, "damage to: thorin amount: 1")
        assert turn(combat)[0].startswith(first)


def test_a_healer_disengages_to_reach_the_dying():
    touch = spell(
        effect("immediate", {"type": "heal", "dice": "5"}),
        castingTime={"value": 1, "unit": "bonus_action"}, range={"type": "touch"}, duration=INSTANT,
    )  # fmt: skip
    combat = fight(hero(spells=["spark"]), hero("thorin", "C8", **DYING), foe(), content=[touch], **RULES)
    assert turn(combat)[0] == "disengage"
    assert combat["thorin"].hp == 5
    assert not of_type(combat.events, events.AttackDeclared)


def test_an_archer_that_can_disengage_for_a_bonus_action_steps_back_to_shoot():
    slip = feature("slip", {"type": "take_action", "action": "disengage"}, cost="bonus_action")
    combat = fight(hero(weapons=[BOW], features=[slip | {"range": {"type": "self"}}]), foe(), **RULES)
    assert [given.split()[0] for given in turn(combat)] == ["use", "move", "attack"]
    assert [event.actor for event in of_type(combat.events, events.AttackDeclared)] == ["elara"]


def test_it_disengages_from_one_that_it_cannot_hurt_for_one_that_it_can():
    combat = fight(hero(), foe(immunities=["slashing"]), foe("imp", "C8"), **RULES)
    assert turn(combat)[0] == "disengage"
    assert combat["elara"].at.row == 7


def test_the_report_lists_what_was_never_used():
    mage = hero(spells=["magic-missile", "counterspell"], weapons=[SWORD], features=["war-caster"])
    report = simulate({"creatures": [mage, foe(at="K3", hp=1, weapons=[])]}, fights=2, workers=1)
    assert [(row.creature, row.weapons, row.spells, row.features) for row in report.unused] == [
        ("elara", ["sword"], ["counterspell"], ["war-caster"])
    ]


@pytest.mark.parametrize(("dice", "deaths"), [("30", 0), ("60", 1)])
def test_the_report_tells_deaths_from_drops(dice, deaths):
    """What is left over kills outright if it comes to the maximum hit points."""
    content = [spell(effect("immediate", BURN | {"dice": dice}), duration=INSTANT)]
    encounter = {"creatures": [foe(spells=["spark"]), hero(deathSaves=True)], "content": content} | RULES
    report = simulate(encounter, fights=2, workers=1)
    assert (report.drops["party"].value, report.deaths["party"].value) == (1, deaths)
    assert (report.drops["foes"].value, report.deaths["foes"].value) == (0, 0)


WALLED = {"map": {"width": 5, "height": 3, "blocked": ["C1", "C2", "C3"]}}


def test_sides_that_cannot_meet_draw_after_one_round():
    report = simulate({"creatures": [hero(at="A1"), foe(at="E3")]} | WALLED, fights=2, workers=1)
    assert (report.draws.value, report.rounds.value) == (1, 1)


def test_a_fight_goes_on_while_a_spell_keeps_the_sides_apart():
    hold = {"type": "condition", "condition": "paralyzed"}
    content = [spell(effect("immediate", hold), duration={"type": "timed", "value": 5, "unit": "round"})]
    combat = fight(hero(spells=["spark"], speed=0, weapons=[]), foe(at="H3"), content=content)
    play(combat, "cast spell: spark to: orc")
    for _ in play_out(combat, max_rounds=9):
        pass
    assert combat.round > 5


def test_fights_in_a_row_play_as_each_does_alone():
    """They share what has been worked out about the map and the creatures."""
    blocks = {"cleric-5": "A1", "wizard-5": "A3", "rogue-5": "B5"}
    party = [{"id": name, "from": name, "team": "party", "at": at} for name, at in blocks.items()]
    dragon = {"id": "dragon", "from": "young-green-dragon", "team": "foes", "at": "J8"}
    encounter = {"creatures": [*party, dragon], "map": {"blocked": ["E3", "E4", "E5", "G8"]}} | RULES
    alone = []
    for seed in range(4):
        combat = Combat(encounter, seed=seed)
        for _ in play_out(combat, lambda combat: simple_tactics(combat)):
            pass
        alone.append(sum(event.amount for event in of_type(combat.events, events.DamageTaken)))
    report = simulate(encounter, fights=4, workers=1)
    assert sum(row.damage.value for row in report.sources) == pytest.approx(sum(alone) / 4)
