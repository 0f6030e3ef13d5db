"""A small host for tests: creatures in a corridor, where a place is the feet from its door."""

from dataclasses import dataclass, field

from triggers import Driver, Engine, Profile, ScriptedDice, Weapon, load

SWORD = Weapon("sword", 5, "1d6+2", "slashing")


@dataclass
class Body:
    name: str
    team: str
    at: int
    hp: int = 30
    spells: tuple = ()
    features: tuple = ()
    reactions: str = "ask"
    spent: set = field(default_factory=set)
    statuses: set = field(default_factory=set)
    slots: dict = field(default_factory=lambda: {1: 2})


class Roster:
    """`World` and nothing more. A creature that it no longer has raises `KeyError`."""

    def __init__(self, ids=("elara", "orc", "thorin")):
        elara, orc, thorin = ids
        self.bodies = {
            elara: Body("Elara", "party", 0),
            orc: Body("Orc", "foes", 5),
            thorin: Body("Thorin", "party", 10),
        }

    def __getitem__(self, creature):
        return self.bodies[creature]

    def creatures(self):
        return list(self.bodies)

    def is_up(self, creature):
        return self[creature].hp > 0

    def are_enemies(self, one, other):
        return self[one].team != self[other].team

    def profile(self, creature):
        body = self[creature]
        return Profile(body.name, 1, 5, 13, spells=body.spells, features=body.features, reactions=body.reactions)


class Mapless(Roster):
    """All that the standard attack, save and damage need, but no map."""

    def weapons(self, creature):
        return [SWORD] if self[creature] else []

    def can_spend(self, creature, kind):
        return kind not in self[creature].spent

    def spend(self, creature, kind):
        self[creature].spent.add(kind)

    def slots(self, creature):
        return self[creature].slots

    def spend_slot(self, creature, level):
        self[creature].slots[level] -= 1

    def hit_points(self, creature):
        return self[creature].hp

    def max_hit_points(self, creature):
        return 30

    def set_hit_points(self, creature, value):
        self[creature].hp = value

    def armor_class(self, creature):
        return 13

    def save_bonus(self, creature, ability):
        return 0

    def conditions(self, creature):
        return self[creature].statuses

    def set_condition(self, creature, name, present):
        (self[creature].statuses.add if present else self[creature].statuses.discard)(name)


class Corridor(Mapless):
    """With places, from 0 to 100 feet."""

    def position(self, creature):
        return self[creature].at

    def measure(self, one, other):
        return abs(one - other)

    def heading(self, creature, anchor, away):
        here = self[creature].at
        if here == anchor:
            return ()
        stride = 5 if (here > anchor) == away else -5
        return range(here + stride, (105 if stride > 0 else -5) if away else anchor, stride)

    def landings(self, creature, feet):
        return [place for place in range(0, 105, 5) if abs(place - self[creature].at) <= feet and self.is_free(place)]

    def is_free(self, place):
        return all(body.at != place or body.hp <= 0 for body in self.bodies.values())

    def is_difficult(self, place):
        return False

    def speed(self, creature):
        return 30

    def relocate(self, creature, place):
        self[creature].at = place


class Table:
    """An engine on a world, with scripted dice and answers. `log` holds every event, and `asked` every question."""

    def __init__(self, *content, world=None, dice=None, vocabulary=None, **performers):
        """Each performer is called with this table and its request."""
        self.world = world or Corridor()
        self.dice = dice or ScriptedDice()
        self.performers = {kind: lambda request, how=how: how(self, request) for kind, how in performers.items()}
        self.answers, self.asked, self.log = [], [], []
        self.use(Engine(self.world, load(*content, vocabulary=vocabulary), dice=self.dice, host_resolves=performers))

    def use(self, engine):
        self.engine = engine
        self.run = Driver(engine, ask=self._ask, **self.performers)
        engine.signals.on_event.connect(self._note)

    def _note(self, _, event):
        self.log.append(event)

    def _ask(self, question):
        self.asked.append(question)
        return self.answers.pop(0)

    def roll(self, **faces):
        self.dice.add({int(die[1:]): listed for die, listed in faces.items()})

    def cast(self, caster, spell, *targets, **more):
        return self.run(self.engine.casts.cast(caster, spell, targets, **more))

    def step(self, creature, place, **more):
        step = self.run(self.engine.movement.before_step(creature, place, **more))
        if step.proceeds:
            self.world[creature].at = place
            self.run(self.engine.movement.after_step(step))
        return step

    def go_round(self):
        for creature in self.world.creatures():
            self.world[creature].spent.clear()
            self.run(self.engine.turns.start(creature))
            self.run(self.engine.turns.end(creature))

    def seen(self, kind):
        return [event for event in self.log if type(event) is kind]

    def spells(self, on=None):
        return [casting.source for casting in self.engine.castings(on)]
