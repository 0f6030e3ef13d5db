"""A second host, which shares no code with the built-in one, and plays the commands of the core scenarios.

Its state is a dict for each creature, and a place is a complex number. It can leave attacks, saves and damage
to the engine, or do any of them itself.
"""

import re
from collections import deque
from contextlib import suppress

from triggers import Driver, Engine, Profile, Refusal, ScriptedDice, Weapon, load

BASE = ("booming-blade", "witch-bolt", "compelled-duel", "sanctuary", "opportunity-attack")


def place_of(square):
    return complex(ord(square[0]) - ord("A"), int(square[1:]) - 1)


def square_of(place):
    return f"{chr(ord('A') + int(place.real))}{int(place.imag) + 1}"


def stride(start, goal):
    gap = goal - start
    return complex((gap.real > 0) - (gap.real < 0), (gap.imag > 0) - (gap.imag < 0))


class Board:
    def __init__(self, sheets):
        self.sheets = {
            key: {**sheet, "at": place_of(sheet["at"]), "most": sheet.get("maxHp", sheet["hp"]), "used": set()}
            for key, sheet in sheets.items()
        }

    def creatures(self):
        return tuple(self.sheets)

    def is_up(self, key):
        return self.sheets[key]["hp"] > 0

    def are_enemies(self, one, other):
        return self.sheets[one]["team"] != self.sheets[other]["team"]

    def profile(self, key):
        sheet = self.sheets[key]
        numbers = sheet.get("level", 1), sheet.get("spellAttack", 0), sheet.get("spellDc", 10)
        return Profile(sheet["id"], *numbers, spells=sheet.get("spells", ()), reactions=sheet.get("reactions", "ask"))

    def weapons(self, key):
        return [Weapon(w["id"], w["bonus"], w["damage"], w["damageType"]) for w in self.sheets[key].get("weapons", ())]

    def can_spend(self, key, kind):
        return kind not in self.sheets[key]["used"]

    def spend(self, key, kind):
        self.sheets[key]["used"].add(kind)

    def hit_points(self, key):
        return self.sheets[key]["hp"]

    def max_hit_points(self, key):
        return self.sheets[key]["most"]

    def set_hit_points(self, key, value):
        self.sheets[key]["hp"] = value

    def armor_class(self, key):
        return self.sheets[key]["ac"]

    def save_bonus(self, key, ability):
        sheet = self.sheets[key]
        return {**sheet.get("modifiers", {}), **sheet.get("saves", {})}.get(ability, 0)

    def position(self, key):
        return self.sheets[key]["at"]

    def measure(self, one, other):
        return 5 * max(abs((one - other).real), abs((one - other).imag))

    def heading(self, key, anchor, away):
        here = self.position(key)
        way = stride(anchor, here) if away else stride(here, anchor)
        while (
            way and self._holds(here + way) and (away or self.measure(here + way, anchor) < self.measure(here, anchor))
        ):
            yield (here := here + way)

    def landings(self, key, feet):
        places = (complex(x, y) for x in range(12) for y in range(12))
        return [place for place in places if self.measure(place, self.position(key)) <= feet and self.is_free(place)]

    def is_free(self, place):
        return not any(sheet["at"] == place and sheet["hp"] for sheet in self.sheets.values())

    def is_difficult(self, place):
        return False

    def speed(self, key):
        return 30

    def relocate(self, key, place):
        self.sheets[key]["at"] = place

    def _holds(self, place):
        return 0 <= place.real < 12 and 0 <= place.imag < 12


class SecondHost:
    def __init__(self, scenario, make_id, resolves):
        self.ids = {sheet["id"]: make_id(index, sheet["id"]) for index, sheet in enumerate(scenario["creatures"])}
        self.board = Board(dict(zip(self.ids.values(), scenario["creatures"], strict=True)))
        self.script, self.dice, self.events, self.resolves = deque(scenario["steps"]), ScriptedDice(), [], resolves
        for step in self.script:
            self.dice.add({int(die[1:]): faces for die, faces in step.get("rolls", {}).items()})
        library = load(*BASE, *scenario.get("content", ()))
        self.engine = Engine(self.board, library, dice=self.dice, host_resolves=resolves)
        self.engine.signals.on_event.connect(lambda _, event: self.events.append(event), weak=False)
        self.run = Driver(self.engine, ask=self.ask, **{kind: getattr(self, f"own_{kind}") for kind in resolves})
        self.turn = self.swings = 0

    @property
    def active(self):
        return self.board.creatures()[self.turn]

    def play(self):
        self.run(self.engine.turns.start(self.active))
        with suppress(EOFError):
            while self.script:
                self.obey(self.script.popleft())

    def obey(self, step):
        """Carry out a step. What the scenario expects to be refused is refused here with the same code."""
        verb, *_ = step["do"].split()
        keys = dict(re.findall(r"(\w+): (.+?)(?= \w+:|$)", step["do"]))
        refused = None
        try:
            getattr(self, verb.replace("-", "_"))(self.ids.get(keys.get("by"), self.active), keys)
        except Refusal as refusal:
            refused = refusal.code
        assert refused == step.get("expect", {}).get("refused"), step

    def ask(self, question):
        while self.script and not self.script[0]["do"].startswith("answer"):
            self.obey(self.script.popleft())
        if not self.script:
            raise EOFError("The scenario ends with a question open.")
        *_, who, word = self.script.popleft()["do"].split()
        assert question.who == self.ids[who]
        return self.ids.get(word, word)

    # Commands

    def pay(self, key, cost):
        if not self.board.can_spend(key, cost):
            raise Refusal(f"{cost}_used", "It is spent.")
        self.board.spend(key, cost)
        self.run(self.engine.actions.spent(key, cost))

    def end_turn(self, key, keys):
        self.run(self.engine.turns.end(key))
        self.swings = 0
        while True:
            self.turn = (self.turn + 1) % len(self.ids)
            for sheet in self.board.sheets.values() if self.turn == 0 else ():
                sheet["used"].clear()
            if self.board.is_up(self.active):
                return self.run(self.engine.turns.start(self.active))
            self.run(self.engine.turns.skip(self.active))

    def step(self, key, place, more=False, **how):
        step = self.run(self.engine.movement.before_step(key, place, **how))
        if step.proceeds:
            self.board.relocate(key, place)
            self.run(self.engine.movement.after_step(step, more=more))
        return step.proceeds

    def move(self, key, keys):
        path = [self.board.position(key)]
        for goal in map(place_of, keys["to"].split()):
            while path[-1] != goal:
                path.append(path[-1] + stride(path[-1], goal))
        for left, place in zip(range(len(path) - 2, -1, -1), path[1:], strict=True):
            if not self.step(key, place, more=left > 0):
                break

    def teleport(self, key, keys):
        mover = self.ids[keys["to"]]
        self.step(mover, place_of(keys["at"]), mode="teleport", movement_type="willing" if mover == key else "forced")

    def push(self, key, keys):
        self.run(self.engine.movement.push(self.ids[keys["to"]], key, int(keys["feet"])))

    def disengage(self, key, keys):
        if self.engine.has_flag(key, "disengaging"):
            raise Refusal("already_disengaging", "Once is enough.")
        self.pay(key, "action")
        self.run(self.engine.actions.taken(key, "disengage"))

    retreat = disengage

    def cast(self, key, keys):
        self.pay(key, self.engine.library[keys["spell"]].cost)
        self.run(self.engine.casts.cast(key, keys["spell"], [self.ids[keys["to"]]]))

    def sustain(self, key, keys):
        self.run(self.engine.actions.sustain(key, keys.get("spell")))

    def attack(self, key, keys):
        if not self.swings:
            self.pay(key, "action")
            self.swings = self.board.sheets[key].get("attacks", 1)
        self.swings -= 1
        facts = key, self.ids[keys["to"]], self.board.weapons(key)[0]
        if "attack" not in self.resolves:
            self.run(self.engine.attacks.resolve(*facts))
        elif (attack := self.run(self.engine.attacks.declare(*facts))).proceeds:
            self.own_attack(attack)

    def damage(self, key, keys):
        self.hurt(key, self.ids[keys["to"]], int(keys["amount"]), keys["type"])

    # Its own rules

    def hurt(self, *facts, attack=None):
        if "damage" not in self.resolves:
            self.run(self.engine.damage.deal(*facts, attack=attack))
            return
        damage = self.run(self.engine.damage.before(*facts, attack=attack))
        self.own_damage(damage)
        self.run(self.engine.damage.after(damage))

    def own_attack(self, attack):
        board, weapon = self.board, attack.weapon
        foes = [key for key in board.creatures() if board.are_enemies(key, attack.attacker) and board.is_up(key)]
        crowded = any(board.measure(board.position(key), board.position(attack.attacker)) <= 5 for key in foes)
        face = min(self.dice.roll(20) for _ in range(1 + (attack.ranged and crowded)))
        total, armor = face + weapon.bonus + attack.bonus, board.armor_class(attack.target)
        if self.run(self.engine.attacks.rolled(attack, total, armor, natural=face)).hit:
            count, sides, bonus = map(int, re.findall(r"\d+", weapon.damage)) if not attack.is_spell else (0, 0, 0)
            amount = sum(self.dice.roll(sides) for _ in range(count * (1 + attack.critical))) + bonus
            self.hurt(attack.attacker, attack.target, amount, weapon.damage_type, attack=attack)
        self.run(self.engine.attacks.finish(attack))

    def own_save(self, save):
        return self.dice.roll(20) + self.board.save_bonus(save.creature, save.ability) + save.bonus

    def own_damage(self, damage):
        self.board.set_hit_points(damage.target, max(self.board.hit_points(damage.target) - damage.amount, 0))
