"""The engine: emitters, signals, castings and their resolution, for any host."""
