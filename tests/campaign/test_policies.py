"""Reactions without a flood of prompts."""

import pytest
from table import fight, one, play

from triggers import Combat, ContentError, validate


def duel(face, **keys):
    """An orc at +5 against a mage of AC 12, whom shield raises to 17."""
    mage = one("mage", "party", "B1", spells=["shield"], slots={"1": 2}, **keys)
    return fight(one("orc", "foes", "A1"), mage, rolls={20: [face]})


@pytest.mark.parametrize(("face", "helps"), [(7, True), (11, True), (12, False), (20, False)])
def test_an_option_says_its_cost_and_whether_it_would_help(face, helps):
    (option,) = duel(face).do("attack").question.options
    assert (option.cost, option.slots, option.helps) == ("reaction", (1,), helps)


@pytest.mark.parametrize(
    ("policy", "face", "is_asked", "slots"),
    [
        ("ask", 20, True, 2), ("always", 20, False, 1), ("never", 11, False, 2),
        ("ask_if_useful", 20, False, 2), ("ask_if_useful", 12, False, 2), ("ask_if_useful", 11, True, 2),
        ("always_if_useful", 20, False, 2), ("always_if_useful", 11, False, 1),
    ],
)  # fmt: skip
@pytest.mark.parametrize("way", ["creature", "entry", "command", "command for the entry"])
def test_each_policy_however_it_is_given(policy, face, is_asked, slots, way):
    other = "always" if policy == "never" else "never"
    keys = {"creature": {"reactions": policy}, "entry": {"reactions": other, "policies": {"shield": policy}}}
    combat = duel(face, **keys.get(way, {"reactions": other}))
    if way.startswith("command"):
        play(combat, f"policy by: mage {policy.replace('_', '-')}" + (" for: shield" if "entry" in way else ""))
    assert (bool(play(combat, "attack").question), combat["mage"].slots[1]) == (is_asked, slots)


def test_a_policy_for_one_entry_leaves_the_others_and_is_saved_and_undone():
    combat = duel(11)
    play(combat, "policy by: mage never for: opportunity-attack")
    assert not Combat.load(combat.to_json()).do("move south").question
    assert not combat.copy().do("move to: A4").question
    assert play(combat, "attack").question.answers == ("yes", "shield", "no")
    combat.undo(), combat.undo()
    assert play(combat, "move to: A4").question.who == "mage"


def test_default_goes_back_to_the_creatures_own():
    combat = duel(11, policies={"shield": "never"})
    assert play(combat, "policy by: mage default for: shield", "attack").question


def test_what_is_not_about_a_roll_is_always_useful():
    combat = duel(11, reactions="ask_if_useful")
    (option,) = play(combat, "move to: A4").question.options
    assert (option.id, option.helps) == ("sword", None)


@pytest.mark.parametrize(("face", "helps"), [(12, True), (13, False)])
def test_dice_count_at_their_best_and_a_pool_is_part_of_the_cost(face, helps):
    # At level 3 the die is a d6: 12 + 5 - 6 misses AC 12, and 13 + 5 - 6 does not.
    bard = one("bard", "party", "B1", level=3, features=["cutting-words"])
    (option,) = fight(one("orc", "foes", "A1"), bard, rolls={20: [face]}).do("attack").question.options
    assert (option.spends, option.helps) == ({"inspiration": 1}, helps)


def test_a_policy_for_an_entry_covers_a_free_offer():
    boss = one("boss", "foes", "A1", features=["legendary-resistance"], policies={"legendary-resistance": "always"})
    combat = fight(boss, one("mage", "party", "D1"), rolls={20: [1]})
    assert not play(combat, "call to: boss save: wisdom dc: 15").question
    assert combat.pools("boss")["legendary-resistance/uses"].left == 2


def test_a_policy_that_would_do_nothing_is_diagnosed():
    found = validate({"creatures": [one("a", "a", "A1", policies={"second-wind": "never"})]}).diagnostics
    assert [d.code for d in found] == ["no-effect"]
    with pytest.raises(ContentError, match='Did you mean "shield"'):
        fight(one("a", "a", "A1", policies={"sheild": "never"}))
    assert duel(1).do("policy never for: second-wind").refused == "nothing_to_use"
    assert duel(1).do("policy sometimes").refused == "syntax"
