"""Steps that change the casting itself, or hand over to someone else."""

from collections.abc import Generator

from triggers import events
from triggers.content import steps
from triggers.content.spell import Spell
from triggers.engine import targeting
from triggers.engine.context import Context
from triggers.engine.firing import Firing
from triggers.engine.questions import Option
from triggers.engine.steps.runner import behavior
from triggers.engine.verdicts import Act


@behavior
def _end_spell(step: steps.EndSpell, firing: Firing) -> None:
    firing.over = True
    firing.runtime.castings.end(firing.casting, "step")


@behavior
def _release(step: steps.Release, firing: Firing) -> None:
    for creature in firing.group(step.who):
        firing.runtime.castings.release(firing.casting, creature)


@behavior
def _retarget(step: steps.Retarget, firing: Firing) -> None:
    if creatures := firing.group(step.who):
        kept = firing.casting.targets if step.keep else ()
        firing.runtime.castings.retarget(firing.casting, tuple(dict.fromkeys((*kept, *creatures))))
        firing.target = creatures


@behavior
def _spend(step: steps.Spend, firing: Firing) -> None:
    casting = firing.runtime.castings.keeper(firing.casting)
    value = max(casting.counters.get(step.counter, 0) - step.amount, 0)
    firing.runtime.journal.set(casting, "counters", {**casting.counters, step.counter: value})
    firing.runtime.bus.record(events.CounterChanged(firing.owner, firing.source, step.counter, value))


@behavior
def _cast(step: steps.Cast, firing: Firing) -> Act[None]:
    runtime, owner = firing.runtime, firing.owner
    for target in firing.living(step.who):
        if not runtime.view.is_able(owner):
            return
        spells = yield from runtime.measured(targeting.castable, runtime, owner, target, step.max_level)
        picked, firing.spell = firing.spell, None
        if picked is None and spells:
            options = [Option(spell.id, f"cast {spell.name}", firing.source, slots) for spell, slots in spells]
            text = f"Which spell will {runtime.view.name(owner)} cast at {runtime.view.name(target)}?"
            reply = yield from runtime.ask("choice", owner, text, options, about=(target,))
            picked = None if reply.choice is None else (options[reply.choice].id, reply.slot or 0)
        if picked and any(spell.id == picked[0] and picked[1] in (slots or (0,)) for spell, slots in spells):
            spell = runtime.library[picked[0]]
            assert isinstance(spell, Spell)
            yield from runtime.engine.casts._at_one(spell, owner, target, picked[1])


@behavior
def _manual(step: steps.Manual, firing: Firing) -> None:
    firing.runtime.bus.record(events.RefereeNote(firing.owner, firing.source, step.text))


@behavior
def _host(step: steps.HostStep, firing: Firing) -> Act[None]:
    vocabulary = firing.runtime.library.vocabulary
    outcome = vocabulary.steps[step.type].function(Context.of(firing, step.who), step.arguments(vocabulary))
    if isinstance(outcome, Generator):
        yield from outcome
