"""Looking castings up."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import chain

from triggers.content.spell import Entry
from triggers.engine.state.casting import Casting
from triggers.engine.state.ledger import Ledger, pool_name
from triggers.engine.view.zones import Zones
from triggers.world import Creature, Shape


@dataclass(frozen=True, slots=True)
class CastingInfo:
    """A lasting spell, or a feature in use, as it stands."""

    id: int
    source: str
    owner: Creature
    targets: tuple[Creature, ...]
    slot: int
    counters: Mapping[str, int]
    zone: Shape | None
    entry: Entry = field(default=None, compare=False, repr=False)  # type: ignore[assignment]
    """The spell or feature itself."""


class Castings:
    """Lists are of lasting castings that have taken hold, the oldest first."""

    def __init__(self, ledger: Ledger, zones: Zones) -> None:
        self._ledger, self._zones = ledger, zones

    def all(self) -> list[Casting]:
        """Every one."""
        return [*map(self._ledger.castings.__getitem__, sorted(chain(*self._ledger.by_owner.values())))]

    def on(self, creature: Creature) -> list[Casting]:
        """Those that target a creature."""
        return self._listed(self._ledger.by_target, creature)

    def by(self, owner: Creature) -> list[Casting]:
        """Those that a creature owns."""
        return self._listed(self._ledger.by_owner, owner)

    def due(self, caster: Creature) -> list[Casting]:
        """Those that a creature has yet to sustain this turn."""
        return [casting for casting in self._listed(self._ledger.sustained, caster) if casting.due]

    def _listed(self, index: dict[Creature, tuple[int, ...]], creature: Creature) -> list[Casting]:
        return [*map(self._ledger.castings.__getitem__, sorted(index[creature]))] if creature in index else []

    def keeper(self, casting: Casting) -> Casting:
        """The casting that holds a spell's counters. An aftermath shares them with a parent that runs on."""
        return self._ledger.castings.get(casting.parent or 0, casting)

    def counters(self, casting: Casting) -> dict[str, int]:
        """What its counters and pools stand at."""
        entry = casting.entry
        if entry.kind == "spell":
            return self.keeper(casting).counters | self.pools(entry, casting.owner)
        return self.pools(entry, casting.owner)

    def pools(self, entry: Entry, owner: Creature) -> dict[str, int]:
        """What those of a file's counters that outlast a casting stand at, for one creature."""
        if not (entry.pools or entry.own_counters):
            return {}
        pools, own = self._ledger.pools.get(owner, {}), entry.own_counters if entry.kind == "feature" else ()
        shared = {name: pools.get(name, 0) for name in entry.pools or ()}
        return {name: pools.get(pool_name(entry.id, name), 0) for name in own} | shared

    def info(self, casting: Casting) -> CastingInfo:
        """A casting as a host sees it."""
        facts = casting.owner, casting.targets, casting.slot, self.counters(casting), self._zones.shape(casting)
        return CastingInfo(casting.id, casting.entry.id, *facts, casting.entry)
