"""Finding the table on a page: which way round it is, and what each row and column is for."""

import re
from typing import NamedTuple

from scorekeeper.errors import InputError
from scorekeeper.importing.cells import Cell, Page, Row, scores_in
from scorekeeper.importing.columns import column_roles
from scorekeeper.importing.refusals import NO_GAME_HERE, stacked_games

_ADJUSTMENT = re.compile(r"(?:adjustment|bonus|penalty)\b:? ?(.*)", re.IGNORECASE)
_HEADER_WITHIN = 50


class ScoreRow(NamedTuple):
    """A deal or an adjustment, with a cell for each player."""

    label: Cell
    cells: Row
    why: str | None = None  # set for an adjustment
    contract: str = ""

    @property
    def is_charge(self) -> bool:
        """Is it our own export's charge for missed deals?"""
        return (self.why or "").startswith("missed")


class Layout(NamedTuple):
    players: Row
    lines: list[ScoreRow]
    total: Row | None
    around: list[Row]  # titles, dates and notes
    ignored: list[str]  # headings that were not taken for players or deals


def find_layout(page: Page) -> Layout:
    rows = page.rows
    for index, row in enumerate(rows[:_HEADER_WITHIN]):
        below = rows[index + 1 :]
        _refuse_a_row_per_hand(row)
        if (names := _name_column(row, below)) is not None:
            table, notes = _turned(row, below, names)
            return _read_table(table, [*rows[:index], *notes])
        if _heads_players_across(row, below):
            return _read_table(rows[index:], rows[:index])
    raise InputError(
        NO_GAME_HERE,
        "It has no table of scores. That takes a row of two or more names, with a row of points "
        "under it for each deal, or the same turned on its side.",
    )


def _deal_columns(row: Row) -> list[int]:
    """Where a header has deals, or evenings, if the players are to be found down the side."""
    numbered = [n for n, cell in enumerate(row) if cell.deal is not None]
    if sorted(row[n].deal or 0 for n in numbered)[:2] in ([1, 2], [1, 1]):
        return numbered
    worded = [n for n, c in enumerate(row) if c.is_contract or c.is_a_day or c.heads_evenings]
    return worded if len(worded) > 1 else [n for n in numbered if row[n].is_name]


def _name_column(row: Row, below: list[Row]) -> int | None:
    """The column of names, if `row` heads a table with a row per player."""
    deals = _deal_columns(row)
    scored = [other for other in below if scores_in([other[n] for n in deals])]
    if not scored or scored[0] not in below[:3]:
        return None

    def names_in(column: int) -> int:
        cells = (other[column] for other in scored)
        return sum(c.is_name and not (c.deal or c.is_contract or c.is_total) for c in cells)

    column = max((n for n in range(len(row)) if n not in deals), key=names_in, default=None)
    if column is None or names_in(column) < 2 or any(o[column].heads_deals for o in scored):
        return None
    return column


def _turned(header: Row, below: list[Row], names: int) -> tuple[list[Row], list[Row]]:
    """A table with a row per player, as one with a column per player, and any notes under it."""
    deals = _deal_columns(header)
    body: list[Row] = []
    notes: list[Row] = []
    for row in below:
        is_note = row[names].is_aside or not any(row[n].text for n in deals)
        (notes if is_note and not scores_in(row) else body).append(row)
    columns = [list(column) for column in zip(header, *body, strict=True)]
    corner, *players = columns[names]
    others = [c for n, c in enumerate(columns) if n != names and (n >= deals[0] or c[0].is_total)]
    return [[corner._replace(text="Deal"), *players], *others], notes


def _heads_players_across(row: Row, below: list[Row]) -> bool:
    if not below or _name_column(below[0], below[1:]) is not None:
        return False
    if sum(cell.is_name and cell.deal is not None for cell in row) > 1:
        return False  # "Deal 1" and "Deal 2" are not players
    labelled = row[0].heads_deals
    names = [n for n, c in enumerate(row) if n >= labelled and (c.text if labelled else c.is_name)]
    scores = [scores_in([other[n] for n in names]) for other in below[:3]]
    if labelled:
        return len(names) > 1 and any(scores)
    return scores[0] > 0 and max(scores[:2]) > 1  # or it could be a title above a lone number


def _refuse_a_row_per_hand(row: Row) -> None:
    words = {cell.word for cell in row}
    if (
        words & {"player", "name"}
        and words & {"points", "score"}
        and any(c.heads_deals for c in row)
    ):
        raise InputError(
            NO_GAME_HERE,
            "It has a row for each player and deal, as for a pivot table. Import a sheet with a "
            "column for each player or, to move games between computers, a JSON export.",
        )


def _read_table(table: list[Row], around: list[Row]) -> Layout:
    header, *body = table
    _refuse_a_repeated_header(header, body)
    roles = column_roles(header, body)
    players = [n for n, role in enumerate(roles) if role == "player"]
    labels = [n for role in ("deal", "text") for n, r in enumerate(roles) if r == role]
    ignored = [
        cell.text for cell, role in zip(header, roles, strict=True) if role in ("text", "other")
    ]
    lines: list[ScoreRow] = []
    total, lines_at_total = None, 0
    for row in body:
        cells, words = [row[n] for n in players], [row[n] for n in labels if row[n].text]
        label = (
            row[roles.index("deal")]
            if "deal" in roles
            else (words or [row[0]._replace(text="")])[0]
        )
        why = next(filter(None, (_ADJUSTMENT.fullmatch(word.text) for word in words[:2])), None)
        if words and words[0].is_total:
            total, lines_at_total = cells, len(lines)
        elif not why and _is_aside(label, cells, after_total=total is not None):
            around.append(row)
            ignored += [label.text] if scores_in(cells) else []
        else:
            contract = next((word.text for word in words if word.is_contract), "")
            lines.append(ScoreRow(label, cells, why[1] if why else None, contract))
            if total and scores_in(cells) and lines_at_total:
                if label.deal is None and not why:
                    raise stacked_games(label)
                total = None  # it was only the total so far
    days = [
        [row[n] for row in body if row[n].text][:1] for n, role in enumerate(roles) if role == "day"
    ]
    return Layout([header[n] for n in players], lines, total, [*around, *days], ignored)


def _is_aside(label: Cell, cells: Row, after_total: bool) -> bool:
    if label.deal is not None or label.is_contract:
        return False
    if label.is_aside or not any(cell.text for cell in cells):
        return True
    return after_total and (bool(label.text) or not scores_in(cells))


def _refuse_a_repeated_header(header: Row, body: list[Row]) -> None:
    for row in body:
        same = sum(a.word == b.word != "" and a.is_name for a, b in zip(header, row, strict=True))
        if same > 1 or (row[0].heads_deals and sum(cell.is_name for cell in row) > 2):
            raise stacked_games(row[0])
