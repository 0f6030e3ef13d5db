"""What the built-in host needs of the engine, used by another host: checks before an act, previews and undo."""

import pytest
from corridor import SWORD, Corridor, Mapless

from triggers import Driver, Engine, HostError, Refusal, ScriptedDice, events, load

BURN = {"type": "damage", "dice": "4", "damageType": "fire"}
NUDGE = {
    "id": "nudge",
    "name": "Nudge",
    "universal": True,
    "effects": [{"trigger": {"type": "on_check"}, "do": [{"type": "change_roll", "add": "1d4"}]}],
}


class Journaled(Corridor):
    """It writes through the engine's journal, so checkpoints cover it."""

    journal = None

    def set_hit_points(self, creature, value):
        self.journal.set(self[creature], "hp", value)

    def spend(self, creature, kind):
        self.journal.set(self[creature], "spent", self[creature].spent | {kind})

    def relocate(self, creature, place):
        self.journal.set(self[creature], "at", place)


def journaled(*content, faces=None):
    world = Journaled()
    engine = Engine(world, load(*content), dice=ScriptedDice(faces))
    world.journal = engine.journal
    return world, engine, Driver(engine)


def test_a_checkpoint_takes_back_all_since_and_voids_later_ones():
    world, engine, run = journaled("booming-blade", faces={20: [15], 6: [4]})
    first, saved = engine.checkpoint(), engine.to_json()
    run(engine.casts.prepare("elara", "booming-blade", ["orc"]))
    second = engine.checkpoint()
    run(engine.damage.deal("elara", "orc", 3, "fire"))
    assert (world["orc"].hp, first.visit(lambda: world["orc"].hp), second.visit(lambda: world["orc"].hp)) == (
        21,
        30,
        24,
    )
    first.restore()
    assert (world["orc"].hp, world["elara"].spent, engine.to_json()) == (30, set(), saved)
    with pytest.raises(HostError, match="void"):
        second.restore()


def test_a_checkpoint_can_be_visited_or_restored_at_a_question():
    _, engine, _ = journaled("opportunity-attack")
    before, saved = engine.checkpoint(), engine.to_json()
    resolution = engine.start(engine.movement.before_step("elara", -5))
    with pytest.raises(HostError, match="between acts"):
        engine.checkpoint()
    assert (before.visit(engine.to_json), resolution.question.who) == (saved, "orc")
    before.restore()
    assert (resolution.done, engine.to_json()) == (True, saved)


def test_a_walk_is_foreseen_and_nothing_changes():
    world, engine, run = journaled("opportunity-attack", "booming-blade", faces={20: [15], 6: [4]})
    run(engine.casts.cast("orc", "booming-blade", ["elara"]))
    met = engine.movement.foresee("elara", [-5, -10])
    assert [(m.source, m.places, m.is_opportunity) for m in met] == [
        ("opportunity-attack", [-5], True),
        ("booming-blade", [-5], False),
    ]
    assert (world["elara"].at, world["orc"].spent, len(engine.castings())) == (0, set(), 1)


def test_a_cast_is_checked_before_anything_is_paid():
    world, engine, run = journaled("witch-bolt", faces={20: [2]})
    world["orc"].at = 35
    with pytest.raises(Refusal) as refused:
        engine.casts.prepare("elara", "witch-bolt", ["orc"])
    assert (refused.value.code, world["elara"].spent) == ("out_of_range", set())
    run(engine.casts.prepare("thorin", "witch-bolt", ["orc"]))
    assert (world["thorin"].spent, world["thorin"].slots) == ({"action"}, {1: 1})
    with pytest.raises(Refusal, match="no action left"):
        engine.casts.prepare("thorin", "witch-bolt", ["orc"])


def test_with_no_map_a_query_hopes_and_the_act_asks():
    world = Mapless()
    engine = Engine(world, load("witch-bolt"))
    assert engine.attacks.pick_weapon("elara", "orc", [SWORD]) == SWORD
    assert engine.attacks.enemies_in_range("elara", [SWORD]) == ["orc"]
    with pytest.raises(Refusal, match="beyond the 30 feet"):
        Driver(engine, ask=lambda _: "no")(engine.casts.prepare("elara", "witch-bolt", ["orc"]))
    assert world["elara"].spent == set()


def test_a_hosts_own_check_is_changed_and_heard():
    _, engine, run = journaled(NUDGE, faces={4: [3]})
    heard = []
    engine.signals.on_check.connect(lambda _, event: heard.append(type(event)), weak=False)
    check = run(engine.checks.before("elara", "Strength", 15))
    assert run(engine.checks.after(check, 12 + check.bonus)).success
    assert heard == [events.CheckDeclared, events.CheckRolled]


def test_a_host_may_roll_the_checks_that_content_calls_for():
    trial = NUDGE | {"cost": "free", "effects": [{"trigger": {"type": "immediate"}, "do": [
        {"type": "check", "ability": "wisdom", "dc": 12, "onFail": [BURN]}
    ]}]}  # fmt: skip
    world = Corridor()
    engine = Engine(world, load(trial), host_resolves=["check"])
    Driver(engine, check=lambda check: check.dc - 1)(engine.actions.use("elara", "nudge"))
    assert world["elara"].hp == 26


def test_the_end_of_a_casting_is_heard_and_muting_it_switches_its_rules_off():
    fuse = {"id": "fuse", "name": "Fuse", "cost": "free", "duration": {"type": "permanent"}, "effects": [
        {"trigger": {"type": "on_end"}, "do": [BURN]}
    ]}  # fmt: skip
    world, engine, run = journaled(fuse | {"universal": True})
    heard = []
    engine.signals.on_end.connect(lambda who, event: heard.append((who, event.reason)), weak=False)
    for who in "elara", "orc":
        run(engine.actions.use(who, "fuse"))
    run(engine.casts.end(engine.castings(by="elara")[0].id))
    with engine.signals.on_end.muted():
        run(engine.casts.end(engine.castings(by="orc")[0].id))
    assert (heard, world["elara"].hp, world["orc"].hp) == ([("elara", "dismissed")], 26, 30)


def test_giving_up_in_a_castings_last_steps_leaves_nothing():
    last = [
        {"type": "flag", "flag": "tired", "until": "turn_end"},
        {"type": "choose", "text": "?", "options": [{"id": "a"}, {"id": "b"}]},
    ]
    fuse = {"id": "fuse", "name": "Fuse", "universal": True, "cost": "free", "duration": {"type": "permanent"}}
    _, engine, run = journaled(fuse | {"effects": [{"trigger": {"type": "on_end"}, "do": last}]})
    run(engine.actions.use("elara", "fuse"))
    resolution = engine.start(engine.casts.end(engine.castings()[0].id))
    assert engine.has_flag("elara", "tired")
    resolution.abandon()
    assert (engine.has_flag("elara", "tired"), engine.to_json()["castings"]) == (False, [])
