"""Write the files that are made from the code, or with --check, fail if any has drifted."""

import sys
from pathlib import Path

from manual import api, codes, formats, library
from picture import picture
from typed_dicts import module

from triggers import schema
from triggers.content.kinds import MODELS
from triggers.content.schema import schema_text
from triggers.protocol.schemas import schemas

ROOT = Path(__file__).resolve().parent.parent


def generated() -> dict[str, str]:
    """The text of each generated file, by its path."""
    documents = {kind: schema(kind) for kind in MODELS} | schemas()
    return {f"schemas/{name}.schema.json": schema_text(document) for name, document in documents.items()} | {
        "docs/reference/api.md": api.page(),
        "docs/reference/codes.md": codes.page(),
        "docs/reference/encounters.md": formats.encounter_reference(),
        "docs/reference/library.md": library.page(),
        "docs/play.svg": picture(),
        "docs/reference/spells.md": formats.spell_reference(),
        "triggers/dicts.py": module(),
    }


def main() -> int:
    stale = {name: text for name, text in generated().items() if not _holds(ROOT / name, text)}
    for name, text in stale.items():
        if "--check" in sys.argv:
            print(f"{name} is out of date: run python scripts/generate.py")
        else:
            (ROOT / name).write_text(text, "utf-8", newline="\n")
            print(f"wrote {name}")
    return 1 if stale and "--check" in sys.argv else 0


def _holds(path: Path, text: str) -> bool:
    return path.exists() and path.read_text("utf-8") == text


if __name__ == "__main__":
    sys.exit(main())
