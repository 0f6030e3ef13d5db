"""Triggers on turns."""

from typing import Literal

from triggers import events
from triggers.content.triggers.base import Instant, Reactive
from triggers.content.words import Names


class TurnStart(Instant, Reactive):
    """At the start of a creature's turn. That creature is the `actor`."""

    example = '{"type": "turn_start", "of": {"side": "enemy", "in": "zone"}}'
    type: Literal["turn_start"]

    def act_phrase(self) -> str:
        return "starts its turn"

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
