"""A lesson or a run as one web page. All is worked out here, without Qt, and resources/player replays it."""
