"""The monsters of 5e-database. Its structured attacks are not read."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from triggers.content.words import ABILITIES
from triggers.importing.common import Json
from triggers.importing.files import NotConvertible
from triggers.importing.monsters.record import (
    DEFENSES,
    Found,
    Kind,
    Paragraph,
    Record,
    members,
    place,
    rows,
    table,
    text,
)

_KINDS: dict[str, Kind] = {
    "special_abilities": "trait",
    "actions": "action",
    "bonus_actions": "bonus_action",
    "reactions": "reaction",
    "legendary_actions": "legendary",
    "mythic_actions": "other",
    "lair_actions": "other",
}


def find(files: dict[Path, Any]) -> Iterator[Found]:
    """Every monster in some files."""
    for path, data in files.items():
        if any(map(_is_monster, items := members(data))):
            yield from (Found(path, place(index, item), partial(_record, item)) for index, item in enumerate(items))


def _is_monster(item: Any) -> bool:
    is_ours = isinstance(item, dict) and not item.keys() & {"ability_scores", "slug"}
    return is_ours and bool(item.keys() & {"hit_points", "challenge_rating"})


def _record(data: Any) -> Record:
    if not isinstance(data, dict):
        raise NotConvertible("A monster should be an object.")
    url = text(data.get("url"))
    armor = data.get("armor_class")
    bonuses = {text(row.get("proficiency")).lower(): row.get("value") for row in rows(data, "proficiencies")}
    named = {tuple(name.replace("-", " ").replace(":", "").split()): value for name, value in bonuses.items()}
    return Record(
        name=text(data.get("name")),
        key=text(data.get("index")),
        credit=f"5e-database (github.com/5e-bits/5e-database){url and ', ' + url}",
        edition=next((year for year in ("2024", "2014") if f"/{year}/" in url), None),
        figures={
            "hp": data.get("hit_points"),
            "ac": _armor(rows(data, "armor_class")) if isinstance(armor, list) else armor,
            "size": data.get("size"),
            "type": data.get("type"),
            "challenge": data.get("challenge_rating"),
            "proficiency": data.get("proficiency_bonus"),
        },
        scores={name: data.get(name) for name in ABILITIES},
        saves={words[-1]: value for words, value in named.items() if words[:1] == ("saving",)},
        skills={"_".join(w).removeprefix("skill_"): value for w, value in named.items() if w[:1] != ("saving",)},
        speeds={name: value for name, value in table(data, "speed").items() if name != "hover"},
        senses={name: value for name, value in table(data, "senses").items() if name != "passive_perception"},
        defenses={ours: text(data.get(theirs)) for ours, theirs in DEFENSES.items()},
        paragraphs=[_paragraph(kind, row) for key, kind in _KINDS.items() for row in rows(data, key)]
        + _other_armor(rows(data, "armor_class") if isinstance(armor, list) else []),
    )


def _armor(entries: list[Json]) -> Any:
    """What it wears, rather than what a spell or a condition would give it."""
    worn = [entry for entry in entries if entry.get("type") == "armor"]
    return next((entry.get("value") for entry in worn + entries), None)


def _other_armor(entries: list[Json]) -> list[Paragraph]:
    states = [entry for entry in entries[1:] if entry.get("type") == "condition"]
    return [Paragraph("other", f"Armor class while {text(entry.get('condition')).lower()}", "") for entry in states]


def _paragraph(kind: Kind, row: Json) -> Paragraph:
    prose = text(row.get("desc"))
    if prose.endswith(":"):
        # The list of spells is then only in the fields.
        for spell in rows(table(row, "spellcasting"), "spells"):
            level = f" (level {spell['level']} version)" if spell.get("level") else ""
            prose += f"\n{_usage(spell) or 'at will'}: {text(spell)}{level}"
    return Paragraph(kind, text(row.get("name")), prose, _usage(row))


def _usage(row: Json) -> str:
    usage = table(row, "usage")
    wordings = {
        "per day": f"{usage.get('times')}/day"
        + f" or {usage.get('times_in_lair')}/day in lair" * ("times_in_lair" in usage),
        "recharge on roll": f"recharge {usage.get('min_value')}",
        "recharge after rest": "recharges after a rest",
    }
    return wordings.get(text(usage.get("type")), text(usage.get("type")))
