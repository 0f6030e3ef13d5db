"""Reading one line as JSON, strictly: what gets through means the same in every language."""

import json
import math
import re
from collections import Counter
from typing import Any, NoReturn

from triggers.content.shape import shown
from triggers.protocol import limits
from triggers.protocol.errors import RpcError

_SURROGATE = re.compile("[\ud800-\udfff]")
_TOO_DEEP = f"it is nested deeper than the limit of {limits.NESTING} levels"


def decode(line: bytes) -> Any:
    """The value that a line holds, or `RpcError`. A byte-order mark is skipped: Windows writers add one unasked."""
    try:
        text = line.decode("utf-8-sig")
        value = json.loads(text, object_pairs_hook=_object, parse_int=_int, parse_float=_float, parse_constant=_float)
    except UnicodeDecodeError as error:
        _fail(f"byte {error.start + 1} is not UTF-8")
    except json.JSONDecodeError as error:
        _fail(f"{error.msg.removesuffix(' at').lower()} at column {error.pos + 1}")
    except RecursionError:
        _fail(_TOO_DEEP)
    _check(value, limits.NESTING)
    return value


def _fail(cause: str) -> NoReturn:
    raise RpcError("parse_error", f"The line cannot be read as JSON: {cause}.")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    value = dict(pairs)
    if len(value) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        _fail(f"the key {shown(key)} is given twice")
    return value


def _int(text: str) -> int:
    if len(text.removeprefix("-")) > limits.DIGITS:
        _fail(f"a number has more than {limits.DIGITS} digits")
    return int(text)


def _float(text: str) -> float:
    if not math.isfinite(value := float(text)):
        _fail(f"{text[:20]} is not a finite number")
    return value


def _check(value: Any, room: int) -> None:
    if isinstance(value, str):
        if _SURROGATE.search(value):
            _fail("a string holds half of a surrogate pair")
    elif isinstance(value, dict | list):
        if not room:
            _fail(_TOO_DEEP)
        for child in (*value, *value.values()) if isinstance(value, dict) else value:
            _check(child, room - 1)
