"""A learner that asks, and is told the answers by your own code or measurements."""
