"""Steps that change the casting itself, or hand over to someone else."""

from collections import Counter

from triggers import events
from triggers.content.steps import casting as words
from triggers.content.versions import with_parameters
from triggers.engine.acts import castings, casts, counters, ending, saves
from triggers.engine.acts.running import BEHAVIORS
from triggers.engine.effects import targeting
from triggers.engine.effects.firing import Firing
from triggers.engine.effects.numbers import formula, number
from triggers.engine.questions import Option
from triggers.engine.state.casting import LASTING, STANDING, Casting
from triggers.engine.steps import branching
from triggers.engine.verdicts import Act, Check
from triggers.world import Creature, Shape


@BEHAVIORS
def _end_spell(step: words.EndSpell, firing: Firing) -> Act[None]:
    firing.over = True
    return ending.end(firing.runtime, firing.casting, "step")


@BEHAVIORS
def _release(step: words.Release, firing: Firing) -> Act[None]:
    for creature in firing.group(step.who):
        yield from ending.release(firing.runtime, firing.casting, creature)


@BEHAVIORS
def _retarget(step: words.Retarget, firing: Firing) -> Act[None]:
    if creatures := firing.group(step.who):
        kept = firing.casting.targets if step.keep else ()
        yield from ending.retarget(
            firing.runtime, firing.casting, tuple(dict.fromkeys((*kept, *creatures))), moves_on=True
        )
        firing.target = creatures


@BEHAVIORS
def _spend(step: words.Spend, firing: Firing) -> Act[None]:
    roll = yield from branching.roll_plainly(firing, formula(step.amount, firing), firing.owner)
    counters.spend(firing.runtime, firing.casting, {step.counter: roll})


@BEHAVIORS
def _dispel(step: words.Dispel, firing: Firing) -> Act[None]:
    runtime, owner = firing.runtime, firing.owner
    most = 9 if step.level is None else number(step.level, firing)
    ended = Counter[Creature]()
    for creature, other in _dispellable(step, firing):
        entry = other.entry
        is_meant = step.tag in entry.tags if step.tag else entry.kind == "spell"
        if other.ended or other is firing.casting or not is_meant or step.unless in entry.tags:
            continue
        if ended[creature] == step.count:
            continue
        if other.slot > most:
            if not (step.check and runtime.roster.is_present(owner)):
                continue
            yield from saves.make(runtime, check := Check(owner, "spellcasting", 10 + other.slot, None, ("spell",)))
            if not check.success:
                continue
        ended[creature] += 1
        if creature is None or (other.kind is LASTING and other.targets == (creature,)):
            yield from ending.end(runtime, other, "dispelled")
        else:
            yield from ending.release(runtime, other, creature, "dispelled")


def _dispellable(step: words.Dispel, firing: Firing) -> list[tuple[Creature | None, Casting]]:
    """Castings, each with the creature that it is on, or with `None` for a zone."""
    runtime, entry = firing.runtime, firing.casting.entry
    own = None
    if step.zones == "overlapping" and entry.area:
        start = firing.owner if entry.starts_at_owner(entry.area) else None
        own = runtime.zones.place(entry.area, firing.slot - entry.level, start, firing.place)
    elif step.zones == "overlapping":
        own = runtime.zones.shape(firing.casting)
    elif step.zones == "named" and firing.place is not None and not firing.named:
        own = Shape("radius", 0, firing.place)
    if own is not None or step.zones == "overlapping":
        zones = ((casting, runtime.zones.shape(casting)) for casting in runtime.castings.all())
        return [
            (None, c)
            for c, shape in zones
            if own and own.origin is not None and shape and runtime.geometry.meet(own, shape)
        ]
    found: list[tuple[Creature | None, Casting]] = []
    for creature in firing.group(step.who):
        keys = {*runtime.ledger.by_target.get(creature, ())}
        keys |= {grant.casting or 0 for grant in runtime.ledger.grants.get(creature, ()) if step.tag}
        castings = (runtime.ledger.castings.get(key) for key in sorted(keys))
        found += ((creature, casting) for casting in castings if casting and casting.kind is not STANDING)
    return found


@BEHAVIORS
def _break_concentration(step: words.BreakConcentration, firing: Firing) -> Act[None]:
    for creature in firing.group(step.who):
        yield from ending.break_concentration(firing.runtime, creature)


@BEHAVIORS
def _cast(step: words.Cast, firing: Firing) -> Act[None]:
    runtime, owner = firing.runtime, firing.owner
    for target in firing.reachable(step.who):
        if not runtime.roster.is_able(owner):
            return
        if step.spell:
            yield from casts.by_name(runtime, step.spell, step.level, owner, target)
            continue
        spells = yield from runtime.measured(targeting.castable, runtime, owner, target, step.max_level)
        picked, firing.spell = firing.spell, None
        if picked is None and spells:
            options = [Option(spell.id, f"cast {spell.name}", firing.source, slots) for spell, slots in spells]
            text = f"Which spell will {runtime.roster.name(owner)} cast at {runtime.roster.name(target)}?"
            reply = yield from runtime.ask("choice", owner, text, options, about=(target,))
            picked = None if reply.choice is None else (options[reply.choice].id, reply.slot or 0)
        for spell, slots in spells:
            if picked and spell.id == picked[0] and picked[1] in (slots or (0,)):
                yield from casts.at_one(runtime, spell, owner, target, picked[1])


@BEHAVIORS
def _start(step: words.Start, firing: Firing) -> Act[None]:
    runtime, owner = firing.runtime, firing.owner
    targets = firing.reachable(step.who)
    if not (targets and runtime.roster.is_up(owner)):
        return
    feature = runtime.feature(owner, step.feature)
    if step.values:
        feature = with_parameters(feature, step.values, vocabulary=runtime.library.vocabulary)
    counters.open_own(runtime, feature, owner)
    for named in [targets] if feature.has_many_targets else ((target,) for target in targets):
        cast = casts.aimed(runtime, feature, owner, named, 0, None)
        cast.event = firing.event_id
        yield from castings.take_effect(runtime, feature, cast)


@BEHAVIORS
def _manual(step: words.Manual, firing: Firing) -> None:
    firing.runtime.bus.record(events.RefereeNote(firing.owner, firing.source, step.text))
