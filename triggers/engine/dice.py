"""Where die faces come from."""

import os
from collections import deque
from collections.abc import Iterable, Mapping
from hashlib import blake2b
from typing import Protocol

from triggers.content.errors import TriggersError
from triggers.world import Creature

_MASK = (1 << 64) - 1


class DiceSource(Protocol):
    """A host's dice."""

    def roll(self, sides: int, roller: Creature, /) -> int | None:
        """One die's face, or `None` to ask the roller's player for a physical roll."""


class SeededDice:
    """Fair dice whose whole state is one integer, so that a fight is cheap to copy, undo and save.

    `random.Random` holds 2.5 kB, and copying it costs more than several commands. This is a 64-bit linear
    congruential generator with Knuth's MMIX constants, read from its high bits. It is not for secrets.
    """

    __slots__ = ("state",)

    def __init__(self, seed: int | str | None = None) -> None:
        entropy = os.urandom(16) if seed is None else ascii(seed).encode()
        self.state = int.from_bytes(blake2b(entropy, digest_size=8).digest())

    def roll(self, sides: int, roller: Creature = None, /) -> int:
        """One die's face."""
        self.state = state = (self.state * 6364136223846793005 + 1442695040888963407) & _MASK
        return (state * sides >> 64) + 1


class DiceError(TriggersError):
    """Scripted dice ran out, or a die showed a face that it does not have."""


class ScriptedDice:
    """Dice that show the faces given, in order for each size: `ScriptedDice({20: [5, 15], 6: [3]})`."""

    def __init__(self, faces: Mapping[int, Iterable[int]] | None = None) -> None:
        self._faces: dict[int, deque[int]] = {}
        self.add(faces or {})

    def add(self, faces: Mapping[int, Iterable[int]]) -> None:
        """Queue more faces."""
        if not isinstance(faces, Mapping):
            raise TypeError("Give the faces by die size, as in {20: [5, 15], 6: [3]}.")
        for sides, more in faces.items():
            self._faces.setdefault(int(str(sides).removeprefix("d")), deque()).extend(more)

    @property
    def unused(self) -> dict[int, list[int]]:
        """The faces not yet rolled."""
        return {sides: list(faces) for sides, faces in self._faces.items() if faces}

    def roll(self, sides: int, roller: Creature = None, /) -> int:
        """The next face of a die of this size."""
        if not self._faces.get(sides):
            raise DiceError(f"{roller} rolled a d{sides}, and no face was scripted for it.")
        return self._faces[sides].popleft()
