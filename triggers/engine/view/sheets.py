"""A creature's numbers and means: its own, as the world gives them, and what castings add."""

from collections.abc import Sequence

from triggers.content.settings import Settings
from triggers.engine.state.grants import StatChange
from triggers.engine.state.ledger import Ledger
from triggers.engine.view.host import Host
from triggers.engine.view.roster import Roster
from triggers.world import Creature, Weapon

UNARMED = Weapon("unarmed-strike", damage="1", tags=("unarmed",))


class Sheets:
    """The world is asked every time, so it may swap a creature's sheet at any moment."""

    def __init__(self, host: Host, ledger: Ledger, roster: Roster, settings: Settings) -> None:
        self._host, self._ledger, self._roster, self._settings = host, ledger, roster, settings
        self.profile = host.world.profile

    def stat(self, creature: Creature, name: str, base: int) -> int:
        """Armor class or speed after what castings change. Of one source's like changes, the largest counts."""
        changes = self._changes(creature, name) if creature in self._ledger.grants else None
        if not changes:
            return base
        if fixed := [change.fixed for _, change in changes if change.fixed is not None]:
            return min(fixed)
        adds: dict[object, int] = {}
        scales: dict[str, int] = {}
        for index, (source, change) in enumerate(changes):
            key = index if change.stacks else (source, (change.add or 0) > 0)
            adds[key] = max(adds.get(key, 0), change.add or 0, key=abs)
            if change.percent is not None:
                scales[source] = max(change.percent, scales.get(source, 100), key=lambda percent: abs(percent - 100))
        value = base + sum(adds.values())
        for percent in scales.values():
            value = value * percent // 100
        return max([value, *(change.at_least for _, change in changes if change.at_least is not None)])

    def _changes(self, creature: Creature, name: str) -> list[tuple[str, StatChange]]:
        grants = self._ledger.grants.get(creature, ())
        return [(g.source, g.gift) for g in grants if isinstance(g.gift, StatChange) and g.gift.name == name]

    def is_held(self, creature: Creature) -> bool:
        """Whether a condition or a casting has set its speed to 0."""
        if not self._roster.immobilizing.isdisjoint(self._roster.conditions(creature)):
            return True
        return creature in self._ledger.grants and any(c.fixed == 0 for _, c in self._changes(creature, "speed"))

    def weapons(self, creature: Creature) -> Sequence[Weapon]:
        """Its weapons."""
        armory = self._host.weapons
        return () if armory is None or creature in self._ledger.gone else armory.weapons(creature)

    def threatening_weapons(self, creature: Creature) -> list[Weapon]:
        """What it could make an opportunity attack with."""
        melee = [weapon for weapon in self.weapons(creature) if weapon.reach is not None]
        return melee if melee or self._settings.opportunity_attacks.requires_melee_weapon else [UNARMED]

    def can_pay(self, creature: Creature, kind: str) -> bool:
        """Whether it could spend an action of this kind now. `free` needs only that it is able."""
        roster, economy = self._roster, self._host.economy
        if not roster.is_able(creature) or (kind == "reaction" and roster.has_flag(creature, "no_reactions")):
            return False
        return kind == "free" or economy is None or economy.can_spend(creature, kind)

    def opportunity_cost(self, creature: Creature) -> str | None:
        """What an opportunity attack would cost it, or `None` if it cannot pay for one."""
        if self._settings.opportunity_attacks.one_reaction_per_round:
            return "reaction" if self.can_pay(creature, "reaction") else None
        return (
            "free" if self._roster.is_able(creature) and not self._roster.has_flag(creature, "no_reactions") else None
        )

    def slots_for(self, caster: Creature, least: int) -> tuple[int, ...]:
        """The levels of its slots that could pay for something of a level. A cantrip takes none."""
        if not least or self._host.slots is None:
            return ()
        slots = self._host.slots.slots(caster)
        return tuple(sorted(level for level, left in slots.items() if left > 0 and level >= least))
