"""The season as one page for a notice board. Its look is in `season.html`, beside this file."""

from itertools import accumulate, groupby

from scorekeeper.exporting.as_html import templates
from scorekeeper.exporting.chart import Chart, plot
from scorekeeper.game.course import Game
from scorekeeper.game.names import person
from scorekeeper.report import record_book, result, tables
from scorekeeper.report.league import Report
from scorekeeper.season.league import League
from scorekeeper.season.record_book import Feat
from scorekeeper.wording import day_text, listing

_MOST_RUNNERS, _MOST_DATES = 8, 3


def page(report: Report, book: list[Feat]) -> str:
    """In ASCII, so that no shell can garble it on the way to a file."""
    league, player = report.league, report.player
    runners = [each.career.player for each in report.placed[:_MOST_RUNNERS]]
    first = [each.career.player for each in report.placed if each.place == 1]
    games = [each.game for each in league.results[person(player)]] if player else league.games
    html = (
        templates()
        .get_template("season.html")
        .render(
            title=player or "Rummy league",
            report=report,
            leaders=f"{listing(first)} {'lead' if first[1:] else 'leads'}." if first else "",
            runners=runners,
            chart=_race(league, runners) if games else None,
            records=record_book,
            book=record_book.by_rules(league, book),
            evenings=[
                (day_text(day) if day else "Undated", list(map(_result, some)))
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
    labels = [day_text(game.date) if game.date else f"game {game.id}" for game, *_ in stages]
    chart = plot(series, labels, _MOST_DATES)
    # Players are often level, so each line is drawn a hair below the one before.
    apart = {
        pen: [(x, round(y + pen - len(runners) // 2, 1)) for x, y in line]
        for pen, line in chart.lines.items()
    }
    return chart._replace(lines=apart)


def _result(game: Game) -> tuple[str, list[tuple[int | None, str]]]:
    about = [
        f"Game {game.id}",
        game.title,
        game.rules.title,
        tables.ENDED * (game.status == "ended"),
    ]
    return " · ".join(filter(None, about)), result.places(game)
