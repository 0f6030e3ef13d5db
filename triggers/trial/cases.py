"""The plans for one entry: the ways to start it, and the candidates for making each effect fire."""

from collections.abc import Iterator, Sequence
from itertools import product

from triggers.content.conditions.base import BaseCondition
from triggers.content.conditions.casting import Chose
from triggers.content.effect import Effect
from triggers.content.parts import all_parts
from triggers.content.spell import Entry, Feature, Spell
from triggers.content.steps.base import BaseStep, walk
from triggers.content.steps.branching import Choose, If
from triggers.content.steps.movement import Teleport
from triggers.content.steps.rolls import Attack, Chance, Check, Save
from triggers.content.triggers.attacks import OnAttackHit
from triggers.content.triggers.base import BaseTrigger, Filter
from triggers.trial.arranging import arrange, in_state
from triggers.trial.plans import ALLY, FOE, OWNER, SECOND_FOE, Plan, beat, having
from triggers.trial.provoking import PROVOCATIONS, Parts, in_position, with_a_cantrip
from triggers.trial.stage import Stage

Case = tuple[str, Plan]
"""What a row is called, and its plan."""
_OPTIONS = 8
"""How many of the options of a `choose` step get a row."""


def target_of(entry: Entry) -> str:
    """The dummy that an entry is aimed at."""
    if entry.aim == "self" and not entry.area:
        return OWNER
    return FOE if "harm" in entry.does or entry.aim != "creatures" else ALLY


def command(entry: Entry, *targets: str, slot: int = 0) -> Plan:
    """Casting a spell, or using a feature, at some dummies."""

    def play(stage: Stage) -> None:
        words = [f"cast spell: {entry.id}" if isinstance(entry, Spell) else f"use {entry.id}"]
        if entry.cost == "legendary":
            stage.turn_of(FOE)
            stage.do("end-turn")
            return
        shape, first = entry.area or entry.zone, stage.combat[targets[0]].at
        if entry.aim == "place":
            words.append(f"at: {first}")
            words += [f"through: {stage.combat.grid.beside(first, 0, 1)}"] if shape and shape.shape == "wall" else []
        elif entry.aim == "creatures":
            words.append(f"to: {' and: '.join(targets if entry.has_many_targets else targets[:1])}")
        if entry.aim == "self" and any(isinstance(step, Teleport) for step in entry.first_steps):
            words.append(f"at: {stage.ring(first, 5)[0]}")
        stage.do(" ".join([*words, *([f"slot: {slot}"] if slot else [])]))

    def gather(stage: Stage) -> None:
        has_weapon = any(isinstance(step, Attack) and step.using == "melee_weapon" for step in entry.first_steps)
        for who in targets if entry.aim == "creatures" else ():
            stage.bring(who, OWNER, 5 if has_weapon else entry.range.feet)
        if entry.aim == "creatures" and len(targets) > 1 and not entry.has_many_targets:
            stage.bring(targets[1], targets[0])
        elif entry.aim != "creatures" and len(targets) > 1:
            shape, first = entry.area or entry.zone, stage.combat[FOE].at
            behind = stage.combat.grid.beside(first, *((1, 0) if shape and shape.shape in ("line", "cone") else (0, 1)))
            stage.put(SECOND_FOE, [behind] if behind else ())

    return beat(gather).then(beat(play))._replace(aim=targets[0] if entry.aim == "creatures" else None)


def starts(entry: Entry) -> Iterator[Plan]:
    """The ways to set an entry going, the likeliest first."""
    target = target_of(entry)
    if isinstance(entry, Spell) and entry.cast_on:
        for moment in entry.cast_on:
            yield from provocations(entry, moment.trigger, moment.when, OWNER)
    elif isinstance(entry, Feature) and not entry.cost:
        yield Plan()
    else:
        roles = dict.fromkeys(("owner", "target"), OWNER)
        for aim in dict.fromkeys((target, *((FOE, ALLY) if entry.aim == "creatures" else ()))):
            fit = product(
                arrange(getattr(entry, "when", None), roles),
                arrange(entry.targets.only, roles | {"target": aim}),
                [in_state(aim, state) for state in entry.targets.states or ["up"]],
            )
            yield from (Plan().then(*plans, command(entry, aim)) for plans in fit)
        # Some take hold only on the weak.
        yield from (having(target, "hp", left).then(command(entry, target)) for left in (100, 20))


def branches(entry: Entry, start: Plan) -> Iterator[tuple[str, Iterator[Plan]]]:
    """For each way that an `if` of the first effects can go, the plans that may have it go so."""
    roles = dict.fromkeys(("target", "selected"), target_of(entry)) | {"owner": OWNER}
    for step, true in product((step for step in entry.first_steps if isinstance(step, If)), (True, False)):
        ways = arrange(step.when, roles, true)
        yield f"if {step.when.phrase(roles | {'zone': 'the zone'}, true)}", (way.then(start) for way in ways)


def outcomes(steps: Sequence[BaseStep], plan: Plan, trigger: BaseTrigger | None = None) -> Iterator[Case]:
    """A plan with each way that the rolls and choices of some steps can go. The first leaves its luck as it is."""
    kinds = {type(step) for step in steps}
    is_a_hit = (
        isinstance(trigger, OnAttackHit) and trigger.critical is None and any("damage" in s.does() for s in steps)
    )
    test = " or ".join(word for word, kind in (("save", Save), ("check", Check)) if kind in kinds)
    options = [option.id for step in steps if isinstance(step, Choose) for option in step.options][:_OPTIONS]
    usual = ["hit"] * (Attack in kinds) + [f"{test} failed"] * bool(test) + options[:1]
    yield ", ".join(usual), plan
    if Attack in kinds:
        yield "miss", plan.with_luck(attack=2)
    if Attack in kinds or is_a_hit:
        yield "critical", plan.with_luck(attack=20)
    if test:
        yield f"{test} made", plan.with_luck(save=19)
    if Chance in kinds:
        yield "unlucky", plan.with_luck(chance=False)
    yield from ((option, plan.with_luck(options=(option,))) for option in options[1:])


def provocations(entry: Entry, trigger: BaseTrigger, when: BaseCondition | None, target: str) -> Iterator[Plan]:
    """Plans that may set a trigger off while a condition holds, with each pair of dummies in its roles."""
    of = getattr(trigger, "of", "owner")
    if isinstance(of, Filter):
        listened: Sequence[str] = (ALLY,) if of.side == "ally" else (FOE,) if of.side == "enemy" else (FOE, ALLY, OWNER)
    else:
        listened = (OWNER,) if of == "owner" else tuple(dict.fromkeys((target, FOE)))
    pairs = [(one, other) for one in listened for other in _others(one)[: 3 if trigger.recipient else 1]]
    means = with_a_cantrip() if any(step.sets_off == "cast" for step in entry.steps) else Plan()
    for one, other in pairs:
        parts = Parts(entry, trigger, one, other)
        roles = {"owner": OWNER, "target": one if of == "target" else target, "actor": parts.actor}
        roles |= {"recipient": parts.recipient, "destination": parts.actor}
        for act, set_up in product(PROVOCATIONS[type(trigger)](trigger, parts), arrange(when, roles)):
            yield means.then(set_up, in_position(parts), act)


def _others(one: str) -> list[str]:
    order = (OWNER, ALLY, SECOND_FOE) if one == FOE else (FOE, ALLY, OWNER, SECOND_FOE)
    return [who for who in order if who != one]


def first_conditions(entry: Entry, effect: Effect, start: Plan) -> Iterator[Plan]:
    """Plans that start an entry so that one of its first effects may pass its test."""
    roles = dict.fromkeys(("target", "actor"), target_of(entry)) | dict.fromkeys(("owner", "recipient"), OWNER)
    for set_up, (_, plan) in product(arrange(effect.when, roles), outcomes(entry.first_steps, start)):
        yield set_up.then(plan)
    if entry.level and not getattr(entry, "cast_on", None):
        yield command(entry, target_of(entry), slot=9)


def wanted_options(effect: Effect) -> tuple[str, ...]:
    """The options that an effect's test asks for."""
    return tuple(part.option for _, part in all_parts(effect.when) if isinstance(part, Chose)) if effect.when else ()


def steps_of(effect: Effect) -> list[BaseStep]:
    """All of an effect's steps."""
    return list(walk(effect.do))
