"""The ways to make one run from the cards of a suit."""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from functools import cache
from itertools import combinations
from typing import NamedTuple

from scorekeeper.rummy.cards import RANKS, Card
from scorekeeper.rummy.rules import Ace
from scorekeeper.rummy.solver.goal import WILD, Draft, Goal
from scorekeeper.rummy.terms import Span, spans

# A suit's counts are packed into one number, a cell per rank, so taking cards is a subtraction.
CELL_BITS = 6
CELL = (1 << CELL_BITS) - 1
_CELLS = range(len(RANKS))


class Rigour(IntEnum):
    """How many of the rules a search keeps. The answer at each level bounds the next."""

    SHAPES = 0  # only the lengths of runs
    WILDS = 1  # and the limits on wild cards
    PAIRS = 2  # and the limits on two runs of a suit


class Run(NamedTuple):
    taken: int  # packed
    weight: int
    span: Span
    naturals: tuple[int, ...]  # places in the span, counted from 0
    wilds: tuple[int, ...]


def unpack(held: int) -> list[int]:
    return [held >> (CELL_BITS * cell) & CELL for cell in _CELLS]


def lowest_cell(held: int) -> int:
    return ((held & -held).bit_length() - 1) // CELL_BITS


@cache
def _windows(ace: Ace, length: int, cell: int | None) -> list[tuple[Span, list[int], int]]:
    """The spans of a length that cover a cell, each with its cells in order and as a bit mask."""
    windows = [(span, [rank - 1 for rank in span.ranks]) for span in spans(ace, length)]
    return [
        (span, cells, sum(1 << c for c in set(cells)))
        for span, cells in windows
        if cell is None or cell in cells
    ]


class RunOptions:
    def __init__(self, cards: list[Card], goal: Goal) -> None:
        self._cards, self._goal = cards, goal
        self.weights = [goal.weights.get(card, 0) for card in cards]
        self._wild_cells = {cell for cell in _CELLS if cards[cell] in goal.wild_cards}
        self._known: dict[object, list[Run]] = {}

    def runs(self, held: int, need: int, spent: int, rigour: Rigour, greedy: bool) -> list[Run]:
        """The runs that hold the lowest card, or no card if none is left. Heaviest first.

        A `greedy` run has the heaviest cards that it can. Any other leaves some for a later run.
        """
        counts = unpack(held)
        present = sum(1 << cell for cell in _CELLS if counts[cell])
        key = present, counts[0] > 1, need, spent, rigour, greedy
        if key not in self._known:
            found: dict[object, Run] = {}
            for run in self._runs(*key):
                found.setdefault(
                    (run.taken, run.span) if rigour == Rigour.PAIRS else run.taken, run
                )
            self._known[key] = sorted(found.values(), key=lambda run: -run.weight)
        return self._known[key]

    def _runs(
        self, present: int, two_aces: bool, need: int, spent: int, rigour: Rigour, greedy: bool
    ) -> Iterator[Run]:
        goal, weights = self._goal, self.weights
        spacing_is_free = goal.terms.rules.runs.adjacent_wilds
        lowest = (present & -present).bit_length() - 1 if present else None
        for length in goal.lengths("run", need, spent, rigour == Rigour.SHAPES):
            second_ace = length > len(RANKS) and two_aces
            wanted = length - spent
            if wanted > present.bit_count() + second_ace and not goal.gaps:
                continue
            for span, cells, mask in _windows(goal.terms.rules.runs.ace, length, lowest):
                size = min(wanted, (present & mask).bit_count() + second_ace)
                if (size < wanted and not goal.gaps) or (present and not size):
                    continue
                places = [place for place, cell in enumerate(cells) if present >> cell & 1]
                places.sort(key=lambda place: (cells[place] != lowest, -weights[cells[place]]))
                for naturals in self._choices(places, size, cells, two_aces):
                    wilds = () if rigour == Rigour.SHAPES else self._wilds(cells, naturals, spent)
                    if wilds is not None:
                        taken = sum(1 << (CELL_BITS * cells[place]) for place in naturals)
                        weight = sum(weights[cells[place]] for place in naturals)
                        yield Run(taken, weight, span, naturals, wilds)
                        if greedy and (rigour == Rigour.SHAPES or spacing_is_free):
                            break

    def _choices(
        self, places: list[int], size: int, cells: list[int], two_aces: bool
    ) -> Iterable[tuple[int, ...]]:
        """Which places hold natural cards. The first of `places` has the lowest, and is a must."""
        if not places:
            return [()]
        first, *others = places
        if not others or cells[others[0]] != cells[first]:
            return ((first, *rest) for rest in combinations(others, size - 1))
        # From ace to ace, either end may have the ace.
        other_end, *others = others
        pools = [(first, [other_end] * two_aces + others), (other_end, others)]
        return (
            (ace, *rest)
            for ace, pool in pools
            for rest in combinations(sorted(pool, key=lambda p: -self.weights[cells[p]]), size - 1)
        )

    def _wilds(
        self, cells: list[int], naturals: tuple[int, ...], spent: int
    ) -> tuple[int, ...] | None:
        """Where the wild cards go, or None if there is no legal way."""
        length, goal = len(cells), self._goal
        holes = tuple(place for place in range(length) if place not in naturals)
        if not goal.gaps:
            return None if goal.terms.wilds_too_close(length, holes) else holes
        # A missing card that is itself wild, such as a red ace, counts as one.
        forced = {place for place in holes if cells[place] in self._wild_cells}
        for count in goal.wilds_shown("run", length, spent, len(holes)):
            for wilds in combinations(holes, count):
                if forced.issubset(wilds) and not goal.terms.wilds_too_close(length, wilds):
                    return wilds
        return None

    def draft(self, run: Run, spent: int) -> Draft:
        ranks = enumerate(run.span.ranks)
        cards = [WILD if place in run.wilds else self._cards[rank - 1] for place, rank in ranks]
        lacking = [c for p, c in enumerate(cards) if p not in run.naturals and p not in run.wilds]
        return Draft("run", tuple(cards), (*lacking, *[WILD] * (len(run.wilds) - spent)))
