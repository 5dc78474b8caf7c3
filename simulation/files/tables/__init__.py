"""Rewards from a table: its cells, their layout, the shapes that fit, and the one reading that is taken."""

from simulation.files.tables.cells import TABLE_SUFFIXES
from simulation.files.tables.reading import MAX_ACTIONS, AmbiguousTable, Reading, read_reward_file, read_reward_text

__all__ = ["MAX_ACTIONS", "TABLE_SUFFIXES", "AmbiguousTable", "Reading", "read_reward_file", "read_reward_text"]
