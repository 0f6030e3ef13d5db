"""Steps that change hit points."""

from itertools import accumulate, pairwise

from triggers import events
from triggers.content import limits
from triggers.content.amounts import Amount
from triggers.content.dice import die_sizes
from triggers.content.parts import reads
from triggers.content.steps import health as words
from triggers.engine.acts import counters, damage, displacement, exhaustion, grants, mortality
from triggers.engine.acts.running import BEHAVIORS, chained
from triggers.engine.effects.firing import Firing
from triggers.engine.effects.numbers import damage_dice
from triggers.engine.effects.weighing import so_far
from triggers.engine.runtime import Runtime, dice_text
from triggers.engine.state.casting import LASTING
from triggers.engine.state.grants import TempHp
from triggers.engine.verdicts import Act, Damage, Drop
from triggers.events import DamagePart, Roll
from triggers.world import Creature, Life


class _SharedRoll:
    """One step's dice. Several creatures share the faces, though each has its own numbers in the amount."""

    def __init__(
        self,
        step: Amount,
        who: str | None,
        firing: Firing,
        creatures: tuple[Creature, ...],
    ):
        self._firing, self._faces = firing, dict[object, tuple[int, ...]]()
        # All are worked out first, so that what befalls one creature changes nothing for the next.
        self._amounts = {}
        for creature in creatures:
            with firing.focus(who, creature):
                self._amounts[creature] = damage_dice(step, firing)

    def of(self, creature: Creature, *, afresh: bool = False) -> Act[Roll]:
        dice = self._amounts[creature]
        if afresh or dice.groups not in self._faces:
            self._faces[dice.groups] = (yield from self._firing.runtime.roll(dice, self._firing.owner)).faces
        return Roll(dice_text(dice), self._faces[dice.groups], dice.total(self._faces[dice.groups]))

    def most(self, creature: Creature) -> Roll:
        dice = self._amounts[creature]
        faces = tuple(die_sizes(dice))
        return Roll(dice_text(dice), faces, dice.total(faces))


@BEHAVIORS
def _damage(step: words.Damage, firing: Firing) -> Act[None]:
    runtime, entry, creatures = firing.runtime, firing.casting.entry, firing.group(step.who)
    shared, kind = _SharedRoll(step, step.who, firing, creatures), firing.damage_type(step.damage_type)
    more = [
        (_SharedRoll(part, step.who, firing, creatures), firing.damage_type(part.damage_type))
        for part in step.more or ()
    ]
    halved, ability = firing.halved, firing.halving_save
    answered = firing.verdict if step.damage_type == "same" and isinstance(firing.verdict, Damage) else None
    shares = so_far(answered, firing.damage_types) if answered and "dealt" in reads(step) else {}
    landed: list[tuple[Damage, events.DamageTaken]] = []
    for creature in filter(runtime.roster.is_target, creatures):
        parts: tuple[DamagePart, ...] = ()
        whole = 0
        for dice, its_type in (shared, kind), *more:
            roll = yield from dice.of(creature, afresh=entry.targets.split)
            before, whole = whole, whole + max(roll.total, 0)
            amount = whole // 2 - before // 2 if creature in halved else whole - before
            parts += _shared_out(DamagePart(amount, its_type, entry.id, roll), {} if parts else shares)
        pending = firing.verdict
        if step.joins and isinstance(pending, Damage) and pending.target == creature and not pending._full:
            pending.parts += parts
            continue
        dealt = Damage(firing.owner, creature, parts)
        dealt._leaves = step.leaves or 0
        if answered and shares and firing.effect.trigger.listens_as == "recipient":
            dealt._passed_on = creature != answered.dealer
        dealt._entry, dealt._landed_together = entry, landed
        dealt._save = (ability, creature in halved) if ability else None
        yield from damage.inflict(runtime, dealt)
        firing.dealt += dealt.amount
    yield from damage.answer_together(runtime, landed)


def _shared_out(whole: DamagePart, shares: dict[str, int]) -> tuple[DamagePart, ...]:
    """Damage that is worked out from another's, in the same types and proportions."""
    if len(shares) < 2 or not (total := sum(shares.values())):
        return (whole,)
    ends = [0, *(whole.amount * running // total for running in accumulate(shares.values()))]
    return tuple(DamagePart(b - a, kind, whole.source) for kind, (a, b) in zip(shares, pairwise(ends), strict=True))


def _once_it_lands(firing: Firing, act: Act[None]) -> Act[None] | None:
    """Have a gain wait for damage whose drop is being stopped, which would otherwise eat it."""
    drop = firing.verdict
    if not (isinstance(drop, Drop) and (drop.stopped or firing.effect.cancels)):
        return act
    drop.damage._afterwards += (chained(firing, act),)
    return None


@BEHAVIORS
def _heal(step: words.Heal, firing: Firing) -> Act[None] | None:
    return _once_it_lands(firing, _restore(step, firing, firing.group(step.who)))


def _restore(step: words.Heal, firing: Firing, creatures: tuple[Creature, ...]) -> Act[None]:
    runtime, shared = firing.runtime, _SharedRoll(step, step.who, firing, creatures)
    for creature in creatures:
        if runtime.roster.life(creature) is Life.DEAD:
            damage.heal(runtime, firing.owner, creature, 0)
            continue
        roll = (
            shared.most(creature)
            if runtime.roster.has_flag(creature, "max_healing")
            else (yield from shared.of(creature))
        )
        left = runtime.castings.counters(firing.casting).get(step.counter, 0) if step.counter else roll.total
        gained = damage.heal(runtime, firing.owner, creature, min(roll.total, left), roll)
        if step.counter and gained:
            counters.spend(runtime, firing.casting, {step.counter: gained})


@BEHAVIORS
def _kill(step: words.Kill, firing: Firing) -> Act[None]:
    for creature in firing.group(step.who):
        yield from damage.kill(firing.runtime, creature, firing.owner)


@BEHAVIORS
def _revive(step: words.Revive, firing: Firing) -> Act[None]:
    runtime, fallen = firing.runtime, Life.DEAD if firing.runtime.settings.dying else Life.DOWN
    shared = _SharedRoll(step, step.who, firing, creatures := firing.group(step.who))
    for creature in creatures:
        if runtime.roster.life(creature) is not fallen:
            runtime.bus.record(events.Unaffected(creature, firing.source, "it is not dead"))
            continue
        if step.rounds is not None and runtime.ledger.rounds_dead.get(creature, 0) > step.rounds:
            runtime.bus.record(events.Unaffected(creature, firing.source, "it has been dead for too long"))
            continue
        roll = yield from shared.of(creature)
        if runtime.roster.exhaustion(creature) == exhaustion.FATAL:
            yield from exhaustion.change(runtime, creature, -1, firing.owner, firing.source)
        damage.heal(runtime, firing.owner, creature, max(roll.total, 1), roll, raises=True)
        place = runtime.geometry.position(creature)
        if place is not None and runtime.host.relocation and runtime.geometry.in_the_way(creature, place):
            displacement.put_aside(runtime, creature)


@BEHAVIORS
def _stabilize(step: words.Stabilize, firing: Firing) -> None:
    for creature in firing.group(step.who):
        mortality.stabilize(firing.runtime, creature)


@BEHAVIORS
def _exhaust(step: words.Exhaust, firing: Firing) -> Act[None]:
    for creature in firing.reachable(step.who):
        yield from exhaustion.change(firing.runtime, creature, step.levels, firing.owner, firing.source)


@BEHAVIORS
def _temp_hp(step: words.TempHp, firing: Firing) -> Act[None] | None:
    return _once_it_lands(firing, _buffer(step, firing, firing.reachable(step.who)))


def _buffer(step: words.TempHp, firing: Firing, creatures: tuple[Creature, ...]) -> Act[None]:
    shared = _SharedRoll(step, step.who, firing, creatures)
    for creature in creatures:
        buffer(firing, creature, min((yield from shared.of(creature)).total, limits.NUMBER), stays=bool(step.outlasts))


def buffer(firing: Firing, creature: Creature, amount: int, *, stays: bool = False) -> None:
    """Give a creature temporary hit points, unless it has more."""
    runtime, casting, pools = firing.runtime, firing.casting, firing.runtime.host.temp_health
    assert pools is not None
    if amount <= 0 or amount < pools.temp_hit_points(creature):
        return
    grants.take(runtime, creature, lambda grant: type(grant.gift) is TempHp, undo=False)
    pools.set_temp_hit_points(creature, amount)
    if casting.kind is LASTING and not (casting.ended or stays):
        grants.give(runtime, creature, casting, TempHp("temp_hp"))
    runtime.bus.record(events.TempHpChanged(creature, amount))


@grants.UNDO
def _lose_temp_hp(gift: TempHp, runtime: Runtime, creature: Creature) -> None:
    pools = runtime.host.temp_health
    if pools is not None and pools.temp_hit_points(creature):
        pools.set_temp_hit_points(creature, 0)
        runtime.bus.record(events.TempHpChanged(creature, 0))
