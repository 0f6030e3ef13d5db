"""What a host holds: the engine, its emitters, and the ways to run, undo and save acts."""
