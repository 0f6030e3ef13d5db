"""Triggers on turns."""

from collections.abc import Iterator
from typing import Literal

from triggers import events
from triggers.content.diagnostics import Problem
from triggers.content.scope import Scope, cannot_fire
from triggers.content.triggers.base import Instant, Reactive
from triggers.content.words import Names


class TurnStart(Instant, Reactive):
    """At the start of a creature's turn. That creature is the `actor`."""

    example = '{"type": "turn_start", "of": {"side": "enemy", "in": "zone"}}'
    type: Literal["turn_start"]

    def act_phrase(self) -> str:
        return "starts its turn"

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        edge, whose = scope.file.runs_out or (None, "")
        if edge == "turn_start" and scope.are_same("actor", whose):
            yield cannot_fire("type", 'the spell runs out first, as that turn starts. Add "endsAt": "turn_end" to it')

    def occasion(self, event: events.Deed, names: Names) -> str:
        return f"{names['actor']}'s turn starts"


class TurnEnd(Instant, Reactive):
    """At the end of a creature's turn. That creature is the `actor`."""

    example = '{"type": "turn_end", "of": "owner"}'
    type: Literal["turn_end"]

    def act_phrase(self) -> str:
        return "ends its turn"

    def occasion(self, event: events.Deed, names: Names) -> str:
        return f"{names['actor']}'s turn ends"
