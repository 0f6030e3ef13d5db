"""Reactive spells as data that is checked, runs, and explains itself.

The public API is what this package exports, and its modules `commands`, `events`, `world`, `dicts`, `testing`,
`simulation`, `trial` and `authoring`.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from triggers._api import *  # noqa: F403
else:
    # The names load on first use, so that a command which only reads files need not import the engine.

    def __getattr__(name: str) -> Any:
        if name in ("commands", "events", "world"):
            return import_module(f"triggers.{name}")
        if name == "__all__" or not name.startswith("_"):
            api = import_module("triggers._api")
            globals().update({key: getattr(api, key) for key in (*api.__all__, "__all__")})
        if name not in globals():
            raise AttributeError(f"module 'triggers' has no attribute {name!r}")
        return globals()[name]

    def __dir__() -> list[str]:
        return __getattr__("__all__")
