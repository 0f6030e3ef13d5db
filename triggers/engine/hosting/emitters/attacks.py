"""The attack emitter."""

from collections.abc import Iterable, Sequence

from triggers.engine.acts import attacks, foresight
from triggers.engine.effects import aiming, targeting
from triggers.engine.errors import HostError
from triggers.engine.hosting.emitters.base import Emitter, many
from triggers.engine.verdicts import Act, Attack
from triggers.world import Creature, Weapon


class Attacks(Emitter):
    """Publishes `on_target_attack`, `on_attack_hit` and `on_attack_miss`.

    Call `resolve` for a whole attack, or `declare`, `rolled`, the damage emitter and `finish` around your own.
    """

    __slots__ = ()

    def declare(self, attacker: Creature, target: Creature, weapon: Weapon, *, tags: Iterable[str] = ()) -> Act[Attack]:
        """Announce an attack. If it proceeds, roll against the verdict's `target` with its `bonus` and `roll_mode`."""
        runtime = self._runtime
        if not (runtime.now.unclaimed and (attack := runtime.claim(Attack, attacker=attacker))):
            yield from attacks.declare(runtime, attack := _new(attacker, target, weapon, tags), may_throw=True)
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
        attack._armor_class, attack._always_critical = armor_class, critical
        yield from attacks.report(self._runtime, attack)
        return attack

    def finish(self, attack: Attack) -> Act[Attack]:
        """Announce that an attack and its damage are over."""
        return attacks.finish(self._runtime, attack)

    def resolve(self, attacker: Creature, target: Creature, weapon: Weapon, *, tags: Iterable[str] = ()) -> Act[Attack]:
        """Make a whole attack by the standard rules. The world needs `Defenses`."""
        runtime = self._runtime
        if not (runtime.now.unclaimed and (attack := runtime.claim(Attack, attacker=attacker))):
            yield from attacks.declare(runtime, attack := _new(attacker, target, weapon, tags), may_throw=True)
        if attack.stopped is None:
            yield from attacks.roll(runtime, attack)
        return attack

    def unarmed(self, creature: Creature) -> Weapon:
        """What a creature strikes with when it uses no weapon."""
        return self._runtime.sheets.unarmed(creature)

    def weapons(self, creature: Creature) -> Sequence[Weapon]:
        """A creature's weapons, with its fist last if the rules give it one."""
        return self._runtime.sheets.weapons(creature)

    def pick_weapon(
        self, attacker: Creature, target: Creature, weapons: Sequence[Weapon], *, melee: bool = False
    ) -> Weapon:
        """The first of some weapons that could attack a target, or `Refusal`: for range, cover or a charm."""
        runtime, using = self._runtime, "melee_weapon" if melee else "weapon"
        if runtime.geometry.has_map:
            return aiming.pick_weapon(runtime, attacker, target, weapons, using)
        return runtime.geometry.hopefully(aiming.pick_weapon, runtime, attacker, target, weapons, using)

    def enemies_in_range(self, attacker: Creature, weapons: Sequence[Weapon], *, melee: bool = False) -> list[Creature]:
        """The enemies that any of some weapons reaches, in turn order."""
        runtime, using = self._runtime, "melee_weapon" if melee else "weapon"
        return runtime.geometry.hopefully(targeting.enemies_in_range, runtime, attacker, weapons, using)

    def opportunity_weapons(self, creature: Creature) -> list[Weapon]:
        """What a creature threatens with."""
        return self._runtime.sheets.threatening_weapons(creature)

    def opportunity_cost(self, creature: Creature) -> str | None:
        """What an opportunity attack would cost a creature, `reaction` or `free`, or `None` if it cannot pay."""
        return self._runtime.sheets.opportunity_cost(creature)

    def can_take_opportunity(self, attacker: Creature, mover: Creature) -> bool:
        """Whether a creature would be offered an opportunity attack, were the mover to walk out of its reach now."""
        return self._runtime.geometry.hopefully(foresight.would_strike, self._runtime, attacker, mover)


def _new(attacker: Creature, target: Creature, weapon: Weapon, tags: Iterable[str]) -> Attack:
    if not isinstance(weapon, Weapon):
        raise HostError(f"`weapon` must be a Weapon, not {weapon!r:.60}.")
    attack = Attack(attacker, target, weapon, many(tags, "tags") if tags else ())
    if "opportunity" in attack.tags:
        attack._fixed = True
    return attack
