"""Each command turns its words into values, calls the keeper, and returns a `Reply`."""
