"""What each row of a table is, as far as its labels tell."""

import re
from typing import Literal, NamedTuple

from scorekeeper.errors import Notice
from scorekeeper.importing.sheets import evidence
from scorekeeper.importing.sheets.cells import Cell, Row, Table, entries_in, filled
from scorekeeper.importing.sheets.columns import Roles
from scorekeeper.report.tables import LADDER

Kind = Literal["deal", "adjustment", "outcomes", "total", "note"]


class Line(NamedTuple):
    """A row, with a cell for each player."""

    kind: Kind
    label: Cell
    about: Row  # its other labels
    keys: Row  # its game's date or number
    cells: Row
    running: Row
    after_gap: bool
    row: Row

    @property
    def points(self) -> list[int | None]:
        return evidence.points_of(self.cells)

    @property
    def counts(self) -> bool:
        return self.kind in ("deal", "adjustment") and any(cell.text for cell in self.cells)

    @property
    def why(self) -> str:
        reasons = (c.text for c in (self.label, *self.about) if c.kind == "adjustment")
        return re.sub(r"^\w+:? ?", "", next(reasons, ""))

    @property
    def contract(self) -> str:
        return next((cell.text for cell in (self.label, *self.about) if cell.is_contract), "")


class Sheet(NamedTuple):
    """The lines of one game."""

    lines: list[Line]
    notes: list[Row]
    doubts: list[Notice]


def lines_of(table: Table, roles: Roles) -> list[Line]:
    lines: list[Line] = []
    keys = [column.head.saying("") for column in roles.keys]
    # Words to the right of the scores are remarks, whatever they say.
    leading = [c.at for c in roles.texts if c.at < roles.players[0].at or c.head.kind == "deal"]
    for above, row in zip([table.header, *table.body], table.body, strict=False):
        cells = [row[column.at] for column in roles.players]
        running = [
            row[c.running] if c.running is not None else row[c.at].saying("") for c in roles.players
        ]
        own, about = [row[column.at] for column in roles.keys], filled(row[at] for at in leading)
        if misplaced := [cell for cell in own if cell.kind not in ("", "game")]:
            own, about = keys, [*misplaced, *about]  # such as "Total", in the column of dates
        label = row[roles.label.at] if roles.label else (about or [row[0].saying("")])[0]
        keys = [now if now.text else was for now, was in zip(own, keys, strict=True)]
        kind = _kind(label, about, cells, running)
        if kind == "total":
            cells = [a if a.text else b for a, b in zip(cells, running, strict=True)]
        after_gap = not above[0].adjoins(row[0])
        lines.append(Line(kind, label, about, keys, cells, running, after_gap, row))
    return lines


def _kind(label: Cell, about: Row, cells: Row, running: Row) -> Kind:
    texts, labels = filled(cells), [label, *about[:1]]
    kinds = {cell.kind for cell in labels}
    if any(cell.text == LADDER for cell in labels) and texts:
        return "outcomes"
    if "adjustment" in kinds:
        return "adjustment"
    if label.kind == "total" or any(c.kind == "total" and c.word != "final" for c in labels):
        return "total"
    if not texts:
        return "total" if entries_in(running) and not label.text else "note"
    if label.deal is not None:
        return "note" if labels[-1].word in ("buy", "buys") else "deal"
    uncalculated = all(cell.text.upper().startswith("=SUM(") for cell in texts)
    heading = not texts[1:] and (
        label.kind == "game" or texts[0].kind == "game" or texts[0].is_a_day
    )
    aside = not label.is_contract and kinds & {"extra", "remark", "date"}
    return "note" if uncalculated or heading or aside else "deal"
