"""What outlasts a fight: a creature's policies and what it has spent, and the rests that bring that back."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, get_args

from triggers import commands, events
from triggers.combat.combatant import Combatant
from triggers.combat.fight import Fight, one_of, rule, several, whole_number
from triggers.content import bundled
from triggers.content.creatures import HIT_DICE
from triggers.engine import Act, Pool, Refusal
from triggers.world import Life, Policy


@rule
def _policy(fight: Fight, command: commands.Policy) -> Act[None]:
    creature, engine = fight.find(command.by), fight.engine
    words = (*get_args(Policy), "default")
    policy, name = one_of(command.policy, words, "unknown_word", "There is no policy"), command.entry
    if name is None:
        keys: dict[str, Any] = {"reactions": "ask" if policy == "default" else policy}
    else:
        own = (feature.id for feature in creature.profile.own_features)
        name = one_of(name, (*own, *engine.library, *bundled.paths()), "unknown_spell", "There is no spell or feature")
        if not (engine.entry(creature.id, name) or bundled.entry(name)).can_be_offered:
            raise Refusal("nothing_to_use", f"{name} never makes an offer.")
        policies = {**creature.profile.policies, name: policy}
        keys = {"policies": {entry: one for entry, one in policies.items() if one != "default"}}

    def act() -> "Act[None]":
        yield from ()
        creature._restate(fight.journal, **{key: value or None for key, value in keys.items()})
        fight.journal.set(creature, "_sheet", replace(creature._sheet, profile=replace(creature.profile, **keys)))
        engine.record(events.Adjusted(creature.id, f"policy for {name or 'reactions'}", policy))

    return act()


def pools_of(fight: Fight, creature: Combatant) -> dict[str, Pool]:
    """A creature's limited uses, its hit dice among them."""
    pools, spec = fight.engine.creatures.pools(creature.id), creature._spec
    if spec.hit_dice:
        most = int(spec.hit_dice.partition("d")[0])
        pools[HIT_DICE] = Pool((spec.left or {}).get(HIT_DICE, most), most, "long")
    return pools


def set_left(fight: Fight, creature: Combatant, pool: str, left: int) -> Act[None]:
    """Set what a creature has left of one of them."""
    if pool != HIT_DICE:
        yield from fight.engine.creatures.set_pool(creature.id, pool, left)
        return
    creature._restate(fight.journal, left={**(creature._spec.left or {}), pool: left})
    fight.engine.record(events.Adjusted(creature.id, "hit dice", left))


def set_slots(fight: Fight, creature: Combatant, slots: Mapping[int, int]) -> None:
    """Set what a creature has left of some levels of slot."""
    for level, left in slots.items():
        if creature.slots.get(level) != left:
            fight.journal.set(creature, "slots", dict(sorted({**creature.slots, level: left}.items())))
            fight.engine.record(events.Adjusted(creature.id, f"level {level} slots", left))


@rule
def _rest(fight: Fight, command: commands.Rest) -> Act[None]:
    if command.length not in ("short", "long"):
        raise Refusal("syntax", "A rest is short or long.")
    if command.dice is not None and command.length == "long":
        raise Refusal("syntax", 'Hit dice are spent on a short rest: leave "dice:" out.')
    dice, named = whole_number(command.dice or 0, "dice"), [fight.find(name) for name in several(command.to)]
    for creature in named:
        if not _can_rest(creature):
            raise Refusal("no_target", f"{creature.name} is {creature.state}, and cannot rest.")
        if dice and not creature._spec.hit_dice:
            raise Refusal("nothing_to_use", f'{creature.name} has no "hitDice".')

    def act() -> "Act[None]":
        resting = dict.fromkeys(named or [fight.field.members[name] for name in fight.field.order])
        for creature in filter(_can_rest, resting):
            yield from fight.engine.creatures.rest(creature.id, command.length)
        for creature in filter(_can_rest, resting):
            if command.length in ("long", creature._spec.slot_rest):
                set_slots(fight, creature, creature.max_slots)
            yield from _sleep(fight, creature) if command.length == "long" else _spend_hit_dice(fight, creature, dice)

    return act()


def _can_rest(creature: Combatant) -> bool:
    return creature.state not in (Life.DYING, Life.DEAD) and creature.presence != "gone"


def _spend_hit_dice(fight: Fight, creature: Combatant, wanted: int) -> Act[None]:
    if not (creature._spec.hit_dice and creature.hp):
        return
    left, die = pools_of(fight, creature)[HIT_DICE].left, f"1d{creature._spec.hit_dice.partition('d')[2]}"
    least = 1 if fight.settings.edition == "2024" else 0
    for spent in range(1, min(wanted, left) + 1):
        if creature.hp >= creature.max_hp:
            return
        roll = yield from fight.engine.roll(f"{die}{creature.profile.modifiers.get('constitution', 0):+}", creature.id)
        fight.engine.record(events.DiceRolled(creature.id, HIT_DICE, roll))
        yield from set_left(fight, creature, HIT_DICE, left - spent)
        yield from fight.engine.damage.heal(None, creature.id, max(roll.total, least))


def _sleep(fight: Fight, creature: Combatant) -> Act[None]:
    engine = fight.engine
    yield from engine.conditions.exhaust(creature.id, -1)
    if creature.hp < creature.max_hp:
        yield from engine.damage.heal(None, creature.id, creature.max_hp)
    if creature.temp_hp:
        fight.field.set_temp_hit_points(creature.id, 0)
        engine.record(events.TempHpChanged(creature.id, 0))
    if (dice := pools_of(fight, creature).get(HIT_DICE)) and dice.left < dice.most:
        back = dice.most if fight.settings.edition == "2024" else max(dice.most // 2, 1)
        yield from set_left(fight, creature, HIT_DICE, min(dice.left + back, dice.most))


def exported(fight: Fight, creature: Combatant) -> Act[dict[str, Any]]:
    """A creature of a fight that has ended, as the next encounter would hold it. Its exhaustion goes as it is read."""
    engine, fate = fight.engine, creature.state
    keys: dict[str, Any] = creature._written() | {
        "exhaustion": min(engine.conditions.exhaustion(creature.id), 5) or None
    }
    if fate is not Life.DEAD:
        yield from engine.conditions.exhaust(creature.id, -5)  # it may have halved the maximum, and will again
    spent = {name: pool.left for name, pool in pools_of(fight, creature).items() if pool.left != pool.most}
    keys |= {
        "maxHp": max(creature.max_hp, keys["hp"]),
        "left": {name: left for name, left in spent.items() if not name.startswith("legendary-actions/")} or None,
        "state": str(fate) if fate in (Life.STABLE, Life.DEAD) else None,
        "conditions": [
            name for name in keys["conditions"] if name != "unconscious" or not fate.takes_turns or creature.hp
        ],
        "initiative": None,
    }
    return {key: value for key, value in sorted(keys.items()) if value is not None}
