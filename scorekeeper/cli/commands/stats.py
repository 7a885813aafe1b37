"""The family's record."""

from typing import Annotated, Any, Literal

import typer
from rich.console import RenderableType
from rich.text import Text

from scorekeeper.cli import options
from scorekeeper.cli.completion import players
from scorekeeper.cli.reply import Reply
from scorekeeper.cli.session import keeper_of, named_rules
from scorekeeper.cli.views.grid import Grid
from scorekeeper.cli.views.text import Verbatim
from scorekeeper.errors import InputError
from scorekeeper.exporting import as_csv, as_md
from scorekeeper.game.league import League
from scorekeeper.game.names import find
from scorekeeper.game.setup import read_date
from scorekeeper.game.state import Sheet
from scorekeeper.report.league import Report, league_report, player_report
from scorekeeper.report.tables import Table
from scorekeeper.wording import plural

Day = Annotated[str | None, typer.Option(metavar="YYYY-MM-DD", help="That day is included.")]


def stats(
    ctx: typer.Context,
    name: Annotated[
        list[str] | None,
        typer.Argument(metavar="NAME", help="One player, in detail.", autocompletion=players),
    ] = None,
    rules: options.Rules = None,
    since: Day = None,
    until: Day = None,
    form: Annotated[
        Literal["csv", "md"] | None,
        typer.Option("--format", metavar="csv|md", help="For a spreadsheet, or for a chat."),
    ] = None,
) -> Reply:
    """Show the league table, or one player's record.

    Games still in play do not count. Averages use only complete games that the player sat through.

    Example: `scorekeeper stats ana --since 2026-01-01`
    """
    sheets, _, warnings = keeper_of(ctx).games()
    sheets = _between(_under(sheets, rules), since, until, warnings)
    league = League(sheets)
    if name:
        people = list(league.results.values())
        report = player_report(league, people[_find(" ".join(name), league)])
    else:
        report = league_report(league)
    data: dict[str, Any] = {"game_count": len(league.sheets), **report.data}
    return Reply(data, _view(report, form), warnings=warnings)


def _find(typed: str, league: League) -> int:
    if not league.sheets:
        raise InputError("unknown-player", "No finished game counts yet, so nobody has a record.")
    return find(typed, [results[-1].standing.player for results in league.results.values()])


def _under(sheets: list[Sheet], rules: str | None) -> list[Sheet]:
    if rules is None:
        return sheets
    # The name of house rules goes on working after their file has gone.
    name = rules if any(sheet.rules.name == rules for sheet in sheets) else named_rules(rules).name
    return [sheet for sheet in sheets if sheet.rules.name == name]


def _between(
    sheets: list[Sheet], since: str | None, until: str | None, warnings: list[str]
) -> list[Sheet]:
    if since is None and until is None:
        return sheets
    first, last = (None if day is None else read_date(day) for day in (since, until))
    if first and last and first > last:
        raise InputError("bad-date", f"--since {first} is after --until {last}. Swap them.")
    if undated := sum(sheet.over and sheet.date is None for sheet in sheets):
        warnings.append(f"Left out for having no date: {plural(undated, 'game')}.")
    return [s for s in sheets if s.date and (first or s.date) <= s.date <= (last or s.date)]


def _view(report: Report, form: str | None) -> list[RenderableType]:
    if form == "csv":
        lines: Table = [row for _, table in report.tables for row in [[], *table]]
        return [Verbatim(as_csv.render(lines[1:]).decode().replace("\r\n", "\n").rstrip("\n"))]
    if form == "md":
        parts = [
            f"### {as_md.escaped(title)}\n\n{as_md.table(table)}" for title, table in report.tables
        ]
        return [Verbatim("\n".join([*parts, *map(as_md.escaped, report.notes)]).rstrip("\n"))]
    view: list[RenderableType] = []
    for title, (header, *rows) in report.tables:
        cells = [["-" if value is None else str(value) for value in row] for row in rows]
        align = "".join("l" if isinstance(value, str) else "r" for value in (rows or [header])[0])
        view += (
            [Text(title, "bold"), Grid(align, list(map(str, header)), cells), ""] if rows else []
        )
    return [*view, *report.notes]
