"""The two games of the three-minute start. The user is the learner first, and then a real learner has its turn."""
