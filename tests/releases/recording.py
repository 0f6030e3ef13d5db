"""What a release offers and writes, as data. `scripts/pin_release.py` records it, and the tests hold main to it."""

import dataclasses
import inspect
import json
import lzma
import re
import subprocess
import sys
import uuid

import typer

import triggers
import triggers.simulation
import triggers.testing
from triggers import Combat, Driver, Engine, Profile, SeededDice, Weapon, commands, events, world
from triggers.cli import build_app

EMITTERS = ("movement", "attacks", "casts", "saves", "damage", "actions", "turns", "conditions", "creatures")
ANA, BO, CY = (uuid.UUID(int=number) for number in (1, 2, 3))


def read(path):
    return json.loads(lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes())


def parameters(function):
    """Each parameter as text: its name, how it may be passed, and whether it may be left out."""
    marks = {"POSITIONAL_ONLY": "{}/", "VAR_POSITIONAL": "*{}", "KEYWORD_ONLY": ":{}", "VAR_KEYWORD": "**{}"}
    return [
        marks.get(one.kind.name, "{}").format(one.name) + ("" if one.default is one.empty else "?")
        for one in inspect.signature(function).parameters.values()
        if one.name != "self"
    ]


def members(thing):
    """The public members of a class or an object, each with its parameters if it is a method."""
    cls = thing if inspect.isclass(thing) else type(thing)
    own = [base for base in cls.__mro__ if base.__module__.startswith("triggers")]
    names = {name for base in own for name in (*vars(base), *getattr(base, "__annotations__", ()))}
    for base in own:
        if inspect.isfunction(init := vars(base).get("__init__")) and not dataclasses.is_dataclass(base):
            names |= set(re.findall(r"self\.(\w+)(?::[^=\n]+)? = ", inspect.getsource(init)))
    if thing is not cls:
        names |= {name for name in dir(thing) if hasattr(thing, name)}
    found = {}
    for name in sorted(name for name in names if not name.startswith(("_", "model_"))):
        member = inspect.getattr_static(cls, name, None)
        found[name] = (
            parameters(getattr(cls, name)) if inspect.isfunction(member) or type(member) is classmethod else None
        )
    return found


def describe(thing):
    if inspect.isfunction(thing):
        return {"()": parameters(thing)}
    if not inspect.isclass(thing):
        return {}
    own_init = getattr(thing.__init__, "__module__", "").startswith("triggers")
    return members(thing) | ({"()": parameters(thing)} if own_init or issubclass(thing, tuple) else {})


def surface():
    """Every public name, with its members and their parameters."""
    found = {name: describe(getattr(triggers, name)) for name in triggers.__all__}
    for module in commands, events, world, triggers.testing, triggers.simulation:
        names = getattr(module, "__all__", None) or [
            name for name, thing in vars(module).items() if getattr(thing, "__module__", "").startswith(module.__name__)
        ]
        found |= {f"{module.__name__}.{name}": describe(getattr(module, name)) for name in names if name[0] != "_"}
    combat = Combat({"creatures": [{"id": "ana", "team": "a", "at": "A1", "hp": 1, "ac": 1}]})
    engine = Engine(Plain(), triggers.Library())
    found |= {"Engine()": members(engine), "Combat()": members(combat)}
    found |= {f"Engine.{name}": members(getattr(engine, name)) for name in EMITTERS}
    found |= {f"Combat.{name}": members(getattr(combat, name)) for name in ("threats", "grid")}
    found["signals"] = dict.fromkeys(signal.name for signal in engine.signals)
    found["library"] = {name: [entry.kind] for name, entry in triggers.load().items()}
    return found | dict(command_line("triggers", typer.main.get_command(build_app(""))))


def command_line(name, command):
    yield name, {flag: None for one in command.params for flag in (*one.opts, *one.secondary_opts) if flag[0] == "-"}
    for word, inner in getattr(command, "commands", {}).items():
        yield from command_line(f"{name} {word}", inner)


def needs(names):
    """The protocols that each bundled entry needs of a world, besides `World`."""
    least = type("Least", (Plain,), {"__getattribute__": only_the_world})()
    found = {}
    for name in names:
        try:
            Engine(least, triggers.load(name))
            found[name] = []
        except triggers.HostError as error:
            found[name] = sorted(set(re.findall(r"needs (\w+)", str(error))))
    return found


def only_the_world(self, name):
    if name not in ("creatures", "is_up", "are_enemies", "profile", "at", "hp", "__class__"):
        raise AttributeError(name)
    return object.__getattribute__(self, name)


def seen(combat):
    """A fight as its players see it."""
    question = combat.question
    return {
        "turn": [combat.round, combat.active.id],
        "asks": question and [question.id, question.kind, question.who, list(question.answers)],
        "creatures": [
            [
                c.id, str(c.at), c.hp, c.temp_hp, sorted(c.conditions), sorted(map(list, c.slots.items())),
                c.action, c.bonus_action, c.reaction, c.attacks_left,
                combat.movement_left(c.id), combat.armor_class(c.id),
            ]
            for c in combat.creatures
        ],
        "castings": [
            [c.source, c.owner, list(c.targets), c.slot, dict(c.counters), c.zone and list(c.zone)]
            for c in combat.castings()
        ],
    }  # fmt: skip


def serve(requests):
    """The replies of `triggers serve` to some requests."""
    lines = "".join(json.dumps(request) + "\n" for request in requests)
    done = subprocess.run(
        [sys.executable, "-m", "triggers", "serve"], input=lines, capture_output=True, encoding="utf-8", check=True
    )
    return [json.loads(line) for line in done.stdout.splitlines()]


class Plain:
    """A host's own world, written against the first release: UUIDs for creatures, and pairs for places."""

    def __init__(self):
        self.at = {ANA: (0, 0), BO: (5, 0), CY: (30, 0)}
        self.hp = dict.fromkeys(self.at, 60)
        self.statuses = {who: set() for who in self.at}

    def creatures(self):
        return list(self.at)

    def is_up(self, who):
        return self.hp[who] > 0

    def are_enemies(self, one, other):
        return (one == BO) != (other == BO)

    def profile(self, who):
        return Profile(level=5, spell_attack=20, spell_dc=30)

    def position(self, who):
        return self.at[who]

    def measure(self, one, other):
        return max(abs(one[0] - other[0]), abs(one[1] - other[1]))

    def weapons(self, who):
        return [Weapon("sword", 20, "1d6", "slashing")]

    def armor_class(self, who):
        return 10

    def save_bonus(self, who, ability):
        return 0

    def hit_points(self, who):
        return self.hp[who]

    def max_hit_points(self, who):
        return 60

    def set_hit_points(self, who, value):
        self.hp[who] = value

    def conditions(self, who):
        return self.statuses[who]

    def set_condition(self, who, name, present):
        (self.statuses[who].add if present else self.statuses[who].discard)(name)


def hosts_opening():
    """A host's world and engine, after a mark, a zone, a ward with a counter, and a held creature."""
    plain = Plain()
    engine = Engine(
        plain, triggers.load("booming-blade", "spike-growth", "mirror-image", "hold-person"), dice=SeededDice(1)
    )
    run = Driver(engine)
    run(engine.turns.start(ANA))
    run(engine.casts.cast(ANA, "booming-blade", [BO]))
    run(engine.casts.cast(CY, "spike-growth", at=(25, 0)))
    run(engine.casts.cast(BO, "mirror-image"))
    run(engine.casts.cast(ANA, "hold-person", [CY]))
    return plain, engine


def hosts_sequel(plain, engine):
    """Play on from there, and say how everyone stands after each act."""
    run, told = Driver(engine), []
    step = run(engine.movement.before_step(BO, (10, 0)))
    plain.at[BO] = (10, 0)
    acts = (
        lambda: engine.movement.after_step(step),
        lambda: engine.attacks.resolve(ANA, BO, plain.weapons(ANA)[0]),
        lambda: engine.damage.deal(BO, ANA, 58, "fire"),
        lambda: engine.turns.end(ANA),
    )
    for act in acts:
        run(act())
        told.append([list(plain.hp.values()), [[c.source, dict(c.counters)] for c in engine.castings()]])
    return told
