"""Playing one fight to its end, and measuring it."""

import traceback
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from triggers import events
from triggers.combat.combat import Combat
from triggers.combat.results import Result
from triggers.commands import Command, EndTurn
from triggers.content.errors import TriggersError
from triggers.content.spell import Spell
from triggers.simulation.errors import SimulationError
from triggers.simulation.tactics import Tactics, simple_tactics
from triggers.simulation.tactics.turn import wishes
from triggers.wording import folded
from triggers.world import Creature

MAX_ROUNDS = 50
TURN_LIMIT = 10_000
"""Commands and answers in one turn, after which the tactics are taken to be stuck."""

_COUNTED = events.TriggerFired, events.DamageTaken, events.CastDeclared, events.Used
_PERSONAL = events.TriggerFired, events.CastDeclared, events.Used, events.AttackDeclared, events.Dropped, events.Died
_DECISIVE = events.Dropped, events.CreatureLeft, events.PresenceChanged, events.SideChanged
_IDLE = events.TurnStarted, events.TurnEnded, events.RoundStarted, events.ReactionRestored


class Measure(NamedTuple):
    """Something that is counted in each fight."""

    kind: str
    """`win`, `draw`, `rounds`, `cast`, `fired`, `damage`, `deaths`, `drops`, `used` or `wielded`."""
    team: str = ""
    """For `used` and `wielded`, the creature."""
    source: str | None = None


def play_out(
    combat: Combat, tactics: Tactics = simple_tactics, *, max_rounds: int = MAX_ROUNDS
) -> Iterator[tuple[Command | str, Result]]:
    """Let the tactics play everyone until the fight is over or out of rounds, yielding each command and its result.

    With the built-in tactics, it also stops once the sides have come to a standstill.
    Raises `SimulationError` if a command is refused, or if a turn does not end.
    """
    turn, given = (combat.round, combat.active.id), 0
    idle_from = combat.round + bool(len(combat.events) > len(combat.opening.events) or combat.round > 1)
    while combat.round <= max_rounds and (combat.question or not combat.is_over):
        if combat.round > idle_from and tactics is simple_tactics and not combat.question and _is_settled(combat):
            return
        command, result = _give(combat, tactics)
        if result.refusal:
            raise SimulationError(f'The tactics gave "{command}", which was refused: {result.refusal}')
        yield command, result
        if not all(isinstance(event, _IDLE) for event in result.events):
            idle_from = combat.round + 2  # what lasts until a next turn is over by then
        now = combat.round, combat.active.id
        turn, given = now, given + 1 if now == turn else 0
        if given > TURN_LIMIT:
            raise SimulationError(f'{combat.active.name}\'s turn does not end: the tactics keep giving "{command}".')


def _give(combat: Combat, tactics: Tactics) -> tuple[Command | str, Result]:
    if tactics is simple_tactics and not combat.question:
        # A refusal changes nothing, so trying each wish comes to the same as checking it first, with less work.
        for wish in wishes(combat):
            if not (result := combat.do(wish)).refusal or (
                result.refusal.code == "over_limit" and not combat.check(wish)
            ):
                return wish, result
        return EndTurn(), combat.do(EndTurn())
    command = tactics(combat)
    if not isinstance(command, Command | str):
        raise SimulationError(f"The tactics gave {command!r:.60}, which is not a command.")
    return command, combat.do(command)


def _is_settled(combat: Combat) -> bool:
    """Whether nothing is running that could let the sides meet by ending: a zone, or a spell on an enemy."""
    for casting in combat.castings():
        teams = {combat[one].team for one in (casting.owner, *casting.targets) if one in combat}
        if (casting.zone and not getattr(casting.entry.zone, "follows", None)) or len(teams) > 1:
            return False
    return all(one.presence != "away" and one.team == one._own_team for one in combat.creatures)


@contextmanager
def naming_the_fight(seed: int, version: str = "") -> Iterator[None]:
    """Turn any fault into one that says how to find it again, and that can cross between processes."""
    place = f"In the fight with seed {seed}{version}"
    try:
        yield
    except TriggersError as error:
        raise SimulationError(f"{place}: {error}", seed) from error
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        cause = f"{type(error).__name__}: {error} ({frame.filename}, line {frame.lineno})"
        raise SimulationError(f"{place}: {cause}", seed) from error


def outcome(combat: Combat, max_rounds: int) -> tuple[str | None, int]:
    """The team that won a fight that was played out, if any, and how many rounds it took."""
    # The last creature stays in the order even if it has left.
    teams, rounds = list({one.team for one in combat.creatures if one.hp and one.presence != "gone"}), combat.round
    # When a team's last creature drops as its turn starts, the same command may go on into the next round.
    for event in reversed(combat.events if len(teams) < 2 else ()):
        if isinstance(event, _DECISIVE):
            break
        rounds -= isinstance(event, events.RoundStarted)
    if len(teams) > 1:  # it was stopped as a round began
        rounds = max(rounds - 1, 1)
    return teams[0] if len(teams) == 1 and rounds <= max_rounds else None, min(rounds, max_rounds)


def measure(combat: Combat, teams: Mapping[str, str], max_rounds: int) -> Counter[Measure]:
    """What happened in a fight that was played out. `teams` has the team of each creature that began it.

    What a summoned or controlled creature does counts for the team that it does it for.
    """
    winner, rounds = outcome(combat, max_rounds)
    winner = next(
        (team for team in teams.values() if folded(team.strip()) == winner), None if _strays_won(combat) else winner
    )
    counts = Counter({Measure("draw") if winner is None else Measure("win", winner): 1, Measure("rounds"): rounds})
    casts: dict[int | None, tuple[str, str]] = {}
    own, sides = dict(teams), dict(teams)
    for index, event in enumerate(combat.events):
        if isinstance(event, events.RoundStarted) and event.round > rounds:
            break
        if isinstance(event, events.CreatureJoined) and event.actor not in own:
            if (summoner := _summoner(combat.events, index)) in sides:
                own[event.actor] = sides[event.actor] = sides[summoner]
        elif isinstance(event, events.SideChanged) and event.actor in own:
            sides.pop(event.actor, None)  # one that is its own leader is of no team
            if team := own[event.actor] if event.recipient is None else sides.get(event.recipient):
                sides[event.actor] = team
        elif isinstance(event, _PERSONAL) and event.actor in teams:
            counts[_personal(event, teams[event.actor])] += 1
        if not isinstance(event, _COUNTED) or (team := sides.get(event.actor)) is None:
            continue
        if isinstance(event, events.TriggerFired):
            counts[Measure("fired", team, event.source)] += 1
        elif isinstance(event, events.DamageTaken):
            for part in event.parts:
                counts[Measure("damage", team, part.source)] += part.amount
        elif isinstance(event, events.CastDeclared):
            # A spell that was turned aside is declared again, for its new target.
            casts[event.id] = event.actor, event.spell
            counts[Measure("cast", team, event.spell)] += casts.get(event.cause) != casts[event.id]
        elif not isinstance(combat.library.get(event.source), Spell):
            counts[Measure("cast", team, event.source)] += 1
    return counts


def _personal(event: events.Deed, team: str) -> Measure:
    """What an event tells of one of the creatures that began the fight."""
    if isinstance(event, events.Dropped | events.Died):
        return Measure("deaths" if isinstance(event, events.Died) else "drops", team)
    if isinstance(event, events.AttackDeclared):
        return Measure("wielded", str(event.actor), event.weapon)
    source = event.spell if isinstance(event, events.CastDeclared) else getattr(event, "source", None)
    return Measure("used", str(event.actor), source)


def _strays_won(combat: Combat) -> bool:
    """Whether all who are left have broken away from their teams, which makes it a draw."""
    return all(one.team != one._own_team for one in combat.creatures if one.hp)


def _summoner(log: Sequence[events.Event], joined: int) -> Creature | None:
    """The owner of the cast, use or effect that led to a creature's joining."""
    cause = log[joined].cause
    for index in range(joined - 1, -1, -1) if cause is not None else ():
        if (event := log[index]).id == cause:
            if isinstance(event, events.TriggerFired | events.CastDeclared | events.Used):
                return event.actor
            cause = event.cause
    return None
