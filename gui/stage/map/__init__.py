"""Where everything stands: a top that is true to scale, and close-ups under it. No Qt."""
