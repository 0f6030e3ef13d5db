"""Which effects no scenario fires."""

from collections.abc import Iterable

from triggers.content import bundled
from triggers.content.spell import Entry
from triggers.events import TriggerFired
from triggers.scenarios.runner import Outcome


def unfired_effects(entries: Iterable[Entry], outcomes: Iterable[Outcome]) -> list[tuple[Entry, int]]:
    """Each effect, by its entry and index, that fired in no passing scenario.

    A firing counts only for the very file that the scenario ran, not for another with the same id.
    """
    fired: dict[str, list[tuple[Entry, int]]] = {}
    for outcome in (outcome for outcome in outcomes if outcome.passed):
        for source, index in {(e.source, e.effect) for e in outcome.events if isinstance(e, TriggerFired)}:
            fired.setdefault(source, []).append((outcome.library.get(source) or bundled.entry(source), index))
    return [
        (entry, index)
        for entry in entries
        for index in range(len(entry.effects))
        if not any(at == index and ran.to_json() == entry.to_json() for ran, at in fired.get(entry.id, ()))
    ]
