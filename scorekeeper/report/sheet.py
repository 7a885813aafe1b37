"""A sheet laid out as lines and columns, for every view and export to draw from."""

from typing import NamedTuple

from scorekeeper.game.state import Row, Sheet

UNEXPLAINED = "adjustment"


class Cell(NamedTuple):
    """`points` is None when there is no score: yet, if `waiting`, or else at all."""

    points: int | None = None
    out: bool = False
    waiting: bool = False


class Line(NamedTuple):
    """A deal, or one adjustment to it. The cells are in seating order."""

    deal: int
    label: str
    cells: list[Cell]
    adjustment: bool = False


def lines(sheet: Sheet, unplayed: bool = False) -> list[Line]:
    """The lines that add up to the totals, and with `unplayed`, the deals still to come."""
    rows = sheet.counted
    result = []
    for contract in sheet.rules.contracts():
        number = contract.number
        if number <= len(rows):
            row = rows[number - 1]
            result.append(Line(number, contract.text, [_cell(row, seat) for seat in sheet.order]))
        elif unplayed and not sheet.over:
            result.append(Line(number, contract.text, [Cell()] * len(sheet.order)))
        # A joining charge pays for closed deals, so it counts even where its own deal does not.
        for extra in sheet.extras(number) if number <= len(rows) else sheet.joining_charges(number):
            cells = [Cell(extra.points if seat == extra.seat else None) for seat in sheet.order]
            result.append(Line(number, extra.why or UNEXPLAINED, cells, adjustment=True))
    return result


def _cell(row: Row, seat: int) -> Cell:
    if seat in row.hands:
        return Cell(row.hands[seat].points, out=seat == row.out)
    return Cell(waiting=seat in row.seated)


def running(plain: list[Line]) -> list[Line]:
    """The same lines, with each score replaced by the player's total so far."""
    totals = [0] * (len(plain[0].cells) if plain else 0)
    result = []
    for line in plain:
        totals = [
            total + (cell.points or 0) for total, cell in zip(totals, line.cells, strict=True)
        ]
        cells = [
            cell if cell.points is None else Cell(total)
            for total, cell in zip(totals, line.cells, strict=True)
        ]
        result.append(line._replace(cells=cells))
    return result


def folded(plain: list[Line], deals: int) -> list[Line]:
    """The same lines, with the first few deals added up into one, whose `deal` is 0."""
    early = [line for line in plain if line.deal <= deals]
    sums = [
        [cell.points for cell in column if cell.points is not None]
        for column in zip(*(line.cells for line in early), strict=True)
    ]
    cells = [Cell(sum(points) if points else None) for points in sums]
    return [Line(0, f"1-{deals}", cells), *plain[len(early) :]]


def race(sheet: Sheet) -> dict[int, list[int | None]]:
    """Each seat's total after every closed deal, or None for a deal that they did not play."""
    totals = dict.fromkeys(sheet.order, 0)
    series: dict[int, list[int | None]] = {seat: [] for seat in sheet.order}
    for row in sheet.closed:
        for hand in row.hands.values():
            totals[hand.seat] += hand.points
        for extra in sheet.extras(row.number):
            totals[extra.seat] += extra.points
        for seat, history in series.items():
            history.append(totals[seat] if seat in row.seated else None)
    return series
