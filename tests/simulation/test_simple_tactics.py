import random
import subprocess
import sys

import pytest
from builders import BURN, SWORD, effect, fight, foe, hero, of_type, play, spell
from turns import BOW, INSTANT, turn

from triggers import Combat, commands, events, load
from triggers.simulation import play_out, simple_tactics

DAGGER = {"id": "dagger", "bonus": 5, "damage": "1d4", "damageType": "piercing"}
LIBRARY = load()
SPELLS = [name for name, entry in LIBRARY.items() if entry.kind == "spell"]
FEATURES = [name for name in LIBRARY if name not in (*SPELLS, *LIBRARY.universal)]


def test_it_makes_every_attack_and_then_the_off_hand_one():
    combat = fight(hero(attacks=2, weapons=[DAGGER, SWORD]), foe(hp=99))
    assert turn(combat) == [*["attack to: orc with: sword"] * 2, "attack off-hand to: orc with: dagger"]


def test_it_strikes_the_weaker_of_the_nearest():
    combat = fight(hero(), foe(), foe("imp", "B3", hp=20), foe("rat", "H3", hp=1))
    assert turn(combat) == ["attack to: imp with: sword"]


def test_an_archer_stays_put_and_draws_a_blade_up_close():
    assert turn(fight(hero(weapons=[DAGGER, BOW]), foe(at="F3"))) == ["attack to: orc with: bow"]
    assert turn(fight(hero(weapons=[DAGGER, BOW]), foe()))[0] == "attack to: orc with: dagger"


def test_it_stands_up_first():
    assert turn(fight(hero(conditions=["prone"]), foe()))[0] == "stand"


def test_it_dashes_round_a_wall():
    combat = fight(hero(at="A1"), foe(at="C1", speed=0), map={"blocked": [f"B{row}" for row in range(1, 8)]})
    assert "dash" in turn(combat)
    turn(combat)
    assert turn(combat)[-1] == "attack to: orc with: sword"


def test_it_goes_past_an_ally_to_a_free_square():
    assert turn(fight(hero(at="A3"), hero("thorin"), foe()))[-1] == "attack to: orc with: sword"


def test_it_waits_when_there_is_no_way():
    assert turn(fight(hero(at="A1"), foe(at="H8"), map={"blocked": ["A2", "B1", "B2"]})) == []


def test_it_sustains_rather_than_casts_again():
    combat = fight(hero(spells=["witch-bolt"]), foe(at="F3", hp=99, speed=0), faces={20: [15], 12: [1, 1]})
    assert turn(combat) == ["cast spell: witch-bolt to: orc"]
    play(combat, "end-turn")
    assert turn(combat) == ["sustain spell: witch-bolt"]


def test_it_keeps_its_concentration_and_moves_a_mark():
    combat = fight(hero(spells=["hunters-mark", "divine-favor"]), foe(hp=99), foe("imp", "B3", hp=100))
    assert turn(combat) == ["cast spell: hunters-mark to: orc", "attack to: orc with: sword"]
    play(combat, "end-turn", "end-turn")
    assert turn(combat) == ["attack to: orc with: sword"]
    play(combat, "damage to: orc amount: 99", "end-turn", "end-turn")
    assert turn(combat)[0] == "use hunters-mark to: imp"


def test_it_casts_the_highest_spell_first():
    combat = fight(hero(spells=["fire-bolt", "magic-missile", "fireball"]), foe(at="K9", hp=99))
    assert turn(combat) == ["cast spell: fireball at: K9"]


def test_an_area_catches_the_most_enemies_and_no_ally():
    combat = fight(hero(at="A1", spells=["fireball"]), hero("thorin", "F6"), foe(at="G6"), foe("imp", "H9"))
    hurt = of_type(play(combat, simple_tactics(combat)).events, events.DamageTaken)
    assert [event.recipient for event in hurt] == ["orc", "imp"]


def test_it_holds_an_area_that_would_catch_an_ally():
    combat = fight(hero(at="A1", spells=["fireball"]), foe(at="B1"), map={"width": 3, "height": 3})
    assert turn(combat) == ["attack to: orc with: sword"]


def test_it_walks_over_to_heal_the_fallen_and_leaves_the_scratched():
    def party(hp):
        return fight(hero(spells=["cure-wounds"], weapons=[BOW]), hero("thorin", "C7", hp=hp, maxHp=30), foe(at="L3"))

    assert turn(party(0)) == ["move to: C6", "cast spell: cure-wounds to: thorin"]
    assert turn(party(16)) == ["attack to: orc with: bow"]


def test_a_blessing_goes_to_every_ally_that_it_can():
    combat = fight(hero(spells=["bless"]), hero("thorin", "C4"), foe())
    assert turn(combat) == ["cast spell: bless to: elara and: thorin"]


def test_a_ward_comes_after_the_attack_that_would_end_it():
    assert turn(fight(hero(spells=["sanctuary"]), foe())) == [
        "attack to: orc with: sword",
        "cast spell: sanctuary to: elara",
    ]


@pytest.mark.parametrize(
    ("step", "target"),
    [(BURN, "orc"), ({"type": "modify", "stat": "ac", "add": -2}, "orc"), ({"type": "resist"}, "elara")],
)
def test_homebrew_is_judged_by_its_steps_and_not_by_its_id(step, target):
    homebrew = spell(effect("immediate", step), id="cure-wounds")
    combat = fight(hero(spells=["cure-wounds"]), foe(), content=[homebrew])
    assert turn(combat) == [f"cast spell: cure-wounds to: {target}"]


def test_a_burst_waits_for_an_enemy_in_it():
    burst = {"type": "select", "around": "owner", "within": 5, "do": [BURN | {"who": "selected"}]}
    homebrew = spell(effect("immediate", burst), range={"type": "self"}, duration=INSTANT)
    combat = fight(hero(spells=["spark"]), foe(at="F3"), content=[homebrew])
    assert turn(combat) == ["move to: E3", "cast spell: spark"]


def test_it_takes_reactions_and_never_heals_a_foe_with_one():
    combat = fight(foe(), hero(features=["war-caster"], spells=["cure-wounds", "shocking-grasp"]))
    play(combat, "move east")
    assert simple_tactics(combat) == commands.Answer("shocking-grasp")


def test_it_steps_out_of_a_harmful_zone_and_walks_round_one():
    combat = fight(hero(spells=["cloud-of-daggers"]), foe(at="H3", hp=99, weapons=[BOW | {"damage": "0"}]))
    assert turn(combat) == ["cast spell: cloud-of-daggers at: H3"]
    turn(combat)
    assert combat["orc"].at != "H3"

    combat = fight(hero(spells=["cloud-of-daggers"]), foe(at="H3"))
    play(combat, "cast spell: cloud-of-daggers at: F3", "end-turn")
    assert turn(combat)[-1] == "attack to: elara with: sword"
    assert combat["orc"].hp == 30


def test_it_breaks_free_when_it_cannot_attack():
    combat = fight(hero(spells=["web"], spellDc=30), foe(at="K9"))
    turn(combat)
    assert turn(combat) == ["use web"]


@pytest.mark.parametrize("history", [True, False])
def test_the_turn_ends_though_moves_are_stopped_and_features_are_free(history):
    pin = spell(effect({"type": "on_target_move", "timing": "before"}, {"type": "cancel"}))
    itch = {
        "id": "itch",
        "name": "Itch",
        "cost": "free",
        "effects": [effect("immediate", {"type": "heal", "dice": "0"})],
    }
    creatures = [hero(spells=["spark"]), foe(at="K3", hp=1, maxHp=30, features=["itch"])]
    combat = Combat({"creatures": creatures, "content": [pin, itch]}, seed=1, history=history)
    play(combat, "cast spell: spark to: orc", "end-turn")
    assert turn(combat).count("use itch") == history
    assert combat["orc"].at == "K3"


@pytest.mark.parametrize("name", SPELLS)
def test_every_bundled_spell_is_cast(name):
    entry, slots = LIBRARY[name], {str(level): 2 for level in range(1, 10)}
    does = {step.type for step in entry.steps}
    disarms = any(step.type == "flag" and step.flag == "no_attacks" for step in entry.first_steps)
    if disarms and entry.targets.only:
        pytest.skip("It would only take a friend out of the fight.")
    # A wide area needs the two sides far apart, and a rescue someone to rescue.
    wide = max((shape.size for shape in (entry.area, entry.zone) if shape and shape.shape == "radius"), default=0)
    further = wide // 5 if wide >= 50 and entry.range.feet else 0
    # A teleport, or a cantrip that does nothing to its target, is for when nobody is in reach.
    travels = "teleport" in does and entry.aim == "self"
    further += 10 * (travels or not (entry.level or entry.does))
    further += 10 * bool(entry.zone and entry.zone.follows and entry.zone.size >= 30)  # it may be meant for allies
    state = {"hp": 0, "deathSaves": "stabilize" in does} if does & {"revive", "stabilize"} else {"hp": 10}
    cured = [step.condition for step in entry.first_steps if step.type == "remove_condition"]
    state["conditions"] = [condition for condition in cured if condition != "exhaustion"][:1]
    creatures = [
        hero(ac=10, spells=[name], slots=slots, weapons=[] if travels else [SWORD]),
        hero("thorin", "B3", maxHp=30, speed=0, **state),
        foe(at=f"I{3 + further}", hp=60, spells=["bane" if "dispel" in does else "fire-bolt"], weapons=[]),
        foe("imp", f"K{9 + further}", type="beast"),
    ]
    keys = {"map": {"width": 20, "height": 20 + further}, "rules": {"dying": not state["hp"]}}

    def casts(seed):
        combat = Combat({"creatures": creatures} | keys, seed=seed)
        told = (event for _, result in play_out(combat) for event in result.events)
        return any(isinstance(event, events.CastDeclared) and event.spell == name for event in told)

    assert any(map(casts, range(5)))


@pytest.mark.parametrize("seed", range(20))
def test_in_random_fights_it_is_pure_and_never_refused(seed):
    rng = random.Random(seed)
    squares = rng.sample([f"{column}{row}" for column in "ABCDEFGHIJKL" for row in range(1, 13)], 30)
    creatures = [
        (hero, foe)[index % 2](
            f"c{index}",
            squares[index],
            spells=rng.sample(SPELLS, 3),
            features=rng.sample(FEATURES, 2),
            weapons=rng.sample([SWORD, DAGGER, BOW], rng.randint(0, 2)),
        )
        for index in range(4)
    ]
    encounter = {"creatures": creatures, "map": {"blocked": squares[4:20], "difficult": squares[20:]}}
    combat, untouched = (Combat(encounter, seed=seed, history=seed % 2 == 0) for _ in range(2))

    def twice(combat):
        command = simple_tactics(combat)
        assert simple_tactics(combat) == command
        return command

    for command, result in play_out(combat, twice, max_rounds=8):
        assert untouched.do(str(command)).events == result.events
    assert combat.to_json() == untouched.to_json()


def test_importing_the_package_is_cheap():
    code = "import sys, triggers.simulation; print({'rich', 'distributed', 'multiprocessing'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
