"""What lies between and underfoot: the host's own map, with the layer that zones put on it.

Movement, sight and cover are three questions, since a thing can bar any one of them and not the others.
"""

from functools import partial
from itertools import product
from operator import attrgetter

from triggers.engine.state.grants import Flag
from triggers.engine.state.ledger import Ledger
from triggers.engine.view import statuses
from triggers.engine.view.geometry import Geometry
from triggers.engine.view.host import Host
from triggers.engine.view.roster import Roster
from triggers.engine.view.sheets import Sheets
from triggers.engine.view.zones import Zones
from triggers.world import Creature, Place

_HALVES = attrgetter("halves_speed")
_LOOKS_AWAY = Flag("looks_away")


class Terrain:
    """The layer is the zones in the ledger, so it is journaled, and goes with the castings that own it."""

    def __init__(
        self, host: Host, ledger: Ledger, roster: Roster, sheets: Sheets, geometry: Geometry, zones: Zones
    ) -> None:
        self._host, self._ledger, self._roster = host, ledger, roster
        self._sheets, self._geometry, self._zones = sheets, geometry, zones
        self._conditions = roster.conditions if host.conditions is None else host.conditions.conditions

    # Movement

    def speed(self, creature: Creature, base: int, at: Place | None = None) -> int:
        """A creature's speed where it stands, or `at` a place, after conditions, castings and zones."""
        ledger = self._ledger
        conditions = () if creature in ledger.gone else self._conditions(creature)
        if conditions and not self._roster.immobilizing.isdisjoint(conditions):
            return 0
        speed = max(self._sheets.stat(creature, "speed", base), 0) if creature in ledger.stats else base
        if ledger.placed_zones or ledger.auras:
            around = self._zones.on(creature, self._geometry.position(creature) if at is None else at, _HALVES)
            if around and self._roster.has_flag(creature, "unslowed"):
                around = [casting for casting in around if not casting.entry.is_magic]
            speed >>= len({c.entry.id for c in around}) if around else 0
        return speed

    def step_cost(self, creature: Creature, place: Place, difficult: bool, origin: Place | None = None) -> int:
        """The feet that walking onto a place costs, given whether the host's own ground there is difficult."""
        ledger, roster = self._ledger, self._roster
        feet = 10 if difficult and not roster.flies(creature) else 5
        if ledger.placed_zones or ledger.auras:
            feet = max(feet, self._zones.step_cost(creature, origin, place))
        if feet == 10 and roster.has_flag(creature, "sure_footed"):
            feet = 5
        if creature not in ledger.gone and "prone" in self._conditions(creature):
            feet += 5
        return 2 * feet if creature in ledger.flags and self._is_burdened(creature) else feet

    def _is_burdened(self, creature: Creature) -> bool:
        return self._roster.has_flag(creature, "dragging") and not self._roster.has_flag(creature, "unburdened")

    # Sight

    def has_sight(self, creature: Creature) -> bool:
        """Whether it can see at all."""
        lacks = statuses.SIGHTLESS.intersection(self._roster.conditions(creature))
        return not lacks or (lacks == {"blinded"} and self._sheets.sense(creature, "blindsight") > 0)

    def sees(self, one: Creature, other: Creature) -> bool:
        """Whether the one can see the other."""
        host, off_map = self._host, self._ledger.off_map
        if one == other or one in off_map or other in off_map:
            return bool(one == other) and self._roster.is_present(one)
        if one in self._ledger.flags and other in self._roster.givers(one, _LOOKS_AWAY):
            return self.senses(one, other, "blindsight")
        if host.conditions is not None:
            is_blind = not statuses.SIGHTLESS.isdisjoint(host.conditions.conditions(one))
            if is_blind and not (self.has_sight(one) and self.senses(one, other, "blindsight")):
                return False
            if "invisible" in host.conditions.conditions(other) and not (
                self._roster.has_flag(one, "sees_invisible")
                or self._roster.has_flag(other, "revealed")
                or one in self._roster.givers(other, Flag("exposed"))
                or self.senses(one, other, "blindsight", "truesight")
            ):
                return False
        if self._ledger.screens and all(map(partial(self.is_veiled, one), self._geometry.body(other))):
            return False
        return host.sight is None or host.sight.can_see(one, other)

    def is_veiled(self, creature: Creature, place: Place) -> bool:
        """Whether obscured zones hide a place from every part of a creature."""
        body = self._geometry.body(creature)
        veils = [(casting, zone.obscured) for casting, zone in self._zones.screens(place, *body) if zone.obscured]
        if not veils:
            return False
        feet = self._geometry.gap_to(creature, place)
        if feet <= (self._sheets.sense(creature, "blindsight") or -1):
            return False
        is_true = feet <= (self._sheets.sense(creature, "truesight") or -1) or (
            self._roster.has_flag(creature, "sees_in_darkness") and feet <= self._sheets.sense(creature, "darkvision")
        )
        thick = [casting for casting, kind in veils if kind == "fog" or not is_true]
        return all(any(self._zones.is_between(c, own, place) for c in thick) for own in body)

    def senses(self, one: Creature, other: Creature, *senses: str) -> bool:
        """Whether another is within the range of any of some senses of a creature's."""
        feet = max(self._sheets.sense(one, sense) for sense in senses)
        return feet > 0 and self._geometry.hopefully(self._geometry.within, one, other, feet)

    # Cover

    def has_total_cover(self, one: Creature, other: Creature) -> bool:
        """Whether something solid parts the two."""
        sight, ledger = self._host.sight, self._ledger
        if ledger.off_map and (one in ledger.off_map or other in ledger.off_map):
            return one != other or not self._roster.is_present(one)
        if ledger.flags and (self._roster.has_flag(one, "sealed") or self._roster.has_flag(other, "sealed")):
            return bool(one != other)
        return sight is not None and sight.has_total_cover(one, other)

    def cover(self, creature: Creature, attacker: Creature, origin: Place | None = None) -> int:
        """What a creature gains by partial cover from another, or from an area that spreads from `origin`."""
        cover, ledger = self._host.cover, self._ledger
        if creature in ledger.off_map or attacker in ledger.off_map:
            return 0
        best = 0 if cover is None else cover.cover(creature, attacker, origin)
        return max(best, self._cover_of_zones(creature, attacker, origin)) if ledger.screens else best

    def _cover_of_zones(self, creature: Creature, attacker: Creature, origin: Place | None) -> int:
        starts = self._geometry.body(attacker) if origin is None else (origin,)
        best, ends, is_between = 0, self._geometry.body(creature), self._zones.is_between
        for casting, zone in self._zones.screens(*starts, *ends):
            if zone.cover and all(is_between(casting, *line, ends=False) for line in product(starts, ends)):
                best = max(best, 2 if zone.cover == "half" else 5)
        return best

    def raise_barriers(self) -> None:
        """Tell the world of the solid zones as they now stand."""
        solid = [(zone.solid, casting.shape) for casting, zone in self._zones.screens() if zone.solid]
        assert self._host.barriers is not None
        walls, bars = ([shape for how, shape in solid if shape and how == kind] for kind in ("wall", "bars"))
        self._host.barriers.set_barriers(walls, bars)

    def has_line_to(self, creature: Creature, place: Place) -> bool:
        """Whether nothing solid lies between some part of a creature and a place."""
        return any(self.has_clear_line(own, place) for own in self._geometry.body(creature))

    def has_clear_line(self, one: Place, other: Place) -> bool:
        """Whether nothing solid lies between two places."""
        return self._host.lines is None or self._host.lines.has_clear_line(one, other)

    def can_reach(self, one: Creature, other: Creature, feet: float) -> bool:
        """Whether the one could touch or shoot the other. May raise `UnknownDistance`."""
        return self._geometry.within(one, other, feet) and not self.has_total_cover(one, other)
