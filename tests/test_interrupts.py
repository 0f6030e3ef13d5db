"""An interrupt at any line of a call leaves the fight whole, and with the same future."""

import sys
from functools import partial

import pytest
from builders import fight, foe, hero, play

FUTURE = "end-turn", "end-turn", "cast spell: hold-person to: orc", "end-turn", "move to: H3"


def interrupt(call, line):
    """Raise KeyboardInterrupt at the nth line that a call runs. False if the call was over before that."""
    left = line

    def trace(frame, event, _):
        nonlocal left
        # Python drops what is raised while a generator expression is being thrown away.
        if event == "line" and not frame.f_code.co_name.startswith("<") and (left := left - 1) < 0:
            raise KeyboardInterrupt
        return trace

    earlier = sys.gettrace()
    sys.settrace(trace)
    try:
        call()
    except KeyboardInterrupt:
        return True
    finally:
        sys.settrace(earlier)
    return False


def marked():
    caster = hero(
        spells=["booming-blade", "hold-person"], spellAttack=20, weapons=[{**hero()["weapons"][0], "bonus": 20}]
    )
    combat = fight(caster, foe(spells=["hex"], reactions="never"))
    play(combat, "cast spell: booming-blade to: orc", "end-turn", "cast spell: hex to: elara")
    return combat


def asked():
    combat = marked()
    assert play(combat, "move to: F3").question
    return combat


def future(combat):
    """The state now, and all that some more commands lead to."""
    told = [combat.to_json()]
    for command in FUTURE:
        told.append(list(combat.do("answer yes").events))
        told.append(list(combat.do(command).events))
    return [*told, combat.to_json(), list(combat.events)]


@pytest.mark.parametrize(
    ("start", "call", "outcomes"),
    [
        (lambda: fight(hero(spells=["hold-person"], spellDc=99), foe()), lambda c: c.do(FUTURE[2]), []),
        (marked, lambda c: c.do("end-turn"), []),
        (marked, lambda c: c.do("move to: F3"), []),
        (asked, lambda c: c.do("answer yes"), [marked]),
        (asked, lambda c: c.undo(), [marked]),
        (asked, lambda c: c.copy(), []),
        (marked, lambda c: c.preview("move to: F3"), []),
        (marked, lambda c: c.threats.on("D3"), []),
    ],
    ids=["cast", "end-turn", "question", "answer", "undo", "copy", "preview", "threats"],
)
def test_an_interrupted_call_leaves_the_fight_as_it_was(start, call, outcomes, exhaustive):
    """An answer that has begun to run takes its whole command back with it."""
    call(start())  # so that nothing is imported or cached under the trace
    allowed = [future(made()) for made in (start, *outcomes)]
    line = 0
    while interrupt(partial(call, combat := start()), line):
        assert future(combat) in allowed, f"at line {line}"
        line += 3 if exhaustive else 17
    assert line > 50
