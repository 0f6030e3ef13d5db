"""The manual's reference of the spell format, made from the models."""

import inspect
import json
from collections.abc import Iterator
from typing import Any

from manual import NOTICE
from triggers import schema
from triggers.content import amounts, areas, effect, extents, spell
from triggers.content.conditions.base import CONDITIONS
from triggers.content.conditions.creatures import HitPoints
from triggers.content.creatures import (
    AgainstPlainWeapons,
    CreatureSpec,
    ExtraDamage,
    FeatureVersion,
    InnateSpell,
    StatBlock,
    WeaponSpec,
)
from triggers.content.encounter import Encounter, MapSpec, ScenarioStep
from triggers.content.model import Model, Word
from triggers.content.settings import DisengageSettings, OpportunitySettings, Settings
from triggers.content.steps.base import STEPS
from triggers.content.steps.branching import ChoiceOption
from triggers.content.steps.creatures import Scaling
from triggers.content.steps.health import Damage, MoreDamage
from triggers.content.steps.lasting import AddCondition, Flag, TurnEdge
from triggers.content.steps.rolls import Leap, Rival, Row, Save
from triggers.content.triggers.attacks import OnTargetAttack
from triggers.content.triggers.base import TRIGGERS, Filter
from triggers.content.triggers.casting import SustainCost
from triggers.content.triggers.movement import OnTargetMove
from triggers.content.words import PATTERNS

_INTRO = """\
Every key, trigger, condition and step of a spell or feature file. Keys are camelCase, values snake_case, ids
kebab-case, and distances are in feet. The [tutorial](../tutorial.md) is the place to start.

One set of **roles** serves triggers, conditions and steps:

| Role | Is |
|---|---|
| `owner` | The caster, or the creature that has the feature. |
| `target` | The spell's target: the one listened to under `of: target`, and otherwise all of them. A feature, and a \
spell of range `self`, target their owner. A spell with only a `zone` has none. |
| `actor`, `recipient` | The two sides of the event being answered, as each trigger says. A reaction spell's first \
effects answer the event that it was cast on. |
| `selected` | Those found by a `select` step, or run into by a zone. |

A step acts on `target` unless it says `who`, nested steps too. Under `role: recipient` it must say.
"""
_NUMBERS = """\
Wherever a key takes a Number, it takes any of these. An amount's `dice` takes dice or a term.

| Form | Example | Is |
|---|---|---|
| A whole number | `3` | |
| Dice | `"1d8+2"` | Only where something is rolled: damage, healing, temporary hit points, \
and changes to a roll or to damage. |
| A name | `"level"` | The owner's `level`, `proficiency`, `spell_modifier`, `size` (0 for tiny), \
or modifier of an ability; this casting's `slot`; the `spell_level` of the cast being answered; \
or the `damage` or `half_damage` \
being answered, or else dealt so far; or what this effect has `prevented` of it. |
| A term | `{"type": "half", "of": "level"}` | One of those below, which hold Numbers in turn. |
| An [amount](#amount) | `{"dice": "1d6", "perSlot": "1d6"}` | Dice, or a flat number, that grow. |
| A [base and more](#baseplus) | `{"base": 8, "plus": ["proficiency", "wisdom"]}` | Short for a `sum` of `stat`s. |

A critical hit doubles all the dice in an amount, and no number. Results are kept within a billion either way."""
_SCALARS = {"integer": "number", "boolean": "true, false", "string": "text", "object": "object"}
_PATTERN_NAMES = {
    "dice": "dice",
    "an id": "id",
    "a label": "label",
    "a square": "square",
    "a slot": "slot",
    "a level": "level",
    "a die": "die",
}


def _without_parameters(node: Any) -> Any:
    if isinstance(node, dict) and node.get("if") == {"$ref": "#/$defs/Parameter"}:
        node = {key: value for key, value in node.items() if key not in ("if", "else")} | node["else"]
    if isinstance(node, dict):
        return {key: _without_parameters(value) for key, value in node.items() if key != "examples"}
    return node


class _Writer:
    def __init__(self, *, is_elsewhere: bool = False) -> None:
        self.is_elsewhere = is_elsewhere
        self.schemas: dict[str, Any] = {}
        for kind in "encounter", "feature", "combat", "spell":
            document = _without_parameters(schema(kind))
            self.schemas |= document["$defs"] | {document["title"]: document}

    def properties(self, model: type[Model]) -> dict[str, Any]:
        found = (
            node for node in self.schemas.values() if node.get("description") == inspect.cleandoc(model.__doc__ or "")
        )
        node = next(found)
        return {key: value | {"required": key in node.get("required", ())} for key, value in node["properties"].items()}

    def takes(self, node: dict[str, Any]) -> str:
        if node.get("$ref") == "#/$defs/JsonValue":
            return "any JSON"
        if "$ref" in node:
            name = node["$ref"].rpartition("/")[2]
            anchor = {
                "Step": "steps",
                "Condition": "conditions",
                "Trigger": "triggers",
                "Term": "numbers",
                "Number": "numbers",
            }.get(name, name.lower())
            page = "spells.md" if name in ("Spell", "Feature") or (name == "Step" and self.is_elsewhere) else ""
            return f"[{name.removesuffix('Spec')}]({page}#{anchor.removesuffix('spec')})"
        if "if" in node and "then" in node:
            return f"{self.takes(node['else'])}, or {self.takes(node['then'])}"
        if values := node.get("enum") or ([node["const"]] if "const" in node else None):
            shown = [f"`{value}`" if isinstance(value, str) else json.dumps(value) for value in values]
            return (
                "[warning code](codes.md#warnings)"
                if "no-effect" in values
                else "damage type"
                if "acid" in values
                else "status condition"
                if "prone" in values
                else ", ".join(shown)
            )
        if node.get("type") == "array":
            return f"list of {self.takes(node['items'])}"
        if "propertyNames" in node:
            return f"map of {self.takes(node['propertyNames'])} to {self.takes(node['additionalProperties'])}"
        meaning = PATTERNS.get(node.get("pattern", ""), "")
        named = (name for start, name in _PATTERN_NAMES.items() if meaning.startswith(start))
        return next(named, _SCALARS.get(node.get("type", ""), "anything"))

    def table(self, properties: dict[str, Any]) -> Iterator[str]:
        if not properties:
            return
        yield from ("| Key | Takes | Default | Meaning |", "|---|---|---|---|")
        for key, node in properties.items():
            default = (
                "required"
                if node["required"]
                else f"`{json.dumps(node['default'])}`"
                if node.get("default") not in (None, [], {})
                else ""
            )
            yield f"| `{key}` | {self.takes(node)} | {default} | {node.get('description', '')} |"
        yield ""

    def part(self, model: type[Model], title: str = "", without: Any = ()) -> Iterator[str]:
        yield from (
            f"### {title or model.__name__.removesuffix('Spec')}",
            "",
            inspect.cleandoc(model.__doc__ or ""),
            "",
        )
        yield from self.table({k: v for k, v in self.properties(model).items() if k not in without})

    def words(self, title: str, lead: str, models: list[type[Word]], shared: dict[str, Any]) -> Iterator[str]:
        """A family of words. Keys that many of them share are described once."""
        yield from (f"## {title}", "", " ".join(f"`{model.word()}`" for model in models), "", lead, "")
        yield from self.table(shared)
        for model in models:
            own = self.properties(model)
            common = [key for key in shared if own.get(key) == shared[key]]
            yield from self.part(model, f"`{model.word()}`", ("type", *common))
            if common:
                yield from (f"Also takes {', '.join(f'`{key}`' for key in common)}.", "")
            yield from ("```json", model.example, "```", "")

    def variants(self, title: str, *models: type[Word]) -> Iterator[str]:
        yield from (f"### {title}", "")
        for model in models:
            yield from (f'**`"type": "{model.word()}"`**: {inspect.cleandoc(model.__doc__ or "")}', "")
            yield from self.table({k: v for k, v in self.properties(model).items() if k != "type"})

    def pick(self, model: type[Model], *keys: str) -> dict[str, Any]:
        return {key: self.properties(model)[key] for key in keys}


def spell_reference() -> str:
    """docs/reference/spells.md."""
    w = _Writer()
    in_spells = w.properties(spell.Spell)
    same = [key for key, node in w.properties(spell.Feature).items() if in_spells.get(key) == node]
    lines = [NOTICE, "# Spell format reference", "", _INTRO, "## Files", "", *w.part(spell.Spell)]
    lines += [
        *w.part(spell.Feature, without=same),
        "It also takes a spell's other keys, except `level`, `castingTime` and `castOn`.",
        "",
    ]
    lines += [*w.part(effect.Effect), *w.part(extents.CastingTime), *w.part(effect.CastOn)]
    lines += w.variants("Range", extents.SelfRange, extents.TouchRange, extents.Ranged)
    lines += w.variants("Duration", extents.Instantaneous, extents.Timed, extents.Permanent)
    for model in extents.Span, effect.Targets, areas.Area, areas.Zone, areas.Ward:
        lines += w.part(model)
    shared = w.pick(OnTargetMove, "of", "frequency", "group", "priority", "movementType", "modes")
    shared |= w.pick(OnTargetAttack, "range", "source", "tag", "duringCast")
    lines += w.words("Triggers", "Keys that several triggers take:", list(TRIGGERS), shared)
    shared = w.pick(HitPoints, "who", "atLeast", "atMost")
    lines += w.words("Conditions", "Keys that several conditions take:", list(CONDITIONS), shared)
    shared = w.pick(Damage, "who", "dice", "perSlot", "atSlot", "atLevel", "plus") | w.pick(Flag, "until", "outlasts")
    shared |= w.pick(Save, "onFail", "onSuccess")
    lines += w.words("Steps", "Keys that several steps take:", list(STEPS), shared)
    lines += w.words("Numbers", _NUMBERS, list(amounts.TERMS), {})
    lines += [*w.part(amounts.Amount), *w.part(amounts.BasePlus), "## Parts", ""]
    for model in Filter, SustainCost, TurnEdge, ChoiceOption, Rival, Row, Leap, MoreDamage, Scaling:
        lines += w.part(model)
    damage = w.properties(Damage)["damageType"]["enum"]
    statuses = w.properties(AddCondition)["condition"]["enum"]
    for title, values in ("Damage types", [v for v in damage if v != "same"]), ("Status conditions", statuses):
        lines += [f"### {title}", "", " ".join(f"`{value}`" for value in values), ""]
    return "\n".join(lines)


def encounter_reference() -> str:
    """docs/reference/encounters.md."""
    w = _Writer(is_elsewhere=True)
    lines = [NOTICE, "# Encounter and settings reference", ""]
    lines += [
        "Every key of an encounter, a stat block and `combat.json`. [Scenarios](../scenarios.md) shows them in use.",
        "",
    ]
    lines += ["## Encounters", ""]
    lines += [*w.part(Encounter), *w.part(CreatureSpec), *w.part(StatBlock, without=w.properties(CreatureSpec))]
    lines += ["It also takes a creature's other keys, except `team` and `at`.", ""]
    for model in FeatureVersion, WeaponSpec, ExtraDamage, AgainstPlainWeapons, InnateSpell, MapSpec, ScenarioStep:
        lines += w.part(model)
    lines += [
        "## combat.json",
        "",
        "[The rules](../rules.md#presets) say what each preset sets.",
        "",
    ]
    for model in Settings, OpportunitySettings, DisengageSettings:
        lines += w.part(model)
    return "\n".join(lines)
