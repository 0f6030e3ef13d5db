"""Which effects no scenario fires."""

import json
from collections.abc import Iterable, Sequence

from triggers.content import bundled
from triggers.content.spell import Entry
from triggers.events import TriggerFired
from triggers.scenarios.runner import Outcome


class Coverage:
    """A firing counts only for the very file that a passing scenario ran, not for another with the same id."""

    def __init__(self, found: Iterable[Entry], outcomes: Sequence[Outcome]) -> None:
        self._texts: dict[int, tuple[Entry, str]] = {}
        libraries = {id(outcome.library): outcome.library for outcome in outcomes}.values()
        own = [*found, *(entry for library in libraries for entry in library.values())]
        own += (feature for outcome in outcomes for feature in outcome._own if feature._base is None)
        own = [entry for entry in own if "not-fired" not in (entry.accept or ())] or [
            bundled.entry(name) for outcome in outcomes for name in outcome._known if name not in outcome.library
        ]
        self.entries = list({self._text(entry): entry for entry in own}.values())
        """Those that are to be covered: the user's own, or with none, the bundled ones that the creatures have."""
        fired = {key for outcome in outcomes if outcome.passed for key in self._fired(outcome)}
        self.gaps = [
            (entry, index)
            for entry in self.entries
            for index in range(len(entry.effects))
            if (self._text(entry), index) not in fired
        ]
        """Each effect that did not fire, by its entry and index."""

    def _fired(self, outcome: Outcome) -> Iterable[tuple[str, int]]:
        for source, index in {(e.source, e.effect) for e in outcome.events if isinstance(e, TriggerFired)}:
            ran: list[Entry] = [feature._base or feature for feature in outcome._own if feature.id == source]
            if not ran and (source in outcome.library or source in bundled.paths()):
                ran = [outcome.library.get(source) or bundled.entry(source)]
            yield from ((self._text(entry), index) for entry in ran)

    def _text(self, entry: Entry) -> str:
        if id(entry) not in self._texts:
            self._texts[id(entry)] = entry, json.dumps(entry.to_json())
        return self._texts[id(entry)][1]
