"""Writing files so that a crash never leaves half of one."""

import json
import os
import shutil
import uuid
from pathlib import Path
from typing import Any

_WIDTH = 120


def write_atomically(path: Path, text: str) -> None:
    """Replace `path` with `text`, or raise `OSError` and leave it as it was. It keeps its mode."""
    if path.exists() and not path.is_file():
        # A pipe or a device cannot be replaced, and must not be.
        path.write_text(text, "utf-8", "backslashreplace", "\n")
        return
    path = path.resolve()
    draft = path.with_name(f".{uuid.uuid4()}.tmp")
    try:
        with draft.open("x", encoding="utf-8", errors="backslashreplace", newline="\n") as file:
            if path.exists():
                shutil.copymode(path, draft)
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        if os.path.lexists(draft):
            draft.unlink()


def compact_json(document: dict[str, Any]) -> str:
    """A document as people write one: each part that fits in a line stands on one."""
    return _laid_out(document, "", _WIDTH) + "\n"


def _laid_out(value: Any, indent: str, taken: int) -> str:
    flat = json.dumps(value, ensure_ascii=False)
    if not (isinstance(value, dict | list) and value) or len(indent) + taken + len(flat) < _WIDTH:
        return flat
    inner = f"{indent}  "
    keyed = (
        [(f"{json.dumps(k)}: ", v) for k, v in value.items()] if isinstance(value, dict) else [("", v) for v in value]
    )
    lines = ",\n".join(f"{inner}{key}{_laid_out(item, inner, len(key))}" for key, item in keyed)
    return f"{flat[0]}\n{lines}\n{indent}{flat[-1]}"
