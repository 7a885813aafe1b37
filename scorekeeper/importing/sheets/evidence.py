"""What the numbers of a sheet show, whatever its headings say."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from statistics import fmean, median

from scorekeeper.importing.sheets.cells import Cell, Column, filled

Points = Sequence[int | None]  # None is an empty cell
_FACE_CARDS = {"j": 11, "q": 12, "k": 13, "a": 14}
_USUAL_HAND = 50  # few deals leave even the best hand with more, and few games end on less
_NEAR = 1.1


def points_of(cells: Iterable[Cell]) -> list[int | None]:
    return [cell.points for cell in cells]


def rows_of(columns: Sequence[Column]) -> list[Points]:
    return list(zip(*(column.points for column in columns), strict=True))


def sums(rows: Iterable[Points]) -> list[int]:
    return [sum(filter(None, column)) for column in zip(*filter(None, rows), strict=True)]


def share(tests: Iterable[object]) -> float:
    results = list(map(bool, tests))
    return sum(results) / len(results) if results else 0


def mostly(tests: Iterable[object]) -> bool:
    return share(tests) > 0.5


def went_out(deal: Points) -> list[int]:
    """Those with 0 or, failing that, the only one with a bonus."""
    zeros = [n for n, points in enumerate(deal) if points == 0]
    below = [n for n, points in enumerate(deal) if points and points < 0]
    return zeros or (below if len(below) == 1 else [])


def one_out(deals: Iterable[Points]) -> float:
    """The share of them in which exactly one player goes out."""
    return share(len(went_out(deal)) == 1 for deal in deals)


def balance(rows: Sequence[Points]) -> bool:
    """Does one player win what the others lose, so that each row adds up to 0?"""
    return len(rows) > 1 and all(not sum(filter(None, r)) for r in rows) and any(map(any, rows))


def follow_on(rows: Sequence[Points]) -> bool:
    """Does each row grow from the last, or stay near it, as running totals do?"""
    if len(rows) < 3 or (mostly(row.count(0) == 1 for row in rows) and not balance(rows)):
        return False
    full = [[points or 0 for points in row] for row in rows]
    sizes = [sum(map(abs, row)) for row in full]
    steps = sum(abs(a - b) for pair in pairwise(full) for a, b in zip(*pair, strict=True))
    rising = share(a < b for a, b in pairwise(sizes)) > 0.75 or 2 * steps < sum(sizes[1:])
    if sizes[-1] > 2 * sizes[0] and rising:
        return True
    below = {points for row in full for points in row if points < 0}
    # Of two unrelated scores, one is further from the other than from the average.
    leads = [[points - fmean(row) for points in row] for row in full]
    moved = sum(abs(a - b) for pair in pairwise(leads) for a, b in zip(*pair, strict=True))
    steady = moved < sum(abs(lead) for row in leads[1:] for lead in row) * _NEAR
    return balance(rows) or (len(below) > 2 and steady)


def differences(rows: Sequence[Points]) -> list[Points]:
    """What each deal added, if these are running totals. A steady bonus for going out is made 0."""
    above: list[Points] = [[0] * len(row) for row in rows[:1]]
    deals = [
        [None if now is None else now - (was or 0) for was, now in zip(*pair, strict=True)]
        for pair in pairwise([*above, *rows])
    ]
    drops = Counter(points for deal in deals for points in set(deal) if points and points < 0)
    bonuses = [points for points, times in drops.items() if times > max(len(deals) / 2, 1)]
    return [[0 if points in bonuses else points for points in deal] for deal in deals]


def as_deals(rows: Sequence[Points]) -> Sequence[Points]:
    """As they stand or as running totals, whichever has somebody going out more often."""
    added = differences(rows)
    # Unrelated numbers repeat by chance, but then others fall, as no total does.
    outs = share(min((p for p in deal if p is not None), default=None) == 0 for deal in added)
    return added if outs > max(share(map(went_out, rows)), 0.5) else rows


def are_deals(rows: Sequence[Points]) -> bool:
    return mostly(map(went_out, as_deals(rows)))


def are_whole_games(rows: Sequence[Points]) -> bool:
    lowest = [min(scores) for row in rows if (scores := [p for p in row if p is not None])]
    return bool(lowest) and not are_deals(rows) and median(lowest) > _USUAL_HAND


def times_added_up(totals: Points, scores: Points) -> int:
    """In how many rows `totals` grows by `scores`. It is 0 unless that is most of them."""
    steps, so_far = [], 0
    for total, score in zip(totals, scores, strict=True):
        # Where the two are the same, a new game may be starting.
        if total is not None and score is not None and (total != score or (score and not so_far)):
            steps.append(total == so_far + score)
        so_far = so_far + (score or 0) if total is None else total
    return sum(steps) if mostly(steps) else int(not steps and list(totals) == list(scores))


def are_labels(cells: Iterable[Cell]) -> bool:
    """Do they count up or down, game after game, or name contracts as 33 and 344 do?"""
    cells = filled(cells)
    numbers = [_FACE_CARDS.get(cell.word, cell.deal) for cell in cells]
    if len(cells) > 2 and share(re.fullmatch(r"[34]{2,4}", cell.text) for cell in cells) > 0.8:
        return True
    numbers = [
        n for n, before in zip(numbers, [None, *numbers], strict=False) if n != before or not n
    ]
    known = [number for number in numbers if number is not None]
    if len(known) < (2 if known[:1] == [1] else 4) or len(known) < 0.7 * len(numbers):
        return False
    return any(
        share(later - earlier == step for earlier, later in pairwise(known)) > 0.5
        and share(later in (earlier + step, known[0]) for earlier, later in pairwise(known)) > 0.8
        for step in (1, -1)
    )


def point_to(cells: Iterable[Cell], headings: Iterable[Cell]) -> bool:
    """Are they the names or initials of those who head other columns, as a dealer's are?"""
    names = [head.word for head in headings if head.is_name]
    words = [cell.word for cell in filled(cells)[:30]]
    return share(w[:1].isalpha() and any(n.startswith(w) for n in names) for w in words) > 0.8


def are_runs(cells: Sequence[Cell]) -> bool:
    """Does a value hold for several rows at a time, as a game's number or date does?"""
    days = [cell.dates or cell.text for cell in cells]
    return share(now in ("", was) for was, now in pairwise(days)) >= 0.5


def never_change(column: Points) -> bool:
    """Or only now and then, as the cards dealt do."""
    values = [value for value in column if value is not None]
    same = [a == b for a, b in pairwise(values)]
    return all(values) and sum(same) > 2 and share(same) > 0.65


def are_worked_out(column: Points, rows: Sequence[Points], only_sums: bool) -> bool:
    """Is it the sum, the highest, the lowest or the spread of the other scores in its row?"""
    pairs = [
        (value, scores)
        for value, row in zip(column, rows, strict=True)
        if value is not None and len(scores := [p for p in row if p is not None]) > 1
    ]
    formulas = (sum, max, min, lambda scores: max(scores) - min(scores))
    return len(pairs) > 2 and any(
        share(value and value == formula(scores) for value, scores in pairs) > 0.8
        for formula in formulas[: 1 if only_sums else None]
    )


def are_unlike(column: Points, rows: Sequence[Points]) -> bool:
    """Are they far smaller or larger than the others' hands, or not in fives when those are?"""
    own = [abs(value) for value in column if value]
    others = [abs(value) for row in rows for value in row if value]
    if len(own) < 3 or not others:
        return False
    off_grain = all(value % 5 == 0 for value in others) and mostly(value % 5 for value in own)
    return off_grain or 2 * max(own) < median(others) or min(own) > 2 * max(others)


def share_lower(column: Points, rows: Sequence[Points], times: float = 1) -> float:
    """How often one of its numbers, taken so many `times`, is below one of the others' hands."""
    own = [abs(value) * times for value in column if value]
    others = sorted(abs(value) for row in rows for value in row if value)
    higher = sum(len(others) - bisect_right(others, value) for value in own)
    return higher / (len(own) * len(others) or 1)


def taking_turns(some: Sequence[Column], columns: Sequence[Column]) -> list[Column]:
    """Those of `some` that go out, mostly in deals where none of the other names does."""
    table = [c for c in columns if c in some or c.head.is_name]
    moving = [c for c in table if not never_change(c.points)]
    # Somebody who keeps going out has the same running total, or the same bonus, each time.
    running = all(_grows(column.points) for column in moving)
    steady = [c for c in table if c not in moving and (running or min(filter(None, c.points)) < 0)]
    table = moving + [c for c in steady if moving and c in _out_alone([*moving, c])]
    return [column for column in _out_alone(table) if column in some]


def _grows(column: Points) -> bool:
    sizes = [abs(value) for value in column if value]
    return share(a <= b for a, b in pairwise(sizes)) > 0.8


def _out_alone(table: list[Column]) -> list[Column]:
    outs = list(map(went_out, as_deals(rows_of(table))))
    return [c for n, c in enumerate(table) if mostly(out == [n] for out in outs if n in out)]
