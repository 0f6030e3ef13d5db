"""One message a line, on a pair of byte streams."""

import os
import sys
from collections.abc import Iterator
from typing import BinaryIO

from triggers.protocol import limits, rpc

_CHUNK = 1 << 16
_BLANK = b" \t\r\n"


def serve(source: BinaryIO, sink: BinaryIO, call: rpc.Call, max_bytes: int = limits.MESSAGE_BYTES) -> None:
    """Answer each line, in order, until the input ends."""
    for line in _lines(source, max_bytes):
        if line is None:
            response: str | None = rpc.rejection("too_large", f"A message can be at most {max_bytes:,} bytes long.")
        else:
            response = rpc.respond(line, call) if line.strip(_BLANK) else None
        if response:
            sink.write(f"{response}\n".encode())
            sink.flush()


def _lines(source: BinaryIO, max_bytes: int) -> Iterator[bytes | None]:
    """Each line without its ending, or `None` for one that is too long, which is never held whole."""
    while piece := source.readline(max_bytes + len(b"\r\n")):
        line = piece.removesuffix(b"\n").removesuffix(b"\r")
        if len(line) <= max_bytes:
            yield line
            continue
        while piece and not piece.endswith(b"\n"):
            piece = source.readline(_CHUNK)
        yield None


def claim_stdout() -> BinaryIO:
    """Take standard output for the protocol alone. Whatever else the process prints goes to standard error."""
    with open(os.devnull, "wb") as nowhere:  # noqa: PTH123 (a device, not a path)
        sink = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
        os.dup2((sys.stderr or nowhere).fileno(), sys.stdout.fileno())
    return sink
