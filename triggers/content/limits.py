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
REACH = 100
SPEED = 5_000
AREA = 5_280
ROUTINES = 50
STEPS = 20_000
"""In one file, with each routine counted as often as it is run."""

# In play.
REPEATS = 32
"""How many links, in a chain of effects that set each other off, may repeat earlier ones. Past it, it is a loop."""
CHAIN = 1_000
"""How deep a chain of different effects may go."""
STEPS_RUN = 100_000
"""How many steps one act may run in all."""
DICE = 50_000
"""How many dice one act may roll in all."""
SEARCH = 60_000
"""How many squares the search for one move's path may look at."""
