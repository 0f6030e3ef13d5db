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

    def step_cost(self, creature: Creature, place: Place, difficult: bool, origin: Place | None = None) -> int:
        """The feet that walking onto a place costs, given whether the host's own ground there is difficult."""
        ledger, roster = self._ledger, self._roster
        difficult = difficult and not roster.flies(creature)
        if not difficult and (ledger.placed_zones or ledger.auras):
            difficult = self._zones.slows(creature, origin, place)
        feet = 5 + 5 * difficult + 5 * ("prone" in roster.conditions(creature))
        return 2 * feet if creature in ledger.grants and roster.has_flag(creature, "dragging") else feet

    # Sight

    def has_sight(self, creature: Creature) -> bool:
        """Whether it can see at all."""
        lacks = statuses.SIGHTLESS.intersection(self._roster.conditions(creature))
        return not lacks or (lacks == {"blinded"} and bool(self._sheets.profile(creature).senses.get("blindsight")))

    def sees(self, one: Creature, other: Creature) -> bool:
        """Whether the one can see the other."""
        host, gone = self._host, self._ledger.gone
        if one in gone or other in gone:
            return False
        if one == other:
            return True
        if host.conditions is not None:
            is_blind = not statuses.SIGHTLESS.isdisjoint(host.conditions.conditions(one))
            if is_blind and not (self.has_sight(one) and self._senses(one, other, "blindsight")):
                return False
            if "invisible" in host.conditions.conditions(other) and not (
                self._roster.has_flag(one, "sees_invisible") or self._senses(one, other, "blindsight", "truesight")
            ):
                return False
        return host.sight is None or host.sight.can_see(one, other)

    def _senses(self, one: Creature, other: Creature, *senses: str) -> bool:
        feet = max(self._sheets.profile(one).senses.get(sense, 0) for sense in senses)
        return feet > 0 and self._geometry.hopefully(self._geometry.within, one, other, feet)

    # Cover

    def has_total_cover(self, one: Creature, other: Creature) -> bool:
        """Whether something solid parts the two."""
        sight, gone = self._host.sight, self._ledger.gone
        return one in gone or other in gone or (sight is not None and sight.has_total_cover(one, other))

    def cover(self, creature: Creature, attacker: Creature, origin: Place | None = None) -> int:
        """What a creature gains by partial cover from another, or from an area that spreads from `origin`."""
        cover, gone = self._host.cover, self._ledger.gone
        return 0 if cover is None or creature in gone or attacker in gone else cover.cover(creature, attacker, origin)

    def has_line_to(self, creature: Creature, place: Place) -> bool:
        """Whether nothing solid lies between some part of a creature and a place."""
        return any(self.has_clear_line(own, place) for own in self._geometry.body(creature))

    def has_clear_line(self, one: Place, other: Place) -> bool:
        """Whether nothing solid lies between two places."""
        return self._host.lines is None or self._host.lines.has_clear_line(one, other)

    def can_reach(self, one: Creature, other: Creature, feet: float) -> bool:
        """Whether the one could touch or shoot the other. May raise `UnknownDistance`."""
        return self._geometry.within(one, other, feet) and not self.has_total_cover(one, other)
