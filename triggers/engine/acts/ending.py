"""Ending a casting, or letting some of its targets go. It is an act, since a casting's last steps may roll and ask."""

from triggers import events
from triggers.content.triggers.casting import OnEnd
from triggers.engine.acts import grants, register
from triggers.engine.acts.dispatch import dispatch
from triggers.engine.effects.firing import Firing
from triggers.engine.effects.matching import QUALIFIERS
from triggers.engine.runtime import Runtime
from triggers.engine.state.casting import AFTERMATH, LASTING, STANDING, Casting
from triggers.engine.state.grants import Summoned
from triggers.engine.verdicts import Act
from triggers.wording import listing
from triggers.world import Creature

Ending = events.CastingEnded | events.TargetChanged


def end(runtime: Runtime, casting: Casting, reason: str) -> Act[None]:
    """End a casting, take away all that it made, and run its last steps."""
    if (event := discard(runtime, casting, reason)) and casting.established:
        yield from _last_steps(runtime, casting, casting.targets, event)


def discard(runtime: Runtime, casting: Casting, reason: str) -> events.CastingEnded | None:
    """End a casting with no last steps, as when the fight ends or the act is given up. Returns its event, if any."""
    if casting.ended:
        return None
    register.strike_out(runtime, casting)
    event = None
    try:
        if casting.kind is LASTING or (casting.kind is STANDING and reason == "step"):
            runtime.bus.record(event := events.CastingEnded(casting.owner, casting.entry.id, casting.id, reason))
    finally:
        if casting.holders:
            with runtime.bus.because(event.id if event else runtime.bus.cause):
                if reason == "concentration":
                    _let_stray(runtime, casting)
                grants.take_all_of(runtime, casting, casting.holders)
    return event


def _let_stray(runtime: Runtime, casting: Casting) -> None:
    gift, world = Summoned("strays"), runtime.host.sides
    for creature in filter(runtime.roster.is_present, casting.holders):
        if world is not None and any(grant.casting == casting.id for grant in runtime.roster.borne(creature, gift)):
            grants.take(runtime, creature, lambda grant: grant.gift == gift, undo=False)
            world.set_side(creature, creature)
            runtime.bus.record(events.SideChanged(creature, creature))


def break_concentration(runtime: Runtime, creature: Creature) -> Act[None]:
    """End what a creature is concentrating on, and anything that its last steps have it concentrate on."""
    ledger = runtime.ledger
    while creature in ledger.concentration:
        yield from end(runtime, ledger.castings[ledger.concentration[creature]], "concentration")


def retarget(
    runtime: Runtime, casting: Casting, targets: tuple[Creature, ...], reason: str = "released", moves_on: bool = False
) -> Act[None]:
    """Change a casting's targets. Those let go lose what it gave, but if it `moves_on`, its owner keeps its own."""
    if casting.ended:
        return
    if not (targets or (casting.entry.zone and not register.runs_on_its_targets(casting))):
        yield from end(runtime, casting, "no_target" if reason == "released" else reason)
        return
    before, let_go = casting.targets, []
    register.set_targets(runtime, casting, targets)
    for creature in dict.fromkeys((*before, *targets)):
        if creature not in before:
            runtime.bus.record(events.TargetChanged(creature, casting.entry.id, casting.id, True))
        elif creature not in targets:
            let_go.append(events.TargetChanged(creature, casting.entry.id, casting.id, False, reason))
            runtime.bus.record(let_go[-1])
            if casting.kind is not STANDING and moves_on and creature == casting.owner:
                grants.take(runtime, creature, lambda grant: grant.casting == casting.id and not grant.as_owner)
            elif casting.kind is not STANDING:
                grants.take_all_of(runtime, casting, (creature,))
    for event in let_go if casting.established else ():
        yield from _last_steps(runtime, casting, (event.actor,), event)


def release(runtime: Runtime, casting: Casting, creature: Creature, reason: str = "released") -> Act[None]:
    """Let one creature go."""
    if creature in casting.targets:
        yield from retarget(runtime, casting, tuple(target for target in casting.targets if target != creature), reason)
    else:
        grants.take_all_of(runtime, casting, (creature,))


def aftermath(runtime: Runtime, casting: Casting, targets: tuple[Creature, ...]) -> Casting:
    """A casting to own what another leaves behind."""
    profile = casting.profile or runtime.sheets.profile(casting.owner)
    return Casting(
        runtime.new_id(), AFTERMATH, casting.entry, casting.owner, targets, casting.slot, profile, casting.counters, {},
        choices=casting.choices, picks=casting.picks, damage_type=casting.damage_type,
    )  # fmt: skip


def _last_steps(runtime: Runtime, casting: Casting, targets: tuple[Creature, ...], event: Ending) -> Act[None]:
    bus, journal = runtime.bus, runtime.journal
    if not casting.entry.has_last_steps or (casting.kind is STANDING and casting.entry.kind == "spell"):
        bus.send("on_end", event.actor, event)
        return
    after = aftermath(runtime, casting, targets)
    after.shape, after.parent = casting.shape, casting.id
    register.enter(runtime, after)
    runtime.now.unfinished.append(after)
    runtime.subscriptions.add(after)
    candidates = bus.send("on_end", event.actor, event)
    # Its steps may let another target go, whose last steps are that one's own.
    runtime.subscriptions.remove(after)
    runtime.now.upset = True
    yield from dispatch(runtime, candidates)
    journal.set(after, "shape", None)
    journal.set(after, "parent", None)
    runtime.now.unfinished.remove(after)
    register.strike_if_spent(runtime, after)


@QUALIFIERS
def _on_end(trigger: OnEnd, firing: Firing) -> str | None:
    event = firing.event
    assert isinstance(event, Ending)
    is_whole, reason = (
        isinstance(event, events.CastingEnded),
        "released" if event.reason == "no_target" else event.reason,
    )
    if trigger.whole not in (None, is_whole):
        return "the whole casting ended" if is_whole else "the casting runs on"
    if trigger.reasons is not None and reason not in trigger.reasons:
        return f"the reason was {reason}, and it needs {listing(trigger.reasons, 'or')}"
    return None
