"""A client that keeps its own state, and plays the commands of the core scenarios through the `engine.*` methods.

All that it knows of the engine comes as JSON. It can leave attacks, saves and damage to the server, or do them itself.
"""

import json
import re
from collections import deque
from contextlib import suppress

import pytest

from triggers import load
from triggers.protocol import rpc
from triggers.protocol.methods import Server

ECONOMY = {"action": "action", "bonus_action": "bonusAction", "reaction": "reaction"}
POINTS = {"hp": "hp", "temp_hp": "tempHp", "max_hp": "maxHp", "at": "at", "team": "team", "attacks_left": "attacksLeft"}


class Failed(Exception):
    def __init__(self, error):
        super().__init__(error["message"])
        self.code = error["data"]["code"]


class Wire:
    """A server in this process, behind the same reading and writing of JSON as on a pipe or a socket."""

    def __init__(self):
        self.server, self.trips = Server(load()), 0

    def __call__(self, method, **params):
        self.trips += 1
        request = json.dumps({"jsonrpc": "2.0", "id": self.trips, "method": method, "params": params})
        response = json.loads(rpc.respond(request.encode(), self.server.call))
        if "error" in response:
            raise Failed(response["error"])
        return response["result"]


def fresh(sheet):
    """What changes of a creature, as it begins."""
    known = {key: sheet[key] for key in ("at", "hp", "team")} | dict.fromkeys(ECONOMY.values(), True)
    return known | {
        "maxHp": sheet.get("maxHp", sheet["hp"]), "tempHp": sheet.get("tempHp", 0), "attacksLeft": 0,
        "conditions": list(sheet.get("conditions", ())), "slots": dict(sheet.get("slots", {})),
    }  # fmt: skip


def apply(creatures, change):
    """Write one of the server's changes to the client's own state."""
    one, kind = creatures.get(change.get("creature")), change["type"]
    if kind in POINTS:
        one[POINTS[kind]] = change["value"]
    elif kind in ("spent", "renewed"):
        one[ECONOMY[change["kind"]]] = kind == "renewed"
    elif kind == "condition":
        one["conditions"] = sorted({*one["conditions"]} - {change["name"]} | {*[change["name"]] * change["present"]})
    elif kind == "slots":
        one["slots"][str(change["level"])] = change["value"]
    elif kind == "summoned":
        creatures[change["creature"]] = fresh(change["record"])


def toward(square, goal):
    column, row = ord(square[0]), int(square[1:])
    across, down = ord(goal[0]) - column, int(goal[1:]) - row
    return f"{chr(column + (across > 0) - (across < 0))}{row + (down > 0) - (down < 0)}"


class WireHost:
    def __init__(self, scenario, resolves=(), wire=None):
        self.wire, self.resolves = wire or Wire(), resolves
        self.sheets = {sheet["id"]: sheet for sheet in scenario["creatures"]}
        self.creatures = {name: fresh(sheet) for name, sheet in self.sheets.items()}
        self.script, self.faces, self.events, self.turn = deque(scenario["steps"]), {}, [], 0
        for step in self.script:
            for die, faces in step.get("rolls", {}).items():
                self.faces.setdefault(die, []).extend(faces)
        encounter = {key: value for key, value in scenario.items() if key != "steps"}
        self.fight = self.wire("engine.open", encounter=encounter, dice="client", resolves=list(resolves))["fight"]

    @property
    def active(self):
        return list(self.creatures)[self.turn]

    def send(self, method, **params):
        result = self.wire(f"engine.{method}", fight=self.fight, creatures=self.creatures, rolls=self.faces, **params)
        self.faces = result["unusedRolls"]
        self.events += result["events"]
        for change in result["changes"]:
            apply(self.creatures, change)
        return result

    def run(self, method, **params):
        result = self.send(method, **params)
        while pending := result["pending"]:
            answer = getattr(self, f"own_{pending['type']}")(pending)
            result = self.send("answer", pending=pending["id"], **({} if answer is None else {"answer": answer}))
        return result["verdict"]

    def play(self):
        self.run("turns.start", creature=self.active)
        with suppress(EOFError):
            while self.script:
                self.obey(self.script.popleft())

    def obey(self, step):
        """Carry out a step. What the scenario expects to be refused is refused here with the same code."""
        verb, *_ = step["do"].split()
        keys = dict(re.findall(r"(\w+): (.+?)(?= \w+:|$)", step["do"]))
        refused = None
        try:
            getattr(self, verb.replace("-", "_"))(keys.get("by", self.active), keys)
        except Failed as failure:
            refused = failure.code
        assert refused == step.get("expect", {}).get("refused"), step

    def own_question(self, question):
        while self.script and not self.script[0]["do"].startswith("answer"):
            self.obey(self.script.popleft())
        if not self.script:
            raise EOFError("The scenario ends with a question open.")
        step = self.script.popleft()
        *_, who, word = step["do"].split()
        assert question["who"] == who
        if refused := step.get("expect", {}).get("refused"):
            with pytest.raises(Failed) as caught:
                self.send("answer", pending=question["id"], answer=word)
            assert caught.value.code == refused
            return self.own_question(question)
        return word

    # Commands

    def end_turn(self, who, keys):
        self.run("turns.end", creature=who)
        while True:
            self.turn = (self.turn + 1) % len(self.creatures)
            for one in self.creatures.values() if self.turn == 0 else ():
                one["reaction"] = True
            if self.creatures[self.active]["hp"]:
                return self.run("turns.start", creature=self.active)
            self.run("turns.skip", creature=self.active)

    def move(self, who, keys):
        path = [self.creatures[who]["at"]]
        for goal in keys["to"].split():
            while path[-1] != goal:
                path.append(toward(path[-1], goal))
        self.run("movement.walk", mover=who, path=path[1:])

    def teleport(self, who, keys):
        how = {"mode": "teleport", "movementType": "willing" if keys["to"] == who else "forced"}
        step = self.run("movement.beforeStep", mover=keys["to"], to=keys["at"], **how)
        if step["proceeds"]:
            self.creatures[keys["to"]]["at"] = keys["at"]
            self.run("movement.afterStep", step=step["id"])

    def push(self, who, keys):
        self.run("movement.push", creature=keys["to"], awayFrom=who, feet=int(keys["feet"]))

    def disengage(self, who, keys):
        if any(one["id"] == who and one["disengaging"] for one in self.state()["creatures"]):
            raise Failed({"message": "Once is enough.", "data": {"code": "already_disengaging"}})
        self.run("actions.pay", creature=who, kind="action")
        self.run("actions.taken", creature=who, action="disengage")

    retreat = disengage

    def cast(self, who, keys):
        self.run("casts.prepare", caster=who, spell=keys["spell"], targets=[keys["to"]])

    def sustain(self, who, keys):
        self.run("actions.sustain", caster=who, **{key: keys[key] for key in keys.keys() & {"spell"}})

    def attack(self, who, keys):
        if not self.creatures[who]["attacksLeft"]:
            self.run("actions.pay", creature=who, kind="action")
            self.creatures[who]["attacksLeft"] = self.sheets[who].get("attacks", 1)
        self.creatures[who]["attacksLeft"] -= 1
        facts = {"attacker": who, "target": keys["to"], "weapon": self.sheets[who]["weapons"][0]["id"]}
        if "attack" not in self.resolves:
            self.run("attacks.resolve", **facts)
        elif (attack := self.run("attacks.declare", **facts))["proceeds"]:
            self.own_attack(attack)

    def damage(self, who, keys):
        self.hurt(dealer=who, target=keys["to"], amount={keys["type"]: int(keys["amount"])})

    def state(self):
        return self.wire("engine.state", fight=self.fight)

    # Its own rules

    def roll(self, sides):
        return self.faces[f"d{sides}"].pop(0)

    def hurt(self, **facts):
        if "damage" not in self.resolves:
            self.run("damage.deal", **facts)
            return
        damage = self.run("damage.before", **facts)
        self.own_damage(damage)
        self.run("damage.after", damage=damage["id"])

    def own_attack(self, attack):
        attack = self.run("attacks.weigh", attack=attack["id"])
        weapon, mode, name = attack["weapon"], attack["rollMode"], {"attack": attack["id"]}
        face = (max if mode == "advantage" else min)(self.roll(20) for _ in range(1 + (mode != "straight")))
        total, armor = face + weapon["bonus"] + attack["bonus"], self.sheets[attack["target"]]["ac"]
        attack = self.run("attacks.rolled", total=total, armorClass=armor, natural=face, **name)
        if attack["hit"]:
            count, sides, bonus = (0, 0, 0) if attack["isSpell"] else map(int, re.findall(r"\d+", weapon["damage"]))
            amount = sum(self.roll(sides) for _ in range(count * (1 + attack["critical"]))) + bonus
            facts = {"dealer": attack["attacker"], "target": attack["target"], "damageType": weapon["damageType"]}
            self.hurt(amount=amount, **facts, **name)
        self.run("attacks.finish", **name)

    def own_save(self, save):
        sheet = self.sheets[save["creature"]]
        bonuses = sheet.get("modifiers", {}) | sheet.get("saves", {})
        return self.roll(20) + bonuses.get(save["ability"], 0) + save["bonus"]

    def own_damage(self, damage):
        target = self.creatures[damage["target"]]
        target["hp"] = max(target["hp"] - damage["amount"], 0)
