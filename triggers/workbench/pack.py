"""The pack on disk. Every read and write of it goes through here, and none leaves its folder."""

import hashlib
import os
import threading
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from triggers import ContentError, authoring
from triggers.workbench.errors import Fault
from triggers.workbench.sources import Source, source


class Saved(NamedTuple):
    """A file as it is on disk."""

    text: str = ""
    version: str = ""
    """A digest of the text."""
    fault: str | None = None
    """Why it was not read."""


class Pack:
    """A folder of content."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self._known: dict[str, tuple[object, Saved]] = {}
        self._writing = threading.Lock()

    def files(self) -> dict[str, Saved]:
        """Its JSON files as they are now, by path. Only those that changed are read again."""
        known, start = {}, len(os.path.join(self.root, ""))  # noqa: PTH118
        for file in authoring.json_files(self.root) if self.root.is_dir() else ():
            path = str(file)[start:].replace(os.sep, "/")
            try:
                status = file.stat()
                stamp: object = status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
            except OSError:
                stamp = None
            earlier = self._known.get(path)
            known[path] = earlier if earlier and earlier[0] == stamp else (stamp, self._read(path))
        self._known = known
        return {path: saved for path, (_, saved) in known.items()}

    def sources(self, drafts: Mapping[str, str]) -> dict[str, Source]:
        """Its readable files, with unsaved edits in place of what they change."""
        texts = {path: saved.text for path, saved in self.files().items() if not saved.fault} | dict(drafts)
        return {path: source(path, text) for path, text in texts.items()}

    def write(self, path: str, text: str, version: str | None) -> Saved:
        """Replace the `version` of a file that the writer last saw, or with `None` make a new one."""
        file = self._inside(path)
        with self._writing:
            present = self._read(path) if os.path.lexists(file) else None
            if present and present.fault:
                raise Fault(f"{path} was not written. {present.fault}")
            if present and version is None:
                raise Fault(f"{path} is there already. Choose another name.", "exists")
            if (present and present.version) != version:
                raise Fault(f"{path} changed on disk, and was not overwritten.", "conflict")
            file.parent.mkdir(parents=True, exist_ok=True)
            is_crlf = present and b"\r" in file.read_bytes()
            authoring.write_atomically(file, text.replace("\n", "\r\n") if is_crlf else text)
            return self._read(path)

    def _read(self, path: str) -> Saved:
        try:
            file = self._inside(path)
            if not file.is_file():
                return Saved(fault="It is not a plain file.")
            raw = authoring.read_text(file)
        except Fault as fault:
            return Saved(fault=str(fault))
        except ContentError as error:
            return Saved(fault=error.diagnostics[0].text)
        text = raw.replace("\r\n", "\n").replace("\r", "\n")
        return Saved(text, digest(text))

    def _inside(self, path: str) -> Path:
        try:
            file = (self.root / path).resolve()
        except (OSError, RuntimeError, ValueError):
            raise Fault(f"{path!r} is not a path that can be followed.", "outside") from None
        if not file.is_relative_to(self.root) or PurePosixPath(path).is_absolute():
            raise Fault(f"{path} leads outside the pack.", "outside")
        for parts in PurePosixPath(path).parts, file.relative_to(self.root).parts:
            if (
                not parts
                or any(part[0] == "." for part in parts)
                or not parts[-1].lower().endswith((".json", ".jsonc"))
            ):
                raise Fault(
                    f'{path} is no file of the pack: its name must end in ".json", and not be hidden.', "outside"
                )
        return file


def digest(text: str) -> str:
    """A short name for a text."""
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:20]
