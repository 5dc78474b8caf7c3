"""A run that can be rewound, searched and interfered with, and the snapshots that views draw."""
