"""What a spell or feature is for, as far as its data tells."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from triggers.combat.combatant import Combatant
from triggers.content.conditions.base import BaseCondition
from triggers.content.conditions.casting import AttackIs
from triggers.content.conditions.creatures import Is, OnSide
from triggers.content.conditions.logic import All, AnyOf, Not
from triggers.content.extents import Timed
from triggers.content.spell import Entry
from triggers.content.steps.actions import ExtraAction, TakeAction
from triggers.content.steps.base import BaseStep, HostStep, walk
from triggers.content.steps.branching import Select
from triggers.content.steps.creatures import Transform
from triggers.content.steps.health import Heal, Revive, Stabilize, TempHp
from triggers.content.steps.interrupts import Cancel
from triggers.content.steps.lasting import RemoveCondition, Resist
from triggers.content.steps.movement import Compel, Teleport, Walk
from triggers.content.steps.weapons import Enchant
from triggers.content.triggers.attacks import Attacking
from triggers.memo import once_each


@dataclass(frozen=True, slots=True)
class Purpose:
    """An entry as the tactics see it."""

    kind: Literal["harm", "heal", "travel", "help"]
    role: str
    """Its place among a turn's wishes: `heal`, `main` (beside weapons), `surge`, `footwork`, `travel` or `spare`."""
    damages: bool
    """Whether it deals damage at any time, to anyone."""
    lasts: bool
    """Whether it runs for more than a round."""
    ticks: bool
    """Whether it does something as turns start or end."""
    stops_moves: bool
    burst: Select | None
    """The step by which it harms those around its owner, if it has no area for that."""
    cures: frozenset[str]
    gives_temp_hp: bool
    rescues: frozenset[str]
    """The states from which it brings a creature back, if it raises or stabilizes."""
    has_figures: bool
    """Whether its harm is all in its steps, rather than in its ground or in a host's hands."""
    arms: bool
    """Whether it bears on attacks: their rolls, their number or their damage."""
    waits: bool
    """Whether it is offered at some moment, rather than started."""
    parts: bool
    """Whether it is a solid wall that does nothing but stand."""
    picks: bool
    """Whether its zone is only where it picks a victim from."""
    transforms: bool
    """Whether it changes the form of the creature that it is aimed at, for good or ill."""
    takes: frozenset[str]
    """The plain actions, such as `dash`, that starting it can take."""
    on_use: Sequence[BaseStep]
    """The steps of the actions that it gives."""
    gives: frozenset[str]
    """The plain actions among those."""
    rides: Sequence[tuple[str, Sequence[BaseStep]]]
    """What it adds to the hits of certain weapons, by their ids."""
    varies: bool
    """Whether any of its numbers may come from hit points or a counter."""

    def benefits(self, ally: Combatant) -> bool:
        """Whether an ally has any use for it."""
        if self.rescues:
            return ally.state in self.rescues
        if self.kind == "heal":
            return ally.hp * 2 <= ally.max_hp and ally.state != "dead"
        if self.cures and not self.lasts:
            return ally.hp > 0 and not self.cures.isdisjoint(ally.conditions)
        return ally.hp > 0 and not (self.gives_temp_hp and ally.temp_hp)


@once_each
def purpose(entry: Entry) -> Purpose:
    """What an entry is for."""
    every = entry.steps
    does, duration = {word for step in every for word in step.does()}, entry.duration
    lasts = duration.rounds > 1 if isinstance(duration, Timed) else duration.type == "permanent"
    damages, burst = "damage" in does or _has(every, HostStep), _burst(entry)
    kind = "harm" if burst else _kind(entry, does)
    if entry.cost == "action":
        pressing = entry.level > 0 or lasts or (kind == "harm" and damages)
    else:
        # It comes before the action if it may add to it. A ward comes after, as attacking may end it.
        pressing = kind == "harm" or damages or entry.cost == "free"
    cures = frozenset(step.condition for step in entry.first_steps if isinstance(step, RemoveCondition))
    role = "heal" if kind == "help" and cures and not lasts else "main" if pressing else "spare"
    takes, on_use = _plain_actions(entry.first_steps), entry.steps_on("on_use")
    parts = bool(entry.zone and entry.zone.solid and entry.zone.shape in ("wall", "ring") and not damages)
    transforms = _has(entry.first_steps, Transform) and not (entry.area or entry.zone)
    if entry.cost == "bonus_action" and every and all(map(_is_a_rush, every)):
        role, takes = "footwork", frozenset(("dash",))
    elif parts or transforms or (kind == "harm" and entry.cost == "attack"):
        role = "main"
    elif kind == "help" and not lasts and takes - {"dodge"} and entry.cost != "action":
        role = "footwork"
    elif kind == "help" and not lasts and _has(entry.first_steps, ExtraAction):
        role = "surge"
    slows = entry.zone and (entry.zone.difficult or entry.zone.step_cost or entry.zone.is_screen) and not damages
    return Purpose(
        kind=kind,
        role=kind if kind in ("heal", "travel") else role,
        damages=damages,
        lasts=lasts,
        ticks=any(effect.trigger.type in ("turn_start", "turn_end") for effect in entry.effects),
        stops_moves=_has(entry.steps_on("on_target_move"), Cancel),
        burst=burst,
        cures=cures,
        gives_temp_hp=_has(entry.first_steps, TempHp),
        rescues=_rescues(entry),
        has_figures=not slows and any(map(_has_figure, every)),
        arms=damages or any(map(_bears_on_attacks, (*every, *(effect.trigger for effect in entry.effects)))),
        waits=bool(getattr(entry, "cast_on", None)),
        parts=parts,
        picks=bool(entry.zone) and _only_picks(entry),
        transforms=transforms,
        takes=takes,
        on_use=on_use,
        gives=_plain_actions(on_use),
        rides=list(_hit_effects(entry)),
        varies=any(word in repr(entry.to_json()) for word in ("hit_points", "counter'")),
    )


def _is_a_rush(step: BaseStep) -> bool:
    return isinstance(step, Compel) and step.who == "owner" and step.direction == "toward"


def _hit_effects(entry: Entry) -> Iterator[tuple[str, Sequence[BaseStep]]]:
    for effect in entry.effects:
        if effect.trigger.type == "on_attack_hit" and getattr(effect.trigger, "role", None) != "recipient":
            tests = effect.when.of if isinstance(effect.when, All) else [effect.when]
            yield from ((test.weapon, effect.do) for test in tests if isinstance(test, AttackIs) and test.weapon)


def _bears_on_attacks(part: object) -> bool:
    return isinstance(part, Attacking | Enchant | ExtraAction | Resist) or getattr(part, "stat", None) == "ac"


def _has_figure(step: BaseStep) -> bool:
    return "harm" in step.does() and not step.branches() and getattr(step, "who", None) != "owner"


def _of_an_enemy(test: BaseCondition | None) -> bool | None:
    """Whether a test holds of an enemy, if its side alone settles that."""
    match test:
        case OnSide(who="target", of="owner"):
            return test.side == "enemy"
        case Is(who="target", other="owner"):
            return False
        case Not():
            return None if (inner := _of_an_enemy(test.of)) is None else not inner
        case All() | AnyOf():
            parts, settling = set(map(_of_an_enemy, test.of)), isinstance(test, AnyOf)
            return settling if settling in parts else None if None in parts else not settling
    return None


def _plain_actions(steps: Iterable[BaseStep]) -> frozenset[str]:
    return frozenset(step.action for step in steps if isinstance(step, TakeAction))


def _only_picks(entry: Entry) -> bool:
    picks = [step for step in entry.steps if isinstance(step, Select) and step.pick]
    within = {id(nested) for step in picks for nested in walk(step.do)}
    return bool(picks) and all(id(step) in within for step in entry.steps if "harm" in step.does())


def _rescues(entry: Entry) -> frozenset[str]:
    if _has(entry.first_steps, Heal):
        return frozenset()
    if _has(entry.first_steps, Revive):
        return frozenset(("dead", "down"))
    return frozenset(("dying",) if _has(entry.first_steps, Stabilize) else ())


def _burst(entry: Entry) -> Select | None:
    for step in entry.first_steps if entry.aim == "self" and not (entry.area or entry.zone) else ():
        if not isinstance(step, Select) or step.side == "ally":
            continue
        # A mere flag on those around, such as `no_reactions`, is a side effect.
        if any("harm" in nested.does() and nested.type != "flag" for nested in walk(step.do)):
            return step
    return None


def _kind(entry: Entry, does: set[str]) -> Literal["harm", "heal", "travel", "help"]:
    # A host's own step says nothing of itself. Most spells are meant for enemies.
    opaque = _has(entry.first_steps, HostStep) and "heal" not in does
    if shape := entry.area or entry.zone:
        slows = entry.zone and (entry.zone.difficult or entry.zone.halves_speed)
        # What only strikes back at whoever attacks those in it does them no harm.
        own = (effect for effect in entry.effects if getattr(effect.trigger, "role", None) != "recipient")
        hurts = any("harm" in step.does() for effect in own for step in walk(effect.do))
        harms = shape.affects == "enemy" or (shape.affects != "ally" and (hurts or slows or opaque))
    else:
        harms = entry.aim == "creatures" and ("harm" in entry.does or opaque)
    mends = _has(entry.first_steps, Heal) and "damage" not in does and "heal" in entry.does
    if harms and not mends and _of_an_enemy(entry.targets.only) is not False:
        return "harm"
    if _has(entry.first_steps, Heal) or _rescues(entry):
        return "heal"
    return (
        "travel"
        if entry.aim == "self" and (_has(entry.first_steps, Teleport) or _has(entry.first_steps, Walk))
        else "help"
    )


def _has(found: Iterable[BaseStep], kind: type) -> bool:
    return any(isinstance(step, kind) for step in found)
