"""Sharing the contract, the wild cards and any contested cards out among the piles."""

import heapq
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import combinations, count

from scorekeeper.rummy.cards import RANKS, SUITS, Card
from scorekeeper.rummy.solver.goal import WILD, Best, Counts, Draft, Goal, Needs
from scorekeeper.rummy.solver.runs import SuitPile
from scorekeeper.rummy.solver.sets import RankPile

Pile = RankPile | SuitPile
Holdings = tuple[Counts, ...]  # one for each pile of a kind
Table = dict[int, Best]  # by a code for the melds made and the wild cards spent

_WILD_BITS, _MELD_BITS = 7, 4
_WILDS = (1 << _WILD_BITS) - 1


class _Side:
    """All the sets, or all the runs. Piles of one kind share no card, so their tables just add."""

    def __init__(self, piles: Sequence[Pile], needs: Needs, wilds: int) -> None:
        self.piles, self._wilds = piles, wilds
        lengths = sorted(set(needs))
        self._codes = {
            share: sum(1 << (_WILD_BITS + _MELD_BITS * lengths.index(need)) for need in share)
            for size in range(len(needs) + 1)
            for share in combinations(needs, size)
        }
        self._complete = self._codes[needs]
        self._possible = {c + spent for c in self._codes.values() for spent in range(wilds + 1)}
        self._table = cache(self._make_table)

    def holdings(self, hand: Counter[Card]) -> Holdings:
        return tuple(tuple(hand.get(card, 0) for card in pile.cards) for pile in self.piles)

    def by_wilds_spent(self, holdings: Holdings) -> dict[int, Best]:
        table = self._table(0, holdings) if holdings else {0: Best(0)}
        return {
            code & _WILDS: best for code, best in table.items() if code & ~_WILDS == self._complete
        }

    def limited(self, holdings: Holdings, card: Card, copies: int) -> Holdings:
        return tuple(
            tuple(copies if c == card else n for c, n in zip(pile.cards, held, strict=True))
            for pile, held in zip(self.piles, holdings, strict=True)
        )

    def _make_table(self, first: int, holdings: Holdings) -> Table:
        if len(holdings) == 1:
            pile = self.piles[first]
            return {0: Best(0)} | {
                code + spent: best
                for share, code in self._codes.items()
                if 0 < len(share) <= pile.most_melds
                for spent, best in pile.table(holdings[0], share, self._wilds)
            }
        # By halves, so that a change to one pile reuses most of the work.
        half = len(holdings) // 2
        return self._add(
            self._table(first, holdings[:half]), self._table(first + half, holdings[half:])
        )

    def _add(self, left: Table, right: Table) -> Table:
        sums: dict[int, tuple[int, Best, Best]] = {}
        for code, one in left.items():
            for other_code, other in right.items():
                total, weight = code + other_code, one.weight + other.weight
                if total in self._possible and (total not in sums or weight > sums[total][0]):
                    sums[total] = weight, one, other
        return {code: Best(weight, a.drafts + b.drafts) for code, (weight, a, b) in sums.items()}


def best_laydown(goal: Goal) -> list[Draft]:
    """The heaviest lay-down, or nothing if there is none.

    Sets and runs are first chosen as if each could have any card. Where both take the same one,
    the search tries it each way, always going on from the most promising choice.
    """
    contract, naturals, wild_gain = goal.terms.contract, goal.naturals, goal.wild_gains()
    wilds = len(wild_gain) - 1
    sets = _Side([RankPile(r, goal) for r in RANKS if contract.sets], contract.sets, wilds)
    runs = _Side([SuitPile(s, goal) for s in SUITS if contract.runs], contract.runs, wilds)
    queue: list[tuple[int, int, Best, Best, Holdings, Holdings]] = []
    seen, newest_first = set(), count(step=-1)

    def consider(for_sets: Holdings, for_runs: Holdings) -> None:
        if (for_sets, for_runs) in seen:
            return
        seen.add((for_sets, for_runs))
        run_table = runs.by_wilds_spent(for_runs)
        set_table = sets.by_wilds_spent(for_sets) if run_table else {}
        choices = [
            (in_sets.weight + in_runs.weight + wild_gain[one + other], in_sets, in_runs)
            for one, in_sets in set_table.items()
            for other, in_runs in run_table.items()
            if one + other <= wilds
        ]
        if choices:
            weight, in_sets, in_runs = max(choices, key=lambda choice: choice[0])
            heapq.heappush(
                queue, (-weight, next(newest_first), in_sets, in_runs, for_sets, for_runs)
            )

    consider(sets.holdings(naturals), runs.holdings(naturals))
    while queue:
        *_, in_sets, in_runs, for_sets, for_runs = heapq.heappop(queue)
        set_drafts, run_drafts = ([draft() for draft in b.drafts] for b in (in_sets, in_runs))
        used_by_runs = _cards_used(run_drafts)
        overdrawn = _cards_used(set_drafts) + used_by_runs - naturals
        card = next((card for card in overdrawn if card != WILD), None)
        if card is None:
            return set_drafts + run_drafts
        consider(for_sets, runs.limited(for_runs, card, used_by_runs[card] - 1))
        consider(sets.limited(for_sets, card, naturals[card] - used_by_runs[card]), for_runs)
    return []


def _cards_used(drafts: list[Draft]) -> Counter[Card]:
    used = Counter(card for draft in drafts for card in draft.cards)
    return used - Counter(card for draft in drafts for card in draft.missing)
