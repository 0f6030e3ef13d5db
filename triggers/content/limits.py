"""Bounds on what a file may hold. Each is far above real use, and keeps a bad file from hanging a run."""

FORMAT_VERSION = 1
FILE_BYTES = 8_000_000
SAVE_BYTES = 64_000_000
NESTING = 48
MAP_SIDE = 1_000
CREATURES = 10_000
FEET = 100_000
TELEPORT_FEET = 1_000
NUMBER = 1_000_000_000
PROBLEMS = 1_000
TARGETS = 100
