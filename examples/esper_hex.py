"""A game on the `esper` entity system, with a hex grid. It owns all its state, and its ids are entities.

The engine rolls attacks and saves by the standard rules, reading and writing components through `HexWorld`.
"""

from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple

import esper

from triggers import Driver, Engine, Narrator, Profile, SeededDice, Weapon, load


class Hex(NamedTuple):
    """Axial coordinates. A hex is 5 feet across."""

    q: int
    r: int


@dataclass
class Body:
    team: str
    hp: int
    max_hp: int
    armor: int
    weapon: Weapon


@dataclass
class Spent:
    kinds: set = field(default_factory=set)


class Orders(deque):
    """What an entity will do, one order a turn."""


class HexWorld:
    """The adapter. It holds nothing: every answer comes from a component."""

    def creatures(self):
        return sorted(entity for entity, _ in esper.get_component(Body))

    def is_up(self, entity):
        return self.hit_points(entity) > 0

    def are_enemies(self, one, other):
        return body(one).team != body(other).team

    def profile(self, entity):
        return esper.component_for_entity(entity, Profile)

    def weapons(self, entity):
        return [body(entity).weapon]

    def can_spend(self, entity, kind):
        return kind not in esper.component_for_entity(entity, Spent).kinds

    def spend(self, entity, kind):
        esper.component_for_entity(entity, Spent).kinds.add(kind)

    def hit_points(self, entity):
        return body(entity).hp

    def max_hit_points(self, entity):
        return body(entity).max_hp

    def set_hit_points(self, entity, value):
        body(entity).hp = value

    def armor_class(self, entity):
        return body(entity).armor

    def save_bonus(self, entity, ability):
        return self.profile(entity).modifiers.get(ability, 0)

    def position(self, entity):
        return esper.component_for_entity(entity, Hex)

    def measure(self, one, other):
        q, r = one.q - other.q, one.r - other.r
        return 5 * max(abs(q), abs(r), abs(q + r))


def body(entity):
    return esper.component_for_entity(entity, Body)


class Turns(esper.Processor):
    """Plays one round each time that it is processed."""

    def __init__(self, engine, world):
        self.engine, self.world = engine, world
        self.run = Driver(engine, ask=lambda question: question.options[0].id)

    def process(self):
        for entity in self.world.creatures():
            if not esper.entity_exists(entity):
                continue
            esper.add_component(entity, Spent())
            self.run(self.engine.turns.start(entity))
            if orders := esper.component_for_entity(entity, Orders):
                verb, *arguments = orders.popleft()
                getattr(self, verb)(entity, *arguments)
            self.run(self.engine.turns.end(entity))
            self.bury()

    def walk(self, entity, *path):
        for place in path:
            step = self.run(self.engine.movement.before_step(entity, place))
            if not step.proceeds:
                break
            esper.add_component(entity, place)
            if not self.run(self.engine.movement.after_step(step)).proceeds:
                break

    def cast(self, entity, spell, target):
        cost = self.engine.library[spell].cost
        self.world.spend(entity, cost)
        self.run(self.engine.actions.spent(entity, cost))
        self.run(self.engine.casts.cast(entity, spell, [target]))

    def sustain(self, entity):
        if self.engine.sustains_due(entity):
            self.run(self.engine.actions.sustain(entity))

    def bury(self):
        for entity in self.world.creatures():
            if not self.world.is_up(entity):
                self.run(self.engine.creatures.removed(entity))
                esper.delete_entity(entity, immediate=True)


def spawn(name, team, place, hp, weapon, *orders):
    profile = Profile(name, level=1, spell_attack=5, spell_dc=13)
    return esper.create_entity(profile, Body(team, hp, hp, 12, weapon), place, Spent(), Orders(orders))


def main(seed=39):
    """Play two rounds, and return the events."""
    esper.clear_database()
    sword, club = Weapon("sword", 5, "1d8+3", "slashing"), Weapon("club", 4, "1d6+2")
    elara = spawn("Elara", "party", Hex(0, 0), 20, sword)
    mira = spawn("Mira", "party", Hex(-2, 0), 14, club)
    # The orc's first step is to another hex beside Elara. Its second leaves her reach, though on squares it would not.
    orc = spawn("Orc", "foes", Hex(1, -1), 34, club, ("walk", Hex(1, 0), Hex(1, 1)))
    esper.add_component(elara, Orders([("cast", "booming-blade", orc)]))
    esper.add_component(mira, Orders([("cast", "witch-bolt", orc), ("sustain",)]))

    world, told = HexWorld(), []
    engine = Engine(world, load("booming-blade", "witch-bolt", "opportunity-attack"), dice=SeededDice(seed))
    engine.signals.on_event.connect(lambda _, event: told.append(event), weak=False)
    narrator = Narrator({entity: world.profile(entity).name for entity in world.creatures()})
    esper.add_processor(Turns(engine, world))
    esper.process()
    esper.process()
    esper.remove_processor(Turns)
    print(*narrator.tell(told), sep="\n")
    return told


if __name__ == "__main__":
    main()
