"""Self-contained pages of games and of a season. Their look is in the templates beside this."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, count, groupby
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from scorekeeper.exporting import Extras
from scorekeeper.game.game import Game
from scorekeeper.game.names import person
from scorekeeper.language import tr, translated, trc, trn, written
from scorekeeper.report import record_book, sheet, tables
from scorekeeper.report.blank import blank_lines, rules_card
from scorekeeper.report.layout import heading_for, layout, layout_for
from scorekeeper.report.league import Report, league_report
from scorekeeper.report.sheet import decisive_figures
from scorekeeper.rummy.rules import Rules
from scorekeeper.season.league import League, Ranking
from scorekeeper.season.record_book import Feat
from scorekeeper.wording import day_text, listing, ordinal

_MOST_DEAL_LABELS = 15
_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 388, 10, 186  # the plot, within the template's 400 by 210
_MOST_GRID_LINES = 5
_NARROWEST = 4  # a column, in characters
_MOST_RUNNERS, _MOST_DATES = 8, 3


def games(games: Iterable[Game], extras: Extras) -> bytes:
    environment = templates()
    article = environment.get_template("game.html")
    articles = {game: article.render(view=view(game)) for game in games}
    played = list(articles)
    cover = extras.every and {
        "report": league_report(League(played), Ranking(), None),
        "index": [(game.id, tables.caption(game), sheet.outcome(game)) for game in played],
    }
    title = heading_for(played, "scores") if extras.every else tables.caption(played[0])
    page = environment.get_template("page.html")
    return page.render(title=title, cover=cover, articles=articles.values()).encode()


def blank(rules: Rules, players: Sequence[str]) -> bytes:
    facts = {"layout": layout_for(rules), "card": rules_card(rules), "lines": blank_lines(rules)}
    page = templates().get_template("blank.html")
    return page.render(title=translated(rules.title), players=players, **facts).encode()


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
    environment.filters |= {"ordinal": ordinal, "width": _width, "translated": translated}
    environment.globals |= {"tr": _tr, "trn": _trn, "trc": trc, "language": written.get}
    return environment


def _tr(message: str, /, **fields: object) -> Markup:
    """In a template, a field may be markup. Any other is escaped, as the message is."""
    return escape(translated(message)).format(**fields)


def _trn(one: str, many: str, n: int, /, **fields: object) -> Markup:
    kept = {name: f"{{{name}}}" for name in fields}
    return escape(trn(one, many, n, **kept)).format(**fields)


def _width(names: Iterable[str]) -> int:
    """The characters that a row of these headings needs, if no word is to be broken."""
    return sum(max([_NARROWEST, *map(len, name.split())]) for name in names)


def view(game: Game) -> dict[str, Any]:
    """What `parts.html` draws a game from."""
    deals = [str(deal.number) for deal in game.closed]
    shown, target = layout(game), game.scheme.end.target
    return {
        "game": game,
        "caption": tables.caption(game),
        "outcome": sheet.outcome(game),
        "standings": game.standings(),
        "places": {each.seat: sheet.place_text(game, each) for each in game.standings()},
        "layout": shown,
        "leaders": game.leaders(),
        "lines": sheet.lines(game),
        "sums": sheet.sums(game),
        "buys": tables.buys_line(game),
        "figures": decisive_figures(game),
        "held": {d.number: tables.hands_held(game, d) for d in game.counted if shown.held},
        "knock_outs": sheet.knock_outs(game),
        "chart": plot(game.race(), deals, _MOST_DEAL_LABELS, target) if deals else None,
    }


class Chart(NamedTuple):
    levels: list[tuple[int, float]]
    ticks: list[tuple[str, float]]
    lines: dict[int, list[tuple[float, float]]]
    target: tuple[int, float] | None


def plot(
    series: Mapping[int, Sequence[int | None]],
    stages: Sequence[str],
    labels: int,
    target: int | None = None,
) -> Chart:
    """A series has a figure for each stage, and starts from 0 if it took part in the first."""
    figures = [
        0,
        target or 1,
        *(n for history in series.values() for n in history if n is not None),
    ]
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step: int = next(s for s in steps if (max(figures) - min(figures)) / s <= _MOST_GRID_LINES)
    low, high = min(figures) // step * step, -(-max(figures) // step) * step

    def x(stage: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * stage / len(stages), 1)

    def y(figure: int) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (figure - low) / (high - low), 1)

    lines = {}
    for pen, history in series.items():
        start = [] if history[0] is None else [(x(0), y(0))]
        lines[pen] = start + [(x(n), y(t)) for n, t in enumerate(history, 1) if t is not None]
    ticks = [(stages[n - 1], x(n)) for n in range(len(stages), 0, len(stages) // -labels)]
    levels = [(level, y(level)) for level in range(low, high + 1, step)]
    return Chart(levels, ticks, lines, (target, y(target)) if target else None)


def page(report: Report, book: list[Feat]) -> str:
    """In ASCII, so that no shell can garble it on the way to a file."""
    league, games = report.league, report.games
    runners = [each.career.player for each in report.placed[:_MOST_RUNNERS]]
    first = [each.career.player for each in report.placed if each.place == 1]
    names = listing(first)
    leaders = tr("{names} lead.", names=names) if first[1:] else tr("{name} leads.", name=names)
    html = (
        templates()
        .get_template("season.html")
        .render(
            title=report.title,
            report=report,
            leaders=leaders if first else "",
            runners=runners,
            chart=_race(league, runners) if games else None,
            records=record_book,
            book=record_book.by_rules(league, book),
            evenings=[
                (day_text(day) if day else tr("Undated"), list(map(_result, some)))
                for day, some in groupby(reversed(games), lambda game: game.date)
            ],
        )
    )
    return html.encode("ascii", "xmlcharrefreplace").decode()


def _race(league: League, runners: list[str]) -> Chart:
    """A stage is an evening, or a game that has no date."""
    stages = [list(some) for _, some in groupby(league.games, lambda game: game.date or game.id)]
    series = {}
    for pen, name in enumerate(runners):
        won = {each.game.id for each in league.results[person(name)] if each.place == 1}
        series[pen] = list(accumulate(sum(game.id in won for game in some) for some in stages))
    labels = [
        day_text(game.date) if game.date else tr("game {id}", id=game.id) for game, *_ in stages
    ]
    chart = plot(series, labels, _MOST_DATES)
    # Players are often level, so each line is drawn a hair below the one before.
    apart = {
        pen: [(x, round(y + pen - len(runners) // 2, 1)) for x, y in line]
        for pen, line in chart.lines.items()
    }
    return chart._replace(lines=apart)


def _result(game: Game) -> tuple[str, list[tuple[int | None, str]]]:
    about = [
        tr("Game {id}", id=game.id),
        game.title,
        translated(game.rules.title),
        tr(tables.ENDED) * (game.status == "ended"),
    ]
    return " · ".join(filter(None, about)), sheet.places(game)
