"""Converting other formats into ours. `batch` is the way in for Aralia's spells, and `monsters.batch` for monsters."""
