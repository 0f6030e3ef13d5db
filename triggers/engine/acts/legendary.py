"""Legendary actions, which are offered as each other creature's turn ends."""

from contextlib import suppress

from triggers.content.spell import Feature
from triggers.engine.acts import counters, uses
from triggers.engine.acts.roster import features_of
from triggers.engine.effects import aiming
from triggers.engine.errors import Refusal
from triggers.engine.questions import Option
from triggers.engine.runtime import Runtime
from triggers.engine.state.ledger import LEGENDARY
from triggers.engine.verdicts import Act
from triggers.wording import counted
from triggers.world import Creature

_Aims = dict[Creature, aiming.Aim]
"""The ways of aiming a feature, by the creature that each goes at."""


def offer_all(runtime: Runtime, ended: Creature) -> Act[None]:
    """Offer one to each creature that has any, in turn order."""
    for creature in runtime.roster.in_turn_order(list(runtime.ledger.legendary), ended):
        if creature != ended and runtime.roster.is_able(creature):
            yield from _offer(runtime, creature, ended)


def _offer(runtime: Runtime, creature: Creature, ended: Creature) -> Act[None]:
    profile, name = runtime.sheets.profile(creature), runtime.roster.name
    left = runtime.ledger.pools.get(creature, {}).get(LEGENDARY, 0)
    if profile.reactions == "never" and not profile.policies:
        return
    found = yield from runtime.measured(_open_to, runtime, creature, left)
    policies = {feature.id: profile.policies.get(feature.id, profile.reactions) for feature, _ in found}
    open_ones = [one for one in found if policies[one[0].id] != "never"]
    choice = next((i for i, (f, _) in enumerate(open_ones) if policies[f.id].startswith("always")), None)
    if is_asked := bool(open_ones) and choice is None:
        options = [_option(feature) for feature, _ in open_ones]
        text = f"{name(ended)}'s turn is ending. {name(creature)} has {counted(left, 'legendary action')}. Use one?"
        choice = (yield from runtime.ask("reaction", creature, text, options, about=(ended,))).choice
    if choice is None:
        return
    feature, aims = open_ones[choice]
    target = next(iter(aims))
    if is_asked and len(aims) > 1:
        options = [Option(str(one), name(one), feature.id, value=one) for one in aims]
        text = f"{feature.name}: whom does {name(creature)} aim at?"
        reply = yield from runtime.ask("select", creature, text, options, can_decline=False, default=options[0].id)
        target = options[reply.choice or 0].value
    counters.take_from(runtime, creature, LEGENDARY, feature.legendary_cost or 1)
    yield from uses.start(runtime, creature, feature, aims[target], "free")


def _option(feature: Feature) -> Option:
    points = feature.legendary_cost or 1
    spends = {LEGENDARY: points, **feature.price}
    return Option(feature.id, f"use {feature.name} ({points})", feature.id, cost="legendary", spends=spends)


def _open_to(runtime: Runtime, creature: Creature, left: int) -> list[tuple[Feature, _Aims]]:
    entries = (runtime.entry_of(creature, name) for name in features_of(runtime, creature))
    features = (f for f in entries if isinstance(f, Feature) and f.cost == "legendary")
    payable = (f for f in features if (f.legendary_cost or 1) <= left and not uses.why_not(runtime, creature, f))
    return [(feature, aims) for feature in payable if (aims := _aims(runtime, creature, feature))]


def _aims(runtime: Runtime, creature: Creature, feature: Feature) -> _Aims:
    """What harms is aimed at an enemy, and anything else at a friend."""
    if feature.aim == "self":
        return {creature: aiming.Aim((), None)}
    shape, is_harmful = feature.area or feature.zone, "harm" in feature.does
    feet = shape.size if shape and feature.starts_at_owner(shape) else feature.range.feet
    aims = {}
    for other in runtime.geometry.neighbors(creature, feet, "anyone"):
        if runtime.roster.on_side(other, "enemy", creature) == is_harmful:
            with suppress(Refusal):
                aims[other] = aiming.aim(runtime, creature, feature, 0, (other,), None)
    return aims
