"""Working out a deal. Nothing else turns entries into points, or adds them up."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal

from msgspec import Struct

from scorekeeper.game.state import Deal, State
from scorekeeper.rummy.scheme import Position

Kind = Literal["hand", "multiplier", "charge", "adjustment", "reset", "at-end", "total"]
BySeat = Mapping[int, int]


class Missed(Struct, frozen=True):
    deals: tuple[int, ...]


class StartsOn(Struct, frozen=True):
    total: int


class Multiplied(Struct, frozen=True):
    times: int
    reasons: tuple[str, ...]  # none if it is the deal's own multiplier


class Reset(Struct, frozen=True):
    total: int
    becomes: int


# A family's own words, or else facts, since one game may be read in several languages at once.
Why = str | Missed | StartsOn | Multiplied | Reset


class Posting(Struct, frozen=True, gc=False):
    deal: int
    seat: int
    points: int
    kind: Kind = "hand"
    why: Why = ""


class Reckoning(Struct, frozen=True, gc=False):
    """One deal's points, and where they leave the game."""

    postings: Sequence[Posting] = ()
    totals: BySeat = {}  # whoever has yet to sit down has none
    knocked_out: BySeat = {}  # in which deal
    last_deal: int | None = None  # once the game has ended


def add_up(some: Iterable[Posting], so_far: BySeat | None = None) -> defaultdict[int, int]:
    totals = defaultdict(int, so_far or {})
    for posting in some:
        totals[posting.seat] += posting.points
    return totals


def set_aside(game: State, deal: Deal, before: Reckoning) -> BySeat:
    """Set aside those who are out of this deal, and return when each was knocked out."""
    if not (before.knocked_out or deal.aside):
        return {}
    out = {s: n for s, n in before.knocked_out.items() if (deal.number, s) not in game.restarts}
    # A deal that was played without somebody cannot be given back to them.
    absent = [s for s, hand in deal.aside.items() if not hand and deal is not game.open]
    deal.set_aside({*out, *absent})
    return dict.fromkeys(absent * game.scheme.end.knocks_out, deal.number - 1) | out


def reckon(game: State, deal: Deal, before: Reckoning) -> Reckoning:
    """In this order: cap, transfer with multipliers, bonuses, reset, target."""
    scheme, number, out = game.scheme, deal.number, set_aside(game, deal, before)
    if scheme.entry.points:
        paid = charges(game, number, before)
        postings = [*_hands(game, deal), *paid]
        postings += [
            Posting(number, each.seat, each.points, "adjustment", each.why)
            for each in deal.adjustments
            if each.seat not in deal.aside
        ]
        if scheme.tally.resets and deal.complete:
            postings += _resets(
                game, deal, add_up(paid, before.totals), add_up(postings, before.totals)
            )
    else:
        postings = [Posting(number, each, 0) for each in deal.hands]
    totals = dict(add_up(postings, before.totals))
    if before.last_deal or deal is game.open or scheme.end.is_fixed:
        return Reckoning(postings, totals, out, before.last_deal)
    staying = [each for each in deal.seated if each not in deal.leavers]
    if scheme.end.knocks_out:
        out = {**out, **{s: number for s in staying if totals[s] >= (scheme.end.target or 0)}}
    still_in = [totals[each] for each in staying if each not in out]
    ends = scheme.ends(Position(number, still_in, max(game.made_after(number))))
    return Reckoning(postings, totals, out, number if ends else None)


def charges(game: State, number: int, before: Reckoning) -> list[Posting]:
    """What those who sit down at a deal start on."""
    paid = [
        Posting(number, charge.seat, charge.points, "charge", Missed(charge.missed))
        for charge in game.charges.values()
        if charge.deal == number and game.scheme.entry.points
    ]
    for each in game.restarts.values():
        if each.deal == number and (each.seat in before.knocked_out or not each.if_knocked_out):
            points = each.total - before.totals.get(each.seat, 0)
            paid.append(Posting(number, each.seat, points, "charge", StartsOn(each.total)))
    return paid


def at_end(game: State, deals: Sequence[Reckoning], places: BySeat) -> Iterator[Posting]:
    """The bonuses of a finished game. `places` are from before them."""
    played = ("hand", "multiplier", "adjustment")
    gains = [add_up(p for p in deal.postings if p.kind in played) for deal in deals]
    scored = {s: sum(gain[s] > 0 for gain in gains) for s in game.order}
    for name, bonus in game.rules.bonuses.items():
        for each in places if bonus.at_end else ():
            times = {
                "leader": places[each] == 1,
                "only-scorer": 0 < scored[each] == sum(scored.values()),
            }.get(bonus.at_end or "", scored[each])
            if times:
                yield Posting(len(deals), each, times * (bonus.points or 0), "at-end", name)


def _hands(game: State, deal: Deal) -> list[Posting]:
    """A score is what the hands give, and what multiplying them adds is a posting of its own."""
    tally, number = game.scheme.tally, deal.number
    if not (tally.transfers or deal.multipliers or game.some_deal_is_multiplied):
        return [Posting(number, s, tally.capped(hand.points)) for s, hand in deal.hands.items()]
    held = {each: tally.capped(hand.points) for each, hand in deal.hands.items()}
    # Whose hand it comes from, who scores it, and how much.
    shares = [(each, each, points) for each, points in held.items()]
    if tally.transfers:
        winner, shares = game.winner_of(deal), []
        if winner is not None:
            owed = {each: points - held[winner] for each, points in held.items()}
            shares = [(each, winner, points) for each, points in owed.items()]
            shares += [(each, each, -n) for each, n in owed.items() if tally.hands_to == "both"]
    scores = dict.fromkeys(held, 0)
    added: dict[tuple[Why, int], int] = defaultdict(int)
    for source, scorer, points in shares:
        scores[scorer] += points
        if points and (times := game.times(deal, source)) != 1:
            reasons = tuple(each.why for each in deal.multipliers_of(source))
            added[Multiplied(times, reasons), scorer] += points * (times - 1)
    return [
        *(Posting(number, each, points) for each, points in scores.items()),
        *(Posting(number, s, n, "multiplier", why) for (why, s), n in added.items()),
    ]


def _resets(game: State, deal: Deal, before: BySeat, after: BySeat) -> list[Posting]:
    resets = game.scheme.tally.resets
    return [
        Posting(deal.number, s, resets[total] - total, "reset", Reset(total, resets[total]))
        for s in deal.seated
        if (total := after[s]) in resets and total != before[s]
    ]
