"""Bounds on what a client may send. The first two are defaults, which the command line can change."""

from triggers.content import limits

MESSAGE_BYTES = limits.FILE_BYTES
FIGHTS = 1_000
BATCH = 1_000
NESTING = limits.NESTING + 16
"""Room for content at its own limit, inside a save, inside a batch."""
DIGITS = 100
