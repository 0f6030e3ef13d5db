"""Saving throws and ability checks, which differ only in their events and their bonus."""

from operator import attrgetter

from triggers import events
from triggers.content.triggers.rolls import Testing
from triggers.content.words import SKILLS
from triggers.engine.acts import d20
from triggers.engine.acts.dispatch import dispatch
from triggers.engine.effects import odds
from triggers.engine.effects.firing import Firing
from triggers.engine.effects.matching import QUALIFIERS
from triggers.engine.errors import HostError
from triggers.engine.runtime import Runtime
from triggers.engine.verdicts import Act, AgainstDc, Check, Save
from triggers.wording import listing
from triggers.world import Creature


def make(runtime: Runtime, test: Save | Check) -> Act[None]:
    """Make a save or check that content or concentration calls for, or hand it to the host."""
    yield from declare(runtime, test)
    if test.act not in runtime.host_resolves:
        yield from roll(runtime, test)
        return
    outcome = yield from runtime.request(test)
    if test._rolled:
        return
    if not isinstance(outcome, int):
        how = f"Report a {test.act} with `{test.act}s.after`"
        raise HostError(f"{how}, or resume with its total or with whether it succeeded.")
    if isinstance(outcome, bool) and not getattr(test, "has_dc", True):
        raise HostError("This check has no DC: resume with its total.")
    test.total, test.success = (None, outcome) if isinstance(outcome, bool) else (outcome, False)
    yield from report(runtime, test)


def of_skill(
    runtime: Runtime, creature: Creature, skill: str, dc: int, forced_by: Creature | None, tags: tuple[str, ...]
) -> Check:
    """A check of a skill, yet to be made."""
    check = Check(creature, SKILLS[skill], dc, forced_by, (skill, *tags))
    check.skill, check._modifier = skill, runtime.sheets.skill_bonus(creature, skill)
    return check


def declare(runtime: Runtime, test: AgainstDc) -> Act[None]:
    """Announce it, and let effects change the roll to come."""
    kind = events.SaveDeclared if test.act == "save" else events.CheckDeclared
    event = kind(test.creature, test.forced_by, test.ability, test.dc, test.tags)
    candidates = runtime.bus.publish(f"on_{test.act}", event)
    test.event = event.id
    if candidates:
        yield from dispatch(runtime, candidates, test)
    if test._changes and _needs_dice(runtime, test):
        yield from d20.apply_changes(runtime, test)


def _needs_dice(runtime: Runtime, test: AgainstDc) -> bool:
    return (test._outcome is None or not getattr(test, "has_dc", True)) and not odds.fails_outright(runtime, test)


def roll(runtime: Runtime, test: AgainstDc) -> Act[None]:
    """Roll it by the standard rules, and report it."""
    bonus = _bonus(runtime, test)
    if _needs_dice(runtime, test):
        odds.weigh_test(runtime, test)
        yield from d20.roll(runtime, test, test.creature, bonus)
    yield from report(runtime, test)


def weigh(runtime: Runtime, test: AgainstDc) -> None:
    """Apply the standard rules of conditions to a roll that the host makes."""
    if test._outcome is None and odds.fails_outright(runtime, test):
        test._outcome = False
    odds.weigh_test(runtime, test)
    d20.tire(runtime, test, test.creature)


def report(runtime: Runtime, test: AgainstDc) -> Act[None]:
    """Announce its total, and let effects change it."""
    total = test.total
    yield from d20.decide(runtime, test, _AGAINST_DC)
    if test.total != total:
        test.roll = None


def _bonus(runtime: Runtime, test: AgainstDc) -> int:
    if test.ability == "death":
        return 0
    if isinstance(test, Check):
        if test._modifier is not None:
            return test._modifier
        profile = runtime.sheets.profile(test.creature)
        return profile.spell_modifier if test.ability == "spellcasting" else profile.modifiers.get(test.ability, 0)
    if runtime.host.defenses is None:
        raise HostError("The standard save needs a world with `armor_class` and `save_bonus` (Defenses).")
    return runtime.host.defenses.save_bonus(test.creature, test.ability)


def _judge(runtime: Runtime, test: AgainstDc) -> None:
    if test._outcome is not None:
        test.success = test._outcome
    elif test.total is not None:
        test.success = test.total >= test.dc


def _announce(runtime: Runtime, test: AgainstDc, again: bool) -> tuple[str, events.Deed]:
    who, by, roll, mode = test.creature, test.forced_by, None if again else test.roll, test.roll_mode
    if not isinstance(test, Check):
        return "on_save", events.SaveRolled(
            who, by, test.ability, test.dc, test.tags, test.success, test.total, roll, mode, again
        )
    return "on_check", events.CheckRolled(
        who, test.ability, test.dc, test.success, roll, mode, test.total, by, test.tags, again, test.skill, test.has_dc
    )


_AGAINST_DC = d20.Test(_judge, attrgetter("success"), _announce)


@QUALIFIERS
def _on_test(trigger: Testing, firing: Firing) -> str | None:
    test = firing.verdict
    assert isinstance(test, AgainstDc)
    if trigger.abilities is not None and test.ability not in trigger.abilities:
        return f"the {test.act} is of {test.ability}, and it needs {listing(trigger.abilities, 'or')}"
    if trigger.tag and trigger.tag not in test.tags:
        return f"the {test.act} is not tagged {trigger.tag}"
    if (against := getattr(trigger, "against", None)) and set(against).isdisjoint(test._against):
        return f"the save is not against {listing(against, 'or')}"
    if trigger.outcome and not getattr(test, "has_dc", True):
        return "the check has no DC"
    if trigger.outcome and test.success != (trigger.outcome == "success"):
        return f"the {test.act} was not a {trigger.outcome}"
    return None
