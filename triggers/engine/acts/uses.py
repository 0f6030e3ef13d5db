"""Sustaining a spell, using a feature, and taking an action that a running casting gives."""

from collections.abc import Sequence
from typing import NamedTuple

from triggers import events
from triggers.content.spell import Entry, Feature
from triggers.content.steps.rolls import Attack
from triggers.content.triggers.casting import OnUse
from triggers.engine.acts import castings, casts, counters, economy
from triggers.engine.acts.dispatch import dispatch
from triggers.engine.acts.roster import features_of
from triggers.engine.effects import aiming, conditions
from triggers.engine.effects.firing import Firing
from triggers.engine.effects.matching import QUALIFIERS, falls_short, match
from triggers.engine.errors import Refusal
from triggers.engine.runtime import Runtime
from triggers.engine.state.casting import Casting
from triggers.engine.state.subscriptions import in_order
from triggers.engine.verdicts import Act, Naming
from triggers.wording import listing
from triggers.world import Creature, Place


class Usable(NamedTuple):
    """A feature that a creature can use, or an action that a running spell gives it."""

    source: str
    cost: str


def sustainable(runtime: Runtime, caster: Creature, spell: str | None, on: Creature | None) -> Casting:
    """The casting that a creature means to pay for, or `Refusal`."""
    name = runtime.roster.name
    due = [casting for casting in runtime.castings.due(caster) if spell in (None, casting.entry.id)]
    if not due:
        raise Refusal(
            "nothing_to_sustain", f"{name(caster)} has {f'no {spell}' if spell else 'nothing'} to sustain now."
        )
    due = [casting for casting in due if on is None or on in casting.targets or casting.entry.zone]
    if not due:
        raise Refusal("no_target", f"Nothing that {name(caster)} can sustain is on {name(on)}.")
    payable = [casting for casting in due if runtime.sheets.can_pay(caster, sustain_cost(casting))]
    if not payable:
        aiming.afford(runtime, caster, sustain_cost(due[0]))
    if len(names := dict.fromkeys(casting.entry.id for casting in payable)) > 1:
        raise Refusal("ambiguous", f"Say which spell to sustain: {listing(names, 'or')}.")
    _check_magic(runtime, caster, payable[0].entry, sustain_cost(payable[0]))
    return payable[0]


def _check_magic(runtime: Runtime, creature: Creature, entry: Entry | None, cost: str) -> None:
    is_magic = entry is not None and (cost == "action" if entry.kind == "spell" else "magical" in entry.tags)
    if entry and is_magic and runtime.roster.has_flag(creature, "no_magic"):
        raise Refusal("cannot_cast", f"{runtime.roster.name(creature)} can work no magic, and {entry.name} is some.")


def sustain_cost(casting: Casting) -> str:
    """The kind of action that sustains a casting."""
    assert casting.entry.sustain_cost is not None
    return casting.entry.sustain_cost.action_type


def sustain(runtime: Runtime, casting: Casting, at: Place | None, named: Creature | None) -> Act[None]:
    """Pay for a casting that is due."""
    runtime.journal.set(casting, "due", False)
    yield from economy.charge(runtime, casting.owner, sustain_cost(casting))
    event = events.Sustained(casting.owner, casting.entry.id, casting.id, at)
    yield from dispatch(
        runtime, runtime.bus.publish("on_caster_action", event), Naming(() if named is None else (named,))
    )


def features(runtime: Runtime, creature: Creature, source: str | None = None) -> list[Usable]:
    """The features that a creature could start, if it can pay: all of them, or just one that it has."""
    found = []
    for name in features_of(runtime, creature) if source is None else [source]:
        feature = runtime.entry_of(creature, name)
        if isinstance(feature, Feature) and (cost := feature.cost) not in (None, "legendary"):
            found += [] if why_not(runtime, creature, feature) else [Usable(name, str(cost))]
    return found


def given(runtime: Runtime, creature: Creature, target: Creature | None) -> list[Usable]:
    """The actions that running effects give a creature. May raise `UnknownDistance`."""
    found: list[Usable] = []
    if ("on_use", "after") not in runtime.subscriptions.index:
        return found
    for subscription, subject, _ in in_order(runtime.listeners("on_use", events.Used(creature, target, "", None))):
        trigger, source = subscription.effect.trigger, runtime.ledger.castings[subscription.casting].entry.id
        assert isinstance(trigger, OnUse)
        event = events.Used(creature, target, source, None)
        if isinstance(match(runtime, (subscription, subject, event), None), Firing):
            found.append(Usable(source, trigger.cost))
    return found


def price(
    runtime: Runtime, creature: Creature, source: str, target: Creature | None, paid: bool = False
) -> tuple[str, bool]:
    """What a use costs, and whether it starts a feature. An action that a running one gives comes first."""
    own = features(runtime, creature, source) if (has := source in features_of(runtime, creature)) else []
    for fresh, usable in (False, given(runtime, creature, target)), (True, own):
        for one in usable:
            if one.source == source:
                cost = "free" if paid else one.cost
                aiming.afford(runtime, creature, cost)
                if fresh or any(casting.entry.id == source for casting in runtime.castings.by(creature)):
                    _check_magic(runtime, creature, runtime.entry_of(creature, source), one.cost)
                return cost, fresh
    entry, reason = runtime.entry_of(creature, source), "nothing gives it that action now"
    if isinstance(entry, Feature) and entry.cost:
        later = "it is offered as each other creature's turn ends" if entry.cost == "legendary" else None
        reason = (has and (later or why_not(runtime, creature, entry))) or "it does not have that feature"
    for candidate in runtime.listeners("on_use", events.Used(creature, target, source, None)):
        if runtime.ledger.castings[candidate[0].casting].entry.id == source:
            reason = str(match(runtime.aside(explain=True), candidate, None))
    raise Refusal("nothing_to_use", f"{runtime.roster.name(creature)} cannot use {source}: {reason}.")


def aim(
    runtime: Runtime,
    user: Creature,
    source: str,
    named: Sequence[Creature],
    at: Place | None,
    through: Place | None,
    paid: bool = False,
) -> aiming.Aim:
    """Where a use goes, or `Refusal`. May raise `UnknownDistance`."""
    _, fresh = price(runtime, user, source, named[0] if named else None, paid)
    if fresh:
        return aiming.aim(runtime, user, feature_of(runtime, user, source), 0, named, at, None, through)
    givers = giving(runtime, user, source)
    entry = givers[0].entry
    nested = entry.steps_on("on_use")
    is_needed = any(getattr(step, "who", None) == "recipient" for step in nested)
    if is_needed or (named and any(effect.names_a_creature for effect in entry.effects)):
        _check_named(runtime, user, entry, named)
    if at is None and named:
        strikes = any(getattr(step, "origin", None) for step in nested)
        at = (
            aiming.zone_goal(runtime, givers[0], nested, named[0])
            if strikes
            else aiming.place_of(runtime, user, named[0])
        )
    aiming.check_fresh_aim(runtime, user, entry, nested, at)
    for casting in givers:
        aiming.check_zone_move(runtime, casting, nested, at)
    return aiming.Aim(tuple(named), at)


def giving(runtime: Runtime, user: Creature, source: str) -> list[Casting]:
    """The running castings of a spell or feature that give a creature an action."""
    heard = runtime.listeners("on_use", events.Used(user, None, source, None))
    return [one for c in in_order(heard) if (one := runtime.ledger.castings[c[0].casting]).entry.id == source]


def _check_named(runtime: Runtime, user: Creature, entry: Entry, named: Sequence[Creature]) -> None:
    """The creature named with an action that a running casting gives must be near enough."""
    uses = [(effect.trigger, effect) for effect in entry.effects if isinstance(effect.trigger, OnUse)]
    feet = max((trigger.range for trigger, _ in uses if trigger.range is not None), default=None)
    trigger, effect = uses[0]
    # The range at which a spell was put on its target says nothing of how far that one can strike.
    is_given = entry.range.type == "self" or (trigger.of == "target" and entry.duration.type != "instantaneous")
    lead = effect.lead
    is_theirs = isinstance(lead, Attack) and lead.who == "recipient" and lead.by in ("actor", trigger.of)
    if feet is None and named and len(uses) == 1 and is_given and is_theirs and isinstance(lead, Attack):
        aiming.pick_weapon(runtime, user, named[0], runtime.sheets.weapons(user), lead.using)
        return
    if feet is not None or entry.range.type != "self":
        aiming.check_targets(runtime, user, entry, entry.level, named, None, feet)
    elif not named:
        raise Refusal("no_target", f"{entry.name} needs a target.")


def feature_of(runtime: Runtime, user: Creature, source: str) -> Feature:
    """A feature that a creature is known to have."""
    feature = runtime.entry_of(user, source)
    assert isinstance(feature, Feature)
    return feature


def use(
    runtime: Runtime,
    creature: Creature,
    source: str,
    targets: tuple[Creature, ...],
    at: Place | None,
    through: Place | None = None,
    paid: bool = False,
) -> Act[None]:
    """Pay for a use, and carry it out."""
    target = targets[0] if targets else None
    cost, fresh = yield from runtime.measured(price, runtime, creature, source, target, paid)
    if fresh:
        yield from start(
            runtime, creature, feature_of(runtime, creature, source), aiming.Aim(targets, at, through), cost
        )
        return
    yield from economy.charge(runtime, creature, cost)
    if not runtime.now.upset or runtime.roster.is_able(creature):
        yield from dispatch(runtime, runtime.bus.publish("on_use", events.Used(creature, target, source, at)))


def start(runtime: Runtime, creature: Creature, feature: Feature, aim: aiming.Aim, cost: str) -> Act[None]:
    """Pay for a feature, and start a use of it."""
    cast = casts.aimed(runtime, feature, creature, aim.targets, 0, aim.at, aim.through)
    yield from economy.charge(runtime, creature, cost)
    if runtime.now.upset and not runtime.roster.is_able(creature):
        return
    event = events.Used(creature, aim.targets[0] if aim.targets else None, feature.id, aim.at)
    runtime.bus.publish("on_use", event)
    cast.event = event.id
    with runtime.bus.because(event.id):
        counters.spend(runtime, Firing.before_use(runtime, feature, creature).casting, feature.price)
    yield from castings.take_effect(runtime, feature, cast)


def why_not(runtime: Runtime, creature: Creature, feature: Feature) -> str | None:
    """Why a feature's own `when` or `spends` keeps a creature from using it, if either does."""
    if feature.cost == "attack" and runtime.roster.has_flag(creature, "no_attacks"):
        return "it can make no attack"
    if not (feature.when or feature.price):
        return None
    firing = Firing.before_use(runtime, feature, creature)
    if feature.when and not conditions.holds(feature.when, firing):
        return conditions.why_not(feature.when, firing)
    return falls_short(firing, feature.price) if feature.price else None


@QUALIFIERS
def _on_use(trigger: OnUse, firing: Firing) -> str | None:
    return None if getattr(firing.event, "source", None) == firing.source else "something else was used"
