"""The best runs that the cards of one suit can make.

Branch and bound on the lowest card: either it goes in a run, or it is left in hand.
"""

from collections.abc import Iterator
from functools import partial
from itertools import accumulate

from scorekeeper.rummy.cards import RANKS, Card
from scorekeeper.rummy.solver.goal import Best, Counts, Goal, Needs
from scorekeeper.rummy.solver.run_options import (
    CELL,
    CELL_BITS,
    Rigour,
    Run,
    RunOptions,
    lowest_cell,
    unpack,
)
from scorekeeper.rummy.terms import Span

Placed = tuple[tuple[Span, int], ...]  # the runs so far, with the need that each meets
IMPOSSIBLE = -1

# In a suit with more cards than this, a bound is worth a search of its own.
_CROWDED = 11


class SuitPile:
    def __init__(self, suit: str, goal: Goal) -> None:
        self.goal, self._same_suit = goal, goal.terms.rules.runs.same_suit
        self.cards = [Card(rank, suit) for rank in RANKS]
        self.most_melds = 1 if self._same_suit == "never" else len(goal.terms.contract.runs)
        self._options = RunOptions(self.cards, goal)
        crowded = sum(goal.naturals[card] for card in self.cards) > _CROWDED
        self._loosest = Rigour.SHAPES if crowded else Rigour.WILDS
        self._known: dict[object, Best | None] = {}
        self._usable: dict[tuple[int, int], tuple[int, list[int]]] = {}

    def table(self, held: Counts, needs: Needs, wilds: int) -> Iterator[tuple[int, Best]]:
        """The best for each number of wild cards spent."""
        packed = sum(copies << (CELL_BITS * cell) for cell, copies in enumerate(held))
        paired = self._same_suit != "free" and (len(needs) > 1 or self.goal.ninth_card)
        for spent in range(0 if self.goal.gaps else max(0, sum(needs) - sum(held)), wilds + 1):
            if best := self._best(packed, needs, spent, Rigour.PAIRS if paired else Rigour.WILDS):
                yield spent, best

    def _best(
        self, held: int, needs: Needs, wilds: int, rigour: Rigour, placed: Placed = ()
    ) -> Best | None:
        if not needs:
            return Best(0) if self._ninth_cards_fit(placed) else None
        key = self._usable_cards(held, len(needs))[0], needs, wilds, rigour, placed
        if key not in self._known:
            self._known[key] = self._search(*key)
        return self._known[key]

    def _search(
        self, held: int, needs: Needs, wilds: int, rigour: Rigour, placed: Placed
    ) -> Best | None:
        ceiling = self._ceiling(held, needs, wilds, rigour)
        top, floor = None, IMPOSSIBLE
        for run, spent, need, others in self._moves(held, needs, wilds, rigour, ceiling):
            rest, spare = held - run.taken if run else _without_lowest(held), wilds - spent
            gain = run.weight if run else 0
            if not self._could_beat(floor - gain, rest, others, spare, rigour):
                continue
            now_placed = placed
            if run and rigour == Rigour.PAIRS:
                if any(self.goal.terms.runs_clash(run.span, span) for span, _ in placed):
                    continue
                now_placed = tuple(sorted([*placed, (run.span, need)]))
            found = self._best(rest, others, spare, rigour, now_placed)
            if found and gain + found.weight > floor:
                floor = gain + found.weight
                drafts = [partial(self._options.draft, run, spent)] if run else []
                top = Best(floor, (*drafts, *found.drafts))
                if floor == ceiling:
                    break
        return top

    def _moves(
        self, held: int, needs: Needs, wilds: int, rigour: Rigour, ceiling: int
    ) -> Iterator[tuple[Run | None, int, int, Needs]]:
        """A run, the wild cards and need that it takes, and the needs left. Likeliest first.

        None for the run leaves the lowest card in hand.
        """
        if ceiling == IMPOSSIBLE:
            return
        last = len(needs) == 1
        # Leaving a card for a later run can only help that run to keep a limit on wild cards.
        for greedy in (True,) if last or rigour == Rigour.SHAPES else (True, False):
            for spent in [wilds] if last else range(wilds + 1):
                for index, need in enumerate(needs):
                    if need not in needs[:index]:
                        others = needs[:index] + needs[index + 1 :]
                        for run in self._options.runs(held, need, spent, rigour, greedy):
                            yield run, spent, need, others
            if greedy and held:
                yield None, 0, 0, needs

    def _could_beat(self, weight: int, held: int, needs: Needs, wilds: int, rigour: Rigour) -> bool:
        """Tries the cheap bound before the dear one."""
        weight = max(weight, IMPOSSIBLE)
        if not needs:
            return weight < 0
        return self._counted(held, needs, wilds, rigour) > weight and (
            rigour == self._loosest or self._ceiling(held, needs, wilds, rigour) > weight
        )

    def _ceiling(self, held: int, needs: Needs, wilds: int, rigour: Rigour) -> int:
        """No more than this weight can be melded."""
        counted = self._counted(held, needs, wilds, rigour)
        if rigour == self._loosest or counted == IMPOSSIBLE:
            return counted
        looser = self._best(held, needs, wilds, Rigour(rigour - 1))
        return looser.weight if looser else IMPOSSIBLE

    def _counted(self, held: int, needs: Needs, wilds: int, rigour: Rigour) -> int:
        """A bound from how many cards the runs have room for."""
        fewest, most = self.goal.room_in_runs(needs, wilds, rigour == Rigour.SHAPES)
        heaviest = self._usable_cards(held, len(needs))[1]
        count = min(most, len(heaviest) - 1)
        return heaviest[count] if count >= fewest else IMPOSSIBLE

    def _usable_cards(self, held: int, runs: int) -> tuple[int, list[int]]:
        """The cards that this many runs could use, and the weight of the heaviest 0, 1, 2..."""
        if (held, runs) not in self._usable:
            packed, weights = 0, []
            for cell, copies in enumerate(unpack(held)):
                if copies:
                    usable = min(copies, runs if cell else 2 * runs)
                    packed += usable << (CELL_BITS * cell)
                    weights += [self._options.weights[cell]] * usable
            self._usable[held, runs] = packed, [0, *accumulate(sorted(weights, reverse=True))]
        return self._usable[held, runs]

    def _ninth_cards_fit(self, placed: Placed) -> bool:
        """A run may only have its extra card if it sits on another."""
        return not self.goal.ninth_card or all(
            any(self.goal.terms.has_ninth_card(lower, upper) for lower, _ in placed)
            for upper, need in placed
            if upper.length > need
        )


def _without_lowest(held: int) -> int:
    return held & ~(CELL << (CELL_BITS * lowest_cell(held)))
