"""A lay-down typed without slashes."""

from collections.abc import Sequence

from scorekeeper.errors import InputError
from scorekeeper.rummy.cards import ACE, KING, Card, show
from scorekeeper.rummy.contract import Contract
from scorekeeper.rummy.laydown import judge_laydown
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.solver.groups import best_groups, surplus, without_suits
from scorekeeper.rummy.solver.shortfall import shortfall
from scorekeeper.rummy.terms import Terms
from scorekeeper.rummy.verdict import Verdict


def find_grouping(cards: Sequence[Card], rules: Rules, contract: Contract) -> Verdict:
    """Is there a way to part all of these cards into the contract's melds?"""
    terms = Terms(rules, contract, first_laid=True)
    # A declared wild card is searched as the card that it stands for; the judge sees the truth.
    stand_ins = [card.counts_as for card in cards]
    groups = best_groups(stand_ins, terms, lambda card: 1, gaps=False)
    left = surplus([stand_ins], groups)
    if groups and not left:
        pool = list(cards)
        typed = [[pool.pop([c.counts_as for c in pool].index(card)) for card in g] for g in groups]
        verdict = judge_laydown(typed, rules, contract)
        if not verdict and stand_ins != list(cards) and len(cards) >= contract.fewest_cards:
            raise InputError(
                "ambiguous-melds", "With declared wild cards, put a / between the melds."
            )
        return verdict
    # Cards without suits are taken for sets, unless they look meant for a run.
    bare = without_suits(stand_ins, rules)
    if contract.runs and len({card.rank for card in bare}) > len(contract.sets):
        raise InputError(
            "suit-needed",
            f"Deal {contract.number} has runs, and no suit is given for {show(bare)}. "
            "Add suits, or put a / between the melds.",
        )
    if groups:
        found = " / ".join(map(show, groups))
        return Verdict(False, (f"{found} meets the contract, but leaves over {show(left)}.",))
    # Melds are usually typed one after another, and the judge can then say what is wrong.
    as_typed, nearest = _stretches(cards, rules), shortfall(stand_ins, terms)
    faults = (
        judge_laydown(as_typed, rules, contract).reasons if len(as_typed) <= contract.melds else ()
    )
    return Verdict(
        False, (*faults, *nearest.reasons, f"One way to make it up is {show(nearest.needs)}.")
    )


def _stretches(cards: Sequence[Card], rules: Rules) -> list[list[Card]]:
    """The cards in the order typed, parted wherever one has nothing to do with the last."""
    stretches: list[list[Card]] = [[]]
    for card in cards:
        naturals = [other for other in stretches[-1] if not rules.is_wild(other)]
        if naturals and not rules.is_wild(card):
            last, wilds = naturals[-1], len(stretches[-1]) - len(naturals)
            in_a_set = all(other.rank == card.rank for other in naturals)
            near = abs(card.rank - last.rank) in (*range(1, 3 + wilds), KING - ACE)
            in_a_run = (
                near and card.suit == last.suit and len({c.rank for c in naturals}) == len(naturals)
            )
            if not (in_a_set or in_a_run):
                stretches.append([])
        stretches[-1].append(card)
    return stretches
