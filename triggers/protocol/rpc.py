"""JSON-RPC 2.0: requests, notifications and batches. It knows nothing of fights."""

import json
import logging
from collections.abc import Callable
from typing import Any

from triggers.protocol import limits, salvage
from triggers.protocol.decoding import decode
from triggers.protocol.errors import RpcError, error_object, fault

Call = Callable[[str, Any], Any]
"""Takes a method's name and its params, and returns its result as JSON."""

_log = logging.getLogger(__name__)


def respond(line: bytes, call: Call) -> str | None:
    """The line that answers a line, unless that held only notifications."""
    try:
        message = decode(line)
    except RpcError as error:
        return unread(line, error.code, str(error))
    if not isinstance(message, list):
        return _respond(message, call)
    if not message:
        return rejection("invalid_request", "A batch cannot be empty.")
    if len(message) > limits.BATCH:
        return unread(line, "too_large", f"A batch can hold at most {limits.BATCH:,} requests. None was carried out.")
    responses = [response for request in message if (response := _respond(request, call))]
    return f"[{','.join(responses)}]" if responses else None


def unread(line: bytes, code: str, message: str) -> str:
    """The response to a line that was not read: an error for each request whose id can be made out, or else one."""
    errors = [rejection(code, message, found) for found in salvage.request_ids(line)[: 10 * limits.BATCH]]
    if not errors:
        return rejection(code, message)
    return f"[{','.join(errors)}]" if salvage.is_batch(line) else errors[0]


def rejection(code: str, message: str, request_id: Any = None) -> str:
    """The response to something that never reached a method."""
    return _response(request_id, error=fault(code, message))


def _respond(request: Any, call: Call) -> str | None:
    if not isinstance(request, dict):
        return rejection("invalid_request", "A request must be an object.")
    request_id = request.get("id")
    if isinstance(request_id, bool | dict | list):
        return rejection("invalid_request", '"id" must be a string, a number or null.')
    if flaw := _flaw(request):
        return rejection("invalid_request", flaw, request_id)
    try:
        response = _response(request_id, result=call(request["method"], request.get("params", {})))
    except Exception as error:
        response = _response(request_id, error=error_object(error) or _internal(error))
    return response if "id" in request else None


def _flaw(request: dict[str, Any]) -> str | None:
    if request.get("jsonrpc") != "2.0":
        return '"jsonrpc" must be "2.0".'
    if not isinstance(request.get("method"), str):
        return '"method" must be a string.'
    if not isinstance(request.get("params", {}), dict | list):
        return '"params" must be an object.'
    return None


def _internal(error: Exception) -> dict[str, Any]:
    _log.error("A request failed through a fault in triggers itself.", exc_info=error)
    return fault("internal_error", f"A fault in triggers itself ({type(error).__name__}). See its standard error.")


def _response(request_id: Any, **body: Any) -> str:
    # ASCII only, so that no reader takes U+2028 for the end of a line, or needs to know the encoding.
    return json.dumps({"jsonrpc": "2.0", "id": request_id, **body}, separators=(",", ":"), allow_nan=False)
