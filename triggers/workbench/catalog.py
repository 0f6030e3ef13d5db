"""What there is to browse, and where an effect is written."""

from collections.abc import Iterable, Iterator
from typing import Any

from triggers.workbench.errors import Json
from triggers.workbench.pack import Pack, digest
from triggers.workbench.sources import Source, bundled, source

_NOT_CONTENT = "schema", "saved"


def listing(pack: Pack, revision: str | None) -> Json:
    """The pack's files with their texts, unless they are still those of some revision."""
    files = pack.files()
    now = digest(repr([(path, saved.version, saved.fault) for path, saved in files.items()]))
    if now == revision:
        return {"revision": now, "pack": str(pack.root)}
    rows = []
    for path, saved in files.items():
        one = source(path, saved.text)
        if one.kind not in _NOT_CONTENT:
            facts = {"text": saved.text, "version": saved.version, "unread": bool(saved.fault)}
            rows.append(row(one) | facts | {"error": saved.fault or one.error})
    return {"revision": now, "pack": str(pack.root), "files": rows}


def row(one: Source) -> Json:
    """What a file is searched and filtered by. It may be broken in any way."""
    first = next(iter(one.members.values()), {})
    whole = _whole(first) if one.kind in ("spell", "feature") else first
    triggers = (node["trigger"] for _, node in _objects(whole) if isinstance(node.get("trigger"), dict))
    return {
        "path": one.path,
        "kind": "scenario" if one.kind == "encounter" and first.get("steps") else one.kind or "other",
        "id": str(first.get("id", "")),
        "name": str(first.get("name") or first.get("id") or one.path.rpartition("/")[2]),
        "description": str(whole.get("description", "")),
        "level": whole.get("level") if one.kind == "spell" else None,
        "edition": str(whole.get("edition", "")),
        "classes": list(map(str, whole["classes"])) if isinstance(whole.get("classes"), list) else [],
        "triggers": sorted({str(trigger.get("type")) for trigger in triggers}),
    }


def locate(sources: Iterable[Source], entry: str, effect: int | None, trigger: str | None) -> Json | None:
    """The file of a spell or feature, and the pointers of an effect, or else of all that have some trigger."""
    for one in (*sources, *bundled().values()):
        for pointer, node in _objects(one.data) if entry in one.text else ():
            if node.get("id") != entry or "hp" in node or "team" in node:
                continue
            if isinstance(node.get("effects"), list):
                return {"path": one.path, "pointers": [pointer + rest for rest in _effects(node, effect, trigger)]}
            if isinstance(node.get("from"), str) and node["from"] != entry:
                return locate((), node["from"], effect, trigger)
    return None


def _effects(entry: Json, effect: int | None, trigger: str | None) -> list[str]:
    if effect is not None and 0 <= effect < len(entry["effects"]):
        return [f"/effects/{effect}"]
    found = ((pointer, node.get("trigger")) for pointer, node in _objects(entry))
    return [pointer for pointer, one in found if isinstance(one, dict) and one.get("type") == trigger]


def _whole(entry: Json) -> Json:
    """An entry with the keys of the bundled one that it comes from."""
    if "from" not in entry:
        return entry
    bases = (one.data for one in bundled().values() if one.data.get("id") == entry["from"] and one.kind != "creature")
    return _whole(next(bases, {})) | entry


def _objects(value: Any, pointer: str = "") -> Iterator[tuple[str, Json]]:
    if isinstance(value, dict):
        yield pointer, value
    for key, item in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield from _objects(item, f"{pointer}/{key}")
