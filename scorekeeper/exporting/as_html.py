"""One self-contained page. Its look is in `page.html`, beside this file."""

from collections.abc import Iterable, Sequence
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from scorekeeper.game.course import Game, by_points, goal
from scorekeeper.report import sheet, tables
from scorekeeper.report.blank import blank_lines, reminders
from scorekeeper.report.story import decisive_figures
from scorekeeper.rulebook import phrases
from scorekeeper.rummy.rules import Rules
from scorekeeper.wording import ordinal

_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 388, 10, 186  # the plot, within the template's 400 by 210
_MOST_GRID_LINES, _MOST_DEAL_LABELS = 5, 15


class Chart(NamedTuple):
    """Running totals, in the picture's coordinates."""

    levels: list[tuple[int, float]]
    deals: list[tuple[int, float]]
    lines: dict[int, list[tuple[float, float]]]


def games(games: Iterable[Game], every: bool) -> bytes:
    return _page(games=map(view, games), every=every, blank=None)


def blank(rules: Rules, players: Sequence[str]) -> bytes:
    facts = {
        "goal": goal(rules),
        "values": phrases.values(rules),
        "melds": " ".join([phrases.melds_in_brief(rules), *reminders(rules)]),
        "lines": blank_lines(rules),
    }
    return _page(games=iter(()), every=False, blank={"rules": rules, "players": players, **facts})


def templates(*folders: Path) -> Environment:
    """Those beside this file, after those in `folders`."""
    environment = Environment(
        loader=FileSystemLoader([*folders, Path(__file__).parent]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters["ordinal"] = ordinal
    return environment


def _page(games: Iterable[dict[str, Any]], every: bool, blank: dict[str, Any] | None) -> bytes:
    games = games if every else list(games)
    return (
        templates().get_template("page.html").render(games=games, every=every, blank=blank).encode()
    )


def view(game: Game) -> dict[str, Any]:
    """What `parts.html` draws a game from."""
    return {
        "game": game,
        "caption": tables.caption(game),
        "outcome": tables.outcome(game),
        "standings": game.standings(),
        "goal": goal(game.rules),
        "leaders": game.leaders(),
        "lines": sheet.lines(game),
        "sums": sheet.sums(game),
        "buys": tables.buys_line(game),
        "figures": decisive_figures(game),
        "by_contracts": not by_points(game.rules),
        "race": "Running totals" if by_points(game.rules) else "Contracts made",
        "key": sheet.LADDER_KEY,
        "chart": _chart(game) if game.closed else None,
    }


def _chart(game: Game) -> Chart:
    series, deals = sheet.race(game), len(game.closed)
    totals = [
        0,
        1,
        *(total for history in series.values() for total in history if total is not None),
    ]
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step: int = next(
        step for step in steps if (max(totals) - min(totals)) / step <= _MOST_GRID_LINES
    )
    low, high = min(totals) // step * step, -(-max(totals) // step) * step

    def x(deal: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * deal / deals, 1)

    def y(total: int) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (total - low) / (high - low), 1)

    lines = {}
    for seat, history in series.items():
        start = [] if history[0] is None else [(x(0), y(0))]
        lines[seat] = start + [(x(n), y(t)) for n, t in enumerate(history, 1) if t is not None]
    labelled = range(deals, 0, deals // -_MOST_DEAL_LABELS)
    levels = [(level, y(level)) for level in range(low, high + 1, step)]
    return Chart(levels, [(deal, x(deal)) for deal in labelled], lines)
