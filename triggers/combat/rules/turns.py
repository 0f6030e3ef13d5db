"""Turns and rounds, and creatures that join and leave."""

import logging
from typing import TypeVar

from triggers import commands, events
from triggers.combat.combatant import Combatant
from triggers.combat.fight import Fight, rule
from triggers.content import limits
from triggers.content.creature_checks import check_whole, own_faults
from triggers.content.creatures import CreatureSpec, side_of
from triggers.content.diagnostics import WARNINGS, ContentError
from triggers.content.document import Document
from triggers.content.errors import suggesting
from triggers.content.library import Library, with_bundled
from triggers.content.shape import conform
from triggers.content.versions import completed
from triggers.engine import Act, Journal, Refusal
from triggers.world import Life

T = TypeVar("T")
_log = logging.getLogger("triggers.reactions")


def initiative_rank(spec: CreatureSpec) -> tuple[bool, int]:
    """Sorts the highest initiative first, and those with none last."""
    return spec.initiative is None, -(spec.initiative or 0)


def restore_reaction(fight: Fight, creature: Combatant) -> None:
    """Give a creature its reaction back, if it has spent it."""
    if not creature.reaction:
        fight.journal.set(creature, "reaction", True)
        fight.engine.record(events.ReactionRestored(creature.id))
        _log.info("%s's reaction was reset", creature.id)


def open_fight(fight: Fight) -> Act[None]:
    """Start the first round and its first turn."""
    for name in fight.field.order:
        fight.engine.record(events.CreatureJoined(name, fight.field.members[name].name))
    for name in fight.field.order:
        yield from _get_ready(fight, fight.field.members[name])
    fight.engine.record(events.RoundStarted(1))
    yield from _next_turn(fight, 0)


def _get_ready(fight: Fight, creature: Combatant) -> Act[None]:
    """Give a creature that has just joined what it has spent and suffered, and roll any initiative."""
    spec = creature._spec
    for pool in [pool for pool in fight.engine.creatures.pools(creature.id) if pool in spec.left] if spec.left else ():
        yield from fight.engine.creatures.set_pool(creature.id, pool, (spec.left or {})[pool])
    if spec.state == "stable" and creature.state is Life.STABLE:
        for name in "unconscious", "prone":
            fight.field.set_condition(creature.id, name, name not in creature.profile.condition_immunities)
    if spec.exhaustion:
        yield from fight.engine.conditions.exhaust(creature.id, spec.exhaustion)
    if fight.settings.roll_initiative and spec.initiative is None:
        total = yield from fight.engine.checks.initiative(creature.id, spec.initiative_bonus)
        put_in_order(fight, creature, total)


def put_in_order(fight: Fight, creature: Combatant, initiative: int) -> None:
    """Give a creature an initiative. The turn stays with whoever has it."""
    field, active = fight.field, fight.active
    creature._restate(fight.journal, initiative=initiative)
    order = tuple(sorted(field.order, key=lambda name: initiative_rank(field.members[name]._spec)))
    fight.journal.set(field, "order", order)
    fight.journal.set(field, "index", order.index(active.id))


def _refresh(journal: Journal, creature: Combatant) -> None:
    if not creature.action:
        journal.set(creature, "action", True)
    if creature._moved:
        journal.set(creature, "_moved", 0)
    if creature._last_weapon:
        journal.set(creature, "_last_weapon", None)
    if not creature.bonus_action or creature.attacks_left or creature._dashes or creature._struck:
        for name, value in ("bonus_action", True), ("attacks_left", 0), ("_dashes", 0), ("_struck", ()):
            journal.set(creature, name, value)


def _next_turn(fight: Fight, index: int) -> Act[None]:
    """Start the turn of the first creature from `index` on that takes one. If none does, go round once."""
    field, journal, turns = fight.field, fight.journal, fight.engine.turns
    by_round = fight.settings.reaction_refresh == "round_start"
    for _ in field.order:
        if index >= len(field.order):
            index = 0
            journal.set(field, "round", field.round + 1)
            fight.engine.record(events.RoundStarted(field.round))
            for name in field.order if by_round else ():
                restore_reaction(fight, field.members[name])
        journal.set(field, "index", index)
        creature = field.members[field.order[index]]
        _refresh(journal, creature)
        if not by_round:
            restore_reaction(fight, creature)
        was_up = creature.hp > 0
        if not (was_up or creature.state.takes_turns) or creature.presence == "gone":
            yield from turns.skip(creature.id)
        else:
            yield from turns.start(creature.id)
            if creature.hp or not was_up or creature.state.takes_turns:
                return
            yield from turns.end(creature.id)
        index += 1


@rule
def _end_turn(fight: Fight, command: commands.EndTurn) -> Act[None]:
    return _pass_on(fight, fight.on_turn(command.by))


def _pass_on(fight: Fight, creature: Combatant) -> Act[None]:
    yield from fight.engine.turns.end(creature.id)
    goes_again = fight.engine.has_flag(creature.id, "goes_again") and creature.hp > 0
    yield from _next_turn(fight, fight.field.index + (not goes_again))


@rule
def _join(fight: Fight, command: commands.Join) -> Act[None]:
    field, library = fight.field, fight.engine.library
    try:
        spec, problems = conform(CreatureSpec, Document.of(dict(command.creature)).data, library.vocabulary)
    except ContentError as error:
        raise Refusal("invalid_creature", error.diagnostics[0].message) from None
    if spec:
        problems += own_faults(spec)
        spec, more = completed(spec, library)
        problems += (*more, *(() if spec.base else check_whole(spec, library)))
    if faults := [p.message + suggesting(p.suggestion) for p in problems if p.code not in WARNINGS]:
        raise Refusal("invalid_creature", " ".join(faults))
    assert spec is not None
    if field.spelled.get(spec.id.lower()) in field.members:
        raise Refusal("invalid_creature", f'There is already a creature "{spec.id}".')
    if len(field.order) >= limits.CREATURES:
        raise Refusal("invalid_creature", f"A fight holds at most {limits.CREATURES:,} creatures.")
    fight.landing(spec.at, side_of(spec.size or "medium"))

    def act() -> "Act[None]":
        order = field.order
        later = (
            i for i, name in enumerate(order) if initiative_rank(field.members[name]._spec) > initiative_rank(spec)
        )
        index = next(later, len(order))
        fight.engine.add_content(with_bundled(Library(), spec.needs))
        field.enter(Combatant._of(spec), index)
        yield from fight.engine.creatures.joined(spec.id)
        yield from _get_ready(fight, field.members[spec.id])

    return act()


@rule
def _leave(fight: Fight, command: commands.Leave) -> Act[None]:
    creature, field = fight.find(command.by), fight.field
    if len(field.order) == 1:
        raise Refusal("last_creature", f'{creature.name} is the last creature. Say "end-fight" instead.')
    return _remove(fight, creature)


def _remove(fight: Fight, creature: Combatant) -> Act[None]:
    field, journal = fight.field, fight.journal
    was_active = creature is fight.active and not field.over
    if was_active:
        yield from fight.engine.turns.end(creature.id)
    yield from fight.engine.creatures.removed(creature.id)
    index = field.order.index(creature.id)
    field.dismiss(creature)
    journal.drop(field.members, creature.id)
    journal.set(field, "leaving", tuple(name for name in field.leaving if name != creature.id))
    journal.set(field, "order", field.order[:index] + field.order[index + 1 :])
    # Until the next turn starts, the index must still point at somebody.
    journal.set(field, "index", min(field.index - (index < field.index), len(field.order) - 1))
    if was_active:
        yield from _next_turn(fight, index)


def see_off(fight: Fight, verdict: T) -> Act[T]:
    """Have those who are gone for good leave the fight, the active one last, and hand a command's verdict on."""
    field = fight.field
    while field.leaving and len(field.order) > 1:
        gone = (field.members[name] for name in field.order if name in field.leaving)
        yield from _remove(fight, min(gone, key=lambda creature: creature is fight.active))
    return verdict


@rule
def _end_fight(fight: Fight, command: commands.EndFight) -> Act[None]:
    yield from fight.engine.casts.end_all()
    fight.journal.set(fight.field, "over", True)
    fight.engine.record(events.FightEnded())
