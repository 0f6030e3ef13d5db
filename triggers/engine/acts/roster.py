"""Creatures that join and leave, and what the engine holds for each."""

from collections.abc import Collection, Iterable

from triggers import events
from triggers.content.errors import did_you_mean
from triggers.content.spell import Entry, Feature, Spell
from triggers.content.words import ABILITIES
from triggers.engine.acts import castings, counters, ending, grants, mortality, register
from triggers.engine.errors import HostError
from triggers.engine.needs import require
from triggers.engine.runtime import Runtime
from triggers.engine.state.casting import LASTING
from triggers.engine.state.grants import Away, Controlled, Flag, Form, Grant, StatChange, Status
from triggers.engine.state.ledger import LEGENDARY
from triggers.engine.verdicts import Act
from triggers.wording import listing
from triggers.world import SIZES, Creature

_OF_ACTIONS = ("disengaging", "dodging")


def features_of(runtime: Runtime, creature: Creature) -> list[str]:
    """The ids of all of a creature's features."""
    common, profile = (*runtime.library.universal, *runtime.settings.features), runtime.sheets.profile(creature)
    own = [getattr(own, "id", "") for own in profile.own_features] if profile.own_features else ()
    return list(dict.fromkeys((*common, *profile.features, *own)))


def equip(runtime: Runtime, creature: Creature, *, is_new: bool = True) -> None:
    """Bring what the engine holds for a creature in line with its profile. What it already had keeps its state.

    Unless it `is_new`, only its form has changed, and a feature that comes back to it is as spent as it was.
    """
    profile = runtime.sheets.profile(creature)
    if creature in runtime.ledger.gone:
        runtime.journal.drop(runtime.ledger.gone, creature)
        runtime.journal.drop(runtime.ledger.off_map, creature)
    named = (("feature", features_of(runtime, creature)), ("spell", profile.spells))
    entries = [_loaded(runtime, creature, kind, name) for kind, names in named for name in names]
    standing = {entry.id: entry for entry in entries if _stands(entry)}
    riders = [weapon.on_hit for weapon in runtime.sheets.weapons(creature) if isinstance(weapon.on_hit, Feature)]
    if profile.own_features or riders:
        require(runtime.host, (*profile.own_features, *riders), runtime.host_resolves)
    counters.open_pools(runtime, creature, entries)
    if profile.innate:
        counters.open_innate(runtime, creature)
    if profile.legendary_actions and LEGENDARY not in runtime.ledger.pools.get(creature, ()):
        counters.fill(runtime, creature, {LEGENDARY: profile.legendary_actions})
    index(runtime, creature, entries)
    if runtime.settings.dying and is_new:
        mortality.settle(runtime, creature)
    if creature in runtime.ledger.members:
        _unequip(runtime, creature, standing, (*profile.flags, *_OF_ACTIONS))
        if runtime.sheets.profile(creature) != profile:
            return  # a feature took a form with it, and that has equipped the creature again
    kept = [runtime.ledger.castings[key].entry.id for key in runtime.ledger.standing.get(creature, ())]
    runtime.journal.put(runtime.ledger.members, creature, True)
    for flag in profile.flags:
        grants.give(runtime, creature, None, Flag(flag), quiet=True)
    for entry in (entry for name, entry in standing.items() if name not in kept):
        castings.stand(runtime, entry, creature, afresh=is_new)


def index(runtime: Runtime, creature: Creature, entries: Iterable[Entry | None]) -> None:
    """Note what sets a creature apart, given its features, so that the others cost nothing for it."""
    ledger, profile = runtime.ledger, runtime.sheets.profile(creature)
    if profile.size not in SIZES:
        raise HostError(f"{creature}'s `size` cannot be {profile.size!r}: it takes {listing(SIZES, 'or')}.")
    register.note_bulk(runtime, creature)
    register.mark(runtime, ledger.recharging, creature, any(getattr(entry, "recharge", None) for entry in entries))
    register.mark(runtime, ledger.legendary, creature, profile.legendary_actions > 0)


def renew(runtime: Runtime, creature: Creature) -> None:
    """Give a creature its features and reactions as the library now has them. What it has spent stays spent."""
    for casting in [runtime.ledger.castings[key] for key in runtime.ledger.standing.get(creature, ())]:
        if casting.entry != runtime.entry_of(creature, casting.entry.id):
            ending.discard(runtime, casting, "dismissed")
    equip(runtime, creature, is_new=False)


def join(runtime: Runtime, creature: Creature) -> None:
    """Take in a creature that is new, or back, or changed."""
    ledger = runtime.ledger
    grants.take(runtime, creature, lambda grant: _is_lost(runtime, creature, grant), undo=False)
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
        yield from mortality.lose_hold(runtime, creature)
        for casting in runtime.castings.on(creature) if runtime.roster.bears(creature, Away("gone")) else ():
            if casting.kind is LASTING:
                yield from ending.release(runtime, casting, creature)
        grants.take(runtime, creature, lambda grant: type(grant.gift) is Away, undo=False)
        grants.take(runtime, creature, _is_in_the_world)
        while creature in ledger.standing:
            _unequip(runtime, creature)
        _unequip(runtime, creature)
    for grant in (grant for grant in ledger.grants.get(creature, ()) if grant.casting is None):
        grants.forget(runtime, creature, grant)
    gone = (*ledger.gone_before.get(creature, ()), creature)
    journal.drop(ledger.gone_before, creature)
    for table in ledger.members, ledger.bulky, ledger.recharging, ledger.legendary:
        journal.drop(table, creature)
    journal.drop(ledger.trails, creature)
    journal.drop(ledger.rounds_dead, creature)
    journal.put(ledger.off_map, creature, True)
    for one in gone:
        journal.put(ledger.gone, one, ledger.active == creature or ledger.gone.get(one, False))
    order = list(runtime.host.world.creatures())
    later = order[order.index(creature) + 1 :] + order
    if (heir := next((other for other in later if other not in ledger.gone), None)) is not None:
        journal.put(ledger.gone_before, heir, (*gone, *ledger.gone_before.get(heir, ())))


def _is_in_the_world(grant: Grant) -> bool:
    """Whether a casting's gift has changed the creature itself, so that no later one of its id may bear it."""
    gift = grant.gift
    is_stat = type(gift) is StatChange and gift.name in ("max_hp", "size", *ABILITIES)
    return grant.casting is not None and (is_stat or type(gift) in (Form, Controlled))


def _is_lost(runtime: Runtime, creature: Creature, grant: Grant) -> bool:
    """Whether it is of a condition that a creature has come back without. One that it is immune to is only hidden."""
    gift, world = grant.gift, runtime.host.conditions
    if type(gift) is not Status or world is None:
        return False
    return gift.name not in world.conditions(creature) and not runtime.roster.is_immune(creature, gift.name)


def _loaded(runtime: Runtime, creature: Creature, kind: str, name: str) -> Entry:
    entry = runtime.entry_of(creature, name) if kind == "feature" else runtime.entry(name)
    if entry is None or entry.kind != kind:
        raise HostError(
            f'{creature} has the {kind} "{name}", which is not loaded.{did_you_mean(name, runtime.library)}'
        )
    return entry


def _unequip(runtime: Runtime, creature: Creature, keep: Collection[str] = (), flags: Collection[str] = ()) -> None:
    """Take away a creature's standing castings and own flags, but for those named."""
    ledger = runtime.ledger
    standing = [ledger.castings[key] for key in ledger.standing.get(creature, ())]
    for casting in (casting for casting in standing if casting.entry.id not in keep):
        ending.discard(runtime, casting, "dismissed")
    grants.take(
        runtime, creature, lambda g: g.casting is None and type(g.gift) is Flag and g.gift.name not in flags, undo=False
    )


def _stands(entry: Entry) -> bool:
    """Whether having it takes a standing casting. A feature that is used needs one only for counters and flags."""
    return bool(entry.cast_on if isinstance(entry, Spell) else not entry.cost or entry.own_counters or entry.flags)
