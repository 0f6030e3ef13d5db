"""The example hosts, run as their readers would run them."""

import ast
import asyncio
import runpy
from pathlib import Path
from types import SimpleNamespace
from uuid import UUID

import pytest

import triggers
from triggers import events
from triggers.testing import check_world

EXAMPLES = Path(__file__).parents[2] / "examples"
LOOP = (EXAMPLES / "existing_loop.py").read_text().splitlines()


def example(name):
    return SimpleNamespace(**runpy.run_path(str(EXAMPLES / f"{name}.py")))


@pytest.mark.parametrize("name", ["existing_loop", "esper_hex", "async_table", "bot"])
def test_examples_use_only_public_names(name):
    for node in ast.walk(ast.parse((EXAMPLES / f"{name}.py").read_text())):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("triggers"):
            assert node.module == "triggers"
            assert {alias.name for alias in node.names} <= set(triggers.__all__)
        assert not (isinstance(node, ast.Attribute) and node.attr.startswith("_"))


def test_the_existing_loop_gains_four_spells_in_30_lines():
    added = [line for line in LOOP if line.endswith("# +")]
    assert 0 < len(added) <= 30
    assert f"{len(added)} lines" in (EXAMPLES.parent / "docs" / "hosts.md").read_text()


def test_without_the_marked_lines_it_is_a_whole_game_that_knows_nothing_of_spells(capsys):
    before = {"__name__": "before"}
    exec("\n".join(line for line in LOOP if not line.endswith("# +")), before)
    assert not {"Engine", "SPELLS"} & before.keys()
    game = before["Game"]({"a": before["Unit"]("x", 0, 0), "b": before["Unit"]("y", 1, 0, armor=0)}, seed=1)
    game.play(("a", "attack", "b"), ("b", "walk", (2, 0)))
    assert game.units["b"].hp < 20
    assert "b steps to (2, 0)" in capsys.readouterr().out


def test_the_existing_loop_plays_each_of_them_by_the_rule(monkeypatch):
    loop = example("existing_loop")
    script = triggers.ScriptedDice({20: [1, 1, 1, 15], 8: [5], 12: [7, 9]})
    monkeypatch.setitem(loop.Game.__init__.__globals__, "SeededDice", lambda seed: script)
    monkeypatch.setattr(loop.Game, "roll", lambda game, sides: {20: 15, 6: 1}[sides])  # its own attacks hit for 3
    units = {"elara": loop.Unit("a", 0, 0), "mira": loop.Unit("a", 0, 1), "orc": loop.Unit("b", 1, 0, hp=40)}
    game = loop.Game(units, 1)

    def after(*turns):
        game.play(*turns)
        return [unit.hp for unit in units.values()]

    assert after(("mira", "cast", "sanctuary", "mira"), ("orc", "attack", "mira")) == [17, 20, 40]
    assert after(("mira", "cast", "compelled-duel", "orc"), ("orc", "attack", "elara")) == [17, 20, 40]
    # The blade's hit, two opportunity attacks, and the thunder.
    assert after(("elara", "cast", "booming-blade", "orc"), ("orc", "walk", (2, 0), (3, 0))) == [17, 20, 40 - 9 - 5]
    assert after(("elara", "cast", "witch-bolt", "orc"), ("elara", "sustain")) == [17, 20, 26 - 7 - 9]


def test_the_existing_loop_runs_as_it_stands(capsys):
    assert example("existing_loop").main().units["orc"].hp < 40
    assert "orc steps to (3, 0)" in capsys.readouterr().out


def test_the_hex_game_plays_a_fight_on_its_own_components(capsys):
    game = example("esper_hex")
    told = game.main()
    elara, mira, orc = 1, 2, 3
    hurts = [(e.actor, e.recipient, e.parts[0].damage_type) for e in told if isinstance(e, events.DamageTaken)]
    assert hurts == [
        (elara, orc, "slashing"),
        (mira, orc, "lightning"),
        (elara, orc, "thunder"),
        (elara, orc, "slashing"),
        (mira, orc, "lightning"),
    ]
    by_id = {event.id: event for event in told}
    provoking = [by_id[e.cause].destination for e in told if isinstance(e, events.Asked)]
    assert provoking == [game.Hex(1, 1)]
    assert game.HexWorld().creatures() == [elara, mira]
    assert not game.esper.entity_exists(orc)
    assert "Orc drops." in capsys.readouterr().out


def test_the_hex_world_conforms():
    game = example("esper_hex")

    def make():
        game.esper.clear_database()
        for column, team in enumerate(["party", "foes"]):
            game.spawn(team, team, game.Hex(column, 0), 9, triggers.Weapon("club"))
        return game.HexWorld()

    assert check_world(make) == ("World", "Weapons", "Economy", "Health", "Defenses", "Positions")


@pytest.fixture(scope="module")
def chat():
    return example("async_table")


def test_the_async_example_tells_of_both_tables(chat, capsys):
    asyncio.run(chat.main())
    keen, asleep, *defaults = capsys.readouterr().out.splitlines()
    assert keen.endswith("the link is broken.")
    assert asleep.endswith("the link holds.")
    assert [line.rpartition("so: ")[2] for line in defaults] == ["no.", "yes."]


def test_unknown_distances_go_to_the_referee_and_silence_takes_the_default(chat):
    table = asyncio.run(chat.fight(chat.players("no", "yes"), patience=0.05))
    mira, thorin, orc = table.party.creatures()
    assert isinstance(orc, UUID)
    assert [(q.kind, q.who, q.about) for q in table.defaulted] == [
        ("reaction", thorin, (orc,)),
        ("distance", None, (mira, orc, 30)),
    ]
    assert table.party.can_spend(thorin, "reaction")
    assert table.reply(table.defaulted[0].id, "yes") == "That question is closed."
    assert "Distances" in check_world(table.party)


def test_many_fights_wait_at_once_and_never_meet(chat):
    count, waiting = 50, []

    def post(table, question):
        # No table hears back until all of them have a question open.
        waiting.append((table, question))
        if len(waiting) == count:
            for table, question in [waiting.pop() for _ in range(count)]:
                strikes = tables.setdefault(table, len(tables) % 2 == 0)
                assert "is not an answer" in table.reply(question.id, "perhaps")
                assert table.reply(question.id, strikes if question.kind == "reaction" else question.default) is None
                assert table.reply(question.id, "no") == "That question is closed."

    async def evening():
        await asyncio.gather(*(chat.fight(post, patience=60) for _ in range(count)))

    tables = {}
    asyncio.run(evening())
    assert len(tables) == count
    for table, strikes in tables.items():
        assert table.party.can_spend(table.party.creatures()[1], "reaction") != strikes
        assert not table.defaulted


def test_a_cancelled_command_leaves_the_table_usable(chat):
    async def evening():
        party = chat.Party(chat.Character("Thorin", "party"), chat.Character("Orc", "foes"))
        thorin, orc = party.creatures()
        party.melees.add(frozenset((thorin, orc)))
        asked = asyncio.Event()
        table = chat.Table(party, lambda *_: asked.set(), seed=1)
        flight = asyncio.create_task(table.flee(orc))
        await asked.wait()
        flight.cancel()
        await asyncio.gather(flight, return_exceptions=True)
        assert party.melees
        table.post = chat.players("yes")
        await table.flee(orc)
        assert not party.melees
        assert not party.can_spend(thorin, "reaction")

    asyncio.run(evening())


def test_the_bot_hides_a_goblin_undoes_across_saves_and_carries_the_hero_on(capsys):
    later = example("bot").main()
    said = capsys.readouterr().out
    assert "@elara gob1 hits Elara" in said
    assert said.count("gob2") == said.count('no creature "gob2" in sight') == 1
    hero = later["User_42"]
    assert (hero.slots[1], hero.slots[2]) == (hero.max_slots[1], hero.max_slots[2] - 1)
    assert later.pools("User_42")["hit-dice"].left == 4
