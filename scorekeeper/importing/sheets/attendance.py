"""What the empty cells of a sheet mean: gone out, not there, or not scored yet."""

from collections.abc import Collection
from itertools import takewhile
from typing import NamedTuple

from scorekeeper.errors import Notice
from scorekeeper.importing.sheets import evidence
from scorekeeper.importing.sheets.cells import Row
from scorekeeper.importing.sheets.refusals import bad_cell, doubt
from scorekeeper.importing.sheets.scores import Scored
from scorekeeper.wording import deals_text


class Attended(NamedTuple):
    seated: set[int]
    hands: dict[int, int]
    out: int | None
    outcomes: list[str] | None


class Meant(NamedTuple):
    """What our own exports say of their empty cells."""

    every_gap: bool
    last_deal_closed: bool
    left: Collection[int]


def attendance(
    lines: list[Scored], players: Row, meant: Meant
) -> tuple[list[Attended], list[Notice]]:
    deals, warnings = _without_marks_for_absence([s for s in lines if s.is_deal]), []
    lacking = [deal for deal in deals if 0 not in deal.points]
    if len(lacking) > 1 and not meant.every_gap and all(d.points.count(None) == 1 for d in lacking):
        deals = [
            d._replace(points=[p or 0 for p in d.points]) if d in lacking else d for d in deals
        ]
        warnings.append("Where a deal has no 0, its one empty cell was read as going out.")
    away = [_deals_missed(seat, deals, lines, players, meant) for seat in range(len(players))]
    warnings += [
        f"{players[seat].text} has no score in {deals_text(missed)}, so did not play then."
        for seat, missed in enumerate(away)
        if missed and not meant.every_gap and seat not in meant.left
    ]
    attended = []
    for number, (line, scores, outcomes) in enumerate(deals, 1):
        seated = {seat for seat, missed in enumerate(away) if number not in missed}
        if len(seated) < 2:
            seat = min(set(range(len(players))) - seated)
            raise bad_cell(line.cells[seat], players[seat], "the score is missing. Fill it in.")
        marked = [n for n, cell in enumerate(line.cells) if cell.says_out and scores[n] == 0]
        marked = (
            [n for n, outcome in enumerate(outcomes) if outcome == "out"] if outcomes else marked
        )
        hands = {seat: points for seat, points in enumerate(scores) if points is not None}
        attended.append(Attended(seated, hands, marked[0] if len(marked) == 1 else None, outcomes))
    return attended, list(map(doubt, warnings + ([] if meant.every_gap else _unlike_rummy(deals))))


def _unlike_rummy(deals: list[Scored]) -> list[str]:
    outs = [evidence.went_out(deal.points) for deal in deals]
    crowded = [n for n, out in enumerate(outs, 1) if len(out) > 1]
    full = [n for n, deal in enumerate(deals, 1) if None not in deal.points]
    lacking = [n for n in full if not outs[n - 1] and not deals[n - 1].line.contract]
    unlabelled = any(deals[n - 1].line.label.deal is None for n in lacking)
    findings = []
    if crowded:
        findings.append(f"More than one player has 0 in {deals_text(crowded)}, but one goes out.")
    if unlabelled or 2 * len(lacking) > len(deals):
        advice = "If such rows are whole games, they need --totals."
        findings.append(f"Nobody has 0 for going out in {deals_text(lacking)}. {advice}")
    return findings


def _without_marks_for_absence(deals: list[Scored]) -> list[Scored]:
    """Dashes that open or close a column, in deals where another went out, mean "not here"."""
    stretch: dict[tuple[int, int], int] = {}  # by deal and seat, how long its row of marks is
    for seat in range(len(deals[0].points)):
        for order in (range(len(deals)), range(len(deals))[::-1]):
            marks = [(n, deals[n].line.cells[seat].is_mark) for n in order]
            marked = list(takewhile(lambda pair: pair[1], marks))
            stretch |= {(n, seat): len(marked) for n, _ in marked}

    def points(n: int, deal: Scored) -> list[int | None]:
        zeros = [stretch.get((n, seat), 0) for seat, p in enumerate(deal.points) if p == 0]
        shortest = min(zeros, default=0)
        return [None if stretch.get((n, s), 0) > shortest else p for s, p in enumerate(deal.points)]

    return [deal._replace(points=points(n, deal)) for n, deal in enumerate(deals)]


def _deals_missed(
    seat: int, deals: list[Scored], lines: list[Scored], players: Row, meant: Meant
) -> list[int]:
    """The deals that a player sat out. A lone blank in the last is a score still to come."""
    empty = [number for number, deal in enumerate(deals, 1) if deal.points[seat] is None]
    played = [number for number in range(1, len(deals) + 1) if number not in empty]
    # A charge for missed deals says that the blanks before it are meant.
    charged = [
        line.label.deal or 0
        for line, points, _ in lines
        if points[seat] is not None
        and line.kind == "adjustment"
        and (line.why.startswith("missed") or (meant.every_gap and line.label.deal not in played))
    ]
    arrived = len(deals) in charged or len(deals) - 1 not in empty
    gone = meant.last_deal_closed or seat in meant.left or len(deals) + 1 in charged
    if empty[-1:] == [len(deals)] and arrived and not gone:
        empty.pop()
    for number in [] if charged or meant.every_gap or seat in meant.left else empty:
        deal = deals[number - 1]
        between = played and played[0] < number < played[-1]
        if between or (0 not in deal.points and len(empty) == 1):
            advice = "the score is missing. Fill it in, with 0 or a dash for going out."
            raise bad_cell(deal.line.cells[seat], players[seat], advice)
    return empty
