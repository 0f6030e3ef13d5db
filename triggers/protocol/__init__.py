"""`triggers serve`: the built-in host over JSON-RPC 2.0. The messages are public; this package's Python is not.

A line goes from `streams` through `rpc` to one of the `methods`, which takes `params` and gives `replies`.
"""
