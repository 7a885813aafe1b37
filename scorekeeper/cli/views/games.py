"""Lists of games."""

from rich.text import Text

from scorekeeper.cli.views.grid import ForWidth, Grid
from scorekeeper.cli.views.text import CURRENT, POINTER
from scorekeeper.game.state import Sheet
from scorekeeper.wording import listing


def games_table(sheets: list[Sheet], current: int | None) -> ForWidth:
    def layout(width: int) -> list[Grid]:
        rows, wide = [], width >= 64
        for sheet in sheets:
            style, mark = (CURRENT, POINTER) if sheet.id == current else ("", "")
            players = ", ".join(sheet.players)
            cells = [
                str(sheet.date or "undated"),
                sheet.rules.name,
                f"{sheet.title}: {players}" if sheet.title else players,
                _state(sheet),
            ]
            cells = cells if wide else [" · ".join(cells)]
            rows.append([Text(cell, style) for cell in [f"{mark}{sheet.id}", *cells]])
        if wide:
            return [Grid("rrlll", ["Game", "Date", "Rules", "Players", "Result"], rows)]
        return [Grid("rl", [], rows)]

    return ForWidth(layout)


def _state(sheet: Sheet) -> str:
    if not sheet.over:
        return f"at deal {sheet.next.number} of {len(sheet.rules.deals)}"
    winners = f"{listing(sheet.winners())} won" if sheet.winners() else "no winner"
    return f"{winners}, ended early" if sheet.status == "ended" else winners
