"""Giving each subscriber its say on an event, in the written order."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from triggers import events
from triggers.engine.acts import offers
from triggers.engine.acts.running import BEHAVIORS, fire
from triggers.engine.effects.choices import Choice, choices_of
from triggers.engine.effects.firing import Firing
from triggers.engine.effects.matching import match
from triggers.engine.runtime import Runtime
from triggers.engine.state.subscriptions import Candidate, in_order
from triggers.engine.verdicts import Act, Aimed, Rolled, Verdict
from triggers.engine.view.geometry import UnknownDistance
from triggers.world import Creature

T = TypeVar("T")
Recheck = Callable[[Runtime, Any], str | None]
"""Says why an act can no longer go on after an interruption, if it cannot."""
_REPUBLISHED = Aimed, Rolled


def unless_cancelled(runtime: Runtime, verdict: Verdict) -> None:
    """The recheck of an act that is already on its way, which nothing but a `cancel` stops."""


def dispatch(
    runtime: Runtime, candidates: Sequence[Candidate], verdict: Verdict | None = None, recheck: Recheck | None = None
) -> Act[list[Creature]]:
    """Fire what needs no choice, then make the offers. Returns those who took one."""
    dispatcher = _Dispatcher(runtime, verdict, recheck)
    offered: dict[Creature, list[Candidate]] = {}
    for candidate in in_order(candidates):
        casting = runtime.ledger.castings.get(candidate[0].casting)
        if casting is None:
            continue
        if candidate[0].effect.offer:
            offered.setdefault(casting.owner, []).append(candidate)
        else:
            yield from dispatcher.fire(candidate)
    for owner in runtime.roster.in_turn_order([*offered], runtime.ledger.active) if len(offered) > 1 else offered:
        yield from dispatcher.offer(owner, offered[owner])
    return dispatcher.reactors


def check_again(runtime: Runtime, verdict: Verdict, recheck: Recheck, actor: Creature) -> None:
    """Stop an act if it can no longer go on."""
    if verdict.stopped is None and (reason := recheck(runtime, verdict)):
        verdict.stopped = reason
        if isinstance(verdict, Aimed):
            runtime.bus.record(events.Cancelled(actor, verdict.act))


class _Dispatcher:
    __slots__ = ("over", "reactors", "recheck", "runtime", "verdict")

    def __init__(self, runtime: Runtime, verdict: Verdict | None, recheck: Recheck | None) -> None:
        self.runtime = runtime
        self.verdict = verdict
        self.recheck = recheck
        self.over: str | None = None
        self.reactors: list[Creature] = []

    def fire(self, candidate: Candidate) -> Act[None]:
        runtime, event = self.runtime, candidate[2]
        try:
            found = self._match(candidate)
        except UnknownDistance:
            found = yield from self._measured(event, self._match, candidate)
        if not isinstance(found, str):
            self._note(candidate)
            with runtime.bus.because(event.id):
                yield from fire(found)
                self._check_again(event)
        elif runtime.explain:
            self._silent(candidate, found)

    def offer(self, owner: Creature, candidates: list[Candidate]) -> Act[None]:
        """Ask one creature until it declines or has nothing left: free choices first, then reactions."""
        runtime = self.runtime
        while candidates:
            try:
                choices = self._choices(candidates)
            except UnknownDistance:
                choices = yield from self._measured(candidates[0][2], self._choices, candidates)
            if not choices:
                return
            free = [choice for choice in choices if choice.kind == "offer"]
            asked = free or choices
            picked, open_ones = offers.by_policy(runtime, owner, asked)
            if open_ones:
                with runtime.bus.because(candidates[0][2].id):
                    picked = yield from offers.ask(runtime, owner, open_ones)
            if picked is None:
                self._declined(owner, asked)
            else:
                self._note(picked.candidate)
                self.reactors.append(owner)
                with runtime.bus.because(picked.candidate[2].id):
                    yield from BEHAVIORS[Choice](picked) or ()
                    self._check_again(picked.candidate[2])
            if not free:
                return
            done = {id(choice.candidate) for choice in (asked if picked is None else [picked])}
            candidates = list({id(c.candidate): c.candidate for c in choices if id(c.candidate) not in done}.values())

    def _measured(self, event: events.Deed, test: Callable[[Any], T], argument: object) -> Act[T]:
        with self.runtime.bus.because(event.id):
            return (yield from self.runtime.measured(test, argument))

    def _choices(self, candidates: list[Candidate]) -> list[Choice]:
        choices: list[Choice] = []
        silent = []
        for candidate in candidates:
            found = self._match(candidate)
            more = found if isinstance(found, str) else choices_of(found, candidate)
            if isinstance(more, str):
                silent.append((candidate, more))
            else:
                choices += more
        for candidate, reason in silent if self.runtime.explain else ():
            self._silent(candidate, reason)
        return choices

    def _match(self, candidate: Candidate) -> Firing | str:
        if self.over:
            return self.over
        verdict = self.verdict
        if verdict is not None and verdict._had_their_say and _key(candidate) in verdict._had_their_say:
            return "it has already had its say on this act"
        return match(self.runtime, candidate, verdict)

    def _note(self, candidate: Candidate) -> None:
        """Note a firing. An act is published again if it is redirected or its result flips, and nothing fires twice."""
        self.runtime.now.firings += 1
        if isinstance(self.verdict, _REPUBLISHED):
            self.verdict._had_their_say |= {_key(candidate)}

    def _declined(self, owner: Creature, choices: list[Choice]) -> None:
        if isinstance(self.verdict, Rolled) and self.verdict._rolled:
            # Nobody is asked the same thing twice about one roll. A new target, though, is a new question.
            self.verdict._had_their_say |= {_key(choice.candidate) for choice in choices}
        for choice in choices if self.runtime.explain else ():
            self._silent(choice.candidate, f"{self.runtime.roster.name(owner)} declined")

    def _check_again(self, event: events.Deed) -> None:
        verdict = self.verdict
        if verdict is None or self.recheck is None:
            return
        check_again(self.runtime, verdict, self.recheck, event.actor)
        if verdict.stopped:
            self.over = f"the {verdict.act} was already stopped"
        elif isinstance(verdict, Aimed) and verdict._redirected:
            self.over = f"the {verdict.act} had been sent elsewhere"

    def _silent(self, candidate: Candidate, reason: str) -> None:
        runtime, subscription = self.runtime, candidate[0]
        if casting := runtime.ledger.castings.get(subscription.casting):
            trigger = subscription.effect.trigger.type
            runtime.bus.silences.append(
                events.Silence(candidate[2].id, casting.entry.id, casting.owner, trigger, reason)
            )


def _key(candidate: Candidate) -> object:
    subscription, subject, _ = candidate
    return subscription.casting, subscription.position, subject
