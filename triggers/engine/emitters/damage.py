"""The damage emitter, with what follows from damage: dropping, and the test of concentration."""

from collections.abc import Sequence

from triggers import events
from triggers.engine.dispatch import dispatch, unless_cancelled
from triggers.engine.emitters.base import Emitter
from triggers.engine.errors import HostError
from triggers.engine.subscriptions import Candidate
from triggers.engine.verdicts import Act, Attack, Damage, Drop, Save
from triggers.events import DamagePart, Roll
from triggers.world import Creature, Susceptibility

_ORDINARY = Susceptibility()


class Damages(Emitter):
    """Publishes `on_damage_dealt`, `on_damage_taken` and `on_drop`.

    Call `deal` to have hit points changed for you, or `before` and `after` around your own subtraction.
    """

    __slots__ = ()

    def before(
        self, dealer: Creature | None, target: Creature, amount: int, damage_type: str, *, attack: Attack | None = None
    ) -> Act[Damage]:
        """Announce damage. Take the verdict's `amount` off the target, and call `after`.

        For a hit, pass the `attack` and the weapon's own damage: the dice that ride on it are added here.
        """
        if not isinstance(amount, int):
            raise HostError(f"`amount` must be a whole number, not {amount!r}. Roll dice with `engine.roll`.")
        damage = self._runtime.claim(Damage, target=target)
        if damage is None:
            parts = (DamagePart(max(amount, 0), damage_type.casefold(), attack.source if attack else None),)
            if attack is None:
                damage = Damage(dealer, target, parts)
            else:
                damage = yield from self._runtime.engine.attacks._damage_of(attack, parts if amount > 0 else ())
            yield from self._weigh(damage)
        return damage

    def after(self, damage: Damage) -> Act[Damage]:
        """Announce that the damage was taken."""
        if damage._reported:
            return damage
        damage._reported = True
        runtime, target, attack = self._runtime, damage.target, damage._attack
        view, health = runtime.view, runtime.view.health
        event = None
        if damage.parts and not damage.stopped:
            known = health is not None and view.present(target)
            now, most = (health.hit_points(target), health.max_hit_points(target)) if health and known else (None, None)
            event = events.DamageTaken(damage.dealer, target, damage._full, damage.parts, damage._hp_before, now, most)
            runtime.bus.record(event, damage.event)
            if damage._full and (target in runtime.ledger.concentration or not view.is_up(target)):
                yield from self._aftermath(damage, event.id)
        if attack is not None:
            attack.damage += damage._full
            if attack._sequels:
                yield from runtime.engine.attacks._run_sequels(attack)
        if event and damage._full:
            if damage._held is not None:
                damage._held.append((damage, event))
            elif candidates := self._send(event):
                yield from dispatch(runtime, candidates, damage)
        return damage

    def deal(
        self, dealer: Creature | None, target: Creature, amount: int, damage_type: str, *, attack: Attack | None = None
    ) -> Act[Damage]:
        """`before`, the subtraction and `after` in one. The world needs `Health`."""
        damage = yield from self.before(dealer, target, amount, damage_type, attack=attack)
        self._subtract(damage)
        return (yield from self.after(damage))

    def heal(self, healer: Creature | None, target: Creature, amount: int) -> Act[int]:
        """Restore hit points, and return how many. The world needs `Health`."""
        yield from ()
        return self._heal(healer, target, amount, None)

    def _heal(self, healer: Creature | None, target: Creature, amount: int, roll: Roll | None) -> int:
        view = self._runtime.view
        if view.health is None:
            raise HostError("Healing needs a world with `hit_points`, `max_hit_points` and `set_hit_points` (Health).")
        now, most = view.health.hit_points(target), view.health.max_hit_points(target)
        gained = 0 if view.has_flag(target, "no_healing") else max(min(amount, most - now), 0)
        view.health.set_hit_points(target, now + gained)
        self._runtime.bus.record(events.Healed(healer, target, gained, now + gained, most, roll))
        return gained

    def _inflict(self, damage: Damage) -> Act[None]:
        """Deal damage that content or the standard attack calls for, or hand it to the host."""
        yield from self._weigh(damage)
        if damage.amount and "damage" in self._runtime.host_resolves:
            yield from self._runtime.request(damage)
        else:
            self._subtract(damage)
        yield from self.after(damage)

    def _answer(self, held: list[tuple[Damage, events.DamageTaken]]) -> Act[None]:
        """Let creatures answer damage that landed on several of them at once."""
        for damage, event in held:
            yield from dispatch(self._runtime, self._send(event), damage)

    def _weigh(self, damage: Damage) -> Act[None]:
        """Let triggers change the damage, and work out what it comes to."""
        runtime, target = self._runtime, damage.target
        view = runtime.view
        if not damage.parts:
            return
        event = events.DamageDeclared(damage.dealer, target, damage.parts)
        damage.event = runtime.bus.record(event, damage._attack.event if damage._attack else None)
        if candidates := self._send(event):
            yield from dispatch(runtime, candidates, damage, unless_cancelled)
        if damage.stopped or not view.present(target):
            return
        damage.parts, damage._reductions = self._adjusted(damage), ()
        for part in damage.parts:
            damage._full += part.amount
        damage.amount = damage._full
        left = self._note_health(damage)
        if left is not None and damage.amount >= left > 0:
            spared = yield from self._is_spared(damage)
            # What answered the drop may have healed or hurt the creature.
            left = self._note_health(damage) or 0
            if spared:
                damage.amount = max(min(damage.amount, left - 1), 0)

    def _note_health(self, damage: Damage) -> int | None:
        """Note how the target stands before the damage. Returns how much would drop it, if the world says."""
        view, target = self._runtime.view, damage.target
        damage._was_up = view.is_up(target)
        if view.health is None or not damage._was_up:
            damage._hp_before = None if view.health is None else 0
            return None
        damage._hp_before = left = view.health.hit_points(target)
        if damage.amount >= left and view.temp_health is not None:
            left += view.temp_health.temp_hit_points(target)
        return left

    def _adjusted(self, damage: Damage) -> tuple[DamagePart, ...]:
        """The parts after reductions, then resistance, then vulnerability. Halving rounds the sum down."""
        view, target, parts = self._runtime.view, damage.target, damage.parts
        own = _ORDINARY if view.resistances is None else view.resistances.susceptibility(target)
        grants, petrified = view.ledger.grants.get(target, ()), "petrified" in view.conditions(target)
        if not (damage._reductions or grants or petrified or own.resistant or own.immune or own.vulnerable):
            return parts
        amounts = [part.amount for part in parts]
        for points, half, _ in damage._reductions:
            _take_off(amounts, range(len(parts)), points)
            if half:
                _halve(amounts, range(len(parts)))
        resisted = {grant.name for grant in grants if grant.kind == "resistance"}.union(own.resistant)
        resists_all = petrified or "all" in resisted or any(reduction.resist for reduction in damage._reductions)
        for kind in dict.fromkeys(part.damage_type for part in parts):
            alike = [index for index, part in enumerate(parts) if part.damage_type == kind]
            if resists_all or kind in resisted:
                _halve(amounts, alike)
            immune = kind in own.immune or (petrified and kind == "poison")
            for index in alike:
                amounts[index] *= 0 if immune else 2 if kind in own.vulnerable else 1
        return tuple(DamagePart(n, p.damage_type, p.source, p.roll) for n, p in zip(amounts, parts, strict=True))

    def _is_spared(self, damage: Damage) -> Act[bool]:
        drop, event = Drop(), events.Dropping(damage.target, damage.dealer)
        if candidates := self._publish(self._signals.on_drop, event, damage.event):
            yield from dispatch(self._runtime, candidates, drop, unless_cancelled)
        return not drop.proceeds

    def _subtract(self, damage: Damage) -> None:
        view, target, amount = self._runtime.view, damage.target, damage.amount
        if not amount:
            return
        if view.health is None:
            raise HostError("Dealing damage needs a world with `hit_points`, `max_hit_points` and `set_hit_points`.")
        if view.temp_health is not None and (buffer := view.temp_health.temp_hit_points(target)):
            view.temp_health.set_temp_hit_points(target, max(buffer - amount, 0))
            self._runtime.bus.record(events.TempHpChanged(target, max(buffer - amount, 0)), damage.event)
            amount = max(amount - buffer, 0)
        view.health.set_hit_points(target, max(view.health.hit_points(target) - amount, 0))

    def _aftermath(self, damage: Damage, cause: int) -> Act[None]:
        runtime, target = self._runtime, damage.target
        outer, runtime.bus.cause = runtime.bus.cause, cause
        if runtime.view.is_up(target):
            save = Save(target, "constitution", max(10, damage._full // 2), damage.dealer, ("concentration",))
            yield from runtime.engine.saves._make(save)
            runtime.bus.cause = save.event
            if not save.success:
                runtime.castings.break_concentration(target)
        elif damage._was_up:
            event = events.Dropped(target, damage.dealer)
            candidates = self._publish(self._signals.on_drop, event)
            runtime.bus.cause = event.id
            runtime.castings.break_concentration(target)
            yield from dispatch(runtime, candidates)
        runtime.bus.cause = outer

    def _send(self, event: events.Exchange) -> Sequence[Candidate]:
        """Send one event on both signals: the dealer's, and that of the creature hurt."""
        dealt, taken, send = (
            self._signals.on_damage_dealt,
            self._signals.on_damage_taken,
            self._runtime.subscriptions.send,
        )
        found = send(dealt, event.actor, event) if dealt.receivers else ()
        return [*found, *send(taken, event.recipient, event)] if taken.receivers else found


def _take_off(amounts: list[int], indexes: Sequence[int], points: int) -> None:
    for index in indexes:
        taken = min(points, amounts[index])
        amounts[index] -= taken
        points -= taken


def _halve(amounts: list[int], indexes: Sequence[int]) -> None:
    """Halve each amount, so that together they come to half their sum, rounded down."""
    running = 0
    for index in indexes:
        before, running = running, running + amounts[index]
        amounts[index] = running // 2 - before // 2
