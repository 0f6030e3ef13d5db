"""Legendary actions, and saves that a creature may choose to make."""

from collections.abc import Iterator, Sequence

from triggers import events
from triggers.combat.combatant import Combatant
from triggers.combat.squares import nearest
from triggers.content.spell import Entry, Feature
from triggers.content.steps.base import walk
from triggers.content.steps.interrupts import ChangeRoll
from triggers.content.steps.rolls import Save
from triggers.simulation.tactics.areas import Spread, caught_by
from triggers.simulation.tactics.outlook import Outlook
from triggers.simulation.tactics.powers import Powers
from triggers.simulation.tactics.purpose import purpose
from triggers.simulation.tactics.worth import Worth

TRIFLE = 1 / 8
"""A failed save that costs less than this part of the hit points left is not worth a resistance."""


def best_action(outlook: Outlook, features: Sequence[Feature]) -> Feature | None:
    """The one that gains most for its cost. Those that it would have no time to spend are as good as free."""
    combat, me = outlook.combat, outlook.me
    order = [one for one in combat.creatures if one.hp or one is combat.active]
    chances = (order.index(me) - order.index(combat.active)) % len(order) or 1
    share = outlook.insight.legendary_actions() / chances
    gains = [_gain(outlook, feature) / max(feature.legendary_cost or 1, share) for feature in features]
    return features[gains.index(max(gains))] if max(gains) > 0 else None


def best_aim(outlook: Outlook, feature: Feature, named: Sequence[Combatant]) -> Combatant:
    """At whom one gains most. The weakest wins a tie."""
    powers = Powers(outlook)
    if feature.area or feature.zone:
        return max(named, key=lambda one: (_gain_at(outlook, powers, feature, one), -one.hp))
    wanted = powers.wanted(feature)
    return min(named, key=lambda one: (one not in wanted, one.hp))


def _gain(outlook: Outlook, feature: Feature) -> float:
    me, powers, use = outlook.me, Powers(outlook), purpose(feature)
    if use.kind == "travel" or use.role == "footwork":
        return float(not outlook.engaged)
    if feature.aim == "place" and (feature.area or feature.zone):
        return max([0, *(_gain_at(outlook, powers, feature, one) for one in powers.wanted(feature))])
    plan = next(powers.plans(feature, me.at), None)
    worth = powers.worth(feature, plan.caught) if plan else 0
    return worth if use.kind != "help" else min(worth, 1)


def _gain_at(outlook: Outlook, powers: Powers, feature: Feature, aim: Combatant) -> float:
    """An area is aimed at a creature here, not at a square. One that would catch a friend gains nothing."""
    me, grid, spread = outlook.me, outlook.combat.grid, Spread.of(feature)
    shapes = spread.shapes(me.at, me.side, nearest(aim.at, aim.side, me.at))
    spared = powers.spared(feature, me.at).difference(me.squares if spread.from_caster else ())
    if spread.area.affects not in ("enemy", "ally") and any(grid.covers(s, at) for s in shapes for at in spared):
        return 0
    is_near = spread.from_caster or outlook.reaches(me.at, aim, spread.feet)
    return powers.worth(feature, caught_by(grid, shapes, powers.wanted(feature))) if is_near else 0


def is_resistance(entry: Entry) -> bool:
    """Whether it spends something to turn a failed save into a success."""
    offers = (effect for effect in entry.effects if effect.spends and effect.trigger.type == "on_save")
    return any(isinstance(step, ChangeRoll) and step.outcome == "success" for effect in offers for step in effect.do)


def is_worth_resisting(outlook: Outlook) -> bool:
    """Whether the save that has just failed matters. One that cannot be traced, or that ends an ill, does."""
    stakes = next(_stakes(outlook), [0])
    return any(stake <= 0 or stake >= TRIFLE * outlook.me.hp for stake in stakes)


def _stakes(outlook: Outlook) -> Iterator[list[float]]:
    """What hangs on the saves of each effect that has fired in this turn, the latest first."""
    combat = outlook.combat
    for event in reversed(outlook.this_turn):
        if isinstance(event, events.TriggerFired) and event.actor in combat:
            owner = combat[str(event.actor)]
            riders = (weapon.on_hit for weapon in owner.weapons if weapon.id == event.source)
            entry = next(riders, None) or combat.entry(owner.id, event.source)
            steps = walk(entry.effects[event.effect].do) if entry and event.effect < len(entry.effects) else ()
            if entry and (saves := [step for step in steps if isinstance(step, Save)]):
                yield list(map(Worth(combat, owner, entry, outlook.me).stake, saves))
