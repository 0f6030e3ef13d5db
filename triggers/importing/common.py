"""What the importers of spells and of monsters both write: notes, ids and tests."""

import re
from typing import Any, Literal, NamedTuple

Json = dict[str, Any]


class Note(NamedTuple):
    """Something that is `left` to the referee, was `assumed`, or is `outside` a fight, and where the source has it."""

    kind: Literal["left", "assumed", "outside"]
    field: str
    text: str


def slug(text: str) -> str:
    """A text as an id."""
    return "-".join(re.findall(r"[a-z0-9]+", re.sub("['\u2019]", "", text.lower())[:70]))


def all_of(tests: list[Json]) -> Json:
    """One test for several."""
    return tests[0] if len(tests) == 1 else {"type": "all", "of": tests}
