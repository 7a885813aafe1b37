"""Every point in a game, as one list. Nothing else turns entries into points, or adds them up."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from scorekeeper.game.state import State
from scorekeeper.wording import deals_text


class Posting(Struct, frozen=True, gc=False):
    deal: int
    seat: int
    points: int
    kind: Literal["hand", "charge", "adjustment"] = "hand"
    why: str = ""


def postings(state: State, number: int) -> list[Posting]:
    """What was entered for one deal, whether or not that deal counts."""
    if number > state.open.number:
        return _charges(state, number)
    deal = state.deal(number)
    return [
        *[Posting(number, seat, hand.points) for seat, hand in deal.hands.items()],
        *_charges(state, number),
        *[Posting(number, a.seat, a.points, "adjustment", a.why) for a in deal.adjustments],
    ]


def ledger(state: State, deals: int) -> list[Posting]:
    """The first few deals. A later joining charge pays for those, so it counts as well."""
    later = sorted({deal for deal, _ in state.charges if deal > deals})
    return [
        *[posting for number in range(1, deals + 1) for posting in postings(state, number)],
        *[posting for number in later for posting in _charges(state, number)],
    ]


def add_up(some: Iterable[Posting]) -> defaultdict[int, int]:
    """By seat."""
    totals: defaultdict[int, int] = defaultdict(int)
    for posting in some:
        totals[posting.seat] += posting.points
    return totals


def scored_in(state: State, number: int) -> defaultdict[int, int]:
    """What each seat made by playing a deal: the hand, with its bonuses and penalties."""
    return add_up(posting for posting in postings(state, number) if posting.kind != "charge")


def _charges(state: State, number: int) -> list[Posting]:
    return [
        Posting(number, charge.seat, charge.points, "charge", f"missed {deals_text(charge.missed)}")
        for charge in state.charges.values()
        if charge.deal == number
    ]
