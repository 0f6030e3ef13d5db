"""The damage emitter."""

from collections.abc import Mapping
from typing import Any

from triggers.engine.acts import attacks
from triggers.engine.acts import damage as acts
from triggers.engine.errors import HostError
from triggers.engine.hosting.emitters.base import C, Emitter, P
from triggers.engine.verdicts import Act, Attack, Damage
from triggers.events import DamagePart

Amounts = int | Mapping[str, int]


class Damages(Emitter[C, P]):
    """Publishes `on_damage_dealt`, `on_damage_taken` and `on_drop`.

    Call `deal` to have hit points changed for you, or `before` and `after` around your own subtraction.
    """

    __slots__ = ()

    def before(
        self, dealer: C | None, target: C, amount: Amounts, damage_type: str | None = None, *,
        attack: Attack | None = None,
    ) -> Act[Damage]:  # fmt: skip
        """Announce damage: an amount and its type, or an amount for each type. Take the verdict's off, then `after`.

        For a hit, pass the `attack` and the weapon's own damage: the dice that ride on it are added here.
        """
        runtime, own = self._runtime, _parts(amount, damage_type, attack.source if attack else None)
        if damage := runtime.claim(Damage, target=target):
            return damage
        if attack is None:
            damage = Damage(dealer, target, own)
        else:
            if own := tuple(part for part in own if part.amount):
                attacks.retype(attack, own[0].damage_type)
            damage = attacks.damage_of(attack, (*own, *(yield from attacks.roll_riders(runtime, attack))), len(own))
        yield from acts.declare(runtime, damage)
        return damage

    def after(self, damage: Damage, *, landed: Amounts | None = None) -> Act[Damage]:
        """Announce that the damage was taken. If your own rules changed it, say what `landed`: in all, or by type."""
        if landed is not None and damage.proceeds and not damage._reported:
            acts.restate(damage, max(landed, 0) if isinstance(landed, int) else _parts(landed, None, None))
        return acts.report(self._runtime, damage)

    def deal(
        self, dealer: C | None, target: C, amount: Amounts, damage_type: str | None = None, *,
        attack: Attack | None = None,
    ) -> Act[Damage]:  # fmt: skip
        """`before`, the subtraction and `after` in one. The world needs `Health`."""
        damage = yield from self.before(dealer, target, amount, damage_type, attack=attack)
        acts.subtract(self._runtime, damage)
        return (yield from self.after(damage))

    def heal(self, healer: C | None, target: C, amount: int) -> Act[int]:
        """Restore hit points, and return how many. The world needs `Health`."""
        yield from ()
        return acts.heal(self._runtime, healer, target, amount)


def _parts(amount: Amounts, damage_type: str | None, source: str | None) -> tuple[DamagePart, ...]:
    by_type: Mapping[Any, Any] = amount if isinstance(amount, Mapping) else {damage_type: amount}
    for kind, points in by_type.items():
        if not isinstance(points, int):
            raise HostError(f"`amount` must be a whole number, not {points!r}. Roll dice with `engine.roll`.")
        if not isinstance(kind, str) or (damage_type is not None and by_type is amount):
            raise HostError("Give an amount and its `damage_type`, or else only a mapping from types to amounts.")
    return tuple(DamagePart(max(points, 0), kind.casefold(), source) for kind, points in by_type.items())
