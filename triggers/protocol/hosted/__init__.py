"""The `engine.*` methods, for a client that keeps its own state.

One of the `calls` brings `patches` to the `mirror`, runs in a `session`, and comes back with `changes` and `verdicts`.
"""
