"""What can stop a simulation."""

from triggers.content.errors import TriggersError


class SimulationError(TriggersError):
    """A run could not start, or could not go on. If one fight stopped it, `seed` is that fight's."""

    def __init__(self, message: str, seed: int | None = None) -> None:
        super().__init__(message, seed)
        self.seed = seed

    def __str__(self) -> str:
        return str(self.args[0])
