"""The plain actions: Disengage, Dash, Dodge, and standing up."""

from typing import Literal

from triggers import commands
from triggers.combat.combatant import Combatant
from triggers.combat.fight import Fight, require_up, rule
from triggers.combat.rules.moves import movement_left
from triggers.content.words import Cost
from triggers.engine import Act, Refusal


@rule
def _disengage(fight: Fight, command: commands.Disengage) -> Act[None]:
    creature, settings = fight.on_turn(command.by), fight.settings.opportunity_attacks.disengage_action
    if not settings.enabled:
        raise Refusal("disabled", "Disengaging is switched off.")
    if fight.engine.has_flag(creature.id, "disengaging"):
        raise Refusal("already_disengaging", f"{creature.name} is already disengaging.")
    return _take(fight, creature, "disengage", "action" if settings.consumes_action else "free")


@rule
def _dash(fight: Fight, command: commands.Dash) -> Act[None]:
    return _take(fight, fight.on_turn(command.by), "dash", "action")


@rule
def _dodge(fight: Fight, command: commands.Dodge) -> Act[None]:
    return _take(fight, fight.on_turn(command.by), "dodge", "action")


def _take(fight: Fight, creature: Combatant, action: Literal["dash", "dodge", "disengage"], cost: Cost) -> Act[None]:
    payment = fight.engine.actions.prepare_pay(creature.id, cost, purpose=action)

    def act() -> "Act[None]":
        yield from payment
        if action == "dash":
            fight.field.dash(creature.id)
        yield from fight.engine.actions.taken(creature.id, action)

    return act()


@rule
def _stand(fight: Fight, command: commands.Stand) -> Act[None]:
    creature = fight.on_turn(command.by)
    require_up(creature)
    if "prone" not in creature.conditions:
        raise Refusal("not_prone", f"{creature.name} is not prone.")
    if fight.engine.has_flag(creature.id, "no_standing"):
        raise Refusal("incapacitated", f"{creature.name} cannot stand up.")
    cost = fight.engine.speed(creature.id, creature._sheet.speed) // 2
    if not cost or cost > movement_left(fight, creature):
        raise Refusal("insufficient_movement", f"Standing up takes half of {creature.name}'s speed, which is not left.")

    def act() -> "Act[None]":
        fight.journal.set(creature, "_moved", creature._moved + cost)
        fight.field.set_condition(creature.id, "prone", False)
        yield from fight.engine.actions.taken(creature.id, "stand")
        yield from fight.engine.conditions.changed(creature.id, "prone", False)

    return act()
