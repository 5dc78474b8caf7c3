"""Files in and out: safe writing, TOML, CSV and reward tables."""
