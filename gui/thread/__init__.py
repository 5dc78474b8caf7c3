"""The simulation thread, and the way to and from it."""
