"""The attack emitter, and the standard way of resolving an attack."""

import logging
from collections.abc import Iterable

from triggers import events
from triggers.content.dice import parse_dice
from triggers.engine import rolls, targeting
from triggers.engine.dispatch import dispatch
from triggers.engine.emitters.base import Emitter, many
from triggers.engine.errors import HostError
from triggers.engine.steps import run_sequel
from triggers.engine.verdicts import Act, Attack, Damage, Verdict
from triggers.engine.view import UnknownDistance
from triggers.events import DamagePart
from triggers.world import Creature, Weapon

_log = logging.getLogger("triggers.attacks")


class Attacks(Emitter):
    """Publishes `on_target_attack`, `on_attack_hit` and `on_attack_miss`.

    Call `resolve` for a whole attack, or `declare`, `rolled`, the damage emitter and `finish` around your own.
    """

    __slots__ = ()

    def declare(self, attacker: Creature, target: Creature, weapon: Weapon, *, tags: Iterable[str] = ()) -> Act[Attack]:
        """Announce an attack. If it proceeds, roll against the verdict's `target` with its `bonus` and `roll_mode`."""
        attack = self._runtime.claim(Attack, attacker=attacker) if self._runtime.unclaimed else None
        if attack is None:
            attack = _new(attacker, target, weapon, tags)
            yield from self._declare(attack, may_throw=True)
        return attack

    def rolled(
        self, attack: Attack, total: int, armor_class: int, *, natural: int | None = None, critical: bool = False
    ) -> Act[Attack]:
        """Report your roll. Creatures react to it, and then the verdict's `hit` and `critical` stand.

        Give `armor_class` without what castings add, and `natural`, the d20's face, if 1s and 20s count.
        """
        if attack._rolled or attack.stopped:
            raise HostError("This attack was already rolled, or did not proceed.")
        attack.total, attack.natural = total, natural
        yield from self._judge(attack, armor_class, critical, naturals=natural is not None)
        return attack

    def finish(self, attack: Attack) -> Act[Attack]:
        """Announce that an attack and its damage are over."""
        if attack._reported or attack.stopped:
            return attack
        attack._reported = True
        runtime = self._runtime
        if attack.hit and attack._riders:
            # The host dealt no damage through the engine, so what rides on the hit is an instance of its own.
            yield from runtime.engine.damage._inflict((yield from self._damage_of(attack, ())))
        if attack._sequels:
            yield from self._run_sequels(attack)
        event = events.AttackFinished(attack.attacker, attack.target, attack.hit, attack.damage)
        if candidates := self._publish(self._signals.on_target_attack, event, attack.event):
            yield from dispatch(runtime, candidates, attack)
        return attack

    def resolve(self, attacker: Creature, target: Creature, weapon: Weapon, *, tags: Iterable[str] = ()) -> Act[Attack]:
        """Make a whole attack by the standard rules. The world needs `Defenses`."""
        attack = yield from self.declare(attacker, target, weapon, tags=tags)
        if attack.stopped is None:
            yield from self._roll(attack)
        return attack

    def _make(self, attack: Attack, *, may_throw: bool) -> Act[None]:
        """Make an attack that content calls for, or hand it to the host."""
        runtime = self._runtime
        yield from self._declare(attack, may_throw=may_throw)
        if attack.stopped:
            return
        if "attack" not in runtime.host_resolves:
            yield from self._roll(attack)
            return
        outcome = yield from runtime.request(attack)
        if not attack._rolled:
            if not isinstance(outcome, bool):
                raise HostError("Report an attack's roll with `attacks.rolled`, or resume with whether it hit.")
            attack._rolled, attack.hit = True, outcome and attack._decoy is None
            yield from self._settle(attack)
        yield from self.finish(attack)

    def _declare(self, attack: Attack, *, may_throw: bool) -> Act[None]:
        runtime, weapon = self._runtime, attack.weapon
        attack._moves = runtime.moves
        while True:
            if may_throw and weapon.reach is not None and weapon.range is not None:
                attack.ranged = not (
                    yield from runtime.measured(runtime.view.within, attack.attacker, attack.target, weapon.reach)
                )
            event = events.AttackDeclared(attack.attacker, attack.target, weapon.id, attack.ranged, attack.tags)
            candidates = self._publish(self._signals.on_target_attack, event, attack.event)
            attack.event = event.id
            if candidates:
                yield from dispatch(runtime, candidates, attack, self._recheck)
            if attack.stopped or not attack._redirected:
                break
            attack._redirected, attack._decoy = False, None
        if attack._changes and not attack.stopped:
            yield from rolls.apply_changes(runtime, attack, rolls.D20)
        if "opportunity" in attack.tags and not attack.stopped:
            _log.info("%s makes an opportunity attack on %s", attack.attacker, attack.target)

    def _recheck(self, attack: Verdict) -> str | None:
        assert isinstance(attack, Attack)
        view = self._runtime.view
        possible = view.is_able(attack.attacker) and view.is_up(attack.target)
        if possible and attack._moves != self._runtime.moves and view.map is not None:
            possible = view.can_reach(attack.attacker, attack.target, targeting.weapon_range(attack.weapon) or 0)
        return None if possible else "cancelled"

    def _roll(self, attack: Attack) -> Act[None]:
        runtime, weapon = self._runtime, attack.weapon
        view = runtime.view
        if view.defenses is None:
            raise HostError("The standard attack needs a world with `armor_class` and `save_bonus` (Defenses).")
        try:
            critical = rolls.weigh_attack(view, attack)
        except UnknownDistance:
            critical = yield from runtime.measured(rolls.weigh_attack, view, attack)
        dice = parse_dice(view.settings.attack_dice)
        attack.roll, attack.natural = yield from rolls.roll_test(
            runtime, dice, weapon.bonus + attack.bonus, attack.roll_mode, attack.attacker
        )
        attack.total = attack.roll.total
        yield from self._judge(attack, view.defenses.armor_class(attack.target), critical, naturals=dice == rolls.D20)
        if attack.hit and view.is_up(attack.target):
            parts: tuple[DamagePart, ...] = ()
            if not attack.is_spell:
                dice = parse_dice(weapon.damage)
                roll = yield from runtime.roll(dice.doubled() if attack.critical else dice, attack.attacker)
                parts = (DamagePart(max(roll.total, 0), weapon.damage_type.casefold(), attack.source, roll),)
            if parts or attack._riders:
                yield from runtime.engine.damage._inflict((yield from self._damage_of(attack, parts)))
        yield from self.finish(attack)

    def _judge(self, attack: Attack, armor_class: int, critical: bool, *, naturals: bool) -> Act[None]:
        """Compare the roll with the armor class, let creatures react, and compare again."""
        runtime, decoy = self._runtime, attack._decoy
        attack._rolled = True
        armor = self._compare(attack, armor_class, critical, naturals)
        event = events.AttackRolled(
            attack.attacker, attack.target, attack.total, armor, attack.hit, attack.critical,
            attack.roll, attack.roll_mode, decoy is not None,
        )  # fmt: skip
        if decoy is not None:
            runtime.bus.record(event, attack.event)
            struck, attack.hit, attack.critical = attack.hit, False, False
            if struck:
                yield from run_sequel(decoy[1], attack)
            return
        signal = self._signals.on_attack_hit if attack.hit else self._signals.on_attack_miss
        if candidates := self._publish(signal, event, attack.event):

            def compare_again(_: Verdict) -> None:
                self._compare(attack, armor_class, critical, naturals)

            yield from dispatch(runtime, candidates, attack, compare_again)
            if attack.stopped:
                attack.stopped, attack.hit, attack.critical = None, False, False
        yield from self._settle(attack)

    def _compare(self, attack: Attack, armor_class: int, critical: bool, naturals: bool) -> int:
        if attack._decoy is None:
            armor = self._runtime.view.stat(attack.target, "ac", armor_class) + attack._armor_bonus
        else:
            armor = attack._decoy[0]
        natural = attack.natural if naturals else None
        attack.hit = natural == 20 or (natural != 1 and (attack.total or 0) >= armor)
        attack.critical = attack.hit and (critical or natural == 20)
        return armor

    def _settle(self, attack: Attack) -> Act[None]:
        signal = self._signals.on_attack_hit if attack.hit else self._signals.on_attack_miss
        pair = attack.attacker, attack.target
        event = events.AttackHit(*pair, attack.critical) if attack.hit else events.AttackMissed(*pair)
        if candidates := self._publish(signal, event, attack.event):
            yield from dispatch(self._runtime, candidates, attack)

    def _damage_of(self, attack: Attack, parts: tuple[DamagePart, ...]) -> Act[Damage]:
        """A hit's damage: the parts given, and then the riders, which are rolled here."""
        riders, attack._riders = attack._riders, ()
        for dice, kind, source in riders if riders and self._runtime.view.is_up(attack.target) else ():
            if dice.groups or dice.bonus:
                roll = yield from self._runtime.roll(dice.doubled() if attack.critical else dice, attack.attacker)
                parts += (DamagePart(max(roll.total, 0), kind, source, roll),)
        damage = Damage(attack.attacker, attack.target, parts)
        damage._attack, damage._entry, damage._reductions = attack, attack._entry, attack._reductions
        return damage

    def _run_sequels(self, attack: Attack) -> Act[None]:
        sequels, attack._sequels = attack._sequels, ()
        for sequel in sequels if attack.hit else ():
            yield from run_sequel(sequel, attack)


def _new(attacker: Creature, target: Creature, weapon: Weapon, tags: Iterable[str]) -> Attack:
    if not isinstance(weapon, Weapon):
        raise HostError(f"`weapon` must be a Weapon, not {weapon!r:.60}.")
    attack = Attack(attacker, target, weapon, many(tags, "tags") if tags else ())
    if "opportunity" in attack.tags:
        attack._fixed = True
    return attack
