"""The best sets that the cards of one rank can make."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations

from scorekeeper.rummy.cards import SUITS, Card
from scorekeeper.rummy.solver.goal import WILD, Best, Counts, Draft, Goal, Needs

Cells = tuple[int, ...]  # cards, as places in `RankPile.cards`, heaviest first


class RankPile:
    def __init__(self, rank: int, goal: Goal) -> None:
        self.goal, self._rules = goal, goal.terms.rules.sets
        self.cards = [Card(rank, suit) for suit in (*SUITS, "")]
        self.most_melds = len(goal.terms.contract.sets) if self._rules.same_rank else 1
        self._weights = [goal.weights.get(card, 0) for card in self.cards]
        self._natural = [card for card in self.cards[:-1] if card not in goal.wild_cards]
        self._known: dict[tuple[Cells, Needs, int], Best | None] = {}

    def table(self, held: Counts, needs: Needs, wilds: int) -> Iterator[tuple[int, Best]]:
        """The best for each number of wild cards spent."""
        cells = [cell for cell, copies in enumerate(held) for _ in range(copies)]
        cells.sort(key=self._weights.__getitem__, reverse=True)
        for spent in range(0 if self.goal.gaps else max(0, sum(needs) - len(cells)), wilds + 1):
            if best := self._best(tuple(cells), needs, spent):
                yield spent, best

    def _best(self, cells: Cells, needs: Needs, wilds: int) -> Best | None:
        if not needs:
            return Best(0)
        if (cells, needs, wilds) not in self._known:
            self._known[cells, needs, wilds] = self._search(cells, needs, wilds)
        return self._known[cells, needs, wilds]

    def _search(self, cells: Cells, needs: Needs, wilds: int) -> Best | None:
        if not self.goal.gaps and len(cells) + wilds < sum(needs):
            return None
        top, last = None, len(needs) == 1
        for spent in [wilds] if last else range(wilds + 1):
            for taken, length, shown in self._options(cells, needs[0], spent, last):
                rest = list(cells)
                for cell in taken:
                    rest.remove(cell)
                if others := self._best(tuple(rest), needs[1:], wilds - spent):
                    weight = sum(map(self._weights.__getitem__, taken)) + others.weight
                    if top is None or weight > top.weight:
                        draft = partial(self._draft, taken, length, shown, spent)
                        top = Best(weight, (draft, *others.drafts))
                    if last or weight == sum(map(self._weights.__getitem__, cells)):
                        return top
        return top

    def _options(
        self, cells: Cells, need: int, spent: int, last: bool
    ) -> Iterator[tuple[Cells, int, int]]:
        """The cards for a set, its length, and its wild cards. Longest and heaviest first."""
        goal, repeat = self.goal, self._rules.repeat_suits
        if not repeat:
            suitless = len(SUITS)
            cells = tuple(c for n, c in enumerate(cells) if c == suitless or c not in cells[:n])
        for length in goal.lengths("set", need, spent):
            size = min(length - spent, len(cells)) if goal.gaps else length - spent
            if size > len(cells):
                continue
            room = length if repeat and self._natural else len(self._natural)
            for shown in goal.wilds_shown("set", length, spent, length - size):
                if length - shown <= room:
                    # Which suits are taken matters only if the next set cannot repeat one.
                    for taken in [cells[:size]] if repeat or last else combinations(cells, size):
                        yield taken, length, shown
                    break

    def _draft(self, taken: Cells, length: int, shown: int, spent: int) -> Draft:
        naturals = [self.cards[cell] for cell in taken]
        spare = [card for card in self._natural if card not in naturals] + self._natural * length
        lacking = spare[: length - len(naturals) - shown]
        return Draft(
            "set", (*naturals, *lacking, *[WILD] * shown), (*lacking, *[WILD] * (shown - spent))
        )
