"""Optional effects: what a creature could do, asking it, and doing what it picked."""

from collections import Counter
from typing import NamedTuple

from triggers.content.spell import Spell
from triggers.engine import targeting
from triggers.engine.firing import Firing
from triggers.engine.matching import match
from triggers.engine.questions import Option
from triggers.engine.runtime import Runtime
from triggers.engine.steps import count_firing, fire
from triggers.engine.subscriptions import Candidate
from triggers.engine.verdicts import Act
from triggers.engine.wording import occasion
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
    effect, owner, view = firing.effect, firing.owner, firing.runtime.view
    kind = "reaction" if effect.offer == "reaction" else "offer"
    if effect.is_opportunity and kind == "reaction":
        cost = view.opportunity_cost(owner)
    else:
        price = "reaction" if kind == "reaction" else "free"
        cost = price if view.can_pay(owner, price) else None
    if cost is None:
        return f"{view.name(owner)} {'has no reaction to use' if view.is_able(owner) else 'cannot act'}"
    slots = targeting.slots_for(view, owner, effect.slot) if effect.slot else ()
    if effect.slot and not slots:
        return f"{view.name(owner)} has no slot for it"
    lead = effect.lead
    if lead is None or lead.who == "zone":
        choice, entry = Choice(candidate, firing, kind, cost, slots=slots), firing.casting.entry
        return _reaction_spell(choice, entry) if entry.kind == "spell" and not firing.casting.profile else [choice]
    victim = firing.one(lead.who or "target")
    if not view.is_up(victim):
        return f"{view.name(victim)} is down"
    if lead.type == "cast":
        spells = targeting.castable(firing.runtime, owner, victim, lead.max_level)
        choices = [Choice(candidate, firing, kind, cost, None, spell, slots) for spell, slots in spells]
        return choices or f"{view.name(owner)} has no spell that it could cast at {view.name(victim)}"
    weapons = targeting.weapons_for(firing, lead, victim)
    choices = [Choice(candidate, firing, kind, cost, weapon, None, slots) for weapon in weapons]
    if effect.is_opportunity and choices:
        choices += _in_its_place(firing, candidate)
    return choices or f"{view.name(owner)} has no weapon that could attack {view.name(victim)}"


def _reaction_spell(base: Choice, spell: Spell) -> list[Choice] | str:
    firing = base.firing
    view, owner = firing.runtime.view, firing.owner
    slots = targeting.slots_for(view, owner, spell.level)
    if spell.level and not slots:
        return f"{view.name(owner)} has no slot for it"
    if spell.aim != "self":
        target = firing.one(spell.cast_on[firing.position].target)
        if fault := targeting.spell_fault(view, owner, spell, target):
            return fault.message.removesuffix(".")
    return [base._replace(spell=spell, slots=slots)]


def _in_its_place(firing: Firing, candidate: Candidate) -> list[Choice]:
    """What the owner's other features let it do instead of an opportunity attack."""
    runtime = firing.runtime
    choices = []
    for subscription in runtime.subscriptions.of_owner("on_opportunity", firing.owner):
        other = match(runtime, (subscription, firing.owner, candidate[2]), firing.verdict)
        if isinstance(other, Firing) and not other.effect.is_opportunity:
            more = choices_of(other, candidate)
            choices += [] if isinstance(more, str) else more
    return choices


def pick(runtime: Runtime, owner: Creature, choices: list[Choice]) -> Act[Choice | None]:
    """The choice that a creature takes, by its standing order or by its player's answer."""
    kind, event = choices[0].kind, choices[0].candidate[2]
    policy = runtime.view.world.profile(owner).reactions if kind == "reaction" else "ask"
    if policy != "ask":
        return choices[0] if policy == "always" else None
    options = _options(choices)
    offered = options[0].text if len(options) == 1 else "react" if kind == "reaction" else "use one of these"
    text = f"{occasion(runtime, event, choices[0].firing)}. Will {runtime.view.name(owner)} {offered}?"
    about = () if event.actor is None else (event.actor,)
    reply = yield from runtime.ask(
        kind, owner, text, options, about=about, occasion=getattr(event, "destination", None)
    )
    if reply.choice is None:
        return None
    choice = choices[reply.choice]
    return choice._replace(slots=(reply.slot,)) if reply.slot else choice


def take(choice: Choice) -> Act[None]:
    """Pay for a choice, and carry it out."""
    firing = choice.firing
    engine, entry = firing.runtime.engine, firing.casting.entry
    engine.actions._charge(firing.owner, choice.cost)
    slot = choice.slots[0] if choice.slots else 0
    if choice.weapon:
        firing.weapons = (choice.weapon,)
    if entry.kind == "spell" and firing.casting.profile is None:
        count_firing(firing)
        return engine.casts._react(entry, slot, firing)
    if choice.spell:
        firing.spell = choice.spell.id, slot
    elif slot:
        engine.actions._charge(firing.owner, "free", slot)
        firing.slot = slot
    return fire(firing)


def _options(choices: list[Choice]) -> list[Option]:
    """An option is named for its spell or weapon, and for its source too where that is not enough."""
    names = [c.spell.id if c.spell else c.weapon.id if c.weapon else c.firing.source for c in choices]
    shared, seen = Counter(names), Counter[str]()
    options = []
    for name, choice in zip(names, choices, strict=True):
        firing = choice.firing
        title = firing.casting.entry.name
        if shared[name] > 1 and name != firing.source:
            name = f"{firing.source}-{name}"
        seen[name] += 1
        if choice.spell:
            text = f"cast {choice.spell.name}"
        else:
            text = f"attack with {choice.weapon.id} ({title})" if choice.weapon else f"use {title}"
        tags = tuple(getattr(firing.effect.lead, "tags", ()))
        options.append(
            Option(name if seen[name] == 1 else f"{name}-{seen[name]}", text, firing.source, choice.slots, tags)
        )
    return options
