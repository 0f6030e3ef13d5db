"""Writing files so that a crash never leaves half of one."""

import errno
import json
import os
import shutil
import sys
import time
import uuid
from contextlib import suppress
from pathlib import Path
from typing import Any

DEVICES = frozenset({"con", "prn", "aux", "nul", *(f"{port}{n}" for port in ("com", "lpt") for n in range(10))})
"""Names that no file can have on Windows, whatever follows the dot."""

_WIDTH = 120
_PAUSES = 0.01, 0.05, 0.2, 0.5


def write_atomically(path: Path, text: str) -> None:
    """Replace `path` with `text`, or raise `OSError` and leave it as it was. It keeps its mode."""
    if sys.platform == "win32" and path.suffix and path.name.partition(".")[0].lower() in DEVICES:
        raise OSError(errno.EINVAL, "Windows keeps that name for a device", str(path))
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
        _replace(draft, path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        if os.path.lexists(draft):
            with suppress(OSError):
                draft.chmod(0o600)  # Windows deletes nothing that is read-only
            draft.unlink()


def _replace(draft: Path, path: Path) -> None:
    """Windows refuses while either file is open, as it is for a moment in a virus scanner or another reader."""
    for pause in _PAUSES if sys.platform == "win32" else ():
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(pause)
    draft.replace(path)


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
