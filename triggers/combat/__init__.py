"""The built-in host: a grid, creatures, turns and commands, on the same emitters as any other host."""
