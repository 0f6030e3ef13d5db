"""The attack emitter."""

from collections.abc import Iterable, Sequence

from triggers.content.words import Cost
from triggers.engine.acts import attacks, d20, foresight
from triggers.engine.effects import aiming, odds, targeting
from triggers.engine.errors import HostError
from triggers.engine.hosting.emitters.base import C, Emitter, P, many
from triggers.engine.verdicts import Act, Attack
from triggers.world import Weapon


class Attacks(Emitter[C, P]):
    """Publishes `on_target_attack`, `on_attack_hit` and `on_attack_miss`.

    Call `resolve` for a whole attack, or `declare`, `rolled`, the damage emitter and `finish` around your own.
    """

    __slots__ = ()

    def declare(self, attacker: C, target: C, weapon: Weapon, *, tags: Iterable[str] = ()) -> Act[Attack]:
        """Announce an attack. If it proceeds, roll against the verdict's `target` with its `bonus` and `roll_mode`."""
        runtime = self._runtime
        if not (runtime.now.unclaimed and (attack := runtime.claim(Attack, attacker=attacker))):
            yield from attacks.declare(runtime, attack := _new(attacker, target, weapon, tags), may_throw=True)
        return attack

    def weigh(self, attack: Attack) -> Act[Attack]:
        """Add what conditions, exhaustion, Dodge, sight and range do to an attack that you are about to roll."""
        if attack.proceeds:
            yield from self._runtime.measured(odds.weigh_attack, self._runtime, attack)
            d20.tire(self._runtime, attack, attack.attacker)
        return attack

    def rolled(
        self, attack: Attack, total: int, armor_class: int, *, natural: int | None = None, critical: bool = False
    ) -> Act[Attack]:
        """Report your roll. Creatures react to it, and then the verdict's `hit` and `critical` stand.

        Give `armor_class` without what castings add, and `natural`, the d20's face, if 1s and 20s count.
        """
        if attack._rolled or attack.stopped:
            raise HostError("This attack was already rolled, or did not proceed.")
        attack.total, attack.natural, attack._has_naturals = total, natural, natural is not None
        attack._armor_class, attack._always_critical = armor_class, critical or attack._always_critical
        yield from attacks.report(self._runtime, attack)
        return attack

    def finish(self, attack: Attack) -> Act[Attack]:
        """Announce that an attack and its damage are over."""
        return attacks.finish(self._runtime, attack)

    def resolve(self, attacker: C, target: C, weapon: Weapon, *, tags: Iterable[str] = ()) -> Act[Attack]:
        """Make a whole attack by the standard rules. The world needs `Defenses`."""
        runtime = self._runtime
        if not (runtime.now.unclaimed and (attack := runtime.claim(Attack, attacker=attacker))):
            yield from attacks.declare(runtime, attack := _new(attacker, target, weapon, tags), may_throw=True)
        if attack.stopped is None:
            yield from attacks.roll(runtime, attack)
        return attack

    def unarmed(self, creature: C) -> Weapon:
        """What a creature strikes with when it uses no weapon."""
        return self._runtime.sheets.unarmed(creature)

    def weapons(self, creature: C) -> Sequence[Weapon]:
        """A creature's weapons, with its fist last if the rules give it one."""
        return self._runtime.sheets.weapons(creature)

    def pick_weapon(self, attacker: C, target: C, weapons: Sequence[Weapon], *, melee: bool = False) -> Weapon:
        """The first of some weapons that could attack a target, or `Refusal`: for range, cover or a charm."""
        runtime, using = self._runtime, "melee_weapon" if melee else "weapon"
        if runtime.geometry.has_map:
            return aiming.pick_weapon(runtime, attacker, target, weapons, using)
        return runtime.geometry.hopefully(aiming.pick_weapon, runtime, attacker, target, weapons, using)

    def enemies_in_range(self, attacker: C, weapons: Sequence[Weapon], *, melee: bool = False) -> list[C]:
        """The enemies that any of some weapons reaches, in turn order."""
        runtime, using = self._runtime, "melee_weapon" if melee else "weapon"
        return runtime.geometry.hopefully(targeting.enemies_in_range, runtime, attacker, weapons, using)

    def opportunity_weapons(self, creature: C) -> list[Weapon]:
        """What a creature threatens with."""
        return self._runtime.sheets.threatening_weapons(creature)

    def opportunity_cost(self, creature: C) -> Cost | None:
        """What an opportunity attack would cost a creature, `reaction` or `free`, or `None` if it cannot pay."""
        return self._runtime.sheets.opportunity_cost(creature)

    def can_take_opportunity(self, attacker: C, mover: C) -> bool:
        """Whether a creature would be offered an opportunity attack, were the mover to walk out of its reach now."""
        return self._runtime.geometry.hopefully(foresight.would_strike, self._runtime, attacker, mover)


def _new(attacker: C, target: C, weapon: Weapon, tags: Iterable[str]) -> Attack:
    if not isinstance(weapon, Weapon):
        raise HostError(f"`weapon` must be a Weapon, not {weapon!r:.60}.")
    attack = Attack(attacker, target, weapon, many(tags, "tags") if tags else ())
    if "opportunity" in attack.tags:
        attack._fixed = True
    return attack
