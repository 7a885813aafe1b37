"""The simplex method, for the easier problem in which part of a meld may be laid."""

from collections.abc import Sequence
from copy import copy
from math import hypot
from operator import mul
from typing import NamedTuple

from scorekeeper.rummy.solver.budget import Budget
from scorekeeper.rummy.solver.catalogue import Move
from scorekeeper.rummy.solver.stock import Stock

# Penalties are whole numbers, and a hundred such errors add up to far less than one.
TOLERANCE = 1e-4
_SMALLEST_PIVOT = 1e-7
_NUDGE = 1e-7


class Column(NamedTuple):
    rows: list[int]  # once for each unit taken
    penalty: int
    move: Move | None  # None leaves a unit of its row


class Simplex:
    """It starts by leaving everything. `levels` is how much it lays of each column in `basis`."""

    def __init__(self, stock: Stock, budget: Budget) -> None:
        self.budget, self.counts, self.penalties = budget, [*stock.counts], [*stock.penalties]
        self._amounts, rows = stock.amounts, range(len(self.counts))
        self.prices = list(map(float, self.penalties))
        self.basis = [Column([row], self.penalties[row], None) for row in rows]
        self.columns, self._leaving = [*self.basis], [*self.basis]
        self.inverse = [[0.0] * row + [1.0] + [0.0] * (len(rows) - row - 1) for row in rows]
        # Counts that all differ a little leave no ties, on which the method could go in circles.
        self.levels = [self.counts[row] + _NUDGE * (1 + (row + 2) ** 0.5 % 1) for row in rows]

    @property
    def floor(self) -> float:
        return sum(map(mul, self.prices, self.counts))

    def laid(self) -> list[tuple[float, Move]]:
        pairs = zip(self.levels, self.basis, strict=True)
        return [(level, column.move) for level, column in pairs if column.move and level > 0.01]

    def shares(self, at: int) -> list[float]:
        """How much each row's count adds to this level."""
        self.budget.spend(len(self.inverse) // 4)
        return [entries[at] for entries in self.inverse]

    def totals(self, columns: list[Column], by_row: Sequence[float]) -> list[float]:
        """For each column, the sum over what it takes."""
        self.budget.spend(len(columns) + sum(len(column.rows) for column in columns[::10]))
        value = by_row.__getitem__
        return [sum(map(value, column.rows)) for column in columns]

    def wastes(self, columns: list[Column]) -> list[float]:
        worth = self.totals(columns, self.prices)
        return [column.penalty - each for column, each in zip(columns, worth, strict=True)]

    def offer(self, moves: Sequence[Move]) -> None:
        """Make these the moves to choose from, besides those in the basis."""
        self.budget.spend(len(moves) * (6 + len(self.counts) // 4))
        self.columns = self._leaving + [column for column in self.basis if column.move]
        for move in moves:
            amounts = enumerate(self._amounts(move.take))
            rows = [row for row, amount in amounts if amount for _ in range(amount)]
            self.columns.append(Column(rows, move.penalty, move))

    def improve(self) -> None:
        """Bring columns in, for as long as any lowers the penalty."""
        while (waste := min(wastes := self.wastes(self.columns))) < -TOLERANCE:
            column = self.columns[wastes.index(waste)]
            rates = self._rates(column)
            _, out = min((self.levels[at] / rate, at) for at, rate in rates.items() if rate > 0)
            self._pivot(column, waste, rates, out)

    def fork(self, moves: Sequence[Move]) -> "Simplex":
        """A copy with these moves, to which rows can be added."""
        fork = copy(self)
        fork.counts, fork.penalties = [*self.counts], [*self.penalties]
        fork.prices, fork.levels = [*self.prices], [*self.levels]
        fork.inverse = [[*entries] for entries in self.inverse]
        fork.basis = [column._replace(rows=[*column.rows]) for column in self.basis]
        fork.offer(moves)
        return fork

    def add_row(self, count: int, amounts: Sequence[int]) -> None:
        """A limit on the columns, which take these amounts of it. The levels may go past it."""
        row = len(self.counts)
        for column, amount in zip(self.columns, amounts, strict=True):
            column.rows.extend([row] * amount)
        taken = [column.rows.count(row) for column in self.basis]
        for entries in self.inverse:
            entries.append(-sum(map(mul, taken, entries)))
        self.inverse.append([0.0] * row + [1.0])
        self.levels.append(count - sum(map(mul, taken, self.levels)))
        self.basis.append(Column([row], 0, None))
        self.columns.append(self.basis[-1])
        self.counts.append(count)
        self.penalties.append(0)
        self.prices.append(0.0)
        self.budget.spend(len(amounts) // 2 + row * row // 6)

    def retreat(self, wastes: list[float]) -> list[float] | None:
        """A dual step back within the limits, with the new wastes. None if it is within them."""
        past = {at: self.shares(at) for at, level in enumerate(self.levels) if level < -0.001}
        if not past:
            return None
        out = min(past, key=lambda at: self.levels[at] / hypot(*past[at]))  # the steepest edge
        slopes = self.totals(self.columns, past[out])
        steps = [
            (max(wastes[index], 0) / -slope, slope, index)
            for index, slope in enumerate(slopes)
            if slope < -1e-5
        ]
        if not steps:
            return None
        step, _, index = min(steps)
        column = self.columns[index]
        self._pivot(column, max(wastes[index], 0), self._rates(column), out)
        self.budget.spend(len(slopes) // 2)
        return [waste + step * slope for waste, slope in zip(wastes, slopes, strict=True)]

    def _rates(self, column: Column) -> dict[int, float]:
        """How fast each level falls as this column comes in."""
        rates = map(sum, zip(*[self.inverse[row] for row in column.rows], strict=True))
        return {at: rate for at, rate in enumerate(rates) if abs(rate) > _SMALLEST_PIVOT}

    def _pivot(self, column: Column, waste: float, rates: dict[int, float], out: int) -> None:
        inverse, pivot = self.inverse, rates[out]
        changed = [row for row, entries in enumerate(inverse) if abs(entries[out]) > 1e-12]
        for row in changed:
            self.prices[row] += waste * inverse[row][out] / pivot
        for entries in (self.levels, *map(inverse.__getitem__, changed)):
            scale = entries[out] / pivot
            for at, rate in rates.items():
                entries[at] -= scale * rate
            entries[out] = scale
        self.basis[out] = column
        self.budget.spend(20 + len(inverse) + len(changed) * (len(rates) + 6) // 6)
