"""A whole audit of a made-up company. Only the outside world is simulated."""
