"""What can be aimed at whom. Each function may raise `UnknownDistance`."""

from collections.abc import Sequence

from triggers.content.spell import Entry, Spell
from triggers.content.steps.rolls import Attack
from triggers.engine.effects import spellcasting
from triggers.engine.effects.firing import Firing
from triggers.engine.errors import Refusal
from triggers.engine.runtime import Runtime
from triggers.wording import listing, spoken
from triggers.world import Creature, Life, Weapon


def usable_weapons(
    runtime: Runtime, attacker: Creature, target: Creature, using: str, weapons: Sequence[Weapon]
) -> list[Weapon]:
    """Those of the weapons that could attack the target from where the attacker stands."""
    can_reach = runtime.terrain.can_reach
    return [one for one in weapons if (feet := one.feet(using)) is not None and can_reach(attacker, target, feet)]


def weapons_for(firing: Firing, step: Attack, target: Creature) -> Sequence[Weapon]:
    """The weapons with which an `attack` step could be made."""
    runtime, attacker = firing.runtime, firing.one(step.by)
    if attacker is None or is_charmed_by(runtime, attacker, target):
        return ()
    if step.weapon:
        name = firing.attack.weapon.id if step.weapon == "same" and firing.attack else step.weapon
        weapons: Sequence[Weapon] = [weapon for weapon in runtime.sheets.weapons(attacker) if weapon.id == name]
        if name == (fist := runtime.sheets.unarmed(attacker)).id:
            weapons = weapons or [fist]
    elif firing.weapons is not None and attacker == firing.owner:
        if not firing.effect.on_cast:
            # The crossing of their reach, or the offer, has already shown that these are in range.
            return () if runtime.terrain.has_total_cover(attacker, target) else firing.weapons
        weapons = firing.weapons
    elif "opportunity" in step.tags:
        weapons = runtime.sheets.threatening_weapons(attacker)
    else:
        weapons = runtime.sheets.weapons(attacker)
    return usable_weapons(runtime, attacker, target, step.using, weapons)


def is_charmed_by(runtime: Runtime, creature: Creature, other: Creature) -> bool:
    """Whether a charm keeps a creature from harming another."""
    return creature in runtime.ledger.gifts and other in runtime.roster.imposers(creature, "charmed")


def spell_fault(
    runtime: Runtime,
    caster: Creature,
    entry: Entry,
    target: Creature,
    weapon: Weapon | None = None,
    feet: int | None = None,
    first: Creature | None = None,
) -> Refusal | None:
    """Why a spell or feature cannot be aimed at a creature, if it cannot. A chain leaps to it from the `first`."""
    roster, terrain = runtime.roster, runtime.terrain
    name, harmful, aimed = roster.name, "harm" in entry.does, entry.targets
    if not roster.is_present(target):
        return Refusal("no_target", "There is no one to target.")
    life, states = roster.life(target), aimed.states
    if life not in states if states else life is Life.DEAD or (harmful and not life.is_target):
        wanted = f", and {entry.name} is for one who is {listing(states, 'or')}" if states else ""
        return Refusal("no_target", f"{name(target)} is {life}{wanted}.")
    if (most := aimed.larger_by) is not None and roster.size(target) - roster.size(caster) > most:
        return Refusal("too_large", f"{name(target)} is too large for {name(caster)}'s {entry.name}.")
    if target in runtime.ledger.off_map and target != caster:
        return Refusal("no_target", f"{name(target)} is not on the map.")
    if aimed.others and target == caster:
        return Refusal("no_target", f"{entry.name} cannot be cast on oneself.")
    if first is not None:
        if terrain.can_reach(first, target, leap := aimed.chain or 0):
            return None
        return Refusal("out_of_range", f"{name(target)} is not within {leap} clear feet of {name(first)}.")
    feet = entry.feet_at(runtime.sheets.profile(caster).level) if feet is None else feet
    if not runtime.geometry.within(caster, target, feet):
        return Refusal("out_of_range", f"{name(target)} is beyond the {feet} feet of {entry.name}.")
    if terrain.has_total_cover(caster, target):
        return Refusal("out_of_range", f"{name(target)} is behind total cover.")
    if aimed.sight and not terrain.sees(caster, target):
        return Refusal("no_target", f"{name(caster)} cannot see {name(target)}.")
    if harmful and is_charmed_by(runtime, caster, target):
        return Refusal("no_target", f"{name(caster)} is charmed by {name(target)}.")
    for lead in entry.first_strikes:
        weapons = [one for one in runtime.sheets.weapons(caster) if lead.weapon in (None, one.id)]
        weapons = [weapon] if weapon and not lead.weapon else weapons
        if target == caster:
            return Refusal("no_target", f"{name(target)} cannot attack itself.")
        if not usable_weapons(runtime, caster, target, lead.using, weapons):
            code = "out_of_range" if any(one.feet(lead.using) is not None for one in weapons) else "no_weapon"
            return Refusal(code, f"{entry.name} needs a {spoken(lead.using)} that reaches {name(target)}.")
    return None


def castable(
    runtime: Runtime, caster: Creature, target: Creature, max_level: int | None
) -> list[tuple[Spell, tuple[int, ...]]]:
    """The one-action spells that a creature could cast at one other creature alone, each with its slots."""
    found = []
    for spell in map(runtime.entry, dict.fromkeys(runtime.sheets.profile(caster).spells)):
        if not isinstance(spell, Spell) or spell.casting_time.unit != "action" or spell.aim != "creatures":
            continue
        if max_level is not None and spell.level > max_level:
            continue
        slots = spellcasting.slots(runtime, caster, spell)
        if not (isinstance(slots, Refusal) or spell_fault(runtime, caster, spell, target)):
            found.append((spell, slots))
    return found


def enemies_in_range(runtime: Runtime, attacker: Creature, weapons: Sequence[Weapon], using: str) -> list[Creature]:
    """The enemies that any of some weapons reaches, in turn order."""
    near = runtime.geometry.neighbors(
        attacker, max((weapon.feet(using) or 0 for weapon in weapons), default=0), "enemy"
    )
    return [enemy for enemy in near if not runtime.terrain.has_total_cover(attacker, enemy)]
