"""What the empty cells of a sheet mean: gone out, not there, or not scored yet."""

from itertools import product
from typing import NamedTuple

from scorekeeper.importing.cells import Row
from scorekeeper.importing.refusals import bad_cell
from scorekeeper.importing.scores import Scored
from scorekeeper.wording import deals_text


class Attended(NamedTuple):
    seated: set[int]
    hands: dict[int, int]
    out: int | None


def attendance(lines: list[Scored], players: Row) -> tuple[list[Attended], list[str]]:
    deals = [scored for scored in lines if scored.line.why is None]
    deals, warnings = _without_dashes_for_absence(deals), []
    if len(deals) > 1 and all(d.points.count(None) == 1 and 0 not in d.points for d in deals):
        deals = [deal._replace(points=[points or 0 for points in deal.points]) for deal in deals]
        warnings.append("Each deal has one empty cell, which was read as going out.")
    away = {seat: _deals_missed(seat, deals, lines, players) for seat in range(len(players))}
    warnings += [
        f"{players[seat].text} has no score in {deals_text(missed)}, so did not play then."
        for seat, missed in away.items()
        if missed
    ]
    if crowded := [n for n, deal in enumerate(deals, 1) if deal.points.count(0) > 1]:
        warnings.append(
            f"More than one player has 0 in {deals_text(crowded)}, but only one goes out."
        )
    attended = []
    for number, (line, scores) in enumerate(deals, 1):
        seated = {seat for seat, missed in away.items() if number not in missed}
        if len(seated) < 2:
            seat = min(away.keys() - seated)
            raise bad_cell(line.cells[seat], players[seat], "the score is missing. Fill it in.")
        marked = [
            seat for seat, cell in enumerate(line.cells) if cell.says_out and scores[seat] == 0
        ]
        hands = {seat: points for seat, points in enumerate(scores) if points is not None}
        attended.append(Attended(seated, hands, marked[0] if len(marked) == 1 else None))
    return attended, warnings


def _without_dashes_for_absence(deals: list[Scored]) -> list[Scored]:
    """Dashes that open or close a column, in deals where another went out, mean "not here"."""
    points = [list(deal.points) for deal in deals]
    for seat, order in product(range(len(points[0])), (1, -1)):
        for deal, row in list(zip(deals, points, strict=True))[::order]:
            zeros = [cell for cell, p in zip(deal.line.cells, deal.points, strict=True) if p == 0]
            if not deal.line.cells[seat].is_dash or all(cell.is_dash for cell in zeros):
                break
            row[seat] = None
    return [deal._replace(points=row) for deal, row in zip(deals, points, strict=True)]


def _deals_missed(seat: int, deals: list[Scored], lines: list[Scored], players: Row) -> list[int]:
    """The deals that a player sat out. A lone blank in the last is a score still to come."""
    empty = [number for number, deal in enumerate(deals, 1) if deal.points[seat] is None]
    played = [number for number in range(1, len(deals) + 1) if number not in empty]
    # A charge for missed deals says that the blanks before it are meant.
    charged = [
        s.line.label.deal or 0 for s in lines if s.line.is_charge and s.points[seat] is not None
    ]
    arrived = len(deals) in charged or len(deals) - 1 not in empty
    if empty[-1:] == [len(deals)] and arrived and len(deals) + 1 not in charged:
        empty.pop()
    for number in [] if charged else empty:
        deal = deals[number - 1]
        between = played and played[0] < number < played[-1]
        if between or (0 not in deal.points and len(empty) == 1):
            advice = "the score is missing. Fill it in, with 0 or a dash for going out."
            raise bad_cell(deal.line.cells[seat], players[seat], advice)
    return empty
