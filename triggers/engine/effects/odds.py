"""What status conditions, sight and position do to a roll."""

from triggers.engine.runtime import Runtime
from triggers.engine.verdicts import AgainstDc, Attack, Check
from triggers.engine.view import statuses
from triggers.world import Creature


def weigh_attack(runtime: Runtime, attack: Attack) -> None:
    """Give an attack its advantage and disadvantage, and say if any hit is critical. May raise `UnknownDistance`."""
    attacker, target = attack.attacker, attack.target
    mine, theirs = runtime.roster.conditions(attacker), runtime.roster.conditions(target)
    if not (mine or theirs or attack.ranged or target in runtime.ledger.grants or runtime.ledger.screens):
        return
    sees = runtime.terrain.sees
    seen, is_own = attack._is_alone or sees(target, attacker), not attack._is_alone
    mine = mine if is_own else ()
    lying = not statuses.LYING.isdisjoint(theirs)
    close = (lying or "paralyzed" in theirs) and (
        (attack._is_remote and not attack.ranged) or runtime.geometry.within(attacker, target, 5)
    )
    if not seen or not statuses.EASY_TO_HIT.isdisjoint(theirs) or (lying and close):
        attack.advantage = True
    if (
        not statuses.ATTACKS_BADLY.isdisjoint(mine)
        or (is_own and (not sees(attacker, target) or _is_cowed(runtime, attacker)))
        or (lying and not close)
        or (seen and _is_dodging(runtime, target))
        or (attack.ranged and (_is_crowded(runtime, attacker) or _is_far(runtime, attack)))
        or ("grappled" in mine and _is_distracted(runtime, attacker, target))
    ):
        attack.disadvantage = True
    attack._always_critical = close and not statuses.CRITICAL_UP_CLOSE.isdisjoint(theirs)


def fails_outright(runtime: Runtime, test: AgainstDc) -> bool:
    """Whether a save is failed with no roll."""
    of_the_body = test.act == "save" and test.ability in ("strength", "dexterity")
    return of_the_body and not statuses.FAILS_BODY_SAVES.isdisjoint(runtime.roster.conditions(test.creature))


def weigh_test(runtime: Runtime, test: AgainstDc) -> None:
    """Give a save or a check its advantage and disadvantage."""
    conditions = runtime.roster.conditions(test.creature)
    if isinstance(test, Check):
        test.disadvantage |= "poisoned" in conditions or _is_cowed(runtime, test.creature)
        if "initiative" in test.tags and runtime.settings.conditions == "2024":
            test.advantage |= "invisible" in conditions
            test.disadvantage |= not runtime.roster.is_able(test.creature)
    elif test.ability == "dexterity":
        test.disadvantage |= "restrained" in conditions
        test.advantage |= _is_dodging(runtime, test.creature)


def _is_cowed(runtime: Runtime, creature: Creature) -> bool:
    """Whether it is frightened and can see what it fears. A fear with no known source always counts."""
    if "frightened" not in runtime.roster.conditions(creature):
        return False
    feared = runtime.roster.imposers(creature, "frightened")
    return not feared or any(runtime.terrain.sees(creature, other) for other in feared)


def _is_dodging(runtime: Runtime, creature: Creature) -> bool:
    roster = runtime.roster
    return roster.has_flag(creature, "dodging") and roster.is_able(creature) and not runtime.sheets.is_held(creature)


def _is_far(runtime: Runtime, attack: Attack) -> bool:
    weapon = attack.weapon
    return bool(weapon.long_range) and not runtime.geometry.within(attack.attacker, attack.target, weapon.range or 0)


def _is_distracted(runtime: Runtime, attacker: Creature, target: Creature) -> bool:
    """Whether it is held by another than its target, under rules in which that hinders it."""
    grapplers = runtime.roster.imposers(attacker, "grappled") if runtime.settings.conditions == "2024" else ()
    return any(grappler != target for grappler in grapplers)


def _is_crowded(runtime: Runtime, archer: Creature) -> bool:
    enemies = runtime.geometry.neighbors(archer, 5, "enemy")
    return any(runtime.roster.is_able(enemy) and runtime.terrain.sees(enemy, archer) for enemy in enemies)
