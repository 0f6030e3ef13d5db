"""One message a line, on a pair of byte streams."""

import logging
import os
import re
import sys
from collections.abc import Iterator
from typing import BinaryIO

from triggers.protocol import limits, rpc

_CHUNK = 1 << 16
_BLANK = b" \t\r\n"
_HEADER = re.compile(rb"content-length: *\d+$", re.IGNORECASE)
_NO_HEADERS = "This server takes no Content-Length headers. Send each message as one line of JSON, with a line feed."

_log = logging.getLogger(__name__)


def serve(source: BinaryIO, sink: BinaryIO, call: rpc.Call, max_bytes: int = limits.MESSAGE_BYTES) -> None:
    """Answer each line, in order, until the input ends."""
    for line in _lines(source, max_bytes):
        if len(line) > max_bytes:
            response: str | None = rpc.unread(line, "too_large", f"A message can be at most {max_bytes:,} bytes long.")
        elif _HEADER.search(line[-40:]):
            _log.error(_NO_HEADERS)  # such a client waits for a header, and may never show the response
            response = rpc.unread(line, "parse_error", _NO_HEADERS)
        else:
            response = rpc.respond(line, call) if line.strip(_BLANK) else None
        if response:
            sink.write(f"{response}\n".encode())
            sink.flush()


def _lines(source: BinaryIO, max_bytes: int) -> Iterator[bytes]:
    """Each line without its ending. Of one that is too long, only a little more than the limit is held."""
    while piece := source.readline(max_bytes + len(b"\r\n")):
        line = piece.removesuffix(b"\n").removesuffix(b"\r")
        while len(line) > max_bytes and piece and not piece.endswith(b"\n"):
            piece = source.readline(_CHUNK)
        yield line


def claim_stdout() -> BinaryIO:
    """Take standard output for the protocol alone. Whatever else the process prints goes to standard error."""
    sink = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    return sink
