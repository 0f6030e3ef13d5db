"""Questions as a foreign host meets them: its own ids, physical dice, the referee, and bad answers."""

from copy import deepcopy
from uuid import UUID

import pytest
from corridor import SWORD, Corridor, Mapless, Table

from triggers import DiceError, HostError, Refusal, events

IDS = {"str": ("elara", "orc", "thorin"), "int": (0, 1, 2), "uuid": tuple(UUID(int=n) for n in range(3))}
each_kind_of_id = pytest.mark.parametrize("ids", IDS.values(), ids=IDS)


@each_kind_of_id
@pytest.mark.parametrize("say", [deepcopy, str])
def test_a_redirect_is_answered_with_the_hosts_own_id(ids, say):
    elara, orc, thorin = ids
    table = Table("sanctuary", world=Corridor(ids))
    table.cast(elara, "sanctuary", thorin)
    table.roll(d20=[1])
    table.answers = [say(elara)]
    assert table.run(table.engine.attacks.declare(orc, thorin, SWORD)).target == elara
    (question,) = table.asked
    assert (question.who, question.about, [option.value for option in question.options]) == (orc, (thorin,), [elara])


@each_kind_of_id
@pytest.mark.parametrize("index", range(3))
def test_a_receiver_connected_for_one_creature_hears_only_that_one(ids, index):
    table, heard = Table("sanctuary", world=Corridor(ids)), []

    def receiver(creature, event):
        heard.append((creature, type(event)))

    table.engine.signals.turn_start.connect(receiver, sender=deepcopy(ids[index]))
    table.go_round()
    assert heard == [(ids[index], events.TurnStarted)]
    table.engine.signals.turn_start.disconnect(receiver, sender=deepcopy(ids[index]))
    table.go_round()
    assert len(heard) == 1


def test_damage_taken_is_sent_by_the_creature_hurt():
    table, heard = Table("sanctuary"), []
    table.engine.signals.on_damage_taken.connect(lambda _, event: heard.append(event.timing), "orc", weak=False)
    table.run(table.engine.damage.deal("orc", "elara", 1, "fire"))
    table.run(table.engine.damage.deal("elara", "orc", 1, "fire"))
    assert heard == ["before", "after"]


class ElaraRollsHerOwn:
    def roll(self, sides, roller):
        return None if roller == "elara" else sides // 2


def test_a_physical_roll_is_a_question_and_a_face_that_the_die_lacks_is_asked_again():
    table = Table("witch-bolt", dice=ElaraRollsHerOwn())
    table.world["orc"].at = 20
    table.answers = [21, 14, "9"]
    table.cast("elara", "witch-bolt", "orc")
    assert [(q.kind, q.who, len(q.options)) for q in table.asked] == [("roll", "elara", n) for n in (20, 20, 12)]
    assert table.world["orc"].hp == 21
    assert table.run(table.engine.saves.resolve("orc", "wisdom", 10)).total == 10


def test_a_host_can_ask_for_a_roll_of_its_own():
    table = Table("sanctuary", dice=ElaraRollsHerOwn())
    table.answers = [6, 1]
    assert table.run(table.engine.roll("2d6+3", "elara")).total == 10


def test_the_default_of_a_physical_roll_is_a_face_that_differs_between_fights():
    engines = (Table("sanctuary", dice=ElaraRollsHerOwn()).engine for _ in range(20))
    defaults = {int(engine.start(engine.roll("1d20", "elara")).question.default) for engine in engines}
    assert len(defaults) > 1
    assert defaults <= set(range(1, 21))


def test_dice_that_show_an_impossible_face_are_an_error():
    table = Table("sanctuary")
    table.roll(d20=[0])
    with pytest.raises(DiceError):
        table.run(table.engine.saves.resolve("orc", "wisdom", 10))


@pytest.mark.parametrize(("ruling", "left"), [("yes", ["witch-bolt"]), ("no", [])])
def test_with_no_map_the_referee_rules_on_distance(ruling, left):
    table = Table("witch-bolt", world=Mapless(), attack=lambda *_: True)
    table.roll(d12=[1])
    table.answers = ["yes", ruling]
    table.cast("elara", "witch-bolt", "orc")
    table.step("orc", None)
    assert [(q.kind, q.who, q.about) for q in table.asked] == [("distance", None, ("elara", "orc", 30))] * 2
    assert table.spells() == left


def test_listing_what_can_be_used_needs_no_distance():
    table = Table("searing-smite", world=Mapless())
    table.roll(d20=[15], d6=[1, 1])
    table.cast("elara", "searing-smite")
    table.run(table.engine.attacks.resolve("elara", "orc", SWORD))
    assert [usable.source for usable in table.engine.actions.usable("thorin", "orc")] == ["searing-smite"]


def test_a_place_that_is_a_pair_is_not_taken_for_an_answer_and_a_slot():
    class Ledges(Mapless):
        def position(self, creature):
            return self[creature].at

        measure = heading = is_difficult = speed = staticmethod(lambda *_: 0)
        is_free = staticmethod(lambda place: True)
        relocate = Corridor.relocate

        def landings(self, creature, feet):
            return [(1, 2), (3, 4)]

    table = Table("misty-step", world=Ledges())
    table.answers = [(3, 4)]
    table.cast("elara", "misty-step")
    assert table.world["elara"].at == (3, 4)


def leaving():
    """The orc is about to leave the reach of both Elara and Thorin."""
    table = Table("opportunity-attack")
    return table, table.engine.start(table.engine.movement.before_step("orc", 50))


def test_a_repeated_answer_does_not_land_on_the_next_question():
    table, resolution = leaving()
    first = resolution.question
    resolution.answer("no", question=first.id)
    second, seen = resolution.question, len(table.log)
    assert (first.who, second.who) == ("elara", "thorin")
    with pytest.raises(Refusal, match="late, or repeated") as refused:
        resolution.answer("yes", question=first.id)
    assert (refused.value.code, resolution.question, len(table.log)) == ("invalid_answer", second, seen)
    resolution.answer("no", question=second.id)
    assert resolution.verdict.proceeds
    with pytest.raises(Refusal):
        resolution.answer("no", question=second.id)


def test_an_answer_to_an_abandoned_question_does_not_land_on_its_twin():
    table, resolution = leaving()
    stale = resolution.question
    resolution.abandon()
    with pytest.raises(HostError, match="abandoned"):
        _ = resolution.verdict
    again = table.engine.start(table.engine.movement.before_step("orc", 50))
    assert again.question.text == stale.text
    for either in resolution, again:
        with pytest.raises(Refusal):
            either.answer("yes", question=stale.id)


def test_while_a_question_is_open_nothing_else_starts_and_a_bad_answer_can_be_mended():
    table, resolution = leaving()
    with pytest.raises(Refusal) as refused:
        table.cast("elara", "sanctuary", "elara")
    assert refused.value.code == "question_pending"
    with pytest.raises(Refusal, match='Did you mean "sword"'):
        resolution.answer("swrod")
    resolution.answer(False)
    assert resolution.question.who == "thorin"


def test_a_driver_gives_up_on_a_host_that_never_answers_well():
    table = Table("opportunity-attack")
    table.answers = ["perhaps"] * 100
    with pytest.raises(Refusal):
        table.step("orc", 50)
    table.answers = ["no", "no"]
    assert table.step("orc", 50).proceeds


def test_an_act_runs_only_once():
    table = Table("sanctuary")
    table.run(act := table.engine.turns.start("orc"))
    with pytest.raises(HostError):
        table.run(act)


@pytest.mark.parametrize(("targets", "error"), [("orc", HostError), (["nobody"], Refusal)])
def test_bad_targets_change_nothing(targets, error):
    table = Table("sanctuary")
    with pytest.raises(error):
        table.run(table.engine.casts.cast("elara", "sanctuary", targets))
    assert not table.log
