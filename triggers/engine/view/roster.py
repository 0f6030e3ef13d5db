"""Who is in the fight, on which side, and in what state."""

from collections.abc import Collection, Sequence

from triggers.content.settings import Settings
from triggers.content.vocabulary import Vocabulary
from triggers.content.words import CREATURE_TYPES
from triggers.engine.state.grants import Exhaustion, Gift, Grant, Immunity, Status
from triggers.engine.state.ledger import Ledger
from triggers.engine.view import statuses
from triggers.engine.view.host import Host
from triggers.world import SIZES, Creature, Life

_UP, _DOWN, _GONE = Life.UP, Life.DOWN, Life.GONE


class Roster:
    """Each meaning of "still in the fight" has a question of its own."""

    def __init__(self, host: Host, ledger: Ledger, vocabulary: Vocabulary, settings: Settings) -> None:
        self._world, self._statuses, self._ledger, self._gone = host.world, host.conditions, ledger, ledger.gone
        self.incapacitating, self.immobilizing = statuses.INCAPACITATING, statuses.IMMOBILIZING
        self._mortality, self._book = host.mortality, settings.conditions
        if self._book == "2024":
            self.immobilizing -= {"stunned"}
        for name, rules in vocabulary.statuses.items():
            self.incapacitating |= {name} if rules.incapacitates else set()
            self.immobilizing |= {name} if rules.immobilizes else set()
        self._order: Sequence[Creature] = ()
        self._ranks: dict[Creature, int] = {}

    def life(self, creature: Creature | None) -> Life:
        """Its state."""
        if creature is None or creature in self._gone:
            return _GONE
        if self._world.is_up(creature):
            return _UP
        state = _UP if self._mortality is None else self._mortality.fate(creature).state
        return _DOWN if state is _UP else state

    def is_present(self, creature: Creature | None) -> bool:
        """Whether there is such a creature in the fight, in any state."""
        return creature is not None and creature not in self._gone

    def is_up(self, creature: Creature | None) -> bool:
        """Whether it is in the fight and above 0 hit points."""
        return creature is not None and creature not in self._gone and self._world.is_up(creature)

    def is_target(self, creature: Creature | None) -> bool:
        """Whether attacks, harmful spells and zones reach it."""
        is_up = creature is not None and creature not in self._gone and self._world.is_up(creature)
        return is_up or self.life(creature).is_target

    def is_able(self, creature: Creature | None) -> bool:
        """Whether it is up and not incapacitated."""
        if creature is None or creature in self._gone or not self._world.is_up(creature):
            return False
        return self._statuses is None or self.incapacitating.isdisjoint(self._statuses.conditions(creature))

    def name(self, creature: Creature | None) -> str:
        """What to call a creature in a sentence."""
        if creature is None:
            return "nobody"
        return (creature not in self._gone and self._world.profile(creature).name) or str(creature)

    def conditions(self, creature: Creature) -> Collection[str]:
        """Its status conditions."""
        return () if self._statuses is None or creature in self._gone else self._statuses.conditions(creature)

    def counts_as(self, creature: Creature | None, condition: str) -> bool:
        """Whether it has a condition, or another that implies it."""
        if condition == "incapacitated":
            return self.is_present(creature) and not self.is_able(creature)
        return creature is not None and not self.implying(condition).isdisjoint(self.conditions(creature))

    def implying(self, condition: str) -> frozenset[str]:
        """A condition, and those that bring it with them."""
        return {"incapacitated": self.incapacitating, "prone": statuses.LYING}.get(condition, frozenset({condition}))

    def imposers(self, creature: Creature, condition: str) -> list[Creature]:
        """The owners of the castings that give it a condition."""
        return self.givers(creature, Status(condition)) if creature in self._ledger.gifts else []

    def givers(self, creature: Creature, gift: Gift) -> list[Creature]:
        """The owners of the castings that give it something. One that is being ended gives nothing any more."""
        castings = self._ledger.castings
        return [castings[g.casting].owner for g in self.borne(creature, gift) if g.casting in castings]

    def has_flag(self, creature: Creature, flag: str) -> bool:
        """Whether it bears a flag."""
        for grant in self._ledger.flags.get(creature, ()):  # noqa: SIM110 (a generator costs more than the search)
            if grant.gift.name == flag:
                return True
        return False

    def is_immune(self, creature: Creature, condition: str) -> bool:
        """Whether it cannot gain a condition."""
        if condition == "poisoned" and self._book != "basic" and "petrified" in self.conditions(creature):
            return True
        return condition in self._world.profile(creature).condition_immunities or self.bears(
            creature, Immunity(condition)
        )

    def borne(self, creature: Creature, gift: Gift) -> list[Grant]:
        """Its grants of one gift."""
        held = getattr(self._ledger, gift.index).get(creature)
        return [grant for grant in held if grant.gift.name == gift.name and grant.gift == gift] if held else []

    def bears(self, creature: Creature, gift: Gift) -> bool:
        """Whether it has been given something."""
        return bool(self.borne(creature, gift))

    def exhaustion(self, creature: Creature) -> int:
        """Its level of exhaustion."""
        grants = self._ledger.gifts.get(creature, ())
        return next((int(grant.gift.name) for grant in grants if type(grant.gift) is Exhaustion), 0)

    def flies(self, creature: Creature) -> bool:
        """Whether it is off the ground."""
        can = self.is_up(creature) and (self._world.profile(creature).flies or self.has_flag(creature, "airborne"))
        return can and statuses.LYING.isdisjoint(self.conditions(creature))

    def creature_type(self, creature: Creature, *, by_flag: bool = True) -> str:
        """Its own type, or else that of a flag."""
        flagged = (kind for kind in CREATURE_TYPES if by_flag and self.has_flag(creature, kind))
        return self._world.profile(creature).creature_type or next(flagged, "humanoid")

    def size(self, creature: Creature) -> int:
        """Its size, from 0 for tiny."""
        return SIZES.index(self._world.profile(creature).size)

    def on_side(self, creature: Creature, side: str, of: Creature) -> bool:
        """Whether it is `anyone`, an `other`, an `enemy` or an `ally`, as seen from `of`."""
        if side == "anyone":
            return True
        if creature == of:
            return False
        if side == "other":
            return True
        gone = self._gone
        return creature not in gone and of not in gone and self._world.are_enemies(creature, of) == (side == "enemy")

    def in_turn_order(self, creatures: list[Creature], start: Creature | None = None) -> list[Creature]:
        """The creatures in turn order, from the top or from `start`."""
        if len(creatures) < 2:
            return creatures
        order = self._world.creatures()
        # A tuple that the world hands back again cannot have changed, so its ranks are kept.
        if order is not self._order or type(order) is not tuple:
            self._order = ()
            self._ranks = {creature: rank for rank, creature in enumerate(order)}
            self._order = order
        ranks, first = self._ranks, self._ranks.get(start, 0)
        return sorted(creatures, key=lambda c: (ranks[c] - first) % len(order) if c in ranks else len(order))
