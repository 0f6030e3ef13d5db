"""The damage emitter."""

from triggers.engine.acts import attacks
from triggers.engine.acts import damage as acts
from triggers.engine.errors import HostError
from triggers.engine.hosting.emitters.base import Emitter
from triggers.engine.verdicts import Act, Attack, Damage
from triggers.events import DamagePart
from triggers.world import Creature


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
        runtime = self._runtime
        if damage := runtime.claim(Damage, target=target):
            return damage
        own = (DamagePart(max(amount, 0), damage_type.casefold(), attack.source if attack else None),)
        if attack is None:
            damage = Damage(dealer, target, own)
        else:
            riders = yield from attacks.roll_riders(runtime, attack)
            damage = attacks.damage_of(attack, (*own, *riders) if amount > 0 else riders, amount > 0)
        yield from acts.declare(runtime, damage)
        return damage

    def after(self, damage: Damage) -> Act[Damage]:
        """Announce that the damage was taken."""
        return acts.report(self._runtime, damage)

    def deal(
        self, dealer: Creature | None, target: Creature, amount: int, damage_type: str, *, attack: Attack | None = None
    ) -> Act[Damage]:
        """`before`, the subtraction and `after` in one. The world needs `Health`."""
        damage = yield from self.before(dealer, target, amount, damage_type, attack=attack)
        acts.subtract(self._runtime, damage)
        return (yield from self.after(damage))

    def heal(self, healer: Creature | None, target: Creature, amount: int) -> Act[int]:
        """Restore hit points, and return how many. The world needs `Health`."""
        yield from ()
        return acts.heal(self._runtime, healer, target, amount)
