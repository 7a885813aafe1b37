"""Charts made of characters."""

from rich.cells import cell_len
from rich.text import Text

from scorekeeper.cli.views.grid import ForWidth, Grid
from scorekeeper.cli.views.text import LEADER
from scorekeeper.game.course import Game, by_points
from scorekeeper.report.sparkline import sparkline

_WIDEST_BAR, _WIDEST_NAME = 3, 12


def race_chart(game: Game, at_most: int | None = None) -> ForWidth:
    """Each player's total as it grew, deal by deal, all on one scale."""
    series, leaders = game.race(), game.leaders()
    totals = [0, *(total for history in series.values() for total in history if total is not None)]
    finals = game.totals() if by_points(game.rules) else game.contracts_made()

    def layout(width: int) -> list[Grid]:
        names = min(max(map(cell_len, game.names)), _WIDEST_NAME)
        room = max(min(width, at_most or width) - names - len(str(max(totals))) - 5, 1)
        stride = -(-len(game.closed) // room)  # a long game is sampled, ending on its last deal
        bar_width = min(max(room // len(game.closed), 1), _WIDEST_BAR)
        rows = []
        for _, seat, player, _ in game.standings():
            total = finals[seat]
            bars = sparkline(series[seat][::-stride][::-1], min(totals), max(totals), bar_width)
            style = LEADER if seat in leaders else ""
            rows.append([Text(player, style), Text(bars, style or "cyan"), Text(str(total), style)])
        return [Grid("lLr", ["", "The race"[:room], ""], rows)]

    return ForWidth(layout)
