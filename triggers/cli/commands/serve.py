"""`triggers serve`: fights for programs in other languages."""

import errno
import logging
import secrets
import sys
from contextlib import suppress
from importlib.util import find_spec
from typing import TYPE_CHECKING, Annotated

import typer

from triggers.cli.options import Content, load_content
from triggers.cli.output import fail, say
from triggers.content.errors import printable
from triggers.content.limits import NUMBER
from triggers.protocol import limits

if TYPE_CHECKING:
    from triggers.protocol.rpc import Call

_LOOPBACK = "127.0.0.1"
_SHORTEST_TOKEN = 16


def serve(
    content: Content = None,
    max_bytes: Annotated[int, typer.Option(min=1, max=NUMBER, help="The longest message.")] = limits.MESSAGE_BYTES,
    max_fights: Annotated[int, typer.Option(min=1, help="The most fights open at once.")] = limits.FIGHTS,
    websocket: Annotated[
        int | None, typer.Option(min=0, max=65535, metavar="PORT", help="Listen for WebSockets; 0 picks a port.")
    ] = None,
    host: Annotated[str | None, typer.Option(help=f"The address to listen on, if not {_LOOPBACK}.")] = None,
    origin: Annotated[
        list[str] | None,
        typer.Option(help="A site whose pages may connect, as http://localhost:5173. May be repeated."),
    ] = None,
    token: Annotated[
        str | None, typer.Option(envvar="TRIGGERS_TOKEN", help="What a WebSocket client must give; random if left out.")
    ] = None,
) -> None:
    """Speak JSON-RPC 2.0 on standard input and output, one message a line, or on a WebSocket."""
    from triggers.protocol.methods import Server

    if websocket is None and (host or origin):
        fail("--host and --origin need --websocket.")
    server = Server(load_content(content), max_fights)
    logging.basicConfig(format="%(message)s")
    with suppress(KeyboardInterrupt):
        if websocket is None:
            _on_streams(server.call, max_bytes)
        else:
            _on_socket(server.call, max_bytes, host or _LOOPBACK, websocket, token, origin or [])


def _on_streams(call: "Call", max_bytes: int) -> None:
    from triggers.protocol import streams

    if sys.stdin.isatty():
        say("Waiting for JSON-RPC, one message a line. Ctrl-C ends it.", errors=True)
    try:
        with streams.claim_stdout() as sink:
            streams.serve(sys.stdin.buffer, sink, call, max_bytes)
    except OSError as error:
        # A client that hangs up is as good an end as the end of the input. Windows calls a closed pipe EINVAL.
        if not isinstance(error, ConnectionError) and error.errno != errno.EINVAL:
            raise


def _on_socket(call: "Call", max_bytes: int, host: str, port: int, token: str | None, origins: list[str]) -> None:
    if find_spec("websockets") is None:
        fail('--websocket needs the extra "websocket". In a clone: pip install ".[websocket]".')
    from triggers.protocol import sockets

    if token is not None and not (len(token) >= _SHORTEST_TOKEN and token.isascii() and token.isprintable()):
        fail(f"The token must have at least {_SHORTEST_TOKEN} characters, all printable ASCII.")
    for origin in (origin for origin in origins if "://" not in origin and origin != "null"):
        fail(f'"{printable(origin)}" is not an origin, such as http://localhost:5173.')
    door = sockets.Door(host, port, token or secrets.token_urlsafe(24), origins)
    try:
        sockets.serve(door, call, max_bytes, lambda address: print(address, flush=True))
    except (OSError, UnicodeError) as error:
        fail(printable(f"Cannot listen on port {port} of {host}: {getattr(error, 'strerror', None) or error}."))


def register(app: typer.Typer) -> None:
    app.command()(serve)
