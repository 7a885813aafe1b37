"""Adding cards to a meld on the table."""

from collections.abc import Sequence
from functools import partial

from scorekeeper.rummy.cards import SUIT_NAMES, SUITS, Card, possible_cards, show
from scorekeeper.rummy.laid import judge_laid, no_such_meld, reading_condition, whole_hand_note
from scorekeeper.rummy.laydown import suit_conditions
from scorekeeper.rummy.melds import Meld, require_suit
from scorekeeper.rummy.mending import mend
from scorekeeper.rummy.readings import read_as
from scorekeeper.rummy.runs import fits
from scorekeeper.rummy.terms import Terms
from scorekeeper.rummy.verdict import Verdict
from scorekeeper.wording import listing


def judge_layoff(cards: Sequence[Card], on: Sequence[Card], terms: Terms) -> Verdict:
    """Yes if all the cards fit on some reading of the meld, in whatever order they go on."""
    verdict = judge_laid(on, terms, partial(_lay_off, cards, on))
    return no_such_meld(on, terms) if verdict is None else verdict


def _lay_off(cards: Sequence[Card], on: Sequence[Card], bases: list[Meld], terms: Terms) -> Verdict:
    for base in bases:
        if grown := _grow(base, on, cards, terms):
            require_suit(base, terms)
            notes = [*reading_condition(base, bases), *suit_conditions([grown], terms)]
            return Verdict(
                True, (), (require_suit(grown, terms),), (*notes, *whole_hand_note(terms))
            )
    base, faults = bases[0], []
    if _takes_only_wilds(base, terms) and not all(map(terms.rules.is_wild, cards)):
        faults.append(f"only wild cards may be added to a {base.kind} of wild cards")
    faults += read_as(base.kind, [*_pinned(base, on), *cards], terms).faults
    change = "move" if base.kind == "run" else "stand for others"
    cause = "; ".join(faults or [f"the cards that are there would have to {change}"])
    reasons = [f"{show(cards)} cannot go on the {base.kind} {show(base.cards)}: {cause}."]
    if len(cards) > 1:
        reasons += mend([cards], lambda groups: bool(_grow(base, on, groups[0], terms)))
    elif base.kind == "flush":
        reasons += [f"It would take any of the {SUIT_NAMES[base.suit]}."] if base.suit else []
    elif takers := [card for card in _neighbours(base, terms) if _grow(base, on, [card], terms)]:
        reasons.append(f"It would take {listing((card.pretty for card in takers), 'or')}.")
    return Verdict(False, tuple(reasons))


def _pinned(base: Meld, typed: Sequence[Card]) -> Sequence[Card]:
    """In a run a wild card keeps its place. In a set, an undeclared one takes any free suit."""
    return base.cards if base.kind == "run" else typed


def _grow(base: Meld, typed: Sequence[Card], cards: Sequence[Card], terms: Terms) -> Meld | None:
    melds = read_as(base.kind, [*_pinned(base, typed), *cards], terms).melds
    if base.kind == "run":
        ring = terms.rules.runs.ace == "wraps"
        melds = [meld for meld in melds if ring or _contains(meld.cards, base.cards)]
    elif base.kind == "set":
        melds = [meld for meld in melds if meld.rank == base.rank]
    else:
        melds = [meld for meld in melds if fits(meld.suit, base.suit, "one")]
    if _takes_only_wilds(base, terms):
        melds = [meld for meld in melds if _takes_only_wilds(meld, terms)]
    return melds[0] if melds else None


def _contains(whole: tuple[Card, ...], part: tuple[Card, ...]) -> bool:
    return any(whole[start : start + len(part)] == part for start in range(len(whole)))


def _takes_only_wilds(meld: Meld, terms: Terms) -> bool:
    all_wild = len(meld.wild_places(terms.rules)) == len(meld.cards)
    return all_wild and not terms.rules.wilds.outnumber_naturals


def _neighbours(meld: Meld, terms: Terms) -> list[Card]:
    if meld.kind == "set":
        return [Card(meld.rank, suit) for suit in SUITS]
    below, *_, above = meld.span._replace(start=meld.rank - 1, length=len(meld.cards) + 2).ranks
    suits = {"one": [meld.suit], "any": [""]}.get(terms.contract.run_suits, SUITS)
    cards = dict.fromkeys(Card(rank, suit) for rank in (below, above) for suit in suits)
    return [each for card in cards for each in _told_apart(card, terms)]


def _told_apart(card: Card, terms: Terms) -> list[Card]:
    """A rank alone will not do where the colour decides whether it is wild."""
    suited = possible_cards(card)
    return suited if len(set(map(terms.rules.is_wild, suited))) > 1 else [card]
