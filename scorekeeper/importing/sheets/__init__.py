"""A family's score sheets as games, in stages.

1. `text` and `workbook` make pages of `cells`.
2. `tables` finds the tables on a page, and `shapes` gives each a column per player.
   `blocks` joins a table of running totals to its game.
3. `columns` and `lines` say what each column and row is for, `games` divides the lines into games,
   and `notes` reads the words around them.
4. `scores` and `attendance` hold the numbers to what rummy is like, or `evenings` takes totals.
5. `steps` writes the game.

`reading` runs them. Our own exports are known by `our_own` and `our_season`.
What a heading suggests is in `words`, and what numbers show in `evidence`.
"""
