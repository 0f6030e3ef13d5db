"""Which of the protocols in `triggers.world` a host's world implements."""

from triggers import world as protocols

CAPABILITIES: dict[str, tuple[str, ...]] = {
    name: tuple(method for method in vars(protocol) if not method.startswith("_"))
    for name, protocol in vars(protocols).items()
    if getattr(protocol, "_is_protocol", False) and protocol.__module__ == protocols.__name__
}
"""The methods of each protocol."""


def capabilities(world: object) -> frozenset[str]:
    """The names of the protocols that a world implements in full."""
    return frozenset(name for name, methods in CAPABILITIES.items() if all(hasattr(world, m) for m in methods))
