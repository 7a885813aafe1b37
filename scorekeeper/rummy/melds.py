"""Reading some cards as one set or one run."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from scorekeeper.errors import InputError
from scorekeeper.rummy.cards import (
    ACE,
    JOKER,
    KING,
    RANKS,
    SUIT_NAMES,
    SUITS,
    Card,
    ranks_name,
    show,
)
from scorekeeper.rummy.contract import Kind
from scorekeeper.rummy.terms import Span, Terms, spans
from scorekeeper.wording import listing, plural


class Meld(NamedTuple):
    """A legal set or run, in order, with each wild card declared as what it stands for."""

    kind: Kind
    cards: tuple[Card, ...]

    @property
    def rank(self) -> int:
        """A set's rank, or a run's lowest."""
        return self.cards[0].counts_as.rank

    @property
    def suit(self) -> str:
        """A run's suit. It is empty if any card was typed without one."""
        return min(card.counts_as.suit for card in self.cards)

    @property
    def span(self) -> Span:
        return Span(self.rank, len(self.cards))


class Readings(NamedTuple):
    """Every way to read the cards as one kind of meld, likeliest first, or else why not."""

    melds: list[Meld]
    faults: list[str]


def read_as(kind: Kind, cards: Sequence[Card], terms: Terms) -> Readings:
    wild = [terms.rules.is_wild(card) for card in cards]
    for card, is_wild in zip(cards, wild, strict=True):
        if card.stands_for and not is_wild:
            raise InputError(
                "not-wild", f"{card.face.pretty} is not wild here, so type it without the =."
            )
    free = [index for index, card in enumerate(cards) if wild[index] and not card.stands_for]
    known = [card.counts_as for index, card in enumerate(cards) if index not in free]
    faults = terms.length_faults(kind, len(cards)) + terms.wild_faults(kind, len(cards), sum(wild))
    if kind == "set":
        faults = _set_faults(known, terms) + faults
        return Readings([] if faults else list(_sets(cards, free, known)), faults)
    faults = _run_faults(known, len(cards), terms) + faults
    if faults:
        return Readings([], faults)
    runs = [run for run in _runs(cards, free, known, terms) if not _wilds_too_close(run, terms)]
    return Readings(runs, [] if runs else ["two wild cards may not be next to each other"])


def likely_kind(cards: Sequence[Card], terms: Terms) -> Kind:
    """What the cards were meant to be, judged by how many of them agree."""
    known = [card.counts_as for card in cards if card.stands_for or not terms.rules.is_wild(card)]
    of_a_rank = max(Counter(card.rank for card in known).values(), default=0)
    in_a_suit = max(len({c.rank for c in known if c.suit in (suit, "")}) for suit in SUITS)
    if of_a_rank == in_a_suit:
        scattered = len({card.rank for card in known}) > of_a_rank
        return "run" if scattered or not terms.contract.sets else "set"
    return "set" if of_a_rank > in_a_suit else "run"


def require_suit(meld: Meld) -> Meld:
    """A run cannot be judged on its ranks alone."""
    if meld.kind == "run" and not meld.suit:
        faces = [card.face for card in meld.cards]
        example = "".join("w" if card.rank == JOKER else str(Card(card.rank)) for card in faces)
        raise InputError(
            "suit-needed",
            f"{show(faces)} is a run only if it is all one suit. Add the suit, as in {example}h.",
        )
    return meld


def _odd_ones_out(cards: list[Card], keys: Sequence[object]) -> tuple[Card, str]:
    """A card of the majority, and the start of a sentence about those outside it."""
    usual = Counter(keys).most_common(1)[0][0]
    odd = [card.pretty for card, key in zip(cards, keys, strict=True) if key != usual]
    verb = "is" if len(odd) == 1 else "are"
    return cards[keys.index(usual)], f"{listing(odd)} {verb} not" if odd else ""


def _repeats(cards: list[Card]) -> list[str]:
    return [
        f"{card.pretty} appears {'twice' if copies == 2 else f'{copies} times'}"
        for card, copies in Counter(cards).items()
        if copies > 1
    ]


def _set_faults(known: list[Card], terms: Terms) -> list[str]:
    faults = []
    if known:
        usual, odd = _odd_ones_out(known, [card.rank for card in known])
        if odd:
            faults.append(f"{odd} of the same rank as the {ranks_name(usual.rank)}")
    if not terms.rules.sets.repeat_suits:
        repeats = _repeats([card for card in known if card.suit])
        faults += [f"{repeat}, and a set's suits must differ" for repeat in repeats]
    return faults


def _sets(cards: Sequence[Card], free: list[int], known: list[Card]) -> Iterator[Meld]:
    own_ranks = [card.rank for card in cards if card.rank != JOKER]
    for rank in [known[0].rank] if known else dict.fromkeys([*own_ranks, *RANKS]):
        meld, used = list(cards), Counter(card.suit for card in known)
        # A wild card of the set's own rank goes first, so that it can stand for itself.
        for index in sorted(free, key=lambda index: cards[index].rank != rank):
            card = cards[index]
            suit = "" if used[""] else min(SUITS, key=lambda s: (used[s], Card(rank, s) != card))
            used[suit] += 1
            meld[index] = card._replace(stands_for=Card(rank, suit))
        yield Meld("set", tuple(meld))


def _run_faults(known: list[Card], length: int, terms: Terms) -> list[str]:
    faults = []
    suit = ""
    if suited := [card for card in known if card.suit]:
        usual, odd = _odd_ones_out(suited, [card.suit for card in suited])
        suit = usual.suit
        if odd:
            faults.append(f"{odd} in {SUIT_NAMES[suit]}, and a run is all one suit")
    ranked = [Card(card.rank, suit) for card in known]
    if length > KING and Card(ACE, suit) in ranked:
        ranked.remove(Card(ACE, suit))  # the longest run has one at each end
    if repeats := _repeats(ranked):
        faults += [f"{repeat}, and a run has one card of each rank" for repeat in repeats]
    return faults + _order_faults({card.rank for card in known}, suit, length - len(known), terms)


def _order_faults(ranks: set[int], suit: str, wilds: int, terms: Terms) -> list[str]:
    """Gaps that the free wild cards cannot fill, and aces at an end that they may not take."""

    def covering(candidates: list[Span]) -> list[Span]:
        return [span for span in candidates if ranks.issubset(span.ranks)]

    ace = terms.rules.runs.ace
    length = min(len(ranks) + wilds, terms.rules.runs.span)
    if covering(spans(ace, length)):
        return []
    if covering(spans("wraps", length)):
        if ace == "low-or-high" or not covering(spans("low-or-high", length)):
            return ["a run may not go round the corner from king through ace to two"]
        return [f"an ace is only {ace} here"]
    tightest = next(span for size in range(length, KING + 1) for span in covering(spans(ace, size)))
    gaps = [Card(rank, suit).pretty for rank in tightest.ranks if rank not in ranks]
    filling = f", with only {plural(wilds, 'wild card')} to fill in" if wilds else ""
    return [f"{listing(gaps)} {'is' if len(gaps) == 1 else 'are'} missing{filling}"]


def _runs(cards: Sequence[Card], free: list[int], known: list[Card], terms: Terms) -> list[Meld]:
    suits = [card.suit for card in known if card.suit][:1]
    if not suits:
        suits = [""] if known else sorted(SUITS, key=lambda s: all(c.suit != s for c in cards))
    fixed = [index for index in range(len(cards)) if index not in free]
    found = []
    for suit, span in product(suits, spans(terms.rules.runs.ace, len(cards))):
        ranks = span.ranks
        homes = [[p for p, rank in enumerate(ranks) if rank == card.rank] for card in known]
        for places in product(*homes):
            if len(set(places)) == len(places):
                order = _fill(dict(zip(places, fixed, strict=True)), free, cards, ranks)
                meld = [
                    _declared(cards[index], Card(rank, suit), index in free)
                    for index, rank in zip(order, ranks, strict=True)
                ]
                found.append((_closeness(order, free, meld, span), Meld("run", tuple(meld))))
    found.sort(key=lambda pair: pair[0], reverse=True)
    return list(dict.fromkeys(meld for _, meld in found))


def _fill(
    placed: dict[int, int], free: list[int], cards: Sequence[Card], ranks: Sequence[int]
) -> list[int]:
    """Which typed card goes in each place of a run, given the places of all but the free wilds."""
    last = len(ranks) - 1
    for typed in (range(last + 1), range(last, -1, -1)):
        if all(typed[place] == index for place, index in placed.items()):
            return list(typed)
    spare = list(free)
    for place, rank in enumerate(ranks):
        itself = [index for index in spare if cards[index].rank == rank]
        if place not in placed and itself:
            placed[place] = itself[0]
            spare.remove(itself[0])
    return [placed[place] if place in placed else spare.pop(0) for place in range(last + 1)]


def _closeness(order: list[int], free: list[int], meld: list[Card], span: Span) -> tuple[int, ...]:
    """How nearly a reading leaves the cards where they were typed, upwards or downwards."""
    typed = sorted(order)
    themselves = sum(card.face == card.stands_for for card in meld)
    unmoved = sum(order[index] == index for index in free)
    return order == typed, order == typed[::-1], themselves, unmoved, span.start


def _declared(card: Card, place: Card, free: bool) -> Card:
    return card._replace(stands_for=place) if free or card.stands_for else card


def _wilds_too_close(run: Meld, terms: Terms) -> bool:
    places = [place for place, card in enumerate(run.cards) if card.stands_for]
    return terms.wilds_too_close(len(run.cards), places)
