"""The public Python API. The referee's commands are these functions."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import TypeVar

from scorekeeper.errors import InputError
from scorekeeper.language import speaking, tr, trc, typed
from scorekeeper.rulebook.loader import DEFAULT_PRESET, load_rules
from scorekeeper.rummy.cards import Card
from scorekeeper.rummy.hands import read_as_cards
from scorekeeper.rummy.laid import judge_meld, judge_swap, table_readings
from scorekeeper.rummy.laydown import Groups, judge_laydown, mend
from scorekeeper.rummy.layoffs import Laid, judge_layoff, on_the_table, share_out
from scorekeeper.rummy.melds import Solution, Verdict
from scorekeeper.rummy.notation import (
    normalise,
    read_cards,
    read_holding,
    read_meld,
    read_melds,
    tokens,
)
from scorekeeper.rummy.rules import Rules, require_cards, require_melds
from scorekeeper.rummy.solver.answers import solve_hand
from scorekeeper.rummy.solver.grouping import find_grouping
from scorekeeper.rummy.terms import Terms

_Answer = TypeVar("_Answer", bound=Verdict)
On = str | Sequence[str]


def count(cards: str, rules: Rules | str = DEFAULT_PRESET, deal: int = 1) -> int:
    """The penalty points of some cards."""
    rules = rules if isinstance(rules, Rules) else load_rules(rules)
    require_cards(rules)
    return read_as_cards(cards, rules.deck).worth(rules.for_deal(deal))


def meld(cards: str, rules: Rules | str = DEFAULT_PRESET, deal: int = 1) -> Verdict:
    """Can these cards lie on the table as one meld?"""
    terms = _terms(rules, deal)
    return _worded(judge_meld(read_meld(cards, terms.rules.deck), terms), terms)


def check(melds: str, rules: Rules | str = DEFAULT_PRESET, deal: int = 1) -> Verdict:
    """Is this a legal first lay-down? Without a `/` between the melds, any grouping will do."""
    terms = _terms(rules, deal)
    return _worded(_check(melds, terms), terms)


def _check(melds: str, terms: Terms) -> Verdict:
    played, contract, _ = terms
    if "/" not in melds and any(c.melds > 1 or c.extra_melds for c in contract.choices):
        return _check_ungrouped(melds, terms)

    def judge(groups: Groups) -> Verdict:
        return judge_laydown(groups, played, contract)

    @cache
    def is_a_meld(group: tuple[Card, ...]) -> bool:
        return any(table_readings(group, c._replace(first_laid=True)) for c in terms.choices)

    def legal(groups: Groups) -> bool:
        """Most tries at mending fail on one group, and need no reasons worked out."""
        return all(is_a_meld(tuple(group)) for group in groups) and judge(groups).valid

    groups = read_melds(melds, played.deck)
    verdict = judge(groups)
    return verdict or replace(verdict, reasons=verdict.reasons + mend(groups, legal))


def layoff(cards: str, on: On, rules: Rules | str = DEFAULT_PRESET, deal: int = 1) -> Verdict:
    """May these cards be added to the meld `on`, to any of several, or to several between them?"""
    terms = _terms(rules, deal)
    return _worded(_layoff(cards, on, terms), terms)


def _layoff(cards: str, on: On, terms: Terms) -> Verdict:
    together = read_meld(cards, terms.rules.deck)
    table = _table(on, terms)
    verdict = _any_of([judge_layoff(together, laid, terms) for laid in table])
    if verdict or len(table) == 1 or len(together) == 1:
        return verdict
    # A suit at the very end need not cover the cards that go on other melds.
    for reading in dict.fromkeys([tuple(together), tuple(read_holding(cards, terms.rules.deck))]):
        if shares := share_out(reading, table, terms):
            return _any_of(shares)
    nor = tr("Nor can they be shared among the melds.")
    return replace(verdict, reasons=(*verdict.reasons, nor))


def swap(card: str, on: On, rules: Rules | str = DEFAULT_PRESET, deal: int = 1) -> Verdict:
    """May this card, or two where the rules ask for two, free a wild card from `on`?"""
    terms = _terms(rules, deal)
    cards = read_cards(card, terms.rules.deck)
    verdicts = [judge_swap(cards, laid.cards, terms) for laid in _table(on, terms)]
    return _worded(_any_of(verdicts), terms)


def solve(cards: str, rules: Rules | str = DEFAULT_PRESET, deal: int = 1) -> Solution:
    """The lay-down that leaves the fewest points or, if there is none, how far off it is."""
    played, contract, _ = terms = _terms(rules, deal)
    hand = read_holding(cards.replace("/", " "), played.deck)
    return _worded(solve_hand(hand, played, contract), terms)


def _worded(answer: _Answer, terms: Terms) -> _Answer:
    """The judge speaks of suits and jokers, whatever the pack calls them."""
    worded = terms.rules.deck.worded
    reasons, notes = tuple(map(worded, answer.reasons)), tuple(map(worded, answer.notes))
    return replace(answer, reasons=reasons, notes=notes)


def _check_ungrouped(text: str, terms: Terms) -> Verdict:
    """Cards that are one meld are read as `meld` reads them, with a closing suit for them all."""
    cards, together = read_holding(text, terms.rules.deck), read_meld(text, terms.rules.deck)
    with suppress(InputError):  # as several melds, they may not need the suits
        if any(table_readings(together, choice) for choice in terms.choices):
            cards = together
            if verdict := judge_laydown([cards], terms.rules, terms.contract):
                return verdict
    return find_grouping(cards, terms.rules, terms.contract)


def _table(on: On, terms: Terms) -> list[Laid]:
    """The melds that are there, each of which may be marked as the contract's pure set."""
    text = normalise(on if isinstance(on, str) else "/".join(on))
    deck, mark = terms.rules.deck, _pure_mark()
    read_melds(mark.sub(" ", text), deck)  # for the limit on cards in all
    parts = [mark.subn(" ", part) for part in text.split("/") if tokens(part)]
    return [on_the_table(read_meld(cards, deck), marks > 0, terms) for cards, marks in parts]


def _pure_mark() -> re.Pattern[str]:
    with speaking(typed.get()):
        # Translators: any number of ways to say it, in lower case and with the longest first.
        own = trc("typed before a meld's cards", "pure set, pure")
    return re.compile(rf"\b(?:{own.replace(', ', '|')}|pure set|pure)\b:?")


def _any_of(verdicts: list[Verdict]) -> Verdict:
    """A yes with every meld that will do, or else a no with the reasons for each."""
    chosen = list(filter(None, verdicts)) or verdicts
    return Verdict(
        chosen[0].valid,
        tuple(dict.fromkeys(reason for verdict in chosen for reason in verdict.reasons)),
        tuple(meld for verdict in chosen for meld in verdict.melds),
        tuple(dict.fromkeys(note for verdict in chosen for note in verdict.notes)),
    )


def _terms(rules: Rules | str, deal: int) -> Terms:
    rules = rules if isinstance(rules, Rules) else load_rules(rules)
    require_melds(rules)
    return Terms(rules.for_deal(deal), rules.contract(deal))
