"""What follows from a creature's sheet alone, worked out once."""

from collections.abc import Sequence

from triggers.combat.combat import Combat
from triggers.combat.combatant import Combatant
from triggers.content.creatures import CreatureSpec
from triggers.content.spell import Entry
from triggers.content.steps.base import BaseStep
from triggers.memo import once_each
from triggers.simulation.tactics.insight import Insight
from triggers.simulation.tactics.odds import chance, weapon_damage
from triggers.simulation.tactics.purpose import purpose
from triggers.simulation.tactics.worth import Worth
from triggers.world import Sheet, Weapon


class Kit:
    """A creature's spells, features and weapons, sorted for the tactics."""

    def __init__(self, combat: Combat, me: Combatant) -> None:
        self.sheet, self.library, self.settings = me._sheet, combat.library, combat.settings
        features = list(Insight(combat, me).features())
        spells = (spell for spell in map(self.library.__getitem__, me.profile.spells) if not purpose(spell).waits)
        # What anyone can do in a spare moment is no better than a dash.
        started = (one for one in features if one.cost and not (one.universal and purpose(one).role == "spare"))
        self.by_role: dict[str, list[Entry]] = {}
        """What it can start: those that take no action first, then by level, then as listed."""
        for entry in sorted((*spells, *started), key=lambda entry: (entry.cost == "action", -entry.level)):
            self.by_role.setdefault(purpose(entry).role, []).append(entry)
        self.giving = [one for one in features if purpose(one).on_use]
        """The features that give it an action."""
        self.riders: dict[str, list[tuple[Entry, Sequence[BaseStep]]]] = {}
        """What its features add to the hits of each weapon."""
        for feature in features:
            for weapon, steps in purpose(feature).rides:
                self.riders.setdefault(weapon, []).append((feature, steps))
        self._blows: dict[tuple[str, str], tuple[Sheet, float]] = {}
        self._worths: dict[tuple[object, ...], tuple[Sheet, float, Entry]] = {}

    def worth(self, combat: Combat, me: Combatant, entry: Entry, other: Combatant) -> float:
        """Of one of its entries on a creature. It is kept if only their sheets, sides and conditions went into it."""
        key = id(entry), other.id, other.team == me.team, other.conditions
        if (known := self._worths.get(key)) and known[0] is other._sheet:
            return known[1]
        worth = Worth(combat, me, entry, other)
        total = worth.total()
        if worth.is_steady:
            self._worths[key] = other._sheet, total, entry
        return total

    def blow(self, weapon: Weapon, victim: Combatant) -> float:
        """The mean damage of one attack, misses included."""
        known, sheet = self._blows.get((weapon.id, victim.id)), victim._sheet
        if known is None or known[0] is not sheet:
            mean = chance(weapon.bonus, sheet.armor_class) * weapon_damage(weapon, sheet)
            known = self._blows[weapon.id, victim.id] = sheet, mean
        return known[1]


@once_each
def _kept(spec: CreatureSpec) -> list[Kit | None]:
    return [None]


def kit_of(combat: Combat, me: Combatant) -> Kit:
    """That of a creature in its present form. The fights of one encounter share it."""
    kept = _kept(me._spec)
    kit = kept[0]
    if not (kit and kit.sheet is me._sheet and kit.library is combat.library and kit.settings is combat.settings):
        kit = kept[0] = Kit(combat, me)
    return kit
