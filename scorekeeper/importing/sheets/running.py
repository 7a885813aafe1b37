"""A score and its running total, side by side in two columns or in one cell."""

from collections.abc import Collection
from itertools import accumulate

from scorekeeper.game.names import person
from scorekeeper.importing.sheets import evidence
from scorekeeper.importing.sheets.cells import Column, Row, Table, turned
from scorekeeper.importing.sheets.headings import name_and_kind
from scorekeeper.importing.sheets.stated import Options

_PAST_CHANCE = 4  # rows that add up, for a heading that could be a name


def with_pairs_parted(table: Table) -> Table:
    """A column of cells such as `45/120` or `45 (120)` becomes two."""
    columns = []
    for head, *cells in turned([table.header, *table.body]):
        pairs = [cell.pair for cell in cells] if head.is_name else []
        if any(pairs) and (parted := _parted(cells, pairs)):
            columns += [[head, *parted[0]], [head.saying(f"{head.text} total"), *parted[1]]]
        else:
            columns.append([head, *cells])
    header, *body = turned(columns)
    return table._replace(header=header, body=body)


def _parted(cells: Row, pairs: list[tuple[str, str] | None]) -> tuple[Row, Row] | None:
    both = list(zip(cells, pairs, strict=True))
    first = [cell.saying(pair[0]) if pair else cell for cell, pair in both]
    second = [cell.saying(pair[1] if pair else "") for cell, pair in both]
    scores, totals = evidence.points_of(first), evidence.points_of(second)
    if evidence.times_added_up(totals, scores):
        return first, second
    if evidence.times_added_up(scores, totals):
        return [b if b.text else a for a, b in zip(first, second, strict=True)], first
    return None


def pair_up(columns: list[Column], known: Collection[str], options: Options) -> list[Column]:
    """Without the running totals, and with `Ana score` and the like called `Ana`."""
    result = dict(enumerate(columns))
    for n, total in enumerate(columns):
        near = sorted(result.keys() - {n}, key=lambda m: (abs(m - n), m))
        for m in near if n in result and total.running is None else ():
            score = result[m]
            if options.names(total.head) and total.head.word != score.head.word:
                continue
            if score.running is None and _is_total_of(total, score, known):
                head = score.head if name_and_kind(score.head.text)[0] else total.head
                result[m] = score._replace(head=head, running=result.pop(n).at)
                break
    # One pair alone is chance, as when the stake goes to the same player deal after deal.
    scores = list(result.values()) if len(columns) - len(result) > 1 else list(columns)
    parts = [name_and_kind(column.head.text) for column in scores]
    for kind in ("score", "deal", "total"):
        if sum(bool(name) and own == kind for name, own in parts) > 1:
            taken = {"", *(person(name) for name, own in parts if not own)}
            for n, (column, (name, own)) in enumerate(zip(scores, parts, strict=True)):
                if own == kind and person(name) not in taken and not options.names(column.head):
                    scores[n] = column._replace(head=column.head.saying(name))
            break
    return scores


def _is_total_of(total: Column, score: Column, known: Collection[str]) -> bool:
    (name, kind), (whose, own) = name_and_kind(total.head.text), name_and_kind(score.head.text)
    if own not in ("", "score", "deal") or kind not in ("", "total", "score") or not name + whose:
        return False
    same = person(name) == person(whose)
    if same and kind == "total":
        return True
    rows = evidence.times_added_up(total.points, score.points)
    if rows < evidence.times_added_up(score.points, total.points):
        return False
    if same or not name or not whose:
        beside = same or abs(total.at - score.at) == 1 or rows >= _PAST_CHANCE
        return bool(rows) and beside
    throughout = rows >= max(_PAST_CHANCE, 0.6 * len(total.points)) and not total.adds_up
    # Somebody who has played before is taken for a total only if every row says so.
    so_far = list(accumulate(points or 0 for points in score.points))
    sure = person(name) not in known or total.points == so_far
    return throughout and total.points != score.points and sure
