"""The Experiments page: many runs of the scenario in Setup."""
