"""What a creature does on its turn: the first of a list of wishes that it can carry out."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from triggers import commands, events
from triggers.combat.combat import Combat
from triggers.combat.combatant import Combatant
from triggers.combat.squares import Square
from triggers.commands import Command
from triggers.content.dice import parse_dice
from triggers.simulation.tactics.outlook import Outlook
from triggers.simulation.tactics.powers import Powers
from triggers.simulation.tactics.purpose import purpose
from triggers.simulation.tactics.walking import Walking
from triggers.world import Weapon


def next_command(combat: Combat) -> Command:
    """The first wish that would not be refused. Wishes are rough: the fight's own `check` has the last word."""
    outlook = Outlook(combat)
    wishes: Iterable[Command] = ()
    if outlook.me.presence != "here":
        wishes = Powers(outlook).escapes()
    elif outlook.me.hp and outlook.enemies:
        wishes = _wishes(outlook)
    return next((wish for wish in wishes if combat.check(wish) is None), commands.EndTurn())


def _wishes(outlook: Outlook) -> Iterator[Command]:
    """Each spends something, or is tried once a turn, so the list always runs out."""
    me, enemies, powers, walking = outlook.me, outlook.enemies, Powers(outlook), Walking(outlook)

    def here_or_nearer(ways: Callable[[Square], Iterator[Command]], goals: Sequence[Combatant]) -> Iterator[Command]:
        here = list(ways(me.at))
        return iter(here) if here else walking.until(goals, lambda place: any(ways(place)))

    if "prone" in me.conditions:
        yield commands.Stand()
    for entry in powers.usable("heal"):
        yield from here_or_nearer(partial(powers.aims, entry), powers.wanted(entry) if entry.range.feet else ())
    yield from powers.sustains()
    yield from powers.granted()
    for entry in powers.usable("main"):
        yield from here_or_nearer(partial(powers.aims, entry), enemies if purpose(entry).kind == "harm" else ())

    held = me.weapons or outlook.combat.weapons(me.id)
    weapons = sorted(held, key=lambda one: (outlook.engaged and not one.reach, -_damage(one)))
    if me.action or me.attacks_left:
        for weapon in weapons:
            yield from here_or_nearer(partial(_attacks, outlook, weapon), enemies)
    elif powers.has_extra_action():
        yield from (attack for weapon in weapons for attack in _attacks(outlook, weapon, me.at))
    if me.bonus_action and not me.action and len(weapons) > 1:
        for weapon in (weapon for weapon in weapons if weapon.reach):
            yield from (commands.Attack(one.to, one.weapon, "off_hand") for one in _attacks(outlook, weapon, me.at))

    dashed = any(taken.action == "dash" for taken in outlook.done(events.ActionTaken))
    yield from powers.escapes() if me.action else ()
    yield from walking.closer() if me.action or dashed else walking.out_of_harm()
    cornered = outlook.engaged and not any(weapon.reach for weapon in me.weapons)
    stranded = me.action and not outlook.engaged
    for entry in (*(powers.usable("travel") if cornered or stranded else ()), *powers.usable("spare")):
        yield from powers.aims(entry, me.at)
    # Without a log it would not know that it had dashed, and so would not walk on.
    if stranded and outlook.combat.events and walking.route(enemies):
        yield commands.Dash()


def _attacks(outlook: Outlook, weapon: Weapon, here: Square) -> Iterator[commands.Attack]:
    feet = weapon.feet() or 0
    return (commands.Attack(one.id, weapon.id) for one in outlook.enemies if outlook.reaches(here, one, feet))


def _damage(weapon: Weapon) -> float:
    dice = parse_dice(weapon.damage)
    return dice.bonus + sum(count * (sides + 1) / 2 for count, sides in dice.groups)
