"""Casting a spell."""

import re
import warnings
from collections.abc import Sequence
from functools import partial
from itertools import cycle, islice

from triggers import events
from triggers.content.spell import Entry, Feature, Spell
from triggers.content.triggers.casting import OnTargetCast
from triggers.engine.acts import castings, counters, economy, ending, grants
from triggers.engine.acts.dispatch import check_again, dispatch
from triggers.engine.effects import aiming, spellcasting
from triggers.engine.effects.firing import Firing
from triggers.engine.effects.matching import QUALIFIERS
from triggers.engine.errors import Refusal
from triggers.engine.runtime import Runtime
from triggers.engine.state.ledger import innate_pool
from triggers.engine.verdicts import Act, Cast
from triggers.wording import listing, with_article
from triggers.world import Creature, Place, Weapon


def aimed(
    runtime: Runtime,
    entry: Entry,
    owner: Creature,
    named: tuple[Creature, ...],
    slot: int,
    at: Place | None,
    through: Place | None = None,
    also: Sequence[Place] = (),
    weapon: Weapon | None = None,
) -> Cast:
    """A cast or use, with all those that it goes at worked out."""
    if entry.aim == "place" and at is None and named:
        at = runtime.geometry.edge(named[0], runtime.geometry.position(owner))
    lacks_place = entry.aim == "place" and at is None and (entry.area or entry.zone)
    if lacks_place or (entry.aim == "creatures" and not named and not (entry.takes_a_place and at is not None)):
        raise Refusal("no_target", f"{entry.name} needs a {'place' if entry.aim == 'place' else 'target'}.")
    if entry.area:
        is_own, zones, caught = entry.starts_at_owner(entry.area), runtime.zones, dict[Creature, None]()
        for place in at, *also:
            shape = zones.place(entry.area, slot - entry.level, owner if is_own else None, place, through)
            for lane in zones.lanes(entry.area, shape):
                caught |= dict.fromkeys(zones.caught(entry.area, lane, owner, is_own or entry.targets.others, is_own))
        targets = tuple(runtime.roster.in_turn_order(list(caught)))
        if entry.targets.states:
            targets = tuple(target for target in targets if runtime.roster.life(target) in entry.targets.states)
    elif entry.aim != "creatures":
        targets = (owner,) if entry.range.type == "self" else ()
    elif entry.targets.split:
        count = entry.targets.limit(runtime.sheets.profile(owner).level, slot - entry.level)
        targets = tuple(islice(cycle(named), count))
    else:
        targets = tuple(dict.fromkeys(named))
    cast = Cast(owner, entry.id, slot, targets, at)
    cast._entry, cast._does, cast._tags, cast.through = entry, entry.does, entry.tags, through
    cast.also, cast._weapon = tuple(also), weapon
    cast._area, cast._range, cast._named = entry.area is not None, entry.range.feet, named
    return cast


def pay(runtime: Runtime, spell: Spell, caster: Creature, cost: str, slot: int) -> Act[object]:
    """Spend an action on a spell, with a slot or else an innate use."""
    innate = runtime.sheets.profile(caster).innate.get(spell.id)
    if innate and innate.uses is not None:
        counters.take_from(runtime, caster, innate_pool(innate.pool or spell.id), 1)
    return economy.charge(runtime, caster, cost, 0 if innate else slot)


def refund(runtime: Runtime, cast: Cast) -> None:
    """Give back the slot of a spell that was stopped."""
    caster, world = cast.caster, runtime.host.refunds
    assert world is not None
    if cast.slot and runtime.roster.is_present(caster) and cast.spell not in runtime.sheets.profile(caster).innate:
        world.restore_slot(caster, cast.slot)
        runtime.bus.record(events.SlotRestored(caster, cast.slot))
        grants.take(runtime, caster, lambda grant: grant.gift == spellcasting.SLOT_SPENT)


def at_one(
    runtime: Runtime, spell: Spell, caster: Creature, target: Creature, slot: int, offer: Firing | None = None
) -> Act[None]:
    """Pay a slot, and cast a spell at one creature alone. Its first effects answer the act that it was `offer`ed on."""
    slot = spellcasting.innate_level(runtime, caster, spell) or slot
    yield from pay(runtime, spell, caster, "free", slot)
    cast = aimed(runtime, spell, caster, (target,), slot, None)
    cast._fixed = True
    yield from perform(runtime, spell, cast, offer)


def by_name(runtime: Runtime, name: str, level: int | None, caster: Creature, target: Creature) -> Act[None]:
    """Cast a spell at a creature if the caster knows it and can: at a `level`, or else at the lowest."""
    spell = runtime.entry(name) if name in runtime.sheets.profile(caster).spells else None
    if not isinstance(spell, Spell) or spell.only_answers:
        return
    if isinstance(slots := spellcasting.slots(runtime, caster, spell, cued=True), Refusal):
        return
    slot = spell.level and max(level or spellcasting.innate_level(runtime, caster, spell) or min(slots), spell.level)
    if slots and slot not in slots:
        return
    try:
        aim = yield from runtime.measured(
            aiming.aim, runtime, caster, spell, slot, () if spell.aim == "self" else (target,), None
        )
    except Refusal:
        return
    yield from pay(runtime, spell, caster, "free", slot)
    yield from perform(runtime, spell, aimed(runtime, spell, caster, aim.targets, slot, aim.at, aim.through))


def perform(runtime: Runtime, spell: Spell, cast: Cast, offer: Firing | None = None) -> Act[Cast]:
    """Cast a loaded spell that has been paid for."""
    if not spell.level and type(runtime.sheets.profile(cast.caster).level) is not int and spell.grows_with_level:
        message = f"{cast.caster}'s Profile gives no `level`, so {spell.id} is as weak as at level 1."
        warnings.warn(message, RuntimeWarning, stacklevel=1)
    if spell.duration_at(cast.slot).concentration:
        yield from ending.break_concentration(runtime, cast.caster)
    yield from declare(runtime, cast)
    if cast.stopped:
        return cast
    if spell.casting_time.unit != spell.cost:
        text = f"Casting it takes {spell.casting_time.value} {spell.casting_time.unit}(s), not one action."
        runtime.bus.record(events.RefereeNote(cast.caster, spell.id, text), cast.event)
    yield from castings.take_effect(runtime, spell, cast, offer)
    return (yield from finish(runtime, cast))


def declare(runtime: Runtime, cast: Cast) -> Act[None]:
    """Announce a cast, and again for each new target."""
    cast._moves = runtime.now.moves
    spell = cast._entry if isinstance(cast._entry, Spell) else None
    for mark in spellcasting.marks_of(runtime, cast.caster, spell, cast.slot):
        grants.give(runtime, cast.caster, None, mark, expiry=(None, "turn_end"))
    if runtime.now.upset:
        cast._moves = -1
        check_again(runtime, cast, _recheck, cast.caster)
    while not cast.stopped:
        event = events.CastDeclared(cast.caster, cast.spell, cast.slot, cast.targets, cast.at, cast.through, cast.also)
        candidates = runtime.bus.publish("on_target_cast", event, cast.event)
        cast.event = event.id
        if candidates:
            yield from dispatch(runtime, candidates, cast, _recheck)
        if not cast._redirected:
            return
        cast._redirected = False


def stand_in(name: str) -> Feature:
    """What a creature concentrates on when the spell is the host's own."""
    lasting = {"type": "permanent", "concentration": True}
    slug = "-".join(re.findall("[a-z0-9]+", f"own {name}".casefold()[:70]))
    return Feature.model_validate(
        {"id": slug, "name": name or slug, "cost": "free", "duration": lasting, "effects": []}
    )


def concentrate(runtime: Runtime, cast: Cast, entry: Feature) -> Act[None]:
    """Have the caster of a host's own spell concentrate on it."""
    held = aimed(runtime, entry, cast.caster, (), 0, None)
    held.event = cast.event
    yield from castings.take_effect(runtime, entry, held)
    cast.casting = held.casting


def finish(runtime: Runtime, cast: Cast) -> Act[Cast]:
    """Announce that a spell took effect."""
    if not (cast._reported or cast.stopped):
        cast._reported = True
        event = events.CastFinished(cast.caster, cast.spell, cast.slot, cast.targets, cast.at, cast.through, cast.also)
        if candidates := runtime.bus.publish("on_target_cast", event, cast.event):
            yield from dispatch(runtime, candidates, cast)
    return cast


def _recheck(runtime: Runtime, cast: Cast) -> str | None:
    entry = cast._entry
    possible = runtime.roster.is_able(cast.caster)
    if possible and cast.targets and not cast._area and (entry is None or entry.aim == "creatures"):
        if "harm" in cast._does:
            cast.targets = tuple(filter(runtime.roster.is_target, cast.targets))
        if entry and cast._moves != runtime.now.moves and runtime.geometry.has_map:
            feet = entry.feet_at(runtime.sheets.profile(cast.caster).level) + (entry.targets.chain or 0)
            cast.targets = tuple(
                target for target in cast.targets if runtime.terrain.can_reach(cast.caster, target, feet)
            )
        possible = bool(cast.targets)
    return None if possible else "cancelled"


@QUALIFIERS
def _on_cast(trigger: OnTargetCast, firing: Firing) -> str | None:
    cast = firing.verdict
    assert isinstance(cast, Cast)
    if cast.casting == firing.casting.id:
        return "that is the cast that made it"
    if trigger.does is not None and not any(word in cast._does for word in trigger.does):
        return f"{cast.spell} does not {listing(trigger.does, 'or')} its target"
    if trigger.area not in (None, cast._area):
        return f"{cast.spell} has {'an' if cast._area else 'no'} area"
    if trigger.cost not in (None, getattr(cast._entry, "cost", "action")):
        return f"{cast.spell} does not take {with_article(trigger.cost or '')}"
    if trigger.touch not in (None, cast._entry is not None and cast._entry.range.type == "touch"):
        return f"{cast.spell} is {'not ' * bool(trigger.touch)}cast by touch"
    if (
        trigger.components
        and isinstance(cast._entry, Spell)
        and not any(map(partial(spellcasting.takes, firing.runtime, cast.caster, cast._entry), trigger.components))
    ):
        return f"{cast.spell} has no {listing(trigger.components, 'or')} component"
    if trigger.tag and trigger.tag not in cast._tags:
        return f"{cast.spell} is not tagged {trigger.tag}"
    return None
