"""What the tactics ask of the engine behind a fight. Nothing here changes it, or rolls a die."""

from collections.abc import Iterator
from typing import Literal

from triggers.combat.combat import Combat
from triggers.combat.combatant import Combatant
from triggers.content.amounts import Expression
from triggers.content.conditions.base import BaseCondition, HostCondition
from triggers.content.dice import mean
from triggers.content.parts import all_parts
from triggers.content.spell import Entry, Feature, Spell
from triggers.engine import CastingInfo, Refusal
from triggers.engine.acts import uses
from triggers.engine.acts.roster import features_of
from triggers.engine.effects import conditions, numbers, spellcasting
from triggers.engine.effects.firing import Firing
from triggers.engine.state.ledger import LEGENDARY
from triggers.memo import once_each

_STEADY = frozenset(("all", "any", "not", "is", "side", "is_type", "is_size", "setting"))
"""The tests that only sheets, sides and the rules bear on."""
_SETTLED = _STEADY | {"is_immune", "hit_points"}
"""The tests that can be made before the act that they are part of."""


class Insight:
    """One creature's means."""

    def __init__(self, combat: Combat, creature: Combatant) -> None:
        self._runtime, self._id = combat._fight.engine._runtime, creature.id

    def can_pay(self, cost: str, purpose: Literal["attack"] | None = None) -> bool:
        """Whether it has an action of some kind, an extra one included."""
        return self._runtime.sheets.can_pay(self._id, cost, purpose)

    def castings(self) -> list[CastingInfo]:
        """As `Combat.castings`, but without their counters, which are dear to work out."""
        runtime = self._runtime
        return [
            CastingInfo(one.id, one.entry.id, one.owner, one.targets, one.slot, {}, runtime.zones.shape(one), one.entry)
            for one in runtime.castings.all()
        ]

    def features(self) -> Iterator[Feature]:
        """All that it has in its present form."""
        found = (self._runtime.entry_of(self._id, name) for name in features_of(self._runtime, self._id))
        return (entry for entry in found if isinstance(entry, Feature))

    def is_ready(self, entry: Entry) -> bool:
        """Whether it has the slot, the use or the charge, and nothing forbids it."""
        if isinstance(entry, Spell):
            return not isinstance(spellcasting.slots(self._runtime, self._id, entry), Refusal)
        return not uses.why_not(self._runtime, self._id, entry)

    def legendary_actions(self) -> int:
        """How many it has left."""
        return self._runtime.ledger.pools.get(self._id, {}).get(LEGENDARY, 0)


class Rehearsal:
    """An entry's numbers and tests, as they would be if one creature used it on another."""

    def __init__(self, combat: Combat, user: Combatant, entry: Entry, other: Combatant) -> None:
        innate = user.profile.innate.get(entry.id)
        slot = max(entry.level, (innate and innate.level) or 0)
        self._firing = firing = Firing.before_use(combat._fight.engine._runtime, entry, user.id, slot)
        firing.target = firing.selected = (other.id,)
        firing.actor = firing.recipient = other.id
        self.is_steady = True
        """Whether only such tests have been made as always come out alike for the two."""

    def number(self, expression: Expression) -> float:
        """Its mean."""
        return mean(numbers.formula(expression, self._firing))

    def allows(self, only: BaseCondition | None) -> bool:
        """Whether the other passes a test of who is affected. A host's own test is taken to pass."""
        if only is None or any(isinstance(part, HostCondition) for _, part in all_parts(only, ())):
            return True
        return self._holds(only)

    def likelihood(self, test: BaseCondition) -> float:
        """1 or 0 for a test that can be made now, and otherwise even odds."""
        return float(self._holds(test)) if _words(test) <= _SETTLED else 0.5

    def _holds(self, test: BaseCondition) -> bool:
        self.is_steady &= _words(test) <= _STEADY
        return conditions.holds(test, self._firing)


@once_each
def _words(test: BaseCondition) -> set[str | None]:
    return {getattr(part, "type", None) for _, part in all_parts(test, ())}
