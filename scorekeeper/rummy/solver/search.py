"""Finding the lay-down with the lowest penalty.

It is usually the one that set the prices. If not, more melds are let into a pool, round by round:
more ways to fill each outline and then, once those are all in, melds that waste more.
"""

from collections.abc import Iterable
from math import ceil, inf

from scorekeeper.rummy.solver.branching import Branching
from scorekeeper.rummy.solver.catalogue import Catalogue, Move
from scorekeeper.rummy.solver.limits import ninth_card_cut, rounding_cut, split
from scorekeeper.rummy.solver.simplex import MARGIN, TOLERANCE, Limit, Simplex

P = dict(stride=6, width=8, grow=4, wgrow=32, dfs0=1000, dfs=5, cuts=15, shrink=0.5, every=5)


def best_moves(catalogue: Catalogue) -> list[Move]:
    """Or nothing, if there is no lay-down."""
    return _Search(catalogue).run() if catalogue.outlines else []


def _price(catalogue: Catalogue) -> Simplex:
    """Melds are made only as the prices call for them."""
    simplex = Simplex(catalogue.stock, catalogue.budget)
    while moves := catalogue.bargains(simplex.prices, -2 * TOLERANCE):
        simplex.offer(moves + catalogue.leavings)
        simplex.improve()
    return simplex


class _Search:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue, self._root = catalogue, _price(catalogue)
        self._best: list[Move] = []
        # Penalties below the least are ruled out, and those above the most are of no interest.
        self._least, self._most = ceil(self._root.floor - MARGIN), catalogue.stock.weight
        self._aim = self._most  # the highest that this round has all the melds for

    def run(self) -> list[Move]:
        catalogue, root = self._catalogue, self._root
        self._branch(root, root.laid())
        self._branch(root, range(len(root.moves)), P["dfs0"])
        stride, width = max(min(filter(None, root.penalties)) * P["stride"] // 4, 1), P["width"]
        while self._least <= self._most:
            self._aim = min(self._least + stride - 1, self._most)
            moves, complete = catalogue.offers(root.prices, self._aim - root.floor + MARGIN, width)
            pool = root.fork()
            pool.offer(moves + catalogue.leavings)
            self._exhaust(pool, 0, try_branching=True)
            if complete:
                self._least, stride = self._aim + 1, stride * P["grow"]
            else:
                width *= P["wgrow"]
        return self._best

    def _exhaust(self, pool: Simplex, cuts: int, try_branching: bool) -> None:
        """Branching and limits each settle pools that the other cannot, so they take turns."""
        every = range(len(pool.moves))
        if self._hopeless(pool) or (try_branching and self._branch(pool, every, P["dfs0"] + P["dfs"] * len(every))):
            return
        if cut := ninth_card_cut(pool, self._catalogue):
            limits = [cut]
        elif not (limits := split(pool, self._catalogue.stock.terms.contract)):
            limits = [cut] if cuts < P["cuts"] and (cut := rounding_cut(pool)) else []
            cuts += 1
        for limit in limits:
            if self._hopeless(pool):
                return
            if not (part := pool.limited(limit, self._aim)):
                break
            self._exhaust(part, cuts, len(part.moves) < P["shrink"] * len(every) or cuts % P["every"] == 0 < cuts)
        else:
            if limits:
                return
        self._branch(pool, pool.laid())
        self._branch(pool, every)

    def _hopeless(self, pool: Simplex) -> bool:
        return self._aim < max(self._least, pool.floor - MARGIN)

    def _branch(self, pool: Simplex, indices: Iterable[int], steps: float = inf) -> bool:
        """Has the best that these moves can do within the aim been found?"""
        if self._hopeless(pool):
            return True
        branching = Branching(self._catalogue, pool, indices, self._least, self._aim)
        finished = branching.run(steps)
        if branching.best:
            self._best = branching.best.moves
            self._aim = self._most = branching.best.penalty - 1
        return finished
