"""Who is ahead, and who won."""

from itertools import groupby

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.table import Column, Table
from rich.text import Text

from scorekeeper.cli.views.grid import Content, Grid, Trimmed
from scorekeeper.cli.views.text import LEADER, STAR, say
from scorekeeper.game.course import Game, behind, by_points
from scorekeeper.report import sheet
from scorekeeper.report.result import decisive_figures, outcome
from scorekeeper.wording import listing, ordinal

_STEP_STYLES = ("yellow", "white", "red")
PODIUM_WIDTH = 42


def standings_view(game: Game) -> list[RenderableType]:
    standings, leaders, sums = game.standings(), game.leaders(), sheet.sums(game)
    rows: list[list[Content]] = []
    for place, seat, player, total in standings:
        gap = behind(total, standings[0].total) if by_points(game.rules) else 0
        style = LEADER if seat in leaders else "" if place else "dim"
        mark = STAR if seat in leaders else f"+{gap}" if place and gap else ""
        figures = [str(values[game.order.index(seat)]) for _, values in sums]
        if game.open.hands and seat in game.waiting:
            style, mark, figures[-1] = "", "to come", f"{figures[-1]}+?"
        cells = [ordinal(place) if place else "left", player, *figures, mark]
        rows.append([Text(cell, style) for cell in cells])
    header = ["Place", "Player", *(name for name, _ in sums), "Gap" * by_points(game.rules)]
    table = Grid("rl" + "r" * (len(header) - 2), header, rows)
    if game.over:
        return [table, Text(outcome(game), LEADER)]
    if not game.open.hands:
        return [table]
    waiting = listing(game.named(game.waiting))
    return [table, say(f"Deal {game.open.number} is incomplete: waiting for {waiting}.")]


class Podium:
    """The three best places on steps, with the winner in the middle."""

    def __init__(self, game: Game) -> None:
        placed = [standing for standing in game.standings() if standing.place]
        groups = [list(group) for _, group in groupby(placed, lambda standing: standing.place)]
        self._figures = decisive_figures(game)
        self.steps = [group for group in groups if (group[0].place or 0) <= len(_STEP_STYLES)]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        width = min(options.max_width, PODIUM_WIDTH) // 3 - 1
        order = [n for n in (1, 0, 2) if n < len(self.steps)]
        columns = [
            Column(width=width, justify="center", vertical="bottom", overflow="fold") for _ in order
        ]
        table = Table.grid(*columns, padding=(0, 1, 0, 0))
        table.add_row(*(self._step(n, width) for n in order))
        yield Trimmed(table)

    def _step(self, index: int, width: int) -> Text:
        group = self.steps[index]
        place, inner = group[0].place or 0, width - 2
        faces = [ordinal(place), *self._figures[group[0].seat], *[""] * (len(_STEP_STYLES) - place)]
        block = [f"┌{'─' * inner}┐", *(f"│{face:^{inner}}│" for face in faces), f"┴{'─' * inner}┴"]
        names = "".join(f"{standing.player}\n" for standing in group)
        return Text.assemble(
            (f"{STAR}\n{names}", LEADER) if place == 1 else (names, "bold"),
            ("\n".join(block), _STEP_STYLES[place - 1]),
        )
