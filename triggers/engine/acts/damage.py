"""Damage and healing, with what follows from damage: dropping, and the test of concentration."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, chain, pairwise

from triggers import events
from triggers.content.triggers.health import Damaging
from triggers.engine.acts import ending, maximum, mortality, saves
from triggers.engine.acts.dispatch import dispatch, unless_cancelled
from triggers.engine.effects.conditions import has_tag
from triggers.engine.effects.firing import Firing
from triggers.engine.effects.matching import QUALIFIERS, SILENT
from triggers.engine.effects.weighing import weighed_parts
from triggers.engine.errors import HostError
from triggers.engine.runtime import Runtime
from triggers.engine.state.grants import Form
from triggers.engine.state.subscriptions import Candidate
from triggers.engine.verdicts import Act, Attack, Damage, Drop, Save
from triggers.events import DamagePart, Roll
from triggers.world import Creature, Life


def inflict(runtime: Runtime, damage: Damage) -> Act[None]:
    """Deal damage that content or the standard attack calls for, or hand it to the host."""
    yield from declare(runtime, damage)
    if damage.amount and "damage" in runtime.host_resolves:
        yield from runtime.request(damage)
    else:
        subtract(runtime, damage)
    yield from report(runtime, damage)


def declare(runtime: Runtime, damage: Damage) -> Act[None]:
    """Let effects change the damage, and work out what it comes to."""
    if not damage.parts:
        return
    event = events.DamageDeclared(damage.dealer, damage.target, damage.parts)
    damage.event = runtime.bus.record(event, damage._attack.event if damage._attack else None)
    if candidates := _send(runtime, event):
        yield from dispatch(runtime, candidates, damage, unless_cancelled)
    if damage.stopped or damage.target in runtime.ledger.gone:
        return
    damage.parts, damage._reductions = weighed_parts(runtime, damage), ()
    for part in damage.parts:
        damage._full += part.amount
    damage.amount = damage._full
    left = _note_health(runtime, damage)
    if damage._leaves and left is not None:
        buffer = runtime.host.temp_health.temp_hit_points(damage.target) if runtime.host.temp_health else 0
        damage.amount = damage._full = min(damage.amount, buffer + max((damage._hp_before or 0) - damage._leaves, 0))
    elif left is not None and damage.amount >= left > 0:
        drop, dropping = Drop(damage), events.Dropping(damage.target, damage.dealer)
        if candidates := runtime.bus.publish("on_drop", dropping, damage.event):
            yield from dispatch(runtime, candidates, drop, unless_cancelled)
        # What answered the drop may have healed or hurt the creature.
        left = _note_health(runtime, damage) or 0
        if drop.stopped:
            damage.amount = max(min(damage.amount, left - 1), 0)


def subtract(runtime: Runtime, damage: Damage) -> None:
    """Take it off the target, temporary hit points first."""
    host, target, amount = runtime.host, damage.target, damage.amount
    if not amount:
        return
    if host.health is None:
        raise HostError("Dealing damage needs a world with `hit_points`, `max_hit_points` and `set_hit_points`.")
    if host.temp_health is not None and (buffer := host.temp_health.temp_hit_points(target)):
        host.temp_health.set_temp_hit_points(target, max(buffer - amount, 0))
        runtime.bus.record(events.TempHpChanged(target, max(buffer - amount, 0)), damage.event)
        amount = max(amount - buffer, 0)
    host.health.set_hit_points(target, max(host.health.hit_points(target) - amount, 0))


def restate(damage: Damage, landed: int | Sequence[DamagePart]) -> None:
    """Take the host's word for what some damage came to. Its parts keep their sources, and share it in proportion."""
    if isinstance(landed, int):
        damage.parts = _scaled(damage.parts, landed)
    else:
        alike = ([part for part in damage.parts if part.damage_type == one.damage_type] or [one] for one in landed)
        damage.parts = tuple(chain.from_iterable(map(_scaled, alike, (one.amount for one in landed))))
    damage.amount = damage._full = sum(part.amount for part in damage.parts)


def _scaled(parts: Sequence[DamagePart], total: int) -> tuple[DamagePart, ...]:
    weights = [part.amount for part in parts] if any(part.amount for part in parts) else [1] * len(parts)
    ends = [0, *(total * running // sum(weights) for running in accumulate(weights))]
    return tuple(replace(part, amount=end - start) for part, (start, end) in zip(parts, pairwise(ends), strict=True))


def report(runtime: Runtime, damage: Damage) -> Act[Damage]:
    """Announce that it was taken, and see to what follows."""
    if damage._reported:
        return damage
    damage._reported = True
    target, attack, health = damage.target, damage._attack, runtime.host.health
    event = None
    if damage.parts and not damage.stopped:
        known = health is not None and target not in runtime.ledger.gone
        now, most = (health.hit_points(target), health.max_hit_points(target)) if health and known else (None, None)
        event = events.DamageTaken(damage.dealer, target, damage._full, damage.parts, damage._hp_before, now, most)
        runtime.bus.record(event, damage.event)
        if target in runtime.ledger.gifts and damage._was_up and not runtime.roster.is_up(target):
            with runtime.bus.because(event.id):
                yield from _break_form(runtime, damage)
        if damage._full and (target in runtime.ledger.concentration or not runtime.roster.is_up(target)):
            with runtime.bus.because(event.id):
                yield from _suffer(runtime, damage)
    for waiting in damage._afterwards:
        yield from waiting
    if attack is not None:
        attack.damage += damage._full
        if attack._after_hit:
            yield from run_after_hit(attack)
    if event and damage._full:
        if damage._landed_together is not None:
            damage._landed_together.append((damage, event))
        elif candidates := _send(runtime, event):
            yield from dispatch(runtime, candidates, damage)
    return damage


def _break_form(runtime: Runtime, damage: Damage) -> Act[None]:
    """A creature whose form has no hit points left is itself again, and takes the rest of the damage."""
    target, health = damage.target, runtime.host.health
    if health is None or not (own := _own_hit_points(runtime, target)):
        return
    rest = damage.amount - (damage._to_drop - own)
    yield from mortality.lose_form(runtime, target)
    if rest > 0 and runtime.roster.is_up(target):
        maximum.put(runtime, target, max(health.hit_points(target) - rest, 0), health.max_hit_points(target))


def _own_hit_points(runtime: Runtime, creature: Creature) -> int:
    """Those that it has waiting behind a form."""
    return sum(g.gift.hp or 0 for g in runtime.ledger.gifts.get(creature, ()) if isinstance(g.gift, Form))


def kill(runtime: Runtime, creature: Creature, by: Creature | None) -> Act[None]:
    """Have a creature die with no damage, unless what answers its drop stops that."""
    health, roster = runtime.host.health, runtime.roster
    assert health is not None
    if roster.is_up(creature):
        drop = Drop(Damage(by, creature, ()))
        yield from dispatch(
            runtime, runtime.bus.publish("on_drop", events.Dropping(creature, by)), drop, unless_cancelled
        )
        for waiting in drop.damage._afterwards:
            yield from waiting
        if drop.stopped:
            return
        yield from mortality.lose_form(runtime, creature)
    if roster.is_up(creature):
        health.set_hit_points(creature, 0)
        yield from mortality.drop(runtime, creature, by, "slain")
    elif roster.is_target(creature):
        yield from mortality.die(runtime, creature, by, "slain")


def answer_together(runtime: Runtime, landed: list[tuple[Damage, events.DamageTaken]]) -> Act[None]:
    """Let creatures answer damage that landed on several of them at once."""
    for damage, event in landed:
        if candidates := _send(runtime, event):
            yield from dispatch(runtime, candidates, damage)


def run_after_hit(attack: Attack) -> Act[None]:
    """Run the steps that waited for a hit's damage."""
    waiting, attack._after_hit = attack._after_hit, ()
    for run in waiting if attack.hit else ():
        yield from run(attack)


def heal(
    runtime: Runtime,
    healer: Creature | None,
    target: Creature,
    amount: int,
    roll: Roll | None = None,
    *,
    raises: bool = False,
) -> int:
    """Restore hit points, and return how many. Only what `raises` reaches the dead."""
    health = runtime.host.health
    if health is None:
        raise HostError("Healing needs a world with `hit_points`, `max_hit_points` and `set_hit_points` (Health).")
    if runtime.roster.life(target) is Life.DEAD and not raises:
        runtime.bus.record(events.Unaffected(target, None, "the dead cannot be healed"))
        return 0
    now, most = health.hit_points(target), health.max_hit_points(target)
    is_barred = runtime.roster.has_flag(target, "no_healing") and not raises
    gained = 0 if is_barred else max(min(amount, most - now), 0)
    health.set_hit_points(target, now + gained)
    event = runtime.bus.record(events.Healed(healer, target, gained, now + gained, most, roll))
    if gained and not now:
        with runtime.bus.because(event):
            mortality.wake(runtime, target)
    return gained


def _note_health(runtime: Runtime, damage: Damage) -> int | None:
    """Note how the target stands before the damage. Returns how much would drop it, if the world says."""
    host, target = runtime.host, damage.target
    damage._was_up = runtime.roster.is_up(target)
    if host.health is None or not damage._was_up:
        damage._hp_before = None if host.health is None else 0
        return None
    damage._hp_before = left = host.health.hit_points(target)
    if damage.amount >= left and host.temp_health is not None:
        left += host.temp_health.temp_hit_points(target)
    if target in runtime.ledger.gifts:
        left += _own_hit_points(runtime, target)
    damage._to_drop = left
    return left


def _suffer(runtime: Runtime, damage: Damage) -> Act[None]:
    """A creature that is still up tests its concentration. Any other has dropped, or is nearer to death."""
    target, dealer, health = damage.target, damage.dealer, runtime.host.health
    if runtime.roster.is_up(target):
        dc = max(10, damage._full // 2)
        save = Save(
            target, "constitution", min(dc, runtime.settings.concentration_cap or dc), dealer, ("concentration",)
        )
        yield from saves.make(runtime, save)
        if not save.success:
            with runtime.bus.because(save.event):
                yield from ending.break_concentration(runtime, target)
        return
    is_mortal = (
        runtime.settings.dying and runtime.roster.is_present(target) and not runtime.roster.has_flag(target, "lingers")
    )
    is_massive = is_mortal and health is not None and damage.amount - damage._to_drop >= health.max_hit_points(target)
    if damage._was_up:
        yield from mortality.drop(runtime, target, dealer, "massive_damage" if is_massive else None)
    elif is_massive and runtime.roster.is_target(target):
        yield from mortality.die(runtime, target, dealer, "massive_damage")
    elif is_mortal:
        yield from mortality.tally(runtime, target, 0, 2 if damage._attack and damage._attack.critical else 1, dealer)


def _send(runtime: Runtime, event: events.Exchange) -> Sequence[Candidate]:
    """Send one event on both signals: the dealer's, and that of the creature hurt."""
    bus = runtime.bus
    dealt = bus.send("on_damage_dealt", event.actor, event) if "on_damage_dealt" in bus.signals else ()
    return [*dealt, *bus.send("on_damage_taken", event.recipient, event)] if "on_damage_taken" in bus.signals else dealt


@QUALIFIERS
def _on_damage(trigger: Damaging, firing: Firing) -> str | None:
    assert isinstance(firing.verdict, Damage)
    if firing.verdict._passed_on and trigger.listens_as == "actor":
        return "the damage was only passed on"
    firing.damage_types = trigger.damage_types
    if _is_kind(firing.verdict, trigger):
        return None
    return f"it needs {trigger.damage_phrase()}" if firing.runtime.explain else SILENT


def _is_kind(damage: Damage, trigger: Damaging) -> bool:
    attack, entry, tag = damage._attack, damage._entry, trigger.tag
    if trigger.damage_types is not None and not any(p.damage_type in trigger.damage_types for p in damage.parts):
        return False
    if trigger.source == "attack" and attack is None:
        return False
    if trigger.source == "spell" and (entry is None or entry.kind != "spell"):
        return False
    ability, saved = damage._save or (None, None)
    if trigger.halved_by not in (None, ability) or trigger.saved not in (None, saved):
        return False
    return tag is None or (entry is not None and tag in entry.tags) or (attack is not None and has_tag(attack, tag))
