"""Saved games, undo, copies and the event log."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from builders import BURN, effect, fight, foe, hero, play, spell

from triggers import Combat, ContentError, Narrator, ScriptedDice, read_log, to_json, write_log

VERSION_1 = Path(__file__).parent / "saves" / "version-1.json"


def at_sanctuarys_question():
    combat = fight(hero(at="A1", spells=["sanctuary"]), foe(saves={"wisdom": -20}), hero("thorin"), hero("mira", "E3"))
    assert play(combat, "cast spell: sanctuary to: thorin", "end-turn", "attack to: thorin").question.kind == "redirect"
    return combat


def test_a_fight_saved_at_sanctuarys_question_resumes_in_another_process(tmp_path):
    combat = at_sanctuarys_question()
    combat.save(tmp_path / "fight.json")
    future = [f"answer mira question: {combat.question.id}", "end-turn", "attack"]
    code = "import json, sys, triggers as t; c = t.Combat.load(sys.argv[1]); "
    code += "print(json.dumps([t.to_json(c.do(command).events) for command in sys.argv[2:]]))"
    there = subprocess.check_output([sys.executable, "-c", code, tmp_path / "fight.json", *future])
    assert json.loads(there) == [to_json(play(combat, command).events) for command in future]


def test_saving_does_not_disturb_the_open_question():
    combat, twin = at_sanctuarys_question(), at_sanctuarys_question()
    combat.to_json()
    assert play(combat, "answer mira").events == play(twin, "answer mira").events


def test_a_save_holds_its_content(tmp_path):
    path = tmp_path / "spark.json"
    path.write_text(json.dumps(spell(effect("on_target_move", BURN))))
    combat = fight(hero(spells=["spark"]), foe(at="H8"), content=[str(path)])
    play(combat, "cast spell: spark to: orc", "end-turn")
    saved = combat.to_json()
    path.unlink()
    resumed = Combat.load(saved)
    play(resumed, "move east")
    assert resumed["orc"].hp == 29


def test_a_save_does_not_grow_with_the_fight():
    combat = fight(hero(), foe())
    short = len(json.dumps(combat.to_json()))
    play(combat, *["dodge", "end-turn"] * 500, "end-turn", "end-turn")
    assert len(json.dumps(combat.to_json())) < short + 30


def test_the_version_1_save_still_opens_whole():
    combat = Combat.load(VERSION_1, dice=ScriptedDice({20: [15, 9], 12: [6], 4: [1]}))
    assert (combat.round, combat.question.who, combat.question.answers) == (1, "hag", ("yes", "counterspell", "no"))
    assert [(c.source, c.targets) for c in combat.castings()] == [("bless", ("mira", "elara")), ("spike-growth", ())]
    assert (combat["hag"].slots, combat["elara"].reaction) == ({1: 1, 2: 2, 3: 2}, False)
    play(combat, "answer yes")
    assert (combat["elara"].hp, combat.concentration("hag").source) == (24, "witch-bolt")
    assert combat.concentration("elara").source == "spike-growth", "9 on the die holds only with the blessing"


@pytest.mark.parametrize(
    ("damage", "code"),
    [
        (lambda saved: saved.update(formatVersion=2, novelty=1), "newer-format"),
        (lambda saved: saved.update(kind="spell"), "unknown-kind"),
        (lambda saved: saved.pop("map"), "damaged-save"),
        (lambda saved: saved["combatants"].pop(0), "damaged-save"),
        (lambda saved: saved["engine"]["content"].clear(), "damaged-save"),
        (lambda saved: saved["waiting"].update(command="import os"), "damaged-save"),
    ],
)
def test_a_damaged_or_newer_save_gets_a_clear_error(damage, code):
    saved = at_sanctuarys_question().to_json()
    damage(saved)
    with pytest.raises(ContentError) as error:
        Combat.load(saved)
    assert {found.code for found in error.value.diagnostics} == {code}


def test_a_truncated_file_names_the_place(tmp_path):
    (tmp_path / "cut.json").write_text(VERSION_1.read_text()[:900])
    with pytest.raises(ContentError, match=r"cut\.json:\d+:\d+: error\[invalid-json\]"):
        Combat.load(tmp_path / "cut.json")


def test_a_replay_that_leads_elsewhere_resumes_before_the_command():
    saved = at_sanctuarys_question().to_json()
    saved["combatants"][1]["creature"]["saves"] = {"wisdom": 20}
    with pytest.warns(RuntimeWarning, match="resumes before it"):
        combat = Combat.load(saved)
    assert (combat.question, combat["orc"].action, combat["thorin"].hp) == (None, True, 30)


def test_a_failed_write_leaves_the_old_save(tmp_path, monkeypatch):
    path = tmp_path / "fight.json"
    path.write_text("the old save")

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(OSError, match="No space"):
        at_sanctuarys_question().save(path)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "the old save")


def test_undo_takes_back_a_command_with_its_answers_and_dice():
    combat = at_sanctuarys_question()
    first = play(combat, "answer mira").events
    assert str(combat.undo()) == "attack to: thorin"
    assert (combat["orc"].action, combat["mira"].hp) == (True, 30)
    assert play(combat, "attack to: thorin", "answer mira").events == first
    assert [event.id for event in combat.events] == list(range(1, len(combat.events) + 1))


def test_there_is_nothing_to_undo_at_the_start_or_without_history():
    assert fight(hero(), foe()).undo() is None
    combat = Combat({"creatures": [hero(), foe()]}, history=False)
    play(combat, "dodge")
    assert (combat.undo(), list(combat.events)) == (None, [])


def test_a_copy_has_the_same_future_unless_reseeded():
    combat = fight(hero(attacks=20), foe(hp=999))
    futures = [[play(c, "attack").events for _ in range(20)] for c in (combat.copy(), combat.copy(seed=2), combat)]
    assert futures[0] == futures[2] != futures[1]


def test_the_log_is_narrated_the_same_from_disk(tmp_path):
    combat = at_sanctuarys_question()
    play(combat, "answer mira")
    write_log(combat.events, tmp_path / "fight.jsonl")
    assert Narrator().tell(read_log(tmp_path / "fight.jsonl")) == Narrator().tell(combat.events)


def test_the_version_1_log_is_still_read():
    lines = Narrator().tell(read_log(VERSION_1.with_suffix(".jsonl")))
    assert "Orc takes 7 damage (1d8 = 7 thunder). HP 32/40 → 25/40." in [line.text for line in lines]
