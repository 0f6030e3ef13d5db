"""The action economy: actions spent, sustains paid, and features used."""

import logging
from typing import Literal, NamedTuple, get_args

from triggers import events
from triggers.content.spell import Effect, Feature
from triggers.content.triggers import OnUse
from triggers.content.words import ActionType, spoken
from triggers.engine import conditions
from triggers.engine.dispatch import dispatch
from triggers.engine.emitters.base import Emitter, word
from triggers.engine.errors import Refusal
from triggers.engine.firing import Firing
from triggers.engine.ledger import Casting
from triggers.engine.matching import explained, match
from triggers.engine.subscriptions import in_order
from triggers.engine.verdicts import Act
from triggers.engine.view import UnknownDistance
from triggers.world import Creature, Place

_KINDS = get_args(ActionType)
_log = logging.getLogger("triggers.reactions")


class Usable(NamedTuple):
    """A feature that a creature can use, or an action that a running spell gives it."""

    source: str
    cost: str


class Actions(Emitter):
    """Publishes `on_caster_action` and `on_use`. What content puts a price on is charged through `Economy`."""

    __slots__ = ()

    def spent(self, creature: Creature, kind: str) -> Act[None]:
        """Report that a creature spent its `action`, `bonus_action` or `reaction` on something of the host's."""
        yield from ()
        self._spent(creature, word(kind, _KINDS, "kind"))

    def pay(self, creature: Creature, kind: str, *, slot: int = 0) -> Act[None]:
        """Have the engine spend an action and any slot through the world, in place of `spent`, or raise `Refusal`."""
        yield from ()
        kind = word(kind, (*_KINDS, "free"), "kind")
        self._afford(creature, kind)
        slots = self._runtime.view.slots
        if slot and slots is not None and slots.slots(creature).get(slot, 0) < 1:
            raise Refusal("no_slot", f"{self._runtime.view.name(creature)} has no slot of level {slot} left.")
        self._charge(creature, kind, slot)

    def taken(self, creature: Creature, action: Literal["dash", "dodge", "disengage", "stand"]) -> Act[None]:
        """Report a plain action. Disengaging and dodging set the flags that content reads."""
        yield from ()
        runtime, action = self._runtime, word(action, ("dash", "dodge", "disengage", "stand"), "action")
        runtime.bus.record(events.ActionTaken(creature, action))
        if action == "disengage":
            runtime.grants.give(creature, None, "flag", "disengaging", expiry=(None, "turn_end"), quiet=True)
        elif action == "dodge":
            runtime.grants.give(creature, None, "flag", "dodging", expiry=(creature, "turn_start"), quiet=True)

    def sustain(
        self, caster: Creature, spell: str | None = None, *, on: Creature | None = None, at: Place | None = None
    ) -> Act[None]:
        """Pay for a spell that is due. Of several, `spell` picks one by its id, and `on` by its target."""
        casting = self._sustainable(caster, spell, on)
        runtime, cost = self._runtime, casting.entry.sustain_cost
        assert cost is not None
        runtime.journal.set(casting, "due", False)
        self._charge(caster, cost.action_type)
        event = events.Sustained(caster, casting.entry.id, casting.id, at)
        yield from dispatch(runtime, self._publish(self._signals.on_caster_action, event))

    def usable(self, creature: Creature, target: Creature | None = None) -> list[Usable]:
        """What a creature could `use` if it can pay, naming `target`. This is a query, not an act."""
        return list(dict.fromkeys((*self._features(creature), *self._given(creature, target, hopeful=True))))

    def use(self, creature: Creature, source: str, *targets: Creature, at: Place | None = None) -> Act[None]:
        """Use a feature that has a cost, or take an action that a running spell gives."""
        runtime, target = self._runtime, targets[0] if targets else None
        cost, fresh = yield from runtime.measured(self._price, creature, source, target)
        self._afford(creature, cost)
        entry, event = runtime.library[source], events.Used(creature, target, source, at)
        cast = runtime.engine.casts._aim(entry, creature, targets, 0, at) if fresh else None
        self._charge(creature, cost)
        candidates = self._publish(self._signals.on_use, event)
        if cast is None:
            yield from dispatch(runtime, candidates)
        else:
            cast.event = event.id
            yield from runtime.engine.casts._take_effect(entry, cast)

    def _features(self, creature: Creature) -> list[Usable]:
        features = map(self._runtime.library.get, self._runtime.engine.creatures._features(creature))
        return [
            Usable(f.id, f.cost) for f in features if isinstance(f, Feature) and f.cost and not self._bar(creature, f)
        ]

    def _bar(self, creature: Creature, feature: Feature) -> str | None:
        """Why a feature's own `when` keeps a creature from using it, if it does."""
        if feature.when is None:
            return None
        unopened = Casting(0, feature, creature, (creature,), 0, None, {}, {})
        firing = Firing(self._runtime, unopened, Effect.model_construct(do=[]), 0, None, None)
        return None if conditions.holds(feature.when, firing) else conditions.why_not(feature.when, firing)

    def _given(self, creature: Creature, target: Creature | None, *, hopeful: bool = False) -> list[Usable]:
        """The actions that running effects give. With `hopeful`, one that hangs on an unknown distance counts."""
        runtime, found = self._runtime, []
        for candidate in in_order(runtime.subscriptions.find("on_use", events.Used(creature, target, "", None))):
            trigger, source = candidate[0].effect.trigger, runtime.ledger.castings[candidate[0].casting].entry.id
            assert isinstance(trigger, OnUse)
            try:
                gives = isinstance(
                    match(runtime, (*candidate[:2], events.Used(creature, target, source, None)), None), Firing
                )
            except UnknownDistance:
                if not (gives := hopeful):
                    raise
            if gives:
                found.append(Usable(source, trigger.cost))
        return found

    def _price(self, creature: Creature, source: str, target: Creature | None) -> tuple[str, bool]:
        """What a use costs, and whether it starts a feature. An action that a running one gives comes first."""
        for fresh, usable in (False, self._given(creature, target)), (True, self._features(creature)):
            for one in usable:
                if one.source == source:
                    return one.cost, fresh
        entry, name = self._runtime.library.get(source), self._runtime.view.name(creature)
        reason = "nothing gives it that action now"
        if isinstance(entry, Feature) and entry.cost:
            has = source in self._runtime.engine.creatures._features(creature)
            reason = (has and self._bar(creature, entry)) or "it does not have that feature"
        for candidate in self._runtime.subscriptions.find("on_use", events.Used(creature, target, source, None)):
            if self._runtime.ledger.castings[candidate[0].casting].entry is entry:
                reason = explained(self._runtime, candidate)
        raise Refusal("nothing_to_use", f"{name} cannot use {source}: {reason}.")

    def _due(self, caster: Creature) -> list[Casting]:
        ledger = self._runtime.ledger
        castings = (ledger.castings[key] for key in sorted(ledger.sustained.get(caster, ())))
        return [casting for casting in castings if casting.due]

    def _sustainable(self, caster: Creature, spell: str | None, on: Creature | None) -> Casting:
        view = self._runtime.view
        due = [casting for casting in self._due(caster) if spell in (None, casting.entry.id)]
        if not due:
            raise Refusal(
                "nothing_to_sustain", f"{view.name(caster)} has {f'no {spell}' if spell else 'nothing'} to sustain now."
            )
        due = [casting for casting in due if on is None or on in casting.targets or casting.entry.zone]
        if not due:
            raise Refusal("no_target", f"Nothing that {view.name(caster)} can sustain is on {view.name(on)}.")
        costs = [casting.entry.sustain_cost.action_type for casting in due if casting.entry.sustain_cost]
        payable = [casting for casting, cost in zip(due, costs, strict=True) if view.can_pay(caster, cost)]
        if not payable:
            self._afford(caster, costs[0])
        if len(names := dict.fromkeys(casting.entry.id for casting in payable)) > 1:
            raise Refusal("ambiguous", f"Say which spell to sustain: {' or '.join(names)}.")
        return payable[0]

    def _afford(self, creature: Creature, cost: str) -> None:
        view = self._runtime.view
        if not view.can_pay(creature, cost):
            if not view.is_able(creature):
                raise Refusal("incapacitated", f"{view.name(creature)} cannot act.")
            raise Refusal(f"{cost}_used", f"{view.name(creature)} has no {spoken(cost)} left.")

    def _charge(self, creature: Creature, cost: str, slot: int = 0) -> None:
        view = self._runtime.view
        if cost != "free":
            if view.economy is not None:
                view.economy.spend(creature, cost)
            self._spent(creature, cost)
        if slot and view.slots is not None:
            view.slots.spend_slot(creature, slot)
            self._record(events.SlotSpent(creature, slot))

    def _spent(self, creature: Creature, kind: str) -> None:
        runtime = self._runtime
        spent = runtime.bus.record(events.ActionSpent(creature, kind))
        if kind == "reaction":
            _log.info("%s used its reaction", creature)
        if creature in runtime.ledger.sustained:
            outer, runtime.bus.cause = runtime.bus.cause, spent
            for casting in self._due(creature):
                cost = casting.entry.sustain_cost
                if cost and cost.action_type == kind and not cost.optional:
                    runtime.castings.end(casting, "unsustained")
            runtime.bus.cause = outer
