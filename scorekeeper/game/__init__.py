"""One game: what was entered, its replay into a sheet, and the checks on a new entry. Pure."""
