"""How many cards a hand is short of the contract."""

from collections.abc import Sequence

from scorekeeper.rummy.cards import Card
from scorekeeper.rummy.laydown import judge_laydown
from scorekeeper.rummy.solver.goal import WILD, Goal
from scorekeeper.rummy.solver.groups import Groups, best_groups, surplus, with_own_wilds
from scorekeeper.rummy.solver.search import best_laydown
from scorekeeper.rummy.terms import Terms
from scorekeeper.rummy.verdict import Solution
from scorekeeper.wording import plural


def _shortcut(cards: Sequence[Card], terms: Terms) -> Groups:
    """Search without the wild cards, which is quicker. If all then fill gaps, that is best."""
    wilds = list(filter(terms.rules.is_wild, cards))
    if terms.rules.laydown.wilds_in_all != "any":
        return []
    groups = []
    for draft in best_laydown(Goal(surplus([cards], [wilds]), terms, lambda card: 1, gaps=True)):
        group = list(draft.cards)
        for gap in draft.missing:
            if wilds:
                filled = [*group]
                filled[filled.index(gap)] = WILD
                places = [place for place, card in enumerate(filled) if card == WILD]
                too_close = draft.kind == "run" and terms.wilds_too_close(len(group), places)
                if not too_close and not terms.wild_faults(draft.kind, len(group), len(places)):
                    group = filled
                    wilds.pop()
        groups.append(group)
    return [] if wilds else with_own_wilds(groups, list(filter(terms.rules.is_wild, cards)))


def shortfall(cards: Sequence[Card], terms: Terms) -> Solution:
    """The fewest cards that the contract's shortest melds still lack."""
    groups = _shortcut(cards, terms) or best_groups(cards, terms, lambda card: 1, gaps=True)
    needs = surplus(groups, [cards])
    if not needs:
        return Solution(False)
    contract = terms.contract
    nearest = judge_laydown(groups, terms.rules, contract._replace(ending="normal")).melds
    reason = f"It is {plural(len(needs), 'card')} short of {contract.text}."
    return Solution(False, (reason,), short=len(needs), needs=tuple(needs), nearest=nearest)
