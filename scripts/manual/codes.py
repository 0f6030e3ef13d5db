"""The page of diagnostic codes. Each example is a faulty file, and what is really said of it."""

import contextlib
import io
import json
import tempfile
from pathlib import Path
from typing import Any

from manual import NOTICE
from triggers import Combat, ContentError, Diagnostic, validate
from triggers.cli.output import print_diagnostics
from triggers.combat.history import UNDO_DEPTH
from triggers.combat.parser import MAX_LENGTH
from triggers.content import limits
from triggers.content.diagnostics import ERRORS, WARNINGS
from triggers.content.validation import validate_schemas

_BURN = {"type": "damage", "dice": "1d6", "damageType": "fire"}
_ORC = {"id": "orc", "team": "foes", "at": "A1", "hp": 9, "ac": 9}


def _spell(trigger: Any = "immediate", *do: Any, when: Any = None, **keys: Any) -> dict[str, Any]:
    effect = {"trigger": {"type": trigger} if isinstance(trigger, str) else trigger, "do": list(do) or [_BURN]}
    head = {"id": "spark", "name": "Spark", "level": 1, "castingTime": {"unit": "action"}, "range": {"type": "touch"}}
    lasts = {"duration": {"type": "timed", "value": 1, "unit": "minute"}}
    return head | lasts | {"effects": [effect | ({"when": when} if when else {})]} | keys


def _sustain(kind: str) -> dict[str, Any]:
    return {"trigger": {"type": "on_caster_action", "sustainCost": {"actionType": kind, "optional": True}}, "do": []}


_SELF, _SAVE, _PULL = {"type": "self"}, {"type": "save", "ability": "wisdom"}, {"type": "pull", "feet": 10}
_AT_ONCE = {"type": "instantaneous"}
EXAMPLES: dict[str, Any] = {
    "unreadable": b"\x89PNG\x81\x8d",
    "invalid-json": b"{'id': 'spark'}",
    "over-limit": {"map": {"width": 5000}, "creatures": [_ORC]},
    "other-edition": {"rules": "2024", "creatures": [_ORC | {"spells": ["witch-bolt"]}]},
    "unknown-kind": {"name": "my-package", "version": "1.0.0"},
    "aralia-format": {"id": "spark", "school": "Evocation", "effects": []},
    "newer-format": _spell(formatVersion=2),
    "duplicate-key": b'{\n  "attackDice": "1d20",\n  "attackDice": "2d6"\n}',
    "unknown-key": _spell({"type": "on_target_move", "movmentType": "willing"}),
    "missing-key": _spell("on_caster_action"),
    "wrong-type": _spell(level="first"),
    "invalid-value": _spell({"type": "on_target_move", "movementType": "wiling"}),
    "schema": _spell(level="1"),
    "duplicate-id": {"creatures": [_ORC, _ORC | {"at": "A2"}]},
    "unknown-reference": {"creatures": [_ORC | {"spells": ["sanctary"]}]},
    "never-fires": _spell("on_target_move", duration=_AT_ONCE),
    "misplaced": _spell("on_target_move", {"type": "cancel"}),
    "no-such-role": _spell("turn_start", _BURN | {"who": "recipient"}),
    "missing-who": _spell({"type": "on_target_attack", "role": "recipient"}),
    "incomplete": _spell("turn_end", when={"type": "distance", "between": ["owner", "target"]}),
    "sustain-conflict": _spell(effects=[_sustain("action"), _sustain("bonus_action")]),
    "bad-square": {"creatures": [_ORC | {"at": "Z1"}]},
    "damaged-save": {"kind": "saved_fight"},
    "bad-step": {"creatures": [_ORC], "steps": [{"do": "dodge", "expect": {"orc.hps": 9}}]},
    "not-canonical": _spell("immediate", _BURN | {"damageType": "Fire"}),
    "not-content": {"Creatures": [_ORC]},
    "unused-settings": {"attackDice": "2d10"},
    "no-effect": _spell("immediate", {"type": "modify", "stat": "speed", "set": 0, "add": 5}),
    "cannot-fire": _spell({"type": "on_target_move", "movementType": "willing", "modes": ["slide"]}),
    "constant-test": _spell("turn_end", when={"type": "hit_points", "atLeast": 10, "atMost": 5}),
    "wrong-timing": _spell("on_save", {"type": "change_roll", "roll": "reroll"}),
    "damage-apart": _spell({"type": "on_attack_hit", "timing": "before"}, _BURN | {"who": "recipient"}),
    "ends-for-all": _spell("immediate", _SAVE | {"onSuccess": [{"type": "end_spell"}]}, targets={"count": 3}),
    "shared-counter": _spell(
        "turn_end",
        {"type": "spend", "counter": "saves"},
        {"type": "if", "when": {"type": "counter", "counter": "saves", "atMost": 0}, "then": [_BURN]},
        counters={"saves": 3},
        targets={"count": 3},
    ),
    "first-target-only": _spell("immediate", _PULL | {"who": "owner", "anchor": "target"}, targets={"count": 3}),
    "still-targeted": _spell("immediate", _SAVE | {"onSuccess": [{"type": "release"}]}, _BURN),
    "tests-owner": _spell(
        "on_attack_hit", _BURN | {"who": "recipient"}, when={"type": "has_flag", "flag": "undead"}, range=_SELF
    ),
    "unclear-default": _spell("immediate", {"type": "attack"}, range={"type": "ranged", "distance": 60}),
    "bonus-overlap": _spell("immediate", *({"type": "modify", "stat": "ac", "add": n} for n in (1, 2))),
    "no-reach": _spell(
        {"type": "on_use", "cost": "action"},
        {"type": "attack", "using": "melee_spell", "who": "recipient", "onHit": [_BURN | {"who": "recipient"}]},
        range=_SELF,
    ),
    "unread-flag": _spell("immediate", {"type": "flag", "flag": "no_reaction"}),
    "unknown-tag": _spell({"type": "on_save", "tag": "concentraton"}, {"type": "change_roll", "roll": "advantage"}),
    "unreachable-step": _spell("turn_end", {"type": "end_spell"}, _BURN),
    "self-trigger": _spell("on_damage_taken"),
    "only-prose": _spell("immediate", {"type": "manual", "text": "It glows."}),
    "never-offered": _spell(castingTime={"unit": "reaction"}),
    "ends-at-once": _spell("immediate", {"type": "modify", "stat": "ac", "add": 2}, duration=_AT_ONCE),
    "unclear-who": _spell({"type": "turn_start", "of": {"side": "enemy"}}),
    "harms-owner": _spell("on_attack_hit", range={"type": "self"}),
    "never-scales": _spell("immediate", _BURN | {"perSlot": "1d6"}, level=0),
    "unread-counter": _spell("turn_end", {"type": "spend", "counter": "uses"}, counters={"uses": 3}),
    "unknown-flag": _spell("turn_end", when={"type": "has_flag", "flag": "disengagin"}),
}

_LIMITS = f"""\
## Limits

Past one of these a file is refused at once, with `over-limit` or, for dice, `invalid-value`.

| What | At most |
|---|---|
| A content file | {limits.FILE_BYTES:,} bytes |
| A saved game or event log | {limits.SAVE_BYTES:,} bytes |
| JSON nesting | {limits.NESTING} levels |
| Dice | 10 terms, 999 dice a term, 1,000 sides |
| A map | {limits.MAP_SIDE:,} by {limits.MAP_SIDE:,} squares |
| Creatures in a fight | {limits.CREATURES:,} |
| Named targets of a spell, before upcasting | {limits.TARGETS} |
| More targets for each higher slot | 10 |
| A distance | {limits.FEET:,} feet |
| A teleport | {limits.TELEPORT_FEET:,} feet |
| An area or a zone | {limits.AREA:,} feet |
| A weapon's reach | {limits.REACH} feet |
| A creature's speed | {limits.SPEED:,} feet |
| Attacks for one action | 100 |
| A creature's level | 30 |
| A duration; a casting time | 100,000 of its unit; 10,000 |
| A `percent` | 1,000 |
| Numbers in one term, or in `plus` | 10 |
| An id or a label; a text | 80 characters; 20,000 |
| Routines in a file | {limits.ROUTINES}, which written out come to {limits.STEPS:,} steps |
| Any other number | {limits.NUMBER:,} |

One file reports at most {limits.PROBLEMS:,} errors, and as many warnings.

In play, a command past one of these is refused as `over_limit`. `Engine`, and an answer to a question, raise
`LimitError` instead.

| What | At most |
|---|---|
| Dice rolled by one act | {limits.DICE:,} |
| Steps run by one act | {limits.STEPS_RUN:,} |
| Different effects that set each other off, one inside the other | {limits.CHAIN:,} |
| Squares looked at to find one move's path | {limits.SEARCH:,} |

A chain is a loop once more than {limits.REPEATS} of its links repeat: the same effect, owner and creature heard.
`TriggerLoopError` names the effects in it.

A command can be {MAX_LENGTH:,} characters long, and the last {UNDO_DEPTH:,} can be undone.
"""


def _diagnose(code: str) -> Diagnostic:
    example, path = EXAMPLES[code], Path("pack/example.json")
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(example if isinstance(example, bytes) else json.dumps(example, indent=2).encode())
    beside = path.with_name("fight.json")
    beside.write_text(json.dumps({"creatures": [_ORC]}))
    try:
        if code == "damaged-save":
            Combat.load(path)
        report = (
            validate_schemas([path])
            if code == "schema"
            else validate(path.parent if code in ("not-content", "unused-settings") else path)
        )
        found = report.diagnostics
    except ContentError as error:
        found = list(error.diagnostics[:1])
    assert [diagnostic.code for diagnostic in found] == [code], found
    return found[0]


def page() -> str:
    """docs/reference/codes.md."""
    lines = [NOTICE, "# Diagnostic codes", "", "What `triggers validate` can report. Codes are stable; wording is not."]
    lines += [
        "Errors stop a file from loading. Warnings do not: `--strict` fails on them, and `--ignore CODE` hides one.",
        'A file that means what it is warned of lists the code in its own `accept`, as in `"accept": ["only-prose"]`.',
        "",
    ]
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for title, codes in ("Errors", ERRORS), ("Warnings", WARNINGS):
            lines += [f"## {title}", ""]
            for code, meaning in codes.items():
                if code == "not-fired":
                    lines += [f"### `{code}`", "", meaning, ""]
                    continue
                with contextlib.redirect_stdout(io.StringIO()) as shown:
                    print_diagnostics([_diagnose(code)])
                lines += [
                    f"### `{code}`",
                    "",
                    meaning,
                    "",
                    "```text",
                    shown.getvalue().replace("\\", "/").rstrip(),
                    "```",
                    "",
                ]
    return "\n".join([*lines, _LIMITS])
