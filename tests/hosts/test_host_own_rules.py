"""A game with rules of its own, on the ready-made world: nothing that it reports is lost in silence."""

import gc
import subprocess
import sys
import warnings
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from triggers import (
    Driver,
    Engine,
    HostError,
    Profile,
    Refusal,
    ScriptedDice,
    Weapon,
    events,
    load,
    simple_world,
    to_json,
)
from triggers.testing import check_world

SWORD = Weapon("sword", 5, "1d6", "slashing")
MAGE = Profile(level=1, spell_attack=5, spell_dc=13)


@dataclass
class Unit:
    team: str
    at: tuple
    hp: int = 30
    ac: int = 12
    weapons: tuple = (SWORD,)
    profile: Profile = MAGE
    conditions: set = field(default_factory=set)
    slots: dict = field(default_factory=lambda: {1: 1, 2: 1})


WAYS = {"team": "team", "hit_points": "hp", "armor_class": "ac", "position": "at"}
WAYS |= {name: name for name in ("weapons", "profile", "conditions", "slots")}


def game(*content, rolls=None, mage=None, orc=None, **ways):
    units = {"mage": Unit("a", (0, 0), **mage or {}), "orc": Unit("b", (1, 0), **orc or {})}
    engine = Engine(simple_world(units, **WAYS | ways), load(*content), dice=ScriptedDice(rolls or {}))
    return units, engine, Driver(engine, ask=lambda question: "yes")


def of_kind(run, kind):
    return [event for event in run.events if isinstance(event, kind)]


def test_the_ready_made_world_conforms_and_names_a_wrong_accessor():
    found = check_world(lambda: simple_world({"a": Unit("a", (0, 0)), "b": Unit("b", (1, 0))}, **WAYS))
    assert found == (
        "World",
        "Weapons",
        "Economy",
        "Refreshing",
        "Slots",
        "Health",
        "Defenses",
        "Conditions",
        "Positions",
    )
    with pytest.raises(HostError, match='`hit_points` names "health"'):
        game("shield", hit_points="health")


def test_a_bow_has_no_reach_unless_it_is_given_one():
    assert (Weapon("bow", range=150).reach, Weapon("axe", reach=5, range=20).reach, Weapon("club").reach) == (
        None,
        5,
        5,
    )
    _, engine, run = game("opportunity-attack", mage={"weapons": (Weapon("bow", range=150),)})
    run(engine.movement.before_step("orc", (2, 0)))
    assert not of_kind(run, events.Asked)


def test_a_rider_of_the_same_type_follows_the_type_that_the_host_reports():
    _, engine, run = game("hunters-mark", rolls={6: [4]})
    run(engine.casts.cast("mage", "hunters-mark", ["orc"]))
    attack = run(engine.attacks.rolled(run(engine.attacks.declare("mage", "orc", SWORD)), 20, 12))
    damage = run(engine.damage.before("mage", "orc", 3, "cold", attack=attack))
    assert [(part.amount, part.damage_type) for part in damage.parts] == [(3, "cold"), (4, "cold")]


def test_two_types_are_one_save_against_what_really_landed():
    units, engine, run = game("bless", rolls={20: [19], 4: [1]}, mage={"hp": 99})
    run(engine.casts.cast("mage", "bless", ["mage"]))
    damage = run(engine.damage.before("orc", "mage", {"slashing": 20, "fire": 20}))
    units["mage"].hp -= 30
    run(engine.damage.after(damage, landed={"slashing": 20, "fire": 10}))
    assert [event.amount for event in of_kind(run, events.DamageTaken)] == [30]
    assert [event.dc for event in of_kind(run, events.SaveRolled)] == [15]


def test_a_hosts_concentration_ends_ours_and_ours_ends_the_hosts():
    _, engine, run = game("bless")
    ended = []
    engine.signals.on_end.connect(lambda who, event: ended.append(event.source), weak=False)
    run(engine.casts.cast("mage", "bless", ["mage"]))
    run(engine.casts.after(run(engine.casts.before("mage", "Fog Wall", concentration=True))))
    assert (ended, engine.concentration("mage").entry.name) == (["bless"], "Fog Wall")
    run(engine.casts.cast("mage", "bless", ["mage"]))
    assert ended == ["bless", "own-fog-wall"]


def test_a_condition_that_the_host_refuses_is_not_announced():
    stubborn = (lambda unit: unit.conditions, lambda unit, value: None)
    _, engine, run = game("hold-person", rolls={20: [1]}, conditions=stubborn)
    run(engine.casts.cast("mage", "hold-person", ["orc"]))
    assert of_kind(run, events.Unaffected)
    assert not of_kind(run, events.ConditionChanged)


def test_an_act_that_is_never_run_warns_at_the_hosts_line():
    _, engine, _ = game("bless")
    with pytest.warns(RuntimeWarning, match=r"start\(\.\.\.\) was never run") as caught:
        engine.turns.start("mage")
        gc.collect()
    assert caught[0].filename == __file__


def test_one_who_leaves_dismisses_no_spell_that_it_only_knew_and_sets_are_lists():
    _, engine, run = game("shield", mage={"profile": Profile(spells=["shield"])})
    run(engine.creatures.removed("mage"))
    assert [type(event) for event in run.events] == [events.CreatureLeft]
    assert to_json(frozenset({"prone", "blinded"})) == ["blinded", "prone"]


def test_a_profile_with_no_level_warns_where_the_level_matters():
    _, engine, run = game("fire-bolt", "bless", rolls={20: [1, 1]}, mage={"profile": Profile()})
    with warnings.catch_warnings(action="error"):
        run(engine.casts.cast("mage", "bless", ["orc"]))
    with pytest.warns(RuntimeWarning, match="level"):
        run(engine.casts.cast("mage", "fire-bolt", ["orc"]))


def test_a_walk_counts_its_steps_and_halts_when_speed_drops():
    path = [(x, 0) for x in range(2, 9)]
    units, engine, run = game("bless")
    journey = run(
        engine.movement.walk("orc", path, lambda at: setattr(units["orc"], "at", at), difficult=path[0].__eq__)
    )
    assert (units["orc"].at, journey.used, journey.stopped) == ((6, 0), 30, "halted")
    sentinel = {"profile": Profile(features=["sentinel"])}
    units, engine, run = game("opportunity-attack", "sentinel", rolls={20: [15], 6: [1]}, mage=sentinel)
    assert run(engine.movement.walk("orc", path, units.clear)) == ((), 0, "halted")


def test_conditions_are_weighed_for_the_hosts_own_rolls():
    _, engine, run = game("bless", orc={"conditions": {"paralyzed"}})
    assert run(engine.attacks.weigh(run(engine.attacks.declare("mage", "orc", SWORD)))).roll_mode == "advantage"
    assert run(engine.saves.weigh(run(engine.saves.before("orc", "dexterity", 10)))).settled is False


def test_the_engine_rolls_spell_attacks_for_a_host_that_rolls_only_its_weapons():
    units = {"mage": Unit("a", (0, 0)), "orc": Unit("b", (9, 0))}
    dice = ScriptedDice({20: [15], 10: [6]})
    engine = Engine(simple_world(units, **WAYS), load("fire-bolt"), dice=dice, host_resolves=["weapon_attack"])
    Driver(engine, weapon_attack=pytest.fail)(engine.casts.cast("mage", "fire-bolt", ["orc"]))
    assert units["orc"].hp == 24


def test_one_call_checks_and_pays_for_a_cast():
    units, engine, run = game("bless")
    run(engine.casts.prepare("mage", "bless", ["mage"]))
    assert units["mage"].slots == {1: 0, 2: 1}
    with pytest.raises(Refusal, match="action"):
        engine.casts.prepare("mage", "bless", ["mage"])
    run(engine.turns.start("mage"))
    assert run(engine.casts.prepare("mage", "bless", ["mage"])).slot == 2


MISTAKES = """
from triggers import Combat, Engine, dicts

def host(engine: Engine[int, tuple[int, int]]) -> None:
    engine.actions.spent(1, "bonus_action")
    engine.actions.spent(1, "bonus-action")  # wrong
    engine.turns.start("orc")  # wrong
    engine.movement.before_step(1, "A1")  # wrong

orc: dicts.Creature = {"id": "orc", "from": "orc", "team": "foes", "at": "A1", "size": "large"}
imp: dicts.Creature = {"id": "imp", "team": "foes", "at": "A1", "max_hp": 3}  # wrong
eye: dicts.Creature = {"id": "eye", "team": "foes", "at": "A1", "senses": {"truesight": 60}}
elf: dicts.Creature = {"id": "elf", "team": "foes"}  # wrong
encounter: dicts.Encounter = {"rules": {"reactionRefresh": "turn_start"}, "creatures": [orc]}
Combat(encounter)
"""


def test_a_type_checker_finds_wrong_words_ids_places_and_keys(tmp_path):
    (tmp_path / "game.py").write_text(MISTAKES)
    root = Path(__file__).parents[2]
    found = subprocess.run(
        [sys.executable, "-m", "mypy", tmp_path / "game.py"], cwd=root, capture_output=True, text=True
    )
    lines = {
        int(line.split(":")[-1])
        for line, error, _ in (x.partition(": error") for x in found.stdout.splitlines())
        if error
    }
    assert lines == {number for number, line in enumerate(MISTAKES.splitlines(), 1) if line.endswith("# wrong")}
