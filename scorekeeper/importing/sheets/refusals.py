"""The refusals and warnings that several stages share."""

from scorekeeper.errors import InputError, Notice, Remedy
from scorekeeper.importing.sheets.cells import Cell, Row
from scorekeeper.rummy.rules import MAX_POINTS
from scorekeeper.wording import quoted

NO_GAME_HERE = "no-game-here"  # such a table is passed over, if another holds a game


def doubt(message: str, *remedies: Remedy) -> Notice:
    return Notice("doubtful-reading", message, *remedies)


def bad_cell(cell: Cell, player: Cell, problem: str) -> InputError:
    return InputError("bad-cell", f"At {cell.place}, for {player.text or 'nobody'}: {problem}")


def require_scores(cells: Row, players: Row, totals: bool = False) -> None:
    for cell, player in zip(cells, players, strict=True):
        if cell.text.startswith("="):
            advice = "If it is a formula, open the file in a spreadsheet and save it again."
        else:
            advice = (
                f"Type a whole number, or a dash for {'an absence' if totals else 'going out'}."
            )
        if cell.text and cell.points is None:
            raise bad_cell(cell, player, f"{quoted(cell.text)} is not a score. {advice}")


def require_in_range(points: int | None, cell: Cell, player: Cell) -> None:
    if abs(points or 0) > MAX_POINTS:
        raise bad_cell(cell, player, f"{points} is past the limit of ±{MAX_POINTS:,}.")
