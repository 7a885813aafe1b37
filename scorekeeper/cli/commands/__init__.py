"""Each command parses its text, runs one use case, and returns a `Reply`."""
