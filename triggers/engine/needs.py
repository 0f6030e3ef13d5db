"""What content needs of a world, so that a lack shows when it is loaded and not in the middle of a fight."""

import warnings
from collections.abc import Collection, Iterable, Iterator

from triggers.content.settings import Settings
from triggers.content.spell import Entry, Spell
from triggers.engine.errors import HostError
from triggers.engine.view.host import CAPABILITIES, Host
from triggers.wording import listing

REQUESTS = {
    "attack": ("Defenses",),
    "weapon_attack": (),
    "save": ("Defenses",),
    "check": (),
    "damage": ("Health",),
    "move": ("Positions", "Relocation"),
    "summon": ("Summons",),
}
"""The acts that a host may resolve itself, and what the standard resolver needs in its place."""

_EVERYTHING = frozenset(CAPABILITIES) - {"Distances", "LongReach", "Refreshing"}


def check_host(host: Host, host_resolves: Collection[str]) -> None:
    """Raise `HostError` for a wrong `host_resolves`, and warn of each protocol that the world has only half of."""
    if unknown := {host_resolves} if isinstance(host_resolves, str) else set(host_resolves) - set(REQUESTS):
        raise HostError(
            f"host_resolves takes a list of {listing(REQUESTS)}, not {listing(map(repr, sorted(unknown)))}."
        )
    for name in (name for name in CAPABILITIES if name not in host.has and name != "World"):
        if there := [f"{method}()" for method in CAPABILITIES[name] if callable(getattr(host.world, method, None))]:
            message = f"{type(host.world).__name__} lacks {_lacks(host, name)} of {name}, so the engine will not use "
            warnings.warn(f"{message}{listing(there)}.", RuntimeWarning, stacklevel=4)


def require_for(host: Host, settings: Settings) -> None:
    """Raise `HostError` unless the world can play by the settings."""
    needed = ("Health", "Conditions", "Mortality") if settings.dying else ()
    if lacks := [f"{name}, which lacks {_lacks(host, name)}" for name in needed if name not in host.has]:
        raise HostError(f'The setting "dying" needs {"; and ".join(lacks)}. Add that, or set "dying": false.')


def require(host: Host, entries: Iterable[Entry], host_resolves: Collection[str]) -> None:
    """Raise `HostError`, naming each missing method and who needs it, unless the world can run the entries."""
    missing: dict[tuple[str, str], dict[str, None]] = {}
    if "World" not in host.has:
        missing["World", ""] = {"the engine": None}
    for entry in () if host.has >= _EVERYTHING else entries:
        needs = set(_needs(entry))
        if "attack" in needs and "attack" not in host_resolves:
            needs.add("damage")
        for need in sorted(needs - set(host_resolves)):
            for capability in REQUESTS.get(need, (need,)):
                if capability not in host.has:
                    missing.setdefault((capability, need if need in REQUESTS else ""), {})[entry.id] = None
    lines = []
    for (capability, request), users in missing.items():
        other_way = f', or else "{request}" in host_resolves' if request else ""
        lines.append(f"  {listing(users)}: needs {capability}, which lacks {_lacks(host, capability)}{other_way}")
    if lines:
        raise HostError("\n".join([f"{type(host.world).__name__} cannot run this content:", *lines]))


def _lacks(host: Host, capability: str) -> str:
    return listing(f"{name}()" for name in CAPABILITIES[capability] if not hasattr(host.world, name))


def _needs(entry: Entry) -> Iterator[str]:
    if entry.duration.concentration:
        yield "save"
    for shape in entry.area, entry.zone:
        if shape:
            yield from ("Positions",) if shape.shape in ("radius", "ring") else ("Positions", "Shapes")
            yield from ["Compass"] if shape.width else ()
    if entry.zone and entry.zone.solid:
        yield from ("Barriers", "Relocation")
    offers = entry.offers if isinstance(entry, Spell) else []
    for effect in (*entry.effects, *offers):
        yield from ["Economy"] if effect.offer == "reaction" else ()
        yield from ["Slots"] if effect.slot or (offers and entry.level) else ()
    for path, part in entry.parts():
        # A world with no conditions has nobody whom a condition would rule out as a target.
        yield from (need for need in part.world_needs() if need != "Conditions" or path[0] != "targets")
