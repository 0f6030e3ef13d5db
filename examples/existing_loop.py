"""A small game that was written without `triggers`, and then gained four spells and opportunity attacks.

It keeps its own units, dice, attack rolls and turn loop. Every line that was added ends in `# +`.
"""

import random
from dataclasses import dataclass

from triggers import Driver, Engine, Profile, SeededDice, Weapon, load, simple_world  # +

SPELLS = load("booming-blade", "witch-bolt", "sanctuary", "compelled-duel", "opportunity-attack")  # +
SWORD, MAGE = Weapon("sword"), Profile(level=1, spell_attack=5, spell_dc=13)  # +


@dataclass
class Unit:
    team: str
    x: int
    y: int
    hp: int = 20
    armor: int = 12


class Game:
    def __init__(self, units, seed):
        self.units = units
        self.random = random.Random(seed)
        self.round = 0
        numbers = {"hit_points": "hp", "armor_class": "armor", "profile": MAGE, "weapons": [SWORD]}  # +
        world = simple_world(units, team="team", position=lambda unit: (unit.x, unit.y), **numbers)  # +
        self.spells = Engine(world, SPELLS, dice=SeededDice(seed), host_resolves=["weapon_attack"])  # +
        self.run = Driver(self.spells, ask=lambda question: question.options[0].id, weapon_attack=self.strike)  # +

    def strike(self, request):  # +
        self.attack(request.attacker, request.target)  # +

    def roll(self, sides):
        return self.random.randint(1, sides)

    def play(self, *turns):
        """Play a round. Each turn is a unit's name, a method and its arguments."""
        self.round += 1
        print(f"Round {self.round}")
        for name, order, *arguments in turns:
            if self.units[name].hp <= 0:
                self.run(self.spells.turns.skip(name))  # +
                continue
            self.run(self.spells.turns.start(name))  # +
            getattr(self, order)(name, *arguments)
            self.run(self.spells.turns.end(name))  # +
        print("  hit points:", {name: unit.hp for name, unit in self.units.items()})

    def walk(self, name, *path):
        unit = self.units[name]
        for square in path:
            if not (step := self.run(self.spells.movement.before_step(name, square))).proceeds:  # +
                break  # +
            unit.x, unit.y = square
            print(f"  {name} steps to {square}")
            if not self.run(self.spells.movement.after_step(step)).proceeds:  # +
                break  # +

    def attack(self, name, target):
        if not (attack := self.run(self.spells.attacks.declare(name, target, SWORD))).proceeds:  # +
            return  # +
        target = attack.target  # +
        total = self.roll(20) + 4
        hit = total >= self.units[target].armor
        hit = self.run(self.spells.attacks.rolled(attack, total + attack.bonus, self.units[target].armor)).hit  # +
        print(f"  {name} {'hits' if hit else 'misses'} {target}")
        if hit:
            amount = self.roll(6) + 2
            damage = self.run(self.spells.damage.before(name, target, amount, "slashing", attack=attack))  # +
            amount = damage.amount  # +
            self.hurt(target, amount, "slashing")
            self.run(self.spells.damage.after(damage))  # +
        self.run(self.spells.attacks.finish(attack))  # +

    def hurt(self, name, amount, kind):
        self.units[name].hp -= amount
        print(f"  {name} takes {amount} {kind} damage")

    def cast(self, name, spell, target):  # +
        self.run(self.spells.casts.prepare(name, spell, [target]))  # +

    def sustain(self, name):  # +
        self.run(self.spells.actions.sustain(name))  # +


def main():
    game = Game({"elara": Unit("party", 0, 0), "mira": Unit("party", 0, 1), "orc": Unit("foes", 1, 0, hp=40)}, seed=1)
    game.play(
        ("mira", "cast", "sanctuary", "mira"), ("elara", "cast", "compelled-duel", "orc"), ("orc", "attack", "mira")
    )
    game.play(("elara", "cast", "booming-blade", "orc"), ("orc", "walk", (2, 0), (3, 0)))
    game.play(("elara", "cast", "witch-bolt", "orc"))
    game.play(("elara", "sustain"))
    return game


if __name__ == "__main__":
    main()
