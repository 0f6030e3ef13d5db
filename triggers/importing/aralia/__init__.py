"""Converting Aralia's spells. `spell` reads the `fields` of one into a `draft`, and accounts for what is left."""
