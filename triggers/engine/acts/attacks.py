"""Attacks, from their declaration to the end of their damage."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter

from triggers import events
from triggers.content.dice import D20, Dice, die_sizes, parse_dice
from triggers.content.triggers.attacks import Attacking
from triggers.engine.acts import d20, damage, riders
from triggers.engine.acts.dispatch import check_again, dispatch
from triggers.engine.effects import odds
from triggers.engine.effects.conditions import is_kind
from triggers.engine.effects.firing import Firing
from triggers.engine.effects.matching import QUALIFIERS, SILENT
from triggers.engine.errors import HostError
from triggers.engine.runtime import Runtime
from triggers.engine.state.subscriptions import Candidate
from triggers.engine.verdicts import Act, Attack, Damage
from triggers.engine.view.geometry import UnknownDistance
from triggers.events import DamagePart

_log = logging.getLogger("triggers.attacks")


def make(runtime: Runtime, attack: Attack, *, may_throw: bool) -> Act[None]:
    """Make an attack that content calls for, or hand it to the host."""
    yield from declare(runtime, attack, may_throw=may_throw)
    if attack.stopped:
        return
    if "attack" not in runtime.host_resolves and (attack.is_spell or "weapon_attack" not in runtime.host_resolves):
        yield from roll(runtime, attack)
        return
    outcome = yield from runtime.request(attack)
    if not attack._rolled:
        if not isinstance(outcome, bool):
            raise HostError("Report an attack's roll with `attacks.rolled`, or resume with whether it hit.")
        attack._rolled, attack.hit = True, outcome and attack._decoy is None
        yield from _stand(runtime, attack)
    yield from finish(runtime, attack)


def declare(runtime: Runtime, attack: Attack, *, may_throw: bool) -> Act[None]:
    """Announce an attack, and again for each new target."""
    if attack.attacker in runtime.ledger.gifts and not attack.is_spell:
        attack.weapon, attack.bonus = runtime.sheets.enchanted(attack.attacker, attack.weapon)
    weapon, now = attack.weapon, runtime.now
    attack._moves = now.moves
    while True:
        if weapon.range is not None and may_throw and not attack.ranged and weapon.reach is not None:
            is_near = yield from runtime.measured(runtime.geometry.within, attack.attacker, attack.target, weapon.reach)
            attack.ranged = not is_near
        event = events.AttackDeclared(attack.attacker, attack.target, weapon.id, attack.ranged, attack.tags)
        if now.upset and not attack.event:
            attack._moves = -1
            check_again(runtime, attack, _recheck, attack.attacker)
            if attack.stopped:
                return
        candidates = runtime.bus.publish("on_target_attack", event, attack.event)
        attack.event = event.id
        if candidates:
            yield from dispatch(runtime, candidates, attack, _recheck)
        if attack.stopped or not attack._redirected:
            break
        attack._redirected, attack._decoy = False, None
    if attack._changes and not attack.stopped:
        yield from d20.apply_changes(runtime, attack)
    if attack.tags and "opportunity" in attack.tags and not attack.stopped and _log.isEnabledFor(logging.INFO):
        _log.info("%s makes an opportunity attack on %s", attack.attacker, attack.target)


def _recheck(runtime: Runtime, attack: Attack) -> str | None:
    possible = (attack._is_alone or runtime.roster.is_able(attack.attacker)) and runtime.roster.is_target(attack.target)
    if possible and attack._moves != runtime.now.moves and runtime.geometry.has_map:
        is_there = attack._is_remote and attack.target not in runtime.ledger.off_map
        possible = is_there or runtime.terrain.can_reach(attack.attacker, attack.target, attack._feet)
    return None if possible else "cancelled"


def roll(runtime: Runtime, attack: Attack) -> Act[None]:
    """Roll a declared attack and its damage by the standard rules, and finish it."""
    weapon, defenses = attack.weapon, runtime.host.defenses
    if defenses is None:
        raise HostError("The standard attack needs a world with `armor_class` and `save_bonus` (Defenses).")
    try:
        odds.weigh_attack(runtime, attack)
    except UnknownDistance:
        yield from runtime.measured(odds.weigh_attack, runtime, attack)
    dice = runtime.attack_dice
    yield from d20.roll(runtime, attack, attack.attacker, weapon.bonus, dice)
    attack._armor_class, attack._has_naturals = defenses.armor_class(attack.target), dice is D20
    yield from report(runtime, attack)
    if attack.hit and runtime.roster.is_target(attack.target):
        parts: tuple[DamagePart, ...] = ()
        if not attack.is_spell:
            dice = parse_dice(attack.weapon.damage)
            made = yield from runtime.roll(dice.doubled() if attack.critical else dice, attack.attacker)
            if attack._reroll:
                made = yield from _reroll(runtime, attack, dice.doubled() if attack.critical else dice, made)
            parts = (DamagePart(max(made.total, 0), weapon.damage_type.casefold(), attack.source, made),)
        if attack._riders:
            parts += yield from roll_riders(runtime, attack)
        if parts:
            yield from damage.inflict(runtime, damage_of(attack, parts, not attack.is_spell))
    yield from finish(runtime, attack)


def _reroll(runtime: Runtime, attack: Attack, dice: Dice, made: events.Roll) -> Act[events.Roll]:
    faces = []
    for face, sides in zip(made.faces, die_sizes(dice), strict=True):
        is_low = face <= attack._reroll
        faces.append((yield from runtime.roll(Dice(((1, sides),)), attack.attacker)).total if is_low else face)
    return events.Roll(made.dice, tuple(faces), dice.total(faces))


def report(runtime: Runtime, attack: Attack) -> Act[None]:
    """Announce an attack's total, let creatures react, and let the outcome stand."""
    if (decoy := attack._decoy) is not None:
        attack._rolled = True
        _judge(runtime, attack)
        runtime.bus.record(_announce(runtime, attack, False)[1], attack.event)
        struck, attack.hit, attack.critical = attack.hit, False, False
        if struck:
            yield from decoy.on_hit(attack)
        return
    if not attack._is_remote and (cover := runtime.terrain.cover(attack.target, attack.attacker)):
        attack._armor_bonus += cover
        runtime.bus.record(events.RollChanged(attack.attacker, "cover", None, 0, cover, None), attack.event)
    yield from d20.decide(runtime, attack, _ATTACK)
    if attack.stopped:
        attack.stopped, attack.hit, attack.critical = None, False, False
    yield from _stand(runtime, attack)


def _judge(runtime: Runtime, attack: Attack) -> None:
    natural = attack.natural if attack._has_naturals else None
    if attack._decoy is None:
        base, target = attack._armor_class, attack.target
        attack._to_hit = attack._armor_bonus + (
            runtime.sheets.stat(target, "ac", base) if target in runtime.ledger.stats else base
        )
    else:
        attack._to_hit = attack._decoy.armor_class
    attack.hit = natural == 20 or (natural != 1 and (attack.total or 0) >= attack._to_hit)
    attack.critical = attack.hit and (attack._always_critical or natural == 20)


def _announce(runtime: Runtime, attack: Attack, again: bool) -> tuple[str, events.Deed]:
    return "on_attack_hit" if attack.hit else "on_attack_miss", events.AttackRolled(
        attack.attacker, attack.target, attack.total, attack._to_hit, attack.hit, attack.critical,
        None if again else attack.roll, attack.roll_mode, attack._decoy is not None, again,
    )  # fmt: skip


_ATTACK = d20.Test(_judge, attrgetter("hit"), _announce)


def _stand(runtime: Runtime, attack: Attack) -> Act[None] | tuple[()]:
    """Publish the outcome that stands. Returns whatever is then to be done."""
    if not attack.hit:
        candidates = runtime.bus.publish(
            "on_attack_miss", events.AttackMissed(attack.attacker, attack.target), attack.event
        )
        return _answer(runtime, attack, None, candidates) if candidates else ()
    event = events.AttackHit(attack.attacker, attack.target, attack.critical)
    candidates = runtime.bus.publish("on_attack_hit", event, attack.event)
    is_plain = not (candidates or attack._on_hit or attack.weapon.extra_damage or attack.weapon.on_hit)
    return () if is_plain else _answer(runtime, attack, event, candidates)


def _answer(runtime: Runtime, attack: Attack, hit: events.Deed | None, candidates: Sequence[Candidate]) -> Act[None]:
    if hit and (attack.weapon.extra_damage or attack.weapon.on_hit):
        yield from riders.join(runtime, attack, hit)
    if hit and attack._on_hit:
        yield from attack._on_hit(attack)
    if candidates:
        yield from dispatch(runtime, candidates, attack)


def roll_riders(runtime: Runtime, attack: Attack) -> Act[tuple[DamagePart, ...]]:
    """Roll the damage that has joined a hit."""
    joined, attack._riders = attack._riders, ()
    parts = []
    for dice, kind, source, _ in joined if runtime.roster.is_target(attack.target) else ():
        if dice.groups or dice.total(()):
            made = yield from runtime.roll(dice.doubled() if attack.critical else dice, attack.attacker)
            parts.append(DamagePart(max(made.total, 0), kind, source, made))
            attack._faces += made.faces if source == attack.source else ()
    return tuple(parts)


def retype(attack: Attack, kind: str) -> None:
    """Take the host's word for the type of a weapon's damage, which all that is of the `same` type follows."""
    attack.weapon = replace(attack.weapon, damage_type=kind)
    attack._riders = tuple(rider._replace(damage_type=kind) if rider.follows else rider for rider in attack._riders)


def damage_of(attack: Attack, parts: tuple[DamagePart, ...], own: int = 0) -> Damage:
    """A hit's damage, as one instance. So many of the first parts are the weapon's `own`."""
    hit = Damage(attack.attacker, attack.target, parts)
    hit._of_weapon = own + attack._extras
    hit._attack, hit._entry, hit._reductions = attack, attack._entry, attack._reductions
    return hit


def finish(runtime: Runtime, attack: Attack) -> Act[Attack]:
    """Announce that an attack and its damage are over."""
    if attack._reported or attack.stopped:
        return attack
    attack._reported = True
    if attack.hit and attack._riders:
        # The host dealt no damage through the engine, so what rides on the hit is an instance of its own.
        yield from damage.inflict(runtime, damage_of(attack, (yield from roll_riders(runtime, attack))))
    if attack._after_hit:
        yield from damage.run_after_hit(attack)
    event = events.AttackFinished(attack.attacker, attack.target, attack.hit, attack.damage)
    if candidates := runtime.bus.publish("on_target_attack", event, attack.event):
        yield from dispatch(runtime, candidates, attack)
    return attack


@QUALIFIERS
def _on_attack(trigger: Attacking, firing: Firing) -> str | None:
    event, attack = firing.event, firing.verdict
    assert isinstance(attack, Attack)
    if attack._is_alone and trigger.listens_as == "actor":
        return "the attack is not that creature's own"
    if isinstance(event, events.AttackRolled) and event.hit != attack.hit:
        return f"the attack now {'hits' if attack.hit else 'misses'}"
    if not is_kind(attack, trigger):
        return f"it needs {trigger.attack_phrase()}" if firing.runtime.explain else SILENT
    if getattr(trigger, "critical", None) not in (None, attack.critical):
        return f"the hit was {'' if attack.critical else 'not '}critical"
    return None
