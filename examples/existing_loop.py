"""A small game that was written without `triggers`, and then gained booming-blade and sanctuary.

It keeps its own units, dice, attack rolls and turn loop. Every line that was added ends in `# +`.
"""

import random
from dataclasses import dataclass

from triggers import Driver, Engine, Profile, Weapon, load  # +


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
        content, world = load("booming-blade", "sanctuary"), Adapter(self)  # +
        self.spells = Engine(world, content, dice=world, host_resolves=["attack", "save", "damage"])  # +
        self.run = Driver(  # +
            self.spells,  # +
            ask=lambda question: question.options[0].id,  # +
            attack=lambda attack: self.attack(attack.attacker, attack.target),  # +
            save=lambda save: self.roll(20) + save.bonus,  # +
            damage=lambda damage: self.hurt(damage.target, damage.amount, damage.damage_type),  # +
        )  # +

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

    def walk(self, name, *path):
        unit = self.units[name]
        for square in path:
            step = self.run(self.spells.movement.before_step(name, square))  # +
            if not step.proceeds:  # +
                break  # +
            unit.x, unit.y = square
            print(f"  {name} steps to {square}")
            if not self.run(self.spells.movement.after_step(step)).proceeds:  # +
                break  # +

    def attack(self, name, target):
        attack = self.run(self.spells.attacks.declare(name, target, SWORD))  # +
        if not attack.proceeds:  # +
            print(f"  {name} loses the attack")  # +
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
        print(f"  {name} casts {spell} on {target}")  # +
        self.run(self.spells.casts.cast(name, spell, [target]))  # +


SWORD = Weapon("sword")  # +


class Adapter:  # +
    def __init__(self, game):  # +
        self.game = game  # +

    def creatures(self):  # +
        return list(self.game.units)  # +

    def is_up(self, name):  # +
        return self.game.units[name].hp > 0  # +

    def are_enemies(self, one, other):  # +
        return self.game.units[one].team != self.game.units[other].team  # +

    def profile(self, name):  # +
        return Profile(level=1, spell_dc=13)  # +

    def weapons(self, name):  # +
        return [SWORD]  # +

    def position(self, name):  # +
        return self.game.units[name].x, self.game.units[name].y  # +

    def measure(self, one, other):  # +
        return 5 * max(abs(one[0] - other[0]), abs(one[1] - other[1]))  # +

    def roll(self, sides, roller):  # +
        return self.game.roll(sides)  # +


def main():
    game = Game({"elara": Unit("party", 0, 0), "mira": Unit("party", 0, 1), "orc": Unit("foes", 1, 0)}, seed=5)
    game.play(("mira", "cast", "sanctuary", "mira"), ("elara", "attack", "orc"), ("orc", "attack", "mira"))
    game.play(("mira", "walk", (0, 2)), ("elara", "cast", "booming-blade", "orc"), ("orc", "walk", (2, 0), (3, 0)))
    return game


if __name__ == "__main__":
    main()
