"""A creature's numbers and means: its own, as the world gives them, and what castings add."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial

from triggers.content.dice import Dice, adding, parse_dice
from triggers.content.settings import Settings
from triggers.content.words import SKILLS, Cost
from triggers.engine.state.grants import Controlled, ExtraAction, Flag, Grant, Mark, StatChange, WeaponChange
from triggers.engine.state.ledger import Ledger
from triggers.engine.view.host import Host
from triggers.engine.view.roster import Roster
from triggers.world import Creature, Weapon

_NO_OPPORTUNITY = "no_opportunity_attacks", "no_attacks"
_UNARMED = Weapon("unarmed-strike", damage="1", tags=("unarmed",))


@lru_cache(maxsize=256)
def _fist(strength: int, proficiency: int) -> Weapon:
    return replace(_UNARMED, bonus=strength + proficiency, damage=str(max(1 + strength, 0)))


def with_damage_bonus(weapon: Weapon, bonus: int) -> Weapon:
    """A weapon that deals some more damage, or less."""
    return replace(weapon, damage=adding(weapon.damage, bonus)) if bonus else weapon


def used_mark(grant: Grant) -> Mark:
    """What a creature bears for the rest of the turn, once it has spent an extra action."""
    return Mark(f"extra:{grant.source}")


def _changed(base: int, changes: Sequence[tuple[str, StatChange]]) -> int:
    """A number after some changes, each with its source. Of one source's like changes, the largest counts."""
    adds: dict[object, int] = {}
    scales: dict[str, int] = {}
    fixed, floors = [], []
    for index, (source, change) in enumerate(changes):
        if change.fixed is not None:
            fixed.append(change.fixed)
        if change.at_least is not None:
            floors.append(change.at_least)
        if change.base is not None:
            base = max(base, change.base)
        if change.add:
            key = index if change.stacks else (source, change.add > 0)
            adds[key] = max(adds.get(key, 0), change.add, key=abs)
        if change.percent is not None and abs(change.percent - 100) >= abs(scales.get(source, 100) - 100):
            scales[source] = change.percent
    value = base + sum(adds.values())
    for percent in scales.values():
        value = value * percent // 100
    return min(fixed) if fixed else max([value, *floors])


class Sheets:
    """The world is asked every time, so it may swap a creature's sheet at any moment."""

    def __init__(self, host: Host, ledger: Ledger, roster: Roster, settings: Settings) -> None:
        self._host, self._ledger, self._roster, self._settings = host, ledger, roster, settings
        self.profile = host.world.profile
        self._has_fists = settings.unarmed_strike == "everyone"

    def stat(self, creature: Creature, name: str, base: int) -> int:
        """One of its numbers after what castings change."""
        changes = self._changes(creature, name) if creature in self._ledger.stats else None
        return _changed(base, changes) if changes else base

    def _changes(self, creature: Creature, name: str) -> list[tuple[str, StatChange]]:
        found = []
        for grant in self._ledger.stats.get(creature, ()):
            change = grant.gift
            if change.name == name and isinstance(change, StatChange) and not self._is_lifted(creature, grant, change):
                found.append((grant.source, change))
        return found

    def _is_lifted(self, creature: Creature, grant: Grant, change: StatChange) -> bool:
        """Whether a change hinders the speed of one who is `unslowed`, by a spell other than the one that frees it."""
        if change.name != "speed" or not self._roster.has_flag(creature, "unslowed"):
            return False
        giver = self._ledger.castings.get(grant.casting or 0)
        frees = any(g.casting == grant.casting for g in self._roster.borne(creature, Flag("unslowed")))
        lowers = (
            (change.add or 0) < 0 or change.fixed is not None or (change.percent is not None and change.percent < 100)
        )
        return lowers and not frees and giver is not None and giver.entry.is_magic

    def sense(self, creature: Creature, name: str) -> int:
        """The feet of one of its senses."""
        return self.stat(creature, name, self.profile(creature).senses.get(name, 0))

    def modifier_of(self, creature: Creature, weapon: Weapon) -> int:
        """The ability modifier with which it wields a weapon."""
        return self.profile(creature).modifiers.get(self.ability_of(creature, weapon), 0)

    def ability_of(self, creature: Creature, weapon: Weapon) -> str:
        """The ability with which it wields a weapon."""
        strength, dexterity = (self.profile(creature).modifiers.get(name, 0) for name in ("strength", "dexterity"))
        is_nimble = dexterity > strength if "finesse" in weapon.tags else weapon.reach is None
        return "dexterity" if is_nimble else "strength"

    def enchanted(self, creature: Creature, weapon: Weapon) -> tuple[Weapon, int]:
        """A weapon as castings have changed it, and their bonus to its attack. Of one source's, the largest counts."""
        grants = self._ledger.gifts.get(creature, ())
        changes = [(g.source, g.gift) for g in grants if isinstance(g.gift, WeaponChange) and g.gift.name == weapon.id]
        bonuses: dict[str, int] = {}
        for source, change in changes:
            bonuses[source] = max(bonuses.get(source, 0), change.bonus, key=abs)
            own = parse_dice(weapon.damage)
            damage = (
                str(parse_dice(change.dice).plus(Dice((), own.bonus if own.groups else 0))) if change.dice else None
            )
            kind, tags = change.damage_type or weapon.damage_type, (*weapon.tags, *change.tags)
            weapon = replace(weapon, damage=damage or weapon.damage, damage_type=kind, tags=tags)
        return with_damage_bonus(weapon, sum(bonuses.values())), sum(bonuses.values())

    def is_held(self, creature: Creature) -> bool:
        """Whether a condition or a casting has set its speed to 0."""
        if not self._roster.immobilizing.isdisjoint(self._roster.conditions(creature)):
            return True
        changes = self._changes(creature, "speed") if creature in self._ledger.stats else None
        return changes is not None and 0 in [change.fixed for _, change in changes]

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

    def can_pay(self, creature: Creature, kind: str, purpose: str | None = None) -> bool:
        """Whether it could spend an action of this kind now, on some purpose. `free` needs only that it is able."""
        if not self._roster.is_able(creature):
            return False
        if kind == "free":
            return True
        if creature in self._ledger.flags or creature in self._ledger.gifts:
            kind = "action" if kind == "attack" and self._roster.has_flag(creature, "one_attack") else kind
            if self._is_barred(creature, kind, purpose):
                return False
            return self.has_own(creature, kind) or self.extra(creature, kind, purpose) is not None
        economy = self._host.economy
        return (
            self.has_own(creature, kind) if kind == "attack" or economy is None else economy.can_spend(creature, kind)
        )

    def _is_barred(self, creature: Creature, kind: str, purpose: str | None) -> bool:
        roster = self._roster
        if kind == "reaction":
            return roster.has_flag(creature, "no_reactions") or not all(
                roster.is_able(leader) and self.has_own(leader, kind) for leader in self.reacts_with(creature)
            )
        if roster.has_flag(creature, "action_or_bonus"):  # noqa: SIM102
            if not self.has_own(creature, "action" if kind == "bonus_action" else "bonus_action"):
                return True
        return roster.has_flag(creature, "no_actions") or any(
            isinstance(g.gift, ExtraAction)
            and g.gift.instead
            and purpose in g.gift.only
            and roster.bears(creature, used_mark(g))
            for g in self._ledger.gifts.get(creature, ())
        )

    def reacts_with(self, creature: Creature) -> list[Creature]:
        """Whoever controls a creature and pays for its reactions with its own."""
        return self._roster.givers(creature, Controlled("shared"))[-1:] if creature in self._ledger.gifts else []

    def extra(self, creature: Creature, kind: str, purpose: str | None) -> Grant | None:
        """An extra action that it could still spend on some purpose: the most limited of them."""
        kind, purpose = ("action", "attack") if kind == "attack" else (kind, purpose)
        fitting = [
            (not gift.only, grant.id, grant)
            for grant in self._ledger.gifts.get(creature, ())
            if isinstance(gift := grant.gift, ExtraAction) and gift.name == kind
            if (not gift.only or purpose in gift.only) and not self._roster.bears(creature, used_mark(grant))
        ]
        return min(fitting)[2] if fitting else None

    def has_own(self, creature: Creature, kind: str) -> bool:
        """Whether the world says that it has an action of some kind left."""
        economy = self._host.economy
        if kind == "attack":
            if self._host.attack_economy is not None:
                return self._host.attack_economy.has_attack(creature)
            kind = "action"
        return economy is None or economy.can_spend(creature, kind)

    def opportunity_cost(self, creature: Creature) -> Cost | None:
        """What an opportunity attack would cost it, or `None` if it cannot pay for one."""
        if creature in self._ledger.flags and any(map(partial(self._roster.has_flag, creature), _NO_OPPORTUNITY)):
            return None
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
        return tuple(sorted([level for level, left in slots.items() if left > 0 and level >= least]))
