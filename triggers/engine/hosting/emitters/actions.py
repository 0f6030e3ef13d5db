"""The emitter for actions spent, sustains paid, and features used."""

from typing import Literal, get_args

from triggers.content import bundled
from triggers.content.words import ActionType, Cost
from triggers.engine.acts import economy, grants, uses
from triggers.engine.acts.uses import Usable
from triggers.engine.effects import aiming
from triggers.engine.errors import Refusal
from triggers.engine.hosting.emitters.base import C, Emitter, P, word
from triggers.engine.state.grants import Flag
from triggers.engine.verdicts import Act

Purpose = Literal["attack", "off_hand", "dash", "disengage", "dodge"]
_KINDS = get_args(ActionType)
_COSTS = (*_KINDS, "attack", "free")


class Actions(Emitter[C, P]):
    """Publishes `on_caster_action` and `on_use`. What content puts a price on is charged through `Economy`."""

    __slots__ = ()

    def can_pay(self, creature: C, kind: Cost, *, purpose: Purpose | None = None) -> bool:
        """Whether a creature could spend its `action`, `bonus_action` or `reaction`, or for `free`, act at all.

        An extra action that content gives counts too, if it is unlimited or can go on the `purpose`.
        """
        return self._runtime.sheets.can_pay(creature, word(kind, _COSTS, "kind"), purpose)

    def require(self, creature: C, kind: Cost, *, purpose: Purpose | None = None) -> None:
        """Raise the `Refusal` that says why, unless `can_pay`."""
        aiming.afford(self._runtime, creature, word(kind, _COSTS, "kind"), purpose)

    def spent(self, creature: C, kind: ActionType) -> Act[None]:
        """Report that a creature spent its `action`, `bonus_action` or `reaction` on something of the host's."""
        return economy.spent(self._runtime, creature, word(kind, _KINDS, "kind"))

    def pay(
        self, creature: C, kind: Cost, *, slot: int = 0, purpose: Purpose | None = None, attacks: int = 1
    ) -> Act[int]:
        """Have the engine spend an action and any slot through the world, in place of `spent`, or raise `Refusal`.

        It may spend an extra action instead. It returns how many of the creature's usual `attacks` that pays for.
        """
        runtime, kind = self._runtime, word(kind, _COSTS, "kind")
        aiming.afford(runtime, creature, kind, purpose)
        if slot and runtime.host.slots is not None and runtime.host.slots.slots(creature).get(slot, 0) < 1:
            raise Refusal("no_slot", f"{runtime.roster.name(creature)} has no slot of level {slot} left.")
        return (yield from economy.charge(runtime, creature, kind, slot, purpose, attacks))

    def prepare_pay(self, creature: C, kind: Cost, *, purpose: Purpose | None = None, attacks: int = 1) -> Act[int]:
        """As `pay` with no slot, but it raises any `Refusal` at once."""
        runtime, kind = self._runtime, word(kind, _COSTS, "kind")
        if not runtime.sheets.can_pay(creature, kind, purpose):
            aiming.afford(runtime, creature, kind, purpose)
        return economy.charge(runtime, creature, kind, 0, purpose, attacks)

    def taken(self, creature: C, action: Literal["dash", "dodge", "disengage", "stand"]) -> Act[None]:
        """Report a plain action. Disengaging and dodging set the flags that content reads."""
        yield from ()
        economy.taken(self._runtime, creature, word(action, ("dash", "dodge", "disengage", "stand"), "action"))

    def stop_disengaging(self, creature: C) -> Act[None]:
        """Have a creature provoke opportunity attacks again."""
        yield from ()
        grants.take(self._runtime, creature, lambda grant: grant.gift == Flag("disengaging"))

    def sustain(self, caster: C, spell: str | None = None, *, on: C | None = None, at: P | None = None) -> Act[None]:
        """Pay for a spell that is due. Of several, `spell` picks one by its id, and `on` by its target."""
        yield from uses.sustain(self._runtime, uses.sustainable(self._runtime, caster, spell, on), at, on)

    def prepare_sustain(
        self, caster: C, spell: str | None = None, *, on: C | None = None, at: P | None = None
    ) -> Act[None]:
        """As `sustain`, but it raises any `Refusal` at once, and checks where a zone is sent: `at`, or else `on`."""
        runtime = self._runtime
        casting = uses.sustainable(runtime, caster, spell, on)
        nested = casting.entry.steps_on("on_caster_action")
        if at is None and on is not None:
            at = aiming.zone_goal(runtime, casting, nested, on) if casting.shape else runtime.geometry.position(on)
        aiming.check_fresh_aim(runtime, caster, casting.entry, nested, at)
        aiming.check_zone_move(runtime, casting, nested, at)
        return uses.sustain(runtime, casting, at, on)

    def usable(self, creature: C, target: C | None = None) -> list[Usable]:
        """What a creature could `use` if it can pay, naming `target`."""
        runtime = self._runtime
        given = runtime.geometry.hopefully(uses.given, runtime, creature, target)
        return list(dict.fromkeys((*runtime.geometry.hopefully(uses.features, runtime, creature), *given)))

    def use(self, creature: C, source: str, *targets: C, at: P | None = None, through: P | None = None) -> Act[None]:
        """Use a feature that has a cost, or take an action that a running spell gives."""
        return uses.use(self._runtime, creature, source, targets, at, through)

    def prepare_use(
        self, creature: C, source: str, *targets: C, at: P | None = None, through: P | None = None, paid: bool = False
    ) -> Act[None]:
        """As `use`, but it raises any `Refusal` at once, and checks the aim too. If `paid`, it takes no action."""
        aim = self._checked(uses.aim, creature, source, self._present(targets), at, through, paid)

        def act() -> "Act[None]":
            yield from uses.use(self._runtime, creature, source, *(yield from aim()), paid=paid)

        return act()

    def prepare_standard(self, creature: C, action: str, target: C) -> Act[None]:
        """As `prepare_use`, for a feature that any creature may use, such as `grapple`, `shove` or `help`.

        Content of the same id stands in for the bundled one.
        """
        runtime = self._runtime
        feature = runtime.feature(creature, word(action, bundled.standard_actions(), "action"))
        aiming.afford(runtime, creature, str(feature.cost))
        if reason := uses.why_not(runtime, creature, feature):
            raise Refusal("nothing_to_use", f"{runtime.roster.name(creature)} cannot use {action}: {reason}.")
        aim = self._checked(aiming.aim, creature, feature, 0, self._present((target,)), None)

        def act() -> "Act[None]":
            yield from uses.start(runtime, creature, feature, (yield from aim()), str(feature.cost))

        return act()
