"""The family's results."""

import sys
from typing import Annotated, Literal

import typer

from scorekeeper.cli import options
from scorekeeper.cli.completion import players
from scorekeeper.cli.period import Since, Until, read_period
from scorekeeper.cli.reply import Reply
from scorekeeper.cli.session import Session
from scorekeeper.cli.views.season import season_view
from scorekeeper.errors import Notice
from scorekeeper.report.league import league_report, player_report
from scorekeeper.report.record_book import records_data
from scorekeeper.season.ranking import Rank, Ranking
from scorekeeper.season.record_book import record_book


def stats(
    session: Session,
    name: Annotated[
        list[str] | None,
        typer.Argument(metavar="NAME", help="One player, in detail.", autocompletion=players),
    ] = None,
    rules: options.Rules = None,
    since: Since = None,
    until: Until = None,
    rank: Annotated[
        Rank | None,
        typer.Option(
            metavar="wins|average|place",
            help="What decides the places; usually wins.",
            case_sensitive=False,
        ),
    ] = None,
    min_games: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="Games played to have a place.")
    ] = None,
    records: Annotated[bool, typer.Option("--records", help="The record book.")] = False,
    form: Annotated[
        Literal["csv", "md", "txt", "html"] | None,
        typer.Option(
            "--format",
            metavar="csv|md|txt|html",
            help="For a spreadsheet, a forum, a chat or a notice board.",
            case_sensitive=False,
        ),
    ] = None,
) -> Reply:
    """Show the league table, one player's results, or the record book.

    Games still in play do not count. Averages use only complete games that the player sat through.

    Example: `scorekeeper stats --since 2026 --min-games 5`
    """
    period, ranking = read_period(since, until), Ranking(rank or "wins", min_games or 1)
    league, warnings = session.keeper.seasons.league(rules, period)
    if name:
        report = player_report(league, ranking, period, league.results_of(" ".join(name)))
    else:
        report = league_report(league, ranking, period)
    if form == "csv" and (rank, min_games) == (None, None):
        report = report.without_places()
    book = record_book(league, report.player) if records or form == "html" else None
    if form == "html" and sys.stdout.isatty() and not session.as_json:
        advice = "That is a web page. To keep it, add `> season.html` to the command, in a shell."
        warnings.append(Notice("page-on-screen", advice))
    data = report.data | ({"records": records_data(league, book or [])} if records else {})
    return Reply(data, season_view(report, book, form), warnings=warnings)
