"""The smallest world worth writing by hand, and a move as an act of its host's own. The manual builds on it."""

from triggers import Profile, Weapon

SWORD = Weapon("sword", bonus=5, damage="1d6+2", damage_type="slashing")


class Bridge:
    """Two fighters on a bridge. A place is the feet from its near end."""

    def __init__(self):
        self.state = {"elara": {"at": 0, "hp": 20, "spent": []}, "orc": {"at": 5, "hp": 30, "spent": []}}

    def creatures(self):
        return list(self.state)

    def is_up(self, who):
        return self.state[who]["hp"] > 0

    def are_enemies(self, one, other):
        return one != other

    def profile(self, who):
        return Profile(name=who.title(), level=1, spell_attack=5, spell_dc=13)

    def position(self, who):
        return self.state[who]["at"]

    def measure(self, one, other):
        return abs(one - other)

    def weapons(self, who):
        return [SWORD]

    def can_spend(self, who, kind):
        return kind not in self.state[who]["spent"]

    def spend(self, who, kind):
        self.state[who]["spent"].append(kind)

    def armor_class(self, who):
        return 13

    def save_bonus(self, who, ability):
        return 0

    def hit_points(self, who):
        return self.state[who]["hp"]

    def max_hit_points(self, who):
        return 30

    def set_hit_points(self, who, value):
        self.state[who]["hp"] = value


def walk(engine, world, who, place):
    step = yield from engine.movement.before_step(who, place)
    if step.proceeds:
        world.state[who]["at"] = place
        yield from engine.movement.after_step(step)
