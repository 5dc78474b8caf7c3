"""A lesson while it is being edited."""
