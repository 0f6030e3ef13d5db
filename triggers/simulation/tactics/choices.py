"""Picking an option of a spell or feature: a branch of it, or the stat block that it summons or gives."""

from collections.abc import Sequence

from triggers import events
from triggers.combat.combatant import Combatant
from triggers.content.spell import Entry
from triggers.content.steps.actions import TakeAction
from triggers.content.steps.branching import ChoiceOption, Choose
from triggers.content.steps.creatures import OfStatBlocks
from triggers.content.versions import stat_blocks
from triggers.simulation.tactics.odds import share_taken
from triggers.simulation.tactics.outlook import Outlook
from triggers.simulation.tactics.purpose import purpose
from triggers.simulation.tactics.worth import Worth, strength

HABIT = 1.25
"""How many times better than the first option another must be."""


def choose(outlook: Outlook, entry: Entry, ids: Sequence[str]) -> str:
    """The id of the best option for the creature that is asked."""
    subject = _subject(outlook, entry)
    for step in entry.steps:
        if isinstance(step, Choose) and [option.id for option in step.options] == ids and step.by == "owner":
            gains = [_gain(outlook, entry, step, option, subject) for option in step.options]
            best = gains.index(max(gains))
            return str(ids[best if gains[best] > HABIT * gains[0] else 0])
    asking = (step for step in entry.steps if isinstance(step, OfStatBlocks))
    blocks = {block.id: block for step in asking for block in stat_blocks(step, outlook.combat.library)}
    if not blocks.keys() >= set(ids):
        return ids[0]
    is_a_curse = purpose(entry).transforms and subject.team != outlook.me.team
    return max(ids, key=lambda name: strength(blocks[name].sheet()) * (-1 if is_a_curse else 1))


def _gain(outlook: Outlook, entry: Entry, step: Choose, option: ChoiceOption, subject: Combatant) -> float:
    if taken := {nested.action for nested in option.do if isinstance(nested, TakeAction)}:
        return float(("disengage" if outlook.engaged else "dash") in taken)
    worth = Worth(outlook.combat, outlook.me, entry, subject)
    if subject.team == outlook.me.team:
        return worth.good_of(option.do)
    return share_taken(subject._sheet, option.id) if step.is_damage_type else worth.harm_of(option.do)


def _subject(outlook: Outlook, entry: Entry) -> Combatant:
    """Whom it was aimed at, as far as the log tells, or else whom it is likely to be for."""
    for event in reversed(outlook.this_turn):
        if isinstance(event, events.CastDeclared) and event.spell == entry.id:
            named = event.targets
        elif isinstance(event, events.Used) and event.source == entry.id:
            named = (event.recipient,)
        else:
            continue
        if named and named[0] in outlook.combat and not entry.summons_there:
            return outlook.combat[str(named[0])]
        break
    return outlook.enemies[0] if purpose(entry).kind == "harm" and outlook.enemies else outlook.me
