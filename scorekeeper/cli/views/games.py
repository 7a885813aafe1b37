"""Lists of games."""

from bisect import bisect_right
from typing import NamedTuple

from rich.console import Console, ConsoleOptions, Group, RenderResult
from rich.text import Text

from scorekeeper.cli.views.grid import ForWidth, Grid
from scorekeeper.cli.views.text import CURRENT, POINTER, say
from scorekeeper.game.game import Game
from scorekeeper.language import tr, trn
from scorekeeper.season.period import in_time
from scorekeeper.wording import listing

_PROMPT_LINES = 2  # the command that was typed, and the next


class Screenful(NamedTuple):
    """The latest games that fit the terminal, by date. The current game is always among them."""

    games: list[Game]
    current: int | None
    for_the_rest: str

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        latest = sorted(self.games, key=lambda game: (game.id == self.current, in_time(game)))

        def showing(count: int) -> Group:
            table = games_table(sorted(latest[-count:], key=in_time), self.current)
            note = say(
                tr("The latest {count} of {all} games.", count=count, all=len(latest))
                + f" {self.for_the_rest}"
            )
            return Group(table, *[note] * (count < len(latest)))

        def height(count: int) -> int:
            return len(console.render_lines(showing(count), options.update(height=None)))

        room = console.height - _PROMPT_LINES
        fit = bisect_right(range(1, min(len(latest), room) + 1), room, key=height)
        yield showing(max(fit, 1))


def games_table(games: list[Game], current: int | None) -> ForWidth:
    def fitted(width: int) -> list[Grid]:
        rows, wide = [], width >= 64
        for game in games:
            style, mark = (CURRENT, POINTER) if game.id == current else ("", "")
            players = ", ".join(game.players)
            cells = [
                str(game.date or tr("undated")),
                game.rules.name,
                f"{game.title}: {players}" if game.title else players,
                _state(game),
            ]
            cells = cells if wide else [" · ".join(cells)]
            rows.append([Text(cell, style) for cell in [f"{mark}{game.id}", *cells]])
        header = [tr("Game"), tr("Date"), tr("Rules"), tr("Players"), tr("Result")]
        return [Grid("rrlll", header, rows) if wide else Grid("rl", [], rows)]

    return ForWidth(fitted)


def _state(game: Game) -> str:
    if not game.over:
        return tr("at deal {stage}", stage=game.stage)
    result = tr("no winner")
    if winners := game.winners():
        result = trn("{names} won", "{names} won", len(winners), names=listing(winners))
    return f"{result}, " + tr("ended early") if game.status == "ended" else result
