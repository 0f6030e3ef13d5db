"""What the page is told when a call cannot be carried out."""

from typing import Any

Json = dict[str, Any]


class Fault(Exception):
    """A sentence for the user, and a code for the page."""

    def __init__(self, message: str, code: str = "fault") -> None:
        super().__init__(message)
        self.code = code
