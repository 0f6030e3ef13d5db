"""Answering questions."""

from triggers.combat.combat import Combat
from triggers.combat.squares import distance, square
from triggers.engine import Option, Question
from triggers.simulation.tactics.purpose import purpose


def answer(combat: Combat, question: Question) -> str:
    """Take every offer, and turn what can be aimed on the weakest enemy."""
    options = question.options
    if question.kind in ("reaction", "offer", "choice"):
        return _take(combat, question)
    if question.kind not in ("redirect", "select", "place") or question.who not in combat:
        return question.default
    me = combat[str(question.who)]
    enemies = [other for other in combat.creatures if other.hp and other.team != me.team and other.fills_space]
    if question.kind == "place" and enemies:
        crowded = any(distance(me.at, enemy.at) <= 5 for enemy in enemies)
        room = {option.id: min(distance(square(option.id), enemy.at) for enemy in enemies) for option in options}
        return (max if crowded else min)(room, key=room.__getitem__)
    source = combat.entry(me.id, options[0].source or "")
    kindly = question.kind == "select" and source and not purpose(source).damages and purpose(source).kind != "harm"
    named = [combat[option.id] for option in options if option.id in combat]
    wanted = [other for other in named if (other.team == me.team) == bool(kindly)]
    return min(wanted, key=lambda other: other.hp).id if wanted else question.default


def _take(combat: Combat, question: Question) -> str:
    """A harmful spell where there is a choice of spells, and otherwise the first option."""
    spells = [option for option in question.options if _is_aimed_spell(combat, question, option)]
    harmful = [option for option in spells if purpose(combat.library[option.id]).kind == "harm"]
    others = [option for option in question.options if option not in spells]
    return next((option.id for option in (*harmful, *others)), question.default)


def _is_aimed_spell(combat: Combat, question: Question, option: Option) -> bool:
    """Whether an option casts one of the creature's ordinary spells through some other effect."""
    known = combat[str(question.who)].profile.spells if question.who in combat else ()
    return option.id in known and option.id != option.source
