"""A fight as the page draws it."""

from triggers import CastingInfo, Combat, Combatant, Option, Question, Square, commands
from triggers.workbench.errors import Json


def board(combat: Combat) -> Json:
    """The map, and all that is on it."""
    grid = combat.grid
    return {
        "width": grid.width,
        "height": grid.height,
        "blocked": sorted(grid.blocked),
        "difficult": sorted(grid.difficult),
        "cover": dict(grid.cover),
        "round": combat.round,
        "active": combat.active.id,
        "creatures": [_creature(combat, creature) for creature in combat.creatures],
        "castings": [_casting(combat, casting) for casting in combat.castings()],
    }


def _creature(combat: Combat, creature: Combatant) -> Json:
    return {
        "id": creature.id,
        "name": creature.name,
        "team": creature.team,
        "at": creature.at,
        "side": creature.side,
        "size": creature.profile.size,
        "hp": creature.hp,
        "maxHp": creature.max_hp,
        "tempHp": creature.temp_hp,
        "ac": combat.armor_class(creature.id),
        "state": str(creature.state),
        "here": creature.presence == "here",
        "conditions": sorted(creature.conditions),
        "concentration": (held := combat.concentration(creature.id)) and held.entry.name,
        "slots": dict(creature.slots),
        "spells": list(creature.profile.spells),
        "features": [*creature.profile.features, *(own.id for own in creature.profile.own_features)],
    }


def _casting(combat: Combat, casting: CastingInfo) -> Json:
    return {
        "name": casting.entry.name,
        "source": casting.source,
        "owner": casting.owner,
        "targets": list(casting.targets),
        "zone": combat.zone_squares(casting),
    }


def turn(combat: Combat) -> Json:
    """Who is to decide, and with what means."""
    active, question = combat.active, combat.question
    decider = question.who if question else active.id
    enemies = (other.id for other in combat.creatures if other.team != active.team)
    return {
        "team": combat[str(decider)].team if decider in combat else None,
        "over": combat.is_over,
        "teams": combat.teams,
        "question": question and _question(question),
        "movement": combat.movement_left(active.id),
        "means": {"Action": active.action, "Bonus": active.bonus_action, "Reaction": active.reaction},
        "threatened": sorted({square for enemy in enemies for square in combat.threats.squares(enemy)}),
    }


def _question(question: Question) -> Json:
    options = [_option(option) for option in question.options]
    return {"kind": question.kind, "text": question.text, "options": options, "declines": question.can_decline}


def _option(option: Option) -> Json:
    answers = [{"slot": slot, "command": str(commands.Answer(option.id, slot))} for slot in option.slots or [None]]
    square = option.value if isinstance(option.value, Square) else None
    costs = [option.cost and option.cost.replace("_", " "), *(f"{n} {pool}" for pool, n in option.spends.items())]
    costs = [cost for cost in costs if cost]
    return {"text": option.text, "answers": answers, "square": square, "costs": costs, "helps": option.helps}
