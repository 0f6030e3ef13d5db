"""Putting an offer into words."""

from triggers import events
from triggers.content.words import with_article
from triggers.engine.firing import Firing
from triggers.engine.runtime import Runtime


def occasion(runtime: Runtime, event: events.Deed, firing: Firing) -> str:
    """What is happening, as the opening of a question."""
    name = runtime.view.name
    actor, recipient = name(event.actor), name(firing.recipient)
    match event:
        case events.Move():
            of = getattr(firing.effect.trigger, "of", None)
            if getattr(of, "leaves", None) or getattr(of, "enters", None):
                way = "leaving" if getattr(of, "leaves", None) else "entering"
                return f"{actor} is {way} {name(firing.owner)}'s reach"
            return f"{actor} is moving"
        case events.AttackRolled() if event.total is not None:
            return f"{actor} {'hits' if event.hit else 'misses'} {recipient} ({event.total} vs AC {event.armor_class})"
        case events.AttackHit() | events.AttackMissed():
            return f"{actor} {'hit' if isinstance(event, events.AttackHit) else 'missed'} {recipient}"
        case events.AttackDeclared() | events.AttackRolled() | events.AttackFinished():
            return f"{actor} {'attacks' if event.timing == 'before' else 'attacked'} {recipient}"
        case events.Casts():
            return f"{actor} {'is casting' if event.timing == 'before' else 'cast'} {event.spell}"
        case events.DamageDeclared():
            return f"{recipient} is about to take {sum(part.amount for part in event.parts)} damage"
        case events.DamageTaken():
            return f"{recipient} took {event.amount} damage" + (f" from {actor}" if event.actor is not None else "")
        case events.SaveRolled():
            total = "" if event.total is None else f" ({event.total} vs DC {event.dc})"
            return f"{actor} {'passes' if event.success else 'fails'} {with_article(event.ability)} save{total}"
        case events.SaveDeclared():
            return f"{actor} must roll {with_article(event.ability)} save"
        case events.Dropping() | events.Dropped():
            return f"{actor} {'is about to drop' if event.timing == 'before' else 'dropped'}"
        case events.ConditionChanged():
            return f"{actor} is {event.condition}"
    return f"{actor}'s turn {'starts' if isinstance(event, events.TurnStarted) else 'ends'}"
