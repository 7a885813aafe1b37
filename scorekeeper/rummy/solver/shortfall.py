"""How many cards a hand is short of the contract."""

from collections.abc import Sequence

from scorekeeper.rummy.cards import Card
from scorekeeper.rummy.laydown import judge_laydown
from scorekeeper.rummy.solver.budget import Budget
from scorekeeper.rummy.solver.groups import best_groups, choices, surplus
from scorekeeper.rummy.terms import Terms
from scorekeeper.rummy.verdict import Solution
from scorekeeper.wording import plural

NO_MELD = "No set or run can be made from these cards."


def shortfall(cards: Sequence[Card], terms: Terms, budget: Budget) -> Solution:
    """The fewest cards that the shortest melds of any choice of contract still lack."""
    found = []
    for choice in choices(terms):
        if not choice.contract.melds:
            return Solution(False)
        plain = choice.contract._replace(ending="normal", longer_melds=False, extra_melds=False)
        if groups := best_groups(cards, terms._replace(contract=plain), lambda _: 1, budget, True):
            found.append((surplus(groups, [cards]), groups, plain))
    if not found:
        return Solution(False, (f"No cards could make {terms.contract.text} under these rules.",))
    needs, groups, contract = min(found, key=lambda each: len(each[0]))
    if not needs:
        return Solution(False)
    nearest = judge_laydown(groups, terms.rules, contract).melds
    reason = f"It is {plural(len(needs), 'card')} short of {contract.text}."
    return Solution(False, (reason,), short=len(needs), needs=tuple(needs), nearest=nearest)
