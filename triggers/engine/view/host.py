"""Which of the protocols in `triggers.world` a host's world implements."""

from typing import Any

from triggers import world as protocols
from triggers.world import World

CAPABILITIES: dict[str, tuple[str, ...]] = {
    name: tuple(method for method in vars(protocol) if not method.startswith("_"))
    for name, protocol in vars(protocols).items()
    if getattr(protocol, "_is_protocol", False) and protocol.__module__ == protocols.__name__
}
"""The methods of each protocol."""


def capabilities(world: object) -> frozenset[str]:
    """The names of the protocols that a world implements in full."""
    return frozenset(name for name, methods in CAPABILITIES.items() if all(hasattr(world, m) for m in methods))


class Host:
    """The world, under the name of each protocol that it has, and `None` under the others."""

    __slots__ = (
        "attack_economy", "barriers", "bodies", "compass", "conditions", "cover", "dashing", "defenses", "distances",
        "economy", "forms", "has", "health", "lines", "long_reach", "map", "max_health", "mortality", "presence",
        "proximity", "refreshing", "refunds", "relocation", "resistances", "shapes", "sides", "sight", "slots",
        "summons", "temp_health", "weapons", "world",
    )  # fmt: skip

    def __init__(self, world: World, has: frozenset[str]) -> None:
        self.world, self.has = world, has
        host: Any = world
        self.weapons: protocols.Weapons | None = host if "Weapons" in has else None
        self.economy: protocols.Economy | None = host if "Economy" in has else None
        self.slots: protocols.Slots | None = host if "Slots" in has else None
        self.health: protocols.Health | None = host if "Health" in has else None
        self.temp_health: protocols.TemporaryHealth | None = host if "TemporaryHealth" in has else None
        self.defenses: protocols.Defenses | None = host if "Defenses" in has else None
        self.resistances: protocols.Resistances | None = host if "Resistances" in has else None
        self.conditions: protocols.Conditions | None = host if "Conditions" in has else None
        self.map: protocols.Positions | None = host if "Positions" in has else None
        self.distances: protocols.Distances | None = host if "Distances" in has else None
        self.proximity: protocols.Proximity | None = host if "Positions" in has and "Proximity" in has else None
        self.sight: protocols.Sight | None = host if "Sight" in has else None
        self.lines: protocols.Lines | None = host if "Lines" in has else None
        self.shapes: protocols.Shapes | None = host if "Shapes" in has else None
        self.bodies: protocols.Bodies | None = host if "Positions" in has and "Bodies" in has else None
        self.mortality: protocols.Mortality | None = host if "Mortality" in has else None
        self.max_health: protocols.MaximumHealth | None = host if "MaximumHealth" in has else None
        self.cover: protocols.Cover | None = host if "Cover" in has else None
        self.attack_economy: protocols.AttackEconomy | None = host if "AttackEconomy" in has else None
        self.relocation: protocols.Relocation | None = host if "Relocation" in has else None
        self.presence: protocols.Presence | None = host if "Presence" in has else None
        self.summons: protocols.Summons | None = host if "Summons" in has else None
        self.forms: protocols.Forms | None = host if "Forms" in has else None
        self.sides: protocols.Sides | None = host if "Sides" in has else None
        self.barriers: protocols.Barriers | None = host if "Barriers" in has else None
        self.compass: protocols.Compass | None = host if "Compass" in has else None
        self.dashing: protocols.Dashing | None = host if "Dashing" in has else None
        self.long_reach: protocols.LongReach | None = host if "LongReach" in has else None
        self.refreshing: protocols.Refreshing | None = host if "Refreshing" in has else None
        self.refunds: protocols.Refunds | None = host if "Refunds" in has else None
