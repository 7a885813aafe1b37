"""Choosing natural cards for the places of an outline, dearest first."""

from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import NamedTuple

from scorekeeper.rummy.solver.budget import Budget
from scorekeeper.rummy.solver.outlines import Outline
from scorekeeper.rummy.solver.stock import Take


class Pick(NamedTuple):
    take: Take
    filled: int  # a bit for each place that has a card
    cards: tuple[tuple[int, Take], ...]  # those places, and their cards


def picks(
    outline: Outline,
    count: int,
    worth: Mapping[Take, float],
    above: float,
    spaced: bool,
    budget: Budget,
) -> Iterator[Pick]:
    """Each `count` cards that are worth `above` that. If `spaced`, no two holes are together."""
    price, places = worth.__getitem__, enumerate(outline.places)
    ranked = sorted(
        ((max(map(price, place)), place, n) for n, place in places if place), reverse=True
    )
    totals = list(accumulate((value for value, _, _ in ranked), initial=0.0))
    # The places that can no longer be filled, by how far through the ranking the choice is.
    bits = [1 << n for _, _, n in ranked] if spaced else []
    passed = list(accumulate(bits, initial=(1 << len(outline.places)) - 1 - sum(bits)))
    budget.spend(15 + 3 * len(ranked))
    stack: list[tuple[int, int, float, Take, int, tuple[tuple[int, Take], ...]]]
    stack = [(0, count, above, 0, 0, ())]
    while stack:
        at, wanted, owed, take, filled, cards = stack.pop()
        if at + wanted > len(ranked) or totals[at + wanted] - totals[at] <= owed:
            continue
        if spaced and (holes := passed[at] & ~filled) & holes >> 1:
            continue
        budget.spend(5)
        if not wanted:
            yield Pick(take, filled, cards)
            continue
        _, place, n = ranked[at]
        beyond = at + 1
        while not outline.span and beyond < len(ranked) and ranked[beyond][1] == place:
            beyond += 1  # to pass over a card is to pass over its copies
        stack.append((beyond, wanted, owed, take, filled, cards))
        for card in sorted(place, key=price) if place[1:] else place:
            chosen = take + card, filled | 1 << n, (*cards, (n, card))
            stack.append((at + 1, wanted - 1, owed - price(card), *chosen))
