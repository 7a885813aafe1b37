"""Giving a table a column per player, if it has a row per player or a row per hand."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from itertools import pairwise

from scorekeeper.dates import MONTH
from scorekeeper.game.names import person
from scorekeeper.importing.sheets import evidence, our_own
from scorekeeper.importing.sheets.cells import Row, Table, entries_in, filled, turned
from scorekeeper.importing.sheets.hands import from_hands
from scorekeeper.importing.sheets.words import PERIODS


def reshaped(table: Table, known: Collection[str]) -> list[Table] | None:
    """None if the players already go across the top."""
    if our_own.is_our_pivot(table.header):
        return list(our_own.from_pivot(table))
    if our_own.is_our_header(table.header):
        return [table._replace(exact=True)] if our_own.is_ours(table) else None
    scored = [row for row in table.body if entries_in(row)]
    if (names := _names_column(table.header, scored)) is None:
        return None
    deals = _series(table.header)
    if not deals and (by_hand := from_hands(table, names)):
        return by_hand
    if not _players_go_down(table.header, scored, names, deals, known):
        return None
    return [_turned(game, names, deals) for game in _games(table, names)]


def heads_deals(row: Row, below: list[Row], first: bool) -> bool:
    """Is this row of numbers a header, with a player in each row below it?"""
    names = _names_column(row, [other for other in below if entries_in(other)])
    if names is None or not (first or row[names].kind in ("player", "deal", "game", "date")):
        return names is not None and not row[names].text and _series(row)[:1] == [names + 1]
    return bool(_series(row)) or row[names].kind == "player"


def _names_column(header: Row, scored: list[Row]) -> int | None:
    def merit(n: int) -> tuple[bool, int]:
        names = [row[n].word for row in scored if row[n].is_name and not row[n].is_mistyped]
        if header[n].kind == "player" and evidence.mostly(row[n].is_word for row in scored):
            return True, len(scored)
        other = header[n].kind in ("remark", "extra") and header[n].word not in PERIODS
        fit = 3 * len(names) >= len(scored) and not other
        return False, len(set(names)) * fit

    wordy = [n for n in range(len(header)) if any(row[n].is_word for row in scored[:20])]
    best = max(wordy, key=merit, default=None)
    return best if best is not None and merit(best)[1] > 1 else None


def _series(header: Row) -> list[int]:
    """The columns, if any, whose headings are plainly those of deals or of evenings."""
    stems: dict[str, list[int]] = defaultdict(list)
    for n, cell in enumerate(header):
        if cell.is_contract or cell.is_a_day or re.fullmatch(MONTH, cell.word):
            stems["contract" if cell.is_contract else "day" if cell.is_a_day else "month"].append(n)
        elif cell.deal is not None or re.fullmatch(r"[jqka]", cell.word):
            stems["deal"].append(n)
        elif re.search(r"\d", cell.word):
            stems[re.sub(r"\d+", "#", cell.word)].append(n)
    stem, places = max(stems.items(), key=lambda item: len(item[1]), default=("", []))
    cells = [header[n] for n in places]
    if stem == "deal":
        worded = any(cell.is_word and cell.deal is not None for cell in cells)
        numbers = [cell.deal for cell in cells]
        cards = len(cells) > 3 and all(a and b and 0 <= b - a < 4 for a, b in pairwise(numbers))
        counting = evidence.are_labels(cells) or sorted(filter(None, numbers))[:2] == [1, 2]
        return places if worded or cards or counting else []
    people = re.match(r"(?:p|player|team|guest) ?#", stem)
    return places if len(places) > 1 + (stem == "month") and not people else []


def _players_go_down(
    header: Row, scored: list[Row], names: int, deals: list[int], known: Collection[str]
) -> bool:
    if deals:
        return True
    places = [n for n, head in enumerate(header) if not head.kind and n != names]
    grid = [[row[n] for n in places] for row in scored if not row[names].kind]
    by_row, by_column = (
        evidence.share(len(evidence.went_out(evidence.points_of(x))) == 1 for x in lines)
        for lines in (grid, [column for column in turned(grid) if entries_in(column)])
    )
    if by_row != by_column and max(by_row, by_column) > 0.5:
        return by_column > by_row
    down, across = (
        sum(person(c.text) in known for c in x) for x in (turned(scored)[names], header)
    )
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
    players = [
        row
        for row in table.body
        if entries_in(row) or (row[names].is_name and any(row[n].text for n in deals))
    ]
    notes = [*table.notes, *(row for row in table.body if row not in players)]
    columns = turned([table.header, *players])
    from_one = deals and re.fullmatch(r"\D*0?1\D*", table.header[deals[0]].text)
    body = []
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
            aside = worded or leading or (head.kind == "game" and head.word.isalpha())
            (notes if aside else body).append([head, *cells])
    corner, *people = columns[names]
    return Table([corner.saying(""), *people], body, notes)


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
