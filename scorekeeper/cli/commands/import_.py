"""Bringing games in from files."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from scorekeeper.cli import options
from scorekeeper.cli.reply import Reply
from scorekeeper.cli.session import Session
from scorekeeper.cli.views.imports import import_reply
from scorekeeper.cli.words import read_date


def import_(
    session: Session,
    file: Annotated[
        Path,
        typer.Argument(metavar="FILE", help="A JSON export, a store, or a CSV, TSV or XLSX sheet."),
    ],
    rules: options.Rules = None,
    date: options.Date = None,
    running: Annotated[
        bool | None,
        typer.Option("--running/--no-running", help="Are the numbers running totals?"),
    ] = None,
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="A text encoding, such as cp1251.")
    ] = None,
    prefer: Annotated[
        Literal["mine", "theirs", "both"] | None,
        typer.Option(metavar="mine|theirs|both", help="For a game that differs here and there."),
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show it, and store nothing.")] = False,
) -> Reply:
    """Bring in an export, another store, or a score sheet that you already keep.

    Importing the same thing twice adds nothing.

    Example: `scorekeeper import friday.xlsx --rules shanghai`
    """
    outcomes, house_rules, warnings = session.keeper.files.import_(
        file, session.rules(rules), read_date(date), running, encoding, prefer, dry_run
    )
    return import_reply(outcomes, house_rules, dry_run)._replace(warnings=warnings)
