"""Can a hand go down, and if not, how near is it?"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain

from scorekeeper.errors import InputError
from scorekeeper.rummy.cards import Card, show
from scorekeeper.rummy.laydown import judge_laydown, too_few_for_a_whole_hand
from scorekeeper.rummy.rules import MAX_POINTS, Contract, Rules
from scorekeeper.rummy.solver.goal import WILD, Goal
from scorekeeper.rummy.solver.search import best_laydown
from scorekeeper.rummy.terms import Terms
from scorekeeper.rummy.verdict import Solution, Verdict
from scorekeeper.wording import plural, sentence

Groups = Sequence[Sequence[Card]]

MAX_HAND = 40
_MORE_CARDS = 64  # above any number of cards, so that points come first and cards break ties


def solve_hand(cards: Sequence[Card], rules: Rules, contract: Contract) -> Solution:
    _check_hand(cards, rules, contract)
    terms = Terms(rules, contract, first_laid=True)

    def weigh(card: Card) -> int:
        points = rules.value(card)
        return points + MAX_POINTS * MAX_HAND if contract.whole_hand else points * _MORE_CARDS + 1

    groups = _search(cards, terms, weigh, gaps=False)
    left = _less([cards], groups)
    discards = contract.ending != "whole-hand"
    if groups and not (contract.whole_hand and len(left) > discards):
        verdict = judge_laydown(groups, rules, contract)
        # The judge can only refuse a whole hand that is too small, which `_misfits` explains.
        if verdict.valid:
            points = sum(map(rules.value, left))
            return Solution(True, (), verdict.melds, verdict.notes, tuple(left), points)
    misfits = _misfits(len(cards), left if groups else [], contract, discards)
    nearest = _shortfall(cards, terms)
    points = sum(map(rules.value, cards))
    return replace(nearest, reasons=(*nearest.reasons, *misfits), left=tuple(cards), points=points)


def _check_hand(cards: Sequence[Card], rules: Rules, contract: Contract) -> None:
    if len(cards) > MAX_HAND:
        raise InputError(
            "too-many-cards", f"That is {len(cards)} cards, and `solve` takes at most {MAX_HAND}."
        )
    for card in cards:
        if card.stands_for:
            raise InputError(
                "declared-wild",
                f"A wild card in the hand can still be anything. Type {card.face} for {card}, "
                "or judge your own melds with `scorekeeper check`.",
            )
    bare = _without_suits(cards, rules)
    if bare and (contract.runs or not rules.sets.repeat_suits):
        raise InputError(
            "suit-needed",
            f"Suits matter in deal {contract.number}, and none is given for {show(bare)}. "
            f"Type each with its suit, as in {bare[0]}H.",
        )


def _without_suits(cards: Sequence[Card], rules: Rules) -> list[Card]:
    return [card for card in cards if not card.suit and not rules.is_wild(card)]


def _search(
    cards: Sequence[Card], terms: Terms, weigh: Callable[[Card], int], gaps: bool
) -> Groups:
    """The melds of the best lay-down, if there is one."""
    if not gaps and len(cards) < terms.contract.size:
        return []
    goal = Goal(cards, terms, weigh, gaps)
    return _with_own_wilds([draft.cards for draft in best_laydown(goal)], goal.wilds)


def _with_own_wilds(groups: Groups, wilds: list[Card]) -> Groups:
    supply = iter(wilds)
    return [[next(supply, WILD) if card == WILD else card for card in group] for group in groups]


def _less(these: Groups, those: Groups) -> list[Card]:
    return list((Counter(chain(*these)) - Counter(chain(*those))).elements())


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


def _shortcut(cards: Sequence[Card], terms: Terms) -> Groups:
    """Search without the wild cards, which is quicker. If all then fill gaps, that is best."""
    wilds = list(filter(terms.rules.is_wild, cards))
    if terms.rules.laydown.wilds_in_all != "any":
        return []
    groups = []
    for draft in best_laydown(Goal(_less([cards], [wilds]), terms, lambda card: 1, gaps=True)):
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
    return [] if wilds else _with_own_wilds(groups, list(filter(terms.rules.is_wild, cards)))


def _shortfall(cards: Sequence[Card], terms: Terms) -> Solution:
    """The fewest cards that the contract's shortest melds still lack."""
    groups = _shortcut(cards, terms) or _search(cards, terms, lambda card: 1, gaps=True)
    needs = _less(groups, [cards])
    if not needs:
        return Solution(False)
    contract = terms.contract
    nearest = judge_laydown(groups, terms.rules, contract._replace(ending="normal")).melds
    reason = f"It is {plural(len(needs), 'card')} short of {contract.text}."
    return Solution(False, (reason,), short=len(needs), needs=tuple(needs), nearest=nearest)


def find_grouping(cards: Sequence[Card], rules: Rules, contract: Contract) -> Verdict:
    """Is there a way to part all of these cards into the contract's melds?"""
    terms = Terms(rules, contract, first_laid=True)
    # A declared wild card is searched as the card that it stands for; the judge sees the truth.
    stand_ins = [card.counts_as for card in cards]
    groups = _search(stand_ins, terms, lambda card: 1, gaps=False)
    left = _less([stand_ins], groups)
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
    bare = _without_suits(stand_ins, rules)
    if contract.runs and len({card.rank for card in bare}) > len(contract.sets):
        raise InputError(
            "suit-needed",
            f"Deal {contract.number} has runs, and no suit is given for {show(bare)}. "
            "Add suits, or put a / between the melds.",
        )
    if groups:
        found = " / ".join(map(show, groups))
        return Verdict(False, (f"{found} meets the contract, but leaves over {show(left)}.",))
    nearest = _shortfall(stand_ins, terms)
    return Verdict(False, (*nearest.reasons, f"Adding {show(nearest.needs)} would make it up."))
