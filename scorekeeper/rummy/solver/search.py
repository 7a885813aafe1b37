"""Finding the lay-down with the lowest penalty.

It is usually the one that set the prices. If not, more melds are let into a pool, round by round:
more ways to fill each outline and then, once those are all in, melds that waste more.
"""

from math import ceil, inf

from scorekeeper.rummy.solver.branching import Branching
from scorekeeper.rummy.solver.catalogue import Catalogue, Move
from scorekeeper.rummy.solver.prices import MARGIN, price, tighten
from scorekeeper.rummy.solver.simplex import Column, Simplex

_GROWTH = 4


def best_moves(catalogue: Catalogue) -> list[Move]:
    """Or nothing, if there is no lay-down."""
    return _Search(catalogue).run() if catalogue.outlines else []


class _Search:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue, self._root = catalogue, price(catalogue)
        self._best: list[Move] = []
        # Penalties below the least are ruled out, and those above the most are of no interest.
        self._least, self._most = ceil(self._root.floor - MARGIN), catalogue.stock.weight

    def run(self) -> list[Move]:
        catalogue, root = self._catalogue, self._root
        self._branch(root, root.columns, self._most)
        stride, width = max(min(filter(None, root.penalties)) // 2, 1), 2
        while self._least <= self._most:
            aim = min(self._least + stride - 1, self._most)
            moves, complete = catalogue.offers(root.prices, aim - root.floor + MARGIN, width)
            self._exhaust(root.fork(moves + catalogue.leavings), aim)
            if complete:
                self._least, stride = aim + 1, stride * _GROWTH
            else:
                width *= _GROWTH * 2
        return self._best

    def _exhaust(self, pool: Simplex, aim: int) -> None:
        """Branching and cutting each settle pools that the other cannot, so they take turns."""
        steps: float = 1000 + 5 * len(pool.columns)
        while not self._branch(pool, pool.columns, aim, steps):
            steps *= _GROWTH
            if not tighten(pool, self._most, self._catalogue, 2 * steps):
                steps = inf
            self._branch(pool, pool.basis, self._most)

    def _branch(self, pool: Simplex, columns: list[Column], aim: int, steps: float = inf) -> bool:
        """Has the best that these columns can do within the aim been found?"""
        aim = min(aim, self._most)
        if aim < max(self._least, pool.floor - MARGIN):
            return True
        branching = Branching(self._catalogue, pool, columns, self._least, aim)
        finished = branching.run(steps)
        if branching.best:
            self._most, self._best = branching.best.penalty - 1, branching.best.moves
        return finished
