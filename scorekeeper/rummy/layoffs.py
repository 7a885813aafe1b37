"""Laying cards off on a meld that is on the table, or sharing them among several."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import chain, count, product
from typing import NamedTuple

from scorekeeper.errors import InputError
from scorekeeper.language import later, tr
from scorekeeper.rummy.cards import ACE, Card, possible_cards, show, shown
from scorekeeper.rummy.laid import (
    judge_laid,
    no_such_meld,
    reading_condition,
    table_readings,
    whole_hand_note,
)
from scorekeeper.rummy.laydown import different_suits, mend, suit_conditions
from scorekeeper.rummy.melds import Meld, Verdict, require_suit
from scorekeeper.rummy.readings import fits, read_as, require_suits_of_wilds
from scorekeeper.rummy.terms import NO_WILDS, STAYS_PURE, Terms, too_many_ways
from scorekeeper.wording import listing

_MOST_SHARES = 3000  # which keeps a verdict within about a second


class Laid(NamedTuple):
    """A meld on the table, as it was typed."""

    cards: Sequence[Card]
    stays_pure: bool = False
    may_stay_pure: bool = False  # nothing shows whether it is the contract's pure set
    notes: tuple[str, ...] = ()


def on_the_table(cards: Sequence[Card], marked_pure: bool, terms: Terms) -> Laid:
    rules, choices = terms.rules, terms.contract.choices
    if not (marked_pure or rules.sets.stay_pure):
        return Laid(cards)
    loosest = min(terms.choices, key=lambda choice: choice.shortest("set"))
    pure = any(meld.is_pure(rules) for meld in read_as("set", cards, loosest).melds)
    if marked_pure and not pure:
        message = tr(
            "{cards} is not a pure set, which is of one rank, with no wild card and "
            'no suit twice. Correct the cards, or leave out "pure".',
            cards=show(cards),
        )
        raise InputError("not-pure", rules.deck.worded(message))
    if not (pure and rules.sets.stay_pure):
        return Laid(cards)
    if marked_pure:
        # On a ladder, it may belong to a player who is on another contract.
        in_play = rules.contracts() if rules.scheme.advance.own_contracts else [terms.contract]
        if any(choice.pure for contract in in_play for choice in contract.choices):
            return Laid(cards, stays_pure=True)
        note = tr("There is no pure set in the contract, so this one is open.")
        return Laid(cards, notes=(note,))
    could_be = any(choice.pure and min(choice.sets) <= len(cards) for choice in choices)
    others = any(choice.extra_melds or len(choice.sets) > choice.pure for choice in choices)
    return Laid(cards, stays_pure=could_be and not others, may_stay_pure=could_be and others)


def judge_layoff(cards: Sequence[Card], on: Laid, terms: Terms) -> Verdict:
    """Yes if all the cards fit on some reading of the meld, in whatever order they go on."""

    def judge(bases: list[Meld], terms: Terms) -> Verdict:
        return _accept(cards, on, bases, terms) or _refuse(cards, on, bases[0], terms)

    verdict = judge_laid(on.cards, terms, judge)
    return no_such_meld(on.cards, terms) if verdict is None else verdict


def share_out(cards: Sequence[Card], table: Sequence[Laid], terms: Terms) -> list[Verdict]:
    """A yes for each meld that takes some of the cards, if between them they take them all."""
    bases = [
        [(base, choice) for choice in terms.choices for base in table_readings(on.cards, choice)]
        for on in table
    ]
    wanted = [{c for c in cards if any(_might_take(c, *each) for each in own)} for own in bases]
    doubts: list[InputError] = []
    tries = count()

    @cache
    def takes(at: int, share: tuple[Card, ...]) -> Verdict | None:
        try:
            return judge_laid(table[at].cards, terms, partial(_accept, share, table[at]))
        except InputError as error:  # another way may not need the suits
            doubts.append(error)
            return None

    @cache
    def place(at: int, left: tuple[Card, ...]) -> list[Verdict] | None:
        if not left:
            return []
        if not set(left) <= set(chain(*wanted[at:])):
            return None
        for share, rest in _shares(left, wanted[at], set(chain(*wanted[at + 1 :]))):
            if next(tries) > _MOST_SHARES:
                raise too_many_ways()
            verdict = takes(at, share) if share else None
            if (verdict or not share) and (others := place(at + 1, rest)) is not None:
                return [verdict, *others] if verdict else others
        return None

    found = place(0, tuple(cards))
    if not found and doubts:
        raise doubts[0]
    return found or []


def _might_take(card: Card, base: Meld, terms: Terms) -> bool:
    """With whatever other cards it needs."""
    if terms.rules.is_wild(card) and not card.stands_for:
        return True
    rank, suit, _ = card.counts_as
    if base.kind == "set":
        return rank == base.rank
    if base.kind == "run" and rank != ACE and rank in base.span.ranks:
        return False
    one_suit = base.kind == "flush" or terms.contract.run_suits == "one"
    return not one_suit or fits(suit, base.suit, "one")


def _shares(
    cards: Sequence[Card], here: set[Card], later: set[Card]
) -> Iterator[tuple[tuple[Card, ...], tuple[Card, ...]]]:
    """Each way to part the cards between a meld and those after it, by which each might take."""
    held = Counter(cards)
    options = [
        range(0 if card in later else copies, 1 + (copies if card in here else 0))
        for card, copies in held.items()
    ]
    for amounts in product(*options):
        share = Counter(dict(zip(held, amounts, strict=True)))
        yield tuple(share.elements()), tuple((held - share).elements())


def _accept(cards: Sequence[Card], on: Laid, bases: list[Meld], terms: Terms) -> Verdict:
    for base in bases:
        if grown := _grow(base, on, cards, terms):
            require_suit(base, terms)
            notes = (
                *reading_condition(base, bases),
                *suit_conditions([grown], terms),
                *_pure_conditions(grown, on, terms),
                *whole_hand_note(terms),
            )
            return Verdict(True, (), (require_suit(grown, terms),), tuple(dict.fromkeys(notes)))
    return Verdict(False)


def _pure_conditions(grown: Meld, on: Laid, terms: Terms) -> list[str]:
    if on.stays_pure:
        return [] if grown.suit else [different_suits(grown)]
    if on.may_stay_pure and not (grown.is_pure(terms.rules) and grown.suit):
        condition = tr(
            "That holds only if {cards} is not the contract's pure set. "
            'If it is, type "pure" before its cards.',
            cards=show(on.cards),
        )
        return [f"{condition} {tr(STAYS_PURE)}"]
    return [*on.notes]


def _refuse(cards: Sequence[Card], on: Laid, base: Meld, terms: Terms) -> Verdict:
    heading = tr("{cards} cannot go on {meld}.", cards=show(cards), meld=base.name)
    reasons = [" ".join([heading, *_faults(cards, on, base, terms)])]
    if len(cards) > 1:
        reasons += mend([cards], lambda groups: bool(_grow(base, on, groups[0], terms)))
    elif base.kind == "flush":
        deck = terms.rules.deck
        takes = (
            later("It would take any {suit} card.")
            if deck.is_numbered
            else later("It would take any of the {suit}.")
        )
        reasons += [tr(takes, suit=shown(deck.suit_names[base.suit]))] if base.suit else []
    elif takers := [card for card in _neighbours(base, terms) if _grow(base, on, [card], terms)]:
        reasons.append(tr("It would take {card}.", card=listing((c.pretty for c in takers), "or")))
    return Verdict(False, tuple(reasons))


def _faults(cards: Sequence[Card], on: Laid, base: Meld, terms: Terms) -> list[str]:
    if _growths(base, on.cards, cards, terms):
        return [tr(STAYS_PURE if on.stays_pure else NO_WILDS)]
    faults = []
    if _takes_only_wilds(base, terms) and not all(map(terms.rules.is_wild, cards)):
        faults.append(tr("A meld of wild cards takes only wild cards."))
    faults += read_as(base.kind, [*_pinned(base, on.cards), *cards], terms).faults
    if base.kind == "run":
        return faults or [tr("The cards that are there would have to move.")]
    return faults or [tr("The cards that are there would have to stand for others.")]


def _pinned(base: Meld, typed: Sequence[Card]) -> Sequence[Card]:
    """In a run a wild card keeps its place. In a set, an undeclared one takes any free suit."""
    return base.cards if base.kind == "run" else typed


def _grow(base: Meld, on: Laid, cards: Sequence[Card], terms: Terms) -> Meld | None:
    rules, melds = terms.rules, _growths(base, on.cards, cards, terms)
    if on.stays_pure:
        melds = [meld for meld in melds if meld.is_pure(rules)]
    if not rules.wilds.lay_off:
        wilds = len(base.wild_places(rules))
        natural = [meld for meld in melds if len(meld.wild_places(rules)) <= wilds]
        if not natural:
            require_suits_of_wilds(list(filter(rules.is_wild, cards)), melds, terms)
        melds = natural
    return melds[0] if melds else None


def _growths(base: Meld, typed: Sequence[Card], cards: Sequence[Card], terms: Terms) -> list[Meld]:
    """What the meld could become, if any card could be laid off on it."""
    melds = read_as(base.kind, [*_pinned(base, typed), *cards], terms).melds
    if base.kind == "run":
        melds = [meld for meld in melds if _contains(meld.cards, base.cards)]
    elif base.kind == "set":
        melds = [meld for meld in melds if meld.rank == base.rank]
    else:
        melds = [meld for meld in melds if fits(meld.suit, base.suit, "one")]
    if _takes_only_wilds(base, terms):
        melds = [meld for meld in melds if _takes_only_wilds(meld, terms)]
    return melds


def _contains(whole: tuple[Card, ...], part: tuple[Card, ...]) -> bool:
    return any(whole[start : start + len(part)] == part for start in range(len(whole)))


def _takes_only_wilds(meld: Meld, terms: Terms) -> bool:
    all_wild = len(meld.wild_places(terms.rules)) == len(meld.cards)
    return all_wild and not terms.rules.wilds.outnumber_naturals


def _neighbours(meld: Meld, terms: Terms) -> list[Card]:
    deck = terms.rules.deck
    if meld.kind == "set":
        return [deck.card(meld.rank, suit) for suit in deck.suits]
    below, *_, above = meld.span._replace(start=meld.rank - 1, length=len(meld.cards) + 2).ranks
    suits = {"one": [meld.suit], "any": [""]}.get(terms.contract.run_suits, deck.suits)
    ends = [rank for rank in (below, above) if rank in deck.ranks]
    cards = dict.fromkeys(deck.card(rank, suit) for rank in ends for suit in suits)
    return [each for card in cards for each in _told_apart(card, terms)]


def _told_apart(card: Card, terms: Terms) -> list[Card]:
    """A rank alone will not do where the colour decides whether it is wild."""
    suited = possible_cards(card)
    return suited if len(set(map(terms.rules.is_wild, suited))) > 1 else [card]
