"""What everything else is built from: the tree, events, random numbers, rules, notes and parameters."""
