"""What a later release may do, tried on a copy of the package: none of it may change what users already have."""

import json
import shutil
import subprocess
import sys
import textwrap
import warnings
from pathlib import Path

import pytest
from builders import BURN, effect, fight, foe, hero, play, spell
from recording import Plain

from triggers import Combat, Engine, Library, events, load, to_json

ROOT = Path(__file__).parents[2]
PRELUDE = f"""
import json, sys
sys.path += {[str(ROOT / "tests"), str(ROOT / "tests/releases")]!r}
from builders import *
from recording import ANA, BO, Plain
from triggers import *
"""


@pytest.fixture(scope="module")
def later(tmp_path_factory):
    """Run code on a release whose library has grown by a spell that needs much, and a feature for everyone."""
    root = tmp_path_factory.mktemp("later")
    for folder in "triggers", "spells":
        shutil.copytree(ROOT / folder, root / folder)
    novelty = spell(effect("immediate", {"type": "teleport", "feet": 5}), id="novelty", name="Bundled")
    thorns = {"id": "thorns", "name": "Thorns", "universal": True, "effects": [effect("turn_end", BURN)]}
    (root / "spells/novelty.json").write_text(json.dumps(novelty))
    (root / "spells/features/thorns.json").write_text(json.dumps(thorns))

    def run(code):
        done = subprocess.run([sys.executable, "-c", PRELUDE + textwrap.dedent(code)], cwd=root, capture_output=True)
        assert not done.returncode, done.stderr.decode()

    return run


def test_a_larger_library_breaks_no_host_until_it_is_asked_for_more_than_it_has(later):
    later("""
        import pytest
        world = type("Able", (Plain,), {"can_spend": lambda *_: True, "spend": lambda *_: None})()
        engine = Engine(world, load())
        engine = Engine.from_json(world, json.loads(json.dumps(engine.to_json())))
        assert Driver(engine)(engine.casts.cast(ANA, "fire-bolt", [BO])).proceeds
        with pytest.raises(HostError, match="novelty: needs Relocation"):
            Driver(engine)(engine.casts.cast(ANA, "novelty", [BO]))
        with pytest.raises(HostError, match="novelty: needs Relocation"):
            Engine(world, load("novelty"))
    """)


def test_a_new_universal_feature_enters_only_the_fights_whose_settings_name_it(later):
    later("""
        for keys, content, hp in ({}, None, 30), ({}, load(), 30), ({"rules": {"features": ["thorns"]}}, None, 29):
            combat = Combat({"creatures": [hero(), foe()], **keys}, content=content)
            combat.do("end-turn")
            assert combat["elara"].hp == hp
    """)


def test_a_users_folder_or_entry_wins_over_a_new_id_but_not_over_an_old_one(later):
    later("""
        from pathlib import Path
        assert load("novelty")["novelty"].name == "Bundled"
        for folder in Path("novelty"), Path("web"):
            folder.mkdir()
            (folder / "spark.json").write_text(json.dumps(spell()))
        assert (list(load("novelty")), list(load("web"))) == (["spark"], ["web"])
        both = load(spell(id="novelty"), spell(id="web")) | load()
        assert (both["novelty"].name, both["web"].name) == ("Spark", "Web")
        assert fight(hero(), foe()).do("use novelty").refused == "unknown_spell"
    """)


def test_a_save_holds_only_the_bundled_entries_that_are_in_use():
    combat = Combat({"creatures": [hero(spells=["web"]), foe()]}, content=load())
    assert {entry["id"] for entry in combat.to_json()["engine"]["content"]} == {"opportunity-attack", "ready", "web"}


def at_a_rebuke():
    combat = fight(hero(), foe(spells=["hellish-rebuke"]), faces={20: [15], 6: [3]})
    assert play(combat, "attack").question.who == "orc"
    return combat.to_json()


def at_a_shield():
    combat = fight(hero(), foe(spells=["shield"]), faces={20: [12]})
    assert play(combat, "attack").question.who == "orc"
    return combat.to_json()


@pytest.mark.parametrize(
    ("save", "change"), [(at_a_rebuke, {"damage": "1d6+12"}), (at_a_shield, {"bonus": 9})], ids=["state", "roll"]
)
def test_a_replay_that_comes_to_the_same_question_in_another_state_is_not_silent(save, change):
    saved = save()
    saved["combatants"][0]["creature"]["weapons"][0] |= change  # as a corrected rule would change the result
    with pytest.warns(RuntimeWarning, match="resumes before it"):
        combat = Combat.load(saved)
    assert (combat.question, combat["orc"].hp, combat["elara"].action) == (None, 30, True)


def test_a_save_with_no_digest_takes_the_corrected_result():
    saved = at_a_rebuke()
    saved["combatants"][0]["creature"]["weapons"][0]["damage"] = "1d6+12"
    del saved["waiting"]["digest"]
    with warnings.catch_warnings(action="error"):
        assert Combat.load(saved)["orc"].hp == 15


def test_a_subclass_takes_no_event_its_name():
    class DeathSaveRolled(events.SaveRolled):
        pass

    facts = "ana", None, "wisdom", 10, (), True
    assert to_json(DeathSaveRolled(*facts))["type"] == "death_save_rolled"
    assert to_json(events.SaveRolled(*facts))["type"] == "save_rolled"


def test_half_a_protocol_draws_a_warning_that_names_what_is_missing():
    half = type("Half", (Plain,), {"can_see": lambda *_: False})()
    with pytest.warns(
        RuntimeWarning, match=r"Half lacks has_total_cover\(\) of Sight, .* not use can_see\(\)"
    ) as caught:
        Engine(half, Library())
    assert caught[0].filename == __file__
