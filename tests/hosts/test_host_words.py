"""A host's own steps, conditions, damage types and statuses."""

import json

import builders
import jsonschema
import pytest
from corridor import Corridor, Table
from pydantic import BaseModel

from triggers import ContentError, Engine, Vocabulary, events, load, schema


class Drain(BaseModel, extra="forbid"):
    points: int


@pytest.fixture
def words():
    words = Vocabulary()
    words.damage_type("acme:void")
    words.status("acme:frozen", incapacitates=True, immobilizes=True)

    @words.step("acme:drain", Drain)
    def drain(context, arguments):
        for creature in context.creatures:
            context.world[creature].slots[1] -= arguments.points

    @words.step("acme:jolt", does=["damage"])
    def jolt(context, _):
        for creature in context.creatures:
            roll = yield from context.engine.roll("1d4", context.owner)
            yield from context.engine.damage.deal(context.owner, creature, roll.total, "acme:void")

    @words.condition("acme:is_foe")
    def is_foe(context, _):
        return context.world[context.creatures[0]].team == "foes"

    return words


def spell(*steps, trigger="immediate", **more):
    return builders.spell(builders.effect(trigger, *steps, **more))


DRAIN = {"type": "acme:drain", "points": 2}
FREEZE = {"type": "condition", "condition": "acme:frozen"}
VOID = {"type": "damage", "dice": "3", "damageType": "acme:void"}
EVERYTHING = spell(
    {"type": "save", "ability": "wisdom", "onFail": [DRAIN, VOID, FREEZE]},
    trigger="turn_start",
    when={"type": "not", "of": {"type": "not", "of": {"type": "acme:is_foe"}}},
)


@pytest.mark.parametrize(("face", "left"), [(1, 0), (20, 2)])
def test_a_step_nested_in_a_branch(words, face, left):
    table = Table(spell({"type": "save", "ability": "wisdom", "onFail": [DRAIN]}), vocabulary=words)
    table.roll(d20=[face])
    table.cast("elara", "spark", "orc")
    assert [table.world[name].slots[1] for name in ("elara", "orc")] == [2, left]


def test_a_step_that_runs_emitters_takes_who_and_is_the_cause_of_what_it_does(words):
    table = Table(spell({"type": "acme:jolt", "who": "owner"}), vocabulary=words)
    table.roll(d4=[3])
    table.cast("elara", "spark", "orc")
    assert table.world["elara"].hp == 27
    assert table.seen(events.DamageDeclared)[0].cause == table.seen(events.TriggerFired)[0].id


@pytest.mark.parametrize(("target", "hp"), [("orc", 27), ("thorin", 30)])
def test_a_condition_and_a_damage_type(words, target, hp):
    table = Table(spell(VOID, when={"type": "acme:is_foe"}), vocabulary=words)
    table.cast("elara", "spark", target)
    assert table.world[target].hp == hp


@pytest.mark.parametrize(("step", "stopped"), [({"type": "acme:jolt"}, "cancelled"), (DRAIN, None)])
def test_a_ward_stops_only_a_step_that_says_it_harms(words, step, stopped):
    table = Table(spell(step), "sanctuary", vocabulary=words, save=lambda *_: False)
    table.cast("orc", "sanctuary", "orc")
    assert table.cast("elara", "spark", "orc").stopped == stopped


def test_a_damage_type_can_be_resisted(words):
    table = Table(spell({"type": "resist", "damageTypes": ["acme:void"]}), vocabulary=words)
    table.cast("elara", "spark", "orc")
    assert table.run(table.engine.damage.before(None, "orc", 8, "acme:void")).amount == 4


def test_a_status_incapacitates_and_immobilizes_until_its_casting_ends(words):
    table = Table(spell(FREEZE), "opportunity-attack", "bless", vocabulary=words)
    table.cast("orc", "bless", "orc")
    cast = table.cast("elara", "spark", "orc")
    assert (table.engine.concentration("orc"), table.engine.speed("orc", 30)) == (None, 0)
    table.step("thorin", 15)
    assert not table.asked
    table.run(table.engine.casts.end(cast.casting))
    assert (table.world["orc"].statuses, table.engine.speed("orc", 30)) == (set(), 30)


BAD = [
    ({"type": "acme:drian", "points": 2}, "acme:drain"),
    ({"type": "acme:drain", "points": "lots"}, "points"),
    ({"type": "acme:drain"}, "points"),
    ({"type": "acme:jolt", "volts": 9}, "volts"),
    (VOID | {"damageType": "acme:vod"}, "acme:void"),
    (FREEZE | {"condition": "acme:frosen"}, "acme:frozen"),
]


@pytest.mark.parametrize(("step", "word"), BAD)
def test_a_misused_word_is_refused_by_the_loader_and_by_the_exported_schema(words, step, word):
    document = spell({"type": "save", "ability": "wisdom", "onFail": [step]})
    with pytest.raises(ContentError, match=word) as raised:
        load(document, vocabulary=words)
    assert "onFail/0" in str(raised.value)
    assert not jsonschema.Draft202012Validator(schema("spell", words)).is_valid(document)


def test_words_belong_to_one_vocabulary(words):
    assert "spark" in load(EVERYTHING, vocabulary=words)
    assert jsonschema.Draft202012Validator(schema("spell", words)).is_valid(EVERYTHING)
    assert not jsonschema.Draft202012Validator(schema("spell")).is_valid(EVERYTHING)
    with pytest.raises(ContentError, match="acme:drain"):
        load(EVERYTHING)


def test_a_word_needs_a_prefix():
    with pytest.raises(ValueError, match="prefix"):
        Vocabulary().step("drain")


def test_joined_libraries_keep_both_vocabularies(words):
    other = Vocabulary()
    other.damage_type("other:rust")
    world = Corridor()
    engine = Engine(world, load(spell(DRAIN), vocabulary=words) | load("sanctuary", vocabulary=other))
    assert engine.start(engine.casts.cast("elara", "spark", ["orc"])).done
    assert world["orc"].slots[1] == 0


def test_a_save_holds_the_words_but_not_their_code(words):
    table = Table(EVERYTHING, vocabulary=words)
    table.cast("elara", "spark", "orc")
    saved = json.loads(json.dumps(table.engine.to_json()))
    with pytest.raises(ContentError, match="acme:drain"):
        Engine.from_json(table.world, saved)
    table.use(Engine.from_json(table.world, saved, dice=table.dice, vocabulary=words))
    table.roll(d20=[1])
    table.go_round()
    orc = table.world["orc"]
    assert (orc.slots[1], orc.hp, orc.statuses) == (0, 27, {"acme:frozen"})
