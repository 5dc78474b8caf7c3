"""The tree and what lies under it. Painting works on any QPainter, so the window and exports share it."""
