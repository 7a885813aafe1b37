"""The family's results."""

from typing import Annotated, Literal

import typer
from rich.console import RenderableType
from rich.text import Text

from scorekeeper.cli import options
from scorekeeper.cli.completion import players
from scorekeeper.cli.reply import Reply
from scorekeeper.cli.session import Session
from scorekeeper.cli.views.grid import Grid
from scorekeeper.cli.views.text import Verbatim
from scorekeeper.cli.words import read_date
from scorekeeper.exporting import as_csv, as_md
from scorekeeper.report.league import Report, league_report, player_report
from scorekeeper.report.tables import Table

Day = Annotated[str | None, typer.Option(metavar="YYYY-MM-DD", help="That day is included.")]


def stats(
    session: Session,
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
    league, warnings = session.keeper.games.league(rules, read_date(since), read_date(until))
    report = (
        player_report(league, league.results_of(" ".join(name))) if name else league_report(league)
    )
    return Reply(report.data, _view(report, form), warnings=warnings)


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
