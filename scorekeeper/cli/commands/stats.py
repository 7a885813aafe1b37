"""The family's results, and settling up."""

import re
import sys
from fractions import Fraction
from typing import Annotated, Literal

import typer
from rich.text import Text

from scorekeeper.cli import options
from scorekeeper.cli.date_options import Since, Until, read_period
from scorekeeper.cli.options import players
from scorekeeper.cli.reply import Part, Reply
from scorekeeper.cli.session import Session
from scorekeeper.cli.views.grid import Grid
from scorekeeper.cli.views.season import season_view
from scorekeeper.errors import RETRY, InputError, Notice, Remedy
from scorekeeper.exporting import language_of
from scorekeeper.language import tr
from scorekeeper.report import money
from scorekeeper.report.league import league_report, player_report
from scorekeeper.report.record_book import records_data
from scorekeeper.season.league import Rank, Ranking
from scorekeeper.season.period import Period
from scorekeeper.season.record_book import record_book
from scorekeeper.season.settling import Stakes, balances, payments
from scorekeeper.wording import quoted

_AMOUNT = (
    r"[$£€]? ?(?P<whole>\d{0,9})(?:(?P<mark>[.,])(?P<part>\d{0,9}))? ?"
    r"(?:[$£€]|(?P<cents>¢|p|c|ct|cents?|penny|pence))?"
)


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
    results = league.results_of(" ".join(name)) if name else None
    with language_of(form):
        if results:
            report = player_report(league, ranking, period, results)
        else:
            report = league_report(league, ranking, period)
        if form == "csv" and (rank, min_games) == (None, None):
            report = report.without_places()
        book = record_book(league, report.player) if records or form == "html" else None
        view = season_view(report, book, form)
    if form == "html" and sys.stdout.isatty() and not session.as_json:
        advice = tr(
            "That is a web page. To keep it, add `> season.html` to the command, in a shell."
        )
        warnings.append(Notice("page-on-screen", advice))
    data = report.data | ({"records": records_data(league, book or [])} if records else {})
    return Reply(data, view, warnings=warnings)


def settle(
    session: Session,
    per_point: Annotated[
        str | None,
        typer.Option(metavar="AMOUNT", help="For each point behind the winner: 0.01 or 1c."),
    ] = None,
    per_game: Annotated[
        str | None, typer.Option(metavar="AMOUNT", help="For each game lost.")
    ] = None,
    since: Since = None,
    until: Until = None,
    game_id: options.GameId = None,
) -> Reply:
    """Say who pays whom, for the current game or all those between two dates.

    Everyone pays the winner, and joint winners share. A player who left neither pays nor is paid.

    Example: `scorekeeper settle --per-point 0.01 --per-game 0.50 --since 2026`
    """
    if per_point is None and per_game is None:
        raise InputError(
            "usage",
            tr("Give the stakes with --per-point, --per-game or both."),
            Remedy(tr("For a penny a point"), RETRY, per_point="0.01"),
        )
    stakes, period = Stakes(_cents(per_point), _cents(per_game)), read_period(since, until)
    if period and game_id is not None:
        raise InputError(
            "usage", tr("--game settles one game, and dates several. Give one or the other.")
        )
    seasons = session.keeper.seasons
    league, warnings = (
        seasons.league(period=period) if period else (seasons.of_one(session.game(game_id)), [])
    )
    owed = balances(league, stakes)
    due = payments(owed)
    rows = [[name, "+" * (cents > 0) + money.amount(cents)] for name, cents in owed.items()]
    table: list[Part] = [Grid("lr", [tr("Player"), tr("Balance")], rows), ""] if rows else []
    lines = [Text(line, "bold") for line in money.payment_lines(due)]
    view: list[Part] = [money.terms(league, stakes, period), *table, *lines, *money.notes(league)]
    day = None if period or not league.games else league.games[0].date
    if day and seasons.league(period=Period(day, day))[0].games[1:]:
        given = {name: n for name, n in (("per_point", per_point), ("per_game", per_game)) if n}
        view.append(
            Remedy(tr("For all of that day's games"), "settle", **given, since=day, until=day)
        )
    return Reply(money.data(league, owed, due), view, warnings=warnings)


def _cents(text: str | None) -> Fraction:
    if text is None:
        return Fraction(0)
    match = re.fullmatch(_AMOUNT, text.strip().lower())
    if not match or not (match["whole"] or match["part"]):
        raise InputError(
            "bad-amount",
            tr("{text} is not an amount. Type one as in 0.05, 5c or 2.", text=quoted(text)),
        )
    whole, part = match["whole"] or "0", match["part"] or ""
    if match["mark"] == "," and len(part) == 3 and int(whole):
        raise InputError(
            "bad-amount",
            tr(
                "{text} could be two amounts. Type {one} or {other}.",
                text=quoted(text),
                one=whole + part,
                other=whole + "." + part,
            ),
        )
    return Fraction(f"{int(whole)}.{int(part or 0):0{len(part)}}") * (1 if match["cents"] else 100)
