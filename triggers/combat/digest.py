"""Telling whether a replayed command came to the very point at which it was saved."""

import hashlib
import json

from triggers.combat.fight import Fight


def digest(fight: Fight) -> str:
    """A hash of all that bears on play. Later releases must come to the same, so add to it only what is not there."""
    field = fight.field
    creatures = [
        [c.id, c.at, c.hp, c.temp_hp, sorted(c.conditions), sorted(c.slots.items()), c.action, c.bonus_action,
         c.reaction, c.attacks_left, c._moved, c._dashes]
        for c in map(field.members.__getitem__, field.order)
    ]  # fmt: skip
    facts = [fight.engine.digest(), field.round, field.index, creatures]
    facts += [[c.id, *c._fate, c._struck] for c in map(field.members.__getitem__, field.order) if c._struck or not c.hp]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:16]
