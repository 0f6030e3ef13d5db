"""Whether a subscription fires on an event, and if not, why not. Dispatch, previews and `--explain` all ask here."""

from collections.abc import Mapping

from triggers.content.triggers.base import BaseTrigger, Filter
from triggers.engine.effects import conditions
from triggers.engine.effects.firing import Firing
from triggers.engine.runtime import Runtime
from triggers.engine.state.casting import LASTING, STANDING
from triggers.engine.state.subscriptions import Candidate
from triggers.engine.tables import Table
from triggers.engine.verdicts import Step, Verdict
from triggers.engine.view.listeners import recipients
from triggers.events import Casts, Sustained, Used
from triggers.wording import listing, with_article

QUALIFIERS: Table[str | None] = Table()
"""For each trigger, why its own keys keep it silent, if they do. Each stands beside the act that publishes it."""

_AIMED_AT_A_PLACE = Sustained, Used
SILENT = "it does not apply"
"""Stands in for a reason that would be costly to word, when nobody asked."""


@QUALIFIERS
def _unqualified(trigger: BaseTrigger, firing: Firing) -> None:
    """A trigger with no keys of its own fires on all that it hears."""


def match(runtime: Runtime, candidate: Candidate, verdict: Verdict | None) -> Firing | str:
    """The firing, or the reason for silence. May raise `UnknownDistance`."""
    subscription, subject, event = candidate
    casting = runtime.ledger.castings.get(subscription.casting)
    if casting is None:
        return "it had already ended"
    if casting.kind is STANDING and subject != casting.owner and not runtime.roster.is_up(casting.owner):
        return f"{runtime.roster.name(casting.owner)} is down"
    if runtime.ledger.screens and casting.kind is LASTING and not subscription.effect.trigger.is_own:
        field = None if subject is None else runtime.zones.shield(casting, subject)
        if field and field.entry.zone and field.entry.zone.antimagic:
            return f"{runtime.roster.name(subject)} is in {field.entry.name}"
    effect = subscription.effect
    trigger = effect.trigger
    firing = Firing(runtime, casting, effect, subscription.position, event, verdict)
    firing.subject = subject
    firing.actor = event.actor
    if type(event) in _AIMED_AT_A_PLACE:
        firing.place, other = getattr(event, "at", None), getattr(event, "recipient", None)
        firing.named = getattr(verdict, "named", () if other is None else (other,))
    if effect.listens_to is not None and (reason := _listens(effect.listens_to, firing)):
        return reason
    if subscription.is_bystander:
        return "this did not concern it when it happened"
    if reason := QUALIFIERS[type(trigger)](trigger, firing) or (_spent(firing) if effect.is_limited else None):
        return reason
    if not isinstance(event, Casts):
        firing.recipient = getattr(event, "recipient", None)
        return passes(firing) or firing
    # A spell with several targets fires an effect on its caster once, for the first target that passes.
    for firing.recipient in (subject,) if trigger.listens_as == "recipient" else recipients(event) or (None,):
        if not (reason := passes(firing)):
            return firing
    return reason or SILENT


def frequency_key(firing: Firing) -> tuple[str, object]:
    """What a limited trigger's firings are counted under."""
    return getattr(firing.effect.trigger, "group", None) or f"#{firing.position}", firing.subject


def _listens(of: Filter | str, firing: Firing) -> str | None:
    runtime, subject, owner = firing.runtime, firing.subject, firing.owner
    name = runtime.roster.name
    if subject is None:
        return "there is no such creature in the event"
    if isinstance(of, str):
        listened = firing.target if of == "target" else (owner,)
        if subject not in listened:
            return f"it listens to {listing(map(name, listened)) or 'nobody'}, not to {name(subject)}"
        if of == "target":
            firing.target = (subject,)
        return None
    if not runtime.roster.on_side(subject, of.side, owner):
        if not runtime.explain:
            return SILENT
        side = "another creature" if of.side == "other" else f"{with_article(of.side)} of {name(owner)}"
        return f"{name(subject)} is not {side}"
    if of.within is not None and not runtime.geometry.within(subject, owner, of.within):
        return f"{name(subject)} is over {of.within} feet from {name(owner)}"
    if of.inside and not runtime.zones.holds(firing.casting, subject):
        return f"{name(subject)} is not in the zone"
    if (of.leaves or of.enters) and not _crosses_reach(of, firing):
        if not runtime.explain:
            return SILENT
        if not runtime.sheets.threatening_weapons(owner):
            return f"{name(owner)} has no melee weapon"
        return f"the step does not {'leave' if of.leaves else 'enter'} {name(owner)}'s reach"
    return None


def _crosses_reach(of: Filter, firing: Firing) -> bool:
    """Whether a step crosses the reach of any of the owner's weapons, which are noted on the firing."""
    geometry, step, owner = firing.runtime.geometry, firing.verdict, firing.owner
    assert isinstance(step, Step)
    weapons = firing.runtime.sheets.threatening_weapons(owner)
    if of.weapon_tag:
        weapons = [weapon for weapon in weapons if of.weapon_tag in weapon.tags]
    told = step._leaves if of.leaves else step._enters
    if told is not None or not geometry.has_map or step.destination is None:
        firing.weapons = weapons
        return bool(weapons) and owner in (told or ())
    near, far = geometry.gap(owner, step.mover, step.origin), geometry.gap(owner, step.mover, step.destination)
    if not of.leaves:
        near, far = far, near
    firing.weapons = [weapon for weapon in weapons if near <= (weapon.reach or 0) < far]
    return bool(firing.weapons)


def _spent(firing: Firing) -> str | None:
    turn = firing.casting.fired.get(frequency_key(firing))
    if turn is None:
        return None
    if getattr(firing.effect.trigger, "frequency", None) == "once":
        return "it fires once, and already has"
    return "it has already fired this turn" if turn == firing.runtime.ledger.turn else None


def falls_short(firing: Firing, spends: Mapping[str, int]) -> str | None:
    """Why some counters cannot pay, if they cannot."""
    left = firing.runtime.castings.counters(firing.casting)
    short = (f'it takes {n} of "{name}", which stands at {left[name]}' for name, n in spends.items() if left[name] < n)
    return next(short, None)


def passes(firing: Firing) -> str | None:
    """Test the effect's `spends` and `when`. Of several targets, those that fail it are left out of the firing."""
    effect = firing.effect
    if effect.spends and (reason := falls_short(firing, effect.spends)):
        return reason
    when = effect.when
    if when is None:
        return None
    if len(firing.target) > 1:
        if passed := conditions.partition(when, firing, "target")[0]:
            firing.target = passed
            return None
    elif conditions.TESTS[type(when)](when, firing):
        return None
    return conditions.why_not(when, firing) if firing.runtime.explain else SILENT
