"""Creatures that join and leave, and what the engine holds for each."""

from collections.abc import Collection

from triggers import events
from triggers.content.errors import did_you_mean
from triggers.content.spell import Entry, Spell
from triggers.engine.acts import castings, counters, ending, grants
from triggers.engine.errors import HostError
from triggers.engine.needs import require
from triggers.engine.runtime import Runtime
from triggers.engine.state.grants import Flag
from triggers.engine.verdicts import Act
from triggers.world import Creature

_OF_ACTIONS = ("disengaging", "dodging")


def features_of(runtime: Runtime, creature: Creature) -> list[str]:
    """The ids of all of a creature's features."""
    common, profile = (*runtime.library.universal, *runtime.settings.features), runtime.sheets.profile(creature)
    return list(dict.fromkeys((*common, *profile.features, *(getattr(own, "id", "") for own in profile.own_features))))


def equip(runtime: Runtime, creature: Creature) -> None:
    """Bring what the engine holds for a creature in line with its profile. What it already had keeps its state."""
    profile = runtime.sheets.profile(creature)
    runtime.journal.drop(runtime.ledger.gone, creature)
    named = (("feature", features_of(runtime, creature)), ("spell", profile.spells))
    entries = [_loaded(runtime, creature, kind, name) for kind, names in named for name in names]
    standing = {entry.id: entry for entry in entries if _stands(entry)}
    if profile.own_features:
        require(runtime.host, profile.own_features, runtime.host_resolves)
    counters.open_pools(runtime, creature, entries)
    kept = _unequip(runtime, creature, standing, (*profile.flags, *_OF_ACTIONS))
    runtime.journal.put(runtime.ledger.members, creature, True)
    for flag in profile.flags:
        grants.give(runtime, creature, None, Flag(flag), quiet=True)
    for entry in (entry for name, entry in standing.items() if name not in kept):
        castings.stand(runtime, entry, creature)


def join(runtime: Runtime, creature: Creature) -> None:
    """Take in a creature that is new, or back, or changed."""
    ledger = runtime.ledger
    equip(runtime, creature)
    for heir in [heir for heir, gone in ledger.gone_before.items() if creature in gone]:
        runtime.journal.remove(ledger.gone_before, heir, creature)
    runtime.bus.record(events.CreatureJoined(creature, runtime.roster.name(creature)))


def leave(runtime: Runtime, creature: Creature) -> Act[None]:
    """Let a creature go. Its place in the order is kept, so that spells by it and on it can run their time."""
    ledger, journal, bus = runtime.ledger, runtime.journal, runtime.bus
    if creature not in runtime.host.world.creatures():
        raise HostError(f"Report that {creature} was removed before taking it out of the world.")
    with bus.because(bus.record(events.CreatureLeft(creature))):
        yield from ending.break_concentration(runtime, creature)
        _unequip(runtime, creature)
    gone = (*ledger.gone_before.get(creature, ()), creature)
    journal.drop(ledger.gone_before, creature)
    journal.drop(ledger.members, creature)
    for one in gone:
        journal.put(ledger.gone, one, ledger.active == creature or ledger.gone.get(one, False))
    order = list(runtime.host.world.creatures())
    later = order[order.index(creature) + 1 :] + order
    if (heir := next((other for other in later if other not in ledger.gone), None)) is not None:
        journal.put(ledger.gone_before, heir, (*gone, *ledger.gone_before.get(heir, ())))


def _loaded(runtime: Runtime, creature: Creature, kind: str, name: str) -> Entry:
    entry = runtime.entry_of(creature, name) if kind == "feature" else runtime.entry(name)
    if entry is None or entry.kind != kind:
        raise HostError(
            f'{creature} has the {kind} "{name}", which is not loaded.{did_you_mean(name, runtime.library)}'
        )
    return entry


def _unequip(
    runtime: Runtime, creature: Creature, keep: Collection[str] = (), flags: Collection[str] = ()
) -> list[str]:
    """Take away a creature's standing castings and own flags, but for those named. Returns the ids kept."""
    ledger = runtime.ledger
    standing = [ledger.castings[key] for key in ledger.standing.get(creature, ())]
    for casting in (casting for casting in standing if casting.entry.id not in keep):
        ending.discard(runtime, casting, "dismissed")
    grants.take(
        runtime, creature, lambda g: g.casting is None and type(g.gift) is Flag and g.gift.name not in flags, undo=False
    )
    return [casting.entry.id for casting in standing if not casting.ended]


def _stands(entry: Entry) -> bool:
    """Whether having it takes a standing casting. A feature that is used needs one only for counters and flags."""
    return bool(entry.cast_on if isinstance(entry, Spell) else not entry.cost or entry.counters or entry.flags)
