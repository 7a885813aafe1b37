"""Bringing games in from files."""

import os
import re
from contextlib import suppress
from glob import glob
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from scorekeeper.cli import options
from scorekeeper.cli.reply import Reply
from scorekeeper.cli.session import Session
from scorekeeper.cli.views.imports import import_reply, without_repeats
from scorekeeper.errors import RETRY, InputError
from scorekeeper.importing.sheets.cells import column_number
from scorekeeper.importing.sheets.stated import Area, Options
from scorekeeper.talk.words import read_date, split_names
from scorekeeper.wording import listing, quoted


def import_(
    session: Session,
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="JSON exports, stores, or sheets as text or XLSX."),
    ],
    rules: options.Rules = None,
    date: options.Date = None,
    table: Annotated[
        str | None, typer.Option(metavar="CELLS", help="A worksheet, or cells with names: A1:D9.")
    ] = None,
    rows: Annotated[
        str | None,
        typer.Option(metavar="LIST", help="The rows of scores, such as 2-5,7, or columns: B-H."),
    ] = None,
    players: Annotated[
        str | None, typer.Option(metavar="NAMES", help='The columns that are players: "Ana, Ben".')
    ] = None,
    totals: Annotated[bool, typer.Option("--totals", help="Each row is a whole game.")] = False,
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
    """Bring in an export, another store, or the score sheets that you already keep.

    A sheet may hold many games. It says how it read one, and the options correct that. If anything
    is refused, nothing is imported, and importing the same thing twice adds nothing.

    Example: `scorekeeper import friday.xlsx --rules shanghai`
    """
    page, area = ("", None) if table is None else _table(table)
    chosen = Options(
        rules=session.rules(rules),
        date=read_date(date),
        running=running,
        players=None if players is None else _names(players),
        totals=totals,
        encoding=encoding,
        page=page,
        table=area,
        rows=() if rows is None else _rows(rows),
    )
    files, take = [each for file in files for each in _expanded(file)], session.keeper.imports.take
    while True:
        try:
            outcomes, house_rules, warnings = take(files, chosen, prefer, dry_run)
            break
        except InputError as error:
            chosen = _corrected(chosen, _asked(session, error))
    shown = warnings if session.as_json else without_repeats(warnings)
    return import_reply(outcomes, house_rules, dry_run)._replace(warnings=shown)


def _names(players: str) -> list[str]:
    return split_names([players] if "," in players else players.split())


def _table(text: str) -> tuple[str, Area | None]:
    """A worksheet's name, a block of cells, or both."""
    corner, text = r"([a-z]{1,3})([0-9]{1,7})", text.strip()
    if match := re.fullmatch(rf"(?i)(?:'?(.+?)'?!)?{corner}[:-]{corner}", text):
        return match[1] or "", Area(_span(match[3], match[5]), _span(match[2], match[4]))
    if ":" in text or not (page := text.removesuffix("!").strip("'")):  # no name has a colon
        message = f"{quoted(text)} is no block of cells. Give two corners, such as A1:D9."
        raise InputError("usage", message)
    return page, None


def _rows(text: str) -> list[Area]:
    areas, every = [], range(1 << 21)
    for part in re.split(r" and |[, ]+", text.strip()):
        if not re.fullmatch(r"[0-9]{1,7}([-:][0-9]{1,7})?|[A-Za-z]{1,3}([-:][A-Za-z]{1,3})?", part):
            message = f"{quoted(text)} is no list of rows, such as 2-5,7, or columns, such as B-H."
            raise InputError("usage", message)
        span = _span(*re.split("[-:]", part))
        areas.append(Area(span, every) if part[0].isdigit() else Area(every, span))
    return areas


def _span(*ends: str) -> range:
    numbers = [int(end) if end.isdigit() else column_number(end) for end in ends]
    return range(min(numbers), max(numbers) + 1)


def _asked(session: Session, error: InputError) -> dict[str, Any]:
    """The flags of the reading that the user picks. With nobody to ask, the refusal stands."""
    from scorekeeper.cli.asking import ask, tell
    from scorekeeper.cli.play.listener import listener_for

    ways = {str(n): way for n, way in enumerate(error.remedies, 1) if way.action == RETRY}
    if not ways or session.as_json or not (listener := listener_for(session)).interactive:
        raise error
    hint = f"Type {listing(ways, 'or')}, or just Enter to import nothing."

    def read(line: str) -> dict[str, Any]:
        if line and line not in ways:
            raise InputError("usage", hint)
        return ways[line].options if line else {}

    tell(listener, error.message, *(f"{n}. {way.purpose}" for n, way in ways.items()))
    with suppress(EOFError):
        if flags := ask(listener, "Which?", hint, read):
            return flags
    raise InputError("not-confirmed", "Nothing was imported.", *error.remedies)


def _corrected(chosen: Options, flags: dict[str, Any]) -> Options:
    if "players" in flags:
        return chosen._replace(players=flags["players"].split(", "))
    running = False if "no_running" in flags else flags.get("running", chosen.running)
    return chosen._replace(running=running, totals=flags.get("totals", chosen.totals))


def _expanded(file: Path) -> list[Path]:
    """Windows' shells and the prompt leave `*.csv` to the program."""
    found = [] if os.path.lexists(file) else sorted(glob(str(file)))  # noqa: PTH207
    return list(map(Path, found)) or [file]
