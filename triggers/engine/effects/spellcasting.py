"""Whether a creature has the means to cast a spell now: a slot or an innate use, and room in its turn."""

from triggers.content.spell import Spell
from triggers.engine.errors import Refusal
from triggers.engine.runtime import Runtime
from triggers.engine.state.grants import Mark
from triggers.engine.state.ledger import innate_pool
from triggers.world import Creature

SLOT_SPENT, QUICK_SPELL, FULL_SPELL = Mark("slot"), Mark("bonus_action_spell"), Mark("other_spell")


def marks_of(runtime: Runtime, caster: Creature, spell: Spell | None, slot: int) -> list[Mark]:
    """What a cast counts as against the limit on a turn's spells. Of a host's own spell, only the slot is known."""
    limit = runtime.settings.spell_limit
    if limit == "one_slot":
        return [SLOT_SPENT] if slot and not (spell and spell.id in runtime.sheets.profile(caster).innate) else []
    if limit == "none" or not (slot or (spell and spell.cost != "action")):
        return []
    return [QUICK_SPELL if spell and spell.cost == "bonus_action" else FULL_SPELL]


def takes(runtime: Runtime, caster: Creature, spell: Spell, component: str) -> bool:
    """Whether a spell has a component, as a creature casts it."""
    innate = runtime.sheets.profile(caster).innate.get(spell.id)
    return spell.takes(component) and not (innate and innate.silent)


def limit_fault(runtime: Runtime, caster: Creature, spell: Spell) -> Refusal | None:
    """Why a creature cannot cast a spell now, means aside: for where it is, or for what it has cast on this turn."""
    if not (caster in runtime.ledger.flags or caster in runtime.ledger.gifts or runtime.ledger.screens):
        return None
    around, has_flag = runtime.zones.screening(caster) if runtime.ledger.screens else (), runtime.roster.has_flag
    if has_flag(caster, "no_spells") or has_flag(caster, "no_magic") or (around and any(z.antimagic for z in around)):
        return Refusal("cannot_cast", f"{runtime.roster.name(caster)} can cast no spell now.")
    if around and any(zone.silent for zone in around) and takes(runtime, caster, spell, "verbal"):
        return Refusal(
            "silenced", f"{spell.name} has a verbal component, and {runtime.roster.name(caster)} is in silence."
        )
    borne = [grant.gift for grant in runtime.ledger.gifts.get(caster, ()) if type(grant.gift) is Mark]
    marks, name = marks_of(runtime, caster, spell, spell.level) if borne else [], runtime.roster.name
    if SLOT_SPENT in marks and SLOT_SPENT in borne:
        return Refusal("spell_limit", f"{name(caster)} has already spent a slot on this turn.")
    if marks and QUICK_SPELL in (*marks, *borne):
        rule = "a bonus-action spell shares its turn only with cantrips of one action"
        return Refusal("spell_limit", f"{name(caster)} cannot cast {spell.name} now: {rule}.")
    return None


def innate_level(runtime: Runtime, caster: Creature, spell: Spell) -> int | None:
    """The level at which a creature casts a spell with no slot, if it is one of those."""
    innate = runtime.sheets.profile(caster).innate.get(spell.id)
    return None if innate is None else spell.level and max(innate.level or 0, spell.level)


def slots(runtime: Runtime, caster: Creature, spell: Spell, cued: bool = False) -> tuple[int, ...] | Refusal:
    """The levels of the slots that could pay for a spell, which are none if it takes none, or why it cannot be cast."""
    name, innate = runtime.roster.name, runtime.sheets.profile(caster).innate.get(spell.id)
    levels = () if innate else runtime.sheets.slots_for(caster, spell.level)
    if (
        innate
        and innate.uses is not None
        and not runtime.ledger.pools.get(caster, {}).get(innate_pool(innate.pool or spell.id))
    ):
        return Refusal("no_slot", f"{name(caster)} has no use of {spell.name} left.")
    if innate and innate.cued and not cued:
        return Refusal("no_slot", f"{name(caster)} casts {spell.name} only by way of a feature.")
    if spell.level and not (innate or levels):
        return Refusal("no_slot", f"{name(caster)} has no slot for it.")
    return limit_fault(runtime, caster, spell) or levels
