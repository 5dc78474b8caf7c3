"""The compiled core: one run's memory, and the loops that step it."""
