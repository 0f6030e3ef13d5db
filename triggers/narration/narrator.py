"""Telling a run of events as lines, with the chain of causes if it is asked for."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from triggers import events
from triggers.content.errors import printable
from triggers.events import Event, Silence
from triggers.world import Creature

_KEPT = 4_000


class Line(NamedTuple):
    """One line of narration. Its text holds no control characters."""

    text: str
    """Plain words, with no control characters."""
    tone: str = "plain"
    """For color: `plain`, `turn`, `act`, `roll`, `spell`, `good`, `bad`, `ask`, `detail` or `silence`."""
    depth: int = 0
    """How far to indent it under its cause."""

    def __str__(self) -> str:
        return "  " * self.depth + self.text


class Narrator:
    """Tells events in plain words. It learns names from `CreatureJoined` events, or is given them."""

    def __init__(self, names: Mapping[Creature, str] | None = None) -> None:
        self._names = {str(creature): name for creature, name in (names or {}).items()}
        self._depths: dict[int, int] = {}
        self._rolled: dict[int | None, bool] = {}
        """For each attack in progress, whether its roll hit before anyone reacted."""
        self._started = bool(names)

    def name(self, creature: Creature) -> str:
        """What a creature is called."""
        return "nobody" if creature is None else self._names.get(str(creature), str(creature))

    def tell(self, told: Iterable[Event], silences: Iterable[Silence] = (), *, explain: bool = False) -> list[Line]:
        """The lines for some events. With `explain`, every event under its cause, and each silence's reason."""
        silent = defaultdict(list)
        for silence in silences if explain else ():
            silent[silence.event].append(silence)
        lines: list[Line] = []
        previous: Event | None = None
        for event in told:
            if isinstance(event, events.CreatureJoined):
                self._names[str(event.actor)] = event.name
                if not self._started:
                    continue
            self._started = True
            tone, text = event.sentence(self.name)
            if isinstance(event, events.AttackRolled) and not (event.decoy or event.again):
                self._rolled[event.cause] = event.hit
            elif isinstance(event, events.AttackHit | events.AttackMissed):
                hit = isinstance(event, events.AttackHit)
                if self._rolled.pop(event.cause, hit) != hit:
                    tone, text = "roll", f"The attack now {'hits' if hit else 'misses'}."
            depth = self._place(event, shown=explain or tone != "detail")
            if explain:
                lines.append(Line(printable(text), tone, depth))
                lines += self._reasons(silent.pop(event.id, ()), depth + 1)
            elif _continues(previous, event):
                lines[-1] = lines[-1]._replace(
                    text=printable(f"{lines[-1].text[:-1]} → {getattr(event, 'destination', '')}.")
                )
            elif tone != "detail":
                lines.append(Line(printable(text), tone, depth))
            previous = previous if tone == "detail" else event
        for event_id, rest in silent.items():
            lines += self._reasons(rest, self._depths.get(event_id, 0))
        return lines

    def _place(self, event: Event, *, shown: bool) -> int:
        """How deep an event stands: one below the nearest of its causes that is shown."""
        depth = min(self._depths.get(event.cause or 0, 0), 12)
        if len(self._depths) > 2 * _KEPT:
            self._depths = dict(list(self._depths.items())[-_KEPT:])
        self._depths[event.id] = depth + shown
        return depth

    def _reasons(self, silences: Iterable[Silence], depth: int) -> list[Line]:
        texts = []
        for silence in silences:
            # Any other trigger is plain from the event that the line stands under.
            stage = f" ({silence.trigger})" if silence.trigger in ("immediate", "after_primary") else ""
            texts.append(f"{self.name(silence.owner)}'s {silence.source} did not fire{stage}: {silence.reason}.")
        return [Line(printable(text), "silence", depth) for text in dict.fromkeys(texts)]


def _continues(previous: Event | None, event: Event) -> bool:
    """Whether a step only goes on from the one told just before it."""
    if not (isinstance(previous, events.Moved) and isinstance(event, events.Moved)):
        return False
    same = (previous.actor, previous.movement_type, previous.mode) == (event.actor, event.movement_type, event.mode)
    return same and event.destination is not None and event.origin == previous.destination
