"""Buttons and clicks as commands. Whether one is allowed is always the fight's to say."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from triggers import Combat, Refusal, commands, to_json
from triggers.commands import Command
from triggers.workbench.errors import Fault, Json

_AIM_IS_AMISS = "no_target", "out_of_range"
_AT_A_CREATURE = {kind.verb: kind for kind in (commands.Grapple, commands.Shove, commands.Help, commands.Stabilize)}
_Power = commands.Cast | commands.Use | commands.Sustain


def actions(combat: Combat) -> list[Json]:
    """The active creature's buttons. Each has a `command` to give at once, or else is aimed."""
    if combat.question:
        return []
    active, options = combat.active, combat.options()
    powers: list[_Power] = [commands.Sustain(casting.source) for casting in combat.sustains_due(active.id)]
    powers += map(commands.Cast, active.profile.spells)
    powers += (commands.Use(option.source) for option in options if isinstance(option, commands.Use))
    found = [_power(combat, power) for power in dict.fromkeys(powers)]
    found += (_weapon(combat, weapon.id) for weapon in combat.weapons(active.id))
    for option in options:
        if isinstance(option, commands.Attack) and option.kind == "off_hand":
            label = f"{_spoken(str(option.weapon))} (off hand)"
            found.append({"group": "weapon", "label": label, "verb": "off-hand", "what": option.weapon})
        elif option.verb in _AT_A_CREATURE:
            way = "prone" if getattr(option, "way", None) == "prone" else ""
            found.append({"group": "other", "label": _spoken(f"{option.verb} {way}"), "verb": option.verb, "what": way})
        elif not isinstance(option, _Power | commands.Attack | commands.Move | commands.EndTurn):
            found.append({"group": "other", "label": _spoken(str(option)), "command": str(option)})
    return list({(action["group"], action["label"], action.get("what")): action for action in found}.values())


def _power(combat: Combat, power: _Power) -> Json:
    name = str(power.source if isinstance(power, commands.Use) else power.spell)
    entry = combat.entry(combat.active.id, name) or next(c.entry for c in combat.castings() if c.source == name)
    refusal, shape, targets = combat.check(power), entry.area or entry.zone, entry.targets
    slots = []
    if isinstance(power, commands.Cast) and entry.level and not _why_not(refusal):
        checks = ((level, combat.check(replace(power, slot=level))) for level in sorted(combat.active.slots))
        slots = [level for level, fault in checks if _why_not(fault) is None]
    has_places = shape and (shape.shape == "wall" or getattr(shape, "count", None))
    return {
        "group": "power",
        "label": f"Sustain {entry.name}" if isinstance(power, commands.Sustain) else entry.name,
        "verb": power.verb,
        "what": name,
        "slots": slots,
        "many": bool(has_places or targets.count > 1 or targets.per_slot or targets.at_level),
        "refusal": _why_not(refusal) or _at_any_aim(combat, power, refusal),
        "aimless": refusal is None,
        "command": None if refusal or shape or len(slots) > 1 else str(power),
    }


def _at_any_aim(combat: Combat, power: _Power, refusal: Refusal | None) -> str | None:
    """The refusal of a cast with no aim, if an aim would change nothing."""
    aimed = refusal and isinstance(power, commands.Cast) and combat.check(replace(power, to=combat.active.id))
    return aimed.message if refusal and aimed and refusal.message.startswith(aimed.message) else None


def _weapon(combat: Combat, weapon: str) -> Json:
    refusal = combat.check(commands.Attack(weapon=weapon))
    why_not = None if refusal and refusal.code == "ambiguous" else _why_not(refusal)
    return {"group": "weapon", "label": _spoken(weapon), "verb": "attack", "what": weapon, "refusal": why_not}


def _why_not(refusal: Refusal | None) -> str | None:
    return refusal.message if refusal and refusal.code not in _AIM_IS_AMISS else None


def _spoken(word: str) -> str:
    return word.replace("-", " ").strip().capitalize()


def walk(combat: Combat, squares: Sequence[str]) -> Json:
    """What a move of the active creature through some squares would cost and provoke."""
    move = commands.Move(tuple(squares))
    return {"command": str(move), **to_json(combat.preview(move))}


def aim(combat: Combat, verb: str, what: str, squares: Sequence[str], slot: int | None) -> Json:
    """The command that picking some squares stands for, with where it lands and whom it catches, or its refusal."""
    refusals = []
    for command in _readings(combat, verb, what, squares, slot):
        if refusal := combat.check(command):
            refusals.append(refusal.message)
        elif isinstance(command, _Power):
            landing = combat.footprint(command)
            return {"command": str(command), "squares": landing.squares or squares, "caught": landing.caught}
        else:
            return {"command": str(command), "squares": squares, "caught": _standing_on(combat, squares)}
    return {"refusal": refusals[0] if refusals else "Pick a creature.", "squares": [], "caught": []}


def _readings(combat: Combat, verb: str, what: str, squares: Sequence[str], slot: int | None) -> Iterator[Command]:
    """What the picks may mean, the likeliest first."""
    named = _standing_on(combat, squares)
    if verb in ("cast", "use", "sustain"):
        entry = combat.entry(combat.active.id, what)
        by_place, by_name = _at_places(verb, what, squares, slot), _at_creatures(verb, what, named, slot)
        if not squares or len(named) < len(squares):
            yield from by_place
        else:
            yield from (*by_place, by_name) if entry and (entry.area or entry.zone) else (by_name, *by_place)
    elif verb in ("attack", "off-hand"):
        yield from (
            commands.Attack(name, what or None, "standard" if verb == "attack" else "off_hand") for name in named
        )
    elif verb in _AT_A_CREATURE:
        yield from (commands.Shove(name, "prone") if what else _AT_A_CREATURE[verb](name) for name in named)
    else:
        raise Fault(f'"{verb}" cannot be aimed.')


def _at_places(verb: str, what: str, squares: Sequence[str], slot: int | None) -> list[Command]:
    at, rest = next(iter(squares), None), squares[1:]
    through = rest[-1] if rest else None
    if verb == "sustain":
        return [commands.Sustain(what, at=at)]
    if verb == "use":
        return [commands.Use(what, at=at, through=through)]
    cast = commands.Cast(what, at=at, slot=slot)
    return [*([replace(cast, through=through)] if len(rest) == 1 else []), replace(cast, also=tuple(rest))]


def _at_creatures(verb: str, what: str, named: Sequence[str], slot: int | None) -> Command:
    if verb == "sustain":
        return commands.Sustain(what, named[0] if named else None)
    return commands.Use(what, tuple(named)) if verb == "use" else commands.Cast(what, tuple(named), slot=slot)


def _standing_on(combat: Combat, squares: Sequence[str]) -> list[str]:
    here = sorted((c for c in combat.creatures if c.presence == "here"), key=lambda creature: creature.hp > 0)
    on = {str(square): creature.id for creature in here for square in creature.squares}
    return [on[square] for square in squares if square in on]
