"""Between the cards of a hand and the drafts of the search."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain

from scorekeeper.rummy.cards import Card
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.solver.goal import WILD, Goal
from scorekeeper.rummy.solver.search import best_laydown
from scorekeeper.rummy.terms import Terms

Groups = Sequence[Sequence[Card]]


def without_suits(cards: Sequence[Card], rules: Rules) -> list[Card]:
    return [card for card in cards if not card.suit and not rules.is_wild(card)]


def best_groups(
    cards: Sequence[Card], terms: Terms, weigh: Callable[[Card], int], gaps: bool
) -> Groups:
    """The melds of the best lay-down, if there is one."""
    if not gaps and len(cards) < terms.contract.size:
        return []
    goal = Goal(cards, terms, weigh, gaps)
    return with_own_wilds([draft.cards for draft in best_laydown(goal)], goal.wilds)


def with_own_wilds(groups: Groups, wilds: list[Card]) -> Groups:
    supply = iter(wilds)
    return [[next(supply, WILD) if card == WILD else card for card in group] for group in groups]


def surplus(these: Groups, those: Groups) -> list[Card]:
    return list((Counter(chain(*these)) - Counter(chain(*those))).elements())
