"""Encounter files. With `steps`, an encounter is a scenario."""

from typing import Annotated, Any, Literal

from pydantic import Field

from triggers.content import limits, shelf
from triggers.content.creatures import CreatureSpec, StatBlock
from triggers.content.model import Choice, Maybe, Model, has_key, object_or
from triggers.content.settings import PRESETS, Settings
from triggers.content.spell import Feature, File, Spell
from triggers.content.words import PATTERNS, Count, SquareText, Text

_DIE_PATTERN = r"^d[1-9][0-9]{0,3}$"
PATTERNS[_DIE_PATTERN] = 'a die, such as "d20"'
_Side = Annotated[int, Field(ge=1, le=limits.MAP_SIDE)]
_Rolls = dict[Annotated[str, Field(pattern=_DIE_PATTERN)], list[Count]]
_Preset = Annotated[Text, Field(examples=[*PRESETS, "combat.json"])]


class MapSpec(Model):
    """The grid. `A1` is the top left square."""

    width: _Side = Field(12, description="Columns.")
    height: _Side = Field(12, description="Rows.")
    blocked: list[SquareText] = Field([], description="Walls: squares that stop movement and sight.")
    difficult: list[SquareText] = Field([], description="Squares that cost double to step onto.")
    half_cover: Maybe[list[SquareText]] = Field(None, description="Squares that give +2 to whoever is behind them.")
    three_quarters_cover: Maybe[list[SquareText]] = Field(None, description="Squares that give +5.")


class ScenarioStep(Model):
    """One command of a scenario, the dice that it rolls, and what must then be true."""

    do: Text = Field(description="The command.")
    rolls: _Rolls = Field({}, description="The faces rolled during this step, in order, by die size.")
    expect: dict[str, Any] = Field({}, description="What must be true after it, such as `orc.hp` or `asks`.")
    note: Maybe[Text] = Field(None, description="A remark for the reader.")


def entry_kind(document: dict[str, Any]) -> Literal["spell", "feature"]:
    """Whether an object with effects is a spell or a feature: by its `kind`, or else by its keys."""
    kind = str(document.get("kind", "")).strip().lower()
    if kind in ("spell", "feature"):
        return "spell" if kind == "spell" else "feature"
    if isinstance(base := document.get("from"), str) and base in shelf.paths():
        return "spell" if shelf.kind_of(base) == "spell" else "feature"
    return "spell" if "level" in document or "castingTime" in document else "feature"


def _content_arm(value: Any) -> str:
    if isinstance(value, dict):
        return f"<{entry_kind(value)}>"
    return f"<{value.kind}>" if isinstance(value, Spell | Feature) else "<path>"


_IS_SPELL = {
    "if": has_key("kind"),
    "then": {"type": "object", "properties": {"kind": {"const": "spell"}}},
    "else": {"anyOf": [has_key("level"), has_key("castingTime")]},
}
_ENTRY_ARMS = {"<spell>": Spell, "<feature>": Feature}
InlineEntry = Annotated[Spell | Feature, Choice(_ENTRY_ARMS, _content_arm, {"<spell>": _IS_SPELL}, "spell or feature")]
_IS_A_BLOCK = {"type": "object", "required": ["kind"], "properties": {"kind": {"const": "creature"}}}


def _item_arm(value: Any) -> str:
    kind = str(value.get("kind")).strip().lower() if isinstance(value, dict) else None
    if kind == "creature" or isinstance(value, StatBlock):
        return "<creature>"
    return "<entry>" if isinstance(value, dict | Spell | Feature) else "<path>"


_Content = Annotated[
    str | Spell | Feature | StatBlock,
    Choice(
        {"<creature>": StatBlock, "<entry>": InlineEntry, "<path>": Text},
        _item_arm,
        {"<creature>": _IS_A_BLOCK, "<entry>": {"type": "object"}},
    ),
]


class Encounter(File):
    """A fight, set up. With `steps` it is a scenario, which is a test."""

    kind: Literal["encounter", "scenario"] = Field("encounter", description="What kind of file this is.")
    name: Text = Field("Encounter", description="One line that says what it is, or what it tests.")
    description: Maybe[Text] = Field(None, description="Free text.")
    rules: Maybe[Annotated[Settings | str, object_or(Settings, _Preset)]] = Field(
        None, description='Settings: inline, a path relative to this file, or a preset: "5e", "2014" or "2024".'
    )
    content: list[_Content] = Field(
        [], description="More spells, features and stat blocks: files or folders relative to this file, or inline."
    )
    map: MapSpec = Field(default_factory=MapSpec.model_construct, description="The grid.")
    creatures: list[CreatureSpec] = Field(
        min_length=1,
        max_length=limits.CREATURES,
        description="In turn order, unless they give `initiative`. The first one's turn has begun.",
    )
    rolls: Maybe[_Rolls] = Field(None, description="In a scenario, the faces rolled before its first step.")
    steps: list[ScenarioStep] = Field([], description="The commands of a scenario.")
