"""The fight as the engine sees it: the host's answers, with what castings change. Nothing here writes.

No question is put to the world about a creature that has left.
"""
