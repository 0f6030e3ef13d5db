"""`triggers play`, with its lines piped in."""

import json
import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from triggers import Combat, read_log
from triggers.cli import build_app
from triggers.cli.options import ENCOUNTERS
from triggers.simulation import simple_tactics

SKIRMISH = ENCOUNTERS / "skirmish.json"


def weapon(name, **more):
    return {"id": name, "bonus": 30, "damage": "3", "damageType": "slashing", **more}


def creature(name, team, at, **more):
    return {"id": name, "name": name.title(), "team": team, "at": at, "hp": 30, "ac": 10, **more}


def duel(hero=None, orc=None, others=(), **more):
    """Every attack hits and deals 3, so that no test hangs on a seed."""
    hero = {
        "weapons": [weapon("sword"), weapon("dagger")],
        "spellAttack": 30,
        "slots": {"1": 2, "2": 2},
        **(hero or {}),
    }
    creatures = [
        creature("elara", "party", "C3") | hero,
        creature("orc", "foes", "D3", weapons=[weapon("axe")]) | (orc or {}),
        *others,
    ]
    return {"rules": {"attackDice": "2d10"}, "map": {"width": 6, "height": 5}, "creatures": creatures, **more}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def play(fight, *lines, options=("--seed", "1"), status=0):
    """The output in pieces: the opening, and then what followed each prompt."""
    if isinstance(fight, dict):
        Path("fight.json").write_text(json.dumps(fight))
        fight = "fight.json"
    arguments = ["play", *([str(fight)] if fight else []), *options]
    done = CliRunner().invoke(
        build_app("play"), arguments, "".join(f"{line}\n" for line in lines), catch_exceptions=False
    )
    assert done.exit_code == status, done.output
    return re.split(r"^\w*> .*\n", done.output, flags=re.MULTILINE)


def grid(text):
    """The marks of each square of the first board in some output."""
    head, *rows = text[re.search(r"^ +[A-Z]+ +[A-Z]+ ", text, re.MULTILINE).start() :].split("\n")
    columns = [(found[0], found.start()) for found in re.finditer(r"\b[A-Z]+\b", head)]
    rows = [(found[1], row) for row in rows if (found := re.match(r" *(\d+) ", row))]
    return {f"{column}{number}": row[at : at + 2].strip() for number, row in rows for column, at in columns}


def saved(name):
    return json.loads(Path(name).read_text())


# The screen


def test_the_board_shows_creatures_ground_and_threats():
    fight = duel(map={"width": 6, "height": 5, "blocked": ["A1"], "difficult": ["A5", "E4"]})
    [opening, _] = play(fight)
    marks = grid(opening)
    assert [marks[square] for square in ("C3", "D3", "A1", "A5", "E4", "B3")] == ["@", "O", "#", "~", "*~", "."]
    assert {square for square, mark in marks.items() if "*" in mark} == {"C2", "D2", "E2", "E3", "C4", "D4", "E4"}
    assert "Threats  Orc from D3" in opening
    assert "attack with: sword to: orc" in opening
    for part in "Elara at C3", "HP 30/30", "movement 30 ft", "action yes", "bonus action yes", "reaction yes":
        assert part in opening


def test_a_large_creature_is_on_all_its_squares_and_threatens_from_each():
    marks = grid(play(duel(orc={"size": "large"}))[0])
    assert {square for square, mark in marks.items() if mark == "O"} == {"D3", "E3", "D4", "E4"}
    ring = {"C2", "D2", "E2", "F2", "F3", "F4", "F5", "E5", "D5", "C5", "C4"}
    assert {square for square, mark in marks.items() if "*" in mark} == ring


def test_the_dying_the_stable_and_the_dead_are_told_apart():
    others = [creature("tam", "party", "B3", deathSaves=True), creature("imp", "foes", "A1", hp=1)]
    fight = duel({"skills": {"medicine": 30}}, others=others, rules="2014")
    hurt = "damage to: {} amount: {} type: fire".format
    *_, dying, stable, _ = play(fight, hurt("imp", 1), hurt("tam", 30), hurt("tam", 1), "look", "stabilize tam")
    assert [grid(dying)[square] for square in ("B3", "A1")] == ["!", "%"]
    assert re.search(r"tam +B3 0/30 +dying \(0 made, 1 failed\)", dying)
    assert re.search(r"imp +A1 0/1 +dead", dying)
    assert "! dying or stable" in dying
    assert grid(stable)["B3"] == "!"
    assert re.search(r"tam +B3 0/30 +stable", stable)


def test_the_status_follows_what_is_spent_and_cast():
    after = play(duel({"spells": ["sanctuary"]}), "cast spell: sanctuary to: elara")[1]
    for part in "bonus action used", "slots L1x1 L2x2", "under sanctuary":
        assert part in after


def test_creatures_with_one_initial_get_different_letters():
    others = [
        creature("ogre", "foes", "F1"),
        creature("owl", "foes", "F5"),
        creature("oaf", "foes", "A1", hp=0, maxHp=1),
    ]
    marks = grid(play(duel(others=others))[0])
    assert [marks[square] for square in ("D3", "F1", "F5", "A1")] == ["O", "o", "W", "%"]


def test_a_zone_is_drawn():
    fight = duel({"spells": ["spike-growth"]}, map={"width": 12, "height": 5})
    after = play(fight, "cast spike-growth H3")[1]
    marks = grid(after)
    assert [marks[square] for square in ("B3", "C3", "D3", "E3", "L5")] == [".", "@", "O+", "*+", "+"]
    assert "+ zone (spike-growth)" in after


def test_a_big_map_gets_a_window_that_look_moves():
    opening, far, _ = play(duel({"at": "BB70"}, {"at": "A1"}, map={"width": 200, "height": 150}), "look B2")
    assert grid(opening)["BB70"] == "@"
    assert len(grid(opening)) < 1_000
    assert "A1" not in grid(opening)
    assert grid(far)["A1"] == "O"


def test_look_shows_a_sheet():
    assert "axe +30 for 3 slashing, reach 5 ft" in play(duel(), "look orc")[1]


def test_names_stay_text():
    output = "".join(play(duel(orc={"name": "\x1b[2J[bold]Orc"}), "move west", "yes", "why", "look orc", "\x1b[2J"))
    assert "\x1b" not in output
    assert r"\x1b[2J[bold]Orc from D3" in output


# Moving


def test_a_provoking_move_warns_and_yes_takes_the_attack():
    after = play(duel(others=[creature("ogre", "foes", "D4", weapons=[weapon("club")])]), "move west", "yes")[1]
    assert re.search(r"Orc \(D3\) and Ogre \(D4\).*\n.*\[yes/no/disengage\]", after)
    for part in "vs AC 10", "HP 30/30 → 27/30", "HP 27/30 → 24/30", "C3 → B3", "25 ft of movement left":
        assert part in after


@pytest.mark.parametrize("answer", ["no", "n", ""])
def test_no_stays_put(answer):
    play(duel(), "save before.json", "move west", answer, "save after.json")
    assert saved("before.json") == saved("after.json")


def test_another_command_at_the_warning_means_no_and_is_carried_out():
    after = play(duel(), "move west", "dodge")[1]
    assert "Elara stays at C3.\nElara dodges." in after


def test_disengage_avoids_the_attack_and_is_undone_with_the_move():
    _, moved, undone, _ = play(duel(), "move west", "disengage", "undo")
    assert "Elara at B3, HP 30/30, AC 10, movement 25 ft, action used" in moved
    assert "Elara at C3, HP 30/30, AC 10, movement 30 ft, action yes" in undone


def test_disengage_is_not_offered_without_the_action():
    after = play(duel(), "dodge", "move west", "no")[2]
    assert "You cannot disengage" in after
    assert "[yes/no]" in after


def test_the_warning_says_whom_disengaging_would_not_stop():
    assert "would not stop Orc" in play(duel(orc={"features": ["sentinel"]}), "move west", "no")[1]


def test_a_safe_move_does_not_ask_and_a_hazard_does():
    assert "anyway" not in play(duel(), "move north")[1]
    fight = duel({"spells": ["booming-blade"]})
    after = play(fight, "cast booming-blade orc", "end", "move north", "no", options=["--as", "all"])[3]
    assert re.search(r"1d8 thunder.*\n.*\[yes/no\]", after)


# Commands and questions


@pytest.mark.parametrize(
    ("line", "culprit"),
    [
        ("attack off-hand by: elara", "by:"),
        ("attack bonus", "bonus"),
        ("attack orc colour: red", "colour:"),
        ("move B2 nowhere", "nowhere"),
        ("undo twice", "twice"),
    ],
)
def test_a_syntax_error_gets_a_caret(line, culprit):
    echo, caret, *_ = play(duel(), line)[1].split("\n")
    assert caret.index("^") == echo.index(culprit)


@pytest.mark.parametrize(
    ("short", "full"),
    [
        ("move C2 D2", "move to: C2 D2"),
        ("attack dagger orc", "attack with: dagger to: orc"),
        ("cast witch-bolt Orc 2", "cast spell: witch-bolt to: orc slot: 2"),
        ("cast witch-bolt to: orc", "cast spell: witch-bolt to: orc"),
        ("cast bless elara orc", "cast spell: bless to: elara and: orc"),
    ],
)
def test_plain_keys_may_be_left_out(short, full):
    fight = duel({"spells": ["witch-bolt", "bless"]})
    after = play(fight, short)[1]
    assert "Status" in after
    assert after == play(fight, full)[1]


@pytest.mark.parametrize(("slip", "meant"), [("undoo", "undo"), ("atack", "attack"), ("attack orcc", "orc")])
def test_a_slip_gets_a_suggestion(slip, meant):
    assert f'Did you mean "{meant}"?' in play(duel(), slip)[1]


def test_a_sustain_is_prompted_when_the_turn_starts():
    fight = duel({"spells": ["witch-bolt"], "saves": {"constitution": 30}})
    _, cast, next_turn, paid, _ = play(fight, "cast witch-bolt orc", "end", "sustain")
    assert ["is due" in text for text in (cast, next_turn, paid)] == [False, True, False]
    assert "lightning" in paid


def test_a_question_lists_its_options_and_takes_a_bare_answer():
    _, asked, wrong, answered, _ = play(duel({"spells": ["shield"]}), "end", "maybe", "y slot: 2")
    assert re.search(r"yes, shield .*\n  no ", asked)
    assert "not an answer" in wrong
    assert "L1x2 L2x1" in answered


def test_why_gives_causes_and_silences():
    why = play(duel(), "move west", "disengage", "why")[2]
    assert "You: disengage" in why
    assert re.search(r"about to move.*\n +.*did not fire.*disengaging", why)


def test_why_covers_the_computers_turn_and_a_refusal():
    _, _, after_turn, _, after_refusal, _ = play(duel(), "end", "why", "move D3", "why")
    assert "Computer: attack" in after_turn
    assert "(occupied)" in after_refusal


def test_help():
    _, overview, verb, spell, unknown, _ = play(duel(), "help", "help push", "help sanctuary", "help sav")
    assert all(word in overview for word in ("move", "cast", "why", "undo", "save", "load", "teleport"))
    assert "feet:" in verb
    assert "wisdom" in spell.lower()
    assert 'Did you mean "save"?' in unknown


def test_a_trigger_loop_is_reported_and_the_fight_goes_on():
    echo = {"type": "damage", "who": "owner", "dice": "1", "damageType": "fire"}
    loop = {
        "id": "echo",
        "name": "Echo",
        "effects": [{"trigger": {"type": "on_damage_taken", "of": "owner"}, "do": [echo]}],
    }
    fight = duel({"features": ["echo"], "hp": 5_000}, content=[loop])
    _, stuck, taken_over, _ = play(fight, "end", "end")
    assert "trigger loop" in stuck
    assert "Play for Orc" in stuck
    assert "HP 5000/5000" in taken_over


# Sides


@pytest.mark.parametrize(
    ("names", "yours"),
    [
        ([], "Elara and Thorin"),
        (["Thorin"], "Thorin"),
        (["raiders"], "Orc, Guard and Hag"),
        (["hag", "elara"], "Elara and Hag"),
    ],
)
def test_as_picks_the_players_creatures(names, yours):
    opening = play(None, options=["--seed", "1", *(f"--as={name}" for name in names)])[0]
    assert f"You play {yours}." in opening
    assert re.search(r"Status +(\w+) at", opening)[1] in yours


def test_an_unknown_side_is_a_wrong_call():
    assert 'Did you mean "party"?' in play(None, options=["--as", "prty"], status=2)[0]


def test_content_is_loaded():
    spell = json.loads((Path(__file__).parents[2] / "spells" / "fire-bolt.json").read_text()) | {"id": "spark"}
    Path("spark.json").write_text(json.dumps(spell))
    assert "casts" in play(duel({"spells": ["spark"]}), "cast spark orc", options=["--content", "spark.json"])[1]


def test_the_fight_is_won_or_lost():
    assert "You win!" in play(duel(orc={"hp": 3}), "attack")[1]
    _, lost, after, _ = play(duel({"hp": 3}), "end", "move north")[:4]
    assert ("You lose." in lost, "The fight is over." in after) == (True, True)


def test_a_stalemate_among_others_hands_control_back():
    others = [creature("owl", "birds", "A1", speed=0)]
    opening, more, _ = play(duel({"hp": 0, "maxHp": 9}, {"speed": 0}, others), "")
    assert "press Enter" in opening
    assert "Round 41" in more


def test_the_seed_that_is_shown_repeats_the_fight():
    first = play(None, "attack", "end", options=[])
    assert play(None, "attack", "end", options=["--seed", re.search(r"seed is (\d+)", first[0])[1]]) == first


def test_the_bundled_skirmish_can_be_won_from_the_prompt():
    """The player's lines are the computer's own choices, worked out on a twin of the fight."""
    wins = 0
    for seed in range(3):
        twin, lines = Combat(SKIRMISH, seed=seed), []
        while twin.question or not twin.is_over:
            command = simple_tactics(twin)
            if twin[twin.question.who if twin.question else twin.active.id].team == "party":
                preview = twin.preview(command) if command.verb == "move" else None
                lines += [str(command), *(["yes"] if preview and (preview.provokes or preview.hazards) else [])]
            assert twin.do(command)
        end = play(None, *lines, options=["--seed", str(seed)])[-2]
        assert ("You win!" if twin.teams == ["party"] else "You lose.") in end
        wins += "You win!" in end
    assert wins


# Undo, saves and logs


def test_undo_takes_back_the_computers_turns_too():
    output = play(
        duel(), "attack", "save before.json", "end", "attack nobody", "undo", "save after.json", "undo", "undo"
    )
    assert "HP 27/30" in output[3]
    assert saved("before.json") == saved("after.json")
    assert "Undone: attack" in output[7]
    assert "nothing to undo" in output[8]


def test_undo_returns_to_the_question_that_was_answered():
    _, _, _, back, changed, _ = play(duel({"spells": ["shield"]}), "end", "no", "undo", "yes")
    assert "yes, shield" in back
    assert "L1x1" in changed


def test_a_save_in_mid_question_resumes_with_the_same_future():
    fight, rest = duel({"spells": ["shield"]}), ("no", "attack", "end", "yes")
    straight = play(fight, "end", "save mid.json", *rest)
    resumed = play("mid.json", *rest, options=[])
    assert "yes, shield" in resumed[0]
    assert resumed[2:] == straight[4:]


def test_a_save_is_reseeded_only_on_request():
    play(None, "save")
    rolls = {play("saved-fight.json", "attack", "end", options=seed)[1] for seed in ([], [], ["--seed", "5"])}
    assert len(rolls) == 2


def test_a_save_takes_no_content():
    play(None, "save")
    assert "its own content" in play("saved-fight.json", options=["--content", "."], status=2)[0]


def test_load_goes_back_keeps_sides_and_can_be_undone():
    output = play(duel(), "save", "attack", "load", "undo", options=["--as", "all"])
    assert "triggers play saved-fight.json --as all" in output[1]
    assert "You play Elara and Orc" in output[3]
    assert "orc   D3 30/30" in output[3]
    assert "orc   D3 27/30" in output[4]


@pytest.mark.parametrize("verb", ["save", "log"])
@pytest.mark.parametrize("reply", [[], ["no"], ["quit"], [""]])
def test_nothing_is_replaced_without_a_yes(verb, reply):
    Path("mine.txt").write_text("precious")
    assert "Replace it?" in play(duel(), f"{verb} mine.txt", *reply)[1]
    assert Path("mine.txt").read_text() == "precious"


def test_a_yes_replaces_and_only_the_same_fight_saves_again_unasked():
    Path("my game.json").write_text("old")
    output = play(duel(), 'save "my game.json"', "yes", "attack", "save", "load fight.json", "save", "no")
    assert ["Replace it?" in output[index] for index in (1, 3, 5)] == [True, False, True]
    assert Combat.load("my game.json")["orc"].hp == 27


@pytest.mark.parametrize("last", [[], ["quit", "save"]])
def test_leaving_writes_nothing(last):
    play(None, "attack", *last)
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("save .", "not a file"),
        ("save no/such.json", "Cannot write"),
        ("log a\0b", "Cannot write"),
        ("load missing.json", "no file"),
        ("load broken.json", "broken.json:1:"),
    ],
)
def test_a_bad_file_loses_nothing(line, complaint):
    Path("broken.json").write_text('{"kind": "saved_fight"}')
    _, _, failed, looked, _ = play(duel(), "attack", line, "look")
    assert complaint in failed
    assert "orc   D3 27/30" in looked


def test_the_log_holds_what_was_not_undone():
    play(duel(), "dodge", "undo", "attack", "log")
    twin = Combat("fight.json", seed=1)
    twin.do("attack")
    assert read_log("fight-log.jsonl") == list(twin.events)
