"""Whether a subscription fires on an event, and if not, why not. Dispatch, previews and `--explain` all ask here."""

from triggers.content import triggers
from triggers.content.errors import listing
from triggers.content.triggers import Filter
from triggers.content.words import with_article
from triggers.engine import conditions
from triggers.engine.firing import Firing
from triggers.engine.runtime import Runtime
from triggers.engine.subscriptions import Candidate, recipients
from triggers.engine.verdicts import Attack, Cast, Damage, Save, Step, Verdict
from triggers.events import AttackRolled, Casts, Move, Sustained, Used

_SILENT = "it does not apply"
"""Stands in for a reason that would be costly to word, when nobody asked."""


def match(runtime: Runtime, candidate: Candidate, verdict: Verdict | None) -> Firing | str:
    """The firing, or the reason for silence. It changes nothing, and may raise `UnknownDistance`."""
    subscription, subject, event = candidate
    casting = runtime.ledger.castings.get(subscription.casting)
    if casting is None:
        return "it had already ended"
    if casting.profile is None and subject != casting.owner and not runtime.view.is_up(casting.owner):
        return f"{runtime.view.name(casting.owner)} is down"
    effect = subscription.effect
    trigger = effect.trigger
    firing = Firing(runtime, casting, effect, subscription.position, event, verdict)
    firing.subject = subject
    firing.actor = event.actor
    if type(event) in (Sustained, Used):
        firing.place = getattr(event, "at", None)
    if isinstance(trigger, triggers.Reactive) and (
        reason := _listens(trigger.of, firing) or _qualifies(trigger, firing)
    ):
        return reason
    if effect.is_limited and (reason := _spent(firing)):
        return reason
    if not isinstance(event, Casts):
        firing.recipient = getattr(event, "recipient", None)
        return passes(firing) or firing
    # A spell with several targets fires an effect on its caster once, for the first target that passes.
    for firing.recipient in (subject,) if trigger.listens_as == "recipient" else recipients(event) or (None,):
        if not (reason := passes(firing)):
            return firing
    return reason or _SILENT


def explained(runtime: Runtime, candidate: Candidate) -> str:
    """The full reason why a candidate does not fire, whether or not the engine is explaining."""
    explain, runtime.explain = runtime.explain, True
    try:
        found = match(runtime, candidate, None)
    finally:
        runtime.explain = explain
    return found if isinstance(found, str) else _SILENT


def frequency_key(firing: Firing) -> tuple[str, object]:
    """What a limited trigger's firings are counted under."""
    return getattr(firing.effect.trigger, "group", None) or f"#{firing.position}", firing.subject


def _listens(of: Filter | str, firing: Firing) -> str | None:
    view, subject, owner = firing.runtime.view, firing.subject, firing.owner
    if subject is None:
        return "there is no such creature in the event"
    if isinstance(of, str):
        listened = firing.target if of == "target" else (owner,)
        if subject not in listened:
            return f"it listens to {listing(map(view.name, listened)) or 'nobody'}, not to {view.name(subject)}"
        if of == "target":
            firing.target = (subject,)
        return None
    if not view.on_side(subject, of.side, owner):
        if not firing.runtime.explain:
            return _SILENT
        side = "another creature" if of.side == "other" else f"{with_article(of.side)} of {view.name(owner)}"
        return f"{view.name(subject)} is not {side}"
    if of.within is not None and not view.within(subject, owner, of.within):
        return f"{view.name(subject)} is over {of.within} feet from {view.name(owner)}"
    if of.inside and not firing.runtime.zones.holds(firing.casting, subject, view.position(subject)):
        return f"{view.name(subject)} is not in the zone"
    if (of.leaves or of.enters) and not _crosses_reach(of, firing):
        if not firing.runtime.explain:
            return _SILENT
        if not view.threatening_weapons(owner):
            return f"{view.name(owner)} has no melee weapon"
        return f"the step does not {'leave' if of.leaves else 'enter'} {view.name(owner)}'s reach"
    return None


def _crosses_reach(of: Filter, firing: Firing) -> bool:
    """Whether a step crosses the reach of any of the owner's weapons, which are noted on the firing."""
    view, step, owner = firing.runtime.view, firing.verdict, firing.owner
    assert isinstance(step, Step)
    weapons = view.threatening_weapons(owner)
    if of.weapon_tag:
        weapons = [weapon for weapon in weapons if of.weapon_tag in weapon.tags]
    told = step._leaves if of.leaves else step._enters
    if told is not None or view.map is None or step.destination is None:
        firing.weapons = weapons
        return bool(weapons) and owner in (told or ())
    if owner in view.ledger.gone:
        return False
    home = view.map.position(owner)
    near, far = view.map.measure(home, step.origin), view.map.measure(home, step.destination)
    if not of.leaves:
        near, far = far, near
    firing.weapons = [weapon for weapon in weapons if near <= (weapon.reach or 0) < far]
    return bool(firing.weapons)


def _qualifies(trigger: triggers.Reactive, firing: Firing) -> str | None:
    event, verdict = firing.event, firing.verdict
    if isinstance(event, Move):
        assert isinstance(trigger, triggers.Movement)
        if trigger.movement_type not in ("any", event.movement_type):
            return f"the move was {event.movement_type}, and it needs {trigger.movement_type}"
        if trigger.modes is not None and event.mode not in trigger.modes:
            return f"the move was a {event.mode}, and it needs a {listing(trigger.modes, 'or')}"
        return None
    if isinstance(trigger, triggers.Attacking):
        assert isinstance(verdict, Attack)
        if isinstance(event, AttackRolled) and event.hit != verdict.hit:
            return f"the attack now {'hits' if verdict.hit else 'misses'}"
        if not conditions.is_kind(verdict, trigger):
            return f"it needs {trigger.attack_phrase()}"
        if getattr(trigger, "critical", None) not in (None, verdict.critical):
            return f"the hit was {'' if verdict.critical else 'not '}critical"
    elif isinstance(trigger, triggers.OnTargetCast):
        assert isinstance(verdict, Cast)
        return _cast_qualifies(trigger, verdict, firing)
    elif isinstance(trigger, triggers.Damaging):
        assert isinstance(verdict, Damage)
        return None if _damage_qualifies(trigger, verdict) else f"it needs {trigger.damage_phrase()}"
    elif isinstance(trigger, triggers.OnSave):
        assert isinstance(verdict, Save)
        if trigger.abilities is not None and verdict.ability not in trigger.abilities:
            return f"the save is of {verdict.ability}, and it needs {listing(trigger.abilities, 'or')}"
        if trigger.tag and trigger.tag not in verdict.tags:
            return f"the save is not tagged {trigger.tag}"
        if trigger.outcome and verdict.success != (trigger.outcome == "success"):
            return f"the save was not a {trigger.outcome}"
    elif isinstance(trigger, triggers.OnCondition):
        if trigger.conditions is not None and getattr(event, "condition", None) not in trigger.conditions:
            return f"it needs {listing(trigger.conditions, 'or')}"
    elif isinstance(trigger, triggers.OnUse) and getattr(event, "source", None) != firing.source:
        return "something else was used"
    return None


def _cast_qualifies(trigger: triggers.OnTargetCast, cast: Cast, firing: Firing) -> str | None:
    if cast.casting == firing.casting.id:
        return "that is the cast that made it"
    if trigger.does is not None and not any(word in cast._does for word in trigger.does):
        return f"{cast.spell} does not {listing(trigger.does, 'or')} its target"
    if trigger.area not in (None, cast._area):
        return f"{cast.spell} has {'an' if cast._area else 'no'} area"
    if trigger.tag and trigger.tag not in cast._tags:
        return f"{cast.spell} is not tagged {trigger.tag}"
    return None


def _damage_qualifies(trigger: triggers.Damaging, damage: Damage) -> bool:
    attack, entry = damage._attack, damage._entry
    if trigger.damage_types is not None and not any(p.damage_type in trigger.damage_types for p in damage.parts):
        return False
    if trigger.source == "attack" and attack is None:
        return False
    if trigger.source == "spell" and (entry is None or entry.kind != "spell"):
        return False
    ability, saved = damage._save or (None, None)
    if trigger.halved_by not in (None, ability) or trigger.saved not in (None, saved):
        return False
    tag = trigger.tag
    return (
        tag is None
        or (entry is not None and tag in entry.tags)
        or (attack is not None and conditions.has_tag(attack, tag))
    )


def _spent(firing: Firing) -> str | None:
    turn = firing.casting.fired.get(frequency_key(firing))
    if turn is None:
        return None
    if getattr(firing.effect.trigger, "frequency", None) == "once":
        return "it fires once, and already has"
    return "it has already fired this turn" if turn == firing.runtime.ledger.turn else None


def passes(firing: Firing) -> str | None:
    """Test the effect's `when`. Of several targets, those that fail it are left out of the firing."""
    when = firing.effect.when
    if when is None:
        return None
    if len(firing.target) > 1:
        if passed := conditions.partition(when, firing, "target")[0]:
            firing.target = passed
            return None
    elif conditions.holds(when, firing):
        return None
    return conditions.why_not(when, firing) if firing.runtime.explain else _SILENT
