"""The three-minute start: the boards of its two games, and the dialog that leads through them."""
