"""The command language, and refusals."""

import pytest
from builders import SWORD, fight, foe, hero, play

from triggers import commands


@pytest.fixture
def combat():
    dagger = SWORD | {"id": "dagger"}
    return fight(hero(spells=["witch-bolt", "fire-bolt"], weapons=[SWORD, dagger]), foe() | {"name": "Orc Chief"})


@pytest.mark.parametrize(
    ("text", "column", "says"),
    [
        ("attack off-hand by: Elara", 17, "Write: attack by: elara off-hand"),
        ("attack to: orc off-hand", 16, "Write: attack off-hand to: orc"),
        ("move to: E3 by: elara", 13, "Write: move by: elara to: E3"),
        ("attack by: elara bonus", 18, 'Write "off-hand"'),
        ("attack by: elara reaction", 18, 'Write "opportunity"'),
        ("atack to: orc", 1, 'Did you mean "attack"?'),
        ("attack wiht: sword", 8, 'Did you mean "with:"?'),
        ("attack to orc", 8, "needs a colon"),
        ("attack orc", 8, '"to: orc"'),
        ("attack to:", 11, "needs a value"),
        ("attack to: a to: b", 14, "given twice"),
        ("move nroth", 6, 'Did you mean "north"?'),
        ("move to: 3E", 10, "not a square"),
        ("move", 5, "either squares or a direction"),
        ("cast to: orc", 13, 'needs "spell:"'),
        ("cast spell: witch-bolt slot: two", 30, "whole number"),
        ("damage to: orc amount: -3", 24, "whole number"),
        ("", 1, "Say a command"),
    ],
)
def test_a_syntax_error_points_at_its_column(combat, text, column, says):
    refusal = combat.do(text).refusal
    assert (refusal.code, refusal.column) == ("syntax", column)
    assert says in refusal.message


@pytest.mark.parametrize(
    ("command", "code", "says"),
    [
        ("attack to: ork", "unknown_creature", 'Did you mean "orc"?'),
        ("attack with: swrod", "unknown_weapon", 'Did you mean "sword"?'),
        ("cast spell: wich-bolt to: orc", "unknown_spell", 'Did you mean "witch-bolt"?'),
        ("cast spell: fireball at: A1", "unknown_spell", "does not know"),
        ("cast spell: witch-bolt", "no_target", "needs a target"),
        ("cast spell: witch-bolt to: orc slot: 9", "no_slot", "level 9"),
        ("cast spell: fire-bolt to: orc and: elara", "too_many_targets", "at most 1 target"),
        ("move to: Z99", "out_of_bounds", "ends at L12"),
        ("teleport to: orc at: C3", "occupied", "elara is on C3"),
        ("condition to: orc add: prnoe", "unknown_word", 'Did you mean "prone"?'),
        ("answer yes", "invalid_answer", "No question is open"),
        ('join {"id": "orc2"}', "invalid_creature", '"team" is missing'),
        (commands.Heal("orc", -5), "syntax", "whole number"),
        (commands.Move(direction="up"), "syntax", "not a direction"),
        (commands.Move("C4", "south"), "syntax", "either squares or a direction"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(combat, command, code, says):
    before = combat.to_json()
    result = combat.do(command)
    assert (bool(result), result.refused, list(result.events)) == (False, code, [])
    assert says in result.refusal.message
    assert combat.check(command).code == code
    assert combat.to_json() == before


@pytest.mark.parametrize("text", ["ATTACK To:ORC With:Sword", 'attack  with : sword, to: "orc chief"', "attack"])
def test_text_and_typed_commands_are_the_same(combat, text):
    twin = combat.copy()
    assert play(combat, text).events == play(twin, commands.Attack("orc", "sword")).events


def test_a_stale_answer_is_refused_even_after_an_undo(combat):
    first = play(combat, "move west").question
    combat.undo()
    second = play(combat, "move northwest").question
    assert combat.do(commands.Answer("no", question=first.id)).refused == "invalid_answer"
    assert combat.do(commands.Answer("no", question=second.id))
    assert combat.do(commands.Answer("no", question=second.id)).refused == "invalid_answer"


def test_a_question_says_who_why_and_what(combat):
    question = play(combat, "move west").question
    assert (question.who, question.kind, question.answers) == ("orc", "reaction", ("yes", "sword", "no"))
    assert question.text.startswith("elara is leaving Orc Chief's reach.")
    assert [str(option).split()[1] for option in combat.options()] == ["sword", "no"]
    assert combat.do("answer by: elara yes").refused == "invalid_answer"


def test_an_ended_fight_refuses_everything(combat):
    play(combat, "end-fight")
    assert (combat.is_over, combat.do("dodge").refused, combat.options()) == (True, "not_in_combat", [])
    assert combat.do("answer yes").refused == combat.preview("move north").refused == "not_in_combat"
