"""Lessons, and predicting what a learner will do."""
