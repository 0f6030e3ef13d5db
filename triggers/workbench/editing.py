"""What stands beside the editor: diagnostics, plain English, the table of a trial, and new files."""

import re
from collections.abc import Iterator
from pathlib import Path

from triggers import Diagnostic, StatBlock, authoring, describe, to_json, validate
from triggers.trial import try_out
from triggers.workbench.encounters import Sources, Unresolved, resolve
from triggers.workbench.errors import Fault, Json
from triggers.workbench.sources import Source, library_of

TEMPLATES = Path(__file__).with_name("templates")
_FOLDERS = {"spell": "spells", "feature": "features", "creature": "creatures", "encounter": "encounters"}


def check(one: Source, sources: Sources) -> Json:
    """A file's problems, each with a pointer or else a line and a column, and what it says if it loads."""
    others = [other for other in sources.values() if other.path != one.path]
    library = library_of([*others, one])
    problems = [_problem(found) | {"line": found.line, "column": found.column} for found in one.spelling]
    if one.is_json and not one.members:
        problems.append(_error("unknown-kind", "", "A file holds a JSON object, or a list of them."))
    for pointer, member in one.members.items():
        if one.kind_of(member) == "encounter":
            found = list(_check_encounter(member, one.path, sources))
        else:
            found = [_problem(p) | {"pointer": p.pointer} for p in validate(member, content=library).diagnostics]
            found += _clashes(member, one, others)
        problems += (problem | {"pointer": pointer + problem["pointer"]} for problem in found)
    is_sound = all(problem["severity"] != "error" for problem in problems)
    english = [describe(entry, library) for entry in one.entries] if is_sound else []
    return {"kind": one.kind, "problems": problems, "english": "\n\n".join(english), "sound": is_sound}


def _check_encounter(member: Json, path: str, sources: Sources) -> Iterator[Json]:
    try:
        encounter, content = resolve(member, path, sources)
    except Unresolved as fault:
        yield _error("unknown-reference", fault.pointer, str(fault))
        return
    items = member.get("content")
    inline = [i for i, item in enumerate(items) if isinstance(item, dict)] if isinstance(items, list) else [0]
    for found in validate(encounter, content=library_of(content)).diagnostics:
        pointer = re.sub(r"(?<=^/content/)\d+", lambda index: str(inline[int(index[0])]), found.pointer)
        yield _problem(found) | {"pointer": pointer}


def _clashes(member: Json, one: Source, others: list[Source]) -> Iterator[Json]:
    is_block = one.kind_of(member) == "creature"
    for other in others:
        if any(entry.id == member.get("id") and isinstance(entry, StatBlock) == is_block for entry in other.entries):
            yield _error("duplicate-id", "/id", f'The id "{member["id"]}" is also used in {other.path}.')


def _problem(found: Diagnostic) -> Json:
    return {"severity": found.severity, "code": found.code, "text": found.text}


def _error(code: str, pointer: str, text: str) -> Json:
    return {"severity": "error", "code": code, "text": text, "pointer": pointer}


def trials(one: Source, sources: Sources, rules: str) -> list[Json]:
    """What `triggers try` finds for each spell and feature of a file."""
    library = library_of([*sources.values(), one])
    tried = (try_out(entry, library, rules=rules) for entry in one.entries if not isinstance(entry, StatBlock))
    return [
        {
            "name": trial.entry.name,
            "effects": len(trial.entry.effects),
            "rows": [row.to_json() for row in trial.rows],
            "unfired": to_json(trial.unfired),
        }
        for trial in tried
    ]


def templates() -> list[Json]:
    """What a new file can start from."""
    files = [Source(path.name, authoring.read_text(path)) for path in sorted(TEMPLATES.glob("*.json"))]
    return [{"name": one.data["name"], "kind": one.kind, "text": one.text} for one in files]


def practice() -> Json:
    """A fight for a pack that has none."""
    return dict(authoring.parse(authoring.read_text(TEMPLATES.with_name("practice.json")))[0])


def renamed(text: str, name: str) -> tuple[str, str]:
    """The path and the text of a copy of a file, under a new name."""
    original = Source("The original", text)
    if not isinstance(original.data, dict) or original.kind not in _FOLDERS:
        raise Fault("Only a spell, a feature, a stat block or an encounter can be copied, and it must be sound JSON.")
    head = {"name": name} if original.kind == "encounter" else {"id": slug(name), "name": name}
    rest = {key: value for key, value in original.data.items() if key not in (*head, "$schema")}
    return f"{_FOLDERS[original.kind]}/{slug(name)}.json", authoring.compact_json(head | rest)


def slug(name: str) -> str:
    """The id, and the file's name, that goes with a name."""
    if words := re.findall(r"[a-z0-9]+", name.lower().replace("'", "")):
        return "-".join(words)[:60].rstrip("-")
    raise Fault("The name needs a letter from A to Z, or a digit.")
