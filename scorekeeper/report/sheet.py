"""The score sheet: a game's ledger laid out in lines, for every view and export to draw from."""

from collections import defaultdict
from typing import NamedTuple

from scorekeeper.game.course import Game
from scorekeeper.game.ledger import Posting, add_up

UNEXPLAINED = "adjustment"


class Score(NamedTuple):
    """`points` is None when there is no score: yet, if `waiting`, or else at all."""

    points: int | None = None
    out: bool = False
    waiting: bool = False


class Line(NamedTuple):
    """A deal, or one adjustment to it. The scores are in seating order."""

    deal: int
    label: str
    scores: list[Score]
    postings: list[Posting]
    adjustment: bool = False


def lines(game: Game, unplayed: bool = False) -> list[Line]:
    """The lines that add up to the totals, and with `unplayed`, the deals still to come."""
    hands: dict[int, list[Posting]] = defaultdict(list)
    extras = []
    for posting in game.ledger():
        if posting.kind == "hand":
            hands[posting.deal].append(posting)
        else:
            label, scores = posting.why or UNEXPLAINED, _sums(game, [posting])
            extras.append(Line(posting.deal, label, scores, [posting], adjustment=True))
    deals = []
    for deal in game.counted:
        points, out = add_up(hands[deal.number]), deal.out
        scores = [
            Score(points[seat], seat == out)
            if seat in points
            else Score(waiting=seat in deal.seated)
            for seat in game.order
        ]
        deals.append(Line(deal.number, game.contract(deal.number).text, scores, hands[deal.number]))
    for number in game.to_come if unplayed else ():
        deals.append(Line(number, game.contract(number).text, _sums(game, []), []))
    return sorted(deals + extras, key=lambda line: line.deal)


def with_running_totals(game: Game, plain: list[Line]) -> list[Line]:
    """The same lines, with each score replaced by the player's total so far."""
    so_far: list[Posting] = []
    result = []
    for line in plain:
        so_far += line.postings
        pairs = zip(line.scores, _sums(game, so_far), strict=True)
        result.append(
            line._replace(scores=[s if s.points is None else total for s, total in pairs])
        )
    return result


def folded(game: Game, plain: list[Line], deals: int) -> list[Line]:
    """The same lines, with the first few deals added up into one, whose `deal` is 0."""
    early = [posting for line in plain if line.deal <= deals for posting in line.postings]
    later = [line for line in plain if line.deal > deals]
    return [Line(0, f"1-{deals}", _sums(game, early), early), *later]


def race(game: Game) -> dict[int, list[int | None]]:
    """Each seat's total after every closed deal, or None for a deal that they did not play."""
    ledger = game.ledger()
    after = [(d, add_up(p for p in ledger if p.deal <= d.number)) for d in game.closed]
    return {
        seat: [totals[seat] if seat in deal.seated else None for deal, totals in after]
        for seat in game.order
    }


def _sums(game: Game, postings: list[Posting]) -> list[Score]:
    totals = add_up(postings)
    return [Score(totals.get(seat)) for seat in game.order]
