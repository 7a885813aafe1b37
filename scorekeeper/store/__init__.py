"""The games on disk: one TinyDB file that is locked to write, saved whole, and recoverable."""
