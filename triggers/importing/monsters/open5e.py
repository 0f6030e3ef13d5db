"""Open5e's monsters: the tables of its data files, and the replies of its API. Its rows of attacks are not read."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from triggers.content.words import ABILITIES, SKILLS
from triggers.importing.common import Json, Note
from triggers.importing.files import NotConvertible
from triggers.importing.monsters.phrases import plain
from triggers.importing.monsters.record import (
    DEFENSES,
    Found,
    Kind,
    Paragraph,
    Record,
    members,
    number,
    place,
    rows,
    table,
    text,
)
from triggers.wording import listing

_KINDS: dict[str, Kind] = {
    "action": "action",
    "bonus action": "bonus_action",
    "reaction": "reaction",
    "legendary action": "legendary",
}
_PLAIN = {"resistances": "nonmagical_attack_resistance", "immunities": "nonmagical_attack_immunity"}
_SPEEDS = ("walk", "fly", "swim", "climb", "burrow")
_SENSES = ("blindsight", "truesight", "darkvision", "tremorsense")


def find(files: dict[Path, Any]) -> Iterator[Found]:
    """Every monster in some files. One from a data file is joined with its rows in the other tables."""
    tables: dict[tuple[Path, str, str], list[Json]] = defaultdict(list)
    for path, data in files.items():
        for row in filter(_is_row, members(data)):
            owner = row["fields"].get("parent", row.get("pk"))
            tables[path.resolve().parent, _model(row), text(owner)].append(row["fields"])
    with_actions = {folder for folder, model, _ in tables if model == "creatureaction"}

    def joined(folder: Path, row: Json) -> Record:
        if folder not in with_actions:
            raise NotConvertible("Its actions are in CreatureAction.json, which was not read. Give the whole folder.")
        fields, key = row["fields"], text(row.get("pk"))
        book = next(iter(tables[folder, "document", text(fields.get("document"))]), None)
        parts = {"actions": tables[folder, "creatureaction", key], "traits": tables[folder, "creaturetrait", key]}
        return _record({**fields, **parts, "key": key, "document": book or fields.get("document")})

    for path, data in files.items():
        items = members(data)
        if any(_is_row(item) and _model(item) == "creature" for item in items) or any(map(_is_reply, items)):
            for index, item in enumerate(items):
                if not _is_row(item):
                    yield Found(path, place(index, item), partial(_record, item))
                elif _model(item) == "creature":
                    yield Found(path, place(index, item["fields"]), partial(joined, path.resolve().parent, item))


def is_part(data: Any) -> bool:
    """Whether a file is one of the tables, which may hold no monster and still belong to the source."""
    return any(map(_is_row, members(data)))


def _is_row(item: Any) -> bool:
    return isinstance(item, dict) and "model" in item and isinstance(item.get("fields"), dict)


def _model(row: Json) -> str:
    return text(row["model"]).rpartition(".")[2].lower()


def _is_reply(item: Any) -> bool:
    return isinstance(item, dict) and "index" not in item and bool(item.keys() & {"hit_points", "ability_scores"})


def _record(data: Any) -> Record:
    if not isinstance(data, dict):
        raise NotConvertible("A monster should be an object.")
    if "slug" in data and "strength" in data:
        raise NotConvertible("This is from version 1 of the API. Save the reply of /v2/creatures/ instead.")
    book = data["document"] if isinstance(data.get("document"), dict) else {"name": data.get("document")}
    system = text(book.get("gamesystem")) or text(book)
    figures = {"hp": "hit_points", "ac": "armor_class", "size": "size", "type": "type"}
    figures |= {"proficiency": "proficiency_bonus", "initiativeBonus": "initiative_bonus"}
    challenge = [data.get(f"challenge_rating{form}") for form in ("", "_decimal", "_text")]
    actions = sorted(rows(data, "actions"), key=lambda row: number(row.get("order_in_statblock"), "order") or 0)
    defenses = data | table(data, "resistances_and_immunities")
    return Record(
        name=text(data.get("name")),
        key=text(data.get("key")),
        credit=_credit(book),
        edition=next((year for year in ("2024", "2014") if year in system), None),
        figures={ours: data.get(theirs) for ours, theirs in figures.items()}
        | {"challenge": next((value for value in challenge if value is not None), None)},
        scores=table(data, "ability_scores") or {name: data.get(f"ability_score_{name}") for name in ABILITIES},
        saves=table(data, "saving_throws") or {name: data.get(f"saving_throw_{name}") for name in ABILITIES},
        skills=table(data, "skill_bonuses") or {name: data.get(f"skill_bonus_{name}") for name in SKILLS},
        speeds={name: (table(data, "speed") or data).get(name) for name in _SPEEDS},
        senses={name: data.get(f"{name}_range") for name in _SENSES},
        defenses={ours: _defense(defenses, ours) for ours in DEFENSES},
        paragraphs=[Paragraph("trait", text(row.get("name")), text(row.get("desc"))) for row in rows(data, "traits")]
        + [_action(row) for row in actions],
        notes=[*_unshown(defenses)],
    )


def _credit(book: Json) -> str:
    parts = [text(book.get(key)) for key in ("name", "publisher", "licenses", "permalink")]
    return ", ".join([*filter(None, parts), "by way of Open5e"]) if any(parts) else "Open5e"


def _defense(data: Json, ours: str) -> str:
    """The text for display, as only that says which of the types are those of plain weapons."""
    if shown := text(data.get(f"{DEFENSES[ours]}_display")):
        return shown
    listed = text(data.get(DEFENSES[ours])).lower().split("; ")
    if not data.get(_PLAIN.get(ours, "")):
        return "; ".join(listed)
    physical = ("bludgeoning", "piercing", "slashing")
    return "; ".join(
        [*(kind for kind in listed if kind not in physical), f"{' '.join(physical)} from nonmagical attacks"]
    )


def _unshown(data: Json) -> Iterator[Note]:
    for ours, theirs in DEFENSES.items():
        shown, listed = text(data.get(f"{theirs}_display")).lower(), text(data.get(theirs)).lower().split("; ")
        if shown and (missing := [kind[:20] for kind in listed[:20] if kind not in shown]):
            yield Note("assumed", ours, f"not {listing(missing, 'or')}, which the source lists but does not display")


def _action(row: Json) -> Paragraph:
    limits = table(row, "usage_limits") or {"type": row.get("uses_type"), "param": row.get("uses_param")}
    limit, times = text(limits.get("type")).upper(), number(limits.get("param"), "uses_param")
    kind = _KINDS.get(plain(text(row.get("action_type")).replace("_", " ")) or "action", "other")
    asides = [text(row.get("limited_to_form") or row.get("form_condition"))]
    if limit == "PER_DAY" and times:
        asides.append(f"{times}/day")
    elif limit in ("RECHARGE", "RECHARGE_ON_ROLL") and times:
        asides.append(f"recharge {times}")
    elif limit in ("RECHARGE", "RECHARGE_AFTER_REST"):
        asides.append("recharges after a rest")
    else:
        asides.append(limit)
    if kind == "legendary" and (cost := number(row.get("legendary_action_cost") or row.get("legendary_cost"), "cost")):
        asides.append(f"costs {cost} actions")
    return Paragraph(kind, text(row.get("name")), text(row.get("desc")), "; ".join(filter(None, asides)))
