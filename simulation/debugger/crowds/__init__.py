"""What other runs of the same scenario do: where their walkers stand, and how their curves spread."""
