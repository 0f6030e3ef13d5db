"""One module for each command, or close family. Each has `register(app)`."""
