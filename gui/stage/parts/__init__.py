"""Each part of the picture, as marks. No Qt."""
