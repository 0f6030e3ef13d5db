"""`check_world` passes sound adapters, and says what is wrong with broken ones."""

import subprocess
import sys
from copy import deepcopy

import pytest
from corridor import Corridor, Mapless, Roster
from hall import Hall, Kennel

from triggers import Profile, Weapon, world
from triggers.testing import ConformanceError, check_world

PROTOCOLS = {name: value for name, value in vars(world).items() if getattr(value, "_is_protocol", False)}
PROTOCOLS.pop("Protocol")


class Complete(Kennel):
    def __init__(self):
        super().__init__()
        self.fates = {}

    def fate(self, creature):
        return self.fates.get(creature, world.Fate())

    def set_fate(self, creature, fate):
        self.fates[creature] = fate

    def is_free(self, place):
        lying = (self[creature].at for creature, fate in self.fates.items() if fate.state.fills_space)
        return super().is_free(place) and place not in lying

    def renew_actions(self, creature):
        self[creature].spent.clear()

    def has_attack(self, creature):
        return self.can_spend(creature, "action")

    def spend_attack(self, creature):
        self.spend(creature, "action")

    def cover(self, creature, attacker, origin):
        return 0

    def footprint(self, creature, at):
        return [at]

    def nearest(self, creature, place):
        return self[creature].at

    def course(self, creature, anchor, away):
        return Corridor.heading(self, creature, anchor[0], away)

    def distance(self, one, other):
        return None

    def near(self, place, feet):
        return (creature for creature, body in self.bodies.items() if abs(body.at - place) <= feet)

    def longest_reach(self):
        return 5

    def reaching(self, place, feet):
        return ()

    def regions(self, place, feet):
        return range(int(place - feet) // 10, int(place + feet) // 10 + 1)


def but(base=Complete, **methods):
    return type("Broken", (base,), methods)


def faults(subject):
    with pytest.raises(ConformanceError) as raised:
        check_world(subject)
    return raised.value.faults


def test_sound_worlds_pass_and_their_protocols_are_named():
    assert check_world(Roster()) == ("World",)
    assert check_world(Mapless) == ("World", "Weapons", "Economy", "Slots", "Health", "Defenses", "Conditions")
    assert check_world(lambda: Complete()) == tuple(PROTOCOLS)


def test_a_world_is_only_read():
    subject = Complete()
    before = deepcopy(vars(subject))
    check_world(subject)
    assert vars(subject) == before


@pytest.mark.parametrize("method", [name for p in PROTOCOLS.values() for name in vars(p) if not name.startswith("_")])
def test_every_method_of_every_protocol_is_tried(method):
    found = faults(but(**{method: lambda *_: 1 / 0}))
    assert any(fault.startswith(f"{method}(") for fault in found)
    assert all("ZeroDivisionError" in fault for fault in found)
    assert "test_conformance.py:" in found[0]


async def fetch(self, creature):
    return 30


def vanish(self, creature, value):
    self[creature].hp = value
    if not value:
        del self.bodies[creature]


def spend_everyones(self, creature, kind):
    for body in self.bodies.values():
        body.spent.add(kind)


def only_add(self, creature, name, present):
    self[creature].statuses.add(name)


def stale_index(self, place, feet):
    return [creature for creature, at in zip(self.bodies, (0, 5, 10), strict=True) if abs(at - place) <= feet]


def come_back_anywhere(self, creature, presence):
    self.absent.pop(creature) if presence == "here" else self.absent.update({creature: presence})


def summon_and(change):
    def summon(self, request):
        change(self, new := self.add(request))
        return new

    return summon


def heal_into(self, creature, sheet):
    self.forms[creature], self[creature].hp = sheet, (sheet or self.own_sheet(creature)).max_hp


@pytest.mark.parametrize(
    ("method", "broken", "message"),
    [
        ("creatures", lambda self: self.bodies.keys(), "a list or a tuple"),
        ("creatures", lambda self: list(self.bodies.values()), "a string, an integer or a UUID"),
        ("creatures", lambda self: [1, "1"], "ids must differ"),
        ("creatures", lambda self: ["orc"], "at least two"),
        ("is_up", lambda self, c: self[c].hp, "is_up('elara') returned 30, but it must be True or False."),
        ("is_up", lambda self, c: self[c].hp >= 0, "should be (0, False), not (0, True)"),
        ("is_up", lambda self: True, "TypeError"),
        ("are_enemies", lambda self, a, b: self[a].team == self[b].team, "its own enemy"),
        ("are_enemies", lambda self, a, b: a != b == "orc", "the other way round"),
        ("profile", lambda self, c: {"level": 1}, "a Profile"),
        ("profile", lambda self, c: Profile(spells="shield"), "its spells must be a collection of strings"),
        ("profile", lambda self, c: Profile(modifiers={"WIS": 2}), 'spells it "wisdom"'),
        ("profile", lambda self, c: Profile(reactions="auto"), "its reactions must be"),
        ("weapons", lambda self, c: ["sword"], "must be a Weapon"),
        ("weapons", lambda self, c: [Weapon("sword", reach=1)], "in feet"),
        ("weapons", lambda self, c: [Weapon("bow", reach=None)], "neither reach nor range"),
        ("weapons", lambda self, c: [Weapon("sword", damage="1d6+STR")], "must be dice"),
        (
            "weapons",
            lambda self, c: [Weapon("pike", reach=10)],
            "reaching(5, 0) returned [], but 'elara' reaches 10 feet",
        ),
        ("spend", lambda self, c, kind: None, "After spend('elara', 'reaction')"),
        ("spend", spend_everyones, "of 'orc' should be"),
        ("slots", lambda self, c: {"1": 2}, "integer levels"),
        ("slots", lambda self, c: {}, "needs a world with a creature that has a spell slot"),
        ("spend_slot", lambda self, c, level: self[c].slots.clear(), "should be {1: 1}, not {}"),
        ("hit_points", fetch, "never waits"),
        ("max_hit_points", lambda self, c: 10, "it has 30 hit points"),
        ("set_hit_points", lambda self, c, value: setattr(self[c], "hp", self[c].hp - value), "not (29, True)"),
        ("set_hit_points", vanish, "changed creatures()"),
        ("set_temp_hit_points", lambda self, c, value: self.temporary.setdefault(c, value), "should be 3, not 7"),
        ("armor_class", lambda self, c, rolls=iter(range(99)): next(rolls), "nothing had changed"),  # noqa: B008
        ("save_bonus", lambda self, c, ability: {"str": 1}[ability], "KeyError('strength')"),
        ("susceptibility", lambda self, c: world.Susceptibility("fire"), "a collection of strings"),
        ("conditions", lambda self, c: {"Prone"}, 'spells it "prone"'),
        ("conditions", lambda self, c: iter(()), "a collection of strings"),
        ("set_condition", only_add, "After set_condition('elara', 'prone', False)"),
        ("position", lambda self, c: [self[c].at], "hashable"),
        ("measure", lambda self, a, b: b - a, "0 or more"),
        ("measure", lambda self, a, b: abs(a - b) // 5, "5 to a square"),
        ("distance", lambda self, a, b: "near", "or None"),
        ("near", lambda self, place, feet: [c for c in self.bodies if abs(self[c].at - place) < feet], "must hold"),
        ("near", lambda self, place, feet: [*self.bodies, "ghost"], "only creatures of the fight"),
        ("near", stale_index, "must hold ['elara'] too"),
        ("regions", lambda self, place, feet: [place // 10], "must hold the region of"),
        ("can_see", lambda self, a, b: None, "True or False"),
        ("has_total_cover", lambda self, a, b: a == "orc", "the other way round"),
        ("covers", lambda self, shape, place: True, "beyond the shape's size"),
        ("line", lambda self, a, b: [a, b], "leave out the first"),
        ("heading", lambda self, c, anchor, away: Corridor.heading(self, c, anchor, not away), "it must lead"),
        ("heading", lambda self, c, anchor, away: [self[c].at], "5 feet on"),
        ("landings", lambda self, c, feet: [5], "is_free(5) returned False, but landings('elara', 10) holds"),
        ("is_free", lambda self, place: True, "'elara' stands there"),
        ("profile", lambda self, c: Profile(size="Large"), "its size must be"),
        ("profile", lambda self, c: Profile(skills={"Athletics": 2}), 'spells it "athletics"'),
        ("footprint", lambda self, c, at: [self[c].at], "must hold the place that it was asked about"),
        ("footprint", lambda self, c, at: [at, at + 100], "fills that place"),
        ("nearest", lambda self, c, place: place, "one of the places that the creature fills"),
        ("course", lambda self, c, anchor, away: Corridor.heading(self, c, anchor[0], not away), "it must lead"),
        ("cover", lambda self, c, attacker, origin: "half", "0, 2 or 5"),
        ("cover", lambda self, c, attacker, origin: 2, "it stands at that origin"),
        ("fate", lambda self, c: world.Fate(world.Life.DYING), "a creature that is up is Fate()"),
        ("set_fate", lambda self, c, fate: self.fates.update({c: world.Fate(fate.state)}), "After set_fate("),
        ("is_free", Corridor.is_free, "'elara' lies there, dying"),
        ("set_max_hit_points", lambda self, c, value: None, "should be 5000, not 30"),
        ("has_attack", lambda self, c: False, "it still has its action"),
        ("has_attack", lambda self, c: True, "a hundred attacks have been spent"),
        ("spend_attack", lambda self, c: None, "can_spend() for the action of 'elara' should be False"),
        ("relocate", lambda self, c, place: None, "position() of 'elara' should be 30, not 0"),
        ("set_presence", lambda self, c, presence: None, "is_free(0) returned False, but 'elara' is away"),
        ("set_presence", lambda self, c, presence: self.bodies.pop(c), "changed creatures()"),
        ("set_presence", lambda self, c, presence: self.absent.update({c: presence}), "'elara' is back"),
        ("set_presence", come_back_anywhere, "'orc' took that place"),
        ("summon", lambda self, request: None, "needs a world with room"),
        ("summon", lambda self, request: request.owner, "must be a new creature"),
        ("summon", summon_and(lambda self, c: self.bodies.update({c: self.bodies.pop(c)})), "directly after 'elara'"),
        ("summon", summon_and(lambda self, c: setattr(self[c], "team", "wild")), "the one has summoned the other"),
        ("summon", summon_and(lambda self, c: setattr(self[c], "hp", 5)), "its stat block has 7"),
        ("summon", summon_and(lambda self, c: setattr(self[c], "at", 0)), "another creature stands there"),
        ("own_sheet", lambda self, c: {}, "a Sheet"),
        ("own_sheet", Hall.sheet, "must leave that as it was"),
        ("set_sheet", lambda self, c, sheet: None, "armor_class('elara') returned 13, but the sheet that was set has"),
        ("set_sheet", lambda self, c, sheet: sheet and self.forms.update({c: sheet}), "its own sheet"),
        ("set_sheet", heal_into, "hit_points() of 'elara' should be 30, not 31"),
        ("speed", Corridor.speed, "the sheet that was set has 35"),
        ("set_side", lambda self, c, leader: None, "should be ['thorin'], not ['orc']"),
        ("set_side", lambda self, c, leader: leader and Hall.set_side(self, c, leader), "set_side('elara', None)"),
        ("set_side", lambda self, c, leader: leader == c or Hall.set_side(self, c, leader), "('elara', 'elara')"),
        ("covers", lambda self, shape, place: shape.kind != "burst" and Hall.covers(self, shape, place), "a burst"),
        ("set_barriers", lambda self, walls, bars: None, "has put walls there"),
        ("set_barriers", lambda self, walls, bars: Hall.set_barriers(self, walls, ()), "has put bars there"),
        ("set_barriers", lambda self, walls, bars: self.walls.update(s.origin for s in walls), "taken the walls away"),
        ("set_barriers", lambda self, walls, bars: Hall.set_barriers(self, walls + bars, ()), "bars are no cover"),
        ("has_clear_line", lambda self, a, b: True, "a wall lies between them"),
        ("has_total_cover", lambda self, a, b: False, "a wall lies between them"),
        ("can_see", lambda self, a, b: not self.has_total_cover(a, b), "does not block sight"),
        ("beside", lambda self, place, way: place + 10, "must be 5 feet away"),
        ("direction", lambda self, a, b: "E", "one of the eight directions"),
        ("direction", lambda self, a, b: Hall.direction(self, b, a), "leads away from the second place"),
        ("side", lambda self, a, b, place: 2, "1, -1 or 0"),
        ("side", lambda self, a, b, place: 1, "that place is on the line"),
        ("beside", lambda self, place, way: place + (-5 if "west" in way else 5), "the opposite of the 0"),
        ("dash", lambda self, c: self.spend(c, "action"), "After dash('elara')"),
        ("restore_slot", lambda self, c, level: None, "should be {1: 1}, not {}"),
    ],
)
def test_a_broken_method_is_caught(method, broken, message):
    assert message in "\n".join(faults(but(**{method: broken})))


def test_a_protocol_that_is_only_begun_is_reported_and_its_methods_are_still_checked():
    subject = but(Roster, hit_points=lambda self, c: "30", max_hitpoints=lambda self, c: 30)
    assert faults(subject) == (
        'Health lacks max_hit_points(), so the engine will not use hit_points(). Is "max_hitpoints" meant for it?',
        "Health lacks set_hit_points(), so the engine will not use hit_points().",
        "hit_points('elara') returned '30', but it must be an integer.",
    )


def test_what_is_no_world_at_all():
    assert faults(object())[0] == "World lacks creatures()."
    assert faults(but(creatures=["orc"])) == ("World needs creatures to be a method, and it is a list.",)


def test_a_protocol_that_needs_a_map():
    subject = but(Roster, covers=Complete.covers, line=Complete.line)
    assert faults(subject) == ("Shapes is of no use without Positions.",)


def test_it_imports_without_pytest():
    code = "import sys; sys.modules['pytest'] = None; from triggers.testing import check_world"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
