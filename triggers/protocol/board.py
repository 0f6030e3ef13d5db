"""The map, the creatures and the castings of a fight, as a client is shown them."""

from collections.abc import Iterable
from typing import Any

from triggers.combat.combat import Combat
from triggers.combat.combatant import Combatant
from triggers.combat.grid import Grid
from triggers.combat.squares import Square
from triggers.engine import CastingInfo
from triggers.protocol import replies
from triggers.scenarios.expectations import CREATURE_KEYS

_AS_THEY_ARE = "id", "name", "team", "attacks_left", "presence", "initiative", "weapons", "max_slots", "data"


def board(combat: Combat) -> dict[str, Any]:
    """The `map`, the `creatures` and the `castings`."""
    return {
        "map": shown_map(combat.grid),
        "creatures": [_creature(combat, creature) for creature in combat.creatures],
        "castings": [shown_casting(combat, casting) for casting in combat.castings()],
    }


def shown_map(grid: Grid) -> replies.Map:
    """A grid."""
    return replies.Map(
        width=grid.width,
        height=grid.height,
        blocked=row_by_row(grid.blocked),
        difficult=row_by_row(grid.difficult),
        half_cover=row_by_row(p for p, bonus in grid.cover.items() if bonus == 2),
        three_quarters_cover=row_by_row(p for p, bonus in grid.cover.items() if bonus == 5),
    )


def shown_casting(combat: Combat, casting: CastingInfo) -> replies.Casting:
    """A casting, with the squares of its zone."""
    shape, traits, zone = casting.zone, casting.entry.zone, None
    if shape and traits:
        squares = combat.zone_squares(casting)
        zone = replies.Zone(**shape._asdict(), squares=squares, solid=traits.solid, obscured=traits.obscured)
    own = {name: getattr(casting, name) for name in replies.Casting.model_fields}
    return replies.Casting.of(own | {"zone": zone})


def _creature(combat: Combat, creature: Combatant) -> replies.Creature:
    # What a scenario can expect of a creature, a client can read under the same name.
    seen = {key: read(combat, creature.id) for key, read in CREATURE_KEYS.items() if key != "features"}
    own = {name: getattr(creature, name) for name in _AS_THEY_ARE}
    return replies.Creature(
        **seen,
        **own,
        pools=combat.pools(creature.id),
        squares=[*creature.squares] if creature.presence == "here" else [],
        size=creature.profile.size,
        disengaging=combat.is_disengaging(creature.id),
        spells=list(creature.profile.spells),
        features=[*creature.profile.features, *(own.id for own in creature.profile.own_features)],
        reactions=creature.profile.reactions,
        policies=dict(creature.profile.policies),
    )


def row_by_row(squares: Iterable[Square]) -> list[str]:
    """Squares in reading order."""
    return [str(square) for square in sorted(squares, key=lambda square: (square.row, square.column))]
