"""A host that owns its state, and has the dying, large bodies, cover, several attacks an action, and exhaustion."""

import json
from dataclasses import replace

import pytest
from corridor import SWORD, Corridor, Table

from triggers import Engine, HostError, Refusal, ScriptedDice, events, load, load_settings
from triggers.testing import check_world
from triggers.world import Fate, Life

BLAST = {
    "id": "blast",
    "name": "Blast",
    "level": 0,
    "castingTime": {"unit": "action"},
    "range": {"type": "ranged", "distance": 100},
    "duration": {"type": "instantaneous"},
    "area": {"size": 5},
    "effects": [
        {
            "trigger": {"type": "immediate"},
            "do": [
                {
                    "type": "save",
                    "ability": "dexterity",
                    "onFail": [{"type": "damage", "dice": "4", "damageType": "fire"}],
                }
            ],
        }
    ],
}


class Keep(Corridor):
    """A large creature fills its place and the next. The party makes death saves, and everyone has two attacks."""

    def __init__(self):
        super().__init__()
        self.sizes, self.fates, self.most, self.paid_for, self.barricades = {}, {}, {}, {}, {}

    def profile(self, creature):
        size = self.sizes.get(creature, "medium")
        return replace(super().profile(creature), size=size, death_saves=self[creature].team == "party")

    def footprint(self, creature, at):
        return [at, at + 5] if self.sizes.get(creature) == "large" else [at]

    def places(self, creature):
        return self.footprint(creature, self[creature].at)

    def nearest(self, creature, place):
        return min(self.places(creature), key=lambda own: abs(own - place))

    def heading(self, creature, anchor, away):
        """Toward a place, it goes as far as that place: one who is dragged follows onto it."""
        return [*super().heading(creature, anchor, away), *([] if away or anchor == self[creature].at else [anchor])]

    def course(self, creature, anchor, away):
        here = self[creature].at
        stride = 5 if (here > anchor[0]) == away else -5
        while 0 <= (here := here + stride) <= 95 and set(anchor).isdisjoint(self.footprint(creature, here)):
            yield here

    def is_free(self, place):
        there = (one for one in self.bodies if place in self.places(one))
        return not any(self.is_up(one) or self.fate(one).state in (Life.DYING, Life.STABLE) for one in there)

    def fate(self, creature):
        return self.fates.get(creature, Fate())

    def set_fate(self, creature, fate):
        self.fates[creature] = fate

    def max_hit_points(self, creature):
        return self.most.get(creature, 30)

    def set_max_hit_points(self, creature, value):
        self.most[creature] = value

    def cover(self, creature, attacker, origin):
        low, high = sorted((self[creature].at, self[attacker].at if origin is None else origin))
        return max((bonus for place, bonus in self.barricades.items() if low < place < high), default=0)

    def has_attack(self, creature):
        return self.can_spend(creature, "action") or self.paid_for.get(creature, 0) > 0

    def spend_attack(self, creature):
        self.spend(creature, "action")
        self.paid_for[creature] = (self.paid_for.get(creature) or 2) - 1


def keep(*content, rules="2014", world=None, large=(), **places):
    world = world or Keep()
    for creature in large:
        world.sizes[creature] = "large"
    for creature, place in places.items():
        world[creature].at = place
    table = Table(BLAST, world=world)
    table.use(Engine(world, load(BLAST, *content), settings=load_settings(rules), dice=table.dice))
    return table


def hurt(table, creature, amount):
    table.run(table.engine.damage.deal("orc", creature, amount, "fire"))


def death_saves(table, *faces):
    table.roll(d20=faces)
    for _ in faces:
        table.run(table.engine.turns.start("elara"))
        table.run(table.engine.turns.end("elara"))
    assert not table.dice.unused


def strike(table, attacker, target, *faces):
    table.roll(d20=faces)
    return table.run(table.engine.attacks.resolve(attacker, target, replace(SWORD, damage="3")))


def take(table, creature, action, target):
    table.run(table.engine.actions.prepare_standard(creature, action, target))


def test_the_world_conforms():
    def with_a_large_orc():
        return keep(large=["orc"], thorin=30).world

    assert {"Bodies", "Mortality", "MaximumHealth", "Cover", "AttackEconomy"} <= set(check_world(with_a_large_orc))


# Dying


def test_dying_needs_a_world_that_keeps_fates():
    with pytest.raises(HostError, match=r"Mortality, which lacks fate\(\) and set_fate\(\)"):
        keep(world=Corridor())
    table = keep(world=Corridor(), rules={"preset": "2014", "dying": False})
    hurt(table, "elara", 200)
    assert table.engine.creatures.state("elara") is Life.DOWN


@pytest.mark.parametrize(
    ("creature", "amount", "state", "statuses"),
    [
        ("elara", 29, Life.UP, set()),
        ("elara", 59, Life.DYING, {"prone", "unconscious"}),
        ("elara", 60, Life.DEAD, set()),
        ("orc", 30, Life.DEAD, set()),
    ],
)
def test_what_damage_leaves(creature, amount, state, statuses):
    hurt(table := keep(), creature, amount)
    assert (table.engine.creatures.state(creature), table.world[creature].statuses) == (state, statuses)
    assert len(table.seen(events.Died)) == (state is Life.DEAD)


@pytest.mark.parametrize(
    ("faces", "fate", "hp"),
    [
        ((10, 9), Fate(Life.DYING, 1, 1), 0),
        ((1,), Fate(Life.DYING, 0, 2), 0),
        ((10, 2, 19, 11), Fate(Life.STABLE), 0),
        ((9, 1), Fate(Life.DEAD, 0, 3), 0),
        ((9, 20), Fate(), 1),
    ],
)
def test_the_engine_rolls_death_saves_and_the_host_keeps_the_count(faces, fate, hp):
    hurt(table := keep(), "elara", 30)
    death_saves(table, *faces)
    assert (table.world.fate("elara"), table.world["elara"].hp) == (fate, hp)


def test_a_host_may_roll_the_death_save_itself():
    world, asked = Keep(), []

    def save(table, request):
        asked.append((request.ability, request.dc))
        table.run(table.engine.saves.after(request, 1, natural=1))

    table = Table(BLAST, world=world, save=save)
    table.use(Engine(world, load(BLAST), settings=load_settings("2014"), dice=table.dice, host_resolves=["save"]))
    hurt(table, "elara", 30)
    table.run(table.engine.turns.start("elara"))
    assert (asked, world.fate("elara")) == ([("death", 10)], Fate(Life.DYING, 0, 2))


def test_the_stable_roll_nothing_until_a_hit_from_close_by_fails_two_saves():
    hurt(table := keep(), "elara", 30)
    table.run(table.engine.creatures.stabilize("elara"))
    table.go_round()
    assert table.world.fate("elara") == Fate(Life.STABLE)
    assert strike(table, "orc", "elara", 2, 8).critical
    assert table.world.fate("elara") == Fate(Life.DYING, 0, 2)


def test_a_hosts_own_damage_and_healing():
    table = keep()
    world, engine = table.world, table.engine
    damage = table.run(engine.damage.before("orc", "elara", 35, "fire"))
    world["elara"].hp = 0
    table.run(engine.damage.after(damage))
    death_saves(table, 4)
    assert world.fate("elara") == Fate(Life.DYING, 0, 1)
    world["elara"].hp = 6
    table.run(engine.creatures.joined("elara"))
    assert (world.fate("elara"), world["elara"].statuses) == (Fate(), {"prone"})


def test_the_dead_are_not_healed():
    hurt(table := keep(), "orc", 30)
    table.run(table.engine.damage.heal("elara", "orc", 5))
    assert (table.world["orc"].hp, table.engine.creatures.state("orc")) == (0, Life.DEAD)


# Bodies


def test_reach_runs_to_the_nearest_place_and_a_new_size_is_reported_by_joining():
    table = keep(thorin=15)
    with pytest.raises(Refusal) as refused:
        table.engine.attacks.pick_weapon("thorin", "orc", [SWORD])
    assert refused.value.code == "out_of_range"
    table.world.sizes["orc"] = "large"
    table.run(table.engine.creatures.joined("orc"))
    assert table.engine.attacks.pick_weapon("thorin", "orc", [SWORD]) == SWORD


def test_a_large_creature_threatens_from_its_far_side():
    table = keep("opportunity-attack", large=["orc"], thorin=15)
    table.answers.append("no")
    table.step("thorin", 20)
    assert [question.who for question in table.asked] == ["orc"]


@pytest.mark.parametrize(("at", "hp"), [(45, 26), (55, 26), (60, 30)])
def test_an_area_catches_any_part_of_a_body_once(at, hp):
    table = keep(large=["orc"], orc=45)
    table.roll(d20=[1, 1])
    table.cast("elara", "blast", at=at)
    assert table.world["orc"].hp == hp


def test_a_push_stops_when_any_part_of_a_body_meets_another():
    table = keep(large=["orc"], thorin=25)
    table.run(table.engine.movement.push("orc", "elara", 30))
    assert table.world.places("orc") == [15, 20]


# Cover


@pytest.mark.parametrize(("cover", "face", "hit"), [(0, 8, True), (2, 9, False), (2, 10, True), (5, 12, False)])
def test_cover_raises_armor_class_whoever_rolls(cover, face, hit):
    table = keep(orc=50)
    table.world.barricades[45] = cover
    assert strike(table, "elara", "orc", face).hit == hit
    attack = table.run(table.engine.attacks.declare("elara", "orc", SWORD))
    assert table.run(table.engine.attacks.rolled(attack, face + 5, 13)).hit == hit


@pytest.mark.parametrize(("at", "hp"), [(45, 30), (55, 26)])
def test_cover_against_an_area_is_taken_from_its_origin(at, hp):
    table = keep(orc=50)
    table.world.barricades[47] = 2
    table.roll(d20=[11])
    table.cast("elara", "blast", at=at)
    assert table.world["orc"].hp == hp


# Attack economy


def test_a_shove_and_a_grapple_take_one_attack_each():
    table = keep(thorin=30)
    table.roll(d20=[12, 11, 12, 11])
    take(table, "elara", "shove-prone", "orc")
    take(table, "elara", "grapple", "orc")
    assert (table.world["orc"].statuses, table.world["elara"].spent) == ({"prone", "grappled"}, {"action"})
    with pytest.raises(Refusal) as refused:
        take(table, "elara", "shove", "orc")
    assert refused.value.code == "action_used"


def test_with_no_attack_economy_a_shove_takes_the_action():
    table = keep(world=Corridor(), rules="5e", thorin=30)
    table.roll(d20=[12, 11])
    take(table, "elara", "shove", "orc")
    assert table.world["orc"].at == 10
    assert not table.engine.actions.can_pay("elara", "attack")


def test_a_grapple_drags_its_victim_until_it_escapes():
    table = keep(elara=20, orc=25, thorin=60)
    table.roll(d20=[12, 11, 12, 11])
    take(table, "elara", "grapple", "orc")
    assert table.engine.step_cost("elara", 15) == 10
    table.step("elara", 15)
    assert table.world["orc"].at == 20
    table.run(table.engine.actions.prepare_use("orc", "grapple-hold", "elara"))
    assert (table.world["orc"].statuses, table.engine.step_cost("elara", 10)) == (set(), 5)


# Exhaustion


@pytest.mark.parametrize(
    ("rules", "level", "speed", "most", "check", "save"),
    [
        ("2014", 1, 30, 30, 4, 15),
        ("2014", 2, 15, 30, 4, 15),
        ("2014", 3, 15, 30, 4, 4),
        ("2014", 4, 15, 15, 4, 4),
        ("2014", 5, 0, 15, 4, 4),
        ("2024", 1, 25, 30, 13, 13),
        ("2024", 4, 10, 30, 7, 7),
    ],
)
def test_what_exhaustion_does(rules, level, speed, most, check, save):
    table = keep(rules=rules)
    world, engine = table.world, table.engine
    table.run(engine.conditions.exhaust("elara", level))
    assert (engine.conditions.exhaustion("elara"), engine.speed("elara", 30)) == (level, speed)
    assert world.max_hit_points("elara") == world["elara"].hp == most
    for kind, total in ("checks", check), ("saves", save):
        table.use(Engine.from_json(world, json.loads(json.dumps(engine.to_json())), dice=ScriptedDice({20: [15, 4]})))
        assert table.run(getattr(table.engine, kind).resolve("elara", "wisdom", 10)).total == total


def test_less_exhaustion_gives_back_the_maximum_and_the_sixth_level_kills():
    table = keep()
    table.run(table.engine.conditions.exhaust("elara", 4))
    table.run(table.engine.conditions.exhaust("elara", -1))
    assert (table.world["elara"].hp, table.world.max_hit_points("elara")) == (15, 30)
    table.run(table.engine.conditions.exhaust("elara", 3))
    assert table.engine.creatures.state("elara") is Life.DEAD


def test_exhaustion_needs_a_maximum_that_can_change():
    table = keep(world=Corridor(), rules="5e")
    with pytest.raises(HostError, match="MaximumHealth"):
        table.run(table.engine.conditions.exhaust("elara"))
