"""What `validate` accepts, the engine runs without a crash."""

import contextlib
import random

from invariants import Table, play_at_random, watched
from random_content import SCHEMAS, accepted_entry, altered_entry, at, paths
from random_player import random_encounter

from triggers import TriggerLoopError, describe, load


def play_generated(seed):
    """Describe three random entries, and play a fight in which most creatures have them."""
    rng = random.Random(seed)
    entries = [accepted_entry(rng, "one"), accepted_entry(rng, "other"), altered_entry(rng, "altered")]
    for entry in load(*entries).values():
        assert describe(entry).lstrip().startswith(entry.name.strip())
        assert load(entry.to_json())[entry.id].to_json() == entry.to_json()
    fired = set()
    with contextlib.suppress(TriggerLoopError):
        table = Table(random_encounter(rng, entries), None if seed % 10 == 9 else seed)
        fired = table.fired
        play_at_random(table, rng, 50, thorough=0.03)
        with watched(table):
            table.finish()
    return entries, [effect for e in entries for index, effect in enumerate(e["effects"]) if (e["id"], index) in fired]


def words_in(document):
    return {at(document, path) for path in paths(document) if path[-1] == "type"}


def test_accepted_content_runs(exhaustive):
    written, fired = set(), set()
    fights, share_written, share_fired = (60, 0.9, 0.7) if exhaustive else (12, 0.45, 0.25)
    for seed in range(fights):
        entries, effects = play_generated(seed)
        written |= words_in(entries)
        fired |= words_in(effects)
    definitions = SCHEMAS["spell"]["$defs"]
    words = {
        word for name in ("Trigger", "Condition", "Step") for word in definitions[name]["properties"]["type"]["enum"]
    }
    assert len(words & written) >= share_written * len(words), sorted(words - written)
    assert len(words & fired) >= share_fired * len(words), sorted(words - fired)
