"""Steps that roll, and run other steps by the result."""

from collections.abc import Sequence
from functools import partial

from triggers import events
from triggers.content.dice import Dice, parse_dice
from triggers.content.steps import rolls as words
from triggers.content.steps.base import BaseStep, at_top
from triggers.content.steps.branching import If, Run
from triggers.content.steps.health import Damage
from triggers.content.triggers.casting import OnUse
from triggers.engine.acts import attacks, saves
from triggers.engine.acts.running import BEHAVIORS, Hit, run, run_for
from triggers.engine.effects import conditions, targeting
from triggers.engine.effects.firing import Firing
from triggers.engine.effects.numbers import number
from triggers.engine.questions import Option
from triggers.engine.steps import branching, hits
from triggers.engine.verdicts import Act, Attack, Change, Check, Rolled, Save
from triggers.engine.view.geometry import UnknownDistance
from triggers.engine.view.sheets import with_damage_bonus
from triggers.world import Creature, Weapon


@BEHAVIORS
def _attack(step: words.Attack, firing: Firing) -> Act[None]:
    if firing.is_in_reach and firing.weapons and step.is_plain and step.who == "actor" and step.by == "owner":
        # The swing that an offer has just checked, which is what every opportunity attack is.
        attack = Attack(firing.owner, firing.actor, firing.weapons[0], tuple(step.tags))
        attack._entry = entry = firing.casting.entry
        attack.source, attack._fixed, firing.is_in_reach = entry.id, True, False
        if firing.actor != firing.owner:
            return attacks.make(firing.runtime, attack, may_throw=False)
    attackers = getattr(firing, step.by)
    if type(attackers) is tuple and len(attackers) > 1 and step.by != (step.who or "target"):
        return _each_attacks(step, firing)
    return _attack_each(step, firing)


def _each_attacks(step: words.Attack, firing: Firing) -> Act[None]:
    for attacker in firing.group(step.by):
        with firing.casting_as(step.by, (attacker,)):
            yield from _attack_each(step, firing)


def _attack_each(step: words.Attack, firing: Firing) -> Act[None]:
    runtime, attacker, role = firing.runtime, firing.one(step.by), step.who or "target"
    roster, entry = runtime.roster, firing.casting.entry
    before, earlier = firing.dealt, 0
    leaps, queue = 0, list(firing.group(role)) if step.leaps else None
    for target in queue or firing.group(role):
        if firing.over:
            return
        # The steps of one attack count only that attack's damage.
        earlier, firing.dealt = earlier + firing.dealt - before, before
        weapon = None
        if (
            roster.is_target(target)
            and (roster.is_able(attacker) or (step.alone and roster.is_present(attacker)))
            and target != attacker
        ):
            try:
                weapon = _weapon(step, firing, target)
            except UnknownDistance:
                weapon = yield from runtime.measured(_weapon, step, firing, target)
        if weapon is None:
            yield from run_for(firing, step.on_miss, role, (target,))
            continue
        if step.damage_bonus is not None:
            weapon = with_damage_bonus(weapon, number(step.damage_bonus, firing))
        attack = Attack(attacker, target, weapon, tuple(step.tags))
        if step.origin or leaps:
            attack._is_remote, attack._is_alone = True, bool(step.alone)
        if step.roll:
            yield from _give_edge(step, firing, role, target, attack)
        attack.source, attack._entry = entry.id, entry
        if step.using != "melee_weapon" or firing.effect.on_cast:
            attack.is_spell = step.using.endswith("spell")
            attack.ranged = attack.ranged or step.using == "ranged_weapon"
            attack._during_cast = firing.effect.on_cast and entry.kind == "spell" and not step.origin
        # An attack that answers an act is at the creature behind that act, or at no one.
        attack._fixed = role != "target" or firing.fixed
        if step.on_hit:
            attack._on_hit = partial(_join, step, firing, role)
        yield from attacks.make(runtime, attack, may_throw=step.using == "weapon")
        if step.half_on_miss and attack.proceeds and not attack.hit and attack._decoy is None:
            yield from _halving(firing, step.on_hit, role, [attack.target], [attack.target], None)
        if step.on_miss and not attack.hit:
            yield from run_for(firing, step.on_miss, role, (target,))
        if queue and step.leaps and leaps < number(step.leaps.times, firing):
            queue += (further := (yield from _leap(step.leaps, firing, attack, queue)))
            leaps += len(further)
    firing.dealt += earlier


def _join(step: words.Attack, firing: Firing, role: str, hit: Attack) -> Act[None]:
    return hits.join(Hit(step.on_hit, hit, role), firing)


def _give_edge(step: words.Edge, firing: Firing, role: str, creature: Creature, act: Rolled) -> Act[None]:
    with firing.focus(role, creature):
        if step.roll_if is None or (yield from firing.runtime.measured(conditions.holds, step.roll_if, firing)):
            setattr(act, str(step.roll), True)


def _leap(leap: words.Leap, firing: Firing, attack: Attack, struck: Sequence[Creature]) -> Act[list[Creature]]:
    """The creature, if any, that an attack goes on to."""
    runtime, name = firing.runtime, firing.runtime.roster.name
    if len(set(attack._faces)) == len(attack._faces) or not runtime.roster.is_up(firing.owner):
        return []
    near = yield from runtime.measured(runtime.geometry.neighbors, attack.target, leap.within, "other")
    near = [
        c for c in near if c not in (*struck, firing.owner) and not runtime.terrain.has_total_cover(attack.target, c)
    ]
    options = [Option(str(creature), name(creature), firing.source, value=creature) for creature in near]
    text = f"{firing.casting.entry.name} leaps from {name(attack.target)}. To whom?"
    choice = (yield from runtime.ask("select", firing.owner, text, options)).choice if near else None
    return [] if choice is None else [near[choice]]


def _weapon(step: words.Attack, firing: Firing, target: Creature) -> Weapon | None:
    if "weapon" in step.using:
        weapons = targeting.weapons_for(firing, step, target)
        return weapons[0] if weapons else None
    return _spell_as_weapon(step, firing, target)


def _spell_as_weapon(step: words.Attack, firing: Firing, target: Creature) -> Weapon | None:
    trigger, off_map = firing.effect.trigger, firing.runtime.ledger.off_map
    if target in off_map or firing.one(step.by) in off_map:
        return None
    feet = max(trigger.range if isinstance(trigger, OnUse) and trigger.range else firing.casting.entry.range.feet, 5)
    kind = next(
        (firing.damage_type(one.damage_type) for one in at_top(step.on_hit) if isinstance(one, Damage)), "force"
    )
    reach, far = (feet, None) if step.using == "melee_spell" else (None, feet)
    bonus = firing.profile.spell_attack if step.bonus is None else number(step.bonus, firing)
    return Weapon(firing.source, bonus, "0", kind, reach, far)


def _terms(step: words.Save | words.Check, firing: Firing, creature: Creature) -> tuple[int, Creature, tuple[str, ...]]:
    """The DC of one creature's save or check, who forces it, and its tags."""
    entry = firing.casting.entry
    with firing.focus(step.who, creature):
        dc = firing.profile.spell_dc if step.dc is None else number(step.dc, firing)
    return dc, firing.owner, ("spell", *entry.tags) if entry.kind == "spell" else tuple(entry.tags)


def _save_of(step: words.Save, firing: Firing, creature: Creature) -> Save:
    ability, defenses = step.ability, firing.runtime.host.defenses
    if step.second and defenses is not None:
        ability = max(ability, step.second, key=lambda one: defenses.save_bonus(creature, one))
    dc, forced_by, tags = _terms(step, firing, creature)
    save = Save(creature, ability, dc, forced_by, (*tags, *(step.tags or ())))
    save._against = firing.casting.entry.inflicts.union(save.tags)
    if ability == "dexterity" and not step.ignores_cover and (cover := _cover(firing, creature)):
        save._changes = (Change("cover", creature, None, None, Dice((), cover), 1, 0),)
    return save


def _cover(firing: Firing, creature: Creature) -> int:
    """Cover helps against what comes at a creature, and not against what lies around it or is already on it."""
    entry = firing.casting.entry
    if (
        entry.zone
        or creature == firing.owner
        or not (firing.effect.on_cast or isinstance(firing.effect.trigger, OnUse))
    ):
        return 0
    origin = firing.place if entry.area and not entry.starts_at_owner(entry.area) else None
    return firing.runtime.terrain.cover(creature, firing.owner, origin)


@BEHAVIORS
def _save(step: words.Save, firing: Firing) -> Act[None]:
    role = step.who or "target"
    everyone, passed, worst = firing.reachable(role), [], []
    for creature in dict.fromkeys(everyone):
        save = _save_of(step, firing, creature)
        if step.roll:
            yield from _give_edge(step, firing, role, creature, save)
        yield from saves.make(firing.runtime, save)
        passed += [creature] if save.success else []
        is_bad = step.on_bad_fail and not save.success and save.total is not None and save.total <= save.dc - 5
        worst += [creature] if is_bad else []
    if step.half_on_success:
        yield from _halving(firing, step.on_fail, role, everyone, passed, step.ability)
    else:
        yield from run_for(firing, step.on_fail, role, [one for one in everyone if one not in passed + worst])
        yield from run_for(firing, step.on_bad_fail or (), role, worst)
    yield from run_for(firing, step.on_success, role, passed)


def _halving(
    firing: Firing, nested: Sequence[BaseStep], role: str, everyone: Sequence[Creature], spared: Sequence[Creature],
    save: str | None,
) -> Act[None]:  # fmt: skip
    """Run steps for some creatures. Those who are spared take half the damage, of the same roll, and nothing else."""
    for step in nested if everyone else ():
        if firing.over:
            return
        if isinstance(step, Damage) and words.is_aimed_at(step, role):
            firing.halved, firing.halving_save = spared, save
            yield from run_for(firing, [step], role, everyone)
            firing.halved, firing.halving_save = (), None
        elif isinstance(step, If) and any(isinstance(inner, Damage) for inner in at_top([step])):
            with firing.casting_as(role, everyone):
                for branch, held_as, those in (yield from branching.split(step, firing)):
                    is_of_these = those is not None and held_as == role
                    with firing.casting_as(held_as, those):
                        yield from _halving(
                            firing, branch, role, those if those and is_of_these else everyone, spared, save
                        )
        elif isinstance(step, Run) and (step.who is None or words.is_aimed_at(step, role)):
            with firing.casting_as("target", everyone if step.who else None):
                yield from _halving(firing, step.steps, "target" if step.who else role, everyone, spared, save)
        else:
            yield from run_for(firing, [step], role, [creature for creature in everyone if creature not in spared])


@BEHAVIORS
def _check(step: words.Check, firing: Firing) -> Act[None]:
    for creature in firing.reachable(step.who):
        runtime, (dc, forced_by, tags) = firing.runtime, _terms(step, firing, creature)
        if step.skills:
            check = saves.of_skill(
                runtime, creature, runtime.sheets.best_skill(creature, step.skills), dc, forced_by, tags
            )
        else:
            check = Check(creature, str(step.ability), dc, forced_by, tags)
        if step.against:
            success = yield from _contest(check, step.against, firing, tags)
        else:
            yield from saves.make(runtime, check)
            success = check.success
        yield from run_for(firing, step.on_success if success else step.on_fail, step.who, (creature,))


def _contest(check: Check, against: words.Rival, firing: Firing, tags: tuple[str, ...]) -> Act[bool]:
    """Whether a check beats another's, which is made against its total. With no rival left, it does."""
    runtime, rival = firing.runtime, firing.one(against.who)
    if not runtime.roster.is_target(rival):
        return True
    check.dc, check.has_dc, check.forced_by = 0, False, rival
    yield from saves.make(runtime, check)
    if not runtime.roster.is_target(rival):
        return True
    answer = Check(rival, against.ability, check.total or 0, check.creature, tags)
    if against.skills:
        skill = runtime.sheets.best_skill(rival, against.skills)
        answer = saves.of_skill(runtime, rival, skill, answer.dc, check.creature, tags)
    yield from saves.make(runtime, answer)
    return not answer.success if check._outcome is None else check._outcome


@BEHAVIORS
def _chance(step: words.Chance, firing: Firing) -> Act[None]:
    needed = number(step.at_least, firing)
    roll = yield from firing.runtime.roll(parse_dice(step.dice), firing.owner)
    success = roll.total >= needed
    firing.runtime.bus.record(events.CheckRolled(firing.owner, None, needed, success, roll, total=roll.total))
    yield from run(firing, step.on_success if success else step.on_fail)


@BEHAVIORS
def _table(step: words.Table, firing: Firing) -> Act[None]:
    for creature in firing.reachable(step.who):
        if not firing.over and firing.runtime.roster.is_target(creature):
            roll = yield from branching.roll_plainly(firing, parse_dice(step.dice), creature)
            row = next((row.do for row in step.rows if roll <= row.up_to), ())
            yield from run_for(firing, row, step.who, (creature,))
