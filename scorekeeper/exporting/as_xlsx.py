"""An Excel workbook with a worksheet per game, and totals that are formulas."""

import io
from collections.abc import Iterable, Sequence

from xlsxwriter import Workbook
from xlsxwriter.utility import xl_range

from scorekeeper.exporting import Extras
from scorekeeper.game.game import Game
from scorekeeper.report import sheet, tables
from scorekeeper.report.blank import blank_table, notes
from scorekeeper.report.tables import Table
from scorekeeper.rummy.rules import Rules

_LABEL_COLUMNS = 2


def games(games: Iterable[Game], extras: Extras) -> bytes:
    return _workbook((f"Game {s.id}", tables.score_table(s), _facts(s)) for s in games)


def totals(games: Iterable[Game]) -> bytes:
    return _workbook([("Totals", tables.totals_table(games), [])])


def blank(rules: Rules, players: Sequence[str]) -> bytes:
    facts: Table = [[None, note] for note in notes(rules)]
    return _workbook([("Scores", blank_table(rules, players), [["Rules", rules.name], *facts])])


def _facts(game: Game) -> Table:
    facts = {
        "Result": sheet.outcome(game),
        "Title": game.title,
        "Date": str(game.date or ""),
        "Rules": game.rules.name,
        "Buys": tables.buys_line(game),
        "Note": "; ".join(tables.remarks(game)),
    }
    return [[label, text] for label, text in facts.items() if text]


def _workbook(worksheets: Iterable[tuple[str, Table, Table]]) -> bytes:
    output = io.BytesIO()
    book = Workbook(output, {"in_memory": True})
    heading = book.add_format({"bold": True, "bottom": 1})
    name_heading = book.add_format({"bold": True, "bottom": 1, "align": "right"})
    total = book.add_format({"bold": True, "top": 1})
    for name, scores, facts in worksheets:
        page, last = book.add_worksheet(name), len(scores) - 1
        for row, values in enumerate([*scores, [], *facts]):
            for column, value in enumerate(values):
                scored = column >= _LABEL_COLUMNS
                style = {
                    last: total if facts else None,
                    0: name_heading if scored else heading,
                }.get(row)
                if row == last > 1 and scored and values[0] == "Total":
                    cells = xl_range(1, column, last - 1 - (scores[-2][0] == "Made"), column)
                    page.write_formula(row, column, f"=SUM({cells})", style, value or 0)
                elif isinstance(value, str):  # `write` would take =1+1 for a formula
                    page.write_string(row, column, value, style)
                else:
                    page.write(row, column, value, style)
        for column, cells in enumerate(zip(*scores, strict=True)):
            page.set_column(column, column, max(8, *(len(str(cell or "")) + 2 for cell in cells)))
        page.freeze_panes(1, _LABEL_COLUMNS)
        page.fit_to_pages(1, 1 if facts else 0)
    book.close()
    return output.getvalue()
