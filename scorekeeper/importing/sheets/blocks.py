"""Running totals that are kept as a table of their own, beside or below the scores."""

from collections.abc import Iterable
from itertools import pairwise

from scorekeeper.importing.sheets import evidence
from scorekeeper.importing.sheets.cells import Row, Table, entries_in, turned


def with_blocks_joined(tables: Iterable[Table]) -> list[Table]:
    """Such a block becomes columns of its game's table, headed `Ana total` and so on."""
    result: list[Table] = []
    by_first_deal: dict[frozenset[tuple[str, int | None]], int] = {}  # the two begin alike
    for table in tables:
        columns = {} if table.exact else _by_name(table)
        first_deal = frozenset((name, column[1].points) for name, column in columns.items())
        at = by_first_deal.get(first_deal) if len(columns) > 1 else None
        if at is not None and _runs_on(table, result[at]):
            result[at] = _joined(result[at], table)
        elif at is not None and _runs_on(result[at], table):
            result[at] = _joined(table, result[at])
        else:
            by_first_deal[first_deal] = len(result)
            result.append(table)
    return result


def _is_scored(row: Row) -> bool:
    return row[0].kind != "total" and entries_in(row[1:]) > 0


def _by_name(table: Table) -> dict[str, Row]:
    columns = turned([table.header, *filter(_is_scored, table.body)])
    return {c[0].word: c for c in columns if c[0].is_name and entries_in(c[1:])}


def _runs_on(totals: Table, scores: Table) -> bool:
    theirs = _by_name(scores)
    steps = [
        (now.points or 0) - (was.points or 0) == (score.points or 0)
        for name, column in _by_name(totals).items()
        for (was, now), score in zip(pairwise(column[1:]), theirs[name][2:], strict=False)
        if now.points or score.points
    ]
    return len(steps) > 3 and evidence.share(steps) > 0.75


def _joined(scores: Table, totals: Table) -> Table:
    heads, *rows = turned(list(_by_name(totals).values()))
    body = [
        row + (rows.pop(0) if rows and _is_scored(row) else [row[0].saying("")] * len(heads))
        for row in scores.body
    ]
    header = [*scores.header, *(head.saying(f"{head.text} total") for head in heads)]
    return Table(header, body, [*scores.notes, *totals.notes])
