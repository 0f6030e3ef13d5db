"""The commands that would be accepted now. Each candidate is put to its own rule, so nothing is decided twice."""

from collections.abc import Iterator
from functools import partial

from triggers import commands
from triggers.combat.combatant import Combatant
from triggers.combat.fight import Fight
from triggers.combat.rules.attacks import weapons_of
from triggers.combat.squares import DIRECTIONS
from triggers.commands import Command
from triggers.content.spell import Entry
from triggers.engine import Question, Refusal

_STEPS = [(commands.Move(direction=direction), offset) for direction, offset in DIRECTIONS.items()]
_ALWAYS = commands.Disengage(), commands.Dash(), commands.Dodge(), commands.EndTurn()


def answers_to(question: Question) -> list[Command]:
    """Each option once, and `no` if it will do."""
    answers = [*(option.id for option in question.options), *(["no"] if question.can_decline else [])]
    return [commands.Answer(answer, question=question.id) for answer in answers]


def legal_commands(fight: Fight) -> list[Command]:
    """What the active creature can do: one step each way, and each weapon, spell and feature at each creature."""
    return [] if fight.field.over else [*_options(fight, fight.active)]


def _is_legal(fight: Fight, command: Command) -> bool:
    try:
        fight.prepare(command)
    except Refusal:
        return False
    return True


def _attacks_and_casts(fight: Fight, creature: Combatant) -> Iterator[Command]:
    engine = fight.engine
    yield from (commands.Sustain(casting.source) for casting in engine.sustains_due(creature.id))
    for weapon in weapons_of(fight, creature):
        for enemy in engine.attacks.enemies_in_range(creature.id, (weapon,)):
            yield commands.Attack(enemy, weapon.id)
            if creature._last_weapon:
                yield commands.Attack(enemy, weapon.id, "off_hand")
    for spell in map(engine.library.__getitem__, creature.profile.spells):
        if not getattr(spell, "cast_on", None):
            yield from (commands.Cast(spell.id, to, at) for to, at in _aims(fight, creature, spell))


def _options(fight: Fight, creature: Combatant) -> Iterator[Command]:
    engine, is_legal = fight.engine, partial(_is_legal, fight)
    yield from filter(is_legal, _attacks_and_casts(fight, creature))
    for source, _ in engine.actions.usable(creature.id):
        if _is_legal(fight, plain := commands.Use(source)):
            yield plain
        elif entry := engine.entry(creature.id, source):
            yield from filter(
                is_legal, (commands.Use(source, *aim) for aim in _aims(fight, creature, entry, given=True))
            )
    yield from filter(is_legal, _standard(fight, creature))


def _standard(fight: Fight, creature: Combatant) -> Iterator[Command]:
    engine = fight.engine
    for name in engine.creatures.near(creature.id, 5):
        if name != creature.id and fight.field.members[name].team != creature.team:
            yield from (
                commands.Grapple(name),
                commands.Shove(name),
                commands.Shove(name, "prone"),
                commands.Help(name),
            )
        if not fight.field.members[name].hp:
            yield commands.Stabilize(name)
    # A refusal costs more than a command, so those that are sure to meet one are not tried.
    if creature.conditions or engine.castings(creature.id):
        yield commands.Escape()
    if engine.castings(by=creature.id):
        yield commands.LetGo()
    for step, offset in _STEPS:
        place = fight.field.grid.beside(creature.at, *offset)
        if place is not None and not (place in fight.field.occupants and fight.field.others_on((place,), creature)):
            yield step
    if creature.conditions:
        yield commands.Stand()
    yield from _ALWAYS


def _aims(
    fight: Fight, creature: Combatant, entry: Entry, given: bool = False
) -> list[tuple[tuple[str, ...], str | None]]:
    if given and any(effect.names_a_creature for effect in entry.effects):
        ranges = (getattr(effect.trigger, "range", None) for effect in entry.effects if effect.trigger.type == "on_use")
        feet = max(entry.range.feet, *(reach or 0 for reach in ranges), *(w.feet() or 0 for w in creature.weapons))
        return [((name,), None) for name in fight.engine.creatures.near(creature.id, feet)]
    if entry.aim == "self":
        return [((), None)]
    shape = entry.area or entry.zone
    feet = max(entry.range.feet, shape.size if shape else 0)
    near = fight.engine.creatures.near(creature.id, feet)
    return [((), fight.field.nearest(name, creature.at)) if entry.aim == "place" else ((name,), None) for name in near]
