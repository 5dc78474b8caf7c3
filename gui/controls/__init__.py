"""What the window can be told to do: each file adds its commands and carries them out."""
