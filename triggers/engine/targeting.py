"""What can be aimed at whom. Each function may raise `UnknownDistance`."""

from collections.abc import Sequence

from triggers.content import steps
from triggers.content.spell import Entry, Spell
from triggers.engine.errors import Refusal
from triggers.engine.firing import Firing
from triggers.engine.runtime import Runtime
from triggers.engine.view import View
from triggers.world import Creature, Weapon


def weapon_range(weapon: Weapon, using: str = "weapon") -> int | None:
    """How far a weapon attacks when used in some way, or `None` if it cannot be."""
    if using == "melee_weapon":
        return weapon.reach
    return weapon.range if using == "ranged_weapon" else max(weapon.reach or 0, weapon.range or 0)


def usable_weapons(
    view: View, attacker: Creature, target: Creature, using: str, weapons: Sequence[Weapon]
) -> list[Weapon]:
    """Those of the weapons that could attack the target from where the attacker stands."""
    reaches = ((weapon, weapon_range(weapon, using)) for weapon in weapons)
    return [weapon for weapon, feet in reaches if feet is not None and view.can_reach(attacker, target, feet)]


def weapons_for(firing: Firing, step: steps.Attack, target: Creature) -> Sequence[Weapon]:
    """The weapons with which an `attack` step could be made."""
    view, attacker = firing.runtime.view, firing.one(step.by)
    if attacker is None or is_charmed_by(view, attacker, target):
        return ()
    if firing.weapons is not None and attacker == firing.owner:
        if not firing.effect.on_cast:
            # The crossing of their reach, or the offer, has already shown that these are in range.
            return () if view.covered(attacker, target) else firing.weapons
        weapons = firing.weapons
    else:
        weapons = view.threatening_weapons(attacker) if "opportunity" in step.tags else view.weapons(attacker)
    return usable_weapons(view, attacker, target, step.using, weapons)


def is_charmed_by(view: View, creature: Creature, other: Creature) -> bool:
    """Whether a charm keeps a creature from harming another."""
    return creature in view.ledger.grants and other in view.imposers(creature, "charmed")


def spell_fault(
    view: View, caster: Creature, entry: Entry, target: Creature, weapon: Weapon | None = None
) -> Refusal | None:
    """Why a spell or feature cannot be aimed at a creature, if it cannot."""
    name, harmful = view.name(target), "harm" in entry.does
    if not view.present(target) or (harmful and not view.is_up(target)):
        return Refusal("no_target", f"{name} is down." if view.present(target) else "There is no one to target.")
    if entry.targets.others and target == caster:
        return Refusal("no_target", f"{entry.name} cannot be cast on oneself.")
    if not view.within(caster, target, entry.range.feet):
        return Refusal("out_of_range", f"{name} is beyond the {entry.range.feet} feet of {entry.name}.")
    if view.covered(caster, target):
        return Refusal("out_of_range", f"{name} is behind total cover.")
    if entry.targets.sight and not view.sees(caster, target):
        return Refusal("no_target", f"{view.name(caster)} cannot see {name}.")
    if harmful and is_charmed_by(view, caster, target):
        return Refusal("no_target", f"{view.name(caster)} is charmed by {name}.")
    for effect in entry.effects:
        lead = effect.lead
        if effect.on_cast and isinstance(lead, steps.Attack) and lead.by == "owner" and lead.who in (None, "target"):
            weapons = (weapon,) if weapon else view.weapons(caster)
            if target == caster:
                return Refusal("no_target", f"{name} cannot attack itself.")
            if not usable_weapons(view, caster, target, lead.using, weapons):
                kind = lead.using.replace("_", " ")
                fits = any(weapon_range(one, lead.using) is not None for one in weapons)
                return Refusal(
                    "out_of_range" if fits else "no_weapon", f"{entry.name} needs a {kind} that reaches {name}."
                )
    return None


def slots_for(view: View, caster: Creature, least: int) -> tuple[int, ...]:
    """The levels of a creature's slots that could pay for something of a level. A cantrip takes none."""
    if not least or view.slots is None:
        return ()
    return tuple(sorted(level for level, left in view.slots.slots(caster).items() if left > 0 and level >= least))


def castable(
    runtime: Runtime, caster: Creature, target: Creature, max_level: int | None
) -> list[tuple[Spell, tuple[int, ...]]]:
    """The one-action spells that a creature could cast at one other creature alone, each with its slots."""
    view = runtime.view
    found = []
    for spell in map(runtime.library.get, dict.fromkeys(view.world.profile(caster).spells)):
        if not isinstance(spell, Spell) or spell.casting_time.unit != "action" or spell.aim != "creatures":
            continue
        slots = slots_for(view, caster, spell.level)
        fits = (max_level is None or spell.level <= max_level) and (slots or not spell.level)
        if fits and not spell_fault(view, caster, spell, target):
            found.append((spell, slots))
    return found
