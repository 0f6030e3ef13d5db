"""Steps that decide, with no roll, which other steps run and for whom."""

from collections.abc import Sequence
from functools import partial

from triggers import events
from triggers.content.areas import Area
from triggers.content.dice import Dice, Formula
from triggers.content.parts import mentions
from triggers.content.steps import branching as words
from triggers.content.steps.base import BaseStep
from triggers.engine.acts import economy
from triggers.engine.acts.running import BEHAVIORS, run, run_for
from triggers.engine.effects import conditions
from triggers.engine.effects.firing import Firing
from triggers.engine.effects.numbers import formula
from triggers.engine.questions import Option
from triggers.engine.verdicts import Act
from triggers.world import Creature, Life


def split(step: words.If, firing: Firing) -> Act[list[tuple[Sequence[BaseStep], str, tuple[Creature, ...] | None]]]:
    """The branches to run, each with the role that was tested, and if that holds several, those that it is for."""
    role = "selected" if firing.selected and mentions(step.when, "selected") else "target"
    if len(getattr(firing, role)) < 2:
        holds = yield from firing.runtime.measured(conditions.holds, step.when, firing)
        return [(step.then if holds else step.otherwise, role, None)]
    passed, failed = yield from firing.runtime.measured(conditions.partition, step.when, firing, role)
    role = "zone" if role == "target" and firing.zone is not None else role
    return [(branch, role, those) for branch, those in ((step.then, passed), (step.otherwise, failed)) if those]


@BEHAVIORS
def _if(step: words.If, firing: Firing) -> Act[None]:
    for branch, role, those in (yield from split(step, firing)):
        yield from run(firing, branch) if those is None else run_for(firing, branch, role, those)


@BEHAVIORS
def _run(step: words.Run, firing: Firing) -> Act[None]:
    if step.who is None:
        return run(firing, step.steps)
    return run_for(firing, step.steps, "zone" if step.who == "zone" else "target", firing.group(step.who))


@BEHAVIORS
def _choose(step: words.Choose, firing: Firing) -> Act[None]:
    casting, journal, rivals = firing.casting, firing.runtime.journal, {option.id for option in step.options}
    choosers = dict.fromkeys(firing.group(step.by))
    is_its_own = len(choosers) > 1 or (step.by == "target" and casting.entry.has_many_targets)
    for one in dict.fromkeys(firing.group("target")) if step.each else choosers or [firing.one(step.by)]:
        about = f" ({firing.runtime.roster.name(one)})" if step.each else ""
        option = yield from _pick(step, firing, firing.one(step.by) if step.each else one, about)
        journal.set(casting, "choices", (*(choice for choice in casting.choices if choice not in rivals), option.id))
        if step.is_damage_type:
            journal.set(casting, "damage_type", option.id)
        if is_its_own or step.each:
            kept = (pick for pick in casting.picks if pick[0] not in rivals or pick[1] != one)
            journal.set(casting, "picks", (*kept, (option.id, one)))
        role = "target" if step.each else step.by if len(choosers) > 1 else None
        yield from run_for(firing, option.do, role, (one,)) if role else run(firing, option.do)
        if firing.over:
            return


def _pick(step: words.Choose, firing: Firing, chooser: Creature | None, about: str) -> Act[words.ChoiceOption]:
    if len(step.options) == 1 or not firing.runtime.roster.is_present(chooser):
        return step.options[0]
    options = [Option(option.id, option.text or option.id, firing.source) for option in step.options]
    text = f"{firing.casting.entry.name}{about}: {step.text}"
    reply = yield from firing.runtime.ask("choice", chooser, text, options, can_decline=False, default=options[0].id)
    return step.options[reply.choice or 0]


@BEHAVIORS
def _select(step: words.Select, firing: Firing) -> Act[None]:
    runtime, owner = firing.runtime, firing.owner
    roster = runtime.roster
    found: list[Creature] = []
    whose, fallen = None if step.of is None else firing.one(step.of), step.finds_fallen
    if step.around == "zone":
        inside = firing.group("zone") if fallen else firing.reachable("zone")
        found += (
            creature for creature in inside if roster.on_side(creature, step.side, owner if whose is None else whose)
        )
    for center in firing.group(step.around) if step.around != "zone" else ():
        if step.area:
            found += (
                c
                for c in _aimed(step.area, firing, center)
                if roster.on_side(c, step.side, center if whose is None else whose)
            )
            continue
        around = partial(runtime.geometry.neighbors, fallen=fallen, of=whose)
        reaches = (weapon.reach or 0 for weapon in runtime.sheets.weapons(center))
        found += yield from runtime.measured(
            around, center, max([5, *reaches]) if step.reach else step.within, step.side
        )
    found = roster.in_turn_order([one for one in dict.fromkeys(found) if roster.life(one) is not Life.DEAD])
    if runtime.ledger.screens:
        found = [creature for creature in found if not runtime.zones.shield(firing.casting, creature)]
    if step.only:
        with firing.casting_as("selected", found):
            found = list((yield from runtime.measured(conditions.partition, step.only, firing, "selected"))[0])
    if step.random and len(found) > 1:
        found = [found[(yield from roll_plainly(firing, Dice(((1, len(found)),)), owner)) - 1]]
    elif step.named and (named := [creature for creature in firing.named if creature in found]):
        found = named[:1]
    elif step.pick and not step.random and found:
        found = yield from _pick_one(firing, found, is_required=bool(step.required))
    yield from run_for(firing, step.do, "selected", found)


def _pick_one(firing: Firing, found: list[Creature], *, is_required: bool) -> Act[list[Creature]]:
    roster, owner = firing.runtime.roster, firing.owner
    if not roster.is_up(owner) or (is_required and len(found) == 1):
        return found[:1] if is_required else []
    options = [Option(str(creature), roster.name(creature), firing.source, value=creature) for creature in found]
    text = f"{firing.casting.entry.name}: whom does {roster.name(owner)} pick?"
    if is_required:
        reply = yield from firing.runtime.ask("select", owner, text, options, can_decline=False, default=options[0].id)
    else:
        reply = yield from firing.runtime.ask("select", owner, text, options)
    return [] if reply.choice is None else [found[reply.choice]]


def _aimed(area: Area, firing: Firing, center: Creature) -> tuple[Creature, ...]:
    zones, is_own = firing.runtime.zones, area.shape in ("cone", "line")
    if firing.place is None:
        return ()
    shape = zones.place(area, firing.slot - firing.casting.entry.level, center if is_own else None, firing.place)
    return zones.caught(area, shape, center, is_own, is_own)


def roll_plainly(firing: Firing, dice: Formula, creature: Creature) -> Act[int]:
    """Have the owner roll dice that no effect can change, for a creature."""
    if not dice.groups:
        return dice.total(())
    roll = yield from firing.runtime.roll(dice, firing.owner)
    firing.runtime.bus.record(events.DiceRolled(creature, firing.source, roll))
    return roll.total


@BEHAVIORS
def _by_hit_points(step: words.ByHitPoints, firing: Firing) -> Act[None]:
    roster, health, everyone = firing.runtime.roster, firing.runtime.host.health, firing.group(step.who)
    assert health is not None
    pool, covered = (yield from roll_plainly(firing, formula(step, firing), firing.owner)), []
    awake = (c for c in dict.fromkeys(everyone) if roster.is_up(c) and "unconscious" not in roster.conditions(c))
    for creature in sorted(awake, key=health.hit_points):
        pool -= health.hit_points(creature)
        covered += [creature] if pool >= 0 else []
    yield from run_for(firing, step.then, step.who, covered)
    yield from run_for(firing, step.otherwise, step.who, [creature for creature in everyone if creature not in covered])


@BEHAVIORS
def _pay(step: words.Pay, firing: Firing) -> Act[None]:
    paid = []
    for creature in firing.group(step.who):
        if firing.runtime.sheets.can_pay(creature, step.cost):
            yield from economy.charge(firing.runtime, creature, step.cost)
            paid.append(creature)
    yield from run_for(firing, step.then, step.who, paid)
