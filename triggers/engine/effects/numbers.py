"""What an expression comes to."""

from triggers.content import amounts
from triggers.content.amounts import Expression, by_level, each, is_dice
from triggers.content.dice import Dice, Exploding, Formula, combine, parse_dice
from triggers.engine.effects.firing import Firing
from triggers.engine.effects.weighing import so_far
from triggers.engine.tables import Table
from triggers.engine.verdicts import Cast, Damage, Drop
from triggers.world import SIZES

TERMS: Table[Formula] = Table()

_MOST_DICE = 999


def formula(expression: Expression, firing: Firing) -> Formula:
    """An expression with all but its dice worked out."""
    return TERMS[type(expression)](expression, firing)


def number(expression: Expression, firing: Firing) -> int:
    """What an expression that has no dice comes to."""
    return expression if isinstance(expression, int) else formula(expression, firing).total(())


def _all(expressions: object, firing: Firing) -> list[Formula]:
    return [formula(expression, firing) for expression in each(expressions)]


def _stat(name: str, whose: str, firing: Firing) -> Dice:
    verdict = firing.verdict
    if name == "slot":
        return Dice((), firing.slot)
    if name == "spell_level":
        return Dice((), verdict.slot if isinstance(verdict, Cast) else 0)
    if name == "natural":
        return Dice((), getattr(verdict, "natural", None) or 10)
    if name == "attack_modifier":
        attack, sheets = firing.attack, firing.runtime.sheets
        if attack is None or not firing.runtime.roster.is_present(attack.attacker):
            return Dice()
        own = sheets.profile(attack.attacker).spell_modifier
        return Dice((), own if attack.is_spell else sheets.modifier_of(attack.attacker, attack.weapon))
    if name == "prevented":
        return Dice((), firing.prevented)
    if name in ("damage", "half_damage"):
        verdict = verdict.damage if isinstance(verdict, Drop) and not firing.dealt else verdict
        damage = sum(so_far(verdict, firing.damage_types).values()) if isinstance(verdict, Damage) else firing.dealt
        return Dice((), damage if name == "damage" else damage // 2)
    return Dice((), _own_stat(name, whose, firing))


def _own_stat(name: str, whose: str, firing: Firing) -> int:
    runtime, creature = firing.runtime, firing.one(whose)
    present = runtime.roster.is_present(creature)
    if name.endswith("hit_points"):
        return int(getattr(runtime.host.health, name)(creature)) if present else 0
    if whose != "owner" and not present:
        return 0
    profile = firing.profile if whose == "owner" else runtime.sheets.profile(creature)
    if name == "proficiency":
        return profile.proficiency_bonus
    if name == "size":
        return SIZES.index(profile.size)
    return getattr(profile, name) if name == "level" or name.startswith("spell_") else profile.modifiers.get(name, 0)


@TERMS
def _flat(value: int, firing: Firing) -> Formula:
    return Dice((), value)


@TERMS
def _short_form(text: str, firing: Firing) -> Formula:
    return parse_dice(text) if is_dice(text) else _stat(text, "owner", firing)


@TERMS
def _base_plus(term: amounts.BasePlus, firing: Firing) -> Formula:
    return combine("sum", Dice((), term.base), *(_stat(name, term.of, firing) for name in each(term.plus)))


@TERMS
def _amount(term: amounts.Amount, firing: Firing) -> Formula:
    written = by_level(term.at_level, firing.profile.level, term.dice) if term.at_level else term.dice
    dice = formula(by_level(term.at_slot, firing.slot, written) if term.at_slot else written, firing)
    if term.per_slot:
        more, upcast = parse_dice(term.per_slot), firing.slot - (firing.effect.slot or firing.casting.entry.level)
        dice = dice.plus(more, upcast) if isinstance(dice, Dice) else combine("sum", dice, Dice().plus(more, upcast))
    return dice if term.plus is None else combine("sum", dice, *_all(term.plus, firing))


@TERMS
def _sum(term: amounts.Sum, firing: Firing) -> Formula:
    less = [combine("product", Dice((), -1), part) for part in _all(term.minus, firing)]
    return combine("sum", *_all(term.of, firing), *less)


@TERMS
def _product(term: amounts.Product, firing: Firing) -> Formula:
    return combine("product", *_all(term.of, firing))


@TERMS
def _half(term: amounts.Half, firing: Firing) -> Formula:
    return combine("half_up" if term.round == "up" else "half", formula(term.of, firing))


@TERMS
def _least(term: amounts.Least, firing: Firing) -> Formula:
    return combine("least", *_all(term.of, firing))


@TERMS
def _most(term: amounts.Most, firing: Firing) -> Formula:
    return combine("most", *_all(term.of, firing))


@TERMS
def _some_dice(term: amounts.SomeDice, firing: Firing) -> Formula:
    count = min(number(term.count, firing), _MOST_DICE)
    return Dice(((count, term.sides),) if count > 0 else ())


@TERMS
def _stat_of(term: amounts.Stat, firing: Firing) -> Formula:
    return _stat(term.stat, term.of, firing)


@TERMS
def _counter(term: amounts.CounterValue, firing: Firing) -> Formula:
    return Dice((), firing.runtime.castings.counters(firing.casting).get(term.counter, 0))


def damage_dice(step: amounts.Amount, firing: Firing) -> Formula:
    """The dice of a step that deals damage or heals, with any that they may add."""
    dice, most = formula(step, firing), getattr(step, "explodes", None)
    return Exploding(dice, number(most, firing)) if most is not None and isinstance(dice, Dice) else dice
