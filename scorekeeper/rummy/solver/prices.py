"""Prices for the stock, from the easier problem in which part of a meld may be laid.

That is a linear programme, solved by the simplex method with melds made as they are called for.
At its prices no move is worth more than its penalty, and no row more than its own. So a lay-down's
penalty is the `floor`, plus a waste for each move and each unit left, and no waste is negative.
"""

from operator import itemgetter, mul
from typing import NamedTuple

from scorekeeper.rummy.solver.catalogue import Catalogue, Move

# Penalties are whole numbers, and a hundred such errors add up to far less than one.
TOLERANCE = 1e-4
_SMALLEST_PIVOT = 1e-7
_NUDGE = 1e-7


class Pricing(NamedTuple):
    prices: list[float]
    floor: float
    moves: list[Move]  # those that the easier problem lays some part of


class _Column(NamedTuple):
    rows: list[int]  # once for each unit taken
    penalty: int
    move: Move | None  # None leaves a unit of its row


def price(catalogue: Catalogue) -> Pricing:
    simplex, moves = _Simplex(catalogue), list[Move]()
    while True:
        simplex.improve(moves + catalogue.leavings)
        if not (moves := catalogue.bargains(simplex.prices, -2 * TOLERANCE)):
            floor = sum(map(mul, simplex.prices, catalogue.stock.counts))
            return Pricing(simplex.prices, floor, simplex.laid())


class _Simplex:
    """It starts by leaving everything, and keeps the inverse of its basis a column to a row."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._stock, self._budget = catalogue.stock, catalogue.budget
        rows, penalties = range(len(self._stock.counts)), self._stock.penalties
        self.prices = list(map(float, penalties))
        self._leaving = [_Column([row], penalties[row], None) for row in rows]
        self._basis = list(self._leaving)
        self._inverse = [[0.0] * row + [1.0] + [0.0] * (len(rows) - row - 1) for row in rows]
        # Counts that all differ a little leave no ties, on which the method could go in circles.
        self._levels = [
            count + _NUDGE * (1 + (row + 2) ** 0.5 % 1 + row / 64)
            for row, count in enumerate(self._stock.counts)
        ]

    def improve(self, moves: list[Move]) -> None:
        """Bring in these moves, for as long as any lowers the penalty."""
        columns = self._leaving + [column for column in self._basis if column.move]
        for move in moves:
            amounts = enumerate(self._stock.amounts(move.take))
            rows = [row for row, amount in amounts if amount for _ in range(amount)]
            columns.append(_Column(rows, move.penalty, move))
        self._budget.spend(5 * len(moves))
        price = self.prices.__getitem__
        while True:
            self._budget.spend(len(columns) // 2)
            wastes = [penalty - sum(map(price, rows)) for rows, penalty, _ in columns]
            if (waste := min(wastes)) > -TOLERANCE:
                return
            self._pivot(columns[wastes.index(waste)], waste)

    def laid(self) -> list[Move]:
        by_level = sorted(zip(self._levels, self._basis, strict=True), key=itemgetter(0))
        return [column.move for level, column in reversed(by_level) if column.move and level > 0.01]

    def _pivot(self, column: _Column, waste: float) -> None:
        inverse, levels = self._inverse, self._levels
        direction = map(sum, zip(*[inverse[row] for row in column.rows], strict=True))
        rates = [(at, rate) for at, rate in enumerate(direction) if abs(rate) > _SMALLEST_PIVOT]
        _, out, pivot = min((levels[at] / rate, at, rate) for at, rate in rates if rate > 0)
        changed = [row for row, entries in enumerate(inverse) if entries[out]]
        for row in changed:
            self.prices[row] += waste * inverse[row][out] / pivot
        for entries in (levels, *map(inverse.__getitem__, changed)):
            scale = entries[out] / pivot
            for at, rate in rates:
                entries[at] -= scale * rate
            entries[out] = scale
        self._basis[out] = column
        self._budget.spend(5 + len(levels) // 2 + len(changed) * (len(rates) + 6) // 14)
