"""One sentence for each event, with its working."""

from collections.abc import Callable

from triggers import events
from triggers.content.errors import listing
from triggers.content.words import spoken
from triggers.events import DamagePart, Event, Roll
from triggers.world import Creature

Namer = Callable[[Creature], str]

_ENDINGS = {
    "expired": "runs out",
    "concentration": "ends: concentration is lost",
    "unsustained": "ends: it was not sustained",
    "replaced": "gives way to another casting",
    "no_target": "ends: it has no target left",
    "dismissed": "is dismissed",
}
_CANCELLED = {
    "attack": "{} loses the attack.",
    "cast": "{}'s spell fails.",
    "hit": "{}'s hit is turned into a miss.",
    "damage": "The damage is prevented.",
    "drop": "{} stays up, at 1 hit point.",
    "step": "{} cannot take the step.",
}
_ACTIONS = {"dash": "dashes", "dodge": "dodges", "disengage": "disengages", "stand": "stands up"}
_WAYS = {
    ("forced", "slide"): "is moved",
    ("forced", "teleport"): "is teleported",
    ("willing", "teleport"): "teleports",
    ("compelled", "walk"): "runs",
}


def sentence(event: Event, name: Namer) -> tuple[str, str] | None:
    """The tone and the text of an event. The tone `detail` marks what only an explanation shows."""
    for teller in _moves, _attacks, _rolls, _health, _spells, _table:
        if told := teller(event, name):
            return told
    return None


def working(roll: Roll, mode: str = "straight") -> str:
    """As in "1d20 + 5 = 17"; with advantage, both rolls are shown."""
    shown = f" ({mode}: {listing(roll.faces)})" if mode != "straight" else ""
    return f"{roll.dice} = {roll.total}{shown}" if roll.faces else str(roll.total)


def _moves(event: Event, name: Namer) -> tuple[str, str] | None:
    match event:
        case events.Crossing():
            verb = "enters" if isinstance(event, events.AreaEntered) else "leaves"
            return "plain", f"{name(event.actor)} {verb} the {event.source} zone."
        case events.Move():
            way = "" if event.destination is None else f" {event.origin} → {event.destination}"
            if event.timing == "before":
                return "detail", f"{name(event.actor)} is about to move{way}."
            return "plain", f"{name(event.actor)} {_WAYS.get((event.movement_type, event.mode), 'moves')}{way}."
        case events.MoveStopped():
            return "bad", f"{name(event.actor)} {'is halted' if event.reason == 'halted' else 'moves no further'}."
        case events.Placed():
            return "plain", f"{name(event.actor)} is put on {event.destination}."
    return None


def _attacks(event: Event, name: Namer) -> tuple[str, str] | None:
    match event:
        case events.AttackDeclared():
            kind = next(
                (
                    f"makes an {tag.replace('_', '-')} attack on"
                    for tag in event.tags
                    if tag in ("opportunity", "off_hand")
                ),
                "attacks",
            )
            return "act", f"{name(event.actor)} {kind} {name(event.recipient)} with {event.weapon}."
        case events.AttackRolled():
            result = "critical hit" if event.critical else "hit" if event.hit else "miss"
            total = working(event.roll, event.roll_mode) if event.roll else event.total
            decoy = ", against a decoy" if event.decoy else ""
            return "roll", f"{total} vs AC {event.armor_class}{decoy}: {result}."
        case events.AttackHit():
            return "detail", f"{name(event.actor)} hits {name(event.recipient)}."
        case events.AttackMissed():
            return "detail", f"{name(event.actor)} misses {name(event.recipient)}."
        case events.AttackFinished():
            return "detail", f"{name(event.actor)}'s attack is over."
        case events.Cancelled():
            return "bad", _CANCELLED.get(event.act, "{} is stopped.").format(name(event.actor))
        case events.Redirected():
            return "act", f"{name(event.actor)} turns from {name(event.away_from)} to {name(event.recipient)}."
    return None


def _rolls(event: Event, name: Namer) -> tuple[str, str] | None:
    match event:
        case events.RollChanged() if event.roll_mode and event.roll:
            outcome = f"changes the total by {event.bonus:+}" if event.bonus else "changes nothing"
            return "roll", f"{event.source} has {name(event.actor)} roll again: {working(event.roll)}, which {outcome}."
        case events.RollChanged():
            changes = [event.roll_mode] if event.roll_mode else []
            changes += (
                [f"{event.bonus:+}{f' ({working(event.roll)})' if event.roll else ''}"]
                if event.roll or event.bonus
                else []
            )
            changes += [f"{event.armor_class:+} to the AC"] if event.armor_class else []
            return "roll", f"{event.source} changes {name(event.actor)}'s roll: {listing(changes)}."
        case events.SaveDeclared():
            return "detail", f"{name(event.actor)} must make a {event.ability} save."
        case events.SaveRolled():
            kind = "concentration" if "concentration" in event.tags else event.ability
            total = working(event.roll, event.roll_mode) if event.roll else event.total
            versus = "" if total is None else f": {total} vs DC {event.dc}"
            return "roll", f"{name(event.actor)} {'makes' if event.success else 'fails'} the {kind} save{versus}."
        case events.CheckRolled():
            what = f"the {event.ability} check" if event.ability else "the roll"
            versus = f"{working(event.roll, event.roll_mode)} vs {event.dc}"
            return "roll", f"{name(event.actor)} {'makes' if event.success else 'fails'} {what}: {versus}."
    return None


def _part(part: DamagePart) -> str:
    if part.roll is None or not part.roll.faces:
        return f"{part.amount} {part.damage_type}"
    changed = "" if part.amount == part.roll.total else f" → {part.amount}"
    return f"{working(part.roll)}{changed} {part.damage_type}"


def _health(event: Event, name: Namer) -> tuple[str, str] | None:
    match event:
        case events.DamageDeclared():
            return "detail", f"{name(event.recipient)} is about to take damage."
        case events.DamageReduced():
            ways = [f"takes {working(event.roll)} off"] if event.roll else []
            ways += ["halves"] if event.halved else []
            return "good", f"{event.source} {listing(ways)} the damage to {name(event.actor)}."
        case events.DamageTaken():
            health = "" if event.hp is None else f" HP {event.hp_before}/{event.max_hp} → {event.hp}/{event.max_hp}."
            return (
                "bad",
                f"{name(event.recipient)} takes {event.amount} damage ({'; '.join(map(_part, event.parts))}).{health}",
            )
        case events.Dropping():
            return "detail", f"{name(event.actor)} is about to drop."
        case events.Dropped():
            return "bad", f"{name(event.actor)} drops."
        case events.Healed():
            dice = f" ({working(event.roll)})" if event.roll else ""
            health = f"HP {event.hp - event.amount}/{event.max_hp} → {event.hp}/{event.max_hp}"
            return "good", f"{name(event.recipient)} regains {event.amount} hit points{dice}. {health}."
        case events.TempHpChanged():
            return "plain", f"{name(event.actor)} has {event.value or 'no'} temporary hit points."
        case events.ConditionChanged():
            return "plain", f"{name(event.actor)} is {'' if event.present else 'no longer '}{event.condition}."
        case events.ModifierChanged():
            stat = "AC" if event.name == "ac" else event.name
            what = {"stat": f"{stat} {event.detail}", "resistance": f"resistance to {event.name} damage"}.get(
                event.kind, f'"{spoken(event.name)}"'
            )
            return (
                "plain" if event.present else "detail",
                f"{name(event.actor)} {'gains' if event.present else 'loses'} {what} ({event.source}).",
            )
    return None


def _spells(event: Event, name: Namer) -> tuple[str, str] | None:
    match event:
        case events.CastDeclared():
            others = {str(t): name(t) for t in event.targets if event.targets != (event.actor,)}.values()
            aim = (f" at {event.at}" if event.at is not None else "") + (f" on {listing(others)}" if others else "")
            return (
                "act",
                f"{name(event.actor)} casts {event.spell}{aim}{f' (slot {event.slot})' if event.slot else ''}.",
            )
        case events.CastFinished():
            return "detail", f"{name(event.actor)}'s {event.spell} has taken effect."
        case events.CastingStarted():
            return (
                "spell",
                f"{event.source} takes hold{f' on {listing(map(name, event.targets))}' if event.targets else ''}.",
            )
        case events.CastingEnded():
            return "spell", f"{name(event.actor)}'s {event.source} {_ENDINGS.get(event.reason, 'ends')}."
        case events.TargetChanged():
            return "spell", f"{event.source} {'moves to' if event.targeted else 'lets go of'} {name(event.actor)}."
        case events.ZonePlaced():
            return "spell", f"The {event.source} zone is at {event.at}."
        case events.CounterChanged():
            return "spell", f"{name(event.actor)}'s {event.source} has {event.value} {spoken(event.counter)} left."
        case events.SustainDue():
            terms = "" if event.optional else ", or lose it"
            return "spell", f"{name(event.actor)} may sustain {event.source} ({spoken(event.cost)}){terms}."
        case events.Sustained():
            return "act", f"{name(event.actor)} sustains {event.source}."
        case events.Used():
            return "act", f"{name(event.actor)} uses {event.source}."
        case events.TriggerFired():
            quiet = event.trigger in ("immediate", "after_primary", "on_caster_action", "on_use")
            return "detail" if quiet else "spell", f"{name(event.actor)}'s {event.source} fires ({event.trigger})."
        case events.RefereeNote():
            return "ask", f"Referee ({event.source}): {event.text}"
    return None


def _table(event: Event, name: Namer) -> tuple[str, str] | None:
    match event:
        case events.RoundStarted():
            return "turn", f"Round {event.round}."
        case events.TurnStarted():
            return "turn", f"{name(event.actor)}'s turn."
        case events.TurnEnded():
            return "detail", f"{name(event.actor)}'s turn ends."
        case events.ActionSpent():
            return "detail", f"{name(event.actor)} spends the {spoken(event.kind)}."
        case events.ReactionRestored():
            return "detail", f"{name(event.actor)} has the reaction back."
        case events.SlotSpent():
            return "detail", f"{name(event.actor)} spends a level {event.level} slot."
        case events.ActionTaken():
            return "act", f"{name(event.actor)} {_ACTIONS.get(event.action, event.action)}."
        case events.CreatureJoined():
            return "plain", f"{event.name} joins the fight."
        case events.CreatureLeft():
            return "plain", f"{name(event.actor)} leaves the fight."
        case events.FightEnded():
            return "turn", "The fight is over."
        case events.Asked():
            answers = event.answers if len(event.answers) <= 8 else (*event.answers[:7], "...")
            return "ask", f"{event.text} [{'/'.join(answers)}]"
        case events.Answered():
            return "ask", f"{'The referee' if event.actor is None else name(event.actor)} answers: {event.answer}."
    return None
