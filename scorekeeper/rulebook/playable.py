"""Rules that are well formed but could not be played."""

from collections.abc import Iterator

from scorekeeper.rummy.cards import SUITS
from scorekeeper.rummy.contract import USUAL_KINDS, Contract, Kind
from scorekeeper.rummy.examples import sample_laydown
from scorekeeper.rummy.laydown import judge_laydown
from scorekeeper.rummy.rules import MAX_MELDS, Rules


def impossibilities(rules: Rules) -> Iterator[str]:
    """Each fault, led by the key to change."""
    if rules.min_players > rules.max_players:
        yield f"min_players: {rules.min_players} is above max_players, {rules.max_players}."
    for kind in USUAL_KINDS:
        if rules.of(kind).shortest > rules.longest(kind):
            yield f"{kind}s.shortest: {_too_long(rules, kind, rules.of(kind).shortest)}"
    for name in rules.bonuses:
        if not name[:1].isalpha():
            yield f'bonuses: "{name}" could be taken for points. Start its name with a letter.'
    for contract in rules.contracts():
        for fault in _contract_faults(rules, contract):
            yield f"deals[{contract.number}]: {fault}"


def unmeetable_contracts(rules: Rules) -> Iterator[str]:
    """Deals whose plainest lay-down the judge refuses, as when too many cards are wild."""
    for contract in rules.contracts():
        verdict = judge_laydown(sample_laydown(rules, contract), rules, contract)
        if not verdict:
            yield (
                f"deals[{contract.number}]: {contract.text} cannot be laid down. "
                f"{verdict.reasons[0]} Change the deal, or the limits that it breaks."
            )


def _too_long(rules: Rules, kind: Kind, length: int) -> str:
    switch = "sets.repeat_suits" if kind == "set" else "runs.ace"
    return (
        f"a {kind} of {length} is impossible, as the longest is {rules.longest(kind)}. "
        f"Shorten it, or change {kind}s.longest or {switch}."
    )


def _contract_faults(rules: Rules, contract: Contract) -> Iterator[str]:
    melds = contract.melds
    if not 1 <= melds <= MAX_MELDS:
        yield f"a contract has 1 to {MAX_MELDS} melds, not {melds}. Give sets, runs or both."
    for kind in USUAL_KINDS:
        if (length := max(contract.lengths(kind), default=0)) > rules.longest(kind):
            yield _too_long(rules, kind, length)
    if rules.runs.same_suit == "never" and len(contract.runs) > len(SUITS):
        yield (
            f"{len(contract.runs)} runs cannot all be in different suits. "
            "Ask for fewer, or change runs.same_suit."
        )
    if contract.ending == "whole-hand-with-discard" and contract.size != contract.cards:
        yield (
            f"{contract.text} is {contract.size} cards, so it cannot be a whole hand of "
            f"{contract.cards}. Set cards = {contract.size}, or change the ending."
        )
    if contract.size > contract.cards + 1 and not contract.buys:
        yield (
            f"{contract.text} takes {contract.size} cards, but a player holds only "
            f"{contract.cards + 1} after drawing. Set cards = {contract.size - 1}, or allow buys."
        )
    room = sum(rules.longest(kind) * len(contract.lengths(kind)) for kind in USUAL_KINDS)
    if contract.fewest_cards > room:
        yield (
            f"{contract.text} can hold {room} cards, not a whole hand of "
            f"{contract.fewest_cards}. Deal fewer cards, or change the ending."
        )
    if rules.deals[contract.number - 1].longer_melds not in (None, contract.longer_melds):
        yield f'longer_melds has no effect with the ending "{contract.ending}". Remove it.'
