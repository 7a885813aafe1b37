"""The score sheet and its result: a game's ledger laid out for every view and export."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.game.game import Game, Standing
from scorekeeper.game.ledger import Missed, Multiplied, Posting, Reset, StartsOn, add_up
from scorekeeper.game.state import Deal
from scorekeeper.language import later, tr, trc, trn
from scorekeeper.report.layout import MADE, MISSED, layout, layout_for
from scorekeeper.rulebook.phrases import particulars
from scorekeeper.rummy.contract import Contract
from scorekeeper.rummy.rules import NO_LIMIT, Rules
from scorekeeper.rummy.scheme import Position
from scorekeeper.wording import TIMES, listing, numbers_text, ordinal

UNEXPLAINED = later("adjustment")
ONLY_TOTALS = later("totals only")
_BARS = "▁▂▃▄▅▆▇█"


class Box(NamedTuple):
    """One player's part of a line. With no `points`, they are `waiting` or have none."""

    points: int | None = None
    out: bool = False
    waiting: bool = False
    contract: int = 0  # on a ladder, the one that was played for
    made: bool = False
    counted: bool = True  # False in a game with no points
    held: int | None = None  # a hand that will go to the winner, once the deal is complete

    @property
    def rung(self) -> str:
        """`3✓` for a hand that made the third contract."""
        mark = "" if self.waiting else MADE if self.made else MISSED
        return f"{self.contract}{mark}" if self.contract else ""

    @property
    def figure(self) -> str:
        if self.out and not self.points:
            return trc("a hand", "out")
        if self.held is not None:
            return f"({self.held})"
        return "?" if self.waiting else f"{self.points}" * self.counted


class Line(NamedTuple):
    """A deal, or one adjustment to it. The scores are in seating order."""

    deal: int
    label: str
    scores: list[Box]
    postings: list[Posting]
    adjustment: bool = False


def lines(game: Game, unplayed: bool = False, added_up: int = 0) -> list[Line]:
    """The lines that add up to the totals, and with `unplayed`, the deals still to come.

    The first few deals can be `added_up` into one line, whose `deal` is 0.
    """
    hands: dict[int, list[Posting]] = defaultdict(list)
    extras: dict[object, list[Posting]] = defaultdict(list)
    for index, posting in enumerate(game.ledger(since=added_up + 1)):
        if posting.kind == "hand":
            hands[posting.deal].append(posting)
        elif posting.kind != "total":  # those that one bonus applies to share a line
            shared = posting.kind in ("multiplier", "at-end")
            extras[(posting.deal, posting.why) if shared else index].append(posting)
    result = [_deal_line(game, deal, hands[deal.number]) for deal in game.counted[added_up:]]
    if added_up and layout(game).points:
        early = [Posting(0, *pair) for pair in game.after_deal(added_up).totals.items()]
        result.append(Line(0, f"1-{added_up}", _sums(game, early), early))
    result += [Line(n, label(game, n), _sums(game, []), []) for n in game.to_come if unplayed]
    for some in extras.values():
        why = reason(some[0]) or tr(UNEXPLAINED)
        result.append(Line(some[0].deal, why, _sums(game, some), some, True))
    return sorted(result, key=lambda line: line.deal)


def reason(posting: Posting) -> str:
    """In English it is also data: the JSON has it, and `import` reads it back."""
    match posting.why:
        case Missed(()):
            return tr("missed no deal")
        case Missed(deals):
            return trn(
                "missed deal {numbers}",
                "missed deals {numbers}",
                len(deals),
                numbers=numbers_text(deals),
            )
        case StartsOn(total):
            return tr("starts on {total}", total=total)
        case Multiplied(times, reasons) if why := ", ".join(reasons):
            return tr("×{times} for {why}", times=times, why=why)
        case Multiplied(times):
            return f"{TIMES}{times}"
        case Reset(total, becomes):
            return tr("{total} becomes {becomes}", total=total, becomes=becomes)
        case own_words:
            return own_words


def label(game: Game, deal: int) -> str:
    contract, *others = game.contracts(deal)
    return tr("each their own") if others else contract_text(game.rules, contract)


def contract_text(rules: Rules, contract: Contract) -> str:
    text = contract.text * layout_for(rules).contracts + particulars(rules, contract)
    return text.removeprefix(", ")


def _deal_line(game: Game, deal: Deal, hands: list[Posting]) -> Line:
    points, out, scores, shown = add_up(hands), deal.out, [], layout(game)
    for seat in game.order:
        score = Box(points.get(seat), seat == out, seat in deal.seated and seat not in points)
        if game.scheme.tally.transfers and seat in deal.hands and not deal.complete:
            score = score._replace(held=deal.hands[seat].points)
        if shown.rungs and seat in deal.seated:
            score = score._replace(
                contract=game.contract_number(deal.number, seat),
                made=game.made(deal, seat),
                counted=shown.points,
            )
        scores.append(score)
    return Line(deal.number, label(game, deal.number), scores, hands)


def sums(game: Game) -> list[tuple[str, list[int | str]]]:
    """The lines at the foot that decide the places, each with a value per player."""
    foot: list[tuple[str, list[int]]] = []
    foot += [(tr("Made"), game.contracts_made())] if layout(game).rungs else []
    foot += [(tr("Total"), game.totals())] if layout(game).points else []
    return [(name, [by_seat[seat] for seat in game.order]) for name, by_seat in foot]


def buys(game: Game) -> list[tuple[str, list[int | str]]]:
    """Those left in the game and those made in the open deal or, afterwards, those made in all."""
    foot: list[tuple[str, list[int | str]]] = []
    if game.over:
        used: list[int | str] = [game.buys(seat) for seat in game.order]
        return [(tr("Buys"), used)] if any(used) else []
    if game.rules.has_buys and game.rules.buys_per_game != "any":
        foot.append((tr("Buys left"), [game.buys_left(seat) or 0 for seat in game.order]))
    deal, tallies = game.open, list[int | str]()
    by_deal = not foot or any(contract.buys != NO_LIMIT for contract in game.contracts(deal.number))
    for seat in game.order if deal.buys and by_deal else ():
        limit, bought = game.contract(deal.number, seat).buys, deal.buys.count(seat)
        tallies.append(
            "" if seat not in deal.seated else bought if limit == NO_LIMIT else f"{bought}/{limit}"
        )
    return foot + [(tr("Buys"), tallies)] * bool(tallies)


def with_running_totals(game: Game, plain: list[Line]) -> list[Line]:
    """The same lines, with each score replaced by the player's total so far."""
    so_far: list[Posting] = []
    result = []
    for line in plain:
        so_far += line.postings
        scores = [
            score if score.points is None else score._replace(points=total.points, out=False)
            for score, total in zip(line.scores, _sums(game, so_far), strict=True)
        ]
        result.append(line._replace(scores=scores))
    return result


def _sums(game: Game, postings: list[Posting]) -> list[Box]:
    totals = add_up(postings)
    return [Box(totals.get(seat)) for seat in game.order]


def points_text(points: int) -> str:
    return trn("{n} point", "{n} points", points)


def decisive_figures(game: Game) -> list[list[str]]:
    """By seat, what decides their place: `45`, or `7 made` and `45 points`."""
    if not layout(game).climb:
        return [[str(total)] for total in game.totals()]
    return [
        [trn("{n} made", "{n} made", made), *[points_text(total)] * layout(game).points]
        for made, total in zip(game.contracts_made(), game.totals(), strict=True)
    ]


def place_text(game: Game, standing: Standing) -> str:
    """`1st`, or why there is no place."""
    if standing.place:
        return ordinal(standing.place)
    if game.came_too_late(standing.seat):
        return trc("in place of a place", "too late")
    return trc("in place of a place", "left")


def places(game: Game) -> list[tuple[int | None, str]]:
    """Each place, with its line: `1st Ana: 45`."""
    figures, out = decisive_figures(game), knock_outs(game)
    lines = []
    for standing in game.standings():
        place, seat, name, _ = standing
        word = place_text(game, standing)
        who = f"{word} {name}" if place else f"{name} ({word})"
        lines.append((place, f"{who}: {', '.join(filter(None, [*figures[seat], out.get(seat)]))}"))
    return lines


def knock_outs(game: Game) -> dict[int, str]:
    return {
        seat: tr("knocked out in deal {deal}", deal=deal) for seat, deal in game.knocked_out.items()
    }


def outlook(game: Game) -> list[str]:
    out = sorted(game.knocked_out, key=game.knocked_out.__getitem__)
    return [
        *[tr("Knocked out: {names}.", names=listing(game.named(out)))] * bool(out),
        *chances(game),
    ]


def chances(game: Game) -> list[str]:
    """In a game that totals can end: who leads, and how far there is to go."""
    end, leaders, totals = game.scheme.end, game.leaders(), game.totals()
    if game.over or not leaders or not (end.target or end.plays_on):
        return []
    highest = max(totals[seat] for seat in game.still_in)
    nearest = [seat for seat in game.still_in if totals[seat] == highest]
    names, total = listing(game.named(leaders)), totals[leaders[0]]
    if end.plays_on and leaders[1:] and end.is_reached(Position(len(game.closed), [highest], 0)):
        return [
            tr("{names} lead with {total}, so there is another deal.", names=names, total=total)
        ]
    if not end.target or highest >= end.target:
        return []
    lead = {"names": names, "total": total}
    to_go = {"gap": end.target - highest, "target": end.target}
    if nearest == leaders:
        both = trn(
            "{names} leads with {total}, {gap} from {target}.",
            "{names} lead with {total}, {gap} from {target}.",
            len(leaders),
            **lead | to_go,
        )
        return [both]
    ahead = trn("{names} leads with {total}.", "{names} lead with {total}.", len(leaders), **lead)
    near = trn(
        "{names} is {gap} from {target}.",
        "{names} are {gap} from {target}.",
        len(nearest),
        names=listing(game.named(nearest)),
        **to_go,
    )
    return [f"{ahead} {near}"]


def outcome(game: Game) -> str:
    """How the game came out, or how far it has come."""
    if not game.over:
        if not game.open.hands:
            return tr("Still in play, at deal {stage}.", stage=game.stage)
        return tr(
            "Still in play, at deal {stage}, waiting for {names}.",
            stage=game.stage,
            names=listing(game.named(game.waiting)),
        )
    winners, standings = game.winners(), game.standings()
    if not winners:
        return tr("The game ended before a deal was completed, so nobody wins.")
    figures = decisive_figures(game)
    best = figures[standings[0].seat]
    level = game.rules.ties == "most-deals-won" and any(
        s.place not in (1, None) and figures[s.seat] == best for s in standings
    )
    if len(winners) == 1 and len(game.still_in) == 1 and game.knocked_out:
        return tr("{name} wins, as the last one in, on {score}.", name=winners[0], score=best[0])
    if layout(game).climb:
        made = game.contracts_made()[standings[0].seat]
        best = [trn("{n} contract made", "{n} contracts made", made), *best[1:]]
    result = tr("{name} wins with {score}", name=winners[0], score=listing(best))
    if winners[1:]:
        result = tr(
            "{names} share the win with {score}", names=listing(winners), score=listing(best)
        )
    if game.status == "ended":
        # Translators: the result is a whole clause, such as "Ana wins with 45".
        result = trn(
            "{result} after {n} deal", "{result} after {n} deals", len(game.closed), result=result
        )
    return tr("{result}, having won more deals.", result=result) if level else f"{result}."


def sparkline(values: Sequence[int | None], low: int, high: int, bar_width: int = 1) -> str:
    def bar(value: int | None) -> str:
        if value is None:
            return " "
        return _BARS[round((value - low) * (len(_BARS) - 1) / max(high - low, 1))]

    return "".join(bar(value) * bar_width for value in values)
