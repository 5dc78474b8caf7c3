"""What the user is looking at, held once and observed by every view and control."""
