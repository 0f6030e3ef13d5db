"""Converting Aralia's spell files into ours. `batch` is the way in; `aralia.convert` does one spell."""
