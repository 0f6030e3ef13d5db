"""Writing files so that a crash never leaves half of one."""

import os
import uuid
from pathlib import Path


def write_atomically(path: Path, text: str) -> None:
    """Replace `path` with `text`, or raise `OSError` and leave it as it was."""
    if path.exists() and not path.is_file():
        # A pipe or a device cannot be replaced, and must not be.
        path.write_text(text, "utf-8", "backslashreplace", "\n")
        return
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{uuid.uuid4()}.tmp")
    try:
        with draft.open("x", encoding="utf-8", errors="backslashreplace", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        if os.path.lexists(draft):
            draft.unlink()
