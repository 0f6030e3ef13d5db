"""A team sees what it may, and nothing that is hidden leaks."""

import json
import random

import pytest
from table import fight, one, play

from triggers import Combat, Narrator, Refusal, events, to_json

WALL = {"width": 12, "height": 8, "blocked": [f"G{row}" for row in range(1, 9)]}


def told(view):
    return [line.text for line in Narrator(view.names).tell(view.events)]


def everything(view):
    parts = view.events, view.creatures, view.active, view.question, view.names, list(map(str, view.options()))
    castings = [(c.id, c.source, c.owner, c.targets, c.slot, c.counters, c.zone) for c in view.castings()]
    return json.dumps(to_json([*parts, castings, told(view)]), sort_keys=True)


def test_enemies_have_no_hit_points_and_friends_do():
    combat = fight(one("elara", "party", "A1"), one("orc", "foes", "B1", hp=77), rolls={20: [15]})
    party, foes = combat.view("Party"), combat.view("foes")
    result = play(combat, "attack", "heal to: orc amount: 1")
    assert [(c.id, c.hp) for c in party.creatures] == [("elara", 30), ("orc", None)]
    assert told(party)[-2:] == ["orc takes 4 damage (4 slashing).", "orc regains 1 hit points."]
    assert "HP 77/77 → 73/77" in told(foes)[-2]
    assert [type(event) for event in party.of(result).events] == [events.Healed]
    with pytest.raises(Refusal, match='Did you mean "party"'):
        combat.view("prty")


def test_one_who_steps_out_from_behind_a_wall_is_seen_from_there_on():
    grid = {"blocked": ["C1", "C2", "C3", "C4"]}
    combat = fight(one("orc", "foes", "E1"), one("elara", "party", "A5"), map=grid)
    view = combat.view("party")
    assert view.active is None
    play(combat, "move to: E2")
    assert "orc" not in everything(view)
    play(combat, "move to: E6")
    moves = [event for event in view.events if isinstance(event, events.Moved)]
    assert (moves[0].origin, moves[-1].origin, moves[-1].destination, view.active.id) == (None, "E5", "E6", "orc")
    combat.undo()
    assert "orc" not in everything(view)


def test_an_unseen_attacker_has_no_name_even_in_a_question():
    mage = one("mage", "party", "B1", spells=["shield"], slots={"1": 1})
    combat = fight(one("Stalker", "foes", "A1", conditions=["invisible"]), mage, rolls={20: [9, 9]})
    view = combat.view("party")
    play(combat, "attack")
    assert view.question.options[0].id == "shield"
    assert "someone unseen attacks mage with sword." in told(view)
    assert "Stalker" not in everything(view)
    assert Combat.load(combat.to_json()).view("party").question == view.question
    assert view.do(f"answer yes question: {combat.question.id}").refused == "invalid_answer"
    assert view.do(f"answer yes question: {view.question.id}")
    assert (combat["mage"].slots[1], combat["mage"].hp) == (0, 30)


def test_a_team_gives_only_its_own_players_commands():
    hidden = one("imp", "foes", "A2", conditions=["invisible"])
    combat = fight(one("elara", "party", "A1"), one("orc", "foes", "B1"), hidden, rolls={20: [15]})
    party, foes = combat.view("party"), combat.view("foes")
    assert party.do("damage to: orc amount: 9").refused == "referee_only"
    assert party.do("policy by: orc never").refused == foes.do("end-turn").refused == "not_your_turn"
    assert party.do("attack to: imp").refusal.message == 'There is no creature "imp" in sight.'
    assert "move south" in map(str, party.options())
    assert party.do("move south").refusal.message == "Something unseen prevents that."
    assert party.do("attack") and combat["orc"].hp == 26
    assert foes.options() == []


def test_an_enemys_counterspell_that_is_not_cast_leaves_no_trace():
    def seen(**keys):
        mage = one("mage", "party", "A1", spells=["bless"], slots={"1": 1})
        combat = fight(mage, one("hag", "foes", "D1", **keys))
        view = combat.view("party")
        view.do("cast spell: bless to: mage")
        if keys:
            assert (combat.question.who, view.question, view.options()) == ("hag", None, [])
            assert "ounterspell" not in everything(view) + view.do("end-turn").refusal.message
            play(combat, "answer no")
        return everything(view)

    assert seen(spells=["counterspell"], slots={"3": 2}) == seen()


def history(seed, secrets):
    """All that the party is shown of a fight. Only what it cannot know depends on `secrets`.

    It is looked at once the other side has answered: that the table waits cannot be hidden.
    """
    open_, secret = random.Random(seed), random.Random(secrets)
    spells = ["bless", "fire-bolt", "shield", "witch-bolt", "burning-hands", "hold-person", "misty-step"]
    mage = {"hp": 60, "spells": spells, "slots": {"1": 3, "2": 2}}
    party = one("ann", "party", "B2", **mage), one("bo", "party", "B5", **mage)
    kept = secret.sample(["counterspell", "shield", "hellish-rebuke", "absorb-elements"], secret.randint(0, 4))
    orc = one("orc", "foes", "D3", hp=secret.randint(900, 999), spells=kept, slots={"3": secret.randint(0, 3)})
    armored = {"hp": secret.randint(1, 9), "spells": ["mage-armor"], "slots": {"1": 1}}
    lurkers = [
        one(f"lurker{secret.randint(1, 99)}-{row}", "foes", f"{secret.choice('IJKL')}{row}", **armored)
        for row in range(1, secret.randint(1, 4))
    ]
    ghost = one("ghost", "foes", "F8", hp=secret.randint(1, 99), conditions=["invisible"])
    combat = fight(*party, orc, *lurkers, ghost, map=WALL | {"blocked": [*WALL["blocked"], "E8", "E7", "F7"]})
    view, shown = combat.view("party"), []
    for _ in range(40):
        while (combat.question and not view.question) or (
            not combat.question and combat.active.id not in ("ann", "bo", "orc")
        ):
            if combat.question:
                play(combat, "answer no")
                continue
            for _ in range(secret.randint(0, 3)):
                me = combat.active.id
                combat.do(
                    secret.choice(["move north", "move south", "dodge", "dash", f"cast spell: mage-armor to: {me}"])
                )
            play(combat, "end-turn")
        shown.append(everything(view))
        if options := view.options():
            result = view.do(open_.choice([*options, *[options[-1]] * (len(options) // 4)]))
            assert all(event in view.events for event in result.events)
            shown.append(str(result.refusal))
        else:
            combat.do(open_.choice(["attack to: ann", "attack to: bo", "move west", "move east", "end-turn"]))
    return shown, json.dumps(to_json(combat.events))


@pytest.mark.parametrize("seed", range(8))
def test_what_is_hidden_changes_nothing_that_a_team_is_shown(seed):
    (shown, truth), (again, other_truth) = history(seed, "one"), history(seed, f"other {seed}")
    assert truth != other_truth
    assert shown == again
    assert "orc" in shown[-1] + shown[-2]
