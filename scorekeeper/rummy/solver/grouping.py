"""A lay-down typed without slashes."""

from collections.abc import Sequence

from msgspec.structs import replace

from scorekeeper.errors import InputError
from scorekeeper.language import later, tr
from scorekeeper.rummy.cards import ACE, KING, Card, show
from scorekeeper.rummy.contract import Contract
from scorekeeper.rummy.laydown import Groups, judge_laydown
from scorekeeper.rummy.melds import Verdict
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.solver.answers import NO_MELD, shortfall
from scorekeeper.rummy.solver.budget import Budget
from scorekeeper.rummy.solver.groups import best_groups, surplus, without_suits
from scorekeeper.rummy.terms import Terms


def find_grouping(
    cards: Sequence[Card], rules: Rules, contract: Contract, budget: Budget | None = None
) -> Verdict:
    """Is there a way to part all of these cards into the contract's melds?"""
    terms, budget = Terms(rules, contract, first_laid=True), budget or Budget()
    # A declared wild card is searched as the card that it stands for; the judge sees the truth.
    stand_ins = [card.counts_as for card in cards]
    partial, noes = [], []
    for choice in terms.choices:
        groups = best_groups(stand_ins, choice, lambda _: 1, budget)
        if surplus([stand_ins], groups):
            partial.append(groups)
        elif verdict := judge_laydown(_as_declared(groups, cards), rules, choice.contract):
            return verdict
        else:
            noes.append(verdict)
    if noes and stand_ins != list(cards) and len(cards) >= contract.fewest_cards:
        message = tr("With declared wild cards, put a / between the melds.")
        raise InputError("ambiguous-melds", message)
    if noes:
        return noes[0]
    as_typed = _stretches(cards, rules)
    seems_parted = len(as_typed) <= max(choice.melds for choice in contract.choices)
    if any(_hangs_on_suits(stand_ins, choice, budget) for choice in terms.choices):
        if seems_parted and not any(_melds_by_rank(stand_ins, c, budget) for c in terms.choices):
            return judge_laydown(as_typed, rules, contract)
        message = tr(
            "Suits matter here, and none is given for {cards}. "
            "Add suits, or put a / between the melds.",
            cards=show(without_suits(stand_ins, rules)),
        )
        raise InputError("suit-needed", rules.deck.worded(message))
    if groups := max(partial, key=lambda groups: sum(map(len, groups))):
        found, left = " / ".join(map(show, groups)), show(surplus([stand_ins], groups))
        reason = (
            later("{melds} meets the contract, but leaves over {cards}.")
            if contract.melds
            else later("{melds} can be melded, but that leaves over {cards}.")
        )
        return Verdict(False, (tr(reason, melds=found, cards=left),))
    # Melds are usually typed one after another, and the judge can then say what is wrong.
    nearest = shortfall(stand_ins, terms, budget)
    reasons = [*nearest.reasons]
    if clashing := _but_for_a_clash(stand_ins, terms, budget):
        reasons = [*judge_laydown(_as_declared(clashing, cards), rules, contract).reasons]
    elif seems_parted:
        reasons[:0] = judge_laydown(as_typed, rules, contract).reasons
    if nearest.needs and not clashing:
        reasons.append(tr("One way to make it up is {cards}.", cards=show(nearest.needs)))
    return Verdict(False, tuple(reasons) or (tr(NO_MELD),))


def _but_for_a_clash(cards: Sequence[Card], terms: Terms, budget: Budget) -> Groups:
    """All the cards as the contract's melds, if sets could share a rank and runs a suit."""
    rules = terms.rules
    sets, runs = replace(rules.sets, same_rank=True), replace(rules.runs, same_suit="free")
    loose = terms._replace(rules=replace(rules, sets=sets, runs=runs))
    found = (best_groups(cards, choice, lambda _: 1, budget) for choice in loose.choices)
    whole = (groups for groups in found if not surplus([cards], groups))
    return next(whole, []) if loose != terms else []


def _as_declared(groups: Groups, cards: Sequence[Card]) -> Groups:
    pool = list(cards)
    return [[pool.pop([c.counts_as for c in pool].index(card)) for card in g] for g in groups]


def _hangs_on_suits(cards: Sequence[Card], terms: Terms, budget: Budget) -> bool:
    """Cards without suits are taken for sets, unless they look meant for something else."""
    contract, bare = terms.contract, without_suits(cards, terms.rules)
    suited_runs = contract.run_suits != "any"
    if contract.flushes and bare:
        return True
    if not (bare and suited_runs):
        return False
    if not contract.extra_melds:
        return bool(contract.runs) and len({card.rank for card in bare}) > len(contract.sets)
    return _melds_by_rank(cards, terms, budget)


def _melds_by_rank(cards: Sequence[Card], terms: Terms, budget: Budget) -> bool:
    """If not, no suits could make a lay-down of them."""
    contract = terms.contract
    longer = contract.longer_melds or terms.ninth_card_is_extra
    by_rank = terms._replace(contract=contract._replace(run_suits="any", longer_melds=longer))
    return bool(contract.flushes) or not surplus(
        [cards], best_groups(cards, by_rank, lambda _: 1, budget)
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
