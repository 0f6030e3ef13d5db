"""Giving each subscriber its say on an event, in the written order."""

from collections.abc import Callable, Sequence

from triggers import events
from triggers.engine.firing import Firing
from triggers.engine.matching import match
from triggers.engine.offers import Choice, choices_of, pick, take
from triggers.engine.runtime import Runtime
from triggers.engine.steps import fire
from triggers.engine.subscriptions import Candidate, in_order
from triggers.engine.verdicts import Act, Aimed, Verdict
from triggers.engine.view import UnknownDistance
from triggers.events import Deed
from triggers.world import Creature

Recheck = Callable[[Verdict], str | None]
"""Says why an act can no longer go on after an interruption, if it cannot."""


def unless_cancelled(_: Verdict) -> None:
    """The recheck of an act that is already on its way, which nothing but a `cancel` stops."""


def dispatch(
    runtime: Runtime,
    candidates: Sequence[Candidate],
    verdict: Verdict | None = None,
    recheck: Recheck | None = None,
) -> Act[list[Creature]]:
    """Fire what needs no choice, then make the offers. Returns those who took one."""
    dispatcher = _Dispatcher(runtime, verdict, recheck)
    offers: dict[Creature, list[Candidate]] = {}
    outer = runtime.bus.cause
    for candidate in in_order(candidates):
        casting = runtime.ledger.castings.get(candidate[0].casting)
        if casting is None:
            continue
        if candidate[0].effect.offer:
            offers.setdefault(casting.owner, []).append(candidate)
        else:
            yield from dispatcher.fire(candidate)
    for owner in runtime.view.in_turn_order(list(offers), runtime.ledger.active) if len(offers) > 1 else offers:
        yield from dispatcher.offer(owner, offers[owner])
    runtime.bus.cause = outer
    return dispatcher.reactors


class _Dispatcher:
    __slots__ = ("over", "reactors", "recheck", "runtime", "verdict")

    def __init__(self, runtime: Runtime, verdict: Verdict | None, recheck: Recheck | None) -> None:
        self.runtime = runtime
        self.verdict = verdict
        self.recheck = recheck
        self.over: str | None = None
        self.reactors: list[Creature] = []

    def fire(self, candidate: Candidate) -> Act[None]:
        self.runtime.bus.cause = candidate[2].id
        found = yield from self.runtime.measured(self._match, candidate)
        if isinstance(found, str):
            self._silent(candidate, found)
        else:
            self._note(candidate)
            yield from fire(found)
            self._check_again(candidate[2])

    def offer(self, owner: Creature, candidates: list[Candidate]) -> Act[None]:
        """Ask one creature until it declines or has nothing left: free choices first, then reactions."""
        while candidates:
            self.runtime.bus.cause = candidates[0][2].id
            try:
                choices = self._choices(candidates)
            except UnknownDistance:
                choices = yield from self.runtime.measured(self._choices, candidates)
            if not choices:
                return
            free = [choice for choice in choices if choice.kind == "offer"]
            asked = free or choices
            picked = yield from pick(self.runtime, owner, asked)
            if picked is None:
                for choice in asked if self.runtime.explain else ():
                    self._silent(choice.candidate, f"{self.runtime.view.name(owner)} declined")
            else:
                self._note(picked.candidate)
                self.reactors.append(owner)
                self.runtime.bus.cause = picked.candidate[2].id
                yield from take(picked)
                self._check_again(picked.candidate[2])
            if not free:
                return
            done = {id(choice.candidate) for choice in (asked if picked is None else [picked])}
            candidates = list({id(c.candidate): c.candidate for c in choices if id(c.candidate) not in done}.values())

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
        if verdict is not None and verdict._fired and self._key(candidate) in verdict._fired:
            return "it has already had its say on this act"
        return match(self.runtime, candidate, verdict)

    def _key(self, candidate: Candidate) -> object:
        subscription, subject, _ = candidate
        return subscription.casting, subscription.position, subject

    def _note(self, candidate: Candidate) -> None:
        """Note a firing. A redirected act is published again, and what has fired on it must not fire twice."""
        self.runtime.interrupted = True
        if isinstance(self.verdict, Aimed):
            self.verdict._fired |= {self._key(candidate)}

    def _check_again(self, event: Deed) -> None:
        verdict = self.verdict
        if verdict is None or self.recheck is None:
            return
        if verdict.stopped is None and (reason := self.recheck(verdict)):
            verdict.stopped = reason
            if isinstance(verdict, Aimed):
                self.runtime.bus.record(events.Cancelled(event.actor, verdict.act))
        if verdict.stopped:
            self.over = f"the {verdict.act} was already stopped"
        elif isinstance(verdict, Aimed) and verdict._redirected:
            self.over = f"the {verdict.act} had been sent elsewhere"

    def _silent(self, candidate: Candidate, reason: str) -> None:
        runtime, subscription = self.runtime, candidate[0]
        casting = runtime.ledger.castings.get(subscription.casting) if runtime.explain else None
        if casting:
            trigger = subscription.effect.trigger.type
            runtime.bus.silences.append(
                events.Silence(candidate[2].id, casting.entry.id, casting.owner, trigger, reason)
            )
