"""Steps that decide which other steps run."""

from collections.abc import Sequence

from triggers import events
from triggers.content import steps
from triggers.content.dice import parse_dice
from triggers.content.steps import AnyStep
from triggers.engine import conditions, rolls, targeting
from triggers.engine.firing import Firing
from triggers.engine.questions import Option
from triggers.engine.steps.runner import behavior, join_hit, run, run_for
from triggers.engine.verdicts import Act, Attack, Save
from triggers.engine.view import UnknownDistance
from triggers.world import Creature, Weapon


@behavior
def _attack(step: steps.Attack, firing: Firing) -> Act[None]:
    runtime, attacker = firing.runtime, firing.one(step.by)
    view, entry = runtime.view, firing.casting.entry
    for target in firing.group(step.who):
        if firing.over:
            return
        weapon = None
        if view.is_up(target) and view.is_able(attacker) and target != attacker:
            try:
                weapon = _weapon(step, firing, target)
            except UnknownDistance:
                weapon = yield from runtime.measured(_weapon, step, firing, target)
        if weapon is None:
            yield from run_for(firing, step.on_miss, step.who, (target,))
            continue
        attack = Attack(attacker, target, weapon, tuple(step.tags))
        attack.source, attack._entry = entry.id, entry
        if step.using != "melee_weapon" or firing.effect.on_cast:
            attack.is_spell = step.using.endswith("spell")
            attack.ranged = attack.ranged or step.using == "ranged_weapon"
            attack._during_cast = firing.effect.on_cast and entry.kind == "spell"
        # An attack that answers an act is at the creature behind that act, or at no one.
        attack._fixed = step.who not in (None, "target") or firing.fixed
        if step.on_hit:
            join_hit(firing, step.on_hit, attack, step.who or "target")
        yield from runtime.engine.attacks._make(attack, may_throw=step.using == "weapon")
        if step.half_on_miss and attack.proceeds and not attack.hit and attack._decoy is None:
            for inner in (inner for inner in step.on_hit if _is_damage_to(inner, step.who or "target")):
                yield from _at_half(firing, inner, step.who or "target", [attack.target], [attack.target], None)
        if step.on_miss and not attack.hit:
            yield from run_for(firing, step.on_miss, step.who, (target,))


def _weapon(step: steps.Attack, firing: Firing, target: Creature) -> Weapon | None:
    if "weapon" in step.using:
        return next(iter(targeting.weapons_for(firing, step, target)), None)
    feet = max(firing.casting.entry.range.feet, 5)
    reach, far = (feet, None) if step.using == "melee_spell" else (None, feet)
    return Weapon(firing.source, firing.profile.spell_attack, "0", "force", reach, far)


@behavior
def _save(step: steps.Save, firing: Firing) -> Act[None]:
    entry, role = firing.casting.entry, step.who or "target"
    dc = firing.profile.spell_dc if step.dc is None else firing.number(step.dc)
    tags = ("spell", *entry.tags) if entry.kind == "spell" else tuple(entry.tags)
    everyone = firing.living(role)
    passed = []
    for creature in dict.fromkeys(everyone):
        save = Save(creature, step.ability, dc, firing.owner, tags)
        yield from firing.runtime.engine.saves._make(save)
        passed += [creature] if save.success else []
    failed = [creature for creature in everyone if creature not in passed]
    if not step.half_on_success:
        yield from run_for(firing, step.on_fail, role, failed)
    for inner in step.on_fail if step.half_on_success else ():
        if _is_damage_to(inner, role):
            yield from _at_half(firing, inner, role, everyone, passed, step.ability)
        else:
            yield from run_for(firing, [inner], role, failed)
    yield from run_for(firing, step.on_success, role, passed)


def _is_damage_to(step: AnyStep, role: str) -> bool:
    return isinstance(step, steps.Damage) and (step.who or "target") in (role, "target" if role == "zone" else role)


def _at_half(
    firing: Firing, step: AnyStep, role: str, everyone: Sequence[Creature], halved: Sequence[Creature], save: str | None
) -> Act[None]:
    """Run a `damage` step once for everyone, so that they share its roll, with some taking half."""
    firing.halved, firing.halving_save = halved, save
    yield from run_for(firing, [step], role, everyone)
    firing.halved, firing.halving_save = (), None


@behavior
def _check(step: steps.Check, firing: Firing) -> Act[None]:
    runtime = firing.runtime
    dc = firing.profile.spell_dc if step.dc is None else firing.number(step.dc)
    for creature in firing.living(step.who):
        profile = runtime.view.world.profile(creature)
        bonus = profile.spell_modifier if step.ability == "spellcasting" else profile.modifiers.get(step.ability, 0)
        hindered = "poisoned" in runtime.view.conditions(creature) or rolls.is_cowed(runtime.view, creature)
        mode = "disadvantage" if hindered else "straight"
        roll, _ = yield from rolls.roll_test(runtime, rolls.D20, bonus, mode, creature)
        runtime.bus.record(events.CheckRolled(creature, step.ability, dc, roll.total >= dc, roll, mode))
        yield from run_for(firing, step.on_success if roll.total >= dc else step.on_fail, step.who, (creature,))


@behavior
def _chance(step: steps.Chance, firing: Firing) -> Act[None]:
    needed = firing.number(step.at_least)
    roll = yield from firing.runtime.roll(parse_dice(step.dice), firing.owner)
    firing.runtime.bus.record(events.CheckRolled(firing.owner, None, needed, roll.total >= needed, roll))
    yield from run(firing, step.on_success if roll.total >= needed else step.on_fail)


@behavior
def _if(step: steps.If, firing: Firing) -> Act[None]:
    role = "selected" if step.when.mentions("selected") else "target"
    if len(getattr(firing, role)) < 2:
        holds = yield from firing.runtime.measured(conditions.holds, step.when, firing)
        yield from run(firing, step.then if holds else step.otherwise)
        return
    passed, failed = yield from firing.runtime.measured(conditions.partition, step.when, firing, role)
    role = "zone" if role == "target" and firing.zone is not None else role
    yield from run_for(firing, step.then, role, passed)
    yield from run_for(firing, step.otherwise, role, failed)


@behavior
def _choose(step: steps.Choose, firing: Firing) -> Act[None]:
    runtime, casting, chooser = firing.runtime, firing.casting, firing.one(step.by)
    index = 0
    if len(step.options) > 1 and runtime.view.present(chooser):
        options = [Option(option.id, option.text or option.id, firing.source) for option in step.options]
        text = f"{casting.entry.name}: {step.text}"
        reply = yield from runtime.ask("choice", chooser, text, options, can_decline=False, default=options[0].id)
        index = reply.choice or 0
    rivals = {option.id for option in step.options}
    kept = tuple(choice for choice in casting.choices if choice not in rivals)
    runtime.journal.set(casting, "choices", (*kept, step.options[index].id))
    yield from run(firing, step.options[index].do)


@behavior
def _select(step: steps.Select, firing: Firing) -> Act[None]:
    runtime = firing.runtime
    view = runtime.view
    found: list[Creature] = []
    if step.around == "zone":
        found += (creature for creature in firing.living("zone") if view.on_side(creature, step.side, firing.owner))
    for center in firing.group(step.around) if step.around != "zone" else ():
        found += yield from runtime.measured(view.neighbors, center, step.within, step.side)
    found = view.in_turn_order(list(dict.fromkeys(found)))
    if step.pick and found:
        options = [Option(str(creature), view.name(creature), firing.source, value=creature) for creature in found]
        text = f"{firing.casting.entry.name}: whom does {view.name(firing.owner)} pick?"
        choice = (
            (yield from runtime.ask("select", firing.owner, text, options)).choice if view.is_up(firing.owner) else None
        )
        found = [] if choice is None else [found[choice]]
    yield from run_for(firing, step.do, "selected", found)


@behavior
def _pay(step: steps.Pay, firing: Firing) -> Act[None]:
    runtime = firing.runtime
    paid = []
    for creature in firing.group(step.who):
        if runtime.view.can_pay(creature, step.cost):
            runtime.engine.actions._charge(creature, step.cost)
            paid.append(creature)
    yield from run_for(firing, step.then, step.who, paid)
