"""An engine's life in a host: loading, saving, copying, creatures that come and go, and the host's exceptions."""

import json
from copy import deepcopy
from dataclasses import dataclass
from itertools import count
from uuid import UUID

import pytest
from corridor import SWORD, Body, Corridor, Mapless, Roster, Table

from triggers import ContentError, Driver, Engine, HostError, Profile, Refusal, SeededDice, events, load, to_json

# Loading


@pytest.mark.parametrize(
    ("world", "content", "resolves", "words"),
    [
        (Roster, "booming-blade", ["attack", "damage"], ["booming-blade", "Weapons", "weapons()"]),
        (Roster, "sanctuary", [], ["sanctuary", "save_bonus()", '"save" in host_resolves']),
        (Roster, "magic-missile", [], ["set_hit_points()", '"damage" in host_resolves']),
        (Roster, "shield", [], ["can_spend()", "spend_slot()"]),
        (Roster, "hold-person", ["save"], ["set_condition()"]),
        (Mapless, "spike-growth", [], ["spike-growth", "position()", "measure()"]),
        (Mapless, "thorn-whip", [], ["relocate()", '"move" in host_resolves']),
        (Corridor, "thunderwave", [], ["Shapes", "covers()"]),
        (Corridor, "armor-of-agathys", [], ["temp_hit_points()"]),
        (object, "sanctuary", ["save"], ["World", "creatures()"]),
    ],
)
def test_what_the_world_lacks_is_named_at_load(world, content, resolves, words):
    with pytest.raises(HostError) as raised:
        Engine(world(), load(content), host_resolves=resolves)
    assert [word for word in words if word not in str(raised.value)] == []


def test_four_methods_are_enough_for_sanctuary():
    table = Table("sanctuary", world=Roster(), save=lambda *_: 1)
    table.cast("elara", "sanctuary", "thorin")
    table.answers = ["no"]  # the referee: Elara is not in the orc's reach
    assert table.run(table.engine.attacks.declare("orc", "thorin", SWORD)).stopped == "cancelled"


def test_a_creature_with_a_spell_that_is_not_loaded_is_named():
    world = Corridor()
    world["orc"].spells = ("sheild",)
    with pytest.raises(HostError, match=r'orc has the spell "sheild".*"shield"'):
        Engine(world, load("shield"))


# Saving and copying


def midway(ids):
    elara, orc, thorin = ids
    table = Table("witch-bolt", "sanctuary", "booming-blade", "spike-growth", world=Corridor(ids))
    table.roll(d20=[15, 15, 15], d12=[2], d6=[1])
    table.cast(elara, "witch-bolt", orc)
    table.cast(thorin, "booming-blade", orc)
    table.cast(thorin, "spike-growth", at=60)
    table.cast(thorin, "sanctuary", elara)
    return table


def future(table, ids):
    table.log.clear()
    table.roll(d20=[3], d8=[4], d4=[1, 1])
    table.answers = ["no"]
    table.run(table.engine.attacks.resolve(ids[1], ids[0], SWORD))
    table.step(ids[1], 45)
    for _ in range(11):
        table.go_round()
    return table.log


@pytest.mark.parametrize("ids", [("a", "b", "c"), (0, 1, 2), tuple(UUID(int=n) for n in range(3))], ids=str)
@pytest.mark.parametrize("how", ["restore", "copy"])
def test_a_restored_or_copied_engine_has_the_same_future(ids, how):
    first, second = midway(ids), Table("shield")
    second.world = deepcopy(first.world)
    if how == "copy":
        second.use(first.engine.copy(second.world, dice=second.dice))
    else:
        second.use(Engine.from_json(second.world, json.loads(json.dumps(first.engine.to_json())), dice=second.dice))
    saved, heard = first.engine.to_json(), len(first.log)
    told = future(second, ids)
    assert (first.engine.to_json(), len(first.log)) == (saved, heard)
    assert told == future(first, ids)
    assert [event.parts[0].source for event in second.seen(events.DamageTaken)] == ["booming-blade", "spike-growth"]
    assert json.dumps([to_json(event) for event in told])


def test_a_hosts_own_places_and_modifiers_survive_a_save():
    @dataclass(frozen=True)
    class Point:
        x: int

    class Plane(Mapless):
        def position(self, creature):
            return Point(self[creature].at)

        def measure(self, one, other):
            return abs(one.x - other.x)

        def profile(self, creature):
            return Profile(modifiers={"luck": 2})

    table = Table("spike-growth", world=Plane())
    table.cast("elara", "spike-growth", at=Point(60))
    engine = Engine.from_json(
        table.world, json.loads(json.dumps(table.engine.to_json())), place=lambda saved: Point(*saved)
    )
    assert [engine.step_cost("orc", Point(x)) for x in (35, 40)] == [5, 10]


def test_an_engine_is_saved_and_copied_only_between_acts():
    table = Table("opportunity-attack")
    resolution = table.engine.start(table.engine.movement.before_step("orc", 50))
    for attempt in table.engine.to_json, lambda: table.engine.copy(table.world):
        with pytest.raises(HostError, match="between acts"):
            attempt()
    resolution.abandon()
    assert table.engine.to_json()["formatVersion"] == 1


def test_a_save_that_is_damaged_newer_or_for_another_world_is_refused():
    table = midway("abc")
    saved = table.engine.to_json()
    with pytest.raises(ContentError, match="damaged"):
        Engine.from_json(table.world, saved | {"content": []})
    with pytest.raises(ContentError, match="newer"):
        Engine.from_json(table.world, saved | {"formatVersion": 99})
    with pytest.raises(HostError, match="lacks: c"):
        Engine.from_json(Corridor("abz"), saved)
    with pytest.raises(HostError, match="Positions"):
        Engine.from_json(Mapless("abc"), saved)


# Creatures that come and go. The world raises KeyError if it is asked about one that has gone.


def test_a_changed_profile_keeps_the_state_of_what_did_not_change():
    class Trained(Corridor):
        features = ("riposte",)

        def profile(self, creature):
            return Profile(features=self.features)

    world = Trained("abc")
    engine = Engine(world, load("riposte", "sentinel"))
    run = Driver(engine)
    run(engine.actions.taken("a", "dodge"))
    before = engine.to_json()["castings"]
    world.features = ("riposte", "sentinel")
    run(engine.creatures.joined("a"))
    assert engine.to_json()["castings"][:3] == before
    assert (engine.has_flag("a", "dodging"), engine.has_flag("a", "ignores_disengage")) == (True, True)
    world.features = ()
    run(engine.creatures.joined("a"))
    assert not engine.has_flag("a", "ignores_disengage")


def test_a_host_can_have_a_cast_checked_and_paid():
    world = Corridor("abc")
    engine = Engine(world, load("booming-blade"))
    run = Driver(engine)
    world["b"].at = world["a"].at + 5
    assert run(engine.casts.check("a", "booming-blade", "b")) is None
    world["b"].at += 5
    assert run(engine.casts.check("a", "booming-blade", "b")).code == "out_of_range"
    run(engine.actions.pay("a", "action"))
    with pytest.raises(Refusal, match="no action left"):
        run(engine.actions.pay("a", "action"))


def test_a_hosts_words_may_be_in_any_letter_case():
    table = Table("witch-bolt", "bless")
    table.run(table.engine.actions.taken("orc", "Disengage"))
    table.cast("elara", "bless", "thorin")
    table.run(table.engine.conditions.changed("elara", "Stunned", True))
    assert (table.engine.has_flag("orc", "disengaging"), table.spells()) == (True, [])
    assert table.run(table.engine.damage.deal("orc", "elara", 1, "Fire")).damage_type == "fire"


@pytest.mark.parametrize(
    ("mistake", "named"),
    [
        (lambda engine: engine.actions.spent("orc", "bonus"), "kind"),
        (lambda engine: engine.saves.resolve("orc", "DEX", 13), "ability"),
        (lambda engine: engine.movement.before_step("orc", 10, movement_type="pushed"), "movement_type"),
        (lambda engine: engine.damage.deal("orc", "elara", "1d6", "fire"), "amount"),
        (lambda engine: engine.attacks.resolve("orc", "elara", "sword"), "weapon"),
        (lambda engine: engine.casts.cast("orc", engine.library["bless"], ["orc"]), "spell"),
    ],
)
def test_a_wrong_argument_is_named(mistake, named):
    table = Table("bless")
    with pytest.raises(HostError, match=f"`{named}`"):
        table.run(mistake(table.engine))


def remove(table, creature):
    table.run(table.engine.creatures.removed(creature))
    del table.world.bodies[creature]


@pytest.mark.parametrize("later", [False, True], ids=["after its turn", "after the next turn"])
def test_a_caster_that_leaves_loses_concentration_and_its_other_spells_run_their_time(later):
    table = Table("bless", "sanctuary")

    def turn(creature, *spells):
        table.run(table.engine.turns.start(creature))
        for spell in spells:
            table.cast(creature, spell, "thorin")
        table.run(table.engine.turns.end(creature))

    turn("elara", "bless", "sanctuary")
    if not later:
        remove(table, "elara")
    turn("orc")
    if later:
        remove(table, "elara")
    turn("thorin")
    table.use(Engine.from_json(table.world, table.engine.to_json(), dice=table.dice))
    for _ in range(9):
        table.go_round()
    assert table.spells() == ["sanctuary"]
    turn("orc")
    assert table.spells() == []


def test_a_spell_still_deals_damage_for_a_caster_that_has_left():
    table = midway(("elara", "orc", "thorin"))
    remove(table, "thorin")
    table.roll(d8=[4])
    table.step("orc", 15)
    assert [(e.actor, e.amount) for e in table.seen(events.DamageTaken)][-1] == ("thorin", 4)


def test_a_target_that_leaves_is_never_asked_about_again():
    table = midway(("elara", "orc", "thorin"))
    remove(table, "orc")
    table.run(table.engine.turns.start("elara"))
    table.run(table.engine.actions.sustain("elara"))
    table.step("elara", 5)
    assert "witch-bolt" not in table.spells()


def test_a_host_may_remove_a_creature_in_the_middle_of_the_damage_that_kills_it():
    def damage(table, damage):
        remove(table, damage.target)

    table = Table("opportunity-attack", damage=damage)
    table.roll(d20=[15], d6=[1])
    table.answers = ["yes"]
    assert table.step("orc", 50).stopped == "entity_died"
    assert [question.who for question in table.asked] == ["elara"]
    assert len(table.seen(events.Dropped)) == 1


def test_removal_must_be_reported_first():
    table = Table("sanctuary")
    del table.world.bodies["orc"]
    with pytest.raises(HostError, match="before taking it out"):
        table.run(table.engine.creatures.removed("orc"))


def test_a_creature_that_joins_threatens():
    table = Table("opportunity-attack")
    table.world.bodies["hag"] = Body("Hag", "foes", 15)
    table.run(table.engine.creatures.joined("hag"))
    table.answers = ["no", "no"]
    table.step("thorin", 50)
    assert [question.who for question in table.asked] == ["orc", "hag"]


# Exceptions


class Broken(Exception):
    pass


class Fuse:
    """Raises once, at its nth use."""

    def __init__(self):
        self.left = -1

    def burn(self, *_, **__):
        self.left -= 1
        if self.left == 0:
            raise Broken

    def wrap(self, function):
        return lambda *arguments: self.burn() or function(*arguments)


def wired(where, fuse):
    def attack(table, attack):
        if table.run(table.engine.attacks.rolled(attack, 16, 13)).hit:
            table.run(table.engine.damage.deal(attack.attacker, attack.target, 1, "slashing", attack=attack))

    def damage(table, damage):
        table.world[damage.target].hp -= damage.amount

    world, performers = Corridor(), {"attack": attack, "save": lambda *_: 1, "damage": damage}
    world["orc"].spells = ("shield",)
    for name in dir(world) if where == "adapter" else ():
        if callable(getattr(world, name)) and not name.startswith("_"):
            setattr(world, name, fuse.wrap(getattr(world, name)))
    if where == "performer":
        performers = {kind: fuse.wrap(performer) for kind, performer in performers.items()}
    content = "booming-blade", "hold-person", "bless", "shield", "opportunity-attack"
    table = Table(*content, world=world, dice=SeededDice(1), **performers)
    table.answers = ["yes"] * 9
    for signal in table.engine.signals if where == "receiver" else ():
        signal.connect(fuse.burn)
    return table


def skirmish(table):
    table.cast("thorin", "bless", "elara", "thorin")
    table.cast("orc", "hold-person", "thorin")
    table.cast("elara", "booming-blade", "orc")
    table.step("orc", 50)
    table.go_round()


@pytest.mark.parametrize("where", ["receiver", "adapter", "performer"])
def test_an_exception_at_any_point_reaches_the_host_and_leaves_the_engine_usable(where):
    for point in count(1):
        fuse = Fuse()
        table = wired(where, fuse)
        fuse.left = point
        try:
            skirmish(table)
        except Broken:
            pass
        else:
            assert fuse.left > 0, f"the exception at point {point} was swallowed"
            break
        # No act is left open, the state holds together, and whatever was half done still runs out.
        engine = Engine.from_json(table.world, table.engine.to_json(), host_resolves=table.performers)
        assert engine.castings() == table.engine.castings()
        table.log.clear()
        table.go_round()
        assert table.log[0].cause is None
        for casting in table.engine.castings():
            table.run(table.engine.casts.end(casting.id))
        assert table.engine.armor_class("orc", 13) == 13, point
        assert not any(map(table.engine.concentration, table.world.bodies)), point
        assert not table.engine.to_json()["timers"], point
        table.cast("elara", "bless", "elara")
        assert table.spells() == ["bless"]
    assert point > 4


def test_finished_writes_stand_and_a_spell_that_had_not_taken_hold_ends():
    def receiver(_, event):
        if isinstance(event, events.DamageTaken):
            raise Broken

    table = Table("booming-blade")
    table.engine.signals.on_damage_taken.connect(receiver)
    table.roll(d20=[15], d6=[4])
    with pytest.raises(Broken):
        table.cast("elara", "booming-blade", "orc")
    assert (table.world["orc"].hp, table.spells()) == (24, [])
    assert [event.reason for event in table.seen(events.CastingEnded)] == ["abandoned"]


def test_a_receiver_may_not_run_an_emitter():
    table = Table("sanctuary")
    table.engine.signals.turn_start.connect(lambda *_, **__: table.cast("orc", "sanctuary", "orc"), weak=False)
    with pytest.raises(HostError, match="inside a receiver"):
        table.go_round()
    assert table.spells() == []
