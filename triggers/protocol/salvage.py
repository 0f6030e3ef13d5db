"""Finding the ids in a message that cannot be read whole, so that no client is left waiting."""

import json
import re
from contextlib import suppress
from itertools import islice

from triggers.protocol import limits

_STRING = r'"(?:[^"\\]++|\\.)*+"'
_NUMBER = rf"-?\d{{1,{limits.DIGITS}}}(?:\.\d{{1,{limits.DIGITS}}})?"
_TOKEN = re.compile(rf'"id"\s*:\s*(?P<id>{_STRING}|{_NUMBER})(?=\s*[,}}])|{_STRING}?|[\[\]{{}}]', re.DOTALL)
_TOKENS = 1_000_000
"""How far to look."""


def is_batch(message: bytes) -> bool:
    """Whether it starts as a list."""
    return message.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"[")


def request_ids(message: bytes) -> list[str | float]:
    """The `id` of the request, or of each in a batch, as far as they can be made out."""
    found, depth, wanted = [], 0, 1 + is_batch(message)
    for token in islice(_TOKEN.finditer(message.decode(errors="surrogateescape")), _TOKENS):
        if token["id"] is None:
            depth += (token[0] in "[{") - (token[0] in "]}")
        elif depth == wanted:
            with suppress(ValueError):
                found.append(json.loads(token["id"].encode()))
    return found
