"""Which weapon a creature attacks with, and whom."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache, partial

from triggers.combat.combatant import Combatant
from triggers.combat.squares import Square, gap
from triggers.commands import Attack
from triggers.content.steps.lasting import AddCondition
from triggers.simulation.tactics.odds import chance, weapon_damage
from triggers.simulation.tactics.outlook import Outlook
from triggers.simulation.tactics.worth import Worth
from triggers.world import Weapon

AWKWARD = 0.6
"""What is left of a shot's worth at a disadvantage."""


class Weapons:
    """A creature's weapons, and the lists of them that one action pays for."""

    def __init__(self, outlook: Outlook) -> None:
        self._outlook, self._me = outlook, outlook.me
        self._riders: dict[tuple[str, Combatant], float] = {}
        self._worths: dict[tuple[str, Square], float] = {}

    @cached_property
    def held(self) -> list[Weapon]:
        """The one that does most to the nearest enemy first, but a melee one if an enemy is beside it."""
        outlook = self._outlook
        held, nearest = self._me.weapons or outlook.combat.weapons(self._me.id), outlook.enemies[0]
        return sorted(held, key=lambda one: (outlook.engaged and not one.reach, -self._blow(one, nearest)))

    def victims(self, weapon: Weapon, here: Square) -> Iterator[Combatant]:
        """Those that a weapon reaches from a square, less those that it cannot hurt."""
        feet, outlook = weapon.feet() or 0, self._outlook
        for one in outlook.enemies:
            if outlook.reaches(here, one, feet) and not self._glances_off(weapon, one):
                yield one

    def can_hurt(self, enemy: Combatant) -> bool:
        """Whether any of its weapons can."""
        return not all(self._glances_off(weapon, enemy) for weapon in self.held)

    def attacks(self, weapon: Weapon, here: Square) -> Iterator[Attack]:
        """With one weapon."""
        return (Attack(one.id, weapon.id) for one in self.victims(weapon, here))

    def multiattack(self, here: Square) -> Iterator[Attack]:
        """The next attack of the best list. What may give a condition goes first, as the rest may gain by it."""
        for run in sorted(self._runs, key=partial(self._run_worth, here=here), reverse=True):
            for weapon in sorted(run, key=lambda one: (not _sets_up(one), -weapon_damage(one))):
                yield from self.attacks(weapon, here)

    def worth(self, here: Square) -> float:
        """Of the best attacks that one action pays for, from a square."""
        return max((self._run_worth(run, here) for run in self._runs), default=0)

    @cached_property
    def promise(self) -> float:
        """Of the best attacks that one action pays for, against an enemy that it seems able to get to."""
        me, outlook = self._me, self._outlook
        if outlook.engaged:
            return self.worth(me.at)
        enemy = outlook.enemies[0]
        feet = gap(me.at, me.side, enemy.at, enemy.side) - outlook.combat.movement_left(me.id)
        return max(sum(self._blow(one, enemy) for one in run if feet <= (one.feet() or 0)) for run in ((), *self._runs))

    @cached_property
    def at_best(self) -> float:
        """Of the best attacks that one action pays for, were the nearest enemy just where they want it."""
        enemy = self._outlook.enemies[0]
        return max((sum(self._blow(one, enemy) for one in run) for run in self._runs), default=0)

    @property
    def gains_by_closing(self) -> bool:
        """Whether there is more to its attacks than being in reach: it has lists of them, or a long range."""
        return bool(self._me.profile.multiattack) or any(weapon.long_range for weapon in self.held)

    @property
    def is_a_brawler(self) -> bool:
        """Whether such a creature does best in melee, and has no spells to stand back for."""
        return self.gains_by_closing and not self.prefers_range and not self._me.slots

    @property
    def count(self) -> int:
        """The most attacks that one action pays for."""
        return max(map(len, self._runs), default=1)

    @property
    def is_hampered(self) -> bool:
        """Whether it would do more by shooting from further off."""
        return self.prefers_range and self.promise < self.at_best

    @property
    def prefers_range(self) -> bool:
        """Whether its most damaging weapon is one to shoot with, or as good as that."""
        return max(self.held, key=lambda one: (weapon_damage(one), not one.reach)).reach is None

    @cached_property
    def _runs(self) -> list[Sequence[Weapon]]:
        """What is left of each list. A weapon that is in none is a list by itself."""
        me, by_id = self._me, {weapon.id: weapon for weapon in self.held}
        if not me.profile.multiattack:
            return [[weapon] * (me.attacks_left or me._sheet.attacks) for weapon in self.held]
        lists = _left_of((*me.profile.multiattack, *zip(by_id)), me._struck if me.attacks_left else ())
        return [[by_id[name] for name in run if name in by_id] for run in lists]

    def _run_worth(self, run: Sequence[Weapon], here: Square) -> float:
        total = 0.0
        for weapon in run:
            if (key := (weapon.id, here)) not in self._worths:
                self._worths[key] = self._worth_from(weapon, here)
            total += self._worths[key]
        return total

    def _worth_from(self, weapon: Weapon, here: Square) -> float:
        for victim in self.victims(weapon, here):
            feet = gap(here, self._me.side, victim.at, victim.side)
            is_awkward = feet > (weapon.reach or 0) and not 5 < feet <= (weapon.range or 0)
            return self._blow(weapon, victim) * (AWKWARD if is_awkward else 1)
        return 0

    def _blow(self, weapon: Weapon, victim: Combatant) -> float:
        """One attack, with what it does on a hit."""
        combat, kit, me = self._outlook.combat, self._outlook.kit, self._me
        if not (weapon.on_hit or weapon.id in kit.riders):
            return kit.blow(weapon, victim)
        if (key := (weapon.id, victim)) not in self._riders:
            more = (Worth(combat, me, entry, victim).harm_of(steps) for entry, steps in kit.riders.get(weapon.id, ()))
            self._riders[key] = sum(more) + (kit.worth(combat, me, weapon.on_hit, victim) if weapon.on_hit else 0)
        return kit.blow(weapon, victim) + chance(weapon.bonus, victim._sheet.armor_class) * self._riders[key]

    def _glances_off(self, weapon: Weapon, victim: Combatant) -> bool:
        sheet = victim._sheet
        is_proof = sheet.susceptibility.immune or sheet.profile.qualified
        return bool(is_proof and not self._blow(weapon, victim) and weapon_damage(weapon) and not self._is_aided)

    @cached_property
    def _is_aided(self) -> bool:
        """Whether a spell or feature of its own is running, which may make more of a hit."""
        return any(self._me.id in (casting.owner, *casting.targets) for casting in self._outlook.castings)


@lru_cache(maxsize=256)
def _left_of(lists: tuple[tuple[str, ...], ...], struck: tuple[str, ...]) -> list[list[str]]:
    done = Counter(struck)
    return [list((run - done).elements()) for run in map(Counter, lists) if done <= run]


def _sets_up(weapon: Weapon) -> bool:
    return bool(weapon.on_hit) and any(
        isinstance(step, AddCondition) or step.type == "start" for step in weapon.on_hit.steps
    )
