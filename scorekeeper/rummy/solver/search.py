"""Finding the lay-down with the lowest penalty, among the melds that the prices allow."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from math import ceil

from scorekeeper.rummy.solver.catalogue import Catalogue, Move, Offer, Position
from scorekeeper.rummy.solver.prices import Pricing, price
from scorekeeper.rummy.solver.stock import Take

_MARGIN = 0.1  # far above the error in the prices, and far below a whole penalty
_GROWTH = 4


def best_moves(catalogue: Catalogue, most: int) -> list[Move] | None:
    """The lay-down with the lowest penalty, if there is one with at `most` that penalty.

    It is usually the one that set the prices. If not, more melds are let in round by round: more
    ways to fill each outline and then, once those are all in, melds that waste more.
    """
    if not catalogue.outlines:
        return None
    stock, pricing = catalogue.stock, price(catalogue)
    least = ceil(pricing.floor - _MARGIN)  # every penalty below this is ruled out
    known = [
        (move.penalty - stock.worth(move.take, pricing.prices), move)
        for move in pricing.moves + catalogue.leavings
    ]
    best, offers, complete = None, list[Offer](), False
    aim, stride, width = most, max(min(filter(None, stock.penalties)) // _GROWTH, 1), 0
    while least <= most:
        if found := _Search(catalogue, pricing, known + offers, least, aim).run():
            most, best = found[0] - 1, found[1]
        if complete:
            least, stride = aim + 1, stride * _GROWTH
        else:
            width = width * _GROWTH + 1
        aim = min(least + stride - 1, most)
        if least <= most:
            offers, complete = catalogue.offers(pricing.prices, _room(aim, pricing), width)
    return best


def _room(penalty: int, pricing: Pricing) -> float:
    """How much a lay-down can waste, and have no more than this penalty."""
    return penalty - pricing.floor + _MARGIN


@cache
def _at_most(amount: int) -> bytes:
    """A table that translates a byte to the digit 1 if it is at most this amount, or else 0."""
    return b"1" * (amount + 1) + b"0" * (255 - amount)


class _Search:
    """Branch and bound on the row with the fewest moves left. A set of moves is a bit for each."""

    def __init__(
        self, catalogue: Catalogue, pricing: Pricing, offers: list[Offer], least: int, most: int
    ) -> None:
        self._catalogue, self._stock, self._pricing = catalogue, catalogue.stock, pricing
        self._budget = catalogue.budget
        distinct = {(move.take, move.position): (waste, move) for waste, move in offers}
        offers = sorted(distinct.values(), key=lambda offer: round(offer[0], 2))
        self._wastes, self._moves = [round(w, 2) for w, _ in offers], [move for _, move in offers]
        self._enough, self._room = _room(least, pricing), _room(most, pricing)
        self._spare = [a - b for a, b in zip(self._stock.penalties, pricing.prices, strict=True)]
        self._best: tuple[int, list[Move]] | None = None
        self._seen: dict[tuple[Take, frozenset[Position]], float] = {}

        rows, self._all = len(self._stock.counts), (1 << len(offers)) - 1
        table = b"".join(self._stock.amounts(move.take) for move in reversed(self._moves))
        self._fitting = [  # by row, and by how much of it is left
            [int(b"0" + table[row::rows].translate(_at_most(n)), 2) for n in range(count + 1)]
            for row, count in enumerate(self._stock.counts)
        ]
        self._using = [self._all & ~fitting[0] for fitting in self._fitting]
        self._at: dict[Position, int] = defaultdict(int)
        for index, move in enumerate(self._moves):
            if move.position:
                self._at[move.position] |= 1 << index
        self._beside = cache(self._find_beside)
        self._steps = 6 + rows * (600 + len(offers)) // 2500
        self._budget.spend(3 * len(offers) + 2 * sum(self._stock.counts))

    def run(self) -> tuple[int, list[Move]] | None:
        self._extend(self._stock.everything, self._all, 0, frozenset(), [])
        return self._best

    def _extend(
        self, left: Take, live: int, waste: float, runs: frozenset[Position], moves: list[Move]
    ) -> None:
        self._budget.spend(self._steps)
        live &= (1 << bisect(self._wastes, self._room - waste)) - 1
        choices = []
        for row, amount in enumerate(self._stock.amounts(left)):
            if not amount:
                continue
            if using := live & self._using[row]:
                choices.append((self._spare[row] < self._room - waste, using.bit_count(), row))
            else:
                waste, left = waste + amount * self._spare[row], left - (amount << 8 * row)
                if waste > self._room:
                    return
        if self._seen.get((left, runs), self._room + 1) < waste + _MARGIN:
            return
        self._seen[left, runs] = waste
        if not choices:
            self._finish(waste, runs, moves)
            return
        row = min(choices)[-1]
        for index in _bits(live & self._using[row]):
            if waste + self._wastes[index] > self._room:
                break
            move = self._moves[index]
            rest, still = left - move.take, self._after(move, left, live)
            placed = runs | {move.position} if move.position else runs
            self._extend(rest, still, waste + self._wastes[index], placed, [*moves, move])
            live ^= 1 << index  # every lay-down with that move has now been tried
        if waste + self._spare[row] * self._stock.amounts(left)[row] <= self._room:
            self._extend(left, live & ~self._using[row], waste, runs, moves)

    def _after(self, move: Move, left: Take, live: int) -> int:
        """Which of the live moves can still be made."""
        amounts = self._stock.amounts
        for fitting, taken, had in zip(self._fitting, amounts(move.take), amounts(left), strict=True):
            if taken:
                live &= fitting[had - taken]
        return live & self._beside(move.position) if move.position else live

    def _find_beside(self, position: Position) -> int:
        self._budget.spend(2 * len(self._at))
        clashing = (at for other, at in self._at.items() if self._catalogue.clash(position, other))
        return self._all - sum(clashing)

    def _finish(self, waste: float, runs: frozenset[Position], moves: list[Move]) -> None:
        if waste <= self._room and self._catalogue.ninth_cards_fit(runs):
            penalty = round(self._pricing.floor + waste)
            self._best = penalty, moves
            self._room = _room(penalty - 1, self._pricing) if waste > self._enough else -1


def _bits(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest
