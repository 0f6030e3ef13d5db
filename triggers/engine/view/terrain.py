"""What lies between and underfoot: the host's own map, with the layer that zones put on it.

Movement, sight and cover are three questions, since a thing can bar any one of them and not the others.
"""

from triggers.engine.state.ledger import Ledger
from triggers.engine.view import statuses
from triggers.engine.view.geometry import Geometry
from triggers.engine.view.host import Host
from triggers.engine.view.roster import Roster
from triggers.engine.view.sheets import Sheets
from triggers.engine.view.zones import Zones
from triggers.world import Creature, Place


class Terrain:
    """The layer is the zones in the ledger, so it is journaled, and goes with the castings that own it."""

    def __init__(
        self, host: Host, ledger: Ledger, roster: Roster, sheets: Sheets, geometry: Geometry, zones: Zones
    ) -> None:
        self._host, self._ledger, self._roster = host, ledger, roster
        self._sheets, self._geometry, self._zones = sheets, geometry, zones

    # Movement

    def speed(self, creature: Creature, base: int, at: Place | None = None) -> int:
        """A creature's speed where it stands, or `at` a place, after conditions, castings and zones."""
        ledger, world = self._ledger, self._host.conditions
        conditions = () if world is None or creature in ledger.gone else world.conditions(creature)
        if conditions and not self._roster.immobilizing.isdisjoint(conditions):
            return 0
        speed = max(self._sheets.stat(creature, "speed", base), 0) if creature in ledger.grants else base
        if ledger.placed_zones or ledger.auras:
            around = self._zones.on(creature, self._geometry.position(creature) if at is None else at)
            speed >>= len({c.entry.id for c in around if c.entry.zone and c.entry.zone.halves_speed}) if around else 0
        return speed

    def step_cost(self, creature: Creature, place: Place, difficult: bool) -> int:
        """The feet that walking onto a place costs, given whether the host's own ground there is difficult."""
        ledger = self._ledger
        if not difficult and (ledger.placed_zones or ledger.auras) and (around := self._zones.on(creature, place)):
            difficult = any(c.entry.zone and c.entry.zone.difficult for c in around)
        return 5 + 5 * difficult + 5 * ("prone" in self._roster.conditions(creature))

    # Sight

    def has_sight(self, creature: Creature) -> bool:
        """Whether it can see at all."""
        return statuses.SIGHTLESS.isdisjoint(self._roster.conditions(creature))

    def sees(self, one: Creature, other: Creature) -> bool:
        """Whether the one can see the other."""
        host, gone = self._host, self._ledger.gone
        if one in gone or other in gone:
            return False
        if one == other:
            return True
        if host.conditions is not None:
            if not statuses.SIGHTLESS.isdisjoint(host.conditions.conditions(one)):
                return False
            if "invisible" in host.conditions.conditions(other) and not self._roster.has_flag(one, "sees_invisible"):
                return False
        return host.sight is None or host.sight.can_see(one, other)

    # Cover

    def has_total_cover(self, one: Creature, other: Creature) -> bool:
        """Whether something solid parts the two."""
        sight, gone = self._host.sight, self._ledger.gone
        return one in gone or other in gone or (sight is not None and sight.has_total_cover(one, other))

    def has_clear_line(self, one: Place, other: Place) -> bool:
        """Whether nothing solid lies between two places."""
        return self._host.lines is None or self._host.lines.has_clear_line(one, other)

    def can_reach(self, one: Creature, other: Creature, feet: float) -> bool:
        """Whether the one could touch or shoot the other. May raise `UnknownDistance`."""
        return self._geometry.within(one, other, feet) and not self.has_total_cover(one, other)
