"""A fight played in a terminal, or from a pipe."""
