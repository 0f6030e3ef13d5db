"""A host that owns its state has creatures summoned, banished, transformed, controlled and walled in."""

import json
from copy import deepcopy

import pytest
from builders import BURN, effect
from changelings import EXILE, HAIL, HOUND, HOUNDIFY, OBLIVION, RAMPART, THRALL, WHISTLE, made_up
from corridor import Corridor, Table
from hall import Hall, Kennel

from triggers import Engine, HostError, Refusal


def table(*content, **keys):
    return Table(HOUND, *content, **{"world": Kennel()} | keys)


def dismiss(game):
    [casting] = game.engine.castings()
    game.run(game.engine.casts.end(casting.id))


def restart(game):
    """Go on from a save, in a world that has stored all but what the engine sets again."""
    saved = json.loads(json.dumps(game.engine.to_json()))
    game.world = deepcopy(game.world)
    game.world.forms, game.world.walls, game.world.bars = {}, set(), set()
    game.use(Engine.from_json(game.world, saved, dice=game.dice, host_resolves=game.performers))


@pytest.fixture(params=["played through", "saved and loaded"])
def pause(request):
    return restart if request.param == "saved and loaded" else lambda game: None


def by_request(*content):
    return table(*content, world=Hall(), summon=lambda game, request: game.world.add(request))


@pytest.mark.parametrize("make", [table, by_request])
def test_a_summoned_creature_follows_its_caster_and_goes_with_the_spell(make, pause):
    game = make(WHISTLE)
    game.cast("elara", "whistle", at=40)
    assert game.world.creatures() == ["elara", "hound-1", "orc", "thorin"]
    assert (game.world["hound-1"].at, game.world["hound-1"].team) == (40, "party")
    pause(game)
    game.roll(d20=[10])
    game.run(game.engine.movement.placed("hound-1", 40))
    game.world["orc"].at = 45
    game.run(game.engine.attacks.resolve("hound-1", "orc", game.world.weapons("hound-1")[0]))
    assert game.world["orc"].hp == 26
    dismiss(game)
    assert game.world.absent == {"hound-1": "gone"}
    game.run(game.engine.creatures.removed("hound-1"))
    del game.world.bodies["hound-1"]
    pause(game)
    game.go_round()
    assert game.spells() == []


def test_a_summons_waits_as_a_request_and_the_host_may_find_no_room():
    game = by_request(WHISTLE)
    resolution = game.engine.start(game.engine.casts.cast("elara", "whistle", at=40))
    request = resolution.request
    assert (request.act, request.block.id, request.owner, request.place) == ("summon", "hound", "elara", 40)
    resolution.resume(None)
    assert resolution.done
    assert game.world.creatures() == ["elara", "orc", "thorin"]


def test_a_summons_must_come_to_a_creature_of_the_world():
    game = table(WHISTLE, world=Hall(), summon=lambda game, request: "nobody")
    with pytest.raises(HostError, match="a creature of the world"):
        game.cast("elara", "whistle", at=40)


def test_the_banished_are_out_of_reach_and_come_back_where_there_is_room(pause):
    game = table(EXILE)
    game.cast("elara", "exile", "orc")
    pause(game)
    assert game.world.absent == {"orc": "away"}
    with pytest.raises(Refusal):
        game.engine.attacks.pick_weapon("elara", "orc", game.world.weapons("elara"))
    game.step("thorin", 5)
    dismiss(game)
    assert (game.world.absent, game.world["orc"].at) == ({}, 10)


def test_one_who_is_banished_for_good_is_gone():
    game = table(OBLIVION)
    game.cast("elara", "oblivion", "orc")
    assert game.world.absent == {"orc": "gone"}


def test_a_form_takes_the_damage_first(pause):
    game = table(HOUNDIFY)
    game.cast("elara", "houndify", "orc")
    pause(game)
    world = game.world
    assert (world["orc"].hp, world.max_hit_points("orc"), world.armor_class("orc")) == (6, 6, 11)
    game.run(game.engine.damage.deal("elara", "orc", 10, "fire"))
    assert (world["orc"].hp, world.max_hit_points("orc"), world.armor_class("orc")) == (26, 30, 13)
    assert game.spells() == []


def test_control_lasts_as_long_as_the_spell(pause):
    game = table(THRALL)
    game.cast("elara", "thrall", "orc")
    pause(game)
    assert not game.world.are_enemies("orc", "thorin")
    dismiss(game)
    assert game.world.are_enemies("orc", "thorin")


def test_a_wall_puts_a_creature_aside_and_is_total_cover_while_it_stands(pause):
    game = table(RAMPART)
    game.cast("elara", "rampart", at=10, through=15)
    pause(game)
    assert (game.world.walls, game.world["thorin"].at) == ({10, 15}, 20)
    with pytest.raises(Refusal, match="total cover"):
        game.engine.attacks.pick_weapon("orc", "thorin", game.world.weapons("orc"))
    dismiss(game)
    assert game.world.walls == set()


def test_a_run_in_a_given_direction_goes_by_the_compass():
    game = table(made_up("rout", {"type": "compel", "direction": "east"}))
    game.cast("elara", "rout", "thorin")
    assert game.world["thorin"].at == 40


def test_a_dash_is_left_to_the_world():
    game = table(made_up("spur", {"type": "take_action", "action": "dash"}))
    game.cast("elara", "spur", "thorin")
    assert (game.world.dashes, game.world["thorin"].spent) == ({"thorin": 1}, set())


def test_a_stopped_spell_may_keep_its_slot():
    gag = made_up("gag", effects=[effect("on_target_cast", {"type": "cancel", "refund": True})])
    game = table(gag, made_up("zap", BURN, level=1))
    game.cast("elara", "gag", "orc")
    game.run(game.engine.casts.prepare("orc", "zap", ["elara"]))
    assert (game.world["elara"].hp, game.world["orc"].slots, game.world["orc"].spent) == (30, {1: 2}, {"action"})


def test_an_area_lies_also_at_other_places():
    game = table(HAIL)
    game.cast("elara", "hail", at=5, also=[10])
    assert [body.hp for body in game.world.bodies.values()] == [30, 29, 29]


def test_pay_spends_an_extra_action_on_its_purpose_only(pause):
    game = table(made_up("hurry", {"type": "extra_action", "only": ["attack"], "attacks": 1}))
    game.cast("elara", "hurry", "thorin")
    assert game.run(game.engine.actions.pay("thorin", "action", purpose="attack", attacks=2)) == 2
    pause(game)
    assert not game.engine.actions.can_pay("thorin", "action", purpose="dash")
    assert game.run(game.engine.actions.pay("thorin", "action", purpose="attack", attacks=2)) == 1
    assert not game.engine.actions.can_pay("thorin", "action", purpose="attack")


def test_pay_obeys_one_attack():
    game = table(made_up("drag", {"type": "flag", "flag": "one_attack"}))
    game.cast("elara", "drag", "orc")
    assert game.run(game.engine.actions.pay("orc", "action", purpose="attack", attacks=3)) == 1


@pytest.mark.parametrize(
    ("content", "protocol"),
    [(WHISTLE, "Summons"), (EXILE, "Presence"), (HOUNDIFY, "Forms"), (THRALL, "Sides"), (RAMPART, "Barriers")],
)
def test_a_world_that_lacks_a_protocol_is_told_at_once(content, protocol):
    with pytest.raises(HostError, match=f"needs {protocol}"):
        table(content, world=Corridor())
