"""Reading some cards as one run."""

from collections.abc import Iterator, Sequence
from itertools import cycle, product

from scorekeeper.rummy.cards import ACE, COLOURS, KING, SUIT_NAMES, SUITS, Card
from scorekeeper.rummy.contract import RunSuits
from scorekeeper.rummy.melds import Meld, odd_ones_out, repeats
from scorekeeper.rummy.terms import Span, Terms, spans
from scorekeeper.wording import listing, plural


def fits(suit: str, place: str, mode: RunSuits) -> bool:
    """Can a card of this suit take a place in a run that is shown in the suit `place`?"""
    if mode == "any" or not suit or not place:
        return True
    return suit == place if mode == "one" else COLOURS[suit] == COLOURS[place]


def run_faults(known: list[Card], length: int, terms: Terms) -> list[str]:
    faults, suit, mode = [], "", terms.contract.run_suits
    suited = [card for card in known if card.suit]
    if suited and mode == "one":
        usual, odd = odd_ones_out(suited, [card.suit for card in suited])
        suit = usual.suit
        faults += [f"{odd} in {SUIT_NAMES[suit]}, and a run is all one suit"] if odd else []
    elif suited and mode == "one-colour":
        usual, odd = odd_ones_out(suited, [COLOURS[card.suit] for card in suited])
        faults += [f"{odd} {COLOURS[usual.suit]}, and a run is all one colour"] if odd else []
    ranked = [Card(card.rank, suit) for card in known]
    if length > KING and Card(ACE, suit) in ranked:
        ranked.remove(Card(ACE, suit))  # the longest run has one at each end
    faults += [f"{repeat}, and a run has one card of each rank" for repeat in repeats(ranked)]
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


def run_readings(
    cards: Sequence[Card], free: list[int], known: list[Card], terms: Terms
) -> Iterator[Meld]:
    fixed, mode = [i for i in range(len(cards)) if i not in free], terms.contract.run_suits
    # Where a card that stands for itself is natural, that may be better than staying as typed.
    manners = (True, False) if terms.rules.wilds.natural_as_itself else (True,)
    found = []
    for suits, span in product(_suits(cards, known, mode), spans(terms.rules.runs.ace, len(cards))):
        wanted = list(map(Card, span.ranks, cycle(suits)))
        homes = [[p for p, place in enumerate(wanted) if _is(card, place, mode)] for card in known]
        for places, as_typed in product(product(*homes), manners):
            if len(set(places)) == len(places):
                placed = dict(zip(places, fixed, strict=True))
                order = (as_typed and _typed_order(placed, len(cards))) or _fill(
                    placed, free, cards, wanted, mode
                )
                meld = [
                    _declared(cards[index], place, index in free, mode)
                    for index, place in zip(order, wanted, strict=True)
                ]
                found.append((_closeness(order, free, meld, span), Meld("run", tuple(meld))))
    found.sort(key=lambda pair: pair[0], reverse=True)
    yield from dict.fromkeys(meld for _, meld in found)


def _suits(cards: Sequence[Card], known: list[Card], mode: RunSuits) -> list[Sequence[str]]:
    """Each pattern of suits that the run could repeat. A colour is shown by one of its suits."""
    given = [card.suit for card in known if card.suit][:1]
    if mode == "any" or (known and not given):
        return [[""]]
    if mode == "alternating":
        return ["HS", "SH"]
    choices = SUITS if mode == "one" else "HS"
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
