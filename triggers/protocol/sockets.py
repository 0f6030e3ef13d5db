"""One message a frame, on WebSocket connections. The fights are the server's, so they outlive any connection."""

import asyncio
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from hmac import compare_digest
from http import HTTPStatus
from urllib.parse import parse_qs, quote

from websockets.asyncio import server
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from triggers.protocol import rpc


@dataclass(frozen=True)
class Door:
    """Where the server listens, and whom it lets in."""

    host: str
    port: int
    token: str
    origins: Collection[str]

    def check(self, connection: server.ServerConnection, request: Request) -> Response | None:
        """The refusal of a handshake, if any. Browsers always name their page's origin, and other programs need not."""
        allowed = [origin.removesuffix("/").lower() for origin in self.origins]
        if any(origin.lower() not in allowed for origin in request.headers.get_all("Origin")):
            return connection.respond(HTTPStatus.FORBIDDEN, "This page's origin was not given with --origin.\n")
        given = parse_qs(request.path.partition("?")[2]).get("token", [""])[0]
        if not compare_digest(given.encode(errors="replace"), self.token.encode(errors="replace")):
            return connection.respond(HTTPStatus.UNAUTHORIZED, "The address must end in ?token= and the token.\n")
        return None

    def address(self, host: str, port: int) -> str:
        """What a client connects to."""
        return f"ws://{f'[{host}]' if ':' in host else host}:{port}/?token={quote(self.token, safe='')}"


def serve(door: Door, call: rpc.Call, max_bytes: int, announce: Callable[[str], None]) -> None:
    """Answer every connection until the process is interrupted. Calls never overlap: they share one thread."""

    async def talk(connection: server.ServerConnection) -> None:
        with suppress(ConnectionClosed):
            while True:
                if response := rpc.respond(await connection.recv(decode=False), call):
                    await connection.send(response)
                await asyncio.sleep(0)  # or a client with many messages waiting would keep the others out

    async def listen() -> None:
        async with server.serve(
            talk, door.host, door.port, process_request=door.check, max_size=max_bytes, compression=None
        ) as listener:
            announce(door.address(*next(iter(listener.sockets)).getsockname()[:2]))
            await listener.serve_forever()

    asyncio.run(listen())
