"""Encounters with the files that they name looked up in the pack, so that the library never opens one itself."""

import posixpath
from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from triggers import Feature, Spell, schema, validate
from triggers.workbench.errors import Fault, Json
from triggers.workbench.sources import ENTRY_KINDS, Source, bundled, library_of

Sources = Mapping[str, Source]
_MALFORMED = "wrong-type", "missing-key", "unknown-key"


class Unresolved(Fault):
    """A path in an encounter that leads to nothing usable."""

    def __init__(self, pointer: str, message: str) -> None:
        super().__init__(message)
        self.pointer = pointer


class Resolved(NamedTuple):
    """An encounter that names no file, and the files that its `content` named."""

    encounter: Json
    content: list[Source]


@cache
def presets() -> list[str]:
    """The names that `rules` takes."""
    return list(schema("combat")["properties"]["preset"]["enum"])


def resolve(encounter: Json, path: str, sources: Sources) -> Resolved:
    """Follow the paths of an encounter that stands at `path`. Raises `Unresolved`."""
    whole, named = dict(encounter), dict[str, Source]()
    rules, content = whole.get("rules"), whole.get("content")
    if isinstance(rules, str) and rules.strip().lower() not in presets():
        whole["rules"] = _files(rules, path, sources, "/rules")[0].data
        if not isinstance(whole["rules"], dict):
            raise Unresolved("/rules", f'"{rules}" holds no settings.')
    if content is not None:
        items = content if isinstance(content, list) else [content]
        whole["content"] = [item for item in items if isinstance(item, dict)]
        for index, item in enumerate(items):
            for one in () if isinstance(item, dict) else _files(str(item), path, sources, f"/content/{index}"):
                named[one.path] = one
    return Resolved(whole, [one for one in named.values() if one.kind in ENTRY_KINDS])


def _files(name: str, path: str, sources: Sources, pointer: str) -> list[Source]:
    goal = posixpath.normpath(posixpath.join(posixpath.dirname(path), name.replace("\\", "/")))
    if goal.startswith("/") or goal.split("/")[0] == "..":
        raise Unresolved(pointer, f'"{name}" is outside the pack, and the workbench reads only inside it.')
    found = [one for other, one in sources.items() if goal in (".", other) or other.startswith(f"{goal}/")]
    if not found:
        raise Unresolved(pointer, f'There is no file "{name}" in the pack.')
    if broken := next((one for one in found if one.error), None):
        raise Unresolved(pointer, f"{broken.path} has an error: {broken.error}")
    return found


def self_contained(setup: Json) -> Json:
    """A setup from the page, which must name no file."""
    return resolve(setup, "", {}).encounter


def opened(path: str, pointer: str, sources: Sources) -> Json:
    """An encounter or a scenario of the pack, as the record of a fight."""
    if path not in sources or pointer not in sources[path].members or sources[path].kind != "encounter":
        raise Fault(f"{path} holds no encounter that can be read.")
    encounter, content = resolve(sources[path].members[pointer], path, sources)
    # A fault in what a step says is left for playing to show, at that step.
    for found in validate(encounter, content=library_of(content)).diagnostics:
        if found.code in _MALFORMED:
            raise Fault(f"{path} has an error: {found.text}")
    steps, rolls = encounter.pop("steps", []), encounter.pop("rolls", {})
    setup = {key: value for key, value in encounter.items() if key not in ("$schema", "kind")}
    played = [
        {"do": step["do"], "rolls": step.get("rolls", {}), "refused": bool(step.get("expect", {}).get("refused"))}
        for step in steps
    ]
    scope = [one.path for one in content] if steps else None
    return {"setup": setup, "scope": scope, "steps": [{"do": "", "rolls": rolls}, *played]}


def give(creature: Json, entry: Spell | Feature, sources: Sources) -> Json:
    """A creature that also has a spell, with slots to cast it, or a feature."""
    key = "spells" if isinstance(entry, Spell) else "features"
    known = _stated(creature, key, sources) or []
    given = creature | {key: known if entry.id in known else [entry.id, *known]}
    if isinstance(entry, Spell) and entry.level:
        slots = _stated(creature, "slots", sources) or {}
        given["slots"] = slots | {str(entry.level): slots.get(str(entry.level)) or 2}
    return given


def _stated(creature: Json, key: str, sources: Sources) -> Any:
    """A key of a creature, or else of the stat block that it comes from."""
    files = (one for one in (*bundled().values(), *sources.values()) if one.kind == "creature")
    blocks = {block.get("id"): block for one in files for block in one.members.values()}
    while key not in creature and creature.get("from") in blocks:
        creature = blocks.pop(creature["from"])
    return creature.get(key)
