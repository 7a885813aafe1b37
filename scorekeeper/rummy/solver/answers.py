"""Can a hand go down, and if not, how many cards is it short?"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

from scorekeeper.errors import InputError, Remedy
from scorekeeper.language import later, tr, trn
from scorekeeper.rummy.cards import Card, show, to_type
from scorekeeper.rummy.contract import Contract
from scorekeeper.rummy.laydown import Groups, judge_laydown, whole_hand_faults
from scorekeeper.rummy.melds import Solution
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.solver.budget import Budget
from scorekeeper.rummy.solver.groups import best_groups, suits_matter, surplus, without_suits
from scorekeeper.rummy.solver.guessing import whatever_the_suits
from scorekeeper.rummy.terms import Terms

MAX_HAND = 40
NO_MELD = later("No set or run can be made from these cards.")


class _Attempt(NamedTuple):
    """The best that a hand can do towards one choice of contract."""

    contract: Contract
    groups: Groups
    left: list[Card]
    points: int

    @property
    def goes_down(self) -> bool:
        contract, melded = self.contract, sum(map(len, self.groups))
        kept = contract.whole_hand and len(self.left) > (contract.ending != "whole-hand")
        return bool(self.groups) and melded >= contract.fewest_cards and not kept


def solve_hand(
    cards: Sequence[Card], rules: Rules, contract: Contract, budget: Budget | None = None
) -> Solution:
    _check_hand(cards)
    terms, budget = Terms(rules, contract, first_laid=True), budget or Budget()
    solve = partial(_solve, budget=budget)
    if without_suits(cards, rules) and any(map(suits_matter, terms.choices)):
        return whatever_the_suits(solve, cards, terms)
    return solve(cards, terms)


def _solve(cards: Sequence[Card], terms: Terms, budget: Budget) -> Solution:
    rules = terms.rules
    attempts = [_attempt(cards, choice, budget) for choice in terms.choices]
    if down := [attempt for attempt in attempts if attempt.goes_down]:
        return _judged(min(down, key=lambda each: (each.points, len(each.left))), rules)
    if free := next((attempt for attempt in attempts if not attempt.contract.melds), None):
        # What a player cannot meld is then their score, so it is shown even with a no.
        partial = _judged(free._replace(contract=free.contract._replace(ending="normal")), rules)
        return replace(partial, valid=False, reasons=_misfits(len(cards), free))
    nearest = shortfall(cards, terms, budget)
    fullest = min(attempts, key=lambda attempt: len(attempt.left))
    reasons = (*nearest.reasons, *_misfits(len(cards), fullest))
    return replace(nearest, reasons=reasons, left=tuple(cards), points=sum(map(rules.value, cards)))


def _attempt(cards: Sequence[Card], terms: Terms, budget: Budget) -> _Attempt:
    contract = terms.contract
    if contract.melds or not contract.whole_hand:
        return _best(cards, terms, budget, cards_first=contract.whole_hand)
    cheapest = _best(cards, terms, budget, cards_first=False)
    # One dear discard may go down where several cheap cards do not.
    if len(cheapest.left) > 1 and cheapest.points <= max(map(terms.rules.value, cards)):
        fullest = _best(cards, terms, budget, cards_first=True)
        return fullest if fullest.goes_down else cheapest
    return cheapest


def _best(cards: Sequence[Card], terms: Terms, budget: Budget, cards_first: bool) -> _Attempt:
    """The melds with the most points and then the most cards, or the other way round."""
    value = cache(terms.rules.value)
    per_card = sum(map(value, cards)) + 1 if cards_first else 1
    per_point = 1 if cards_first else len(cards) + 1
    groups = best_groups(cards, terms, lambda card: per_card + per_point * value(card), budget)
    left = surplus([cards], groups)
    return _Attempt(terms.contract, groups, left, sum(map(value, left)))


def _judged(attempt: _Attempt, rules: Rules) -> Solution:
    left, points = tuple(attempt.left), attempt.points
    if not attempt.groups:
        return Solution(False, left=left, points=points)
    verdict = judge_laydown(attempt.groups, rules, attempt.contract)
    return Solution(verdict.valid, verdict.reasons, verdict.melds, verdict.notes, left, points)


def _check_hand(cards: Sequence[Card]) -> None:
    if len(cards) > MAX_HAND:
        raise InputError(
            "too-many-cards",
            tr(
                "That is {number} cards, and the solver takes at most {most}.",
                number=len(cards),
                most=MAX_HAND,
            ),
        )
    for card in cards:
        if card.stands_for:
            raise InputError(
                "declared-wild",
                tr(
                    "A wild card in the hand can still be anything. Type {card} for {declared}.",
                    card=to_type(card.face),
                    declared=to_type(card),
                ),
                Remedy(tr("To judge your own melds"), "check", help=True),
            )


def _misfits(held: int, attempt: _Attempt) -> tuple[str, ...]:
    contract, left = attempt.contract, attempt.left
    if too_few := whole_hand_faults(contract, held):
        return tuple(too_few)
    if not attempt.groups:
        return () if contract.melds else (tr(NO_MELD),)
    if contract.ending == "whole-hand":
        rule = tr("Every card must be melded.")
    elif len(left) > 1:
        rule = tr("All but one discard must be melded.")
    else:
        rule = tr("At least {number} cards must be melded.", number=contract.fewest_cards)
    return (" ".join([rule, tr("{cards} would be left over.", cards=show(left))]),)


def shortfall(cards: Sequence[Card], terms: Terms, budget: Budget) -> Solution:
    """The fewest cards that the shortest melds of any choice of contract still lack."""
    found = []
    for choice in terms.choices:
        if not choice.contract.melds:
            return Solution(False)
        plain = choice.contract._replace(ending="normal", longer_melds=False, extra_melds=False)
        if groups := best_groups(cards, terms._replace(contract=plain), lambda _: 1, budget, True):
            found.append((surplus(groups, [cards]), groups, plain))
    if not found:
        reason = tr(
            "No cards could make {contract} under these rules.", contract=terms.contract.text
        )
        return Solution(False, (reason,))
    needs, groups, contract = min(found, key=lambda each: len(each[0]))
    if not needs:
        return Solution(False)
    nearest = judge_laydown(groups, terms.rules, contract).melds
    reason = trn(
        "It is {n} card short of {contract}.",
        "It is {n} cards short of {contract}.",
        len(needs),
        contract=contract.text,
    )
    return Solution(False, (reason,), short=len(needs), needs=tuple(needs), nearest=nearest)
