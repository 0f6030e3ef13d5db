"""Record what the checked-out commit offers and writes, in tests/releases/NAME. Run it once, on a release.

python scripts/pin_release.py NAME
"""

import json
import lzma
import random
import sys
from collections import Counter
from pathlib import Path

TESTS = Path(__file__).resolve().parents[1] / "tests"
sys.path[:0] = [str(TESTS / "properties"), str(TESTS / "releases")]

from random_player import UNDO, Player, random_encounter  # noqa: E402
from recording import hosts_opening, hosts_sequel, needs, seen, serve, surface  # noqa: E402

from triggers import Combat, SeededDice, load, to_json, write_log  # noqa: E402

FIGHTS = 1500
OF_A_KIND = 2
"""How many saves are kept of each kind of moment."""
SEQUEL = 12


def moment(combat, answered):
    """What sets a save apart: the question that is open and how deep it lies, or else the castings that run."""
    if question := combat.question:
        return question.kind, question.options[0].source, min(answered, 3)
    return max((casting.source for casting in combat.castings()), default=None)


def sequel(save, rng):
    """Some more inputs after a save, each with what it led to."""
    combat, told = Combat.load(save), []
    player = Player(rng, combat)
    while len(told) < SEQUEL:
        if (given := player.next()) != UNDO:
            told.append({"do": str(given), "refused": combat.do(str(given)).refused, "seen": seen(combat)})
    return told


def random_fights():
    """Saves of every kind of moment that random play comes to, and the fewest logs that hold every kind of event."""
    kept, saves, logs, logged = Counter(), [], [], set()
    for number in range(FIGHTS):
        rng = random.Random(number)
        combat = Combat(random_encounter(rng), seed=number)
        player, answered = Player(rng, combat), 0
        for _ in range(80):
            given, asked = player.next(), combat.question
            if given == UNDO or not combat.do(given):
                continue
            answered = answered + 1 if asked else 0
            if kept[kind := moment(combat, answered)] < OF_A_KIND:
                kept[kind] += 1
                save = json.loads(json.dumps(combat.to_json()))
                saves.append({"save": save, "seen": seen(combat), "then": sequel(save, random.Random(len(saves)))})
        combat.do("end-fight")
        if not (kinds := {type(event) for event in combat.events}) <= logged:
            logged |= kinds
            logs.append(list(combat.events))
    return saves, logs


def conversation():
    """Every method of the protocol, and each kind of error."""
    sword = {"id": "sword", "bonus": 5, "damage": "1d6+2", "damageType": "slashing"}
    sheet = {"hp": 30, "ac": 14, "weapons": [sword], "slots": {"1": 2, "2": 1}, "spellDc": 13, "spellAttack": 5}
    creatures = [
        {"id": "ana", "team": "party", "at": "C3", "spells": ["booming-blade", "shield", "spike-growth"], **sheet},
        {"id": "orc", "team": "foes", "at": "D3", **sheet},
    ]
    fight = {"fight": "f1"}
    calls = [
        ("create", {"encounter": {"creatures": creatures}, "scripted": True, "explain": True}),
        ("options", fight),
        ("command", {**fight, "command": "cast spell: booming-blade to: orc", "rolls": {"d20": [15], "d6": [3]}}),
        ("command", {**fight, "command": "dash"}),
        ("command", {**fight, "command": "end-turn"}),
        ("threats", {**fight, "square": "D3", "mover": "orc"}),
        ("reach", {**fight, "creature": "ana"}),
        ("preview", {**fight, "command": "move to: F3"}),
        ("command", {**fight, "command": "attack to: ana", "rolls": {"d20": [10]}}),
        ("options", fight),
        ("save", fight),
        ("answer", {**fight, "answer": "shield", "slot": 1}),
        ("command", {**fight, "command": "move to: F3", "rolls": {"d8": [4]}}),
        ("state", fight),
        ("undo", fight),
        ("command", {**fight, "command": "move to: F3"}),
        ("validate", {"document": {"id": "spark", "level": 1, "effects": []}}),
        ("create", {"encounter": {"creatures": []}}),
        ("state", {"fight": "f9"}),
        ("state", {}),
        ("fly", {}),
        ("close", fight),
    ]
    requests = [{"jsonrpc": "2.0", "id": n, "method": name, "params": given} for n, (name, given) in enumerate(calls)]
    save = next(reply["result"]["save"] for reply in serve(requests) if "save" in reply.get("result", ()))
    requests.append({"jsonrpc": "2.0", "id": "last", "method": "load", "params": {"save": save}})
    return [{"request": request, "reply": reply} for request, reply in zip(requests, serve(requests), strict=True)]


def own_host():
    plain, engine = hosts_opening()
    saved, hp = engine.to_json(), list(plain.hp.values())
    resumed = type(engine).from_json(plain, saved, dice=SeededDice(2))
    return {"engine": saved, "hp": hp, "then": hosts_sequel(plain, resumed)}


def one_a_line(items):
    lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in items.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def main(name):
    folder = TESTS / "releases" / name
    folder.mkdir()
    saves, logs = random_fights()
    kinds = {to_json(event)["type"]: list(to_json(event)) for log in logs for event in log}
    (folder / "surface.json").write_text(one_a_line(surface()))
    (folder / "needs.json").write_text(one_a_line(needs(load())))
    (folder / "events.json").write_text(one_a_line(dict(sorted(kinds.items()))))
    for file, data in ("saves", saves), ("protocol", conversation()), ("own-host", own_host()):
        (folder / f"{file}.json.xz").write_bytes(lzma.compress(json.dumps(data).encode(), preset=9))
    write_log([event for log in logs for event in log], log := folder / "log.jsonl")
    log.with_suffix(".jsonl.xz").write_bytes(lzma.compress(log.read_bytes(), preset=9))
    log.unlink()
    waiting = [case["save"]["waiting"] for case in saves if "waiting" in case["save"]]
    nested = sum(bool(command["answers"]) for command in waiting)
    print(f"{len(saves)} saves, {len(waiting)} at a question, {nested} of them nested; {len(kinds)} kinds of event.")


if __name__ == "__main__":
    main(*sys.argv[1:])
