"""The referee sets what a creature has, calls for rolls, ends castings, and is never blocked."""

import pytest
from table import fight, one, play

from triggers import Combat, events


def table(**keys):
    monk = one("monk", "party", "A1", level=5, features=["patient-defense", "second-wind"], saves={"dexterity": 3})
    mage = one("mage", "party", "F1", spells=["bless", "shield"], slots={"1": 3}, skills={"arcana": 6})
    return fight(monk, one("orc", "foes", "B1"), mage, **keys)


def test_slots_pools_and_actions_are_set_and_undone():
    combat = table()
    before = combat.to_json()
    play(
        combat,
        "set to: mage slot: 1 left: 0",
        "set to: monk pool: ki left: 1",
        "set to: monk pool: second-wind left: 0",
    )
    assert combat["mage"].slots == {1: 0}
    assert {name: pool[:2] for name, pool in combat.pools("monk").items()} == {"ki": (1, 5), "second-wind/uses": (0, 1)}
    assert play(combat, "set to: monk action: no bonus: no") and combat.do("dodge").refused == "action_used"
    play(combat, "set to: monk action: yes", "dodge")
    while combat.undo():
        pass
    assert combat.to_json() == before


def test_initiative_moves_a_creature_and_the_turn_stays():
    combat = table()
    play(combat, "set to: mage initiative: 20", "set to: orc initiative: -1")
    assert (list(combat), combat.active.id) == (["mage", "orc", "monk"], "monk")


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("set to: monk", "syntax"), ("set to: monk left: 1", "syntax"), ("set to: monk slot: 1", "syntax"),
        ("set to: monk slot: 10 left: 1", "no_slot"), ("set to: monk pool: kii left: 1", "unknown_word"),
        ("call to: monk dc: 10", "syntax"), ("call to: monk save: arcana dc: 10", "unknown_word"),
        ("end-casting", "syntax"), ("end-casting spell: bless", "nothing_to_dismiss"),
        ("end-casting casting: 1", "nothing_to_dismiss"), ("take-default", "invalid_answer"),
    ],
)  # fmt: skip
def test_refusals(line, code):
    assert table().do(line).refused == code


def test_a_save_and_a_check_are_called_for():
    combat = table(rolls={20: [10, 10, 9]})
    saves = play(combat, "call to: monk and: orc save: dexterity dc: 13").events
    assert [(e.actor, e.success) for e in saves if isinstance(e, events.SaveRolled)] == [("monk", True), ("orc", False)]
    check = play(combat, "call to: mage check: arcana dc: 15").events[-1]
    assert (check.total, check.success) == (15, True)


@pytest.mark.parametrize("words", ["spell: bless", "by: mage spell: bless to: monk", "casting: {}"])
def test_a_casting_is_ended(words):
    combat = table()
    play(combat, "end-turn", "end-turn", "cast spell: bless to: monk")
    play(combat, f"end-casting {words.format(combat.castings()[0].id)}")
    assert not combat.castings()


def test_an_absent_players_question_takes_its_default():
    combat = table()
    asked = play(combat, "move to: A4").question
    assert combat.do("take-default question: q9-00000000").refused == "invalid_answer"
    assert play(combat, f"take-default question: {asked.id}").move.destination == "A4"
    assert combat["orc"].reaction


def test_the_fight_can_be_ended_at_a_question():
    combat = table()
    play(combat, "move to: A4")
    combat = Combat.load(combat.to_json())
    assert combat.check("end-fight") is None
    assert isinstance(play(combat, "end-fight").events[-1], events.FightEnded)
    assert (combat.question, combat.do("dodge").refused) == (None, "not_in_combat")
