"""The picture of the tree. A frame becomes plain marks, which a painter then draws."""
