"""Many runs at once, and exact answers."""
