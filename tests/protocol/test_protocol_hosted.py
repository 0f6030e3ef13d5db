"""The `engine.*` methods, for a client that keeps its own state."""

import json
import random
from collections import Counter
from contextlib import suppress

import pytest
from wire_host import Failed, Wire, apply, fresh

from triggers.protocol.hosted.calls import CALLS

SWORD = {"id": "sword", "bonus": 5, "damage": "1d8+3", "damageType": "slashing"}
BOTH = {"hp": 40, "ac": 13, "weapons": [SWORD], "spellAttack": 5, "spellDc": 13}
MAGE = {"id": "Mage_1", "team": "a", "at": "C3", **BOTH, "slots": {"1": 2, "2": 2, "3": 2, "4": 2, "5": 2}}
ORC = {"id": "orc", "team": "b", "at": "D3", **BOTH}
SWING = {"attacker": "orc", "target": "Mage_1", "weapon": "sword"}


class Game:
    """A client that builds its creatures from the changes alone."""

    def __init__(self, mage=(), orc=(), rules="5e", content=(), **options):
        sheets = [MAGE | dict(mage), ORC | dict(orc)]
        encounter = {"name": "Ford", "rules": rules, "content": list(content), "creatures": sheets}
        self.wire, self.creatures = Wire(), {sheet["id"]: fresh(sheet) for sheet in sheets}
        self.fight = self.wire("engine.open", encounter=encounter, seed=1, **options)["fight"]

    def __call__(self, method, **params):
        result = self.wire(f"engine.{method}", fight=self.fight, **params)
        for change in result.get("changes", ()):
            apply(self.creatures, change)
        return result

    def verdict(self, method, **params):
        return self(method, **params)["verdict"]

    def fails(self, method, **params):
        with pytest.raises(Failed) as caught:
            self(method, **params)
        return caught.value

    def seen(self, name):
        return next(one for one in self("state")["creatures"] if one["id"] == name)

    def assert_in_step(self):
        for one in self("state")["creatures"]:
            ours = self.creatures[one["id"]]
            assert ours == {key: one[key] for key in ours}


def test_a_quiet_step_and_a_quiet_attack_take_one_round_trip_each():
    game = Game(dice="client")
    step = game("movement.step", mover="orc", to="D4")
    assert (step["verdict"]["proceeds"], step["changes"]) == (True, [{"type": "at", "creature": "orc", "value": "D4"}])
    attack = game("attacks.resolve", **SWING, creatures={"Mage_1": {"hp": 20}}, rolls={"d20": [8], "d8": [4]})
    assert attack["changes"] == [{"type": "hp", "creature": "Mage_1", "value": 20 - 4 - 3}]
    assert (attack["verdict"]["total"], attack["verdict"]["hit"], attack["pending"]) == (13, True, None)


def test_what_the_client_sends_decides_whether_a_reaction_is_offered():
    game, away = Game(), {"mover": "orc", "to": "E3"}
    assert game("movement.step", **away, creatures={"Mage_1": {"reaction": False}})["pending"] is None
    back = {"orc": {"at": "D3"}, "Mage_1": {"reaction": True, "policies": {"opportunity-attack": "never"}}}
    assert game("movement.step", **away, creatures=back)["pending"] is None
    asked = game("movement.step", **away, creatures={"orc": {"at": "D3"}, "Mage_1": {"policies": {}}})["pending"]
    assert (asked["type"], asked["who"], asked["options"][0]["cost"]) == ("question", "Mage_1", "reaction")


def test_a_client_that_rolls_is_asked_for_each_die_that_it_did_not_send():
    game = Game(dice="client")
    asked = game("attacks.resolve", **SWING, rolls={"d20": [15]})["pending"]
    assert asked["kind"] == "roll"
    assert game.verdict("answer", pending=asked["id"], answer=6)["damage"] == 9


def test_damage_comes_in_parts_and_the_client_says_what_landed():
    game = Game(mage={"resistances": ["fire"]})
    damage = game.verdict("damage.before", target="Mage_1", amount={"fire": 10, "cold": 4})
    assert damage["amount"] == 5 + 4
    result = game("damage.after", damage=damage["id"], landed={"fire": 5, "cold": 2}, creatures={"Mage_1": {"hp": 33}})
    assert [event["amount"] for event in result["events"] if event["type"] == "damage_taken"] == [7]


def test_conditions_are_weighed_for_a_client_that_rolls():
    game = Game(mage={"conditions": ["paralyzed"]}, orc={"conditions": ["poisoned"]})
    save = game.verdict("saves.before", creature="Mage_1", ability="dexterity", dc=5)
    assert game.verdict("saves.weigh", save=save["id"])["settled"] is False
    check = game.verdict("checks.before", creature="orc", ability="athletics", dc=5)
    assert game.verdict("checks.weigh", check=check["id"])["rollMode"] == "disadvantage"


def test_a_walk_halts_where_the_feet_run_out():
    game = Game(mage={"reactions": "never"})
    walk = game.verdict("movement.walk", mover="orc", path=["E3", "F3", "G3"], moved=20)
    assert walk == {"type": "walk", "path": ["E3", "F3"], "used": 10, "stopped": "halted"}
    assert "H3 is not one step from F3" in str(game.fails("movement.walk", mover="orc", path=["H3"]))


def test_a_clients_own_concentration_spell_ends_one_of_the_servers():
    game = Game(mage={"spells": ["bless"]})
    game("casts.prepare", caster="Mage_1", spell="bless", targets=["Mage_1"])
    cast = game.verdict("casts.before", caster="Mage_1", spell="fog", concentration=True)
    game("casts.after", cast=cast["id"])
    assert [casting["source"] for casting in game("state")["castings"]] == ["own-fog"]


def test_a_weapon_attack_that_content_calls_for_comes_as_a_request():
    game = Game(mage={"reactions": "always"}, resolves=["weapon_attack"])
    request = game("movement.step", mover="orc", to="E3")["pending"]
    assert (request["type"], request["attacker"], request["tags"]) == ("attack", "Mage_1", ["opportunity"])
    assert not game.verdict("attacks.rolled", attack=request["id"], total=12, armorClass=13)["hit"]
    game("attacks.finish", attack=request["id"])
    assert game.verdict("answer", pending=request["id"])["proceeds"]
    assert game.creatures["orc"]["at"] == "E3"


@pytest.mark.parametrize(("refresh", "reaction"), [("turn_start", True), ("round_start", False)])
def test_a_turn_renews_actions_and_a_round_is_the_clients(refresh, reaction):
    game = Game(rules={"reactionRefresh": refresh})
    for kind in "action", "reaction":
        game("actions.pay", creature="orc", kind=kind)
    game("turns.start", creature="orc")
    assert (game.creatures["orc"]["action"], game.creatures["orc"]["reaction"]) == (True, reaction)


def test_pools_can_be_set_and_a_rest_fills_them():
    game = Game(mage={"features": ["second-wind"]})
    [(pool, _)] = game.seen("Mage_1")["pools"].items()
    game("creatures.setPool", creature="Mage_1", pool=pool, left=0)
    assert game.seen("Mage_1")["pools"][pool]["left"] == 0
    game("creatures.rest", creature="Mage_1", length="short")
    assert game.seen("Mage_1")["pools"][pool]["left"] == 1


def test_edited_content_plays_in_the_next_casting(zap):
    game = Game(mage={"spells": ["zap"]}, content=[zap])
    game("replaceContent", content=[json.loads(json.dumps(zap).replace('"dice": "3"', '"dice": "7"'))])
    game("casts.cast", caster="Mage_1", spell="zap", targets=["orc"])
    assert game.creatures["orc"]["hp"] == 40 - 7


def test_creatures_join_and_leave():
    game, imp = Game(), {key: value for key, value in (ORC | {"at": "H8"}).items() if key != "id"}
    assert "engine.creatures.joined" in str(game.fails("turns.start", creature="orc", creatures={"imp": imp}))
    game("creatures.joined", creature="imp", creatures={"imp": imp}, order=["imp", "orc", "Mage_1"])
    game("creatures.removed", creature="orc")
    assert [one["id"] for one in game("state")["creatures"]] == ["imp", "Mage_1"]
    assert game.fails("turns.start", creature="orc").code == "not_in_combat"


@pytest.mark.parametrize(
    ("patch", "cause"),
    [
        ({"hp": -1}, '"hp"'),
        ({"hpp": 1}, 'Did you mean "hp"'),
        ({"at": "ZZ99"}, "ZZ99"),
        ({"spells": ["shield"]}, "engine.creatures.joined"),
        ({"exhaustion": 2}, "cannot be changed"),
    ],
)
def test_a_bad_patch_is_named_and_none_of_the_message_is_kept(patch, cause):
    game = Game()
    assert cause in str(game.fails("turns.start", creature="orc", creatures={"Mage_1": {"hp": 1}, "orc": patch}))
    game.assert_in_step()


def test_a_call_that_is_sent_twice_is_carried_out_once():
    game, burn = Game(), {"target": "orc", "amount": 5, "damageType": "fire", "serial": 1}
    assert game("damage.deal", **burn) == game("damage.deal", **burn) == game("state")["last"]
    assert game.fails("damage.deal", **burn | {"amount": 6}).code == "host_error"
    assert game.seen("orc")["hp"] == 35


def test_a_save_made_at_a_question_has_the_same_future():
    game = Game(mage={"spells": ["shield"]})
    asked = game("attacks.resolve", **SWING, rolls={"d20": [10]})["pending"]
    other = Wire()
    resumed = other("engine.load", save=game("save")["save"])
    assert resumed["pending"] == asked
    assert other("fights")["fights"] == [{"fight": "f1", "name": "Ford", "hosted": True}]
    answer = {"pending": asked["id"], "answer": "no"}
    assert other("engine.answer", fight=resumed["fight"], **answer) == game("answer", **answer)
    assert game.fails("answer", **answer).code == "invalid_answer"


def test_each_kind_of_fight_refuses_the_other_kinds_methods(duel):
    game = Game()
    with pytest.raises(Failed, match="takes the engine"):
        game.wire("command", fight=game.fight, command="end-turn")
    with pytest.raises(Failed, match="takes no engine"):
        game.wire("engine.turns.start", fight=game.wire("create", encounter=duel)["fight"], creature="orc")


def test_real_traffic_fits_the_published_schema(client):
    encounter = {"creatures": [MAGE | {"spells": ["shield"]}, ORC]}
    fight = client("engine.open", encounter=encounter, resolves=["damage"])["fight"]
    asked = client("engine.attacks.resolve", fight=fight, **SWING, rolls={"d20": [19]})["pending"]
    assert client("engine.answer", fight=fight, pending=asked["id"], answer=True)["pending"]["type"] == "damage"
    assert client("engine.state", fight=fight)["serial"] == 2


SPELLS = [
    "shield", "bless", "hold-person", "thunderwave", "misty-step", "spirit-guardians", "polymorph", "banishment",
    "conjure-animals", "wall-of-force", "dominate-person", "aid", "haste", "booming-blade", "witch-bolt",
]  # fmt: skip


def any_call(game, pick, named):
    """A call with arguments of the right types, in no sensible order."""
    creatures, squares = list(game.creatures), [f"{column}{row}" for column in "BCDE" for row in (2, 3, 4)]
    if (pending := game("state")["pending"]) and pick([True, True, True, False]):
        return "answer", {"pending": pending["id"], "answer": pick(pending.get("answers") or [True, 12])}
    if pick([True, False, False]):
        aim = pick([{"targets": [pick(creatures)]}, {"at": pick(squares)}])
        return "casts.cast", {"caster": "Mage_1", "spell": pick(SPELLS), **aim}
    name, call = pick(list(CALLS.items()))
    words = {
        "path": [[pick(squares)]], "also": [[]], "targets": [[pick(creatures)]], "weapon": ["sword"], "spell": SPELLS,
        "source": SPELLS, "tags": [[], ["opportunity"]], "kind": ["action", "reaction"], "ability": ["wisdom", "death"],
        "name": ["prone", "stunned"], "damageType": ["fire"], "action": ["dodge", "shove"], "length": ["long"],
        "pool": ["ki"], "content": [[{}]], "mode": ["teleport"], "movementType": ["forced"], "purpose": ["dash"],
        "does": [["harm"]],
    }  # fmt: skip
    words |= dict.fromkeys(("to", "at", "origin", "destination", "place", "through"), squares)
    words |= {act: named[act] or ["v0"] for act in ("step", "attack", "damage", "save", "check", "cast")}
    params = {}
    for field in list(call.takes.model_fields.values())[-len(call.arguments.split()) :] if call.arguments else ():
        by_type = creatures if "str" in str(field.annotation) else [1, 5] if "int" in str(field.annotation) else [True]
        if field.is_required() or pick([True, False, False]):
            params[field.alias] = pick(words.get(field.alias, [5] if field.alias in ("amount", "landed") else by_type))
    return name.removeprefix("engine."), params


@pytest.mark.parametrize("seed", range(4))
def test_calls_in_any_order_keep_the_client_in_step_and_one_that_fails_changes_nothing(seed):
    resolves = ["attack", "save", "damage", "move"] if seed % 2 else []
    game, pick = Game(mage={"spells": SPELLS, "hp": 90}, rules="2014", resolves=resolves), random.Random(seed).choice
    named, tally = {act: [] for act in ("step", "attack", "damage", "save", "check", "cast")}, Counter()
    for _ in range(80):
        method, params = any_call(game, pick, named)
        before = game("state")
        try:
            result = game(method, **params)
        except Failed as failure:
            tally["failed"] += 1
            assert failure.code != "internal_error", (method, params)
            assert game("state") == before
        else:
            tally["done"] += 1
            with suppress(KeyError):
                made = result["verdict"] or result["pending"]
                named[made["type"]] = [made["id"]]
            game.assert_in_step()
    assert min(tally["done"], tally["failed"]) >= 10
    resumed = Wire()("engine.load", save=game("save")["save"])
    assert resumed | {"last": None} == game("state") | {"last": None}
