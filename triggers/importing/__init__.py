"""Converting other formats into ours. The way in to `aralia`, and to `monsters`, is its `batch`."""
