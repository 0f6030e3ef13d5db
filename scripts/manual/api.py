"""The API reference, made from the signatures and docstrings of the public names."""

import ast
import inspect
import textwrap
from collections.abc import Iterator
from itertools import pairwise
from types import ModuleType
from typing import Any

import triggers
import triggers.authoring
import triggers.simulation
import triggers.testing
import triggers.trial
from manual import NOTICE
from triggers import commands, events, world
from triggers.combat.grid import Grid
from triggers.combat.threats import Threats
from triggers.combat.views.view import Seen, View
from triggers.engine import Pool, Signals
from triggers.engine.acts.foresight import Foreseen
from triggers.engine.hosting.emitters import actions, attacks, casts, creatures, damage, movement, rolls
from triggers.engine.verdicts import Journey
from triggers.narration import Line

_INTRO = """\
The public API is what this page lists: the names that `triggers` exports, its modules `commands`, `events`, `world`,
`dicts`, `testing`, `simulation`, `trial` and `authoring`, and the objects that these hand back. Everything else is
private, and may change.

`Spell`, `Feature`, `StatBlock` and `Settings` are the loaded files: read-only, with the [files' keys](spells.md) as
snake_case attributes, `to_json()`, and on a spell `cost` and `range.feet`. An `Act` is what an emitter returns, and a
`Request` is an `Attack`, `Save`, `Check`, `Damage`, `Displacement` or `Summon`.

`triggers.dicts` has an `Encounter`, a `Creature`, a `Weapon` and the other [parts of an encounter](encounters.md) as
typed dicts.

The guides are [the built-in host](../combat.md) and [your own host](../hosts.md).
"""
_SECTIONS = {
    "Content": "load load_settings with_parameters Library Vocabulary Context describe schema validate"
    " ValidationReport Diagnostic"
    " run_scenario Outcome",
    "The built-in host": "Combat Combatant Square Result MoveResult OpportunityAttack Preview Threat Hazard Footprint",
    "The engine": "Engine Driver AsyncDriver Resolution Question Option CastingInfo DiceSource SeededDice ScriptedDice"
    " Checkpoint Journal simple_world",
    "Verdicts and requests": "Step Attack Cast Save Check Damage Displacement Summon",
    "Narration": "Narrator to_json write_log read_log",
    "Errors": "TriggersError ContentError Refusal HostError LimitError TriggerLoopError DiceError",
}
_HANDED_BACK = {
    "The built-in host": {
        "`Combat.threats`": Threats,
        "`Combat.grid`": Grid,
        "What `Combat.view` returns": View,
        "`View.creatures`": Seen,
    },
    "The engine": {
        "`Engine.movement`": movement.Movement,
        "What `Engine.movement.foresee` returns a list of": Foreseen,
        "What `Engine.movement.walk` returns": Journey,
        "`Engine.attacks`": attacks.Attacks,
        "`Engine.casts`": casts.Casts,
        "`Engine.saves`": rolls.Saves,
        "`Engine.checks`": rolls.Checks,
        "`Engine.damage`": damage.Damages,
        "`Engine.actions`": actions.Actions,
        "`Engine.turns`": creatures.Turns,
        "`Engine.conditions`": creatures.ConditionChanges,
        "`Engine.creatures`": creatures.Creatures,
        "What `Engine.creatures.pools` and `Combat.pools` hold": Pool,
        "`Engine.signals`, `Combat.signals`": Signals,
    },
    "Narration": {"What `Narrator.tell` returns a list of": Line},
}
_ELSEWHERE = {
    "Act",
    "Request",
    "Spell",
    "Feature",
    "StatBlock",
    "Settings",
    "Profile",
    "Weapon",
    "commands",
    "events",
    "world",
}


def _tree(thing: Any) -> Any:
    return ast.parse(textwrap.dedent(inspect.getsource(thing))).body[0]


def _one_line(text: str | None) -> str:
    return " ".join((text or "").split())


def _signature(node: ast.FunctionDef | ast.AsyncFunctionDef, name: str = "") -> str:
    """Parameters and defaults. The annotations are in the code, where editors show them."""
    arguments = node.args
    for argument in (*arguments.posonlyargs, *arguments.args, *arguments.kwonlyargs, arguments.vararg):
        if argument:
            argument.annotation = None
    text = ast.unparse(arguments).removeprefix("self").removeprefix("cls").removeprefix(", ").removesuffix(", /")
    returns = ast.unparse(node.returns).strip("'") if node.returns and not name else "None"
    return f"{name or node.name}({text.removeprefix('/')})" + ("" if returns == "None" else f" -> {returns}")


def _attributes(body: list[ast.stmt]) -> Iterator[tuple[str, str]]:
    for node, after in pairwise([*body, None]):
        targets = (
            node.targets if isinstance(node, ast.Assign) else [node.target] if isinstance(node, ast.AnnAssign) else []
        )
        if isinstance(node, ast.AnnAssign) and "ClassVar" in ast.unparse(node.annotation):
            continue
        text = after.value.value if isinstance(after, ast.Expr) and isinstance(after.value, ast.Constant) else ""
        for name in (part for target in targets for part in getattr(target, "elts", [target])):
            yield ast.unparse(name), _one_line(str(text))


def _members(cls: type) -> Iterator[str]:
    plain: dict[str, str] = {}
    methods: dict[str, str] = {}
    for base in (base for base in reversed(cls.__mro__) if base.__module__.startswith("triggers")):
        body = _tree(base).body
        plain |= dict(_attributes(body))
        for node in (node for node in body if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)):
            text = _one_line(ast.get_docstring(node))
            if node.name == "__init__":
                plain |= {name[5:]: note for name, note in _attributes(node.body) if name.startswith("self.")}
                if (
                    cls in (triggers.Combat, triggers.Engine, triggers.Driver, triggers.AsyncDriver, triggers.Narrator)
                    or "Dice" in cls.__name__
                ):
                    methods[""] = f"- `{_signature(node, cls.__name__)}`" + (f": {text}" if text else "")
            elif any("property" in ast.unparse(decorator) for decorator in node.decorator_list):
                plain[node.name] = text
            elif text and (not node.name.startswith("_") or node.name in ("__getitem__", "__or__")):
                methods[node.name] = f"- `{_signature(node)}`: {text}"
    plain = {name: text for name, text in plain.items() if name.isidentifier() and not name.startswith("_")}
    if "" in methods:
        yield methods.pop("")
    if bare := [f"`{name}`" for name, text in plain.items() if not text]:
        yield f"- {', '.join(bare)}"
    yield from (f"- `{name}`: {text}" for name, text in plain.items() if text)
    yield from methods.values()


def _entry(thing: Any, title: str = "") -> Iterator[str]:
    is_class = inspect.isclass(thing)
    yield from (f"### {title or f'`{thing.__name__ if is_class else _signature(_tree(thing))}`'}", "")
    yield from (inspect.cleandoc(thing.__doc__), "")
    if is_class and (members := list(_members(thing))):
        yield from (*members, "")


def _module(module: ModuleType, things: list[Any]) -> Iterator[str]:
    yield from (f"## `{module.__name__}`", "", inspect.cleandoc(module.__doc__ or ""), "")
    for thing in things:
        if inspect.isclass(thing) or inspect.isfunction(thing):
            yield from _entry(thing)


def _table(module: ModuleType, classes: list[type], skip: set[str]) -> Iterator[str]:
    yield from _module(module, [])
    yield from ("| Class | Fields | Meaning |", "|---|---|---|")
    for cls in classes:
        fields = ", ".join(f"`{name}`" for name in cls.__dataclass_fields__ if name not in skip)  # type: ignore[attr-defined]
        yield f"| `{cls.__name__}` | {fields} | {_one_line(cls.__doc__)} |"
    yield ""


def page() -> str:
    """docs/reference/api.md."""
    listed = {name for names in _SECTIONS.values() for name in names.split()}
    assert listed | _ELSEWHERE == set(triggers.__all__), "give every public name its place in the reference"
    lines = [NOTICE, "# API reference", "", _INTRO]
    for section, names in _SECTIONS.items():
        lines += [f"## {section}", ""]
        lines += (line for name in names.split() for line in _entry(getattr(triggers, name)))
        lines += (line for title, cls in _HANDED_BACK.get(section, {}).items() for line in _entry(cls, title))
    lines += _table(commands, list(commands.VERBS.values()), {"by", "verb", "bare", "is_referees"})
    lines += _table(
        events, [*events.TYPES.values(), events.Roll, events.DamagePart, events.Silence], {"id", "cause", "timing"}
    )
    lines += _module(world, [cls for cls in vars(world).values() if getattr(cls, "__module__", "") == world.__name__])
    for module in triggers.testing, triggers.simulation, triggers.trial, triggers.authoring:
        lines += _module(module, [getattr(module, name) for name in module.__all__])
    return "\n".join(lines)
