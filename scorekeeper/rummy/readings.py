"""Reading some cards as one set, run or flush."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import NamedTuple

from scorekeeper.errors import InputError
from scorekeeper.rummy.cards import JOKER, RANKS, SUIT_NAMES, SUITS, Card, ranks_name, show
from scorekeeper.rummy.contract import KINDS, Kind
from scorekeeper.rummy.melds import Meld, odd_ones_out, repeats
from scorekeeper.rummy.runs import run_faults, run_readings
from scorekeeper.rummy.terms import Terms


class Readings(NamedTuple):
    """Every way to read the cards as one kind of meld, likeliest first, or else why not."""

    melds: list[Meld]
    faults: list[str]


def kinds_in(terms: Terms) -> list[Kind]:
    return [kind for kind in KINDS if kind != "flush" or terms.contract.flushes]


def read_as(kind: Kind, cards: Sequence[Card], terms: Terms) -> Readings:
    wild = [terms.rules.is_wild(card) for card in cards]
    for card, is_wild in zip(cards, wild, strict=True):
        if card.stands_for and not is_wild:
            raise InputError(
                "not-wild", f"{card.face.pretty} is not wild here, so type it without the =."
            )
    free = [index for index, card in enumerate(cards) if wild[index] and not card.stands_for]
    known = [card.counts_as for index, card in enumerate(cards) if index not in free]
    find_faults, read = _KINDS[kind]
    faults = find_faults(known, len(cards), terms) + terms.length_faults(kind, len(cards))
    if not terms.rules.wilds.natural_as_itself:  # or else that depends on the reading
        faults += terms.wild_faults(kind, len(cards), sum(wild))
    if faults:
        return Readings([], faults)
    judged = [(meld, wild_faults(meld, terms)) for meld in read(cards, free, known, terms)]
    if melds := [meld for meld, faults in judged if not faults]:
        return Readings(melds, [])
    if not judged:
        return Readings([], ["the colours of a run must alternate"])
    by_suit = kind == "flush" or (kind == "run" and terms.contract.run_suits != "any")
    if by_suit and terms.rules.wilds.natural_as_itself:
        _require_suits_of_wilds([cards[index] for index in free], [meld for meld, _ in judged])
    return Readings([], min((faults for _, faults in judged), key=len))


def wild_faults(meld: Meld, terms: Terms) -> list[str]:
    places, length = meld.wild_places(terms.rules), len(meld.cards)
    faults = terms.wild_faults(meld.kind, length, len(places))
    if not faults and meld.kind == "run" and terms.wilds_too_close(length, places):
        return ["two wild cards may not be next to each other"]
    return faults


def likely_kind(cards: Sequence[Card], terms: Terms) -> Kind:
    """What the cards were meant to be, judged by how many of them agree."""
    known = [card.counts_as for card in cards if card.stands_for or not terms.rules.is_wild(card)]
    contract = terms.contract
    of_a_rank = max(Counter(card.rank for card in known).values(), default=0)
    suited = [[c for c in known if c.suit in (suit, "")] for suit in SUITS]
    if (
        contract.flushes
        and not contract.runs
        and (not contract.sets or max(map(len, suited)) > of_a_rank)
    ):
        return "flush"
    in_a_run = max(
        len({c.rank for c in each}) for each in (suited if contract.run_suits == "one" else [known])
    )
    if of_a_rank == in_a_run:
        scattered = len({card.rank for card in known}) > of_a_rank
        return "run" if scattered or not contract.sets else "set"
    return "set" if of_a_rank > in_a_run else "run"


def not_a_meld(cards: Sequence[Card], terms: Terms) -> str:
    kind = likely_kind(cards, terms)
    return f"{show(cards)} is not a {kind}: {'; '.join(read_as(kind, cards, terms).faults)}."


def _require_suits_of_wilds(wilds: list[Card], melds: list[Meld]) -> None:
    """In the right suit, such a card might have counted as natural."""
    for card in wilds:
        fits = (m.kind == "flush" or card.rank in m.span.ranks for m in melds)
        if card.rank != JOKER and not card.suit and any(fits):
            message = f"{card} needs its suit, since it is natural where it stands for itself."
            raise InputError("suit-needed", message)


def _set_faults(known: list[Card], length: int, terms: Terms) -> list[str]:
    faults = []
    if known:
        usual, odd = odd_ones_out(known, [card.rank for card in known])
        if odd:
            faults.append(f"{odd} of the same rank as the {ranks_name(usual.rank)}")
    if not terms.rules.sets.repeat_suits:
        twice = repeats([card for card in known if card.suit])
        faults += [f"{repeat}, and a set's suits must differ" for repeat in twice]
    return faults


def _sets(
    cards: Sequence[Card], free: list[int], known: list[Card], terms: Terms
) -> Iterator[Meld]:
    own_ranks, rules = [card.rank for card in cards if card.rank != JOKER], terms.rules
    for rank in [known[0].rank] if known else dict.fromkeys([*own_ranks, *RANKS]):
        meld, used = list(cards), Counter(card.suit for card in known)
        # A wild card of the set's own rank goes first, so that it can stand for itself.
        for index in free:
            card = cards[index]
            spare = rules.wilds.natural_as_itself and (rules.sets.repeat_suits or not card.suit)
            if card.rank == rank and (spare or (card.suit and not used[card.suit])):
                meld[index] = card._replace(stands_for=card)
                used[card.suit] += 1
        for index in (index for index in free if not meld[index].stands_for):
            suit = "" if used[""] else min(SUITS, key=used.__getitem__)
            used[suit] += 1
            meld[index] = cards[index]._replace(stands_for=Card(rank, suit))
        yield Meld("set", tuple(meld))


def _flush_faults(known: list[Card], length: int, terms: Terms) -> list[str]:
    suited = [card for card in known if card.suit]
    if not suited:
        return []
    usual, odd = odd_ones_out(suited, [card.suit for card in suited])
    return [f"{odd} in {SUIT_NAMES[usual.suit]}, and a flush is all one suit"] if odd else []


def _flushes(
    cards: Sequence[Card], free: list[int], known: list[Card], terms: Terms
) -> Iterator[Meld]:
    suits = [card.suit for card in known if card.suit][:1] or ([""] if known else SUITS)
    held = {card.counts_as.rank for card in cards}
    for suit in suits:
        spare = cycle([rank for rank in RANKS if rank not in held] or RANKS)
        meld = list(cards)
        for index in free:
            card = cards[index]
            itself = card.rank != JOKER and suit in (card.suit, "")
            meld[index] = card._replace(stands_for=card if itself else Card(next(spare), suit))
        yield Meld("flush", tuple(meld))


_KINDS = {
    "set": (_set_faults, _sets),
    "run": (run_faults, run_readings),
    "flush": (_flush_faults, _flushes),
}
