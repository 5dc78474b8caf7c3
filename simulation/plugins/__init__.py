"""The user's own code: loading it, its first trial, and the conformance checks."""
