"""Every way in which a message can fail, and its JSON-RPC error."""

from typing import Any

from triggers.content.diagnostics import ContentError
from triggers.content.errors import TriggersError, printable
from triggers.engine import DiceError, HostError, Refusal, TriggerLoopError
from triggers.protocol.replies import Diagnostic

REFUSED = -32000
"""The number of every refusal. Its word is the refusal's own code."""

NUMBERS = {
    "parse_error": -32700,
    "invalid_request": -32600,
    "too_large": -32600,
    "unknown_method": -32601,
    "invalid_params": -32602,
    "invalid_content": -32602,
    "unknown_fight": -32602,
    "unknown_content": -32602,
    "internal_error": -32603,
    "missing_roll": -32001,
    "trigger_loop": -32001,
    "too_many_fights": -32002,
    "host_error": -32003,
}
"""The number in `error.code` for each word in `error.data.code`."""

_TAKEN_BACK = "The whole command was taken back, with any answers to it."


class RpcError(TriggersError):
    """A message that failed, under one of the words of `NUMBERS`."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def error_object(error: Exception) -> dict[str, Any] | None:
    """What a client is told of an exception, or `None` if it is no fault of the client's."""
    match error:
        case RpcError():
            return fault(error.code, str(error))
        case Refusal():
            column = {} if error.column is None else {"column": error.column}
            return _error(REFUSED, error.code, error.message, column)
        case ContentError():
            first, *rest = error.diagnostics
            more = f" There {'is' if len(rest) == 1 else 'are'} {len(rest)} more in the diagnostics." if rest else ""
            message = f"{f'At {first.pointer}: ' if first.pointer else ''}{first.text}{more}"
            return fault("invalid_content", message, diagnostics=[Diagnostic.of(d).to_json() for d in (first, *rest)])
        case DiceError():
            return fault("missing_roll", f"{error} {_TAKEN_BACK}")
        case TriggerLoopError():
            return fault("trigger_loop", f"{error} {_TAKEN_BACK}")
        case HostError():
            return fault("host_error", str(error))
    return None


def fault(code: str, message: str, **data: Any) -> dict[str, Any]:
    """The error object for one of the words of `NUMBERS`."""
    return _error(NUMBERS[code], code, message, data)


def _error(number: int, code: str, message: str, data: dict[str, Any]) -> dict[str, Any]:
    return {"code": number, "message": printable(message), "data": {"code": code, **data}}
