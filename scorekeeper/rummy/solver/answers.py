"""Can a hand go down, and if not, how near is it?"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, combinations_with_replacement, product
from math import prod
from operator import attrgetter

from scorekeeper.errors import InputError, Remedy
from scorekeeper.rummy.cards import Card, possible_cards, show
from scorekeeper.rummy.contract import Contract
from scorekeeper.rummy.laydown import judge_laydown, too_few_for_a_whole_hand
from scorekeeper.rummy.rules import MAX_POINTS, Rules
from scorekeeper.rummy.solver.groups import (
    best_groups,
    surplus,
    without_suits,
)
from scorekeeper.rummy.solver.shortfall import shortfall
from scorekeeper.rummy.terms import Terms
from scorekeeper.rummy.verdict import Solution
from scorekeeper.wording import sentence

MAX_HAND = 40
_MOST_GUESSES = 20  # three cards of a rank, or two of different ranks
_MORE_CARDS = 64  # above any number of cards, so that points come first and cards break ties


def solve_hand(cards: Sequence[Card], rules: Rules, contract: Contract) -> Solution:
    _check_hand(cards)
    solution = _solve(cards, rules, contract)
    bare = without_suits(cards, rules)
    may_matter = bare and (contract.runs or not rules.sets.repeat_suits)
    if may_matter and not _same_in_any_suits(solution, cards, rules, contract):
        raise InputError(
            "suit-needed",
            f"Suits matter in deal {contract.number}, and none is given for {show(bare)}. "
            f"Type each with its suit, as in {bare[0]}H.",
        )
    return solution


def _same_in_any_suits(
    solution: Solution, cards: Sequence[Card], rules: Rules, contract: Contract
) -> bool:
    """Tries every way of giving suits to the cards that lack one, if there are few enough."""
    bare = without_suits(cards, rules)
    by_rank = [
        list(combinations_with_replacement(possible_cards(card), copies))
        for card, copies in Counter(bare).items()
    ]
    known, outcome = surplus([cards], [bare]), attrgetter("valid", "points", "short")
    return prod(map(len, by_rank)) <= _MOST_GUESSES and all(
        outcome(_solve([*known, *chain(*guess)], rules, contract)) == outcome(solution)
        for guess in product(*by_rank)
    )


def _solve(cards: Sequence[Card], rules: Rules, contract: Contract) -> Solution:
    terms = Terms(rules, contract, first_laid=True)

    def weigh(card: Card) -> int:
        points = rules.value(card)
        return points + MAX_POINTS * MAX_HAND if contract.whole_hand else points * _MORE_CARDS + 1

    groups = best_groups(cards, terms, weigh, gaps=False)
    left = surplus([cards], groups)
    discards = contract.ending != "whole-hand"
    if groups and not (contract.whole_hand and len(left) > discards):
        verdict = judge_laydown(groups, rules, contract)
        # The judge can only refuse a whole hand that is too small, which `_misfits` explains.
        if verdict.valid:
            points = sum(map(rules.value, left))
            return Solution(True, (), verdict.melds, verdict.notes, tuple(left), points)
    misfits = _misfits(len(cards), left if groups else [], contract, discards)
    nearest = shortfall(cards, terms)
    points = sum(map(rules.value, cards))
    return replace(nearest, reasons=(*nearest.reasons, *misfits), left=tuple(cards), points=points)


def _check_hand(cards: Sequence[Card]) -> None:
    if len(cards) > MAX_HAND:
        raise InputError(
            "too-many-cards",
            f"That is {len(cards)} cards, and the solver takes at most {MAX_HAND}.",
        )
    for card in cards:
        if card.stands_for:
            raise InputError(
                "declared-wild",
                f"A wild card in the hand can still be anything. Type {card.face} for {card}.",
                Remedy("To judge your own melds", "check", help=True),
            )


def _misfits(held: int, left: list[Card], contract: Contract, discards: bool) -> list[str]:
    reasons = []
    if contract.whole_hand and held < contract.fewest_cards:
        reasons.append(sentence(too_few_for_a_whole_hand(contract, held)))
    elif left:
        discard = "all but one discard must be melded" if discards else "every card must be melded"
        if discards and len(left) == 1:
            discard = f"at least {contract.fewest_cards} cards must be melded"
        reasons.append(f"In deal {contract.number} {discard}, and {show(left)} would be left over.")
    return reasons
