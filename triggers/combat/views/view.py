"""What one team is shown of a fight, and the commands that it may give."""

import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from triggers import commands, events
from triggers.combat.combatant import Combatant
from triggers.combat.fight import Fight, several
from triggers.combat.options import answers_to, legal_commands
from triggers.combat.parser import parse
from triggers.combat.results import Result
from triggers.combat.session import Session
from triggers.combat.squares import Square
from triggers.combat.views.sight import UNSEEN, Sight
from triggers.combat.views.witness import Witness
from triggers.commands import Command
from triggers.content.errors import did_you_mean
from triggers.engine import CastingInfo, Option, Question, Refusal
from triggers.events import Event
from triggers.wording import folded
from triggers.world import Life

_SOMEONE = Option("unseen", UNSEEN)


@dataclass(frozen=True, slots=True)
class Seen:
    """A creature in a view. Of another team's, `hp` and all after it are not shown."""

    id: str
    """The name that commands and events use."""
    name: str
    """The name that players read."""
    team: str
    """The side that it is on."""
    at: Square
    """Its square: the top left one, if it fills several."""
    side: int
    """How many squares a side it fills."""
    state: Life
    """How it stands."""
    conditions: frozenset[str]
    """Its status conditions."""
    hp: int | None = None
    """Its hit points."""
    max_hp: int | None = None
    """Its most hit points."""
    temp_hp: int | None = None
    """Its temporary hit points."""
    slots: Mapping[int, int] | None = None
    """Its spell slots: level to count left."""
    data: Any = None
    """The host's own JSON."""


class View:
    """A fight as one team may see it. Events and castings are numbered afresh, and questions have ids of their own."""

    def __init__(self, session: Session, team: str, so_far: Iterable[Event]) -> None:
        self.team = team
        self._session, self._fight, self._sight = session, session.fight, Sight(session.fight, team)
        self._witness = Witness(self._sight, keeps_all=session.history)
        for event in so_far:
            self._witness.watch(event=event)
        self._fight.engine.signals.on_event.connect(self._witness.watch)

    # What has happened

    @property
    def events(self) -> list[Event]:
        """All that the team has seen happen. A creature that it could not see is `"someone unseen"`."""
        return [event for _, event in sorted(self._witness.seen.items())]

    @property
    def names(self) -> dict[str, str]:
        """The names of those that it has seen, by id, for a `Narrator`."""
        return {**self._witness.names, **{creature.id: creature.name for creature in self.creatures}}

    def of(self, result: Result) -> Result:
        """The team's part of anyone's result: what it saw, the question if that is its own, and its own move."""
        seen, move = self._witness.among, result.move
        if move is not None and self._sight.owns(move.mover):
            return Result(seen(result.events), self.question, replace(move, _events=seen(move._events)))
        return Result(seen(result.events), self.question)

    # How things stand

    @property
    def round(self) -> int:
        """The round, from 1."""
        return self._fight.field.round

    @property
    def creatures(self) -> list[Seen]:
        """Its own creatures and those in sight, in turn order."""
        field = self._fight.field
        return [self._seen(field.members[name]) for name in field.order if self._sight.sees(name)]

    @property
    def active(self) -> Seen | None:
        """The creature whose turn it is, if it is among those."""
        return self._seen(self._fight.active) if self._sight.sees(self._fight.active.id) else None

    def _seen(self, one: Combatant) -> Seen:
        seen = Seen(one.id, one.name, one.team, one.at, one.side, one.state, one.conditions)
        if not self._sight.owns(one.id):
            return seen
        return replace(seen, hp=one.hp, max_hp=one.max_hp, temp_hp=one.temp_hp, slots=one.slots, data=one.data)

    def castings(self) -> list[CastingInfo]:
        """The lasting castings by or on those creatures, and zones in sight. Others' have no `slot` or `counters`."""
        sight, found = self._sight, []
        for casting in self._fight.engine.castings():
            by, targets, zone = sight.sees(casting.owner), tuple(filter(sight.sees, casting.targets)), casting.zone
            if zone and not (
                by or (sight.sees_square(zone.origin) and not getattr(casting.entry.zone, "follows", None))
            ):
                zone = None
            if by or targets or zone:
                secrets: dict[str, Any] = {} if sight.owns(casting.owner) else {"slot": 0, "counters": {}}
                shown: dict[str, Any] = {"owner": casting.owner if by else UNSEEN, "targets": targets, "zone": zone}
                found.append(replace(casting, id=self._witness.number(casting.id), **shown, **secrets))
        return found

    @property
    def question(self) -> Question | None:
        """The open question, if it is for one of the team's creatures."""
        asked, sight = self._session.question, self._sight
        if asked is None or not sight.plays(asked.who):
            return None
        hidden = {member.id for member in sight.hidden()}
        options = tuple(o for o in asked.options if not (asked.kind in ("redirect", "select") and o.value in hidden))
        options = options or ((_SOMEONE,) if asked.options and not asked.can_decline else ())
        ids = [option.id for option in options]
        default = asked.default if asked.default in ("yes", "no", *ids) else ids[0]
        about = tuple(UNSEEN if one in hidden else one for one in asked.about)
        shown = replace(asked, text=sight.without_names(asked.text), options=options, default=default, about=about)
        return replace(shown, id=self._question_id(shown))

    def _question_id(self, question: Question) -> str:
        """The true id counts everyone's questions. This one comes of what the team knows, and survives a save."""
        assert self._session.waiting is not None
        told = self._session.waiting[1].events
        count = sum(isinstance(event, events.Asked) and self._sight.plays(event.actor) for event in told)
        state = [(one.id, one.at, one.hp, one.slots) for one in self.creatures]
        gist = ascii([self.round, self.active and self.active.id, question.who, question.text, question.answers, state])
        return f"q{count}-{zlib.crc32(gist.encode()):08x}"

    # Acting

    def options(self) -> list[Command]:
        """The answers to its question, or else what its active creature could do, for all that the team knows."""
        if self._session.question:
            return answers_to(question) if (question := self.question) else []
        return legal_commands(self._sight.masked()) if self._sight.plays(self._fight.active.id) else []

    def do(self, command: Command | str) -> Result:
        """Carry out a player's command for one of the team's creatures, and return the team's part of the result."""
        return self.of(result) if (result := self._play(command)) else result

    def _play(self, command: Command | str) -> Result:
        """The whole result of a player's command, or else a refusal that the team may be shown."""
        try:
            accepted = self._vetted(parse(command) if isinstance(command, str) else command)
        except Refusal as refusal:
            return Result((), self.question, refusal=refusal.with_traceback(None))
        result = self._session.do(accepted)
        if result.refusal is None:
            return result
        return Result((), self.question, refusal=Refusal(result.refusal.code, "Something unseen prevents that."))

    def _vetted(self, command: Command) -> Command:
        """The true command, if the team has no way of knowing that it would be refused."""
        sight = self._sight
        if command.is_referees:
            raise Refusal("referee_only", f'Only the referee can say "{command.verb}".')
        by = None if command.by is None else self._find(command.by)
        if self._session.question:
            return self._answer(command, by)
        if not sight.plays(by or self._fight.active.id):
            raise Refusal("not_your_turn", f"{self._fight.name(by)} is not yours." if by else "It is not your turn.")
        names: dict[str, Any] = {"by": by}
        if not isinstance(command, commands.Move) and (to := getattr(command, "to", None)):
            names["to"] = self._find(to) if isinstance(to, str) else tuple(map(self._find, several(to)))
        command, masked = replace(command, **names), sight.masked()
        if isinstance(command, commands.Answer):
            raise Refusal("invalid_answer", "No question is open.")
        try:
            masked.prepare(command).close()
        except Refusal as refusal:
            raise Refusal(refusal.code, sight.without_names(refusal.message)) from None
        return _aimed(command, masked)

    def _answer(self, command: Command, by: str | None) -> Command:
        asked, shown = self._session.question, self.question
        if asked is None or shown is None:
            raise Refusal("question_pending", "The table is waiting.")
        if isinstance(command, commands.Attack) and command.kind == "opportunity":
            command = commands.Answer(command.weapon or "yes")
        if not isinstance(command, commands.Answer):
            raise Refusal("question_pending", f"{self._fight.name(shown.who)} must answer first: {shown.text}")
        if command.question not in (None, shown.id) or by not in (None, shown.who):
            raise Refusal("invalid_answer", "That question is not open: the answer is late, or repeated.")
        reply = shown.check(command.option, command.slot)
        option = None if reply.choice is None else shown.options[reply.choice]
        return commands.Answer(
            "no" if option is None else asked.default if option is _SOMEONE else option.id, reply.slot
        )

    def _find(self, name: str) -> str:
        """One who is hidden is as unknown as one who never was."""
        known, plain = self.creatures, folded(str(name))
        found = [one.id for one in known if one.id.lower() == plain] or [o.id for o in known if folded(o.name) == plain]
        if len(found) > 1:
            raise Refusal("ambiguous", f'"{name}" could be {" or ".join(found)}.')
        if not found:
            hint = did_you_mean(plain, [one.id for one in known])
            raise Refusal("unknown_creature", f'There is no creature "{name}" in sight.{hint}')
        return found[0]

    def __repr__(self) -> str:
        return f"<View of {self.team}: round {self.round}>"


def _aimed(command: Command, masked: Fight) -> Command:
    """An attack that names nobody is at the only enemy that the team knows to be in reach."""
    if not isinstance(command, commands.Attack) or command.to is not None:
        return command
    for name in masked.field.order:
        if masked.field.are_enemies(name, masked.active.id) and masked.field.is_up(name):
            try:
                masked.prepare(aimed := replace(command, to=name)).close()
            except Refusal:
                continue
            return aimed
    return command
