"""A fight as one team may see it, as a client is shown that."""

from collections.abc import Sequence
from typing import Any

from triggers.combat.combat import Combat
from triggers.combat.results import Result
from triggers.combat.views.view import View
from triggers.engine import to_json
from triggers.events import Event
from triggers.narration import Narrator
from triggers.protocol import replies
from triggers.protocol.board import shown_casting, shown_map


def part_of(view: View, result: Result) -> replies.TeamOutcome:
    """A team's part of a command's result."""
    seen = view.of(result)
    return replies.TeamOutcome(**_told(view, seen.events), move=seen.move)


def state_of(view: View, combat: Combat, history: bool) -> replies.TeamState:
    """All that a team may know. Solid zones are left off the map, since some may be out of its sight."""
    return replies.TeamState(
        **_told(view, view.events if history else ()),
        map=shown_map(combat._fight.field.plain),
        creatures=view.creatures,
        castings=[shown_casting(combat, casting) for casting in view.castings()],
    )


def _told(view: View, events: Sequence[Event]) -> dict[str, Any]:
    active = view.active
    return {
        "team": view.team, "round": view.round, "turn": active and active.id, "question": view.question,
        "events": to_json(events), "lines": Narrator(view.names).tell(events),
    }  # fmt: skip
