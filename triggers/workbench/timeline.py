"""Events as the rows of a tree of causes."""

from collections import defaultdict

from triggers import Narrator, Result, events
from triggers.workbench.errors import Json


class Timeline:
    """Tells one fight's results, in order."""

    def __init__(self, names: dict[str, str]) -> None:
        self._narrator = Narrator(dict(names.items()))
        self._origins: dict[int | None, Json | None] = {}

    def rows(self, result: Result) -> list[Json]:
        """A row for each event, and under it one for each trigger that stayed silent."""
        silent = defaultdict(list)
        for silence in result.silences:
            silent[silence.event].append(silence)
        rows = []
        for event in result.events:
            rows += [self._event(event), *map(self._silence, silent.pop(event.id, ()))]
        earlier = (self._silence(silence) for rest in silent.values() for silence in rest)
        return [*earlier, *rows]

    def _event(self, event: events.Event) -> Json:
        origin = self._origins.get(event.cause)
        text, tone, _ = self._narrator.tell([event], explain=True)[0]
        if isinstance(event, events.TriggerFired):
            origin, tone = {"entry": event.source, "effect": event.effect, "trigger": event.trigger}, "fired"
        self._origins[event.id] = origin
        return {"id": event.id, "cause": event.cause, "text": text, "tone": tone, "origin": origin}

    def _silence(self, silence: events.Silence) -> Json:
        text, tone, _ = self._narrator.tell((), [silence], explain=True)[0]
        origin = {"entry": silence.source, "effect": None, "trigger": silence.trigger}
        return {"id": None, "cause": silence.event, "text": text, "tone": tone, "origin": origin}
