"""Steps that change the act being answered. Where there is no such act, they do nothing."""

from triggers import events
from triggers.content import steps
from triggers.content.dice import parse_dice
from triggers.engine import rolls, targeting
from triggers.engine.firing import Firing
from triggers.engine.questions import Option
from triggers.engine.steps.runner import behavior
from triggers.engine.verdicts import Act, Attack, Cast, Change, Damage, Reduction, Rolled, Sequel, Step, Verdict
from triggers.world import Creature


def _open_act(firing: Firing) -> Verdict | None:
    """The act being answered, if it is at a stage at which it can be changed."""
    verdict, event = firing.verdict, firing.event
    if verdict is None or event is None or verdict.stopped:
        return None
    return verdict if event.timing == "before" or isinstance(event, events.SaveRolled) else None


def _stop(firing: Firing, verdict: Verdict) -> None:
    assert firing.event is not None
    verdict.stopped = "halted" if isinstance(verdict, Step) else "cancelled"
    act = "hit" if isinstance(firing.event, events.AttackRolled) else verdict.act
    firing.runtime.bus.record(events.Cancelled(firing.event.actor, act))


@behavior
def _cancel(step: steps.Cancel, firing: Firing) -> None:
    if (verdict := _open_act(firing)) and verdict.act != "save":
        _stop(firing, verdict)


@behavior
def _redirect(step: steps.Redirect, firing: Firing) -> Act[None]:
    act, runtime, old = _open_act(firing), firing.runtime, firing.recipient
    if not isinstance(act, Attack | Cast) or not isinstance(firing.event, events.AttackDeclared | events.CastDeclared):
        return
    if old not in ((act.target,) if isinstance(act, Attack) else act.targets):
        return
    view, actor = runtime.view, firing.actor
    act._turned_away += (old,)
    if step.to:
        new = firing.one(step.to)
        if new in act._turned_away or not view.is_up(new):
            return
    else:
        others = [] if act._fixed else (yield from runtime.measured(_other_targets, firing, act))
        options = [Option(str(creature), view.name(creature), firing.source, value=creature) for creature in others]
        what = "attack" if isinstance(act, Attack) else act.spell
        text = f"{firing.casting.entry.name} turns {view.name(actor)}'s {what} away from {view.name(old)}. "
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
    view, actor = firing.runtime.view, firing.actor
    if isinstance(act, Attack):
        feet, taken = targeting.weapon_range(act.weapon), act._turned_away
    else:
        repeats = act._entry is not None and act._entry.targets.split
        feet, taken = act._range, act._turned_away if repeats else (*act._turned_away, *act.targets)
    near = view.world.creatures() if feet is None else view.around(view.position(actor), feet)
    enemies = [c for c in near if c not in taken and view.is_up(c) and view.on_side(c, "enemy", actor)]
    enemies = view.in_turn_order([c for c in enemies if not targeting.is_charmed_by(view, actor, c)])
    if isinstance(act, Cast) and act._entry is not None:
        return [c for c in enemies if not targeting.spell_fault(view, actor, act._entry, c, act._weapon)]
    return [c for c in enemies if feet is None or view.can_reach(actor, c, feet)]


@behavior
def _change_roll(step: steps.ChangeRoll, firing: Firing) -> Act[None]:
    act = _open_act(firing)
    if not isinstance(act, Rolled):
        return
    about = firing.recipient if firing.effect.trigger.listens_as == "recipient" and isinstance(act, Attack) else None
    armor = 0 if step.ac is None else firing.number(step.ac)
    if step.roll or armor:
        act._changes += (Change(firing.source, firing.actor, about, step.roll, None, 0, armor),)
    for sign, amount in (1, step.add), (-1, step.subtract):
        if amount:
            act._changes += (Change(firing.source, firing.actor, about, None, firing.dice(amount), sign, 0),)
    # Before the roll, dice wait until the act is sure to go ahead. After it, others must see the result.
    if act.total is not None:
        own_dice = isinstance(act, Attack) and act.roll is not None
        dice = parse_dice(firing.runtime.view.settings.attack_dice) if own_dice else rolls.D20
        yield from rolls.apply_changes(firing.runtime, act, dice)


@behavior
def _reduce_damage(step: steps.ReduceDamage, firing: Firing) -> Act[None]:
    act = _open_act(firing)
    if isinstance(act, Attack | Damage):
        roll = (yield from firing.runtime.roll(firing.dice(step.by), firing.owner)) if step.by else None
        points = max(roll.total, 0) if roll else 0
        act._reductions += (Reduction(points, step.half, step.resist),)
        firing.runtime.bus.record(
            events.DamageReduced(act.target, firing.source, points, step.half or step.resist, roll)
        )


@behavior
def _decoy(step: steps.Decoy, firing: Firing) -> None:
    attack = _open_act(firing)
    if isinstance(attack, Attack) and not attack._rolled:
        attack._decoy = firing.number(step.ac), Sequel(firing, step.on_hit)
