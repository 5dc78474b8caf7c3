"""Pictures, animations and tables of a run."""
