"""The games on disk: one TinyDB file, saved whole under a lock, and a journal beside it."""
