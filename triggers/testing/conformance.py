"""Holding a host's world against the protocols in `triggers.world`."""

from collections.abc import Callable, Iterator

from triggers.content.errors import closest, printable
from triggers.engine import HostError
from triggers.engine.view.host import CAPABILITIES, capabilities
from triggers.testing import bodies, changes, reads, walls, writes
from triggers.testing.probe import Check, Fault, Probe
from triggers.wording import listing
from triggers.world import World

_NEED_A_MAP = ("Proximity", "LongReach", "Lines", "Shapes", "Relocation", "Bodies", "Barriers", "Compass")
_READS = (*reads.CHECKS, *bodies.CHECKS, *changes.READS, *walls.READS)
_WRITES = (*writes.CHECKS, *changes.WRITES, *walls.WRITES)


class ConformanceError(HostError):
    """A world that does not keep to the protocols. `faults` has one sentence for each thing that is wrong."""

    def __init__(self, world: str, faults: tuple[str, ...]) -> None:
        super().__init__(world, faults)
        self.faults = faults

    def __str__(self) -> str:
        return "\n  ".join([f"{self.args[0]} does not keep to the world protocols:", *self.faults])


def check_world(world: World | Callable[[], World]) -> tuple[str, ...]:
    """Check a world with at least two creatures in it, and return the names of the protocols that it implements.

    A world is only read. Give a function that makes one to have the methods that write checked too, each on
    a world of its own. Raises `ConformanceError` with every fault found.
    """
    __tracebackhide__ = True
    make = world if isinstance(world, type) or (callable(world) and not hasattr(world, "creatures")) else None
    subject = make() if make else world
    faults = list(_gaps(subject))
    # Every other check stands on the roster, and would only repeat its fault.
    broken_roster = list(_run(reads.roster, subject))
    faults += broken_roster
    if _applies(reads.roster, subject) and not broken_roster:
        faults += (fault for check in _READS for fault in _run(check, subject))
        # A world may keep its state in globals, so none is used once the next has been made.
        wanted = [check for check in _WRITES if _applies(check, subject)]
        faults += (fault for check in wanted if make for fault in _run(check, make()))
    if faults:
        raise ConformanceError(type(subject).__name__, tuple(map(printable, dict.fromkeys(faults))))
    has = capabilities(subject)
    return tuple(name for name in CAPABILITIES if name in has)


def _gaps(world: object) -> Iterator[str]:
    """The protocols that are begun and not finished, which the engine would pass over in silence."""
    known = {method for methods in CAPABILITIES.values() for method in methods}
    others = [name for name in dir(world) if name not in known and not name.startswith("_")]
    has = capabilities(world)
    for name, methods in CAPABILITIES.items():
        present = [f"{method}()" for method in methods if hasattr(world, method)]
        for method in methods if present or name == "World" else ():
            if not hasattr(world, method):
                unused = f", so the engine will not use {listing(present)}" if name != "World" else ""
                slip = next((other for other in others if closest(other, methods) == method), None)
                yield f"{name} lacks {method}(){unused}." + (f' Is "{slip}" meant for it?' if slip else "")
            elif not callable(getattr(world, method)):
                yield f"{name} needs {method} to be a method, and it is a {type(getattr(world, method)).__name__}."
        if name in has and name in _NEED_A_MAP and "Positions" not in has:
            yield f"{name} is of no use without Positions."


def _applies(check: Check, world: object) -> bool:
    return all(callable(getattr(world, method, None)) for method in check.methods)


def _run(check: Check, world: object) -> Iterator[str]:
    try:
        if _applies(check, world):
            check.function(Probe(world))
    except Fault as fault:
        yield str(fault)
