"""Optional effects: the ways in which a creature could take one."""

from typing import NamedTuple

from triggers.content.spell import Spell
from triggers.content.steps.casting import Cast
from triggers.engine.effects import spellcasting, targeting
from triggers.engine.effects.firing import Firing
from triggers.engine.effects.matching import match
from triggers.engine.errors import Refusal
from triggers.engine.state.casting import STANDING
from triggers.engine.state.subscriptions import Candidate
from triggers.events import Died, Dropped
from triggers.world import Creature, Weapon


class Choice(NamedTuple):
    """One way of taking an offer."""

    candidate: Candidate
    firing: Firing
    kind: str
    """`reaction`, or `offer` for one that is free."""
    cost: str
    weapon: Weapon | None = None
    spell: Spell | None = None
    slots: tuple[int, ...] = ()


def choices_of(firing: Firing, candidate: Candidate) -> list[Choice] | str:
    """The ways in which the owner could take an offer, or why there are none. May raise `UnknownDistance`."""
    runtime, effect, owner = firing.runtime, firing.effect, firing.owner
    sheets, name = runtime.sheets, runtime.roster.name
    kind = "reaction" if effect.offer == "reaction" else "offer"
    if effect.is_opportunity and kind == "reaction":
        cost: str | None = sheets.opportunity_cost(owner)
    elif kind == "reaction" and firing.casting.kind is STANDING and firing.casting.entry.joins_hits:
        if runtime.ledger.active != owner or not sheets.can_pay(owner, cost := "bonus_action"):
            return f"{name(owner)} has no bonus action to use now"
    elif kind == "reaction" or effect.has_owner_act:
        price = "reaction" if kind == "reaction" else "free"
        cost = price if sheets.can_pay(owner, price) else None
    else:
        # What costs nothing, and has its owner do nothing, is open to one who cannot act, or who has just dropped.
        has_dropped = type(firing.event) in (Dropped, Died) and firing.actor == owner
        cost = "free" if has_dropped or runtime.roster.is_up(owner) else None
    if cost is None:
        return f"{name(owner)} {'has no reaction to use' if runtime.roster.is_able(owner) else 'cannot act'}"
    slots = sheets.slots_for(owner, effect.slot) if effect.slot else ()
    if effect.slot and not slots:
        return f"{name(owner)} has no slot for it"
    lead = effect.lead
    if lead is None or lead.who == "zone":
        choice, casting = Choice(candidate, firing, kind, cost, slots=slots), firing.casting
        known = casting.kind is STANDING and casting.entry.kind == "spell"
        return _reaction_spell(choice) if known else [choice]
    victim = firing.one(lead.who or "target")
    if not runtime.roster.is_target(victim):
        return f"{name(victim)} is down"
    if type(lead) is Cast:
        spells = _with_each_spell(Choice(candidate, firing, kind, cost), victim, lead.max_level)
        return spells or f"{name(owner)} has no spell that it could cast at {name(victim)}"
    assert lead.type == "attack"
    choices = []
    for weapon in targeting.weapons_for(firing, lead, victim):
        choices.append(Choice(candidate, firing, kind, cost, weapon, None, slots))
    if effect.is_opportunity and choices and ("on_opportunity", "after") in runtime.subscriptions.index:
        choices += _in_its_place(firing, candidate)
    return choices or f"{name(owner)} has no weapon that could attack {name(victim)}"


def _with_each_spell(base: Choice, victim: Creature, max_level: int | None) -> list[Choice]:
    spells = targeting.castable(base.firing.runtime, base.firing.owner, victim, max_level)
    return [base._replace(spell=spell, slots=slots) for spell, slots in spells]


def _reaction_spell(base: Choice) -> list[Choice] | str:
    firing = base.firing
    runtime, owner, spell = firing.runtime, firing.owner, firing.casting.entry
    assert isinstance(spell, Spell)
    slots = spellcasting.slots(runtime, owner, spell)
    if isinstance(slots, Refusal):
        return slots.message.removesuffix(".")
    if spell.aim != "self":
        target = firing.one(spell.cast_on[firing.position].target)
        if fault := targeting.spell_fault(runtime, owner, spell, target):
            return fault.message.removesuffix(".")
    return [base._replace(spell=spell, slots=slots)]


def _in_its_place(firing: Firing, candidate: Candidate) -> list[Choice]:
    """What the owner's other features let it do instead of an opportunity attack."""
    runtime = firing.runtime
    choices = []
    for subscription in runtime.subscriptions.filed_under("on_opportunity", "after", firing.owner):
        other = match(runtime, (subscription, firing.owner, candidate[2]), firing.verdict)
        if isinstance(other, Firing) and not other.effect.is_opportunity:
            more = choices_of(other, candidate)
            choices += [] if isinstance(more, str) else more
    return choices
