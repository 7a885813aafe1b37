"""The rules engine: cards, rules as data, melds and the solver. Pure, with no I/O."""
