"""Lists of games."""

from rich.text import Text

from scorekeeper.cli.views.grid import ForWidth, Grid
from scorekeeper.cli.views.text import CURRENT, POINTER
from scorekeeper.game.course import Game
from scorekeeper.wording import listing


def games_table(games: list[Game], current: int | None) -> ForWidth:
    def layout(width: int) -> list[Grid]:
        rows, wide = [], width >= 64
        for game in games:
            style, mark = (CURRENT, POINTER) if game.id == current else ("", "")
            players = ", ".join(game.players)
            cells = [
                str(game.date or "undated"),
                game.rules.name,
                f"{game.title}: {players}" if game.title else players,
                _state(game),
            ]
            cells = cells if wide else [" · ".join(cells)]
            rows.append([Text(cell, style) for cell in [f"{mark}{game.id}", *cells]])
        if wide:
            return [Grid("rrlll", ["Game", "Date", "Rules", "Players", "Result"], rows)]
        return [Grid("rl", [], rows)]

    return ForWidth(layout)


def _state(game: Game) -> str:
    if not game.over:
        return f"at deal {game.stage}"
    winners = f"{listing(game.winners())} won" if game.winners() else "no winner"
    return f"{winners}, ended early" if game.status == "ended" else winners
