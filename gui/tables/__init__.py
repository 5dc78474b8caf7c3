"""The preview that every table passes through on its way into the window."""
