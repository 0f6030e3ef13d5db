"""Steps that change the act being answered. Where there is no such act, they do nothing."""

from functools import partial

from triggers import events
from triggers.content.dice import D20
from triggers.content.steps import interrupts as words
from triggers.engine.acts import casts, d20
from triggers.engine.acts.running import BEHAVIORS
from triggers.engine.effects import targeting
from triggers.engine.effects.firing import Firing
from triggers.engine.effects.numbers import formula, number
from triggers.engine.effects.weighing import so_far
from triggers.engine.questions import Option
from triggers.engine.steps.hits import run_after_attack
from triggers.engine.verdicts import (
    Act,
    AgainstDc,
    Attack,
    Cast,
    Change,
    Damage,
    Decoy,
    Reduction,
    Rolled,
    Step,
    Verdict,
)
from triggers.world import Creature


def _open_act(firing: Firing) -> Verdict | None:
    """The act being answered, if it is at a stage at which it can be changed."""
    verdict, event = firing.verdict, firing.event
    if verdict is None or event is None or verdict.stopped:
        return None
    return verdict if event.timing == "before" or isinstance(verdict, AgainstDc) else None


def _stop(firing: Firing, verdict: Verdict) -> None:
    assert firing.event is not None
    verdict.stopped = "halted" if isinstance(verdict, Step) else "cancelled"
    act = "hit" if isinstance(firing.event, events.AttackRolled) else verdict.act
    firing.runtime.bus.record(events.Cancelled(firing.event.actor, act))


@BEHAVIORS
def _cancel(step: words.Cancel, firing: Firing) -> None:
    verdict, types = _open_act(firing), firing.damage_types
    if isinstance(verdict, Damage) and types and any(part.damage_type not in types for part in verdict.parts):
        points = sum(so_far(verdict, types).values())
        verdict._reductions += (Reduction(points, False, False, types),)
        firing.runtime.bus.record(events.DamageReduced(verdict.target, firing.source, points, False, None))
    elif verdict and not isinstance(verdict, AgainstDc):
        _stop(firing, verdict)
        if step.refund and isinstance(verdict, Cast):
            casts.refund(firing.runtime, verdict)


@BEHAVIORS
def _redirect(step: words.Redirect, firing: Firing) -> Act[None]:
    act, runtime, old = _open_act(firing), firing.runtime, firing.recipient
    if not isinstance(act, Attack | Cast) or not isinstance(firing.event, events.AttackDeclared | events.CastDeclared):
        return
    if old not in ((act.target,) if isinstance(act, Attack) else act.targets):
        return
    name, actor = runtime.roster.name, firing.actor
    act._turned_away += (old,)
    if step.to:
        new = firing.one(step.to)
        if new in act._turned_away or not runtime.roster.is_target(new):
            return
    else:
        others = [] if act._fixed else (yield from runtime.measured(_other_targets, firing, act))
        options = [Option(str(creature), name(creature), firing.source, value=creature) for creature in others]
        what = "attack" if isinstance(act, Attack) else act.spell
        text = f"{firing.casting.entry.name} turns {name(actor)}'s {what} away from {name(old)}. "
        text += "Pick another target, or answer no and lose it."
        choice = (yield from runtime.ask("redirect", actor, text, options, about=(old,))).choice if others else None
        if choice is None:
            _stop(firing, act)
            return
        new = others[choice]
    act._redirected = True
    if isinstance(act, Attack):
        act.target = new
    else:
        act.targets = tuple(new if target == old else target for target in act.targets)
    runtime.bus.record(events.Redirected(actor, new, old))


def _other_targets(firing: Firing, act: Attack | Cast) -> list[Creature]:
    runtime, actor, roster = firing.runtime, firing.actor, firing.runtime.roster
    if isinstance(act, Attack):
        feet: int | None = act._feet
        taken = act._turned_away
    else:
        repeats = act._entry is not None and act._entry.targets.split
        feet, taken = act._range, act._turned_away if repeats else (*act._turned_away, *act.targets)
    near = runtime.host.world.creatures() if feet is None else runtime.geometry.about(actor, feet)
    enemies = [c for c in near if c not in taken and roster.is_target(c) and roster.on_side(c, "enemy", actor)]
    enemies = roster.in_turn_order([c for c in enemies if not targeting.is_charmed_by(runtime, actor, c)])
    if isinstance(act, Cast) and act._entry is not None:
        return [c for c in enemies if not targeting.spell_fault(runtime, actor, act._entry, c, act._weapon)]
    return [c for c in enemies if feet is None or runtime.terrain.can_reach(actor, c, feet)]


@BEHAVIORS
def _change_roll(step: words.ChangeRoll, firing: Firing) -> Act[None]:
    act, runtime = _open_act(firing), firing.runtime
    if not isinstance(act, Rolled):
        return
    about = firing.recipient if firing.effect.trigger.listens_as == "recipient" and isinstance(act, Attack) else None
    armor = 0 if step.ac is None else number(step.ac, firing)
    source, effect, stacks = firing.source, (firing.casting.id, firing.position), bool(step.stacks)
    if step.outcome and isinstance(act, AgainstDc):
        act._outcome = step.outcome == "success"
        runtime.bus.record(events.RollChanged(act.creature, source, None, 0, 0, None, step.outcome), act.event)
        return
    if step.roll or armor:
        # A second roll is no bonus, so each one that is paid for is made.
        act._changes += (
            Change(
                source, firing.actor, about, step.roll, None, 0, armor, effect, stacks or "reroll" in str(step.roll)
            ),
        )
    for sign, amount in (1, step.add), (-1, step.subtract):
        if amount is not None:
            act._changes += (
                Change(source, firing.actor, about, None, formula(amount, firing), sign, 0, effect, stacks),
            )
    # Before the roll, dice wait until the act is sure to go ahead. After it, others must see the result.
    if act.total is not None:
        own_dice = isinstance(act, Attack) and act.roll is not None
        yield from d20.apply_changes(runtime, act, runtime.attack_dice if own_dice else D20)


@BEHAVIORS
def _reduce_damage(step: words.ReduceDamage, firing: Firing) -> Act[None]:
    act, runtime = _open_act(firing), firing.runtime
    if isinstance(act, Attack | Damage):
        roll = None if step.by is None else (yield from runtime.roll(formula(step.by, firing), firing.owner))
        points = max(roll.total, 0) if roll else 0
        before = sum(so_far(act, None).values()) if isinstance(act, Damage) else 0
        act._reductions += (Reduction(points, step.half, step.resist, firing.damage_types),)
        firing.prevented += before - sum(so_far(act, None).values()) if isinstance(act, Damage) else 0
        runtime.bus.record(events.DamageReduced(act.target, firing.source, points, step.half or step.resist, roll))


@BEHAVIORS
def _decoy(step: words.Decoy, firing: Firing) -> None:
    attack = _open_act(firing)
    if isinstance(attack, Attack) and not attack._rolled:
        attack._decoy = Decoy(number(step.ac, firing), partial(run_after_attack, firing, step.on_hit, None))
