"""Steps that roll, and run other steps by the result."""

from collections.abc import Sequence

from triggers import events
from triggers.content.dice import parse_dice
from triggers.content.steps import rolls as words
from triggers.content.steps.base import BaseStep
from triggers.content.steps.health import Damage
from triggers.engine.acts import attacks, saves
from triggers.engine.acts.running import BEHAVIORS, join_hit, run, run_for
from triggers.engine.effects import targeting
from triggers.engine.effects.firing import Firing
from triggers.engine.effects.numbers import number
from triggers.engine.verdicts import Act, Attack, Check, Save
from triggers.engine.view.geometry import UnknownDistance
from triggers.world import Creature, Weapon


@BEHAVIORS
def _attack(step: words.Attack, firing: Firing) -> Act[None]:
    runtime, attacker, role = firing.runtime, firing.one(step.by), step.who or "target"
    roster, entry = runtime.roster, firing.casting.entry
    for target in firing.group(role):
        if firing.over:
            return
        weapon = None
        if roster.is_target(target) and roster.is_able(attacker) and target != attacker:
            try:
                weapon = _weapon(step, firing, target)
            except UnknownDistance:
                weapon = yield from runtime.measured(_weapon, step, firing, target)
        if weapon is None:
            yield from run_for(firing, step.on_miss, role, (target,))
            continue
        attack = Attack(attacker, target, weapon, tuple(step.tags))
        attack.source, attack._entry = entry.id, entry
        if step.using != "melee_weapon" or firing.effect.on_cast:
            attack.is_spell = step.using.endswith("spell")
            attack.ranged = attack.ranged or step.using == "ranged_weapon"
            attack._during_cast = firing.effect.on_cast and entry.kind == "spell"
        # An attack that answers an act is at the creature behind that act, or at no one.
        attack._fixed = role != "target" or firing.fixed
        if step.on_hit:
            join_hit(firing, step.on_hit, attack, role)
        yield from attacks.make(runtime, attack, may_throw=step.using == "weapon")
        if step.half_on_miss and attack.proceeds and not attack.hit and attack._decoy is None:
            for inner in (inner for inner in step.on_hit if _is_damage_to(inner, role)):
                yield from _at_half(firing, inner, role, [attack.target], [attack.target], None)
        if step.on_miss and not attack.hit:
            yield from run_for(firing, step.on_miss, role, (target,))


def _weapon(step: words.Attack, firing: Firing, target: Creature) -> Weapon | None:
    if "weapon" in step.using:
        weapons = targeting.weapons_for(firing, step, target)
        return weapons[0] if weapons else None
    feet = max(firing.casting.entry.range.feet, 5)
    reach, far = (feet, None) if step.using == "melee_spell" else (None, feet)
    return Weapon(firing.source, firing.profile.spell_attack, "0", "force", reach, far)


def _test(kind: type[Save | Check], step: words.Save | words.Check, firing: Firing, creature: Creature) -> Act[bool]:
    """Have one creature make a save or a check."""
    entry = firing.casting.entry
    with firing.focus(step.who, creature):
        dc = firing.profile.spell_dc if step.dc is None else number(step.dc, firing)
    tags = ("spell", *entry.tags) if entry.kind == "spell" else tuple(entry.tags)
    test = kind(creature, step.ability, dc, firing.owner, tags)
    yield from saves.make(firing.runtime, test)
    return test.success


@BEHAVIORS
def _save(step: words.Save, firing: Firing) -> Act[None]:
    role = step.who or "target"
    everyone, passed = firing.reachable(role), []
    for creature in dict.fromkeys(everyone):
        passed += [creature] if (yield from _test(Save, step, firing, creature)) else []
    failed = [creature for creature in everyone if creature not in passed]
    if not step.half_on_success:
        yield from run_for(firing, step.on_fail, role, failed)
    for inner in step.on_fail if step.half_on_success else ():
        if _is_damage_to(inner, role):
            yield from _at_half(firing, inner, role, everyone, passed, step.ability)
        else:
            yield from run_for(firing, [inner], role, failed)
    yield from run_for(firing, step.on_success, role, passed)


def _is_damage_to(step: BaseStep, role: str) -> bool:
    return isinstance(step, Damage) and (step.who or "target") in (role, "target" if role == "zone" else role)


def _at_half(
    firing: Firing,
    step: BaseStep,
    role: str,
    everyone: Sequence[Creature],
    halved: Sequence[Creature],
    save: str | None,
) -> Act[None]:
    """Run a `damage` step once for everyone, so that they share its roll, with some taking half."""
    firing.halved, firing.halving_save = halved, save
    yield from run_for(firing, [step], role, everyone)
    firing.halved, firing.halving_save = (), None


@BEHAVIORS
def _check(step: words.Check, firing: Firing) -> Act[None]:
    for creature in firing.reachable(step.who):
        success = yield from _test(Check, step, firing, creature)
        yield from run_for(firing, step.on_success if success else step.on_fail, step.who, (creature,))


@BEHAVIORS
def _chance(step: words.Chance, firing: Firing) -> Act[None]:
    needed = number(step.at_least, firing)
    roll = yield from firing.runtime.roll(parse_dice(step.dice), firing.owner)
    success = roll.total >= needed
    firing.runtime.bus.record(events.CheckRolled(firing.owner, None, needed, success, roll, total=roll.total))
    yield from run(firing, step.on_success if success else step.on_fail)
