"""Giving a table a column per player, if it has a row per player or a row per hand."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import NamedTuple

from scorekeeper.dates import MONTH
from scorekeeper.game.names import person
from scorekeeper.importing.sheets import evidence
from scorekeeper.importing.sheets.cells import (
    Cell,
    Row,
    Table,
    bad_cell,
    check_area,
    corners_of,
    entries_in,
    filled,
    turned,
)
from scorekeeper.importing.sheets.headings import OUTCOMES, PERIODS
from scorekeeper.importing.sheets.stated import Options

_FACTS = ("title", "rules", "status")
_MOST_BUYS, _POINTS = 9, "score|points|pts|total"


def reshaped(table: Table, known: Collection[str], options: Options) -> list[Table] | None:
    """None if the players already go across the top, which is the plain way."""
    scored = [row for row in table.body if entries_in(row)]
    if sum(map(options.names, table.header)) > 1 or not scored:
        return None
    if seated := _from_seats(table, scored):
        return [seated]
    stated = [n for n, cells in enumerate(turned(scored)) if sum(map(options.names, cells)) > 1]
    if (names := stated[0] if stated else _names_column(table.header, scored)) is None:
        return None
    picked = [n for n, head in enumerate(table.header) if options.counts(head._replace(row=0))]
    deals = picked or _series(table.header, scored)
    games = None if deals else from_hands(table, names)
    if not games and (stated or deals or _players_go_down(table.header, scored, names, known)):
        games = [_turned(game, names, deals) for game in _games(table, names)]
    corners = corners_of([table.header, *table.body])
    return games and [game._replace(corners=corners) for game in games]


def _from_seats(table: Table, scored: list[Row]) -> Table | None:
    """For rows that name their own players, as under `Player 1, Score 1, Player 2, Score 2`."""
    header, seats = table.header, []
    parts = [re.subn(_POINTS, "", head.word) for head in header]
    whose = [re.sub(r"player|name|\W", "", rest) for rest, _ in parts]
    names = [n for n, cell in enumerate(scored[0]) if cell.is_name and not cell.is_entry]
    for n in (n for n, (_, points) in enumerate(parts) if points and n not in names):
        seats += [(m, n) for m in names if m < n and whose[n] in ("", whose[m])][-1:]
    # With deals between a name and its total, these are games side by side.
    if len(dict(seats)) < 2 or any(c.deal or c.is_contract for m, n in seats for c in header[m:n]):
        return None
    people = {person(r[m].text): r[m] for r in scored[::-1] for m, _ in seats if r[m].text}
    keys = [n for n, head in enumerate(header) if head.kind in ("date", "game", "deal")]
    check_area(len(people) * len(scored))
    body = []
    for row in scored:
        own = {person(row[m].text): row[n] for m, n in seats}
        body.append([*(row[n] for n in keys), *(own.get(p, row[0].saying("")) for p in people)])
    heads = [*(header[n] for n in keys), *people.values()]
    return Table(heads, body, table.notes, corners=corners_of([header, *scored]))


def heads_deals(row: Row, below: list[Row], first: bool) -> bool:
    """Is this row of numbers a header, with a player in each row below it?"""
    names = _names_column(row, [other for other in below if entries_in(other)])
    if names is None:
        return False
    corner = row[names]
    if first or corner.kind in ("player", "deal", "game", "date") or corner.is_a_day:
        return bool(_series(row, [])) or corner.kind == "player"
    return not corner.text and _series(row, [])[:1] == [names + 1]


def _names_column(header: Row, scored: list[Row]) -> int | None:
    def merit(n: int) -> tuple[bool, int]:
        names = [row[n].word for row in scored if row[n].is_name and not row[n].is_mistyped]
        if header[n].kind == "player" and evidence.mostly(row[n].is_word for row in scored):
            return True, len(scored)
        other = header[n].kind in ("remark", "extra") and header[n].word not in PERIODS
        fit = 3 * len(names) >= len(scored) and not other and not set(names) <= OUTCOMES
        fit = fit and not evidence.point_to((row[n] for row in scored[:30]), header)
        return False, len(set(names)) * fit

    wordy = [n for n in range(len(header)) if any(row[n].is_word for row in scored[:20])]
    best = max(wordy, key=merit, default=None)
    return best if best is not None and merit(best)[1] > 1 else None


def _series(header: Row, scored: list[Row]) -> list[int]:
    """The columns, if any, whose headings are plainly those of deals or of evenings."""

    def merit(stem: str) -> tuple[int, float, int]:
        columns = [[row[n].points for row in scored] for n in stems[stem]]
        return len(columns), evidence.one_out(columns), sum(len(set(c) - {None}) for c in columns)

    stems: dict[str, list[int]] = defaultdict(list)
    for n, cell in enumerate(header):
        if cell.is_contract or cell.is_a_day or re.fullmatch(MONTH, cell.word):
            stems["contract" if cell.is_contract else "day" if cell.is_a_day else "month"].append(n)
        elif cell.deal is not None or re.fullmatch(r"[jqka]", cell.word):
            stems["deal"].append(n)
        elif re.search(r"\d", cell.word) and (cell.points or 0) >= 0:
            stems[re.sub(r"\d+", "#", cell.word)].append(n)
    places = stems[stem := max(stems, key=merit, default="")]
    cells = [header[n] for n in places]
    if stem == "deal":
        worded = any(cell.is_word and cell.deal is not None for cell in cells)
        numbers = [cell.deal for cell in cells]
        cards = len(cells) > 3 and all(a and b and 0 <= b - a < 4 for a, b in pairwise(numbers))
        counting = evidence.are_labels(cells) or sorted(filter(None, numbers))[:2] == [1, 2]
        return places if worded or cards or counting else []
    people = re.match(r"(?:p|player|team|guest) ?#", stem)
    return places if len(places) > 1 + (stem == "month") and not people else []


def _players_go_down(header: Row, scored: list[Row], names: int, known: Collection[str]) -> bool:
    places = [n for n, head in enumerate(header) if not head.kind and n != names]
    grid = [[row[n] for n in places] for row in scored if not row[names].kind]
    by_row = evidence.one_out(map(evidence.points_of, grid))
    by_column = evidence.one_out(map(evidence.points_of, filter(entries_in, turned(grid))))
    people = [row[names] for row in scored]
    listed = len({cell.word for cell in people}) == len(people)  # dealers come round again
    if header[names].kind != "player" and not listed:
        return False
    if by_row != by_column and (by_row > 0.5 or by_column > 0.8):
        return by_column > by_row
    down, across = (sum(person(c.text) in known for c in x) for x in (people, header))
    return header[names].kind == "player" or down > across


def _games(table: Table, names: int) -> Iterator[Table]:
    """A game ends where its date or number changes, or where a name comes round again."""
    keys = [n for n, head in enumerate(table.header) if head.word in ("date", "game", "session")]
    keys = [n for n in keys if n != names and evidence.are_runs([row[n] for row in table.body])]
    games: list[list[Row]] = [[]]
    for row in table.body:
        rows = games[-1]
        again = row[names].is_name and any(row[names].word == r[names].word for r in rows[-30:])
        if rows and (again or any(row[n].text not in ("", rows[0][n].text) for n in keys)):
            games.append([])
        games[-1].append(row)
    for rows in games:
        # One date above several games says nothing of the later ones.
        yield table._replace(body=rows, notes=table.notes if rows is games[0] else [])


def _turned(table: Table, names: int, deals: list[int]) -> Table:
    named = [row for row in table.body if row[names].is_name and any(row[n].text for n in deals)]
    players = [row for row in table.body if entries_in(row) or row in named]
    notes = [*table.notes, *(row for row in table.body if row not in players)]
    columns = turned([table.header, *players])
    from_one = deals and re.fullmatch(r"\D*0?1\D*", table.header[deals[0]].text)
    body, stems = [], Counter(re.sub(r"\d+", "#", head.word) for head in table.header)
    for n, (head, *cells) in enumerate(columns):
        if n in deals:
            number = re.fullmatch(r"\D+(\d+)", head.text)
            plain = number and not (head.kind or head.is_a_day or head.is_contract or head.deal)
            body.append([head.saying(f"Deal {number[1]}") if number and plain else head, *cells])
        elif n != names and filled(cells):
            worded = not any(cell.is_entry or cell.is_mistyped for cell in cells)
            dealt = not head.kind and len(evidence.went_out(evidence.points_of(cells))) == 1
            before = deals and n < deals[0] and head.kind != "total" and not head.is_contract
            leading = before and (from_one or not dealt)
            stem = re.sub(r"\d+", "#", head.word)  # `Buys 1`, `Buys 2` and so on
            beside = "#" in stem and stems[stem] >= len(deals) > 1 and head.kind != "total"
            aside = beside or worded or leading or (head.kind == "game" and head.word.isalpha())
            (notes if aside else body).append([head, *cells])
    corner, *people = columns[names]
    notes += [[corner]] * corner.is_a_day
    listed = corner.kind == "player"
    return Table([corner.saying(""), *people], body, notes, turned=True, listed=listed)


def with_full_headings(table: Table) -> Table:
    """Names above `Score` and `Total` are joined to them, as `Ana Score` and `Ana Total`."""
    header = table.header
    upper = next((row for row in table.notes if row[0].row == header[0].row - 1), None)
    if not upper or len(upper) != len(header):
        return table
    tally = Counter(cell.word for cell in filled(header))
    named = [n for n, cell in enumerate(upper) if cell.is_name]
    if len(named) < 2 or not all(header[n].kind or tally[header[n].word] > 1 for n in named):
        return table
    joined, name = [], ""
    for above, cell in zip(upper, header, strict=True):
        name = above.text if above.is_name else "" if above.text else name
        own = name and (above.text or tally[cell.word] > 1)
        rest = "score" if cell.kind == "deal" else cell.text if cell.kind else ""
        joined.append(cell.saying(f"{name} {rest}".strip() if own else cell.text or above.text))
    return table._replace(header=joined, notes=[row for row in table.notes if row is not upper])


class _Columns(NamedTuple):
    name: int
    points: int
    deal: int | None
    keys: list[int]  # those that say which game it is


def from_hands(table: Table, names: int) -> list[Table] | None:
    """None unless one column has the points of whoever `names` has."""
    rows = [r for r in table.body if r[names].text and r[names].kind not in ("total", "player")]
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
    deals = [n for n, head in enumerate(header) if head.kind == "deal" and filled(cells[n])]
    deals = sorted(deals, key=lambda n: not _counts_deals(cells[n])) or counters[-1:]
    keyed = [n for n, h in enumerate(header) if h.kind in ("game", "date") or h.word == "table"]
    dated = [n for n, cell in enumerate(rows[0]) if cell.is_a_day]
    keys = sorted({*keyed, *dated, *counters} - {*deals})
    deal = deals[0] if deals else None
    numeric = [n for n in numeric if n not in (deal, *keys)]
    others = [n for n in numeric if not header[n].kind]
    points = [n for kind in ("score", "total") for n in numeric if header[n].kind == kind]
    # A hand's points are its penalty.
    points = [*points, *others] or [n for n in numeric if header[n].kind == "adjustment"]
    repeated = len({cell.word for cell in cells[names]}) < len(rows)
    if repeated and points[1:] and deal is not None:
        proven = [n for n in points if _one_goes_out(rows, n, [deal, *keys])]
        if proven and (len(proven) == 1 or header[proven[0]].kind):
            return _Columns(names, proven[0], deal, keys)
    clear = points and len(others) <= (1 if repeated or points == others else 0)
    named = repeated or header[names].kind == "player"
    return _Columns(names, points[0], deal, keys) if clear and named else None


def _one_goes_out(rows: list[Row], points: int, keys: list[int]) -> bool:
    """In each deal, as with the points of hands, and not with running totals, buys or ticks."""
    deals: dict[tuple[str, ...], list[int | None]] = defaultdict(list)
    for row in _filled_down(rows, keys):
        deals[tuple(row[n].text for n in keys)].append(row[points].points)
    outs = evidence.share(map(evidence.went_out, deals.values()))
    return outs > 0.8 and max(abs(row[points].points or 0) for row in rows) > _MOST_BUYS


def _counts_deals(cells: Row) -> bool:
    return cells[0].deal == 1 and (evidence.are_labels(cells) or {c.deal for c in cells} == {1})


def _filled_down(rows: list[Row], columns: Collection[int | None]) -> Iterator[Row]:
    above = rows[0]
    for row in rows:
        gaps = [n for n in columns if n is not None and not row[n].text]
        above = [c.saying(above[n].text) if n in gaps else c for n, c in enumerate(row)]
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
    body = [[x, *(own.get(who, x.saying("")) for who in people)] for x, own in lines.values()]
    if columns.deal is None and len(body) == 1:
        body[0][0] = body[0][0].saying("Game 1")
    first = list(zip(header, rows[0], strict=True))
    facts = [[head, cell] for head, cell in first if head.word in _FACTS]
    days = [[rows[0][n]] for n in columns.keys if rows[0][n].is_a_day]
    corner = rows[0][columns.name].saying("" if columns.deal is None else "Deal")
    used = (columns.name, columns.points, columns.deal, *columns.keys)
    unused = [h.text for n, (h, c) in enumerate(first) if n not in used and h.text and c.is_entry]
    return Table([corner, *people.values()], body, [*days, *facts, *notes], unused=unused)
