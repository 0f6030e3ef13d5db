"""Steps that decide, with no roll, which other steps run and for whom."""

from triggers.content.parts import mentions
from triggers.content.steps import branching as words
from triggers.engine.acts import economy
from triggers.engine.acts.running import BEHAVIORS, run, run_for
from triggers.engine.effects import conditions
from triggers.engine.effects.firing import Firing
from triggers.engine.questions import Option
from triggers.engine.verdicts import Act
from triggers.world import Creature


@BEHAVIORS
def _if(step: words.If, firing: Firing) -> Act[None]:
    role = "selected" if firing.selected and mentions(step.when, "selected") else "target"
    if len(getattr(firing, role)) < 2:
        holds = yield from firing.runtime.measured(conditions.holds, step.when, firing)
        yield from run(firing, step.then if holds else step.otherwise)
        return
    passed, failed = yield from firing.runtime.measured(conditions.partition, step.when, firing, role)
    role = "zone" if role == "target" and firing.zone is not None else role
    yield from run_for(firing, step.then, role, passed)
    yield from run_for(firing, step.otherwise, role, failed)


@BEHAVIORS
def _choose(step: words.Choose, firing: Firing) -> Act[None]:
    runtime, casting, chooser = firing.runtime, firing.casting, firing.one(step.by)
    index = 0
    if len(step.options) > 1 and runtime.roster.is_present(chooser):
        options = [Option(option.id, option.text or option.id, firing.source) for option in step.options]
        text = f"{casting.entry.name}: {step.text}"
        reply = yield from runtime.ask("choice", chooser, text, options, can_decline=False, default=options[0].id)
        index = reply.choice or 0
    rivals = {option.id for option in step.options}
    kept = tuple(choice for choice in casting.choices if choice not in rivals)
    runtime.journal.set(casting, "choices", (*kept, step.options[index].id))
    yield from run(firing, step.options[index].do)


@BEHAVIORS
def _select(step: words.Select, firing: Firing) -> Act[None]:
    runtime, owner = firing.runtime, firing.owner
    roster = runtime.roster
    found: list[Creature] = []
    if step.around == "zone":
        found += (creature for creature in firing.reachable("zone") if roster.on_side(creature, step.side, owner))
    for center in firing.group(step.around) if step.around != "zone" else ():
        found += yield from runtime.measured(runtime.geometry.neighbors, center, step.within, step.side)
    found = roster.in_turn_order(list(dict.fromkeys(found)))
    if step.pick and found:
        options = [Option(str(creature), roster.name(creature), firing.source, value=creature) for creature in found]
        text = f"{firing.casting.entry.name}: whom does {roster.name(owner)} pick?"
        choice = (yield from runtime.ask("select", owner, text, options)).choice if roster.is_up(owner) else None
        found = [] if choice is None else [found[choice]]
    yield from run_for(firing, step.do, "selected", found)


@BEHAVIORS
def _pay(step: words.Pay, firing: Firing) -> Act[None]:
    paid = []
    for creature in firing.group(step.who):
        if firing.runtime.sheets.can_pay(creature, step.cost):
            yield from economy.charge(firing.runtime, creature, step.cost)
            paid.append(creature)
    yield from run_for(firing, step.then, step.who, paid)
