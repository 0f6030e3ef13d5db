"""How a casting begins: it opens, runs its first effects, and takes hold."""

from triggers import events
from triggers.content.areas import Zone
from triggers.content.conditions.base import BaseCondition
from triggers.content.spell import Entry
from triggers.engine.acts import counters, displacement, ending, grants, register
from triggers.engine.acts.running import fire
from triggers.engine.effects import conditions
from triggers.engine.effects.firing import Firing
from triggers.engine.effects.matching import passes
from triggers.engine.runtime import Runtime
from triggers.engine.state.casting import INSTANT, LASTING, STANDING, Casting
from triggers.engine.state.grants import Flag
from triggers.engine.verdicts import Act, Cast, Damage
from triggers.world import Creature, Shape


def stand(runtime: Runtime, entry: Entry, owner: Creature, *, afresh: bool) -> None:
    """Give a creature a feature, or have it listen for a reaction spell's moment."""
    casting = Casting(runtime.new_id(), STANDING, entry, owner, (owner,), entry.level, None, {}, {}, established=True)
    register.enter(runtime, casting)
    if entry.counters and entry.kind == "spell":
        casting.counters = counters.starting(runtime, entry, owner, 0)
    elif entry.own_counters:
        counters.open_own(runtime, entry, owner, afresh=afresh)
    for flag in getattr(entry, "flags", ()):
        grants.give(runtime, owner, casting, Flag(flag), quiet=True)


def take_effect(runtime: Runtime, entry: Entry, cast: Cast, offer: Firing | None = None) -> Act[None]:
    """Open a casting, run its first effects, and let it take hold. They answer the act that it was `offer`ed on."""
    with runtime.bus.because(cast.event):
        if entry.zone and not entry.zone.follows and cast.caster in runtime.ledger.off_map:
            return
        if entry.duration_at(cast.slot).concentration and cast.caster in runtime.ledger.concentration:
            yield from ending.break_concentration(runtime, cast.caster)
            if runtime.now.upset and not runtime.roster.is_able(cast.caster):
                return
        casting = _open(runtime, entry, cast)
        if runtime.ledger.screens:
            _spare_the_shielded(runtime, casting)
            yield from displacement.clear_walls(runtime, casting)
        if entry.targets.only:
            yield from _spare_the_unfit(runtime, casting, entry.targets.only)
        is_wasted = entry.aim == "creatures" and bool(cast.targets) and not casting.targets
        if offer and isinstance(offer.verdict, Damage):
            casting.damage_type = offer.damage_type("same")
        for position, effect in entry.first_effects:
            if casting.ended or is_wasted:
                break
            firing = Firing(runtime, casting, effect, position, None, None)
            firing.place, firing.weapons, firing.fixed = cast.at, (cast._weapon,) if cast._weapon else None, cast._fixed
            firing.named = cast._named
            if offer:
                firing.event, firing.verdict, firing.damage_types = offer.event, offer.verdict, offer.damage_types
                firing.actor, firing.recipient = offer.actor, offer.recipient
            reason = (
                None if effect.when is None and not effect.spends else (yield from runtime.measured(passes, firing))
            )
            if reason is None:
                yield from fire(firing)
            elif runtime.explain:
                silence = events.Silence(runtime.bus.last_id, entry.id, cast.caster, effect.trigger.type, reason)
                runtime.bus.silences.append(silence)
        yield from _establish(runtime, casting)


def zone_shape(runtime: Runtime, entry: Entry, zone: Zone, cast: Cast) -> Shape:
    """Where a cast puts a zone that follows no one."""
    start = cast.caster if entry.starts_at_owner(zone) or cast.at is None else None
    shape = runtime.zones.place(zone, cast.slot - entry.level, start, cast.at, cast.through)
    return displacement.off_creatures(runtime, shape, cast.caster) if runtime.zones.applies(zone.vacant) else shape


def _open(runtime: Runtime, entry: Entry, cast: Cast) -> Casting:
    """Start a casting. It hears nothing until it is established, so its own first effects never set it off."""
    owner, kind = cast.caster, INSTANT if entry.duration.type == "instantaneous" else LASTING
    if entry.pools:
        counters.open_pools(runtime, owner, [entry])
    counts = counters.starting(runtime, entry, owner, cast.slot) if entry.counters and entry.kind == "spell" else {}
    profile = runtime.sheets.profile(owner)
    casting = Casting(runtime.new_id(), kind, entry, owner, cast.targets, cast.slot, profile, counts, {})
    if entry.zone and not entry.zone.follows:
        casting.shape = zone_shape(runtime, entry, entry.zone, cast)
        if entry.zone.shape in ("wall", "ring"):
            casting.is_front_behind = bool(cast._named) and runtime.geometry.position(cast._named[0]) != cast.at
            casting.front = runtime.geometry.position(cast._named[0] if casting.is_front_behind else owner)
    register.enter(runtime, casting)
    runtime.now.unfinished.append(casting)
    cast.casting = casting.id
    if casting.shape:
        runtime.bus.record(events.ZonePlaced(owner, entry.id, casting.id, casting.shape.origin))
    return casting


def _spare_the_shielded(runtime: Runtime, casting: Casting) -> None:
    for creature in dict.fromkeys(casting.targets):
        if shield := runtime.zones.shield(casting, creature):
            runtime.journal.set(casting, "targets", tuple(other for other in casting.targets if other != creature))
            runtime.bus.record(events.Unaffected(creature, casting.entry.id, f"it is in {shield.entry.name}"))


def _spare_the_unfit(runtime: Runtime, casting: Casting, test: BaseCondition) -> Act[None]:
    firing = Firing.before_use(runtime, casting.entry, casting.owner)
    firing.casting, firing.target, firing.slot = casting, casting.targets, casting.slot
    fit, unfit = yield from runtime.measured(conditions.partition, test, firing, "target")
    runtime.journal.set(casting, "targets", fit)
    for creature in dict.fromkeys(unfit):
        firing.target = (creature,)
        reason = yield from runtime.measured(conditions.why_not, test, firing)
        runtime.bus.record(events.Unaffected(creature, casting.entry.id, reason))


def _establish(runtime: Runtime, casting: Casting) -> Act[None]:
    """Finish opening a casting. A lasting one takes hold; any other stays only for its timed grants."""
    entry, journal = casting.entry, runtime.journal
    if casting.kind is LASTING and not casting.ended:
        journal.set(casting, "targets", tuple(dict.fromkeys(casting.targets)))
        for target in casting.targets:
            yield from _settle_rivals(runtime, casting, target)
        if not (casting.targets or entry.zone):
            yield from ending.end(runtime, casting, "no_target")
    runtime.now.unfinished.remove(casting)
    if casting.kind is not LASTING or casting.ended:
        register.strike_if_spent(runtime, casting)
        return
    register.take_hold(runtime, casting)
    if (cost := entry.sustain_cost) and cost.at_once and cost.optional and runtime.ledger.active == casting.owner:
        journal.set(casting, "due", True)
    runtime.bus.record(events.CastingStarted(casting.owner, entry.id, casting.id, casting.targets))


def _settle_rivals(runtime: Runtime, casting: Casting, target: Creature) -> Act[None]:
    for rival in runtime.castings.on(target):
        if rival.entry.id != casting.entry.id or casting.ended:
            continue
        if casting.entry.stacking == "strongest":
            weaker = rival if casting.strength >= rival.strength else casting
            yield from ending.release(runtime, weaker, target, "replaced")
        elif rival.owner == casting.owner:
            yield from ending.release(runtime, rival, target, "replaced")
