"""The world as the engine sees it: the host's answers, with defaults and with what castings change."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from triggers import world as protocols
from triggers.content.settings import Settings
from triggers.content.vocabulary import Vocabulary
from triggers.engine import statuses
from triggers.engine.ledger import Ledger
from triggers.world import Creature, Place, Weapon, World

UNARMED = Weapon("unarmed-strike", damage="1", tags=("unarmed",))


class UnknownDistance(Exception):
    """Raised through a test that needs a distance, so that the referee is asked and the test run again."""

    def __init__(self, one: Creature, other: Creature, feet: float) -> None:
        self.one, self.other, self.feet = one, other, feet


class View:
    """Read-only questions. None of them is put to the world about a creature that has left."""

    def __init__(
        self, world: World, has: frozenset[str], ledger: Ledger, settings: Settings, vocabulary: Vocabulary
    ) -> None:
        self.world = world
        self.ledger = ledger
        self.settings = settings
        host: Any = world
        self.armory: protocols.Weapons | None = host if "Weapons" in has else None
        self.economy: protocols.Economy | None = host if "Economy" in has else None
        self.slots: protocols.Slots | None = host if "Slots" in has else None
        self.health: protocols.Health | None = host if "Health" in has else None
        self.temp_health: protocols.TemporaryHealth | None = host if "TemporaryHealth" in has else None
        self.defenses: protocols.Defenses | None = host if "Defenses" in has else None
        self.resistances: protocols.Resistances | None = host if "Resistances" in has else None
        self.statuses: protocols.Conditions | None = host if "Conditions" in has else None
        self.map: protocols.Positions | None = host if "Positions" in has else None
        self.distances: protocols.Distances | None = host if "Distances" in has else None
        self.proximity: protocols.Proximity | None = host if {"Positions", "Proximity"} <= has else None
        self.sight: protocols.Sight | None = host if "Sight" in has else None
        self.shapes: protocols.Shapes | None = host if "Shapes" in has else None
        self.relocation: protocols.Relocation | None = host if "Relocation" in has else None
        own = vocabulary.statuses.items()
        self.incapacitating = statuses.INCAPACITATING.union(name for name, rules in own if rules.incapacitates)
        self.immobilizing = statuses.IMMOBILIZING.union(name for name, rules in own if rules.immobilizes)
        self._order: Sequence[Creature] = ()
        self._ranks: dict[Creature, int] = {}
        self.rulings: list[tuple[set[Creature], float, bool]] = []
        """What the referee has said about distances since the last move of this act."""

    def present(self, creature: Creature | None) -> bool:
        """Whether there is such a creature in the fight, up or down."""
        return creature is not None and creature not in self.ledger.gone

    def name(self, creature: Creature | None) -> str:
        """What to call a creature in a sentence."""
        if creature is None:
            return "nobody"
        return (self.present(creature) and self.world.profile(creature).name) or str(creature)

    def is_up(self, creature: Creature | None) -> bool:
        """Whether it is in the fight and above 0 hit points."""
        return creature is not None and creature not in self.ledger.gone and self.world.is_up(creature)

    def conditions(self, creature: Creature) -> Collection[str]:
        """Its status conditions."""
        if self.statuses is None or creature in self.ledger.gone:
            return ()
        return self.statuses.conditions(creature)

    def is_able(self, creature: Creature) -> bool:
        """Whether it is up and not incapacitated."""
        if creature is None or creature in self.ledger.gone or not self.world.is_up(creature):
            return False
        return self.statuses is None or self.incapacitating.isdisjoint(self.statuses.conditions(creature))

    def can_pay(self, creature: Creature, kind: str) -> bool:
        """Whether it could spend an action of this kind now. `free` needs only that it is able."""
        if not self.is_able(creature) or (kind == "reaction" and self.has_flag(creature, "no_reactions")):
            return False
        return kind == "free" or self.economy is None or self.economy.can_spend(creature, kind)

    def opportunity_cost(self, creature: Creature) -> str | None:
        """What an opportunity attack would cost it, or `None` if it cannot make one."""
        if self.settings.opportunity_attacks.one_reaction_per_round:
            return "reaction" if self.can_pay(creature, "reaction") else None
        return "free" if self.is_able(creature) and not self.has_flag(creature, "no_reactions") else None

    def has_flag(self, creature: Creature, flag: str) -> bool:
        """Whether it bears a flag."""
        grants = self.ledger.grants.get(creature)
        return grants is not None and any(grant.name == flag and grant.kind == "flag" for grant in grants)

    def stat(self, creature: Creature, name: str, base: int) -> int:
        """Armor class or speed after what castings change. Of one source's like changes, the largest counts."""
        grants = self.ledger.grants.get(creature)
        if grants is None:
            return base
        changes = [(grant.source, grant.change) for grant in grants if grant.change and grant.name == name]
        if fixed := [change.fixed for _, change in changes if change.fixed is not None]:
            return min(fixed)
        adds: dict[str, int] = {}
        for source, change in changes:
            adds[source] = max(adds.get(source, 0), change.add or 0, key=abs)
        value = base + sum(adds.values())
        for percent in {source: c.percent for source, c in changes if c.percent is not None}.values():
            value = value * percent // 100
        return max([value, *(change.at_least for _, change in changes if change.at_least is not None)])

    def is_held(self, creature: Creature) -> bool:
        """Whether a condition or a casting has set its speed to 0."""
        if not self.immobilizing.isdisjoint(self.conditions(creature)):
            return True
        grants = self.ledger.grants.get(creature)
        return grants is not None and any(g.name == "speed" and g.change and g.change.fixed == 0 for g in grants)

    def imposers(self, creature: Creature, condition: str) -> list[Creature]:
        """The owners of the castings that give it a condition."""
        grants = self.ledger.grants.get(creature, ())
        ids = (grant.casting for grant in grants if grant.kind == "condition" and grant.name == condition)
        return [self.ledger.castings[casting].owner for casting in ids if casting is not None]

    def on_side(self, creature: Creature, side: str, of: Creature) -> bool:
        """Whether it is `anyone`, an `other`, an `enemy` or an `ally`, as seen from `of`."""
        if side == "anyone":
            return True
        if creature == of:
            return False
        if side == "other":
            return True
        gone = self.ledger.gone
        return creature not in gone and of not in gone and self.world.are_enemies(creature, of) == (side == "enemy")

    def within(self, one: Creature, other: Creature, feet: float) -> bool:
        """Whether two creatures are at most `feet` apart. May raise `UnknownDistance`."""
        if one in self.ledger.gone or other in self.ledger.gone:
            return False
        if self.map is not None:
            return self.map.measure(self.map.position(one), self.map.position(other)) <= feet
        known = 0 if one == other else self.distances.distance(one, other) if self.distances is not None else None
        if known is not None:
            return known <= feet
        for pair, asked, was_within in self.rulings:
            if pair == {one, other} and (asked <= feet if was_within else asked >= feet):
                return was_within
        raise UnknownDistance(one, other, feet)

    def around(self, place: Place, feet: float) -> Iterable[Creature]:
        """At least everyone within `feet` of a place."""
        return self.world.creatures() if self.proximity is None else self.proximity.near(place, feet)

    def standing_on(self, place: Place) -> list[Creature]:
        """Those who are up on a place."""
        return [c for c in self.around(place, 0) if self.is_up(c) and self.position(c) == place]

    def neighbors(self, center: Creature, feet: float, side: str) -> list[Creature]:
        """Those who are up, on a side and near a creature, in turn order. May raise `UnknownDistance`."""
        if not self.present(center):
            return []
        near = self.around(self.position(center), feet)
        return self.in_turn_order(
            [c for c in near if self.is_up(c) and self.on_side(c, side, center) and self.within(c, center, feet)]
        )

    def position(self, creature: Creature) -> Place | None:
        """Where it stands, if there is a map and it is on it."""
        return None if self.map is None or creature in self.ledger.gone else self.map.position(creature)

    def sees(self, one: Creature, other: Creature) -> bool:
        """Whether the one can see the other."""
        if one in self.ledger.gone or other in self.ledger.gone:
            return False
        if one == other:
            return True
        if self.statuses is not None:
            if not statuses.SIGHTLESS.isdisjoint(self.statuses.conditions(one)):
                return False
            if "invisible" in self.statuses.conditions(other) and not self.has_flag(one, "sees_invisible"):
                return False
        return self.sight is None or self.sight.can_see(one, other)

    def covered(self, one: Creature, other: Creature) -> bool:
        """Whether total cover parts the two."""
        if one in self.ledger.gone or other in self.ledger.gone:
            return True
        return self.sight is not None and self.sight.has_total_cover(one, other)

    def can_reach(self, one: Creature, other: Creature, feet: float) -> bool:
        """Whether the one could touch or shoot the other. May raise `UnknownDistance`."""
        return self.within(one, other, feet) and not self.covered(one, other)

    def weapons(self, creature: Creature) -> Sequence[Weapon]:
        """Its weapons."""
        return () if self.armory is None or creature in self.ledger.gone else self.armory.weapons(creature)

    def threatening_weapons(self, creature: Creature) -> list[Weapon]:
        """What it could make an opportunity attack with."""
        melee = [weapon for weapon in self.weapons(creature) if weapon.reach is not None]
        return melee if melee or self.settings.opportunity_attacks.requires_melee_weapon else [UNARMED]

    def in_turn_order(self, creatures: list[Creature], start: Creature | None = None) -> list[Creature]:
        """The creatures in turn order, from the top or from `start`."""
        if len(creatures) < 2:
            return creatures
        order = self.world.creatures()
        # A tuple that the world hands back again cannot have changed, so its ranks are kept.
        if order is not self._order or type(order) is not tuple:
            self._order, self._ranks = order, {creature: rank for rank, creature in enumerate(order)}
        ranks, first = self._ranks, self._ranks.get(start, 0)
        return sorted(creatures, key=lambda c: (ranks[c] - first) % len(order) if c in ranks else len(order))
