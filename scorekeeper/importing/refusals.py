"""The reasons for not reading a sheet that several stages can find."""

from scorekeeper.errors import InputError
from scorekeeper.importing.cells import Cell

NO_GAME_HERE = "no-game-here"  # such a worksheet is passed over, if another holds a game


def bad_cell(cell: Cell, player: Cell, problem: str) -> InputError:
    return InputError("bad-cell", f"At {cell.place}, for {player.text or 'nobody'}: {problem}")


def stacked_games(where: Cell) -> InputError:
    return InputError(
        "not-one-game",
        f"Another game seems to start at {where.place}, and one table can only be one game. "
        "Give each game a file or a worksheet of its own.",
    )


def row_per_evening() -> InputError:
    return InputError(
        NO_GAME_HERE,
        "Its rows are evenings or whole games, not the deals of one game, so it is not a score "
        'sheet. If they really are deals, number them in a column headed "Deal".',
    )
