"""Casting, sustaining and dismissing spells, and using features."""

from collections.abc import Sequence

from triggers import commands
from triggers.combat.combatant import Combatant
from triggers.combat.fight import Fight, one_of, rule, several, whole_number
from triggers.combat.rules.attacks import named_weapon
from triggers.combat.squares import Square, distance
from triggers.content import bundled, steps
from triggers.content.errors import listing
from triggers.content.spell import Entry, Feature, Spell, walk
from triggers.content.steps import AnyStep
from triggers.engine import targeting
from triggers.engine.errors import Refusal
from triggers.engine.verdicts import Act
from triggers.world import Weapon


@rule
def _cast(fight: Fight, command: commands.Cast) -> Act[None]:
    caster = fight.find(command.by)
    spell = _known_spell(fight, caster, command.spell)
    if spell.cost != "reaction":
        fight.on_turn(command.by)
    fight.afford(caster, spell.cost)
    slot = _slot(fight, caster, spell, command.slot)
    weapon = named_weapon(caster, command.weapon) if command.weapon else None
    targets, at = _aim(fight, caster, spell, slot, several(command.to), command.at, weapon)

    def act() -> Act[None]:
        yield from fight.engine.actions.pay(caster.id, spell.cost, slot=slot)
        yield from fight.engine.casts.cast(caster.id, spell.id, targets, slot=slot, at=at, weapon=weapon)

    return act()


def _known_spell(fight: Fight, caster: Combatant, name: str) -> Spell:
    library, known = fight.engine.library, caster.profile.spells
    if name not in known:
        exists = str(name).casefold() in (*library, *bundled.paths())
        name = one_of(
            name, known, "unknown_spell", f"{caster.name} does not know" if exists else f"{caster.name} knows no spell"
        )
    spell = library[name]
    assert isinstance(spell, Spell)
    return spell


def _slot(fight: Fight, caster: Combatant, spell: Spell, wanted: int | None) -> int:
    slots = targeting.slots_for(fight.view, caster.id, spell.level)
    if wanted is not None:
        whole_number(wanted, "slot")
    if not spell.level:
        if wanted:
            raise Refusal("no_slot", f"{spell.name} is a cantrip, and takes no slot.")
        return 0
    if wanted is not None and wanted < spell.level:
        raise Refusal("no_slot", f"{spell.name} needs a slot of level {spell.level} or higher.")
    if not slots or wanted not in (None, *slots):
        level = f"{spell.level} or higher" if wanted is None else wanted
        raise Refusal("no_slot", f"{caster.name} has no slot of level {level} left.")
    return wanted or slots[0]


def _aim(
    fight: Fight,
    owner: Combatant,
    entry: Entry,
    slot: int,
    names: Sequence[str],
    at: str | None,
    weapon: Weapon | None = None,
) -> tuple[list[str], Square | None]:
    """The creatures and the square that a spell or feature is aimed at, if it can be."""
    named = [fight.find(name) for name in names]
    place = None if at is None else fight.field.grid.square(at)
    if entry.aim == "place":
        if place is None and not named:
            raise Refusal("no_target", f'{entry.name} needs a square: say "at:".')
        place = place or named[0].at
        _check_place(fight, owner, entry, place)
        return [], place
    if entry.aim == "self" and any(creature is not owner for creature in named):
        raise Refusal("out_of_range", f'{entry.name} has a range of self: leave out "to:".')
    teleport = next((step for step in entry.first_steps if isinstance(step, steps.Teleport)), None)
    if entry.aim == "creatures":
        if not named and place is not None and teleport is None:
            named = fight.field.standing_on(place)
        _check_targets(fight, owner, entry, slot, named, weapon)
    if teleport and place is not None:
        traveler = named[0] if named and teleport.who in (None, "target") else owner
        if fight.landing(place) not in fight.field.landings(traveler.id, teleport.feet):
            raise Refusal(
                "out_of_range", f"{place} is out of sight, or over {teleport.feet} feet from {traveler.name}."
            )
    return [creature.id for creature in named], place if teleport else None


def _check_targets(
    fight: Fight, owner: Combatant, entry: Entry, slot: int, named: list[Combatant], weapon: Weapon | None
) -> None:
    if not named:
        near = fight.view.in_turn_order(list(fight.field.near(owner.at, entry.range.feet)))
        legal = [name for name in near[:12] if not targeting.spell_fault(fight.view, owner.id, entry, name, weapon)]
        hint = f"say {listing((f'to: {name}' for name in legal), 'or')}" if legal else "none is in range"
        raise Refusal("no_target", f"{entry.name} needs a target: {hint}.")
    most = entry.targets.limit(owner.profile.level, slot - entry.level)
    if len(named if entry.targets.split else set(named)) > most:
        raise Refusal("too_many_targets", f"{entry.name} takes at most {most} target{'s' if most > 1 else ''} here.")
    for creature in named:
        if fault := targeting.spell_fault(fight.view, owner.id, entry, creature.id, weapon):
            raise fault


def _check_place(fight: Fight, owner: Combatant, entry: Entry, place: Square) -> None:
    shape = entry.area or entry.zone
    if entry.range.type == "self" or (shape and shape.shape in ("cone", "line")):
        if place == owner.at:
            raise Refusal("no_target", f"{entry.name} needs a direction: name a square other than {owner.name}'s own.")
    elif distance(owner.at, place) > entry.range.feet:
        raise Refusal("out_of_range", f"{place} is beyond the {entry.range.feet} feet of {entry.name}.")
    elif not fight.field.grid.is_clear(owner.at, place):
        raise Refusal("out_of_range", f"{place} is behind total cover.")


@rule
def _sustain(fight: Fight, command: commands.Sustain) -> Act[None]:
    caster = fight.on_turn(command.by)
    spell = None if command.spell is None else _source(fight, command.spell)
    on = None if command.to is None else fight.find(command.to).id
    casting = fight.engine.actions._sustainable(caster.id, spell, on)
    place = _place_of(fight, command.to, command.at)
    if place is not None and casting.shape:
        effects = (effect for effect in casting.entry.effects if effect.trigger.type == "on_caster_action")
        _check_zone_move(
            fight, caster, casting.entry, casting.shape.origin, place, [s for e in effects for s in walk(e.do)]
        )
    return fight.engine.actions.sustain(caster.id, casting.entry.id, on=on, at=place)


def _source(fight: Fight, name: str) -> str:
    if name in bundled.paths():
        return name
    return one_of(name, sorted(fight.engine.library), "unknown_spell", "There is no spell or feature")


def _place_of(fight: Fight, creature: str | None, at: str | None) -> Square | None:
    return fight.field.grid.square(at) if at is not None else fight.find(creature).at if creature is not None else None


def _check_zone_move(
    fight: Fight, owner: Combatant, entry: Entry, origin: Square, place: Square, nested: list[AnyStep]
) -> None:
    for step in nested:
        if not isinstance(step, steps.MoveZone):
            continue
        if step.feet is None:
            _check_place(fight, owner, entry, place)
        elif distance(origin, place) > step.feet:
            raise Refusal("out_of_range", f"{entry.name} moves at most {step.feet} feet, and is at {origin}.")
        elif not fight.field.grid.is_clear(origin, place):
            raise Refusal("impassable", f"A wall stands between {origin} and {place}.")


@rule
def _use(fight: Fight, command: commands.Use) -> Act[None]:
    user, source = fight.on_turn(command.by), _source(fight, command.source)
    named = [fight.find(name) for name in several(command.to)]
    cost, fresh = fight.engine.actions._price(user.id, source, named[0].id if named else None)
    fight.afford(user, cost)
    entry = fight.engine.library[source]
    if fresh:
        assert isinstance(entry, Feature)
        targets, place = _aim(fight, user, entry, 0, several(command.to), command.at)
        return fight.engine.actions.use(user.id, source, *targets, at=place)
    nested = [step for effect in entry.effects if effect.trigger.type == "on_use" for step in walk(effect.do)]
    if any(getattr(step, "who", None) == "recipient" for step in nested):
        if entry.range.type != "self":
            _check_targets(fight, user, entry, entry.level, named, None)
        elif not named:
            raise Refusal("no_target", f'{entry.name} needs a target: say "to:".')
    place = _place_of(fight, named[0].id if named else None, command.at)
    for casting in fight.runtime.castings.of(user.id, source):
        if place is not None and casting.shape:
            _check_zone_move(fight, user, entry, casting.shape.origin, place, nested)
    return fight.engine.actions.use(user.id, source, *(creature.id for creature in named), at=place)


@rule
def _dismiss(fight: Fight, command: commands.Dismiss) -> Act[None]:
    owner = fight.find(command.by)
    source = _source(fight, command.spell)
    running = fight.runtime.castings.of(owner.id, source)
    if not running:
        raise Refusal("nothing_to_dismiss", f"{owner.name} has no {source} running.")
    return fight.engine.casts.end(running[-1].id)
