"""Dates that have lost their format, and show as a spreadsheet's count of days."""

import datetime as dt
import re

from scorekeeper.importing.sheets.cells import Cell, Page

_DAY_ZERO = dt.date(1899, 12, 30)
_SERIAL = re.compile(r"([2-5][0-9]{4})(?:[.,][0-9]+)?")  # 1954 to 2064, and the time of day


def with_serials_as_dates(page: Page) -> Page:
    """Only under or after a heading that says that they are dates."""
    rows, columns = [], set()
    for row in page.rows:
        headed, cells = False, []
        for cell in row:
            # Day could be a player.
            if cell.kind == "date" and cell.word != "day":
                headed = True
                columns.add(cell.column)
            cells.append(_as_date(cell) if headed or cell.column in columns else cell)
        rows.append(cells)
    return page._replace(rows=rows)


def _as_date(cell: Cell) -> Cell:
    match = _SERIAL.fullmatch(cell.text)
    return cell.saying(str(_DAY_ZERO + dt.timedelta(int(match[1])))) if match else cell
