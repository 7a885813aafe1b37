"""Reading some cards as one set, run or flush."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle, product
from typing import NamedTuple

from scorekeeper.language import later, tr, trn
from scorekeeper.rummy.cards import ACE, COLOURS, JOKER, KING, SKIP, Card, Deck, show, shown
from scorekeeper.rummy.contract import KINDS, Kind, RunSuits
from scorekeeper.rummy.melds import Meld, odd_ones_out, repeats
from scorekeeper.rummy.rules import needs_suit, not_wild
from scorekeeper.rummy.terms import Span, Terms, spans
from scorekeeper.wording import listing

_NOT_A = {
    "set": later("{cards} is not a set."),
    "run": later("{cards} is not a run."),
    "flush": later("{cards} is not a flush."),
}


class Readings(NamedTuple):
    """Every way to read the cards as one kind of meld, likeliest first, or else why not."""

    melds: list[Meld]
    faults: list[str]


def kinds_in(terms: Terms) -> list[Kind]:
    return [kind for kind in KINDS if kind != "flush" or terms.contract.flushes]


def possible_kinds(cards: Sequence[Card], terms: Terms) -> list[Kind]:
    """Without those that the ranks rule out at a glance, since saying why is slow."""
    ranks = [card.rank for card in cards if not terms.rules.is_wild(card)]
    different = len(set(ranks))
    fits = {"set": different < 2, "run": different == len(ranks) or len(cards) > KING}
    return [kind for kind in kinds_in(terms) if fits.get(kind, True)]


def read_as(kind: Kind, cards: Sequence[Card], terms: Terms) -> Readings:
    wild = [terms.rules.is_wild(card) for card in cards]
    for card, is_wild in zip(cards, wild, strict=True):
        if card.stands_for and not is_wild:
            raise not_wild(card)
    if any(card.rank == SKIP for card in cards):
        return Readings([], [tr("A skip is never part of a meld.")])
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
        return Readings([], [tr("The colours of a run must alternate.")])
    require_suits_of_wilds([cards[index] for index in free], [meld for meld, _ in judged], terms)
    return Readings([], min((faults for _, faults in judged), key=len))


def wild_faults(meld: Meld, terms: Terms) -> list[str]:
    places, length = meld.wild_places(terms.rules), len(meld.cards)
    faults = terms.wild_faults(meld.kind, length, len(places))
    if not faults and meld.kind == "run" and terms.wilds_too_close(length, places):
        return [tr("Two wild cards may not be next to each other.")]
    return faults


def likely_kind(cards: Sequence[Card], terms: Terms) -> Kind:
    """What the cards were meant to be, judged by how many of them agree."""
    known = [card.counts_as for card in cards if card.stands_for or not terms.rules.is_wild(card)]
    contract = terms.contract
    of_a_rank = max(Counter(card.rank for card in known).values(), default=0)
    suited = [[c for c in known if c.suit in (suit, "")] for suit in terms.rules.deck.suits]
    unlike_a_set = not contract.sets or max(map(len, suited)) > of_a_rank
    if contract.flushes and not contract.runs and unlike_a_set:
        return "flush"
    alike = suited if contract.run_suits == "one" else [known]
    in_a_run = max(len({card.rank for card in each}) for each in alike)
    if of_a_rank == in_a_run:
        scattered = len({card.rank for card in known}) > of_a_rank
        return "run" if scattered or not contract.sets else "set"
    return "set" if of_a_rank > in_a_run else "run"


def not_a_meld(cards: Sequence[Card], terms: Terms) -> str:
    kind = likely_kind(cards, terms)
    return " ".join([tr(_NOT_A[kind], cards=show(cards)), *read_as(kind, cards, terms).faults])


def require_suits_of_wilds(wilds: Sequence[Card], melds: list[Meld], terms: Terms) -> None:
    """In the right suit, such a card might have counted as natural."""
    by_rank = ("set", "run") if terms.contract.run_suits == "any" else ("set",)
    melds = [meld for meld in melds if meld.kind not in by_rank]
    for card in wilds if terms.rules.wilds.natural_as_itself else ():
        fits = (m.kind == "flush" or card.rank in m.span.ranks for m in melds)
        if card.rank != JOKER and not card.suit and any(fits):
            raise needs_suit(card, tr("It is natural where it stands for itself."))


def _set_faults(known: list[Card], length: int, terms: Terms) -> list[str]:
    faults = []
    if len({card.rank for card in known}) > 1:
        usual, odd = odd_ones_out(known, [card.rank for card in known])
        fault = trn(
            "{cards} is not of the same rank as the {ranks}.",
            "{cards} are not of the same rank as the {ranks}.",
            len(odd),
            cards=listing(odd),
            ranks=shown(usual.deck.plural(usual.rank)),
        )
        faults.append(fault)
    if not terms.rules.sets.repeat_suits and (twice := repeats([c for c in known if c.suit])):
        faults += [*twice, tr("A set's suits must differ.")]
    return faults


def _sets(
    cards: Sequence[Card], free: list[int], known: list[Card], terms: Terms
) -> Iterator[Meld]:
    own_ranks, rules = [card.rank for card in cards if card.rank != JOKER], terms.rules
    deck = rules.deck
    ranks = [known[0].rank] if known else dict.fromkeys([*own_ranks, *deck.ranks])
    # A set whose own suits must differ may need a second 2♥ to stand for another two.
    own = (need.repeat_suits for need in terms.contract.limited if terms.first_laid)
    manners = {rules.sets.repeat_suits, rules.sets.repeat_suits and all(own)}
    for rank, repeat in product(ranks, sorted(manners, reverse=True)):
        meld, used = list(cards), Counter(card.suit for card in known)
        # A wild card of the set's own rank goes first, so that it can stand for itself.
        for index in free:
            card = cards[index]
            spare = rules.wilds.natural_as_itself and (repeat or not card.suit)
            if card.rank == rank and (spare or (card.suit and not used[card.suit])):
                meld[index] = card._replace(stands_for=card)
                used[card.suit] += 1
        for index in (index for index in free if not meld[index].stands_for):
            suit = "" if used[""] else min(deck.suits, key=used.__getitem__)
            used[suit] += 1
            meld[index] = cards[index]._replace(stands_for=deck.card(rank, suit))
        yield Meld("set", tuple(meld))


def _flush_faults(known: list[Card], length: int, terms: Terms) -> list[str]:
    suited = [card for card in known if card.suit]
    return _one_suit(suited)[1] if suited else []


def _one_suit(cards: list[Card]) -> tuple[str, list[str]]:
    """The suit of the majority, and what is wrong with the others."""
    usual, odd = odd_ones_out(cards, [card.suit for card in cards])
    if not odd:
        return usual.suit, []
    if usual.deck.is_numbered:
        return usual.suit, _one_colour(cards)
    fault = trn(
        "{cards} is not in {suit}, and all must be of one suit.",
        "{cards} are not in {suit}, and all must be of one suit.",
        len(odd),
        cards=listing(odd),
        suit=shown(usual.deck.suit_names[usual.suit]),
    )
    return usual.suit, [fault]


def _one_colour(cards: list[Card]) -> list[str]:
    colours = cards[0].deck.colours
    usual, odd = odd_ones_out(cards, [colours[card.suit] for card in cards])
    if not odd:
        return []
    fault = trn(
        "{cards} is not {colour}, and all must be of one colour.",
        "{cards} are not {colour}, and all must be of one colour.",
        len(odd),
        cards=listing(odd),
        colour=shown(colours[usual.suit]),
    )
    return [fault]


def _flushes(
    cards: Sequence[Card], free: list[int], known: list[Card], terms: Terms
) -> Iterator[Meld]:
    deck = terms.rules.deck
    suits = [card.suit for card in known if card.suit][:1] or ([""] if known else deck.suits)
    held = {card.counts_as.rank for card in cards}
    for suit in suits:
        spare = cycle([rank for rank in deck.ranks if rank not in held] or deck.ranks)
        meld = list(cards)
        for index in free:
            card = cards[index]
            itself = card.rank != JOKER and suit in (card.suit, "")
            meld[index] = card._replace(stands_for=card if itself else deck.card(next(spare), suit))
        yield Meld("flush", tuple(meld))


def fits(suit: str, place: str, mode: RunSuits) -> bool:
    """Can a card of this suit take a place in a run that is shown in the suit `place`?"""
    if mode == "any" or not suit or not place:
        return True
    return suit == place if mode == "one" else COLOURS[suit] == COLOURS[place]


def _run_faults(known: list[Card], length: int, terms: Terms) -> list[str]:
    faults, suit, mode = list[str](), "", terms.contract.run_suits
    suited = [card for card in known if card.suit]
    if suited and mode == "one":
        suit, faults = _one_suit(suited)
    elif suited and mode == "one-colour":
        faults = _one_colour(suited)
    make = terms.rules.deck.card
    ranked = [make(card.rank, suit) for card in known]
    if length > KING and Card(ACE, suit) in ranked:
        ranked.remove(Card(ACE, suit))  # the longest run has one at each end
    if twice := repeats(ranked):
        faults += [*twice, tr("A run has one card of each rank.")]
    return faults + _order_faults({card.rank for card in known}, suit, length - len(known), terms)


def _order_faults(ranks: set[int], suit: str, wilds: int, terms: Terms) -> list[str]:
    """Gaps that the free wild cards cannot fill, and aces at an end that they may not take."""

    def covering(candidates: list[Span]) -> list[Span]:
        return [span for span in candidates if ranks.issubset(span.ranks)]

    ace, deck = terms.rules.runs.ace, terms.rules.deck
    length, top = min(len(ranks) + wilds, terms.rules.run_span), deck.ranks[-1]
    if covering(terms.spans(length)):
        return []
    if deck.is_numbered:
        if any(all((rank - start) % top < length for rank in ranks) for start in ranks):
            return [tr("A run stops at {top}, and never goes round to 1.", top=top)]
    elif covering(spans("wraps", length)):
        if not covering(spans("low-or-high", length)):
            return [tr("A run may not go round the corner from king through ace to two.")]
        return [
            tr("An ace is only high here.") if ace == "high" else tr("An ace is only low here.")
        ]
    tightest = next(
        span for size in range(length, KING + 1) for span in covering(terms.spans(size))
    )
    gaps = [deck.card(rank, suit).pretty for rank in tightest.ranks if rank not in ranks]
    missing = trn("{cards} is missing.", "{cards} are missing.", len(gaps), cards=listing(gaps))
    too_few = trn(
        "There is only {n} wild card to fill in.",
        "There are only {n} wild cards to fill in.",
        wilds,
    )
    return [missing, too_few] if wilds else [missing]


def _runs(
    cards: Sequence[Card], free: list[int], known: list[Card], terms: Terms
) -> Iterator[Meld]:
    fixed, mode = [i for i in range(len(cards)) if i not in free], terms.contract.run_suits
    # Where a card that stands for itself is natural, that may be better than staying as typed.
    manners = (True, False) if terms.rules.wilds.natural_as_itself else (True,)
    found, deck = [], terms.rules.deck
    ranks = {card.rank for card in known}
    covering = [span for span in terms.spans(len(cards)) if ranks.issubset(span.ranks)]
    for suits, span in product(_suits(cards, known, mode, deck), covering):
        wanted = list(map(deck.card, span.ranks, cycle(suits)))
        homes = [[p for p, place in enumerate(wanted) if _is(card, place, mode)] for card in known]
        for places, as_typed in product(product(*homes), manners):
            if len(set(places)) == len(places):
                placed = dict(zip(places, fixed, strict=True))
                typed = _typed_order(placed, len(cards)) if as_typed else None
                order = typed or _fill(placed, free, cards, wanted, mode)
                meld = [
                    _declared(cards[index], place, index in free, mode)
                    for index, place in zip(order, wanted, strict=True)
                ]
                found.append((_closeness(order, free, meld, span), Meld("run", tuple(meld))))
    found.sort(key=lambda pair: pair[0], reverse=True)
    yield from dict.fromkeys(meld for _, meld in found)


def _suits(
    cards: Sequence[Card], known: list[Card], mode: RunSuits, deck: Deck
) -> list[Sequence[str]]:
    """Each pattern of suits that the run could repeat. A colour is shown by one of its suits."""
    given = [card.suit for card in known if card.suit][:1]
    if mode == "any" or (known and not given):
        return [[""]]
    if mode == "alternating":
        return ["HS", "SH"]
    choices = deck.suits if mode == "one" else "HS"
    return [*given] or [*sorted(choices, key=lambda s: all(c.suit != s for c in cards))]


def _is(card: Card, place: Card, mode: RunSuits) -> bool:
    return card.rank == place.rank and fits(card.suit, place.suit, mode)


def _typed_order(placed: dict[int, int], length: int) -> list[int] | None:
    for typed in (range(length), range(length - 1, -1, -1)):
        if all(typed[place] == index for place, index in placed.items()):
            return list(typed)
    return None


def _fill(
    placed: dict[int, int],
    free: list[int],
    cards: Sequence[Card],
    wanted: list[Card],
    mode: RunSuits,
) -> list[int]:
    """Which typed card goes in each place of a run, given the places of all but the free wilds."""
    spare = list(free)
    for place, card in enumerate(wanted):
        itself = [index for index in spare if _is(cards[index], card, mode)]
        if place not in placed and itself:
            placed[place] = max(itself, key=lambda index: cards[index].suit)
            spare.remove(placed[place])
    return [placed[place] if place in placed else spare.pop(0) for place in range(len(wanted))]


def _closeness(order: list[int], free: list[int], meld: list[Card], span: Span) -> tuple[int, ...]:
    """How nearly a reading leaves the cards where they were typed, upwards or downwards."""
    typed = sorted(order)
    themselves = sum(card.face == card.stands_for for card in meld)
    unmoved = sum(order[index] == index for index in free)
    return order == typed, order == typed[::-1], themselves, unmoved, span.start


def _declared(card: Card, place: Card, free: bool, mode: RunSuits) -> Card:
    if not free and not card.stands_for:
        return card
    own = card.counts_as
    keeps_suit = mode != "one" and own.suit and _is(own, place, mode)
    return card._replace(stands_for=own if keeps_suit else place)


_KINDS = {
    "set": (_set_faults, _sets),
    "run": (_run_faults, _runs),
    "flush": (_flush_faults, _flushes),
}
