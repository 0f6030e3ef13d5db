"""Every way in which a host may perform a request gives the same outcome, and reports nothing twice."""

from collections import Counter

import pytest
from builders import effect, spell
from corridor import SWORD, Corridor, Mapless, Table

from triggers import Driver, Engine, HostError, Profile, events, load


def subtract(table, damage):
    table.world[damage.target].hp -= damage.amount


def subtract_and_report(table, damage):
    subtract(table, damage)
    table.run(table.engine.damage.after(damage))


def own_pipeline(table, damage):
    hurt(table, damage.dealer, damage.target, damage.amount, damage.damage_type)


def hurt(table, *facts, attack=None):
    subtract_and_report(table, table.run(table.engine.damage.before(*facts, attack=attack)))


def standard_damage(table, damage):
    table.run(table.engine.damage.deal(damage.dealer, damage.target, damage.amount, damage.damage_type))


DAMAGE_STYLES = [subtract, subtract_and_report, own_pipeline, standard_damage]


def say_it_hit(table, attack):
    table.world[attack.target].hp -= 6
    return True


def report_the_roll(table, attack):
    table.run(table.engine.attacks.rolled(attack, 17, 13))
    table.world[attack.target].hp -= 6


def report_roll_and_damage(table, attack):
    table.run(table.engine.attacks.rolled(attack, 17, 13))
    hurt(table, attack.attacker, attack.target, 6, "slashing", attack=attack)


def whole_routine(table, request):
    attack = table.run(table.engine.attacks.declare(request.attacker, request.target, request.weapon))
    report_roll_and_damage(table, attack)
    table.run(table.engine.attacks.finish(attack))


def standard_attack(table, attack):
    table.roll(d20=[12], d6=[4])
    table.run(table.engine.attacks.resolve(attack.attacker, attack.target, attack.weapon))


class Veterans(Corridor):
    def profile(self, creature):
        return Profile(level=5)


@pytest.mark.parametrize("damage", [None, *DAMAGE_STYLES])
@pytest.mark.parametrize(
    "attack", [say_it_hit, report_the_roll, report_roll_and_damage, whole_routine, standard_attack]
)
def test_a_hit_with_a_rider_and_a_later_boom(attack, damage):
    table = Table("booming-blade", world=Veterans(), attack=attack, **({"damage": damage} if damage else {}))
    table.roll(d8=[3, 1, 1])
    table.cast("elara", "booming-blade", "orc")
    assert table.world["orc"].hp == 30 - 6 - 3
    table.step("orc", 15)
    assert table.world["orc"].hp == 30 - 6 - 3 - 2

    parts = [(part.amount, part.damage_type) for event in table.seen(events.DamageTaken) for part in event.parts]
    told_of_the_sword = attack not in (say_it_hit, report_the_roll)
    assert parts == [(6, "slashing")] * told_of_the_sword + [(3, "thunder"), (2, "thunder")]
    count = Counter(map(type, table.log))
    assert [count[kind] for kind in (events.AttackDeclared, events.AttackHit, events.AttackFinished)] == [1, 1, 1]
    assert count[events.DamageDeclared] == count[events.DamageTaken] == 2


def test_saying_that_it_missed():
    table = Table("booming-blade", attack=lambda table, attack: False)
    table.cast("elara", "booming-blade", "orc")
    assert (len(table.seen(events.AttackMissed)), table.spells()) == (1, [])


def test_a_reaction_turns_the_hosts_own_hit_into_a_miss():
    world = Corridor()
    world["elara"].spells = ("shield",)
    table = Table("shield", world=world)
    table.answers = [("shield", 1)]
    attack = table.run(table.engine.attacks.declare("orc", "elara", SWORD))
    assert not table.run(table.engine.attacks.rolled(attack, 17, 13)).hit
    assert (world["elara"].slots, table.engine.armor_class("elara", 13)) == ({1: 1}, 18)


@pytest.mark.parametrize("damage", DAMAGE_STYLES)
def test_damage_tests_concentration_once(damage):
    table = Table("witch-bolt", "fire-bolt", attack=lambda *_: True, save=lambda *_: False, damage=damage)
    table.roll(d12=[5], d10=[4])
    table.cast("elara", "witch-bolt", "orc")
    table.cast("orc", "fire-bolt", "elara")
    assert [(save.actor, save.tags) for save in table.seen(events.SaveRolled)] == [("elara", ("concentration",))]
    assert (table.world["elara"].hp, table.spells()) == (26, [])


def report_the_total(table, save):
    table.run(table.engine.saves.after(save, table.total))


def whole_save(table, request):
    report_the_total(table, table.run(table.engine.saves.before(request.creature, request.ability, request.dc)))


def standard_save(table, save):
    table.roll(d20=[table.total])
    table.run(table.engine.saves.resolve(save.creature, save.ability, save.dc))


@pytest.mark.parametrize("total", [12, 13])
@pytest.mark.parametrize(
    "save",
    [lambda t, _: t.total, lambda t, save: t.total >= save.dc, report_the_total, whole_save, standard_save],
    ids=["total", "bool", "after", "whole", "standard"],
)
def test_a_save(save, total):
    table = Table("compelled-duel", save=save)
    table.total = total
    table.cast("elara", "compelled-duel", "orc")
    assert len(table.seen(events.SaveDeclared)) == 1
    assert [event.success for event in table.seen(events.SaveRolled)] == [total == 13]
    assert table.spells("orc") == ["compelled-duel"] * (total == 12)


def test_another_save_made_meanwhile_is_not_taken_for_the_request():
    def save(table, request):
        table.run(table.engine.saves.after(table.run(table.engine.saves.before("orc", "charisma", 5)), 7))
        return 20

    table = Table("compelled-duel", save=save)
    table.cast("elara", "compelled-duel", "orc")
    assert [(event.ability, event.total) for event in table.seen(events.SaveRolled)] == [
        ("charisma", 7),
        ("wisdom", 20),
    ]


SHOVE = spell(effect("immediate", {"type": "push", "feet": 10}), id="shove", duration={"type": "instantaneous"})


def own_steps(table, move):
    for _ in range(move.feet // 5):
        table.step(move.creature, table.world[move.creature].at + 5, movement_type=move.movement_type, mode=move.mode)


def standard_push(table, move):
    table.run(table.engine.movement.push(move.creature, move.anchor, move.feet))


@pytest.mark.parametrize("how", [{}, {"move": own_steps}, {"move": standard_push}], ids=["engine", "own", "standard"])
def test_a_push_is_forced_and_provokes_nothing(how):
    table = Table(SHOVE, "opportunity-attack", **how)
    table.cast("orc", "shove", "thorin")
    moves = [(move.destination, move.movement_type, move.mode) for move in table.seen(events.Moved)]
    assert (moves, table.asked) == ([(15, "forced", "slide"), (20, "forced", "slide")], [])


def test_a_host_with_no_map_is_told_who_is_pushed_from_whom():
    moves = []
    table = Table(SHOVE, world=Mapless(), move=lambda table, move: moves.append(move))
    table.cast("orc", "shove", "thorin")
    assert [(m.creature, m.kind, m.feet, m.anchor, m.place) for m in moves] == [("thorin", "push", 10, "orc", None)]


@pytest.mark.parametrize(("kind", "name"), [("attack", "booming-blade"), ("save", "compelled-duel")])
def test_a_request_left_without_an_outcome_is_an_error(kind, name):
    table = Table(name, **{kind: lambda *_: None})
    with pytest.raises(HostError, match="or resume with"):
        table.cast("elara", name, "orc")
    assert table.spells() == []


def test_a_performer_that_is_never_run_is_an_error():
    async def later(table, damage):
        subtract(table, damage)

    table = Table("magic-missile", damage=later)
    table.roll(d4=[1])
    with pytest.raises(HostError, match="AsyncDriver"):
        table.cast("elara", "magic-missile", "orc")
    assert not table.seen(events.DamageTaken)


def test_a_driver_must_perform_what_the_engine_hands_out():
    with pytest.raises(HostError, match="host_resolves"):
        Driver(Engine(Corridor(), load("sanctuary"), host_resolves=["save"]))


def test_reporting_twice_changes_nothing():
    table = Table("sanctuary")
    step = table.step("thorin", 15)
    damage = table.run(table.engine.damage.deal(None, "orc", 3, "fire"))
    before = len(table.log)
    table.run(table.engine.movement.after_step(step))
    table.run(table.engine.damage.after(damage))
    assert len(table.log) == before


def test_negative_damage_does_not_heal():
    table = Table("sanctuary")
    table.run(table.engine.damage.deal(None, "orc", -5, "fire"))
    assert table.world["orc"].hp == 30
