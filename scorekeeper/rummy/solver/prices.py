"""Prices for the stock, which bound the penalty from below and show which melds are wasteful.

At the prices of the simplex method, no move is worth more than its penalty and no row more than
its own. So a lay-down's penalty is the `floor`, plus a waste for each move and for each unit left,
and no waste is negative.
"""

from collections import Counter
from math import ceil
from operator import mul

from scorekeeper.rummy.solver.catalogue import Catalogue, Move, Position
from scorekeeper.rummy.solver.simplex import TOLERANCE, Simplex

MARGIN = 0.1  # far above the error in the prices, and far below a whole penalty
Cut = tuple[int, list[int]]  # a new row's count, and what each column takes of it

_LARGEST_COUNT = 100  # a row has one byte
_ONE = 1 << 24  # cuts are worked out in whole numbers, so that rounding cannot make one false


def price(catalogue: Catalogue) -> Simplex:
    """Melds are made only as the prices call for them."""
    simplex, moves = Simplex(catalogue.stock, catalogue.budget), list[Move]()
    while True:
        simplex.offer(moves + catalogue.leavings)
        simplex.improve()
        if not (moves := catalogue.bargains(simplex.prices, -2 * TOLERANCE)):
            return simplex


def tighten(pool: Simplex, most: int, catalogue: Catalogue, steps: float) -> bool:
    """Raise the floor by cuts, and drop moves that pass a penalty of `most`. Was there a cut?

    A cut is a row that no lay-down goes past, but that the parts of melds now laid do.
    """
    deadline = pool.budget.spent + steps
    # Wastes that all differ a little leave no ties, on which the method could go in circles.
    wastes = [w + n * 0.618 % 1 * TOLERANCE / 4 for n, w in enumerate(pool.wastes(pool.columns))]
    while pool.budget.spent < deadline and (room := most - pool.floor + MARGIN) > 0:
        if raised := pool.retreat(wastes):
            wastes = raised
            continue
        kept = [n for n, column in enumerate(pool.columns) if wastes[n] < room or not column.move]
        pool.columns, wastes = [pool.columns[n] for n in kept], [wastes[n] for n in kept]
        if not (cut := _ninth_card_cut(pool, catalogue) or _rounding_cut(pool)):
            return False
        pool.add_row(*cut)
        wastes.append(0)
    return True


def _rounding_cut(simplex: Simplex) -> Cut | None:
    """Gomory's: a sum of fractions of the rows, rounded down, that rules out a part of a meld."""
    found = []
    for at, level in enumerate(simplex.levels):
        if 0.02 < level % 1 < 0.98:
            shares = [ceil((entries[at] + 1e-9) % 1 * _ONE) for entries in simplex.inverse]
            found.append((sum(map(mul, shares, simplex.counts)) // _ONE, abs(level % 1 - 0.5), shares))
    simplex.budget.spend(len(found) * len(simplex.counts) // 2)
    if not found or min(found)[0] > _LARGEST_COUNT:
        return None
    count, _, shares = min(found)
    totals = zip(simplex.columns, simplex.totals(simplex.columns, shares), strict=True)
    return count, [int(total) // _ONE if column.move else 0 for column, total in totals]


def _ninth_card_cut(simplex: Simplex, catalogue: Catalogue) -> Cut | None:
    """A run with a ninth card leaves room in the contract for the run that it sits on."""
    contract = catalogue.stock.terms.contract
    laid: dict[Position, float] = Counter()
    for level, move in simplex.laid():
        if move.position:
            laid[move.position] += level
    others = len(contract.runs) - 1
    for high in [] if contract.extra_melds else [run for run in laid if run.ninth_card]:
        if laid[high] > others * sum(laid[low] for low in laid if catalogue.sits(high, low)) + 0.01:
            runs = [column.move and column.move.position for column in simplex.columns]
            taken = {r: (r == high) + others * (not catalogue.sits(high, r)) for r in {*runs} if r}
            simplex.budget.spend(len(runs) + 3 * len(taken))
            return others * len(contract.runs), [taken[run] if run else 0 for run in runs]
    return None
