"""Answering questions."""

from triggers import events
from triggers.combat.combat import Combat
from triggers.combat.squares import distance, square
from triggers.commands import Answer
from triggers.content.spell import Entry, Feature
from triggers.content.steps.movement import Walk
from triggers.engine import Option, Question
from triggers.simulation.tactics import legendary
from triggers.simulation.tactics.choices import choose
from triggers.simulation.tactics.outlook import Outlook
from triggers.simulation.tactics.purpose import purpose


def answer(combat: Combat, question: Question) -> Answer:
    """Take an offer unless it would be wasted, pick the best option, and turn what harms on the weakest enemy."""
    if question.who not in combat or not question.options:
        return Answer(question.default)
    outlook = Outlook(combat, combat[str(question.who)])
    source = _source(outlook, question.options[0])
    if question.kind in ("reaction", "offer"):
        return _take(outlook, question)
    if question.kind == "choice":
        ids = [option.id for option in question.options]
        return Answer(choose(outlook, source, ids) if source else ids[0])
    if question.kind == "place":
        walks = [step for step in source.steps if isinstance(step, Walk)] if source else []
        return Answer(
            "no" if walks and outlook.engaged and not walks[0].near else _place(outlook, question, bool(walks))
        )
    return Answer(_creature(outlook, question, source) if question.kind in ("redirect", "select") else question.default)


def _source(outlook: Outlook, option: Option) -> Entry | None:
    return outlook.combat.entry(outlook.me.id, option.source or "")


def _place(outlook: Outlook, question: Question, walks: bool) -> str:
    """Toward an enemy. One who need not walk there goes away from an enemy that is beside it."""
    if not (enemies := outlook.enemies):
        return question.default
    crowded = not walks and any(distance(outlook.me.at, enemy.at) <= 5 for enemy in enemies)
    room = {option.id: min(distance(square(option.id), enemy.at) for enemy in enemies) for option in question.options}
    return (max if crowded else min)(room, key=room.__getitem__)


def _creature(outlook: Outlook, question: Question, source: Entry | None) -> str:
    combat = outlook.combat
    named = [combat[option.id] for option in question.options if option.id in combat]
    if named and isinstance(source, Feature) and source.cost == "legendary" and source.aim != "self":
        return legendary.best_aim(outlook, source, named).id
    kindly = question.kind == "select" and source and not purpose(source).damages and purpose(source).kind != "harm"
    wanted = [other for other in named if (other.team == outlook.me.team) == bool(kindly)]
    return min(wanted, key=lambda other: (not (kindly or other.hp), other.hp)).id if wanted else question.default


def _take(outlook: Outlook, question: Question) -> Answer:
    """A harmful spell where there is a choice of spells, and otherwise the first option that is no waste."""
    combat, declined = outlook.combat, Answer("no" if question.can_decline else question.default)
    sources = [_source(outlook, option) for option in question.options]
    actions = [one for one in sources if isinstance(one, Feature) and one.cost == "legendary"]
    if [action.id for action in actions] == [
        option.id for option in question.options
    ] and outlook.me is not combat.active:
        best = legendary.best_action(outlook, actions) if outlook.enemies and outlook.me.hp else None
        return Answer(best.id) if best else declined
    options = [option for option, one in zip(question.options, sources, strict=True) if not _is_waste(outlook, one)]
    spells = [option for option in options if _is_aimed_spell(combat, question, option)]
    harmful = [option for option in spells if purpose(combat.library[option.id]).kind == "harm"]
    for option in (*harmful, *(option for option in options if option not in spells)):
        return Answer(option.id, max(option.slots) if option.slots[1:] and _is_critical(outlook) else None)
    return Answer(question.default) if options else declined


def _is_waste(outlook: Outlook, entry: Entry | None) -> bool:
    """A resistance spent on a trifle, or a smite that would end a spell that is still at work."""
    if entry is None:
        return False
    if legendary.is_resistance(entry):
        return not legendary.is_worth_resisting(outlook)
    return entry.joins_hits and entry.duration.concentration and outlook.is_concentrating


def _is_critical(outlook: Outlook) -> bool:
    """Whether it is in the middle of a critical hit of its own, which doubles the dice that a slot adds."""
    latest = (
        event for event in reversed(outlook.this_turn) if isinstance(event, events.AttackHit | events.AttackFinished)
    )
    hit = next(latest, None)
    return isinstance(hit, events.AttackHit) and hit.critical and hit.actor == outlook.me.id


def _is_aimed_spell(combat: Combat, question: Question, option: Option) -> bool:
    """Whether an option casts one of the creature's ordinary spells through some other effect."""
    known = combat[str(question.who)].profile.spells if question.who in combat else ()
    return option.id in known and option.id != option.source
