"""From the cards of a hand to the search, and from its moves back to cards."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain

from scorekeeper.rummy.cards import JOKER, RANKS, Card
from scorekeeper.rummy.contract import KINDS
from scorekeeper.rummy.laydown import Groups
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.solver.budget import Budget
from scorekeeper.rummy.solver.moves import Catalogue
from scorekeeper.rummy.solver.outlines import WILD
from scorekeeper.rummy.solver.search import best_moves
from scorekeeper.rummy.solver.supply import HandSupply
from scorekeeper.rummy.terms import Terms

Weigh = Callable[[Card], int]


def without_suits(cards: Sequence[Card], rules: Rules) -> list[Card]:
    """The cards that lack a suit and could be natural."""
    bare = [card for card in cards if not card.suit and card.rank in RANKS]
    return [card for card in bare if not rules.is_wild(card) or rules.wilds.natural_as_itself]


def suits_matter(terms: Terms) -> bool:
    contract = terms.contract
    in_runs = (contract.runs or contract.extra_melds) and contract.run_suits != "any"
    in_sets = (contract.sets or contract.extra_melds) and not terms.rules.sets.repeat_suits
    in_one_set = not all(need.repeat_suits for need in contract.limited)
    return bool(in_runs or in_sets or in_one_set or contract.pure or contract.flushes)


def best_groups(
    cards: Sequence[Card], terms: Terms, weigh: Weigh, budget: Budget, gaps: bool = False
) -> Groups:
    """The melds of the heaviest lay-down, if there is one. With `gaps` they may lack cards."""
    if not gaps and len(cards) < terms.contract.size:
        return []
    budget.spend(200 + 10 * len(cards))
    cards = sorted(cards)
    like = _likenesses(cards, terms, weigh)
    supply = HandSupply([like[card] for card in cards], terms, weigh)
    catalogue = Catalogue(supply, gaps, budget)
    melds = sorted(
        (KINDS.index(move.outline.kind), move.outline.family, catalogue.cards(move))
        for move in best_moves(catalogue)
        if move.outline
    )
    spare = sorted(cards, key=weigh, reverse=True)

    def draw(card: Card) -> Card:
        """The heaviest of the hand's cards that this could be, or itself if the hand lacks one."""
        for at, held in enumerate(spare):
            if terms.rules.is_wild(held) if card == WILD else like[held] == card:
                return spare.pop(at)
        return terms.rules.deck.card(JOKER) if card == WILD else card

    # Natural cards are drawn first, since some may be wild cards that stand for themselves.
    groups = [[card if card == WILD else draw(card) for card in meld] for _, _, meld in melds]
    return [[draw(card) if card == WILD else card for card in group] for group in groups]


def _likenesses(cards: Sequence[Card], terms: Terms, weigh: Weigh) -> dict[Card, Card]:
    """One card to be searched for all those that the rules cannot tell from it."""
    if suits_matter(terms):
        return {card: card for card in cards}
    first: dict[object, Card] = {}
    return {c: first.setdefault((c.rank, weigh(c), terms.rules.is_wild(c)), c) for c in cards}


def surplus(these: Groups, those: Groups) -> list[Card]:
    return list((Counter(chain(*these)) - Counter(chain(*those))).elements())
