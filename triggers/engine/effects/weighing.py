"""What an instance of damage comes to, after reductions, resistance and vulnerability."""

from collections.abc import Collection, Sequence

from triggers.engine.runtime import Runtime
from triggers.engine.state.grants import Immunity, Resistance, Vulnerability
from triggers.engine.verdicts import Damage
from triggers.events import DamagePart
from triggers.world import Qualified, Susceptibility

_ORDINARY = Susceptibility()
_DEFENSES = Immunity, Resistance, Vulnerability


def weighed_parts(runtime: Runtime, damage: Damage) -> tuple[DamagePart, ...]:
    """The parts after reductions, then resistance, then vulnerability. Halving rounds the sum down."""
    target, world = damage.target, runtime.host.resistances
    own = _ORDINARY if world is None else world.susceptibility(target)
    grants = target in runtime.ledger.gifts and any(type(g.gift) in _DEFENSES for g in runtime.ledger.gifts[target])
    petrified = "petrified" in runtime.roster.conditions(target)
    qualified = runtime.sheets.profile(target).qualified if damage._of_weapon else ()
    if damage._reductions or grants or petrified or qualified or own.resistant or own.immune or own.vulnerable:
        return _weighed(runtime, damage, own, qualified, petrified)
    return damage.parts


def _weighed(
    runtime: Runtime, damage: Damage, own: Susceptibility, qualified: Sequence[Qualified], petrified: bool
) -> tuple[DamagePart, ...]:
    parts, grants = damage.parts, runtime.ledger.gifts.get(damage.target, ())
    amounts = _reduced(damage)
    resisted = {grant.gift.name for grant in grants if type(grant.gift) is Resistance}.union(own.resistant)
    resisted.update(kind for one in damage._reductions if one.resist for kind in one.types or ("all",))
    ignored = {grant.gift.name for grant in grants if type(grant.gift) is Immunity}.union(own.immune)
    doubled = {grant.gift.name for grant in grants if type(grant.gift) is Vulnerability}.union(own.vulnerable)
    resists_all = petrified or "all" in resisted
    for kind in dict.fromkeys(part.damage_type for part in parts):
        alike = [index for index, part in enumerate(parts) if part.damage_type == kind]
        plain, tags = (
            [index for index in alike if index < damage._of_weapon],
            damage._attack and damage._attack.weapon.tags,
        )
        against = [one for one in qualified if kind in one.types and set(one.unless).isdisjoint(tags or ())]
        for index in plain if any(one.is_immunity for one in against) else ():
            amounts[index] = 0
        _halve(amounts, alike if resists_all or kind in resisted else plain if against else ())
        immune = kind in ignored or (petrified and kind == "poison" and runtime.settings.conditions != "2024")
        for index in alike:
            amounts[index] *= 0 if immune else 2 if kind in doubled or "all" in doubled else 1
    return tuple(DamagePart(n, p.damage_type, p.source, p.roll) for n, p in zip(amounts, parts, strict=True))


def so_far(damage: Damage, types: Collection[str] | None) -> dict[str, int]:
    """What each of some types comes to: after the reductions made so far, or once it is weighed, after everything."""
    totals: dict[str, int] = {}
    for part, amount in zip(damage.parts, _reduced(damage), strict=True):
        if not types or part.damage_type in types:
            totals[part.damage_type] = totals.get(part.damage_type, 0) + amount
    return totals


def _reduced(damage: Damage) -> list[int]:
    amounts = [part.amount for part in damage.parts]
    for points, half, _, types in damage._reductions:
        indexes = [index for index, part in enumerate(damage.parts) if not types or part.damage_type in types]
        _take_off(amounts, indexes, points)
        if half:
            _halve(amounts, indexes)
    return amounts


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
