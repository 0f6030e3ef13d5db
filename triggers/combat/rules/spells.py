"""Casting, sustaining and dismissing spells, and using features. The engine judges the aim."""

from triggers import commands
from triggers.combat.combatant import Combatant
from triggers.combat.fight import Fight, one_of, rule, several, whole_number
from triggers.combat.rules import multiattack
from triggers.combat.rules.attacks import named_weapon
from triggers.combat.squares import Square
from triggers.content import bundled
from triggers.content.spell import Entry, Spell
from triggers.engine import Act, Cast, Refusal


@rule
def _cast(fight: Fight, command: commands.Cast) -> Act[Cast]:
    caster, engine = fight.find(command.by), fight.engine
    spell = _known_spell(fight, caster, command.spell)
    if spell.cost != "reaction":
        fight.on_turn(command.by)
    paid = spell.cost == "action" and multiattack.is_paid(fight, caster, spell.id)
    slot = None if command.slot is None else whole_number(command.slot, "slot")
    try:
        weapon = named_weapon(fight, caster, command.weapon) if command.weapon else None
        targets = [fight.find(name).id for name in several(command.to)]
        at, through = _square(fight, command.at), _square(fight, command.through)
        also = [*map(fight.field.grid.square, several(command.also))]
        act = engine.casts.prepare(
            caster.id, spell.id, targets, slot=slot, at=at, through=through, weapon=weapon, also=also, paid=paid
        )
    except Refusal as refusal:
        # That it cannot cast at all is said before any slip in its aim.
        engine.actions.require(caster.id, "free" if paid else spell.cost)
        engine.casts.pick_slot(caster.id, spell.id, slot)
        raise _with_how_to_aim(refusal, spell, command) from None
    return multiattack.as_part(fight, caster, spell.id, spell.cost, act)


def _known_spell(fight: Fight, caster: Combatant, name: str) -> Spell:
    library, known = fight.engine.library, caster.profile.spells
    if name not in known:
        lacks = "does not know" if library._find(str(name).casefold()) else "knows no spell"
        name = one_of(name, known, "unknown_spell", f"{caster.name} {lacks}")
    spell = library[name]
    assert isinstance(spell, Spell)
    return spell


def _with_how_to_aim(refusal: Refusal, entry: Entry | None, command: commands.Cast | commands.Use) -> Refusal:
    """The engine knows no command language, so a refusal for want of an aim gets its key here."""
    takes_no_aim = entry is None or (isinstance(entry, Spell) and entry.only_answers)
    if refusal.code != "no_target" or command.to or command.at or takes_no_aim:
        return refusal
    key = "at" if entry and entry.aim == "place" else "to"
    return Refusal(refusal.code, f'{refusal.message} Name one with "{key}:".')


def _square(fight: Fight, name: str | None) -> Square | None:
    return None if name is None else fight.field.grid.square(name)


def _source(fight: Fight, user: Combatant, name: str) -> str:
    if bundled.is_original(name) or name in fight.engine.library:
        return name
    others = (*(own.id for own in user.profile.own_features), *(casting.source for casting in fight.engine.castings()))
    return one_of(name, sorted({*fight.engine.library, *others}), "unknown_spell", "There is no spell or feature")


@rule
def _sustain(fight: Fight, command: commands.Sustain) -> Act[None]:
    caster = fight.on_turn(command.by)
    spell = None if command.spell is None else _source(fight, caster, command.spell)
    on = None if command.to is None else fight.find(command.to).id
    return fight.engine.actions.prepare_sustain(caster.id, spell, on=on, at=_square(fight, command.at))


@rule
def _use(fight: Fight, command: commands.Use) -> Act[None]:
    user = fight.on_turn(command.by)
    source = _source(fight, user, command.source)
    targets = [fight.find(name).id for name in several(command.to)]
    entry = fight.engine.entry(user.id, source)
    cost = entry.cost if entry and entry.kind == "feature" else None
    paid = cost == "action" and multiattack.is_paid(fight, user, source)
    at, through = _square(fight, command.at), _square(fight, command.through)
    try:
        act = fight.engine.actions.prepare_use(user.id, source, *targets, at=at, through=through, paid=paid)
    except Refusal as refusal:
        raise _with_how_to_aim(refusal, entry, command) from None
    return multiattack.as_part(fight, user, source, cost, act)


@rule
def _dismiss(fight: Fight, command: commands.Dismiss) -> Act[None]:
    owner = fight.find(command.by)
    source = _source(fight, owner, command.spell)
    running = [casting for casting in fight.engine.castings(by=owner.id) if casting.source == source]
    if not running:
        raise Refusal("nothing_to_dismiss", f"{owner.name} has no {source} running.")
    if (cost := fight.engine.casts.dismissal_cost(running[-1].id)) is None:
        return fight.engine.casts.end(running[-1].id)
    if cost != "free":
        fight.engine.actions.require(owner.id, "free")
        fight.on_turn(command.by)
    fight.engine.actions.require(owner.id, cost)

    def act() -> "Act[None]":
        yield from fight.engine.actions.pay(owner.id, cost)
        # Spending the action may itself have ended a spell that had to be sustained with it.
        if any(casting.id == running[-1].id for casting in fight.engine.castings(by=owner.id)):
            yield from fight.engine.casts.end(running[-1].id)

    return act()
