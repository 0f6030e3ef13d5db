"""A creature's numbers and means: its own, as the world gives them, and what castings add."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from triggers.content.settings import Settings
from triggers.content.words import SKILLS
from triggers.engine.state.grants import StatChange
from triggers.engine.state.ledger import Ledger
from triggers.engine.view.host import Host
from triggers.engine.view.roster import Roster
from triggers.world import Creature, Weapon

_UNARMED = Weapon("unarmed-strike", damage="1", tags=("unarmed",))


@lru_cache(maxsize=256)
def _fist(strength: int, proficiency: int) -> Weapon:
    return replace(_UNARMED, bonus=strength + proficiency, damage=str(max(1 + strength, 0)))


class Sheets:
    """The world is asked every time, so it may swap a creature's sheet at any moment."""

    def __init__(self, host: Host, ledger: Ledger, roster: Roster, settings: Settings) -> None:
        self._host, self._ledger, self._roster, self._settings = host, ledger, roster, settings
        self.profile = host.world.profile
        self._has_fists = settings.unarmed_strike == "everyone"

    def stat(self, creature: Creature, name: str, base: int) -> int:
        """Armor class or speed after what castings change. Of one source's like changes, the largest counts."""
        changes = self._changes(creature, name) if creature in self._ledger.grants else None
        if not changes:
            return base
        if fixed := [change.fixed for _, change in changes if change.fixed is not None]:
            return min(fixed)
        adds: dict[object, int] = {}
        scales: dict[str, int] = {}
        for index, (source, change) in enumerate(changes):
            key = index if change.stacks else (source, (change.add or 0) > 0)
            adds[key] = max(adds.get(key, 0), change.add or 0, key=abs)
            if change.percent is not None:
                scales[source] = max(change.percent, scales.get(source, 100), key=lambda percent: abs(percent - 100))
        value = base + sum(adds.values())
        for percent in scales.values():
            value = value * percent // 100
        return max([value, *(change.at_least for _, change in changes if change.at_least is not None)])

    def _changes(self, creature: Creature, name: str) -> list[tuple[str, StatChange]]:
        grants = self._ledger.grants.get(creature, ())
        return [(g.source, g.gift) for g in grants if isinstance(g.gift, StatChange) and g.gift.name == name]

    def is_held(self, creature: Creature) -> bool:
        """Whether a condition or a casting has set its speed to 0."""
        if not self._roster.immobilizing.isdisjoint(self._roster.conditions(creature)):
            return True
        return creature in self._ledger.grants and any(c.fixed == 0 for _, c in self._changes(creature, "speed"))

    def weapons(self, creature: Creature) -> Sequence[Weapon]:
        """Its weapons, with its fist last if the rules give it one."""
        armory = self._host.weapons
        if armory is None or creature in self._ledger.gone:
            return ()
        own = armory.weapons(creature)
        if not self._has_fists or self.profile(creature).multiattack or any(w.id == _UNARMED.id for w in own):
            return own
        return (*own, self.unarmed(creature))

    def unarmed(self, creature: Creature) -> Weapon:
        """What it strikes with when it uses no weapon."""
        if not self._has_fists:
            return _UNARMED
        profile = self.profile(creature)
        return _fist(profile.modifiers.get("strength", 0), profile.proficiency_bonus)

    def threatening_weapons(self, creature: Creature) -> list[Weapon]:
        """What it could make an opportunity attack with."""
        melee = [weapon for weapon in self.weapons(creature) if weapon.reach is not None]
        if not self._settings.opportunity_attacks.requires_melee_weapon:
            return melee or [self.unarmed(creature)]
        return [weapon for weapon in melee if weapon is not self.unarmed(creature)] if self._has_fists else melee

    def best_skill(self, creature: Creature, skills: Sequence[str]) -> str:
        """The one of some skills in which it has the highest bonus."""
        return max(skills, key=lambda skill: self.skill_bonus(creature, skill))

    def skill_bonus(self, creature: Creature, skill: str) -> int:
        """What it adds to a check of a skill."""
        profile = self.profile(creature)
        return profile.skills.get(skill, profile.modifiers.get(SKILLS[skill], 0))

    def can_pay(self, creature: Creature, kind: str) -> bool:
        """Whether it could spend an action of this kind now. `free` needs only that it is able."""
        roster, economy = self._roster, self._host.economy
        if not roster.is_able(creature) or (kind == "reaction" and roster.has_flag(creature, "no_reactions")):
            return False
        if kind == "attack":
            if self._host.attack_economy is not None:
                return self._host.attack_economy.has_attack(creature)
            kind = "action"
        return kind == "free" or economy is None or economy.can_spend(creature, kind)

    def opportunity_cost(self, creature: Creature) -> str | None:
        """What an opportunity attack would cost it, or `None` if it cannot pay for one."""
        if self._settings.opportunity_attacks.one_reaction_per_round:
            return "reaction" if self.can_pay(creature, "reaction") else None
        return (
            "free" if self._roster.is_able(creature) and not self._roster.has_flag(creature, "no_reactions") else None
        )

    def slots_for(self, caster: Creature, least: int) -> tuple[int, ...]:
        """The levels of its slots that could pay for something of a level. A cantrip takes none."""
        if not least or self._host.slots is None:
            return ()
        slots = self._host.slots.slots(caster)
        return tuple(sorted(level for level, left in slots.items() if left > 0 and level >= least))
