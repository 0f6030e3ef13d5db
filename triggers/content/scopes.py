"""Working out the scope of each place in a file. The checks and `show` both go by these."""

from collections.abc import Iterator, Sequence

from triggers.content.conditions.casting import Chose
from triggers.content.conditions.places import Distance
from triggers.content.effect import CastOn, Effect
from triggers.content.extents import Timed
from triggers.content.parts import all_parts, reads
from triggers.content.scope import FileFacts, Scope
from triggers.content.spell import Entry, Feature
from triggers.content.steps.base import BaseStep, Branch, waits_for_the_hit, walk, writes
from triggers.content.steps.branching import Choose, If
from triggers.content.steps.health import TempHp
from triggers.content.steps.lasting import Flag, Lasting
from triggers.content.triggers.base import BaseTrigger, Filter
from triggers.wording import listing


def of_file(entry: Entry) -> Scope:
    """What holds anywhere in a file."""
    duration, words = entry.duration, {step.type for step in entry.steps}
    words |= {"retarget"} if "summon" in words else set()  # those who are summoned become its targets
    flagged: dict[str, set[str]] = {flag: {"owner"} for flag in getattr(entry, "flags", ())}
    for step in entry.steps if "flag" in words else ():
        if isinstance(step, Flag):
            flagged.setdefault(step.flag, set()).add(step.who or "target")
    is_one_round = isinstance(duration, Timed) and duration.rounds == 1
    facts = FileFacts(
        counters=(*entry.own_counters, *(entry.pools or ())),
        routines=entry.routines or (),
        options=[option.id for step in entry.steps if isinstance(step, Choose) for option in step.options],
        tested_options=[p.option for _, p in entry.parts() if isinstance(p, Chose)] if "choose" in words else (),
        flagged=flagged,
        words=words,
        gives=any(isinstance(step, Lasting | TempHp) for step in entry.steps),
        level=entry.level,
        feet=entry.range.feet,
        targets_owner=entry.targets_owner,
        has_many_targets=entry.has_many_targets,
        takes_the_dead="dead" in (entry.targets.states or ()),
        has_kept_type=any("damage" in moment.trigger.answers for moment in getattr(entry, "cast_on", ()))
        or any(isinstance(step, Choose) and step.is_damage_type for step in entry.steps),
        has_area=entry.area is not None,
        has_placed_zone=entry.zone is not None and not entry.zone.follows,
        has_wall=entry.zone is not None and entry.zone.shape == "wall",
        has_ring=entry.zone is not None and entry.zone.shape == "ring",
        has_duration=duration.type != "instantaneous",
        concentrates=duration.concentration,
        end_reasons=_end_reasons(entry, words) if entry.has_last_steps else (),
        runs_out=(duration.ends_at, duration.counted_on.removeprefix("each_"))
        if is_one_round and isinstance(duration, Timed)
        else None,
    )
    return Scope(
        facts,
        lasts=is_always_on(entry) or facts.has_duration,
        has_slot=bool(entry.level),
        roles=frozenset({"owner", "target"}),
        has_target=entry.aim != "place" or entry.area is not None,
        twins=(frozenset({"owner", "target"}),) if entry.targets_owner else (),
        many=frozenset({"zone", "target"} if facts.has_many_targets else {"zone"}),
        foes=frozenset({"target"} if "harm" in entry.does and not entry.targets_owner else ()),
    )


def is_always_on(entry: Entry) -> bool:
    """Whether it is a feature that nobody uses, and that never runs out."""
    return isinstance(entry, Feature) and entry.cost is None


def _end_reasons(entry: Entry, words: set[str]) -> list[str]:
    cost, is_used = entry.sustain_cost, not is_always_on(entry)
    possible = {
        "expired": isinstance(entry.duration, Timed),
        "concentration": entry.duration.concentration,
        "unsustained": cost is not None and not cost.optional,
        "dismissed": is_used,
        "dispelled": is_used,
        "step": "end_spell" in words,
        "released": not words.isdisjoint(("release", "retarget", "transform")) or bool(entry.binding),
        "replaced": is_used,
    }
    return [reason for reason, can_be in possible.items() if can_be]


def of_moment(file: Scope, moment: CastOn) -> Scope:
    """What holds where a reaction spell is offered. There the caster is its `target`."""
    own = file._replace(twins=(frozenset({"owner", "target"}),), many=frozenset(), foes=frozenset(), has_target=True)
    return _listening(_answering(own, [moment.trigger]), moment.trigger)


def of_effect(file: Scope, entry: Entry, effect: Effect) -> Scope:
    """What holds for an effect's trigger and test, and for its first step."""
    scope, trigger = file._replace(roles=file.roles | {"zone"}) if entry.zone else file, effect.trigger
    if effect.on_cast:
        moments: Sequence[CastOn] = getattr(entry, "cast_on", ())
        return _cast_in_answer(scope, entry, moments) if moments else scope._replace(is_aimed=entry.aim == "place")
    scope = _listening(_answering(scope, [trigger]), trigger)
    is_hit = "hit" in trigger.answers
    return scope._replace(
        must_say_who=getattr(trigger, "role", None) == "recipient",
        is_bounded=scope.is_bounded or _has_bounds(entry, effect),
        has_ended=trigger.is_last,
        lasts=scope.lasts and not trigger.is_last,
        has_slot=bool(entry.level or effect.slot),
        has_place=trigger.names_place,
        is_aimed=trigger.names_place,
        hit="recipient" if is_hit else None,
        apart="timing" if is_hit and trigger.stage == "before" else None,
        ends_next="soon" if _is_ended_by_the_next(entry, effect) else None,
    )


def _cast_in_answer(scope: Scope, entry: Entry, moments: Sequence[CastOn]) -> Scope:
    scope = _answering(scope, [moment.trigger for moment in moments])
    if entry.joins_hits and "hit" in scope.answers and scope.stage == "after":
        scope = scope._replace(hit="recipient")
    if len(moments) > 1:
        return scope
    trigger = moments[0].trigger
    if not isinstance(getattr(trigger, "of", None), Filter):
        scope = _joined(scope, "owner", trigger.listens_as)
    return scope if entry.range.type == "self" else _joined(scope, "target", moments[0].target)


def _answering(scope: Scope, answered: Sequence[BaseTrigger]) -> Scope:
    """What holds in an effect that answers any one of some triggers."""
    roles = {role for role in ("actor", "recipient") if all(getattr(t, role) for t in answered)}
    if all("move" in trigger.answers for trigger in answered):
        roles.add("destination")
    return scope._replace(
        label=listing((trigger.type for trigger in answered), "or"),
        stage=answered[0].stage if len({trigger.stage for trigger in answered}) == 1 else None,
        says_timing=all(trigger.says("timing") for trigger in answered),
        roles=scope.roles | roles,
        answers=frozenset(act for trigger in answered for act in trigger.answers),
        allows=frozenset(change for t in answered for change in (t.allows if t.stage == "before" else t.allows_after)),
        allowed_earlier=frozenset(change for t in answered for change in t.allows),
    )


def _listening(scope: Scope, trigger: BaseTrigger) -> Scope:
    """With what follows from whom a trigger listens to."""
    if not trigger.actor:
        return scope
    of, role = getattr(trigger, "of", None), trigger.listens_as
    other = "actor" if role == "recipient" else "recipient"
    if isinstance(of, Filter):
        is_near = of.within is not None or bool(of.inside or of.leaves or of.enters)
        foes = {"enemy": {role}, "ally": {other} if trigger.sides else set()}.get(of.side, set())
        return scope._replace(listened=role, focus=role, is_bounded=is_near, foes=scope.foes | foes)
    if of is None:
        return scope
    of = "owner" if trigger.is_own and trigger.is_chosen else of
    scope = _joined(scope, of, role)
    if of == "target":
        scope = scope._replace(many=scope.many - {"target"}, is_for_some=scope.file.has_many_targets)
    foes = {role} if of in scope.foes else {other} if trigger.sides else set()
    return scope._replace(listened=role, is_bounded=False, foes=scope.foes | foes)


def _joined(scope: Scope, one: str, other: str) -> Scope:
    apart = tuple(group for group in scope.twins if group.isdisjoint((one, other)))
    together = frozenset((one, other)).union(*(group for group in scope.twins if group not in apart))
    return scope._replace(twins=(*apart, together))


def _has_bounds(entry: Entry, effect: Effect) -> bool:
    """Whether a range, a melee attack or a test of distance keeps an effect's creatures near each other."""
    if entry.range.type != "self" or getattr(effect.trigger, "range", None) not in (None, "ranged"):
        return True
    tests = [effect.when, *(step.when for step in walk(effect.do) if isinstance(step, If))]
    return any(isinstance(part, Distance) for test in tests if test for _, part in all_parts(test))


def _is_ended_by_the_next(entry: Entry, effect: Effect) -> bool:
    later = entry.effects[next(i for i, other in enumerate(entry.effects) if other is effect) + 1 :][:8]
    return any(other.trigger == effect.trigger and any(step.always_ends() for step in other.do) for other in later)


def in_turn(nested: Sequence[BaseStep], scope: Scope) -> Iterator[tuple[BaseStep, Scope]]:
    """Each step of a list, with its scope."""
    has_ending = "end_spell" in scope.file.words
    certain = max((i for i, step in enumerate(nested) if step.always_ends()), default=0) if has_ending else 0
    counted = max((i for i, step in enumerate(nested) if _ends_when_spent(step)), default=0) if has_ending else 0
    for index, step in enumerate(nested):
        here = scope
        if scope.ends_next != "now" and index < max(certain, counted):
            here = here._replace(ends_next="now" if index < certain else "soon")
        could_join = scope.hit and not scope.apart and (step.is_transparent or step.sets_off == "damage")
        if could_join and waits_for_the_hit(step, scope.written):
            is_meant = "casting" in scope.written or not reads(step).isdisjoint(("dealt", "health"))
            here = here._replace(apart="result" if is_meant else "order")
        yield step, here
        if index + 1 < len(nested):
            has_dealt = scope.has_dealt or any("damage" in inner.does() for inner in walk([step]))
            scope = scope._replace(has_dealt=has_dealt, written=scope.written | writes(step))


def _ends_when_spent(step: BaseStep) -> bool:
    return isinstance(step, If) and "counters" in reads(step) and "casting" in writes(step)


def of_branch(step: BaseStep, scope: Scope, branch: Branch) -> Scope:
    """What holds for the first step of a branch."""
    if not step.is_transparent and (scope.hit or scope.halved):
        scope = scope._replace(apart=scope.apart or step.type, halved=None)
    return step.inside(scope._replace(is_shared=True) if branch.is_shared else scope, branch)
