"""The engine's errors, split by whose fault they are."""

from collections.abc import Sequence

from triggers.content.errors import TriggersError
from triggers.wording import listing


class Refusal(TriggersError):
    """A player's fault: a command or answer that is not allowed now. Nothing has changed."""

    def __init__(self, code: str, message: str, column: int | None = None) -> None:
        super().__init__(code, message, column)
        self.code = code
        self.message = message
        self.column = column
        """For a fault in a command's text, where it starts, from 1."""

    def __str__(self) -> str:
        return self.message


class HostError(TriggersError):
    """A host's fault: its world lacks something that the content needs, or it broke the calling rules."""


class LimitError(TriggersError):
    """An act went past one of the stated limits, and was given up."""


class TriggerLoopError(LimitError):
    """An author's fault: effects that set each other off without end."""

    def __init__(self, loop: Sequence[str], limit: str) -> None:
        super().__init__(loop, limit)
        self.loop = tuple(loop)
        """The effects that repeat, in order."""

    @classmethod
    def _of(cls, chain: Sequence[str], limit: str) -> "TriggerLoopError":
        """The error for a chain, cut down to its last cycle."""
        earlier = [index for index, link in enumerate(chain[:-1]) if link == chain[-1]]
        return cls(chain[earlier[-1] + 1 :] if earlier else chain, limit)

    def __str__(self) -> str:
        loop = " -> ".join([*self.loop, *self.loop[:1]])
        names = listing(dict.fromkeys(link.partition(" ")[0] for link in self.loop))
        return (
            f"A trigger loop was stopped at the limit of {self.args[1]}: {loop}. "
            f'Give an effect of {names} a "frequency" or a "when" that ends it.'
        )
