"""Reading a game's numbers: their order, running totals, and the total that the sheet states."""

from collections.abc import Sequence
from itertools import chain

from scorekeeper.errors import RETRY, InputError, Remedy
from scorekeeper.importing.sheets import evidence
from scorekeeper.importing.sheets.cells import Row, entries_in, filled, require_scores, turned
from scorekeeper.importing.sheets.evidence import Points
from scorekeeper.importing.sheets.lines import Line, of_kind, points_in
from scorekeeper.importing.sheets.notes import Context
from scorekeeper.importing.sheets.proof import goes_out
from scorekeeper.wording import listing, quoted


def read_scores(all_lines: list[Line], players: Row, context: Context) -> tuple[list[Line], bool]:
    """The deals and adjustments, and whether they were running totals."""
    for line in (lines := [line for line in all_lines if line.counts]):
        require_scores(line.cells, players)
    lines = _in_order(lines)
    while len(lines) > 1 and _is_unplayed(lines[-1]):
        lines.pop()
    total, beside = stated_totals(all_lines)
    running = not beside and _are_running(lines, evidence.points_of(total), context)
    return differences(lines) if running else lines, running


def _is_unplayed(line: Line) -> bool:
    """A template's last deals are filled with zeros or dashes."""
    return line.kind == "deal" and not any(line.points) and line.points.count(0) > 1


def stated_totals(lines: list[Line]) -> tuple[Row, bool]:
    """The totals by the sheet's own account, and whether it has running totals beside scores."""
    if not (scored := [n for n, line in enumerate(lines) if line.counts]):
        return [], False
    first, last = scored[0], scored[-1]
    below, above, between = (
        [line.cells for line in of_kind("total", part) if filled(line.cells)]
        for part in (lines[last:], lines[:first], lines[first:last])
    )
    beside = lines[last].running if lines[last].label.deal != 1 else []
    proven = len(between) > 1 or any(entries_in(lines[n].running) for n in scored)
    return [*below, *above, beside][0], proven


def sums(lines: Sequence[Line]) -> list[int]:
    return evidence.sums(points_in(lines))


def _in_order(lines: list[Line]) -> list[Line]:
    """By deal, if they are numbered from 1. Other labels, such as 33 or 10 cards, say nothing."""
    deals = of_kind("deal", lines)
    numbers = [line.label.deal for line in deals]
    if min((number for number in numbers if number is not None), default=0) != 1:
        return lines
    if all(line.stated for line in deals) and numbers != [*range(len(numbers), 0, -1)]:
        return lines
    for index, number in enumerate(numbers):
        if number is not None and number in numbers[:index]:
            where = deals[index].label.place
            raise InputError("bad-cell", f"At {where}: deal {number} is there twice. Keep one.")
    if len(deals) == len(lines) and None not in numbers:
        lines = deals = sorted(lines, key=lambda line: line.label.deal or 0)
    for number, line in enumerate(deals, 1):
        if line.label.deal != number:
            found = quoted(line.label.text) if line.label.text else "a row with no label"
            raise InputError(
                "bad-cell",
                f"At {line.label.place}: the scores for deal {number} should come next, not "
                f'{found}. Number the deals in order, and label other rows "Total" or "Bonus".',
            )
    return lines


def differences(lines: list[Line]) -> list[Line]:
    """Scores from running totals. A dash there means that the total did not move."""
    so_far, result = [0] * len(lines[0].points) if lines else [], []
    for line in lines:
        points: list[int | None] = []
        for index, (cell, total) in enumerate(zip(line.cells, line.points, strict=True)):
            points.append(total if total is None or cell.says_out else total - so_far[index])
            so_far[index] += points[-1] or 0
        result.append(line._replace(points=points))
    return result


def _are_running(lines: list[Line], stated: Points, context: Context) -> bool:
    """Among several games, the user's word is meant for those that do not show it themselves."""
    added, said = differences(lines), context.options.running
    if said is not None and context.alone:
        return said
    if added == lines:
        return False
    as_scores, as_running = (
        sum(a == b for a, b in zip(stated, sums(reading), strict=False))
        for reading in (lines, added)
    )
    if as_scores != as_running and 2 * max(as_scores, as_running) > len(stated):
        return as_running > as_scores
    rows = points_in(of_kind("deal", lines))
    if said is not None:
        return said and not (goes_out(context.rules.likely) and _are_hands(lines, added))
    still = evidence.share(0 in deal for deal in evidence.differences(rows))
    stand_still = still > max(evidence.share(map(evidence.went_out, rows)), 0.5)
    if never_fall(lines) or stand_still or evidence.follow_on(rows):
        raise InputError(
            "running-or-not",
            "The numbers could be running totals, or each deal's score, and no total row says."
            + " The answer holds for every game that does not show which." * (not context.alone),
            Remedy(f"For totals of {listing(sums(added))}", RETRY, running=True),
            Remedy(f"For {listing(sums(lines))}", RETRY, no_running=True),
        )
    return False


def _are_hands(lines: list[Line], added: list[Line]) -> bool:
    """Somebody is out in each deal, and as totals they would fall as no slip explains."""
    pairs = zip(chain(*points_in(lines)), chain(*points_in(added)), strict=True)
    fell_to = [written for written, points in pairs if points and points < 0]
    one_out = [line.points.count(0) == 1 for line in lines]
    return (evidence.mostly(one_out) and 0 in fell_to) or (all(one_out) and len(fell_to) > 1)


def never_fall(lines: list[Line]) -> bool:
    columns = turned([line.cells for line in of_kind("deal", lines)])
    totals = ([c.points or 0 for c in filled(cells) if not c.says_out] for cells in columns)
    return all(own == sorted(own) for own in totals)
