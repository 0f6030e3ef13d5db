"""The referee's commands, which cost nothing and work on anyone's turn."""

from triggers import commands
from triggers.combat.combatant import Combatant
from triggers.combat.fight import Fight, occupied, one_of, require_here, rule, whole_number
from triggers.combat.rules.turns import restore_reaction
from triggers.content.words import DAMAGE_TYPES, STATUSES
from triggers.engine import Act, Refusal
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

    def act() -> Act[None]:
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

    def act() -> Act[None]:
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

    def act() -> Act[None]:
        for name, present in changes:
            if name == "exhaustion":
                yield from fight.engine.conditions.exhaust(creature.id, 1 if present else -1)
            else:
                yield from fight.engine.conditions.set(creature.id, name, present)

    return act()


@rule
def _set(fight: Fight, command: commands.Set) -> Act[None]:
    creature = fight.find(command.to)
    if command.reaction is None and command.disengaging is None:
        raise Refusal("syntax", '"set" needs "reaction:" or "disengaging:".')
    return _apply(fight, creature, command)


def _apply(fight: Fight, creature: Combatant, command: commands.Set) -> Act[None]:
    if command.reaction:
        restore_reaction(fight, creature)
    elif command.reaction is not None and creature.reaction:
        fight.field.spend(creature.id, "reaction")
        yield from fight.engine.actions.spent(creature.id, "reaction")
    if command.disengaging:
        yield from fight.engine.actions.taken(creature.id, "disengage")
    elif command.disengaging is not None:
        yield from fight.engine.actions.stop_disengaging(creature.id)
