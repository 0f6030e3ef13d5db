"""The HTTP server: the page, the editor and the charts from their package, and the calls."""

import inspect
import json
import logging
import mimetypes
import os
import socket
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import uvicorn
from pydantic import TypeAdapter, ValidationError, validate_call
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from triggers import TriggersError
from triggers.workbench.calls import Calls
from triggers.workbench.errors import Fault
from triggers.workbench.guard import Guard
from triggers.workbench.pack import Pack

USUAL_PORT = 8735
"""A browser keeps unsaved work by address, so the port is the same each time that it can be."""

_ARGUMENTS = TypeAdapter(dict[str, Any])
_log = logging.getLogger("triggers.workbench")


def listen(port: int | None) -> socket.socket:
    """A socket on loopback. With no port, the usual one or else any. Raises `OSError`."""
    try:
        listener = socket.create_server(("127.0.0.1", USUAL_PORT if port is None else port))
    except OSError:
        if port is not None:
            raise
        return listen(0)
    # Connections inherit this. Without it, a reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(folder: Path, listener: socket.socket) -> None:
    """Serve a pack until the process is interrupted."""
    mimetypes.add_type("text/javascript", ".js")  # Windows takes it from a registry that is often wrong
    calls = Calls(Pack(folder))
    methods = (item for item in inspect.getmembers(calls, inspect.ismethod) if not item[0].startswith("_"))
    routes: list[BaseRoute] = [_route(name, method) for name, method in methods]
    routes += (Mount(f"/vendor/{name}", StaticFiles(directory=_vendor(name))) for name in ("codemirror", "echart"))
    routes.append(Mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True)))
    app = Guard(Starlette(routes=routes), listener.getsockname()[1])
    config = uvicorn.Config(app, log_level="error", lifespan="off", ws="none", timeout_graceful_shutdown=1)
    uvicorn.Server(config).run([listener])


def _vendor(name: str) -> Path:
    """CodeMirror or ECharts, as NiceGUI ships them. None of its Python is run."""
    package = find_spec("nicegui")
    assert package is not None and package.origin is not None
    return Path(package.origin).parent / "elements" / name / "dist"


def _route(name: str, method: Callable[..., Any]) -> Route:
    checked = validate_call(method)

    def answer(body: bytes) -> Response:
        try:
            return _json(200, checked(**_ARGUMENTS.validate_python(json.loads(body))))
        except Fault as fault:
            return _error(403 if fault.code == "outside" else 409, fault.code, str(fault))
        except ValidationError as error:
            first = error.errors()[0]
            return _error(400, "request", f"{'.'.join(map(str, first['loc'])) or 'The request'}: {first['msg']}.")
        except json.JSONDecodeError:
            return _error(400, "request", "The request is not JSON.")
        except TriggersError as error:
            return _error(409, "fault", str(error))
        except OSError as error:
            return _error(409, "disk", f"{error.filename}: {os.strerror(error.errno or 0)}.")
        except Exception as error:
            _log.debug("%s failed", name, exc_info=True)
            return _error(500, "bug", f"The workbench could not do that ({name}: {error!r}).")

    async def endpoint(request: Request) -> Response:
        # A form on another site can post anything but this type.
        if request.headers.get("content-type", "").partition(";")[0] != "application/json":
            return _error(415, "request", "A call is sent as application/json.")
        return await run_in_threadpool(answer, await request.body())

    return Route(f"/call/{name}", endpoint, methods=["POST"])


def _error(status: int, code: str, message: str) -> Response:
    return _json(status, {"code": code, "message": message})


def _json(status: int, value: Any) -> Response:
    return Response(json.dumps(value), status, media_type="application/json")
