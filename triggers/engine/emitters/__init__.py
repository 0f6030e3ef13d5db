"""What a host calls at the points that its combat loop already has. Each method returns an `Act` to run."""
