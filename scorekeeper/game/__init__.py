"""One game: its record, the replay of that, and the checks on a new entry. Pure."""
