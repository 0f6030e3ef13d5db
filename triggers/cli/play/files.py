"""The files of a sitting. Nothing is replaced without the player's word."""

import os
from collections.abc import Callable
from pathlib import Path

from triggers import Refusal
from triggers.cli.play.terminal import Keyboard, write


class Outlet:
    """Where one kind of file goes: to the name given, or else the last one used."""

    def __init__(self, name: str, keyboard: Keyboard) -> None:
        self._last, self._keyboard = Path(name), keyboard
        self._own: set[Path] = set()

    def path(self, name: str) -> Path:
        """The file that a typed name means. It may be quoted, or start with `~`."""
        name = name[1:-1] if len(name) > 2 and name[0] == name[-1] in "\"'" else name
        return Path(os.path.expanduser(name)) if name else self._last  # noqa: PTH111 (this never raises)

    def put(self, name: str, writer: Callable[[Path], None]) -> Path | None:
        """Write a file, asking first if it exists and is not an earlier one of this fight. Raises `Refusal`."""
        path = self.path(name)
        try:
            if path.exists() and not path.is_file():
                raise Refusal("unwritable", f"Cannot write {path}: it is not a file.")
            is_free = not path.exists() or path.resolve() in self._own
            if not is_free and self._keyboard.choose(f"{path} exists. Replace it?", ("yes", "no")) != "yes":
                write("Nothing was written.")
                return None
            writer(path)
        except (OSError, ValueError, RuntimeError) as error:  # the last two: a null byte, and a loop of links
            raise Refusal("unwritable", f"Cannot write {path}: {getattr(error, 'strerror', error)}.") from None
        self._last = path
        self._own.add(path.resolve())
        return path

    def disown(self) -> None:
        """Another fight is being played now, so the files written so far are no longer its own."""
        self._own.clear()
