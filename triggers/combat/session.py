"""Feeding commands to a fight: one at a time, each whole or not at all."""

from collections import deque
from collections.abc import Callable
from typing import Any, TypeVar

from triggers import commands
from triggers.combat import rules
from triggers.combat.digest import digest
from triggers.combat.fight import Fight, ended
from triggers.combat.history import UNDO_DEPTH, Record, Replay, TableDice
from triggers.combat.parser import parse
from triggers.combat.results import MoveResult, Result
from triggers.combat.rules.moves import Walk, movement_left
from triggers.commands import Command
from triggers.engine import (
    Act,
    DiceError,
    DiceSource,
    HostError,
    LimitError,
    Question,
    Refusal,
    Resolution,
    TriggerLoopError,
)
from triggers.events import Event, Silence
from triggers.wording import folded

T = TypeVar("T")

_ANSWERS = commands.Answer, commands.TakeDefault


class Session:
    """A fight, the command that is waiting on a question, and the commands that can be undone."""

    def __init__(self, fight: Fight, dice: TableDice, history: bool) -> None:
        self.fight, self.dice, self.history = fight, dice, history
        self.running = False
        self.waiting: tuple[Record, Resolution[Any]] | None = None
        self.past: deque[Record] = deque(maxlen=UNDO_DEPTH if history else 0)
        self.log: list[Event] = []

    @property
    def question(self) -> Question | None:
        """The open question."""
        return self.waiting[1].question if self.waiting else None

    def check_idle(self) -> None:
        """Raise `HostError` if a command is running, which means that a receiver is calling."""
        if self.running:
            raise HostError("A receiver only watches: it cannot give commands, undo, copy or save.")

    def open(self) -> Result:
        """Start the first turn."""
        return self._run(None, rules.turns.open_fight(self.fight))

    def do(self, command: Command | str) -> Result:
        """Carry out a command or an answer."""
        if self.running:
            self.check_idle()
        try:
            if not isinstance(command, Command):
                if not isinstance(command, str):
                    raise TypeError(f"Expected a command or its text, not {command!r:.80}.")
                command = parse(command)
            if self.waiting is not None and type(command) is commands.EndFight:
                return self._end_fight(command)
            answers = self.waiting is not None or type(command) in _ANSWERS
            accepted = self.as_answer(command) if answers else self.fight.prepare(command)
        except Refusal as refusal:
            return Result((), self.question, self._refused_move(command, refusal), (), refusal.with_traceback(None))
        # From here on a `Refusal` can only be a receiver's own, which must reach the host.
        try:
            return self._run(command, accepted)
        except LimitError as error:
            if answers or isinstance(error, TriggerLoopError):
                raise
            past = Refusal("over_limit", str(error))
            return Result((), None, self._refused_move(command, past), (), past)

    def check(self, command: Command) -> None:
        """Raise the `Refusal` that a command would meet, if any."""
        if self.waiting is None and type(command) not in _ANSWERS:
            self.fight.prepare(command).close()
        elif type(command) is not commands.EndFight:
            self.as_answer(command)

    def _end_fight(self, command: Command) -> Result:
        results = []
        while self.waiting:
            results.append(self.do(commands.TakeDefault()))
        results.append(self.do(command))
        told, silences = [e for one in results for e in one.events], [s for one in results for s in one.silences]
        return Result(told, results[-1].question, None, silences, results[-1].refusal)

    def outright(self, act: Act[Any]) -> Result:
        """Carry out an act that is no command and asks nothing. Nothing before it can be undone."""
        result = self._run(None, act)
        self.past.clear()
        return result

    def undo(self) -> Command | None:
        """Take back the command that is waiting, or else the last one."""
        self.check_idle()
        record = self.waiting[0] if self.waiting else self.past[-1] if self.past else None
        if record is None or record.command is None:
            return None
        try:
            self._take_back(record)
        except BaseException:  # an interrupt must not leave it half undone
            self._take_back(record)
            raise
        return record.command

    def rewound(self, look: Callable[[int | None], T], *, sealed: bool) -> tuple[T, Replay | None]:
        """Look at the fight and its dice as they were before any waiting command, and say how to play that again.

        A `sealed` replay has a digest, for one that another release may play.
        """
        self.check_idle()
        if self.waiting is None or self.question is None:
            return look(self.dice.state), None
        record, seal = self.waiting[0], digest(self.fight) if sealed else None
        replay = Replay(record.command, record.answers, tuple(self.dice.faces), self.dice.state, self.question.id, seal)
        return record.before.visit(lambda: look(record.dice_state)), replay

    def looking_back(self, depth: int, look: Callable[[int | None], T]) -> tuple[T, list[Replay]] | None:
        """Look at the fight as it was up to some commands ago, and say how to play those again."""
        records = list(self.past)[-depth:] if depth > 0 else []
        if not records:
            return None
        ends = [
            *(one.dice_state for one in records[1:]),
            self.waiting[0].dice_state if self.waiting else self.dice.state,
        ]
        replays = [Replay(one.command, one.answers, one.faces, end, "") for one, end in zip(records, ends, strict=True)]
        return records[0].before.visit(lambda: look(records[0].dice_state)), replays

    def relive(self, replays: list[Replay]) -> bool:
        """Play whole commands again, so that they can be undone, and say whether each went through. It logs nothing."""
        for replay in replays:
            result = self._play(replay)
            if not result or result.question:
                return False
            self.dice.state, self.past[-1].logged = replay.dice_state, 0
        self.log.clear()
        return True

    def _play(self, replay: Replay) -> Result | None:
        self.dice.replaying = list(replay.faces)
        try:
            result = self.open() if replay.command is None else self.do(replay.command)
            for answer, slot in replay.answers:
                result = self.do(commands.Answer(answer, slot)) if result.question else result
            return result
        except (DiceError, LimitError):
            return None
        finally:
            self.dice.replaying = None

    def replay(self, replay: Replay) -> bool:
        """Bring a command back to its open question. If it leads elsewhere now, leave the fight before it."""
        past, self.past = self.past, deque(maxlen=0)
        start = Record(None, self.fight.engine.checkpoint(), len(self.log), self.dice.state)
        result = self._play(replay)
        arrived = result is not None and result.question is not None and result.question.id == replay.question
        if arrived := arrived and replay.digest in (None, replay.digest and digest(self.fight)):
            self.dice.state = replay.dice_state
        else:
            self._take_back(start)
            if replay.command is None:
                self.open()
        self.past = past
        return arrived

    def switch_dice(self, dice: DiceSource) -> None:
        """Roll other dice from now on."""
        self.dice.source = dice
        if self.waiting:
            self.waiting[0].dice_state = self.dice.state

    def as_answer(self, command: Command) -> commands.Answer:
        """The checked answer that a command gives to the open question, or `Refusal`."""
        question = self.question
        if question is None:
            raise ended() if self.fight.field.over else Refusal("invalid_answer", "No question is open.")
        name = self.fight.name(question.who)
        if isinstance(command, commands.TakeDefault):
            command = commands.Answer(question.default, question=command.question, by=command.by)
        asked = command.by is None or self.fight.find(command.by).id == question.who
        if isinstance(command, commands.Attack) and command.kind == "opportunity" and asked:
            command = self._accept_opportunity(command, question) or command
        if not isinstance(command, commands.Answer):
            raise Refusal("question_pending", f"{name} must answer first: {question.text}")
        if command.question not in (None, question.id):
            raise Refusal(
                "invalid_answer", f"Question {command.question} is not open: the answer is late, or repeated."
            )
        if not asked:
            raise Refusal("invalid_answer", f"The question is for {name}.")
        option = command.option
        if question.kind in ("redirect", "select") and option not in question.answers:
            option = next((o.id for o in question.options if folded(o.text) == folded(str(option))), option)
        if str(option).casefold() == "unarmed" and option not in question.answers:
            option = "unarmed-strike"
        reply = question.check(option, command.slot)
        return commands.Answer("no" if reply.choice is None else question.options[reply.choice].id, reply.slot)

    def _accept_opportunity(self, command: commands.Attack, question: Question) -> commands.Answer | None:
        offered = [option for option in question.options if "opportunity" in option.tags]
        if not offered:
            return None
        provoker = question.about[0]
        if command.to is not None and self.fight.find(command.to).id != provoker:
            raise Refusal("invalid_answer", f"The opportunity attack is on {self.fight.name(provoker)}.")
        weapon = command.weapon and command.weapon.casefold()
        fitting = (
            option.id for option in offered if weapon is None or option.id in (weapon, f"{option.source}-{weapon}")
        )
        return commands.Answer(next(fitting, weapon or "yes"))

    def _run(self, command: Command | None, accepted: commands.Answer | Act[Any]) -> Result:
        """Start an act, or answer the one that waits. Whatever raises, and whenever, the command is taken back."""
        engine, waiting = self.fight.engine, self.waiting
        record = waiting[0] if waiting else Record(command, engine.checkpoint(), len(self.log), self.dice.state)
        try:
            self.running = True
            if type(accepted) is commands.Answer:
                result = self._answer(record, accepted)
            else:
                self.dice.faces = record.faces = []
                resolution = engine.start(accepted)  # type: ignore[arg-type]
                result = self._result(record, resolution, resolution.events, resolution.silences)
            self.running = False
            return result
        except BaseException:
            self._take_back(record)
            raise

    def _answer(self, record: Record, answer: commands.Answer) -> Result:
        assert self.waiting is not None
        resolution = self.waiting[1]
        seen, explained = len(resolution.events), len(resolution.silences)
        record.answers += ((answer.option, answer.slot),)
        resolution.answer(answer.option, slot=answer.slot)
        return self._result(record, resolution, resolution.events[seen:], resolution.silences[explained:])

    def _result(
        self, record: Record, resolution: Resolution[Any], events: list[Event], silences: list[Silence]
    ) -> Result:
        field = self.fight.field
        if field.leaving and resolution.done and len(field.order) > 1:
            record.earlier = resolution.events
            resolution = self.fight.engine.start(rules.turns.see_off(self.fight, resolution.verdict))
            events, silences = events + resolution.events, silences + resolution.silences
        if self.history:
            self.log += events
        if not resolution.done:
            self.waiting = record, resolution
            return Result(events[:], resolution.question, None, silences[:])
        self.waiting = None
        if record.command is not None:
            self.past.append(record)
        walk = resolution.verdict
        if type(walk) is not Walk:
            return Result(events, None, None, silences)
        mover, origin, used, stopped = walk
        left = movement_left(self.fight, mover) if mover.id in field.members else 0
        told = record.earlier or resolution.events
        return Result(
            events,
            None,
            MoveResult(mover.id, origin, mover.at, used, left, stopped, None, told, field.members),
            silences,
        )

    def _take_back(self, record: Record) -> None:
        """It is safe to repeat."""
        record.before.restore()
        self.waiting, self.running, self.dice.state = None, False, record.dice_state
        del self.log[record.logged :]
        if self.past and self.past[-1] is record:
            self.past.pop()

    def _refused_move(self, command: Command | str, refusal: Refusal) -> MoveResult | None:
        if not isinstance(command, commands.Move):
            return None
        try:
            mover = self.fight.find(command.by)
        except Refusal:
            return None
        return MoveResult(mover.id, mover.at, mover.at, 0, movement_left(self.fight, mover), None, refusal.code)
