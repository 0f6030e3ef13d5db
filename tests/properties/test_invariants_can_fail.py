"""Each invariant catches a fault that is planted in the product."""

import dataclasses
import itertools
import random

import pytest
from invariants import Broken, Table, no_hang, play_at_random
from random_player import random_encounter

from triggers import Combat, commands, events


def after(method, fault):
    """A patch that runs `fault(combat, argument, result)` after a method. What it returns replaces the result."""
    honest = getattr(Combat, method)

    def faulty(combat, *args, **keys):
        result = honest(combat, *args, **keys)
        replaced = fault(combat, args[0] if args else None, result)
        return result if replaced is None else replaced

    return Combat, method, faulty


def refusal_costs_the_action(combat, _command, result):
    if result.refused:
        combat.active.action = False


def attacks_go_below_zero(combat, command, result):
    if result and isinstance(command, commands.Attack) and not combat.question:
        combat.active.attacks_left = -1


def wound_without_an_event(combat, command, result):
    if result and isinstance(command, commands.EndTurn):
        combat.active.hp //= 2


def spend_the_bonus_action(combat, _argument, _result):
    combat.active.bonus_action = False


def copy_rolls_other_dice(_combat, _argument, twin):
    return Combat.load(twin.to_json() | {"dice": "0" * 16}) if not twin.question else None


def save_forgets_timers(_combat, _argument, save):
    save["engine"]["timers"] = []


def save_keeps_a_timer(_combat, _argument, save):
    if save["over"]:
        save["engine"]["timers"].append({"casting": 999, "grant": 0, "edge": "turn_end", "left": 1})


def preview_sees_nothing(_combat, _move, preview):
    return dataclasses.replace(preview, attackers=(), hazards=())


def second_move_on_a_copy_counts(combat, command, result):
    is_copy, is_later = not combat.opening.events, len(combat.events) > len(result.events)
    if result and isinstance(command, commands.Move) and is_copy and is_later:
        combat.active.attacks_left += 1


FAULTS = [
    ("a refusal changes nothing", after("do", refusal_costs_the_action)),
    ("no resource is below zero", after("do", attacks_go_below_zero)),
    ("every change has its event", after("do", wound_without_an_event)),
    ("an ended casting leaves nothing", after("to_json", save_keeps_a_timer)),
    ("a preview changes nothing", after("preview", spend_the_bonus_action)),
    ("a preview agrees with the move", after("preview", preview_sees_nothing)),
    ("undo restores the state", after("undo", spend_the_bonus_action)),
    ("a reloaded save stays equal", after("to_json", save_forgets_timers)),
    ("a copy stays equal", after("copy", copy_rolls_other_dice)),
    ("a split move gives the same result", after("do", second_move_on_a_copy_counts)),
    ("every option is accepted", after("options", lambda _c, _a, options: [*options, commands.Answer("maybe")])),
    ("a command survives its text", (commands.Dash, "__str__", lambda _: "dodge")),
    ("every event narrates", (events.TurnStarted, "sentence", events.Event.sentence)),
]


@pytest.mark.parametrize(("invariant", "patch"), FAULTS, ids=[invariant for invariant, _ in FAULTS])
def test_a_planted_fault_is_caught(invariant, patch, monkeypatch):
    monkeypatch.setattr(*patch)
    cheap = invariant in ("no resource is below zero", "every change has its event", "an ended casting leaves nothing")
    with pytest.raises(Broken, match=f"^{invariant}"):
        for seed in range(20):
            rng = random.Random(seed)
            table = Table(random_encounter(rng), seed)
            play_at_random(table, rng, 40, thorough=not cheap)
            table.finish()


def test_a_hang_is_caught():
    with pytest.raises(Broken, match=r"^no hang"), no_hang(0.05):
        for _ in itertools.count():
            pass


def test_a_failure_comes_with_a_program_that_repeats_it(monkeypatch):
    monkeypatch.setattr(*after("do", refusal_costs_the_action))
    rng = random.Random(0)
    with pytest.raises(Broken) as first:
        play_at_random(Table(random_encounter(rng), 0), rng, 100)
    with pytest.raises(Broken) as second:
        exec(first.value.__notes__[0], {})
    assert str(second.value) == str(first.value)
