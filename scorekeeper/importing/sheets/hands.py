"""A table with a row for each hand, as tables with a column per player."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from scorekeeper.game.names import person
from scorekeeper.importing.sheets import evidence
from scorekeeper.importing.sheets.cells import Cell, Row, Table, entries_in, filled, turned
from scorekeeper.importing.sheets.refusals import bad_cell

_FACTS = ("title", "rules", "status")


class _Columns(NamedTuple):
    name: int
    points: int
    deal: int | None
    keys: list[int]  # those that say which game it is


def from_hands(table: Table, names: int) -> list[Table] | None:
    """None unless one column has the points of whoever `names` has."""
    rows = [row for row in table.body if row[names].text and not row[names].kind]
    if not rows or not (columns := _columns(table.header, rows, names)):
        return None
    games: dict[tuple[str, ...], list[Row]] = defaultdict(list)
    for row in _filled_down(rows, [*columns.keys, columns.deal]):
        key = tuple(str(row[n].dates or row[n].text) for n in columns.keys)
        games[key].append(row)
    parts = [part for rows in games.values() for part in _apart(rows, columns)]
    notes = table.notes if len(parts) == 1 else []
    return [_wide(table.header, rows, columns, notes) for rows in parts]


def _columns(header: Row, rows: list[Row], names: int) -> _Columns | None:
    cells = turned(rows)
    numeric = [n for n in range(len(header)) if entries_in(cells[n]) and n != names]
    unknown = [n for n in numeric if not header[n].kind]
    counters = [n for n in unknown if _counts_deals(cells[n])]
    points = [n for kind in ("score", "total") for n in numeric if header[n].kind == kind]
    others = [n for n in unknown if n not in counters]
    if not (points or others):  # a hand's points are its penalty
        points = [n for n in numeric if header[n].kind == "adjustment"]
    if len(others) > 1 and (counters or any(head.kind == "deal" for head in header)):
        hands = [n for n in others if _one_goes_out(cells[n], cells[names])]
        others = hands if len(hands) == 1 else others
    repeated = len({cell.word for cell in cells[names]}) < len(rows)
    if len(others) > (1 if repeated or not points else 0) or not (points or others):
        return None
    if not (repeated or header[names].kind == "player"):
        return None
    deals = [n for n, head in enumerate(header) if head.kind == "deal" and filled(cells[n])]
    deals = sorted(deals, key=lambda n: not _counts_deals(cells[n])) or counters[-1:]
    keys = [
        n
        for n, head in enumerate(header)
        if n not in deals
        and (
            head.kind in ("game", "date")
            or head.word == "table"
            or cells[n][0].is_a_day
            or n in counters
        )
    ]
    return _Columns(names, [*points, *others][0], deals[0] if deals else None, keys)


def _one_goes_out(cells: Row, names: Row) -> bool:
    """In each round of the names, as the points of hands do, and running totals or buys do not."""
    deals: list[dict[str, int | None]] = [{}]
    for cell, name in zip(cells, names, strict=True):
        if name.word in deals[-1]:
            deals.append({})
        deals[-1][name.word] = cell.points
    return evidence.share(len(evidence.went_out([*deal.values()])) == 1 for deal in deals) > 0.8


def _counts_deals(cells: Row) -> bool:
    return cells[0].deal == 1 and (evidence.are_labels(cells) or {c.deal for c in cells} == {1})


def _filled_down(rows: list[Row], columns: list[int | None]) -> Iterator[Row]:
    above = rows[0]
    for row in rows:
        above = [
            cell.saying(above[n].text) if n in columns and not cell.text else cell
            for n, cell in enumerate(row)
        ]
        yield above


def _apart(rows: list[Row], columns: _Columns) -> Iterator[list[Row]]:
    """Several games under one date or number. Each begins by going back to the first deal."""
    if columns.deal is None:
        yield rows
        return
    hands = [(row[columns.deal].word, row[columns.name].word) for row in rows]
    first, start = hands[0][0], 0
    by_deal = [deal for deal, _ in hands[:2]] == [first, first]  # or else by player
    for index, ((earlier, _), hand) in enumerate(pairwise(hands), 1):
        if hand[0] == first != earlier and (by_deal or hand in hands[start:index]):
            yield rows[start:index]
            start = index
    yield rows[start:]


def _wide(header: Row, rows: list[Row], columns: _Columns, notes: list[Row]) -> Table:
    """With no column for the deal, a player's second row is their second hand."""
    people: dict[str, Cell] = {}
    lines: dict[str, tuple[Cell, dict[str, Cell]]] = {}
    hands: dict[str, int] = defaultdict(int)
    for row in rows:
        name, points = row[columns.name], row[columns.points]
        who = person(people.setdefault(person(name.text), name).text)
        hands[who] += 1
        label = name.saying(str(hands[who])) if columns.deal is None else row[columns.deal]
        _, cells = lines.setdefault(label.word, (label, {}))
        if cells.setdefault(who, points) is not points:
            raise bad_cell(points, name, f"that is a second score for deal {label.text}. Keep one.")
    body = [
        [label, *(cells.get(who, label.saying("")) for who in people)]
        for label, cells in lines.values()
    ]
    if columns.deal is None and len(body) == 1:
        body[0][0] = body[0][0].saying("Game 1")
    facts = [
        [head, cell] for head, cell in zip(header, rows[0], strict=True) if head.word in _FACTS
    ]
    days = [[rows[0][n]] for n in columns.keys if rows[0][n].is_a_day]
    corner = rows[0][columns.name].saying("" if columns.deal is None else "Deal")
    return Table([corner, *people.values()], body, [*days, *facts, *notes])
