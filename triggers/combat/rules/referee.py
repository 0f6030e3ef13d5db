"""The referee's commands, which cost nothing and work on anyone's turn."""

from typing import Any, get_args

from triggers import commands, events
from triggers.combat.combatant import Combatant
from triggers.combat.fight import Fight, occupied, one_of, require_here, rule, several, whole_number
from triggers.combat.rules.campaign import pools_of, set_left, set_slots
from triggers.combat.rules.turns import put_in_order, restore_reaction
from triggers.content.words import ABILITIES, DAMAGE_TYPES, SKILLS, STATUSES, ActionType
from triggers.engine import Act, Refusal
from triggers.wording import listing, spoken
from triggers.world import Life


def _two(fight: Fight, command: commands.Push | commands.Pull) -> tuple[str, str, int]:
    anchor, creature = fight.find(command.by), fight.find(command.to)
    if anchor is creature:
        raise Refusal("no_target", f'{creature.name} cannot {command.verb} itself. Name another creature with "by:".')
    return creature.id, anchor.id, whole_number(command.feet, "feet")


@rule
def _push(fight: Fight, command: commands.Push) -> Act[None]:
    return fight.engine.movement.push(*_two(fight, command))


@rule
def _pull(fight: Fight, command: commands.Pull) -> Act[None]:
    return fight.engine.movement.pull(*_two(fight, command))


@rule
def _teleport(fight: Fight, command: commands.Teleport) -> Act[None]:
    sender, creature = fight.find(command.by), fight.find(command.to)
    require_here(creature)
    place, movement = fight.landing(command.at, creature.side, creature), fight.engine.movement
    if place == creature.at and creature.fills_space:
        raise occupied(creature, place)

    def act() -> "Act[None]":
        step = yield from movement.before_step(
            creature.id, place, movement_type="willing" if sender is creature else "forced", mode="teleport"
        )
        if step.proceeds and fight.field.has_room(creature, place):
            fight.field.relocate(creature.id, place)
            yield from movement.after_step(step)

    return act()


@rule
def _place(fight: Fight, command: commands.Place) -> Act[None]:
    creature = fight.find(command.to)
    require_here(creature)
    place = fight.landing(command.at, creature.side, creature)

    def act() -> "Act[None]":
        origin = creature.at
        fight.field.relocate(creature.id, place)
        yield from fight.engine.movement.placed(creature.id, origin)

    return act()


@rule
def _damage(fight: Fight, command: commands.Damage) -> Act[object]:
    dealer, target = fight.find(command.by), fight.find(command.to)
    known = (*DAMAGE_TYPES, *fight.engine.library.vocabulary.damage_types)
    kind = one_of(command.damage_type, known, "unknown_word", "There is no damage type")
    return fight.engine.damage.deal(dealer.id, target.id, whole_number(command.amount, "amount"), kind)


@rule
def _heal(fight: Fight, command: commands.Heal) -> Act[object]:
    healer = None if command.by is None else fight.find(command.by).id
    if (target := fight.find(command.to)).state is Life.DEAD:
        raise Refusal("no_target", f"{target.name} is dead.")
    return fight.engine.damage.heal(healer, target.id, whole_number(command.amount, "amount"))


@rule
def _condition(fight: Fight, command: commands.Condition) -> Act[None]:
    creature = fight.find(command.to)
    known = (*STATUSES, "exhaustion", *fight.engine.library.vocabulary.statuses)
    asked = (command.remove, False), (command.add, True)
    changes = [
        (one_of(name, known, "unknown_word", "There is no condition"), present) for name, present in asked if name
    ]

    def act() -> "Act[None]":
        for name, present in changes:
            if name == "exhaustion":
                yield from fight.engine.conditions.exhaust(creature.id, 1 if present else -1)
            else:
                yield from fight.engine.conditions.set(creature.id, name, present)

    return act()


@rule
def _call(fight: Fight, command: commands.Call) -> Act[None]:
    if (command.save is None) == (command.check is None):
        raise Refusal("syntax", '"call" needs either "save:" or "check:".')
    known = ABILITIES if command.save else (*ABILITIES, *SKILLS)
    word = str(command.save or command.check).replace("-", "_").replace(" ", "_")
    ability: Any = one_of(
        word, known, "unknown_word", f"There is no {'ability' if command.save else 'ability or skill'}"
    )
    tests, dc = fight.engine.saves if command.save else fight.engine.checks, whole_number(command.dc, "dc")
    caller = None if command.by is None else fight.find(command.by).id
    creatures = [fight.find(name).id for name in several(command.to)]

    def act() -> "Act[None]":
        for creature in creatures:
            yield from tests.resolve(creature, ability, dc, forced_by=caller)

    return act()


@rule
def _end_casting(fight: Fight, command: commands.EndCasting) -> Act[None]:
    if command.spell is None and command.casting is None:
        raise Refusal("syntax", '"end-casting" needs "spell:" or "casting:".')
    on, by = (None if name is None else fight.find(name).id for name in (command.to, command.by))
    found = [casting for casting in fight.engine.castings(on, by=by) if command.casting in (None, casting.id)]
    if command.spell is not None:
        source = one_of(
            command.spell, (one.source for one in found), "nothing_to_dismiss", "There is no such casting of"
        )
        found = [casting for casting in found if casting.source == source]
    if not found:
        raise Refusal("nothing_to_dismiss", f"There is no such casting {command.casting}.")
    if len(found) > 1:
        numbers = listing((f"{casting.id} ({fight.name(casting.owner)}'s)" for casting in found), "or")
        raise Refusal("ambiguous", f'That could be "casting:" {numbers}.')
    return fight.engine.casts.end(found[0].id)


@rule
def _set(fight: Fight, command: commands.Set) -> Act[None]:
    creature, counted = fight.find(command.to), (command.slot is not None) + (command.pool is not None)
    if command == commands.Set(command.to, by=command.by):
        raise Refusal("syntax", '"set" needs something to set, such as "reaction:", "initiative:" or "slot:".')
    if counted != (command.left is not None):
        raise Refusal("syntax", '"left:" goes with either "slot:" or "pool:", as in: set to: elara slot: 1 left: 2')
    if command.slot is not None and not 1 <= whole_number(command.slot, "slot") <= 9:
        raise Refusal("no_slot", "Slots are of levels 1 to 9.")
    whole_number(command.left or 0, "left")
    if (initiative := command.initiative) is not None:
        whole_number(abs(initiative) if type(initiative) is int else initiative, "initiative")
    return _apply(fight, creature, command, None if command.pool is None else _pool(fight, creature, command.pool))


def _pool(fight: Fight, creature: Combatant, name: str) -> str:
    """A feature's id will do for its only counter."""
    pools = pools_of(fight, creature)
    own = [pool for pool in pools if pool.startswith(f"{str(name).casefold()}/")]
    return own[0] if len(own) == 1 else one_of(name, pools, "unknown_word", f"{creature.name} has no pool")


def _apply(fight: Fight, creature: Combatant, command: commands.Set, pool: str | None) -> Act[None]:
    engine = fight.engine
    for kind in get_args(ActionType):
        if getattr(command, kind) in (None, getattr(creature, kind)):
            continue
        if getattr(creature, kind):
            fight.field.spend(creature.id, kind)
            yield from engine.actions.spent(creature.id, kind)
        elif kind == "reaction":
            restore_reaction(fight, creature)
        else:
            fight.journal.set(creature, kind, True)
            engine.record(events.Adjusted(creature.id, spoken(kind), "unspent"))
    if command.disengaging:
        yield from engine.actions.taken(creature.id, "disengage")
    elif command.disengaging is not None:
        yield from engine.actions.stop_disengaging(creature.id)
    if command.initiative is not None:
        put_in_order(fight, creature, command.initiative)
        engine.record(events.Adjusted(creature.id, "initiative", command.initiative))
    if command.slot is not None:
        set_slots(fight, creature, {command.slot: command.left or 0})
    if pool is not None:
        yield from set_left(fight, creature, pool, command.left or 0)
