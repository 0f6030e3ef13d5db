"""What the engine remembers, as plain data, and the journal through which all of it is written."""
