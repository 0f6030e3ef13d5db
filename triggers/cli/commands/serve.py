"""`triggers serve`: fights for programs in other languages."""

import logging
import sys
from contextlib import suppress
from typing import Annotated

import typer

from triggers.cli.options import Content, load_content
from triggers.cli.output import fail, say
from triggers.content.limits import NUMBER
from triggers.protocol import limits


def serve(
    content: Content = None,
    max_bytes: Annotated[int, typer.Option(min=1, max=NUMBER, help="The longest message.")] = limits.MESSAGE_BYTES,
    max_fights: Annotated[int, typer.Option(min=1, help="The most fights open at once.")] = limits.FIGHTS,
) -> None:
    """Speak JSON-RPC 2.0 on standard input and output, one message a line."""
    from triggers.protocol import streams
    from triggers.protocol.methods import Server

    if not (sys.stdin and sys.stdout):
        fail("Standard input and output must be open.")
    server = Server(load_content(content), max_fights)
    logging.basicConfig(format="%(message)s")
    if sys.stdin.isatty():
        say("Waiting for JSON-RPC, one message a line. Ctrl-C ends it.", errors=True)
    # A client that hangs up is as good an end as the end of the input.
    with suppress(KeyboardInterrupt, ConnectionError), streams.claim_stdout() as sink:
        streams.serve(sys.stdin.buffer, sink, server.call, max_bytes)


def register(app: typer.Typer) -> None:
    app.command()(serve)
