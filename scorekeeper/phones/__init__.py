"""The second front end: a live page for each phone at the table. Taps in, HTML out."""
