"""What steps are worth, in hit points: the harm that they do an enemy, or the good that they do a friend.

A lost turn counts as the damage that it would have dealt, so that all things can be weighed against an attack.
"""

from collections.abc import Callable, Sequence

from triggers.combat.combat import Combat
from triggers.combat.combatant import Combatant
from triggers.content.areas import Zone
from triggers.content.creatures import StatBlock
from triggers.content.spell import Entry
from triggers.content.steps.base import BaseStep, HostStep
from triggers.content.steps.branching import ByHitPoints, Choose, If, Select
from triggers.content.steps.casting import Cast, Dispel, Manual, Start
from triggers.content.steps.creatures import Banish, Control, OfStatBlocks, Summon, Transform
from triggers.content.steps.health import Damage, Heal, Kill, TempHp
from triggers.content.steps.lasting import AddCondition, Flag, Modify
from triggers.content.steps.rolls import Attack, Save
from triggers.content.versions import stat_blocks
from triggers.content.words import INCAPACITATING
from triggers.simulation.tactics.insight import Rehearsal
from triggers.simulation.tactics.odds import chance, menace, share_taken, weapon_damage
from triggers.simulation.tactics.purpose import purpose
from triggers.world import Sheet, Weapon

ROUNDS = 2
"""How long anything that lasts is counted for."""
HINDRANCE = 0.25
"""The part of a creature's turn that a lesser ill costs it."""
BOON = 3
"""What an effect that has no figure is worth, for each level and one more. A boon that bears on no attack is 1."""
_TURN_LOST = dict.fromkeys(INCAPACITATING, 1.0) | {"blinded": 0.5, "restrained": 0.5, "frightened": 0.4}


def strength(sheet: Sheet) -> float:
    """What a creature is worth to its side."""
    return ROUNDS * menace(sheet) + sheet.max_hp / 4


def _looks_at_the_fight(step: BaseStep) -> bool:
    is_armor = isinstance(step, Modify) and step.base is not None
    return is_armor or isinstance(step, ByHitPoints | Kill | Heal | TempHp | Dispel)


class Worth:
    """What one creature's spell or feature would gain its side, by its effect on one other, or on itself."""

    def __init__(self, combat: Combat, user: Combatant, entry: Entry, other: Combatant) -> None:
        self._combat, self._user, self._entry, self._other = combat, user, entry, other
        self._trial = Rehearsal(combat, user, entry, other)
        self._rounds = ROUNDS if purpose(entry).lasts else 1

    @property
    def is_steady(self) -> bool:
        """Whether what has been worked out rests on nothing but sheets, sides and the other's conditions."""
        entry = self._entry
        is_plain = bool(entry.steps) and not (purpose(entry).varies or any(map(_looks_at_the_fight, entry.steps)))
        return is_plain and self._trial.is_steady

    def total(self) -> float:
        """Of a use: harm to an enemy, and good to a friend."""
        return self.good() if self._other.team == self._user.team else self.harm()

    def harm(self) -> float:
        """It is 0 only for one who would be unaffected."""
        entry = self._entry
        if not self._trial.allows(entry.targets.only):
            return 0
        if not purpose(entry).has_figures:
            return BOON * (entry.level + 1)
        first = sum(self.harm_of(effect.do) for effect in entry.effects if effect.on_cast)
        later = max((self.harm_of(effect.do) for effect in entry.effects if not effect.on_cast), default=0)
        darts = entry.targets.limit(self._user.profile.level, 0) if entry.targets.split else 1
        return darts * first + self._rounds * later

    def good(self) -> float:
        """Healing, allies and forms go by their figures, and any other boon by its level."""
        entry = self._entry
        disarms = any(isinstance(step, Flag) and step.flag == "no_attacks" for step in entry.first_steps)
        if disarms or not self._trial.allows(entry.targets.only):
            return 0
        figured = sum(self.good_of(effect.do) for _, effect in entry.first_effects)
        if any(isinstance(step, Heal | OfStatBlocks) for step in entry.first_steps):
            return figured
        if entry.zone and not entry.steps:
            return float(self._is_sheltered(entry.zone))
        if all(map(self._is_idle, entry.steps)):
            return 0
        return max(BOON * (entry.level + 1) if purpose(entry).arms else 1, figured)

    def _is_sheltered(self, zone: Zone) -> bool:
        """Whether a friend gains by a mere screen: it keeps out an enemy's spells or shots, and none of its own."""
        other = self._other
        enemies = [one for one in self._combat.creatures if one.hp and one.team != other.team]
        if zone.wards:
            return any(one.profile.spells for one in enemies)
        return any(map(self._shoots, enemies)) and not (zone.obscured and self._shoots(other))

    def _shoots(self, one: Combatant) -> bool:
        return any(weapon.range for weapon in one.weapons) or not {self._entry.id}.issuperset(one.profile.spells)

    def _is_idle(self, step: BaseStep) -> bool:
        """Whether a friend would gain nothing by a step: armor that is no better than its own, or nothing to dispel."""
        combat, other = self._combat, self._other
        if isinstance(step, Modify) and step.stat == "ac" and step.base is not None:
            return self._trial.number(step.base) <= combat.armor_class(other.id)
        if isinstance(step, Dispel):
            owners = (casting.owner for casting in combat.castings(other.id) if casting.entry.is_magic)
            return all(owner in combat and combat[owner].team == other.team for owner in owners)
        return isinstance(step, Manual) and len(self._entry.steps) > 1

    def harm_of(self, steps: Sequence[BaseStep]) -> float:
        """Of some of its steps."""
        return sum(map(self._harm, steps))

    def good_of(self, steps: Sequence[BaseStep]) -> float:
        """Of some of its steps."""
        return sum(map(self._good, steps))

    def stake(self, save: Save) -> float:
        """What hangs on a save."""
        return self.harm_of(save.on_fail) * (0.5 if save.half_on_success else 1) - self.harm_of(save.on_success)

    def _harm(self, step: BaseStep) -> float:
        other, trial = self._other, self._trial
        if getattr(step, "who", None) == "owner":
            return self._branches(step, self.harm_of)
        match step:
            case Damage():
                parts = (step, *(step.more or ()))
                return sum(max(trial.number(part), 1) * share_taken(other._sheet, part.damage_type) for part in parts)
            case Attack():
                return self._attack(step)
            case Save():
                dc = self._user.profile.spell_dc if step.dc is None else int(trial.number(step.dc))
                fails = 1 - chance(other._sheet.saves.get(step.ability, 0), dc)
                return self.harm_of(step.on_fail) - (1 - fails) * self.stake(step)
            case ByHitPoints():
                return self.harm_of(step.then) * (1 if other.hp <= trial.number(step) else 0.1)
            case Cast(spell=str(name)) if name in self._combat.library:
                return Worth(self._combat, self._user, self._combat.library[name], other).harm()
            case Kill():
                return other.hp
        return self._turns_lost(step) * self._rounds * menace(other._sheet) + self._branches(step, self.harm_of)

    def _attack(self, step: Attack) -> float:
        user, other = self._user, self._other
        odds, own = chance(user.profile.spell_attack, other._sheet.armor_class), 0.0
        if "weapon" in step.using:
            held = [weapon for weapon in user.weapons if step.weapon in (None, weapon.id)]
            weapon = held[0] if held else Weapon("fist", damage="2")
            odds = chance(weapon.bonus, other._sheet.armor_class)
            own = odds * weapon_damage(weapon, other._sheet)
        return own + odds * self.harm_of(step.on_hit) + (1 - odds) * self.harm_of(step.on_miss)

    def _turns_lost(self, step: BaseStep) -> float:
        """Of each of the other's turns, the part that a step takes from it."""
        other = self._other
        match step:
            case AddCondition():
                is_idle = step.condition in (*other.conditions, *other.profile.condition_immunities)
                return 0 if is_idle else _TURN_LOST.get(step.condition, HINDRANCE)
            case Control():
                return 2
            case Banish() | Cast() | HostStep():
                return 1
            case Transform():
                least = min((menace(block.sheet()) for block in self._blocks(step)), default=None)
                return 0 if least is None else max(1 - least / menace(other._sheet), 0)
        hinders = isinstance(step, Start) or step.changes or ("harm" in step.does() and not step.branches())
        return HINDRANCE if hinders else 0

    def _good(self, step: BaseStep) -> float:
        other = self._other
        match step:
            case Heal():
                raised = 0 if other.hp else ROUNDS * menace(other._sheet)
                return min(max(self._trial.number(step), 1), other.max_hp - other.hp) + raised
            case TempHp():
                return max(self._trial.number(step) - other.temp_hp, 0)
            case Summon():
                best = max((strength(block.sheet()) for block in self._blocks(step)), default=0)
                return best * self._trial.number(step.count)
            case Transform():
                gains = (self._gain_as(block.sheet(), step) for block in self._blocks(step))
                return max([0, *gains])
        return self._branches(step, self.good_of)

    def _gain_as(self, form: Sheet, step: Transform) -> float:
        buffer = form.max_hp / 4 if step.hit_points in ("replace", "temporary") else 0
        return ROUNDS * (menace(form) - menace(self._other._sheet)) + buffer

    def _blocks(self, step: OfStatBlocks) -> list[StatBlock]:
        own = self._other.profile
        bounds = [] if step.max_challenge is None else [self._trial.number(step.max_challenge)]
        if isinstance(step, Transform) and step.no_stronger:
            bounds.append(own.level if own.challenge is None else own.challenge)
        blocks = stat_blocks(step, self._combat.library)
        return [block for block in blocks if all((block.rating or 0) <= most for most in bounds)]

    def _branches(self, step: BaseStep, value: Callable[[Sequence[BaseStep]], float]) -> float:
        if isinstance(step, If):
            odds = self._trial.likelihood(step.when)
            return (odds and odds * value(step.then)) + (0 if odds == 1 else (1 - odds) * value(step.otherwise))
        if isinstance(step, Select) and step.only and not self._trial.likelihood(step.only):
            return 0
        values = [value(branch.steps) for branch in step.branches()]
        return max(values) if isinstance(step, Choose) else sum(values) / max(len(values), 1)
