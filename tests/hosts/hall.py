"""The corridor, for creatures that come, go and change. It keeps all that in its own state."""

from corridor import SWORD, Body, Corridor

from triggers.world import Sheet, Susceptibility

PLACES = range(0, 105, 5)


class Hall(Corridor):
    def __init__(self):
        super().__init__()
        self.blocks, self.absent, self.own_teams, self.dashes, self.most, self.temporary = {}, {}, {}, {}, {}, {}
        # What the engine sets again when a save is loaded.
        self.forms, self.walls, self.bars = {}, set(), set()

    def sheet(self, creature):
        return self.forms.get(creature) or Hall.own_sheet(self, creature)

    def room_near(self, place):
        return min(filter(self.is_free, PLACES), key=lambda free: abs(free - place), default=None)

    def profile(self, creature):
        return self.sheet(creature).profile

    def weapons(self, creature):
        return self.sheet(creature).weapons

    def armor_class(self, creature):
        return self.sheet(creature).armor_class

    def save_bonus(self, creature, ability):
        return self.sheet(creature).saves.get(ability, 0)

    def susceptibility(self, creature):
        return self.sheet(creature).susceptibility

    def speed(self, creature):
        return self.sheet(creature).speed

    def max_hit_points(self, creature):
        return self.most.get(creature, 30)

    def set_max_hit_points(self, creature, value):
        self.most[creature] = value

    def temp_hit_points(self, creature):
        return self.temporary.get(creature, 0)

    def set_temp_hit_points(self, creature, value):
        self.temporary[creature] = value

    def is_free(self, place):
        standing = (body.at for name, body in self.bodies.items() if body.hp > 0 and name not in self.absent)
        return place not in {*standing, *self.walls, *self.bars}

    def covers(self, shape, place):
        if shape.kind == "wall":
            ends = shape.origin, shape.origin if shape.toward is None else shape.toward
            return min(ends) <= place <= max(ends)
        return abs(shape.origin - place) <= shape.size

    def line(self, one, other):
        stride = 5 if other > one else -5
        return list(range(one + stride, other + stride, stride))

    def has_clear_line(self, one, other):
        return not any(min(one, other) < wall < max(one, other) for wall in self.walls)

    def can_see(self, one, other):
        return True

    def has_total_cover(self, one, other):
        return not Hall.has_clear_line(self, self[one].at, self[other].at)

    def set_presence(self, creature, presence):
        if presence == "here":
            self[creature].at = self.room_near(self[creature].at)
            del self.absent[creature]
        else:
            self.absent[creature] = presence

    def add(self, request):
        if (place := self.room_near(request.place)) is None:
            return None
        order = list(self.bodies.items())
        body = Body(request.block.name, self[request.owner].team, place, request.block.hp)
        order.insert(list(self.bodies).index(request.after) + 1, (request.name, body))
        self.bodies, self.blocks[request.name], self.most[request.name] = dict(order), request.block.sheet(), body.hp
        return request.name

    def own_sheet(self, creature):
        own = Sheet(Corridor.profile(self, creature), 13, 30, weapons=(SWORD,), susceptibility=Susceptibility(["cold"]))
        return self.blocks.get(creature, own)

    def set_sheet(self, creature, sheet):
        self.forms[creature] = sheet

    def set_side(self, creature, leader):
        own = self.own_teams.setdefault(creature, self[creature].team)
        self[creature].team = own if leader is None else creature if leader == creature else self[leader].team

    def set_barriers(self, walls, bars):
        self.walls, self.bars = (
            {place for shape in shapes for place in PLACES if Hall.covers(self, shape, place)}
            for shapes in (walls, bars)
        )

    def beside(self, place, direction):
        there = place + {"east": 5, "west": -5}.get(direction, 1)
        return there if there in PLACES and there not in self.walls | self.bars else None

    def direction(self, one, other):
        return "east" if other > one else "west"

    def side(self, start, end, place):
        return 0

    def dash(self, creature):
        self.dashes[creature] = self.dashes.get(creature, 0) + 1

    def restore_slot(self, creature, level):
        self[creature].slots[level] += 1


class Kennel(Hall):
    """With `Summons`."""

    summon = Hall.add
