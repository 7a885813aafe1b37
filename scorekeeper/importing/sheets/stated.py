"""What the user has said of the files, which no guess overrules."""

import datetime as dt
from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.game.names import exact_matches
from scorekeeper.importing.sheets.cells import Cell
from scorekeeper.rummy.rules import Rules


class Area(NamedTuple):
    rows: range
    columns: range

    def has(self, cell: Cell) -> bool:
        return cell.row in self.rows and cell.column in self.columns


class Options(NamedTuple):
    rules: Rules | None = None
    date: dt.date | None = None
    running: bool | None = None
    players: Sequence[str] | None = None
    totals: bool = False
    encoding: str | None = None
    page: str = ""  # the one worksheet to read
    table: Area | None = None
    rows: Sequence[Area] = ()

    def names(self, cell: Cell) -> bool:
        return bool(self.players and exact_matches(cell.text, self.players))

    def counts(self, cell: Cell) -> bool:
        return any(area.has(cell) for area in self.rows)

    @property
    def are_points(self) -> bool:
        """Have they vouched for the numbers as they stand, however odd?"""
        return self.running is False or bool(self.rows)
