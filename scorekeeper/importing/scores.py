"""Reading a table's numbers: bad cells, blanks, running totals, and the total row."""

from itertools import pairwise
from typing import NamedTuple

from scorekeeper.errors import RETRY, InputError, Remedy
from scorekeeper.importing.cells import Row
from scorekeeper.importing.layout import Layout, ScoreRow
from scorekeeper.importing.refusals import bad_cell, stacked_games
from scorekeeper.rummy.rules import MAX_POINTS
from scorekeeper.wording import listing, quoted

Points = list[int | None]  # for each player; None is an empty cell


class Scored(NamedTuple):
    line: ScoreRow
    points: Points


class Scores(NamedTuple):
    lines: list[Scored]
    running: bool
    warnings: list[str]


def read_scores(layout: Layout, running: bool | None) -> Scores:
    lines = [Scored(line, _points(line.cells, layout.players)) for line in layout.lines]
    lines = [scored for scored in lines if any(points is not None for points in scored.points)]
    total = layout.total
    if total is None and _ends_in_its_total(lines):
        total = lines.pop().line.cells
    lines = _in_order(lines)
    while len(lines) > 1 and not any(lines[-1].points) and lines[-1].points.count(0) > 1:
        lines.pop()  # a template's unplayed deals, filled with zeros or dashes
    stated = [cell.points if cell.text else None for cell in total or []]
    if running is None:
        running = _are_running(lines, stated)
    if running:
        lines = _differences(lines)
    _check_range(lines, layout.players)
    warnings = [
        f"{player.text}'s scores add up to {added}, but the sheet says {cell.text} "
        f"at {cell.place}. The game has {added}."
        for player, cell, added in zip(layout.players, total or [], _sums(lines), strict=False)
        if cell.text and cell.points != added
    ]
    return Scores(lines, running, warnings)


def _points(cells: Row, players: Row) -> Points:
    for cell, player in zip(cells, players, strict=True):
        if cell.text and cell.points is None:
            advice = "Type a whole number, or a dash for going out."
            raise bad_cell(cell, player, f"{quoted(cell.text)} is not a score. {advice}")
    return [cell.points for cell in cells]


def _check_range(lines: list[Scored], players: Row) -> None:
    for line, scores in lines:
        for cell, player, points in zip(line.cells, players, scores, strict=True):
            if abs(points or 0) > MAX_POINTS:
                raise bad_cell(cell, player, f"{points} is past the limit of ±{MAX_POINTS:,}.")


def _sums(lines: list[Scored]) -> list[int]:
    return [sum(filter(None, column)) for column in zip(*(s.points for s in lines), strict=True)]


def _ends_in_its_total(lines: list[Scored]) -> bool:
    """Is the last row a total, though its label is missing or in a language that we lack?"""
    if len(lines) < 3 or lines[-1].line.label.deal is not None or lines[-1].line.why is not None:
        return False
    *deals, last = lines
    if last.points == _sums(deals):
        return True
    right = sum(a == b for a, b in zip(last.points, _sums(deals), strict=True))
    if 0 not in last.points and 2 * right >= len(last.points):  # a total with a slip in it
        return True
    if last.line.label.text:
        return last.points == deals[-1].points
    return 0 not in last.points and all(deal.line.label.text for deal in deals)


def _in_order(lines: list[Scored]) -> list[Scored]:
    """By deal, if the deals are numbered. No number may be missing or used twice."""
    deals = [scored for scored in lines if scored.line.why is None]
    numbered = [scored for scored in deals if scored.line.label.deal is not None]
    seen = set()
    for line, _ in numbered:
        if line.label.deal in seen:
            if line.label.deal == 1:
                raise stacked_games(line.label)
            raise InputError(
                "bad-cell",
                f"At {line.label.place}: deal {line.label.deal} is there twice. Keep one.",
            )
        seen.add(line.label.deal)
    if len(numbered) == len(lines):
        lines = deals = sorted(lines, key=lambda scored: scored.line.label.deal or 0)
    for number, (line, _) in enumerate(deals, 1):
        if numbered and line.label.deal != number:
            found = quoted(line.label.text) if line.label.text else "a row with no label"
            raise InputError(
                "bad-cell",
                f"At {line.label.place}: the scores for deal {number} should come next, not "
                f'{found}. Number the deals in order, and label other rows "Total" or "Bonus".',
            )
    return lines


def _differences(lines: list[Scored]) -> list[Scored]:
    """Scores from running totals. A dash there means that the total did not move."""
    so_far, result = [0] * len(lines[0].points) if lines else [], []
    for line, totals in lines:
        points: Points = []
        for index, (cell, total) in enumerate(zip(line.cells, totals, strict=True)):
            points.append(total if total is None or cell.says_out else total - so_far[index])
            so_far[index] += points[-1] or 0
        result.append(Scored(line, points))
    return result


def _are_running(lines: list[Scored], stated: Points) -> bool:
    differences = _differences(lines)
    if differences == lines:
        return False
    as_scores, as_running = (
        sum(a == b for a, b in zip(stated, _sums(reading), strict=False))
        for reading in (lines, differences)
    )
    if as_scores != as_running and 2 * max(as_scores, as_running) > len(stated):
        return as_running > as_scores
    if _never_fall(lines) or _someone_out(differences) > max(_someone_out(lines), len(lines) // 2):
        finals = listing(_sums(differences)), listing(_sums(lines))
        raise InputError(
            "running-or-not",
            "The numbers could be running totals, or each deal's score, and no total row says.",
            Remedy(f"For totals of {finals[0]}", RETRY, running=True),
            Remedy(f"For {finals[1]}", RETRY, no_running=True),
        )
    return False


def _never_fall(lines: list[Scored]) -> bool:
    for index in range(len(lines[0].points)):
        cells = [scored.line.cells[index] for scored in lines if scored.line.why is None]
        column = [cell.points for cell in cells if cell.points is not None and not cell.says_out]
        if any(later < earlier for earlier, later in pairwise(column)):
            return False
    return True


def _someone_out(lines: list[Scored]) -> int:
    """How many deals look as a deal's scores should."""
    return sum(0 in scored.points for scored in lines)
