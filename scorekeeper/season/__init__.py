"""Many games together: the league, the record book, and who owes what."""
