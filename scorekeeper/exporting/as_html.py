"""One self-contained page. Its look is in `page.html`, beside this file."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from scorekeeper.exporting import Extras
from scorekeeper.exporting.chart import plot
from scorekeeper.game.course import Game, by_points, goal
from scorekeeper.report import result, sheet, tables
from scorekeeper.report.blank import blank_lines, rules_card
from scorekeeper.report.result import decisive_figures
from scorekeeper.rummy.rules import Rules
from scorekeeper.wording import ordinal

_MOST_DEAL_LABELS = 15


def games(games: Iterable[Game], extras: Extras) -> bytes:
    return _page(games=map(view, games), every=extras.every, blank=None)


def blank(rules: Rules, players: Sequence[str]) -> bytes:
    facts = {"goal": goal(rules), "card": rules_card(rules), "lines": blank_lines(rules)}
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
    deals = [str(deal.number) for deal in game.closed]
    return {
        "game": game,
        "caption": tables.caption(game),
        "outcome": result.outcome(game),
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
        "chart": plot(game.race(), deals, _MOST_DEAL_LABELS) if deals else None,
    }
