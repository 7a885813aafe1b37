"""The exact solver.

The hand is sorted into piles: one per rank for `sets`, and one per suit for `runs`. A pile holds
natural cards only, and just counts the wild cards that it spends, since they are interchangeable.
`search` shares the contract out among the piles. `answers`, `shortfall` and `grouping` each ask it
one question, and put the result before the judge.
"""
