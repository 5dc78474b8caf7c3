"""Plots of a run over time, and its timeline."""
