"""What happened. Every event has an `id`, and the id of the event that caused it, if any.

Receivers get the engine's own objects, and must not change them. Those that triggers listen to have a `timing`.
"""

# ruff: noqa: F403 (so that a new event is written in one file)

from triggers.events._attacks import *
from triggers.events._base import *
from triggers.events._health import *
from triggers.events._moves import *
from triggers.events._rolls import *
from triggers.events._spells import *
from triggers.events._table import *
